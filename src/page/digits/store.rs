//! MNIST in pieces, so that a page loads only what it needs. A piece is one zlib stream: a byte for each image's
//! digit, and then each image's pixels.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::DigitsError;
use super::image::{DigitImage, PIXELS};

/// The training and validation images that are loaded to show the exact circuit. More come when training or the user asks.
pub const FIRST_IMAGES: [usize; 2] = [5000, ImageSet::Validation.size()];
/// Those that the view opens on.
pub const PREVIEW_IMAGES: [usize; 2] = [1000, 2000];

/// The opening scene's linear layer on the first training images that a preview lacks, as a zlib stream of f64s. Its
/// short circuits need no more of those images, whose pixels are three times as large.
pub const OUTPUTS_FILE: &str = "readable-outputs.bin";

pub fn unpack_outputs(bytes: &[u8]) -> Result<Vec<f64>, DigitsError> {
    let plain = miniz_oxide::inflate::decompress_to_vec_zlib(bytes);
    Ok(bytemuck::pod_collect_to_vec(&plain.map_err(|_| DigitsError::DamagedImages(OUTPUTS_FILE.to_owned()))?))
}

/// No image is in two sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageSet {
    Train,
    Validation,
    Test,
}

impl ImageSet {
    /// How many images it has.
    pub const fn size(self) -> usize {
        match self {
            Self::Train => 50_000,
            Self::Validation => 5_000,
            Self::Test => 10_000,
        }
    }

    /// The pieces that hold its first `count` images.
    pub fn pieces(self, count: usize) -> impl Iterator<Item = ImageChunk> {
        ImageChunk::all().filter(move |piece| piece.set() == self && piece.range().start < count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageChunk(usize);

impl ImageChunk {
    const COUNT: usize = 14;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn set(self) -> ImageSet {
        match self.0 {
            0..=10 => ImageSet::Train,
            11 | 12 => ImageSet::Validation,
            _ => ImageSet::Test,
        }
    }

    /// Its place in its set.
    pub fn range(self) -> Range<usize> {
        match self.0 {
            0 => 0..1000,
            1 => 1000..5000,
            2..=10 => 5000 * (self.0 - 1)..5000 * self.0,
            11 => 0..2000,
            12 => 2000..5000,
            _ => 0..self.set().size(),
        }
    }

    pub fn file(self) -> String {
        match self.set() {
            ImageSet::Train => format!("train-{:05}.bin", self.range().start),
            ImageSet::Validation => format!("validation-{:04}.bin", self.range().start),
            ImageSet::Test => "test.bin".to_owned(),
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn pack(digits: &[u8], pixels: &[u8]) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(&[digits, pixels].concat(), 9)
    }

    pub fn unpack(self, bytes: &[u8]) -> Result<Arc<[DigitImage]>, DigitsError> {
        let count = self.range().len();
        let size = self.range().len() * (PIXELS + 1);
        let plain = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(bytes, size).ok();
        let plain = plain.filter(|plain| plain.len() == size && plain[..count].iter().all(|&digit| digit < 10));
        let plain = plain.ok_or_else(|| DigitsError::DamagedImages(self.file()))?;
        let images = plain[..count].iter().zip(plain[count..].as_chunks().0);
        Ok(images.map(|(&digit, pixels)| DigitImage::new(digit.into(), pixels)).collect())
    }
}

/// The pieces that are at hand.
#[derive(Clone, Default)]
pub struct ImageStore([Option<Arc<[DigitImage]>>; ImageChunk::COUNT]);

impl ImageStore {
    pub fn keep(&mut self, piece: ImageChunk, bytes: &[u8]) -> Result<(), DigitsError> {
        self.0[piece.0] = Some(piece.unpack(bytes)?);
        Ok(())
    }

    /// Up to `count` images from the start of a set, as far as they are at hand.
    pub fn first(&self, set: ImageSet, count: usize) -> Vec<&DigitImage> {
        set.pieces(count).map_while(|piece| self.0[piece.0].as_deref()).flatten().take(count).collect()
    }

    pub fn all(&self, set: ImageSet) -> Vec<&DigitImage> {
        self.first(set, set.size())
    }

    /// A validation image of a digit. They come round again.
    pub fn example(&self, digit: usize, place: usize) -> Option<DigitImage> {
        self.all(ImageSet::Validation).into_iter().filter(|image| image.digit == digit).cycle().nth(place).cloned()
    }
}
