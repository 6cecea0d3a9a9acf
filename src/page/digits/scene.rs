//! The ready scenes. Their names are in links, so neither they nor their weights can change.

use super::{DigitsModel, DigitsSetup};
use crate::io::link::crc32;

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

pub struct SceneFacts {
    pub title: &'static str,
    pub figure: &'static str,
    pub moral: &'static str,
    /// The CRC-32 of its parameters.
    checksum: u32,
}

impl DigitsScene {
    pub const ALL: [Self; 3] = [Self::Readable, Self::Roundabout, Self::Memorised];

    /// The scene that a model is, however it was come by.
    pub fn of(model: &DigitsModel) -> Option<Self> {
        let checksum = crc32(bytemuck::cast_slice(&model.network.parameters()));
        let scene = Self::ALL.into_iter().find(|scene| scene.facts().checksum == checksum)?;
        (*model == DigitsModel::new(scene.setup(), model.network.clone())).then_some(scene)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scene| scene.name() == name)
    }

    pub fn name(self) -> String {
        self.facts().title.to_lowercase()
    }

    pub fn file(self) -> String {
        format!("{}.json", self.name())
    }

    pub fn facts(self) -> SceneFacts {
        let (title, figure, checksum) = match self {
            Self::Memorised => ("Memorised", "After the paper's Figure 3b", 0xb01b_7ed2),
            Self::Readable => ("Readable", "After the paper's Figure 3a", 0x0011_9304),
            Self::Roundabout => ("Roundabout", "After the paper's Figure 6", 0x4162_9d2d),
        };
        let moral = match self {
            Self::Memorised => "A deep network with few images to learn from.",
            Self::Readable => "With many images, its gates stand for groups of digits, which nobody asked for.",
            Self::Roundabout => "Another seed takes a detour: some gates let 0s in, and others have to keep them out.",
        };
        SceneFacts { title, figure, moral, checksum }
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
