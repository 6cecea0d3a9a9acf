//! A small picture of classes, from which points are drawn.

mod colours;

use serde::{Deserialize, Serialize};

use super::{Data, DataSpec, MAX_LAB_CLASSES, Units};
use crate::base::geometry::Bounds;

/// The cells along a side.
const SIDE: usize = 64;
const BOUNDS: Bounds = Bounds { min: [-4.0; 2], max: [4.0; 2] };
const MAX_NAME_BYTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum PictureError {
    #[error("the picture has just one colour, so there is nothing to tell apart")]
    OneColour,
    #[error("the picture is not 64 by 64 cells of 2 to 6 classes")]
    Malformed,
}

/// A square of cells, each of one class. Nothing else is kept of the image that it was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassPicture {
    /// Such as "the letter A".
    pub name: String,
    /// Each cell's class as a digit, row by row from the top.
    cells: String,
    /// Each class's red, green and blue. With none, the classes are False and True.
    colours: Vec<[u8; 3]>,
}

impl ClassPicture {
    /// The side of an image that gives each cell 16 pixels to vote on its class.
    pub const IMAGE_SIDE: usize = 4 * SIDE;

    /// From an image's pixels, row by row. Its colours become classes, the commonest first. If it has a background, that
    /// fills it up to a square. Otherwise it is stretched.
    pub fn of_image(name: String, pixels: &[[u8; 4]], width: usize) -> Result<Self, PictureError> {
        let height = pixels.len().checked_div(width).filter(|&height| height > 0).ok_or(PictureError::Malformed)?;
        let (colours, classes) = colours::classified(&pixels[..width * height], width);
        let edge: Vec<usize> = (0..width)
            .flat_map(|column| [column, (height - 1) * width + column])
            .chain((0..height).flat_map(|row| [row * width, row * width + width - 1]))
            .map(|pixel| classes[pixel])
            .collect();
        let ground =
            (0..colours.len()).find(|&class| 4 * edge.iter().filter(|&&found| found == class).count() > 3 * edge.len());
        let class_at = |across: usize, down: usize| {
            let [column, row] = [(across, width), (down, height)].map(|(place, size)| {
                let longest = if ground.is_some() { width.max(height) } else { size };
                (place * longest / Self::IMAGE_SIDE).checked_sub((longest - size) / 2).filter(|&pixel| pixel < size)
            });
            column.zip(row).map_or(ground.unwrap_or_default(), |(column, row)| classes[row * width + column])
        };
        let winner = |cell: usize| {
            let mut votes = [0; MAX_LAB_CLASSES];
            (0..16).for_each(|vote| votes[class_at(cell % SIDE * 4 + vote % 4, cell / SIDE * 4 + vote / 4)] += 1);
            (0..MAX_LAB_CLASSES).max_by_key(|&class| votes[class]).unwrap_or_default()
        };
        let winners: Vec<usize> = (0..SIDE * SIDE).map(winner).collect();
        // A colour of thin lines alone may win no cell.
        let kept: Vec<usize> = (0..colours.len()).filter(|class| winners.contains(class)).collect();
        let digit = |winner: &usize| char::from(b'0' + kept.partition_point(|class| class < winner) as u8);
        let (cells, colours) =
            (winners.iter().map(digit).collect(), kept.iter().map(|&class| colours[class]).collect());
        if kept.len() < 2 { Err(PictureError::OneColour) } else { Ok(Self { name, cells, colours }) }
    }

    /// With the usual colours of False and True, if it has just two.
    pub fn uncoloured(mut self) -> Self {
        if self.colours.len() == 2 {
            self.colours.clear();
        }
        self
    }

    pub fn check(&self) -> Result<(), PictureError> {
        let digits = b'0'..b'0' + self.classes().min(MAX_LAB_CLASSES) as u8;
        let is_sound = self.cells.len() == SIDE * SIDE
            && self.cells.bytes().all(|cell| digits.contains(&cell))
            && matches!(self.colours.len(), 0 | 2..=MAX_LAB_CLASSES)
            && self.name.len() <= MAX_NAME_BYTES;
        if is_sound { Ok(()) } else { Err(PictureError::Malformed) }
    }

    fn classes(&self) -> usize {
        self.colours.len().max(2)
    }

    pub fn units(&self) -> Units {
        Units { is_picture: true, colours: self.colours.clone(), ..Units::of_classes(self.classes()) }
    }

    /// Points from all over it, with a spec's size, noise and seed.
    pub fn data(&self, spec: &DataSpec) -> Data {
        let data = spec.generate_from(&self.units(), &|_, random| {
            let [across, down] = [random.unit(), random.unit()];
            let [column, row] = [across, down].map(|share| (share * SIDE as f64) as usize);
            (BOUNDS.at([across, 1.0 - down]), usize::from(self.cells.as_bytes()[row * SIDE + column] - b'0'))
        });
        Data { bounds: data.train.points().map(|(point, _)| point).fold(BOUNDS, Bounds::including), ..data }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Random, Stream};
    use crate::data::DataSet;

    fn picture(size: [usize; 2], mut pixel: impl FnMut(usize, usize) -> [u8; 4]) -> Result<ClassPicture, PictureError> {
        let pixels: Vec<_> = (0..size[0] * size[1]).map(|place| pixel(place % size[0], place / size[0])).collect();
        ClassPicture::of_image("a picture".into(), &pixels, size[0]).inspect(|picture| picture.check().unwrap())
    }

    #[test]
    fn a_soft_edge_and_grain_make_no_class_of_their_own() {
        let mut random = Random::new(1, Stream::TrainPoints, 0);
        let disc = picture([256; 2], |x, y| {
            let inside = (60.0 - libm::hypot(x as f64 - 128.0, y as f64 - 80.0)).clamp(-2.0, 2.0) / 4.0 + 0.5;
            let level = (240.0 - 220.0 * inside + random.between(-8.0, 8.0)) as u8;
            [level, level, level, 255]
        });
        let disc = disc.unwrap();
        assert!(disc.colours.len() == 2 && disc.colours[1][0] < 40, "{:?}", disc.colours);
        for ([x, y], is_ink) in disc.data(&DataSpec::new(DataSet::Xor, 1)).test.points() {
            let gap = libm::hypot(x, y - 1.5) - 1.875;
            assert!(gap.abs() < 0.15 || is_ink == (gap < 0.0));
        }
    }

    #[test]
    fn any_image_gives_at_most_six_classes_and_keeps_its_shape() {
        let rainbow = picture([200, 256], |x, y| [x as u8, y as u8, (255 - y) as u8, 255]).unwrap();
        assert_eq!(rainbow.units().outputs(), 6);
        let red_rows = |is_red: fn(usize, usize) -> bool| {
            let wide = picture([32, 16], |x, y| if is_red(x, y) { [200, 0, 0, 255] } else { [255; 4] }).unwrap();
            wide.cells.as_bytes().chunks(SIDE).filter(|row| row.contains(&b'1')).count()
        };
        let [logo, flag] = [red_rows(|x, y| (4..12).contains(&x) && (4..12).contains(&y)), red_rows(|x, _| x < 12)];
        assert_eq!([logo, flag], [SIDE / 4, SIDE]);
        let white_on_clear = picture([64; 2], |x, _| if x < 20 { [255; 4] } else { [0; 4] }).unwrap();
        assert_eq!(white_on_clear.colours[1], [255; 3]);
    }

    #[test]
    fn one_colour_and_a_damaged_picture_are_refused() {
        assert_eq!(
            [[1, 1], [90, 40]].map(|size| picture(size, |_, _| [9; 4])),
            [const { Err(PictureError::OneColour) }; 2]
        );
        let sound = picture([64; 2], |x, _| [4 * x as u8 / 128 * 255; 4]).unwrap();
        for cells in ["2".repeat(SIDE * SIDE), "01".to_owned()] {
            assert!(ClassPicture { cells, ..sound.clone() }.check().is_err());
        }
    }
}
