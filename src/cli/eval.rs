//! `sigma-zero eval`.

use serde_json::json;

use super::model::{ModelOptions, SourceFile};
use super::scope::ScopeOptions;
use super::tabled::TableOptions;
use super::{CommandError, note, print_json, print_line};
use crate::base::text::counted;
use crate::io::export::rows;
use crate::io::model::{ModelFormat, ModelInput};
use crate::io::table::Pairing;
use crate::network::Cuboid;

#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.required(true)))]
#[command(mut_arg("model", |model| model.help("A model, or what shorten, prove or analyze printed, or - for standard input")))]
pub struct EvalOptions {
    /// Print each row's line and class as CSV, in place of JSON
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    table: TableOptions,
}

pub fn run(options: &EvalOptions) -> Result<(), CommandError> {
    let SourceFile { statement, model } = options.source.open()?;
    let Some(statement) = statement else {
        let model = model?;
        let clipping: Vec<ModelInput> = model
            .inputs
            .iter()
            .copied()
            .filter(|_| model.format == ModelFormat::Nnet && !options.source.is_sliced())
            .collect();
        let table = options.table.read()?;
        let tabled = options.table.join(table.as_ref(), model, &options.source, &ScopeOptions::default())?;
        tabled.tell();
        let class = |mut inputs: Vec<f64>| {
            let ranges = inputs.iter_mut().zip(&clipping).filter_map(|(value, input)| Some((value, input.range?)));
            ranges.for_each(|(value, [low, high])| *value = value.clamp(low, high));
            tabled.model.classifier.class(&inputs)
        };
        return print(options, tabled.pairing.as_ref().ok_or("give --data")?, &class, None);
    };
    if options.source.is_narrowing() {
        return Err(options
            .source
            .blame("a saved rule or circuit is run as it is: to choose a class or a slice, give its model"));
    }
    let table = options.table.read()?.ok_or("give --data")?;
    let pairing = options.table.for_statement(&table, &statement)?;
    print(options, &pairing, &|inputs| statement.circuit.class(&inputs), statement.bounds())
}

/// `bounds` is the box in which a circuit equals its network.
fn print(
    options: &EvalOptions,
    pairing: &Pairing,
    class_of: &dyn Fn(Vec<f64>) -> usize,
    bounds: Option<&Cuboid>,
) -> Result<(), CommandError> {
    let sides = bounds.map(Cuboid::ranges).unwrap_or_default();
    let mut lines = Vec::new();
    let mut classes = Vec::new();
    let [mut outside, mut labelled, mut known, mut right] = [0_usize; 4];
    for row in pairing.rows() {
        let Ok(inputs) = row.inputs else { continue };
        outside += usize::from(sides.iter().zip(&inputs).any(|([low, high], value)| value < low || value > high));
        let class = class_of(inputs);
        labelled += usize::from(row.label.is_some());
        known += usize::from(row.class.is_some());
        right += usize::from(row.class == Some(class));
        lines.push(row.line);
        classes.push(&pairing.schema.classes[class]);
    }
    if outside > 0 {
        note(&format!(
            "The circuit equals its network in a box only, and that leaves out {}.",
            counted(outside, "row")
        ));
    }
    if options.csv {
        let rows = lines.iter().zip(classes).map(|(line, class)| format!("\n{line},{}", rows::cell(class)));
        return print_line(&format!("line,class{}", rows.collect::<String>()));
    }
    let (skipped, skipped_rows) = pairing.skipped();
    print_json(&json!({
        "format": "sigma-zero-evaluation",
        "version": 1,
        "rows": lines.len(),
        "skipped": skipped,
        "skipped_rows": skipped_rows,
        "outside_box": outside,
        // A label that is never given counts as a mistake, unless none of them is given.
        "accuracy": (known > 0).then(|| right as f64 / labelled as f64),
        "lines": lines,
        "classes": classes,
    }))
}
