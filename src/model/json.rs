//! Sigma Zero's own network file, with the names that `convert` adds.

use serde::Deserialize;

use super::{Format, Model, ModelError};
use crate::network::NetworkFile;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    input_names: Vec<String>,
    classes: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<Model, ModelError> {
    let file = NetworkFile::parse(bytes).map_err(|error| ModelError::Json(error.to_string()))?;
    // Other keys have always been ignored, so these may hold anything.
    let extras: Extras = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).unwrap_or_default();
    let ranges = file.bounds.into_iter().flat_map(|bounds| bounds.min.into_iter().zip(bounds.max));
    let mut model = Model::new(Format::Json, file.network, Vec::new()).named(extras.input_names, extras.classes);
    model.inputs.iter_mut().zip(ranges).for_each(|(input, range)| input.range = Some(range.into()));
    Ok(model)
}
