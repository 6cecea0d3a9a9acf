use super::construction::build;
use super::counts::upper_bound;
use super::embedding::HostWidthsError;
use super::gates::{ThresholdEvaluator, ThresholdNetwork};
use super::relu::relu_form;
use super::request::agreement;
use super::split::split;
use super::*;
use crate::base::geometry::Vertex;
use crate::base::job::finish;
use crate::base::protocol::served;
use crate::base::random::{Random, Stream};
use crate::io::link::{LinkError, seal};
use crate::network::NetworkFile;
use crate::page::lab::RunSetup;

fn order(n: usize) -> MaassOrder {
    MaassOrder::of(n).unwrap()
}

fn input_of(spot: TablePoint, order: MaassOrder, length: usize) -> Vec<f64> {
    (0..length).map(|place| f64::from([spot.p, order.n() + spot.q, 2 * order.n() + spot.m].contains(&place))).collect()
}

/// The definition of a threshold network, gate by gate, which shares nothing with `ThresholdEvaluator`.
fn plain_output(gates: &ThresholdNetwork, input: Vec<f64>) -> bool {
    let output = gates.levels.iter().fold(input, |below, level| {
        let sum = |edges: &[(usize, i32)]| edges.iter().map(|&(at, weight)| below[at] * f64::from(weight)).sum::<f64>();
        level.iter().map(|gate| f64::from(sum(&gate.edges) >= f64::from(gate.threshold))).collect()
    });
    output == [1.0]
}

fn assert_computes(gates: &ThresholdNetwork, labelling: &Labelling) {
    for spot in labelling.order().spots() {
        let input = input_of(spot, labelling.order(), gates.inputs);
        assert_eq!(plain_output(gates, input), labelling.label(spot), "at {spot:?} of {labelling:?}");
    }
}

#[test]
fn the_smallest_network_gives_all_sixteen_labellings() {
    let outputs = Labelling::all_smallest().map(|labelling| {
        let gates = build(&labelling);
        assert_computes(&gates, &labelling);
        order(2).spots().map(|spot| plain_output(&gates, input_of(spot, order(2), 5))).collect::<Vec<_>>()
    });
    assert_eq!(outputs.collect::<std::collections::BTreeSet<_>>().len(), 16);
    let check = CheckMaassRequest { labelling: Labelling::all_false(order(2)), host: None };
    assert_eq!(served(check), MaassCheck { labellings: 16, runs: 64, wrong: 0 });
}

#[test]
fn built_weights_give_seeded_and_constant_labellings() {
    for (n, seeds) in [(4, 200), (8, 20), (16, 3), (32, 1)] {
        let constant = [0, n as u8 - 1].map(|cell| Labelling::try_from(vec![cell; n * n]).unwrap());
        for labelling in (0..seeds).map(|seed| Labelling::random(order(n), seed)).chain(constant) {
            assert_computes(&build(&labelling), &labelling);
        }
    }
}

#[test]
fn the_check_runs_every_point_up_to_the_largest_network() {
    for (n, runs) in [(4, 32), (8, 192), (16, 1024), (32, 5120), (64, 24_576)] {
        for seed in 0..3 {
            let check = CheckMaassRequest { labelling: Labelling::random(order(n), seed), host: None };
            assert_eq!(served(check), MaassCheck { labellings: 1, runs, wrong: 0 });
        }
    }
}

#[test]
fn the_check_finds_a_wrong_label_and_a_wrong_weight() {
    let mut labelling = Labelling::random(order(8), 5);
    let mut gates = build(&labelling);
    let wrong = |gates: &ThresholdNetwork, labelling: &Labelling| {
        finish(agreement(gates, labelling)).iter().filter(|is| !**is).count()
    };
    let spot = TablePoint { p: 6, q: 2, m: 1 };
    labelling.flip(spot);
    assert_eq!(wrong(&gates, &labelling), 1);
    labelling.flip(spot);
    gates.levels[0][0].edges[8].1 -= 8;
    gates.levels[0][1].edges[8].1 -= 8;
    assert!(wrong(&gates, &labelling) > 0);
}

#[test]
fn the_evaluator_agrees_with_the_definition_on_any_binary_input() {
    let gates = build(&Labelling::random(order(4), 2));
    let mut random = Random::new(1, Stream::TestPoints, 0);
    let evaluator = ThresholdEvaluator::new(&gates);
    let relu = relu_form(&gates);
    let mut trues = 0;
    for _ in 0..2000 {
        let input: Vec<f64> = (0..10).map(|_| random.below(2) as f64).collect();
        let hot: Vec<usize> = (0..10).filter(|&place| input[place] == 1.0).collect();
        let expected = plain_output(&gates, input.clone());
        assert_eq!(evaluator.run(&hot, |_| ()), expected);
        assert_eq!(relu.output(&input), if expected { 0.5 } else { -0.5 });
        trues += usize::from(expected);
    }
    assert!((100..1900).contains(&trues));
}

#[test]
fn every_column_of_four_splits_into_permutations() {
    assert_eq!(split(&[3, 3, 0, 2]), [[0, 1, 2, 3], [3, 2, 0, 1], [2, 3, 0, 1], [1, 2, 0, 3]]);
    for column in (0..=255).map(|code: u8| [0, 2, 4, 6].map(|shift| code >> shift & 3)) {
        let parts = split(&column);
        assert!(parts.iter().all(|part| (0..4).all(|value| part.contains(&value))));
        assert_eq!([0, 1, 2, 3].map(|p| parts[p / 2 * 2][p] ^ parts[p / 2 * 2 + 1][p]), column);
    }
}

#[test]
fn nodes_and_edges_match_the_formulas() {
    let known = [(24, 95), (45, 350), (82, 1263), (151, 4676), (284, 17_761), (545, 68_750)];
    for (order, (nodes, edges)) in MaassOrder::all().zip(known) {
        let gates = build(&Labelling::random(order, 0));
        let counts = MaassCounts::of(order.bits());
        assert_eq!((gates.gate_count(), gates.edge_count()), (nodes, edges));
        assert_eq!((8 * order.n() + 5 * order.bits() + 3, counts.weights), (nodes, edges as u64));
        assert_eq!([0, 1, 2].map(|level| gates.width_below(level) as u64), counts.widths);
        assert_eq!(order.spots().count() as u64, counts.points);
        assert_eq!(edges <= 17 * order.n() * order.n(), order.n() >= 64);
    }
}

#[test]
fn points_overtake_weights_late() {
    let crossing = |rival| MaassCounts::first_beyond(rival).unwrap().n;
    assert_eq!(crossing(|counts| counts.weights), 131_072);
    assert_eq!(crossing(MaassCounts::label_weights), 512);
    assert_eq!(crossing(|counts| counts.label_weights() / 2), 32);
    // 2 · 1,345 · log₂(82e) is 20,982.7, and a VC dimension is whole.
    assert_eq!(upper_bound(1263, 82), 20_982);
}

#[test]
fn a_flip_changes_only_weights_from_its_column_into_its_half() {
    let labelling = Labelling::random(order(8), 3);
    for spot in order(8).spots() {
        let PointTrace { mut gates, changes, .. } = PointTrace::new(&labelling, spot);
        for change in changes {
            assert_eq!((change.input, change.gate / 32), (8 + spot.q, spot.p / 4));
            gates.levels[0][change.gate].edges[change.input].1 = change.to;
        }
        let mut flipped = labelling.clone();
        flipped.flip(spot);
        assert_eq!(gates, build(&flipped));
    }
}

#[test]
fn the_trace_tells_what_the_gates_did() {
    let labelling = Labelling::try_from([3, 3, 0, 2].map(|cell| [cell, 0, 0, 0]).concat()).unwrap();
    let story = |p, m| PointTrace::new(&labelling, TablePoint { p, q: 0, m }).story().map(|(_, text)| text);
    let [inputs, first, second, output] = story(1, 0);
    assert_eq!(inputs, "x₂, y₁, u₁ are 1, and the other 7 are 0.");
    assert!(first.starts_with("22 of 36 gates fire.") && first.contains("g₁ = 01 and g₂ = 10. Low"), "{first}");
    assert_eq!(second, "Bit m = 1 is 1 in g₁ and 0 in g₂. They differ, so C(1, 1) reaches its threshold of 8.");
    assert_eq!(output, "The OR fires: True.");
    assert!(story(3, 0)[2].ends_with("1 in g₃ and 1 in g₄. They agree, so no gate reaches 8: the highest sum is 7."));
}

#[test]
fn a_diagram_holds_every_place_once_and_no_nodes_overlap() {
    for (order, is_sideways) in MaassOrder::all().flat_map(|order| [(order, false), (order, true)]) {
        let trace = PointTrace::new(&Labelling::random(order, 1), TablePoint::default());
        let diagram = MaassDiagram::of(&trace, is_sideways);
        let places = trace.gates.inputs + trace.gates.gate_count();
        assert_eq!(diagram.nodes.iter().map(|node| node.members.len()).sum::<usize>(), places);
        assert_eq!(diagram.nodes.len() == places, order.n() <= 4);
        if order.n() <= 4 {
            assert_eq!((diagram.wires(true) + &diagram.wires(false)).matches('M').count(), trace.gates.edge_count());
        }
        for (index, node) in diagram.nodes.iter().enumerate() {
            assert!(
                (0..2)
                    .all(|i| (node.centre[i] - diagram.size[i] / 2.0).abs() <= (diagram.size[i] - node.size[i]) / 2.0)
            );
            for other in &diagram.nodes[..index] {
                assert!(
                    (0..2).any(|i| (node.centre[i] - other.centre[i]).abs() >= (node.size[i] + other.size[i]) / 2.0)
                );
            }
        }
    }
}

#[test]
fn embeddings_of_depth_three_to_five_give_the_labels() {
    for (text, n) in [("5, 19, 4, 1", 2), ("100, 100, 28, 1", 8), ("12, 40, 9, 3, 1", 4), ("40, 140, 16, 1, 7, 1", 16)]
    {
        let widths: HostWidths = text.parse().unwrap();
        assert_eq!(widths.checkable(), Ok(order(n)));
        let labelling = Labelling::random(order(n), 4);
        let gates = widths.embed(build(&labelling));
        let built: Vec<String> = (0..=gates.levels.len()).map(|level| gates.width_below(level).to_string()).collect();
        assert_eq!(built.join(", "), text);
        assert_computes(&gates, &labelling);
        assert!(widths.guest().points < widths.upper_bound());
        assert_eq!(served(CheckMaassRequest { labelling, host: Some(widths) }).wrong, 0);
    }
}

#[test]
fn a_thousands_separator_is_not_read_as_two_layers() {
    for (text, piece) in [("784, 2,500, 100, 1", "2,500"), ("1,024, 99, 9, 1", "1,024"), ("784 2,500 100 1", "2,500")] {
        assert_eq!(text.parse::<HostWidths>(), Err(HostWidthsError::Thousands(piece.to_owned())));
    }
    for text in ["100,100,28,1", " 100,100,28,1 ", "100, 100,28, 1"] {
        assert_eq!(text.parse(), Ok(HostWidths::default()));
    }
}

#[test]
fn a_shape_that_will_not_do_gets_the_reason() {
    let error = |text: &str| text.parse::<HostWidths>().unwrap_err();
    assert_eq!(error("4, 19, 4, 1"), HostWidthsError::Small("5 inputs (it has 4)".to_owned()));
    assert!(
        error("5, 18, 3, 1").to_string().ends_with("(it has 18) and 4 gates in the second hidden layer (it has 3)")
    );
    assert_eq!([error("100, 100, 1"), error("")], [HostWidthsError::Shallow, HostWidthsError::Shallow]);
    assert_eq!(error("100, 100, 28, 2"), HostWidthsError::Outputs(2));
    assert_eq!(error(&"20 ".repeat(40)), HostWidthsError::Deep(39));
    for (text, word) in [("9, x, 9, 1", "x"), ("1,024,99,9,1", "024"), ("9, 1000001, 9, 1", "1000001")] {
        assert_eq!(error(text), HostWidthsError::Width(word.to_owned()));
    }
    let widest: HostWidths = "1000000 1000000 1000000 1".parse().unwrap();
    assert_eq!(widest.guest().n, 65_536);
    assert_eq!(widest.next_needs(), "1,048,595 gates in the first hidden layer (it has 1,000,000)");
    assert!(widest.checkable().is_err() && "9, 30000, 9, 1".parse::<HostWidths>().unwrap().checkable().is_err());
}

#[test]
fn the_exported_relu_network_gives_the_labels() {
    let seeded = [4, 8, 16, 32, 64].map(|n| Labelling::random(order(n), 7));
    for labelling in Labelling::all_smallest().chain(seeded) {
        let network = NetworkFile::parse(relu_file(&labelling).as_bytes()).unwrap().network;
        let order = labelling.order();
        // A dense pass over all of M₆₄'s points would take several seconds.
        for spot in order.spots().step_by(if order.n() == 64 { 13 } else { 1 }) {
            let expected = if labelling.label(spot) { 0.5 } else { -0.5 };
            assert_eq!(network.output(&input_of(spot, order, network.inputs())), expected);
        }
    }
    let layers = relu_form(&build(&Labelling::all_false(order(4)))).layers().to_vec();
    assert_eq!(layers.iter().flat_map(|layer| &layer.weights).filter(|&&weight| weight != 0.0).count(), 878);
}

/// How many labellings a line fits, after seeing that each such line does fit.
fn fitted_by_lines(dots: &Dots) -> usize {
    let lines = dots.labellings().filter_map(|labels| Some((labels, dots.line(labels)?)));
    let fits = |&(labels, line): &(usize, crate::base::geometry::Line)| {
        assert!((0..dots.count()).all(|i| (line.at(Vertex::at(dots.place(i))) > 0.0) == (labels >> i & 1 == 1)));
    };
    lines.inspect(fits).count()
}

#[test]
fn lines_fit_as_many_labellings_as_cover_counted() {
    let mut random = Random::new(1, Stream::TestPoints, 0);
    for count in Dots::COUNTS.into_iter().cycle().take(900) {
        let places: Vec<[i32; 2]> = (0..count).map(|_| [(); 2].map(|()| random.below(12) as i32)).collect();
        let in_line = |[a, b, c]: [[i32; 2]; 3]| (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0]);
        let is_general = (0..count).all(|i| (0..i).all(|j| (0..j).all(|k| !in_line([i, j, k].map(|at| places[at])))));
        let fitted = fitted_by_lines(&Dots::try_from(places).unwrap());
        let most = count * count - count + 2;
        assert!(if is_general { fitted == most } else { fitted < most });
    }
}

#[test]
fn a_hull_leaves_out_an_inner_dot() {
    let dots = Dots::try_from(vec![[0, 0], [90, 0], [20, 20], [0, 90]]).unwrap();
    assert_eq!(dots.line(0b1011), None);
    let hull = dots.hull(0b1111, true);
    assert_eq!([0, 1, 2, 3].map(|index| hull.contains(&dots.place(index))), [true, true, false, true]);
}

#[test]
fn training_fits_what_a_line_cannot_and_owns_up_to_failure() {
    let mut dots = Dots::default();
    dots.resize(4);
    let failures = |shape: &str| {
        let setup = RunSetup { shape: shape.parse().unwrap(), ..RunSetup::opening() };
        let attempts = served(FitDotsRequest { dots: dots.clone(), setup });
        dots.labellings().filter(|&labels| attempts[labels] == FitAttempt::Failed).collect::<Vec<_>>()
    };
    assert!(failures("ArchIII").is_empty());
    // One neuron has a straight boundary.
    assert!([0b0101, 0b1010].iter().all(|labels| failures("1").contains(labels)));
}

#[test]
fn a_link_keeps_the_sheet() {
    for order in MaassOrder::all() {
        let mut settings = ShatteringSettings::default();
        settings.set_table(Labelling::random(order, 9));
        settings.set_dot_count(5);
        assert_eq!(ShatteringSettings::from_link(&settings.link()), Some(Ok(settings)));
    }
    assert_eq!(ShatteringSettings::from_link("shattering"), None);
}

#[test]
fn a_link_from_the_first_release_opens() {
    let settings =
        ShatteringSettings::from_link(include_str!("../../../tests/links/shattering.txt").trim()).unwrap().unwrap();
    assert_eq!(settings.table, Labelling::try_from(vec![3, 0, 1, 2, 3, 1, 0, 0, 0, 2, 2, 1, 2, 3, 0, 1]).unwrap());
    assert_eq!((settings.picked, settings.dots.count(), settings.dot_labels), (TablePoint { p: 1, q: 0, m: 0 }, 4, 5));
    assert_eq!(settings.widths.to_string(), "40, 140, 16, 7, 1");
}

#[test]
fn a_damaged_link_never_opens() {
    let link = ShatteringSettings::default().link();
    for at in "shattering.".len()..link.len() {
        assert_eq!(ShatteringSettings::from_link(&link[..at]), Some(Err(LinkError::Damaged)));
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        assert!(ShatteringSettings::from_link(&[&link[..at], other, &link[at + 1..]].concat()).unwrap().is_err());
    }
    let faults = [
        ("table", "[0, 0, 0]"),
        ("table", "[0, 0, 0, 2]"),
        ("picked", r#"{"p": 0, "q": 0, "m": 2}"#),
        ("dots", "[[0, 0], [1, 1], [2, 999999]]"),
        ("dot_labels", "8"),
        ("widths", "[]"),
    ];
    for (field, value) in faults {
        let mut json = serde_json::to_value(ShatteringSettings::default()).unwrap();
        json[field] = serde_json::from_str(value).unwrap();
        let link = format!("shattering.{}", seal(json.to_string().as_bytes()));
        assert!(matches!(ShatteringSettings::from_link(&link), Some(Err(LinkError::Invalid(_)))), "{field}");
    }
}
