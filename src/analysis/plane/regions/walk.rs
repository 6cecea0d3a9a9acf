//! The depth-first walk that both ways of finding Σ share.
//!
//! A cell is a convex set of inputs on which all earlier layers have one state. So each neuron of the next layer is
//! affine on it, and divides it in at most two.

use wide::f64x2;

use super::maps::{ActiveInput, LayerMaps, Quad, QuadMaps, TermSizes};
use crate::base::geometry::Line;
use crate::base::job::{Limit, pause};
use crate::network::{Network, NeuronId, StateLayout};

/// A neuron's value on a cell.
pub struct CellValue<Terms: FnOnce() -> f64> {
    pub line: Line,
    /// Gives the sum of the sizes of its terms, which is slow.
    pub terms: Terms,
    /// A bound on that.
    pub most_terms: f64,
}

/// A kind of cell, and what is done with the finished ones.
pub trait CellSplitter {
    type Cell: Copy;

    /// The largest size of each coordinate.
    fn reach(&self) -> [f64; 2];

    /// The walk is back at a cell that it had put aside, and is done with all later ones.
    fn return_to(&mut self, cell: Self::Cell);

    /// Of a quad's four neurons, the bits of those that are clearly on all over the cell, and clearly off.
    fn glance(&self, cell: Self::Cell, maps: &QuadMaps) -> (u32, u32);

    /// The parts of a cell where a neuron is off and on. The second must be the later one.
    fn divide(
        &mut self,
        cell: Self::Cell,
        neuron: NeuronId,
        value: CellValue<impl FnOnce() -> f64>,
    ) -> [Option<Self::Cell>; 2];

    /// Takes a cell with one state, and N on it.
    fn finish(&mut self, cell: Self::Cell, state: &[u64], output: CellValue<impl FnOnce() -> f64>)
    -> Result<(), Limit>;
}

/// A cell part-way through one word of the state.
struct PendingWord<Cell> {
    cell: Cell,
    word: usize,
    on: u64,
    undecided: u64,
}

/// The neurons of one word of the state.
#[derive(Clone, Copy)]
struct WordPlace {
    layer: usize,
    first: usize,
    count: usize,
}

struct PlaneWalk<'a, C: CellSplitter> {
    splitter: &'a mut C,
    /// One per layer. Deeper cells overwrite only deeper layers, so a cell put aside finds its maps unchanged.
    maps: Vec<LayerMaps>,
    sizes: TermSizes<'a>,
    words: Vec<WordPlace>,
    state: Vec<u64>,
    active: Vec<ActiveInput>,
    tasks: Vec<PendingWord<C::Cell>>,
    /// N's map so far, before each word of the last hidden layer. Neighbours share most of those words.
    sums: Vec<Line>,
    output_weights: &'a [f64],
}

/// Divides `whole` into cells of one state each. The network has two inputs and no hidden linear layer.
pub async fn walk<C: CellSplitter>(
    network: &Network,
    layout: &StateLayout,
    splitter: &mut C,
    whole: C::Cell,
) -> Result<(), Limit> {
    let reach = splitter.reach();
    let mut maps: Vec<LayerMaps> = Vec::with_capacity(network.layers().len());
    for layer in network.layers() {
        let earlier = maps.last();
        maps.push(LayerMaps::new(layer, |input| earlier.map_or_else(|| reach[input], |maps| maps.most_terms(input))));
    }
    maps[0].compose(&[(0, Line { a: 1.0, b: 0.0, c: 0.0 }), (1, Line { a: 0.0, b: 1.0, c: 0.0 })]);
    let words_of = |(layer, &width): (usize, &usize)| {
        (0..width).step_by(64).map(move |first| WordPlace { layer, first, count: (width - first).min(64) })
    };
    let output = &network.layers()[layout.depth()];
    let mut walk = PlaneWalk {
        splitter,
        maps,
        sizes: TermSizes::new(network, layout, reach),
        words: layout.widths().iter().enumerate().flat_map(words_of).collect(),
        state: vec![0; layout.words()],
        active: Vec::with_capacity(64),
        tasks: Vec::with_capacity(64),
        sums: vec![Line { a: 0.0, b: 0.0, c: output.bias[0] }; output.inputs().div_ceil(64) + 1],
        output_weights: output.row(0),
    };
    if walk.words.is_empty() {
        return walk.finish(whole, walk.maps[0].line(0));
    }
    let first = walk.enter(whole, 0);
    walk.tasks.push(first);
    while walk.work(256)? {
        pause().await;
    }
    Ok(())
}

impl<C: CellSplitter> PlaneWalk<'_, C> {
    /// Follows so many of the cells that were put aside, and says whether there may be more.
    fn work(&mut self, cells: usize) -> Result<bool, Limit> {
        for _ in 0..cells {
            let Some(task) = self.tasks.pop() else { return Ok(false) };
            self.splitter.return_to(task.cell);
            self.follow(task)?;
        }
        Ok(true)
    }

    /// Takes a cell to the output, and puts aside each part that is cut off on the way.
    #[inline(always)]
    fn follow(&mut self, mut task: PendingWord<C::Cell>) -> Result<(), Limit> {
        loop {
            let PendingWord { mut cell, word, mut on, mut undecided } = task;
            let WordPlace { layer, first, .. } = self.words[word];
            let maps = &self.maps[layer];
            while undecided != 0 {
                let bit = undecided.trailing_zeros();
                undecided &= undecided - 1;
                let index = first + bit as usize;
                let neuron = NeuronId::new(layer, index);
                let terms = || self.sizes.of(neuron, &self.state);
                let value = CellValue { line: maps.line(index), terms, most_terms: maps.most_terms(index) };
                match self.splitter.divide(cell, neuron, value) {
                    [None, None] => return Ok(()),
                    [Some(off_part), None] => cell = off_part,
                    [off_part, Some(on_part)] => {
                        if let Some(cell) = off_part {
                            self.tasks.push(PendingWord { cell, word, on, undecided });
                        }
                        cell = on_part;
                        on |= 1 << bit;
                    }
                }
            }
            self.state[word] = on;
            if layer + 2 == self.maps.len() {
                let sum = self.add_to_output(layer, first, on);
                if word + 1 == self.words.len() {
                    return self.finish(cell, sum);
                }
            } else if self.words[word + 1].first == 0 {
                self.compose_after(word);
            }
            task = self.enter(cell, word + 1);
        }
    }

    /// Settles those neurons of a word that are clearly on or off.
    #[inline(always)]
    fn enter(&self, cell: C::Cell, word: usize) -> PendingWord<C::Cell> {
        let WordPlace { layer, first, count } = self.words[word];
        let mut on = 0;
        let mut off = 0;
        for (quad, maps) in self.maps[layer].quads[first / 4..][..count.div_ceil(4)].iter().enumerate() {
            let (clearly_on, clearly_off) = self.splitter.glance(cell, maps);
            on |= u64::from(clearly_on) << (4 * quad);
            off |= u64::from(clearly_off) << (4 * quad);
        }
        let real = u64::MAX >> (64 - count);
        PendingWord { cell, word, on: on & real, undecided: !(on | off) & real }
    }

    /// N's map after the word of the last hidden layer that starts at the neuron `first`.
    #[inline(always)]
    fn add_to_output(&mut self, layer: usize, first: usize, mut on: u64) -> Line {
        let maps = &self.maps[layer];
        let mut sum = self.sums[first / 64];
        while on != 0 {
            let neuron = first + on.trailing_zeros() as usize;
            on &= on - 1;
            let (weight, line) = (self.output_weights[neuron], maps.line(neuron));
            sum = Line { a: sum.a + weight * line.a, b: sum.b + weight * line.b, c: sum.c + weight * line.c };
        }
        self.sums[first / 64 + 1] = sum;
        sum
    }

    /// Makes the next layer's maps, once the last word of a layer is settled.
    #[inline(always)]
    fn compose_after(&mut self, word: usize) {
        let WordPlace { layer, first, .. } = self.words[word];
        let maps = &self.maps[layer];
        self.active.clear();
        for (place, mut on) in self.state[word - first / 64..=word].iter().copied().enumerate() {
            while on != 0 {
                let input = 64 * place + on.trailing_zeros() as usize;
                on &= on - 1;
                self.active.push((input, maps.line(input)));
            }
        }
        self.maps[layer + 1].compose(&self.active);
        self.sizes.forget_from(layer + 1);
    }

    #[inline(always)]
    fn finish(&mut self, cell: C::Cell, line: Line) -> Result<(), Limit> {
        let depth = self.maps.len() - 1;
        let terms = || {
            self.sizes.forget_from(depth);
            self.sizes.of(NeuronId::new(depth, 0), &self.state)
        };
        self.splitter.finish(cell, &self.state, CellValue { line, terms, most_terms: self.maps[depth].most_terms(0) })
    }
}

/// The bits of a quad's lanes that are above their slack at every point, and below minus their slack.
#[inline(always)]
pub fn clear_signs(slack: Quad, values: impl Iterator<Item = Quad>) -> (u32, u32) {
    let mut low = [f64x2::splat(f64::INFINITY); 2];
    let mut high = [f64x2::splat(f64::NEG_INFINITY); 2];
    for value in values {
        for pair in 0..2 {
            low[pair] = low[pair].fast_min(value[pair]);
            high[pair] = high[pair].fast_max(value[pair]);
        }
    }
    let on = |pair: usize| low[pair].simd_gt(slack[pair]).to_bitmask();
    let off = |pair: usize| high[pair].simd_lt(-slack[pair]).to_bitmask();
    (on(0) | on(1) << 2, off(0) | off(1) << 2)
}
