//! The numbers that an ONNX file stores, inside it or beside it.

use std::cell::Cell;

use super::array::{GraphArray, count};
use super::damaged;
use super::proto::{AttributeProto, GraphProto, NodeProto, TensorProto, data_type};
use super::value::GraphValue;
use crate::base::names::quoted;
use crate::io::model::tensor::{NumberFormat, check_size};
use crate::io::model::{ModelError, ModelFile, TOO_MANY_WEIGHTS};

/// Any number of tensors may share the bytes of a weights file, so its size does not bound the work.
const MAX_NUMBERS_READ: usize = 30_000_000;
/// One more than the classes or categories that a model can have.
pub const MAX_LISTED: usize = 4097;

/// Whether a cast to this type drops the decimals.
pub fn is_whole_type(code: i64) -> bool {
    matches!(code, 2..=7 | 9 | 12 | 13)
}

impl NodeProto {
    pub(super) fn get(&self, name: &str) -> Option<&AttributeProto> {
        self.attribute.iter().find(|attribute| attribute.name == name)
    }

    pub(super) fn float(&self, name: &str, default: f32) -> f64 {
        self.get(name).map_or(default, AttributeProto::f).into()
    }

    pub(super) fn floats(&self, name: &str) -> Option<Vec<f64>> {
        self.get(name).map(|attribute| attribute.floats.iter().map(|&value| value.into()).collect())
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(|attribute| attribute.i() != 0)
    }

    pub(super) fn int(&self, name: &str, default: i64) -> i64 {
        self.get(name).map_or(default, AttributeProto::i)
    }

    pub(super) fn text(&self, name: &str) -> String {
        self.get(name).map(|attribute| String::from_utf8_lossy(attribute.s()).into_owned()).unwrap_or_default()
    }

    /// A list of words or numbers, in the attribute whose name starts so and ends in its type.
    pub(super) fn words(&self, start: &str) -> Vec<String> {
        let lists = self.attribute.iter().filter(|attribute| attribute.name.starts_with(start));
        let words = lists.flat_map(|list| {
            texts(&list.strings)
                .chain(list.ints.iter().map(i64::to_string))
                .chain(list.floats.iter().map(f32::to_string))
        });
        words.take(MAX_LISTED).collect()
    }
}

fn texts(strings: &[Vec<u8>]) -> impl Iterator<Item = String> {
    strings.iter().map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

impl TensorProto {
    fn external(&self, key: &str) -> Option<&str> {
        self.external_data.iter().find(|entry| entry.key == key).map(|entry| entry.value.as_str())
    }

    fn location(&self) -> Option<&str> {
        self.external("location").map(|location| location.trim_start_matches("./"))
    }
}

/// The distinct names of the files that hold weights.
pub fn locations(graph: &GraphProto) -> Vec<String> {
    let in_nodes = graph.node.iter().flat_map(|node| &node.attribute).filter_map(|attribute| attribute.t.as_ref());
    let names = graph.initializer.iter().chain(in_nodes).filter_map(TensorProto::location);
    names.collect::<std::collections::BTreeSet<_>>().into_iter().map(str::to_owned).collect()
}

pub struct TensorStore<'a> {
    files: &'a [ModelFile<'a>],
    numbers_read: Cell<usize>,
}

impl<'a> TensorStore<'a> {
    pub fn new(files: &'a [ModelFile<'a>]) -> Self {
        Self { files, numbers_read: Cell::new(0) }
    }

    /// What a `Constant` node holds, in whichever attribute.
    pub fn constant(&self, node: &NodeProto) -> Result<GraphValue, ModelError> {
        let attribute = node.attribute.first().ok_or_else(|| damaged("a constant has no value"))?;
        let single = |number: f64| GraphArray::new(Vec::new(), vec![number]);
        Ok(match (attribute.name.as_str(), &attribute.t) {
            ("value", Some(tensor)) => self.value(tensor)?,
            ("value_float", _) => GraphValue::Numbers(single(attribute.f().into()), false),
            ("value_int", _) => GraphValue::Numbers(single(attribute.i() as f64), true),
            ("value_floats", _) => {
                GraphValue::Numbers(GraphArray::list(node.floats("value_floats").unwrap_or_default()), false)
            }
            ("value_ints", _) => {
                GraphValue::Numbers(GraphArray::list(attribute.ints.iter().map(|&n| n as f64).collect()), true)
            }
            ("value_strings", _) => GraphValue::Words(texts(&attribute.strings).collect()),
            (name, _) => return Err(ModelError::NumberType(name.to_owned())),
        })
    }

    pub fn value(&self, stored: &TensorProto) -> Result<GraphValue, ModelError> {
        if self.numbers_read.get() > MAX_NUMBERS_READ {
            return Err(TOO_MANY_WEIGHTS);
        }
        let number = match stored.data_type {
            data_type::STRING => return Ok(GraphValue::Words(texts(&stored.string_data).take(MAX_LISTED).collect())),
            data_type::BOOL => NumberFormat::Flag,
            data_type::FLOAT => NumberFormat::F32,
            data_type::DOUBLE => NumberFormat::F64,
            data_type::FLOAT16 => NumberFormat::F16,
            data_type::BFLOAT16 => NumberFormat::Bf16,
            data_type::INT32 => NumberFormat::I32,
            data_type::INT64 => NumberFormat::I64,
            _ => return Err(ModelError::NumberType(stored.name.clone())),
        };
        let values: Vec<f64> = match (self.bytes(stored)?, number) {
            ([], NumberFormat::F32) => stored.float_data.iter().map(|&value| value.into()).collect(),
            ([], NumberFormat::F64) => stored.double_data.clone(),
            ([], NumberFormat::I32 | NumberFormat::Flag) => {
                stored.int32_data.iter().map(|&value| value.into()).collect()
            }
            ([], NumberFormat::I64) => stored.int64_data.iter().map(|&value| value as f64).collect(),
            ([], NumberFormat::F16 | NumberFormat::Bf16) => number
                .widen(&stored.int32_data.iter().flat_map(|&bits| (bits as u16).to_le_bytes()).collect::<Vec<_>>()),
            (bytes, _) => number.widen(bytes),
        };
        self.numbers_read.set(self.numbers_read.get() + values.len() + stored.dims.len());
        let shape: Vec<usize> = stored.dims.iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect();
        check_size(&stored.name, &shape, values.len())?;
        count::<f64>(&shape)?;
        Ok(GraphValue::Numbers(GraphArray::new(shape, values), is_whole_type(stored.data_type.into())))
    }

    fn bytes<'b>(&'b self, stored: &'b TensorProto) -> Result<&'b [u8], ModelError> {
        let Some(location) = stored.location() else { return Ok(&stored.raw_data) };
        let part = || {
            let file = self.files.iter().find(|file| file.name == location)?;
            let rest = file.bytes.get(stored.external("offset").unwrap_or("0").parse::<usize>().ok()?..)?;
            stored.external("length").map_or(Some(rest), |length| rest.get(..length.parse::<usize>().ok()?))
        };
        part().ok_or_else(|| damaged(format!("{} is too short for tensor {}", quoted(location), quoted(&stored.name))))
    }
}
