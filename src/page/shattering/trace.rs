//! One point's way through M_n, in numbers and in words. All of it is read from the built weights.

use super::construction::{GateRole, build, permutations};
use super::gates::{ThresholdEvaluator, ThresholdNetwork};
use super::labelling::{Labelling, MaassOrder, TablePoint};
use crate::base::text::{counted, grouped, number, subscript};

/// A row of [`GateRole::rows`], and an index in it.
pub type GatePosition = (usize, usize);

/// A weight into level 1 that would change if the picked label flipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightChange {
    pub input: usize,
    pub gate: usize,
    pub from: i32,
    pub to: i32,
}

pub struct PointTrace {
    pub order: MaassOrder,
    pub spot: TablePoint,
    pub gates: ThresholdNetwork,
    pub roles: [Vec<GateRole>; 4],
    /// The permutations of the picked column: as they are, and with the picked label flipped.
    pub splits: [[Vec<u8>; 4]; 2],
    pub changes: Vec<WeightChange>,
    sums: Vec<Vec<i32>>,
}

impl PointTrace {
    pub fn new(labelling: &Labelling, spot: TablePoint) -> Self {
        let order = labelling.order();
        let gates = build(labelling);
        let mut flipped = labelling.clone();
        flipped.flip(spot);
        let mut sums = Vec::new();
        ThresholdEvaluator::new(&gates).run(&spot.hot_inputs(order), |level| sums.push(level.to_vec()));
        let mut changes = Vec::new();
        for (gate, (old, new)) in gates.levels[0].iter().zip(&build(&flipped).levels[0]).enumerate() {
            let differing = old.edges.iter().zip(&new.edges).filter(|(old, new)| old != new);
            changes.extend(differing.map(|(&(input, from), &(_, to))| WeightChange { input, gate, from, to }));
        }
        let splits = [labelling, &flipped].map(|labelling| permutations(labelling, spot.q));
        Self { order, spot, gates, roles: GateRole::rows(order), splits, changes, sums }
    }

    pub fn fires(&self, (row, index): GatePosition) -> bool {
        match row.checked_sub(1) {
            None => self.spot.hot_inputs(self.order).contains(&index),
            Some(level) => self.sums[level][index] >= self.gates.levels[level][index].threshold,
        }
    }

    fn firing(&self, row: usize) -> impl Iterator<Item = GateRole> {
        (0..self.roles[row].len()).filter(move |&index| self.fires((row, index))).map(move |at| self.roles[row][at])
    }

    /// The size of a comparing gate's weight from the picked column, which is the row that it compares p with.
    pub fn compared_row(&self, gate: usize) -> i32 {
        self.gates.levels[0][gate].edges[self.order.n() + self.spot.q].1.abs()
    }

    /// The value whose two gates both fire.
    pub fn spelled(&self, k: usize) -> u8 {
        let both_fire = |value: &usize| (0..2).all(|side| self.fires((1, 2 * (k * self.order.n() + value) + side)));
        (0..self.order.n()).find(both_fire).expect("a permutation holds a value in every row") as u8
    }

    /// Why the output is what it is: a heading and a sentence or two for the inputs and for each level.
    pub fn story(&self) -> [(&'static str, String); 4] {
        let TablePoint { p, m, .. } = self.spot;
        let half = p / (self.order.n() / 2);
        let [(first, one), (second, other)] = [2 * half, 2 * half + 1].map(|k| (permutation(k), self.spelled(k)));
        let inputs: Vec<String> = self.firing(0).map(GateRole::name).collect();
        let comparing = format!(
            "{} of {} gates fire. Both gates of a pair fire only if its row is p = {}, which picks out {first} = {} and \
             {second} = {}. {} says that these two count.",
            self.firing(1).count(),
            self.roles[1].len(),
            p + 1,
            self.order.binary(one),
            self.order.binary(other),
            GateRole::Half(half).name(),
        );
        let bits = format!("Bit m = {} is {} in {first} and {} in {second}.", m + 1, one >> m & 1, other >> m & 1);
        let threshold = self.gates.levels[1][0].threshold;
        let highest = self.sums[1].iter().max().unwrap_or(&0);
        let differing = match self.firing(2).next() {
            Some(gate) => format!("{bits} They differ, so {} reaches its threshold of {threshold}.", gate.name()),
            None => format!("{bits} They agree, so no gate reaches {threshold}: the highest sum is {highest}."),
        };
        let output = if self.fires((3, 0)) { "The OR fires: True." } else { "The OR does not fire: False." };
        [
            ("Inputs", format!("{} are 1, and the other {} are 0.", inputs.join(", "), self.gates.inputs - 3)),
            ("Level 1", comparing),
            ("Level 2", differing),
            ("Output", output.to_owned()),
        ]
    }

    /// What one input or gate does, and what it did.
    pub fn describe(&self, (row, index): GatePosition) -> String {
        let role = self.roles[row][index];
        let test = match role {
            GateRole::Row(p) => format!("p = {}", p + 1),
            GateRole::Column(q) => format!("q = {}", q + 1),
            GateRole::Slice(m) | GateRole::Bit(m) => format!("m = {}", m + 1),
            GateRole::Compare { k, value, at_least } => format!(
                "p {} {}, the row where {} holds {} in this column",
                if at_least { '≥' } else { '≤' },
                self.compared_row(index),
                permutation(k),
                self.order.binary(value as u8),
            ),
            GateRole::Half(half) => format!("p {} {}", ['≤', '>'][half], self.order.n() / 2),
            GateRole::Differ { bit, k } => format!(
                "m = {}, {} fires, and that bit is 1 in {} and 0 in {}",
                bit + 1,
                GateRole::Half(k / 2).name(),
                permutation(k),
                permutation(k ^ 1),
            ),
            GateRole::Output => "any gate of level 2 fires".to_owned(),
        };
        let Some(level) = row.checked_sub(1) else {
            return format!("Input {} is 1 when {test}. It is {}.", role.name(), u8::from(self.fires((row, index))));
        };
        format!(
            "{} fires when {test}. Its sum is {} and its threshold is {}, so it {}.",
            role.name(),
            number(self.sums[level][index].into()),
            self.gates.levels[level][index].threshold,
            if self.fires((row, index)) { "fires" } else { "does not" },
        )
    }

    pub fn flip_summary(&self) -> String {
        format!(
            "Flipping this label changes {} of the {}, all on edges that leave {}.",
            grouped(self.changes.len()),
            counted(self.gates.edge_count(), "weight"),
            GateRole::Column(self.spot.q).name(),
        )
    }
}

pub fn permutation(k: usize) -> String {
    format!("g{}", subscript(k + 1))
}
