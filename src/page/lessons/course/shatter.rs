use super::{Lesson, StepResult};
use crate::base::text::{grouped, number};
use crate::page::lessons::ViewCommand::{BuildMaassNetwork, CheckMaassNetwork, ShatterWithLine};
use crate::page::lessons::{AnalysisCache, LessonScene};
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

fn three(_: &AnalysisCache) -> StepResult {
    let commands = &[ShatterWithLine { dots: 3 }];
    let text = format!(
        "To measure what a classifier could learn, we ask which labels it could fit. Three points can be labelled in {} \
         ways, and unless they lie in a row, a line fits every one. We say that a line shatters them.",
        dots(3).labellings().len(),
    );
    Ok(LessonScene::elsewhere(commands, text).outlining(GALLERY))
}

fn four(_: &AnalysisCache) -> StepResult {
    let commands = &[ShatterWithLine { dots: 4 }];
    let text = format!(
        "Four points have {} labellings, and those marked ✕ defeat every line. Drag the points wherever you like, and \
         some always will. The most points that a classifier can shatter is its VC dimension, so a line's is three.",
        dots(4).labellings().len(),
    );
    Ok(LessonScene::elsewhere(commands, text).outlining(GALLERY))
}

fn maass(_: &AnalysisCache) -> StepResult {
    let commands = &[BuildMaassNetwork(SMALL), CheckMaassNetwork];
    let MaassCounts { weights, points, .. } = MaassCounts::of(2);
    let text = format!(
        "Wolfgang Maass built a network of threshold gates that shatters the cells of a table. This one has {weights} \
         weights, for {points} points. Paint any labels that you like: the weights are written down at once, with no \
         training, and Check runs them on every point.",
    );
    Ok(LessonScene::elsewhere(commands, text).outlining("#maass .labels"))
}

fn larger(_: &AnalysisCache) -> StepResult {
    let commands = &[BuildMaassNetwork(LARGE), CheckMaassNetwork];
    let small = MaassCounts::of(2);
    let large = MaassCounts::of(4);
    let text = format!(
        "With n = {}, it takes {} weights to shatter {} points. That is {} points for each weight, up from {}. The \
         larger the network, the more each weight can store.",
        large.n,
        grouped(large.weights),
        grouped(large.points),
        number(large.points_per_weight()),
        number(small.points_per_weight()),
    );
    Ok(LessonScene::elsewhere(commands, text).outlining("#maass .labels"))
}

fn growth(_: &AnalysisCache) -> StepResult {
    let crossing = MaassCounts::first_beyond(|counts| counts.weights).expect("points per weight grow without limit");
    let text = format!(
        "Points per weight grow without limit, though they pass one only at n = {}. So the VC dimension grows a little \
         faster than the number of weights. It says how much a network could memorise. The size of its circuit says how much it did.",
        grouped(crossing.n),
    );
    Ok(LessonScene::elsewhere(&[], text).outlining(".shattering .growth figure"))
}

#[test]
fn a_line_shatters_three_points_and_not_four() {
    let is_shattered = |dots: Dots| dots.labellings().all(|labels| dots.line(labels).is_some());
    assert_eq!([3, 4].map(dots).map(is_shattered), [true, false]);
    assert_eq!([2, 4].map(|bits| MaassCounts::of(bits).n), [4, 16]);
    assert_eq!([SMALL, LARGE].map(MaassOrder::n), [4, 16]);
    assert!(MaassCounts::all().map(|counts| counts.points_per_weight()).is_sorted());
}
