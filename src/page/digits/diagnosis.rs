//! Which gate has memorised: one that treats a digit's training images better than its new ones, and costs labels.

use super::image::DigitSet;
use super::model::ProstheticRole;
use super::statistics::{GateStatistics, TrainAndValidation};
use crate::base::order::sort_by_number;
use crate::circuit::NodeId;

/// A gap is called memorising from this size on, if it is also this many standard errors.
const LEAST_GAP: f64 = 0.1;
const LEAST_ERRORS: f64 = 3.0;
/// A gate has a part in a digit if it decides this share of its validation images.
const LEAST_DECIDED: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SuspectGate {
    pub node: NodeId,
    pub digit: usize,
    /// How much less often the gate gives the digit's own label on validation images than on training images.
    pub gap: f64,
    /// Whether the gap is too large for chance.
    pub is_clear: bool,
    /// The digit's validation images that the circuit gets wrong, and that this gate's group could put right.
    pub blamed: u32,
}

impl GateStatistics {
    /// A gate's gap on one digit. The circuit is monotone, so True always pulls the output towards True.
    pub fn suspect(&self, node: NodeId, digit: usize) -> SuspectGate {
        let TrainAndValidation { train, validation } = &self.facts(node).trues;
        let rise = validation.share(digit) - train.share(digit);
        let gap = if self.model.setup.true_digits.has(digit) { -rise } else { rise };
        let [few, many] = [train, validation].map(|tally| f64::from(tally.of[digit].max(1)));
        let pooled = f64::from(train.passed[digit] + validation.passed[digit]) / (few + many);
        let error = (pooled * (1.0 - pooled) * (1.0 / few + 1.0 / many)).sqrt();
        let is_clear = gap >= LEAST_GAP && gap >= LEAST_ERRORS * error;
        SuspectGate { node, digit, gap, is_clear, blamed: self.group(node).blamed.passed[digit] }
    }

    /// The digit on which a gate's gap is largest.
    pub fn worst_digit(&self, node: NodeId) -> usize {
        (0..10).max_by(|&a, &b| self.suspect(node, a).gap.total_cmp(&self.suspect(node, b).gap)).unwrap_or(0)
    }

    /// That gap, if it is too large for chance.
    pub fn clear_gap(&self, node: NodeId) -> Option<SuspectGate> {
        Some(self.suspect(node, self.worst_digit(node))).filter(|worst| worst.is_clear)
    }

    /// Each group's first gate on each digit, by falling gap. Left out are the gates that act like the output, and
    /// those that decide under a quarter of the digit's errors.
    pub fn suspects(&self) -> Vec<SuspectGate> {
        let errors = &self.groups[0].blamed.passed;
        let leaders = self.groups[1..].iter().map(|group| group.nodes[0]);
        let all = leaders.flat_map(|node| (0..10).map(move |digit| self.suspect(node, digit)));
        let mut suspects: Vec<SuspectGate> = all
            .filter(|found| found.gap > 0.0 && found.blamed > 0 && 4 * found.blamed >= errors[found.digit])
            .collect();
        sort_by_number(&mut suspects, |suspect| -suspect.gap);
        suspects
    }

    /// The first suspect that is clear, and not a prosthetic.
    pub fn culprit(&self) -> Option<SuspectGate> {
        self.suspects().into_iter().find(|found| found.is_clear && self.facts(found.node).splice.is_none())
    }

    /// The gate that has memorised and the role for its prosthetic, unless the circuit has been repaired already.
    pub fn repair_target(&self) -> Option<(NodeId, ProstheticRole)> {
        let culprit = self.culprit().filter(|_| self.model.surgery.is_none())?;
        Some((culprit.node, self.role(culprit.node)))
    }

    /// What a gate is there for: to give their own label to the digits that it decides.
    pub fn role(&self, node: NodeId) -> ProstheticRole {
        let decides = &self.group(node).decides;
        let true_digits = self.model.setup.true_digits;
        let part = |all: DigitSet| {
            let decided = DigitSet::which(|digit| all.has(digit) && decides.share(digit) >= LEAST_DECIDED);
            if decided.is_empty() { all } else { decided }
        };
        ProstheticRole { accept: part(true_digits), reject: part(true_digits.others()) }
    }
}
