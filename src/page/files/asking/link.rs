//! A question as a link, which holds the model and no answer. Whoever opens it finds that anew. See docs/formats.md.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Asking;
use super::acas::{self, ACAS_PLACE};
use crate::analysis::Rigour;
use crate::classifier::{Classifier, Question, Schema, Ties};
use crate::io::link::{LinkError, MAX_PAYLOAD, invalid, seal, unseal};
use crate::network::NetworkFile;

const PREFIX: &str = "files.ask.";
const VERSION: u32 = 1;

/// What a link holds beside the fields of a network file.
#[derive(Serialize, Deserialize)]
struct AskingSection {
    question: Question,
    /// Left out for the sample, as the network is.
    model: Option<LinkedModel>,
}

#[derive(Serialize, Deserialize)]
struct LinkedModel {
    source: String,
    schema: Schema,
    ties: Ties,
}

/// Whether a fragment names the sample, or holds a question.
pub fn is_asking_place(place: &str) -> bool {
    place == ACAS_PLACE || place.starts_with(PREFIX)
}

impl Asking {
    /// The fragment that opens it, unless it is more than a link may unpack to.
    pub fn link(&self) -> Option<String> {
        #[derive(Serialize)]
        struct AskingLinkOut {
            ask_version: u32,
            #[serde(flatten)]
            section: AskingSection,
            #[serde(flatten)]
            network: Option<NetworkFile>,
        }
        let (model, network) = (!self.is_sample)
            .then(|| {
                let Classifier { schema, network, ties } = Classifier::clone(&self.classifier);
                (LinkedModel { source: self.source.clone(), schema, ties }, NetworkFile { network, bounds: None })
            })
            .unzip();
        let section = AskingSection { question: self.question.clone(), model };
        let json = serde_json::to_vec(&AskingLinkOut { ask_version: VERSION, section, network }).ok()?;
        (json.len() <= MAX_PAYLOAD).then(|| format!("{PREFIX}{}", seal(&json)))
    }

    /// From a fragment that [is one](is_asking_place).
    pub fn from_place(place: &str) -> Result<Self, LinkError> {
        #[derive(Deserialize)]
        struct AskingVersion {
            ask_version: u32,
        }
        let Some(sealed) = place.strip_prefix(PREFIX) else { return Ok(acas::sample()) };
        let json = unseal(sealed).map_err(LinkError::after_prefix)?;
        let malformed = |_| invalid("its question is malformed");
        match serde_json::from_slice(&json).map_err(malformed)? {
            AskingVersion { ask_version: VERSION } => {}
            AskingVersion { ask_version } => return Err(LinkError::Version(ask_version)),
        }
        let AskingSection { question, model } = serde_json::from_slice(&json).map_err(malformed)?;
        let asking = match model {
            None => Self { question, ..acas::sample() },
            Some(LinkedModel { source, schema, ties }) => {
                let classifier = Classifier {
                    schema,
                    ties,
                    network: NetworkFile::from_text(&String::from_utf8_lossy(&json)).map_err(invalid)?.network,
                };
                if !classifier.is_sound() {
                    return Err(invalid("its names do not fit its network"));
                }
                Self { source, classifier: Arc::new(classifier), question, is_sample: false }
            }
        };
        asking.inquiry(Rigour::Careful).map_err(invalid)?;
        Ok(asking)
    }
}
