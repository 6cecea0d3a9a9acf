//! Maass's Theorem 1: a fully connected layered network of depth 3 or more holds the largest M_n that fits its inputs
//! and its first two hidden layers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::counts::{MaassCounts, upper_bound};
use super::gates::{ThresholdGate, ThresholdNetwork};
use super::labelling::MaassOrder;
use crate::base::text::grouped;

const MAX_WIDTH: u64 = 1_000_000;
const MAX_DEPTH: usize = 32;
/// The most gates that a check will run, at each of up to 24,576 points.
const MAX_CHECKED_GATES: u64 = 20_000;
const PARTS: [&str; 3] = ["inputs", "gates in the first hidden layer", "gates in the second hidden layer"];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum HostWidthsError {
    #[error("\"{0}\" is not a width from 1 to 1000000: write whole numbers such as 100, 100, 28, 1")]
    Width(String),
    #[error("\"{0}\" could be one width or several: leave out thousands separators, and put a space between widths")]
    Thousands(String),
    #[error("the theorem needs depth 3 or more: give the inputs, at least two hidden layers, and the output")]
    Shallow,
    #[error("the depth is {0}, and the limit is {MAX_DEPTH}")]
    Deep(usize),
    #[error("the last layer is the output, so it must be 1, not {0}")]
    Outputs(u64),
    #[error("this shape is too small for even M₂, which needs {0}")]
    Small(String),
}

/// The inputs and every layer of a fully connected network that has room for M₂.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>")]
pub struct HostWidths(Vec<u64>);

/// Why a shape is too large to be built and run.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Uncheckable {
    #[error("networks are built only up to n = {}", MaassOrder::LARGEST.n())]
    Order,
    #[error("shapes are built only up to {} gates", grouped(MAX_CHECKED_GATES))]
    Gates,
}

impl HostWidths {
    /// The largest M_n that fits.
    pub fn guest(&self) -> MaassCounts {
        let fitting = MaassCounts::all().take_while(|counts| shortfall(&self.0, counts).is_none());
        fitting.last().expect("M₂ was seen to fit")
    }

    /// What the next M_n needs and this shape lacks.
    pub fn next_needs(&self) -> String {
        let first_shortfall = MaassCounts::all().find_map(|counts| shortfall(&self.0, &counts));
        first_shortfall.expect("the widest shape is too small for the last")
    }

    /// Each layer's width, and how much of it the guest uses.
    pub fn usage(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().copied().zip(self.guest().widths.into_iter().chain(std::iter::repeat(1)))
    }

    pub fn edges(&self) -> u64 {
        self.0.windows(2).map(|pair| pair[0] * pair[1]).sum()
    }

    pub fn gates(&self) -> u64 {
        self.0[1..].iter().sum()
    }

    pub fn upper_bound(&self) -> u64 {
        upper_bound(self.edges(), self.gates())
    }

    /// The guest's order, or why it is beyond the budget of a check.
    pub fn checkable(&self) -> Result<MaassOrder, Uncheckable> {
        match MaassOrder::of(self.guest().n as usize) {
            None => Err(Uncheckable::Order),
            Some(_) if self.gates() > MAX_CHECKED_GATES => Err(Uncheckable::Gates),
            Some(order) => Ok(order),
        }
    }

    /// A network of this shape that computes what `guest` does. Deeper levels relay its output on their first gate,
    /// and spare gates have weights of 0, so they never fire.
    pub fn embed(&self, guest: ThresholdNetwork) -> ThresholdNetwork {
        let used = guest.levels.into_iter().chain(std::iter::repeat(vec![ThresholdGate::any_of([0])]));
        let levels = used.zip(&self.0[1..]).map(|(mut level, &width)| {
            level.resize(width as usize, ThresholdGate::any_of([]));
            level
        });
        ThresholdNetwork { inputs: self.0[0] as usize, levels: levels.collect() }
    }
}

fn shortfall(widths: &[u64], guest: &MaassCounts) -> Option<String> {
    let parts = widths.iter().zip(guest.widths).zip(PARTS).filter(|((has, needs), _)| needs > has);
    let lacks: Vec<String> =
        parts.map(|((has, needs), part)| format!("{} {part} (it has {})", grouped(needs), grouped(has))).collect();
    (!lacks.is_empty()).then(|| lacks.join(" and "))
}

impl Default for HostWidths {
    fn default() -> Self {
        Self(vec![100, 100, 28, 1])
    }
}

impl TryFrom<Vec<u64>> for HostWidths {
    type Error = HostWidthsError;

    fn try_from(widths: Vec<u64>) -> Result<Self, HostWidthsError> {
        if let Some(width) = widths.iter().find(|width| !(1..=MAX_WIDTH).contains(width)) {
            return Err(HostWidthsError::Width(width.to_string()));
        }
        match widths[..] {
            _ if widths.len() < 4 => Err(HostWidthsError::Shallow),
            _ if widths.len() > MAX_DEPTH + 1 => Err(HostWidthsError::Deep(widths.len() - 1)),
            [.., last] if last != 1 => Err(HostWidthsError::Outputs(last)),
            _ => shortfall(&widths, &MaassCounts::of(1))
                .map_or(Ok(Self(widths)), |needs| Err(HostWidthsError::Small(needs))),
        }
    }
}

impl FromStr for HostWidths {
    type Err = HostWidthsError;

    fn from_str(text: &str) -> Result<Self, HostWidthsError> {
        let pieces: Vec<&str> =
            text.split([';', ' ']).map(|piece| piece.trim_matches(',')).filter(|piece| !piece.is_empty()).collect();
        // Where commas alone part all the widths, as in "100,100,28,1", none of them marks thousands.
        if let Some(piece) = pieces.iter().find(|piece| pieces.len() > 1 && has_thousands(piece)) {
            return Err(HostWidthsError::Thousands((*piece).to_owned()));
        }
        let width = |word: &str| {
            // "1,024" must not be read as two layers.
            let number = word.parse().ok().filter(|_| !word.starts_with('0'));
            number.ok_or_else(|| HostWidthsError::Width(word.to_owned()))
        };
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        Self::try_from(words.map(width).collect::<Result<Vec<u64>, _>>()?)
    }
}

/// Whether a comma stands between a digit and exactly three more.
fn has_thousands(text: &str) -> bool {
    let words: Vec<&str> = text.split(',').collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].len() == 3 && pair[1].chars().all(is_digit))
}

impl fmt::Display for HostWidths {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(u64::to_string).collect::<Vec<_>>().join(", "))
    }
}
