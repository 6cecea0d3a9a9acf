//! The hidden widths of a network to train, and the paper's three architectures.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Activation, NetworkPlan};

const MAX_DEPTH: usize = 12;
/// The Lab draws every neuron.
const MAX_LAB_WIDTH: usize = 64;

/// Each of the paper's architectures is a prefix of these widths.
const PAPER_WIDTHS: [usize; 9] = [4, 6, 8, 10, 12, 14, 16, 20, 30];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum HiddenWidthsError {
    #[error("\"{0}\" is not a width: write whole numbers such as 8, 8, 4")]
    NotANumber(String),
    #[error("a network needs 1 to {MAX_DEPTH} hidden layers, not {0}")]
    Depth(usize),
    #[error("a layer needs 1 to {} neurons, not {found}", crate::base::text::grouped(.most))]
    Width { found: usize, most: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<usize>")]
pub struct WidthsUpTo<const MOST: usize>(Vec<usize>);

/// Those of a network for the Lab.
pub type HiddenWidths = WidthsUpTo<MAX_LAB_WIDTH>;
/// Those of a network for a table.
pub type TableWidths = WidthsUpTo<1024>;

impl<const MOST: usize> WidthsUpTo<MOST> {
    /// The names and depths of the paper's architectures.
    pub const PAPER: [(&str, usize); 3] = [("ArchI", 3), ("ArchII", 6), ("ArchIII", 9)];

    /// The first `depth` layers of ArchIII.
    pub fn paper(depth: usize) -> Self {
        Self(PAPER_WIDTHS[..depth].to_vec())
    }

    pub fn name(&self) -> Option<&'static str> {
        Self::PAPER.iter().find(|(_, depth)| self.0 == PAPER_WIDTHS[..*depth]).map(|(name, _)| *name)
    }

    pub fn widths(&self) -> &[usize] {
        &self.0
    }

    /// With one output.
    pub fn plan(&self, inputs: usize) -> NetworkPlan {
        self.plan_between(inputs, 1)
    }

    pub fn plan_between(&self, inputs: usize, outputs: usize) -> NetworkPlan {
        let hidden = self.0.iter().map(|&width| (width, Activation::Relu));
        NetworkPlan { inputs, layers: hidden.chain([(outputs, Activation::Linear)]).collect() }
    }
}

impl<const MOST: usize> TryFrom<Vec<usize>> for WidthsUpTo<MOST> {
    type Error = HiddenWidthsError;

    fn try_from(widths: Vec<usize>) -> Result<Self, HiddenWidthsError> {
        if !(1..=MAX_DEPTH).contains(&widths.len()) {
            return Err(HiddenWidthsError::Depth(widths.len()));
        }
        match widths.iter().find(|width| !(1..=MOST).contains(*width)) {
            Some(&found) => Err(HiddenWidthsError::Width { found, most: MOST }),
            None => Ok(Self(widths)),
        }
    }
}

/// Reads "arch-ii", "ArchII", or widths between commas or spaces.
impl<const MOST: usize> FromStr for WidthsUpTo<MOST> {
    type Err = HiddenWidthsError;

    fn from_str(text: &str) -> Result<Self, HiddenWidthsError> {
        let name = text.trim().replace('-', "");
        if let Some((_, depth)) = Self::PAPER.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            return Ok(Self::paper(*depth));
        }
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let widths = words.map(|word| word.parse().map_err(|_| HiddenWidthsError::NotANumber(word.to_owned())));
        widths.collect::<Result<Vec<usize>, _>>()?.try_into()
    }
}

impl<const MOST: usize> fmt::Display for WidthsUpTo<MOST> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
    }
}
