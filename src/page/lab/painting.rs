//! The user's part of a run's data: a table or a picture of their own, and points that they have added or erased.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{UserData, UserDataError};
use crate::base::geometry::{Bounds, Point};
use crate::data::{ClassPicture, Data, DataSpec, PictureError, PointClass, Sample, Units};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PaintError {
    #[error("at most 5,000 points can be painted: erase some first")]
    TooMany,
    #[error("a painted point must be within 10,000 of the origin")]
    TooFar,
    #[error("the erased points are not in rising order")]
    Disordered,
    #[error("a point has a class that the data lacks")]
    Class,
    #[error(transparent)]
    UserData(UserDataError),
    #[error(transparent)]
    Picture(PictureError),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Painting {
    added: Vec<(Point, PointClass)>,
    /// Places in the generated training sample, in rising order.
    erased: Vec<u32>,
    /// Takes the place of the built-in data set.
    #[serde(rename = "own", skip_serializing_if = "Option::is_none")]
    user_data: Option<Arc<UserData>>,
    /// So does this, if there is no table.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Arc<ClassPicture>>,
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

    pub fn of_picture(picture: ClassPicture) -> Self {
        Self { picture: Some(Arc::new(picture)), ..Self::default() }
    }

    pub fn picture(&self) -> Option<&ClassPicture> {
        self.picture.as_deref().filter(|_| self.user_data.is_none())
    }

    /// That of its table or its picture.
    pub fn source_name(&self) -> Option<&str> {
        self.user_data().map(|table| &*table.name).or(self.picture().map(|picture| &*picture.name))
    }

    pub fn is_empty(&self) -> bool {
        !self.has_strokes() && self.source_name().is_none()
    }

    pub fn without_strokes(&self) -> Self {
        Self { added: Vec::new(), erased: Vec::new(), ..self.clone() }
    }

    /// Those of its table or its picture, or else of the built-in data set.
    pub fn units(&self, spec: &DataSpec) -> Units {
        match (self.user_data(), self.picture()) {
            (Some(table), _) => table.units.clone(),
            (_, Some(picture)) => picture.units(),
            _ => Units::of_set(spec.set),
        }
    }

    pub fn has_strokes(&self) -> bool {
        !self.added.is_empty() || !self.erased.is_empty()
    }

    /// Refuses what the Lab could not have made over this data set.
    pub fn check(&self, spec: &DataSpec) -> Result<(), PaintError> {
        self.user_data().map_or(Ok(()), UserData::check).map_err(PaintError::UserData)?;
        self.picture().map_or(Ok(()), ClassPicture::check).map_err(PaintError::Picture)?;
        let classes = self.units(spec).classes.len();
        let rows = self.user_data().into_iter().flat_map(|table| table.train.iter().chain(&table.test));
        if rows.chain(&self.added).all(|(_, class)| class.0 < classes) {
            self.check_strokes()
        } else {
            Err(PaintError::Class)
        }
    }

    fn check_strokes(&self) -> Result<(), PaintError> {
        if self.added.len() > 5000 {
            return Err(PaintError::TooMany);
        }
        if !self.erased.is_sorted() {
            return Err(PaintError::Disordered);
        }
        let is_near = |(point, _): &(Point, PointClass)| point.iter().all(|coordinate| coordinate.abs() <= 1e4);
        if self.added.iter().all(is_near) { Ok(()) } else { Err(PaintError::TooFar) }
    }

    /// Rounded to three decimals, which keeps links short.
    pub fn with_point(&self, point: Point, class: impl Into<PointClass>) -> Result<Self, PaintError> {
        let mut painting = self.clone();
        painting.added.push((point.map(|coordinate| (coordinate * 1000.0).round() / 1000.0), class.into()));
        painting.check_strokes().map(|()| painting)
    }

    /// Without the training points at whose marks `erase` holds.
    pub fn without(&self, spec: &DataSpec, erase: impl Fn(Point) -> bool) -> Self {
        let mut painting = self.clone();
        let generated = self.base(spec).train;
        painting.added.retain(|&(point, class)| !erase(generated.mark_of(point, class.0)));
        let is_gone = |&(index, (mark, _)): &(u32, (Point, usize))| self.has_erased(index) || erase(mark);
        painting.erased = (0..).zip(generated.marks()).filter(is_gone).map(|(index, _)| index).collect();
        painting
    }

    fn base(&self, spec: &DataSpec) -> Data {
        match (self.user_data(), self.picture()) {
            (Some(table), _) => table.data(),
            (_, Some(picture)) => picture.data(spec),
            _ => spec.generate(),
        }
    }

    fn has_erased(&self, index: u32) -> bool {
        self.erased.binary_search(&index).is_ok()
    }

    /// The box grows to hold painted points, but never shrinks, so erasing does not move the picture.
    pub fn over(&self, spec: &DataSpec) -> Data {
        let Data { train: generated, test, bounds } = self.base(spec);
        let kept = (0..).zip(generated.classes()).filter(|(index, _)| !self.has_erased(*index));
        let added = self.added.iter().map(|&(point, class)| (point, class.0));
        let mut train = Sample::new(generated.inputs());
        for (point, class) in kept.map(|(_, labelled)| labelled).chain(added) {
            train.push_class(&point[..generated.inputs()], class);
        }
        Data { train, test, bounds: self.added.iter().map(|(point, _)| *point).fold(bounds, Bounds::including) }
    }
}
