//! A statement as a LaTeX document that any engine compiles.

use super::{live_nodes, signed_terms, wires};
use crate::base::names::one_line;
use crate::circuit::{Circuit, Node, NodeId, Op};
use crate::classifier::{Inequality, Statement};

const PREAMBLE: &str = r##"% Written by Sigma Zero.
\documentclass{article}
\usepackage{iftex}
% A letter that no font at hand has is printed as its code. pdfTeX has none for most of Unicode.
\iftutex
  \usepackage{fontspec}
  \newcommand{\tryfont}[2]{\iffontchar\font"#1 \else\IfFontExistsTF{#2}{\fontspec{#2}}{}\fi}
  \newcommand{\unicode}[1]{{%
    \tryfont{#1}{DejaVu Serif}\tryfont{#1}{Times New Roman}\tryfont{#1}{Noto Serif CJK SC}%
    \tryfont{#1}{FandolSong}\tryfont{#1}{Microsoft YaHei}\tryfont{#1}{Arial Unicode MS}%
    \iffontchar\font"#1 \symbol{"#1}\else\normalfont[U+#1]\fi}}
\else
  \usepackage[T1]{fontenc}
  \newcommand{\unicode}[1]{[U+#1]}
\fi
\begin{document}
\raggedright
"##;

/// A short rule is its sentences. Any other circuit is a list of formulas, one for each node.
pub fn write(statement: &Statement) -> String {
    let caption: String = statement.caption().iter().map(|line| format!("\n{}\n", text(line))).collect();
    let class = |class: usize| text(&statement.schema.classes[class]);
    let body: String = if statement.is_rule() {
        let sentence =
            |(start, given): (String, usize)| format!("\n\\medskip\n{} \\textbf{{{}}}.\n", text(&start), class(given));
        statement.clauses().into_iter().map(sentence).collect()
    } else {
        let names = statement.schema.input_names();
        let inputs = names.iter().enumerate().map(|(input, name)| (format!("x_{{{input}}}"), text(name)));
        let cases = statement.circuit.cases.iter();
        let cases = cases.map(|case| list(&format!("Circuit for {}", class(case.class)), definitions(&case.circuit)));
        let rest = format!("\nOtherwise, \\textbf{{{}}}.\n", class(statement.circuit.otherwise));
        [list("Inputs", inputs)].into_iter().chain(cases).chain([rest]).collect()
    };
    format!("{PREAMBLE}{caption}{body}\\end{{document}}\n")
}

/// Each node's symbol and its formula, and then the output's.
fn definitions(circuit: &Circuit) -> impl Iterator<Item = (String, String)> {
    let symbol = |wire: &String| match wire.strip_prefix(['a', 'g']) {
        Some(index) => format!("{}_{{{index}}}", &wire[..1]),
        None => format!(r"\mathrm{{{wire}}}"),
    };
    let symbols: Vec<String> = wires(circuit).iter().map(symbol).collect();
    let output = (r"\mathrm{output}".to_owned(), format!("${}$", symbols[circuit.root().index()]));
    let definition = move |(id, node): (NodeId, &Node)| {
        let formula = match node {
            Node::Atom(atom) => {
                let sum = Inequality::of(atom);
                let terms = signed_terms(&sum, |size, input| format!(r"{}\,x_{{{input}}}", number(size)));
                format!(
                    "{} {} {}",
                    terms.join("\n  "),
                    if sum.is_at_least { r"\ge" } else { r"\le" },
                    number(sum.threshold)
                )
            }
            Node::Gate(_, inputs) if inputs.is_empty() => return None,
            Node::Gate(op, inputs) => {
                let inputs: Vec<&str> = inputs.iter().map(|input| symbols[input.index()].as_str()).collect();
                inputs.join(if *op == Op::And { "\n  \\land " } else { "\n  \\lor " })
            }
        };
        Some((symbols[id.index()].clone(), format!("${formula}$")))
    };
    live_nodes(circuit).filter_map(definition).chain([output])
}

fn list(title: &str, items: impl Iterator<Item = (String, String)>) -> String {
    let items: String = items.map(|(symbol, meaning)| format!("\\item[${symbol}$:] {meaning}\n")).collect();
    format!("\n\\section*{{{title}}}\n\\begin{{description}}\n{items}\\end{{description}}\n")
}

fn number(value: f64) -> String {
    let text = format!("{value:?}");
    text.split_once('e').map_or_else(|| text.clone(), |(digits, power)| format!(r"{digits} \cdot 10^{{{power}}}"))
}

fn text(words: &str) -> String {
    let escaped = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        // These would join the next letter in a ligature.
        '-' | '<' | '>' | '`' | '\'' | ',' => format!("{letter}{{}}"),
        'Σ' => r"$\Sigma$".to_owned(),
        '₀' => "$_0$".to_owned(),
        '−' => "$-$".to_owned(),
        '→' => r"$\to$".to_owned(),
        '≥' => r"$\ge$".to_owned(),
        '≤' => r"$\le$".to_owned(),
        '≠' => r"$\ne$".to_owned(),
        ' '..='~' | '¡'..='ÿ' => letter.to_string(),
        _ => format!("\\unicode{{{:04X}}}", u32::from(letter)),
    };
    one_line(words).chars().map(escaped).collect()
}
