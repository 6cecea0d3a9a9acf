use std::sync::Arc;

use serde_json::Value;

use super::*;
use crate::analysis::{CircuitRequest, Extent, Form};
use crate::base::geometry::PlaneDomain;
use crate::base::job::finish;
use crate::base::protocol::served;
use crate::circuit::{EditedCircuit, NodeChange};
use crate::classifier::{Contest, ExactCircuit, Study};
use crate::io::model::tests::mutation::{fixtures, mutations};
use crate::io::model::{InputSlice, ModelAnswers};
use crate::io::table::{Dialect, TableError, TrainTestSplit};
use crate::page::lab::{Run, ViewSettings, Workspace};
use crate::testing::{Analysed, fixture};
use crate::train::Trainer;

fn open(files: &[(&str, &[u8])]) -> Result<OpenedFile, FileRefusal> {
    let upload = |&(name, bytes): &(&str, &[u8])| Arc::new(Upload { name: name.to_owned(), bytes: bytes.to_vec() });
    open::open(&files.iter().map(upload).collect::<Vec<_>>(), &ModelAnswers::default())
}

fn split_of(bytes: &[u8]) -> TrainTestSplit {
    reading::split(bytes, Dialect::default(), &TableReading::of(bytes, &ReadOptions::default()).choices.unwrap())
        .unwrap()
}

/// A run on a user's table, with painted points, Adam's averages, an edited circuit and a cursor before the end.
fn worked_on() -> Workspace {
    let split = split_of(fixture("imports/tables/income_age.csv").as_bytes());
    let start = Run::on_table("pay.csv", &split.schema, &split.train, &split.test).unwrap();
    let mut run = Run::new(start.setup.clone(), start.painting().with_point([0.5, 0.25], true).unwrap());
    let data = run.data().clone();
    let mut trainer = Trainer::new(&run.timeline.current().checkpoint, &data.train, run.setup.recipe, 1);
    for _ in 0..2 {
        (0..200).for_each(|_| trainer.step().unwrap());
        run.timeline.push(crate::page::lab::KeptStep::new(trainer.checkpoint()));
    }
    run.timeline.go_to(1);
    let base = Analysed::new(run.network(), PlaneDomain::boxed(data.bounds)).minimal().circuit().clone();
    let changes = vec![(base.root(), NodeChange::Force(true))];
    run.timeline.current_mut().edited = Some(Arc::new(EditedCircuit { base, changes }));
    Workspace::of(&run, &ViewSettings { probe: Some([0.1, 0.7]), layers: Some(1), ..ViewSettings::default() })
}

fn written(source: &ExportSource, kind: ExportKind) -> String {
    String::from_utf8(finish(source.write(kind, Default::default())).unwrap().bytes).unwrap()
}

#[test]
fn the_input_space_keeps_its_training_points_beside_the_test_points() {
    let mut workspace = worked_on();
    workspace.view.show_test = true;
    let picture = written(&ExportSource::Lab(workspace.into()), ExportKind::InputSpace);
    assert!(picture.contains("True training point") && picture.contains("True test point"));
}

#[test]
fn every_example_opens_as_what_it_is_or_is_refused() {
    for (name, bytes) in fixtures("tables") {
        assert!(matches!(open(&[(&name, &bytes)]), Ok(OpenedFile::Table(_))), "{name}");
        assert!(matches!(open(&[("pasted.txt", &bytes)]), Ok(OpenedFile::Table(_))), "{name}");
    }
    for (name, bytes) in fixtures("models") {
        match open(&[(&name, &bytes)]) {
            Ok(opened) => assert!(matches!(opened, OpenedFile::Model(_)) && !name.starts_with("refuse"), "{name}"),
            Err(refusal) if name.contains("external") && name.ends_with("onnx") => assert_eq!(refusal.missing.len(), 1),
            Err(refusal) => assert!(name.starts_with("refuse") || name.ends_with(".data"), "{name}: {refusal:?}"),
        }
    }
    let refusal = open(&[("nan.csv", b"a,b,label\n1,2,p\nNaN,3,q\n4,5,q\n")]).unwrap_err();
    assert!(matches!(refusal.table.unwrap().selection, Err(TableError::NotFinite { line: 3, .. })));
    for name in ["rule.svg", "rule.py", "rule.SQL"] {
        assert!(open(&[(name, b"a,b,label\n1,2,p\n2,3,q\n")]).is_err_and(|refusal| refusal.table.is_none()), "{name}");
    }
    assert!(matches!(open(&[("rule.json", fixture("released/rule-v1.json").as_bytes())]), Ok(OpenedFile::Rule(_))));
    assert!(too_large(1e8).is_none() && too_large(1e8 + 1.0).unwrap().cause.contains("101 MB"));
}

#[test]
fn a_workspace_reopens_exactly_and_so_does_the_kept_one() {
    let (run, view) = worked_on().open().unwrap();
    let reopened = workspace::read(workspace::write(&run, &view).as_bytes()).unwrap();
    assert_eq!(reopened.open().unwrap(), (run.clone(), view.clone()));

    let Ok(OpenedFile::Workspace(kept)) = open(&[("v1.json", fixture("workspaces/v1.json").as_bytes())]) else {
        panic!()
    };
    let (kept, view) = kept.open().unwrap();
    assert_eq!((kept.timeline.current().step(), view.probe, kept.data().train.len()), (200, Some([0.1, 0.7]), 201));
    assert!(kept.timeline.current().edited.is_some());
    // Training goes on from the file to the very weights that it holds for a later step.
    let mut trainer = Trainer::new(&kept.timeline.current().checkpoint, &kept.data().train, kept.setup.recipe, 1);
    (0..200).for_each(|_| trainer.step().unwrap());
    assert_eq!(trainer.checkpoint(), *kept.timeline.moments()[2].checkpoint);
}

#[test]
fn a_damaged_workspace_is_refused_or_else_can_be_used() {
    let text = fixture("workspaces/v1.json");
    let cause = |text: &str| open(&[("saved.json", text.as_bytes())]).unwrap_err().cause;
    assert!(cause(&text[..text.len() / 2]).contains("workspace is truncated"));
    assert!(cause(&text.replace("\"version\":1", "\"version\":2")).contains("format version 2"));

    // Flipped bytes mostly spoil the JSON, so each number outside the points is also replaced in turn.
    let tree: Value = serde_json::from_str(&text).unwrap();
    let mut places = Vec::new();
    number_places(&tree, String::new(), &mut places);
    let extremes = [0.into(), 1.into(), u32::MAX.into(), u64::MAX.into(), (-1e308).into(), Value::from(1e-320)];
    let replaced =
        places.iter().flat_map(|place| extremes.iter().map(move |value| (place, value))).map(|(place, value)| {
            let mut tree = tree.clone();
            *tree.pointer_mut(place).unwrap() = value.clone();
            tree.to_string().into_bytes()
        });
    let mut outcomes = [0, 0];
    for bytes in mutations(text.as_bytes(), 8).take(1500).chain(replaced) {
        let Ok(OpenedFile::Workspace(workspace)) = open(&[("saved.json", &bytes)]) else {
            outcomes[0] += 1;
            continue;
        };
        outcomes[1] += 1;
        let (run, _) = workspace.clone().open().unwrap();
        let _ = Trainer::new(&run.timeline.current().checkpoint, &run.data().train, run.setup.recipe, 1).step();
        let _ = finish(
            ExportSource::Lab(workspace.into())
                .write([ExportKind::Circuit, ExportKind::InputSpace][outcomes[1] % 2], Default::default()),
        );
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

/// JSON pointers to numbers, among the first three items of each list.
fn number_places(value: &Value, place: String, places: &mut Vec<String>) {
    match value {
        Value::Number(_) => places.push(place),
        Value::Array(items) => {
            (0..3).zip(items).for_each(|(key, item)| number_places(item, format!("{place}/{key}"), places))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| number_places(item, format!("{place}/{key}"), places))
        }
        _ => {}
    }
}

#[test]
fn the_labs_exports_are_in_the_users_units_and_say_that_a_circuit_was_edited() {
    let source = ExportSource::Lab(Arc::new(worked_on()));
    for kind in [ExportKind::Circuit, ExportKind::InputSpace, ExportKind::Dot, ExportKind::Latex, ExportKind::Python] {
        let text = written(&source, kind);
        assert!(text.contains("(edited)") && !text.contains("verified"), "{kind:?}");
    }
    let report: Value = serde_json::from_str(&written(&source, ExportKind::Report)).unwrap();
    assert_eq!([&report["shown"]["origin"], &report["shown"]["verdict"]], ["edited", "differs"]);
    assert_eq!(report["circuits"]["minimal"]["verdict"], "verified");
    assert!(report["domain"]["max"][1].as_f64().unwrap() > 50_000.0);

    let rows = |text: &str| -> Vec<Vec<f64>> {
        text.lines().skip(1).map(|line| line.split(',').take(2).map(|cell| cell.parse().unwrap()).collect()).collect()
    };
    let given = rows(&fixture("imports/tables/income_age.csv"));
    let saved = rows(&written(&source, ExportKind::Data));
    assert!(saved.len() == given.len() + 1 && given.iter().all(|row| saved.contains(row)));
}

#[test]
fn a_trained_table_reopens_exactly_and_a_class_of_it_has_a_circuit_that_accepts_what_the_network_does() {
    let upload = Arc::new(SampleTable::Iris.upload());
    let choices = TableReading::of(&upload.bytes, &ReadOptions::default()).choices.unwrap();
    let table = SplitTableRequest { upload, dialect: Dialect::default(), choices };
    let study = served(TrainTableRequest { table, shape: TrainTableRequest::usual_shape(), seed: 1, steps: 500 });
    let mut workspace = RuleWorkspace::new(study.unwrap());
    workspace.settings.stop = Some(2);
    workspace.settings.exact = Some(ExactChoice { class: 2, form: Form::Paper, is_boxed: false });
    let text = workspace.file();
    assert_eq!(RuleWorkspace::from_file(text.as_bytes()).unwrap(), workspace);
    let opened = mutations(text.as_bytes(), 4).take(1500).filter_map(|bytes| RuleWorkspace::from_file(&bytes).ok());
    assert!(opened.filter(|own| own.study.check().is_ok() && own.study.contest(Contest::of(2)).is_ok()).count() > 50);

    let study = workspace.study.contest(Contest::of(2)).unwrap();
    let request = CircuitRequest::new(Extent::Box(study.bounds.clone().unwrap()), Form::Minimal);
    let ExactCircuit { explanation, accepted, sides, right, .. } = finish(ExactCircuit::of(&study, &request)).unwrap();
    let right = right.map(|(right, _)| right);
    let finding = explanation.finding;
    let [false_accepted, true_accepted] = accepted[finding.circuit().root().index()];
    assert!(finding.is_exact() && sides == [100, 50] && right[0] + right[1] >= 143, "{right:?}");
    assert_eq!(true_accepted + 100 - false_accepted, right[0] + right[1]);
}

#[test]
fn a_large_table_is_sampled_down_to_what_the_lab_takes() {
    let lines = (0..30_011).map(|row| format!("{}.5,{}.5,{}\n", row % 997, row % 313, ["p", "q", "q"][row % 3]));
    let split = split_of(("a,b,label\n".to_owned() + &lines.collect::<String>()).as_bytes());
    assert_eq!((split.train.len(), split.test.len()), (20_000, 5_000));
    assert_eq!(split.source("t.csv"), "t.csv, a random 25,000 of its 30,011 rows");
}

#[test]
fn a_model_keeps_to_its_ranges_and_its_name_goes_with_its_weights() {
    let (name, bytes) = fixtures("models").into_iter().find(|(name, _)| name.ends_with(".nnet")).unwrap();
    let Ok(OpenedFile::Model(model)) = open(&[(&name, &bytes)]) else { panic!() };
    let mut ranges = likely_ranges(&model);
    assert_eq!(check_ranges(&model, ranges.iter().copied()), Ok(()));
    ranges[3] = [5000.0; 2];
    assert!(check_ranges(&model, ranges.into_iter()).unwrap_err().to_string().contains("to 1200"));

    let classifier = model.classifier.contest(Contest::of(0)).unwrap();
    let run = slice_run(&name, &classifier, &InputSlice::new(&model.inputs, [0, 1])).unwrap();
    let reopened =
        crate::page::lab::link::decode(&crate::page::lab::link::encode(&run, &ViewSettings::default())).unwrap().0;
    let restarted = Run::new(run.setup.clone(), run.painting().clone());
    assert_eq!([run, reopened, restarted].map(|run| run.data_name().contains("other weights")), [false, false, true]);
}

#[test]
fn a_study_reopens_exactly_and_a_damaged_one_is_refused_or_can_be_explained() {
    let text = fixture("workspaces/study-v1.json");
    let Ok(OpenedFile::Study(workspace)) = open(&[("saved.json", text.as_bytes())]) else { panic!() };
    let old = &serde_json::from_str::<Value>(&text).unwrap()["study"];
    let Study { classifier, rows, .. } = &*workspace.study;
    let sample = |is_test: bool| {
        let rows = rows.iter().filter(|row| row.is_test == is_test);
        rows.map(|row| serde_json::json!([row.values, row.class == Some(1)])).collect::<Value>()
    };
    assert_eq!([&sample(false), &sample(true)], [&old["train"], &old["test"]]);
    assert_eq!(Value::from(classifier.schema.input_names()), old["names"]["inputs"]);
    assert_eq!((rows.len(), workspace.settings.exact.unwrap().class), (150, 1));
    let opened = mutations(text.as_bytes(), 9).take(1500).filter_map(|bytes| match open(&[("saved.json", &bytes)]) {
        Ok(OpenedFile::Study(workspace)) => workspace.study.contest(Contest::of(1)).ok(),
        _ => None,
    });
    let request =
        |study: &Study| CircuitRequest::new(study.bounds.clone().map_or(Extent::Space, Extent::Box), Form::Paper);
    assert!(opened.filter(|study| finish(ExactCircuit::of(study, &request(study))).is_ok()).count() > 50);
}

#[test]
fn a_models_guessed_box_holds_both_its_classes() {
    for (name, bytes) in fixtures("models") {
        let Ok(OpenedFile::Model(model)) = open(&[(&name, &bytes)]) else { continue };
        if model.inputs.len() != 2 {
            continue;
        }
        let mut slice = InputSlice::new(&model.inputs, [0, 1]);
        let ranges = likely_ranges(&model);
        slice.axes.iter_mut().for_each(|axis| axis.range = Some(ranges[axis.input]));
        let run = slice_run(&name, &model.classifier.contest(Contest::of(1)).unwrap(), &slice).unwrap();
        let trues = run.data().bounds.picture_points(40).into_iter().filter(|point| run.network().label(point)).count();
        assert!((8..1592).contains(&trues), "{name}: {trues} in {ranges:?}");
    }
}

#[test]
fn a_workspace_of_version_2_keeps_its_rows_names_and_settings() {
    let bytes = fixture("workspaces/study-v2.json").into_bytes();
    let workspace = RuleWorkspace::from_file(&bytes).unwrap();
    let [old, new]: [Value; 2] =
        [&bytes, workspace.file().as_bytes()].map(|file| serde_json::from_slice(file).unwrap());
    assert_eq!(old["layers"], new["layers"]);
    for field in ["source", "rows", "ranges", "origin"] {
        assert_eq!(old["study"][field], new["study"][field], "{field}");
    }
    let options = crate::classifier::RuleOptions { aim: crate::classifier::Aim::Plain, ..Default::default() };
    assert_eq!(workspace.settings, RuleSettings { options, stop: None, exact: None, lost_its_rule: true });
    let schema = &workspace.study.classifier.schema;
    assert_eq!(schema.input_names()[7..], ["sex=female", "sex=male", "sex=(missing)", "year"]);
    assert_eq!((schema.label.as_str(), schema.classes[2].as_str()), ("species", "Gentoo"));
    assert_eq!(RuleWorkspace::from_file(workspace.file().as_bytes()), Ok(workspace));
}
