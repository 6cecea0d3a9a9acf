//! One output from many: the margin by which a class beats its rivals.

use serde::{Deserialize, Serialize};

use super::{Classifier, Schema, Ties};
use crate::network::{Activation, Conditions, Layer, Network, NetworkError, NeuronRow, row_difference};

/// How far below 0 a lost tie is put, as a share of its margin's largest term. It is far under what 32-bit models tell
/// apart, and well over the rounding of a margin's network.
const TIE_GAP: f64 = 1.0 / (1_u64 << 44) as f64;
/// A weight with no more significant bits than this was most likely set by hand.
const HAND_SET_BITS: u32 = 12;

/// One class against the others, as places among a classifier's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    /// The class that is True.
    pub class: usize,
    /// Its one rival, or `None` for all the rest.
    pub against: Option<usize>,
}

/// Why a contest cannot be held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ContestError {
    /// A class is not the classifier's, or is its own rival.
    #[error("choose two different classes of the model")]
    Classes,
    /// The margin's network passes a limit.
    #[error(transparent)]
    Network(#[from] NetworkError),
}

impl Contest {
    /// One class against all the rest.
    pub fn of(class: usize) -> Self {
        Self { class, against: None }
    }

    /// The side that a class is on: 1 for True, 0 for False, or `None` if it takes no part.
    pub fn side(self, class: usize) -> Option<usize> {
        (class == self.class || self.against.is_none_or(|rival| rival == class)).then_some((class == self.class).into())
    }

    /// Whether it can be held among so many classes.
    pub(super) fn check(self, classes: usize) -> Result<(), ContestError> {
        let fits = self.class < classes && self.against.is_none_or(|rival| rival < classes && rival != self.class);
        if fits { Ok(()) } else { Err(ContestError::Classes) }
    }

    pub(super) fn rivals(self, classes: usize) -> impl Iterator<Item = usize> {
        (0..classes).filter(move |&other| self.side(other) == Some(0))
    }

    /// The class with each of its rivals.
    fn pairs(self, classes: usize) -> Vec<[usize; 2]> {
        self.rivals(classes).map(|rival| [self.class, rival]).collect()
    }

    /// The names of its False side and its True side.
    pub(crate) fn names(self, classes: &[String]) -> Vec<String> {
        let rest = match self.rivals(classes.len()).collect::<Vec<_>>()[..] {
            [rival] => classes[rival].clone(),
            _ => format!("not {}", classes[self.class]),
        };
        vec![rest, classes[self.class].clone()]
    }
}

impl Classifier {
    /// The classifier of two classes that a contest makes. Its one output is ≥ 0 where the class wins.
    ///
    /// # Errors
    ///
    /// If the classes are not two different ones of this classifier.
    pub fn contest(&self, contest: Contest) -> Result<Self, ContestError> {
        contest.check(self.schema.classes.len())?;
        let schema = Schema { classes: contest.names(&self.schema.classes), ..self.schema.clone() };
        let loses_tie = |pair| self.ties != Ties::Unstated && self.loses_tie(pair);
        Ok(Self::new(schema, leading(&self.network, &[contest.pairs(self.network.classes())], loses_tie)?.margin()?))
    }

    /// A network that gives the same classes with the usual ties, which is how the engines read one.
    pub(crate) fn network_with_usual_ties(&self) -> Result<Network, NetworkError> {
        match self.network.outputs() {
            _ if [Ties::usual(&self.network), Ties::Unstated].contains(&self.ties) => Ok(self.network.clone()),
            1 => self.winning(Contest::of(1))?.margin(),
            _ => {
                let mut layers = self.network.layers().to_vec();
                let last = layers.last_mut().expect("a network has a layer");
                let gap = tie_gap(last.weights.iter().chain(&last.bias));
                last.bias.iter_mut().enumerate().for_each(|(class, bias)| *bias += class as f64 * gap);
                Network::from_layers(layers)
            }
        }
    }

    /// That a contest's class beats each of its rivals.
    pub(super) fn winning(&self, contest: Contest) -> Result<Conditions, NetworkError> {
        self.beating(&[contest.pairs(self.network.classes())])
    }

    /// That in one of some lists of pairs of classes, the first of every pair beats the second.
    pub(super) fn beating(&self, lists: &[Vec<[usize; 2]>]) -> Result<Conditions, NetworkError> {
        leading(&self.network, lists, |pair| self.loses_tie(pair))
    }

    fn loses_tie(&self, [class, rival]: [usize; 2]) -> bool {
        (rival > class) == (self.ties == Ties::Last)
    }
}

/// The network whose one output is ≥ 0 just where a class wins, for several outputs with the usual ties.
pub fn lead_of_class(network: &Network, class: usize) -> Result<Network, NetworkError> {
    leading(network, &[Contest::of(class).pairs(network.classes())], |[class, rival]| rival < class)?.margin()
}

fn leading(
    network: &Network,
    lists: &[Vec<[usize; 2]>],
    loses_tie: impl Fn([usize; 2]) -> bool,
) -> Result<Conditions, NetworkError> {
    let follows_relu = |layers: &[Layer]| layers.last().is_some_and(|last| last.activation == Activation::Relu);
    let mut hidden = network.layers().to_vec();
    if lists.concat().len() > 1 && !follows_relu(network.hidden()) {
        hidden = network.folded()?.layers().to_vec();
    }
    let last = hidden.pop().expect("a network has a layer");
    let score = |class: usize| match class.checked_sub(network.classes() - last.width()) {
        Some(output) => [last.row(output), &[last.bias[output]]].concat(),
        None => vec![0.0; last.inputs() + 1],
    };
    let margin = |&[class, rival]: &[usize; 2]| -> NeuronRow {
        let mut margin = row_difference(&score(class), &score(rival));
        if loses_tie([class, rival]) && may_tie(&margin) {
            margin[last.inputs()] -= tie_gap(&margin);
        }
        margin
    };
    Ok(Conditions { clauses: lists.iter().map(|pairs| pairs.iter().map(margin).collect()).collect(), hidden })
}

/// Whether a margin may be 0 on a whole region. That takes a bias of 0, or terms that cancel, which trained weights do
/// not. Any other margin is left to the last bit as the model has it.
fn may_tie(margin: &[f64]) -> bool {
    let mut sizes: Vec<f64> = margin.iter().map(|term| term.abs()).filter(|&size| size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    let is_short = |size: &f64| size.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - HAND_SET_BITS;
    margin.last() == Some(&0.0) || sizes.iter().any(is_short) || sizes.windows(2).any(|pair| pair[0] == pair[1])
}

/// A power of two, so that it adds few bits to a proof.
fn tie_gap<'a>(terms: impl IntoIterator<Item = &'a f64>) -> f64 {
    let largest = terms.into_iter().fold(0.0, |largest, term| term.abs().max(largest));
    libm::scalbn(TIE_GAP, libm::frexp(largest).1)
}
