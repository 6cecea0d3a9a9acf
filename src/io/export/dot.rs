//! A statement as a Graphviz graph. A node that feeds several gates appears once.

use super::{live_nodes, wires, wrapped};
use crate::base::names::one_line;
use crate::circuit::Node;
use crate::classifier::{Digits, Statement};

pub fn write(statement: &Statement) -> String {
    let caption = label(&statement.caption());
    let mut lines = vec![
        "digraph circuit {".to_owned(),
        format!("  graph [rankdir=LR, fontname=Helvetica, labelloc=t, labeljust=l, label={caption}];"),
        "  node [fontname=Helvetica];".to_owned(),
    ];
    // The first case's nodes have their names in the report.
    let named = |wire: &str, case: usize| if case == 0 { wire.to_owned() } else { format!("{wire}_{case}") };
    let output = |case: usize, class: usize| {
        format!(
            "  {} [shape=plaintext, label={}];",
            named("output", case),
            label(&statement.schema.classes[class..=class])
        )
    };
    for (place, case) in statement.circuit.cases.iter().enumerate() {
        let wires: Vec<String> = wires(&case.circuit).iter().map(|wire| named(wire, place)).collect();
        for (id, node) in live_nodes(&case.circuit) {
            let wire = &wires[id.index()];
            lines.push(match node {
                Node::Atom(atom) => {
                    format!("  {wire} [shape=box, label={}];", label(&[statement.condition(atom, Digits::All)]))
                }
                Node::Gate(_, inputs) if inputs.is_empty() => format!("  {wire} [shape=plaintext];"),
                Node::Gate(op, _) => format!("  {wire} [label={}];", op.name()),
            });
            lines.extend(node.inputs().iter().map(|input| format!("  {} -> {wire};", wires[input.index()])));
        }
        let [here, next] = [place, place + 1].map(|case| named("output", case));
        lines.push(output(place, case.class));
        lines.push(format!("  {} -> {here};", wires[case.circuit.root().index()]));
        lines.push(format!("  {here} -> {next} [style=dashed, label=otherwise, constraint=false];"));
    }
    lines.push(output(statement.circuit.cases.len(), statement.circuit.otherwise));
    lines.join("\n") + "\n}\n"
}

/// One string for each line, as Graphviz limits their length. It reads entities even in plain labels.
fn label(sentences: &[String]) -> String {
    let quoted = |line: String| {
        format!("\"{}\\l\"", one_line(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
    };
    sentences.iter().flat_map(|sentence| wrapped(sentence, 100)).map(quoted).collect::<Vec<_>>().join(" + ")
}
