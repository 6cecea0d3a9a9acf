//! Reads a model with the files of weights that lie beside it.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{ImportedModel, MAX_FILE_BYTES, ModelAnswers, ModelError, ModelFile, read};

/// All the bytes of a source, unless they are more than a file may have.
pub fn read_limited(source: impl Read) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        return Err("the file is over 100 MB, which is the limit".into());
    }
    Ok(bytes)
}

/// `bytes` are those of the file at `path`. Standard input, which is "-", has nothing beside it.
pub fn read_at(path: &Path, bytes: &[u8], answers: &ModelAnswers) -> Result<ImportedModel, Box<dyn Error>> {
    let file = ModelFile { name: &path.file_name().unwrap_or_default().to_string_lossy(), bytes };
    let names = match read(&[file], answers) {
        Err(ModelError::MissingWeights(names)) if path != Path::new("-") => names,
        outcome => return Ok(outcome?),
    };
    let mut weights = Vec::new();
    let mut total = bytes.len();
    for name in &names {
        let Ok(beside) = path.with_file_name(name).canonicalize() else { continue };
        // A link could lead to any file, whose bytes would then be printed as weights.
        if beside.parent() != path.canonicalize()?.parent() || !beside.is_file() {
            return Err(ModelError::WeightsElsewhere(beside.display().to_string()).into());
        }
        let bytes = read_limited(File::open(&beside)?)?;
        total += bytes.len();
        if total > MAX_FILE_BYTES {
            return Err(ModelError::TooLarge.into());
        }
        weights.push((name, bytes));
    }
    let files: Vec<ModelFile> = weights.iter().map(|(name, bytes)| ModelFile { name, bytes }).chain([file]).collect();
    Ok(read(&files, answers)?)
}
