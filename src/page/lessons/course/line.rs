use super::*;

pub const LESSON: Lesson = Lesson {
    name: "line",
    title: "One neuron is a line",
    summary: "The smallest network there is, what training does to it, and what it can never learn.",
    place: "lab",
    steps: &[untrained, trained, atom, xor],
};

fn replay(set: DataSet, seed: u32) -> Replay {
    Replay::new(setup(set, &[1], seed), 1000)
}

fn neuron() -> Subject {
    Subject::Neuron(NeuronId::new(0, 0))
}

fn untrained(cache: &AnalysisCache) -> StepResult {
    let text = "Here are {points} points, each True (+) or False (−), and an untrained network with a single hidden \
                neuron. The neuron computes {selected formula}. So it is on in the tinted area, and exactly zero \
                beyond the purple line. The other line is where the network's answer changes.";
    let mut run = cache.run(replay(DataSet::DataI, 1))?;
    run.timeline.go_to(0);
    Ok(cache.see(run, plain())?.selecting(neuron()).saying(text, &[Network, Plane, Inspector]))
}

fn trained(cache: &AnalysisCache) -> StepResult {
    let text = "Training turns and slides that line. After {step} steps the neuron computes {selected formula}, and \
                the network gets {accuracy} of the points right. Drag along the curves to watch it happen.";
    let seen = cache.see_trained(replay(DataSet::DataI, 1), plain())?.selecting(neuron());
    Ok(seen.saying(text, &[Network, Plane, Curves]).outlining(TIMELINE))
}

fn atom(cache: &AnalysisCache) -> StepResult {
    let text = "The network says True where its output is zero or more, and here that means {selected formula}. We \
                call such a test, on one side of one straight line, an atom. This whole network is a single atom, and \
                bigger ones will be made of nothing else.";
    let seen = cache.see_trained(replay(DataSet::DataI, 1), plain())?.selecting_output();
    Ok(seen.saying(text, &[Plane, Circuit, Inspector]).outlining(CIRCUIT))
}

fn xor(cache: &AnalysisCache) -> StepResult {
    let text = "Now the True points lie in opposite corners. One neuron still gives one line, and after {step} steps \
                it gets only {accuracy} of the points right. More training cannot fit them all, so we need a way to \
                bend.";
    Ok(cache.see_trained(replay(DataSet::Xor, 2), plain())?.saying(text, &[Network, Plane]))
}

#[test]
fn one_neuron_fits_two_clusters_and_not_xor() {
    let [untrained, trained, atom, xor] = seen(&LESSON);
    assert_eq!((untrained.frame.question.step, untrained.regions()), (0, 2));
    assert!(untrained.frame.answer.train.accuracy < 1.0 && trained.frame.answer.train.accuracy == 1.0);
    assert_eq!([atom.atoms(), xor.atoms()], [1, 1]);
    assert!(xor.frame.answer.train.accuracy < 0.8);
}
