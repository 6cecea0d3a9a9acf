//! A box's inputs that vary, as the only inputs of a network.

use crate::circuit::Atom;
use crate::network::{Activation, Conditions, Cuboid, Layer, NeuronRow};

/// The inputs of a box that are not held at one value. If all are, one that nothing depends on takes their place.
pub struct FreeInputs<'a> {
    whole: &'a Cuboid,
    places: Vec<usize>,
}

impl<'a> FreeInputs<'a> {
    pub fn of(whole: &'a Cuboid) -> Self {
        Self { whole, places: (0..whole.inputs()).filter(|&input| whole.min[input] < whole.max[input]).collect() }
    }

    pub fn are_all(&self) -> bool {
        self.places.len() == self.whole.inputs()
    }

    pub fn bounds(&self) -> Cuboid {
        let ends = |ends: &[f64]| self.places.iter().map(|&input| ends[input]).collect();
        match self.places[..] {
            [] => Cuboid { min: vec![0.0], max: vec![1.0] },
            _ => Cuboid { min: ends(&self.whole.min), max: ends(&self.whole.max) },
        }
    }

    /// The conditions behind a layer that fills in the held values, which rounds nothing.
    pub fn conditions(&self, conditions: &Conditions) -> Conditions {
        let mut conditions = conditions.clone();
        if !self.are_all() {
            let count = self.places.len().max(1);
            let mut rows: Vec<NeuronRow> =
                self.whole.min.iter().map(|&held| [vec![0.0; count], vec![held]].concat()).collect();
            for (free, &input) in self.places.iter().enumerate() {
                (rows[input][free], rows[input][count]) = (1.0, 0.0);
            }
            conditions.hidden.insert(0, Layer::of_rows(&rows, Activation::Linear));
        }
        conditions
    }

    pub fn whole_input(&self, free: &[f64]) -> Vec<f64> {
        self.spread(free, self.whole.min.clone())
    }

    pub fn whole_atom(&self, atom: &Atom) -> Atom {
        Atom { weights: self.spread(&atom.weights, vec![0.0; self.whole.inputs()]), bias: atom.bias }
    }

    fn spread(&self, free: &[f64], mut all: Vec<f64>) -> Vec<f64> {
        self.places.iter().zip(free).for_each(|(&input, &value)| all[input] = value);
        all
    }
}
