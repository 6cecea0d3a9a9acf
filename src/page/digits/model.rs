//! A trained network, and the repairs made to its circuit.

use serde::{Deserialize, Serialize};

use super::error::{DigitsError, DigitsModelError, malformed};
use super::image::{DigitImage, DigitSet, PIXELS};
use super::setup::{DigitsSetup, FrontAndBody};
use super::store::ImageStore;
use crate::analysis::{CircuitRequest, Extent, Form, usual_grid_side};
use crate::base::progress::Progress;
use crate::circuit::{Atom, Circuit, NodeId};
use crate::network::{Activation, Network};

pub const MOST_SPLICES: usize = 20;
const MOST_NODES: usize = 50_000;

/// The digits that a prosthetic is trained to accept and to reject. It never sees the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProstheticRole {
    pub accept: DigitSet,
    pub reject: DigitSet,
}

impl ProstheticRole {
    pub fn check(self) -> Result<(), DigitsError> {
        if self.accept.is_empty() || self.reject.is_empty() {
            Err(DigitsError::OneSidedRole)
        } else if self.accept.iter().any(|digit| self.reject.has(digit)) {
            Err(DigitsError::MixedRole)
        } else {
            Ok(())
        }
    }
}

/// A second network, whose label stands in for some nodes. Files and links each write it as an `N` of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice<N = Network> {
    pub nodes: Vec<NodeId>,
    pub role: ProstheticRole,
    pub prosthetic: N,
}

/// It holds its own copy of the circuit, so it still opens if circuits come to be built differently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplicedCircuit {
    pub circuit: Circuit,
    pub splices: Vec<Splice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DigitsModel {
    pub setup: DigitsSetup,
    pub network: Network,
    pub method: Form,
    pub surgery: Option<SplicedCircuit>,
}

impl DigitsModel {
    pub fn new(setup: DigitsSetup, network: Network) -> Self {
        Self { setup, network, method: Form::Paper, surgery: None }
    }

    /// Trains a new network on the first of the training images.
    pub async fn train(setup: DigitsSetup, library: &ImageStore, progress: &Progress) -> Result<Self, DigitsError> {
        let trainer = setup.course.trainer(&setup.images_in(library), setup.true_digits);
        let network = setup.course.train(trainer, progress).await.map_err(|_| DigitsError::Diverged)?;
        Ok(Self::new(setup, network))
    }

    pub fn splices(&self) -> &[Splice] {
        self.surgery.as_ref().map_or(&[], |surgery| &surgery.splices)
    }

    pub fn before_last_splice(&self) -> Self {
        let mut model = self.clone();
        model.surgery.take_if(|surgery| surgery.splices.pop().is_some() && surgery.splices.is_empty());
        model
    }

    /// Which circuit is asked of the layers behind the linear one.
    pub fn request(&self) -> CircuitRequest {
        let rank = self.network.hidden_widths().into_iter().take(2).min().unwrap_or(1);
        CircuitRequest { grid_side: Some(usual_grid_side(rank)), ..CircuitRequest::new(Extent::Space, self.method) }
    }

    /// An atom's weight on each pixel, which is its own pulled back through the linear layer, as a share of a large
    /// one. Each is multiplied by its pixel's spread, since the largest are on the rim, which few images touch.
    pub fn weight_picture(&self, atom: &Atom, spreads: &[f64]) -> Vec<f64> {
        let front = &self.network.layers()[0];
        let weight = |pixel: usize| {
            atom.weights.iter().enumerate().map(|(row, share)| share * front.row(row)[pixel]).sum::<f64>()
        };
        let weights: Vec<f64> = (0..PIXELS).map(|pixel| weight(pixel) * spreads[pixel]).collect();
        let mut sizes: Vec<f64> = weights.iter().map(|weight| weight.abs()).collect();
        let large = sizes.select_nth_unstable_by(PIXELS * 97 / 100, f64::total_cmp).1.max(f64::MIN_POSITIVE);
        weights.iter().map(|weight| (weight / large).clamp(-1.0, 1.0)).collect()
    }

    /// Every node's value on one image.
    pub fn values(&self, circuit: &Circuit, image: &DigitImage) -> Vec<bool> {
        let mut replaced = vec![None; circuit.nodes().count()];
        for splice in self.splices() {
            let label = FrontAndBody::of(&splice.prosthetic).label(image);
            splice.nodes.iter().for_each(|node| replaced[node.index()] = Some(label));
        }
        let point = image.through(&self.network.layers()[0]);
        circuit.fold(|node, values: &[bool]| {
            replaced[values.len()].unwrap_or_else(|| node.value(&point, |input| values[input.index()]))
        })
    }

    /// For one read from outside.
    pub fn check(&self) -> Result<(), DigitsModelError> {
        self.setup.check()?;
        if self.network.plan() != self.setup.course.plan() {
            return Err(malformed("its network does not have the layers that its setup names"));
        }
        let Some(SplicedCircuit { circuit, splices }) = &self.surgery else { return Ok(()) };
        if circuit.nodes().count() > MOST_NODES || !circuit.is_well_formed(self.setup.course.bottleneck) {
            return Err(malformed("its circuit is malformed"));
        }
        if !(1..=MOST_SPLICES).contains(&splices.len()) {
            return Err(malformed(format!("a spliced circuit has 1 to {MOST_SPLICES} splices")));
        }
        for Splice { nodes, role, prosthetic } in splices {
            role.check()?;
            if nodes.is_empty() || !nodes.iter().all(|&node| circuit.has(node)) {
                return Err(malformed("a splice names a gate that its circuit does not have"));
            }
            let has_front = prosthetic.hidden().first().is_some_and(|front| front.activation == Activation::Linear);
            if !has_front || (prosthetic.inputs(), prosthetic.outputs()) != (PIXELS, 1) {
                return Err(malformed("a prosthetic needs 784 inputs, a linear layer in front and one output"));
            }
        }
        Ok(())
    }
}
