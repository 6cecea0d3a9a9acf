//! SVG path data for the dots and for the table.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::dots::Dots;
use super::labelling::{Labelling, Spot};
use crate::geometry::{Domain, Knife, Line, Point, Side, Vertex};

/// A table of more rows than this has no room for + and −.
const LARGEST_SIGNED: usize = 32;

/// A classifier in the box of the dots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub true_area: String,
    pub boundary: String,
}

impl Picture {
    pub fn of_line(line: Line) -> Self {
        let mut knife = Knife::new(&Domain::boxed(Dots::BOUNDS));
        let whole = knife.start(&Dots::BOUNDS.corners().map(Vertex::at));
        let path = |knife: &Knife, cell| polygon(knife.vertices(cell).iter().map(|vertex| vertex.point()));
        if knife.side(line, whole) == Side::Both {
            let cut = knife.cut(line, whole);
            Self { true_area: path(&knife, cut.above), boundary: path(&knife, cut.chord) }
        } else if line.at(Vertex::at(Dots::BOUNDS.centre())) >= 0.0 {
            Self { true_area: path(&knife, whole), ..Self::default() }
        } else {
            Self::default()
        }
    }
}

pub fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    let corners: String = corners.into_iter().map(|[x, y]| format!("{x:.2} {y:.2} ")).collect();
    if corners.is_empty() { corners } else { format!("M{corners}Z") }
}

pub fn hull_path(dots: &Dots, labels: usize, label: bool) -> String {
    polygon(dots.hull(labels, label))
}

/// One slice of a table, at one unit to a cell: its True cells, the + marks, the − marks, and the grid.
pub fn slice_picture(labelling: &Labelling, m: usize) -> [String; 4] {
    let (n, [mut cells, mut pluses, mut minuses]) = (labelling.order().n(), <[String; 3]>::default());
    for (p, q) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        let label = labelling.label(Spot { p, q, m });
        if label {
            let _ = write!(cells, "M{q} {p}h1v1h-1z");
        }
        let _ = match label {
            _ if n > LARGEST_SIGNED => Ok(()),
            true => write!(pluses, "M{q}.3 {p}.5h.4m-.2-.2v.4"),
            false => write!(minuses, "M{q}.3 {p}.5h.4"),
        };
    }
    let grid = (1..n).filter(|_| n <= LARGEST_SIGNED).map(|line| format!("M{line} 0V{n}M0 {line}H{n}"));
    [cells, pluses, minuses, grid.collect()]
}
