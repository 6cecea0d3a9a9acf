use super::*;
use crate::capacity::{Guarantee, vc_no_data};
use crate::page::lab::refine::ShortChoice;

pub const LESSON: Lesson = Lesson {
    name: "promise",
    title: "A real guarantee",
    summary: "Parameters promise nothing about new points. A small circuit does.",
    place: "lab",
    steps: &[parameters, exact, short, conditions],
};

const STEPS: u32 = 1500;

fn trained(cache: &AnalysisCache) -> Result<AnalysedRun, MissingWork> {
    let opening = RunSetup::opening();
    let data = DataSpec { size: 2000, independent: true, ..opening.data };
    let setup = RunSetup { data, recipe: Recipe { batch: Some(64), rate: 0.002, ..Recipe::PAPER }, seed: 1, ..opening };
    cache.see_trained(Replay::new(setup, STEPS), ViewSettings { scope: Scope::Plane, layers: Some(0), ..plain() })
}

/// Those of the network and of its short circuit.
fn guarantees(cache: &AnalysisCache, seen: &AnalysedRun) -> Result<[Guarantee; 2], MissingWork> {
    let found = cache.guarantees(&seen.run)?;
    let short = found.short.as_ref().expect("the circuit is small");
    Ok([found.guarantee, short.guarantee].map(|found| found.expect("the points are independent")))
}

fn parameters(cache: &AnalysisCache) -> StepResult {
    let text = "This network gets {accuracy} of {points} points right. What does that promise of new ones? Its \
                {parameters} parameters could fit almost any labels, so the usual bound on its error comes to {bound} \
                times the worst that there is. It promises nothing.";
    let seen = trained(cache)?;
    let dimension = vc_no_data(seen.run.network()).expect("the network has hidden neurons");
    let bound = (dimension / seen.run.data().train.len() as f64).sqrt();
    Ok(seen.saying(text, &[Network, Plane]).with("bound", number(bound)))
}

fn exact(cache: &AnalysisCache) -> StepResult {
    let text = "But on the whole plane it is exactly {lines} lines. So few lines can label points in only so many \
                ways, and for one of those to fit {points} by luck is very unlikely. {guarantee}";
    let seen = trained(cache)?;
    let [exact, _] = guarantees(cache, &seen)?;
    let scene = seen.saying(text, &[Plane, Circuit]).outlining(CIRCUIT);
    Ok(scene.with("lines", exact.uses).with("guarantee", exact.sentence("the network")))
}

fn short(cache: &AnalysisCache) -> StepResult {
    let text = "Fewer lines promise more. These {lines} give every training point the same label. They are not quite \
                the network, so they get a guarantee of their own. {guarantee}";
    let mut seen = trained(cache)?;
    let [_, short] = guarantees(cache, &seen)?;
    seen.view.short = ShortChoice::Atoms(u16::MAX);
    let scene = seen.saying(text, &[Plane, Circuit]).outlining(CIRCUIT);
    Ok(scene.with("lines", short.uses).with("guarantee", short.sentence("this circuit")))
}

fn conditions(cache: &AnalysisCache) -> StepResult {
    let text = "The promise holds however the network was trained, but only if the points were drawn independently, \
                and new ones come from the same source. It is cautious: on {fresh} fresh points this network errs on \
                {error}. Capacity gives it for any network.";
    let seen = trained(cache)?;
    let [fresh, error] = [grouped(seen.run.data().test.len()), percent(1.0 - seen.frame.answer.test.accuracy)];
    Ok(seen.saying(text, &[Plane, Circuit]).with("fresh", fresh).with("error", error))
}

#[test]
fn eight_lines_promise_nine_percent_and_three_promise_under_four() {
    let [seen, ..] = seen::<4>(&LESSON);
    let [exact, short] = worked_out(&mut AnalysisCache::default(), |cache| guarantees(cache, &seen));
    assert_eq!([exact, short].map(|found| (found.uses, found.errors)), [(8, 0), (3, 0)]);
    assert_eq!((seen.atoms(), exact.share().as_str(), short.share().as_str()), (8, "9%", "3.7%"));
}
