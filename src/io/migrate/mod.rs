//! Turns what earlier releases wrote into the newest version, so that nothing else knows of the old ones.
//!
//! Each function gives `None` for JSON that no release wrote.

mod simplify;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::text::truth;
use crate::classifier::{Categories, Column, Encoding, Numbers};
use crate::network::Cuboid;

pub use simplify::Simplifications;

/// Version 1 of a rule's link.
pub fn rule(mut rule: Value) -> Option<Value> {
    schema(rule.get_mut("schema")?)?;
    rule["standing"] = json!({"rule": {"agreement": rule["agreement"], "is_from_ranges": rule["is_from_ranges"]}});
    Some(rule)
}

/// The `study` of a workspace of version 1 or 2.
pub fn study(study: Value) -> Option<Value> {
    let mut study = if study["version"] == 1 { study_of_version_1(&study)? } else { study };
    schema(study.get_mut("schema")?)?;
    let ranges = Vec::<[f64; 2]>::deserialize(&study["ranges"]).ok()?;
    let is_box = study["origin"] == "ranges" || study["origin"] == "study";
    study["bounds"] =
        json!(Cuboid::of_ranges(ranges.iter().map(|range| if is_box { *range } else { Cuboid::padded(range) })));
    // It kept no rule. Its rules were for plain agreement, and a slack of 1% meant that no size was asked for.
    let settings = study.get_mut("settings")?.as_object_mut()?;
    settings.insert("lost_its_rule".to_owned(), true.into());
    if let Some(options) = settings.get_mut("options").and_then(Value::as_object_mut) {
        options.insert("aim".to_owned(), "plain".into());
        if options.remove("slack") == Some(0.01.into()) {
            options.remove("atoms");
        }
    }
    // It did not record its sampling, which left just so many rows.
    let most = if ranges.len() == 2 { 25_000 } else { (4_000_000 / ranges.len().max(1)).min(100_000) };
    study["sampled_from"] = json!(Some(study["rows"].as_array()?.len()).filter(|&rows| rows >= most));
    Some(study)
}

/// It held one class against the rest, and showed its exact circuit. Its rows did not know their lines.
fn study_of_version_1(study: &Value) -> Option<Value> {
    #[derive(Deserialize)]
    struct FirstStudyNames {
        source: String,
        inputs: Vec<String>,
        classes: [String; 2],
    }
    let FirstStudyNames { source, inputs, classes } = Deserialize::deserialize(&study["names"]).ok()?;
    let class =
        |side: bool| Some(classes[usize::from(side)].as_str()).filter(|name| !name.is_empty()).unwrap_or(truth(side));
    let mut rows = Vec::new();
    for (sample, is_test) in [("train", false), ("test", true)] {
        for (values, label) in Vec::<(Vec<f64>, bool)>::deserialize(&study[sample]).ok()? {
            rows.push(json!([rows.len() + 1, u8::from(label), is_test, values]));
        }
    }
    let columns: Vec<Value> = inputs.iter().map(|name| json!({"name": name, "values": []})).collect();
    Some(json!({
        "version": 2,
        "source": source,
        "schema": {"columns": columns, "classes": [class(false), class(true)]},
        "origin": if rows.is_empty() { "ranges" } else { "study" },
        "ranges": study["ranges"],
        "settings": {"exact": {"class": 1, "form": "minimal", "is_boxed": true}},
        "rows": rows,
    }))
}

/// A column had its values if it was text, and otherwise its filling.
fn schema(schema: &mut Value) -> Option<()> {
    #[derive(Deserialize)]
    struct FirstColumn {
        name: String,
        values: Vec<String>,
        fill: Option<f64>,
    }
    let column = |FirstColumn { name, values, fill }| match values.is_empty() {
        true => Column::new(&name, Encoding::Numbers(Numbers { fill, ..Numbers::default() })),
        false => Column::new(&name, Encoding::Categories(Categories::of(values))),
    };
    let columns = schema.get_mut("columns")?;
    *columns = json!(Vec::deserialize(&*columns).ok()?.into_iter().map(column).collect::<Vec<_>>());
    Some(())
}
