//! The picture of a network with one input: N as a broken line, and each neuron's output beneath it.
//!
//! It is drawn in the plane. N lies between −1 and 1 on the second axis, and the neurons have the room below that.

use super::Frame;
use crate::base::geometry::{Bounds, Point, Scope};
use crate::base::order::sort_by_number;
use crate::network::NeuronId;

/// With more hidden neurons than this, those of a layer share a row.
const MOST_ROWS: usize = 10;

/// A function of the input, as a line through its corners.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrokenLine {
    pub points: Vec<Point>,
    /// The places where a neuron switches. On a neuron's own line, they are those of that neuron.
    pub kinks: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NetworkGraph {
    /// The value of N that is drawn at 1.
    pub height: f64,
    pub output: BrokenLine,
    pub ramps: Vec<(NeuronId, BrokenLine)>,
    /// Where the neurons are drawn.
    pub strip: Bounds,
}

impl Frame {
    /// The graph over the analysed part of `window`, if the network has one input.
    pub fn graph(&self, window: &Bounds) -> Option<NetworkGraph> {
        let (network, bounds) = (&self.question.network, &self.question.data.bounds);
        let regions = &self.structure().filter(|_| network.inputs() == 1)?.regions;
        let reach = if self.question.scope == Scope::Box { bounds } else { window };
        let [left, right] = [window.min[0].max(reach.min[0]), window.max[0].min(reach.max[0])];
        let corners = regions.ids().flat_map(|cell| regions.polygon(cell)).filter(|corner| corner.is_finite());
        let mut places: Vec<f64> = corners.map(|corner| corner.point()[0]).chain([left, right]).collect();
        places.retain(|x| (left..=right).contains(x));
        sort_by_number(&mut places, |x| *x);
        places.dedup();

        let depth = network.hidden().len();
        let neurons: Vec<NeuronId> =
            regions.states.layout().neurons().filter(|neuron| neuron.layer() < depth).collect();
        let mut outputs = vec![Vec::new(); neurons.len()];
        let planar = self.question.planar();
        let values_at = |&x: &f64| {
            let mut rows = outputs.iter_mut();
            planar.trace(&[x], |_, sums| sums.iter().zip(&mut rows).for_each(|(sum, row)| row.push(sum.max(0.0))))
        };
        let values: Vec<f64> = places.iter().map(values_at).collect();

        let line = |values: &[f64], [floor, room]: [f64; 2], switching: Option<NeuronId>| {
            let scale = room / height_of(values);
            let points: Vec<Point> = places.iter().zip(values).map(|(&x, value)| [x, floor + scale * value]).collect();
            let folds = regions.folds.iter().filter(|fold| switching.is_none_or(|neuron| neuron == fold.neuron));
            let kink =
                |[x, _]: Point| points.get(places.partition_point(|&place| place < x - 1e-9)).filter(|_| x > left);
            let kinks = folds.filter_map(|fold| kink(window.clip_segment(fold.ends)?[0])).copied().collect();
            BrokenLine { points, kinks }
        };
        let strip = Bounds { min: [window.min[0], bounds.min[1]], max: [window.max[0], -1.1] };
        let has_own_row = neurons.len() <= MOST_ROWS;
        let pitch = strip.size()[1] / (if has_own_row { neurons.len() } else { depth } as f64 + 0.3);
        let ramp = |(index, &neuron): (usize, &NeuronId)| {
            let row = if has_own_row { index } else { neuron.layer() };
            (neuron, line(&outputs[index], [strip.max[1] - (row + 1) as f64 * pitch, 0.85 * pitch], Some(neuron)))
        };
        let ramps = neurons.iter().enumerate().map(ramp).collect();
        Some(NetworkGraph { height: height_of(&values), output: line(&values, [0.0, 1.0], None), ramps, strip })
    }
}

fn height_of(values: &[f64]) -> f64 {
    Some(super::largest_size(values.iter().copied())).filter(|&largest| largest > 1e-100).unwrap_or(1.0)
}
