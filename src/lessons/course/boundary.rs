use super::{ANSWERS, CIRCUIT, COUNTS, Lesson, Staged, TREES, plain, shaded};
use crate::analysis::Over;
use crate::lab::{Replay, Setup, View};
use crate::lessons::scene::Seen;
use crate::lessons::{Need, Shelf};
use crate::network::Shape;
use crate::text::{grouped, number};

pub const LESSON: Lesson = Lesson {
    name: "boundary",
    title: "Only the boundary matters",
    summary: "Hundreds of regions, and the few that decide every label. Meet Σ₀.",
    place: "lab",
    steps: &[all, few, circuit, sign],
};

fn trained(shelf: &Shelf, view: View) -> Result<Seen, Need> {
    shelf.see_trained(Replay::new(Setup { shape: Shape::paper(6), ..Setup::opening() }, 440), view)
}

fn all(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, plain())?;
    let text = format!(
        "Here is a deep network, with {} hidden layers and {} parameters. Its neurons cut the box into {} regions, each \
         with a formula of its own, and we call that set Σ. How many of them do we need to know a point's label?",
        seen.layers(),
        grouped(seen.parameters()),
        grouped(seen.regions()),
    );
    Ok(seen.saying(text).veiling(ANSWERS))
}

fn few(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, shaded())?;
    let text = format!(
        "In {} of the regions the label never changes: the output rises and falls, but does not cross zero. The \
         boundary passes through only {}, which are now shaded. We call those Σ₀, sigma zero.",
        grouped(seen.regions() - seen.boundary_regions()),
        seen.boundary_regions(),
    );
    Ok(seen.saying(text).outlining(COUNTS))
}

fn circuit(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, View { layers: Some(0), ..shaded() })?;
    let text = format!(
        "Each region of Σ₀ holds one straight piece of the boundary, and so gives one atom. An OR of these {} atoms \
         labels every point in the box just as the {} parameters do. Drag the probe, and watch the atoms that decide it.",
        seen.atoms(),
        grouped(seen.parameters()),
    );
    Ok(seen.saying(text).outlining(CIRCUIT))
}

fn sign(shelf: &Shelf) -> Staged {
    let seen = trained(shelf, View { trees: Some(Over::Boundary), ..shaded() })?;
    let text = format!(
        "What did we give up? A tree built from Σ₀ alone misses the network's value by as much as {}, yet its label \
         differs on {} of these {} pixels. We lose how sure the network is, and keep what it decides.",
        number(seen.largest_difference()),
        grouped(seen.trees().pixels_with_another_label()),
        grouped(seen.trees().network.len()),
    );
    Ok(seen.saying(text).outlining(TREES))
}

#[test]
fn a_few_regions_keep_the_sign_and_lose_the_value() {
    let [all, _, circuit, sign] = crate::lessons::tests::seen(&LESSON);
    assert!(
        all.regions() > 200 && 20 * all.boundary_regions() < all.regions() && circuit.atoms() == all.boundary_regions()
    );
    assert!(crate::explain::Headline::of(&circuit.frame).claim.starts_with("It is exactly an OR of"));
    assert!(sign.largest_difference() > 1.0 && sign.trees().pixels_with_another_label() == 0);
}
