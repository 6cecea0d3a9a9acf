//! Where to look at a model, and the run that shows a slice of it in the Lab.

use crate::base::text::{number_to, power_of_ten};
use crate::classifier::{Classifier, Schema};
use crate::io::model::{ImportedModel, InputSlice, ModelError, ModelFormat};
use crate::network::Layer;
use crate::page::lab::{Run, UserDataError};

/// Of an input that seems to be standardised.
const USUAL: [f64; 2] = [-3.0, 3.0];
/// A network with more neurons than this has too many regions on that, and gets a sixth of it.
const MANY_NEURONS: usize = 200;
/// Held inputs that are named beside a slice.
const MAX_NAMED: usize = 6;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SliceError {
    #[error("{name} must stay from {} to {}, since this file clips it there", .range[0], .range[1])]
    Clipped { name: String, range: [f64; 2] },
    #[error("each axis needs a range that rises, and is over a millionth as wide as it is far from 0")]
    Range,
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Lab(#[from] UserDataError),
}

/// Each input's range in the file, or else a guess: a trained first layer has its edges where the data was.
pub fn likely_ranges(model: &ImportedModel) -> Vec<[f64; 2]> {
    let first = &model.classifier.network.layers()[0];
    let shrink = if model.classifier.network.hidden_neurons() > MANY_NEURONS { 6.0 } else { 1.0 };
    let guess = |(input, centre): (usize, f64)| {
        let reach = 2.0 / (squares(first, input) / first.width() as f64).sqrt();
        if !(reach.is_finite() && centre.is_finite()) || ((0.3..15.0).contains(&reach) && centre.abs() < reach / 2.0) {
            return USUAL.map(|end| end / shrink);
        }
        let exponent = libm::log10(reach).floor();
        // Dividing by a whole power gives 0.3, where multiplying by 0.1 does not.
        let [up, down] = [exponent, -exponent].map(|exponent| power_of_ten(exponent.max(0.0)));
        [centre - reach, centre + reach].map(|end| (end / up * down).round() * up / down + 0.0)
    };
    let guesses = nearest_to_all_edges(first).into_iter().enumerate().map(guess);
    let mut guesses: Vec<[f64; 2]> = guesses.collect();
    model.classifier.schema.groups().into_iter().for_each(|inputs| guesses[inputs].fill([0.0, 1.0]));
    model.inputs.iter().zip(guesses).map(|(input, guess)| input.range.unwrap_or(guess)).collect()
}

/// NNet clips its inputs, so outside their ranges the network is not the file's function.
pub fn check_ranges(model: &ImportedModel, ranges: impl Iterator<Item = [f64; 2]>) -> Result<(), SliceError> {
    let clipped = model.inputs.iter().zip(ranges).filter(|_| model.format == ModelFormat::Nnet);
    for ((input, asked), name) in clipped.zip(model.classifier.schema.input_names()) {
        if let Some(range) = input.range.filter(|[low, high]| asked.iter().any(|end| end < low || end > high)) {
            return Err(SliceError::Clipped { name, range });
        }
    }
    Ok(())
}

fn squares(layer: &Layer, input: usize) -> f64 {
    layer.weights.column(input).iter().map(|weight| weight * weight).sum()
}

/// The input with the least sum of squared pre-activations, by coordinate descent. It is 0 if that is not one point.
fn nearest_to_all_edges(layer: &Layer) -> Vec<f64> {
    let mut point = vec![0.0; layer.inputs()];
    let mut sums = layer.bias.to_vec();
    let sweeps = if layer.inputs() <= layer.width().min(32) { 50 } else { 0 };
    for input in (0..sweeps).flat_map(|_| 0..layer.inputs()) {
        let column = layer.weights.column(input);
        let step = -column.iter().zip(&sums).map(|(weight, sum)| weight * sum).sum::<f64>() / squares(layer, input);
        if step.is_finite() {
            point[input] += step;
            sums.iter_mut().zip(column).for_each(|(sum, weight)| *sum += step * weight);
        }
    }
    point
}

/// The classifier is one that a contest made. The run's name says what is held, so that every export of it does.
pub fn slice_run(source: &str, classifier: &Classifier, slice: &InputSlice) -> Result<Run, SliceError> {
    let sliced = slice.apply(classifier)?;
    let bounds = slice.bounds().ok().flatten().ok_or(SliceError::Range)?;
    Ok(Run::on_model(&slice_name(source, &classifier.schema, slice), &sliced, bounds)?)
}

/// A source's name, with the values at which a slice holds its other inputs.
pub fn slice_name(source: &str, schema: &Schema, slice: &InputSlice) -> String {
    let held =
        schema.input_names().into_iter().enumerate().filter(|(at, _)| slice.axes.iter().all(|axis| axis.input != *at));
    let held: Vec<String> = held.map(|(at, name)| format!("{name} = {}", number_to(slice.held[at], 9))).collect();
    match held.len() {
        0 => source.to_owned(),
        1..=MAX_NAMED => format!("{source}, sliced at {}", held.join(", ")),
        count => format!("{source}, sliced with {count} inputs held"),
    }
}
