//! Fully connected ReLU networks, in f64. The label of x is True where N(x) ≥ 0.

mod conditions;
mod cuboid;
mod file;
mod shape;
mod state;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

pub use conditions::{Conditions, NeuronRow, row_difference};
pub use cuboid::Cuboid;
pub use file::NetworkFile;
pub use shape::{HiddenWidths, TableWidths};
pub use state::{NeuronId, StateLayout, States};

/// The widest layer, and the most layers, that any network may have.
pub const MAX_WIDTH: usize = 4096;
pub const MAX_LAYERS: usize = 256;
/// The most weights that a file may hold.
pub const MAX_WEIGHTS: usize = 25_000_000;

/// What a layer does with its sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activation {
    /// Negative sums become 0.
    #[default]
    Relu,
    /// They pass unchanged.
    Linear,
}

/// A fully connected layer, which gives activation(weights·x + bias).
#[derive(Clone, Debug)]
pub struct Layer {
    /// One row per neuron.
    pub weights: Array2<f64>,
    /// One for each neuron.
    pub bias: Array1<f64>,
    /// It must be linear in the last layer.
    pub activation: Activation,
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        let same = |neuron: usize| {
            self.bias.get(neuron) == other.bias.get(neuron)
                && (0..self.inputs()).all(|input| self.weights[(neuron, input)] == other.weights[(neuron, input)])
        };
        // Not ndarray's own comparison, which is large for the page.
        (self.weights.dim(), self.bias.len(), self.activation)
            == (other.weights.dim(), other.bias.len(), other.activation)
            && (0..self.width()).all(same)
    }
}

impl Layer {
    /// The weights, row by row, and the biases.
    fn numbers(&self) -> [&[f64]; 2] {
        [self.weights.as_slice(), self.bias.as_slice()].map(|numbers| numbers.expect("layers are stored row by row"))
    }

    /// Arrays may come in any order of memory, and the analysis reads rows as slices.
    fn store_by_rows(&mut self) {
        if !self.weights.is_standard_layout() || !self.bias.is_standard_layout() {
            self.weights = Array2::from_shape_fn(self.weights.dim(), |place| self.weights[place]);
            self.bias = Array1::from_shape_fn(self.bias.len(), |neuron| self.bias[neuron]);
        }
    }

    pub(crate) fn inputs(&self) -> usize {
        self.weights.ncols()
    }

    pub(crate) fn width(&self) -> usize {
        self.weights.nrows()
    }

    /// One neuron's incoming weights.
    pub(crate) fn row(&self, neuron: usize) -> &[f64] {
        &self.numbers()[0][neuron * self.inputs()..][..self.inputs()]
    }

    /// The pre-activation of one neuron.
    pub(crate) fn sum(&self, neuron: usize, input: &[f64]) -> f64 {
        self.row(neuron).iter().zip(input).fold(self.bias[neuron], |sum, (weight, value)| sum + weight * value)
    }

    /// This layer applied to the output of the linear layer `earlier`.
    pub(crate) fn after(&self, earlier: &Layer) -> Layer {
        // Not ndarray's product, whose rounding depends on the platform.
        let weights = Array2::from_shape_fn((self.width(), earlier.inputs()), |(neuron, input)| {
            self.row(neuron).iter().enumerate().map(|(middle, weight)| weight * earlier.row(middle)[input]).sum()
        });
        let bias = Array1::from_shape_fn(self.width(), |neuron| self.sum(neuron, earlier.numbers()[1]));
        Layer { weights, bias, activation: self.activation }
    }
}

/// Why some layers do not make a network. Layers are counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum NetworkError {
    #[error("the network has no layers")]
    NoLayers,
    #[error("the network has {0} layers, and the limit is {MAX_LAYERS}")]
    TooDeep(usize),
    #[error("layer {0} must have 1 to {MAX_WIDTH} neurons and 1 to {MAX_WIDTH} inputs")]
    Width(usize),
    #[error("layer {layer}'s rows have {found} weights, but the layer before it has {expected} neurons")]
    Mismatch { layer: usize, found: usize, expected: usize },
    #[error("layer {layer} has {rows} rows of weights but {biases} biases: write one row per neuron")]
    Biases { layer: usize, rows: usize, biases: usize },
    #[error("layer {0} holds a number that is not finite")]
    NotFinite(usize),
    #[error("the last layer must be linear: remove its activation")]
    OutputActivation,
    #[error("the number of weights does not fit the layers' widths")]
    ParameterCount,
}

/// A fully connected ReLU network N. With one output, it labels x True where N(x) ≥ 0.
///
/// Its layers fit together, hold finite numbers only, and end in a linear one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PackedNetwork", into = "PackedNetwork")]
pub struct Network {
    layers: Vec<Layer>,
}

impl Network {
    /// Its layers, from the input to the output.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The number of its inputs.
    pub fn inputs(&self) -> usize {
        self.layers[0].inputs()
    }

    /// The number of its outputs.
    pub fn outputs(&self) -> usize {
        self.layers[self.layers.len() - 1].width()
    }
}

impl Network {
    pub(crate) fn from_layers(mut layers: Vec<Layer>) -> Result<Self, NetworkError> {
        layers.iter_mut().for_each(Layer::store_by_rows);
        let last = layers.last().ok_or(NetworkError::NoLayers)?;
        if layers.len() > MAX_LAYERS {
            return Err(NetworkError::TooDeep(layers.len()));
        }
        if last.activation != Activation::Linear {
            return Err(NetworkError::OutputActivation);
        }
        let mut expected = layers[0].inputs();
        for (number, layer) in (1..).zip(&layers) {
            if ![layer.width(), layer.inputs()].iter().all(|size| (1..=MAX_WIDTH).contains(size)) {
                return Err(NetworkError::Width(number));
            }
            if layer.bias.len() != layer.width() {
                return Err(NetworkError::Biases { layer: number, rows: layer.width(), biases: layer.bias.len() });
            }
            if layer.inputs() != expected {
                return Err(NetworkError::Mismatch { layer: number, found: layer.inputs(), expected });
            }
            if !layer.numbers().into_iter().flatten().all(|value| value.is_finite()) {
                return Err(NetworkError::NotFinite(number));
            }
            expected = layer.width();
        }
        Ok(Self { layers })
    }

    /// The inverse of [`Self::plan`] and [`Self::parameters`].
    pub(crate) fn from_parameters(plan: &NetworkPlan, parameters: &[f64]) -> Result<Self, NetworkError> {
        let mut rest = parameters;
        let mut inputs = plan.inputs;
        let mut layers = Vec::new();
        for &(width, activation) in &plan.layers {
            let stride = inputs.saturating_add(1);
            let (rows, later) =
                rest.split_at_checked(width.saturating_mul(stride)).ok_or(NetworkError::ParameterCount)?;
            if width == 0 {
                return Err(NetworkError::Width(layers.len() + 1));
            }
            layers.push(Layer {
                weights: Array2::from_shape_fn((width, inputs), |(neuron, input)| rows[neuron * stride + input]),
                bias: Array1::from_shape_fn(width, |neuron| rows[neuron * stride + inputs]),
                activation,
            });
            (rest, inputs) = (later, width);
        }
        if rest.is_empty() { Self::from_layers(layers) } else { Err(NetworkError::ParameterCount) }
    }

    pub(crate) fn plan(&self) -> NetworkPlan {
        NetworkPlan { inputs: self.inputs(), layers: self.layers.iter().map(|l| (l.width(), l.activation)).collect() }
    }

    /// Layer by layer and neuron by neuron: the weights, then the bias.
    pub(crate) fn parameters(&self) -> Vec<f64> {
        let mut parameters = Vec::with_capacity(self.parameter_count());
        for layer in &self.layers {
            for neuron in 0..layer.width() {
                parameters.extend_from_slice(layer.row(neuron));
                parameters.push(layer.bias[neuron]);
            }
        }
        parameters
    }

    pub(crate) fn parameter_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.weights.len() + layer.bias.len()).sum()
    }

    pub(crate) fn has(&self, neuron: NeuronId) -> bool {
        self.layers.get(neuron.layer()).is_some_and(|layer| neuron.index() < layer.width())
    }

    pub(crate) fn hidden(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 1]
    }

    pub(crate) fn hidden_neurons(&self) -> usize {
        self.hidden().iter().map(Layer::width).sum()
    }

    pub(crate) fn hidden_widths(&self) -> Vec<usize> {
        self.hidden().iter().map(Layer::width).collect()
    }

    /// The same function, with every hidden linear layer folded into the layer after it.
    pub(crate) fn folded(&self) -> Result<Self, NetworkError> {
        let mut layers: Vec<Layer> = Vec::new();
        for layer in &self.layers {
            let linear = layers.pop_if(|earlier| earlier.activation == Activation::Linear);
            layers.push(linear.map_or_else(|| layer.clone(), |earlier| layer.after(&earlier)));
        }
        Self::from_layers(layers)
    }

    /// A copy with one parameter changed. The place after a neuron's last weight is its bias.
    pub(crate) fn with_parameter(&self, neuron: NeuronId, place: usize, value: f64) -> Result<Self, NetworkError> {
        let mut layers = self.layers.clone();
        let layer = &mut layers[neuron.layer()];
        match layer.weights.get_mut((neuron.index(), place)) {
            Some(weight) => *weight = value,
            None => layer.bias[neuron.index()] = value,
        }
        Self::from_layers(layers)
    }

    /// A copy in which a hidden neuron is off for every input. Training cannot revive it, as it gets no gradient.
    pub(crate) fn with_neuron_off(&self, neuron: NeuronId) -> Self {
        let mut layers = self.layers.clone();
        for input in 0..layers[neuron.layer()].inputs() {
            layers[neuron.layer()].weights[(neuron.index(), input)] = 0.0;
        }
        layers[neuron.layer()].bias[neuron.index()] = -1.0;
        Self { layers }
    }

    /// N(x), after showing each layer's index and pre-activations to `visit`.
    pub(crate) fn trace(&self, input: &[f64], mut visit: impl FnMut(usize, &[f64])) -> f64 {
        let mut values = input.to_vec();
        let mut sums = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            sums.clear();
            sums.extend((0..layer.width()).map(|neuron| layer.sum(neuron, &values)));
            visit(index, &sums);
            if layer.activation == Activation::Relu {
                sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
            }
            std::mem::swap(&mut values, &mut sums);
        }
        values[0]
    }

    pub(crate) fn output(&self, input: &[f64]) -> f64 {
        self.trace(input, |_, _| ())
    }

    pub(crate) fn outputs_at(&self, input: &[f64]) -> Vec<f64> {
        let mut outputs = Vec::new();
        self.trace(input, |_, sums| sums.clone_into(&mut outputs));
        outputs
    }

    pub(crate) fn label(&self, input: &[f64]) -> bool {
        self.output(input) >= 0.0
    }

    /// With every output's sign changed, so that the lowest wins.
    pub(crate) fn negated(&self) -> Self {
        let mut layers = self.layers.clone();
        if let Some(last) = layers.last_mut() {
            (last.weights, last.bias) = (-&last.weights, -&last.bias);
        }
        Self { layers }
    }

    /// How many classes it tells apart. One output tells two.
    pub(crate) fn classes(&self) -> usize {
        self.outputs().max(2)
    }

    /// The place of the first highest output. With one output, it is 1 for True and 0 for False.
    pub(crate) fn class(&self, input: &[f64]) -> usize {
        let mut highest = 0;
        let output = self.trace(input, |_, sums| {
            highest = (0..sums.len()).fold(0, |best, place| if sums[place] > sums[best] { place } else { best });
        });
        if self.outputs() == 1 { usize::from(output >= 0.0) } else { highest }
    }

    /// The state of an input, and N there. A neuron is on where its pre-activation is ≥ 0.
    pub(crate) fn state(&self, layout: &StateLayout, input: &[f64]) -> (Vec<u64>, f64) {
        let mut state = vec![0; layout.words()];
        let output = self.trace(input, |layer, sums| {
            if layer < layout.depth() {
                for (index, _) in sums.iter().enumerate().filter(|(_, sum)| **sum >= 0.0) {
                    layout.switch_on(&mut state, NeuronId::new(layer, index));
                }
            }
        });
        (state, output)
    }
}

/// A network without its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetworkPlan {
    pub inputs: usize,
    /// Each layer's width and activation, the output layer included.
    pub layers: Vec<(usize, Activation)>,
}

/// A network as it crosses between page and worker.
#[derive(Serialize, Deserialize)]
struct PackedNetwork {
    plan: NetworkPlan,
    #[serde(with = "crate::base::bulk")]
    parameters: Vec<f64>,
}

impl From<Network> for PackedNetwork {
    fn from(network: Network) -> Self {
        Self { plan: network.plan(), parameters: network.parameters() }
    }
}

impl TryFrom<PackedNetwork> for Network {
    type Error = NetworkError;

    fn try_from(packed: PackedNetwork) -> Result<Self, NetworkError> {
        Self::from_parameters(&packed.plan, &packed.parameters)
    }
}
