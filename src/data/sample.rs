//! Labelled points in any number of dimensions.

use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;

/// How far apart the rows of two classes' marks are, on a line.
const ROW_GAP: f64 = 0.14;

/// Points, each with a class. Of two classes, 0 is False and 1 is True.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    inputs: usize,
    #[serde(with = "crate::base::bulk")]
    coordinates: Vec<f64>,
    #[serde(with = "crate::base::bulk")]
    classes: Vec<u16>,
}

impl Sample {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, coordinates: Vec::new(), classes: Vec::new() }
    }

    /// For running a network on some points.
    pub fn unlabelled(points: &[Point]) -> Self {
        Self { inputs: 2, coordinates: points.as_flattened().to_vec(), classes: vec![0; points.len()] }
    }

    pub fn push(&mut self, input: &[f64], label: bool) {
        self.push_class(input, label.into());
    }

    pub fn push_class(&mut self, input: &[f64], class: usize) {
        self.coordinates.extend_from_slice(input);
        self.classes.push(class as u16);
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// A point, and whether it is True.
    pub fn get(&self, index: usize) -> (&[f64], bool) {
        (&self.coordinates[index * self.inputs..][..self.inputs], self.class(index) == 1)
    }

    pub fn class(&self, index: usize) -> usize {
        self.classes[index].into()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[f64], bool)> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The points of a sample with two inputs, each with its class. Those with one lie on the first axis.
    pub fn classes(&self) -> impl Iterator<Item = (Point, usize)> {
        let point = |input: &[f64]| [input[0], input.get(1).copied().unwrap_or_default()];
        (0..self.len()).map(move |index| (point(self.get(index).0), self.class(index)))
    }

    /// The same, each with whether it is True.
    pub fn points(&self) -> impl Iterator<Item = (Point, bool)> {
        self.classes().map(|(point, class)| (point, class == 1))
    }

    /// The same, where they are drawn.
    pub fn marks(&self) -> impl Iterator<Item = (Point, usize)> {
        self.classes().map(|(point, class)| (self.mark_of(point, class), class))
    }

    /// On a line each class has a row of its own, with True just above the axis and False just below.
    pub fn mark_of(&self, point: Point, class: usize) -> Point {
        let side = if class % 2 == 1 { 1.0 } else { -1.0 };
        if self.inputs == 1 { [point[0], side * ROW_GAP * (0.6 + (class / 2) as f64)] } else { point }
    }

    pub(super) fn against_rest(&self, chosen: usize) -> Self {
        let mut sample = Self::new(2);
        self.classes().for_each(|(point, class)| sample.push(&point, class == chosen));
        sample
    }
}
