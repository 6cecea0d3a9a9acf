//! SVG path data for the dots and for the table.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::dots::Dots;
use super::labelling::{Labelling, TablePoint};
use crate::base::geometry::{Line, PlaneDomain, Point, PolygonCutter, Side, Vertex};

/// A table of more rows than this has no room for + and −.
const LARGEST_SIGNED: usize = 32;

/// A classifier in the box of the dots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassifierPicture {
    pub true_area: String,
    pub boundary: String,
}

impl ClassifierPicture {
    pub fn of_line(line: Line) -> Self {
        let mut cutter = PolygonCutter::new(&PlaneDomain::boxed(Dots::BOUNDS));
        let whole = cutter.start(&Dots::BOUNDS.corners().map(Vertex::at));
        let path = |cutter: &PolygonCutter, cell| polygon(cutter.vertices(cell).iter().map(|vertex| vertex.point()));
        if cutter.side(line, whole) == Side::Both {
            let cut = cutter.cut(line, whole);
            Self { true_area: path(&cutter, cut.above), boundary: path(&cutter, cut.chord) }
        } else if line.at(Vertex::at(Dots::BOUNDS.centre())) >= 0.0 {
            Self { true_area: path(&cutter, whole), ..Self::default() }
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
    let n = labelling.order().n();
    let [mut cells, mut pluses, mut minuses] = <[String; 3]>::default();
    for (p, q) in (0..n * n).map(|cell| (cell / n, cell % n)) {
        let label = labelling.label(TablePoint { p, q, m });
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
