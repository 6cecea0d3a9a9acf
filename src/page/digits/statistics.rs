//! A model's circuit, and what each gate does on the training and validation images.
//!
//! Only [`GateStatistics::test`] reads the test set, and nothing is chosen by what it returns.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::image::{DigitImage, PIXELS};
use super::model::DigitsModel;
use super::setup::FrontAndBody;
use super::signals::{DigitCounts, NodeSignals, true_images};
use super::store::{FIRST_IMAGES, ImageSet, ImageStore};
use super::subset::ImageSubset;
use crate::analysis::{CircuitRequest, Explanation, Rigour};
use crate::base::job::{Budget, Limit, pause};
use crate::circuit::{Circuit, NodeId};
use crate::data::Sample;

/// Gates act alike if they differ on at most this share of each digit's validation images.
pub const ALIKE: f64 = 0.15;

/// Something measured on the training images and on the validation images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrainAndValidation<T> {
    pub train: T,
    pub validation: T,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeStatistics {
    /// The images on which the node is True.
    pub trues: TrainAndValidation<DigitCounts>,
    pub group: usize,
    /// The gate before it on a shortest path from the output.
    pub parent: Option<NodeId>,
    /// The last splice that replaced it.
    pub splice: Option<usize>,
    /// The validation images on which it is True.
    pub accepted: ImageSubset,
}

/// Nodes that act like the first of them, which is the nearest to the output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GateGroup {
    pub nodes: Vec<NodeId>,
    /// The validation images whose label would follow these nodes, if they all had one value.
    pub decides: DigitCounts,
    /// Those of them that the circuit gets wrong.
    pub blamed: DigitCounts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GateStatistics {
    pub model: DigitsModel,
    /// None once the circuit is spliced, as it is then no longer the network.
    pub explanation: Option<Explanation>,
    /// The network's own accuracy.
    pub accuracy: TrainAndValidation<DigitCounts>,
    /// The circuit's, before each splice and after the last.
    pub stages: TrainAndValidation<Vec<DigitCounts>>,
    /// For each node that the output depends on.
    facts: Vec<Option<NodeStatistics>>,
    /// The first is the output's.
    pub groups: Vec<GateGroup>,
    /// Each pixel's standard deviation over the validation images.
    pub spreads: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResults {
    pub accuracy: DigitCounts,
    pub stages: Vec<DigitCounts>,
    /// The images on which the circuit, before any splice, gives the network's label.
    pub agreement: DigitCounts,
}

impl GateStatistics {
    /// It counts as many of the model's training images, and of the validation images, as the store has.
    pub async fn new(model: DigitsModel, library: &ImageStore, rigour: Rigour) -> Result<Self, Limit> {
        let train = model.setup.images_in(library);
        let validation = library.all(ImageSet::Validation);
        let explanation = match model.surgery {
            Some(_) => None,
            None => Some(explain(&model, &train, rigour).await?),
        };
        let (accuracy, stages, facts, groups) = Default::default();
        let mut study = Self { model, explanation, accuracy, stages, facts, groups, spreads: spreads(&validation) };
        let (on_train, train_accuracy, train_stages) = study.run(&train).await;
        let (on_validation, validation_accuracy, validation_stages) = study.run(&validation).await;
        let (facts, groups) = study.describe_nodes(&on_train, &on_validation).await;
        study.accuracy = TrainAndValidation { train: train_accuracy, validation: validation_accuracy };
        study.stages = TrainAndValidation { train: train_stages, validation: validation_stages };
        (study.facts, study.groups) = (facts, groups);
        Ok(study)
    }

    /// Whether it counts too few images to tell which gate has memorised.
    pub fn is_preview(&self) -> bool {
        let TrainAndValidation { train, validation } = &self.accuracy;
        train.images() < FIRST_IMAGES[0].min(self.model.setup.images) || validation.images() < FIRST_IMAGES[1]
    }

    /// Its atoms take the linear layer's outputs. Splices are not part of it.
    pub fn circuit(&self) -> &Circuit {
        let kept = self.model.surgery.as_ref().map(|surgery| &surgery.circuit);
        let found = self.explanation.as_ref().map(|explanation| explanation.finding.circuit());
        kept.or(found).expect("a circuit is either kept or found")
    }

    pub fn facts(&self, node: NodeId) -> &NodeStatistics {
        self.facts[node.index()].as_ref().expect("only nodes that reach the output are asked about")
    }

    pub fn group(&self, node: NodeId) -> &GateGroup {
        &self.groups[self.facts(node).group]
    }

    /// A prosthetic has none.
    pub fn inputs(&self, node: NodeId) -> &[NodeId] {
        if self.facts(node).splice.is_some() { &[] } else { self.circuit().node(node).inputs() }
    }

    pub async fn test(&self, library: &ImageStore) -> TestResults {
        let images = library.all(ImageSet::Test);
        let mut signals = self.unspliced(&images).await;
        let labels = true_images(&self.model.network, &images).await;
        let accuracy = signals.accuracy(&labels);
        let agreement = signals.agreement(&labels, signals.output());
        TestResults { accuracy, agreement, stages: signals.splice(self.model.splices()).await }
    }

    async fn unspliced<'a>(&'a self, images: &'a [&'a DigitImage]) -> NodeSignals<'a> {
        NodeSignals::new(&self.model.network, self.circuit(), images, self.model.setup.true_digits).await
    }

    /// The spliced circuit's signals, the network's accuracy, and the circuit's at each stage.
    pub(super) async fn run<'a>(
        &'a self,
        images: &'a [&'a DigitImage],
    ) -> (NodeSignals<'a>, DigitCounts, Vec<DigitCounts>) {
        let mut signals = self.unspliced(images).await;
        let accuracy = signals.accuracy(&true_images(&self.model.network, images).await);
        let stages = signals.splice(self.model.splices()).await;
        (signals, accuracy, stages)
    }

    async fn describe_nodes(
        &self,
        train: &NodeSignals<'_>,
        held: &NodeSignals<'_>,
    ) -> (Vec<Option<NodeStatistics>>, Vec<GateGroup>) {
        let circuit = self.circuit();
        let mut facts: Vec<Option<NodeStatistics>> = vec![None; circuit.nodes().count()];
        let mut groups: Vec<(Option<usize>, Vec<NodeId>)> = Vec::new();
        let mut waiting = VecDeque::from([(circuit.root(), None)]);
        while let Some((node, parent)) = waiting.pop_front() {
            if facts[node.index()].is_some() {
                continue;
            }
            let splice = self.model.splices().iter().rposition(|splice| splice.nodes.contains(&node));
            if splice.is_none() {
                waiting.extend(circuit.node(node).inputs().iter().map(|&input| (input, Some(node))));
            }
            let known = groups.iter().position(|(by, nodes)| *by == splice && held.are_within(ALIKE, nodes[0], node));
            let group = known.unwrap_or(groups.len());
            match known {
                Some(group) => groups[group].1.push(node),
                None => groups.push((splice, vec![node])),
            }
            let trues =
                TrainAndValidation { train: train.tally(train.of(node)), validation: held.tally(held.of(node)) };
            let accepted = ImageSubset::of(held.of(node), trues.validation.images());
            facts[node.index()] = Some(NodeStatistics { trues, group, parent, splice, accepted });
            pause().await;
        }
        let wrong = held.output().zip(&held.truth, |a, b| a ^ b);
        let mut judged = Vec::new();
        for (_, nodes) in groups {
            let [low, high] = [false, true].map(|value| held.output_with(&nodes, &held.everyone().all_or_none(value)));
            let decided = low.zip(&high, |a, b| a ^ b);
            let blamed = held.tally(&decided.zip(&wrong, |a, b| a & b));
            judged.push(GateGroup { nodes, decides: held.tally(&decided), blamed });
            pause().await;
        }
        (facts, judged)
    }
}

async fn explain(model: &DigitsModel, images: &[&DigitImage], rigour: Rigour) -> Result<Explanation, Limit> {
    let FrontAndBody { front, body } = FrontAndBody::of(&model.network);
    let mut points = Sample::new(front.width());
    images.iter().for_each(|image| points.push(&image.through(front), false));
    Explanation::of(&body, &points, &CircuitRequest { rigour, ..model.request() }, &Budget::PAGE).await
}

fn spreads(images: &[&DigitImage]) -> Vec<f64> {
    let mut moments = [[0.0; 2]; PIXELS];
    for image in images {
        for ([mean, square], shade) in moments.iter_mut().zip(image.pixels().map(f64::from)) {
            (*mean, *square) = (*mean + shade / images.len() as f64, *square + shade * shade / images.len() as f64);
        }
    }
    moments.iter().map(|[mean, square]| (square - mean * mean).max(0.0).sqrt()).collect()
}
