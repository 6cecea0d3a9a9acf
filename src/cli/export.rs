//! `sigma-zero export`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;

use super::output::OutputFile;
use super::prove::ExactForm;
use super::subject::{LoadedSubject, SubjectOptions};
use super::{CommandError, print_bytes};
use crate::base::job::finish;
use crate::io::export::sql::SqlDialect;
use crate::page::files::{ExportKind, ExportSource};
use crate::page::lab::Workspace;

#[derive(clap::Args)]
pub struct ExportOptions {
    /// What to write. circuit and input-space are pictures in SVG, and data is CSV
    #[arg(long, value_enum)]
    format: ExportKind,
    /// The database that SQL is for [default: standard]
    #[arg(long, value_enum)]
    dialect: Option<SqlDialect>,
    /// Which exact circuit
    #[arg(long, value_enum, default_value = "minimal", conflicts_with = "rule")]
    circuit: ExactForm,
    /// Write to this file, in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    subject: SubjectOptions,
}

pub fn run(options: &ExportOptions) -> Result<(), CommandError> {
    if options.dialect.is_some() && options.format != ExportKind::Sql {
        return Err("--dialect goes with --format sql".into());
    }
    let output =
        options.output.as_deref().map(|path| OutputFile::apart_from(path, options.subject.inputs())).transpose()?;
    let bytes = written(options)?;
    output.map_or_else(|| print_bytes(&bytes), |output| output.write(&bytes))
}

fn written(options: &ExportOptions) -> Result<Vec<u8>, CommandError> {
    let kind = options.format;
    let name = kind.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    let mut table = None;
    let needs_model = !kind.is_of_statement() && kind != ExportKind::Circuit;
    let (source, refusal) = match options.subject.load(&mut table, needs_model)? {
        LoadedSubject::Saved(statement) => (
            ExportSource::Statement(statement.into(), None),
            format!("a saved rule or circuit is not written as {name}: give its model"),
        ),
        LoadedSubject::Model(subject) => {
            let source = match kind {
                _ if options.subject.rule => subject.shortened()?,
                ExportKind::Circuit | ExportKind::InputSpace | ExportKind::Workspace
                    if subject.is_planar() && (subject.has_one_output() || kind != ExportKind::Workspace) =>
                {
                    let (run, view) = subject.in_lab(options.circuit.into(), true)?;
                    ExportSource::Lab(Arc::new(Workspace::of(&run, &view)))
                }
                ExportKind::InputSpace => {
                    return Err(options.subject.blame("a plot needs two inputs: pick them with --slice"));
                }
                // These need no circuit, which may be out of reach.
                ExportKind::Workspace => return Ok(subject.workspace()?.file().into()),
                ExportKind::Data => return Ok(subject.data()?.into()),
                ExportKind::Network | ExportKind::Onnx | ExportKind::Checker => return subject.without_circuit(kind),
                _ => subject.explained(options.circuit.into())?,
            };
            (source, format!("a short rule is not written as {name}: leave out --rule"))
        }
    };
    if !source.offers(kind) {
        return Err(refusal.into());
    }
    let file = finish(source.write(kind, options.dialect.unwrap_or_default()));
    Ok(file.map_err(|cause| options.subject.blame(cause))?.bytes)
}
