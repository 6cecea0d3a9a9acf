//! The grid method (the paper's Algorithm 1): Σ₀ is the states seen with both labels among pixel centres.
//!
//! A region is convex, so it meets each row in one run of pixels, and only a run's ends need a look. A pixel so near
//! a line that rounding could decide its side goes through the network itself. So the result is always that of
//! evaluating every pixel.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f64x2;

use super::maps::QuadMaps;
use super::walk::{CellSplitter, CellValue, clear_signs, walk};
use crate::analysis::plane::PlanarNetwork;
use crate::base::geometry::Bounds;
use crate::base::job::{Limit, pause};
use crate::network::{NeuronId, States};

/// What a square grid of pixel centres sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridStates {
    pub side: usize,
    /// The number of states seen.
    pub regions: usize,
    /// The states seen with both labels, in rising order.
    pub boundary: States,
    /// The label of the first pixel.
    pub first_label: bool,
}

impl GridStates {
    /// `side` must be 1 to 65,535.
    pub async fn find(network: &PlanarNetwork, bounds: &Bounds, side: usize, limit: usize) -> Result<Self, Limit> {
        let layout = network.layout();
        let network = network.network();
        // Each way of computing a value rounds it at most once per term and layer. This is twice their two errors.
        let roundings: usize = network.layers().iter().map(|layer| layer.inputs() + 4).sum();
        let mut pixels = PixelSplitter {
            columns: bounds.pixel_centres(0, side),
            rows: bounds.pixel_centres(1, side),
            reach: bounds.reach(),
            doubt: 2.0 * roundings as f64 * f64::EPSILON,
            runs: (0..side as u16).map(|row| PixelRun { row, start: 0, end: side as u16 }).collect(),
            spare: Vec::new(),
            doubtful: Vec::new(),
            seen: SeenLabels { labels: BTreeMap::new(), limit },
        };
        walk(network, &layout, &mut pixels, PixelPatch { start: 0, end: side }).await?;
        for run in &pixels.doubtful {
            for &x in &pixels.columns[run.columns()] {
                let (state, output) = network.state(&layout, &[x, pixels.rows[usize::from(run.row)]]);
                pixels.seen.note(&state, [output < 0.0, output >= 0.0])?;
            }
            pause().await;
        }
        let mut boundary = States::new(layout);
        let with_both = pixels.seen.labels.iter().filter(|(_, labels)| **labels == [true; 2]);
        with_both.for_each(|(state, _)| boundary.push(state));
        let first_label = network.label(&[pixels.columns[0], pixels.rows[0]]);
        Ok(Self { side, regions: pixels.seen.labels.len(), boundary, first_label })
    }
}

/// For each state, whether it was seen False and whether it was seen True.
struct SeenLabels {
    labels: BTreeMap<Vec<u64>, [bool; 2]>,
    limit: usize,
}

impl SeenLabels {
    fn note(&mut self, state: &[u64], labels: [bool; 2]) -> Result<(), Limit> {
        let known = self.labels.entry(state.to_vec()).or_default();
        *known = [known[0] | labels[0], known[1] | labels[1]];
        if self.labels.len() > self.limit { Err(Limit::Regions(self.limit)) } else { Ok(()) }
    }
}

/// Neighbouring pixels of one row. Never empty once stored.
#[derive(Clone, Copy)]
struct PixelRun {
    row: u16,
    start: u16,
    end: u16,
}

impl PixelRun {
    fn columns(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    fn keep_in(self, runs: &mut Vec<PixelRun>) {
        if self.start < self.end {
            runs.push(self);
        }
    }
}

/// Some runs on the stack.
#[derive(Clone, Copy)]
struct PixelPatch {
    start: usize,
    end: usize,
}

struct PixelSplitter {
    columns: Vec<f64>,
    rows: Vec<f64>,
    reach: [f64; 2],
    /// The share of a value's terms within which its sign is in doubt.
    doubt: f64,
    runs: Vec<PixelRun>,
    spare: Vec<PixelRun>,
    doubtful: Vec<PixelRun>,
    seen: SeenLabels,
}

impl CellSplitter for PixelSplitter {
    type Cell = PixelPatch;

    fn reach(&self) -> [f64; 2] {
        self.reach
    }

    fn return_to(&mut self, patch: PixelPatch) {
        self.runs.truncate(patch.end);
    }

    #[inline(always)]
    fn glance(&self, patch: PixelPatch, &QuadMaps { a, b, c, most_terms, .. }: &QuadMaps) -> (u32, u32) {
        let ends = self.runs[patch.start..patch.end].iter().flat_map(|run| {
            let y = f64x2::splat(self.rows[usize::from(run.row)]);
            let base = [b[0] * y + c[0], b[1] * y + c[1]];
            let at = |column: u16| {
                let x = f64x2::splat(self.columns[usize::from(column)]);
                [a[0] * x + base[0], a[1] * x + base[1]]
            };
            [at(run.start), at(run.end - 1)]
        });
        clear_signs(most_terms.map(|size| size * self.doubt), ends)
    }

    fn divide(
        &mut self,
        patch: PixelPatch,
        _: NeuronId,
        value: CellValue<impl FnOnce() -> f64>,
    ) -> [Option<PixelPatch>; 2] {
        let line = value.line;
        let margin = self.doubt * (value.terms)();
        let off_start = self.runs.len();
        self.spare.clear();
        for index in patch.start..patch.end {
            let run = self.runs[index];
            let columns = &self.columns[run.columns()];
            let base = line.b * self.rows[usize::from(run.row)] + line.c;
            let is_off = |x: &f64| line.a * x + base < -margin;
            let is_on = |x: &f64| line.a * x + base >= margin;
            let ends = [columns[0], columns[columns.len() - 1]];
            if ends.iter().all(is_on) {
                self.spare.push(run);
            } else if ends.iter().all(is_off) {
                self.runs.push(run);
            } else {
                // Rounding keeps an affine function monotone, so the run is three stretches.
                let rising = line.a >= 0.0;
                let first = columns.partition_point(|x| if rising { is_off(x) } else { is_on(x) });
                let unsure = columns[first..].iter().take_while(|x| !is_off(x) && !is_on(x)).count();
                let start = run.start + first as u16;
                let end = run.start + (first + unsure) as u16;
                let left = PixelRun { end: start, ..run };
                let right = PixelRun { start: end, ..run };
                let (off, on) = if rising { (left, right) } else { (right, left) };
                off.keep_in(&mut self.runs);
                on.keep_in(&mut self.spare);
                PixelRun { start, end, ..run }.keep_in(&mut self.doubtful);
            }
        }
        let on_start = self.runs.len();
        self.runs.extend_from_slice(&self.spare);
        [(off_start, on_start), (on_start, self.runs.len())]
            .map(|(start, end)| (start < end).then_some(PixelPatch { start, end }))
    }

    fn finish(
        &mut self,
        patch: PixelPatch,
        state: &[u64],
        output: CellValue<impl FnOnce() -> f64>,
    ) -> Result<(), Limit> {
        // A state whose pixels are all in doubt is noted here and gets its labels later.
        let parts = self.divide(patch, NeuronId::new(0, 0), output);
        self.seen.note(state, parts.map(|part| part.is_some()))
    }
}
