//! `sigma-zero ask`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::model::{ModelOptions, parse_range};
use super::scope::{ScopeOptions, for_each_input};
use super::tabled::{TableOptions, TabledModel};
use super::watch::{EffortOptions, Reporter};
use super::{CommandError, print_json, read_file, warn};
use crate::analysis::Rigour;
use crate::base::job::{Budget, Limit, finish, finish_while};
use crate::base::progress::Progress;
use crate::base::text::{grouped, percent};
use crate::classifier::{Answer, Inquiry, Outcome, Question, QuestionCase, Surroundings};
use crate::io::answer::{AnswerFile, NearestFile};
use crate::io::vnnlib;
use crate::network::Cuboid;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("question").required(true).args(["spec", "class", "nearest"]),
    mut_arg("class", |class| class.help("Ask whether this class ever wins in the box, by name or by place from 0")),
    mut_arg("slice", |slice| slice.hide(true)),
    mut_arg("hold", |hold| hold.hide(true))
)]
pub struct AskArguments {
    #[command(flatten)]
    source: ModelOptions,
    /// Ask whether any input meets the conditions of this VNN-LIB file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ranges", "lowest", "threshold", "against"])]
    spec: Option<PathBuf>,
    /// A range for each input, or one for all, as in -5..7,2..2 [default: the file's box, or the table's]
    #[arg(long = "box", value_name = "RANGES", value_delimiter = ',', value_parser = parse_range, allow_hyphen_values = true)]
    ranges: Vec<[f64; 2]>,
    /// Also give all such inputs as a circuit, and their share of the box
    #[arg(long = "where")]
    finds_where: bool,
    /// Search in exact arithmetic, and print a circuit's atoms as whole numbers too
    #[arg(long)]
    prove: bool,
    /// Find the nearest input with another class than the row on this line of the table has
    #[arg(long, value_name = "LINE", requires = "data", conflicts_with_all = ["finds_where", "prove", "against"])]
    nearest: Option<u32>,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    table: TableOptions,
}

pub fn run(arguments: &AskArguments) -> Result<(), CommandError> {
    let source = &arguments.source;
    if source.is_sliced() {
        return Err("ask takes no --slice: hold an input still with a range such as 2..2 in --box".into());
    }
    let whole = source.whole()?;
    let file_classes = whole.classifier.schema.classes.clone();
    let table = arguments.table.read()?;
    let tabled = arguments.table.join(table.as_ref(), whole, &source.with_all_classes(), &ScopeOptions::default())?;
    let contest =
        source.contest(&tabled.model.classifier.schema.classes, &file_classes).map_err(|cause| source.blame(cause))?;
    let question = match (&arguments.spec, contest) {
        (Some(path), _) => read_spec(path, &tabled)?,
        (None, Some(contest)) => Question {
            cases: vec![QuestionCase { bounds: arguments.bounds(&tabled)?, outcome: Outcome::Wins(contest) }],
        },
        (None, None) => return arguments.print_nearest(&tabled),
    };
    let rigour = if arguments.prove { Rigour::Proof } else { Rigour::Careful };
    let inquiry = Inquiry::new(tabled.model.classifier.clone(), &question, rigour, &Budget::BATCH);
    let inquiry = Arc::new(inquiry.map_err(|cause| source.blame(cause))?);
    tabled.tell();
    let (watched, finds_where) = (inquiry.clone(), arguments.finds_where);
    let (answer, _) = arguments.effort.watch(move |reporter| pursue(&watched, finds_where, reporter))?;
    let answer = answer.unwrap_or(Answer::late(0.0));
    answer.limit().iter().for_each(|limit| warn(&format!("the answer is not whole, as {limit}")));
    print_json(&AnswerFile::of(&inquiry, &answer))
}

/// Reports all along what the answer would be if time ran out.
fn pursue(inquiry: &Inquiry, finds_where: bool, reporter: &Reporter<Answer>) {
    let progress = Progress::default();
    let mut told = None;
    let searched = finish_while(inquiry.answer(&progress), || {
        if told.replace(progress.get()) != told {
            reporter.doing(format!("About {} of the box is settled", percent(progress.get())));
            reporter.reached(Answer::late(progress.get()));
        }
        true
    });
    let Some(mut answer) = searched else { return };
    if finds_where {
        reporter.doing("Finding where, and checking the circuit".to_owned());
        reporter.reached(answer.clone().with_late_set());
        answer = finish(inquiry.locate(answer, &progress));
    }
    reporter.reached(answer);
}

fn read_spec(path: &Path, tabled: &TabledModel) -> Result<Question, CommandError> {
    let read = || Ok::<_, CommandError>(vnnlib::read_for(&read_file(path)?, tabled.model.output_scale)?);
    read().map_err(|cause| format!("{}: {cause}", path.display()).into())
}

impl AskArguments {
    fn bounds(&self, tabled: &TabledModel) -> Result<Cuboid, CommandError> {
        let inputs = &tabled.model.inputs;
        let given = for_each_input(&self.ranges, inputs.len(), &self.source)?;
        let ranges = inputs.iter().enumerate().map(|(place, input)| given.get(place).copied().or(input.range));
        let ends: Option<_> = ranges.map(|range| range.map(<(f64, f64)>::from)).collect();
        let (min, max) = ends.ok_or_else(|| self.source.blame("it has no box: give one, as in --box -3..3"))?;
        Ok(Cuboid { min, max })
    }

    fn print_nearest(&self, tabled: &TabledModel) -> Result<(), CommandError> {
        let line = self.nearest.unwrap_or_default();
        let on_line = |cause: &dyn std::fmt::Display| self.table.blame(format!("on line {}, {cause}", grouped(line)));
        let row = tabled.pairing.as_ref().and_then(|pairing| pairing.rows().find(|row| row.line == line));
        let row = row.ok_or_else(|| on_line(&"there is no row: count the file's lines from 1, with its header"))?;
        let row = row.inputs.map_err(|cause| on_line(&cause))?;
        let (classifier, ranges) = (tabled.model.classifier.clone(), self.bounds(tabled)?);
        tabled.tell();
        let (file, _) = self.effort.watch(move |reporter| {
            reporter.doing("Growing a box around the row".to_owned());
            let nearest = Surroundings::of(&classifier, &row, &ranges).map(|near| finish(near.nearest(&Budget::BATCH)));
            reporter.reached(nearest.map(|nearest| NearestFile::of(&classifier, row, ranges, nearest)));
        })?;
        let file = file.ok_or_else(|| self.source.blame(format!("{}: raise --time-limit", Limit::Time)))?;
        print_json(&file.map_err(|cause| self.source.blame(cause))?)
    }
}
