//! The rows on any two features or atoms.

use super::RuleNode;
use crate::base::geometry::{Point, distance};
use crate::classifier::{AtomReading, Digits, Inequality, Statement};
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, disc, rectangle, shortened, small, upright};

const MOST_MARKS: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScatterAxis {
    /// The left side of its condition.
    Atom(RuleNode),
    Input(usize),
}

impl ScatterAxis {
    /// The atoms first, and then the inputs that vary.
    pub fn all(rule: &Statement) -> Vec<Self> {
        let atoms = RuleNode::all(rule).filter(|node| node.atom(rule).is_some()).map(Self::Atom);
        atoms
            .chain(
                (0..rule.ranges.len()).filter(|&input| rule.ranges[input][0] < rule.ranges[input][1]).map(Self::Input),
            )
            .collect()
    }

    /// Two that show the rule well: atoms of numbers if it has them, and else the first numeric inputs.
    pub fn usual(rule: &Statement) -> [Self; 2] {
        let mut all = Self::all(rule);
        all.sort_by_key(|axis| axis.is_text(rule));
        let first = all.first().copied().unwrap_or(Self::Input(0));
        let is_new = |axis: &&Self| axis.inputs(rule) != first.inputs(rule);
        [first, all.iter().find(is_new).or(all.get(1)).copied().unwrap_or(first)]
    }

    pub fn name(self, rule: &Statement, input_names: &[String]) -> String {
        match self {
            Self::Atom(node) => node.atom(rule).map(|atom| rule.condition(atom, Digits::Few)).unwrap_or_default(),
            Self::Input(input) => input_names[input].clone(),
        }
    }

    fn inputs(self, rule: &Statement) -> Vec<usize> {
        match self {
            Self::Atom(node) => node
                .atom(rule)
                .iter()
                .flat_map(|atom| (0..atom.weights.len()).filter(|&input| atom.weights[input] != 0.0))
                .collect(),
            Self::Input(input) => vec![input],
        }
    }

    fn is_text(self, rule: &Statement) -> bool {
        let groups = rule.schema.groups();
        self.inputs(rule).iter().any(|input| groups.iter().any(|group| group.contains(input)))
    }

    /// Its value for each row, and its threshold.
    fn values(self, rule: &Statement, rows: &[(&[f64], usize)]) -> (Vec<f64>, Option<f64>) {
        let (values, threshold): (Vec<f64>, _) = match self {
            Self::Input(input) => (rows.iter().map(|(row, _)| row[input]).collect(), None),
            Self::Atom(node) => {
                let atom = node.atom(rule).expect("an axis is made of an atom");
                let (sign, threshold) = match rule.shown_reading(atom) {
                    AtomReading::Sum(Inequality { is_at_least, threshold, .. }) => {
                        (if is_at_least { 1.0 } else { -1.0 }, threshold)
                    }
                    AtomReading::Values { .. } => (1.0, 0.5),
                };
                (rows.iter().map(|(row, _)| threshold + sign * atom.value(row)).collect(), Some(threshold))
            }
        };
        // Text has only 0 and 1, so its rows are spread out.
        let stride = if matches!(self, Self::Atom(_)) { 0.618_034 } else { 0.754_878 }
            + self.inputs(rule).first().map_or(0.0, |&input| 0.137 * input as f64);
        let spread = if self.is_text(rule) { 0.6 } else { 0.0 };
        (
            values
                .iter()
                .enumerate()
                .map(|(row, value)| value + spread * ((row as f64 * stride).fract() - 0.5))
                .collect(),
            threshold,
        )
    }
}

pub struct Scatter {
    /// Where each row is drawn.
    places: Vec<Point>,
    axes: Svg,
}

impl Scatter {
    pub fn new(rule: &Statement, rows: &[(&[f64], usize)], axes: [ScatterAxis; 2], size: Point) -> Self {
        let [(xs, x_cut), (ys, y_cut)] = axes.map(|axis| axis.values(rule, rows));
        let across = Scale::around(xs.iter().copied().chain(x_cut), [62.0, size[0] - 12.0]);
        let up = Scale::around(ys.iter().copied().chain(y_cut), [size[1] - 38.0, 6.0]);
        let mut svg = Svg::new(Palette::Page);
        let is_text = axes.map(|axis| axis.is_text(rule));
        svg.axes(across, up, |axis, value, text| match is_text[axis] {
            true => [(0.0, "no"), (1.0, "yes")]
                .into_iter()
                .find(|(flag, _)| *flag == value)
                .map(|(_, word)| word.to_owned()),
            false => Some(text),
        });
        let plumb = x_cut.map(|cut| format!("M{:.1} {}V{}", across.place(cut), up.ends[0], up.ends[1]));
        let level = y_cut.map(|cut| format!("M{} {:.1}H{}", across.ends[0], up.place(cut), across.ends[1]));
        svg.path(&plumb.into_iter().chain(level).collect::<String>(), &Paint::line(Colour::INK, 1.2).dashed("5 3"));
        let names = rule.schema.input_names();
        let title =
            |axis: usize| shortened(&axes[axis].name(rule, &names), (((size[axis] - 50.0) / 6.3) as usize).max(4));
        svg.text([across.middle(), size[1] - 5.0], &small(Colour::INK).centred(), &title(0));
        let (place, paint) = upright(up.middle(), small(Colour::INK));
        svg.text(place, &paint, &title(1));
        Self { places: xs.iter().zip(&ys).map(|(&x, &y)| [across.place(x), up.place(y)]).collect(), axes: svg }
    }

    fn drawn(&self) -> impl Iterator<Item = (usize, Point)> {
        self.places.iter().copied().enumerate().step_by(self.places.len().div_ceil(MOST_MARKS).max(1))
    }

    pub fn row_near(&self, place: Point) -> Option<usize> {
        self.drawn()
            .min_by(|left, right| distance(left.1, place).total_cmp(&distance(right.1, place)))
            .map(|(row, _)| row)
    }

    /// `look` gives a row's class, whether it is faded, and whether it is ringed.
    pub fn draw(&self, look: impl Fn(usize) -> (usize, bool, bool), chosen: Option<usize>) -> Svg {
        let mut svg = self.axes.clone();
        let radius = if self.places.len() > 600 { 2.0 } else { 3.0 };
        let mut paths: Vec<[String; 2]> = Vec::new();
        let mut rings = String::new();
        for (row, place) in self.drawn() {
            let (class, is_faded, is_ringed) = look(row);
            paths.resize(paths.len().max(class + 1), Default::default());
            paths[class][usize::from(is_faded)] += &mark(class, place, radius);
            rings.extend((is_ringed && !is_faded).then(|| disc(place, radius + 2.5)));
        }
        for (class, [bright, faded]) in paths.iter().enumerate() {
            svg.path(faded, &Paint::fill(Colour::of_class(class)).faded(0.14));
            svg.path(bright, &Paint::fill(Colour::of_class(class)).faded(0.8));
        }
        svg.path(&rings, &Paint::line(Colour::INK, 0.8));
        chosen.into_iter().for_each(|row| svg.path(&disc(self.places[row], 8.0), &Paint::line(Colour::LIT, 2.5)));
        svg
    }
}

/// Classes differ in shape too, for those who cannot tell the colours apart.
fn mark(class: usize, [x, y]: Point, radius: f64) -> String {
    let side = 1.8 * radius;
    match class % 3 {
        0 => disc([x, y], radius),
        1 => rectangle([x - side / 2.0, y - side / 2.0], [side; 2]),
        _ => format!("M{x:.1} {:.1}l{:.1} {:.1}h{:.1}z", y - 1.3 * radius, 1.2 * radius, 2.2 * radius, -2.4 * radius),
    }
}
