use super::*;
use crate::page::build::HandExample::{self, OpenFence, Quarter, Xor};

pub const LESSON: Lesson = Lesson {
    name: "compile",
    title: "Every circuit is a network",
    summary: "Go the other way: draw lines, join them with gates, and get weights with no training.",
    place: "build",
    steps: &[quarter, gate, xor, fence],
};

const NETWORK: &str = ".build .compiled .stage";

fn accuracy(example: HandExample) -> String {
    let work = example.work();
    percent(work.circuit.circuit().0.accuracy(work.points().train.points()))
}

fn widths(example: HandExample) -> Vec<usize> {
    example.work().in_lab().expect("an example is small").0.network().hidden_widths()
}

fn quarter(_: &AnalysisCache) -> StepResult {
    let text = "Every network is a circuit. Is every circuit a network? Here is one made by hand: two lines under an \
                AND. It is True in one quarter of the plane, and gets {accuracy} of these points right. Drag a line, \
                and watch the score.";
    let scene = LessonScene::elsewhere(&[ShowHandCircuit(Quarter, None)], text);
    Ok(scene.with("accuracy", accuracy(Quarter)).outlining(".build .sketch .stage"))
}

fn gate(_: &AnalysisCache) -> StepResult {
    let text = "Two numbers are both positive just when the smaller is, so AND is min. And min(a, b) = a − relu(a − \
                b). That takes {neurons}: the dark one chooses, and the others carry a as relu(a) − relu(−a). OR is \
                max, in the same way.";
    let scene = LessonScene::elsewhere(&[ShowHandCircuit(Quarter, Some(&[]))], text);
    Ok(scene.with("neurons", counted(widths(Quarter)[0], "neuron")).outlining(NETWORK))
}

fn xor(_: &AnalysisCache) -> StepResult {
    let text = "XOR is an OR of two such quarters. Each level of gates becomes a layer, so {neurons} in {layers} get \
                {accuracy} right, and no weight was trained. Choose any gate to see its neurons.";
    let [neurons, layers] = [counted(widths(Xor).iter().sum(), "neuron"), counted(widths(Xor).len(), "layer")];
    let scene = LessonScene::elsewhere(&[ShowHandCircuit(Xor, Some(&[]))], text).outlining(NETWORK);
    Ok(scene.with("neurons", neurons).with("layers", layers).with("accuracy", accuracy(Xor)))
}

fn fence(_: &AnalysisCache) -> StepResult {
    let text = "Your turn: draw lines to close this fence, and press Fit. Then turn it into a network. The Lab is given only \
                the weights, finds your lines again, and proves them equal. From there you can train on.";
    Ok(LessonScene::elsewhere(&[ShowHandCircuit(OpenFence, None)], text).outlining(".build .compile"))
}

#[test]
fn a_gate_takes_three_neurons_and_a_level_takes_a_layer() {
    assert_eq!([Quarter, Xor].map(widths), [vec![3], vec![6, 3]]);
    assert_eq!([Quarter, Xor].map(accuracy), ["75%", "100%"]);
}
