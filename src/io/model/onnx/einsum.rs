//! `Einsum` of a value with constant weights, as a transposition on either side of one dense product.

use super::linear::CellsReading;
use super::step::GraphStep;
use crate::base::names::quoted;
use crate::io::model::ModelError;

/// A letter for each axis, with digits for those that "..." stands for.
fn axis_names(term: &str, unnamed: usize) -> Vec<u8> {
    term.replace("...", &"0123456789"[..unnamed.min(10)]).into_bytes()
}

impl GraphStep<'_> {
    pub fn einsum(&mut self) -> CellsReading {
        let equation = self.node.text("equation").replace(' ', "");
        let refusal = || ModelError::Unsupported(format!("an Einsum that is no dense layer ({})", quoted(&equation)));
        let (terms, result) = equation.split_once("->").ok_or_else(refusal)?;
        let terms: [&str; 2] = terms.split(',').collect::<Vec<_>>().try_into().map_err(|_| refusal())?;
        let varying = usize::from(self.is_constant(0));
        let cells = self.cells(varying)?;
        let weights = self.weights(1 - varying)?;
        let unnamed = cells.shape.len().saturating_sub(terms[varying].replace("...", "").len());
        let [given, weighed, result] =
            [terms[varying], terms[1 - varying], result].map(|term| axis_names(term, unnamed));
        let (summed, kept): (Vec<u8>, Vec<u8>) = given.iter().partition(|name| weighed.contains(name));
        let new: Vec<u8> = weighed.iter().copied().filter(|name| !summed.contains(name)).collect();
        let order = |from: &[u8], to: &[u8]| {
            let places = to.iter().map(|name| from.iter().position(|known| known == name));
            places.collect::<Option<Vec<_>>>().filter(|_| from.len() == to.len()).ok_or_else(refusal)
        };
        let last_order = order(&[&kept[..], &new].concat(), &result)?;
        let cells = cells.permuted(&order(&given, &[&kept[..], &summed].concat())?)?;
        let weights = weights.permuted(&order(&weighed, &[&summed[..], &new].concat())?)?;
        let (rows, inputs) = cells.shape.split_at(kept.len());
        let (wanted, neurons) = weights.shape.split_at(summed.len());
        if inputs != wanted {
            return Err(refusal());
        }
        let [row_count, input_count, neuron_count] = [rows, inputs, neurons].map(|sizes| sizes.iter().product());
        let flat = cells.reshaped(&[row_count, input_count])?;
        let product = self.dense(&flat, &weights.reshaped(&[input_count, neuron_count])?, false)?;
        product.reshaped(&[rows, neurons].concat())?.permuted(&last_order)
    }
}
