//! `sigma-zero digits`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{CommandError, print_json, print_line};
use crate::analysis::{Claim, Form, Rigour};
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::network::HiddenWidths;
use crate::page::digits::{
    DigitCounts, DigitSet, DigitsModel, DigitsModelError, DigitsScene, DigitsSetup, GateStatistics, ImageChunk,
    ImageSet, ImageStore, PIXELS, RepairComparison, ShortDigitCircuit, ShortDigitCircuits,
};
use crate::train::WeightInit;

#[derive(clap::Args)]
pub struct DigitsOptions {
    /// The folder of the packed images
    #[arg(long, global = true, value_name = "FOLDER", default_value = "assets/digits")]
    data: PathBuf,
    #[command(subcommand)]
    command: DigitsCommand,
}

#[derive(clap::Subcommand)]
enum DigitsCommand {
    /// Train a network, and print it as a file that the page opens
    Train(DigitsTrainOptions),
    /// Print a saved network's accuracy, its circuit's verdict, and the gates with the largest gaps
    Study {
        file: PathBuf,
        /// How the circuit is built [default: as the file says]
        #[arg(long, value_enum)]
        method: Option<Form>,
    },
    /// Print a saved network's short circuits, each with its agreement on images that had no part in it
    Shorten { file: PathBuf },
    /// Make the repair that is best on the validation set, and print the spliced circuit
    Repair { file: PathBuf },
    /// Train a network, and print its test accuracy beside those of repair, retraining and an ensemble
    Compare {
        #[command(flatten)]
        training: DigitsTrainOptions,
        /// Report on the validation set, and leave the test set unread
        #[arg(long)]
        validation: bool,
    },
    /// Write the packed images from MNIST's four IDX files, unzipped
    Pack {
        /// The folder that holds them
        source: PathBuf,
    },
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
struct DigitsTrainOptions {
    /// The settings that the other options start from
    #[arg(long, value_enum, default_value = "memorised")]
    scene: DigitsScene,
    /// The digits that are True, such as 56789
    #[arg(long, value_name = "DIGITS")]
    true_digits: Option<DigitSet>,
    /// Training images, 250 to 50000
    #[arg(long, value_name = "N")]
    images: Option<usize>,
    /// The width of the linear layer in front, 2 to 6
    #[arg(long, value_name = "N")]
    bottleneck: Option<usize>,
    /// arch-i, arch-ii, arch-iii, or hidden widths such as 8,8,4
    #[arg(long)]
    arch: Option<HiddenWidths>,
    /// How the weights start
    #[arg(long, value_enum)]
    start: Option<WeightInit>,
    /// Adam's learning rate
    #[arg(long)]
    rate: Option<f64>,
    /// Images in each step
    #[arg(long, value_name = "N")]
    batch: Option<u32>,
    /// Steps to take
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// The seed of the weights and the batches
    #[arg(long)]
    seed: Option<u32>,
}

impl DigitsTrainOptions {
    fn setup(&self) -> Result<DigitsSetup, DigitsModelError> {
        let mut setup = self.scene.setup();
        setup.true_digits = self.true_digits.unwrap_or(setup.true_digits);
        setup.images = self.images.unwrap_or(setup.images);
        let course = &mut setup.course;
        course.bottleneck = self.bottleneck.unwrap_or(course.bottleneck);
        course.shape = self.arch.clone().unwrap_or(course.shape.clone());
        course.start = self.start.unwrap_or(course.start);
        course.rate = self.rate.unwrap_or(course.rate);
        course.batch = self.batch.unwrap_or(course.batch);
        course.steps = self.steps.unwrap_or(course.steps);
        course.seed = self.seed.unwrap_or(course.seed);
        setup.check().map(|()| setup)
    }
}

pub fn run(DigitsOptions { data, command }: &DigitsOptions) -> Result<(), CommandError> {
    let progress = Progress::default();
    match command {
        DigitsCommand::Train(training) => {
            let setup = training.setup()?;
            let library = load(data, &setup, &[])?;
            print_line(&finish(DigitsModel::train(setup, &library, &progress))?.file())
        }
        DigitsCommand::Study { file, method } => {
            let mut model = open(file)?;
            if method.is_some() && model.surgery.is_some() {
                return Err("a spliced circuit keeps the method that it was built by: leave out --method".into());
            }
            model.method = method.unwrap_or(model.method);
            let mut library = load(data, &model.setup, &[ImageSet::Validation])?;
            let study = finish(GateStatistics::new(model, &library, Rigour::Quick))?;
            add(&mut library, data, ImageSet::Test, ImageSet::Test.size())?;
            print_json(&report(&study, &library))
        }
        DigitsCommand::Shorten { file } => {
            let model = open(file)?;
            let library = load(data, &model.setup, &[ImageSet::Validation, ImageSet::Test])?;
            let shorts = finish(ShortDigitCircuits::fit(&model, &library, &[], &progress))?;
            let stops: Vec<Value> = shorts.stops.iter().map(|stop| short_report(stop, &model, &library)).collect();
            print_json(&json!({"usual": stops[shorts.usual], "sizes": stops}))
        }
        DigitsCommand::Repair { file } => {
            let model = open(file)?;
            let library = load(data, &model.setup, &[ImageSet::Validation])?;
            print_line(
                &finish(finish(GateStatistics::new(model, &library, Rigour::Quick))?.best_repair(&library, &progress))?
                    .file(),
            )
        }
        DigitsCommand::Compare { training, validation } => {
            let setup = training.setup()?;
            let set = if *validation { ImageSet::Validation } else { ImageSet::Test };
            print_json(&RepairComparison::new(&setup, &load(data, &setup, &[ImageSet::Validation, set])?, set)?)
        }
        DigitsCommand::Pack { source } => pack(source, data),
    }
}

fn read(path: &Path) -> Result<Vec<u8>, CommandError> {
    std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

fn open(path: &Path) -> Result<DigitsModel, CommandError> {
    DigitsModel::from_file(&read(path)?).map_err(|cause| format!("cannot open {}: {cause}", path.display()).into())
}

fn add(library: &mut ImageStore, folder: &Path, set: ImageSet, count: usize) -> Result<(), CommandError> {
    set.pieces(count).try_for_each(|piece| {
        let bytes = read(&folder.join(piece.file()))
            .map_err(|cause| format!("{cause}: name the images' folder with --data"))?;
        Ok(library.keep(piece, &bytes)?)
    })
}

fn load(folder: &Path, setup: &DigitsSetup, held_out: &[ImageSet]) -> Result<ImageStore, CommandError> {
    let mut library = ImageStore::default();
    add(&mut library, folder, ImageSet::Train, setup.images)?;
    held_out.iter().try_for_each(|&set| add(&mut library, folder, set, set.size()))?;
    Ok(library)
}

fn report(study: &GateStatistics, library: &ImageStore) -> Value {
    let tested = finish(study.test(library));
    let accuracy = |[train, validation, test]: [&DigitCounts; 3]| json!({"train": train.overall(), "validation": validation.overall(), "test": test.overall()});
    let last = study.model.splices().len();
    let size = study.circuit().size();
    let suspects = study.suspects().into_iter().take(5).map(|suspect| {
        json!({"gate": study.name(suspect.node), "description": study.describe(suspect.node), "digit": suspect.digit, "gap": suspect.gap})
    });
    let mut report = json!({
        "network": accuracy([&study.accuracy.train, &study.accuracy.validation, &tested.accuracy]),
        "circuit": accuracy([&study.stages.train[last], &study.stages.validation[last], &tested.stages[last]]),
        "splices": last,
        "atoms": size.atoms,
        "gates": size.gates,
        "groups": study.groups.len(),
        "summary": study.summary(),
        "suspects": suspects.collect::<Vec<_>>(),
    });
    if let Some(explanation) = &study.explanation {
        report["verdict"] = json!(Claim::of(&explanation.finding).badge);
        report["note"] = json!(explanation.note());
        report["regions"] = json!(explanation.overview.counts.as_ref().map(|counts| counts.regions));
        report["boundary_states"] = json!(explanation.overview.counts.as_ref().map(|counts| counts.boundary.len()));
        report["test_labels_equal"] = json!(tested.agreement.passed.iter().sum::<u32>());
    }
    report
}

fn short_report(short: &ShortDigitCircuit, model: &DigitsModel, library: &ImageStore) -> Value {
    let [agreement, accuracy] = finish(short.score(model, &library.all(ImageSet::Test)));
    json!({
        "atoms": short.atoms(),
        "agreement": {"validation": short.agreement.overall(), "test": agreement.overall()},
        "test_accuracy": accuracy.overall(),
        "circuit": short.circuit,
    })
}

/// The items of an IDX file of bytes, whose header must give these sizes.
fn read_idx(path: &Path, sizes: &[usize]) -> Result<Vec<u8>, CommandError> {
    let words = [0x800 + sizes.len()].into_iter().chain(sizes.iter().copied());
    let header: Vec<u8> = words.flat_map(|word| (word as u32).to_be_bytes()).collect();
    let bytes = read(path)?;
    let items = bytes.strip_prefix(&header[..]).filter(|items| items.len() == sizes.iter().product::<usize>());
    items
        .map(<[u8]>::to_vec)
        .ok_or_else(|| format!("{} is not MNIST's file of that name, unzipped", path.display()).into())
}

fn pack(source: &Path, folder: &Path) -> Result<(), CommandError> {
    let pair = |stem: &str, count: usize| -> Result<_, CommandError> {
        let digits = read_idx(&source.join(format!("{stem}-labels-idx1-ubyte")), &[count])?;
        Ok((digits, read_idx(&source.join(format!("{stem}-images-idx3-ubyte")), &[count, 28, 28])?))
    };
    let train = pair("train", 60_000)?;
    let test = pair("t10k", ImageSet::Test.size())?;
    let mut sizes = serde_json::Map::new();
    for piece in ImageChunk::all() {
        let ((digits, pixels), first) = match piece.set() {
            ImageSet::Train => (&train, piece.range().start),
            ImageSet::Validation => (&train, train.0.len() - ImageSet::Validation.size()),
            ImageSet::Test => (&test, 0),
        };
        let count = piece.range().len();
        let path = folder.join(piece.file());
        let bytes = ImageChunk::pack(&digits[first..][..count], &pixels[first * PIXELS..][..count * PIXELS]);
        std::fs::write(&path, &bytes).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        sizes.insert(piece.file(), bytes.len().into());
    }
    print_json(&sizes)
}
