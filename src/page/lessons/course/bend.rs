use std::collections::BTreeSet;

use super::*;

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
    let text = "This network has {layers} hidden layers and has learned a ring, but we draw only its first layer's \
                lines. Those {width} neurons see x and y directly, so their lines are straight. They cut the box into \
                {first regions} regions.";
    let seen = revealed(cache, Some(1))?;
    let scene = seen.saying(text, &[Network, Plane, Lines]).outlining(".lab .regions .slider");
    Ok(scene.with("width", seen.run.network().hidden()[0].width()).with("first regions", regions_after(&seen, 1)))
}

fn second(cache: &AnalysisCache) -> StepResult {
    let text = "A neuron of the second layer sees the first layer's outputs. Follow the edge of the tinted area: it \
                is straight inside each region, and bends only where a neuron before it switches, which folds the \
                sheet. The {before} regions have become {after}.";
    let seen = with_most_bent(revealed(cache, Some(2))?, 1);
    let [before, after] = [1, 2].map(|layers| regions_after(&seen, layers));
    Ok(seen.saying(text, &[Network, Plane, Surface]).with("before", before).with("after", after))
}

fn third(cache: &AnalysisCache) -> StepResult {
    let text = "The third layer's lines can bend at the lines of both layers before it, and now there are {regions} \
                regions. Inside each one no neuron switches, so the network is a flat facet there, ax + by + c. Click \
                a region to read its formula.";
    Ok(revealed(cache, None)?.saying(text, &[Plane, Surface, Inspector]))
}

fn output(cache: &AnalysisCache) -> StepResult {
    let text = "The output is one more neuron, and its sheet meets zero along the decision boundary. It may look \
                round, but it is a polygon with {sides} straight sides. Each side lies on the line of one atom in \
                this circuit.";
    let seen = revealed(cache, None)?;
    let sides = seen.structure().boundary.pieces.len();
    Ok(seen.saying(text, &[Plane, Surface, Circuit]).with("sides", sides).outlining(CIRCUIT))
}

#[test]
fn each_layer_adds_regions_and_the_boundary_closes() {
    let [_, second, _, output] = seen(&LESSON);
    let counts = [1, 2, 3].map(|layers| regions_after(&output, layers));
    assert!(counts[0] <= 11 && counts[0] < counts[1] && counts[1] < counts[2] && counts[2] == output.regions());
    assert!(matches!(second.view.selected, Some(Subject::Neuron(neuron)) if pieces(&second, neuron) > 3));
    assert_eq!((output.frame.answer.train.accuracy, output.atoms()), (1.0, output.structure().boundary.pieces.len()));
    let inside = output.run.data().bounds.scaled(0.99, output.run.data().bounds.centre());
    assert!(
        output.structure().boundary.pieces.iter().flat_map(|piece| piece.ends).all(|end| inside.contains(end.point()))
    );
}
