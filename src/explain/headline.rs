//! The sentence at the top of the page. It is the only place that words a claim of equality.

use super::Frame;
use crate::analysis::{Origin, Shown};
use crate::circuit::{Circuit, Node};
use crate::geometry::Scope;
use crate::text::{counted, leaves, percent, sentence, truth};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Verified,
    Differs,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub network: String,
    pub claim: String,
    pub standing: Standing,
    pub badge: String,
}

impl Headline {
    pub fn of(frame: &Frame) -> Self {
        let parameters = counted(frame.question.network.parameter_count(), "parameter");
        let regions = frame.structure().map(|structure| counted(structure.regions.len(), "linear region"));
        let network =
            format!("This network has {parameters}{}.", regions.map_or_else(String::new, |r| format!(" and {r}")));
        let Ok(shown) = frame.shown() else {
            return Self {
                network,
                claim: "Its circuit is out of reach.".into(),
                standing: Standing::Unknown,
                badge: "not verified".into(),
            };
        };
        let scope = if frame.question.scope == Scope::Box { "in this box" } else { "on the whole plane" };
        let what = what_it_is(shown.checked.circuit());
        let (claim, badge) = match (shown.origin, shown.checked.is_exact()) {
            (Origin::Edited, true) => {
                (format!("Even after your edit, it is exactly {what}."), format!("edited, and verified {scope}"))
            }
            (_, true) => (format!("It is exactly {what}."), format!("verified {scope}")),
            (Origin::Edited, false) => ("The edited circuit is no longer this network.".into(), "edited".into()),
            (Origin::Grid { .. }, false) => {
                ("The circuit built from the grid is not quite this network.".into(), format!("differs {scope}"))
            }
            (_, false) => (format!("It is roughly {what}."), "approximate".into()),
        };
        Self {
            network,
            claim,
            standing: if shown.checked.is_exact() { Standing::Verified } else { Standing::Differs },
            badge,
        }
    }
}

fn what_it_is(circuit: &Circuit) -> String {
    let size = circuit.size();
    let lines = counted(size.atoms, "straight line");
    match circuit.node(circuit.root()) {
        _ if size.atoms == 0 => format!("the constant {}", truth(circuit.label(&[0.0; 2]))),
        Node::Gate(op, _) if size.gates == 1 => format!("an {} of {lines}", op.name()),
        Node::Gate(..) => format!("an AND/OR circuit of {lines}"),
        Node::Atom(_) => "one straight line".to_owned(),
    }
}

impl Frame {
    /// The size of the circuit on show, how it was made, and what it gets wrong.
    pub fn circuit_note(&self) -> String {
        let shown = match self.shown() {
            Ok(shown) => shown,
            Err(limit) if self.question.data.train.is_empty() => {
                return sentence(limit) + " Or choose smaller ranges under Your files.";
            }
            Err(limit) if self.structure().is_none() => return sentence(limit) + " The shading is from pixel centres.",
            Err(limit) => return sentence(limit),
        };
        let size = shown.checked.circuit().size();
        let mut note = format!("{} and {}", counted(size.atoms, "atom"), counted(size.gates, "gate"));
        note += &match shown.origin {
            Origin::Minimal
                if size.atoms == 0 && self.structure().is_some_and(|s| !s.regions.on_boundary.is_empty()) =>
            {
                ". N only touches 0, on a set of no area. That is enough to put regions in Σ₀.".to_owned()
            }
            Origin::Minimal => ". No exact circuit has fewer atoms.".to_owned(),
            Origin::Paper { raw_leaves, repairs: 0 } => {
                format!(", simplified from Algorithm 2's {}.", leaves(raw_leaves))
            }
            Origin::Paper { raw_leaves, repairs } => format!(
                ". Theorem 2 fails here: Algorithm 2's {} mislabel an area, so {} had to be added to Σ₀ as a repair.",
                leaves(raw_leaves),
                counted(repairs, "state")
            ),
            Origin::Grid { raw_leaves } => format!(", from Algorithm 2's {} over the grid's Σ₀.", leaves(raw_leaves)),
            Origin::Approximate | Origin::Edited => ".".to_owned(),
        };
        note + &self.harm(shown)
    }

    fn harm(&self, shown: &Shown) -> String {
        let Some([train, test]) = shown.accuracy else { return String::new() };
        let area = match shown.mislabelled_share {
            0.0 => "an area outside the box".to_owned(),
            share => format!("{} of the box", percent(share)),
        };
        if self.question.data.test.is_empty() {
            return format!(" It differs from the network on {area}.");
        }
        format!(
            " It differs from the network on {area} and on {}. Accuracy: train {} → {}, test {} → {}.",
            counted(shown.changed_points.len(), "training point"),
            percent(self.answer.train.accuracy),
            percent(train),
            percent(self.answer.test.accuracy),
            percent(test),
        )
    }
}
