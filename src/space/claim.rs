//! The only place that words what a [`Finding`] shows.

use super::{Finding, Origin, Scope};
use crate::circuit::Node;
use crate::text::{counted, grouped, leaves, truth};

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// "This network is exactly an AND/OR circuit of 41 linear classifiers, for every possible input."
    pub sentence: String,
    /// "verified on the whole space"
    pub badge: String,
    /// How the circuit was made, and why if it is not the one that was asked for.
    pub note: String,
}

impl Finding {
    pub fn claim(&self) -> Claim {
        let what = self.what_it_is();
        let place = match self.scope() {
            Scope::Space => "on the whole space".to_owned(),
            Scope::Box | Scope::Cover => "in this box".to_owned(),
            Scope::Points(count) => format!("on these {} only", counted(count, "point")),
        };
        let sentence = match (self.is_exact(), self.scope()) {
            (false, Scope::Cover) => "This circuit differs from the network in or around this box.".to_owned(),
            (false, _) => format!("This circuit is not quite the network {place}."),
            (true, Scope::Space) => format!("This network is exactly {what}, for every possible input."),
            (true, Scope::Box | Scope::Cover) => format!("In this box, this network is exactly {what}."),
            (true, Scope::Points(count)) => {
                format!("On these {}, this network agrees with {what}. Elsewhere it may not.", counted(count, "point"))
            }
        };
        let badge = format!("{} {place}", if self.is_exact() { "verified" } else { "differs somewhere" });
        let why = self.fallback.as_ref().map(|limit| {
            let wanted = match self.origin {
                Origin::Paper { .. } => "The minimal circuit",
                Origin::Minimal => "The paper's circuit",
                _ => "An exact circuit",
            };
            format!("{wanted} is out of reach, as {limit}. ")
        });
        Claim { sentence, badge, note: why.unwrap_or_default() + &self.how_it_was_made() }
    }

    fn what_it_is(&self) -> String {
        let (circuit, size) = (self.circuit(), self.circuit().size());
        let atoms = counted(size.atoms, "linear classifier");
        match circuit.node(circuit.root()) {
            Node::Atom(_) => "one linear classifier".to_owned(),
            Node::Gate(op, _) if size.atoms == 0 => {
                format!("the constant {}", truth(op.neutral()))
            }
            Node::Gate(op, _) if size.gates == 1 => format!("an {} of {atoms}", op.name()),
            Node::Gate(..) => format!("an AND/OR circuit of {atoms}"),
        }
    }

    fn how_it_was_made(&self) -> String {
        match &self.origin {
            Origin::Paper { raw_leaves, repairs: 0 } => {
                format!("This is the paper's circuit, simplified from Algorithm 2's {}.", leaves(*raw_leaves))
            }
            Origin::Paper { raw_leaves, repairs } => format!(
                "This is the paper's circuit, simplified from Algorithm 2's {}. Σ₀ was not enough: {} had to be added as a repair.",
                leaves(*raw_leaves),
                counted(*repairs, "state")
            ),
            Origin::Minimal => {
                "This is the minimal circuit: each atom is a flat piece of the decision boundary.".to_owned()
            }
            Origin::Grid { side, seen, missed, changed_points, .. } => {
                let exact = self.census.as_ref().map_or(0, |census| census.boundary.len());
                let found = format!(
                    "A grid of {side} points a side saw {} and missed {} of the {}.",
                    counted(seen.regions, "region"),
                    grouped(missed),
                    counted(exact, "boundary state")
                );
                match changed_points {
                    0 => found,
                    _ => {
                        format!("{found} Its circuit changes the label of {}.", counted(*changed_points, "data point"))
                    }
                }
            }
            Origin::Points => "This circuit was grown on the data points, and checked on each.".to_owned(),
        }
    }
}
