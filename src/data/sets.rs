//! The built-in distributions. The first four are those of Snyder and Vishwanath's experiments.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;
use crate::base::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum DataSet {
    DataI,
    DataIi,
    DataIii,
    DataINoisy,
    Xor,
    Ring,
    Moons,
    Spiral,
    /// One input
    Steps,
    /// Six classes
    Blobs,
    /// Four classes
    Pinwheel,
    /// Three classes
    Rings,
}

impl DataSet {
    /// Those of two inputs and two classes.
    pub const PLAIN: [Self; 8] =
        [Self::DataI, Self::DataIi, Self::DataIii, Self::DataINoisy, Self::Xor, Self::Ring, Self::Moons, Self::Spiral];
    /// Those of more than two classes.
    pub const OF_CLASSES: [Self; 3] = [Self::Blobs, Self::Pinwheel, Self::Rings];

    pub fn name(self) -> &'static str {
        match self {
            Self::DataI => "DataI",
            Self::DataIi => "DataII",
            Self::DataIii => "DataIII",
            Self::DataINoisy => "Noisy I",
            Self::Xor => "XOR",
            Self::Ring => "Ring",
            Self::Moons => "Moons",
            Self::Spiral => "Spiral",
            Self::Steps => "Steps",
            Self::Blobs => "Blobs",
            Self::Pinwheel => "Pinwheel",
            Self::Rings => "Nested rings",
        }
    }

    pub fn classes(self) -> usize {
        match self {
            Self::Blobs => 6,
            Self::Pinwheel => 4,
            Self::Rings => 3,
            _ => 2,
        }
    }

    pub fn usual_size(self) -> u32 {
        match self {
            Self::DataI => 40,
            Self::DataINoisy | Self::Steps => 50,
            Self::DataIii => 600,
            Self::Blobs | Self::Pinwheel => 240,
            Self::Spiral | Self::Rings => 300,
            Self::DataIi | Self::Xor | Self::Ring | Self::Moons => 200,
        }
    }

    /// One point with its class. `place` is how far through the sample it is, which gives each cluster its exact share.
    pub(super) fn draw(self, place: f64, random: &mut Random) -> (Point, usize) {
        let labelled = |(point, label): (Point, bool)| (point, usize::from(label));
        let first_half = place < 0.5;
        // For the sets that give each class an equal share.
        let class = (place * self.classes() as f64) as usize;
        let turn = TAU * class as f64 / self.classes() as f64;
        match self {
            Self::DataI => labelled(data_i(place, random)),
            Self::DataINoisy if place < 0.8 => labelled(data_i(place / 0.8, random)),
            Self::DataINoisy => labelled(([random.between(-3.5, 1.5), random.between(-3.2, 1.8)], place < 0.9)),
            Self::DataIi => labelled(data_ii(place, random)),
            Self::DataIii => {
                let ([x, y], label) = data_ii((2.0 * place).fract(), random);
                let point = if first_half { [x, y - 4.0] } else { [x + 0.7, 4.0 - y + 0.7] };
                labelled((point.map(|coordinate| 2.2 * coordinate), label == first_half))
            }
            Self::Xor => {
                let [x, y] = [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]][(4.0 * place) as usize];
                labelled(([x * random.between(0.3, 4.0), y * random.between(0.3, 4.0)], first_half))
            }
            Self::Ring => labelled((in_ring(if first_half { [0.0, 1.8] } else { [2.8, 4.0] }, random), first_half)),
            Self::Moons => {
                let [x, y] = polar(random.between(2.3, 3.1), random.between(0.0, PI));
                labelled((if first_half { [x - 1.35, y - 0.65] } else { [1.35 - x, 0.65 - y] }, first_half))
            }
            Self::Spiral => {
                let along = (0.02 + 0.98 * (2.0 * place).fract()).sqrt();
                let angle = 1.25 * TAU * along + if first_half { 0.0 } else { PI };
                labelled((polar(4.0 * along + random.between(-0.2, 0.2), angle), first_half))
            }
            Self::Steps => {
                let step = (5.0 * place) as usize;
                ([1.7 * (step as f64 - 2.0) + random.between(-0.6, 0.6), 0.0], step % 2)
            }
            Self::Blobs => {
                let centre = if class == 5 { [0.0; 2] } else { polar(3.0, PI / 2.0 + 1.2 * turn) };
                (in_ellipse([1.1; 2], 0.0, centre, random), class)
            }
            Self::Pinwheel => {
                let radius = random.between(0.7, 4.0);
                (polar(radius, turn + 0.55 * radius + random.between(-0.33, 0.33)), class)
            }
            Self::Rings => (in_ring([[0.0, 1.1], [1.8, 2.5], [3.3, 4.0]][class], random), class),
        }
    }
}

fn in_ring([inner, outer]: [f64; 2], random: &mut Random) -> Point {
    let radius = random.between(inner * inner, outer * outer).sqrt();
    polar(radius, random.between(0.0, TAU))
}

fn data_i(place: f64, random: &mut Random) -> (Point, bool) {
    if place < 0.5 { (in_ellipse([2.5, 0.75], -60.0, [-2.0, -1.0], random), true) } else { (in_disc(random), false) }
}

fn data_ii(place: f64, random: &mut Random) -> (Point, bool) {
    let arms = [(0.0, [0.0, 3.0]), (60.0, [2.0, -1.0]), (-60.0, [-2.0, -1.0])];
    match arms.get((5.0 * place) as usize) {
        Some(&(degrees, centre)) => (in_ellipse([4.0, 0.75], degrees, centre, random), true),
        None => (in_disc(random), false),
    }
}

fn in_disc(random: &mut Random) -> Point {
    in_ellipse([1.0, 1.0], 0.0, [0.0, 0.5], random)
}

fn in_ellipse(semi_axes: Point, degrees: f64, centre: Point, random: &mut Random) -> Point {
    let [u, v] = polar(random.unit().sqrt(), random.between(0.0, TAU));
    let u = u * semi_axes[0];
    let v = v * semi_axes[1];
    let [cos, sin] = polar(1.0, degrees * PI / 180.0);
    [centre[0] + cos * u - sin * v, centre[1] + sin * u + cos * v]
}

fn polar(radius: f64, angle: f64) -> Point {
    [radius * libm::cos(angle), radius * libm::sin(angle)]
}
