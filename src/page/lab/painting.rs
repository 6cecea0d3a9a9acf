//! The user's part of a run's data: a table of their own, and points that they have added or erased.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{UserData, UserDataError};
use crate::base::geometry::{Bounds, Point};
use crate::data::{Data, DataSpec, Sample};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PaintError {
    #[error("at most 5,000 points can be painted: erase some first")]
    TooMany,
    #[error("a painted point must be within 10,000 of the origin")]
    TooFar,
    #[error("the erased points are not in rising order")]
    Disordered,
    #[error(transparent)]
    UserData(UserDataError),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Painting {
    added: Vec<(Point, bool)>,
    /// Places in the generated training sample, in rising order.
    erased: Vec<u32>,
    /// Takes the place of the built-in data set.
    #[serde(rename = "own", skip_serializing_if = "Option::is_none")]
    user_data: Option<Arc<UserData>>,
}

impl Painting {
    /// Whether it holds rows of a user's table.
    pub fn has_rows(&self) -> bool {
        self.user_data().is_some_and(|data| !data.train.is_empty() || !data.test.is_empty())
    }

    /// The same without those rows, and so without strokes among them.
    pub fn without_rows(&self) -> Self {
        let Some(data) = self.user_data().filter(|_| self.has_rows()) else { return self.clone() };
        Self::on(Arc::new(UserData { train: Vec::new(), test: Vec::new(), ..data.clone() }))
    }

    pub fn on(data: Arc<UserData>) -> Self {
        Self { user_data: Some(data), ..Self::default() }
    }

    pub fn user_data(&self) -> Option<&UserData> {
        self.user_data.as_deref()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_strokes() && self.user_data.is_none()
    }

    pub fn has_strokes(&self) -> bool {
        !self.added.is_empty() || !self.erased.is_empty()
    }

    pub fn check(&self) -> Result<(), PaintError> {
        self.user_data().map_or(Ok(()), UserData::check).map_err(PaintError::UserData)?;
        if self.added.len() > 5000 {
            return Err(PaintError::TooMany);
        }
        if !self.erased.is_sorted() {
            return Err(PaintError::Disordered);
        }
        let is_near = |(point, _): &(Point, bool)| point.iter().all(|coordinate| coordinate.abs() <= 1e4);
        if self.added.iter().all(is_near) { Ok(()) } else { Err(PaintError::TooFar) }
    }

    /// Rounded to three decimals, which keeps links short.
    pub fn with_point(&self, point: Point, label: bool) -> Result<Self, PaintError> {
        let mut painting = self.clone();
        painting.added.push((point.map(|coordinate| (coordinate * 1000.0).round() / 1000.0), label));
        painting.check().map(|()| painting)
    }

    /// Without the training points for which `erase` holds.
    pub fn without(&self, spec: &DataSpec, erase: impl Fn(Point) -> bool) -> Self {
        let mut painting = self.clone();
        painting.added.retain(|(point, _)| !erase(*point));
        let generated = self.base(spec).train;
        let is_gone = |&(index, (point, _)): &(u32, (Point, bool))| self.has_erased(index) || erase(point);
        painting.erased = (0..).zip(generated.points()).filter(is_gone).map(|(index, _)| index).collect();
        painting
    }

    fn base(&self, spec: &DataSpec) -> Data {
        self.user_data().map_or_else(|| spec.generate(), UserData::data)
    }

    fn has_erased(&self, index: u32) -> bool {
        self.erased.binary_search(&index).is_ok()
    }

    /// The box grows to hold painted points, but never shrinks, so erasing does not move the picture.
    pub fn over(&self, spec: &DataSpec) -> Data {
        let Data { train: generated, test, bounds } = self.base(spec);
        let kept = (0..).zip(generated.points()).filter(|(index, _)| !self.has_erased(*index));
        let mut train = Sample::new(2);
        for (point, label) in kept.map(|(_, labelled)| labelled).chain(self.added.iter().copied()) {
            train.push(&point, label);
        }
        Data { train, test, bounds: self.added.iter().map(|(point, _)| *point).fold(bounds, Bounds::including) }
    }
}
