//! A circuit on the network's inputs, and what is known of it. Only a comparison with the network can make one.

use serde::{Deserialize, Serialize};

use super::chart::Chart;
use super::points::{Points, each};
use super::verify::Checked;
use crate::circuit::{Circuit, Node, NodeId, Op};
use crate::network::Network;

/// Where a circuit was compared with its network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Space,
    Box,
    /// A box in the reduced space that holds all of the box of inputs, which has too many sides to be cut itself.
    Cover,
    /// So many data points, and nowhere else.
    Points(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Verified,
    Differs,
}

impl Verdict {
    pub fn of(is_exact: bool) -> Self {
        if is_exact { Self::Verified } else { Self::Differs }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    circuit: Circuit,
    scope: Scope,
    verdict: Verdict,
}

impl Judged {
    pub fn on_extent(checked: &Checked, chart: &Chart) -> Self {
        Self { circuit: chart.lift(checked.circuit()), scope: chart.scope, verdict: Verdict::of(checked.is_exact()) }
    }

    pub async fn on_points(circuit: Circuit, network: &Network, points: &dyn Points) -> Self {
        let mut is_exact = true;
        each(points, |input| is_exact &= label(&circuit, input) == network.label(input)).await;
        Self { circuit, scope: Scope::Points(points.count()), verdict: Verdict::of(is_exact) }
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }
}

/// The circuit's label, from no more atoms than it takes.
pub fn label(circuit: &Circuit, input: &[f64]) -> bool {
    holds(circuit, circuit.root(), input, &mut vec![None; circuit.root().index() + 1])
}

fn holds(circuit: &Circuit, node: NodeId, input: &[f64], known: &mut [Option<bool>]) -> bool {
    let value = known[node.index()].unwrap_or_else(|| match circuit.node(node) {
        Node::Atom(atom) => atom.value(input) >= 0.0,
        Node::Gate(Op::And, inputs) => inputs.iter().all(|&node| holds(circuit, node, input, known)),
        Node::Gate(Op::Or, inputs) => inputs.iter().any(|&node| holds(circuit, node, input, known)),
    });
    *known[node.index()].insert(value)
}
