use super::frame::Frame;
use super::link::ShortLink;
use super::refine::{ProofRequest, ShortChoice};
use super::*;
use crate::base::job::finish;
use crate::data::{DataSet, DataSpec};
use crate::network::{HiddenWidths, NeuronId};
use crate::train::{Checkpoint, Recipe, Score};

fn history(shape: &str) -> History {
    History::new(Run::untrained(RunSetup { shape: shape.parse::<HiddenWidths>().unwrap(), ..RunSetup::opening() }))
}

fn advance(history: &mut History, steps: u32) {
    let step = history.run().timeline.current().step() + steps;
    history.extend(Checkpoint::fresh(step, history.run().network().clone()), None);
}

#[test]
fn a_long_run_keeps_few_moments_spread_over_all_of_it() {
    for (shape, most) in [("arch-i", 200), ("64,64,64,64,64,64,64,64,64,64,64,64", 21)] {
        let mut history = history(shape);
        (0..10 * most).for_each(|_| advance(&mut history, 7));
        let steps: Vec<u32> = history.run().timeline.moments().iter().map(KeptStep::step).collect();
        assert_eq!((steps.len() as u32, steps[0], steps[steps.len() - 1]), (most, 0, 70 * most));
        assert!(steps.windows(2).all(|pair| pair[0] < pair[1] && pair[1] - pair[0] <= 5 * 70), "{steps:?}");
    }
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let mut history = history("arch-i");
    (0..5).for_each(|_| advance(&mut history, 10));
    let changes: [fn(&mut History); 5] = [
        |history| history.paint(history.run().painting().with_point([9.0, 1.0], true).unwrap(), false),
        |history| history.set_recipe(Recipe { rate: 0.1, ..Recipe::QUICK }),
        |history| history.edit_network("", history.run().network().with_neuron_off(NeuronId::new(0, 1))),
        |history| {
            history.replace("", Run::new(RunSetup { seed: 2, ..RunSetup::opening() }, history.run().painting().clone()))
        },
        |history| {
            history
                .replace("", Run::untrained(RunSetup { data: DataSpec::new(DataSet::Xor, 1), ..RunSetup::opening() }))
        },
    ];
    let mut runs = vec![history.run().clone()];
    for change in changes {
        change(&mut history);
        assert_ne!(Some(history.run()), runs.last());
        runs.push(history.run().clone());
    }
    assert_eq!([4, 5].map(|index| runs[index].painting().is_empty()), [false, true]);
    for earlier in runs.iter().rev().skip(1) {
        history.undo(&mut ViewSettings::default());
        assert_eq!(history.run(), earlier);
    }
    assert_eq!(history.next_undo(), None);
    for later in &runs[1..] {
        history.redo(&mut ViewSettings::default());
        assert_eq!(history.run(), later);
    }
}

#[test]
fn undoing_a_stroke_takes_all_its_points_and_none_of_the_training() {
    let mut history = history("arch-i");
    for dab in 0..3 {
        history.paint(history.run().painting().with_point([f64::from(dab), 9.0], true).unwrap(), dab > 0);
        advance(&mut history, 10);
    }
    assert_eq!((history.run().data().train.len(), history.run().data().bounds.max[1]), (203, 9.0));
    history.undo(&mut ViewSettings::default());
    assert_eq!((history.run().data().train.len(), history.run().timeline.last_step()), (200, 30));
}

#[test]
fn undoing_an_edit_to_a_circuit_keeps_the_training_since() {
    let mut history = history("arch-i");
    let base = crate::circuit::Circuit::constant(true);
    let changes = vec![(base.root(), crate::circuit::NodeChange::Force(false))];
    history.edit_circuit(Some(crate::circuit::EditedCircuit { base, changes }));
    advance(&mut history, 10);
    let state =
        |history: &History| (history.run().timeline.moments()[0].edited.is_some(), history.run().timeline.last_step());
    history.undo(&mut ViewSettings::default());
    assert_eq!((state(&history), history.run().timeline.cursor()), ((false, 10), 0));
    history.redo(&mut ViewSettings::default());
    assert_eq!(state(&history), (true, 10));
}

#[test]
fn training_from_an_earlier_step_puts_the_later_ones_aside() {
    let mut history = history("arch-i");
    (0..5).for_each(|_| advance(&mut history, 10));
    history.timeline_mut().go_to(2);
    advance(&mut history, 1);
    assert_eq!(history.run().timeline.last_step(), 21);
    history.undo(&mut ViewSettings::default());
    assert_eq!(history.run().timeline.last_step(), 50);

    for steps in 1..=5 {
        history.timeline_mut().go_to(0);
        advance(&mut history, steps);
    }
    (0..3).for_each(|_| history.undo(&mut ViewSettings::default()));
    assert_eq!((history.run().timeline.last_step(), history.next_undo()), (2, None));
}

#[test]
fn the_revision_follows_every_change_but_training_on_and_scrubbing() {
    let mut history = history("arch-i");
    type Act = fn(&mut History);
    let dab: Act = |history| history.paint(history.run().painting().with_point([9.0; 2], true).unwrap(), true);
    let acts: [(Act, bool); 7] = [
        (|history| advance(history, 10), false),
        (|history| history.timeline_mut().go_to(0), false),
        (|history| advance(history, 10), true),
        (dab, true),
        (dab, true),
        (|history| history.undo(&mut ViewSettings::default()), true),
        (|history| history.redo(&mut ViewSettings::default()), true),
    ];
    for (index, (act, is_change)) in acts.into_iter().enumerate() {
        let before = history.revision;
        act(&mut history);
        assert_eq!(history.revision != before, is_change, "{index}");
    }
}

#[test]
fn the_history_is_bounded_and_still_holds_the_latest_run() {
    let mut history = history("64,64,64,64,64,64");
    for seed in 0..8 {
        (0..60).for_each(|_| advance(&mut history, 1));
        history.replace("", Run::untrained(RunSetup { seed, ..history.run().setup.clone() }));
    }
    assert!((32_000_000..=64_000_000).contains(&history.bytes()));
    history.undo(&mut ViewSettings::default());
    assert_eq!(history.run().timeline.last_step(), 60);
}

#[test]
fn a_plateau_is_a_flat_loss_without_a_fit() {
    let is_plateau = |losses: [f64; 2], accuracy: f64| {
        let mut history = history("arch-i");
        for loss in losses {
            advance(&mut history, 1500);
            let train = Score { loss, accuracy };
            history.timeline_mut().current_mut().marks =
                Some(StepMetrics { train, test: train, regions: None, boundary_states: None, atoms: None });
        }
        history.run().timeline.is_on_plateau()
    };
    assert_eq!(
        [is_plateau([0.6, 0.6], 0.7), is_plateau([0.6, 0.5], 0.7), is_plateau([0.01, 0.01], 1.0)],
        [true, false, false]
    );
}

#[test]
fn a_saved_history_undoes_the_same_changes_and_brings_a_run_back_with_its_view() {
    let mut history = history("arch-i");
    advance(&mut history, 10);
    let first = history.run().clone();
    let zoomed = ViewSettings { simplify: 3, grid: Some(32), ..ViewSettings::default() };
    history.paint(first.painting().with_point([9.0, 1.0], true).unwrap(), false);
    history.set_recipe(Recipe { rate: 0.1, ..Recipe::QUICK });
    history.replace("the restart", Run::untrained(RunSetup::opening()));
    history.keep_view(zoomed.clone());
    let saved = serde_json::to_string(&history.saved()).unwrap();
    let mut restored = History::restored(history.run().clone(), serde_json::from_str(&saved).unwrap());
    assert_eq!(restored.next_undo(), Some("the restart"));
    let mut view = ViewSettings::default();
    (0..3).for_each(|_| restored.undo(&mut view));
    assert_eq!((restored.run(), &view), (&first, &zoomed));
    (0..3).for_each(|_| restored.redo(&mut view));
    assert_eq!((restored.run(), view), (history.run(), ViewSettings::default()));
}

#[test]
fn a_newer_link_joins_its_timeline_or_else_puts_it_aside() {
    let linked = |history: &History| link::decode(&link::encode(history.run(), &ViewSettings::default())).unwrap().0;
    let state = |history: &History| (history.run().timeline.moments().len(), history.next_undo().is_some());
    let mut stored = history("arch-i");
    advance(&mut stored, 10);
    stored.catch_up(linked(&stored));
    assert_eq!(state(&stored), (2, false));
    let mut newer = stored.clone();
    advance(&mut newer, 10);
    stored.catch_up(linked(&newer));
    assert_eq!(state(&stored), (3, false));
    stored.catch_up(linked(&history("arch-ii")));
    assert_eq!(state(&stored), (1, true));
}

#[test]
fn refitting_keeps_every_training_label_with_few_atoms() {
    for (set, most) in [(DataSet::DataIi, 3), (DataSet::DataIii, 7)] {
        let setup = RunSetup { data: DataSpec::new(set, 1), seed: 1, ..RunSetup::opening() };
        let run = Run::resumed(setup.clone(), Painting::default(), finish(Replay::new(setup, 2000).run()));
        let question = ViewSettings::fresh().question(&run, 64, false);
        let frame = || finish(Frame::of(question.clone()));
        let [exact, short] = [ShortChoice::Never, ShortChoice::IfLarge].map(|choice| finish(frame().refined(choice)));
        assert!(exact.shown().unwrap().atoms() > 16 && exact.shown().unwrap().finding.is_exact());
        let shown = short.shown().unwrap();
        assert!(shown.atoms() <= most && shown.changed_points.is_empty() && shown.finding.differs(), "{set:?}");

        // Each piece of the boundary has one short atom that stands for it.
        let circuit = shown.finding.circuit();
        let pieces = |(atom, _)| {
            explain::Counterparts::of(&short, Subject::Node(atom), [0.0; 2], &run.data().bounds).pieces.len()
        };
        let counts: Vec<usize> = circuit.atoms_under(circuit.root()).map(pieces).collect();
        assert!(
            !counts.contains(&0) && counts.iter().sum::<usize>() == exact.structure().unwrap().counts[1],
            "{counts:?}"
        );

        let proof = finish(ProofRequest::of(&exact).unwrap().answer()).unwrap();
        assert!(proof.findings[0].is_proven() && !proof.corrects(&exact));
    }
}

#[test]
fn the_choice_of_a_short_circuit_travels_in_both_links() {
    let run = Run::untrained(RunSetup::opening());
    for short in [ShortChoice::Never, ShortChoice::IfLarge, ShortChoice::Atoms(5), ShortChoice::Atoms(u16::MAX)] {
        let view = ViewSettings { short, show_test: true, ..ViewSettings::default() };
        assert_eq!(link::decode(&link::encode(&run, &view)).unwrap().1, view);
        let replayed = ShortLink::decode(&ShortLink::encode(&run, &view).unwrap()).unwrap().unwrap();
        assert_eq!(replayed.finish(run.timeline.clone()).unwrap().1, view);
    }
}
