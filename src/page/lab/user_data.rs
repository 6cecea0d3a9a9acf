//! What the user brought to the Lab in place of a built-in data set: one or two columns of a table, or a model's box.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Painting, Run, RunSetup, Timeline};
use crate::base::geometry::{Bounds, Line, Point, distance};
use crate::base::text::{grouped, truth};
use crate::classifier::{Classifier, Column, Contest, Schema};
use crate::data::{Data, DataSpec, InputUnit, MAX_LAB_CLASSES, PointClass, Sample, Units};
use crate::network::{HiddenWidths, Layer, Network, NeuronId, NeuronRow};

const MAX_NAME_BYTES: usize = 400;
/// The deviation of a scaled feature, which is about that of the built-in data.
const SPREAD: f64 = 2.0;
/// The most that the Lab can draw, neuron by neuron, and that a link can hold.
const MAX_NEURONS: usize = 2000;
const MAX_PARAMETERS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UserDataError {
    #[error("the Lab takes at most 20,000 training points and as many test points")]
    Points,
    #[error("a name is longer than 400 bytes")]
    Name,
    #[error("the range of a feature is empty, or too large or too small for 64-bit numbers")]
    Range,
    #[error(
        "the Lab draws up to 2,000 neurons and 500,000 parameters, and this network has {} and {}: use \
         `sigma-zero analyze`", grouped(.0), grouped(.1)
    )]
    Size(usize, usize),
    #[error("the Lab needs a network with two inputs and one output")]
    Ends,
    #[error("the Lab takes one or two features, and two to six classes")]
    Table,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UserData {
    /// Of the file that it came from.
    pub name: String,
    pub units: Units,
    /// In the user's units, so that they can be given back unchanged.
    pub train: Vec<(Point, PointClass)>,
    pub test: Vec<(Point, PointClass)>,
    /// In the Lab's coordinates.
    pub bounds: Bounds,
    /// Of a model's weights, so that other weights never go by its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<u32>,
    /// How the two inputs are read from the user's data, unless they are plain numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Column>,
}

impl UserData {
    /// With no points yet. Each axis has an offset and a scale.
    fn new(source: &str, schema: &Schema, scaling: [(f64, f64); 2]) -> Result<Self, UserDataError> {
        let cut = |name: &str| name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
        let inputs = schema.input_names();
        if inputs.len() > 2 {
            return Err(UserDataError::Table);
        }
        let classes = schema.classes.iter().map(|class| cut(class)).collect();
        let mut units = Units { classes, has_one_input: inputs.len() == 1, ..Units::default() };
        for ((axis, name), (offset, scale)) in units.axes.iter_mut().zip(&inputs).zip(scaling) {
            *axis = InputUnit { name: cut(name), offset, scale };
        }
        let is_plain = schema.columns.iter().zip(units.names()).all(|(column, name)| *column == Column::number(name));
        let columns = if is_plain { Vec::new() } else { schema.columns.clone() };
        let (train, test) = Default::default();
        Ok(Self { name: cut(source), units, train, test, bounds: Bounds::UNIT, fingerprint: None, columns })
    }

    pub fn check(&self) -> Result<(), UserDataError> {
        let Units { axes: [across, up], classes, .. } = &self.units;
        let is_near = |point: Point| point[0].abs() <= 1e4 && point[1].abs() <= 1e4;
        let is_sound = |axis: &InputUnit| axis.offset.abs() < 1e100 && axis.scale > 1e-100 && axis.scale < 1e100;
        if self.train.len().max(self.test.len()) > DataSpec::MAX_SIZE as usize {
            Err(UserDataError::Points)
        } else if !(2..=MAX_LAB_CLASSES).contains(&classes.len()) {
            Err(UserDataError::Table)
        } else if [&self.name, &across.name, &up.name]
            .into_iter()
            .chain(classes)
            .any(|name| name.len() > MAX_NAME_BYTES)
        {
            Err(UserDataError::Name)
        } else if !self.columns.is_empty() && !self.schema().fits(self.units.inputs(), classes.len()) {
            Err(UserDataError::Ends)
        } else if is_sound(across)
            && is_sound(up)
            && super::ViewSettings::can_show(&self.bounds)
            && self.train.iter().chain(&self.test).all(|(point, _)| is_near(self.units.inner(*point)))
        {
            Ok(())
        } else {
            Err(UserDataError::Range)
        }
    }

    fn schema(&self) -> Schema {
        let plain = schema_of(&self.units);
        if self.columns.is_empty() { plain } else { Schema { columns: self.columns.clone(), ..plain } }
    }

    pub fn data(&self) -> Data {
        let inputs = self.units.inputs();
        let scaled = |points: &[(Point, PointClass)]| {
            let mut sample = Sample::new(inputs);
            points.iter().for_each(|&(point, class)| sample.push_class(&self.units.inner(point)[..inputs], class.0));
            sample
        };
        Data { train: scaled(&self.train), test: scaled(&self.test), bounds: self.bounds }
    }

    pub fn check_size(network: &Network) -> Result<(), UserDataError> {
        match (network.hidden_neurons(), network.parameter_count()) {
            (..=MAX_NEURONS, ..=MAX_PARAMETERS) => Ok(()),
            (neurons, parameters) => Err(UserDataError::Size(neurons, parameters)),
        }
    }
}

fn schema_of(units: &Units) -> Schema {
    let class =
        |place: usize| Some(units.classes[place].as_str()).filter(|name| !name.is_empty()).unwrap_or(truth(place == 1));
    Schema::of_numbers(&units.names()[..units.inputs()], &(0..units.classes.len()).map(class).collect::<Vec<_>>())
}

impl Run {
    /// An untrained network on one or two features, given in the user's units.
    pub fn on_table(source: &str, schema: &Schema, train: &Sample, test: &Sample) -> Result<Self, UserDataError> {
        let [train, test]: [Vec<_>; 2] =
            [train, test].map(|sample| sample.classes().map(|(point, class)| (point, PointClass(class))).collect());
        let scaling = [0, 1].map(|axis| {
            let values = train.iter().map(|(point, _)| point[axis]);
            let count = train.len().max(1) as f64;
            let mean = values.clone().sum::<f64>() / count;
            let deviation = (values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
            // Summing equal numbers leaves a deviation of rounding errors.
            (mean, if deviation > 1e-12 * mean.abs() { deviation / SPREAD } else { 1.0 })
        });
        let named = UserData::new(source, schema, scaling)?;
        let points = train.iter().chain(&test).map(|(point, _)| named.units.inner(*point));
        let bounds = Data::box_around(points, named.units.inputs());
        let data = UserData { train, test, bounds, ..named };
        data.check()?;
        let setup = RunSetup { shape: HiddenWidths::paper(3), seed: 1, ..RunSetup::opening() };
        Ok(Self::new(setup, Painting::on(Arc::new(data))))
    }

    /// A model with no data, in a box in its own units.
    pub fn on_model(source: &str, classifier: &Classifier, bounds: Bounds) -> Result<Self, UserDataError> {
        let network = classifier.network_with_usual_ties().map_err(|_| UserDataError::Range)?;
        if (network.inputs(), network.outputs()) != (2, 1) {
            return Err(UserDataError::Ends);
        }
        let network = network.folded().map_err(|_| UserDataError::Range)?;
        UserData::check_size(&network)?;
        // A power of two changes no weight's digits, so the model stays exactly what it was.
        let scaling = bounds.reach().map(|reach| match reach {
            0.1..=100.0 => (0.0, 1.0),
            _ => (0.0, libm::exp2(libm::log2(reach / 4.0).round())),
        });
        let named = UserData::new(source, &classifier.schema, scaling)?;
        let units = &named.units;
        let bounds = Bounds { min: units.inner(bounds.min), max: units.inner(bounds.max) };
        let network = with_first_layer(&network, |_, map| units.inner_map(map)).ok_or(UserDataError::Range)?;
        let data = UserData { bounds, fingerprint: Some(fingerprint(&network)), ..named };
        data.check()?;
        let shape = HiddenWidths::try_from(network.hidden_widths()).unwrap_or_else(|_| HiddenWidths::paper(3));
        let timeline = Timeline::at(0, network);
        Ok(Self::resumed(RunSetup { shape, seed: 1, ..RunSetup::opening() }, Painting::on(Arc::new(data)), timeline))
    }

    /// A built-in data set's name, or that of the user's file or picture.
    pub fn data_name(&self) -> String {
        match self.painting.user_data() {
            None => self.painting.source_name().unwrap_or(self.setup.data.set.name()).to_owned(),
            Some(data) if data.fingerprint.is_none_or(|first| first == fingerprint(self.network())) => {
                data.name.clone()
            }
            Some(data) => format!("{}, with other weights than the file's", data.name),
        }
    }

    /// Whether it holds rows of the user's table.
    pub fn has_rows(&self) -> bool {
        self.painting.has_rows()
    }

    /// The same network, names and box, without the rows of the user's table.
    pub fn without_rows(&self) -> Self {
        Self::resumed(self.setup.clone(), self.painting.without_rows(), self.timeline.clone())
    }

    /// What its inputs and classes stand for.
    pub fn schema(&self) -> Schema {
        self.painting.user_data().map_or_else(|| schema_of(&self.units()), UserData::schema)
    }

    /// The current network as a whole classifier. `None` if its numbers overflow in the user's units.
    pub fn classifier(&self) -> Option<Classifier> {
        Some(Classifier::new(self.schema(), self.network_in_units()?))
    }

    /// The same with two classes: those that it has, or else one of its several against the rest.
    pub fn two_sided(&self, class: usize) -> Option<Classifier> {
        let whole = self.classifier()?;
        if whole.network.outputs() == 1 { Some(whole) } else { whole.contest(Contest::of(class)).ok() }
    }

    /// The current network, as a function of the user's units. `None` if its numbers overflow there.
    pub fn network_in_units(&self) -> Option<Network> {
        with_first_layer(self.network(), |_, map| self.units().outer_map(map))
    }

    /// A neuron's weights and then its bias, in the user's units.
    pub fn parameters_of(&self, neuron: NeuronId) -> Option<Vec<f64>> {
        let layer = self.network().layers().get(neuron.layer()).filter(|_| self.network().has(neuron))?;
        Some(match neuron.layer() {
            0 => row_of(self.units().outer_map(first_map(layer, neuron.index())), layer.inputs()),
            _ => [layer.row(neuron.index()), &[layer.bias[neuron.index()]]].concat(),
        })
    }

    /// A first-layer neuron's line, in the Lab's coordinates.
    pub fn line_of(&self, neuron: NeuronId) -> Option<Line> {
        let layer = self.network().hidden().first().filter(|_| neuron.layer() == 0 && self.network().has(neuron))?;
        Some(first_map(layer, neuron.index()))
    }

    /// The network with such a line pulled from one point to another. It turns about `pivot` if there is one, and
    /// otherwise slides. The neuron keeps its steepness.
    pub fn with_line_pulled(&self, neuron: NeuronId, [from, to]: [Point; 2], pivot: Option<Point>) -> Option<Network> {
        let Line { mut a, mut b, .. } = self.line_of(neuron)?;
        if let Some([x, y]) = pivot.filter(|_| self.network().inputs() == 2) {
            let scale = libm::hypot(a, b) / distance([x, y], to);
            let scale = scale.copysign((from[0] - x) * b - (from[1] - y) * a);
            (a, b) = ((y - to[1]) * scale, (to[0] - x) * scale);
        }
        with_map(self.network(), neuron, Line { a, b, c: -(a * to[0] + b * to[1]) })
    }

    /// The network with one of [`Self::parameters_of`] changed.
    pub fn with_parameter(&self, neuron: NeuronId, place: usize, value: f64) -> Option<Network> {
        let mut parameters = self.parameters_of(neuron)?;
        *parameters.get_mut(place)? = value;
        match (neuron.layer(), &parameters[..]) {
            (0, &[a, b, c]) => with_map(self.network(), neuron, self.units().inner_map(Line { a, b, c })),
            (0, &[a, c]) => with_map(self.network(), neuron, self.units().inner_map(Line { a, b: 0.0, c })),
            _ => self.network().with_parameter(neuron, place, value).ok(),
        }
    }
}

/// Links hold it, so it can never change.
fn fingerprint(network: &Network) -> u32 {
    let words = network.parameters().into_iter().map(f64::to_bits).flat_map(|bits| [bits as u32, (bits >> 32) as u32]);
    words.fold(0x811c_9dc5, |hash, word| (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13))
}

fn with_map(network: &Network, neuron: NeuronId, map: Line) -> Option<Network> {
    with_first_layer(network, |index, before| if index == neuron.index() { map } else { before })
}

/// The network with each first-layer neuron's map changed. `change` is also given the neuron's index.
fn with_first_layer(network: &Network, change: impl Fn(usize, Line) -> Line) -> Option<Network> {
    let mut layers = network.layers().to_vec();
    let first = &network.layers()[0];
    let row = |index| row_of(change(index, first_map(first, index)), first.inputs());
    layers[0] = Layer::of_rows(&(0..first.width()).map(row).collect::<Vec<_>>(), first.activation);
    Network::from_layers(layers).ok()
}

/// With one input, the map is level along the second axis.
fn first_map(first: &Layer, neuron: usize) -> Line {
    let weights = first.row(neuron);
    Line { a: weights[0], b: weights.get(1).copied().unwrap_or_default(), c: first.bias[neuron] }
}

fn row_of(Line { a, b, c }: Line, inputs: usize) -> NeuronRow {
    [&[a, b][..inputs], &[c]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Random, Stream};
    use crate::page::lab::ViewSettings;
    use crate::page::lab::link::{decode, encode};
    use crate::train::WeightInit;

    const SOURCE: &str = "<b>pay.csv";

    fn schema() -> Schema {
        Schema::of_numbers(&["age", "income"], &["no", "yes"])
    }

    fn table() -> Sample {
        let mut sample = Sample::new(2);
        let mut random = Random::new(1, Stream::TrainPoints, 0);
        for _ in 0..50 {
            let point = [20.0 + 50.0 * random.unit(), 1e5 * random.unit()];
            sample.push(&point, point[1] > 1000.0 * point[0]);
        }
        sample
    }

    #[test]
    fn a_table_is_scaled_for_training_and_given_back_in_its_own_units() {
        let run = Run::on_table(SOURCE, &schema(), &table(), &table()).unwrap();
        assert!(run.data().bounds.reach().iter().all(|reach| (2.0..8.0).contains(reach)));
        let outer = run.network_in_units().unwrap();
        for ((given, _), (scaled, _)) in table().iter().zip(run.data().train.iter()) {
            assert!((outer.output(given) - run.network().output(scaled)).abs() < 1e-9);
        }
        let neuron = NeuronId::new(0, 2);
        let before = run.parameters_of(neuron).unwrap();
        let edited = Timeline::at(0, run.with_parameter(neuron, 0, 0.5).unwrap());
        let after = Run::resumed(run.setup.clone(), run.painting().clone(), edited).parameters_of(neuron).unwrap();
        assert!([0.5, before[1], before[2]].iter().zip(after).all(|(wanted, found)| (wanted - found).abs() < 1e-9));
        assert_eq!(decode(&encode(&run, &ViewSettings::default())).unwrap().0, run);
    }

    #[test]
    fn a_model_of_any_width_keeps_its_bits_through_scaling_and_a_link() {
        let mut plan = HiddenWidths::paper(2).plan(2);
        plan.layers[0].0 = 100;
        let network = WeightInit::Scaled.network(&plan, &table(), 1);
        let bounds = Bounds::new([20.0, 0.0], [70.0, 1e5]).unwrap();
        let run = Run::on_model(SOURCE, &Classifier::new(schema(), network.clone()), bounds).unwrap();
        assert!(run.units().is_scaled() && !run.has_its_shape());
        assert_eq!(decode(&encode(&run, &ViewSettings::default())).unwrap().0.network_in_units(), Some(network));

        plan.layers[0].0 = 2000;
        let large = Classifier::new(schema(), WeightInit::Small.network(&plan, &table(), 1));
        let refusal = Run::on_model(SOURCE, &large, Bounds::UNIT);
        assert!(matches!(refusal, Err(UserDataError::Size(2006, _))));
    }
}
