//! `sigma-zero convert`.

use serde::Serialize;

use super::model::Source;
use super::{Refusal, print_json};
use crate::network::NetworkFile;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Converted<'a> {
    #[serde(flatten)]
    file: NetworkFile,
    input_names: Vec<&'a str>,
    classes: &'a [String],
    assumptions: &'a [String],
}

pub fn run(Options { source }: &Options) -> Result<(), Refusal> {
    let model = source.narrowed()?;
    print_json(&Converted {
        file: model.file().map_err(|cause| source.blame(cause))?,
        input_names: model.inputs.iter().map(|input| input.name.as_str()).collect(),
        classes: &model.classes,
        assumptions: &model.assumptions,
    })
}
