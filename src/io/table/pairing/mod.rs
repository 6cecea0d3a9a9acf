//! A table as a classifier's rows. The classifier says which columns it needs and how it reads each.

mod by_name;
mod by_order;
mod label;
mod label_search;
mod rows;

use serde::{Deserialize, Serialize};

use super::guess::is_label_name;
use super::{Table, TableError, TableQuestion};
use crate::base::names::listed;
use crate::classifier::{Schema, Statement};
use crate::io::model::ImportedModel;
use by_name::NameMatch;
use by_order::ColumnOrder;

pub(super) use by_name::is_positional;
pub(super) use label::LabelMatch;
pub use rows::{PairedRow, Pairing};

/// The user's answers. What is left empty is worked out from the model and the rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PairingChoices {
    pub label: Option<usize>,
    /// The table's column for each of the model's, in the model's order.
    pub features: Vec<usize>,
    /// A name for each of the model's classes, in its order.
    pub classes: Vec<String>,
    /// Give a missing number that the model does not fill its column's median.
    pub fill_missing: bool,
    /// Skip rows with NaN or an infinity, even where a filling would answer them.
    pub skip_not_finite: bool,
}

/// Gives the class of a row of inputs.
type ClassOf<'a> = &'a dyn Fn(&[f64]) -> usize;

impl Table {
    /// The table as a model's rows. It need not have a label.
    pub fn for_model(&self, model: &ImportedModel, choices: &PairingChoices) -> Result<Pairing<'_>, TableError> {
        let classifier = &model.classifier;
        let pairing = self.paired(classifier.schema.clone(), &|inputs| classifier.class(inputs), choices)?;
        match pairing.predicted_amount(&classifier.network).filter(|_| model.may_be_regressor) {
            Some(column) => Err(TableQuestion::Threshold(self.name(column).to_owned()).into()),
            None => Ok(pairing),
        }
    }

    /// The table as the rows of a circuit or a rule.
    pub fn for_statement(&self, statement: &Statement, choices: &PairingChoices) -> Result<Pairing<'_>, TableError> {
        self.paired(statement.needed_schema(), &|inputs| statement.circuit.class(inputs), choices)
    }

    /// The table as the rows of a classifier that has been paired with it before.
    pub fn paired(
        &self,
        schema: Schema,
        class_of: ClassOf,
        choices: &PairingChoices,
    ) -> Result<Pairing<'_>, TableError> {
        if choices.features.iter().chain(&choices.label).any(|&column| column >= self.columns.len()) {
            return Err(TableError::NoColumn);
        }
        let mut schema = self.with_columns_as_written(schema);
        if !choices.classes.is_empty() {
            let different: std::collections::BTreeSet<_> = choices.classes.iter().collect();
            if [different.len(), choices.classes.len()] != [schema.classes.len(); 2] {
                return Err(TableError::ClassCount(schema.classes.len()));
            }
            schema.classes.clone_from(&choices.classes);
        }
        let reading = |places| {
            Pairing::new(self, schema.clone(), places, choices.fill_missing)
                .skipping_not_finite(choices.skip_not_finite)
        };
        let mut pairing = match (&choices.features[..], self.places_by_name(&schema)) {
            ([], NameMatch::Whole(places)) => reading(places),
            ([], NameMatch::Twins { names, orders }) => told_apart(names, &orders, &reading, class_of)?,
            ([], NameMatch::Lacking(names)) => return Err(TableError::LacksInputs(names)),
            ([], NameMatch::None) if self.is_frame => {
                return Err(TableError::LacksInputs(schema.columns.into_iter().map(|column| column.name).collect()));
            }
            ([], NameMatch::None) => self.paired_in_order(&schema, &reading, class_of, choices)?,
            (given, _) if given.len() == schema.columns.len() => reading(given.iter().copied().map(Some).collect()),
            _ => return Err(TableError::FeatureCount(schema.columns.len())),
        };
        if let Some(label) = choices.label.filter(|&label| pairing.reads(label)) {
            return Err(TableError::LabelIsInput(self.name(label).to_owned()));
        }
        pairing.require_an_answer()?;
        if self.is_frame && choices.label.is_none() {
            return Ok(pairing);
        }
        let label = pairing.find_label(class_of, choices)?;
        Ok(pairing.labelled_by(label))
    }

    /// The columns that are the label by the user's word, the file's, or else their names.
    fn named_labels(&self, schema: &Schema, choices: &PairingChoices) -> Vec<usize> {
        let all = || 0..self.columns.len();
        let known = all().find(|&column| self.name(column) == schema.label);
        match choices.label.or(self.roles.label).or(known) {
            Some(label) => vec![label],
            None => all().filter(|&column| is_label_name(self.name(column))).collect(),
        }
    }

    /// A model without names takes the table's columns in order, and it may be unclear which. Each reading is then tried,
    /// and the one under which the model predicts a spare column is the right one.
    fn paired_in_order<'a>(
        &'a self,
        schema: &Schema,
        reading: &dyn Fn(Vec<Option<usize>>) -> Pairing<'a>,
        class_of: ClassOf,
        choices: &PairingChoices,
    ) -> Result<Pairing<'a>, TableError> {
        let named = self.named_labels(schema, choices);
        // A feature may be called "class", if another column is left to be the label.
        let leaves_a_label =
            |order: &ColumnOrder| order.left_out.is_some() || named.iter().any(|at| !order.places.contains(at));
        let orders = self.orders_for(schema, &named).or_else(|refusal| {
            let any = self.orders_for(schema, &[]).ok().filter(|_| choices.label.is_none());
            any.filter(|all| all.iter().all(leaves_a_label)).ok_or(refusal)
        })?;
        let mut readings: Vec<_> =
            orders.iter().map(|order| reading(order.places.iter().copied().map(Some).collect())).collect();
        let chosen = match &orders[..] {
            [order] if order.doubt.is_none() => Some(0),
            _ => label::clearly_best(readings.iter().map(|pairing| pairing.best_evidence(class_of))),
        };
        let Some(chosen) = chosen else {
            let options: Vec<_> = orders.iter().filter_map(|order| order.left_out).collect();
            return Err(match orders[0].doubt.filter(|_| options.is_empty()) {
                Some(column) => TableQuestion::Inputs(self.name(column).to_owned()),
                None if options.is_empty() => TableQuestion::Inputs(self.name(orders[0].places[0]).to_owned()),
                None => TableQuestion::Label {
                    options: options.into_iter().map(|at| (at, self.name(at).to_owned())).collect(),
                },
            }
            .into());
        };
        let names = listed(orders[chosen].places.iter().map(|&column| self.name(column)));
        let note =
            format!("The model does not use the table's names, so its inputs are taken to be {names}, in order.");
        Ok(readings.swap_remove(chosen).noting(note))
    }
}

/// Of columns that a model spells alike, the order under which it predicts the label. Without one, it is the table's
/// order, if all the other columns are in the model's.
fn told_apart<'a>(
    names: Vec<String>,
    orders: &[Vec<usize>],
    reading: &dyn Fn(Vec<Option<usize>>) -> Pairing<'a>,
    class_of: ClassOf,
) -> Result<Pairing<'a>, TableError> {
    let mut readings: Vec<_> = orders.iter().map(|order| reading(order.iter().copied().map(Some).collect())).collect();
    let scores: Vec<f64> = readings.iter().map(|pairing| pairing.best_evidence(class_of)).collect();
    let (chosen, by) = match label::clearly_best(scores.iter().copied()) {
        Some(best) => (best, "the rows"),
        None if orders[0].is_sorted() && scores.iter().all(|&score| score <= scores[0]) => (0, "their order"),
        None => return Err(TableQuestion::Inputs(names[0].clone()).into()),
    };
    let note = format!("The model spells {} like another column, so they are told apart by {by}.", listed(&names));
    Ok(readings.swap_remove(chosen).noting(note))
}
