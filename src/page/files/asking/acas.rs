//! The ACAS Xu network that ships with the page, in real units. See assets/acas/README.md.

use std::sync::Arc;

use super::{AskedVerb, Asking};
use crate::classifier::{Classifier, Question, QuestionCase, Schema};
use crate::io::model::{self, ModelAnswers, ModelFile};
use crate::network::{Cuboid, Network};

/// The fragment that opens it.
pub const ACAS_PLACE: &str = "files.acas-xu";
pub const ACAS_CREDIT: &str = "ACAS Xu advises an aircraft on how to avoid another. Its designers require that it never ranks “clear of conflict” last while the intruder is far away and slow. The bearing and the heading are the intruder's. This is network 1_2 of Katz, Barrett, Dill, Julian and Kochenderfer (2017), CC BY 4.0.";

/// Each input's name, the value that the file's network takes as 0, and the step that it takes as 1.
const INPUTS: [(&str, f64, f64); 5] = [
    ("distance (ft)", 19_791.091, 60_261.0),
    ("bearing (°)", 0.0, 360.0),
    ("heading (°)", 0.0, 360.0),
    ("own speed (ft/s)", 650.0, 1100.0),
    ("other speed (ft/s)", 600.0, 1200.0),
];
const ADVISORIES: [&str; 5] = ["clear of conflict", "weak left", "weak right", "strong left", "strong right"];

/// The sample, with the paper's property 2 as its question. Only the worker calls this, so no page carries the file.
pub fn sample() -> Asking {
    let file = ModelFile { name: "1_2.onnx", bytes: include_bytes!("../../../../assets/acas/1_2.onnx") };
    let model = model::read(&[file], &ModelAnswers::default()).expect("the sample is a model");
    // Its outputs are costs, so the lowest wins.
    let mut layers = model.classifier.network.negated().layers().to_vec();
    for (input, (_, centre, step)) in INPUTS.into_iter().enumerate() {
        for neuron in 0..layers[0].width() {
            layers[0].weights[(neuron, input)] /= step;
            layers[0].bias[neuron] -= layers[0].weights[(neuron, input)] * centre;
        }
    }
    let network = Network::from_layers(layers).expect("the sample's weights are finite");
    let classifier = Classifier::new(Schema::of_numbers(&INPUTS.map(|(name, ..)| name), &ADVISORIES), network);
    let bounds =
        Cuboid { min: vec![55_948.0, -180.0, -180.0, 1145.0, 0.0], max: vec![60_760.0, 180.0, 180.0, 1200.0, 60.0] };
    Asking {
        source: "ACAS Xu".to_owned(),
        classifier: Arc::new(classifier),
        question: Question { cases: vec![QuestionCase { bounds, outcome: AskedVerb::RankLast.outcome(0) }] },
        is_sample: true,
    }
}
