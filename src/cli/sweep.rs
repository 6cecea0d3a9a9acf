//! `sigma-zero sweep`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};

use super::data::ColumnOptions;
use super::data_source::{DataSource, DataSourceParser, refuse_given};
use super::table_training::TableTraining;
use super::{CommandError, print_json, print_line, warn};
use crate::base::job::finish;
use crate::base::text::counted;
use crate::data::DataSet;
use crate::network::TableWidths;
use crate::page::capacity::{Experiment, Sweep, SweepResults, SweepTrial};
use crate::train::RecipePreset;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct SweepOptions {
    /// Built-in data sets, or the path of one table
    #[arg(long, value_parser = DataSourceParser, num_args = 1.., value_delimiter = ',', default_values = ["data-i", "data-ii", "data-iii"])]
    data: Vec<DataSource>,
    /// The architectures, between spaces: arch-i, arch-ii, arch-iii, or hidden widths such as 8,8,4
    #[arg(long, num_args = 1.., default_values = ["arch-i", "arch-ii", "arch-iii"])]
    arch: Vec<TableWidths>,
    /// The chances that a label is flipped, each 0 to 0.5
    #[arg(long, num_args = 1.., value_delimiter = ',', default_value = "0")]
    label_noise: Vec<f64>,
    /// Runs of each combination. A seed draws both the points and the weights
    #[arg(long, value_name = "N", default_value_t = 3)]
    seeds: u32,
    /// The seed of each combination's first run
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    first_seed: u32,
    /// Numbers of training points [default: each data set's usual number]
    #[arg(long, value_name = "N", num_args = 1.., value_delimiter = ',')]
    size: Vec<u32>,
    /// Strengths of weight decay, between spaces, as in 0,0 0.01,0 0,0.001 [default: none]
    #[arg(long, value_name = "L2,L1", num_args = 1.., value_parser = parse_decay)]
    decay: Vec<[f64; 2]>,
    /// Draw points independently, and also give each network's short circuit and the guarantees of both
    #[arg(long)]
    guarantees: bool,
    /// How the networks are trained
    #[arg(long, value_enum, default_value = "quick")]
    recipe: RecipePreset,
    /// Steps in each run [default: 2,000, or 10,000 with the paper's recipe]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Also measure during training, at up to 31 steps spaced evenly on a log scale
    #[arg(long)]
    curve: bool,
    /// Print the runs as CSV, in place of JSON
    #[arg(long)]
    csv: bool,
    /// Runs at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Run the page's own experiments instead, and write the results that ship with it into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = [
        "data", "arch", "label_noise", "seeds", "first_seed", "size", "recipe", "steps", "curve", "csv", "decay",
        "guarantees",
    ])]
    ship: Option<PathBuf>,
    /// With --ship, only the files whose names hold this text
    #[arg(long, value_name = "TEXT", requires = "ship", default_value = "", hide_default_value = true)]
    only: String,
    #[command(flatten, next_help_heading = "For a table")]
    columns: ColumnOptions,
}

pub fn run(options: SweepOptions) -> Result<(), CommandError> {
    let SweepOptions {
        data,
        arch,
        label_noise,
        seeds,
        first_seed,
        size,
        recipe,
        steps,
        curve,
        csv,
        threads,
        ship,
        only,
        columns,
        decay,
        guarantees,
    } = options;
    let cores = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    if let Some(folder) = ship {
        return write_shipped(&folder, &only, cores);
    }
    if let [DataSource::Table(path)] = &data[..] {
        let flags = [
            ("--label-noise", label_noise != [0.0]),
            ("--size", !size.is_empty()),
            ("--decay", !decay.is_empty()),
            ("--guarantees", guarantees),
            ("--recipe", recipe != RecipePreset::Quick),
            ("--curve", curve),
            ("--threads", threads.is_some()),
        ];
        refuse_given(&flags, "built-in data sets")?;
        return TableTraining::new(path, &columns, steps)?.print_sweep(&arch, first_seed, seeds, csv);
    }
    let set = |source: &DataSource| if let DataSource::BuiltIn(set) = source { Some(*set) } else { None };
    let sets: Vec<DataSet> =
        data.iter().map(set).collect::<Option<_>>().ok_or("a table is swept on its own: give --data just one")?;
    if !sets.iter().all(|set| DataSet::PLAIN.contains(set)) {
        return Err("a sweep measures networks of two inputs and two classes: choose another data set".into());
    }
    columns.refuse_without_table()?;
    let sweep = Sweep {
        sets,
        label_noises: label_noise,
        shapes: arch.iter().map(|shape| shape.widths().to_vec().try_into()).collect::<Result<_, _>>()?,
        first_seed,
        seeds,
        sizes: size,
        preset: recipe,
        steps,
        curve,
        decays: decay,
        guarantees,
    };
    sweep.check()?;
    let results = run_all(sweep.trials(), sweep, cores)?;
    if results.failed() > 0 {
        warn(&format!("{} of {} did not fit the training data", results.failed(), counted(results.planned(), "run")));
    }
    for run in results.groups().iter().flat_map(|group| &group.runs) {
        if let Some(limit) = run.snapshots.iter().find_map(|snapshot| snapshot.measures.limit.as_ref()) {
            let shape = &run.setup.shape;
            let set = run.setup.data.set.name();
            let seed = run.setup.seed;
            warn(&format!("counts are missing for widths {shape} on {set}, seed {seed}: {limit}"));
        }
    }
    if csv { print_line(results.csv().trim_end_matches('\n')) } else { print_json(&results.json()) }
}

fn parse_decay(text: &str) -> Result<[f64; 2], &'static str> {
    let strengths = text.split_once(',').and_then(|(l2, l1)| Some([l2.parse().ok()?, l1.parse().ok()?]));
    strengths.ok_or("give the strengths of L2 and L1, as in 0.01,0")
}

fn write_shipped(folder: &Path, only: &str, threads: usize) -> Result<(), CommandError> {
    let unwritable = |error| format!("cannot write into {}: {error}", folder.display());
    std::fs::create_dir_all(folder).map_err(unwritable)?;
    for experiment in Experiment::ALL {
        let Some(file) = experiment.shipped_file().filter(|file| file.contains(only)) else { continue };
        let sweep = experiment.sweep();
        let results = run_all(experiment.trials(&sweep), sweep, threads)?;
        std::fs::write(folder.join(file), experiment.shipped_text(&results)).map_err(unwritable)?;
    }
    Ok(())
}

fn run_all(trials: Vec<SweepTrial>, sweep: Sweep, threads: usize) -> Result<SweepResults, CommandError> {
    let waiting = Mutex::new(trials.into_iter().enumerate());
    let next = || waiting.lock().ok()?.next();
    let mut results = SweepResults::new(sweep);
    // It draws itself only if standard error is a terminal.
    let bar = ProgressBar::new(results.planned() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed} so far")?);
    bar.tick();
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, threads.min(results.planned())) {
            let work = move || {
                std::iter::from_fn(next).try_for_each(|(index, trial)| sender.send((index, finish(trial.run()))).ok())
            };
            thread::Builder::new().spawn_scoped(scope, work).map_err(|error| format!("lower --threads: {error}"))?;
        }
        for (index, outcome) in finished {
            results.record(index, outcome);
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(results)
    })
}
