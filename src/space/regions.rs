//! Σ and Σ₀: the extent is cut by each neuron's plane, layer by layer and depth first, and at last by N's own.

use super::Census;
use super::chart::Chart;
use super::knife::{Cell, Knife, Meter, Vertex, centre};
use super::plane::{Plane, Spot, mean, mix};
use crate::job::{Budget, Limit};
use crate::network::{NeuronId, StateLayout, States, on_bits};

const TOLERANCE: f64 = 1e-12;
/// Vertices that may be kept, for each region of the budget and at most. Each takes 80 bytes.
const VERTICES_PER_REGION: usize = 20;
const VERTICES: std::ops::RangeInclusive<usize> = 100_000..=12_000_000;

/// A convex set on which the network has one label.
pub struct Piece {
    pub vertices: Cell,
    pub label: bool,
}

/// A flat part of the decision boundary.
pub struct Wall {
    pub plane: Plane,
    /// Points just beside it, with their labels.
    pub beside: Vec<(Spot, bool)>,
}

pub struct Regions {
    pub census: Census,
    pub dimensions: usize,
    /// They tile the extent. A cell whose regions all have one label is kept whole.
    pub pieces: Vec<Piece>,
    pub vertices: Vec<Vertex>,
    pub walls: Vec<Wall>,
}

impl Regions {
    pub async fn find(chart: &Chart, budget: &Budget) -> Result<Self, Limit> {
        let layout = StateLayout::new(chart.network.hidden_widths());
        let census = Census { regions: 0, boundary: States::new(layout.clone()) };
        let (dimensions, (pieces, vertices, walls)) = (chart.dimensions(), Default::default());
        let mut walk = Walk {
            chart,
            regions: Self { census, dimensions, pieces, vertices, walls },
            knife: Knife::new(dimensions, TOLERANCE),
            meter: Meter::new(budget.checks),
            maps: vec![Vec::new(); layout.depth() + 2],
            state: vec![0; layout.words()],
            tasks: Vec::new(),
            layout,
        };
        let most_vertices =
            budget.regions.saturating_mul(VERTICES_PER_REGION).clamp(*VERTICES.start(), *VERTICES.end());
        walk.maps[0] = chart.identity();
        walk.compose(0);
        for vertices in chart.first_cells() {
            walk.tasks.push(Task::Divide { cell: walk.knife.start(&vertices), neuron: NeuronId::new(0, 0) });
            while let Some(task) = walk.tasks.pop() {
                walk.work(task)?;
                walk.meter.tick().await.map_err(|_| Limit::Intricate)?;
                if walk.regions.census.regions > budget.regions {
                    return Err(Limit::Regions(budget.regions));
                }
                if walk.regions.vertices.len() > most_vertices {
                    return Err(Limit::Intricate);
                }
            }
        }
        Ok(walk.regions)
    }

    pub fn corners(&self, piece: &Piece) -> &[Vertex] {
        &self.vertices[piece.vertices.clone()]
    }

    fn keep(&mut self, vertices: &[Vertex], label: bool) {
        let start = self.vertices.len();
        self.vertices.extend_from_slice(vertices);
        self.pieces.push(Piece { vertices: start..self.vertices.len(), label });
    }
}

enum Task {
    /// Go on with a cell from this neuron.
    Divide { cell: Cell, neuron: NeuronId },
    /// Both parts of a cell are done, and gave the pieces from `first` on.
    Join { cell: Cell, first: usize },
}

struct Walk<'a> {
    chart: &'a Chart,
    layout: StateLayout,
    regions: Regions,
    knife: Knife,
    meter: Meter,
    /// The coordinates, and then each layer's maps on the current cell. Deeper cells overwrite only deeper layers.
    maps: Vec<Vec<Plane>>,
    state: Vec<u64>,
    tasks: Vec<Task>,
}

impl Walk<'_> {
    fn work(&mut self, task: Task) -> Result<(), Limit> {
        match task {
            Task::Divide { cell, neuron } => self.divide(cell, neuron),
            Task::Join { cell, first } => {
                if let [one, other] = &self.regions.pieces[first..]
                    && one.label == other.label
                {
                    let label = one.label;
                    self.regions.vertices.truncate(one.vertices.start);
                    self.regions.pieces.truncate(first);
                    self.regions.keep(self.knife.vertices(&cell), label);
                }
                Ok(())
            }
        }
    }

    /// Takes a cell through the neurons up to the next that cuts it.
    fn divide(&mut self, cell: Cell, from: NeuronId) -> Result<(), Limit> {
        self.knife.return_to(&cell);
        let mut start = from.index();
        for layer in from.layer()..self.layout.depth() {
            for index in std::mem::take(&mut start)..self.layout.widths()[layer] {
                let (plane, neuron) = (&self.maps[layer + 1][index], NeuronId::new(layer, index));
                let [below, above] = self.knife.reach(plane, &cell);
                self.meter.spent += cell.len() as u64;
                if below > 0.0 && above > 0.0 {
                    // Each part starts at this neuron again, and finds itself on one side of it.
                    let parts = self.knife.cut(plane, &cell, false, &mut self.meter)?;
                    let next = parts.map(|cell| Task::Divide { cell, neuron });
                    self.tasks.push(Task::Join { cell, first: self.regions.pieces.len() });
                    self.tasks.extend(next);
                    return Ok(());
                }
                let word = &mut self.state[self.layout.words_of(layer).start + index / 64];
                *word = *word & !(1 << (index % 64)) | u64::from(below == 0.0) << (index % 64);
            }
            self.compose(layer + 1);
        }
        self.finish(&cell)
    }

    fn compose(&mut self, depth: usize) {
        let layer = &self.chart.network.layers()[depth];
        let on: Vec<usize> = match depth.checked_sub(1) {
            Some(earlier) => on_bits(&self.state[self.layout.words_of(earlier)]).collect(),
            None => (0..layer.inputs()).collect(),
        };
        let (earlier, later) = self.maps.split_at_mut(depth + 1);
        later[0].clear();
        later[0].extend((0..layer.width()).map(|neuron| {
            let row = layer.row(neuron);
            Plane::combine(on.iter().map(|&input| (row[input], &earlier[depth][input])), layer.bias[neuron])
        }));
        self.meter.spent += (layer.width() * (on.len() + 2)) as u64;
    }

    fn finish(&mut self, cell: &Cell) -> Result<(), Limit> {
        let plane = self.maps[self.layout.depth() + 1][0];
        let [below, above] = self.knife.reach(&plane, cell);
        let mut on_boundary = below > 0.0 && above > 0.0;
        if on_boundary {
            let parts = self.knife.cut(&plane, cell, false, &mut self.meter)?;
            let middle = centre(self.knife.section());
            let mut beside = Vec::new();
            for (part, label) in parts.iter().zip([false, true]) {
                self.regions.keep(self.knife.vertices(part), label);
                beside.push((mix(&middle, &centre(self.knife.vertices(part)), 1e-4), label));
            }
            self.regions.walls.push(Wall { plane, beside });
        } else {
            self.regions.keep(self.knife.vertices(cell), below == 0.0);
            on_boundary = below > 0.0 && self.touches(&plane, cell);
        }
        // Without a hidden layer, the first cells are all one region.
        let (census, is_one) = (&mut self.regions.census, self.layout.depth() == 0);
        census.regions = if is_one { 1 } else { census.regions + 1 };
        if on_boundary && (census.boundary.is_empty() || !is_one) {
            census.boundary.push(&self.state);
        }
        Ok(())
    }

    /// Whether N, negative inside a cell, is 0 somewhere on it. If that is a whole facet, it is noted as a wall.
    fn touches(&mut self, plane: &Plane, cell: &Cell) -> bool {
        let vertices = self.knife.vertices(cell);
        let zeros = vertices.iter().zip(self.knife.values(plane, cell)).filter(|(_, value)| *value == 0.0);
        let face: Vec<&Vertex> = zeros.map(|(vertex, _)| vertex).collect();
        if face.iter().all(|vertex| vertex.spot[0] == 0.0) {
            return false;
        }
        let shared = face.iter().fold(u128::MAX, |shared, vertex| shared & vertex.facets);
        if vertices.iter().filter(|vertex| vertex.facets & shared != 0).count() == face.len() {
            let near = mix(&mean(face.iter().map(|vertex| &vertex.spot)), &centre(vertices), 1e-4);
            self.regions.walls.push(Wall { plane: *plane, beside: vec![(near, false)] });
        }
        true
    }
}
