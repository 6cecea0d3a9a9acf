use super::*;
use crate::page::shattering::{Dots, MaassCounts, MaassOrder};

pub const LESSON: Lesson = Lesson {
    name: "shatter",
    title: "Shattering",
    summary: "How many points can a classifier label in every way? From one line to Maass's network.",
    place: "shattering",
    steps: &[three, four, maass, larger, growth],
};

const GALLERY: &str = ".shattering .gallery";
const SMALL: MaassOrder = MaassOrder::with_bits(2);
const LARGE: MaassOrder = MaassOrder::with_bits(4);

fn dots(count: usize) -> Dots {
    let mut dots = Dots::default();
    dots.resize(count);
    dots
}

/// A step on the table of Maass's network for so many bits.
fn with_counts(commands: &'static [ViewCommand], text: &str, bits: usize) -> LessonScene {
    let counts = MaassCounts::of(bits);
    let scene = LessonScene::elsewhere(commands, text).outlining("#maass .labels").with("n", counts.n);
    let scene = scene.with("weights", grouped(counts.weights)).with("points", grouped(counts.points));
    scene.with("ratio", number(counts.points_per_weight()))
}

fn three(_: &AnalysisCache) -> StepResult {
    let text = "To measure what a classifier could learn, we ask which labels it could fit. Three points can be \
                labelled in {ways} ways, and unless they lie in a row, a line fits every one. We say that a line \
                shatters them.";
    let scene = LessonScene::elsewhere(&[ShatterWithLine { dots: 3 }], text);
    Ok(scene.with("ways", dots(3).labellings().len()).outlining(GALLERY))
}

fn four(_: &AnalysisCache) -> StepResult {
    let text = "Four points have {ways} labellings, and those marked ✕ defeat every line. Drag the points wherever \
                you like, and some always will. The most points that a classifier can shatter is its VC dimension, so \
                a line's is three.";
    let scene = LessonScene::elsewhere(&[ShatterWithLine { dots: 4 }], text);
    Ok(scene.with("ways", dots(4).labellings().len()).outlining(GALLERY))
}

fn maass(_: &AnalysisCache) -> StepResult {
    let text = "Wolfgang Maass built a network of threshold gates that shatters the cells of a table. This one has \
                {weights} weights, for {points} points. Paint any labels that you like: the weights are written down \
                at once, with no training, and Check runs them on every point.";
    Ok(with_counts(&[BuildMaassNetwork(SMALL), CheckMaassNetwork], text, 2))
}

fn larger(_: &AnalysisCache) -> StepResult {
    let text = "With n = {n}, it takes {weights} weights to shatter {points} points. That is {ratio} points for each \
                weight, up from {before}. The larger the network, the more each weight can store.";
    let before = number(MaassCounts::of(2).points_per_weight());
    Ok(with_counts(&[BuildMaassNetwork(LARGE), CheckMaassNetwork], text, 4).with("before", before))
}

fn growth(_: &AnalysisCache) -> StepResult {
    let text = "Points per weight grow without limit, though they pass one only at n = {n}. So the VC dimension grows \
                a little faster than the number of weights. It says how much a network could memorise. The size of \
                its circuit says how much it did.";
    let crossing = MaassCounts::first_beyond(|counts| counts.weights).expect("points per weight grow without limit");
    Ok(LessonScene::elsewhere(&[], text).with("n", grouped(crossing.n)).outlining(".shattering .growth figure"))
}

#[test]
fn a_line_shatters_three_points_and_not_four() {
    let is_shattered = |dots: Dots| dots.labellings().all(|labels| dots.line(labels).is_some());
    assert_eq!([3, 4].map(dots).map(is_shattered), [true, false]);
    assert_eq!([2, 4].map(|bits| MaassCounts::of(bits).n), [4, 16]);
    assert_eq!([SMALL, LARGE].map(MaassOrder::n), [4, 16]);
    assert!(MaassCounts::all().map(|counts| counts.points_per_weight()).is_sorted());
}
