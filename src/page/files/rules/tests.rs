use super::*;
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::capacity::held_out_bound;
use crate::circuit::Atom;
use crate::classifier::{
    Classifier, Column, Digits, Encoding, FittedRules, MISSING_CATEGORY, RuleOptions, Schema, Statement, Study,
};
use crate::draw::palette::Palette;
use crate::io::model::tests::mutation::mutations;
use crate::io::model::{ImportedModel, ModelFormat};
use crate::io::rule_link;
use crate::io::table::{ColumnChoices, Dialect, PairingChoices, SplitOptions, Table};
use crate::page::files::{RuleWorkspace, SampleTable, TrainTableRequest};
use crate::testing::random;
use crate::train::SoftmaxTraining;

fn trained(bytes: &[u8], fill_missing: bool) -> Study {
    let table = Table::read(bytes, Dialect::default()).unwrap();
    let choices = ColumnChoices { fill_missing, ..table.choices(table.guess_label().unwrap()).unwrap() };
    let rows = table.class_rows(&choices, SplitOptions::for_fitting(table.inputs_of(&choices))).unwrap();
    let training = SoftmaxTraining {
        hidden: &[6, 8],
        classes: rows.0.classes.len(),
        seed: 1,
        steps: TrainTableRequest::USUAL_STEPS,
    };
    finish(Study::trained("table.csv".into(), rows, training, &Progress::default())).unwrap()
}

fn fitted(study: &Study) -> (FittedRules, Statement) {
    let fitted = finish(FittedRules::of(study, &RuleOptions::default(), &Progress::default())).unwrap();
    let rule = fitted.rule(study, fitted.usual);
    (fitted, rule)
}

/// Its label is "(monthly and (fibre or tenure < 12)) or (no support and charge > 105)", with 5% flipped.
fn churn(seed: u32) -> String {
    let mut random = random(seed);
    let mut text = "customer,contract,internet,support,tenure,charge,age,region,label\n".to_owned();
    for row in 0..4000 {
        let contract = ["monthly", "monthly", "one year", "two years"][random.below(4)];
        let internet = ["fibre", "DSL", "none"][random.below(3)];
        let support = ["yes", "no"][random.below(2)];
        let (tenure, charge) = (random.below(72), random.between(20.0, 130.0));
        let (age, region) = (18 + random.below(60), ["north", "south", "east", "west"][random.below(4)]);
        let leaves =
            (contract == "monthly" && (internet == "fibre" || tenure < 12)) || (support == "no" && charge > 105.0);
        let label = if leaves != (random.unit() < 0.05) { "yes" } else { "no" };
        text += &format!("c{row},{contract},{internet},{support},{tenure},{charge:.2},{age},{region},{label}\n");
    }
    text
}

#[test]
fn a_table_with_text_and_noise_gives_back_the_rule_that_made_it() {
    for seed in 1..=2 {
        let study = trained(churn(seed).as_bytes(), false);
        let (fitted, rule) = fitted(&study);
        let words = rule.sentences().join(" ");
        assert!(fitted.stops[fitted.usual].scores.accuracy().unwrap() >= 0.92, "{words}");
        for part in ["contract is monthly", "internet is fibre", "OR tenure ", "support is no", "(charge "] {
            assert!(words.contains(part), "{words}");
        }
        assert_eq!(rule.circuit.atoms(), 5, "{words}");
    }
}

#[test]
fn each_sample_gets_an_accurate_rule_for_all_its_classes() {
    for (sample, classes) in SampleTable::ALL.into_iter().zip([3, 3, 2]) {
        let study = trained(&sample.upload().bytes, false);
        let (fitted, rule) = fitted(&study);
        let stop = &fitted.stops[fitted.usual];
        assert_eq!(rule.circuit.classes().len(), classes);
        assert!(stop.scores.balanced() >= 0.9 && stop.scores.accuracy().unwrap() > 0.92, "{sample:?}");
        let rivals = [&fitted.rivals.network, fitted.rivals.logistic.as_ref().unwrap(), &stop.tree];
        assert!(rivals.iter().all(|rival| rival.accuracy().unwrap() > 0.85), "{rivals:?}");
        assert!((fitted.rivals.constant.1.balanced() - 1.0 / classes as f64).abs() < 1e-12);
    }
}

#[test]
fn a_class_that_one_column_tells_apart_gets_one_column_at_its_precision() {
    let rule = fitted(&trained(&SampleTable::Iris.upload().bytes, false)).1;
    let of_setosa = rule.atoms().find(|atom| atom.weights.iter().filter(|weight| **weight != 0.0).count() == 1);
    let words = rule.condition(of_setosa.unwrap_or_else(|| panic!("{:?}", rule.sentences())), Digits::Few);
    assert!(words.starts_with("petal") && words.rsplit(' ').next().unwrap().len() <= 3, "{words}");
}

/// Five classes, of which two are rare, from scales, a skewed number and a missing value.
fn grades() -> String {
    let mut random = random(3);
    let mut text = "risk,price,referee,debt,label\n".to_owned();
    let scale = ["very low", "low", "medium", "high", "very high"];
    for _ in 0..3000 {
        let [risk, price] = [0; 2].map(|_| random.below(5));
        let referee = ["bank", "friend", "employer", "bank", "friend", "employer", "bank", ""][random.below(8)];
        let debt = libm::exp(5.0 + 1.5 * random.normal()).round();
        let label = match () {
            () if debt > 5000.0 => "audit",
            () if referee.is_empty() => "ask",
            () if risk >= 2 => "refuse",
            () if risk == 0 && price == 4 => "premium",
            () => "accept",
        };
        text += &format!("{},{},{referee},{debt},{label}\n", scale[risk], scale[price]);
    }
    text
}

#[test]
fn scales_missing_values_and_rare_classes_are_worded_as_people_would() {
    let study = trained(grades().as_bytes(), true);
    let (fitted, rule) = fitted(&study);
    let words = rule.sentences().join(" ");
    assert_eq!(rule.circuit.classes().len(), 5, "{words}");
    assert!(fitted.stops[fitted.usual].scores.balanced() > 0.95, "{words}");
    assert!(words.contains("referee is missing") && !words.contains(" not "), "{words}");
    assert!(words.contains("risk is at least medium") || words.contains("risk is very low or low"), "{words}");
}

#[test]
fn no_rule_has_an_idle_part_and_a_larger_one_scores_higher() {
    for table in [grades().into_bytes(), churn(1).into_bytes(), SampleTable::Penguins.upload().bytes] {
        let study = trained(&table, true);
        let stops = fitted(&study).0.stops;
        assert!(stops.is_sorted_by(|smaller, larger| smaller.choosing[0] < larger.choosing[0]));
        let rows = || study.rows.iter().map(|row| row.values);
        for rule in stops.iter().map(|stop| &stop.circuit) {
            assert!(!rule.rows_by_case(rows()).contains(&0));
            for (place, case) in rule.cases.iter().enumerate() {
                for (gone, bias) in case.circuit.atoms().flat_map(|atom| [(atom, 1.0), (atom, -1.0)]) {
                    let constant = Atom { weights: Vec::new(), bias };
                    let mut less = rule.clone();
                    less.cases[place].circuit =
                        case.circuit.with_atoms(|atom| if std::ptr::eq(atom, gone) { &constant } else { atom }.clone());
                    assert!(rows().any(|row| less.class(row) != rule.class(row)), "{gone:?} in {rule:?}");
                }
            }
        }
    }
}

#[test]
fn the_guarantee_is_that_of_the_test_rows_and_is_withheld_where_a_constant_beats_it() {
    let study = trained(churn(1).as_bytes(), false);
    let fitted = fitted(&study).0;
    let bound = |stop: usize, choices| {
        let scores = &fitted.stops[stop].scores;
        held_out_bound(((1.0 - scores.accuracy().unwrap()) * 800.0).round() as usize, 800, choices)
    };
    let [usual, other] = [fitted.usual, fitted.usual - 1];
    assert_eq!(fitted.guarantee(&study, usual).error_at_most, Some(bound(usual, 1)));
    assert_eq!(fitted.guarantee(&study, other).error_at_most, Some(bound(other, fitted.stops.len())));

    let rows: String = (0..100).map(|row| format!("{row},{}\n", if row < 8 { "rare" } else { "common" })).collect();
    let study = trained(format!("size,label\n{rows}").as_bytes(), false);
    let fitted = self::fitted(&study).0;
    assert!(fitted.guarantee(&study, fitted.usual).in_words().contains("cannot promise"));
}

#[test]
fn repeated_rows_give_no_false_bound_and_a_class_without_test_rows_is_owned_up_to() {
    // Eight kinds of row, so the test rows are of one or two. A ninth, of a class of its own, cannot be kept back.
    let kind = |row: usize| {
        format!("{},{},{},{}\n", row % 2, row / 2 % 2, row / 4 % 2, ["no", "yes"][usize::from(row % 8 > 2)])
    };
    let rows: String = (0..2000).map(kind).collect();
    let study = trained(format!("a,b,c,label\n{rows}{}", "5,5,5,odd\n".repeat(100)).as_bytes(), false);
    let (fitted, rule) = fitted(&study);
    let guarantee = fitted.guarantee(&study, fitted.usual);
    assert_eq!([guarantee.disagreement_at_most, guarantee.error_at_most], [None; 2]);
    assert!(guarantee.in_words().contains("repeat") && rule.claim().contains("untested"), "{}", rule.claim());
}

#[test]
fn nesting_is_laid_out_as_a_list_and_a_sum_as_points() {
    let file = br#"{"input_names": ["height", "ink", "dots"], "classes": ["text", "picture"], "otherwise": "text",
        "ranges": [[1, 800], [0, 1], [7, 330000]], "agreement": {"fitted": 1, "held_out": 1, "held_out_rows": 9},
        "cases": [{"class": "picture", "circuit": {"output": "g1",
            "atoms": [{"weights": [1, 0, 0], "bias": -27}, {"weights": [0, -1, 0], "bias": 0.3},
                {"weights": [0.5, 100, -0.00003], "bias": -102}],
            "gates": [{"op": "and", "inputs": ["a0", "a1"]}, {"op": "or", "inputs": ["g0", "a2"]}]}}]}"#;
    let expected = [
        "If any of these holds, then picture:",
        "  - height ≥ 27 AND ink ≤ 0.3",
        "  - this score is at least 102:",
        "      +5 per 10 of height",
        "      +1 per 0.01 of ink",
        "      −3 per 100,000 of dots",
        "Otherwise, text.",
    ];
    assert_eq!(Statement::read("rule.json", file).unwrap().outline(), expected);
}

#[test]
fn a_category_or_a_truth_gives_its_points_once() {
    let file =
        br#"{"input_names": ["age", "owner", "plan=basic", "plan=gold"], "classes": ["no", "yes"], "otherwise": "no",
        "columns": [{"name": "age", "encoding": {"numbers": {"places": 0}}},
            {"name": "owner", "encoding": {"numbers": {"places": 0, "has_truths": true}}},
            {"name": "plan", "encoding": {"categories": {"values": ["basic", "gold"]}}}],
        "ranges": [[18, 80], [0, 1], [0, 1], [0, 1]], "agreement": {"fitted": 1, "held_out": 1, "held_out_rows": 9},
        "cases": [{"class": "yes", "circuit": {"output": "a0", "gates": [],
            "atoms": [{"weights": [2, 30, 0, -15], "bias": -90}]}}]}"#;
    let expected = [
        "If this score is at least 90, then yes:",
        "   +2 per 1 of age",
        "  +30 if owner is true",
        "  −15 if plan is gold",
        "Otherwise, no.",
    ];
    assert_eq!(Statement::read("rule.json", file).unwrap().outline(), expected);
}

#[test]
fn test_rows_play_no_part_in_the_rule() {
    let study = trained(&SampleTable::Iris.upload().bytes, false);
    let mut spoiled = Study { rows: Default::default(), ..study.clone() };
    for row in study.rows.iter() {
        spoiled.rows.push(crate::data::ClassRow {
            values: if row.is_test { &[5.0, 3.0, 4.9, 1.7] } else { row.values },
            ..row
        });
    }
    let [kept, other] = [&study, &spoiled].map(|study| fitted(study).1);
    assert_eq!(kept.circuit, other.circuit);
    assert!(kept.claim().contains(" of 30 rows "));
}

#[test]
fn rows_keep_their_lines_and_missing_values_are_skipped_or_filled() {
    let [skipping, filling] = [false, true].map(|fills| trained(&SampleTable::Penguins.upload().bytes, fills));
    let lines = |study: &Study| study.rows.iter().take(4).map(|row| row.line).collect::<Vec<_>>();
    assert_eq!((skipping.rows.len(), lines(&skipping)), (342, vec![2, 3, 4, 6]));
    assert_eq!((filling.rows.len(), lines(&filling)), (344, vec![2, 3, 4, 5]));
    let [lengths, sexes] = [1, 5].map(|column| &filling.classifier.schema.columns[column]);
    let Column { encoding: Encoding::Numbers(numbers), .. } = lengths else { panic!() };
    let training = filling.rows.iter().filter(|row| !row.is_test && ![5, 273].contains(&row.line));
    let mut known: Vec<f64> = training.map(|row| row.values[3]).collect();
    known.sort_by(f64::total_cmp);
    let median = known[known.len() / 2];
    assert_eq!((numbers.fill, &filling.rows.get(3).values[..4]), (Some(median), &[0.0, 0.0, 1.0, median][..]));
    assert_eq!(sexes.categories().unwrap().values, ["female", "male", MISSING_CATEGORY]);
}

#[test]
fn deciding_atoms_decide() {
    let study = trained(&SampleTable::Penguins.upload().bytes, false);
    let rule = fitted(&study).1;
    let values = |row: &[f64], atoms: &[(usize, crate::circuit::NodeId)]| {
        atoms.iter().map(|&(case, node)| RuleNode { case, node }.holds(&rule, row)).collect::<Vec<_>>()
    };
    for row in study.rows.iter().step_by(7).map(|row| row.values) {
        let class = rule.circuit.class(row);
        let atoms = rule.deciding_atoms(row);
        let mut alike = study.rows.iter().filter(|other| values(other.values, &atoms) == values(row, &atoms));
        assert!(alike.all(|other| rule.circuit.class(other.values) == class));
    }
}

#[test]
fn the_smallest_change_is_possible_flips_rule_and_network_and_leaves_locked_columns_alone() {
    for sample in SampleTable::ALL {
        let study = trained(&sample.upload().bytes, false);
        let rule = fitted(&study).1;
        let spans: Vec<_> = rule.schema.spans().collect();
        for row in study.rows.iter().step_by(23).map(|row| row.values) {
            let free = rule.smallest_change(row, Some(&study), &[]).unwrap();
            let locked = &free.columns[..1];
            let other = rule.smallest_change(row, Some(&study), locked);
            assert!(other.iter().all(|other| other.row[spans[locked[0]].1.clone()] == row[spans[locked[0]].1.clone()]));
            for change in other.iter().chain([&free]) {
                let class = rule.circuit.class(&change.row);
                assert!(class != rule.circuit.class(row) && class == study.classifier.class(&change.row));
                for (column, inputs) in change.columns.iter().map(|&place| &spans[place]) {
                    let Encoding::Numbers(numbers) = &column.encoding else { continue };
                    let (value, [low, high]) = (change.row[inputs.start], rule.ranges[inputs.start]);
                    let decimals = value.to_string().split('.').nth(1).map_or(0, str::len);
                    assert!((low..=high).contains(&value) && decimals <= numbers.places.unwrap().into(), "{value}");
                }
            }
        }
    }
}

#[test]
fn the_smallest_change_of_a_threshold_is_one_step_across_it() {
    let text = r#"{"layers": [{"weights": [[1]], "bias": [-40.8]}], "input_names": ["age"]}"#;
    let table: String = (0..400).map(|row| format!("{},{row}\n", 18 + row % 60)).collect();
    let classifier = Classifier::read("age.json", text.as_bytes()).unwrap();
    let rule = classifier.shorten("ages", format!("age,id\n{table}").as_bytes(), &RuleOptions::default()).unwrap();
    let changed = |age: f64| rule.change_in_words(&rule.smallest_change(&[age], None, &[]).unwrap());
    assert_eq!([changed(20.0), changed(70.0)], ["age were 41", "age were 40"]);
    assert_eq!(rule.smallest_change(&[20.0], None, &[0]), None);
}

#[test]
fn a_workspace_shows_the_rules_that_it_was_saved_with() {
    let study = trained(&SampleTable::Iris.upload().bytes, false);
    let other =
        finish(FittedRules::of(&study, &RuleOptions { terms: 1, ..Default::default() }, &Progress::default())).unwrap();
    assert_ne!(other.path(), fitted(&study).0.path());
    let file = RuleWorkspace { rules: Some(other.path().into()), ..RuleWorkspace::new(study) }.file();
    let opened = |bytes: &[u8]| {
        let RuleWorkspace { study, settings, rules } = RuleWorkspace::from_file(bytes).ok()?;
        finish(FittedRules::of_saved(&study, &settings.options, rules.as_deref().cloned(), &Progress::default())).ok()
    };
    assert_eq!(opened(file.as_bytes()), Some(other));
    for (sound, damaged) in [
        (r#""usual":"#, r#""usual":9"#),
        (r#""otherwise":"#, r#""otherwise":7"#),
        (r#""recurrence":["#, r#""recurrence":[1,"#),
    ] {
        assert_eq!(opened(file.replace(sound, damaged).as_bytes()), None, "{damaged}");
    }
}

#[test]
fn the_differing_volume_is_that_of_random_points() {
    let study = trained(&SampleTable::Iris.upload().bytes, false);
    let rule = fitted(&study).1;
    let share = finish(DifferingVolume::of(&study, &rule.circuit).unwrap().share()).unwrap();
    let mut random = random(1);
    let points =
        (0..40_000).map(|_| rule.ranges.iter().map(|&[low, high]| random.between(low, high)).collect::<Vec<_>>());
    let differing = points.filter(|point| rule.circuit.class(point) != study.classifier.class(point)).count();
    assert!(share > 0.01 && (share - differing as f64 / 40_000.0).abs() < 0.01, "{share} {differing}");
}

#[test]
fn a_link_holds_the_rule_and_a_damaged_one_is_refused_or_can_be_shown() {
    let rule = fitted(&trained(&SampleTable::Penguins.upload().bytes, true)).1;
    assert!(rule_link::write(&rule).len() < 1500);
    assert_eq!(rule_link::read(&rule_link::write(&rule)[rule_link::PREFIX.len()..]).unwrap(), rule.narrowed());
    let mut outcomes = [0, 0];
    for bytes in
        mutations(&crate::io::link::unseal(&rule_link::write(&rule)[rule_link::PREFIX.len()..]).unwrap(), 3).take(4000)
    {
        let opened = rule_link::read(&crate::io::link::seal(&bytes));
        outcomes[usize::from(opened.is_ok())] += 1;
        if let Ok(rule) = opened {
            rule.smallest_change(&vec![1.0; rule.ranges.len()], None, &[]);
            rule.outline();
            assert!(
                [
                    RuleDiagram::file(&rule, &[]),
                    rule.to_python(),
                    rule.to_sql(Default::default()).unwrap(),
                    rule.to_dot(),
                    rule.to_latex()
                ]
                .iter()
                .all(|text| text.contains("approximation"))
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_model_meets_its_table_by_name_or_in_order_and_a_mismatch_is_explained() {
    let network = trained(&SampleTable::Iris.upload().bytes, false).classifier.network;
    let pair = |names: [&str; 4], header: &str, cells: &str| {
        let classifier = Classifier::new(Schema::of_numbers(&names, &["p", "q", "r"]), network.clone());
        let model = ImportedModel { classifier, ..ImportedModel::new(ModelFormat::Json, network.clone(), Vec::new()) };
        let rows: String = (0..12)
            .map(|row| cells.replace('#', &row.to_string()).replace('?', ["p", "q", "r"][row % 3]) + "\n")
            .collect();
        let table = Table::read(format!("{header}\n{rows}").as_bytes(), Dialect::default()).unwrap();
        let pairing = table.for_model(&model, &PairingChoices::default()).map_err(|cause| cause.to_string())?;
        let second = pairing.rows().nth(1).unwrap();
        Ok::<_, String>((second.inputs.unwrap(), second.class))
    };
    let [named, numbered] = [["a", "b", "c", "d"], ["x0", "x1", "x2", "x3"]];
    assert_eq!(pair(named, "D,c,extra,b,a,label", "#.4,#.3,#.9,#.2,#.1,?"), Ok((vec![1.1, 1.2, 1.3, 1.4], Some(1))));
    assert_eq!(pair(numbered, "label,k,l,m,n", "?,#.1,#.2,#.3,#.4"), Ok((vec![1.1, 1.2, 1.3, 1.4], Some(1))));
    assert_eq!(pair(numbered, "k,l,m,n", "#.1,#.2,#.3,#.4"), Ok((vec![1.1, 1.2, 1.3, 1.4], None)));
    assert!(pair(named, "a,b,c,e,label", "#.1,#.2,#.3,#.4,?").unwrap_err().contains("no column for the model's \"d\""));
    assert!(
        pair(numbered, "k,l,m,label", "#.1,#.2,#.3,?")
            .unwrap_err()
            .contains("4 inputs, and the table has 3 numeric columns")
    );
    assert!(pair(numbered, "k,l,m,label", "#.1,#.2,#.3,#").unwrap_err().contains("3 numeric columns"));
    assert!(pair(named, "a,b,c,d,label", "#.1,#.2,#.3,?x,?").unwrap_err().contains("\"d\""));
}

#[test]
fn names_stay_text_in_the_diagram() {
    let study = trained(churn(1).replace("monthly", "<b>&").replace("contract", "<i onload=x>").as_bytes(), false);
    let (fitted, rule) = fitted(&study);
    let (body, _) =
        RuleDiagram { rule: &rule, rows: &fitted.coloured(&study), width: 600.0, palette: Palette::Page }.draw();
    let body = body.elements();
    assert!(body.contains("&lt;i onload=x&gt; is &lt;b&gt;&amp;") && !body.contains("<i") && !body.contains("<b"));
}

#[test]
fn a_link_whose_rule_is_no_tree_is_refused() {
    let rule = fitted(&trained(&SampleTable::Iris.upload().bytes, false)).1;
    let mut tree = serde_json::to_value(&rule).unwrap();
    tree["version"] = 2.into();
    assert!(rule_link::read(&crate::io::link::seal(tree.to_string().as_bytes())).is_ok());
    let atom = serde_json::json!({"atom": rule.atoms().next().unwrap()});
    let gates = (0..25).map(|before| serde_json::json!({"gate": ["or", [before, before, before, before]]}));
    tree["circuit"]["cases"][0]["circuit"]["nodes"] = [atom.clone()].into_iter().chain(gates).chain([atom]).collect();
    assert!(rule_link::read(&crate::io::link::seal(tree.to_string().as_bytes())).is_err());
}

#[test]
fn the_python_and_the_sql_of_a_rule_give_its_classes_on_the_raw_table() {
    let text = String::from_utf8(SampleTable::Penguins.upload().bytes).unwrap();
    let text = text.replace("Dream", "O'Dream").replace("bill_length_mm", "\"bill \"\"length\"\"\"");
    let study = trained(text.as_bytes(), true);
    let options = RuleOptions { atoms: Some(6), terms: 2, ..RuleOptions::default() };
    let fitted = finish(FittedRules::of(&study, &options, &Default::default())).unwrap();
    let folder = std::env::temp_dir().join(format!("sigma-zero-rule-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let mut has_text = false;
    for stop in 0..fitted.stops.len() {
        let rule = fitted.rule(&study, stop);
        let sql = rule.to_sql(Default::default()).unwrap();
        has_text |= rule.used_columns().any(|(column, _)| column.categories().is_some());
        let paths =
            [("rule.py", rule.to_python()), ("rule.sql", sql), ("rule.csv", text.clone())].map(|(name, content)| {
                std::fs::write(folder.join(name), content).unwrap();
                folder.join(name)
            });
        let output =
            std::process::Command::new("python3").args(["-B", "scripts/run_rule.py"]).args(paths).output().unwrap();
        let classes: Vec<_> =
            study.rows.iter().map(|row| &rule.schema.classes[rule.circuit.class(row.values)]).collect();
        let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(found, serde_json::json!({"python": classes, "sql": classes}));
    }
    std::fs::remove_dir_all(folder).unwrap();
    assert!(has_text);
}
