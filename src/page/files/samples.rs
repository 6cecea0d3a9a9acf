//! The tables that ship with the page, with their credit.

use serde::{Deserialize, Serialize};

use super::Upload;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SampleTable {
    Iris,
    Penguins,
    BreastCancer,
}

impl SampleTable {
    pub const ALL: [Self; 3] = [Self::Iris, Self::Penguins, Self::BreastCancer];

    /// In an address, after "files.".
    pub fn name(self) -> &'static str {
        match self {
            Self::Iris => "iris",
            Self::Penguins => "penguins",
            Self::BreastCancer => "breast-cancer",
        }
    }

    pub fn credit(self) -> &'static str {
        match self {
            Self::Iris => {
                "Iris: measured by Edgar Anderson, published by R. A. Fisher (1936). UCI Machine Learning Repository, CC BY 4.0."
            }
            Self::Penguins => {
                "Palmer penguins: collected by Kristen Gorman and Palmer Station LTER, published by Allison Horst, Alison Hill and Kristen Gorman (2020). CC0."
            }
            Self::BreastCancer => {
                "Breast Cancer Wisconsin (Diagnostic): William Wolberg, Nick Street and Olvi Mangasarian (1995). UCI Machine Learning Repository, CC BY 4.0."
            }
        }
    }

    /// Only the worker calls this, so no page carries the tables.
    pub fn upload(self) -> Upload {
        let bytes: &[u8] = match self {
            Self::Iris => include_bytes!("../../../assets/iris.csv"),
            Self::Penguins => include_bytes!("../../../assets/penguins.csv"),
            Self::BreastCancer => include_bytes!("../../../assets/breast-cancer.csv"),
        };
        Upload { name: format!("{}.csv", self.name()), bytes: bytes.to_vec() }
    }
}
