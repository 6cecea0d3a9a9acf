//! A model as a file and as a link. See docs/formats.md. A later release may only add fields that have defaults.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::{DigitsModelError, malformed};
use super::model::{DigitsModel, Splice, SplicedCircuit};
use super::setup::DigitsSetup;
use crate::analysis::Form;
use crate::circuit::Circuit;
use crate::io::link::{LinkError, invalid, seal, unseal};
use crate::network::{Network, NetworkFile, NetworkPlan};

pub const PREFIX: &str = "digits.";
/// A spliced circuit is not a network, and no reader of networks must take it for one.
const SPLICED_FORMAT: &str = "sigma-zero-spliced-circuit";
const VERSION: u32 = 1;

type Reading<T> = Result<T, DigitsModelError>;

/// A model, with each of its networks written as an `N`.
#[derive(Serialize, Deserialize)]
struct SavedDigitsModel<N> {
    setup: DigitsSetup,
    #[serde(default)]
    method: Form,
    network: N,
    circuit: Option<Circuit>,
    #[serde(default = "Vec::new")]
    splices: Vec<Splice<N>>,
}

/// A network in a link's header. Its numbers follow the header.
#[derive(Serialize, Deserialize)]
struct NetworkHeader {
    plan: NetworkPlan,
    count: usize,
    /// Whether they are f64, and not f32.
    wide: bool,
}

impl<N> SavedDigitsModel<N> {
    fn of(model: &DigitsModel, mut write: impl FnMut(&Network) -> N) -> Self {
        let network = write(&model.network);
        let splice = |Splice { nodes, role, prosthetic }| Splice { nodes, role, prosthetic: write(&prosthetic) };
        let splices = model.splices().iter().cloned().map(splice).collect();
        let circuit = model.surgery.as_ref().map(|surgery| surgery.circuit.clone());
        Self { setup: model.setup.clone(), method: model.method, network, circuit, splices }
    }

    fn model(self, mut read: impl FnMut(N) -> Reading<Network>) -> Reading<DigitsModel> {
        let network = read(self.network)?;
        let splice = |Splice { nodes, role, prosthetic }| Ok(Splice { nodes, role, prosthetic: read(prosthetic)? });
        let splices = self.splices.into_iter().map(splice).collect::<Reading<Vec<_>>>()?;
        if self.circuit.is_none() && !splices.is_empty() {
            return Err(malformed("it has splices but no circuit"));
        }
        let surgery = self.circuit.map(|circuit| SplicedCircuit { circuit, splices });
        let model = DigitsModel { setup: self.setup, network, method: self.method, surgery };
        model.check().map(|()| model)
    }
}

impl DigitsModel {
    /// Without splices, this is a network file with two more fields.
    pub fn file(&self) -> String {
        let saved = SavedDigitsModel::of(self, |network| json!(NetworkFile { network: network.clone(), bounds: None }));
        let (mut file, more) = match self.surgery {
            None => (saved.network, [("setup", json!(saved.setup)), ("method", json!(saved.method))]),
            Some(_) => (json!(saved), [("format", json!(SPLICED_FORMAT)), ("version", json!(VERSION))]),
        };
        more.into_iter().for_each(|(key, value)| file[key] = value);
        file.to_string()
    }

    pub fn from_file(bytes: &[u8]) -> Reading<Self> {
        let mut file: Value =
            serde_json::from_slice(bytes).map_err(|error| malformed(format!("it is not JSON: {error}")))?;
        if file.get("setup").is_none() {
            return Err(DigitsModelError::Foreign);
        } else if file["format"] != SPLICED_FORMAT {
            file["network"] = file.clone();
        } else if file["version"] != VERSION {
            return Err(DigitsModelError::Version(file["version"].to_string(), VERSION));
        }
        let saved: SavedDigitsModel<Value> = serde_json::from_value(file).map_err(malformed)?;
        saved.model(|network| Ok(NetworkFile::from_text(&network.to_string()).map_err(malformed)?.network))
    }

    /// The fragment, without its "#".
    pub fn link(&self) -> String {
        let mut numbers = vec![0];
        let saved = SavedDigitsModel::of(self, |network| {
            let parameters = network.parameters();
            let wide = parameters.iter().any(|&value| f64::from(value as f32) != value);
            for &value in &parameters {
                if wide { numbers.extend(value.to_le_bytes()) } else { numbers.extend((value as f32).to_le_bytes()) }
            }
            NetworkHeader { plan: network.plan(), count: parameters.len(), wide }
        });
        PREFIX.to_owned() + &seal(&[json!(saved).to_string().into_bytes(), numbers].concat())
    }

    /// `sealed` is what follows [`PREFIX`].
    pub fn from_link(sealed: &str) -> Result<Self, LinkError> {
        let payload = unseal(sealed)?;
        let mut parts = payload.splitn(2, |&byte| byte == 0);
        let header = parts.next().unwrap_or_default();
        let mut numbers = parts.next().unwrap_or_default();
        let read = |NetworkHeader { plan, count, wide }| {
            let size = count.saturating_mul(if wide { 8 } else { 4 });
            let packed = numbers.split_off(..size).ok_or_else(|| malformed("it lacks weights"))?;
            let parameters: Vec<f64> = if wide {
                packed.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()
            } else {
                packed.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes).into()).collect()
            };
            Network::from_parameters(&plan, &parameters).map_err(malformed)
        };
        let saved = serde_json::from_slice::<SavedDigitsModel<NetworkHeader>>(header).map_err(malformed);
        saved.and_then(|saved| saved.model(read)).map_err(invalid)
    }
}
