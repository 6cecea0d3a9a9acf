//! `sigma-zero convert`.

use serde::Serialize;

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TabledModel;
use super::{CommandError, print_json};
use crate::classifier::Classifier;
use crate::io::names::WrittenNames;
use crate::network::{Cuboid, NetworkFile};

#[derive(clap::Args)]
pub struct ConvertOptions {
    #[command(flatten)]
    source: ModelOptions,
}

pub fn run(ConvertOptions { source }: &ConvertOptions) -> Result<(), CommandError> {
    let tabled = TabledModel::alone(source, &ScopeOptions::default())?;
    let bounds = tabled.bounds(source)?;
    print_classifier(tabled.model.classifier, bounds, &tabled.model.assumptions)
}

/// Prints a network file that holds a whole classifier.
pub fn print_classifier(
    classifier: Classifier,
    bounds: Option<Cuboid>,
    assumptions: &[String],
) -> Result<(), CommandError> {
    #[derive(Serialize)]
    struct NamedNetwork<'a> {
        #[serde(flatten)]
        file: NetworkFile,
        #[serde(flatten)]
        names: WrittenNames,
        assumptions: &'a [String],
    }
    let names = WrittenNames::of_classifier(&classifier);
    print_json(&NamedNetwork { file: NetworkFile { network: classifier.network, bounds }, names, assumptions })
}
