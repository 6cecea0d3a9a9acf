//! The NNet text format (Julian, Stanford, 2016), in which ACAS Xu is published.
//!
//! After the comments come the counts, the layers' sizes, an unused flag, and the inputs' minima, maxima, means and
//! ranges. The last two lines end with one more number, for all outputs. Then each layer has its rows and its biases.
//!
//! Headers in use differ: the counts may be the depth alone, the sizes may have one too many, a line may list more
//! inputs than there are or lack the outputs' number, and zeros stand for no scaling.

use super::chain::LayerChain;
use super::tensor::Tensor;
use super::{ImportedModel, ModelError, ModelFormat};
use crate::base::names::quoted;

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ' ', '\t']).filter(|cell| !cell.is_empty())
}

/// The lines that hold numbers, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with("//"))
}

pub fn is_start(text: &str) -> bool {
    let mut counts = lines(text).map(|(_, line)| cells(line).map(str::parse).collect::<Result<Vec<u32>, _>>());
    let has_numbers = || lines(text).next().is_none_or(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()));
    text.starts_with("//") && has_numbers()
        || matches!((counts.next(), counts.next()), (Some(Ok(first)), Some(Ok(sizes)))
            if matches!(first.len(), 1 | 4) && (1..=2).contains(&(sizes.len() as i64 - i64::from(first[0]))))
}

fn damaged(cause: String) -> ModelError {
    ModelError::Damaged { format: "NNet", cause }
}

struct NnetReader<Lines>(Lines);

impl<'a, Lines: Iterator<Item = (usize, &'a str)>> NnetReader<Lines> {
    /// The next line, if it has a number of cells that `fits`. A refusal says that `count` belong there.
    fn line(&mut self, count: usize, fits: impl Fn(usize) -> bool) -> Result<Vec<f64>, ModelError> {
        let (number, line) = self.0.next().ok_or_else(|| damaged("it ends early".to_owned()))?;
        let found = cells(line).count();
        if !fits(found) {
            return Err(damaged(format!("line {number} has {found} numbers where {count} belong")));
        }
        let parse = |cell: &str| {
            let value = cell.parse().ok().filter(|value: &f64| value.is_finite());
            value.ok_or_else(|| damaged(format!("line {number} holds {}, not a finite number", quoted(cell))))
        };
        cells(line).map(parse).collect()
    }

    fn row(&mut self, count: usize) -> Result<Vec<f64>, ModelError> {
        self.line(count, |found| found == count)
    }

    /// A line of the header: a number for each input, and the last of any more. A lone 0 stands for zeros.
    fn header(&mut self, inputs: usize) -> Result<(Vec<f64>, Option<f64>), ModelError> {
        let mut numbers = self.line(inputs, |found| found == 1 || found >= inputs)?;
        if numbers.len() < inputs && numbers != [0.0] {
            return Err(damaged(format!("a line of its header has 1 number where {inputs} belong")));
        }
        let last = numbers[inputs.min(numbers.len())..].last().copied();
        numbers.resize(inputs, 0.0);
        Ok((numbers, last))
    }

    fn counts(&mut self, count: usize, fits: impl Fn(usize) -> bool) -> Result<Vec<usize>, ModelError> {
        let whole = |value: f64| (value.fract() == 0.0 && (1.0..1e9).contains(&value)).then_some(value as usize);
        let counts: Option<_> = self.line(count, fits)?.into_iter().take(count).map(whole).collect();
        counts.ok_or_else(|| damaged("the sizes in its header must be positive whole numbers".to_owned()))
    }

    fn matrix(&mut self, rows: usize, columns: usize) -> Result<Tensor, ModelError> {
        let mut values = Vec::new();
        for _ in 0..rows {
            values.extend(self.row(columns)?);
        }
        Tensor::new("weights", vec![rows, columns], values)
    }
}

pub fn read(bytes: &[u8]) -> Result<ImportedModel, ModelError> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut reader = NnetReader(lines(&text));
    let counts = reader.counts(4, |found| (1..=4).contains(&found))?;
    let depth = counts[0];
    let sizes = reader.counts(depth + 1, |found| found == depth + 1 || found == depth + 2)?;
    let inputs = sizes[0];
    if counts[1..].iter().zip([inputs, sizes[depth]]).any(|(&stated, size)| stated != size) {
        return Err(damaged("its first two lines disagree on the inputs or outputs".to_owned()));
    }
    let mut chain = LayerChain::new(inputs)?;
    reader.0.next();
    let (lows, _) = reader.header(inputs)?;
    let (highs, _) = reader.header(inputs)?;
    let (means, output_mean) = reader.header(inputs)?;
    let (spans, output_span) = reader.header(inputs)?;
    let is_scaled = means.iter().chain(&spans).any(|&number| number != 0.0);
    if is_scaled {
        if spans.contains(&0.0) {
            return Err(damaged("its header scales an input by a range of 0".to_owned()));
        }
        chain.subtract(&means)?;
        chain.divide(&spans)?;
    }
    for layer in 0..depth {
        if layer > 0 {
            chain.relu()?;
        }
        chain.dense(&reader.matrix(sizes[layer + 1], sizes[layer])?.into_rows(false)?)?;
        chain.add(&reader.matrix(sizes[layer + 1], 1)?.values)?;
    }
    if let Some((number, _)) = reader.0.next() {
        return Err(damaged(format!("line {number} comes after the last layer")));
    }
    // Without this check, a file cut inside its last number would give another network.
    if lines(&text).next().is_some_and(|(_, line)| line.ends_with(',')) && !text.ends_with([',', '\n', '\r', ' ']) {
        return Err(damaged("its last line is cut short".to_owned()));
    }
    chain.multiply(&[output_span.filter(|&span| span != 0.0).unwrap_or(1.0)])?;
    chain.add(&[output_mean.unwrap_or(0.0)])?;
    if is_scaled {
        chain.assume("The header's scaling is folded in, so inputs and outputs are in raw units.");
    }
    if lows != highs {
        chain.assume("NNet clips each input to its range. This network equals the file's inside those ranges only.");
    }
    if chain.width() > 1 {
        chain.assume("NNet does not record which output wins. In ACAS Xu it is the lowest.");
    }
    let mut model = chain.finish(ModelFormat::Nnet)?;
    for (index, input) in model.inputs.iter_mut().enumerate() {
        // Writers mark an input without limits by the largest float.
        let range = [lows[index], highs[index]];
        input.range = (range[0] < range[1] && range.iter().all(|end| end.abs() < 1e38)).then_some(range);
        input.centre = is_scaled.then_some(means[index]);
    }
    Ok(model)
}
