//! The arguments that name a model, its classes and a slice of it.

use std::path::PathBuf;

use super::{CommandError, read_file};
use crate::base::names::{find, listed, quoted};
use crate::classifier::{Classifier, Contest, Statement};
use crate::io::model::{ImportedModel, InputSlice, ModelAnswers, ModelError, ModelInput, ModelQuestion};
use crate::io::{model, statement_file};

#[derive(Clone, clap::Args)]
pub struct ModelOptions {
    /// A model in ONNX, safetensors, NNet or JSON, or - for standard input
    pub model: PathBuf,
    /// The class that is True, by name or by place from 0
    #[arg(long, allow_negative_numbers = true)]
    class: Option<String>,
    /// The class that is False [default: all the others]
    #[arg(long, value_name = "CLASS", requires = "class", allow_negative_numbers = true)]
    against: Option<String>,
    /// The lowest output wins, as in ACAS Xu
    #[arg(long)]
    lowest: bool,
    /// Two inputs to vary, by name or by place from 0, as in 0,1 or 0=0..5000,1=-3..3 [default ranges: the file's]
    #[arg(long, value_name = "X,Y", value_delimiter = ',')]
    slice: Vec<String>,
    /// Values for the other inputs, as in 2=0.5,3=600 [default: the file's centres, or 0]
    #[arg(long, value_name = "INPUT=VALUE", value_delimiter = ',', requires = "slice")]
    hold: Vec<String>,
    /// The layers of a safetensors file, from first to last [default: the one order that names and shapes allow]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    layers: Vec<String>,
    /// The ONNX output that gives the class, if the model has several heads
    #[arg(long, value_name = "NAME")]
    model_output: Option<String>,
    /// For a model that predicts an amount: the amount from which it is True
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true, value_parser = parse_amount)]
    threshold: Option<f64>,
}

/// What a file holds. A proof holds both.
pub struct SourceFile {
    pub statement: Option<Statement>,
    pub model: Result<ImportedModel, CommandError>,
}

/// A model after the flags' choice of a class and a slice.
pub struct NarrowedModel {
    pub model: ImportedModel,
    /// The file's name, and what a slice holds still.
    pub name: String,
    pub contest: Option<Contest>,
}

impl ModelOptions {
    /// The same options for another file.
    pub fn for_model(&self, model: PathBuf) -> Self {
        Self { model, ..self.clone() }
    }

    /// The same options with no choice of a class.
    pub fn with_all_classes(&self) -> Self {
        Self { class: None, against: None, ..self.clone() }
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> String {
        self.model.file_name().filter(|name| *name != "-").map_or("model".into(), |name| name.to_string_lossy()).into()
    }

    /// Whether flags choose a class or a slice.
    pub fn is_narrowing(&self) -> bool {
        self.class.is_some() || self.lowest || self.is_sliced()
    }

    pub fn is_sliced(&self) -> bool {
        !self.slice.is_empty()
    }

    /// The classifier whose one output is ≥ 0 just where the model gives its second class.
    pub fn two_sided(&self, classifier: &Classifier) -> Result<Classifier, CommandError> {
        let classes = listed(&classifier.schema.classes);
        match classifier.network.outputs() {
            1 => classifier.contest(Contest::of(1)).map_err(|cause| self.blame(cause)),
            outputs => Err(self.blame(format!(
                "it has {outputs} outputs, and a circuit needs one output: give --class, one of {classes}"
            ))),
        }
    }

    /// The model as its file has it.
    pub fn whole(&self) -> Result<ImportedModel, CommandError> {
        self.model_in(&read_file(&self.model).map_err(|cause| self.blame(cause))?)
    }

    /// The file, which may also be what analyze, prove or shorten printed.
    pub fn open(&self) -> Result<SourceFile, CommandError> {
        let bytes = read_file(&self.model).map_err(|cause| self.blame(cause))?;
        let read = || statement_file::read(&self.name(), &bytes).map_err(|cause| self.blame(cause));
        let statement = statement_file::is_statement(&bytes).then(read).transpose()?;
        Ok(SourceFile { statement, model: self.model_in(&bytes) })
    }

    fn model_in(&self, bytes: &[u8]) -> Result<ImportedModel, CommandError> {
        let answers =
            ModelAnswers { layers: self.layers.clone(), output: self.model_output.clone(), threshold: self.threshold };
        let mut model = model::disk::read_at(&self.model, bytes, &answers).map_err(|cause| {
            let flag = match cause.downcast_ref() {
                Some(ModelError::Question(ModelQuestion::LayerOrder(_))) => " with --layers FIRST,SECOND,…",
                Some(ModelError::Question(ModelQuestion::Output(_))) => " with --model-output",
                Some(ModelError::Question(ModelQuestion::Threshold)) => " with --threshold",
                _ => "",
            };
            self.blame(format!("{cause}{flag}"))
        })?;
        if self.lowest {
            model.classifier.network = model.classifier.network.negated();
        }
        Ok(model)
    }

    /// `own_classes` are the names that the model's file has, which a table may since have replaced.
    pub fn narrow(&self, mut model: ImportedModel, own_classes: &[String]) -> Result<NarrowedModel, CommandError> {
        let narrow = || {
            let contest = self.contest(&model.classifier.schema.classes, own_classes)?;
            if let Some(contest) = contest {
                model.classifier = model.classifier.contest(contest)?;
            }
            let assumed = if model.format == model::ModelFormat::Safetensors { " (ReLU assumed)" } else { "" };
            let mut name = self.name() + assumed;
            if let Some(slice) = self.slice_of(&mut model)? {
                name = crate::page::files::slice_name(&name, &model.classifier.schema, &slice);
                model.classifier = slice.apply(&model.classifier)?;
                model.inputs =
                    slice.axes.map(|axis| ModelInput { range: axis.range, ..model.inputs[axis.input] }).into();
            }
            Ok::<_, CommandError>(NarrowedModel { model, name, contest })
        };
        narrow().map_err(|cause| self.blame(cause))
    }

    /// A refusal that names the file.
    pub fn blame(&self, cause: impl std::fmt::Display) -> CommandError {
        format!("{}: {cause}", self.model.display()).into()
    }

    pub fn contest(&self, classes: &[String], own_classes: &[String]) -> Result<Option<Contest>, CommandError> {
        let place = |name: &str| {
            let named = [classes, own_classes].into_iter().find_map(|all| all.iter().position(|class| class == name));
            let unknown = || format!("it has no class {}: its classes are {}", quoted(name), listed(classes));
            named.or(find(classes, name)).ok_or_else(unknown)
        };
        let against = self.against.as_deref().map(place).transpose()?;
        Ok(self.class.as_deref().map(place).transpose()?.map(|class| Contest { class, against }))
    }

    /// The values that it holds unasked go among the model's assumptions.
    fn slice_of(&self, model: &mut ImportedModel) -> Result<Option<InputSlice>, CommandError> {
        let names = model.classifier.schema.input_names();
        let [x, y] = match &self.slice[..] {
            [] => return Ok(None),
            [x, y] => [setting(x, &names)?, setting(y, &names)?],
            _ => return Err("--slice takes two inputs, as in --slice 0,1".into()),
        };
        let mut slice = InputSlice::new(&model.inputs, [x.0, y.0]);
        for (axis, (_, range)) in slice.axes.iter_mut().zip([x, y]) {
            axis.range = range.map(parse_range).transpose()?.or(axis.range);
        }
        if slice.axes[0].range.is_some() != slice.axes[1].range.is_some() {
            return Err("give both inputs a range, as in --slice 0=-1..1,1=-1..1".into());
        }
        slice.bounds()?;
        let mut unset: Vec<usize> = (0..names.len()).filter(|input| ![x.0, y.0].contains(input)).collect();
        for text in &self.hold {
            let (input, value) = setting(text, &names)?;
            let place = unset.iter().position(|&other| other == input);
            unset.remove(place.ok_or_else(|| format!("input {} is given twice", quoted(&names[input])))?);
            slice.held[input] = value.and_then(finite).ok_or("--hold takes numbers, as in --hold 2=0.5,3=600")?;
        }
        if !unset.is_empty() {
            let held = listed(unset.iter().map(|&input| format!("{}={}", names[input], slice.held[input])));
            model.assumptions.push(format!("Inputs are held at {held}, unless --hold sets them."));
        }
        Ok(Some(slice))
    }
}

/// Reads "INPUT" or "INPUT=VALUE".
fn setting<'a>(text: &'a str, names: &[String]) -> Result<(usize, Option<&'a str>), CommandError> {
    let (name, value) = text.rsplit_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
    let unknown = || format!("it has no input {}: its inputs are {}", quoted(name), listed(names));
    Ok((find(names, name).ok_or_else(unknown)?, value))
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

fn parse_amount(text: &str) -> Result<f64, &'static str> {
    finite(text).ok_or("write a number")
}

pub fn parse_range(text: &str) -> Result<[f64; 2], String> {
    let ends = text.split_once("..").and_then(|(low, high)| Some([finite(low)?, finite(high)?]));
    ends.ok_or_else(|| format!("{} is not a range: write LOW..HIGH, as in -1..1", quoted(text)))
}
