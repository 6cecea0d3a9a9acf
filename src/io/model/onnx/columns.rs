//! From a graph's inputs, with the encoders and imputers that took them, to a classifier's columns.

use ndarray::Axis;

use super::imputing::is_usual_marker;
use super::step::{EncodedInput, GraphFindings, InputFill};
use crate::classifier::{Categories, Column, Encoding, Numbers};
use crate::io::model::ModelError;
use crate::network::Layer;

/// The columns, and the graph's input behind each of their inputs. The first layer is left with those alone.
pub fn columns(
    names: &[String],
    first: &mut Layer,
    findings: &GraphFindings,
) -> Result<(Vec<Column>, Vec<usize>), ModelError> {
    let counts = |input: usize| first.weights.column(input).iter().any(|&weight| weight != 0.0);
    let mut columns = Vec::new();
    let mut places = Vec::new();
    for (input, name) in names.iter().enumerate() {
        let fill = findings.fills.get(&input).filter(|_| !findings.flagged.contains(&input));
        let encoded = findings.categories.get(&input);
        let encoding = match (encoded, fill) {
            (Some(_), _) if counts(input) => {
                return Err(ModelError::unsupported("a column that it takes both as a number and as categories"));
            }
            (Some(encoded), _) => Encoding::Categories(categories(encoded, fill)),
            (None, _) if !counts(input) && !findings.flagged.contains(&input) => Encoding::Unread(1),
            (None, Some(&InputFill::Number(fill))) => {
                Encoding::Numbers(Numbers { fill: Some(fill), ..Numbers::default() })
            }
            (None, _) => Encoding::Numbers(Numbers::default()),
        };
        columns.push(Column::new(name, encoding));
        places.extend(encoded.map_or(vec![input], |encoded| encoded.values.iter().map(|(_, place)| *place).collect()));
    }
    if !findings.categories.is_empty() {
        first.weights = first.weights.select(Axis(1), &places);
    }
    Ok((columns, places))
}

fn categories(encoded: &EncodedInput, fill: Option<&InputFill>) -> Categories {
    let mut categories = Categories::of(encoded.values.iter().map(|(value, _)| value.clone()).collect());
    categories.takes_unknown = !encoded.refuses_unknown;
    let values = &categories.values;
    match fill {
        Some(&InputFill::Number(fill)) => {
            categories.missing = values.iter().position(|value| value.parse() == Ok(fill))
        }
        Some(InputFill::Word { word, marker }) => match values.iter().position(|value| value == word) {
            place if is_usual_marker(marker) => categories.missing = place,
            place => categories.spellings.extend(place.map(|place| (marker.clone(), place))),
        },
        None => {}
    }
    categories
}
