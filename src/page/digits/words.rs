//! English, computed from the numbers of a study.

use super::diagnosis::SuspectGate;
use super::image::DigitSet;
use super::signals::DigitCounts;
use super::statistics::GateStatistics;
use crate::base::text::{counted, grouped, truth};
use crate::circuit::{Node, NodeId, Op};

/// A gate is True for a digit if it is on this share of its validation images, and likewise False.
pub const SURE: f64 = 0.7;
/// The bunches of a gate that a sentence names.
const NAMED: usize = 3;

/// A share as a whole number of percent, which is 0 or 100 only for none or all.
pub fn points(share: f64) -> u32 {
    let rounded = (100.0 * share).round() as u32;
    if share > 0.0 && share < 1.0 { rounded.clamp(1, 99) } else { rounded }
}

/// "83.4%".
pub fn accuracy(tally: &DigitCounts) -> String {
    let share = tally.overall();
    if share == 1.0 { "100%".to_owned() } else { format!("{:.1}%", (100.0 * share).min(99.9)) }
}

/// "True for 5, 6 and 8; unsure on 3". The digits that it does not name have the other value.
pub fn describe(trues: &DigitCounts) -> String {
    let yes = DigitSet::which(|digit| trues.share(digit) >= SURE);
    let no = DigitSet::which(|digit| 1.0 - trues.share(digit) >= SURE);
    let unsure = DigitSet::which(|digit| !yes.has(digit) && !no.has(digit));
    let sure = match (yes.iter().count(), no.iter().count()) {
        (0, 0) => return "unsure on every digit".to_owned(),
        (10, _) if trues.overall() == 1.0 => "True for every image".to_owned(),
        (_, 10) if trues.overall() == 0.0 => "False for every image".to_owned(),
        (10, _) => "mostly True for every digit".to_owned(),
        (_, 10) => "mostly False for every digit".to_owned(),
        (0, _) | (7.., 1..) => format!("False for {no}"),
        _ => format!("True for {yes}"),
    };
    if unsure.is_empty() { sure } else { format!("{sure}; unsure on {unsure}") }
}

impl GateStatistics {
    pub fn name(&self, node: NodeId) -> String {
        match (self.facts(node).splice, self.circuit().node(node)) {
            (Some(splice), _) => format!("Prosthetic {}", splice + 1),
            _ if node == self.circuit().root() => "Output".to_owned(),
            (_, Node::Atom(_)) => format!("Atom {}", node.index()),
            (_, Node::Gate(..)) => format!("Gate {}", node.index()),
        }
    }

    pub fn describe(&self, node: NodeId) -> String {
        describe(&self.facts(node).trues.validation)
    }

    /// How the model scores, and what is most worth knowing about it.
    pub fn headline(&self) -> [String; 2] {
        if let [first, .., last] = &self.stages.validation[..] {
            let verb = if last.overall() > first.overall() { "rose" } else { "went" };
            let score = format!("Validation accuracy {verb} from {} to {}.", accuracy(first), accuracy(last));
            return [score, "This spliced circuit is no longer the network.".to_owned()];
        }
        let train = &self.accuracy.train;
        let validation = &self.accuracy.validation;
        let is_all = train.images() == self.model.setup.images;
        let score = format!(
            "It gets {} of its {}training images right, and {} of new ones.",
            accuracy(train),
            if is_all { String::new() } else { format!("first {} ", grouped(train.images())) },
            accuracy(validation)
        );
        let whole = self.suspect(self.circuit().root(), self.worst_digit(self.circuit().root()));
        let is_constant = [0.0, 1.0].contains(&self.facts(self.circuit().root()).trues.train.overall());
        let finding = match self.culprit() {
            _ if is_constant => "It has learned nothing: try another seed or start.".to_owned(),
            Some(SuspectGate { node, digit, .. }) => format!("{} has memorised its {digit}s.", self.name(node)),
            None if whole.is_clear => format!("It has memorised its {}s, and no one gate is to blame.", whole.digit),
            None if train.overall() - validation.overall() > 0.1 => "No one gate is to blame.".to_owned(),
            None => "No gate has clearly memorised.".to_owned(),
        };
        [score, finding]
    }

    /// The evidence against a gate.
    pub fn charge(&self, &SuspectGate { node, digit, blamed, .. }: &SuspectGate) -> String {
        let trues = &self.facts(node).trues;
        let errors = self.groups[0].blamed.passed[digit];
        format!(
            "It is True for {}% of the {digit}s that it was trained on, but for {}% of new ones. Right answers from its group would mend {} of the {} on {digit}s.",
            points(trues.train.share(digit)),
            points(trues.validation.share(digit)),
            grouped(blamed),
            counted(errors as usize, "error"),
        )
    }

    /// The top of the circuit in a few sentences.
    pub fn summary(&self) -> String {
        let top = self.top();
        let subject = match top == self.circuit().root() {
            true => "The answer".to_owned(),
            false => format!("On these images the answer is that of {}, which", self.name(top)),
        };
        let Some(first) = self.spell_out(top, &subject) else {
            return format!("On these images the answer is that of one classifier, which is {}.", self.describe(top));
        };
        let mut named = self.bunches(top).into_iter().take(NAMED).map(|bunch| bunch[0]);
        let second =
            named.find(|&node| self.bunches(node).len() > 1).and_then(|node| self.spell_out(node, &self.name(node)));
        [Some(first), second].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn spell_out(&self, gate: NodeId, subject: &str) -> Option<String> {
        let rule = if self.op(gate)? == Op::And { "only if all of these are" } else { "if any of these is" };
        let bunches = self.bunches(gate);
        let part = |bunch: &Vec<NodeId>| format!("{} ({})", self.name(bunch[0]), self.describe(bunch[0]));
        let mut parts: Vec<String> = bunches.iter().take(NAMED).map(part).collect();
        let rest = self.inputs(gate).len() - parts.len();
        let last = match rest {
            0 => parts.pop()?,
            _ if bunches.len() <= NAMED => format!("{} more alike", grouped(rest)),
            _ => format!("{} more", grouped(rest)),
        };
        Some(format!("{subject} is True {rule}: {} and {last}.", parts.join(", ")))
    }

    /// Why each node of a trail has its value.
    pub fn reasons(&self, values: &[bool]) -> Vec<String> {
        let trail = self.trail(values);
        let reason = |(place, &node): (usize, &NodeId)| {
            let value = values[node.index()];
            let next = trail.get(place + 1).map(|&next| self.name(next));
            let why = match self.op(node).zip(next) {
                Some((op, next)) if op.neutral() == value => {
                    format!(", as every input of its {} is, such as {next}", op.name())
                }
                Some((op, next)) => format!(", as {next} is, and one input settles an {}", op.name()),
                None if self.facts(node).splice.is_some() => ", as its own network says".to_owned(),
                None if self.circuit().size().atoms == 0 => " for every image".to_owned(),
                None => {
                    format!(", as its weighted sum of the pixels is {} 0", if value { "at least" } else { "under" })
                }
            };
            format!("{} is {}{why}.", self.name(node), truth(value))
        };
        trail.iter().enumerate().map(reason).collect()
    }
}
