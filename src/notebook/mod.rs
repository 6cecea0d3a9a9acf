//! Models and rows that a program holds in memory, and what a notebook shows of them. The Python package binds this.
//!
//! A long job is a future that needs no executor. [`run_while`] runs one, and can stop it.
//!
//! ```
//! use sigma_zero::classifier::RuleOptions;
//! use sigma_zero::notebook::{DataFrame, FrameColumn, ModelAnswers, NotebookModel, run_while};
//!
//! let text = r#"{"layers": [{"weights": [[1]], "bias": [-40.5]}], "classes": ["no", "yes"]}"#;
//! let ages = FrameColumn::Numbers((18..80).map(f64::from).collect());
//! let frame = DataFrame::new(Some(vec!["age".to_owned()]), vec![ages])?;
//! let model = NotebookModel::read("age.json", text.as_bytes(), &ModelAnswers::default())?.on(&frame, None)?;
//!
//! let rule = run_while(async move || model.shorten(&RuleOptions::default()).await, || true)?;
//! let rule = rule.expect("it was not stopped")?;
//! assert!(rule.statement.to_text().contains("age"));
//! # Ok::<(), sigma_zero::Error>(())
//! ```

mod asking;
mod background;
mod boxes;
mod circuits;
mod links;
mod model;
mod rows;
mod rules;

pub use asking::ShownAnswer;
pub use background::run_while;
pub use boxes::ColumnSide;
pub use circuits::ClaimedCircuit;
pub use model::{ListedEnding, NotebookModel};
pub use rows::{FramePrediction, FrameScores};
pub use rules::{NetworkTraining, ShownRule};

pub use crate::classifier::columns::MISSING_CATEGORY;
pub use crate::io::link::LOCAL_PAGE;
pub use crate::io::model::ModelAnswers;
pub use crate::io::model::steps::{CategoryCodes, Filling, ModelStep};
pub use crate::io::proof::CHECKER;
pub use crate::io::table::{DataFrame, FrameColumn};
