//! `sigma-zero diff`.

use std::path::PathBuf;

use serde::Serialize;

use super::model::ModelOptions;
use super::scope::ScopeOptions;
use super::tabled::TabledModel;
use super::{CommandError, print_json};
use crate::analysis::{Difference, DifferenceWitness, Extent};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, finish};
use crate::network::{Cuboid, NetworkFile};

#[derive(clap::Args)]
pub struct DiffOptions {
    #[command(flatten)]
    source: ModelOptions,
    /// The model to compare it with. The same options apply to both, and its box is used if the first has none
    other: PathBuf,
    #[command(flatten)]
    scope: ScopeOptions,
}

#[derive(Serialize)]
struct DifferenceReport {
    format: &'static str,
    version: u32,
    scope: Scope,
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<Cuboid>,
    equal: bool,
    share: Option<f64>,
    volume: Option<f64>,
    witness: Option<DifferenceWitness>,
}

pub fn run(options: &DiffOptions) -> Result<(), CommandError> {
    let other_source = options.source.for_model(options.other.clone());
    let load =
        |source: &ModelOptions, scope| Ok::<_, CommandError>(TabledModel::alone(source, scope)?.two_sided(source)?.1);
    let no_scope = ScopeOptions::default();
    let first = load(&options.source, &options.scope)?;
    let second = load(&other_source, &no_scope)?;
    let inputs = first.network.inputs();
    if second.network.inputs() != inputs {
        let cause = format!("it has {} inputs, and the first model has {inputs}", second.network.inputs());
        return Err(other_source.blame(cause));
    }
    let first = NetworkFile { bounds: first.bounds.or(second.bounds), ..first };
    let in_box = options.scope.is_box(first.bounds.as_ref(), &options.source)?;
    let domain = first.bounds.filter(|_| in_box);
    let extent = domain.clone().map_or(Extent::Space, Extent::Box);
    let Difference { share, witness, .. } =
        finish(Difference::of([&first.network, &second.network], &extent, &Budget::BATCH))?;
    let whole = if inputs == 2 { Scope::Plane } else { Scope::Space };
    let box_volume = |Cuboid { min, max }: &Cuboid| max.iter().zip(min).map(|(max, min)| max - min).product::<f64>();
    print_json(&DifferenceReport {
        format: "sigma-zero-difference",
        version: 1,
        scope: if in_box { Scope::Box } else { whole },
        equal: witness.is_none(),
        volume: share.zip(domain.as_ref()).map(|(share, domain)| share * box_volume(domain)),
        domain,
        share,
        witness,
    })
}
