//! Every node's value on every image of a set, 64 images to a word.

use serde::{Deserialize, Serialize};

use super::image::{DigitImage, DigitSet};
use super::model::Splice;
use super::setup::FrontAndBody;
use crate::base::bits::BitSet;
use crate::base::job::pause;
use crate::circuit::{Circuit, Node, NodeId};
use crate::network::Network;

/// The images that a network labels True.
pub async fn true_images(network: &Network, images: &[&DigitImage]) -> BitSet {
    let parts = FrontAndBody::of(network);
    let mut words = Vec::new();
    for images in images.chunks(1024) {
        words.extend(BitSet::of(images, |image| parts.label(image)).words());
        pause().await;
    }
    BitSet::from_words(words)
}

/// How many images of each digit pass some test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DigitCounts {
    pub passed: [u32; 10],
    pub of: [u32; 10],
}

impl DigitCounts {
    pub fn share(&self, digit: usize) -> f64 {
        f64::from(self.passed[digit]) / f64::from(self.of[digit].max(1))
    }

    pub fn overall(&self) -> f64 {
        f64::from(self.passed.iter().sum::<u32>()) / self.images().max(1) as f64
    }

    pub fn images(&self) -> usize {
        self.of.iter().sum::<u32>() as usize
    }
}

pub struct NodeSignals<'a> {
    circuit: &'a Circuit,
    images: &'a [&'a DigitImage],
    digits: [BitSet; 10],
    totals: [u32; 10],
    pub truth: BitSet,
    values: Vec<BitSet>,
    /// Nodes that a prosthetic has replaced.
    replaced: Vec<bool>,
}

impl<'a> NodeSignals<'a> {
    pub async fn new(
        network: &Network,
        circuit: &'a Circuit,
        images: &'a [&'a DigitImage],
        true_digits: DigitSet,
    ) -> Self {
        let points: Vec<Vec<f64>> = images.iter().map(|image| image.through(&network.layers()[0])).collect();
        let truth = BitSet::of(images, |image| true_digits.has(image.digit));
        let mut values: Vec<BitSet> = Vec::new();
        for (_, node) in circuit.nodes() {
            values.push(node.true_points(&points, &values));
            pause().await;
        }
        let digits = std::array::from_fn(|digit| BitSet::of(images, |image| image.digit == digit));
        let totals = std::array::from_fn(|digit| images.iter().filter(|image| image.digit == digit).count() as u32);
        Self { circuit, images, digits, totals, truth, replaced: vec![false; values.len()], values }
    }

    pub fn of(&self, node: NodeId) -> &BitSet {
        &self.values[node.index()]
    }

    /// All the images.
    pub fn everyone(&self) -> BitSet {
        BitSet::full(self.images.len())
    }

    pub fn output(&self) -> &BitSet {
        self.of(self.circuit.root())
    }

    pub fn tally(&self, bits: &BitSet) -> DigitCounts {
        let count = |digit: &BitSet| digit.shared(bits) as u32;
        DigitCounts { passed: self.digits.each_ref().map(count), of: self.totals }
    }

    pub fn agreement(&self, a: &BitSet, b: &BitSet) -> DigitCounts {
        self.tally(&a.zip(b, |a, b| !(a ^ b)))
    }

    pub fn accuracy(&self, labels: &BitSet) -> DigitCounts {
        self.agreement(labels, &self.truth)
    }

    /// Whether two nodes differ on at most this share of each digit's images.
    pub fn are_within(&self, share: f64, a: NodeId, b: NodeId) -> bool {
        self.digits.iter().zip(self.totals).all(|(digit, total)| {
            let words = digit.words().iter().zip(self.of(a).words()).zip(self.of(b).words());
            f64::from(words.map(|((digit, a), b)| (digit & (a ^ b)).count_ones()).sum::<u32>())
                <= share * f64::from(total)
        })
    }

    /// The output if some nodes had other values.
    pub fn output_with(&self, nodes: &[NodeId], bits: &BitSet) -> BitSet {
        self.changes(nodes, bits).pop().flatten().unwrap_or_else(|| self.output().clone())
    }

    /// Makes some splices, and gives the accuracy before each and after the last.
    pub async fn splice(&mut self, splices: &[Splice]) -> Vec<DigitCounts> {
        let mut accuracies = vec![self.accuracy(self.output())];
        for Splice { nodes, prosthetic, .. } in splices {
            let changes = self.changes(nodes, &true_images(prosthetic, self.images).await);
            for (value, change) in self.values.iter_mut().zip(changes) {
                change.into_iter().for_each(|change| *value = change);
            }
            nodes.iter().for_each(|node| self.replaced[node.index()] = true);
            accuracies.push(self.accuracy(self.output()));
        }
        accuracies
    }

    fn changes(&self, nodes: &[NodeId], bits: &BitSet) -> Vec<Option<BitSet>> {
        let mut changes = vec![None; self.values.len()];
        nodes.iter().for_each(|node| changes[node.index()] = Some(bits.clone()));
        for (id, node) in self.circuit.nodes() {
            if let Node::Gate(op, inputs) = node
                && changes[id.index()].is_none()
                && !self.replaced[id.index()]
                && inputs.iter().any(|input| changes[input.index()].is_some())
            {
                let values = inputs.iter().map(|&input| changes[input.index()].as_ref().unwrap_or(self.of(input)));
                changes[id.index()] = Some(op.join(&self.everyone(), values));
            }
        }
        changes
    }
}
