//! `sigma-zero convert`.

use super::Refusal;

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options) -> Result<(), Refusal> {
    Err("not built yet".into())
}
