//! Reading and writing: users' models and tables, exports, the report, and a link's envelope. It knows no view.

pub mod answer;
pub mod export;
pub mod link;
pub mod migrate;
pub mod model;
pub mod names;
pub mod proof;
pub mod report;
pub mod rule_link;
pub mod statement_file;
pub mod table;
pub mod vnnlib;
