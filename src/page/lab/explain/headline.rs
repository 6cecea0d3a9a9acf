//! The sentence at the top of the page, and the note under the circuit.

use crate::analysis::{Claim, Finding, Origin, PlaneTerms, Strength};
use crate::base::text::{counted, grouped, leaves, percent, sentence};
use crate::network::Network;
use crate::page::lab::frame::{Frame, ShownCircuit};

impl ShownCircuit {
    /// What a short circuit keeps of the network.
    pub fn short_note(&self) -> String {
        let lines = counted(self.atoms(), "line");
        match self.redrawing.as_ref().map_or(self.changed_points.len(), |all| all.changed_points) {
            0 => format!("With {lines}, every point keeps its label."),
            count => format!("With {lines}, {} would change label.", counted(count, "point")),
        }
    }
}

/// The caption of the network's diagram.
pub fn layers_note(network: &Network) -> String {
    let widths = network.hidden_widths();
    format!("{} in {}.", counted(widths.iter().sum::<usize>(), "neuron"), counted(widths.len(), "layer"))
}

impl Frame {
    /// What may be claimed of the circuit.
    pub fn claim(&self) -> Claim {
        let Ok(shown) = self.shown() else {
            let sentence = "Its circuit is out of reach.".to_owned();
            return Claim { sentence, badge: "not verified".to_owned(), strength: Strength::Unchecked };
        };
        self.claim_of(&shown.finding)
    }

    /// What may be claimed of a circuit for the class on show.
    pub fn claim_of(&self, finding: &Finding) -> Claim {
        let units = &self.question.units;
        let subject = match self.question.has_several_classes() {
            true => &format!("Class {}", units.class_name(self.question.class)),
            false if units.is_picture => "Its picture",
            false => "It",
        };
        Claim::in_terms(finding, PlaneTerms { subject, is_on_line: units.has_one_input })
    }

    /// What may be claimed of the circuits of all its classes, which have so many lines between them.
    pub fn claim_of_classes(&self, findings: &[Finding], lines: usize) -> Claim {
        let units = &self.question.units;
        let subject = &format!("Its {} {}", findings.len(), if units.is_picture { "colours" } else { "classes" });
        Claim::of_classes(findings, lines, PlaneTerms { subject, is_on_line: units.has_one_input })
    }

    /// The network's size in parameters and regions.
    pub fn full_size_note(&self) -> String {
        let regions =
            self.structure().map(|structure| format!(" and {}.", counted(structure.counts[0], "linear region")));
        self.size_note().replace('.', regions.as_deref().unwrap_or("."))
    }

    /// What the page says before its claim.
    pub fn size_note(&self) -> String {
        format!("This network has {}.", counted(self.question.network.parameter_count(), "parameter"))
    }

    /// Σ and Σ₀ in plain words.
    pub fn regions_note(&self) -> String {
        let Some(&[regions, boundary]) = self.structure().map(|structure| &structure.counts) else {
            return String::new();
        };
        let (units, boundary) = (&self.question.units, grouped(boundary));
        match units.has_several_classes() {
            true => format!(
                "The border of {} crosses {boundary} of {}: Σ₀.",
                units.class_name(self.question.class),
                counted(regions, "region")
            ),
            false if units.has_one_input => {
                format!("N crosses 0 on {boundary} of {}: Σ₀.", counted(regions, "straight piece"))
            }
            false => format!("The boundary crosses {boundary} of {}: Σ₀.", counted(regions, "region")),
        }
    }

    /// The size of the circuit on show, how it was made, and what it gets wrong.
    pub fn circuit_note(&self) -> String {
        let shown = match self.shown() {
            Ok(shown) => shown,
            Err(limit) if self.question.data.train.is_empty() => {
                return sentence(limit) + " Or choose smaller ranges under Your files.";
            }
            Err(limit) if self.structure().is_none() => return sentence(limit) + " The shading is from pixel centres.",
            Err(limit) => return sentence(limit),
        };
        let size = shown.finding.circuit().size();
        let mut note = format!("{} and {}", counted(size.atoms, "atom"), counted(size.gates, "gate"));
        note += &match *shown.finding.origin() {
            Origin::Minimal
                if size.atoms == 0 && self.structure().is_some_and(|s| !s.regions.on_boundary.is_empty()) =>
            {
                ". N only touches 0, on a set of no area. That is enough to put regions in Σ₀.".to_owned()
            }
            Origin::Minimal => ". No exact circuit has fewer atoms.".to_owned(),
            Origin::Paper { raw_leaves, repairs: 0 } => {
                format!(", simplified from Algorithm 2's {}.", leaves(raw_leaves))
            }
            Origin::Paper { raw_leaves, repairs } => format!(
                ". Theorem 2 fails here: Algorithm 2's {} mislabel an area, so {} had to be added to Σ₀ as a repair.",
                leaves(raw_leaves),
                counted(repairs, "state")
            ),
            Origin::Grid { raw_leaves, .. } => {
                format!(", from Algorithm 2's {} over the grid's Σ₀.", leaves(raw_leaves))
            }
            Origin::Approximate if self.question.simplify == 0 => ", refitted to the training points.".to_owned(),
            Origin::Approximate | Origin::Edited | Origin::Points(_) => ".".to_owned(),
        };
        note + &self.harm(shown)
    }

    fn harm(&self, shown: &ShownCircuit) -> String {
        let Some([train, test]) = shown.accuracy else { return String::new() };
        let area = match shown.finding.mislabelled_share().unwrap_or_default() {
            0.0 => "an area outside the box".to_owned(),
            share => format!("{} of the box", percent(share)),
        };
        // One class's circuit has no accuracy to set beside that of the whole network.
        if self.question.data.test.is_empty() || self.question.has_several_classes() {
            return format!(" It differs from the network on {area}.");
        }
        format!(
            " It differs from the network on {area} and on {}. Accuracy: train {} → {}, test {} → {}.",
            counted(shown.changed_points.len(), "training point"),
            percent(self.answer.train.accuracy),
            percent(train),
            percent(self.answer.test.accuracy),
            percent(test),
        )
    }
}
