//! The order in which a state dictionary's layers run. It is taken only where names and shapes leave one.

use super::{ModelError, ModelQuestion};
use crate::base::names::listed;

/// Past this many steps of search, the order counts as unsettled.
const MAX_STEPS: usize = 20_000;

pub struct LayerEnds<'a> {
    pub name: &'a str,
    pub inputs: usize,
    pub outputs: usize,
    /// Keras counts "dense", "dense_1" and so on. Elsewhere a name without a number may come first or last.
    pub is_from_keras: bool,
}

/// A name's digits with their value, or what lies between them.
type NameSegment<'a> = (Option<u64>, &'a [u8]);

/// Puts "2" before "10", "input" first and "output" last.
pub fn name_key(name: &str) -> (u8, Vec<NameSegment<'_>>) {
    let has = |words: &[&str]| name.split(|c: char| !c.is_ascii_alphabetic()).any(|word| words.contains(&word));
    let rank = match () {
        () if has(&["in", "input", "first", "stem"]) => 0,
        () if has(&["out", "output", "last", "final", "head", "classifier", "logits"]) => 2,
        () => 1,
    };
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    (rank, runs.map(|run| (str::from_utf8(run).ok().and_then(|digits| digits.parse().ok()), run)).collect())
}

/// Places in `layers`. `given` names them all in order, or is empty.
pub fn order_of(layers: &[LayerEnds], given: &[String]) -> Result<Vec<usize>, ModelError> {
    let names = || layers.iter().map(|layer| layer.name.to_owned()).collect::<Vec<_>>();
    if !given.is_empty() {
        let place = |name: &String| layers.iter().position(|layer| layer.name == name.trim());
        let order: Vec<usize> = given.iter().filter_map(place).collect();
        let is_whole = given.len() == layers.len() && (0..layers.len()).all(|layer| order.contains(&layer));
        return if is_whole { Ok(order) } else { Err(ModelQuestion::WrongLayers(names()).into()) };
    }
    let keys: Vec<_> = layers.iter().map(|layer| name_key(layer.name)).collect();
    let is_named_before = |early: usize, late: usize| {
        let [(rank, parts), (late_rank, late_parts)] = [&keys[early], &keys[late]];
        let is_alike = |(part, other): (&NameSegment, &NameSegment)| part == other || part.0.and(other.0).is_some();
        let is_series = parts.len() == late_parts.len() && parts.iter().zip(late_parts).all(is_alike);
        let suffix = layers[late].name.strip_prefix(layers[early].name).and_then(|rest| rest.strip_prefix('_'));
        let is_counted_on = layers[early].is_from_keras && suffix.is_some_and(|count| count.parse::<u32>().is_ok());
        rank < late_rank || rank == late_rank && (is_series && parts < late_parts || is_counted_on)
    };
    let by_names = OrderSearch::run(layers, &is_named_before);
    let mut orders = match by_names {
        Some(orders) if orders.is_empty() => OrderSearch::run(layers, &|_, _| false),
        orders => orders,
    };
    match orders.as_mut().map(|orders| (orders.pop(), orders.is_empty())) {
        Some((Some(order), true)) => Ok(order),
        Some((None, _)) => {
            Err(ModelError::Unrecorded(format!("the shapes of the layers {} fit in no order", listed(names()))))
        }
        _ => Err(ModelQuestion::LayerOrder(names()).into()),
    }
}

struct OrderSearch<'a> {
    layers: &'a [LayerEnds<'a>],
    /// For each layer, itself and those that must come after it.
    later: Vec<Vec<usize>>,
    /// For each layer, how many must still come before it. It is −1 once the layer is placed.
    waiting: Vec<i32>,
    path: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps: usize,
}

impl<'a> OrderSearch<'a> {
    /// Up to two orders in which the shapes fit, or `None` if the search is too long.
    fn run(layers: &'a [LayerEnds], is_before: &dyn Fn(usize, usize) -> bool) -> Option<Vec<Vec<usize>>> {
        let all = 0..layers.len();
        let later: Vec<Vec<usize>> = all
            .clone()
            .map(|early| all.clone().filter(|&late| late == early || is_before(early, late)).collect())
            .collect();
        let mut waiting = vec![0; layers.len()];
        for (early, later) in later.iter().enumerate() {
            later.iter().filter(|&&late| late != early).for_each(|&late| waiting[late] += 1);
        }
        let mut search = Self { layers, later, waiting, path: Vec::new(), found: Vec::new(), steps: 0 };
        search.extend();
        (search.steps <= MAX_STEPS).then_some(search.found)
    }

    fn extend(&mut self) {
        self.steps += 1;
        if self.path.len() == self.layers.len() {
            self.found.push(self.path.clone());
        }
        for next in 0..self.layers.len() {
            let fits = self.path.last().is_none_or(|&last| self.layers[last].outputs == self.layers[next].inputs);
            if fits && self.waiting[next] == 0 && self.found.len() < 2 && self.steps <= MAX_STEPS {
                self.path.push(next);
                self.later[next].iter().for_each(|&late| self.waiting[late] -= 1);
                self.extend();
                self.later[next].iter().for_each(|&late| self.waiting[late] += 1);
                self.path.pop();
            }
        }
    }
}
