//! Writes a file whole or not at all, and never over one that the command reads.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::CommandError;

pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Refuses a path that leads to one of the inputs, or to the weights that an ONNX model keeps beside it.
    pub fn apart_from<'a>(path: &Path, inputs: impl Iterator<Item = &'a Path>) -> Result<Self, CommandError> {
        // A link is followed, so that its target is replaced and the link stays.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let with_weights = |input: &Path| {
            let weights = crate::io::model::onnx::weight_files(&super::read_file(input).unwrap_or_default());
            weights.iter().map(|name| input.with_file_name(name)).chain([input.to_owned()]).collect::<Vec<_>>()
        };
        let mut files = inputs.filter(|input| input.is_file() && target.exists()).flat_map(with_weights);
        if files.any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            return Err(
                format!("{}: this is one of the command's inputs: give --output another file", path.display()).into()
            );
        }
        Ok(Self(target))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), CommandError> {
        let replace = || {
            let mut file = AtomicWriteFile::open(&self.0)?;
            file.write_all(bytes)?;
            file.commit()
        };
        // A device or a pipe, such as /dev/stdout, cannot be replaced.
        let outcome = if self.0.exists() && !self.0.is_file() { std::fs::write(&self.0, bytes) } else { replace() };
        outcome.map_err(|cause| format!("{}: {cause}", self.0.display()).into())
    }
}
