//! Drops a gate's inputs that another input makes needless within the domain.

use std::collections::BTreeMap;

use super::raster::Raster;
use super::{Builder, Circuit, Node, NodeId, Op};
use crate::geometry::{Domain, Knife, Side};
use crate::job::pause;

pub async fn drop_implied(mut circuit: Circuit, domain: &Domain) -> Circuit {
    // Dropping an input can flatten two gates into one, whose inputs then meet for the first time.
    loop {
        let simpler = one_pass(&circuit, domain).await;
        if simpler.size().uses == circuit.size().uses {
            return simpler;
        }
        circuit = simpler;
    }
}

async fn one_pass(circuit: &Circuit, domain: &Domain) -> Circuit {
    let samples = Raster::of(circuit, &domain.bounds.picture_points(16));
    let mut prover = Prover { circuit, domain, samples, knife: Knife::new(domain), known: BTreeMap::new() };
    let mut builder = Builder::new(domain);
    let mut ids: Vec<NodeId> = Vec::new();
    for (_, node) in circuit.nodes() {
        ids.push(match node {
            Node::Atom(atom) => builder.atom(atom.line()),
            Node::Gate(op, inputs) => {
                let mut covers = |a, b| if *op == Op::And { prover.implies(a, b) } else { prover.implies(b, a) };
                let mut kept: Vec<NodeId> = Vec::new();
                for &input in inputs {
                    if !kept.iter().any(|&other| covers(other, input)) {
                        kept.retain(|&other| !covers(input, other));
                        kept.push(input);
                    }
                }
                pause().await;
                builder.gate(*op, kept.iter().map(|input| ids[input.index()]))
            }
        });
    }
    builder.finish(ids[circuit.root().index()])
}

struct Prover<'a> {
    circuit: &'a Circuit,
    domain: &'a Domain,
    /// One point refutes most implications before any proof is tried.
    samples: Raster,
    knife: Knife,
    known: BTreeMap<(NodeId, NodeId), bool>,
}

impl Prover<'_> {
    /// True only if `then` holds wherever `when` does. It may miss an implication, but never invents one.
    fn implies(&mut self, when: NodeId, then: NodeId) -> bool {
        if self.samples.row(when).iter().zip(self.samples.row(then)).any(|(when, then)| when & !then != 0) {
            return false;
        }
        if let Some(&known) = self.known.get(&(when, then)) {
            return known;
        }
        let circuit = self.circuit;
        let proved = when == then
            || match (circuit.node(when), circuit.node(then)) {
                (Node::Atom(when), Node::Atom(then)) => {
                    let whole = self.knife.start(&self.domain.outline());
                    let part = self.knife.part(when.line(), whole, true);
                    part.is_none_or(|part| self.knife.side(then.line(), part) == Side::Above)
                }
                (Node::Gate(Op::Or, cases), _) => cases.iter().all(|&case| self.implies(case, then)),
                (_, Node::Gate(Op::And, goals)) => goals.iter().all(|&goal| self.implies(when, goal)),
                (facts, options) => {
                    facts.inputs().iter().any(|&fact| self.implies(fact, then))
                        || options.inputs().iter().any(|&option| self.implies(when, option))
                }
            };
        self.known.insert((when, then), proved);
        proved
    }
}
