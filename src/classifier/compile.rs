//! From a statement back to a classifier.

use super::Classifier;
use super::statement::Statement;
use crate::circuit::{Circuit, CompileError, Margin, NetworkCompiler, Node, Op};

impl Statement {
    /// A classifier with the same classes. For two it has one output, which is True for the second.
    pub(crate) fn compiled(&self) -> Result<Classifier, CompileError> {
        let mut compiler = NetworkCompiler::new(self.ranges.len().max(1));
        let cases: Vec<_> =
            self.circuit.cases.iter().map(|case| (case.class, margin(&case.circuit, &mut compiler))).collect();
        let classes = self.schema.classes.len();
        // A class is given where one of its cases holds, and no earlier case of another class does.
        let mut margin_of = |class: usize| {
            let mut later = (class == self.circuit.otherwise).then(|| compiler.gate(Op::And, []));
            let mut is_constant = true;
            for &(given, margin) in cases.iter().rev() {
                let (op, margin) = if given == class { (Op::Or, margin) } else { (Op::And, margin.opposite()) };
                if !is_constant || later.is_some() == (op == Op::And) {
                    later = Some(compiler.gate(op, [margin].into_iter().chain(later.filter(|_| !is_constant))));
                    is_constant = false;
                }
            }
            later.unwrap_or_else(|| compiler.gate(Op::Or, []))
        };
        let outputs: Vec<_> = if classes > 2 { 0..classes } else { 1..2 }.map(&mut margin_of).collect();
        let mut schema = self.schema.clone();
        schema.columns.extend(self.ranges.is_empty().then(|| super::Column::number("x0")));
        Ok(Classifier::new(schema, compiler.finish(&outputs)?))
    }
}

fn margin(circuit: &Circuit, compiler: &mut NetworkCompiler) -> Margin {
    let margins = circuit.fold(|node, margins: &[Margin]| match node {
        Node::Atom(atom) => compiler.atom(atom),
        Node::Gate(op, inputs) => compiler.gate(*op, inputs.iter().map(|input| margins[input.index()])),
    });
    margins[circuit.root().index()]
}
