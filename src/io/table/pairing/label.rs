//! Matches the values of a label to a model's classes: by name, or else by the rows.

use crate::classifier::truth_of;
use crate::io::table::column::ColumnLabels;

/// By how many standard deviations a matching must beat each that differs from it by one swap.
const SETTLING_DEVIATIONS: f64 = 2.5;
/// The least evidence that a column is the label, where neither its name nor its words say so.
pub const LEAST_EVIDENCE: f64 = 0.5;
/// By how much the evidence for one reading must beat that for the next.
const CLEAR_LEAD: f64 = 0.15;

/// A label's values as a model's classes.
pub struct LabelMatch<'a> {
    pub column: usize,
    pub labels: ColumnLabels<'a>,
    /// The model's classes, in the table's words where the model only numbers them.
    pub classes: Vec<String>,
    /// For each of the label's values, its class if it has one.
    pub places: Vec<Option<usize>>,
}

/// For each value of a label, how many of its rows the model gives each class.
pub struct Tally(pub Vec<Vec<f64>>);

pub fn is_numbered(classes: &[String]) -> bool {
    classes.iter().all(|class| class.parse::<f64>().is_ok())
}

/// The place of the score that is high enough and well ahead of the others, if there is one.
pub fn clearly_best(scores: impl Iterator<Item = f64>) -> Option<usize> {
    let mut scores: Vec<(usize, f64)> = scores.enumerate().collect();
    scores.sort_by(|left, right| right.1.total_cmp(&left.1));
    let next = scores.get(1).map_or(0.0, |(_, score)| *score);
    scores.first().filter(|(_, score)| *score >= LEAST_EVIDENCE.max(next + CLEAR_LEAD)).map(|(place, _)| *place)
}

impl<'a> LabelMatch<'a> {
    pub fn by_name(column: usize, labels: ColumnLabels<'a>, mut classes: Vec<String>) -> Self {
        let number = |word: &str| word.parse().ok().or(truth_of(word).map(f64::from));
        let is_alike = |class: &str, word: &str| {
            class.trim().eq_ignore_ascii_case(word) || number(class).is_some_and(|class| Some(class) == number(word))
        };
        let place = |word: &String| {
            classes.iter().position(|class| class == word).or(classes.iter().position(|class| is_alike(class, word)))
        };
        let mut places: Vec<Option<usize>> = labels.names.iter().map(place).collect();
        // Exporters write True and False as 1 and 0.
        if is_numbered(&classes) && labels.names.iter().all(|word| truth_of(word).is_some()) {
            labels
                .names
                .iter()
                .zip(&places)
                .for_each(|(word, place)| place.iter().for_each(|&at| classes[at].clone_from(word)));
        }
        // One class against the rest.
        if let [rest, class] = &classes[..]
            && rest.strip_prefix("not ") == Some(class)
            && places.contains(&Some(1))
        {
            places.iter_mut().for_each(|place| *place = place.or(Some(0)));
        }
        Self { column, labels, classes, places }
    }

    /// Whether the model only numbers its classes, and the label has other names for them.
    pub fn needs_rows(&self) -> bool {
        is_numbered(&self.classes) && self.places.contains(&None) && self.places.len() <= self.classes.len()
    }

    /// The same with each class named after the value that its rows have. `None` if they do not settle that.
    pub fn by_rows(mut self, tally: &Tally) -> Option<Self> {
        let places = tally.matching()?;
        places.iter().zip(&self.labels.names).for_each(|(&class, word)| self.classes[class].clone_from(word));
        let different: std::collections::BTreeSet<_> = self.classes.iter().collect();
        (different.len() == self.classes.len()).then(|| Self { places: places.into_iter().map(Some).collect(), ..self })
    }

    /// Whether the rows clearly match its values to other classes than their names do.
    pub fn is_contradicted(&self, tally: &Tally) -> bool {
        let is_other = |places: Vec<usize>| !places.into_iter().map(Some).eq(self.places.iter().copied());
        self.places.len() <= self.classes.len() && tally.matching().is_some_and(is_other)
    }

    pub fn class(&self, row: usize) -> Option<usize> {
        self.places[self.labels.class(row).ok()?]
    }

    /// The values that are none of the classes.
    pub fn strays(&self) -> impl Iterator<Item = &String> {
        self.labels.names.iter().zip(&self.places).filter(|(_, place)| place.is_none()).map(|(word, _)| word)
    }
}

impl Tally {
    /// A class for each value, so that the most rows agree, if every other choice is clearly worse.
    fn matching(&self) -> Option<Vec<usize>> {
        let classes = self.0.first()?.len();
        // A class beyond the label's values goes to a value that has no rows.
        let count = |value: usize, class: usize| self.0.get(value).map_or(0.0, |counts| counts[class]);
        let pairs = || (0..self.0.len()).flat_map(|first| (first + 1..classes).map(move |second| (first, second)));
        let kept_and_swapped = |places: &[usize], (first, second): (usize, usize)| {
            let kept = count(first, places[first]) + count(second, places[second]);
            (kept, count(first, places[second]) + count(second, places[first]))
        };
        let mut places: Vec<usize> = (0..classes).collect();
        let gains =
            |places: &[usize], pair| matches!(kept_and_swapped(places, pair), (kept, swapped) if swapped > kept);
        while let Some((first, second)) = pairs().find(|&pair| gains(&places, pair)) {
            places.swap(first, second);
        }
        let is_clear = |(kept, swapped): (f64, f64)| kept - swapped > SETTLING_DEVIATIONS * (kept + swapped).sqrt();
        pairs().all(|pair| is_clear(kept_and_swapped(&places, pair))).then(|| places[..self.0.len()].to_vec())
    }

    /// The share of the rows on which the model gives the class of their value.
    pub fn agreement(&self, places: &[Option<usize>]) -> f64 {
        let right: f64 = self.0.iter().zip(places).filter_map(|(counts, place)| Some(counts[(*place)?])).sum();
        right / self.0.iter().flatten().sum::<f64>().max(1.0)
    }

    /// Cohen's κ: how far that is above chance, on the way from chance to 1.
    pub fn evidence(&self, places: &[Option<usize>]) -> f64 {
        let rows: f64 = self.0.iter().flatten().sum();
        let given = |class: usize| self.0.iter().map(|counts| counts[class]).sum::<f64>();
        let by_chance =
            |(counts, place): (&Vec<f64>, &Option<usize>)| Some(counts.iter().sum::<f64>() * given((*place)?));
        let chance = self.0.iter().zip(places).filter_map(by_chance).sum::<f64>() / (rows * rows).max(1.0);
        if chance < 1.0 { (self.agreement(places) - chance) / (1.0 - chance) } else { 0.0 }
    }
}
