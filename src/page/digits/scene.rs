//! The ready scenes. Their names are in links, so neither they nor their weights can change.

use super::setup::DigitsSetup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum DigitsScene {
    /// After Figure 3b: ArchIII behind a linear layer of 4, on 1,000 images
    Memorised,
    /// After Figure 3a: ArchI behind a linear layer of 6, on 50,000 images
    Readable,
    /// After Figure 6: the same with another seed
    Roundabout,
}

impl DigitsScene {
    pub const ALL: [Self; 3] = [Self::Readable, Self::Roundabout, Self::Memorised];

    pub fn name(self) -> &'static str {
        match self {
            Self::Memorised => "memorised",
            Self::Readable => "readable",
            Self::Roundabout => "roundabout",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scene| scene.name() == name)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Memorised => "Memorised",
            Self::Readable => "Readable",
            Self::Roundabout => "Roundabout",
        }
    }

    pub fn figure(self) -> &'static str {
        match self {
            Self::Memorised => "After the paper's Figure 3b",
            Self::Readable => "After the paper's Figure 3a",
            Self::Roundabout => "After the paper's Figure 6",
        }
    }

    pub fn moral(self) -> &'static str {
        match self {
            Self::Memorised => "A deep network with few images to learn from.",
            Self::Readable => "With many images, its gates stand for groups of digits, which nobody asked for.",
            Self::Roundabout => "Another seed takes a detour: some gates let 0s in, and others have to keep them out.",
        }
    }

    pub fn file(self) -> String {
        format!("{}.json", self.name())
    }

    /// As in the paper, the seeds were picked for circuits that make their point on one screen.
    pub fn setup(self) -> DigitsSetup {
        match self {
            Self::Memorised => DigitsSetup::overfit(101),
            Self::Readable => DigitsSetup::well_fed(107),
            Self::Roundabout => DigitsSetup::well_fed(113),
        }
    }
}
