//! A whole classifier, and what can be stated about one.
//!
//! A [`Classifier`] holds all that decides a row's class: the columns that it reads and how, its network, its classes,
//! and where ties go. A [`Statement`] is an exact circuit or a short rule over the same [`Schema`]. Both read a row
//! through one [`RowReader`], and every export is written from them, so a row has one class by every route.
//!
//! ```
//! use sigma_zero::classifier::{Cell, Classifier};
//!
//! let text = r#"{"layers": [{"weights": [[1, -50, 0]], "bias": [-20]}],
//!     "input_names": ["age", "plan=basic", "plan=gold"], "classes": ["stays", "leaves"]}"#;
//! let classifier = Classifier::read("plans.json", text.as_bytes())?;
//! assert_eq!(classifier.classify(&[Cell::Number(30.0), Cell::Text("gold")])?, "leaves");
//! assert_eq!(classifier.classify(&[Cell::Number(30.0), Cell::Text("basic")])?, "stays");
//! assert!(classifier.classify(&[Cell::Missing, Cell::Text("gold")]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
pub(crate) mod columns;
mod compile;
mod contest;
mod exact;
mod fitting;
mod outline;
mod question;
mod reason;
mod scores;
mod statement;
mod study;
mod summary;
mod surroundings;
#[cfg(test)]
mod tests;
mod wording;

use serde::{Deserialize, Serialize};

use crate::network::Network;

pub use crate::analysis::short::rule::Aim;
pub use answer::Answer;
pub(crate) use answer::Inquiry;
pub use columns::{Categories, Cell, CellFault, Column, Encoding, NoAnswer, Numbers, RowReader, Schema};
pub(crate) use columns::{MISSING_CATEGORY, MISSING_WORDS, is_missing_word, tidied, truth_of};
pub use contest::{Contest, ContestError, lead_of_class};
pub use exact::ExactCircuit;
pub use fitting::{FittedRules, Rivals, RuleOptions, RuleStop};
pub use outline::Phrase;
pub(crate) use question::MOST_QUESTION_PARTS;
pub use question::{Outcome, Question, QuestionCase, QuestionError};
pub use reason::RowChange;
pub use scores::{Hits, RuleGuarantee, TestScores};
pub use statement::{Agreement, Comparison, Standing, Statement};
pub use study::{RowOrigin, Study, StudyError};
pub(crate) use surroundings::Surroundings;
pub use surroundings::{LocalCircuit, Nearest};
pub(crate) use wording::formula;
pub use wording::{AtomReading, Digits, Inequality};

/// Which class wins where the highest scores are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    /// The first of them, as with `argmax` and `>`.
    First,
    /// The last of them, as with `≥`.
    Last,
    /// A network file of several outputs does not say. A row gets the first of them, but a class that is set against
    /// the others is True where it wins or ties.
    Unstated,
}

impl Ties {
    /// What a network file means by leaving them out.
    pub(crate) fn left_out(network: &Network) -> Self {
        if network.outputs() == 1 { Self::Last } else { Self::Unstated }
    }

    /// As most tools decide: one output is True at 0, and of several the first wins.
    pub fn usual(network: &Network) -> Self {
        if network.outputs() == 1 { Self::Last } else { Self::First }
    }
}

/// All that decides which class a row gets.
///
/// The class with the highest output wins. A single output is the second class's score, against 0 for the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    /// The columns that make the network's inputs, and the names of its classes.
    pub schema: Schema,
    /// The network, in the user's units and before any last sigmoid or softmax.
    pub network: Network,
    /// Where ties go.
    pub ties: Ties,
}

impl Classifier {
    /// A classifier with the usual ties. The schema must have the network's numbers of inputs and classes.
    pub(crate) fn new(schema: Schema, network: Network) -> Self {
        Self { schema, ties: Ties::usual(&network), network }
    }

    /// A bare network, whose inputs are the numbers "x0", "x1" and so on, and whose classes are "0", "1" and so on.
    pub fn of_network(network: Network) -> Self {
        Self::new(Schema::numbered(network.inputs(), network.classes()), network)
    }

    /// The name of the class of a row, which has a cell for each column.
    ///
    /// # Errors
    ///
    /// If a cell is missing and has no filling, or is not a value of its column.
    pub fn classify(&self, cells: &[Cell]) -> Result<&str, NoAnswer> {
        Ok(&self.schema.classes[self.class(&self.schema.reader().read(cells)?)])
    }

    /// The place of the class of a row that is already the network's inputs.
    pub fn class(&self, inputs: &[f64]) -> usize {
        let mut winner = 0;
        self.network.trace(inputs, |layer, outputs| {
            if layer == self.network.hidden().len() {
                winner = if let [score] = outputs { self.winner(&[0.0, *score]) } else { self.winner(outputs) };
            }
        });
        winner
    }

    fn winner(&self, scores: &[f64]) -> usize {
        let beats = |later: f64, earlier: f64| later > earlier || later == earlier && self.ties == Ties::Last;
        (1..scores.len()).fold(0, |best, class| if beats(scores[class], scores[best]) { class } else { best })
    }

    /// Whether one from outside has a schema that fits its network.
    pub(crate) fn is_sound(&self) -> bool {
        self.schema.fits(self.network.inputs(), self.network.classes())
    }
}
