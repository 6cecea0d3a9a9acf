use super::{COUNTS, Lesson, Staged, shaded};
use crate::data::{DataSet, DataSpec};
use crate::lab::{Replay, Setup};
use crate::lessons::scene::Seen;
use crate::lessons::{Need, Shelf};
use crate::network::Shape;
use crate::text::grouped;
use crate::train::Recipe;

pub const LESSON: Lesson = Lesson {
    name: "depth",
    title: "Deeper is not more complex",
    summary: "Add layers: the regions multiply, and the circuit need not grow. But one seed is not a law.",
    place: "lab",
    steps: &[shallow, deeper, deepest, exception],
};

const SEED: u32 = 1;
const EXCEPTION: u32 = 7;

/// A run of `sigma-zero sweep --data data-ii --recipe paper --steps 4000`.
fn trained(shelf: &Shelf, depth: usize, seed: u32) -> Result<Seen, Need> {
    let data = DataSpec::new(DataSet::DataIi, seed);
    let setup = Setup { data, shape: Shape::paper(depth), recipe: Recipe::PAPER, seed };
    shelf.see_trained(Replay::new(setup, 4000), shaded())
}

fn shallow(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, 3, SEED)?;
    let text = format!(
        "This network has {} hidden layers and {} parameters, and was trained slowly from small weights, as in the \
         paper. It fits every point, with {} regions and a circuit of {} atoms. What will more layers do to those two \
         numbers?",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text).outlining(COUNTS))
}

fn deeper(shelf: &Shelf) -> Staged {
    let (before, seen) = (trained(shelf, 3, SEED)?, trained(shelf, 6, SEED)?);
    let text = format!(
        "The same points and the same training, now with {} layers and {} parameters. The regions go from {} to {}. \
         The circuit still has {} atoms.",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(before.regions()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text).outlining(COUNTS))
}

fn deepest(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, 9, SEED)?;
    let text = format!(
        "With {} layers and {} parameters there are {} regions, and once more {} atoms. The function has grown more \
         complicated, but the classifier has not. Counting parameters would never have told us that.",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
        seen.atoms(),
    );
    Ok(seen.saying(text).outlining(COUNTS))
}

fn exception(shelf: &Shelf) -> Staged {
    let (before, seen) = (trained(shelf, 3, EXCEPTION)?, trained(shelf, 6, EXCEPTION)?);
    Ok(seen.saying(format!(
        "But one seed is not a law: with seed {}, going from {} layers to {} takes the circuit from {} atoms to {}. The \
         claim holds for the typical run of this recipe, and less well with quicker training. The Capacity view repeats \
         the experiment over many seeds.",
        seen.run.setup.seed,
        before.layers(),
        seen.layers(),
        before.atoms(),
        seen.atoms(),
    )))
}

#[test]
fn regions_multiply_while_atoms_stay_but_not_for_every_seed() {
    let [shallow, deeper, deepest, exception] = crate::lessons::tests::seen(&LESSON);
    let rival = crate::lessons::tests::worked_out(&mut Shelf::default(), |shelf| trained(shelf, 3, EXCEPTION));
    assert!(2 * shallow.regions() < deeper.regions() && deeper.regions() < deepest.regions());
    assert_eq!([deeper.atoms(), deepest.atoms()], [shallow.atoms(); 2]);
    assert!(2 * exception.atoms() > 3 * rival.atoms());
    assert!([shallow, deeper, deepest, exception, rival].iter().all(|seen| seen.frame.answer.train.accuracy == 1.0));
}
