use super::*;

pub const LESSON: Lesson = Lesson {
    name: "depth",
    title: "Deeper is not more complex",
    summary: "Add layers: the regions multiply, and the circuit need not grow. But one seed is not a law.",
    place: "lab",
    steps: &[shallow, deeper, deepest, exception],
};

const PARTS: &[LabPart] = &[Network, Plane, Regions, Circuit];
const SEED: u32 = 1;
const EXCEPTION: u32 = 7;

/// A run of `sigma-zero sweep --data data-ii --recipe paper --steps 4000`.
fn trained(cache: &AnalysisCache, depth: usize, seed: u32) -> Result<AnalysedRun, MissingWork> {
    let data = DataSpec::new(DataSet::DataIi, seed);
    let setup = RunSetup { data, shape: HiddenWidths::paper(depth), recipe: Recipe::PAPER, seed };
    cache.see_trained(Replay::new(setup, 4000), shaded())
}

fn shallow(cache: &AnalysisCache) -> StepResult {
    let text = "This network has {layers} hidden layers and {parameters} parameters, and was trained slowly from \
                small weights, as in the paper. It fits every point, with {regions} regions and a circuit of {atoms} \
                atoms. What will more layers do to those two numbers?";
    Ok(trained(cache, 3, SEED)?.saying(text, PARTS).outlining(COUNTS))
}

fn deeper(cache: &AnalysisCache) -> StepResult {
    let text = "The same points and the same training, now with {layers} layers and {parameters} parameters. The \
                regions go from {shallow regions} to {regions}. The circuit still has {atoms} atoms.";
    let shallow = trained(cache, 3, SEED)?;
    Ok(trained(cache, 6, SEED)?.saying(text, PARTS).with_figures("shallow ", &shallow).outlining(COUNTS))
}

fn deepest(cache: &AnalysisCache) -> StepResult {
    let text = "With {layers} layers and {parameters} parameters there are {regions} regions, and once more {atoms} \
                atoms. The function has grown more complicated, but the classifier has not. Counting parameters would \
                never have told us that.";
    Ok(trained(cache, 9, SEED)?.saying(text, PARTS).outlining(COUNTS))
}

fn exception(cache: &AnalysisCache) -> StepResult {
    let text = "But one seed is not a law: with seed {seed}, going from {shallow layers} layers to {layers} takes the \
                circuit from {shallow atoms} atoms to {atoms}. The claim holds for the typical run of this recipe, \
                and less well with quicker training. The Capacity view repeats the experiment over many seeds.";
    let shallow = trained(cache, 3, EXCEPTION)?;
    Ok(trained(cache, 6, EXCEPTION)?.saying(text, PARTS).with_figures("shallow ", &shallow).with("seed", EXCEPTION))
}

#[test]
fn regions_multiply_while_atoms_stay_but_not_for_every_seed() {
    let [shallow, deeper, deepest, exception] = seen(&LESSON);
    let rival = worked_out(&mut AnalysisCache::default(), |cache| trained(cache, 3, EXCEPTION));
    assert!(2 * shallow.regions() < deeper.regions() && deeper.regions() < deepest.regions());
    assert_eq!([deeper.atoms(), deepest.atoms()], [shallow.atoms(); 2]);
    assert!(2 * exception.atoms() > 3 * rival.atoms());
    assert!([shallow, deeper, deepest, exception, rival].iter().all(|seen| seen.frame.answer.train.accuracy == 1.0));
}
