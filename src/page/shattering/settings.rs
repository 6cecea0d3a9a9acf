//! All that a user sets in the Shattering view, and its link. A later release may only add fields that have defaults.

use serde::{Deserialize, Serialize};

use super::{Dots, HostWidths, Labelling, MaassOrder, TablePoint};
use crate::io::link::{LinkError, invalid, seal_json, unseal_json};

const PREFIX: &str = "shattering.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShatteringSettings {
    pub table: Labelling,
    pub picked: TablePoint,
    pub dots: Dots,
    pub dot_labels: usize,
    pub widths: HostWidths,
}

impl Default for ShatteringSettings {
    fn default() -> Self {
        let table = Labelling::random(MaassOrder::of(4).expect("4 is a power of two"), 1);
        let picked = table.order().spots().find(|&spot| spot.p > 0 && table.label(spot)).unwrap_or_default();
        Self { table, picked, dots: Dots::default(), dot_labels: 0b101, widths: HostWidths::default() }
    }
}

impl ShatteringSettings {
    pub fn set_table(&mut self, table: Labelling) {
        (self.picked, self.table) = (self.picked.within(table.order()), table);
    }

    /// Keeps the labels that still have a dot, unless there is a labelling that no line fits to show.
    pub fn set_dot_count(&mut self, count: usize) {
        self.dots.resize(count);
        let failing = self.dots.labellings().find(|&labels| self.dots.line(labels).is_none());
        self.dot_labels = failing.unwrap_or(self.dot_labels % self.dots.labellings().end);
    }

    /// The fragment, without its "#".
    pub fn link(&self) -> String {
        seal_json(PREFIX, self)
    }

    /// `None` for a fragment that holds no settings, such as the view's bare name.
    pub fn from_link(fragment: &str) -> Option<Result<Self, LinkError>> {
        Some(Self::unsealed(fragment.strip_prefix(PREFIX)?))
    }

    fn unsealed(sealed: &str) -> Result<Self, LinkError> {
        let settings: Self = unseal_json(sealed)?;
        if settings.picked != settings.picked.within(settings.table.order()) {
            Err(invalid("its picked point is outside its table"))
        } else if !settings.dots.labellings().contains(&settings.dot_labels) {
            Err(invalid("it has more labels than dots"))
        } else {
            Ok(settings)
        }
    }
}
