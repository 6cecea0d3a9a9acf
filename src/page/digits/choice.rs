//! Which of a network's circuits is on show, and how a link says so. See docs/formats.md.

use super::saved::PREFIX;

const SHORT: &str = "short";

/// The pages of the panel beside the exact circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum InspectorTab {
    #[default]
    Gate,
    Diagnose,
    Repair,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DigitCircuitChoice {
    /// With at most so many atoms, or at its usual size.
    Short(Option<usize>),
    Exact,
}

impl DigitCircuitChoice {
    /// A link's choice, and the link without it. A fragment that is no link has none.
    pub fn split(fragment: &str) -> Option<(Self, String)> {
        let rest = fragment.strip_prefix(PREFIX)?;
        let short = || {
            let (size, network) = rest.strip_prefix(SHORT)?.split_once('.')?;
            let atoms = if size.is_empty() { None } else { Some(size.strip_prefix('-')?.parse().ok()?) };
            Some((Self::Short(atoms), format!("{PREFIX}{network}")))
        };
        short().or_else(|| Some((Self::Exact, fragment.to_owned())))
    }

    /// A fragment with this choice in the place of its own. One that is no link stays as it is.
    pub fn in_link(self, fragment: &str) -> String {
        let Some((_, plain)) = Self::split(fragment) else { return fragment.to_owned() };
        let network = &plain[PREFIX.len()..];
        match self {
            Self::Short(None) => format!("{PREFIX}{SHORT}.{network}"),
            Self::Short(Some(atoms)) => format!("{PREFIX}{SHORT}-{atoms}.{network}"),
            Self::Exact => plain,
        }
    }
}
