//! `sigma-zero shorten`.

use clap::builder::RangedU64ValueParser;

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TableOptions;
use super::{CommandError, print_json, print_line};
use crate::analysis::short::rule::{MOST_RULE_ATOMS, MOST_RULE_TERMS};
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::classifier::{Aim, FittedRules, RuleOptions, Study, StudyError};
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
    print_line(&fitted.in_words(&study))
}
