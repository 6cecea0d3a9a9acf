//! Moves a circuit's lines to the data. With AND as a soft min and OR as a soft max, the logistic loss has a gradient.

use super::{HandCircuit, HandWiring};
use crate::base::geometry::{Line, Point};
use crate::base::job::pause;
use crate::circuit::Op;
use crate::data::Data;

/// The slope that the lines start with, across half the box. Gentle ones can move far, and steep ones keep their shape.
const SLOPES: [f64; 3] = [4.0, 12.0, 40.0];
const STEPS: usize = 400;
const STEPS_BETWEEN_SCORES: usize = 20;
/// Points times uses of lines, in one step.
const WORK_PER_STEP: usize = 12_000;

/// A line's weights and bias, where the box runs from −1 to 1.
type SoftLine = [f64; 3];

/// A part's soft value at a point. It pushes each use of a line, with that use's share in the value.
fn soft_value(part: &HandWiring, values: &[f64], shares: &mut Vec<(usize, f64)>) -> f64 {
    let (sign, inputs) = match part {
        HandWiring::Gate(op, inputs) => (if *op == Op::Or { 1.0 } else { -1.0 }, inputs),
        HandWiring::Line(line) => {
            shares.push((*line, 1.0));
            return values[*line];
        }
    };
    let signed: Vec<_> = inputs.iter().map(|input| sign * soft_value(input, values, shares)).collect();
    let largest = signed.iter().fold(f64::NEG_INFINITY, |largest, value| value.max(largest));
    let total = largest + libm::log(signed.iter().map(|value| libm::exp(value - largest)).sum());
    let mut end = shares.len();
    for (input, value) in inputs.iter().zip(signed).rev() {
        let start = end - uses(input);
        shares[start..end].iter_mut().for_each(|(_, share)| *share *= libm::exp(value - total));
        end = start;
    }
    sign * total
}

fn uses(part: &HandWiring) -> usize {
    part.inputs().iter().map(uses).sum::<usize>().max(1)
}

fn gradient(wiring: &HandWiring, lines: &[SoftLine], points: &[(Point, bool)]) -> Vec<SoftLine> {
    let mut gradient = vec![[0.0; 3]; lines.len()];
    let mut shares = Vec::new();
    for &([x, y], label) in points {
        let values: Vec<f64> = lines.iter().map(|[a, b, c]| a * x + b * y + c).collect();
        let sign = if label { 1.0 } else { -1.0 };
        let slope = -sign / (1.0 + libm::exp(sign * soft_value(wiring, &values, &mut shares)));
        for (line, share) in shares.drain(..) {
            gradient[line].iter_mut().zip([x, y, 1.0]).for_each(|(sum, input)| *sum += slope * share * input);
        }
    }
    gradient
}

impl HandCircuit {
    /// The same gates on lines that get at least as many training points right.
    pub async fn fitted(&self, data: &Data) -> Self {
        let centre = data.bounds.centre();
        let half = data.bounds.size().map(|side| side / 2.0);
        let scaled =
            |(point, label): (Point, bool)| ([0, 1].map(|axis| (point[axis] - centre[axis]) / half[axis]), label);
        let stride = (data.train.len() * uses(&self.wiring)).div_ceil(WORK_PER_STEP).max(1);
        let points: Vec<_> = data.train.points().map(scaled).collect();
        let hardened = |soft: &[SoftLine]| {
            let moved = self.lines.iter().zip(soft).map(|(line, [a, b, c])| {
                let [a, b] = [a / half[0], b / half[1]];
                line.moved_onto(Line { a, b, c: c - a * centre[0] - b * centre[1] }).unwrap_or(*line)
            });
            Self { lines: moved.collect(), wiring: self.wiring.clone() }
        };
        let accuracy = |circuit: &Self| circuit.circuit().0.accuracy(data.train.points());
        let mut best = (accuracy(self), self.clone());
        for slope in SLOPES {
            let softened = |Line { a, b, c }| {
                let gain = slope / libm::hypot(a * half[0], b * half[1]);
                [a * half[0], b * half[1], c + a * centre[0] + b * centre[1]].map(|value| gain * value)
            };
            let mut lines: Vec<SoftLine> = self.lines.iter().map(|line| softened(line.line())).collect();
            let mut averages = vec![(0.0, 0.0); 3 * lines.len()];
            for step in 1..=STEPS {
                let batch: Vec<_> = points.iter().copied().skip(step % stride).step_by(stride).collect();
                let slopes = gradient(&self.wiring, &lines, &batch);
                let pairs = lines.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
                // Adam, with a short memory, since the slopes shrink as the lines grow steep.
                for ((value, slope), (mean, square)) in pairs.zip(&mut averages) {
                    *mean = 0.8 * *mean + 0.2 * slope;
                    *square = 0.95 * *square + 0.05 * slope * slope;
                    *value -= 0.3 * *mean / (f64::sqrt(*square) + 1e-9);
                }
                if step.is_multiple_of(STEPS_BETWEEN_SCORES) {
                    let trial = hardened(&lines);
                    let score = accuracy(&trial);
                    if score > best.0 {
                        best = (score, trial);
                    }
                }
                pause().await;
            }
        }
        best.1
    }
}
