//! The only place that words what a [`Finding`] shows.

use super::{Explanation, Finding, Origin, Verdict};
use crate::base::geometry::Scope;
use crate::base::text::{counted, grouped, leaves, truth};
use crate::circuit::Node;

const NOT_VERIFIED: &str = "not verified";

/// What may be said of a circuit.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// "This network is exactly an AND/OR circuit of 41 linear classifiers, for every possible input." In the plane
    /// it follows a sentence about the network, and starts with "It".
    pub sentence: String,
    /// "verified on the whole space"
    pub badge: String,
    pub strength: Strength,
}

/// How much a badge promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Proven,
    Verified,
    /// Agreeing on some points is no proof, and does not get a proof's tick.
    OnPoints,
    Differs,
    Unchecked,
}

impl Strength {
    fn of(finding: &Finding) -> Self {
        match finding.verdict() {
            Verdict::Unchecked => Self::Unchecked,
            Verdict::Differs => Self::Differs,
            _ if finding.scope() == Scope::Points => Self::OnPoints,
            _ if finding.is_proven() => Self::Proven,
            _ => Self::Verified,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Proven | Self::Verified => {
                "“Verified” means that circuit and network were compared on every region in 64-bit numbers, and “proven” that this was done again with no rounding at all."
            }
            Self::OnPoints => "Circuit and network were compared on these points, and nowhere else.",
            Self::Differs => "Circuit and network give different labels on some inputs.",
            Self::Unchecked => "The comparison met a limit, or rounding may have decided it.",
        }
    }
}

/// The words for a finding of the plane engine's.
#[derive(Clone, Copy)]
pub struct PlaneTerms<'a> {
    /// What the circuit is said to be, such as "It" or "Class B".
    pub subject: &'a str,
    /// Whether only the first input counts, so that atoms are thresholds.
    pub is_on_line: bool,
}

impl PlaneTerms<'_> {
    const USUAL: Self = Self { subject: "It", is_on_line: false };

    fn atom(self) -> &'static str {
        if self.is_on_line { "threshold" } else { "straight line" }
    }

    fn place(self, finding: &Finding) -> String {
        match finding.scope() {
            Scope::Plane if self.is_on_line => "on the whole line".to_owned(),
            _ if self.is_on_line => "in this range".to_owned(),
            _ => place(finding),
        }
    }
}

impl Claim {
    pub fn of(finding: &Finding) -> Self {
        Self::in_terms(finding, PlaneTerms::USUAL)
    }

    pub fn in_terms(finding: &Finding, terms: PlaneTerms) -> Self {
        let (sentence, badge) = match finding.verdict() {
            Verdict::Unchecked => {
                let subject = if finding.is_planar() { terms.subject } else { "This network" };
                (format!("{subject} appears to be {}.", what_it_is(finding, terms)), NOT_VERIFIED.to_owned())
            }
            _ if finding.is_planar() => in_plane(finding, terms),
            _ => in_space(finding),
        };
        Self { sentence, badge, strength: Strength::of(finding) }
    }

    /// For the circuits of all of a network's classes, which have so many `lines` between them. It is as strong as
    /// the weakest.
    pub fn of_classes(findings: &[Finding], lines: usize, terms: PlaneTerms) -> Self {
        let weakest = findings.iter().min_by_key(|finding| (finding.is_exact(), finding.is_proven()));
        let (are, badge, strength) = match weakest.filter(|weakest| weakest.is_exact()) {
            Some(weakest) => {
                ("are exactly", format!("{} {}", strong_word(weakest), terms.place(weakest)), Strength::of(weakest))
            }
            None => ("appear to be", NOT_VERIFIED.to_owned(), Strength::Unchecked),
        };
        let sentence = format!("{} {are} AND/OR circuits of {} in all.", terms.subject, counted(lines, terms.atom()));
        Self { sentence, badge, strength }
    }

    /// The same for a circuit of the inputs that meet a question.
    pub fn of_set(finding: &Finding) -> Self {
        let are = if finding.is_exact() { "are exactly" } else { "appear to be" };
        let what = what_it_is(finding, PlaneTerms::USUAL);
        Self { sentence: format!("In this box, those inputs {are} {what}."), ..Self::of(finding) }
    }
}

fn in_plane(finding: &Finding, terms: PlaneTerms) -> (String, String) {
    let what = what_it_is(finding, terms);
    let (subject, place) = (terms.subject, terms.place(finding));
    let strength = strong_word(finding);
    match (finding.origin(), finding.is_exact()) {
        (Origin::Edited, true) => {
            (format!("Even after your edit, it is exactly {what}."), format!("edited, and {strength} {place}"))
        }
        (_, true) => (format!("{subject} is exactly {what}."), format!("{strength} {place}")),
        (Origin::Edited, false) => ("The edited circuit is no longer this network.".into(), "edited".into()),
        (Origin::Grid { .. }, false) => {
            ("The circuit built from the grid is not quite this network.".into(), format!("differs {place}"))
        }
        (_, false) => (format!("{subject} is roughly {what}."), "approximate".into()),
    }
}

fn in_space(finding: &Finding) -> (String, String) {
    let what = what_it_is(finding, PlaneTerms::USUAL);
    let place = place(finding);
    let sentence = match (finding.is_exact(), finding.scope(), finding.origin()) {
        (false, Scope::Cover, _) => "This circuit differs from the network in or around this box.".to_owned(),
        (false, ..) => format!("This circuit is not quite the network {place}."),
        (true, _, &Origin::Points(count)) => {
            format!("On these {}, this network agrees with {what}. Elsewhere it may not.", counted(count, "point"))
        }
        (true, Scope::Space, _) => format!("This network is exactly {what}, for every possible input."),
        (true, ..) => format!("In this box, this network is exactly {what}."),
    };
    (sentence, format!("{} {place}", if finding.is_exact() { strong_word(finding) } else { "differs somewhere" }))
}

fn strong_word(finding: &Finding) -> &'static str {
    if finding.is_proven() { "proven" } else { "verified" }
}

fn place(finding: &Finding) -> String {
    match (finding.scope(), finding.origin()) {
        (_, &Origin::Points(count)) => format!("on these {} only", counted(count, "point")),
        (Scope::Plane, _) => "on the whole plane".to_owned(),
        (Scope::Space, _) => "on the whole space".to_owned(),
        _ => "in this box".to_owned(),
    }
}

fn what_it_is(finding: &Finding, terms: PlaneTerms) -> String {
    let circuit = finding.circuit();
    let size = circuit.size();
    let noun = if finding.is_planar() { terms.atom() } else { "linear classifier" };
    let atoms = counted(size.atoms, noun);
    match circuit.node(circuit.root()) {
        _ if size.atoms == 0 => format!("the constant {}", truth(circuit.label(&[]))),
        Node::Atom(_) => format!("one {noun}"),
        Node::Gate(op, _) if size.gates == 1 => format!("an {} of {atoms}", op.name()),
        Node::Gate(..) => format!("an AND/OR circuit of {atoms}"),
    }
}

impl Explanation {
    /// How the circuit was made, and why if it is not the one that was asked for.
    pub fn note(&self) -> String {
        let why = self.fallback.as_ref().map(|limit| {
            let wanted = match self.finding.origin() {
                Origin::Paper { .. } => "The minimal circuit",
                Origin::Minimal => "The paper's circuit",
                _ => "An exact circuit",
            };
            format!("{wanted} is out of reach, as {limit}. ")
        });
        why.unwrap_or_default() + &self.how_it_was_made()
    }

    fn how_it_was_made(&self) -> String {
        match self.finding.origin() {
            Origin::Paper { raw_leaves, repairs: 0 } => {
                format!("This is the paper's circuit, simplified from Algorithm 2's {}.", leaves(*raw_leaves))
            }
            Origin::Paper { raw_leaves, repairs } => format!(
                "This is the paper's circuit, simplified from Algorithm 2's {}. Σ₀ was not enough: {} had to be added as a repair.",
                leaves(*raw_leaves),
                counted(*repairs, "state")
            ),
            Origin::Minimal => {
                "This is the minimal circuit: each atom is a flat piece of the decision boundary.".to_owned()
            }
            Origin::Grid { side, seen, missed, changed_points, .. } => {
                let exact = self.overview.counts.as_ref().map_or(0, |counts| counts.boundary.len());
                let found = format!(
                    "A grid of {side} points a side saw {} and missed {} of the {}.",
                    counted(seen.regions, "region"),
                    grouped(missed),
                    counted(exact, "boundary state")
                );
                match changed_points {
                    0 => found,
                    _ => {
                        format!("{found} Its circuit changes the label of {}.", counted(*changed_points, "data point"))
                    }
                }
            }
            Origin::Points(_) => "This circuit was grown on the data points, and checked on each.".to_owned(),
            Origin::Approximate | Origin::Edited => String::new(),
        }
    }
}
