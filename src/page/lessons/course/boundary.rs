use super::{ANSWERS, CIRCUIT, COUNTS, Lesson, StepResult, TREES, plain, shaded};
use crate::base::text::{grouped, number};
use crate::network::HiddenWidths;
use crate::page::lab::frame::TreeStates;
use crate::page::lab::{Replay, RunSetup, ViewSettings};
use crate::page::lessons::LabPart::{Circuit, Inspector, Network, Plane, Regions, Trees};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};

pub const LESSON: Lesson = Lesson {
    name: "boundary",
    title: "Only the boundary matters",
    summary: "Hundreds of regions, and the few that decide every label. Meet Σ₀.",
    place: "lab",
    steps: &[all, few, circuit, sign],
};

fn trained(cache: &AnalysisCache, view: ViewSettings) -> Result<AnalysedRun, MissingWork> {
    cache.see_trained(Replay::new(RunSetup { shape: HiddenWidths::paper(6), ..RunSetup::opening() }, 440), view)
}

fn all(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, plain())?;
    let text = format!(
        "Here is a deep network, with {} hidden layers and {} parameters. Its neurons cut the box into {} regions, each \
         with a formula of its own, and we call that set Σ. How many of them do we need to know a point's label?",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
    );
    Ok(seen.saying(text, &[Network, Plane]).veiling(ANSWERS))
}

fn few(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, shaded())?;
    let text = format!(
        "In {} of the regions the label never changes: the output rises and falls, but does not cross zero. The \
         boundary passes through only {}, which are now shaded. We call those Σ₀, sigma zero.",
        grouped(seen.regions() - seen.boundary_regions()),
        seen.boundary_regions(),
    );
    Ok(seen.saying(text, &[Network, Plane, Regions]).outlining(COUNTS))
}

fn circuit(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, ViewSettings { layers: Some(0), ..shaded() })?;
    let text = format!(
        "Each region of Σ₀ holds one straight piece of the boundary, and so gives one atom. An OR of these {} atoms \
         labels every point in the box just as the {} parameters do. Drag the probe, and watch the atoms that decide it.",
        seen.atoms(),
        grouped(seen.parameters()),
    );
    Ok(seen.saying(text, &[Plane, Regions, Circuit, Inspector]).outlining(CIRCUIT))
}

fn sign(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, ViewSettings { trees: Some(TreeStates::Boundary), ..shaded() })?;
    let text = format!(
        "What did we give up? A tree built from Σ₀ alone misses the network's value by as much as {}, yet its label \
         differs on {} of these {} pixels. We lose how sure the network is, and keep what it decides.",
        number(seen.largest_difference()),
        grouped(seen.trees().pixels_with_another_label()),
        grouped(seen.trees().network.len()),
    );
    Ok(seen.saying(text, &[Trees]).outlining(TREES))
}

#[test]
fn a_few_regions_keep_the_sign_and_lose_the_value() {
    let [all, _, circuit, sign] = crate::page::lessons::tests::seen(&LESSON);
    assert!(
        all.regions() > 200 && 20 * all.boundary_regions() < all.regions() && circuit.atoms() == all.boundary_regions()
    );
    assert!(
        crate::page::lab::explain::Headline::of(&circuit.frame).claim.sentence.starts_with("It is exactly an OR of")
    );
    assert!(sign.largest_difference() > 1.0 && sign.trees().pixels_with_another_label() == 0);
}
