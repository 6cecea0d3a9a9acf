//! What an analysis gives: counts of regions, and circuits with what is known of them.

use serde::{Deserialize, Serialize};

use super::doubt::Doubt;
use crate::base::geometry::Scope;
use crate::circuit::{Atom, Circuit};
use crate::network::{Cuboid, States};

/// A way to build a network's circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// Algorithm 2 over the exact Σ₀
    Paper,
    /// Only the flat pieces of the decision boundary
    #[default]
    Minimal,
    /// Algorithm 2 over the Σ₀ of a grid
    Grid,
}

/// How a circuit was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Minimal,
    Paper {
        /// Algorithm 2's leaves, before any repair or simplification.
        raw_leaves: usize,
        /// States that had to be added to Σ₀.
        repairs: usize,
    },
    Grid {
        side: usize,
        raw_leaves: usize,
        /// What the grid saw.
        seen: RegionCounts,
        /// States of the exact Σ₀ that it did not.
        missed: usize,
        /// Of the data points that the analysis was given, those on which the circuit differs from the network.
        changed_points: usize,
    },
    /// Grown on so many data points.
    Points(usize),
    /// The minimal circuit with some branches cut.
    Approximate,
    Edited,
}

/// |Σ| and Σ₀, before any repair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionCounts {
    pub regions: usize,
    pub boundary: States,
}

/// What is known of a network in some scope, apart from any circuit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// n₀, for capacity.
    pub inputs: usize,
    pub parameters: usize,
    /// The box. For the whole plane, it is only where areas are measured.
    pub bounds: Option<Cuboid>,
    pub scope: Scope,
    /// Of the first ReLU layer, if the geometry was done in a space of that many dimensions.
    pub rank: Option<usize>,
    /// Exact, unless the regions were out of reach.
    pub counts: Option<RegionCounts>,
    /// Σ₀, if the pruned search found it without Σ.
    pub pruned_boundary: Option<States>,
}

impl Overview {
    /// Σ₀, by whichever search found it.
    pub fn boundary(&self) -> Option<&States> {
        self.counts.as_ref().map(|counts| &counts.boundary).or(self.pruned_boundary.as_ref())
    }
}

/// Whether a circuit gives its network's label all over its scope, up to sets of no volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It does.
    Verified,
    /// It gives another label somewhere.
    Differs,
    /// It is not known. Rounding may have decided the comparison, or the finding was read back from text.
    #[default]
    Unchecked,
}

/// The numbers in which a circuit was compared with its network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arithmetic {
    F64,
    Exact,
}

/// An atom in whole numbers, written in decimal: a positive multiple of the network's own map.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactAtom {
    pub weights: Vec<String>,
    pub bias: String,
}

/// A circuit that was compared with its network, and the outcome.
///
/// Only that comparison gives a verdict. A finding can be serialised, but it is read back as
/// [`Unchecked`](Verdict::Unchecked), since the text may have been changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    circuit: Circuit,
    origin: Origin,
    scope: Scope,
    // The page's own modules read findings from each other, and from nowhere else.
    #[cfg_attr(not(all(target_arch = "wasm32", any(feature = "page", feature = "worker"))), serde(skip_deserializing))]
    verdict: Verdict,
    /// The mislabelled share of the box, which only the plane engine measures.
    mislabelled_share: Option<f64>,
    arithmetic: Arithmetic,
    /// For each atom in turn, if the arithmetic is exact. They are long, and stay with whoever found them.
    #[serde(skip)]
    exact_atoms: Vec<ExactAtom>,
}

impl Finding {
    /// The circuit, whose atoms take the network's inputs.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// Where the circuit was compared with the network.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Whether the two are equal there.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether they were found equal in exact arithmetic. That holds for the exact maps that the atoms came from,
    /// which [`Self::circuit`] has rounded to 64-bit numbers.
    pub fn is_proven(&self) -> bool {
        self.verdict == Verdict::Verified && self.arithmetic == Arithmetic::Exact
    }
}

impl Finding {
    pub(super) fn new(circuit: Circuit, origin: Origin, scope: Scope, is_exact: bool) -> Self {
        let verdict = if is_exact { Verdict::Verified } else { Verdict::Differs };
        Self {
            circuit,
            origin,
            scope,
            verdict,
            mislabelled_share: None,
            arithmetic: Arithmetic::F64,
            exact_atoms: Vec::new(),
        }
    }

    pub(super) fn in_plane(circuit: Circuit, origin: Origin, scope: Scope, is_exact: bool, share: f64) -> Self {
        Self { mislabelled_share: Some(share), ..Self::new(circuit, origin, scope, is_exact) }
    }

    /// Withdraws a verdict of equality if rounding may have decided it.
    pub(super) fn unless_in(self, doubt: Doubt) -> Self {
        if doubt == Doubt::Near && self.is_exact() { Self { verdict: Verdict::Unchecked, ..self } } else { self }
    }

    pub(super) fn with_exact_atoms(self, exact_atoms: Vec<ExactAtom>) -> Self {
        Self { arithmetic: Arithmetic::Exact, exact_atoms, ..self }
    }

    /// The same, worded as one of the plane engine's, with the share of the box that differs.
    pub(super) fn into_planar(self, scope: Scope, share: f64) -> Self {
        Self { scope, mislabelled_share: Some(if self.is_exact() { 0.0 } else { share }), ..self }
    }

    pub(crate) fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    pub(crate) fn exact_atoms(&self) -> &[ExactAtom] {
        &self.exact_atoms
    }

    /// Whether it claims to be the network, and has no proof yet.
    pub(crate) fn awaits_proof(&self) -> bool {
        matches!(self.origin, Origin::Minimal | Origin::Paper { .. }) && !self.differs() && !self.is_proven()
    }

    pub(crate) fn differs(&self) -> bool {
        self.verdict == Verdict::Differs
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.verdict == Verdict::Verified
    }

    /// Whether it is of the plane engine, whose atoms are straight lines.
    pub(crate) fn is_planar(&self) -> bool {
        self.mislabelled_share.is_some()
    }

    /// The mislabelled share of the box, if it is known.
    pub(crate) fn mislabelled_share(&self) -> Option<f64> {
        self.mislabelled_share.or(self.is_exact().then_some(0.0))
    }

    /// The same finding of the same network, after a change of the inputs' units.
    pub(crate) fn in_units(&self, convert: impl Fn(&Atom) -> Atom) -> Self {
        Self { circuit: self.circuit.with_atoms(convert), exact_atoms: Vec::new(), ..self.clone() }
    }
}
