//! `sigma-zero compile`.

use std::path::PathBuf;

use super::convert::print_classifier;
use super::{CommandError, note, read_file};
use crate::io::statement_file;

#[derive(clap::Args)]
pub struct CompileOptions {
    /// A circuit, or what analyze, prove or shorten printed, or - for standard input
    circuit: PathBuf,
}

pub fn run(options: &CompileOptions) -> Result<(), CommandError> {
    let compile = || {
        let statement = statement_file::read("", &read_file(&options.circuit)?)?;
        if statement.schema.classes.len() < 2 {
            return Err("the rule has one class, and a network tells at least two apart".into());
        }
        Ok::<_, CommandError>((statement.compiled()?, statement))
    };
    let (classifier, statement) = compile().map_err(|cause| format!("{}: {cause}", options.circuit.display()))?;
    if statement.ranges.is_empty() {
        note("The circuit is a constant that names no input, so the network has one.");
    }
    let bounds = statement.bounds().filter(|bounds| bounds.inputs() == classifier.network.inputs());
    print_classifier(classifier, bounds.cloned(), &[])
}
