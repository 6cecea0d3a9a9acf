use super::{COUNTS, Lesson, StepResult, shaded};
use crate::base::text::grouped;
use crate::data::{DataSet, DataSpec};
use crate::network::HiddenWidths;
use crate::page::lab::{Replay, RunSetup};
use crate::page::lessons::LabPart::{Circuit, Network, Plane, Regions};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};
use crate::train::Recipe;

pub const LESSON: Lesson = Lesson {
    name: "depth",
    title: "Deeper is not more complex",
    summary: "Add layers: the regions multiply, and the circuit need not grow. But one seed is not a law.",
    place: "lab",
    steps: &[shallow, deeper, deepest, exception],
};

const SEED: u32 = 1;
const EXCEPTION: u32 = 7;

/// A run of `sigma-zero sweep --data data-ii --recipe paper --steps 4000`.
fn trained(cache: &AnalysisCache, depth: usize, seed: u32) -> Result<AnalysedRun, MissingWork> {
    let data = DataSpec::new(DataSet::DataIi, seed);
    let setup = RunSetup { data, shape: HiddenWidths::paper(depth), recipe: Recipe::PAPER, seed };
    cache.see_trained(Replay::new(setup, 4000), shaded())
}

fn shallow(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, 3, SEED)?;
    let text = format!(
        "This network has {} hidden layers and {} parameters, and was trained slowly from small weights, as in the \
         paper. It fits every point, with {} regions and a circuit of {} atoms. What will more layers do to those two \
         numbers?",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text, &[Network, Plane, Regions, Circuit]).outlining(COUNTS))
}

fn deeper(cache: &AnalysisCache) -> StepResult {
    let before = trained(cache, 3, SEED)?;
    let seen = trained(cache, 6, SEED)?;
    let text = format!(
        "The same points and the same training, now with {} layers and {} parameters. The regions go from {} to {}. \
         The circuit still has {} atoms.",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(before.regions()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text, &[Network, Plane, Regions, Circuit]).outlining(COUNTS))
}

fn deepest(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, 9, SEED)?;
    let text = format!(
        "With {} layers and {} parameters there are {} regions, and once more {} atoms. The function has grown more \
         complicated, but the classifier has not. Counting parameters would never have told us that.",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text, &[Network, Plane, Regions, Circuit]).outlining(COUNTS))
}

fn exception(cache: &AnalysisCache) -> StepResult {
    let before = trained(cache, 3, EXCEPTION)?;
    let seen = trained(cache, 6, EXCEPTION)?;
    Ok(seen.saying(format!(
        "But one seed is not a law: with seed {}, going from {} layers to {} takes the circuit from {} atoms to {}. The \
         claim holds for the typical run of this recipe, and less well with quicker training. The Capacity view repeats \
         the experiment over many seeds.",
        seen.run.setup.seed,
        before.layers(),
        seen.layers(),
        before.atoms(),
        seen.atoms(),
    ), &[Network, Plane, Regions, Circuit]))
}

#[test]
fn regions_multiply_while_atoms_stay_but_not_for_every_seed() {
    let [shallow, deeper, deepest, exception] = crate::page::lessons::tests::seen(&LESSON);
    let rival =
        crate::page::lessons::tests::worked_out(&mut AnalysisCache::default(), |cache| trained(cache, 3, EXCEPTION));
    assert!(2 * shallow.regions() < deeper.regions() && deeper.regions() < deepest.regions());
    assert_eq!([deeper.atoms(), deepest.atoms()], [shallow.atoms(); 2]);
    assert!(2 * exception.atoms() > 3 * rival.atoms());
    assert!([shallow, deeper, deepest, exception, rival].iter().all(|seen| seen.frame.answer.train.accuracy == 1.0));
}
