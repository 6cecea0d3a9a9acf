//! What the page's own lessons say is worked out again from their scenes. The browser tests do so for Digits.

use super::*;
use crate::analysis::Origin;
use crate::base::geometry::Vertex;
use crate::base::protocol::served;
use crate::base::text::{grouped, number, percent};
use crate::capacity::vc_no_data;
use crate::data::DataSpec;
use crate::network::NeuronId;
use crate::page::build::HandExample;
use crate::page::capacity::GuaranteeRequest;
use crate::page::lab::explain::SubjectDescription;
use crate::page::lab::frame::{PlaneStructure, TreePictures, region_counts};
use crate::page::lab::refine::ProofRequest;
use crate::page::lab::{Subject, Workspace};
use crate::page::shattering::{Dots, MaassCounts};
use crate::train::Score;

/// A step, with what the Lab shows for it.
struct Seen {
    prose: String,
    run: Run,
    frame: Frame,
    selected: Option<Subject>,
}

macro_rules! says {
    ($step:expr, $($words:tt)*) => {{
        let words = format!($($words)*);
        assert!($step.prose.contains(&words), "“{words}” is not in “{}”", $step.prose);
    }};
}

fn steps<const COUNT: usize>(name: &str) -> [LessonStep; COUNT] {
    built_in(name).unwrap().steps.clone().try_into().unwrap()
}

fn seen<const COUNT: usize>(name: &str) -> [Seen; COUNT] {
    steps(name).map(|LessonStep { prose, scene, .. }| {
        let run = scene.run(scene.source.replay().map(|replay| finish(replay.clone().run()))).unwrap().unwrap();
        Workspace::of(&run, &scene.view).open().unwrap();
        let frame = finish(frame_of(&run, &scene.view).refined(scene.view.short));
        let selected = scene.cue.selection.map(|subject| subject.in_frame(&frame).unwrap());
        Seen { prose, run, frame, selected }
    })
}

impl Seen {
    fn structure(&self) -> &PlaneStructure {
        self.frame.structure().unwrap()
    }

    fn trees(&self) -> &TreePictures {
        self.structure().trees.iter().flatten().next().unwrap()
    }

    fn regions(&self) -> usize {
        self.structure().counts[0]
    }

    fn boundary_regions(&self) -> usize {
        self.structure().counts[1]
    }

    fn atoms(&self) -> usize {
        self.frame.shown().unwrap().atoms()
    }

    fn accuracy(&self) -> String {
        percent(self.frame.answer.train.accuracy)
    }

    fn points(&self) -> String {
        grouped(self.run.data().train.len())
    }

    fn parameters(&self) -> String {
        grouped(self.run.network().parameter_count())
    }

    /// As the inspector writes it, in LaTeX.
    fn formula(&self) -> String {
        let formula = SubjectDescription::of(&self.frame, self.selected.unwrap(), [0.0; 2]).formula;
        formula.replace('−', "-").replace('≥', "\\ge").replace("max", "\\max")
    }

    fn assert_is(&self, formula: impl Fn([f64; 2]) -> f64, claim: &str) {
        for point in self.run.data().bounds.picture_points(15) {
            assert!((formula(point) - self.run.network().output(&point[..self.run.network().inputs()])).abs() < 1e-12);
        }
        assert_eq!(self.frame.claim().sentence, claim);
    }
}

#[test]
fn every_step_fits_the_bar_and_its_formulas_are_set() {
    for position in LessonPosition::starts().flat_map(LessonPosition::all_steps) {
        let words = &position.step().prose;
        assert!(words.chars().count() < 330 && !prose::html(words).contains(['$', '\\']), "{words}");
    }
}

#[test]
fn ramps_make_a_threshold_an_or_an_and_and_both() {
    let [ramp, bowl, roof, both, trained] = seen("ramp");
    ramp.assert_is(|[x, _]| x.max(0.0) - 1.0, "It is exactly one threshold.");
    bowl.assert_is(|[x, _]| (x - 1.0).max(-x - 1.0), "It is exactly an OR of 2 thresholds.");
    roof.assert_is(|[x, _]| (x - 1.0).min(2.6 - x), "It is exactly an AND of 2 thresholds.");
    says!(both, "into {} intervals", both.regions());
    says!(trained, "only the {} pieces", trained.boundary_regions());
    assert!(trained.regions() > both.regions() && trained.frame.claim().sentence == both.frame.claim().sentence);
    assert_eq!([&both, &trained].map(|seen| (seen.accuracy(), seen.atoms())), [("100%".into(), 4), ("100%".into(), 4)]);
}

#[test]
fn one_neuron_fits_two_clusters_and_not_xor() {
    let [untrained, trained, atom, xor] = seen("line");
    assert_eq!((untrained.frame.question.step, untrained.regions()), (0, 2));
    says!(untrained, "Here are {} points", untrained.points());
    for step in [&untrained, &trained, &atom] {
        says!(step, "${}$", step.formula());
    }
    says!(trained, "gets {} of", trained.accuracy());
    says!(xor, "only {} of", xor.accuracy());
    assert_eq!([atom.atoms(), xor.atoms()], [1, 1]);
}

#[test]
fn each_layer_adds_regions_and_the_boundary_closes() {
    let [first, second, third, output] = seen("bend");
    let regions = &output.structure().regions;
    let counts = [1, 2, 3].map(|layers| region_counts(regions, layers)[0]);
    says!(first, "into {} regions", counts[0]);
    says!(second, "The {} regions have become {}.", counts[0], counts[1]);
    says!(third, "there are {} regions", counts[2]);
    assert_eq!(second.selected, Some(Subject::Neuron(NeuronId::new(1, 2))));
    assert!(regions.folds.iter().filter(|fold| fold.neuron == NeuronId::new(1, 2)).count() > 3);
    let (pieces, bounds) = (&output.structure().boundary.pieces, output.run.data().bounds);
    says!(output, "with {} straight sides", pieces.len());
    assert_eq!((output.frame.answer.train.accuracy, output.atoms()), (1.0, pieces.len()));
    let inside = bounds.scaled(0.99, bounds.centre());
    assert!(pieces.iter().flat_map(|piece| piece.ends).map(Vertex::point).all(|end| inside.contains(end)));
}

#[test]
fn the_derivation_holds() {
    let [sum, max, or, and, deep] = seen("logic");
    const OR: &str = "It is exactly an OR of 3 straight lines.";
    sum.assert_is(|[x, y]| x.max(0.0) + y.max(0.0) - 1.0, OR);
    or.assert_is(|[x, y]| (x - 1.0).max(y - 1.0).max(x + y - 1.0).max(-1.0), OR);
    and.assert_is(
        |[x, y]| (1.0 - x).min(1.0 - y).min(1.0 - x - y).min(1.0),
        "It is exactly an AND of 3 straight lines.",
    );
    says!(sum, "makes {} regions", sum.regions());
    says!(max, "and ${}$", max.formula());
    says!(deep, "over {} linear", deep.trees().leaves);
    assert!(deep.trees().largest_difference() < 1e-10);
}

#[test]
fn a_few_regions_keep_the_sign_and_lose_the_value() {
    let [all, few, circuit, sign] = seen("boundary");
    says!(all, "{} parameters. Its neurons cut the box into {} regions", all.parameters(), all.regions());
    says!(few, "In {} of the regions", few.regions() - few.boundary_regions());
    says!(few, "only {},", few.boundary_regions());
    says!(circuit, "these {} atoms", circuit.atoms());
    assert!(
        circuit.atoms() == all.boundary_regions()
            && circuit.frame.claim().sentence.starts_with("It is exactly an OR of")
    );
    let trees = sign.trees();
    says!(sign, "as much as {}, yet", number(trees.largest_difference()));
    says!(sign, "on {} of these {} pixels", trees.pixels_with_another_label(), grouped(trees.network.len()));
}

#[test]
fn regions_multiply_while_atoms_stay_but_not_for_every_seed() {
    let [shallow, deeper, deepest, exception] = seen("depth");
    says!(shallow, "{} parameters", shallow.parameters());
    says!(shallow, "with {} regions and a circuit of {} atoms", shallow.regions(), shallow.atoms());
    says!(
        deeper,
        "{} parameters. The regions go from {} to {}.",
        deeper.parameters(),
        shallow.regions(),
        deeper.regions()
    );
    says!(deeper, "still has {} atoms", deeper.atoms());
    says!(
        deepest,
        "{} parameters there are {} regions, and once more {} atoms",
        deepest.parameters(),
        deepest.regions(),
        deepest.atoms()
    );
    let rival = trained(RunSetup { shape: shallow.run.setup.shape.clone(), ..exception.run.setup.clone() }, 4000);
    let rival = frame_of(&rival, &ViewSettings::default());
    says!(exception, "from {} atoms to {}.", rival.shown().unwrap().atoms(), exception.atoms());
    assert!(
        [&shallow.frame, &deeper.frame, &deepest.frame, &exception.frame, &rival].iter().all(|frame| frame
            .answer
            .train
            .accuracy
            == 1.0)
    );
}

#[test]
fn memorising_shows_in_atoms_and_not_in_regions() {
    let [clean, early, late, moral] = seen("noise");
    let truth = DataSpec { label_noise: 0.0, ..late.run.setup.data }.generate();
    let fresh = |seen: &Seen| percent(Score::of(seen.run.network(), &truth.test).accuracy);
    assert!(**clean.run.data() == truth && clean.accuracy() == "100%" && late.accuracy() == "100%");
    says!(clean, "just {} points, and a roomy network with {} parameters", clean.points(), clean.parameters());
    says!(clean, "of {} atoms, and gets {} of", clean.atoms(), fresh(&clean));
    let pairs = || truth.train.points().zip(late.run.data().train.points());
    assert!(pairs().all(|(true_one, given)| true_one.0 == given.0));
    says!(early, "but {} of their labels", pairs().filter(|(true_one, given)| true_one != given).count());
    says!(early, "After {} steps", early.frame.question.step);
    says!(
        early,
        "only {} of the labels that it was given. It has {} atoms, and gets {} of",
        early.accuracy(),
        early.atoms(),
        fresh(&early)
    );
    says!(late, "grown to {} atoms. On fresh, truly labelled points it is down to {}.", late.atoms(), fresh(&late));
    says!(moral, "has {} regions against {}.", grouped(moral.regions()), grouped(clean.regions()));
    says!(moral, "{} against {}, with no", moral.atoms(), clean.atoms());
}

#[test]
fn neighbouring_classes_share_their_lines() {
    let [_, middle, band, six] = seen("classes");
    let all = middle.structure().territories.as_ref().unwrap();
    assert!(middle.frame.claim().sentence.contains(&format!("an AND of {} straight", middle.atoms())));
    says!(middle, "an AND of {} lines", middle.atoms());
    says!(band, "needs {} lines: the {} of the middle", band.atoms(), middle.atoms());
    says!(band, "the {} of the outside", all.findings[2].circuit().size().atoms);
    says!(band, "just {} lines between", all.lines);
    says!(six, "with {} lines in all", six.structure().lines().unwrap());
    let proof = finish(ProofRequest::of(&six.frame).unwrap().answer()).unwrap();
    assert!(six.accuracy() == "100%" && proof.findings.iter().filter(|found| found.is_proven()).count() == 6);
}

#[test]
fn the_cat_is_what_its_own_settings_train_to() {
    let [start, learned, short, fewer] = seen("picture");
    says!(
        start,
        "These {} points were drawn from a picture of {} colours",
        start.points(),
        start.run.units().colours.len()
    );
    let setup = &start.run.setup;
    let mut trainer = crate::train::Trainer::new(
        &start.run.timeline.current().checkpoint,
        &start.run.data().train,
        setup.recipe,
        setup.seed,
    );
    (0..learned.frame.question.step).for_each(|_| trainer.step().unwrap());
    assert_eq!(&trainer.checkpoint().network, learned.run.network());
    says!(learned, "After {} steps it gets {} of", grouped(learned.frame.question.step), learned.accuracy());
    says!(learned, "AND/OR of {} lines", learned.structure().lines().unwrap());
    says!(short, "Refitted, {} of them", short.atoms());
    assert_eq!(short.frame.redrawing().unwrap().changed_points, 0);
    says!(fewer, "Here are {} lines", fewer.atoms());
}

#[test]
fn the_grid_and_the_theorem_fail_and_the_repair_is_verified() {
    let [verified, grid, refuted, repaired] = seen("same");
    let finding = |seen: &Seen| seen.frame.shown().unwrap().finding.clone();
    assert_eq!([&verified, &grid, &repaired].map(|seen| finding(seen).is_exact()), [true, false, true]);
    says!(verified, "of {} atoms, but why believe it? It cut all {} regions", verified.atoms(), verified.regions());
    let all = grid.boundary_regions();
    says!(grid, "finds {} of the {all} boundary regions", all - grid.structure().missed().len());
    says!(grid, "wrong on {} of", percent(finding(&grid).mislabelled_share().unwrap()));
    assert_eq!(*refuted.run.network(), crate::testing::case("theorem-2-fails").0);
    let trees = refuted.trees();
    let (network, tree) =
        trees.network.iter().zip(&trees.tree).min_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1))).unwrap();
    says!(
        refuted,
        "all {} boundary regions, the tree is still wrong on {} pixels",
        refuted.boundary_regions(),
        trees.pixels_with_another_label()
    );
    says!(refuted, "gives {} and the tree {}.", number(*network), number(*tree));
    let Origin::Paper { repairs, .. } = *finding(&repaired).origin() else { panic!("it is the paper's circuit") };
    says!(repaired, "added {repairs} region to");
}

#[test]
fn a_line_shatters_three_points_and_not_four() {
    let [three, four, small, large, growth] = steps("shatter");
    for (step, count) in [(three, 3), (four, 4)] {
        let mut dots = Dots::default();
        dots.resize(count);
        says!(step, " {} ", dots.labellings().len());
        assert_eq!(dots.labellings().all(|labels| dots.line(labels).is_some()), count == 3);
    }
    let [few, many] = [2, 4].map(MaassCounts::of);
    says!(small, "{} weights, for {} points", few.weights, few.points);
    says!(
        large,
        "$n = {}$, it takes {} weights to shatter {} points",
        many.n,
        grouped(many.weights),
        grouped(many.points)
    );
    says!(
        large,
        "{} points for each weight, up from {}.",
        number(many.points_per_weight()),
        number(few.points_per_weight())
    );
    says!(growth, "= {}.", grouped(MaassCounts::first_beyond(|counts| counts.weights).unwrap().n));
    assert!(MaassCounts::all().map(|counts| counts.points_per_weight()).is_sorted());
}

#[test]
fn a_gate_takes_three_neurons_and_a_level_takes_a_layer() {
    let [quarter, gate, xor, _] = steps("compile");
    let [one, two] = [HandExample::Quarter, HandExample::Xor].map(|example| {
        let work = example.work();
        let widths = work.in_lab().unwrap().0.network().hidden_widths();
        (
            percent(work.circuit.circuit().0.accuracy(work.points().train.points())),
            widths.iter().sum::<usize>(),
            widths.len(),
        )
    });
    says!(quarter, "gets {} of", one.0);
    says!(gate, "takes {} neurons", one.1);
    says!(xor, "{} neurons in {} layers get {} right", two.1, two.2, two.0);
}

#[test]
fn a_small_circuit_promises_what_parameters_cannot() {
    let [parameters, exact, short, fine] = seen("promise");
    let (network, points) = (exact.run.network(), exact.run.data().train.len());
    says!(parameters, "gets {} of {} points", parameters.accuracy(), parameters.points());
    says!(parameters, "comes to {} times", number((vc_no_data(network).unwrap() / points as f64).sqrt()));
    let found = served(GuaranteeRequest::of(&exact.run).unwrap()).unwrap();
    let [of_exact, of_short] = [found.guarantee, found.short.unwrap().guarantee].map(Result::unwrap);
    says!(exact, "exactly {} lines", of_exact.uses);
    says!(exact, "{}", of_exact.sentence("the network"));
    says!(short, "These {} give", of_short.uses);
    says!(short, "{}", of_short.sentence("this circuit"));
    assert_eq!([exact.atoms(), short.atoms()], [of_exact.uses, of_short.uses]);
    says!(
        fine,
        "on {} fresh points this network errs on {}.",
        grouped(fine.run.data().test.len()),
        percent(1.0 - fine.frame.answer.test.accuracy)
    );
}
