//! A piecewise linear function of the plane as a folded sheet, seen from any side.
//!
//! The view is orthographic, so on each flat facet both the depth and the height are affine in the pixel. That gives
//! hidden surfaces, and the cut by the level 0, with no further geometry.

use crate::base::geometry::Point;

/// The sheet's height from its lowest point to its highest, where its square has side 1.
const RELIEF: f64 = 0.62;
/// From the viewer's upper left.
const LIGHT: [f64; 3] = [-0.48, -0.36, 0.8];

/// Two shares of the picture's box, and the function's value there.
pub type SheetCorner = [f64; 3];

/// Convex facets over the unit square. Each is a count and then its corners, so that they cross the shell as one array.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoldedSheet(pub Vec<f64>);

impl FoldedSheet {
    pub fn push(&mut self, corners: impl ExactSizeIterator<Item = SheetCorner>) {
        self.0.push(corners.len() as f64);
        for corner in corners {
            self.0.extend_from_slice(&corner);
        }
    }

    pub fn facets(&self) -> impl Iterator<Item = &[SheetCorner]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (&count, after) = rest.split_first()?;
            let (corners, later) = after.split_at_checked(3 * count as usize)?;
            rest = later;
            Some(corners.as_chunks().0)
        })
    }
}

/// Where the sheet is seen from, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    turn: f64,
    /// 0 is from the side, and a right angle from above.
    tilt: f64,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { turn: -0.5, tilt: 0.62 }
    }
}

impl Viewpoint {
    /// Turned and tilted further. It never goes under the sheet or over the top.
    pub fn moved(self, [turn, tilt]: Point) -> Self {
        Self { turn: self.turn + turn, tilt: (self.tilt + tilt).clamp(0.05, std::f64::consts::FRAC_PI_2) }
    }
}

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetInk {
    Nothing,
    /// The sheet where it is 0 or more.
    Above,
    Below,
    /// The level 0, and where it cuts the sheet.
    Level,
}

/// A sheet, drawn.
pub struct SheetPicture {
    /// Each pixel's ink and its strength, row by row.
    pub pixels: Vec<(SheetInk, u8)>,
    depths: Vec<f32>,
    size: [usize; 2],
    turn: (f64, f64),
    tilt: (f64, f64),
    heights: [f64; 2],
}

impl SheetPicture {
    /// `line` is half the width of the cut, in pixels.
    pub fn of(sheet: &FoldedSheet, from: Viewpoint, size: [usize; 2], line: f64) -> Self {
        let values = sheet.facets().flatten().map(|corner| corner[2]);
        let mut picture = Self {
            pixels: vec![(SheetInk::Nothing, 0); size[0] * size[1]],
            depths: vec![f32::INFINITY; size[0] * size[1]],
            size,
            turn: libm::sincos(from.turn),
            tilt: libm::sincos(from.tilt),
            heights: values.fold([0.0, f64::MIN_POSITIVE], |[low, high], value| [value.min(low), value.max(high)]),
        };
        for facet in sheet.facets() {
            picture.draw_facet(facet, line);
        }
        picture.mark_folds();
        picture.draw_level();
        picture
    }

    /// The pixel at which a place is seen, and how far back it is.
    pub fn project(&self, corner: SheetCorner) -> [f64; 3] {
        let [across, back, up] = self.turned(corner);
        let (sin, cos) = self.tilt;
        let [width, height] = self.size.map(|side| side as f64);
        let scale = (width / 1.48).min(height / (1.48 * sin + RELIEF * cos));
        [width / 2.0 + scale * across, height / 2.0 - scale * (back * sin + up * cos), back * cos - up * sin]
    }

    fn turned(&self, [x, y, value]: SheetCorner) -> [f64; 3] {
        let (sin, cos) = self.turn;
        let [low, high] = self.heights;
        let up = RELIEF * ((value - low) / (high - low) - 0.5);
        [(x - 0.5) * cos - (y - 0.5) * sin, (x - 0.5) * sin + (y - 0.5) * cos, up]
    }

    fn draw_facet(&mut self, facet: &[SheetCorner], line: f64) {
        let seen: Vec<[f64; 3]> = facet.iter().map(|&corner| self.project(corner)).collect();
        let values: Vec<[f64; 3]> = seen.iter().zip(facet).map(|(at, corner)| [at[0], at[1], corner[2]]).collect();
        let turned: Vec<[f64; 3]> = facet.iter().map(|&corner| self.turned(corner)).collect();
        let Some(((depth, value), ground)) = affine(&seen).zip(affine(&values)).zip(affine(&turned)) else { return };
        let facing = (LIGHT[2] - ground[0] * LIGHT[0] - ground[1] * LIGHT[1]) / libm::hypot(slope(ground), 1.0);
        let strength = (205.0 - 140.0 * facing.max(-0.1)) as u8;
        let cut = line * slope(value);
        cover(&seen, self.size, |pixel, at| {
            let distance = evaluate(depth, at) as f32;
            if distance < self.depths[pixel] {
                self.depths[pixel] = distance;
                self.pixels[pixel] = match evaluate(value, at) {
                    height if height.abs() < cut => (SheetInk::Level, u8::MAX),
                    height if height >= 0.0 => (SheetInk::Above, strength),
                    _ => (SheetInk::Below, strength),
                };
            }
        });
    }

    /// Facets that face different ways meet in a darker line.
    fn mark_folds(&mut self) {
        let width = self.size[0];
        for pixel in 0..self.pixels.len().saturating_sub(width) {
            let here = self.pixels[pixel];
            let step = here.1.abs_diff(self.pixels[pixel + 1].1).max(here.1.abs_diff(self.pixels[pixel + width].1));
            if step > 0 {
                self.pixels[pixel].1 = here.1.saturating_add(18 + 3 * step.min(14));
            }
        }
    }

    /// The level 0 is a pane of glass, behind which the sheet is paler.
    fn draw_level(&mut self) {
        let seen = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| self.project([x, y, 0.0]));
        let Some(depth) = affine(&seen) else { return };
        cover(&seen, self.size, |pixel, at| {
            if (evaluate(depth, at) as f32) < self.depths[pixel] {
                match &mut self.pixels[pixel] {
                    empty @ (SheetInk::Nothing, _) => *empty = (SheetInk::Level, 26),
                    (SheetInk::Below, strength) => *strength -= *strength / 6,
                    _ => {}
                }
            }
        });
    }
}

/// The third coordinate of a flat polygon as ax + by + c, unless it is seen edge on. This is Newell's normal.
fn affine(polygon: &[[f64; 3]]) -> Option<[f64; 3]> {
    let mut normal = [0.0; 3];
    for (corner, next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        for (axis, part) in normal.iter_mut().enumerate() {
            let [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
            *part += (corner[i] - next[i]) * (corner[j] + next[j]);
        }
    }
    let [x, y, z] = *polygon.first()?;
    let [a, b] = [-normal[0] / normal[2], -normal[1] / normal[2]];
    (a + b).is_finite().then_some([a, b, z - a * x - b * y])
}

#[inline(always)]
fn evaluate([a, b, c]: [f64; 3], [x, y]: Point) -> f64 {
    a * x + b * y + c
}

fn slope([a, b, _]: [f64; 3]) -> f64 {
    libm::hypot(a, b)
}

/// Visits the index and the centre of each pixel in a convex polygon.
fn cover(polygon: &[[f64; 3]], [width, height]: [usize; 2], mut visit: impl FnMut(usize, Point)) {
    let widen = |[low, high]: [f64; 2], value: f64| [value.min(low), value.max(high)];
    let centres = |[low, high]: [f64; 2], most: usize| (low - 0.5).ceil() as usize..((high + 0.5) as usize).min(most);
    let nothing = [f64::INFINITY, f64::NEG_INFINITY];
    for row in centres(polygon.iter().map(|corner| corner[1]).fold(nothing, widen), height) {
        let y = row as f64 + 0.5;
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
        let crossings = edges.map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]));
        for column in centres(crossings.fold(nothing, widen), width) {
            visit(row * width + column, [column as f64 + 0.5, y]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A roof along y, of height 1 at x = 0.5 and −1 at the eaves.
    fn roof() -> FoldedSheet {
        let mut sheet = FoldedSheet::default();
        for eave in [0.0, 1.0] {
            sheet.push([[eave, 0.0, -1.0], [0.5, 0.0, 1.0], [0.5, 1.0, 1.0], [eave, 1.0, -1.0]].into_iter());
        }
        sheet
    }

    fn ink_at(picture: &SheetPicture, corner: SheetCorner) -> SheetInk {
        let [x, y, _] = picture.project(corner);
        picture.pixels[y as usize * 200 + x as usize].0
    }

    #[test]
    fn from_above_the_sheet_shows_its_sign_and_its_cut() {
        let picture = SheetPicture::of(&roof(), Viewpoint::default().moved([0.0, 9.0]), [200; 2], 1.5);
        let inks = [[0.1, -0.6], [0.25, 0.0], [0.5, 1.0]].map(|[x, value]| ink_at(&picture, [x, 0.5, value]));
        assert_eq!(inks, [SheetInk::Below, SheetInk::Level, SheetInk::Above]);
        assert_eq!(picture.pixels[0].0, SheetInk::Nothing);
    }

    #[test]
    fn the_near_side_hides_the_far_side_whichever_was_drawn_first() {
        for (turn, far) in [(1.0, 0.9), (-1.0, 0.1)] {
            let picture = SheetPicture::of(
                &roof(),
                Viewpoint { turn: turn * std::f64::consts::FRAC_PI_2, tilt: 0.5 },
                [200; 2],
                1.0,
            );
            assert_eq!(ink_at(&picture, [far, 0.5, -0.6]), SheetInk::Above);
        }
    }
}
