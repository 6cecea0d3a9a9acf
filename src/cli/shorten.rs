//! `sigma-zero shorten`.

use clap::builder::RangedU64ValueParser;

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TableOptions;
use super::{CommandError, print_json, print_line};
use crate::analysis::short::rule::{MOST_RULE_ATOMS, MOST_RULE_TERMS, REFITS};
use crate::base::job::finish;
use crate::base::names::one_line;
use crate::base::progress::Progress;
use crate::base::text::percent;
use crate::classifier::{Aim, Column, FittedRules, RuleOptions, RuleStop, Schema, Study, StudyError, TestScores};
use crate::io::statement_file::scored_rule_json;

#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.required(true)))]
pub struct ShortenOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    fitting: RuleFlags,
    /// Print the rule and how good it is as text, in place of JSON
    #[arg(long)]
    text: bool,
}

#[derive(clap::Args)]
pub struct RuleFlags {
    /// The most atoms, in all cases together [default: as few of 12, or of two for each class, as cost next to nothing]
    #[arg(long, value_name = "A", value_parser = up_to(MOST_RULE_ATOMS))]
    atoms: Option<usize>,
    /// The most columns in one atom
    #[arg(long, value_name = "T", value_parser = up_to(MOST_RULE_TERMS), default_value_t = RuleOptions::default().terms)]
    terms: usize,
    /// Which agreement with the network to fit for
    #[arg(long, value_enum, default_value_t)]
    aim: Aim,
    /// Keep a column out of the rule. It may be given again
    #[arg(long, value_name = "COLUMN")]
    without: Vec<String>,
    /// The seed of the examples that it is fitted to
    #[arg(long, default_value_t = RuleOptions::default().seed)]
    seed: u32,
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

impl RuleFlags {
    pub fn options(&self) -> RuleOptions {
        let &Self { atoms, terms, aim, ref without, seed } = self;
        RuleOptions { atoms, terms, aim, without: without.clone(), seed }
    }

    pub fn is_given(&self) -> bool {
        self.options() != RuleOptions::default()
    }

    pub fn fitted(&self, study: &Study) -> Result<FittedRules, StudyError> {
        finish(FittedRules::of(study, &self.options(), &Progress::default()))
    }
}

pub fn run(options: &ShortenOptions) -> Result<(), CommandError> {
    let whole = options.source.whole()?;
    let table = options.table.read()?;
    let mut tabled = options.table.join(table.as_ref(), whole, &options.source, &ScopeOptions::default())?;
    let study = tabled.study(&options.source)?;
    tabled.check_ranges(&study.ranges, &options.source)?;
    let fitted = options.fitting.fitted(&study).map_err(|cause| options.table.blame(cause))?;
    if !options.text {
        return print_json(&scored_rule_json(&study, &fitted, fitted.usual));
    }
    print_line(&in_words(&study, &fitted))
}

/// The usual rule, with what its rows say of it.
fn in_words(study: &Study, fitted: &FittedRules) -> String {
    let rule = fitted.rule(study, fitted.usual);
    let RuleStop { scores, tree, .. } = &fitted.stops[fitted.usual];
    let Schema { classes, columns, .. } = &rule.schema;
    let (commonest, constant) = &fitted.rivals.constant;
    let both = |rival: &TestScores| format!("{} and {}", percent(rival.agreement()), percent(rival.balanced()));
    let list = |title: &str, items: Vec<String>| format!("{title}: {}.", one_line(&items.join(", ")));
    let recalls =
        classes.iter().zip(&scores.of_network).map(|(class, kept)| format!("{class} {} of {}", kept.hits, kept.rows));
    let taken = rule.circuit.rows_by_case(study.rows.iter().map(|row| row.values));
    let is_used = |column: &Column| rule.used_columns().any(|(used, _)| used == column);
    let recurring = columns.iter().zip(&fitted.recurrence).filter(|(column, _)| is_used(column));
    let recurring: Vec<String> = recurring.map(|(column, count)| format!("{} {count}", column.name)).collect();
    let mut lines = vec![
        rule.outline().join("\n") + "\n",
        rule.claim(),
        format!(
            "A tree of its size gets {}. Always {} gets {}.",
            both(tree),
            one_line(&classes[*commonest]),
            both(constant)
        ),
        list("Test rows that keep the network's class", recalls.collect()),
        list("Rows that each case takes", taken.iter().map(ToString::to_string).collect()),
    ];
    lines.extend(
        (!recurring.is_empty())
            .then(|| list(&format!("Of {REFITS} other fits, those that use each column"), recurring)),
    );
    lines.push(fitted.guarantee(study, fitted.usual).in_words());
    lines.join("\n")
}
