//! `sigma-zero shorten`.

use clap::builder::RangedU64ValueParser;

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TableOptions;
use super::{CommandError, print_json};
use crate::analysis::short::{MOST_SHORT_ATOMS, MOST_SHORT_TERMS, ShortOptions};
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::classifier::{FittedRules, Study, StudyError};
use crate::io::statement_file::rule_json;

/// With a size to keep to, a rule gives up next to nothing to be smaller still.
const TIGHT_SLACK: f64 = 0.001;

#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.required(true)))]
pub struct ShortenOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    size: RuleOptions,
}

#[derive(clap::Args)]
pub struct RuleOptions {
    /// The most atoms, in all cases together [default: as few of 8, or of two for each class, as cost under 1% of agreement]
    #[arg(long, value_name = "A", value_parser = up_to(MOST_SHORT_ATOMS))]
    atoms: Option<usize>,
    /// The most features in one atom
    #[arg(long, value_name = "T", value_parser = up_to(MOST_SHORT_TERMS), default_value_t = ShortOptions::default().terms)]
    terms: usize,
    /// The seed of the jittered copies that it is fitted to
    #[arg(long, default_value_t = ShortOptions::default().seed)]
    seed: u32,
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

impl RuleOptions {
    pub fn over(&self, usual: ShortOptions) -> ShortOptions {
        let usual = ShortOptions { terms: self.terms, seed: self.seed, ..usual };
        self.atoms.map_or(usual.clone(), |atoms| ShortOptions { atoms, slack: TIGHT_SLACK, ..usual })
    }

    pub fn is_given(&self) -> bool {
        self.over(ShortOptions::default()) != ShortOptions::default()
    }

    pub fn fitted(&self, study: &Study) -> Result<FittedRules, StudyError> {
        finish(FittedRules::of(study, &self.over(study.usual_options()), &Progress::default()))
    }
}

pub fn run(options: &ShortenOptions) -> Result<(), CommandError> {
    let whole = options.source.whole()?;
    let table = options.table.read()?;
    let mut tabled = options.table.join(table.as_ref(), whole, &options.source, &ScopeOptions::default())?;
    let study = tabled.study(&options.source)?;
    tabled.check_ranges(&study.ranges, &options.source)?;
    let fitted = options.size.fitted(&study).map_err(|cause| options.table.blame(cause))?;
    let mut short = rule_json(&fitted.rule(&study, fitted.usual));
    short["accuracy"] = fitted.stops[fitted.usual].accuracy.into();
    print_json(&short)
}
