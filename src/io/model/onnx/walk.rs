//! Runs a graph on symbols. ONNX lists nodes in the order in which they can run.

use std::collections::BTreeMap;

use super::affine::{AffineValue, LayerTree, NUMBER_COST};
use super::constants::{TensorStore, is_whole_type};
use super::inputs::{GraphInputs, InputReading};
use super::linear::{scalar, with_constants};
use super::proto::{GraphProto, NodeProto};
use super::step::{GraphFindings, GraphReading, GraphStep};
use super::value::{Curve, GraphCell, GraphValue, ShareScale};
use super::{damaged, outputs, refusals};
use crate::base::names::quoted;
use crate::io::model::{ImportedModel, ModelError, ModelFile};

struct GraphWalk<'a> {
    graph: &'a GraphProto,
    opset: i64,
    store: TensorStore<'a>,
    stored: BTreeMap<&'a str, GraphReading>,
    inputs: GraphInputs<'a>,
    tree: LayerTree,
}

pub fn read<'a>(graph: &'a GraphProto, opset: i64, files: &'a [ModelFile<'a>]) -> Result<ImportedModel, ModelError> {
    let store = TensorStore::new(files);
    let stored = graph.initializer.iter().map(|tensor| (tensor.name.as_str(), store.value(tensor))).collect();
    let mut walk = GraphWalk { graph, opset, store, stored, inputs: GraphInputs::of(graph)?, tree: LayerTree::new() };
    let mut first_fault = None;
    for reading in walk.inputs.readings(&walk.likely_widths()) {
        match walk.run(reading) {
            Err(ModelError::MixedExamples) if walk.inputs.has_open_batch() => return Err(ModelError::MixedExamples),
            Err(fault @ (ModelError::Shape(_) | ModelError::MixedExamples)) => {
                first_fault = first_fault.or(Some(fault))
            }
            outcome => return outcome,
        }
    }
    Err(first_fault.unwrap_or_else(|| damaged("it has no input")))
}

impl GraphWalk<'_> {
    /// The sides of the first matrix that a node takes.
    fn likely_widths(&self) -> Vec<usize> {
        let sides = |name: &String| match self.stored.get(name.as_str()) {
            Some(Ok(GraphValue::Numbers(array, false))) if array.shape.len() == 2 => Some(array.shape.clone()),
            _ => None,
        };
        let is_product = |node: &&NodeProto| matches!(node.op_type.as_str(), "Gemm" | "MatMul" | "Transpose");
        let of_linear = |node: &NodeProto| {
            Some(vec![node.get("coefficients")?.floats.len() / node.get("intercepts")?.floats.len().max(1)])
        };
        let of_node =
            |node| Some(node).filter(is_product).and_then(|node| node.input.iter().find_map(sides)).or(of_linear(node));
        self.graph.node.iter().find_map(of_node).unwrap_or_default()
    }

    fn run(&mut self, reading: InputReading) -> Result<ImportedModel, ModelError> {
        self.tree.restart();
        let mut findings = GraphFindings::default();
        if let Some(width) = reading.width {
            findings
                .assume(&format!("The file does not give its input's size. The first layer takes {width} numbers."));
        }
        let (arrays, names) = self.inputs.feed(reading, &mut self.tree)?;
        findings.wholes.extend(self.inputs.of_wholes());
        let mut values = self.stored.clone();
        values.extend(
            self.inputs.0.iter().zip(arrays).map(|(input, cells)| (input.name.as_str(), Ok(GraphValue::Cells(cells)))),
        );
        let look_up = |values: &BTreeMap<&str, GraphReading>, name: &String| {
            values
                .get(name.as_str())
                .cloned()
                .unwrap_or_else(|| Err(damaged(format!("nothing defines {}", quoted(name)))))
        };
        for node in &self.graph.node {
            let operands = node.input.iter().map(|name| (!name.is_empty()).then(|| look_up(&values, name))).collect();
            let mut step =
                GraphStep { node, operands, opset: self.opset, tree: &mut self.tree, findings: &mut findings };
            step.operands.iter().flatten().flatten().try_for_each(|value| step.tree.spend(cost(value)))?;
            let results = results(&mut step, &self.store).unwrap_or_else(|fault| vec![Err(fault); node.output.len()]);
            if gives_wholes(&step) {
                findings.wholes.extend(node.output.iter().cloned());
            }
            for (place, name) in node.output.iter().enumerate() {
                let result = results.get(place).cloned().unwrap_or_else(|| Err(refusals::of_operator(&node.op_type)));
                match &result {
                    Ok(value @ GraphValue::Cells(_)) => self.tree.spend(cost(value) * size_of::<GraphCell>() / 2)?,
                    Ok(value) => self.tree.spend(cost(value) * NUMBER_COST)?,
                    Err(limit @ ModelError::Limit(_)) => return Err(limit.clone()),
                    Err(_) => {}
                }
                values.insert(name, result);
            }
        }
        let results =
            self.graph.output.iter().map(|output| (output.name.clone(), look_up(&values, &output.name))).collect();
        outputs::model(results, &names, &mut self.tree, findings)
    }
}

/// Most operators keep the type of their first operand. Those of scikit-learn give floats.
fn gives_wholes(step: &GraphStep) -> bool {
    match step.node.op_type.as_str() {
        "Cast" => is_whole_type(step.node.int("to", 0)),
        "CastLike" | "Where" | "Scaler" | "OneHotEncoder" | "FeatureVectorizer" | "LinearClassifier" => false,
        "LabelEncoder" => step.node.get("values_int64s").is_some(),
        _ => step.is_on_wholes(),
    }
}

fn cost(value: &GraphValue) -> usize {
    value.shape().iter().product()
}

/// What a node gives, for each of its outputs that can be read.
fn results(step: &mut GraphStep, store: &TensorStore) -> Result<Vec<GraphReading>, ModelError> {
    let node = step.node;
    let operator = node.op_type.as_str();
    // The earliest fault is the cause. Only a choice can do without an operand.
    if let Some(fault) = step.operands.iter().flatten().find_map(|operand| operand.as_ref().err())
        && operator != "Where"
    {
        return Err(if operator == "DequantizeLinear" { refusals::of_operator(operator) } else { fault.clone() });
    }
    if !matches!(node.domain.as_str(), "" | "ai.onnx" | "ai.onnx.ml") {
        return Err(refusals::of_operator(&format!("{}.{operator}", node.domain)));
    }
    let value = match operator {
        _ if let Some(constant) = step.folded()? => Ok(constant),
        "Split" => return Ok(step.split()?.into_iter().map(Ok).collect()),
        "LinearClassifier" => return step.classify(),
        "Constant" => store.constant(node),
        "ConstantOfShape" => step.filled(store.constant(node).ok()),
        "Shape" | "Size" => step.shape(),
        "Dropout" if step.has(2) && step.numbers(2)?.items.contains(&1.0) => Err(ModelError::Training),
        "Identity" | "Dropout" => step.value(0),
        "CastLike" if !matches!(step.value(1)?, GraphValue::Numbers(_, true)) => step.value(0),
        "ZipMap" => {
            step.findings.classes = node.words("classlabels_");
            step.value(0)
        }
        "Reshape" => step.reshape(),
        "Flatten" => step.flatten(),
        "Squeeze" => step.squeeze(),
        "Unsqueeze" => step.unsqueeze(),
        "Transpose" => step.transpose(),
        "Expand" => step.expand(),
        "Tile" => step.tile(),
        "Slice" => step.slice(),
        "Gather" if step.is_constant(1) => step.gather(),
        "ArrayFeatureExtractor" if step.is_constant(1) => step.extract(),
        "Concat" => step.concat(node.int("axis", 1)),
        "FeatureVectorizer" => step.vectorize(),
        "Where" if step.is_constant(0) => step.choose(),
        "Where" => step.fill_where(),
        "Imputer" => step.impute(),
        "IsNaN" => step.is_missing(),
        "LabelEncoder" => step.encode(),
        _ => cells(step).map(GraphValue::of_cells),
    };
    Ok(vec![value])
}

/// The operators that compute.
fn cells(step: &mut GraphStep) -> super::linear::CellsReading {
    let node = step.node;
    match node.op_type.as_str() {
        "Gemm" | "MatMul" => step.product(),
        "Einsum" => step.einsum(),
        "CumSum" => step.running_sum(),
        "Pad" => step.pad(),
        "Conv" => step.convolve(),
        "Add" | "Sum" => step.add(1.0),
        "Sub" => step.add(-1.0),
        "Mean" => with_constants(&step.add(1.0)?, &scalar(1.0 / step.operands.len() as f64), AffineValue::times),
        "Neg" => step.negative(),
        "Mul" | "Div" => step.multiply(),
        "ReduceSum" | "ReduceMean" | "GlobalAveragePool" => step.reduce(),
        "BatchNormalization" => step.normalise(),
        "Scaler" => step.scale(),
        "LinearRegressor" if matches!(node.text("post_transform").as_str(), "" | "NONE") => step.linear_scores(),
        "OneHotEncoder" => step.one_hot(),
        "Relu" => step.rectify(&step.cells(0)?, &scalar(0.0)),
        "LeakyRelu" => step.rectify(&step.cells(0)?, &scalar(node.float("alpha", 0.01))),
        "PRelu" => step.rectify(&step.cells(0)?, &step.weights(1)?),
        "Max" => step.extreme(1.0),
        "Min" => step.extreme(-1.0),
        "Clip" => step.clip(),
        "Gather" | "ArrayFeatureExtractor" => step.name_classes(),
        _ if (0..step.operands.len()).all(|place| step.is_constant(place)) => Err(ModelError::Unsupported(format!(
            "weights that it computes as it runs ({}), which constant folding on export may remove",
            quoted(&node.op_type)
        ))),
        "Sigmoid" => step.curve(Curve::Sigmoid),
        "Tanh" => step.curve(Curve::Tanh { scale: 1.0, shift: 0.0 }),
        "Log" | "Exp" | "Abs" | "Reciprocal" => step.rescale(),
        "Softmax" => step.softmax(ShareScale::Softmax),
        "LogSoftmax" => step.softmax(ShareScale::LogSoftmax),
        "Normalizer" => step.normalizer(),
        "ArgMax" => step.winner(1.0),
        "ArgMin" => step.winner(-1.0),
        "Greater" => step.compare(1.0, true),
        "GreaterOrEqual" => step.compare(1.0, false),
        "Less" => step.compare(-1.0, true),
        "LessOrEqual" => step.compare(-1.0, false),
        "Not" => step.negate(),
        "Round" | "Sign" | "Binarizer" => step.step(),
        "Cast" => step.cast(),
        operator => Err(refusals::of_operator(operator)),
    }
}
