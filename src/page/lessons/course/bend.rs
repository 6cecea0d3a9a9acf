use std::collections::BTreeSet;

use super::{CIRCUIT, Lesson, StepResult, plain, setup};
use crate::data::DataSet;
use crate::network::NeuronId;
use crate::page::lab::{Replay, Subject, ViewSettings};
use crate::page::lessons::LabPart::{Circuit, Inspector, Lines, Network, Plane, Surface};
use crate::page::lessons::scene::AnalysedRun;
use crate::page::lessons::{AnalysisCache, MissingWork};

pub const LESSON: Lesson = Lesson {
    name: "bend",
    title: "Layers bend lines",
    summary: "Reveal a network layer by layer, and see straight lines fold into a closed boundary.",
    place: "lab",
    steps: &[first, second, third, output],
};

fn revealed(cache: &AnalysisCache, layers: Option<usize>) -> Result<AnalysedRun, MissingWork> {
    cache.see_trained(Replay::new(setup(DataSet::Ring, &[4, 4, 4], 1), 1000), ViewSettings { layers, ..plain() })
}

/// The regions that the first layers make on their own.
fn regions_after(seen: &AnalysedRun, layers: usize) -> usize {
    let states = &seen.structure().regions.states;
    let words = states.layout().words_of(layers - 1).end;
    states.iter().map(|state| &state[..words]).collect::<BTreeSet<_>>().len()
}

fn pieces(seen: &AnalysedRun, neuron: NeuronId) -> usize {
    seen.structure().regions.folds.iter().filter(|fold| fold.neuron == neuron).count()
}

fn with_most_bent(seen: AnalysedRun, layer: usize) -> AnalysedRun {
    let neurons = (0..seen.run.network().hidden()[layer].width()).map(|index| NeuronId::new(layer, index));
    let neuron = neurons.max_by_key(|&neuron| pieces(&seen, neuron)).expect("a layer has a neuron");
    seen.selecting(Subject::Neuron(neuron))
}

fn first(cache: &AnalysisCache) -> StepResult {
    let seen = revealed(cache, Some(1))?;
    let text = format!(
        "This network has {} hidden layers and has learned a ring, but we draw only its first layer's lines. Those {} \
         neurons see x and y directly, so their lines are straight. They cut the box into {} regions.",
        seen.layers(),
        seen.run.network().hidden()[0].width(),
        regions_after(&seen, 1),
    );
    Ok(seen.saying(text, &[Network, Plane, Lines]).outlining(".lab .regions .slider"))
}

fn second(cache: &AnalysisCache) -> StepResult {
    let seen = with_most_bent(revealed(cache, Some(2))?, 1);
    Ok(seen.saying(format!(
        "A neuron of the second layer sees the first layer's outputs. Follow the edge of the purple area: it is straight \
         inside each region, and bends only where a neuron before it switches, which folds the sheet. The {} regions have become {}.",
        regions_after(&seen, 1),
        regions_after(&seen, 2),
    ), &[Network, Plane, Surface]))
}

fn third(cache: &AnalysisCache) -> StepResult {
    let seen = revealed(cache, None)?;
    Ok(seen.saying(format!(
        "The third layer's lines can bend at the lines of both layers before it, and now there are {} regions. Inside \
         each one no neuron switches, so the network is a flat facet there, ax + by + c. Click a region to read its formula.",
        seen.regions(),
    ), &[Plane, Surface, Inspector]))
}

fn output(cache: &AnalysisCache) -> StepResult {
    let seen = revealed(cache, None)?;
    let text = format!(
        "The output is one more neuron, and its sheet meets zero along the decision boundary. It may look round, but it is a \
         polygon with {} straight sides. Each side lies on the line of one atom in this circuit.",
        seen.structure().boundary.pieces.len(),
    );
    Ok(seen.saying(text, &[Plane, Surface, Circuit]).outlining(CIRCUIT))
}

#[test]
fn each_layer_adds_regions_and_the_boundary_closes() {
    let [_, second, _, output] = crate::page::lessons::tests::seen(&LESSON);
    let counts = [1, 2, 3].map(|layers| regions_after(&output, layers));
    assert!(counts[0] <= 11 && counts[0] < counts[1] && counts[1] < counts[2] && counts[2] == output.regions());
    assert!(matches!(second.view.selected, Some(Subject::Neuron(neuron)) if pieces(&second, neuron) > 3));
    assert_eq!((output.frame.answer.train.accuracy, output.atoms()), (1.0, output.structure().boundary.pieces.len()));
    let inside = output.run.data().bounds.scaled(0.99, output.run.data().bounds.centre());
    assert!(output.structure().boundary.pieces.iter().flat_map(|own| own.ends).all(|end| inside.contains(end.point())));
}
