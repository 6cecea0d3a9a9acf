//! The arguments that say which inputs a command is about.

use super::CommandError;
use super::model::{ModelOptions, parse_range};
use crate::base::text::counted;
use crate::io::model::ImportedModel;
use crate::network::Cuboid;

#[derive(Default, PartialEq, clap::Args)]
pub struct ScopeOptions {
    /// Where to look [default: box, or everywhere if the file has no box]
    #[arg(long, value_enum)]
    domain: Option<DomainChoice>,
    /// A range for each input, or one for all, as in -5..7,-3..9 [default: the file's box]
    #[arg(long = "box", value_name = "RANGES", value_delimiter = ',', value_parser = parse_range, allow_hyphen_values = true)]
    ranges: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum DomainChoice {
    /// The file's box
    Box,
    /// Every input
    Plane,
    /// The same as plane
    Space,
}

impl ScopeOptions {
    /// The model with the box that was asked for, if one was.
    pub fn boxed(&self, mut model: ImportedModel, source: &ModelOptions) -> Result<ImportedModel, CommandError> {
        let ranges = for_each_input(&self.ranges, model.inputs.len(), source)?;
        if let Some([low, high]) = self.ranges.iter().find(|[low, high]| low >= high) {
            return Err(format!("--box has the range {low}..{high}: write the lower end first").into());
        }
        model.inputs.iter_mut().zip(ranges).for_each(|(input, range)| input.range = Some(range));
        Ok(model)
    }

    /// Whether the scope is the file's box, and not every input.
    pub fn is_box(&self, bounds: Option<&Cuboid>, source: &ModelOptions) -> Result<bool, CommandError> {
        match self.domain {
            Some(DomainChoice::Box) => require_box(bounds, source).map(|()| true),
            Some(_) => Ok(false),
            None => Ok(bounds.is_some()),
        }
    }
}

/// The ranges of --box, with one for each input unless there are none.
pub fn for_each_input(
    ranges: &[[f64; 2]],
    inputs: usize,
    source: &ModelOptions,
) -> Result<Vec<[f64; 2]>, CommandError> {
    if ranges.len() > 1 && ranges.len() != inputs {
        let (inputs, ranges) = (counted(inputs, "input"), ranges.len());
        return Err(
            source.blame(format!("it has {inputs}, and --box has {ranges} ranges: give one for each, or one for all"))
        );
    }
    Ok(ranges.iter().copied().cycle().take(inputs).collect())
}

pub fn require_box(bounds: Option<&Cuboid>, source: &ModelOptions) -> Result<(), CommandError> {
    let advice = "give one, as in --box -3..3";
    if bounds.is_some() { Ok(()) } else { Err(source.blame(format!("it has no box: {advice}"))) }
}
