//! Statements in JSON: a short rule's file, and the circuit of a report or a proof. See docs/formats.md.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::names::WrittenNames;
use super::report::CircuitWiring;
use crate::analysis::short::{ShortCase, ShortCircuit};
use crate::circuit::{Atom, Circuit, Node, NodeId, Op};
use crate::classifier::{
    Agreement, Comparison, Encoding, FittedRules, Hits, Rivals, RuleStop, Schema, Standing, Statement, Study,
    TestScores,
};
use crate::network::Cuboid;

pub const RULE_FORMAT: &str = "sigma-zero-short-circuit";

#[derive(Debug, thiserror::Error)]
pub enum StatementFileError {
    #[error("this is not a report, a proof or a short rule in JSON ({0}): give what analyze, prove or shorten prints")]
    Json(#[from] serde_json::Error),
    #[error("it holds no circuit: give what analyze, prove or shorten prints")]
    NoCircuit,
    #[error("it has format version {0}, and this release reads up to 1: update Sigma Zero")]
    Version(u64),
    #[error("its circuit is malformed: {0}")]
    Malformed(&'static str),
}

#[derive(Deserialize)]
struct WrittenCircuit {
    atoms: Vec<Atom>,
    gates: Vec<WrittenGate>,
    output: Value,
}

#[derive(Deserialize)]
struct WrittenGate {
    op: Op,
    inputs: Vec<Value>,
}

/// A short rule as its file.
pub fn rule_json(rule: &Statement) -> Value {
    let classes = &rule.schema.classes;
    let case =
        |case: &ShortCase| json!({"class": classes[case.class], "circuit": CircuitWiring::of(&case.circuit, &[])});
    let fills = rule.schema.columns.iter().filter_map(|column| match &column.encoding {
        Encoding::Numbers(numbers) => Some((column.name.clone(), numbers.fill?.into())),
        _ => None,
    });
    let mut file = json!(WrittenNames::of(&rule.schema));
    let mut fields = json!({
        "format": RULE_FORMAT,
        "version": 1,
        "source": rule.source,
        "fills": Value::Object(fills.collect()),
        "ranges": rule.ranges,
        "cases": rule.circuit.cases.iter().map(case).collect::<Vec<_>>(),
        "otherwise": classes[rule.circuit.otherwise],
        "words": rule.sentences(),
        "outline": rule.outline(),
    });
    if let Standing::Rule { agreement, is_from_ranges } = rule.standing {
        fields["agreement"] = json!(agreement);
        fields["is_from_ranges"] = is_from_ranges.into();
    }
    file.as_object_mut().zip(fields.as_object_mut()).into_iter().for_each(|(file, fields)| file.append(fields));
    file
}

/// The same for one of a study's rules, with all that its rows say of it.
pub fn scored_rule_json(study: &Study, fitted: &FittedRules, stop: usize) -> Value {
    let rule = fitted.rule(study, stop);
    let RuleStop { scores, tree, .. } = &fitted.stops[stop];
    let Rivals { network, logistic, constant } = &fitted.rivals;
    let Schema { classes, columns, .. } = &rule.schema;
    let of_rival = |rival: &TestScores| json!({"held_out": rival.agreement(), "balanced": rival.balanced(), "accuracy": rival.accuracy()});
    let of_class = |(class, hits): (&String, &Hits)| json!({"class": class, "rows": hits.rows, "share": hits.share()});
    let guarantee = fitted.guarantee(study, stop);
    let mut file = rule_json(&rule);
    file["accuracy"] = scores.accuracy().into();
    file["recall"] = classes.iter().zip(&scores.of_network).map(of_class).collect();
    file["case_rows"] = rule.circuit.rows_by_case(study.rows.iter().map(|row| row.values)).into();
    file["recurrence"] =
        columns.iter().zip(&fitted.recurrence).map(|(column, &count)| (column.name.clone(), count)).collect();
    file["rivals"] = json!({
        "network": of_rival(network),
        "tree": of_rival(tree),
        "logistic": logistic.as_ref().map(of_rival),
        "constant": of_rival(&constant.1),
    });
    file["guarantee"] = json!({
        "disagreement_at_most": guarantee.disagreement_at_most,
        "error_at_most": guarantee.error_at_most,
        "words": guarantee.in_words(),
    });
    file
}

/// Whether some bytes are JSON, and not a network's.
pub fn is_statement(bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct LayersField {
        layers: Option<IgnoredAny>,
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    serde_json::from_str::<LayersField>(&text).is_ok_and(|file| file.layers.is_none())
}

/// `name` is the file's, which is the source of a statement that names none.
pub fn read(name: &str, bytes: &[u8]) -> Result<Statement, StatementFileError> {
    let file: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?;
    if let Some(version @ 2..) = file["version"].as_u64() {
        return Err(StatementFileError::Version(version));
    }
    if ["classes", "input_names"].iter().any(|field| Option::<Vec<String>>::deserialize(&file[field]).is_err()) {
        return Err(StatementFileError::Malformed("classes and input_names must be lists of text"));
    }
    let mut names = WrittenNames::deserialize(&file)?;
    let (circuit, standing) = match file["cases"].as_array() {
        Some(cases) => (cases_of(&file, cases, &mut names.classes)?, standing_of_rule(&file)),
        None => single_circuit(&file)?,
    };
    let classes = if file["cases"].is_array() { names.classes.len() } else { 2 };
    let source = file["source"].as_str().unwrap_or(name).to_owned();
    let mut statement = Statement { source, schema: Schema::numbered(0, 0), ranges: Vec::new(), circuit, standing };
    let inputs = Some(names.input_names.len()).filter(|&inputs| inputs > 0);
    let inputs =
        inputs.or(statement.atoms().next().map(|atom| atom.weights.len())).or(statement.bounds().map(Cuboid::inputs));
    let inputs = inputs.unwrap_or_default();
    if statement.atoms().any(|atom| atom.weights.len() != inputs) {
        return Err(StatementFileError::Malformed("each atom needs one weight for each input"));
    }
    statement.schema = names.over(Schema::numbered(inputs, classes));
    let fills: BTreeMap<String, f64> = Deserialize::deserialize(&file["fills"]).unwrap_or_default();
    for column in &mut statement.schema.columns {
        if let Encoding::Numbers(numbers) = &mut column.encoding {
            numbers.fill = fills.get(&column.name).copied().or(numbers.fill);
        }
    }
    let ranges = Vec::deserialize(&file["ranges"]).ok().or(statement.bounds().map(Cuboid::ranges));
    statement.ranges = ranges.unwrap_or_else(|| vec![[0.0, 1.0]; inputs]);
    // A rule that was changed by hand can still be run.
    if statement.is_rule() && !statement.is_sound() {
        statement.standing = standing_of_rule(&Value::Null);
    }
    let is_sound = statement.is_sound();
    is_sound.then_some(statement).ok_or(StatementFileError::Malformed("its box, its ranges or its depth do not fit it"))
}

/// Classes that the file does not list are added to `classes`.
fn cases_of(file: &Value, written: &[Value], classes: &mut Vec<String>) -> Result<ShortCircuit, StatementFileError> {
    let names = written.iter().map(|case| &case["class"]).chain([&file["otherwise"]]).map(String::deserialize);
    let names: Vec<String> = names.collect::<Result<_, _>>()?;
    let mut unlisted: Vec<&String> = names.iter().filter(|name| !classes.contains(name)).collect();
    // As a table's labels are: numbers by size, and words by their letters.
    let size = |name: &str| name.parse().unwrap_or(f64::INFINITY);
    unlisted.sort_by(|left, right| size(left).total_cmp(&size(right)).then(left.cmp(right)));
    unlisted.dedup();
    classes.extend(unlisted.into_iter().cloned());
    let place = |case: usize| classes.iter().position(|class| *class == names[case]).unwrap_or_default();
    let case = |(at, case): (usize, &Value)| Ok(ShortCase { class: place(at), circuit: wired(&case["circuit"])? });
    let cases = written.iter().enumerate().map(case).collect::<Result<_, StatementFileError>>()?;
    Ok(ShortCircuit { cases, otherwise: place(written.len()) })
}

fn standing_of_rule(file: &Value) -> Standing {
    match Agreement::deserialize(&file["agreement"]) {
        Ok(agreement) => Standing::Rule { agreement, is_from_ranges: file["is_from_ranges"] == true },
        Err(_) => unchecked("not compared with a network".to_owned(), None),
    }
}

/// Anyone can write a verdict into a file, so it is only passed on as the file's.
fn unchecked(badge: String, bounds: Option<Cuboid>) -> Standing {
    let claim = "This circuit is as its file has it.".to_owned();
    Standing::Circuit(Comparison { claim, badge, note: "It was not checked again.".to_owned(), bounds })
}

fn single_circuit(file: &Value) -> Result<(ShortCircuit, Standing), StatementFileError> {
    let exact = ["minimal", "paper", "points"].map(|form| &file["circuits"][form]);
    let mut places = [&file["shown"]].into_iter().chain(exact).chain([&file["circuit"], file]);
    let circuit = places.find(|place| place["atoms"].is_array()).ok_or(StatementFileError::NoCircuit)?;
    let domain =
        [&file["domain"], &file["network"]["domain"]].into_iter().find_map(|field| Cuboid::deserialize(field).ok());
    let (place, bounds) = match circuit["scope"].as_str() {
        Some("box" | "cover") => ("in this box", domain),
        Some("plane" | "space") => ("for every input", None),
        _ => ("on some points", None),
    };
    let badge = match circuit["verdict"].as_str() {
        Some("verified") if circuit["proof"] == "exact" => format!("proven {place}, its file says"),
        Some("verified") => format!("verified {place}, its file says"),
        Some("differs") => "differs from its network".to_owned(),
        _ => "not compared with a network".to_owned(),
    };
    let cases = vec![ShortCase { class: 1, circuit: wired(circuit)? }];
    Ok((ShortCircuit { cases, otherwise: 0 }, unchecked(badge, bounds)))
}

fn wired(written: &Value) -> Result<Circuit, StatementFileError> {
    let WrittenCircuit { atoms, gates, output } = WrittenCircuit::deserialize(written)?;
    let mut circuit = None::<Circuit>;
    let mut push = |node: Node| match &mut circuit {
        Some(circuit) => circuit.push(node),
        None => circuit.insert(Circuit::of(node)).root(),
    };
    let atoms: Vec<NodeId> = atoms.into_iter().map(|atom| push(Node::Atom(atom))).collect();
    let mut earlier: Vec<NodeId> = Vec::new();
    let node_of = |wire: &Value, earlier: &[NodeId], push: &mut dyn FnMut(Node) -> NodeId| {
        let numbered = |letter: char, nodes: &[NodeId]| {
            nodes.get(wire.as_str()?.strip_prefix(letter)?.parse::<usize>().ok()?).copied()
        };
        let node = wire
            .as_bool()
            .map(|value| push(Node::constant(value)))
            .or(numbered('a', &atoms))
            .or(numbered('g', earlier));
        node.ok_or(StatementFileError::Malformed("a wire must name an atom or an earlier gate"))
    };
    for WrittenGate { op, inputs } in gates {
        let inputs = inputs.iter().map(|wire| node_of(wire, &earlier, &mut push)).collect::<Result<_, _>>()?;
        earlier.push(push(Node::Gate(op, inputs)));
    }
    let output = node_of(&output, &earlier, &mut push)?;
    let mut circuit = circuit.ok_or(StatementFileError::NoCircuit)?;
    if output != circuit.root() {
        circuit.push(Node::Gate(Op::Or, vec![output]));
    }
    Ok(circuit)
}
