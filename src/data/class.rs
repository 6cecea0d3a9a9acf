//! A point's class, as links and files hold it.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most classes that the Lab tells apart, each with a colour and a mark.
pub const MAX_LAB_CLASSES: usize = 6;

/// A class's place, from 0. The first two are False and True, and are written as those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointClass(pub usize);

impl From<bool> for PointClass {
    fn from(label: bool) -> Self {
        Self(label.into())
    }
}

impl Serialize for PointClass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 < 2 { serializer.serialize_bool(self.0 == 1) } else { serializer.serialize_u32(self.0 as u32) }
    }
}

impl<'de> Deserialize<'de> for PointClass {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ClassVisitor)
    }
}

struct ClassVisitor;

impl Visitor<'_> for ClassVisitor {
    type Value = PointClass;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("true, false or a class's number")
    }

    fn visit_bool<E>(self, label: bool) -> Result<PointClass, E> {
        Ok(label.into())
    }

    fn visit_u64<E>(self, class: u64) -> Result<PointClass, E> {
        Ok(PointClass(class.try_into().unwrap_or(usize::MAX)))
    }

    fn visit_i64<E: Error>(self, class: i64) -> Result<PointClass, E> {
        self.visit_u64(class as u64)
    }
}
