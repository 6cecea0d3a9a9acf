//! A digit network's short circuits: a few atoms on the linear layer's outputs, fitted to the network's labels.
//!
//! Training images alone fit them and choose the usual size. Validation and test images only score them.

use serde::{Deserialize, Serialize};

use super::error::DigitsError;
use super::image::DigitImage;
use super::model::DigitsModel;
use super::setup::FrontAndBody;
use super::signals::{DigitCounts, NodeSignals, true_images};
use super::statistics::TrainAndValidation;
use super::store::{FIRST_IMAGES, ImageSet, ImageStore, PREVIEW_IMAGES};
use super::subset::ImageSubset;
use super::words::{accuracy, describe};
use crate::analysis::short::{LEAST_ROWS, ShortCircuit, ShortOptions, ShortPath};
use crate::base::progress::Progress;
use crate::base::text::{counted, grouped, truth};
use crate::circuit::{Circuit, Node, NodeId};

/// As many as one diagram holds.
pub const MOST_ATOMS: usize = 12;

/// One short circuit, with what its nodes do. It only approximates the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortDigitCircuit {
    /// A tree, whose atoms take the linear layer's outputs.
    pub circuit: Circuit,
    /// The validation images on which it gives the network's label.
    pub agreement: DigitCounts,
    /// For each node, the images on which it is True.
    pub trues: Vec<TrainAndValidation<DigitCounts>>,
    /// For each node, which validation images those are.
    pub accepted: Vec<ImageSubset>,
}

/// Short circuits of ever more atoms, for a network without its prosthetics.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortDigitCircuits {
    pub stops: Vec<ShortDigitCircuit>,
    /// The place of the smallest that does about as well as any, on training images that were not fitted.
    pub usual: usize,
}

impl ShortDigitCircuits {
    /// It fits them to no more than [`FIRST_IMAGES`], so they do not depend on what else has been loaded. The linear
    /// layer's `later_outputs` stand in for the images after those of a preview.
    pub async fn fit(
        model: &DigitsModel,
        library: &ImageStore,
        later_outputs: &[f64],
        progress: &Progress,
    ) -> Result<Self, DigitsError> {
        let train = library.first(ImageSet::Train, model.setup.images.min(FIRST_IMAGES[0]));
        if train.len() < LEAST_ROWS {
            return Err(DigitsError::NoImages);
        }
        let FrontAndBody { front, body } = FrontAndBody::of(&model.network);
        let points: Vec<Vec<f64>> = train.iter().map(|image| image.through(front)).collect();
        let later = later_outputs.chunks(front.width()).skip(train.len().saturating_sub(PREVIEW_IMAGES[0]));
        let rows: Vec<&[f64]> = points.iter().map(Vec::as_slice).chain(later).collect();
        // An atom is shown as a picture, so it is no harder to read for using all its inputs.
        let options = ShortOptions { atoms: MOST_ATOMS, terms: front.width() };
        let path = ShortPath::fit(&body, &rows, &options, progress).await;

        let validation = library.all(ImageSet::Validation);
        let labels = true_images(&model.network, &validation).await;
        let mut stops = Vec::new();
        for circuit in path.stops.iter().map(as_circuit) {
            let seen = signals(model, &circuit, &train).await;
            let unseen = signals(model, &circuit, &validation).await;
            let tally = |(node, _): (NodeId, &Node)| TrainAndValidation {
                train: seen.tally(seen.of(node)),
                validation: unseen.tally(unseen.of(node)),
            };
            stops.push(ShortDigitCircuit {
                agreement: unseen.agreement(&labels, unseen.output()),
                trues: circuit.nodes().map(tally).collect(),
                accepted: circuit.nodes().map(|(node, _)| ImageSubset::of(unseen.of(node), validation.len())).collect(),
                circuit: circuit.clone(),
            });
        }
        Ok(Self { stops, usual: path.usual })
    }

    /// The place of the largest with at most so many atoms, or of the usual one.
    pub fn place_of(&self, atoms: Option<usize>) -> usize {
        atoms.map_or(self.usual, |most| self.stops.iter().rposition(|stop| stop.atoms() <= most).unwrap_or(0))
    }
}

/// With two classes there is at most one case, and it is for True.
fn as_circuit(short: &ShortCircuit) -> Circuit {
    short.cases.first().map_or_else(|| Circuit::constant(short.otherwise == 1), |case| case.circuit.clone())
}

async fn signals<'a>(model: &DigitsModel, circuit: &'a Circuit, images: &'a [&'a DigitImage]) -> NodeSignals<'a> {
    NodeSignals::new(&model.network, circuit, images, model.setup.true_digits).await
}

impl ShortDigitCircuit {
    pub fn atoms(&self) -> usize {
        self.circuit.size().atoms
    }

    /// The nodes on the longest way from the output to an atom.
    pub fn levels(&self) -> usize {
        let deepest = |node: &Node, levels: &[usize]| node.inputs().iter().map(|input| levels[input.index()]).max();
        self.circuit.fold(|node, levels| 1 + deepest(node, levels).unwrap_or(0))[self.circuit.root().index()]
    }

    /// The images on which it gives the network's label, and those on which it is right.
    pub async fn score(&self, model: &DigitsModel, images: &[&DigitImage]) -> [DigitCounts; 2] {
        let signals = signals(model, &self.circuit, images).await;
        let labels = true_images(&model.network, images).await;
        [signals.agreement(&labels, signals.output()), signals.accuracy(signals.output())]
    }

    /// "a circuit of 5 linear classifiers"
    pub fn what_it_is(&self) -> String {
        match self.atoms() {
            0 => format!("the constant {}", truth(self.circuit.label(&[]))),
            1 => "one linear classifier".to_owned(),
            atoms => format!("a circuit of {atoms} linear classifiers"),
        }
    }

    /// How close it is, and where that was measured.
    pub fn verdict(&self) -> String {
        format!("agrees on {} of {} unseen images", accuracy(&self.agreement), grouped(self.agreement.images()))
    }

    /// "An AND of 3 inputs: True for 5 and 8"
    pub fn describe(&self, node: NodeId) -> String {
        let kind = match self.circuit.node(node) {
            _ if node == self.circuit.root() => "The answer".to_owned(),
            Node::Atom(_) => "An atom".to_owned(),
            Node::Gate(op, inputs) => format!("An {} of {}", op.name(), counted(inputs.len(), "input")),
        };
        format!("{kind}: {}", describe(&self.trues[node.index()].validation))
    }
}
