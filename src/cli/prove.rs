//! `sigma-zero prove` and `sigma-zero checker`.

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TableOptions;
use super::watch::EffortOptions;
use super::{CommandError, print_json, print_line};
use crate::analysis::{Analysis, Extent, Form, Rigour};
use crate::base::job::{Budget, Limit, finish};
use crate::base::text::counted;
use crate::io::proof::{CHECKER, ProofFile};

#[derive(clap::Args)]
pub struct ProveOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    scope: ScopeOptions,
    #[command(flatten)]
    table: TableOptions,
    /// Which circuit to prove
    #[arg(long, value_enum, default_value = "minimal")]
    circuit: ExactForm,
    #[command(flatten)]
    effort: EffortOptions,
}

/// The forms that always equal their network.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ExactForm {
    /// Only the flat pieces of the decision boundary
    Minimal,
    /// Algorithm 2 over the exact Σ₀
    Paper,
}

impl From<ExactForm> for Form {
    fn from(form: ExactForm) -> Self {
        match form {
            ExactForm::Minimal => Self::Minimal,
            ExactForm::Paper => Self::Paper,
        }
    }
}

pub fn run(options: &ProveOptions) -> Result<(), CommandError> {
    let ProveOptions { source, scope, .. } = options;
    let whole = source.whole()?;
    let table = options.table.read()?;
    let (classifier, file) = options.table.join(table.as_ref(), whole, source, scope)?.two_sided(source)?;
    let in_box = scope.is_box(file.bounds.as_ref(), source)?;
    let form = options.circuit.into();
    let (proof, _) = options.effort.watch(move |reporter| {
        reporter.reached(finish(async {
            reporter.doing("Finding the regions in exact arithmetic".to_owned());
            let extent = file.bounds.clone().filter(|_| in_box).map_or(Extent::Space, Extent::Box);
            let mut analysis = match file.analysis(in_box, Rigour::Proof, &Budget::BATCH).await {
                Err(limit) => Analysis::past(limit, &file.network, &extent, Rigour::Proof, &Budget::BATCH).await?,
                Ok(analysis) => analysis,
            };
            let states = analysis.overview().boundary().map_or(0, |states| states.len());
            reporter.doing(format!("{}. Building and proving the circuit", counted(states, "boundary state")));
            ProofFile::of(&classifier, &mut analysis, form).await
        }));
    })?;
    let proof = proof.ok_or_else(|| source.blame(format!("{}: raise --time-limit", Limit::Time)))?;
    print_json(&proof.map_err(|limit| source.blame(limit))?)
}

pub fn print_checker() -> Result<(), CommandError> {
    print_line(CHECKER.trim_end())
}
