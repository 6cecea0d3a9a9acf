//! Questions about a model.

use super::circuits::ClaimedCircuit;
use super::model::NotebookModel;
use crate::analysis::{Claim, Rigour};
use crate::base::job::Budget;
use crate::base::progress::Progress;
use crate::classifier::{Answer, Contest, Inquiry, Outcome, Question, QuestionCase, Statement};
use crate::io::vnnlib;
use crate::library::{AskOptions, Error, error};

/// An answer in terms of a model's columns.
#[derive(Clone, Debug)]
pub struct ShownAnswer {
    /// The answer.
    pub answer: Answer,
    /// Its witness, with a number for each column. That of a category is its place, or NaN for a blend of them.
    pub row: Option<Vec<f64>>,
    /// Its circuit.
    pub circuit: Option<ClaimedCircuit>,
}

impl NotebookModel {
    /// The question whether a class wins a contest anywhere in its box.
    ///
    /// # Errors
    ///
    /// If it has no box.
    pub fn question_of(&self, contest: Contest) -> Result<Question, Error> {
        let bounds = self.bounds().ok_or_else(|| error("the model has no box to ask about: give one, or give rows"))?;
        Ok(Question { cases: vec![QuestionCase { bounds, outcome: Outcome::Wins(contest) }] })
    }

    /// The question of a VNN-LIB file.
    ///
    /// # Errors
    ///
    /// If the file is malformed, or is about outputs that a last sigmoid or softmax changes.
    pub fn question_in(&self, bytes: &[u8]) -> Result<Question, Error> {
        vnnlib::read_for(bytes, self.imported.output_scale).map_err(error)
    }

    /// Answers a question as `sigma-zero ask` does.
    ///
    /// # Errors
    ///
    /// If the question does not fit the model.
    pub async fn ask(&self, question: &Question, options: AskOptions) -> Result<ShownAnswer, Error> {
        let rigour = if options.proves { Rigour::Proof } else { Rigour::Careful };
        let inquiry = Inquiry::new(self.classifier().clone(), question, rigour, &Budget::BATCH).map_err(error)?;
        let progress = Progress::default();
        let mut answer = inquiry.answer(&progress).await;
        if options.finds_where {
            answer = inquiry.locate(answer, &progress).await;
        }
        let circuit = answer.circuit().map(|finding| {
            let claim = Claim::of_set(finding);
            let statement = Statement::of_box(self.name.clone(), inquiry.schema(), &inquiry.hull(), finding, claim);
            ClaimedCircuit::new(statement, finding)
        });
        Ok(ShownAnswer { row: answer.witness().map(|witness| self.by_column(witness)), circuit, answer })
    }
}
