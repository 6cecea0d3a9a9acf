//! A question that is being put to a classifier: its sentence, its answer in words, and its link.

mod acas;
mod example;
mod link;
mod plot;
mod requests;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::{Claim, Finding, Rigour};
use crate::base::job::Budget;
use crate::base::text::{number_to, percent, subscript, sum};
use crate::circuit::Atom;
use crate::classifier::{Answer, Classifier, Contest, Inquiry, Outcome, Question, QuestionError, Statement};
use crate::network::Cuboid;

pub use acas::{ACAS_CREDIT, ACAS_PLACE};
pub use example::AnswerExample;
pub use link::is_asking_place;
pub use plot::{PLOT_SIZE, SlicePlot};
pub use requests::{
    AnswerRequest, AroundRow, AroundRowRequest, OpenAskingRequest, ProveAnswerRequest, ReadSpecRequest,
    SlicePictureRequest,
};

/// A question shows its progress and can be cancelled, so it may take longer than other work.
const BUDGET: Budget = Budget { checks: 10 * Budget::PAGE.checks, ..Budget::PAGE };

/// A classifier, and what is asked of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asking {
    /// The names of its files.
    pub source: String,
    pub classifier: Arc<Classifier>,
    pub question: Question,
    /// Whether the classifier is the page's sample, which a link then leaves out.
    pub is_sample: bool,
}

/// What the sentence says that the classifier does with a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AskedVerb {
    Say,
    RankLast,
}

impl AskedVerb {
    pub const ALL: [Self; 2] = [Self::Say, Self::RankLast];

    /// What comes before the class, and after it.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Say => ["say", ""],
            Self::RankLast => ["rank", " last"],
        }
    }

    pub fn outcome(self, class: usize) -> Outcome {
        match self {
            Self::Say => Outcome::Wins(Contest::of(class)),
            Self::RankLast => Outcome::RanksLast(class),
        }
    }

    /// Whether some atoms on the outputs say just this of a class, ties apart.
    fn is_stated_by(self, atoms: &[Atom], class: usize, outputs: usize) -> bool {
        let sign = if self == Self::Say { 1.0 } else { -1.0 };
        let lead = |rival: usize| Atom {
            weights: (0..outputs)
                .map(|output| sign * (f64::from(output == class) - f64::from(output == rival)))
                .collect(),
            bias: 0.0,
        };
        outputs > 1
            && atoms.len() + 1 == outputs
            && (0..outputs).all(|rival| rival == class || atoms.contains(&lead(rival)))
    }
}

impl Asking {
    pub fn of(source: String, classifier: Classifier, question: Question) -> Self {
        Self { source, classifier: Arc::new(with_class_words(classifier)), question, is_sample: false }
    }

    /// Whether a class ever wins in some ranges. Inputs that nothing reads are held still.
    pub fn in_ranges(source: String, classifier: Classifier, class: usize, ranges: &[[f64; 2]]) -> Self {
        let (min, mut max): (Vec<f64>, Vec<f64>) = ranges.iter().copied().map(<(f64, f64)>::from).unzip();
        for (_, inputs) in classifier.schema.spans().filter(|(column, _)| !column.is_read()) {
            max[inputs.clone()].copy_from_slice(&min[inputs]);
        }
        Self::of(source, classifier, Question::wins(class, Cuboid { min, max }))
    }

    /// The same question of the same model, once the other end of its outputs is taken to win.
    pub fn with_outputs_negated(mut self) -> Self {
        let classifier = Arc::make_mut(&mut self.classifier);
        classifier.network = classifier.network.negated();
        for case in &mut self.question.cases {
            if let Outcome::Outputs(clauses) = &mut case.outcome {
                clauses.iter_mut().flatten().flat_map(|atom| &mut atom.weights).for_each(|weight| *weight = -*weight);
            }
        }
        self
    }

    pub(crate) fn inquiry(&self, rigour: Rigour) -> Result<Inquiry, QuestionError> {
        Inquiry::new(Classifier::clone(&self.classifier), &self.question, rigour, &BUDGET)
    }

    /// The blanks of the sentence, unless a file's conditions do not fit them.
    pub fn blanks(&self) -> Option<(AskedVerb, usize)> {
        let outcome = &self.question.cases.first()?.outcome;
        let outputs = self.classifier.network.outputs();
        let fits = |&(verb, class): &(AskedVerb, usize)| match outcome {
            Outcome::Outputs(clauses) => matches!(&clauses[..], [atoms] if verb.is_stated_by(atoms, class, outputs)),
            _ => *outcome == verb.outcome(class),
        };
        let classes = 0..self.classifier.network.classes();
        let mut all = AskedVerb::ALL.into_iter().flat_map(|verb| classes.clone().map(move |class| (verb, class)));
        all.find(fits).filter(|_| self.question.cases.iter().all(|case| case.outcome == *outcome))
    }

    /// The circuit of an answer, with its names.
    pub fn statement(&self, finding: &Finding) -> Option<Statement> {
        let inquiry = self.inquiry(Rigour::Careful).ok()?;
        Some(Statement::of_box(self.source.clone(), inquiry.schema(), &inquiry.hull(), finding, Claim::of_set(finding)))
    }
}

/// Classes that have only numbers are called "class 0" and so on, which reads better in a sentence.
pub fn with_class_words(mut classifier: Classifier) -> Classifier {
    let numbered = classifier.schema.classes.iter_mut().filter(|class| class.parse::<u32>().is_ok());
    numbered.for_each(|class| *class = format!("class {class}"));
    classifier
}

/// Such as "Yes, in 0.0031% of this range."
pub fn answer_in_words(answer: &Answer) -> String {
    match (answer.possible(), answer.share()) {
        (Some(false), _) => "Never.".to_owned(),
        (Some(true), Some(0.0)) => "Yes, but only on a set of no volume.".to_owned(),
        (Some(true), Some(share)) if share > 1.0 - 1e-9 => "Yes, all over this range.".to_owned(),
        (Some(true), Some(share)) if share < 0.1 => format!("Yes, in {}% of this range.", number_to(100.0 * share, 2)),
        (Some(true), Some(share)) => format!("Yes, in {} of this range.", percent(share)),
        (Some(true), None) => "Yes.".to_owned(),
        (None, _) => {
            let settled = (100.0 * answer.settled().unwrap_or_default()).floor();
            format!("Unknown. It is ruled out in about {settled}% of this range.")
        }
    }
}

/// Conditions on outputs, such as "Y₀ − Y₁ ≥ 0 and Y₀ − 3 ≥ 0, or −Y₁ ≥ 0".
pub fn conditions_in_words(clauses: &[Vec<Atom>]) -> String {
    let condition = |atom: &Atom| {
        let names: Vec<String> = (0..atom.weights.len()).map(|output| format!("Y{}", subscript(output))).collect();
        let terms = atom.weights.iter().copied().zip(names.iter().map(String::as_str));
        format!("{} ≥ 0", sum(terms.chain([(atom.bias, "")]), 12))
    };
    let all = |clause: &Vec<Atom>| clause.iter().map(condition).collect::<Vec<_>>().join(" and ");
    clauses.iter().map(all).collect::<Vec<_>>().join(", or ")
}
