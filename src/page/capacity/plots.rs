//! The charts of each experiment.

use super::{ConditionRuns, Experiment, SweepCondition, SweepResults, shape_name, shape_title};
use crate::base::order::sort_by_number;
use crate::base::text::{grouped, percent};
use crate::capacity::Quantity::{self, *};
use crate::draw::chart::{Chart, ChartAxis, ChartColumn, ChartEntry, ChartSeries, SeriesStyle};
use crate::draw::palette::Colour;

/// What varies along the x axis.
#[derive(Clone, Copy, PartialEq)]
enum PlotVariable {
    Step,
    Depth,
    Shape,
    LabelNoise,
    Size,
    Decay,
}

/// What one chart plots: its topic, its y axis, and its quantities.
struct PlotPanel(&'static str, fn(&'static str) -> ChartAxis, &'static str, &'static [Quantity]);

const BOUNDS: PlotPanel =
    PlotPanel("Bounds", ChartAxis::log, "bound on test − training error (log scale)", &BOUNDS_AND_GAP);
const BOUNDS_AND_GAP: [Quantity; 7] = [GammaBool, GammaCircuit, GammaNoData, Frobenius, SpecL12, SpecFro, Gap];
const GUARANTEES: PlotPanel = PlotPanel("Bounds", ChartAxis::log, "error, or a bound on it (log scale)", &PROMISES);
const PROMISES: [Quantity; 6] = [Guarantee, ShortGuarantee, GammaBool, GammaNoData, Frobenius, TestError];
const COUNTS: PlotPanel = PlotPanel("Regions", ChartAxis::log, "count (log scale)", &[BoundaryStates, Regions]);
const BOUNDARY: PlotPanel = PlotPanel("Boundary", ChartAxis::linear, "boundary states", &[BoundaryStates]);
const ATOMS: PlotPanel = PlotPanel("Size", ChartAxis::linear, "atoms", &[Atoms, ShortAtoms]);
const ERRORS: PlotPanel =
    PlotPanel("Errors", ChartAxis::linear, "share of points mislabelled", &[TrainError, TestError]);
const TEST_ERRORS: PlotPanel =
    PlotPanel("Errors", ChartAxis::linear, "share of test points mislabelled", &[TestError, ShortTestError]);

/// One column of a chart: some runs at some step.
struct PlotColumn<'a> {
    group: &'a ConditionRuns,
    step: u32,
    x: f64,
    label: String,
}

impl Experiment {
    pub fn charts(self, results: &SweepResults) -> Vec<Chart> {
        let (along, panels): (_, &[PlotPanel]) = match self {
            Self::Table | Self::NoisyPoints => return Vec::new(),
            Self::Training => (PlotVariable::Step, &[BOUNDS, COUNTS]),
            Self::Grid => (PlotVariable::Step, &[BOUNDS]),
            Self::Depth => (PlotVariable::Depth, &[BOUNDS, COUNTS]),
            Self::LabelNoise => (PlotVariable::LabelNoise, &[BOUNDARY, ERRORS]),
            Self::Guarantee => (PlotVariable::Size, &[GUARANTEES]),
            Self::Conjecture => (PlotVariable::Decay, &[ATOMS, TEST_ERRORS]),
            Self::Custom if results.sweep.label_noises.len() > results.sweep.shapes.len() => {
                (PlotVariable::LabelNoise, &[COUNTS, BOUNDS])
            }
            Self::Custom => (PlotVariable::Shape, &[COUNTS, BOUNDS]),
        };
        let groups = results.groups();
        let mut subjects: Vec<(String, Vec<&ConditionRuns>)> = Vec::new();
        for group in &groups {
            let subject = along.subject(&group.condition);
            match subjects.iter_mut().find(|(known, _)| *known == subject) {
                Some((_, members)) => members.push(group),
                None => subjects.push((subject, vec![group])),
            }
        }
        let steps = results.sweep.stops();
        let charts = |(subject, members): &(String, Vec<&ConditionRuns>)| {
            let stops = along.stops(members, &steps);
            let excuse = self.excuse(members);
            panels.iter().map(|panel| Chart { excuse, ..panel.chart(subject, along, &stops) }).collect::<Vec<_>>()
        };
        let mut charts: Vec<Chart> = subjects.iter().flat_map(charts).collect();
        if matches!(self, Self::Grid | Self::Guarantee) {
            Chart::share_y_axis(&mut charts);
        }
        charts
    }

    /// What to say if runs have finished and none fitted. Only the user's own sweep has points and steps to set.
    fn excuse(self, groups: &[&ConditionRuns]) -> Option<&'static str> {
        let has_runs = groups.iter().any(|group| !group.runs.is_empty());
        (has_runs && groups.iter().all(|group| group.counted().next().is_none())).then_some(match self {
            Self::Custom => "No run fitted: try fewer points or more steps.",
            _ => "No run fitted: try more seeds or other data.",
        })
    }
}

impl PlotVariable {
    /// What stays the same across one chart.
    fn subject(self, SweepCondition { set, label_noise, shape, .. }: &SweepCondition) -> String {
        let mut subject = set.name().to_owned();
        if matches!(self, Self::Step | Self::LabelNoise | Self::Size) {
            subject += &format!(", {}", shape_title(shape));
        }
        if self != Self::LabelNoise && *label_noise > 0.0 {
            subject += &format!(", label noise {label_noise}");
        }
        subject
    }

    fn stops<'a>(self, groups: &[&'a ConditionRuns], steps: &[u32]) -> Vec<PlotColumn<'a>> {
        let stop = |index: usize, group: &'a ConditionRuns, step: u32| {
            let SweepCondition { shape, label_noise, size, .. } = &group.condition;
            let (x, label) = match self {
                Self::Step => (step.into(), grouped(step as usize)),
                Self::Depth => (shape.widths().len() as f64, shape.widths().len().to_string()),
                Self::Shape => (index as f64, shape_name(shape)),
                Self::LabelNoise => (*label_noise, percent(*label_noise)),
                Self::Size => (size.unwrap_or_default().into(), grouped(size.unwrap_or_default())),
                Self::Decay => (index as f64, group.condition.decay_name()),
            };
            PlotColumn { group, step, x, label }
        };
        let numbered = groups.iter().enumerate();
        let mut stops: Vec<_> =
            numbered.flat_map(|(index, group)| steps.iter().map(move |&step| stop(index, group, step))).collect();
        sort_by_number(&mut stops, |stop| stop.x);
        stops
    }

    /// The axis, and the noun before a value on it.
    fn axis(self, stops: &[PlotColumn]) -> (ChartAxis, &'static str) {
        let (label, noun) = match self {
            Self::Step => return (ChartAxis::log("training step (log scale)"), "Step"),
            Self::Depth => ("depth, in hidden layers", "Depth"),
            Self::Shape => ("architecture", "Architecture"),
            Self::LabelNoise => ("labels flipped (50% is random)", "Label noise"),
            Self::Size => ("training points (log scale)", "Points"),
            Self::Decay => ("weight decay", "Decay"),
        };
        let axis = if self == Self::Size { ChartAxis::log(label) } else { ChartAxis::linear(label) };
        (ChartAxis { ticks: stops.iter().map(|stop| (stop.x, stop.label.clone())).collect(), ..axis }, noun)
    }
}

impl PlotPanel {
    fn chart(&self, subject: &str, along: PlotVariable, stops: &[PlotColumn]) -> Chart {
        let &Self(topic, axis, label, quantities) = self;
        let (x, noun) = along.axis(stops);
        let column = |PlotColumn { group, x, label, .. }: &PlotColumn| ChartColumn {
            x: *x,
            title: format!("{noun} {label}: {}", group.fit_text()),
        };
        let series = |&quantity: &Quantity| ChartSeries {
            name: quantity.name(),
            pen: pen(quantity),
            entries: entries(quantity, along, stops),
        };
        Chart {
            title: format!("{topic}: {subject}"),
            x,
            y: axis(label),
            columns: stops.iter().map(column).collect(),
            series: quantities.iter().map(series).collect(),
            shades_vacuous: quantities.contains(&GammaBool),
            excuse: None,
        }
    }
}

/// During training, a median would leap whenever another run's value became defined, so the line breaks there.
fn entries(quantity: Quantity, along: PlotVariable, stops: &[PlotColumn]) -> Vec<ChartEntry> {
    let count = |stop: &PlotColumn| stop.group.spread_at(quantity, stop.step).map(|spread| spread.count);
    let starts_anew =
        |index: usize| along == PlotVariable::Step && index > 0 && count(&stops[index - 1]) != count(&stops[index]);
    stops.iter().enumerate().map(|(index, stop)| entry(quantity, stop, starts_anew(index))).collect()
}

fn entry(quantity: Quantity, PlotColumn { group, step, .. }: &PlotColumn, starts_anew: bool) -> ChartEntry {
    let fitted = group.counted().count();
    let Some(spread) = group.spread_at(quantity, *step) else {
        let text = if fitted == 0 { "no fitted run" } else { "undefined" }.to_owned();
        return ChartEntry { values: None, text, starts_anew };
    };
    let mut text = quantity.text(spread.median);
    text.extend(spread.range_text(quantity).map(|range| format!(" ({range})")));
    text.extend((spread.count < fitted).then(|| format!(", undefined in {}", fitted - spread.count)));
    ChartEntry { values: Some([spread.min, spread.median, spread.max]), text, starts_anew }
}

/// Ink for what the paper proposes, and the Lab's colours for the rest: blue and orange stay with True and False.
fn pen(quantity: Quantity) -> SeriesStyle {
    let (colour, width, dashes) = match quantity {
        GammaBool | BoundaryStates | TrainError => (Colour::INK, 2.4, "none"),
        Guarantee | Atoms => (Colour::GOLD, 2.6, "none"),
        GammaCircuit | ShortGuarantee | ShortAtoms | ShortTestError => (Colour::GOLD, 1.6, "6 3"),
        GammaNoData => (Colour::SLATE, 1.6, "9 4"),
        Frobenius => (Colour::LIT, 1.4, "none"),
        SpecL12 => (Colour::LIT, 1.4, "5 3"),
        SpecFro => (Colour::LIT, 1.4, "1.5 2.5"),
        _ => (Colour::TEAL, 1.6, "none"),
    };
    SeriesStyle { colour, width, dashes }
}
