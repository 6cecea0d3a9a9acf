//! Finds the label among the columns that a model does not read.

use super::label::{LEAST_EVIDENCE, LabelMatch, Tally, is_numbered};
use super::rows::Pairing;
use super::{ClassOf, PairingChoices};
use crate::base::names::{listed, quoted};
use crate::base::text::percent;
use crate::classifier::truth_of;
use crate::io::table::{ColumnKind, TableError, TableQuestion, spaced};
use crate::network::Network;

/// The rows of each value that the model is run on.
const ROWS_TALLIED: usize = 300;
/// A column's words are taken for the names of the classes on its evidence alone only if that is this strong.
const NAMING_EVIDENCE: f64 = 0.7;
/// An output that explains this share of a column's variance predicts that column.
const LEAST_EXPLAINED: f64 = 0.3;
/// A column with more numbers that are none of the classes holds amounts.
const MOST_STRAY_NUMBERS: usize = 20;

/// A spare column that matches the model's classes.
struct LabelCandidate<'a> {
    label: LabelMatch<'a>,
    evidence: f64,
    is_by_rows: bool,
}

impl<'a> Pairing<'a> {
    fn spare_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.table.columns.len()).filter(|&column| !self.reads(column))
    }

    fn by_name(&self, column: usize) -> Option<LabelMatch<'a>> {
        Some(LabelMatch::by_name(column, self.table.columns[column].labels()?, self.schema.classes.clone()))
    }

    fn tally(&self, label: &LabelMatch, class_of: ClassOf) -> Tally {
        let mut rows = vec![Vec::new(); label.places.len()];
        (0..self.table.lines.len())
            .for_each(|row| label.labels.class(row).into_iter().for_each(|at| rows[at].push(row)));
        let reader = self.schema.reader();
        let counts = |rows: Vec<usize>| {
            let mut counts = vec![0.0; label.classes.len()];
            let picks =
                rows.iter().zip(spaced(rows.len().min(ROWS_TALLIED), rows.len())).filter(|(_, is_picked)| *is_picked);
            picks
                .filter_map(|(&row, _)| self.inputs(&reader, row).ok())
                .for_each(|inputs| counts[class_of(&inputs)] += 1.0);
            counts
        };
        Tally(rows.into_iter().map(counts).collect())
    }

    fn candidate(&self, column: usize, class_of: ClassOf) -> Option<LabelCandidate<'a>> {
        let label =
            self.by_name(column).filter(|label| label.needs_rows() || label.places.iter().any(Option::is_some))?;
        let tally = self.tally(&label, class_of);
        let is_by_rows = label.needs_rows();
        let label = if is_by_rows { label.by_rows(&tally)? } else { label };
        Some(LabelCandidate { evidence: tally.evidence(&label.places), label, is_by_rows })
    }

    /// How well the model predicts the spare column that it predicts best.
    pub(super) fn best_evidence(&self, class_of: ClassOf) -> f64 {
        let candidates = self.spare_columns().filter_map(|column| self.candidate(column, class_of));
        candidates.map(|candidate| candidate.evidence).fold(0.0, f64::max)
    }

    /// The label, if the table has one. What was assumed goes into the notes.
    pub(super) fn find_label(
        &mut self,
        class_of: ClassOf,
        choices: &PairingChoices,
    ) -> Result<Option<LabelMatch<'a>>, TableError> {
        let is_amount = |&column: &usize| {
            let is_class_like = self
                .by_name(column)
                .is_some_and(|label| label.needs_rows() || label.strays().count() <= MOST_STRAY_NUMBERS);
            self.table.kind(column) == ColumnKind::Number && !is_class_like
        };
        if let Some(column) = choices.label.filter(is_amount) {
            self.notes
                .push(format!("{} holds amounts, so it is not used as a label.", quoted(self.table.name(column))));
            return Ok(None);
        }
        let named = self.table.named_labels(&self.schema, choices);
        let mut named: Vec<_> =
            named.into_iter().filter(|&at| !self.reads(at)).filter_map(|at| self.by_name(at)).collect();
        if let Some(column) = choices.label.filter(|_| named.is_empty()) {
            return Err(TableError::ManyClasses(self.table.name(column).to_owned()));
        }
        // A "class" of 1, 2 and 3 is no label for a model of 0 and 1, though they share a value.
        let is_chance = |label: &LabelMatch| is_numbered(&label.classes) && label.places.len() > label.classes.len();
        named.retain(|label| choices.label.is_some() || !is_chance(label));
        named.sort_by_key(|label| label.strays().count());
        let label = match named.into_iter().next() {
            Some(label) if label.needs_rows() && choices.classes.is_empty() => {
                let question =
                    TableQuestion::Classes { classes: label.classes.clone(), words: label.labels.names.clone() };
                let tally = self.tally(&label, class_of);
                Some(self.noted_as_by_rows(label.by_rows(&tally).ok_or(question)?, class_of))
            }
            Some(label) if is_numbered(&self.schema.classes) && choices.classes.is_empty() => {
                self.checked_by_rows(label, class_of)
            }
            Some(label) => Some(label),
            None => self.unnamed_label(class_of),
        };
        if let Some(label) = label.as_ref().filter(|label| label.strays().next().is_some()) {
            let [classes, strays] = [listed(&label.classes), listed(label.strays())];
            self.notes.push(format!(
                "The model's classes are {classes}, so rows labelled {strays} count for agreement only."
            ));
        }
        Ok(label)
    }

    /// True and False are 1 and 0 only by custom, so the rows may overrule that. Numbers are the model's own names.
    fn checked_by_rows(&mut self, label: LabelMatch<'a>, class_of: ClassOf) -> Option<LabelMatch<'a>> {
        let tally = self.tally(&label, class_of);
        if !label.is_contradicted(&tally) {
            return Some(label);
        }
        if label.classes != self.schema.classes {
            let label = LabelMatch { classes: self.schema.classes.clone(), ..label }.by_rows(&tally)?;
            return Some(self.noted_as_by_rows(label, class_of));
        }
        self.notes.push(format!(
            "The model agrees with {} on only {} of the rows tried, so that column may number the classes in another way.",
            quoted(self.table.name(label.column)),
            percent(tally.agreement(&label.places)),
        ));
        Some(label)
    }

    /// A column whose name says nothing is the label only if its words are the classes, or the model predicts it.
    fn unnamed_label(&mut self, class_of: ClassOf) -> Option<LabelMatch<'a>> {
        let table = self.table;
        let is_telling = |class: &String| class.parse::<f64>().is_err() && truth_of(class).is_none();
        let has_words = self.schema.classes.iter().all(is_telling);
        let guess = table.guess_label().ok();
        let is_likely = |column: usize| [0, table.columns.len() - 1].contains(&column) || Some(column) == guess;
        let is_convincing = |found: &LabelCandidate| match found.is_by_rows {
            true => found.evidence >= NAMING_EVIDENCE && is_likely(found.label.column),
            false => found.evidence >= LEAST_EVIDENCE || has_words && found.label.strays().next().is_none(),
        };
        let candidates = self.spare_columns().filter_map(|column| self.candidate(column, class_of));
        let mut found: Vec<_> = candidates.filter(is_convincing).collect();
        match found.pop() {
            Some(only) if found.is_empty() && only.is_by_rows => Some(self.noted_as_by_rows(only.label, class_of)),
            Some(only) if found.is_empty() => Some(only.label),
            last => {
                let likely = found.iter().chain(&last).map(|found| found.label.column);
                let mut likely: Vec<usize> = likely.chain(guess.filter(|_| last.is_none())).collect();
                likely.retain(|&column| !self.reads(column));
                let names = listed(likely.iter().map(|&column| table.name(column)));
                let note = format!(
                    "The rows do not show that {names} holds the label, so none is used unless you choose it as the label."
                );
                self.notes.extend((!likely.is_empty()).then_some(note));
                None
            }
        }
    }

    fn noted_as_by_rows(&mut self, label: LabelMatch<'a>, class_of: ClassOf) -> LabelMatch<'a> {
        let pairs = self.schema.classes.iter().zip(&label.classes).filter(|(number, word)| number != word);
        let pairs: Vec<String> = pairs.map(|(number, word)| format!("{number} is {}", quoted(word))).collect();
        self.notes.push(format!(
            "The model only numbers its classes, so they were matched to {} by the rows: {}. It then agrees with {} of those tried.",
            quoted(self.table.name(label.column)),
            pairs.join(", "),
            percent(self.tally(&label, class_of).agreement(&label.places)),
        ));
        label
    }

    /// A spare column of amounts that a network's output comes close to, if the table has no label.
    pub(super) fn predicted_amount(&self, network: &Network) -> Option<usize> {
        let table = self.table;
        let reader = self.schema.reader();
        let rows = (0..table.lines.len()).filter(|_| self.label.is_none()).take(ROWS_TALLIED);
        let outputs: Vec<_> =
            rows.filter_map(|row| Some((row, network.output(&self.inputs(&reader, row).ok()?)))).collect();
        let is_predicted = |&column: &usize| {
            let pair = |&(row, output): &(usize, f64)| Some((table.columns[column].number(row).ok()?, output));
            let pairs: Vec<(f64, f64)> = outputs.iter().filter_map(pair).collect();
            let mean = pairs.iter().map(|(amount, _)| amount).sum::<f64>() / pairs.len() as f64;
            let squares =
                |miss: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(|pair| miss(pair) * miss(pair)).sum::<f64>();
            squares(&|(amount, output)| amount - output)
                < (1.0 - LEAST_EXPLAINED) * squares(&|(amount, _)| amount - mean)
        };
        self.spare_columns().filter(|&column| table.kind(column) == ColumnKind::Number).find(is_predicted)
    }
}
