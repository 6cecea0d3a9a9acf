//! What the Lab's inputs and classes stand for. It works in scaled coordinates, and shows these names and units.

use serde::{Deserialize, Serialize};

use super::DataSet;
use crate::base::geometry::{Bounds, Line, Point};
use crate::network::Cuboid;

/// The user's value is `offset + scale · x`, where x is the Lab's coordinate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputUnit {
    pub name: String,
    pub offset: f64,
    pub scale: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Units {
    pub axes: [InputUnit; 2],
    /// The classes' names. Of two, they are what False and True stand for, and empty if nothing.
    pub classes: Vec<String>,
    /// Whether the second axis is no input.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_one_input: bool,
    /// Whether the classes are a picture's.
    #[serde(skip)]
    pub is_picture: bool,
    /// Each class's red, green and blue, if it has a picture's colour.
    #[serde(skip)]
    pub colours: Vec<[u8; 3]>,
}

impl Default for Units {
    fn default() -> Self {
        let axis = |name: &str| InputUnit { name: name.to_owned(), offset: 0.0, scale: 1.0 };
        let (axes, classes) = ([axis("x"), axis("y")], vec![String::new(); 2]);
        Self { axes, classes, has_one_input: false, is_picture: false, colours: Vec::new() }
    }
}

impl Units {
    pub fn of_set(set: DataSet) -> Self {
        Self { has_one_input: set == DataSet::Steps, ..Self::of_classes(set.classes()) }
    }

    /// More than two classes are named by letters.
    pub(super) fn of_classes(count: usize) -> Self {
        let name = |letter: char| if count > 2 { letter.to_string() } else { String::new() };
        Self { classes: ('A'..).take(count).map(name).collect(), ..Self::default() }
    }

    pub fn inputs(&self) -> usize {
        if self.has_one_input { 1 } else { 2 }
    }

    /// Two classes share one output.
    pub fn outputs(&self) -> usize {
        if self.has_several_classes() { self.classes.len() } else { 1 }
    }

    pub fn has_several_classes(&self) -> bool {
        self.classes.len() > 2
    }

    /// Whether there are two inputs and two classes.
    pub fn is_plain(&self) -> bool {
        !self.has_one_input && !self.has_several_classes()
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.axes[0].name, &self.axes[1].name]
    }

    pub fn is_scaled(&self) -> bool {
        self.axes.iter().any(|axis| axis.offset != 0.0 || axis.scale != 1.0)
    }

    /// The digits that numbers in these units need. A feature's scaled values span about 8.
    pub fn digits(&self) -> usize {
        let [across, up] =
            self.axes.each_ref().map(|axis| crate::base::text::digits_for(axis.offset, 8.0 * axis.scale));
        across.max(up)
    }

    /// A point of the Lab in the user's units.
    pub fn outer(&self, [x, y]: Point) -> Point {
        let [across, up] = &self.axes;
        [across.offset + across.scale * x, up.offset + up.scale * y]
    }

    pub fn outer_box(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.outer(bounds.min), max: self.outer(bounds.max) }
    }

    /// The same, with a side for each input.
    pub fn outer_cuboid(&self, bounds: Bounds) -> Cuboid {
        let Bounds { min, max } = self.outer_box(bounds);
        Cuboid { min: min[..self.inputs()].to_vec(), max: max[..self.inputs()].to_vec() }
    }

    pub fn inner(&self, [x, y]: Point) -> Point {
        let [across, up] = &self.axes;
        [(x - across.offset) / across.scale, (y - up.offset) / up.scale]
    }

    /// The same affine map, of a point in the user's units.
    pub fn outer_map(&self, map: Line) -> Line {
        let [across, up] = &self.axes;
        let a = map.a / across.scale;
        let b = map.b / up.scale;
        Line { a, b, c: map.c - a * across.offset - b * up.offset }
    }

    pub fn inner_map(&self, Line { a, b, c }: Line) -> Line {
        let [across, up] = &self.axes;
        Line { a: a * across.scale, b: b * up.scale, c: c + a * across.offset + b * up.offset }
    }

    /// "True", "True (setosa)", or the name of one of several classes.
    pub fn class_name(&self, class: usize) -> String {
        match (crate::base::text::truth(class == 1), self.classes[class].as_str()) {
            (_, name) if self.has_several_classes() => name.to_owned(),
            (truth, name) if name.is_empty() || name == truth => truth.to_owned(),
            (truth, name) => format!("{truth} ({name})"),
        }
    }
}
