//! The fields by which a network file, a report, a proof or a rule says what its inputs and classes stand for.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::classifier::{Classifier, Column, Schema, Ties};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WrittenNames {
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "or_default")]
    pub input_names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "or_default")]
    pub classes: Vec<String>,
    /// Left out where the inputs' names say all.
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "or_default")]
    pub columns: Vec<Column>,
    /// Left out where [`Ties::left_out`] gives them.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "or_default")]
    pub ties: Option<Ties>,
}

/// A network file's other keys have always been free, so another tool's may hold anything.
fn or_default<'a, D: Deserializer<'a>, T: DeserializeOwned + Default>(field: D) -> Result<T, D::Error> {
    Ok(serde_json::from_value(Deserialize::deserialize(field)?).unwrap_or_default())
}

impl WrittenNames {
    pub fn of(schema: &Schema) -> Self {
        let input_names = schema.input_names();
        let is_implied = Schema::columns_named(&input_names) == schema.columns;
        let columns = if is_implied { Vec::new() } else { schema.columns.clone() };
        Self { input_names, classes: schema.classes.clone(), columns, ties: None }
    }

    pub fn of_classifier(classifier: &Classifier) -> Self {
        let ties = Some(classifier.ties).filter(|&ties| ties != Ties::left_out(&classifier.network));
        Self { ties, ..Self::of(&classifier.schema) }
    }

    /// Without the names that say no more than their places do.
    pub fn telling(mut self) -> Self {
        let numbered = Schema::numbered(self.input_names.len(), self.classes.len());
        if self.input_names == numbered.input_names() && self.columns.is_empty() {
            self.input_names.clear();
        }
        if self.classes == numbered.classes {
            self.classes.clear();
        }
        self
    }

    /// Each list that has the right length takes the place of a schema's own.
    pub fn over(&self, mut schema: Schema) -> Schema {
        let inputs = schema.inputs();
        if self.classes.len() == schema.classes.len() {
            schema.classes.clone_from(&self.classes);
        }
        let described = Schema { columns: self.columns.clone(), ..schema.clone() };
        // Names that were changed by hand win over the columns that they were written with.
        if described.fits(inputs, schema.classes.len()) && described.input_names() == self.input_names {
            return described;
        }
        if self.input_names.len() == inputs {
            schema.columns = Schema::columns_named(&self.input_names);
        }
        schema
    }

    pub fn onto(&self, classifier: Classifier) -> Classifier {
        Classifier { schema: self.over(classifier.schema), ties: self.ties.unwrap_or(classifier.ties), ..classifier }
    }
}
