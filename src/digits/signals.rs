//! Every node's value on every image of a set, 64 images to a word.

use serde::{Deserialize, Serialize};

use super::image::{Digits, Image};
use super::model::Splice;
use super::setup::Halves;
use crate::circuit::{Circuit, Node, NodeId, Op};
use crate::job::pause;
use crate::network::Network;

/// One bit for each image. Those past the last image mean nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Bits(Vec<u64>);

impl Bits {
    fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let word = |items: &[T]| items.iter().rev().fold(0, |word, item| word << 1 | u64::from(test(item)));
        Self(items.chunks(64).map(word).collect())
    }

    pub async fn labels(network: &Network, images: &[&Image]) -> Self {
        let (halves, mut words) = (Halves::of(network), Vec::new());
        for images in images.chunks(1024) {
            words.extend(Self::of(images, |image| halves.label(image)).0);
            pause().await;
        }
        Self(words)
    }

    pub fn get(&self, image: usize) -> bool {
        self.0[image / 64] >> (image % 64) & 1 == 1
    }

    pub fn filled(&self, value: bool) -> Self {
        Self(vec![if value { !0 } else { 0 }; self.0.len()])
    }

    pub fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&own, &other)| join(own, other)).collect())
    }
}

/// How many images of each digit pass some test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub passed: [u32; 10],
    pub of: [u32; 10],
}

impl Tally {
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

pub struct Signals<'a> {
    circuit: &'a Circuit,
    images: &'a [&'a Image],
    digits: [Bits; 10],
    totals: [u32; 10],
    pub truth: Bits,
    values: Vec<Bits>,
    /// Nodes that a prosthetic has replaced.
    replaced: Vec<bool>,
}

impl<'a> Signals<'a> {
    pub async fn new(network: &Network, circuit: &'a Circuit, images: &'a [&'a Image], true_digits: Digits) -> Self {
        let points: Vec<Vec<f64>> = images.iter().map(|image| image.through(&network.layers()[0])).collect();
        let truth = Bits::of(images, |image| true_digits.has(image.digit));
        let mut values: Vec<Bits> = Vec::new();
        for (_, node) in circuit.nodes() {
            values.push(match node {
                Node::Atom(atom) => Bits::of(&points, |point| atom.value(point) >= 0.0),
                Node::Gate(op, inputs) => gate(*op, &truth, inputs.iter().map(|input| &values[input.index()])),
            });
            pause().await;
        }
        let digits = std::array::from_fn(|digit| Bits::of(images, |image| image.digit == digit));
        let totals = std::array::from_fn(|digit| images.iter().filter(|image| image.digit == digit).count() as u32);
        Self { circuit, images, digits, totals, truth, replaced: vec![false; values.len()], values }
    }

    pub fn of(&self, node: NodeId) -> &Bits {
        &self.values[node.index()]
    }

    pub fn output(&self) -> &Bits {
        self.of(self.circuit.root())
    }

    pub fn tally(&self, bits: &Bits) -> Tally {
        let count = |digit: &Bits| digit.0.iter().zip(&bits.0).map(|(a, b)| (a & b).count_ones()).sum();
        Tally { passed: self.digits.each_ref().map(count), of: self.totals }
    }

    pub fn agreement(&self, a: &Bits, b: &Bits) -> Tally {
        self.tally(&a.zip(b, |a, b| !(a ^ b)))
    }

    pub fn accuracy(&self, labels: &Bits) -> Tally {
        self.agreement(labels, &self.truth)
    }

    /// Whether two nodes differ on at most this share of each digit's images.
    pub fn are_within(&self, share: f64, a: NodeId, b: NodeId) -> bool {
        self.digits.iter().zip(self.totals).all(|(digit, total)| {
            let words = digit.0.iter().zip(&self.of(a).0).zip(&self.of(b).0);
            f64::from(words.map(|((digit, a), b)| (digit & (a ^ b)).count_ones()).sum::<u32>())
                <= share * f64::from(total)
        })
    }

    /// The output if some nodes had other values.
    pub fn output_with(&self, nodes: &[NodeId], bits: &Bits) -> Bits {
        self.changes(nodes, bits).pop().flatten().unwrap_or_else(|| self.output().clone())
    }

    /// Makes some splices, and gives the accuracy before each and after the last.
    pub async fn splice(&mut self, splices: &[Splice]) -> Vec<Tally> {
        let mut accuracies = vec![self.accuracy(self.output())];
        for Splice { nodes, prosthetic, .. } in splices {
            let changes = self.changes(nodes, &Bits::labels(prosthetic, self.images).await);
            for (value, change) in self.values.iter_mut().zip(changes) {
                change.into_iter().for_each(|change| *value = change);
            }
            nodes.iter().for_each(|node| self.replaced[node.index()] = true);
            accuracies.push(self.accuracy(self.output()));
        }
        accuracies
    }

    fn changes(&self, nodes: &[NodeId], bits: &Bits) -> Vec<Option<Bits>> {
        let mut changes = vec![None; self.values.len()];
        nodes.iter().for_each(|node| changes[node.index()] = Some(bits.clone()));
        for (id, node) in self.circuit.nodes() {
            if let Node::Gate(op, inputs) = node
                && changes[id.index()].is_none()
                && !self.replaced[id.index()]
                && inputs.iter().any(|input| changes[input.index()].is_some())
            {
                let values = inputs.iter().map(|&input| changes[input.index()].as_ref().unwrap_or(self.of(input)));
                changes[id.index()] = Some(gate(*op, bits, values));
            }
        }
        changes
    }
}

fn gate<'a>(op: Op, like: &Bits, inputs: impl Iterator<Item = &'a Bits>) -> Bits {
    let mut value = like.filled(op.neutral());
    for input in inputs {
        let words = value.0.iter_mut().zip(&input.0);
        match op {
            Op::And => words.for_each(|(word, input)| *word &= input),
            Op::Or => words.for_each(|(word, input)| *word |= input),
        }
    }
    value
}
