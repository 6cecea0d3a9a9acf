//! ONNX graphs built here. `scripts/compare_onnx.py` compares random ones with onnxruntime.

use prost::Message;

use super::{open, outputs, refusal};
use crate::io::model::onnx::proto::*;
use crate::io::model::{ModelAnswers, ModelFile, read};

fn tensor(name: &str, dims: &[i64], values: &[f32]) -> TensorProto {
    let name = name.to_owned();
    let dims = dims.to_vec();
    let float_data = values.to_vec();
    TensorProto { name, dims, float_data, data_type: data_type::FLOAT, ..Default::default() }
}

/// A size of 0 is left open.
fn value(name: &str, shape: &[i64]) -> ValueInfoProto {
    let dim = shape.iter().map(|&size| Dimension { dim_value: Some(size), dim_param: None }).collect();
    let tensor_type = Some(TensorType { elem_type: data_type::FLOAT, shape: Some(TensorShapeProto { dim }) });
    ValueInfoProto { name: name.to_owned(), r#type: Some(TypeProto { tensor_type }) }
}

/// From "OUTPUT OPERATOR INPUT… ATTRIBUTE=NUMBERS…; …", with input x and output y.
fn graph(nodes: &str) -> GraphProto {
    let attribute = |word: &str| {
        let (name, numbers) = word.split_once('=')?;
        let ints: Vec<i64> = numbers.split(',').filter_map(|number| number.parse().ok()).collect();
        Some(AttributeProto {
            name: name.into(),
            f: numbers.parse().ok(),
            i: ints.first().copied(),
            ints,
            ..Default::default()
        })
    };
    let node = |text: &str| {
        let words: Vec<&str> = text.split_whitespace().collect();
        NodeProto {
            output: vec![words[0].into()],
            op_type: words[1].into(),
            input: words[2..].iter().filter(|word| !word.contains('=')).map(|&word| word.into()).collect(),
            attribute: words.into_iter().filter_map(attribute).collect(),
            ..Default::default()
        }
    };
    let initializer = vec![
        tensor("W", &[2, 2], &[1.0, 2.0, -3.0, 4.0]),
        tensor("K", &[2, 1, 1, 2], &[1.0, 2.0, -3.0, 4.0]),
        tensor("b", &[2], &[0.5, -2.0]),
        tensor("c", &[2, 1], &[1.0, -1.0]),
        tensor("0", &[], &[0.0]),
        tensor("1", &[], &[1.0]),
        tensor("half", &[], &[0.5]),
    ];
    let node = nodes.split(';').map(node).collect();
    GraphProto {
        node,
        initializer,
        input: vec![value("x", &[0, 2])],
        output: vec![value("y", &[])],
        ..Default::default()
    }
}

fn encoded(graph: GraphProto) -> Vec<u8> {
    ModelProto { ir_version: 8, graph: Some(graph), ..Default::default() }.encode_to_vec()
}

/// At x = (1, 1), where x·W = (−2, 6), W·x = (3, 1) and x·W·c = −8.
fn logits(shape: &[i64], nodes: &str) -> Vec<f64> {
    let model = open(&encoded(GraphProto { input: vec![value("x", shape)], ..graph(nodes) }));
    outputs(&model.unwrap_or_else(|error| panic!("{nodes}: {error}")).classifier.network, &[1.0, 1.0])
}

#[test]
fn linear_operators_and_relus_compose_in_any_order() {
    for (nodes, expected) in [
        ("T Transpose W; y MatMul x T", [3.0, 1.0]),
        ("h MatMul x W; y MatMul h W", [-20.0, 20.0]),
        ("h MatMul x W; g MatMul h W; y Add g x", [-19.0, 21.0]),
        ("h MatMul x W; p PRelu h b; y Sub b p", [1.5, -8.0]),
        ("h MatMul x W; r Relu h; d Div r b; y Add d b", [0.5, -5.0]),
        ("s Shape x; f Reshape x s; m Mul b f; y Gemm m W b", [7.0, -9.0]),
        ("h MatMul x W; T Transpose c; y Add h T", [-1.0, 5.0]),
        ("h MatMul x W; r Clip h 0; y MatMul r W", [-18.0, 24.0]),
        ("h MatMul x W; r Max 0 h; y MatMul r W", [-18.0, 24.0]),
        ("h MatMul x W; i Constant value_ints=1,0; y Gather h i axis=1", [6.0, -2.0]),
        ("k Constant value_float=0.25; d Div x k; y MatMul d W", [-8.0, 24.0]),
        ("V Mul W W; R Sqrt V; y MatMul x R", [4.0, 6.0]),
        ("y MatMul x W; unused Tanh y; other MatMul unused W", [-2.0, 6.0]),
    ] {
        assert_eq!(logits(&[0, 2], nodes), expected, "{nodes}");
    }
}

#[test]
fn the_batch_is_found_wherever_it_is() {
    for (shape, nodes) in [
        (&[2][..], "y MatMul W x"),
        (&[2, 1], "y MatMul W x"),
        (&[2, 0], "y MatMul W x"),
        (&[0, 0], "y Gemm x W transB=1"),
        (&[5, 2], "s Constant value_ints=5,2; r Reshape x s; y Gemm r W transB=1"),
        (&[0, 2], "s Constant value_ints=1,2; r Reshape x s; y Gemm r W transB=1"),
        (&[1, 1, 1, 2], "h Conv x K; y Flatten h"),
        (&[0, 2, 1], "t Transpose x perm=0,2,1; f Flatten t; y Gemm f W transB=1"),
    ] {
        assert_eq!(logits(shape, nodes), [3.0, 1.0], "{shape:?} {nodes}");
    }
}

#[test]
fn an_ending_is_dropped_only_as_far_as_it_keeps_the_decision() {
    for (ending, expected) in [
        ("y Tanh z", &[-8.0][..]),
        ("y Relu z", &[-8.0]),
        ("r Relu z; y Greater r 0", &[-8.0]),
        ("s Sigmoid z; y Sub 1 s", &[8.0]),
        ("s Sigmoid z; g Greater s half; y Cast g to=7", &[-8.0]),
        ("n Neg z; e Exp n; d Add e 1; y Div 1 d", &[-8.0]),
        ("y Less z 1", &[9.0]),
        ("y Sign z", &[-8.0]),
        ("r Relu z; s Sign r; y Cast s to=9", &[-8.0]),
        ("g Less z 1; y Not g", &[-9.0]),
        ("r Relu z; g LessOrEqual r 0; y Not g", &[-8.0]),
        ("s Softmax h; y Gather s 1 axis=1", &[8.0]),
        ("y ArgMin h axis=1", &[2.0, -6.0]),
        ("y Relu h", &[0.0, 6.0]),
        // Where all are 0 the first wins, with no tie.
        ("n Mul h b; y Relu n", &[0.0, -12.0]),
    ] {
        assert_eq!(logits(&[0, 2], &format!("h MatMul x W; z MatMul h c; {ending}")), expected, "{ending}");
    }
}

#[test]
fn a_graph_that_is_another_function_is_refused_by_its_cause() {
    for (nodes, cause) in [
        ("s Sigmoid h; y MatMul s W", "sigmoid activation"),
        ("s Sigmoid h; y Mul s h", "sigmoid activation"),
        ("y Mul h h", "product"),
        ("r Relu h; y Add r x", "skip"),
        ("y Div b h", "\"Div\""),
        ("y Clip h 0 1", "ReLU6"),
        ("V Sin W; y MatMul h V", "constant folding"),
        ("y MatMul h V", "nothing defines"),
        ("y Softmax z", "over one output"),
        ("y ArgMax z axis=1", "over one output"),
        ("y ArgMax h", "along the batch"),
        ("y Softmax h axis=0", "along the batch"),
        ("m ReduceMean h axes=0; y Sub h m", "mixes the examples"),
        ("s Sigmoid z; y Cast s to=7", "casts a probability"),
        ("s Sign z; y Cast s to=9", "a cast"),
        ("s Sigmoid z; y Greater s 1", "never crosses"),
        ("r Relu z; y GreaterOrEqual r 0", "never crosses"),
        ("y Greater h 0", "each of several outputs"),
        ("y Exp z", "exponential"),
    ] {
        let refusal = refusal(&encoded(graph(&format!("h MatMul x W; z MatMul h c; {nodes}"))));
        assert!(refusal.contains(cause), "{nodes}: {refusal}");
    }
    assert!(refusal(&encoded(graph("y Add x b"))).contains("no fully connected layer"));
}

#[test]
fn bad_tensors_and_paths_are_refused() {
    let with = |weights| refusal(&encoded(GraphProto { initializer: vec![weights], ..graph("y MatMul x W") }));
    assert!(with(tensor("W", &[2, 1], &[1.0, f32::NAN])).contains("NaN"));
    for dims in [[1 << 32, 1 << 32], [-1, -2], [2, 1 << 40]] {
        assert!(with(tensor("W", &dims, &[1.0, 2.0])).contains("stated size"));
    }
    assert!(with(tensor("W", &[2, 0], &[])).contains("empty"));
    for location in ["../weights", "/weights", "C:weights", "..\\weights", ".."] {
        let external_data = vec![StringStringEntryProto { key: "location".into(), value: location.into() }];
        assert!(with(TensorProto { external_data, ..tensor("W", &[2, 2], &[]) }).contains("only a file beside it"));
    }
    let crowd = GraphProto { node: vec![NodeProto::default(); 100_001], ..Default::default() };
    assert!(refusal(&encoded(crowd)).contains("100,000 nodes"));
    assert!(refusal(&encoded(graph("s Constant value_ints=100000,100000,1,1; y Expand x s"))).contains("limit"));
}

#[test]
fn several_inputs_are_columns_of_the_same_rows() {
    let with = |rows| GraphProto {
        input: vec![value("age", &[0, 1]), value("income", &[rows, 1])],
        ..graph("x Concat age income; y MatMul x W")
    };
    assert_eq!(open(&encoded(with(0))).unwrap().classifier.schema.input_names(), ["age", "income"]);
    assert!(refusal(&encoded(with(1))).contains("not columns of the same rows"));
}

#[test]
fn a_tie_goes_where_the_ending_sends_it() {
    for (ending, class) in
        [("y Greater z 0", 0), ("y GreaterOrEqual z 0", 1), ("y Less z 0", 0), ("g Greater z 0; y Not g", 1)]
    {
        let model = open(&encoded(graph(&format!("z MatMul x c; {ending}")))).unwrap();
        assert_eq!(model.classifier.class(&[1.0, 1.0]), class, "{ending}");
    }
    for (flag, class) in [("", 0), (" select_last_index=1", 1)] {
        let model = open(&encoded(graph(&format!("z MatMul x W; y ArgMax z axis=1{flag}")))).unwrap();
        assert_eq!(model.classifier.class(&[0.0, 0.0]), class, "{flag}");
    }
}

#[test]
fn of_two_heads_the_user_chooses_one() {
    let two = graph("h MatMul x W; r Relu h; y MatMul r W; g Relu y; deep MatMul g c");
    let bytes = encoded(GraphProto { output: vec![value("y", &[]), value("deep", &[])], ..two });
    assert!(open(&bytes).unwrap_err().to_string().contains("\"y\", \"deep\": choose"));
    let answers = ModelAnswers { output: Some("y".to_owned()), ..ModelAnswers::default() };
    let model = read(&[ModelFile { name: "model", bytes: &bytes }], &answers).unwrap();
    assert_eq!(outputs(&model.classifier.network, &[1.0, 1.0]), [-18.0, 24.0]);
}

#[test]
fn a_scaled_tanh_keeps_its_sign_and_a_division_of_whole_numbers_is_refused() {
    let model = open(&encoded(graph("z MatMul x c; t Tanh z; y Mul t half"))).unwrap();
    assert_eq!([[2.0, 1.0], [1.0, 2.0]].map(|point| model.classifier.class(&point)), [1, 0]);
    let mut whole = graph("k Constant value_int=2; d Div x k; f Cast d to=1; y MatMul f W");
    whole.input[0].r#type.as_mut().unwrap().tensor_type.as_mut().unwrap().elem_type = data_type::INT64;
    assert!(open(&encoded(whole)).unwrap_err().to_string().contains("whole numbers"));
}
