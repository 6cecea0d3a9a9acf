use super::*;
use crate::analysis::{CircuitRequest, Extent, Form};
use crate::base::job::finish;
use crate::base::random::{Random, Stream};

/// Its three scores are relu(x), relu(−x − 1) and relu(y), which tie wherever x is from −1 to 0 and y is below 0.
fn with_a_region_of_ties(ties: Ties) -> Classifier {
    let text = r#"{"layers": [{"weights": [[1, 0], [-1, 0], [0, 1]], "bias": [0, -1, 0]},
        {"weights": [[1, 0, 0], [0, 1, 0], [0, 0, 1]], "bias": [0, 0, 0]}]}"#;
    Classifier { ties, ..Classifier::read("ties.json", text.as_bytes()).unwrap() }
}

#[test]
fn a_class_is_true_where_it_ties_if_its_file_does_not_say_who_wins() {
    let layers = r#""layers": [{"weights": [[1], [1], [-1]], "bias": [0, 0, 0]}]"#;
    for (ties, sides) in [("", [1, 1, 0]), (r#", "ties": "first""#, [1, 0, 0])] {
        let whole = Classifier::read("ties.json", format!("{{{layers}{ties}}}").as_bytes()).unwrap();
        assert_eq!(whole.class(&[2.0]), 0);
        assert_eq!([0, 1, 2].map(|class| whole.contest(Contest::of(class)).unwrap().class(&[2.0])), sides);
    }
}

#[test]
fn the_circuit_of_each_class_sends_ties_where_the_classifier_does() {
    for (ties, winner) in [(Ties::First, 0), (Ties::Last, 2)] {
        let whole = with_a_region_of_ties(ties);
        assert_eq!(whole.class(&[-0.5, -1.0]), winner);
        let study = Study::of_ranges(String::new(), whole.clone(), vec![[-2.0, 2.0]; 2]);
        for class in 0..3 {
            let study = study.contest(Contest::of(class)).unwrap();
            let exact = finish(ExactCircuit::of(&study, &CircuitRequest::new(Extent::Space, Form::Minimal))).unwrap();
            let statement = exact.statement(&study);
            let compiled = statement.compiled().unwrap();
            for row in study.rows.iter() {
                let sides = [
                    study.classifier.class(row.values),
                    statement.circuit.class(row.values),
                    compiled.class(row.values),
                ];
                assert_eq!(
                    sides,
                    [usize::from(whole.class(row.values) == class); 3],
                    "{ties:?}, {class}, {:?}",
                    row.values
                );
            }
        }
    }
}

#[test]
fn trained_weights_are_left_to_the_last_bit() {
    let mut random = Random::new(1, Stream::TestPoints, 0);
    let [a, b, c] = [0; 3].map(|_| random.between(-1.0, 1.0));
    let text = format!(r#"{{"layers": [{{"weights": [[{a}, {b}]], "bias": [{c}]}}], "ties": "first"}}"#);
    let classifier = Classifier::read("line.json", text.as_bytes()).unwrap();
    assert_eq!((classifier.ties, classifier.network_with_usual_ties()), (Ties::First, Ok(classifier.network)));
}

#[test]
fn a_cell_is_read_in_every_type_that_data_may_give_it() {
    let categories = |values: &[&str]| Categories::of(values.iter().map(|&value| value.to_owned()).collect());
    let columns = vec![
        Column::new("age", Encoding::Numbers(Numbers { fill: Some(40.0), ..Numbers::default() })),
        Column::new("rooms", Encoding::Categories(categories(&["1", "2"]))),
        Column::new("member", Encoding::Categories(Categories { takes_unknown: true, ..categories(&["True", "?"]) })),
        Column::new("name", Encoding::Unread(1)),
    ];
    let schema = Schema { columns, ..Schema::numbered(0, 2) };
    let read = |cells: [Cell; 3]| schema.reader().read(&[cells[0], cells[1], cells[2], Cell::Text("any")]);
    let [number, text] = [Cell::Number(2.0), Cell::Text(" 2.0 ")];
    assert_eq!(read([text, number, Cell::Number(1.0)]), Ok(vec![2.0, 0.0, 1.0, 1.0, 0.0, 0.0]));
    assert_eq!(read([Cell::Number(f64::NAN), text, Cell::Text("?")]), Ok(vec![40.0, 0.0, 1.0, 0.0, 1.0, 0.0]));
    assert_eq!(read([Cell::Text("true"), Cell::Text("1"), Cell::Missing]), Ok(vec![1.0, 1.0, 0.0, 0.0, 0.0, 0.0]));
    for (cells, parts) in
        [([Cell::Text("old"), text, text], ["age", "old"]), ([text, Cell::Number(3.0), text], ["rooms", "3"])]
    {
        let refusal = read(cells).unwrap_err().to_string();
        assert!(parts.iter().all(|part| refusal.contains(part)), "{refusal}");
    }
}
