//! The library's whole interface, and the part of it that the command line shares.

use crate::geometry::{Bounds, Domain, Scope};
use crate::job::{Budget, Limit, finish};
use crate::model::{self, File};
use crate::network::{Cuboid, NetworkFile};
use crate::report::Report;
use crate::space::Extent;

/// Why a network could not be analysed. Its text names the cause, and may be reworded in any release.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

/// Takes a network as JSON, and gives the report that `sigma-zero analyze` prints for it, as JSON.
///
/// The report covers the network's `domain`, or every input if it has none. Each circuit in it has a `scope` and a
/// `verdict`, and equals the network only if that is `"verified"`.
///
/// # Errors
///
/// If the text is not a network with one output, or the analysis passes the command line's default limits.
///
/// ```
/// let two_outputs = r#"{"layers": [{"weights": [[1, 0], [0, 1]], "bias": [0, 0]}]}"#;
/// assert!(sigma_zero::analyze(two_outputs).unwrap_err().to_string().contains("2 outputs"));
/// ```
pub fn analyze(network: &str) -> Result<String, Error> {
    let model = model::read(&[File { name: "network.json", bytes: network.as_bytes() }]).map_err(error)?;
    let (file, outputs) = (model.file().map_err(error)?, model.network.outputs());
    if outputs > 1 {
        return Err(Error(format!("the network has {outputs} outputs, and a circuit needs one")));
    }
    let report = report(&file, file.bounds.is_some(), None, &Budget::BATCH).map_err(error)?;
    serde_json::to_string(&report).map_err(error)
}

/// Takes the fast path if the network has two inputs.
pub(crate) fn report(file: &NetworkFile, in_box: bool, grid: Option<usize>, budget: &Budget) -> Result<Report, Limit> {
    if file.network.inputs() == 2 {
        let bounds = file.bounds.as_ref().and_then(Cuboid::planar).unwrap_or(Bounds::UNIT);
        let domain = Domain { bounds, scope: if in_box { Scope::Box } else { Scope::Plane } };
        finish(Report::of(&file.network, domain, grid, budget))
    } else {
        let extent = file.bounds.clone().filter(|_| in_box).map_or(Extent::Space, Extent::Box);
        finish(Report::in_space(&file.network, &extent, grid, budget))
    }
}
