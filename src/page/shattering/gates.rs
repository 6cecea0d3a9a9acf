//! Layered networks of threshold gates with whole weights. Nothing here knows of labels or of Maass's construction.

/// Outputs 1 when its weighted sum reaches its threshold.
#[derive(Clone, Debug, PartialEq)]
pub struct ThresholdGate {
    /// A place on the level below, and its weight. Any other place has weight 0.
    pub edges: Vec<(usize, i32)>,
    pub threshold: i32,
}

impl ThresholdGate {
    pub fn any_of(sources: impl IntoIterator<Item = usize>) -> Self {
        Self { edges: sources.into_iter().map(|source| (source, 1)).collect(), threshold: 1 }
    }
}

/// The last level holds the output gate alone.
#[derive(Clone, Debug, PartialEq)]
pub struct ThresholdNetwork {
    pub inputs: usize,
    pub levels: Vec<Vec<ThresholdGate>>,
}

impl ThresholdNetwork {
    pub fn gate_count(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    pub fn edge_count(&self) -> usize {
        self.levels.iter().flatten().map(|gate| gate.edges.len()).sum()
    }

    /// The number of places that feed a level.
    pub fn width_below(&self, level: usize) -> usize {
        level.checked_sub(1).map_or(self.inputs, |below| self.levels[below].len())
    }
}

/// A network with its edges listed by source, so that the many places that are 0 cost nothing.
pub struct ThresholdEvaluator<'a> {
    gates: &'a ThresholdNetwork,
    /// By level and source: each gate that reads it, and the weight.
    readers: Vec<Vec<Vec<(usize, i32)>>>,
}

impl<'a> ThresholdEvaluator<'a> {
    pub fn new(gates: &'a ThresholdNetwork) -> Self {
        let readers = gates.levels.iter().enumerate().map(|(level, row)| {
            let mut readers = vec![Vec::new(); gates.width_below(level)];
            for (index, gate) in row.iter().enumerate() {
                gate.edges.iter().for_each(|&(source, weight)| readers[source].push((index, weight)));
            }
            readers
        });
        Self { gates, readers: readers.collect() }
    }

    /// The output when the inputs in `hot` are 1 and the rest 0, after showing each level's sums to `visit`.
    pub fn run(&self, hot: &[usize], mut visit: impl FnMut(&[i32])) -> bool {
        let mut firing = hot.to_vec();
        for (row, readers) in self.gates.levels.iter().zip(&self.readers) {
            let mut sums = vec![0; row.len()];
            for source in firing.drain(..) {
                readers[source].iter().for_each(|&(gate, weight)| sums[gate] += weight);
            }
            visit(&sums);
            firing.extend((0..row.len()).filter(|&gate| sums[gate] >= row[gate].threshold));
        }
        !firing.is_empty()
    }
}
