//! Finds an image's few main colours.

use crate::data::MAX_LAB_CLASSES;

type Rgb = [i32; 3];

/// What shows through a clear pixel. It is neither white nor black, which drawings on nothing often are.
const BACKING: Rgb = [196, 204, 216];
/// Colours that are nearer than this are shades of one.
const SHADE: i32 = 60;
/// A pixel that differs from a neighbour by more is on an edge, where it has a blend of two colours.
const EDGE: i32 = 30;
/// A colour needs one pixel in this many.
const RAREST: usize = 250;
const ROUNDS: usize = 8;

fn is_within(a: Rgb, b: Rgb, reach: i32) -> bool {
    squared_gap(a, b) <= reach * reach
}

fn squared_gap(a: Rgb, b: Rgb) -> i32 {
    (0..3).map(|channel| (a[channel] - b[channel]).pow(2)).sum()
}

fn nearest(colours: &[Rgb], pixel: Rgb) -> usize {
    (0..colours.len()).min_by_key(|&class| squared_gap(colours[class], pixel)).unwrap_or_default()
}

/// The main colours with the commonest first, and each pixel's place among them.
pub fn classified(pixels: &[[u8; 4]], width: usize) -> (Vec<[u8; 3]>, Vec<usize>) {
    let opaque = |pixel: &[u8; 4]| {
        let [red, green, blue, alpha] = pixel.map(i32::from);
        [0, 1, 2].map(|channel| ([red, green, blue][channel] * alpha + BACKING[channel] * (255 - alpha)) / 255)
    };
    let pixels: Vec<Rgb> = pixels.iter().map(opaque).collect();
    let is_flat = |&place: &usize| {
        let neighbours = [1, width].into_iter().filter_map(|step| pixels.get(place + step));
        neighbours.into_iter().all(|&neighbour| is_within(pixels[place], neighbour, EDGE))
    };
    let flat: Vec<Rgb> = (0..pixels.len()).filter(is_flat).map(|place| pixels[place]).collect();
    // Pixel art and dithered images are all edges.
    let voters = if 2 * flat.len() < pixels.len() { &pixels } else { &flat };
    let mut colours = first_guesses(voters);
    for _ in 0..ROUNDS {
        colours = recentred(&colours, voters);
    }
    let classes = pixels.iter().map(|&pixel| nearest(&colours, pixel)).collect();
    (colours.iter().map(|colour| colour.map(|channel| channel as u8)).collect(), classes)
}

/// Again and again, the commonest colour among the pixels that are unlike those so far.
fn first_guesses(pixels: &[Rgb]) -> Vec<Rgb> {
    let bin = |[red, green, blue]: Rgb| (red / 32 * 64 + green / 32 * 8 + blue / 32) as usize;
    let mut colours = Vec::new();
    let mut unlike = pixels.to_vec();
    while colours.len() < MAX_LAB_CLASSES {
        let mut counts = [0; 512];
        unlike.iter().for_each(|&pixel| counts[bin(pixel)] += 1);
        let Some(&commonest) = unlike.iter().max_by_key(|&&pixel| counts[bin(pixel)]) else { break };
        let before = unlike.len();
        unlike.retain(|&pixel| !is_within(pixel, commonest, SHADE));
        if (before - unlike.len()) * RAREST < pixels.len() {
            break;
        }
        colours.push(commonest);
    }
    colours
}

/// The mean of the pixels that are nearest to each colour, with the most of them first.
fn recentred(colours: &[Rgb], pixels: &[Rgb]) -> Vec<Rgb> {
    let mut groups = vec![(0, [0; 3]); colours.len()];
    for &pixel in pixels {
        let (count, sums) = &mut groups[nearest(colours, pixel)];
        *count += 1;
        (0..3).for_each(|channel| sums[channel] += pixel[channel]);
    }
    groups.sort_by_key(|(count, _)| -count);
    groups.iter().filter(|(count, _)| *count > 0).map(|(count, sums)| sums.map(|sum| sum / count)).collect()
}
