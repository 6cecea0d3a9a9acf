use super::*;
use crate::analysis::Form;
use crate::base::geometry::Scope;
use crate::base::job::finish;
use crate::circuit::NodeChange;
use crate::draw::layout::{Folding, TreePath};
use crate::io::link::{MAX_PAYLOAD, crc32};
use crate::network::{HiddenWidths, NeuronId};
use crate::page::lab::frame::{Frame, TreeStates};
use crate::page::lab::{Camera, History, Subject};
use crate::testing::{Analysed, BOX, fixture, random};

fn plain_run() -> Run {
    let mut run = Run::untrained(RunSetup { shape: HiddenWidths::paper(3), ..RunSetup::opening() });
    // A link holds weights, and not how they came about.
    run.timeline.current_mut().replays = None;
    run
}

/// A run and a view that use every part of the format.
fn full_example() -> (Run, ViewSettings) {
    let mut history = History::new(plain_run());
    let painting = Painting::default()
        .with_point([0.1, -7.3], false)
        .unwrap()
        .without(&history.run().setup.data, |[x, _]| x > 3.0);
    history.paint(painting, false);
    history.edit_network("", history.run().network().with_parameter(NeuronId::new(1, 2), 0, 0.1).unwrap());
    let base = Analysed::of_case("xor").minimal().circuit().clone();
    let atom = base.atoms_under(base.root()).next().unwrap().0;
    history.edit_circuit(Some(EditedCircuit {
        changes: vec![(atom, NodeChange::Delete), (base.root(), NodeChange::Force(true))],
        base,
    }));
    let view = ViewSettings {
        surface: false,
        class: 0,
        short: crate::page::lab::refine::ShortChoice::Never,
        scope: Scope::Plane,
        form: Form::Grid,
        grid: Some(77),
        simplify: 2,
        trees: Some(TreeStates::All),
        window: Some(BOX),
        probe: Some([0.1 + 0.2, -1e-7]),
        layers: Some(1),
        hide_boundary_regions: true,
        hide_missed: true,
        show_test: true,
        folding: Folding { all: Some(false), chosen: [(TreePath::TOP, false)].into() },
        camera: Some(Camera { centre: [3.0, 4.0], scale: 1.1 }),
        wide_circuit: true,
        selected: Some(Subject::Neuron(NeuronId::new(1, 2))),
        speed: crate::page::lab::Speed::Slow,
    };
    (history.run().clone(), view)
}

#[test]
fn a_link_reopens_bit_for_bit_and_is_narrow_only_when_that_is_lossless() {
    for ((run, view), precision) in [((plain_run(), ViewSettings::default()), "\"f32\""), (full_example(), "\"f64\"")] {
        let link = encode(&run, &view);
        assert!(String::from_utf8_lossy(&unseal(&link).unwrap()).contains(precision));
        assert_eq!(decode(&format!("{link}).")), decode(&link));
        assert_eq!(decode(&link), Ok((run, view)));
    }
}

/// This file stays for good. If the test fails, a released link no longer opens whole.
#[test]
fn a_version_1_link_opens_whole() {
    assert_eq!(decode(fixture("links/v1-every-part.txt").trim()), Ok(full_example()));
}

#[test]
fn a_version_1_link_with_a_table_opens_whole() {
    let (run, view) = decode(fixture("links/v1-own-table.txt").trim()).unwrap();
    assert_eq!((run.units().names(), run.data_name().as_str()), (["age", "income"], "pay.csv"));
    assert_eq!((run.data().train.len(), run.data().test.len(), view.probe), (201, 50, Some([0.1, 0.7])));
    assert!(run.timeline.current().edited.is_some());
}

#[test]
fn the_checksum_is_the_standard_one() {
    assert_eq!(crc32(b"123456789"), 0xcbf4_3926);
}

#[test]
fn every_cut_and_every_changed_character_is_noticed() {
    let link = encode(&plain_run(), &ViewSettings::default());
    for place in 2..link.len() {
        assert_eq!(decode(&link[..place]), Err(LinkError::Damaged), "cut at {place}");
        let other = if &link[place..=place] == "A" { "B" } else { "A" };
        assert!(decode(&[&link[..place], other, &link[place + 1..]].concat()).is_err(), "changed at {place}");
    }
    assert_eq!(decode(&link.replacen("v1", "v2", 1)), Err(LinkError::Version(2)));
    assert_eq!(decode("chapter-3"), Err(LinkError::Foreign));
}

#[test]
fn a_sealed_link_cannot_ask_for_more_than_the_page_allows() {
    let (run, view) = full_example();
    let payload = unseal(&encode(&run, &view)).unwrap();
    let (header, weights) = payload.split_at(payload.iter().position(|&byte| byte == 0).unwrap());
    let header = str::from_utf8(header).unwrap();
    for (from, to, cause) in [
        ("\"size\":200", "\"size\":4000000000", "number of points"),
        ("[4,6,8]", "[4,6,800]", "1 to 64 neurons"),
        ("[4,6,8]", "[4,6,7]", "number of weights"),
        ("\"grid\":77", "\"grid\":99999", "view"),
        ("\"rate\":0.005", "\"rate\":-1", "learning rate"),
        ("[0.1,-7.3]", "[0.1,1e300]", "painted point"),
        ("[0,1]]", "[0,6]]", "circuit"),
    ] {
        assert!(header.contains(from), "{from} in {header}");
        let error = decode(&seal(&[header.replace(from, to).as_bytes(), weights].concat())).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(decode(&seal(&vec![b' '; MAX_PAYLOAD + 1])).unwrap_err().to_string().contains("8 MB"));
}

#[test]
fn a_mutated_payload_is_refused_or_can_be_analysed() {
    let (run, view) = full_example();
    let payload = unseal(&encode(&run, &ViewSettings { trees: None, ..view })).unwrap();
    let mut random = random(1);
    let mut opened = 0;
    for _ in 0..600 {
        let mut mutated = payload.clone();
        let place = random.below(mutated.len());
        mutated[place] =
            if mutated[place].is_ascii_digit() { b'0' + random.below(10) as u8 } else { random.below(256) as u8 };
        if let Ok((run, view)) = decode(&seal(&mutated)) {
            finish(Frame::of(view.question(&run, 16, false)));
            opened += 1;
        }
    }
    assert!((100..550).contains(&opened), "{opened}");
}
