//! All of the Lab's state, as its components find it.

use super::engine::Engine;
use super::focus::Focus;
use super::state::LabState;

#[derive(Clone, Copy)]
pub struct LabContext {
    pub lab: LabState,
    pub engine: Engine,
    pub focus: Focus,
}
