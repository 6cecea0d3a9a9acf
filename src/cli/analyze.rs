//! `sigma-zero analyze`.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Refusal, print_json};
use crate::geometry::{Bounds, Domain, Scope};
use crate::job::{Budget, Limit, finish};
use crate::network::NetworkFile;
use crate::report::Report;

const MAX_FILE_BYTES: u64 = 100_000_000;
const GRID_SIDES: std::ops::RangeInclusive<usize> = 2..=4096;

#[derive(clap::Args)]
pub struct Options {
    /// A network in JSON, or - for standard input
    model: PathBuf,
    /// Where to look: the file's box, or the whole plane [default: box, or plane if the file has no box]
    #[arg(long, value_enum)]
    domain: Option<Scope>,
    /// Use the N×N pixel centres of the box (Algorithm 1) in place of exact regions
    #[arg(long, value_name = "N")]
    grid: Option<usize>,
    /// Stop if the network has more regions than this
    #[arg(long, value_name = "N", default_value_t = Budget::BATCH.regions)]
    max_regions: usize,
    /// Stop if Algorithm 2's tree has more leaves than this
    #[arg(long, value_name = "N", default_value_t = Budget::BATCH.leaves)]
    max_leaves: usize,
}

pub fn run(options: &Options) -> Result<(), Refusal> {
    let in_file = |cause: Refusal| format!("{}: {cause}", options.model.display());
    let file = read(&options.model).map_err(in_file)?;
    let scope = options.domain.unwrap_or(if file.bounds.is_some() { Scope::Box } else { Scope::Plane });
    if file.bounds.is_none() && file.network.inputs() == 2 && (scope == Scope::Box || options.grid.is_some()) {
        return Err(in_file("it has no box: add \"domain\": {\"min\": [x, y], \"max\": [x, y]}".into()).into());
    }
    if options.grid.is_some_and(|side| !GRID_SIDES.contains(&side)) {
        return Err(format!("--grid must be {} to {}", GRID_SIDES.start(), GRID_SIDES.end()).into());
    }
    let domain = Domain { bounds: file.bounds.and_then(|bounds| bounds.planar()).unwrap_or(Bounds::UNIT), scope };
    let budget = Budget { regions: options.max_regions, leaves: options.max_leaves, ..Budget::BATCH };
    print_json(
        &finish(Report::of(&file.network, domain, options.grid, &budget))
            .map_err(|limit| in_file(with_flag(&limit).into()))?,
    )
}

fn with_flag(limit: &Limit) -> String {
    match limit {
        Limit::Regions(_) => format!("{limit}, or raise --max-regions"),
        Limit::Leaves(_) => format!("{limit}, or raise --max-leaves"),
        _ => limit.to_string(),
    }
}

fn read(path: &Path) -> Result<NetworkFile, Refusal> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err("the file is over 100 MB, which is the limit".into());
    }
    Ok(NetworkFile::parse(&bytes)?)
}
