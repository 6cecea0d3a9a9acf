use super::setup::{FrontAndBody, TrainingConfig};
use super::slice::{CORNERS, WINDOW, on_plane};
use super::words::{describe, points};
use super::*;
use crate::analysis::Rigour;
use crate::analysis::plane::PlaneAnalysis;
use crate::base::bits::BitSet;
use crate::base::geometry::{PlaneDomain, Vertex};
use crate::base::job::{Budget, finish};
use crate::base::progress::Progress;
use crate::base::protocol::{JobContext, Request, served};
use crate::circuit::Node;
use crate::io::link::{LinkError, seal};
use crate::network::HiddenWidths;
use crate::train::WeightInit;

fn asset(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/assets/digits/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// It has no test images, so nothing here can lean on them.
fn library() -> ImageStore {
    let mut library = ImageStore::default();
    for piece in ImageSet::Train.pieces(1000).chain(ImageSet::Validation.pieces(5000)) {
        library.keep(piece, &asset(&piece.file())).unwrap();
    }
    library
}

fn study(model: DigitsModel, library: &ImageStore) -> GateStatistics {
    finish(GateStatistics::new(model, library, Rigour::Quick)).unwrap()
}

fn memorised() -> DigitsModel {
    DigitsModel::from_file(&asset(&DigitsScene::Memorised.file())).unwrap()
}

fn repaired(library: &ImageStore) -> DigitsModel {
    let before = study(memorised(), library);
    let node = before.culprit().unwrap().node;
    finish(before.repair(node, before.role(node), library, &Progress::default())).unwrap()
}

#[test]
fn the_pieces_hold_mnist_bit_for_bit() {
    // CRC-32s of the labels and the pixels, as cut from the IDX files.
    for (set, expected) in [
        (ImageSet::Train, [0xcddc_d7f7, 0x5282_37ff]),
        (ImageSet::Validation, [0x185a_4c3d, 0x84da_77b4]),
        (ImageSet::Test, [0xee86_04d9, 0xe4ca_5f57]),
    ] {
        let [mut digits, mut pixels] = [crc32fast::Hasher::new(), crc32fast::Hasher::new()];
        for piece in set.pieces(set.size()) {
            for image in piece.unpack(&asset(&piece.file())).unwrap().iter() {
                digits.update(&[image.digit as u8]);
                pixels.update(&image.pixels());
            }
        }
        assert_eq!([digits.finalize(), pixels.finalize()], expected, "{set:?}");
    }
    let piece = ImageChunk::all().next().unwrap();
    let mut bytes = asset(&piece.file());
    assert!(piece.unpack(&bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("cut short"));
    bytes[9000] ^= 1;
    assert!(piece.unpack(&bytes).is_err());
}

#[test]
fn every_figure_of_a_spliced_study_equals_a_count_image_by_image() {
    let library = library();
    let study = study(repaired(&library), &library);
    assert!(study.explanation.is_none(), "a spliced circuit claims nothing");
    let images = library.all(ImageSet::Validation);
    let values: Vec<Vec<bool>> = images.iter().map(|image| study.model.values(study.circuit(), image)).collect();
    let count = |test: &dyn Fn(usize) -> bool| -> [u32; 10] {
        std::array::from_fn(|digit| {
            (0..images.len()).filter(|&at| images[at].digit == digit && test(at)).count() as u32
        })
    };
    for &node in study.groups.iter().flat_map(|group| &group.nodes) {
        let facts = study.facts(node);
        assert_eq!(facts.trues.validation.passed, count(&|at| values[at][node.index()]));
        let expected = BitSet::of(&values, |values| values[node.index()]);
        assert_eq!(facts.accepted, ImageSubset::of(&expected, 5000));
    }
    let root = study.circuit().root().index();
    let network = FrontAndBody::of(&study.model.network);
    let [before, after] = study.stages.validation[..] else { panic!("one splice makes two stages") };
    assert_eq!(before.passed, count(&|at| network.label(images[at]) == (images[at].digit >= 5)));
    assert_eq!(after.passed, count(&|at| values[at][root] == (images[at].digit >= 5)));
    assert!(after.overall() > before.overall() + 0.02);
    for values in &values[..50] {
        assert!(study.inputs(*study.trail(values).last().unwrap()).is_empty());
    }
}

#[test]
fn the_output_and_an_empty_role_cannot_be_repaired() {
    let library = library();
    let study = study(memorised(), &library);
    let node = study.culprit().unwrap().node;
    let progress = Progress::default();
    let refusal = |node, role| finish(study.repair(node, role, &library, &progress)).unwrap_err().to_string();
    assert!(refusal(study.circuit().root(), study.role(node)).contains("whole circuit"));
    assert!(refusal(node, ProstheticRole::default()).contains("at least one digit"));
}

#[test]
fn an_atoms_picture_is_its_slope_on_each_pixel_times_that_pixels_spread() {
    let study = study(memorised(), &library());
    let Some((_, Node::Atom(atom))) = study.circuit().nodes().next() else { panic!("circuits start with an atom") };
    let value = |pixel: usize| {
        let image = DigitImage::new(0, &std::array::from_fn(|other| if other == pixel { 255 } else { 0 }));
        atom.value(&image.through(&study.model.network.layers()[0]))
    };
    let picture = study.model.weight_picture(atom, &study.spreads);
    let ratios = (0..PIXELS)
        .filter(|&at| (0.01..1.0).contains(&picture[at].abs()))
        .map(|at| (value(at) - value(PIXELS)) * study.spreads[at] / picture[at]);
    let ratios: Vec<f64> = ratios.collect();
    assert!(ratios.len() > 400 && ratios.iter().all(|ratio| *ratio > 0.0 && (ratio / ratios[0] - 1.0).abs() < 1e-6));
}

#[test]
fn files_and_links_give_the_model_back() {
    let mut wide = memorised();
    wide.network = wide.network.with_parameter(crate::network::NeuronId::new(1, 0), 0, 0.1).unwrap();
    let spliced = repaired(&library());
    assert_eq!(spliced.before_last_splice(), memorised());
    assert!(crate::network::NetworkFile::parse(spliced.file().as_bytes()).is_err(), "it must not pass for a network");
    for model in [memorised(), wide, spliced] {
        assert_eq!(DigitsModel::from_file(model.file().as_bytes()).as_ref(), Ok(&model));
        let link = model.link();
        assert_eq!(DigitsModel::from_link(&link[PREFIX.len()..]), Ok(model));
        assert_eq!(DigitsModel::from_link(&link[PREFIX.len()..link.len() / 2]), Err(LinkError::Damaged));
    }
    assert!(matches!(DigitsModel::from_link(&seal(b"{}")), Err(LinkError::Invalid(_))));
}

#[test]
fn the_kept_link_and_file_open_whole() {
    let library = library();
    let link = crate::testing::fixture("links/digits.txt");
    let file = crate::testing::fixture("workspaces/digits-spliced-v1.json");
    let models = [
        DigitsModel::from_link(&link.trim()[PREFIX.len()..]).unwrap(),
        DigitsModel::from_file(file.as_bytes()).unwrap(),
    ];
    let scores = models.map(|model| words::accuracy(&study(model, &library).stages.validation[1]));
    assert_eq!(scores, ["89.2%", "85.5%"]);
}

#[test]
fn a_file_that_does_not_fit_together_is_refused() {
    let file: serde_json::Value = serde_json::from_str(&repaired(&library()).file()).unwrap();
    for (place, value, cause) in [
        ("/version", "2", "format version 2"),
        ("/setup/images", "10", "250 to 50,000"),
        ("/setup/true_digits", "\"\"", "must be True"),
        ("/setup/course/bottleneck", "5", "does not have the layers"),
        ("/circuit/nodes/0/atom/weights", "[1]", "malformed"),
        ("/circuit", "null", "no circuit"),
        ("/splices/0/nodes/0", "4000000", "does not have"),
        ("/splices/0/prosthetic", r#"{"layers": [{"weights": [[1]], "bias": [0]}]}"#, "784 inputs"),
    ] {
        let mut file = file.clone();
        *file.pointer_mut(place).unwrap() = serde_json::from_str(value).unwrap();
        let refusal = DigitsModel::from_file(file.to_string().as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{place}: {refusal}");
    }
}

#[test]
fn training_in_stints_gives_the_network_of_one_run() {
    let mut setup = DigitsSetup::overfit(1);
    (setup.course.steps, setup.course.batch) = (25, 300);
    let piece = ImageChunk::all().next().unwrap();
    served(KeepImagesRequest(piece, asset(&piece.file()))).unwrap();
    let whole = finish(DigitsModel::train(setup.clone(), &library(), &Progress::default())).unwrap();
    let (mut from, mut models) = (None, Vec::new());
    for _ in 0..5 {
        // It lets a stint take five steps.
        let time = std::cell::Cell::new(0.0);
        let clock = std::rc::Rc::new(move || time.replace(time.get() + 100.0));
        let stint = TrainDigitsRequest { setup: setup.clone(), from: from.take() };
        let (checkpoint, model) = finish(stint.serve(JobContext { clock, progress: Progress::default() })).unwrap();
        from = Some(checkpoint);
        models.push(model == whole);
    }
    assert_eq!(models, [false, false, false, false, true]);
}

#[test]
fn a_scene_is_known_by_its_weights() {
    for scene in DigitsScene::ALL {
        let mut model = DigitsModel::from_file(&asset(&scene.file())).unwrap();
        assert_eq!(DigitsScene::of(&model), Some(scene));
        model.network = model.network.with_parameter(crate::network::NeuronId::new(1, 0), 0, 0.1).unwrap();
        assert_eq!(DigitsScene::of(&model), None);
    }
}

#[test]
fn a_network_that_learned_nothing_is_called_so() {
    let course = TrainingConfig {
        steps: 1,
        shape: HiddenWidths::paper(9),
        start: WeightInit::Small,
        ..DigitsSetup::overfit(1).course
    };
    let library = library();
    let setup = DigitsSetup { course, ..DigitsSetup::overfit(1) };
    let study = study(finish(DigitsModel::train(setup, &library, &Progress::default())).unwrap(), &library);
    assert!(study.headline()[1].contains("learned nothing"), "{:?}", study.headline());
}

#[test]
fn the_plane_is_the_network_on_blends_of_its_images() {
    let library = library();
    let network = memorised().network;
    let images: [DigitImage; 3] = std::array::from_fn(|at| library.all(ImageSet::Validation)[at].clone());
    let flat = on_plane(&network, &images).unwrap();
    let slice = finish(PlaneAnalysis::new(&flat, PlaneDomain::boxed(WINDOW.bounds), &Budget::PAGE)).unwrap();
    assert!(slice.regions.len() > 10);
    for region in slice.regions.ids() {
        let [x, y] = Vertex::inside(slice.regions.polygon(region));
        let top = y / CORNERS[2][1];
        let shares = [(1.0 - top - x) / 2.0, (1.0 - top + x) / 2.0, top];
        let mut blend = vec![0.0; PIXELS];
        for (image, share) in images.iter().zip(shares) {
            blend.iter_mut().zip(image.pixels()).for_each(|(sum, shade)| *sum += share * f64::from(shade) / 255.0);
        }
        assert!((slice.regions.map(region).at(Vertex::at([x, y])) - network.output(&blend)).abs() < 1e-8);
    }
}

#[test]
fn a_drawing_is_sized_and_centred_like_the_data() {
    let seven = [[0.0, 0.0], [6.0, 0.0], [2.0, 10.0]];
    let pixels = sketch::rasterise(&[seven.map(|[x, y]| [100.0 + 8.0 * x, 8.0 * y - 30.0]).to_vec()]);
    let rows = pixels.chunks(SIDE).filter(|row| row.iter().any(|&shade| shade > 0)).count();
    assert!((20..=22).contains(&rows), "{rows} rows");
    assert!(sketch::centre_of_mass(&pixels).iter().all(|centre| (centre - 14.5).abs() < 0.1));
    assert!(sketch::rasterise(&[vec![[5.0, 5.0]; 2]]).contains(&255), "a tap leaves a dot");
}

#[test]
fn descriptions_follow_the_numbers() {
    let words = |passed| describe(&DigitCounts { passed, of: [100; 10] });
    assert_eq!(words([0, 5, 30, 50, 0, 70, 99, 0, 80, 0]), "True for 5, 6 and 8; unsure on 3");
    assert_eq!(words([90, 90, 90, 90, 2, 90, 90, 90, 90, 90]), "False for 4");
    assert_eq!(words([0, 0, 0, 0, 0, 100, 100, 100, 100, 100]), "True for 5–9");
    assert_eq!(words([50; 10]), "unsure on every digit");
    assert_eq!([0.0, 0.001, 0.456, 0.999, 1.0].map(points), [0, 1, 46, 99, 100]);
}

#[test]
fn short_circuits_are_fitted_without_the_images_that_score_them() {
    let model = memorised();
    let fit = |library: &ImageStore| finish(ShortDigitCircuits::fit(&model, library, &[], &Progress::default()));
    let library = library();
    let shorts = fit(&library).unwrap();
    let images = library.all(ImageSet::Validation);
    let network = FrontAndBody::of(&model.network);
    let labelled: Vec<_> = images.iter().map(|image| (image.through(network.front), network.label(image))).collect();
    for (place, stop) in shorts.stops.iter().enumerate() {
        assert!(stop.atoms() <= 12 && stop.circuit.size().uses == stop.atoms(), "one diagram draws it whole");
        assert_eq!(shorts.place_of(Some(stop.atoms())), place);
        let agreeing = labelled.iter().filter(|(point, label)| stop.circuit.label(point) == *label).count();
        assert_eq!(stop.agreement.overall(), agreeing as f64 / 5000.0);
    }
    assert!(shorts.stops[shorts.usual].agreement.overall() > 0.95);
    assert_eq!(
        [None, Some(0), Some(99)].map(|atoms| shorts.place_of(atoms)),
        [shorts.usual, 0, shorts.stops.len() - 1]
    );

    let mut blind = ImageStore::default();
    assert!(fit(&blind).unwrap_err().to_string().contains("not been loaded"));
    ImageSet::Train.pieces(1000).for_each(|piece| blind.keep(piece, &asset(&piece.file())).unwrap());
    let circuits =
        |fitted: ShortDigitCircuits| (fitted.usual, fitted.stops.into_iter().map(|stop| stop.circuit).collect());
    let without_validation: (usize, Vec<_>) = circuits(fit(&blind).unwrap());
    assert_eq!(without_validation, circuits(shorts));
}

/// `WRITE_OUTPUTS=1 ./dev check shipped_outputs` writes the file anew.
#[test]
fn the_shipped_outputs_give_the_short_circuits_of_the_images_that_they_stand_for() {
    let model = DigitsModel::from_file(&asset(&DigitsScene::Readable.file())).unwrap();
    let (preview, mut whole) = (library(), library());
    ImageSet::Train.pieces(FIRST_IMAGES[0]).for_each(|piece| whole.keep(piece, &asset(&piece.file())).unwrap());
    let images = whole.all(ImageSet::Train).into_iter().skip(PREVIEW_IMAGES[0]);
    let outputs: Vec<f64> = images.flat_map(|image| image.through(&model.network.layers()[0])).collect();
    if std::env::var_os("WRITE_OUTPUTS").is_some() {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytemuck::cast_slice(&outputs), 9);
        std::fs::write(format!("assets/digits/{OUTPUTS_FILE}"), packed).unwrap();
    }
    assert!(unpack_outputs(&asset(OUTPUTS_FILE)).unwrap() == outputs);
    let circuits = |library, outputs| {
        let fitted = finish(ShortDigitCircuits::fit(&model, library, outputs, &Progress::default())).unwrap();
        fitted.stops.into_iter().map(|stop| stop.circuit).collect::<Vec<_>>()
    };
    assert_eq!([circuits(&preview, &outputs), circuits(&whole, &outputs)], [(); 2].map(|()| circuits(&whole, &[])));
}

#[test]
fn an_array_and_its_examples_show_the_digits_that_a_node_accepts() {
    let library = library();
    let images = library.all(ImageSet::Validation);
    let places: Vec<usize> = (0..images.len()).collect();
    // Every 7, and about a quarter of the 4s.
    let is_in = |&place: &usize| images[place].digit == 7 || (images[place].digit == 4 && place % 4 == 0);
    let subset = ImageSubset::of(&BitSet::of(&places, is_in), 5000);

    let array = subset.array(&images);
    let cell = ARRAY_WIDTH / 10;
    let strength = |row: usize, digit: usize| {
        let lines = array.chunks(ARRAY_WIDTH).skip(row * cell).take(cell);
        lines.flat_map(|line| &line[digit * cell..][..cell]).fold(0.0, |most: f64, ink| most.max(ink.abs()))
    };
    assert_eq!([strength(0, 7), strength(1, 7), strength(0, 1), strength(1, 1)], [1.0, 0.0, 0.0, 1.0]);
    assert!((strength(0, 4) - 0.25).abs() < 0.05 && (strength(1, 4) - 0.75).abs() < 0.05);

    let digits = |is_in| subset.sample(&images, is_in, 10).iter().map(|image| image.digit).collect::<Vec<_>>();
    assert_eq!(digits(true), [4, 7, 7, 7, 7, 7, 7, 7, 7, 7]);
    assert!(digits(false).len() == 10 && digits(false).iter().all(|digit| ![4, 7].contains(digit)));
    assert_eq!(ImageSubset::of(&BitSet::of(&places, |&place| place < 3), 5000).sample(&images, true, 10).len(), 3);
    assert!(ImageSubset::of(&BitSet::full(2500), 2500).sample(&images, false, 10).is_empty());
}

#[test]
fn a_link_opens_on_the_exact_circuit_unless_it_asks_for_a_short_one() {
    use DigitCircuitChoice::{Exact, Short};
    for (link, choice) in [
        ("digits.readable", Exact),
        ("digits.short.readable", Short(None)),
        ("digits.short-3.readable", Short(Some(3))),
    ] {
        assert_eq!(DigitCircuitChoice::split(link), Some((choice, "digits.readable".to_owned())));
        assert_eq!(choice.in_link("digits.short-9.readable"), link);
        assert_eq!(choice.in_link("digits"), "digits");
    }
    assert_eq!(DigitCircuitChoice::split("digits.short-x.v1.a"), Some((Exact, "digits.short-x.v1.a".to_owned())));
}
