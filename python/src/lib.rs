//! `sigma_zero._core`, which binds `sigma_zero::notebook` for the package's Python. `_core.pyi` has its types.

mod calls;
mod frame;
mod model;
mod statement;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{frame::Frame, model::Model, statement::Statement};

    #[pymodule_export]
    const CHECKER: &str = sigma_zero::notebook::CHECKER;
    #[pymodule_export]
    const LOCAL_PAGE: &str = sigma_zero::notebook::LOCAL_PAGE;
    #[pymodule_export]
    const MISSING_CATEGORY: &str = sigma_zero::notebook::MISSING_CATEGORY;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
