//! Sigma Zero's own network file, with the names that `convert` adds. A proof holds one too.

use super::{ImportedModel, ModelError, ModelFormat};
use crate::classifier::Ties;
use crate::io::names::WrittenNames;
use crate::io::proof;
use crate::network::NetworkFile;

pub fn read(bytes: &[u8]) -> Result<ImportedModel, ModelError> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let file = NetworkFile::from_text(proof::network_in(&text).as_deref().unwrap_or(&text)).map_err(|error| {
        // Python writes these words, which JSON does not have.
        let has_word = text.split([' ', ',', '[', ']', '-', '\n', '\r']).any(|word| matches!(word, "NaN" | "Infinity"));
        ModelError::Json(format!("{error}{}", if has_word { " (it holds NaN or an infinity)" } else { "" }))
    })?;
    // Other keys have always been ignored, so these may hold anything.
    let mut names: WrittenNames = serde_json::from_str(&text).unwrap_or_default();
    names.ties.get_or_insert(Ties::left_out(&file.network));
    Ok(ImportedModel::new(ModelFormat::Json, file.network, Vec::new()).named(names).boxed(file.bounds))
}
