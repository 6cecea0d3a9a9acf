//! Charts of medians and ranges. Each is drawn as one self-contained SVG, which the page both shows and exports.

mod svg;

use super::palette::Colour;
use super::scale::Scale;

const MARGIN_LEFT: f64 = 54.0;
const MARGIN_RIGHT: f64 = 10.0;
/// Between the first or last column and the edge of the plot.
const INSET: f64 = 18.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub x: ChartAxis,
    pub y: ChartAxis,
    /// The places along x at which every series has an entry.
    pub columns: Vec<ChartColumn>,
    pub series: Vec<ChartSeries>,
    /// Whether values above 1 are shaded as vacuous.
    pub shades_vacuous: bool,
    /// Why there is nothing to draw, if that is so.
    pub excuse: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartColumn {
    pub x: f64,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartSeries {
    /// A "^" raises the word after it.
    pub name: &'static str,
    pub pen: SeriesStyle,
    pub entries: Vec<ChartEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeriesStyle {
    pub colour: Colour,
    pub width: f64,
    pub dashes: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartEntry {
    /// The least value, the median and the greatest.
    pub values: Option<[f64; 3]>,
    pub text: String,
    /// Whether the line breaks before this entry.
    pub starts_anew: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChartAxis {
    pub label: &'static str,
    pub is_log: bool,
    /// If empty, round values are chosen.
    pub ticks: Vec<(f64, String)>,
    /// Values that it takes in besides its own chart's.
    pub reaches: Vec<f64>,
}

impl ChartAxis {
    pub fn log(label: &'static str) -> Self {
        Self { is_log: true, ..Self::linear(label) }
    }

    pub fn linear(label: &'static str) -> Self {
        Self { label, is_log: false, ticks: Vec::new(), reaches: Vec::new() }
    }

    fn scale(&self, values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Scale {
        Scale::tight(self.is_log, values.chain(self.reaches.iter().copied()), ends)
    }

    fn ticks_on(&self, scale: Scale) -> Vec<(f64, String)> {
        if self.ticks.is_empty() { scale.ticks() } else { self.ticks.clone() }
    }
}

impl Chart {
    /// Gives charts one scale upwards, so that they can be compared.
    pub fn share_y_axis(charts: &mut [Self]) {
        let shown = |chart: &Self| chart.values().filter(|&value| value > 0.0 || !chart.y.is_log).collect::<Vec<_>>();
        let values: Vec<f64> = charts.iter().flat_map(shown).collect();
        let ends = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick));
        for chart in charts {
            chart.y.reaches = ends.into_iter().flatten().collect();
        }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|series| &series.entries).filter_map(|entry| entry.values).flatten()
    }

    fn across(&self, width: f64) -> Scale {
        let ends = [MARGIN_LEFT + INSET, width - MARGIN_RIGHT - INSET];
        self.x.scale(self.columns.iter().map(|column| column.x), ends)
    }

    /// Where a column is drawn in a chart of some width.
    pub fn place_of(&self, column: usize, width: f64) -> Option<f64> {
        Some(self.across(width).place(self.columns.get(column)?.x))
    }

    pub fn column_near(&self, place: f64, width: f64) -> Option<usize> {
        let across = self.across(width);
        let gap = |&column: &usize| (across.place(self.columns[column].x) - place).abs();
        (0..self.columns.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

/// A name in its plain and raised parts: "√(VC^Bool / m)" is "√(VC", then "Bool" raised, then " / m)".
pub fn raised_parts(name: &str) -> Vec<(&str, bool)> {
    let mut pieces = name.split('^');
    let mut parts = vec![(pieces.next().unwrap_or_default(), false)];
    for piece in pieces {
        let (word, rest) =
            piece.split_at(piece.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(piece.len()));
        parts.extend([(word, true), (rest, false)]);
    }
    parts.retain(|(text, _)| !text.is_empty());
    parts
}

#[cfg(test)]
mod tests;
