//! MNIST in pieces, so that a page loads only what it needs. A piece is one zlib stream: a byte for each image's
//! digit, and then each image's pixels.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::image::{Image, PIXELS};

/// No image is in two sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subset {
    Train,
    Validation,
    Test,
}

impl Subset {
    pub const fn len(self) -> usize {
        match self {
            Self::Train => 50_000,
            Self::Validation => 5_000,
            Self::Test => 10_000,
        }
    }

    /// The pieces that hold its first `count` images.
    pub fn pieces(self, count: usize) -> impl Iterator<Item = Piece> {
        Piece::all().filter(move |piece| piece.set() == self && piece.range().start < count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece(usize);

impl Piece {
    const COUNT: usize = 13;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn set(self) -> Subset {
        match self.0 {
            0..=10 => Subset::Train,
            11 => Subset::Validation,
            _ => Subset::Test,
        }
    }

    /// Its place in its set.
    pub fn range(self) -> Range<usize> {
        match self.0 {
            0 => 0..1000,
            1 => 1000..5000,
            2..=10 => 5000 * (self.0 - 1)..5000 * self.0,
            _ => 0..self.set().len(),
        }
    }

    pub fn file(self) -> String {
        match self.set() {
            Subset::Train => format!("train-{:05}.bin", self.range().start),
            Subset::Validation => "validation.bin".to_owned(),
            Subset::Test => "test.bin".to_owned(),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn pack(digits: &[u8], pixels: &[u8]) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(&[digits, pixels].concat(), 9)
    }

    pub fn unpack(self, bytes: &[u8]) -> Result<Arc<[Image]>, String> {
        let (count, size) = (self.range().len(), self.range().len() * (PIXELS + 1));
        let plain = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(bytes, size).ok();
        let plain = plain.filter(|plain| plain.len() == size && plain[..count].iter().all(|&digit| digit < 10));
        let plain = plain.ok_or_else(|| format!("the images in {} are cut short or damaged", self.file()))?;
        let images = plain[..count].iter().zip(plain[count..].as_chunks().0);
        Ok(images.map(|(&digit, pixels)| Image::new(digit.into(), pixels)).collect())
    }
}

/// The pieces that are at hand.
#[derive(Clone, Default)]
pub struct Library([Option<Arc<[Image]>>; Piece::COUNT]);

impl Library {
    pub fn keep(&mut self, piece: Piece, bytes: &[u8]) -> Result<(), String> {
        self.0[piece.0] = Some(piece.unpack(bytes)?);
        Ok(())
    }

    /// Up to `count` images from the start of a set, as far as they are at hand.
    pub fn first(&self, set: Subset, count: usize) -> Vec<&Image> {
        set.pieces(count).map_while(|piece| self.0[piece.0].as_deref()).flatten().take(count).collect()
    }

    pub fn all(&self, set: Subset) -> Vec<&Image> {
        self.first(set, set.len())
    }
}
