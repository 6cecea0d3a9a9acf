//! `sigma-zero train`.

use serde::Serialize;

use super::data::ColumnOptions;
use super::data_source::{DataSource, DataSourceParser, refuse_given};
use super::table_training::TableTraining;
use super::{CommandError, print_json, warn};
use crate::base::job::finish;
use crate::data::{DataSet, DataSpec, Units};
use crate::network::{HiddenWidths, NetworkFile, TableWidths};
use crate::page::files::TrainTableRequest;
use crate::train::{Checkpoint, Optimizer, Recipe, RecipePreset, Score, Trainer, TrainingHalt, WeightInit, train_to};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct TrainOptions {
    /// A built-in data set, or the path of a table
    #[arg(long, value_parser = DataSourceParser, default_value = "data-ii")]
    data: DataSource,
    /// Training points [default: the data set's usual number]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// The deviation of the jitter added to each coordinate, 0 to 1
    #[arg(long, default_value_t = 0.0)]
    noise: f64,
    /// The chance that a label is flipped, 0 to 0.5
    #[arg(long, default_value_t = 0.0)]
    label_noise: f64,
    /// Draw each point independently, as a guarantee needs, and not a fixed number from each cluster
    #[arg(long)]
    independent: bool,
    /// The seed of the points
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    data_seed: u32,
    /// arch-i, arch-ii, arch-iii, or hidden widths such as 8,8,4 [default: arch-ii, or 6,8 for a table]
    #[arg(long)]
    arch: Option<TableWidths>,
    /// The settings that the next four options start from
    #[arg(long, value_enum, default_value = "quick")]
    recipe: RecipePreset,
    /// How the weights are updated
    #[arg(long, value_enum)]
    optimizer: Option<Optimizer>,
    /// The learning rate
    #[arg(long)]
    rate: Option<f64>,
    /// Points in each step [default: all]
    #[arg(long, value_name = "N")]
    batch: Option<u32>,
    /// How the weights start
    #[arg(long, value_enum)]
    start: Option<WeightInit>,
    /// L2 weight decay, 0 to 1, for a built-in data set
    #[arg(long, value_name = "STRENGTH", default_value_t = 0.0)]
    l2: f64,
    /// L1 weight decay, 0 to 1, for a built-in data set
    #[arg(long, value_name = "STRENGTH", default_value_t = 0.0)]
    l1: f64,
    /// Steps to take [default: 2,000, or 10,000 with the paper's recipe]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// The seed of the weights and the batches
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten, next_help_heading = "For a table")]
    columns: ColumnOptions,
}

#[derive(Serialize)]
struct TrainedNetwork {
    #[serde(flatten)]
    file: NetworkFile,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Vec<String>>,
    training: TrainingSummary,
}

#[derive(Serialize)]
struct TrainingSummary {
    steps: u32,
    train: Score,
    test: Score,
    halt: Option<TrainingHalt>,
}

pub fn run(options: &TrainOptions) -> Result<(), CommandError> {
    match &options.data {
        DataSource::BuiltIn(set) => on_data_set(*set, options),
        DataSource::Table(path) => {
            let flags = [
                ("--size", options.size.is_some()),
                ("--noise", options.noise != 0.0),
                ("--label-noise", options.label_noise != 0.0),
                ("--data-seed", options.data_seed != 1),
                ("--recipe", options.recipe != RecipePreset::Quick),
                ("--optimizer", options.optimizer.is_some()),
                ("--rate", options.rate.is_some()),
                ("--batch", options.batch.is_some()),
                ("--independent", options.independent),
                ("--l2", options.l2 != 0.0),
                ("--l1", options.l1 != 0.0),
                ("--start", options.start.is_some()),
            ];
            refuse_given(&flags, "a built-in data set")?;
            let shape = options.arch.clone().unwrap_or_else(TrainTableRequest::usual_shape);
            TableTraining::new(path, &options.columns, options.steps)?.print_network(&shape, options.seed)
        }
    }
}

fn on_data_set(set: DataSet, options: &TrainOptions) -> Result<(), CommandError> {
    options.columns.refuse_without_table()?;
    let shape: HiddenWidths =
        options.arch.as_ref().map_or_else(|| "arch-ii".parse(), |arch| arch.widths().to_vec().try_into())?;
    let spec = DataSpec {
        set,
        size: options.size.unwrap_or(set.usual_size()),
        noise: options.noise,
        label_noise: options.label_noise,
        seed: options.data_seed,
        independent: options.independent,
    };
    let preset = options.recipe.recipe();
    let usual_steps = options.recipe.usual_steps();
    let recipe = Recipe {
        optimizer: options.optimizer.unwrap_or(preset.optimizer),
        rate: options.rate.unwrap_or(preset.rate),
        batch: options.batch,
        start: options.start.unwrap_or(preset.start),
        decay: [options.l2, options.l1],
    };
    spec.check()?;
    recipe.check()?;

    let (data, units) = (spec.generate(), Units::of_set(set));
    let plan = shape.plan_between(units.inputs(), units.outputs());
    let start = Checkpoint::fresh(0, recipe.start.lab_network(&plan, &data.train, options.seed));
    let mut trainer = Trainer::new(&start, &data.train, recipe, options.seed);
    let halt = finish(train_to(&mut trainer, options.steps.unwrap_or(usual_steps), |_| false)).err();
    let Checkpoint { step, network, .. } = trainer.checkpoint();
    if let Some(halt) = halt {
        warn(&format!("at step {step}, {halt}"));
    }
    let training = TrainingSummary {
        steps: step,
        train: Score::of(&network, &data.train),
        test: Score::of(&network, &data.test),
        halt,
    };
    let classes = units.has_several_classes().then(|| units.classes.clone());
    print_json(&TrainedNetwork {
        file: NetworkFile { network, bounds: Some(units.outer_cuboid(data.bounds)) },
        classes,
        training,
    })
}
