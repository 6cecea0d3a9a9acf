//! Where a network's neurons go in a panel: a row for each layer, from the inputs down to the outputs.

use crate::base::geometry::Point;
use crate::network::{NetworkPlan, NeuronId};

/// Room on the left for the style of each layer's lines.
pub const GUTTER: f64 = 18.0;
/// Only a layer wider than this may take several rows.
const UNBROKEN_ROW: usize = 12;
/// The least and the most room between two layers, in rows.
const GAPS: [f64; 2] = [0.5, 2.2];
/// The least room for all the wires together, in rows, so that a shallow network's weights can be written on them.
const WIRE_ROWS: f64 = 4.8;
const WIDEST_STRIDE: f64 = 2.4;
const LARGEST_PITCH: f64 = 96.0;

/// The places of a network's tiles, in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkLayout {
    /// The top left corners of the inputs' tiles.
    pub inputs: Vec<Point>,
    /// Each neuron's top left corner, layer by layer, with the output last.
    pub places: Vec<(NeuronId, Point)>,
    /// The side of a tile.
    pub tile: f64,
    /// The height that the wires between two layers have.
    pub wire_room: f64,
    pub size: Point,
}

impl NetworkLayout {
    /// With tiles as large as `size` allows.
    pub fn new(plan: &NetworkPlan, size: Point) -> Self {
        let widths: Vec<usize> = [plan.inputs].into_iter().chain(plan.layers.iter().map(|layer| layer.0)).collect();
        let gaps = (widths.len() - 1) as f64;
        let rows_of = |longest: usize| widths.iter().map(|width| width.div_ceil(longest)).sum::<usize>() as f64;
        let pitch_of = |longest| {
            ((size[0] - GUTTER) / longest as f64).min(size[1] / (rows_of(longest) + (GAPS[0] * gaps).max(WIRE_ROWS)))
        };
        let widest = widths.iter().fold(2, |widest, &width| width.max(widest));
        let better = |best, other| if pitch_of(other) > pitch_of(best) { other } else { best };
        let longest = (UNBROKEN_ROW..widest).rev().fold(widest, better);
        let pitch = pitch_of(longest).clamp(3.0, LARGEST_PITCH).floor();
        let tile = (0.86 * pitch).floor();
        let spare = size[1] - rows_of(longest) * pitch;
        let gap = (spare / gaps).clamp(0.0, GAPS[1] * pitch).floor();

        // A narrow network spreads out, which keeps its wires apart.
        let stride = ((size[0] - GUTTER) / longest as f64).clamp(pitch, WIDEST_STRIDE * pitch).floor();

        let mut top = ((spare - gap * gaps + pitch - tile) / 2.0).max(0.0).floor();
        let mut places = Vec::new();
        for (row, &count) in widths.iter().enumerate() {
            let columns = count.div_ceil(count.div_ceil(longest));
            let left = ((size[0] + GUTTER - columns as f64 * stride + stride - tile) / 2.0).floor();
            for index in 0..count {
                let corner = [left + (index % columns) as f64 * stride, top + (index / columns) as f64 * pitch];
                places.push((NeuronId::new(row.saturating_sub(1), index), corner));
            }
            top += count.div_ceil(columns) as f64 * pitch + gap;
        }
        let inputs = places.drain(..plan.inputs).map(|place| place.1).collect();
        Self { inputs, places, tile, wire_room: gap + pitch - tile, size }
    }

    /// The corners of the tiles that feed a layer.
    pub fn sources(&self, layer: usize) -> Vec<Point> {
        match layer.checked_sub(1) {
            Some(before) => self.corners(before),
            None => self.inputs.clone(),
        }
    }

    /// The corners of a layer's tiles.
    pub fn corners(&self, layer: usize) -> Vec<Point> {
        self.places.iter().filter(|(neuron, _)| neuron.layer() == layer).map(|&(_, corner)| corner).collect()
    }

    /// The ends of the wire between the tiles with these corners.
    pub fn wire(&self, from: Point, to: Point) -> [Point; 2] {
        [[from[0] + self.tile / 2.0, from[1] + self.tile], [to[0] + self.tile / 2.0, to[1]]]
    }

    /// The neuron that an arrow key leads to.
    pub fn neighbour(&self, index: usize, key: &str) -> Option<usize> {
        let [x, y] = self.places.get(index)?.1;
        let towards = |sign: f64| {
            let cost =
                |&other: &usize| (self.places[other].1[1] - y).abs() * 1000.0 + (self.places[other].1[0] - x).abs();
            let beyond = (0..self.places.len()).filter(|&other| sign * (self.places[other].1[1] - y) > 0.0);
            beyond.min_by(|a, b| cost(a).total_cmp(&cost(b)))
        };
        match key {
            "ArrowLeft" => index.checked_sub(1),
            "ArrowRight" => Some(index + 1),
            "ArrowUp" => towards(-1.0),
            "ArrowDown" => towards(1.0),
            _ => None,
        }
    }
}

/// The middle of a label of this size on each wire, if all can be placed clear of each other and of the tiles.
pub fn label_places(wires: &[[Point; 2]], size: Point) -> Option<Vec<Point>> {
    // The middle looks best, but wires are furthest apart at their ends.
    (0..3).find_map(|skipped| places_from(wires, size, skipped))
}

fn places_from(wires: &[[Point; 2]], [width, height]: Point, skipped: usize) -> Option<Vec<Point>> {
    let mut places: Vec<Point> = Vec::new();
    for &[from, to] in wires {
        let span = to[1] - from[1];
        let depths = [span / 2.0, span - 0.6 * height, 0.6 * height, span - 1.6 * height, 1.6 * height];
        let on_wire = depths.map(|depth| [from[0] + (to[0] - from[0]) * depth / span, from[1] + depth]);
        let is_clear = |&[x, y]: &Point| {
            (y - from[1]).min(to[1] - y) >= height / 2.0
                && places.iter().all(|other| (other[0] - x).abs() >= width || (other[1] - y).abs() >= 0.99 * height)
        };
        places.push(on_wire.into_iter().skip(skipped).find(is_clear)?);
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARCH_III: &[usize] = &[4, 6, 8, 10, 12, 14, 16, 20, 30];

    fn layout_of(hidden: &[usize], size: Point) -> NetworkLayout {
        let layers = hidden.iter().chain(&[1]).map(|&width| (width, Default::default())).collect();
        NetworkLayout::new(&NetworkPlan { inputs: 2, layers }, size)
    }

    #[test]
    fn tiles_stay_apart_and_inside_their_panel() {
        for hidden in [&[1], &[4, 6, 8][..], ARCH_III, &[64; 12], &[2000]] {
            for size in [[340.0, 420.0], [560.0, 720.0]] {
                let layout = layout_of(hidden, size);
                let corners: Vec<Point> =
                    layout.places.iter().map(|place| place.1).chain(layout.inputs.clone()).collect();
                assert_eq!(corners.len(), hidden.iter().sum::<usize>() + 3);
                for (index, corner) in corners.iter().enumerate() {
                    assert!(
                        (0..2).all(|axis| corner[axis] >= 0.0 && corner[axis] + layout.tile <= size[axis]),
                        "{hidden:?}"
                    );
                    let is_apart = |other: &Point| (0..2).any(|axis| (other[axis] - corner[axis]).abs() > layout.tile);
                    assert!(corners[..index].iter().all(is_apart));
                }
            }
        }
    }

    #[test]
    fn a_small_network_has_room_for_its_weights_and_a_deep_one_has_not() {
        let places = |hidden: &[usize]| {
            let layout = layout_of(hidden, [360.0, 440.0]);
            let pairs =
                layout.corners(0).into_iter().flat_map(|to| [0, 1].map(|from| layout.wire(layout.inputs[from], to)));
            label_places(&pairs.collect::<Vec<_>>(), [27.0, 13.0]).map(|places| places.len())
        };
        assert_eq!([&[3][..], &[4, 6, 8], ARCH_III].map(places), [Some(6), Some(8), None]);
    }

    #[test]
    fn tiles_grow_with_the_panel() {
        let tiles = [[340.0, 420.0], [560.0, 720.0]].map(|size| layout_of(ARCH_III, size).tile);
        assert!(tiles[0] >= 17.0 && tiles[1] >= 30.0, "{tiles:?}");
    }
}
