//! `sigma-zero prove` and `sigma-zero checker`.

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::watch::EffortOptions;
use super::{CommandError, print_json, print_line};
use sigma_zero::analysis::{Form, Rigour};
use sigma_zero::base::job::{Budget, Limit, finish};
use sigma_zero::base::text::counted;
use sigma_zero::io::proof::{CHECKER, ProofFile};

#[derive(clap::Args)]
pub struct ProveOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    scope: ScopeOptions,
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
    let file = options.scope.load(&options.source)?;
    let in_box = options.scope.is_box(&file, &options.source)?;
    let form = options.circuit.into();
    let (proof, _) = options.effort.watch(move |reporter| {
        reporter.reached(finish(async {
            reporter.doing("Finding the regions in exact arithmetic".to_owned());
            let mut analysis = file.analysis(in_box, Rigour::Proof, &Budget::BATCH).await?;
            let regions = analysis.overview().counts.as_ref().map_or(0, |counts| counts.regions);
            reporter.doing(format!("{}. Building and proving the circuit", counted(regions, "region")));
            ProofFile::of(&file.network, &mut analysis, form).await
        }));
    })?;
    let proof = proof.ok_or_else(|| options.source.blame(format!("{}: raise --time-limit", Limit::Time)))?;
    print_json(&proof.map_err(|limit| options.source.blame(limit))?)
}

pub fn print_checker() -> Result<(), CommandError> {
    print_line(CHECKER.trim_end())
}
