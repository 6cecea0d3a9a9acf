use super::*;
use crate::draw::layout::Folding;
use crate::train::Score;

pub const LESSON: Lesson = Lesson {
    name: "noise",
    title: "Noise and memorising",
    summary: "Flip a few labels, and watch the circuit grow as the network learns them by heart.",
    place: "lab",
    steps: &[clean, early, late, moral],
};

const NOISE: f64 = 0.2;
const EARLY: f64 = 80.0;
const LATE: f64 = 1000.0;

fn spec(label_noise: f64) -> DataSpec {
    DataSpec { size: 60, label_noise, ..DataSpec::new(DataSet::DataIi, 3) }
}

fn trained(cache: &AnalysisCache, label_noise: f64, step: f64) -> Result<AnalysedRun, MissingWork> {
    let setup = RunSetup { data: spec(label_noise), ..setup(DataSet::DataIi, &[16, 16, 16], 3) };
    let mut run = cache.run(Replay::new(setup, LATE as u32))?;
    run.timeline.go_to_step(step);
    let folding = Folding { all: Some(true), ..Folding::default() };
    cache.see(run, ViewSettings { layers: Some(0), wide_circuit: true, folding, ..plain() })
}

fn flipped(seen: &AnalysedRun) -> usize {
    spec(0.0).generate().train.iter().zip(seen.run.data().train.iter()).filter(|(clean, given)| clean != given).count()
}

/// The Lab's own test sample has flipped labels too.
fn on_true_labels(seen: &AnalysedRun) -> f64 {
    Score::of(seen.run.network(), &spec(0.0).generate().test).accuracy
}

fn with_true_labels(seen: &AnalysedRun, text: &str) -> LessonScene {
    seen.saying(text, &[Plane, Circuit]).with("flipped", flipped(seen)).with("fresh", percent(on_true_labels(seen)))
}

fn clean(cache: &AnalysisCache) -> StepResult {
    let text = "Here are just {points} points, and a roomy network with {parameters} parameters. It fits them all \
                with a circuit of {atoms} atoms, and gets {fresh} of fresh points right. Next we shall lie to it.";
    Ok(with_true_labels(&trained(cache, 0.0, LATE)?, text))
}

fn early(cache: &AnalysisCache) -> StepResult {
    let text = "The same points, but {flipped} of their labels are flipped. After {step} steps the network has found \
                the broad shape, and fits only {accuracy} of the labels that it was given. It has {atoms} atoms, and \
                gets {fresh} of fresh, truly labelled points right.";
    Ok(with_true_labels(&trained(cache, NOISE, EARLY)?, text))
}

fn late(cache: &AnalysisCache) -> StepResult {
    let text = "By step {step} it fits every label, as the boundary has reached out for each false one. That is \
                memorising, and we can count it: the circuit has grown to {atoms} atoms. On fresh, truly labelled \
                points it is down to {fresh}.";
    Ok(with_true_labels(&trained(cache, NOISE, LATE)?, text))
}

fn moral(cache: &AnalysisCache) -> StepResult {
    let text = "The honest network and this one both fit all their labels, and this one has {regions} regions against \
                {honest regions}. It is the atoms that give it away, {atoms} against {honest atoms}, with no test \
                data needed. This is one seed: drag along the curves here, whose test labels are flipped too, or run \
                many in Capacity.";
    let (honest, seen) = (trained(cache, 0.0, LATE)?, trained(cache, NOISE, LATE)?);
    Ok(seen.saying(text, &[Plane, Regions, Circuit, Curves]).with_figures("honest ", &honest).outlining(TIMELINE))
}

#[test]
fn memorising_shows_in_atoms_and_not_in_regions() {
    let [clean, early, late, _] = seen(&LESSON);
    let places = |seen: &AnalysedRun| seen.run.data().train.points().map(|(point, _)| point).collect::<Vec<_>>();
    assert_eq!(places(&clean), places(&late));
    assert!(flipped(&clean) == 0 && flipped(&late) > 5);
    assert_eq!([&clean, &early, &late].map(|seen| seen.frame.answer.train.accuracy == 1.0), [true, false, true]);
    assert!(late.atoms() > 2 * clean.atoms().max(early.atoms()) && late.regions() < clean.regions());
    assert!(on_true_labels(&early) > 0.9 && on_true_labels(&late) < on_true_labels(&early) - 0.05);
}
