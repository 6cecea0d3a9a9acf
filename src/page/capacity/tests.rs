use super::results::MedianAndRange;
use super::*;
use crate::base::job::finish;
use crate::capacity::Quantity;
use crate::page::lab::{ViewSettings, link};
use crate::train::{Recipe, TrainingHalt};

fn small() -> Sweep {
    let sets = vec![DataSet::DataI, DataSet::Xor];
    let shapes = vec![HiddenWidths::paper(1), HiddenWidths::paper(3)];
    Sweep { sets, shapes, seeds: 3, sizes: vec![40], steps: Some(300), ..Experiment::Custom.sweep() }
}

fn results_of(sweep: Sweep) -> SweepResults {
    let mut results = SweepResults::new(sweep.clone());
    // Backwards, since workers finish in any order.
    for (index, trial) in sweep.trials().into_iter().enumerate().rev() {
        results.record(index, finish(trial.run()));
    }
    results
}

#[test]
fn each_group_holds_its_own_runs_in_order_of_seed() {
    let groups = results_of(Sweep { first_seed: 7, label_noises: vec![0.0, 0.2], steps: Some(5), ..small() }).groups();
    assert_eq!(groups.len(), 8);
    for ConditionRuns { condition, runs, .. } in groups {
        assert_eq!(
            runs.iter().map(|run| [run.setup.seed, run.setup.data.seed]).collect::<Vec<_>>(),
            [[7; 2], [8; 2], [9; 2]]
        );
        for RunSetup { data, shape, .. } in runs.iter().map(|run| &run.setup) {
            assert_eq!(
                SweepCondition {
                    set: data.set,
                    label_noise: data.label_noise,
                    shape: shape.clone(),
                    size: Some(40),
                    decay: [0.0; 2]
                },
                condition
            );
        }
    }
}

#[test]
fn measuring_and_drawing_on_the_way_do_not_change_a_run() {
    let plain = finish(small().trials().remove(1).run());
    let watched = finish(SweepTrial { is_pictured: true, ..Sweep { curve: true, ..small() }.trials().remove(1) }.run());
    assert_eq!((watched.last(), watched.to_run()), (plain.last(), plain.to_run()));
    assert_eq!(watched.snapshots[0].step, 3);
    assert_ne!(watched.early_picture.unwrap(), watched.picture.unwrap());
}

#[test]
fn a_curve_rises_to_the_last_step_however_short_the_run() {
    for steps in [1, 2, 37, 10_000, MAX_STEPS] {
        let stops = Sweep { curve: true, steps: Some(steps), ..small() }.stops();
        assert!(stops[0] >= 1 && stops.is_sorted_by(|a, b| a < b), "{stops:?}");
        assert_eq!(stops.last(), Some(&steps));
    }
}

#[test]
fn a_run_crosses_to_the_lab_unchanged() {
    let run = finish(small().trials().remove(3).run()).to_run().unwrap();
    assert_eq!(link::decode(&link::encode(&run, &ViewSettings::default())).unwrap().0, run);
    assert_eq!(run.timeline.current().step(), 300);
}

#[test]
fn a_run_that_halts_is_counted_as_failed_and_left_out_of_the_medians() {
    let sweep = Sweep { sets: vec![DataSet::DataI], shapes: vec![HiddenWidths::paper(3)], curve: true, ..small() };
    let mut results = results_of(sweep.clone());
    let before = results.groups().remove(0);
    assert_eq!(before.spread(Quantity::Regions).unwrap().count, 3);

    let mut wild = sweep.trials().remove(0);
    wild.setup.recipe = Recipe { rate: 1000.0, ..Recipe::QUICK };
    let outcome = finish(wild.run());
    assert_eq!((outcome.halt, outcome.snapshots.len()), (Some(TrainingHalt::Diverged), 1));
    results.record(0, outcome);
    let after = results.groups().remove(0);
    let regions = |run: usize| before.runs[run].last().measures.regions.unwrap();
    assert_eq!((results.failed(), after.failed()), (1, 1));
    assert_eq!(after.spread(Quantity::Regions).unwrap().median, (regions(1) + regions(2)) as f64 / 2.0);
    assert!(after.typical().unwrap().is_fitted());
    assert!(results.csv().lines().nth(1).unwrap().contains(",false,diverged,"));
}

#[test]
fn a_spread_is_the_median_and_the_range() {
    assert_eq!(
        MedianAndRange::of(vec![9.0, 1.0, 2.0]),
        Some(MedianAndRange { median: 2.0, min: 1.0, max: 9.0, count: 3 })
    );
    assert_eq!(MedianAndRange::of(vec![9.0, 1.0, 4.0, 2.0]).unwrap().median, 3.0);
    assert_eq!(MedianAndRange::of(Vec::new()), None);
}

#[test]
fn architectures_are_listed_as_people_write_them() {
    let names = |text| parse_shapes(text).unwrap().iter().map(shape_name).collect::<Vec<_>>();
    assert_eq!(names("ArchI, ArchII"), ["ArchI", "ArchII"]);
    assert_eq!(names("arch-iii 8,8, ArchI; 4; 5, 6;"), ["ArchIII", "8, 8", "ArchI", "4", "5, 6"]);
    assert!(parse_shapes("8, x").is_err() && parse_shapes("8, -1").is_err());
}

#[test]
fn empty_lists_are_refused() {
    assert_eq!(Sweep { sets: Vec::new(), ..small() }.check(), Err(SweepError::Missing("data set")));
    assert_eq!(Sweep { shapes: Vec::new(), ..small() }.check(), Err(SweepError::Missing("architecture")));
    assert_eq!(Sweep { label_noises: Vec::new(), ..small() }.check(), Err(SweepError::Missing("label noise")));
}

#[test]
fn charts_plot_each_conditions_spread_and_say_where_nothing_fitted() {
    let results = results_of(small());
    let charts = Experiment::Custom.charts(&results);
    let groups = results.groups();
    let titles: Vec<_> = charts.iter().map(|chart| chart.title.as_str()).collect();
    assert_eq!(titles, ["Regions: DataI", "Bounds: DataI", "Regions: XOR", "Bounds: XOR"]);
    let MedianAndRange { min, median, max, .. } = groups[1].spread(Quantity::Regions).unwrap();
    assert_eq!(charts[0].series[1].entries[1].values, Some([min, median, max]));
    assert_eq!(charts[0].columns[1].title, "Architecture ArchI: 3 of 3 runs fitted");

    let unfitted = Experiment::Custom.charts(&results_of(Sweep { steps: Some(1), ..small() }));
    assert_eq!(unfitted[3].series[0].entries[0].text, "no fitted run");
    assert_eq!([charts[0].excuse, unfitted[3].excuse], [None, Some("No run fitted: try fewer points or more steps.")]);
    assert_eq!(Experiment::Custom.charts(&SweepResults::new(small()))[0].excuse, None);
}

#[test]
fn a_median_during_training_breaks_where_another_run_joins_it() {
    let results =
        results_of(Sweep { sets: vec![DataSet::DataI], shapes: vec![HiddenWidths::paper(3)], curve: true, ..small() });
    let chart = Experiment::Training.charts(&results).remove(0);
    let group = results.groups().remove(0);
    let series = chart.series.iter().find(|series| series.name == Quantity::Frobenius.name()).unwrap();
    let count = |step| group.spread_at(Quantity::Frobenius, step).map_or(0, |spread| spread.count);
    let counts: Vec<_> = results.sweep.stops().into_iter().map(count).collect();
    assert!(counts.windows(2).any(|pair| 0 < pair[0] && pair[0] < pair[1]), "{counts:?}");
    for (pair, entry) in counts.windows(2).zip(&series.entries[1..]) {
        assert_eq!(entry.starts_anew, pair[0] != pair[1]);
    }
}

#[test]
fn more_flipped_labels_take_more_boundary_states() {
    let groups =
        results_of(Sweep { label_noises: vec![0.0, 0.5], seeds: 3, ..Experiment::LabelNoise.sweep() }).groups();
    let [clean, random] = [0, 1].map(|index| groups[index].spread(Quantity::BoundaryStates).unwrap());
    assert!(random.min > 2.0 * clean.max, "{clean:?} {random:?}");
}

/// Whenever this fails, `sigma-zero sweep --ship assets/capacity` writes the files anew.
#[test]
fn shipped_results_are_whole_and_a_sample_of_them_comes_out_the_same_again() {
    for (place, experiment) in Experiment::ALL.into_iter().enumerate() {
        let Some(file) = experiment.shipped_file() else { continue };
        let text = std::fs::read_to_string(format!("{}/assets/capacity/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let shipped: SweepResults = serde_json::from_str(&text).unwrap();
        assert_eq!(shipped.sweep, experiment.sweep(), "{file}");
        assert!(experiment.shipped_text(&shipped) == text, "{file} is not as the command writes it");
        let trials = experiment.trials(&shipped.sweep);
        let setups: Vec<_> = shipped.outcomes.iter().flatten().map(|run| &run.setup).collect();
        assert_eq!(setups, trials.iter().map(|trial| &trial.setup).collect::<Vec<_>>(), "{file}");

        // Each experiment has another condition checked.
        let groups = shipped.groups();
        let typical = groups[(place + 4) % groups.len()].typical().unwrap();
        let trial = trials.into_iter().find(|trial| trial.setup == typical.setup).unwrap();
        assert!(experiment.slimmed(finish(trial.run()), true) == **typical, "{file} is out of date");
    }
}

#[test]
fn a_run_without_its_network_is_trained_again_to_the_same_one() {
    let whole = finish(Sweep { curve: true, ..small() }.trials().remove(1).run());
    let slim = Experiment::Training.slimmed(whole.clone(), false);
    assert_eq!(slim.to_run(), None);
    assert_eq!(finish(slim.to_trial().run()).to_run().unwrap(), whole.to_run().unwrap());
}
