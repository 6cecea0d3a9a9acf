use super::{CIRCUIT, Lesson, StepResult, TREES, by_hand, plain, setup};
use crate::base::text::{grouped, number};
use crate::data::DataSet;
use crate::network::NeuronId;
use crate::page::lab::frame::TreeStates;
use crate::page::lab::{Replay, Subject, ViewSettings};
use crate::page::lessons::LabPart::{Circuit, Plane, Surface, Trees};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};

pub const LESSON: Lesson = Lesson {
    name: "logic",
    title: "From max and min to OR and AND",
    summary: "The whole idea, derived by hand on a network with two neurons.",
    place: "lab",
    steps: &[sum, max, or, and, deep],
};

/// N = sign · (max(0, x) + max(0, y) − 1).
fn two_neurons(cache: &AnalysisCache, sign: f64) -> Result<AnalysedRun, MissingWork> {
    cache.see(by_hand("Two neurons", &[2], &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, sign, sign, -sign]), plain())
}

/// The output's formula, with each neuron's written into it.
fn written_out(seen: &AnalysedRun) -> String {
    let output = NeuronId::new(1, 0);
    (0..2).fold(seen.formula(Subject::Neuron(output)), |formula, index| {
        formula.replace(&output.input_name(index), &seen.formula(Subject::Neuron(NeuronId::new(0, index))))
    })
}

/// The regions' formulas, from the shortest.
fn maps(seen: &AnalysedRun) -> Vec<String> {
    let map = |region| seen.formula(Subject::Region(region)).replace("N = ", "");
    let mut maps: Vec<String> = seen.structure().regions.ids().map(map).collect();
    maps.sort_by_key(|map| (map.len(), map.clone()));
    maps
}

fn sum(cache: &AnalysisCache) -> StepResult {
    let seen = two_neurons(cache, 1.0)?.selecting(Subject::Neuron(NeuronId::new(0, 0)));
    let text = format!(
        "This network is small enough to do by hand: {}. Each of its two neurons is on or off, which makes {} regions. \
         Before the next step shows it, sketch on these axes where N is zero or more.",
        written_out(&seen),
        seen.regions(),
    );
    Ok(seen
        .saying(text, &[Plane])
        .veiling(".lab > .headline, #regions-note, .neurons, .lab .circuit, .lab .plot .stage > *"))
}

fn max(cache: &AnalysisCache) -> StepResult {
    let seen = two_neurons(cache, 1.0)?;
    let both_on = seen.frame.region_at([1.0, 1.0]).expect("the point is in the box");
    let seen = seen.selecting(Subject::Region(both_on));
    Ok(seen.saying(format!(
        "A sum of maxima is the maximum of all the possible sums, so N = max({}). That is one formula for each region, \
         and each is the highest in its own, so the sheet is a bowl. In the purple region both neurons are on, and {}.",
        maps(&seen).join(", "),
        seen.selected_formula(),
    ), &[Plane, Surface]))
}

fn or(cache: &AnalysisCache) -> StepResult {
    let seen = two_neurons(cache, 1.0)?.selecting_output();
    let maps = maps(&seen);
    let text = format!(
        "A maximum is zero or more when any one of its terms is, and “any” is OR. The term {} never is, so the network \
         says True exactly when {} ≥ 0. There is the circuit: an OR of {} atoms.",
        maps[0],
        maps[1..].join(" ≥ 0 OR "),
        seen.atoms(),
    );
    Ok(seen.saying(text, &[Plane, Surface, Circuit]).outlining(CIRCUIT))
}

fn and(cache: &AnalysisCache) -> StepResult {
    let seen = two_neurons(cache, -1.0)?.selecting_output();
    let text = format!(
        "Now flip the output's signs: {}. Minus a maximum is a minimum, so N = min({}), a roof. A minimum is zero or more only \
         when all its terms are, and “all” is AND.",
        written_out(&seen),
        maps(&seen).join(", "),
    );
    Ok(seen.saying(text, &[Plane, Surface, Circuit]).outlining(CIRCUIT))
}

fn deep(cache: &AnalysisCache) -> StepResult {
    let replay = Replay::new(setup(DataSet::DataIi, &[4, 6, 8], 1), 400);
    let seen = cache.see_trained(replay, ViewSettings { trees: Some(TreeStates::All), ..plain() })?;
    let text = format!(
        "Positive weights give a max, negative ones a min, and the trick repeats layer by layer. This trained network \
         of {} layers becomes a tree of max and min over {} linear formulas. On these pixels the two differ by at most \
         {}, which is rounding error.",
        seen.layers(),
        grouped(seen.trees().leaves),
        number(seen.largest_difference()),
    );
    Ok(seen.saying(text, &[Trees]).outlining(TREES))
}

#[test]
fn the_derivation_holds() {
    let [sum, _, or, and, deep] = crate::page::lessons::tests::seen(&LESSON);
    assert_eq!(written_out(&sum), "N = max(0, x) + max(0, y) − 1");
    assert_eq!(maps(&or), ["−1", "x − 1", "y − 1", "x + y − 1"]);
    for (seen, pick, claim) in [
        (&or, f64::max as fn(f64, f64) -> f64, "It is exactly an OR of 3 straight lines."),
        (&and, f64::min, "It is exactly an AND of 3 straight lines."),
    ] {
        assert_eq!(crate::page::lab::explain::Headline::of(&seen.frame).claim.sentence, claim);
        let regions = &seen.structure().regions;
        for point in seen.run.data().bounds.picture_points(9) {
            let terms = regions.ids().map(|region| regions.map(region).at(crate::base::geometry::Vertex::at(point)));
            assert!((terms.reduce(pick).unwrap() - seen.run.network().output(&point)).abs() < 1e-12);
        }
    }
    assert!(deep.largest_difference() < 1e-10);
}
