use super::{Lesson, StepResult, TIMELINE, plain, setup};
use crate::base::text::{grouped, percent};
use crate::data::{DataSet, DataSpec};
use crate::draw::layout::Folding;
use crate::page::lab::{Replay, RunSetup, ViewSettings};
use crate::page::lessons::LabPart::{Circuit, Curves, Plane, Regions};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};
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
    cache.see(
        run,
        ViewSettings {
            layers: Some(0),
            wide_circuit: true,
            folding: Folding { all: Some(true), ..Folding::default() },
            ..plain()
        },
    )
}

fn flipped(seen: &AnalysedRun) -> usize {
    spec(0.0).generate().train.iter().zip(seen.run.data().train.iter()).filter(|(clean, own)| clean != own).count()
}

/// The Lab's own test sample has flipped labels too.
fn on_true_labels(seen: &AnalysedRun) -> f64 {
    Score::of(seen.run.network(), &spec(0.0).generate().test).accuracy
}

fn clean(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, 0.0, LATE)?;
    Ok(seen.saying(format!(
        "Here are just {} points, and a roomy network with {} parameters. It fits them all with a circuit of {} atoms, \
         and gets {} of fresh points right. Next we shall lie to it.",
        seen.points(),
        grouped(seen.parameters()),
        seen.atoms(),
        percent(on_true_labels(&seen)),
    ), &[Plane, Circuit]))
}

fn early(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, NOISE, EARLY)?;
    Ok(seen.saying(format!(
        "The same points, but {} of their labels are flipped. After {} steps the network has found the broad shape, and \
         fits only {} of the labels that it was given. It has {} atoms, and gets {} of fresh, truly labelled points right.",
        flipped(&seen),
        seen.frame.question.step,
        seen.accuracy(),
        seen.atoms(),
        percent(on_true_labels(&seen)),
    ), &[Plane, Circuit]))
}

fn late(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache, NOISE, LATE)?;
    Ok(seen.saying(format!(
        "By step {} it fits every label, as the boundary has reached out for each false one. That is memorising, and we \
         can count it: the circuit has grown to {} atoms. On fresh, truly labelled points it is down to {}.",
        grouped(seen.frame.question.step),
        seen.atoms(),
        percent(on_true_labels(&seen)),
    ), &[Plane, Circuit]))
}

fn moral(cache: &AnalysisCache) -> StepResult {
    let clean = trained(cache, 0.0, LATE)?;
    let seen = trained(cache, NOISE, LATE)?;
    let text = format!(
        "The honest network and this one both fit all their labels, and this one has {} regions against {}. It is the \
         atoms that give it away, {} against {}, with no test data needed. This is one seed: drag along the curves here, \
         whose test labels are flipped too, or run many in Capacity.",
        grouped(seen.regions()),
        grouped(clean.regions()),
        seen.atoms(),
        clean.atoms(),
    );
    Ok(seen.saying(text, &[Plane, Regions, Circuit, Curves]).outlining(TIMELINE))
}

#[test]
fn memorising_shows_in_atoms_and_not_in_regions() {
    let [clean, early, late, _] = crate::page::lessons::tests::seen(&LESSON);
    let places = |seen: &AnalysedRun| seen.run.data().train.points().map(|(point, _)| point).collect::<Vec<_>>();
    assert_eq!(places(&clean), places(&late));
    assert!(flipped(&clean) == 0 && flipped(&late) > 5);
    assert_eq!([&clean, &early, &late].map(|seen| seen.frame.answer.train.accuracy == 1.0), [true, false, true]);
    assert!(late.atoms() > 2 * clean.atoms().max(early.atoms()) && late.regions() < clean.regions());
    assert!(on_true_labels(&early) > 0.9 && on_true_labels(&late) < on_true_labels(&early) - 0.05);
}
