use super::*;
use crate::analysis::{Form, Origin};
use crate::page::lab::frame::TreePictures;

pub const LESSON: Lesson = Lesson {
    name: "same",
    title: "Is it really the same?",
    summary: "Why every circuit is checked: a grid misses regions, and the paper's theorem has a counterexample.",
    place: "lab",
    steps: &[verified, grid, refuted, repaired],
};

const GRID_SIDE: usize = 32;
const NOTE: &str = "#circuit-note";

/// The neurons of `tests/cases/theorem-2-fails.json`.
const COUNTEREXAMPLE: [&[f64]; 13] = [
    &[0.33, 0.9, 1.97],
    &[1.47, -0.38, 0.47],
    &[0.14, -0.88, 0.04],
    &[-0.43, 1.97, 0.3],
    &[-0.59, -0.59, 0.39, -0.63, -1.61],
    &[0.26, 1.66, 0.25, 0.27, -0.65],
    &[-0.51, 0.58, -0.71, 1.34, -0.93],
    &[0.35, 0.3, 1.49, -0.63, -1.05],
    &[-0.0, -0.57, 0.09, 1.43, 0.44],
    &[-0.98, -0.94, -0.75, -0.88, 0.64],
    &[-1.0, 0.39, 0.92, -1.41, -0.2],
    &[0.27, -0.83, 0.25, 0.46, 0.14],
    &[0.7, -1.6, -0.18, 0.84, 0.54],
];

fn trained(cache: &AnalysisCache, view: ViewSettings) -> Result<AnalysedRun, MissingWork> {
    cache.see_trained(Replay::new(setup(DataSet::DataIii, &[4, 6, 8, 10, 12, 14], 1), 1000), view)
}

fn counterexample(cache: &AnalysisCache, trees: Option<TreeStates>) -> Result<AnalysedRun, MissingWork> {
    let run = by_hand("A counterexample to Theorem 2", &[4, 4, 4], &COUNTEREXAMPLE.concat());
    cache.see(run, ViewSettings { scope: Scope::Plane, form: Form::Paper, trees, ..shaded() })
}

/// The network's value and the tree's at the pixel where their signs are most clearly opposed.
fn worst_pixel(trees: &TreePictures) -> [f64; 2] {
    let pixels = trees.network.iter().zip(&trees.tree).map(|(&network, &tree)| [network, tree]);
    pixels.min_by(|a, b| (a[0] * a[1]).total_cmp(&(b[0] * b[1]))).unwrap_or_default()
}

fn repairs(seen: &AnalysedRun) -> usize {
    if let Origin::Paper { repairs, .. } = *seen.shown().finding.origin() { repairs } else { 0 }
}

fn verified(cache: &AnalysisCache) -> StepResult {
    let text = "The page says that this network is exactly a circuit of {atoms} atoms, but why believe it? It cut all \
                {regions} regions by the atoms' lines, and compared circuit and network on every piece: first in \
                64-bit numbers (“verified”), then with no rounding at all (“proven”). That covers the whole box, and \
                not just a sample.";
    Ok(trained(cache, plain())?.saying(text, &[Headline, Plane, Circuit]).outlining(".lab .headline .badge"))
}

fn grid(cache: &AnalysisCache) -> StepResult {
    let text = "The paper looks for Σ₀ on a grid of points. A coarse one, {side} by {side}, finds {found} of the \
                {boundary regions} boundary regions, and its circuit is wrong on {wrong} of the box, which is marked \
                in red. Try a finer grid: how fine is fine enough?";
    let seen = trained(cache, ViewSettings { form: Form::Grid, grid: Some(GRID_SIDE), layers: Some(0), ..plain() })?;
    let found = seen.boundary_regions() - seen.structure().missed().len();
    let wrong = percent(seen.shown().finding.mislabelled_share().unwrap_or_default());
    let scene = seen.saying(text, &[Headline, Plane, Counts]).outlining("#grid-counts");
    Ok(scene.with("side", GRID_SIDE).with("found", found).with("wrong", wrong))
}

fn refuted(cache: &AnalysisCache) -> StepResult {
    let text = "The paper's Theorem 2 says that a tree built from all of Σ₀ always has the network's sign. This small \
                network is a counterexample: with all {boundary regions} boundary regions, the tree is still wrong on \
                {pixels}: the small orange spot in the middle picture. There the network gives {network} and the tree \
                {tree}.";
    let seen = counterexample(cache, Some(TreeStates::Boundary))?;
    let [network, tree] = worst_pixel(seen.trees()).map(number);
    let pixels = counted(seen.trees().pixels_with_another_label(), "pixel");
    Ok(seen.saying(text, &[Trees]).with("pixels", pixels).with("network", network).with("tree", tree).outlining(TREES))
}

fn repaired(cache: &AnalysisCache) -> StepResult {
    let text = "So no circuit here is trusted on a theorem's word. The check found the wrong patch, added {added} to \
                those of Σ₀, rebuilt the circuit and proved it on the whole plane. The idea survives, and the lesson \
                is to check.";
    let seen = counterexample(cache, None)?;
    Ok(seen.saying(text, &[Headline, Plane, Circuit]).with("added", counted(repairs(&seen), "region")).outlining(NOTE))
}

#[test]
fn the_grid_and_the_theorem_fail_and_the_repair_is_verified() {
    let [verified, grid, refuted, repaired] = seen(&LESSON);
    assert_eq!([&verified, &grid, &repaired].map(|seen| seen.shown().finding.is_exact()), [true, false, true]);
    assert!(
        !grid.structure().missed().is_empty() && grid.shown().finding.mislabelled_share().unwrap_or_default() > 1e-3
    );
    assert_eq!(*refuted.run.network(), crate::testing::case("theorem-2-fails").0);
    let [network, tree] = worst_pixel(refuted.trees());
    assert!(network * tree < -0.01 && repairs(&repaired) > 0);
}
