//! Where a compiled network's neurons are drawn, and what each is for.

use crate::base::geometry::Point;
use crate::circuit::{CompiledNetwork, NeuronDuty, NodeId};

/// Places are shares of the picture's width and height. The inputs are at the bottom, as a circuit's atoms are.
#[derive(Clone, Debug, PartialEq)]
pub struct CompiledDiagram {
    /// The inputs, the hidden layers and the output.
    pub layers: Vec<Vec<DiagramNeuron>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DiagramNeuron {
    pub at: Point,
    pub duty: NeuronDuty,
    /// Where each weight that is not 0 comes from, and whether it is positive.
    pub wires: Vec<(Point, bool)>,
}

impl CompiledDiagram {
    /// `root` is the node that the output stands for.
    pub fn of(CompiledNetwork { network, duties }: &CompiledNetwork, root: NodeId) -> Self {
        let rows = network.layers().len() + 1;
        let place = |row: usize, index: usize, width: usize| {
            [(index as f64 + 0.5) / width as f64, 1.0 - (row as f64 + 0.5) / rows as f64]
        };
        let plain = |node| NeuronDuty { node, chooses: None };
        let input = |index| DiagramNeuron { at: place(0, index, 2), duty: plain(None), wires: Vec::new() };
        let mut layers = vec![vec![input(0), input(1)]];
        for (row, layer) in network.layers().iter().enumerate() {
            let neuron = |index: usize| {
                let weights = layers[row].iter().zip(layer.row(index)).filter(|(_, weight)| **weight != 0.0);
                DiagramNeuron {
                    at: place(row + 1, index, layer.width()),
                    duty: duties.get(row).map_or(plain(Some(root)), |duties| duties[index]),
                    wires: weights.map(|(from, weight)| (from.at, *weight > 0.0)).collect(),
                }
            };
            layers.push((0..layer.width()).map(neuron).collect());
        }
        Self { layers }
    }
}
