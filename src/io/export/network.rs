//! A network with one output, as JSON and as ONNX. Neither loses a digit.

use prost::Message;
use serde::Serialize;

use crate::classifier::Classifier;
use crate::io::model::onnx::proto::{
    AttributeProto, Dimension, GraphProto, ModelProto, NodeProto, OperatorSetIdProto, StringStringEntryProto,
    TensorProto, TensorShapeProto, TensorType, TypeProto, ValueInfoProto, data_type,
};
use crate::io::names::WrittenNames;
use crate::network::{Activation, Cuboid};

/// The first in which `Relu` takes every number type.
const OPSET: i64 = 14;
const IR_VERSION: i64 = 7;
/// `AttributeProto::type` for one integer.
const INT: i32 = 2;

/// A network file or a report, with its names.
pub fn named_json(body: &impl Serialize, names: &WrittenNames) -> String {
    #[derive(Serialize)]
    struct WithNames<'a, Body> {
        #[serde(flatten)]
        body: &'a Body,
        #[serde(flatten)]
        names: &'a WrittenNames,
    }
    serde_json::to_string(&WithNames { body, names }).expect("the value is plain data") + "\n"
}

/// In float32 if that holds every weight exactly, and otherwise in float64.
pub fn onnx(classifier: &Classifier, bounds: Option<Cuboid>) -> Vec<u8> {
    let network = &classifier.network;
    let is_narrow = network.parameters().iter().all(|&value| f64::from(value as f32) == value);
    let number_type = if is_narrow { data_type::FLOAT } else { data_type::DOUBLE };
    let mut graph = GraphProto { name: "network".to_owned(), ..GraphProto::default() };
    let mut last = "input".to_owned();
    for (place, layer) in network.layers().iter().enumerate() {
        let weights =
            tensor(format!("weights{place}"), &[layer.width(), layer.inputs()], layer.weights.iter(), number_type);
        let bias = tensor(format!("bias{place}"), &[layer.width()], layer.bias.iter(), number_type);
        let inputs = vec![last, weights.name.clone(), bias.name.clone()];
        last = if place == network.hidden().len() { "logit".to_owned() } else { format!("sum{place}") };
        let transposed = AttributeProto { name: "transB".to_owned(), i: Some(1), r#type: INT, ..Default::default() };
        graph.node.push(NodeProto { attribute: vec![transposed], ..node("Gemm", inputs, &last) });
        graph.initializer.extend([weights, bias]);
        if layer.activation == Activation::Relu {
            let sum = std::mem::replace(&mut last, format!("relu{place}"));
            graph.node.push(node("Relu", vec![sum], &last));
        }
    }
    graph.input.push(batch("input", network.inputs(), number_type));
    graph.output.push(batch("logit", network.outputs(), number_type));
    let entry =
        |key: &str, value: serde_json::Value| StringStringEntryProto { key: key.to_owned(), value: value.to_string() };
    let names = serde_json::json!(WrittenNames::of_classifier(classifier));
    let keys = ["input_names", "classes", "columns", "ties"];
    let mut metadata_props: Vec<_> = keys.iter().filter_map(|key| Some(entry(key, names.get(key)?.clone()))).collect();
    metadata_props.extend(bounds.map(|bounds| entry("domain", serde_json::json!(bounds))));
    let model = ModelProto {
        ir_version: IR_VERSION,
        producer_name: "Sigma Zero".to_owned(),
        graph: Some(graph),
        opset_import: vec![OperatorSetIdProto { domain: String::new(), version: OPSET }],
        metadata_props,
    };
    model.encode_to_vec()
}

fn node(operator: &str, input: Vec<String>, output: &str) -> NodeProto {
    NodeProto { input, output: vec![output.to_owned()], op_type: operator.to_owned(), ..NodeProto::default() }
}

fn tensor<'a>(name: String, shape: &[usize], values: impl Iterator<Item = &'a f64>, number_type: i32) -> TensorProto {
    let raw_data = match number_type {
        data_type::FLOAT => values.flat_map(|&value| (value as f32).to_le_bytes()).collect(),
        _ => values.flat_map(|value| value.to_le_bytes()).collect(),
    };
    let dims = shape.iter().map(|&size| size as i64).collect();
    TensorProto { name, dims, data_type: number_type, raw_data, ..TensorProto::default() }
}

/// Any number of rows of `width` numbers.
fn batch(name: &str, width: usize, elem_type: i32) -> ValueInfoProto {
    let dim = vec![
        Dimension { dim_value: None, dim_param: Some("batch".to_owned()) },
        Dimension { dim_value: Some(width as i64), dim_param: None },
    ];
    let tensor_type = Some(TensorType { elem_type, shape: Some(TensorShapeProto { dim }) });
    ValueInfoProto { name: name.to_owned(), r#type: Some(TypeProto { tensor_type }) }
}
