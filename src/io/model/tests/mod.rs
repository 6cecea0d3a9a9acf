mod graphs;
pub mod mutation;
mod state_dicts;

use ndarray::{Array1, Array2};

use super::*;
use crate::base::geometry::{PlaneDomain, Scope};
use crate::base::random::Random;
use crate::classifier::Contest;
use crate::network::{Activation, Layer};
use crate::testing::{Analysed, BOX, random};

const NNET: &str =
    "// |x - y|, scaled\n2,2,1,2,\n2,2,1,\n0,\n0,-4,\n8,4,\n2,0,10,\n4,2,3,\n1,-1,\n-1,1,\n0,\n0,\n1,1,\n-0.25,\n";

fn open(bytes: &[u8]) -> Result<ImportedModel, ModelError> {
    read(&[ModelFile { name: "model", bytes }], &ModelAnswers::default())
}

fn refusal(bytes: &[u8]) -> String {
    open(bytes).unwrap_err().to_string()
}

fn outputs(network: &Network, input: &[f64]) -> Vec<f64> {
    let mut last = Vec::new();
    network.trace(input, |_, sums| last = sums.to_vec());
    last
}

fn network_of(sizes: &[usize], hidden: Activation, random: &mut Random) -> Network {
    let layers = (1..sizes.len()).map(|layer| Layer {
        weights: Array2::from_shape_fn((sizes[layer], sizes[layer - 1]), |_| random.normal()),
        bias: Array1::from_shape_fn(sizes[layer], |_| random.normal()),
        activation: if layer + 1 == sizes.len() { Activation::Linear } else { hidden },
    });
    Network::from_layers(layers.collect()).unwrap()
}

#[test]
fn a_contest_gives_the_margin_over_the_best_rival() {
    let random = &mut random(1);
    for round in 0..300 {
        let count = 1 + round % 7;
        let sizes = [&[3, 5, 4][..1 + round % 3], &[count]].concat();
        let network = network_of(&sizes, if round % 5 == 0 { Activation::Linear } else { Activation::Relu }, random);
        let classes = count.max(2);
        let class = random.below(classes);
        let against = (round % 4 == 0).then(|| (class + 1 + random.below(classes - 1)) % classes);
        let lowest_wins = random.below(2) == 0;
        let classifier = Classifier::of_network(if lowest_wins { network.negated() } else { network.clone() });
        let chosen = classifier.contest(Contest { class, against }).unwrap().network;
        for _ in 0..20 {
            let input = [0; 3].map(|_| 3.0 * random.normal());
            let scores = [vec![0.0; classes - count], outputs(&network, &input)].concat();
            let sign = if lowest_wins { -1.0 } else { 1.0 };
            let rivals = (0..classes).filter(|&other| other != class && against.is_none_or(|rival| rival == other));
            let margin = rivals.map(|rival| sign * (scores[class] - scores[rival])).fold(f64::INFINITY, f64::min);
            assert!((chosen.output(&input) - margin).abs() < 1e-10, "round {round}");
        }
    }
}

#[test]
fn against_the_rest_adds_only_the_edge_where_two_rivals_tie() {
    for seed in 0..20 {
        let network = network_of(&[2, 6, 5, 3], Activation::Relu, &mut random(seed));
        let contest = |class, against| {
            Classifier::of_network(network.clone()).contest(Contest { class, against }).unwrap().network
        };
        let mut rivals = contest(1, Some(2)).layers().to_vec();
        rivals[2].activation = Activation::Relu;
        rivals.push(Layer { weights: Array2::ones((1, 1)), bias: Array1::ones(1), activation: Activation::Linear });
        let domain = PlaneDomain { bounds: BOX, scope: if seed % 2 == 0 { Scope::Box } else { Scope::Plane } };
        let [rest, tie] =
            [contest(0, None), Network::from_layers(rivals).unwrap()].map(|net| Analysed::new(&net, domain));
        assert_eq!(rest.regions.len(), tie.regions.len(), "seed {seed}");
    }
}

#[test]
fn a_slice_is_the_network_with_the_other_inputs_held() {
    let network = network_of(&[4, 5, 2], Activation::Relu, &mut random(2));
    let mut inputs = ImportedModel::new(ModelFormat::Json, network.clone(), Vec::new()).inputs;
    inputs[0].range = Some([2.0, 5.0]);
    inputs[2].centre = Some(-1.0);
    let classifier = Classifier::of_network(network.clone());
    let sliced = InputSlice::new(&inputs, [3, 1]).apply(&classifier).unwrap().network;
    let part = outputs(&sliced, &[0.3, -2.0]);
    let whole = outputs(&network, &[3.5, -2.0, -1.0, 0.3]);
    assert!(part.iter().zip(whole).all(|(part, whole)| (part - whole).abs() < 1e-12));
    assert!([[1, 1], [0, 4]].iter().all(|&varied| InputSlice::new(&inputs, varied).apply(&classifier).is_err()));
}

#[test]
fn nnet_is_in_raw_units_and_no_truncation_changes_it() {
    let model = open(NNET.as_bytes()).unwrap();
    assert_eq!(model.classifier.network.output(&[6.0, -2.0]), (2.0 - 0.25) * 3.0 + 10.0);
    assert_eq!((model.inputs[0].range, model.inputs[0].centre), (Some([0.0, 8.0]), Some(2.0)));
    assert!((0..NNET.len() - 1).all(|length| open(&NNET.as_bytes()[..length]).is_err()));
    assert_eq!(open(NNET.split_once('\n').unwrap().1.replace('\n', "\r\n").as_bytes()), Ok(model));
    assert!(refusal(NNET.replace("-0.25", "nan").as_bytes()).contains("line 14 holds \"nan\""));
}

#[test]
fn nnet_headers_are_read_as_their_writers_mean_them() {
    let layers = "1,-1,\n-1,1,\n0,\n0,\n1,1,\n-0.25,\n";
    let long =
        format!("// more inputs than it has\n2,2,1,2,\n2,2,1,\n0,\n0,-4,9,\n8,4,9,\n2,0,9,10,\n4,2,9,3,\n{layers}");
    assert_eq!(open(long.as_bytes()), open(NNET.as_bytes()));
    for (header, output, range) in [
        ("2\n2, 2, 1\n0\n0\n0\n0\n0\n", 7.75, None),
        ("2,2,1,2,\n2,2,1,\n0,\n0,-4,\n8,4,\n0,0,\n0,0,\n", 7.75, Some([0.0, 8.0])),
        ("2,2,1,2,\n2,2,1,\n0,\n0,-4,\n8,4,\n2,0,\n4,2,\n", 1.75, Some([0.0, 8.0])),
    ] {
        let model = open(format!("{header}{layers}").as_bytes()).unwrap();
        assert_eq!((model.classifier.network.output(&[6.0, -2.0]), model.inputs[0].range), (output, range), "{header}");
    }
    assert!(refusal(NNET.replace("4,2,3,", "4,0,3,").as_bytes()).contains("range of 0"));
}

#[test]
fn other_formats_are_refused_by_name() {
    for (bytes, name) in [
        (&b"\x80\x04\x95"[..], "pickle"),
        (b"PK\x03\x04metadata.json{\"keras_version\"", ".keras"),
        (b"\x89HDF\r\n", ".h5"),
        (b"GGUF\x03\0\0\0", "GGUF"),
        (b"\x1c\0\0\0TFL3", "TFLite"),
        (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (b"{\"modelTopology\": {}}", "TensorFlow.js"),
        (b"a,b\n1,2\n", "not a model"),
        (b" \n", "empty"),
    ] {
        assert!(refusal(bytes).contains(name), "{name}");
    }
}

#[test]
fn no_mutation_of_a_model_panics() {
    let files = mutation::fixtures("models");
    let weights = files.iter().find(|(name, _)| name == "dynamo_moons_external.onnx.data").unwrap();
    let weights = ModelFile { name: &weights.0, bytes: &weights.1 };
    let json = crate::testing::fixture("cases/xor.json");
    let originals = files.iter().map(|(_, bytes)| &bytes[..]).chain([NNET.as_bytes(), json.as_bytes()]);
    let mut opened = Vec::new();
    for (seed, original) in (0..).zip(originals) {
        for bytes in mutation::mutations(original, seed).take(1500) {
            let Ok(model) = read(&[weights, ModelFile { name: "model", bytes: &bytes }], &ModelAnswers::default())
            else {
                continue;
            };
            assert_eq!(
                (model.inputs.len(), model.classifier.schema.classes.len()),
                (model.classifier.network.inputs(), model.classifier.network.outputs().max(2))
            );
            let _ = model.classifier.contest(Contest::of(0));
            opened.push(model.format);
        }
    }
    assert!(
        [ModelFormat::Onnx, ModelFormat::Safetensors, ModelFormat::Nnet, ModelFormat::Json]
            .iter()
            .all(|format| opened.contains(format))
    );
}
