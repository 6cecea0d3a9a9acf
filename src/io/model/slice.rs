//! A plane through a model's inputs: two vary, and the others are held.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::{ModelError, ModelInput};
use crate::base::geometry::{Bounds, BoundsError};
use crate::classifier::{Categories, Classifier, Column, Encoding, Schema};
use crate::network::{Layer, Network};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SliceAxis {
    pub input: usize,
    pub range: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputSlice {
    pub axes: [SliceAxis; 2],
    /// A value for every input. Those of the two axes are not used.
    pub held: Vec<f64>,
}

impl ModelInput {
    /// The file's centre if it is in range, or else the middle of the range, or else 0.
    fn usual_value(&self) -> f64 {
        let centre = self.centre.filter(|centre| self.range.is_none_or(|[low, high]| (low..=high).contains(centre)));
        centre.or(self.range.map(|[low, high]| low.midpoint(high))).unwrap_or(0.0)
    }
}

impl InputSlice {
    /// With the file's ranges, and the other inputs at their usual values.
    pub fn new(inputs: &[ModelInput], varied: [usize; 2]) -> Self {
        let axes = varied.map(|input| SliceAxis { input, range: inputs.get(input).and_then(|input| input.range) });
        Self { axes, held: inputs.iter().map(ModelInput::usual_value).collect() }
    }

    /// The box, if both axes have a range.
    pub fn bounds(&self) -> Result<Option<Bounds>, BoundsError> {
        let ranges = self.axes[0].range.zip(self.axes[1].range);
        ranges.map(|([left, right], [bottom, top])| Bounds::new([left, bottom], [right, top])).transpose()
    }

    /// The classifier of the two axes.
    pub fn apply(&self, classifier: &Classifier) -> Result<Classifier, ModelError> {
        let Classifier { schema, network, ties } = classifier;
        let varied = self.axes.map(|axis| axis.input);
        if varied[0] == varied[1] || varied.iter().any(|&input| input >= network.inputs()) {
            return Err(ModelError::Choice("a slice needs two different inputs of the model"));
        }
        if self.held.len() != network.inputs() || !self.held.iter().all(|value| value.is_finite()) {
            return Err(ModelError::Choice("each held input needs a finite value"));
        }
        let mut origin = self.held.clone();
        varied.iter().for_each(|&input| origin[input] = 0.0);
        let mut layers = network.layers().to_vec();
        let first = &network.layers()[0];
        layers[0] = Layer {
            weights: Array2::from_shape_fn((first.width(), 2), |(neuron, axis)| first.row(neuron)[varied[axis]]),
            bias: Array1::from_shape_fn(first.width(), |neuron| first.sum(neuron, &origin)),
            activation: first.activation,
        };
        let columns = varied.into_iter().filter_map(|input| column_of(schema, input)).collect();
        Ok(Classifier {
            schema: Schema { columns, ..schema.clone() },
            network: Network::from_layers(layers)?,
            ties: *ties,
        })
    }
}

/// The column that gives one input and no other. One category of several is 1 for that value, and 0 for any other.
fn column_of(schema: &Schema, input: usize) -> Option<Column> {
    let (column, inputs) = schema.span_of(input)?;
    let place = input - inputs.start;
    let encoding = match &column.encoding {
        Encoding::Categories(all) => Encoding::Categories(Categories {
            values: vec![all.values[place].clone()],
            missing: (all.missing == Some(place)).then_some(0),
            takes_unknown: true,
            spellings: all
                .spellings
                .iter()
                .filter(|(_, at)| **at == place)
                .map(|(text, _)| (text.clone(), 0))
                .collect(),
        }),
        Encoding::Unread(_) => Encoding::Unread(1),
        numbers => numbers.clone(),
    };
    Some(Column { encoding, ..column.clone() })
}
