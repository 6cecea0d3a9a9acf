use super::*;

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
    let text = "Here is a deep network, with {layers} hidden layers and {parameters} parameters. Its neurons cut the \
                box into {regions} regions, each with a formula of its own, and we call that set Σ. How many of them \
                do we need to know a point's label?";
    Ok(trained(cache, plain())?.saying(text, &[Network, Plane]).veiling(ANSWERS))
}

fn few(cache: &AnalysisCache) -> StepResult {
    let text = "In {others} of the regions the label never changes: the output rises and falls, but does not cross \
                zero. The boundary passes through only {boundary regions}, which are now shaded. We call those Σ₀, \
                sigma zero.";
    let seen = trained(cache, shaded())?;
    let others = grouped(seen.regions() - seen.boundary_regions());
    Ok(seen.saying(text, &[Network, Plane, Regions]).with("others", others).outlining(COUNTS))
}

fn circuit(cache: &AnalysisCache) -> StepResult {
    let text = "Each region of Σ₀ holds one straight piece of the boundary, and so gives one atom. An OR of these \
                {atoms} atoms labels every point in the box just as the {parameters} parameters do. Drag the probe, \
                and watch the atoms that decide it.";
    let seen = trained(cache, ViewSettings { layers: Some(0), ..shaded() })?;
    Ok(seen.saying(text, &[Plane, Regions, Circuit, Inspector]).outlining(CIRCUIT))
}

fn sign(cache: &AnalysisCache) -> StepResult {
    let text = "What did we give up? A tree built from Σ₀ alone misses the network's value by as much as \
                {tree's difference}, yet its label differs on {wrong} of these {pixels} pixels. We lose how sure the \
                network is, and keep what it decides.";
    let seen = trained(cache, ViewSettings { trees: Some(TreeStates::Boundary), ..shaded() })?;
    let [wrong, pixels] = [seen.trees().pixels_with_another_label(), seen.trees().network.len()].map(grouped);
    Ok(seen.saying(text, &[Trees]).with("wrong", wrong).with("pixels", pixels).outlining(TREES))
}

#[test]
fn a_few_regions_keep_the_sign_and_lose_the_value() {
    let [all, _, circuit, sign] = seen(&LESSON);
    assert!(
        all.regions() > 200 && 20 * all.boundary_regions() < all.regions() && circuit.atoms() == all.boundary_regions()
    );
    assert!(circuit.frame.claim().sentence.starts_with("It is exactly an OR of"));
    assert!(sign.trees().largest_difference() > 1.0 && sign.trees().pixels_with_another_label() == 0);
}
