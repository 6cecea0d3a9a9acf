//! A rule as a diagram. Each case is a tree that runs from its atoms, on the right, to its class, at the top left.

use crate::base::geometry::Point;
use crate::base::order::sort_by_number;
use crate::base::text::{counted, grouped, number_to};
use crate::circuit::{Atom, Circuit, Node, NodeId};
use crate::classifier::{AtomReading, Digits, Inequality, Statement};
use crate::draw::palette::{Colour, Palette};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, Svg, rectangle, shortened, small};
use crate::io::export::picture::{SQUARE, SvgDocument};
use crate::io::export::wrapped;

const BINS: usize = 28;
const GATE: Point = [44.0, 46.0];
const GAP: f64 = 8.0;
const PLOT_HEIGHT: f64 = 46.0;
const BAR_HEIGHT: f64 = 15.0;
const FILE_WIDTH: f64 = 720.0;

/// A node of one of a rule's cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleNode {
    pub case: usize,
    pub node: NodeId,
}

impl RuleNode {
    /// Every node of a rule. The diagram's `data-node` is a place in this list.
    pub fn all(rule: &Statement) -> impl Iterator<Item = Self> {
        let cases = rule.circuit.cases.iter().enumerate();
        cases.flat_map(|(case, wired)| wired.circuit.nodes().map(move |(node, _)| Self { case, node }))
    }

    pub fn atom(self, rule: &Statement) -> Option<&Atom> {
        if let Node::Atom(atom) = rule.circuit.cases[self.case].circuit.node(self.node) { Some(atom) } else { None }
    }

    pub fn holds(self, rule: &Statement, row: &[f64]) -> bool {
        rule.circuit.cases[self.case].circuit.values(row)[self.node.index()]
    }
}

pub struct RuleDiagram<'a> {
    pub rule: &'a Statement,
    /// With their classes. A rule from a link has none.
    pub rows: &'a [(&'a [f64], usize)],
    pub width: f64,
    pub palette: Palette,
}

/// One case, while it is drawn.
struct CaseDrawing<'a> {
    diagram: &'a RuleDiagram<'a>,
    svg: &'a mut Svg,
    circuit: &'a Circuit,
    first_node: usize,
    /// The rows that no earlier case took, each with every node's value.
    rows: Vec<(&'a [f64], usize, Vec<bool>)>,
    cards_left: f64,
    bottom: f64,
}

impl RuleDiagram<'_> {
    /// The elements, and their height.
    pub fn draw(&self) -> (Svg, f64) {
        let mut svg = Svg::new(self.palette);
        let mut rows = self.rows.to_vec();
        let mut bottom = 0.0;
        let mut first_node = 0;
        for (place, case) in self.rule.circuit.cases.iter().enumerate() {
            let circuit = &case.circuit;
            let (taken, left): (Vec<_>, Vec<_>) = rows.iter().partition(|(row, _)| circuit.label(row));
            self.heading(&mut svg, bottom, if place == 0 { "" } else { "else " }, case.class, " if", &taken);
            let depths = circuit.fold(|node, depths: &[usize]| {
                node.inputs().iter().map(|input| 1 + depths[input.index()]).max().unwrap_or(0)
            });
            let stride =
                ((self.width - 230.0) / depths[depths.len() - 1].max(1) as f64).clamp(GATE[0] / 2.0, GATE[0] + 22.0);
            let mut drawing = CaseDrawing {
                diagram: self,
                svg: &mut svg,
                circuit,
                first_node,
                rows: rows.iter().map(|&(row, class)| (row, class, circuit.values(row))).collect(),
                cards_left: 16.0 + stride * depths[depths.len() - 1] as f64,
                bottom: bottom + 30.0,
            };
            let [x, y] = drawing.node(circuit.root(), 16.0, stride);
            let top = std::mem::replace(&mut bottom, drawing.bottom + GAP);
            svg.path(&format!("M6 {}V{y}H{x}", top + 24.0), &Paint::line(Colour::of_class(case.class), 2.0));
            first_node += circuit.nodes().count();
            rows = left;
        }
        let start = if self.rule.circuit.cases.is_empty() { "always " } else { "else " };
        self.heading(&mut svg, bottom, start, self.rule.circuit.otherwise, "", &rows);
        (svg, bottom + 28.0)
    }

    /// The same as a file of its own, with its caption and the classes' colours.
    pub fn file(rule: &Statement, rows: &[(&[f64], usize)]) -> String {
        let mut document = SvgDocument::new(FILE_WIDTH, &rule.caption());
        let (body, height) = RuleDiagram { rule, rows, width: FILE_WIDTH, palette: Palette::File }.draw();
        document.svg.insert([0.0, document.bottom], &body);
        document.bottom += height + GAP;
        let key = |(class, name): (usize, &String)| (SQUARE, Paint::fill(Colour::of_class(class)), name.clone());
        document.legend(&rule.schema.classes.iter().enumerate().map(key).collect::<Vec<_>>());
        document.finish()
    }

    fn heading(&self, svg: &mut Svg, top: f64, before: &str, class: usize, after: &str, rows: &[(&[f64], usize)]) {
        let name = shortened(&self.rule.schema.classes[class], ((self.width - 200.0) / 9.0).max(8.0) as usize);
        let parts = [(before, None), (&name, Some(Paint::fill(Colour::of_class(class)).bold())), (after, None)];
        svg.spans([0.0, top + 17.0], &Paint::words(Colour::INK, 16.0), parts);
        if !self.rows.is_empty() {
            let width = (self.width / 5.0).min(120.0);
            svg.text(
                [self.width - width - GAP, top + 17.0],
                &small(Colour::QUIET).ending(),
                &counted(rows.len(), "row"),
            );
            self.mixture(svg, [self.width - width, top + 7.0], [width, 11.0], rows.iter().map(|(_, class)| *class));
        }
    }

    /// A bar of the classes of some rows.
    fn mixture(&self, svg: &mut Svg, [mut x, y]: Point, [width, height]: Point, classes: impl Iterator<Item = usize>) {
        let mut counts = vec![0.0; self.rule.schema.classes.len()];
        classes.for_each(|class| counts[class] += 1.0);
        let total: f64 = counts.iter().sum();
        for (class, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0.0) {
            svg.path(&rectangle([x, y], [width * count / total, height]), &Paint::fill(Colour::of_class(class)));
            x += width * count / total;
        }
    }
}

impl CaseDrawing<'_> {
    /// Draws a node with all under it, and gives the middle of its left edge.
    fn node(&mut self, id: NodeId, left: f64, stride: f64) -> Point {
        let accepted: Vec<usize> = self.rows.iter().filter(|row| row.2[id.index()]).map(|row| row.1).collect();
        let (op, inputs) = match self.circuit.node(id) {
            Node::Atom(atom) => return self.atom(id, atom),
            Node::Gate(op, inputs) => (op, inputs),
        };
        let ends: Vec<Point> = inputs.iter().map(|&input| self.node(input, left + stride, stride)).collect();
        let middle = ends.first().zip(ends.last()).map_or(self.bottom, |(first, last)| first[1].midpoint(last[1]));
        let centre = left + GATE[0] / 2.0;
        let wires: String = ends.iter().map(|[x, y]| format!("M{centre:.1} {middle:.1}V{y:.1}H{x:.1}")).collect();
        self.svg.path(&wires, &Paint::line(Colour::WIRE, 1.5));
        let height = if self.rows.is_empty() { 22.0 } else { GATE[1] };
        let top = middle - height / 2.0;
        self.open(id, &format!("{}, True for {}", op.name(), counted(accepted.len(), "row")));
        self.svg.card([left, top], [GATE[0], height], &Paint::fill(Colour::PAPER).outlined(Colour::INK, 1.2));
        self.svg.text([centre, top + 15.5], &Paint::words(Colour::INK, 13.0).bold().centred(), op.name());
        if !self.rows.is_empty() {
            self.svg.text([centre, top + 30.0], &small(Colour::QUIET).centred(), &grouped(accepted.len()));
            self.diagram.mixture(self.svg, [left + 5.0, top + 34.0], [GATE[0] - 10.0, 7.0], accepted.into_iter());
        }
        self.svg.close();
        [left, middle]
    }

    fn open(&mut self, id: NodeId, name: &str) {
        let place = (self.first_node + id.index()).to_string();
        let button = [("data-node", place.as_str()), ("role", "button"), ("tabindex", "0"), ("aria-label", name)];
        self.svg.open(if self.diagram.palette == Palette::Page { &button } else { &[] });
    }

    fn atom(&mut self, id: NodeId, atom: &Atom) -> Point {
        let rule = self.diagram.rule;
        let [left, top] = [self.cards_left, self.bottom];
        let width = self.diagram.width - left - 1.0;
        let words = rule.condition(atom, Digits::Few);
        let lines = wrapped(&words, (((width - 20.0) / 7.6) as usize).max(12));
        let reading = rule.shown_reading(atom);
        let terms = match &reading {
            AtomReading::Sum(Inequality { terms, .. }) if terms.len() > 1 => terms.len(),
            _ => 0,
        };
        let bars_height = terms as f64 * BAR_HEIGHT;
        let plot_height = if self.rows.is_empty() { 0.0 } else { PLOT_HEIGHT + 16.0 };
        let is_stacked = width < 400.0;
        let below = top + 10.0 + 18.0 * lines.len() as f64;
        self.bottom = below + 4.0 + if is_stacked { bars_height + plot_height } else { bars_height.max(plot_height) };
        self.open(id, &words);
        self.svg.card([left, top], [width, self.bottom - top], &Paint::fill(Colour::WASH).outlined(Colour::WIRE, 1.0));
        for (place, line) in lines.iter().enumerate() {
            self.svg.text([left + 10.0, top + 20.0 + 18.0 * place as f64], &Paint::words(Colour::INK, 14.0), line);
        }
        let share = if is_stacked || terms == 0 { 1.0 } else { 0.48 };
        if terms > 0 {
            self.weight_bars(atom, [left + 10.0, below], share * (width - 20.0));
        }
        let corner = [left + 10.0 + (1.0 - share) * (width - 20.0), below + if is_stacked { bars_height } else { 0.0 }];
        if !self.rows.is_empty() {
            self.histogram(atom, &reading, corner, share * (width - 20.0));
        }
        self.svg.close();
        let middle = top.midpoint(self.bottom);
        self.bottom += GAP;
        [left, middle]
    }

    /// How far each feature moves the atom over its range: to the right if more of it makes the atom True.
    fn weight_bars(&mut self, atom: &Atom, [left, top]: Point, width: f64) {
        let rule = self.diagram.rule;
        let pull = |input: usize| atom.weights[input] * (rule.ranges[input][1] - rule.ranges[input][0]);
        let names = rule.schema.input_names();
        let terms = Inequality::of(atom).terms.into_iter();
        let mut pulls: Vec<(&str, f64)> = terms.map(|(_, input)| (names[input].as_str(), pull(input))).collect();
        sort_by_number(&mut pulls, |(_, pull)| -pull.abs());
        let reach = width.min(240.0) * 0.17;
        let longest = pulls.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let zero = left + (width - reach - 4.0).min(6.4 * longest as f64 + reach + 8.0);
        for (place, (name, pull)) in pulls.iter().enumerate() {
            let y = top + place as f64 * BAR_HEIGHT;
            let name = shortened(name, (((zero - reach - left) / 6.3) as usize).max(4));
            self.svg.text([left, y + 11.0], &small(Colour::QUIET), &name);
            let length = reach * pull / pulls[0].1.abs().max(f64::MIN_POSITIVE);
            self.svg.path(&rectangle([zero, y + 3.0], [length, 9.0]), &Paint::fill(Colour::QUIET).faded(0.8));
        }
        self.svg
            .path(&format!("M{zero:.1} {top:.1}v{}", pulls.len() as f64 * BAR_HEIGHT), &Paint::line(Colour::INK, 1.0));
    }

    /// The rows along the left side of the condition, by class, with the True side marked.
    fn histogram(&mut self, atom: &Atom, reading: &AtomReading, [left, top]: Point, width: f64) {
        let base = top + PLOT_HEIGHT;
        let &AtomReading::Sum(Inequality { is_at_least, threshold, .. }) = reading else {
            for (side, name, y) in [(true, "yes", top + 6.0), (false, "no", top + 30.0)] {
                let classes = || self.rows.iter().filter(|row| (atom.value(row.0) >= 0.0) == side).map(|row| row.1);
                let length = (width - 80.0) * classes().count() as f64 / self.rows.len() as f64;
                self.svg.text([left, y + 13.0], &small(Colour::QUIET), name);
                self.svg.text([left + 34.0 + length, y + 13.0], &small(Colour::QUIET), &grouped(classes().count()));
                self.diagram.mixture(self.svg, [left + 28.0, y], [length, 17.0], classes());
            }
            return;
        };
        // Bins start at the threshold, so none holds both sides. The farthest rows go to the outer bins.
        let sign = if is_at_least { 1.0 } else { -1.0 };
        let mut values: Vec<f64> = self.rows.iter().map(|row| atom.value(row.0)).collect();
        sort_by_number(&mut values, |value| *value);
        let ends = [values[values.len() / 200], 0.0, values[values.len() - 1 - values.len() / 200]];
        let step = ((ends[2].max(0.0) - ends[0].min(0.0)) / (BINS - 2) as f64).max(f64::MIN_POSITIVE);
        let first = (ends[0].min(0.0) / step).floor().min(-1.0);
        let classes = self.diagram.rule.schema.classes.len();
        let mut counts = vec![vec![0.0; classes]; BINS];
        for (row, class, _) in &self.rows {
            counts[(((atom.value(row) / step).floor() - first) as usize).min(BINS - 1)][*class] += 1.0;
        }
        let tallest = counts.iter().map(|bin| bin.iter().sum::<f64>()).fold(1.0, f64::max);
        let to = if is_at_least { [left, left + width] } else { [left + width, left] };
        let scale = Scale::linear([0.0, BINS as f64], to);
        let mut paths = vec![String::new(); classes];
        for (bin, counts) in counts.iter().enumerate() {
            let mut y = base;
            for (class, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
                let height = ((PLOT_HEIGHT - 6.0) * count / tallest).max(1.0);
                y -= height;
                paths[class] +=
                    &rectangle([scale.place(bin as f64 + 0.06), y], [sign * 0.88 * width / BINS as f64, height]);
            }
        }
        let cut = scale.place(-first);
        self.svg.path(&rectangle([cut, top], [to[1] - cut, PLOT_HEIGHT]), &Paint::fill(Colour::WIRE).faded(0.28));
        paths.iter().enumerate().for_each(|(class, path)| self.svg.path(path, &Paint::fill(Colour::of_class(class))));
        self.svg.path(&format!("M{cut:.1} {top:.1}V{:.1}", base + 3.0), &Paint::line(Colour::INK, 1.5));
        let label = if threshold.abs() < 1e-4 { number_to(threshold, 3) } else { number_to(threshold, 15) };
        let room = 3.6 * label.chars().count() as f64;
        let at = cut.min(left + width - room).max(left + room);
        self.svg.text([at, base + 15.0], &small(Colour::INK).centred(), &label);
        if (to[1] - at).abs() > room + 28.0 {
            self.svg.text(
                [to[1], base + 15.0],
                &if is_at_least { small(Colour::QUIET).ending() } else { small(Colour::QUIET) },
                "yes",
            );
        }
    }
}
