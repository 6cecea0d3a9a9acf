use super::{CIRCUIT, Lesson, StepResult, plain};
use crate::base::geometry::Scope;
use crate::base::text::{grouped, number, percent};
use crate::capacity::{Guarantee, vc_no_data};
use crate::data::DataSpec;
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{Replay, RunSetup, ViewSettings};
use crate::page::lessons::LabPart::{Circuit, Network, Plane};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};
use crate::train::Recipe;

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
    Ok([found.guarantee, short.guarantee].map(|own| own.expect("the points are independent")))
}

fn parameters(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache)?;
    let dimension = vc_no_data(seen.run.network()).expect("the network has hidden neurons");
    let text = format!(
        "This network gets {} of {} points right. What does that promise of new ones? Its {} parameters could fit almost \
         any labels, so the usual bound on its error comes to {} times the worst that there is. It promises nothing.",
        seen.accuracy(),
        grouped(seen.points()),
        grouped(seen.parameters()),
        number((dimension / seen.points() as f64).sqrt()),
    );
    Ok(seen.saying(text, &[Network, Plane]))
}

fn exact(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache)?;
    let [own, _] = guarantees(cache, &seen)?;
    let text = format!(
        "But on the whole plane it is exactly {} lines. So few lines can label points in only so many ways, and for one \
         of those to fit {} by luck is very unlikely. {}",
        own.uses,
        grouped(own.rows),
        own.sentence("the network"),
    );
    Ok(seen.saying(text, &[Plane, Circuit]).outlining(CIRCUIT))
}

fn short(cache: &AnalysisCache) -> StepResult {
    let mut seen = trained(cache)?;
    let [_, own] = guarantees(cache, &seen)?;
    seen.view.short = ShortChoice::Atoms(u16::MAX);
    let text = format!(
        "Fewer lines promise more. These {} give every training point the same label. They are not quite the network, so \
         they get a guarantee of their own. {}",
        own.uses,
        own.sentence("this circuit"),
    );
    Ok(seen.saying(text, &[Plane, Circuit]).outlining(CIRCUIT))
}

fn conditions(cache: &AnalysisCache) -> StepResult {
    let seen = trained(cache)?;
    let text = format!(
        "The promise holds however the network was trained, but only if the points were drawn independently, and new \
         ones come from the same source. It is cautious: on {} fresh points this network errs on {}. Capacity gives \
         it for any network.",
        grouped(seen.run.data().test.len()),
        percent(1.0 - seen.frame.answer.test.accuracy),
    );
    Ok(seen.saying(text, &[Plane, Circuit]))
}

#[test]
fn eight_lines_promise_nine_percent_and_three_promise_under_four() {
    use crate::page::lessons::tests::{seen, worked_out};
    let [seen, ..] = seen::<4>(&LESSON);
    let [own, short] = worked_out(&mut AnalysisCache::default(), |cache| guarantees(cache, &seen));
    assert_eq!([own, short].map(|own| (own.uses, own.errors)), [(8, 0), (3, 0)]);
    assert_eq!((seen.atoms(), own.share().as_str(), short.share().as_str()), (8, "9%", "3.7%"));
}
