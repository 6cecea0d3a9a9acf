use super::*;
use crate::base::job::finish;
use crate::data::{DataSet, DataSpec};
use crate::network::{Activation, HiddenWidths, NeuronId};
use crate::page::lab::Replay;
use crate::testing::{WeightKind, fixture, random_network};

fn start(shape: &HiddenWidths, sample: &Sample, recipe: Recipe, seed: u32) -> Checkpoint {
    Checkpoint::fresh(0, recipe.start.network(&shape.plan(2), sample, seed))
}

fn train(from: &Checkpoint, sample: &Sample, recipe: Recipe, steps: u32) -> (Checkpoint, Option<TrainingHalt>) {
    let mut trainer = Trainer::new(from, sample, recipe, 5);
    let halt = (0..steps).try_for_each(|_| trainer.step()).err();
    (trainer.checkpoint(), halt)
}

/// In f64, with none of the kernel's code.
fn plain_loss(network: &Network, sample: &Sample) -> f64 {
    let loss =
        |(input, label): (&[f64], bool)| libm::log1p(libm::exp(network.output(input) * if label { -1.0 } else { 1.0 }));
    sample.iter().map(loss).sum::<f64>() / sample.len() as f64
}

#[test]
fn gradients_match_finite_differences() {
    // 37 points leave the last block part empty.
    let sample = DataSpec { size: 37, ..DataSpec::new(DataSet::Moons, 3) }.generate().train;
    for seed in 0..30 {
        let random = random_network(seed, WeightKind::Real, 3, 7);
        let mut plan = random.plan();
        if seed % 3 == 0 {
            plan.layers[0].1 = Activation::Linear;
        }
        let parameters: Vec<f64> = random.parameters().iter().map(|&value| f64::from(0.5 * value as f32)).collect();
        let network = Network::from_parameters(&plan, &parameters).unwrap();
        let mut gradient = vec![0.0; parameters.len()];
        Kernel::new(&plan).gradient(&narrowed(&network), &SampleBlocks::of(&sample), &mut gradient);
        for (index, &slope) in gradient.iter().enumerate() {
            let [below, above] = [-1e-6, 1e-6].map(|shift| {
                let mut moved = parameters.clone();
                moved[index] += shift;
                plain_loss(&Network::from_parameters(&plan, &moved).unwrap(), &sample)
            });
            let expected = (above - below) / 2e-6;
            assert!(
                (f64::from(slope) - expected).abs() < 1e-4 * (1.0 + expected.abs()),
                "seed {seed}, parameter {index}"
            );
        }
        assert!((Score::of(&network, &sample).loss - plain_loss(&network, &sample)).abs() < 1e-5);
    }
}

#[test]
fn softmax_gradients_match_finite_differences() {
    let sample = DataSpec { size: 37, ..DataSpec::new(DataSet::Moons, 3) }.generate().train;
    for count in 3..7 {
        let classes: Vec<usize> = (0..sample.len()).map(|index| index * index % count).collect();
        let layers = vec![(5, Activation::Relu), (4, Activation::Relu), (count, Activation::Linear)];
        let plan = NetworkPlan { inputs: 2, layers };
        let network = WeightInit::Scaled.network(&plan, &sample, count as u32);
        let loss = |parameters: &[f64]| {
            let network = Network::from_parameters(&plan, parameters).unwrap();
            let row_loss = |((input, _), &class): ((&[f64], bool), &usize)| {
                let mut scores = Vec::new();
                network.trace(input, |_, sums| scores = sums.to_vec());
                libm::log(scores.iter().map(|&score| libm::exp(score)).sum()) - scores[class]
            };
            sample.iter().zip(&classes).map(row_loss).sum::<f64>() / sample.len() as f64
        };
        let mut classed = Sample::new(2);
        sample.iter().zip(&classes).for_each(|((input, _), &class)| classed.push_class(input, class));
        let mut gradient = vec![0.0; network.parameter_count()];
        Kernel::new(&plan).gradient(&narrowed(&network), &SampleBlocks::of(&classed), &mut gradient);
        for (index, &slope) in gradient.iter().enumerate() {
            let [below, above] = [-1e-6, 1e-6].map(|shift| {
                let mut moved = network.parameters();
                moved[index] += shift;
                loss(&moved)
            });
            assert!((f64::from(slope) - (above - below) / 2e-6).abs() < 1e-4, "{count} classes, parameter {index}");
        }
    }
}

#[test]
fn adams_first_step_is_the_rate_and_descents_is_the_rate_times_the_gradient() {
    let sample = DataSpec::new(DataSet::Ring, 1).generate().train;
    let from = start(&HiddenWidths::paper(3), &sample, Recipe::QUICK, 1);
    let before = narrowed(&from.network);
    let mut gradient = vec![0.0; 107];
    Kernel::new(&from.network.plan()).gradient(&before, &SampleBlocks::of(&sample), &mut gradient);
    let after =
        |optimizer| narrowed(&train(&from, &sample, Recipe { optimizer, rate: 0.25, ..Recipe::QUICK }, 1).0.network);
    let adam = after(Optimizer::Adam);
    let descent = after(Optimizer::Descent);
    for (index, slope) in gradient.iter().enumerate() {
        assert_eq!(descent[index], before[index] - 0.25 * slope);
        assert!(slope.abs() < 1e-4 || (before[index] - adam[index] - 0.25 * slope.signum()).abs() < 1e-3);
    }
}

#[test]
fn the_quick_recipe_fits_for_at_least_nine_seeds_of_ten() {
    for set in [DataSet::DataIi, DataSet::Xor, DataSet::Ring, DataSet::Moons] {
        let sample = DataSpec::new(set, 1).generate().train;
        let fits = |&seed: &u32| {
            let (end, _) =
                train(&start(&HiddenWidths::paper(6), &sample, Recipe::QUICK, seed), &sample, Recipe::QUICK, 1000);
            Score::of(&end.network, &sample).accuracy == 1.0
        };
        assert!((1..=10).filter(fits).count() >= 9, "{set:?}");
    }
}

#[test]
fn a_run_does_not_depend_on_where_it_was_paused() {
    let sample = DataSpec::new(DataSet::Xor, 1).generate().train;
    for (optimizer, batch) in [(Optimizer::Adam, None), (Optimizer::Adam, Some(33)), (Optimizer::Descent, Some(7))] {
        let recipe = Recipe { optimizer, batch, ..Recipe::QUICK };
        let from = start(&HiddenWidths::paper(3), &sample, recipe, 5);
        let in_parts =
            [1, 12, 50, 37].into_iter().fold(from.clone(), |from, steps| train(&from, &sample, recipe, steps).0);
        assert_eq!(in_parts, train(&from, &sample, recipe, 100).0);
        assert_ne!(in_parts.network, train(&from, &sample, Recipe { batch: Some(50), ..recipe }, 100).0.network);
    }
}

#[test]
fn a_diverged_run_keeps_its_last_good_weights() {
    let sample = DataSpec::new(DataSet::DataIii, 1).generate().train;
    let recipe = Recipe { optimizer: Optimizer::Descent, rate: 50.0, ..Recipe::QUICK };
    let from = start(&HiddenWidths::paper(3), &sample, recipe, 1);
    let (end, halt) = train(&from, &sample, recipe, 1000);
    assert_eq!((halt, end.step > 0), (Some(TrainingHalt::Diverged), true));
    assert_eq!(train(&from, &sample, recipe, end.step), (end.clone(), None));
    assert!(Score::of(&end.network, &sample).loss < 1e6);
}

#[test]
fn a_dead_layer_or_an_empty_sample_stops_the_run() {
    let sample = DataSpec::new(DataSet::Xor, 1).generate().train;
    let alive = start(&HiddenWidths::paper(3), &sample, Recipe::QUICK, 1);
    let dead = (0..6).fold(alive.network.clone(), |network, index| network.with_neuron_off(NeuronId::new(1, index)));
    assert_eq!(train(&Checkpoint::fresh(1, dead), &sample, Recipe::QUICK, 100).1, Some(TrainingHalt::Dead));
    assert_eq!(train(&alive, &Sample::new(2), Recipe::QUICK, 1).1, Some(TrainingHalt::NoPoints));
}

#[test]
fn the_papers_start_has_small_truncated_weights_and_no_biases() {
    let network = start(&HiddenWidths::paper(9), &Sample::new(2), Recipe::PAPER, 1).network;
    let weights: Vec<f64> = network.layers().iter().flat_map(|layer| layer.weights.iter().copied()).collect();
    let deviation = (weights.iter().map(|weight| weight * weight).sum::<f64>() / weights.len() as f64).sqrt();
    // Truncating at two deviations leaves 0.88 of the deviation.
    assert!((deviation - 0.044).abs() < 0.002 && weights.iter().all(|weight| weight.abs() <= 0.1));
    assert!(network.layers().iter().all(|layer| layer.bias.iter().all(|&bias| bias == 0.0)));
    assert_eq!(
        [3, 6, 9].map(|depth| start(&HiddenWidths::paper(depth), &Sample::new(2), Recipe::PAPER, 1)
            .network
            .parameter_count()),
        [107, 517, 1743]
    );
}

/// The browser tests check the same file in Chromium and Firefox.
#[test]
fn whole_runs_match_their_fingerprints() {
    #[derive(Deserialize)]
    struct PinnedRun {
        replay: Replay,
        crc32: u32,
        regions: usize,
    }
    let runs: Vec<PinnedRun> = serde_json::from_str(&fixture("fingerprints.json")).unwrap();
    let expected: Vec<_> = runs.iter().map(|run| (run.crc32, Some(run.regions))).collect();
    let found = runs.into_iter().map(|run| {
        let end = finish(run.replay.run()).current().clone();
        let bytes: Vec<u8> = end.checkpoint.network.parameters().into_iter().flat_map(f64::to_le_bytes).collect();
        (crate::io::link::crc32(&bytes), end.marks.and_then(|marks| marks.regions))
    });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn decay_adds_its_slope_to_each_weight_and_to_no_bias() {
    let data = DataSpec::new(DataSet::Ring, 1).generate();
    let start = Checkpoint::fresh(0, WeightInit::Scaled.network(&HiddenWidths::paper(3).plan(2), &data.train, 1));
    let stepped = |decay| {
        let recipe = Recipe { optimizer: Optimizer::Descent, rate: 0.5, decay, ..Recipe::QUICK };
        let mut trainer = Trainer::new(&start, &data.train, recipe, 1);
        trainer.step().unwrap();
        trainer.checkpoint().network
    };
    let [plain, decayed] = [[0.0; 2], [0.1, 0.01]].map(stepped);
    for ((old, plain), decayed) in start.network.layers().iter().zip(plain.layers()).zip(decayed.layers()) {
        let expected = &plain.weights - &old.weights.mapv(|weight| 0.5 * (0.1 * weight + 0.01 * weight.signum()));
        assert!((&decayed.weights - &expected).iter().all(|gap| gap.abs() < 1e-6));
        assert_eq!(decayed.bias, plain.bias);
    }
}
