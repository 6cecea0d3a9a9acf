//! From a graph's outputs to a model.

use super::affine::{AffineValue, LayerTree};
use super::columns::columns;
use super::endings::{ranked_scores, single_score};
use super::step::{GraphFindings, GraphReading};
use super::value::{Curve, Decision, GraphCell};
use crate::classifier::{Classifier, Ties};
use crate::io::model::{ImportedModel, ModelError, ModelFormat, ModelQuestion, OutputScale};
use crate::network::Network;

/// `outputs` have their names, and `names` are those of the graph's own inputs.
pub fn model(
    outputs: Vec<(String, GraphReading)>,
    names: &[String],
    tree: &mut LayerTree,
    mut findings: GraphFindings,
) -> Result<ImportedModel, ModelError> {
    let mut read = Vec::new();
    for (name, output) in outputs {
        let cells = own_cells(output);
        tree.spend(cells.as_ref().map_or(0, Vec::len) * size_of::<GraphCell>())?;
        read.push((name, cells));
    }
    let is_bare = read.iter().all(|(_, cells)| matches!(cells.as_deref(), Ok([GraphCell::Affine(_)])));
    let first = read.first().and_then(|(_, cells)| cells.as_ref().ok()).cloned().unwrap_or_default();
    let found = decision(read, tree, &mut findings)?;
    if !findings.has_product {
        return Err(ModelError::unsupported("no fully connected layer"));
    }
    let Decision { scores, classes, ties } = without_ties(found, tree, &mut findings)?;
    let output_scale = match ranked_scores(&first) {
        Ok(ranked) if ranked == scores && matches!(first[0], GraphCell::Affine(_)) => OutputScale::Same,
        Ok(ranked) if ranked == scores => OutputScale::Ranked,
        _ => OutputScale::Rewritten,
    };
    let mut layers = tree.layers_to(scores)?;
    let (columns, places) = columns(names, &mut layers[0], &findings)?;
    let mut model = ImportedModel::new(ModelFormat::Onnx, Network::from_layers(layers)?, findings.assumptions);
    let Classifier { mut schema, network, .. } = model.classifier;
    schema.columns = columns;
    if let Some(classes) = [classes, findings.classes].into_iter().find(|named| named.len() == network.classes()) {
        schema.classes = classes;
    }
    model.classifier = Classifier { schema, network, ties };
    model.may_be_regressor = is_bare;
    model.output_scale = output_scale;
    model.inputs.iter_mut().zip(places).for_each(|(input, place)| input.centre = findings.centres.get(&place).copied());
    Ok(model)
}

/// The cells of the example that is followed.
fn own_cells(output: GraphReading) -> Result<Vec<GraphCell>, ModelError> {
    let mut cells = output?.cells()?;
    // A constant does not show which example it belongs to, but its row does.
    if cells.items.iter().any(GraphCell::is_other) && cells.items.iter().any(|cell| cell.as_constant().is_some()) {
        cells = cells.taken(0, &[0])?;
    }
    let of_example: Vec<GraphCell> = cells.items.iter().filter(|cell| !cell.is_other()).cloned().collect();
    if of_example.is_empty() { Err(ModelError::MixedExamples) } else { Ok(of_example) }
}

/// The model's own label if it gives one, and otherwise its scores. Outputs of different heads are asked about.
fn decision(
    outputs: Vec<(String, Result<Vec<GraphCell>, ModelError>)>,
    tree: &mut LayerTree,
    findings: &mut GraphFindings,
) -> Result<Decision, ModelError> {
    let question = ModelQuestion::Output(outputs.iter().map(|(name, _)| name.clone()).collect());
    let mut labels = Vec::new();
    let mut others = Vec::new();
    for (_, cells) in outputs {
        match cells.as_deref() {
            Ok([GraphCell::Label(decision)]) => labels.push(Decision::clone(decision)),
            _ => others.push(cells.and_then(|cells| scores_of(&cells, tree, findings))),
        }
    }
    if labels.is_empty() {
        if others.iter().any(Result::is_ok) && others.iter().any(Result::is_err) {
            return Err(question.into());
        }
        for scores in others.drain(..) {
            let scores = scores?;
            labels.push(Decision {
                ties: if scores.len() == 1 { Ties::Last } else { Ties::First },
                scores,
                classes: Vec::new(),
            });
        }
    }
    if others.iter().flatten().any(|scores| !is_same_head(&labels[0].scores, scores)) {
        return Err(question.into());
    }
    for Decision { scores, .. } in &mut labels {
        // scikit-learn writes a single score as −z and z.
        if matches!(&scores[..], [low, high] if low.is_negation_of(high)) {
            scores.remove(0);
        }
    }
    if labels.iter().any(|decision| decision.scores != labels[0].scores) {
        return Err(question.into());
    }
    labels.into_iter().max_by_key(|decision| decision.classes.len()).ok_or_else(|| super::damaged("it has no output"))
}

/// Whether a label is made of the scores that another output gives: of each of them, or of the difference of two.
fn is_same_head(label: &[AffineValue], scores: &[AffineValue]) -> bool {
    matches!((label, scores), ([margin], [first, _]) if margin.is_beside(first))
        || scores.iter().all(|score| label.iter().any(|compared| compared.is_parallel_to(score)))
}

fn scores_of(
    cells: &[GraphCell],
    tree: &mut LayerTree,
    findings: &mut GraphFindings,
) -> Result<Vec<AffineValue>, ModelError> {
    if let [cell] = cells {
        return match single_score(tree, cell)? {
            // An output from 0 to 1 is a probability, and any other is True from 0 up.
            GraphCell::Curved(Curve::Tanh { scale, shift }, logit) if [scale, shift] != [0.5; 2] => match shift.abs()
                < scale
            {
                true => Ok(vec![logit.plus(libm::atanh(shift / scale))]),
                false => Err(ModelError::Ending("its last tanh is shifted so far that it never crosses 0".to_owned())),
            },
            cell => ranked_scores(&[cell]),
        };
    }
    let scores = ranked_scores(cells)?;
    let is_pair = matches!(&scores[..], [low, high] if low.is_negation_of(high));
    if matches!(cells[0], GraphCell::Curved(Curve::Sigmoid, _)) && !is_pair {
        findings.assume("Each output has a sigmoid of its own, but classes are compared here as if one must win.");
    }
    Ok(scores)
}

/// A last ReLU leaves outputs tied at 0 over whole regions. This gives scores without those ties, which decide as the
/// model does.
fn without_ties(
    decision: Decision,
    tree: &mut LayerTree,
    findings: &mut GraphFindings,
) -> Result<Decision, ModelError> {
    let sum = |score| tree.under_relu(score).filter(|(factor, _)| *factor > 0.0).map(|(factor, sum)| sum.times(factor));
    let Some(sums) = decision.scores.iter().map(sum).collect::<Option<Vec<_>>>() else { return Ok(decision) };
    let scores = if sums.len() == 1 {
        findings.assume("The model's last ReLU is left out, so True is where its output is above 0.");
        sums
    } else {
        findings.assume(
            "The model's last ReLU is kept on its first output alone, which so wins where all are 0, as with argmax.",
        );
        let slopes: Vec<f64> = (0..sums.len()).map(|place| f64::from(place > 0)).collect();
        tree.relu(sums, &slopes)?
    };
    Ok(Decision { scores, ties: Ties::First, ..decision })
}
