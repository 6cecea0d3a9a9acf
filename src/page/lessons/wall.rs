//! A class's answers, each checked against the teacher's own copy of its challenge, as one table.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::built_in::{BUILT_IN, built_in};
use super::{Challenge, HandIn, Mark, MarkRequest};
use crate::io::export::rows::{cell, for_spreadsheets};
use crate::io::link::LinkError;

const SHOWN_START: usize = 28;

#[derive(Clone, Default)]
pub struct AnswerWall {
    challenges: Vec<Arc<Challenge>>,
    /// Each with the index of its challenge, or else with why it is not checked.
    hand_ins: Vec<(HandIn, Result<usize, RowOutcome>)>,
    /// By the challenge's title and the place.
    marks: BTreeMap<(String, String), RowOutcome>,
}

#[derive(Clone, Debug)]
pub enum RowOutcome {
    Waiting,
    Marked(Arc<Mark>),
    Damaged(LinkError),
    /// The link is whole, but answers none of the challenges.
    Stray(&'static str),
}

#[derive(Clone)]
pub struct WallRow {
    /// Its place among the hand-ins as they came.
    pub index: usize,
    pub hand_in: HandIn,
    pub challenge: Option<Arc<Challenge>>,
    pub outcome: RowOutcome,
    /// The other names under which the very same answer was handed in.
    pub same_as: Vec<String>,
}

/// A row as the command line prints it.
#[derive(Serialize)]
pub struct PrintedRow {
    name: String,
    challenge: Option<String>,
    solved: bool,
    atoms: Option<usize>,
    neurons: Option<usize>,
    regions: Option<usize>,
    accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    damaged: bool,
    same_as: Vec<String>,
}

impl AnswerWall {
    pub const MOST_HAND_INS: usize = 2000;

    pub fn built_in_challenges() -> Vec<Arc<Challenge>> {
        BUILT_IN.iter().flat_map(|(_, lesson)| lesson.challenges()).collect()
    }

    /// Adds what is new to a list of hand-ins, or changes nothing if there would be too many. It gives how many it added.
    pub fn gather(all: &mut Vec<HandIn>, found: Vec<HandIn>) -> Option<usize> {
        let before = all.len();
        for hand_in in found {
            if !all.contains(&hand_in) {
                all.push(hand_in);
            }
            if all.len() > Self::MOST_HAND_INS {
                all.truncate(before);
                return None;
            }
        }
        Some(all.len() - before)
    }

    /// Shows these hand-ins. Marks stay for as long as the challenges do.
    pub fn show(&mut self, challenges: Vec<Arc<Challenge>>, hand_ins: &[HandIn]) {
        if challenges != self.challenges {
            self.marks.clear();
        }
        // A teacher's copy of one of the page's challenges has its heading, and so takes its answers.
        let mut names = BTreeMap::new();
        let mut index_of = |name: &str| {
            let wanted = || {
                built_in(name).and_then(|lesson| lesson.challenges().pop()).map_or(name.to_owned(), |ours| ours.name())
            };
            *names.entry(name.to_owned()).or_insert_with(|| {
                let wanted = wanted();
                challenges
                    .iter()
                    .position(|challenge| format!("{wanted}.").starts_with(&format!("{}.", challenge.name())))
            })
        };
        let sorted = |hand_in: &HandIn| {
            let challenge = match (hand_in.damage(), &hand_in.challenge) {
                (Some(damage), _) => Err(RowOutcome::Damaged(damage)),
                (_, Some(name)) => {
                    index_of(name).ok_or(RowOutcome::Stray("it answers a challenge that is not in this lesson"))
                }
                (_, None) => Err(RowOutcome::Stray("the link names no challenge: ask for the one from Hand in")),
            };
            (hand_in.clone(), challenge)
        };
        self.hand_ins = hand_ins.iter().map(sorted).collect();
        self.challenges = challenges;
    }

    /// The work that is left. Copies of one link share a request, and one that cannot be read is marked at once.
    pub fn unmarked(&mut self) -> Vec<MarkRequest> {
        let mut requests = Vec::<MarkRequest>::new();
        for (hand_in, index) in &self.hand_ins {
            let Ok(challenge) = index.as_ref().map(|&index| &self.challenges[index]) else { continue };
            let is_asked =
                requests.iter().any(|asked| asked.place == hand_in.place && Arc::ptr_eq(&asked.challenge, challenge));
            if !is_asked && self.mark_of(challenge, hand_in).is_none() {
                match MarkRequest::new(challenge.clone(), hand_in.place.clone()) {
                    Ok(request) => requests.push(request),
                    Err(damage) => {
                        _ = self
                            .marks
                            .insert((challenge.title.clone(), hand_in.place.clone()), RowOutcome::Damaged(damage))
                    }
                }
            }
        }
        requests
    }

    pub fn keep(&mut self, request: &MarkRequest, mark: Result<Mark, LinkError>) {
        let outcome = mark.map_or_else(RowOutcome::Damaged, |mark| RowOutcome::Marked(Arc::new(mark)));
        self.marks.insert((request.challenge.title.clone(), request.place.clone()), outcome);
    }

    fn mark_of(&self, challenge: &Challenge, hand_in: &HandIn) -> Option<&RowOutcome> {
        self.marks.get(&(challenge.title.clone(), hand_in.place.clone()))
    }

    /// By challenge. Within one, the solved come first and then the accurate, each by the challenge's measure.
    pub fn rows(&self) -> Vec<WallRow> {
        let row = |(index, (hand_in, challenge)): (usize, &(HandIn, Result<usize, RowOutcome>))| {
            let (challenge, outcome) = match challenge.clone().map(|index| &self.challenges[index]) {
                Ok(challenge) => {
                    (Some(challenge.clone()), self.mark_of(challenge, hand_in).cloned().unwrap_or(RowOutcome::Waiting))
                }
                Err(outcome) => (None, outcome),
            };
            WallRow { index, hand_in: hand_in.clone(), challenge, outcome, same_as: Vec::new() }
        };
        let mut rows: Vec<WallRow> = self.hand_ins.iter().enumerate().map(row).collect();
        let mut authors = BTreeMap::<u32, Vec<(usize, String)>>::new();
        for row in &rows {
            row.mark().iter().for_each(|mark| {
                authors.entry(mark.fingerprint).or_default().push((row.index, row.hand_in.name.clone()))
            });
        }
        for row in &mut rows {
            let all = row.mark().and_then(|mark| authors.get(&mark.fingerprint)).into_iter().flatten();
            row.same_as = all.filter(|(_, name)| *name != row.hand_in.name).map(|(_, name)| name.clone()).collect();
            row.same_as.dedup();
        }
        rows.sort_by_cached_key(|row| {
            (self.hand_ins[row.index].1.as_ref().map_or(usize::MAX, |&index| index), row.rank())
        });
        rows
    }

    /// In which a name stays text, whatever it starts with.
    pub fn csv(&self) -> String {
        let line = |row: WallRow| {
            let row = row.printed();
            let number = |count: Option<usize>| count.map(|count| count.to_string()).unwrap_or_default();
            let cells = [
                cell(&row.name),
                cell(&row.challenge.unwrap_or_default()),
                row.solved.to_string(),
                number(row.atoms),
                number(row.neurons),
                number(row.regions),
                row.accuracy.map(|share| share.to_string()).unwrap_or_default(),
                cell(&row.reason.unwrap_or_default()),
                row.damaged.to_string(),
                cell(&row.same_as.join(", ")),
            ];
            cells.join(",") + "\n"
        };
        let header = "name,challenge,solved,atoms,neurons,regions,accuracy,reason,damaged,same_as\n".to_owned();
        for_spreadsheets([header].into_iter().chain(self.rows().into_iter().map(line)).collect())
    }
}

impl WallRow {
    pub fn mark(&self) -> Option<&Mark> {
        if let RowOutcome::Marked(mark) = &self.outcome { Some(mark) } else { None }
    }

    pub fn is_solved(&self) -> bool {
        self.mark().is_some_and(Mark::is_solved)
    }

    /// Why it is not solved.
    pub fn reason(&self) -> Option<String> {
        match &self.outcome {
            RowOutcome::Waiting => Some("it has not been checked yet".to_owned()),
            // A cut takes the name too, so the teacher needs something to search the chat for.
            RowOutcome::Damaged(damage) => Some(format!(
                "{damage}. It starts with #{}",
                &self.hand_in.place[..self.hand_in.place.len().min(SHOWN_START)]
            )),
            RowOutcome::Stray(reason) => Some((*reason).to_owned()),
            RowOutcome::Marked(mark) => {
                let unmet = mark.conditions.iter().position(|condition| !condition.is_met)?;
                let condition = &mark.conditions[unmet];
                Some(if unmet == 0 {
                    condition.found.clone()
                } else {
                    format!("it needs {}, and has {}", condition.wanted, condition.found)
                })
            }
        }
    }

    fn rank(&self) -> (usize, i64, usize) {
        let measure = self.challenge.as_ref().map(|challenge| challenge.goals.measure());
        let cost = self.mark().zip(measure).and_then(|(mark, measure)| Some(measure.cost(mark.count(measure)?)));
        let atoms = self.mark().and_then(|mark| mark.atoms);
        // Few atoms are no feat on other data, or without the accuracy.
        let met =
            self.mark().map_or(0, |mark| 1 + mark.conditions.iter().take(2).take_while(|goal| goal.is_met).count());
        (usize::from(!self.is_solved()) + 3 - met, cost.unwrap_or(i64::MAX), atoms.unwrap_or(usize::MAX))
    }

    pub fn printed(self) -> PrintedRow {
        let blank = Mark::default();
        let mark = self.mark().unwrap_or(&blank);
        PrintedRow {
            challenge: self.challenge.as_ref().map(|challenge| challenge.title.clone()),
            solved: self.is_solved(),
            atoms: mark.atoms,
            neurons: mark.neurons,
            regions: mark.regions,
            accuracy: mark.accuracy,
            reason: self.reason(),
            damaged: matches!(self.outcome, RowOutcome::Damaged(_)),
            name: self.hand_in.name,
            same_as: self.same_as,
        }
    }
}
