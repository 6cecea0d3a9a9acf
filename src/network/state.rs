//! States: which hidden neurons are on, as bits. Each layer starts a new 64-bit word.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A neuron, by its layer and its place there, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct NeuronId {
    layer: u32,
    index: u32,
}

impl NeuronId {
    pub fn new(layer: usize, index: usize) -> Self {
        Self { layer: layer as u32, index: index as u32 }
    }

    pub fn layer(self) -> usize {
        self.layer as usize
    }

    pub fn index(self) -> usize {
        self.index as usize
    }

    pub fn name(self) -> String {
        format!("Neuron {} of layer {}", self.index + 1, self.layer + 1)
    }

    /// What one of its inputs is called in formulas: x and y, or h₁, h₂ and so on for the layer before.
    pub fn input_name(self, input: usize) -> String {
        match (self.layer, input) {
            (0, 0) => "x".to_owned(),
            (0, 1) => "y".to_owned(),
            _ => format!("h{}", crate::base::text::subscript(input + 1)),
        }
    }
}

/// Where each hidden layer's bits lie in a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateLayout {
    widths: Vec<usize>,
    starts: Vec<usize>,
}

impl StateLayout {
    pub fn new(widths: Vec<usize>) -> Self {
        let mut starts = vec![0];
        for (layer, width) in widths.iter().enumerate() {
            starts.push(starts[layer] + width.div_ceil(64));
        }
        Self { widths, starts }
    }

    pub fn widths(&self) -> &[usize] {
        &self.widths
    }

    pub fn depth(&self) -> usize {
        self.widths.len()
    }

    /// Words in a state. Never 0, so that states can be counted even without a hidden layer.
    pub fn words(&self) -> usize {
        self.starts[self.depth()].max(1)
    }

    pub fn words_of(&self, layer: usize) -> Range<usize> {
        self.starts[layer]..self.starts[layer + 1]
    }

    pub fn is_on(&self, state: &[u64], neuron: NeuronId) -> bool {
        state[self.starts[neuron.layer()] + neuron.index() / 64] >> (neuron.index() % 64) & 1 == 1
    }

    pub fn switch_on(&self, state: &mut [u64], neuron: NeuronId) {
        state[self.starts[neuron.layer()] + neuron.index() / 64] |= 1 << (neuron.index() % 64);
    }

    pub fn set(&self, state: &mut [u64], neuron: NeuronId, is_on: bool) {
        let word = &mut state[self.starts[neuron.layer()] + neuron.index() / 64];
        *word = *word & !(1 << (neuron.index() % 64)) | u64::from(is_on) << (neuron.index() % 64);
    }

    pub fn neurons(&self) -> impl Iterator<Item = NeuronId> {
        let layers = self.widths.iter().enumerate();
        layers.flat_map(|(layer, &width)| (0..width).map(move |index| NeuronId::new(layer, index)))
    }
}

/// A list of states of one network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct States {
    layout: StateLayout,
    #[serde(with = "crate::base::bulk")]
    words: Vec<u64>,
}

impl States {
    pub fn new(layout: StateLayout) -> Self {
        Self { layout, words: Vec::new() }
    }

    pub fn layout(&self) -> &StateLayout {
        &self.layout
    }

    #[inline(always)]
    pub fn push(&mut self, state: &[u64]) {
        // In wasm, copying a short slice at once is a slow call.
        state.iter().for_each(|&word| self.words.push(word));
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.layout.words()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn get(&self, index: usize) -> &[u64] {
        &self.words[index * self.layout.words()..][..self.layout.words()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.layout.words())
    }

    /// Whether two lists without repeats hold the same states.
    pub fn is_same_set(&self, other: &Self) -> bool {
        let known: std::collections::BTreeSet<&[u64]> = self.iter().collect();
        self.len() == other.len() && other.iter().all(|state| known.contains(state))
    }

    pub fn position(&self, state: &[u64]) -> Option<usize> {
        self.iter().position(|known| known == state)
    }
}
