//! Exact points and affine maps that put off their whole numbers until an [`Enclosure`] cannot decide a sign.
//!
//! Each remembers how it was made. Most are never worked out: only those at which a value is 0, or nearly so.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use dashu_int::ops::Abs;
use dashu_int::{IBig, UBig};

use super::enclosure::{Enclosure, PLACES};
use super::whole::{bit_length, dot, power_of_two, product, reduced, sign};
use crate::analysis::polytopes::{AffineMap, charge};

/// A point that descends from a longer line of points is worked out at once, which bounds every recursion.
const MAX_GENERATIONS: u8 = 48;

/// Homogeneous coordinates, up to a positive factor.
#[derive(Clone)]
pub struct ExactPoint(Rc<LazyPoint>);

struct LazyPoint {
    enclosure: Cell<Enclosure>,
    whole: OnceCell<Vec<IBig>>,
    /// Until it is worked out.
    recipe: RefCell<Option<PointRecipe>>,
    generation: Cell<u8>,
    /// Whether its scope is a box. Neighbouring points are kept at one scale, which keeps their errors small.
    is_in_box: bool,
}

enum PointRecipe {
    /// Where a map is 0, between a point below it and one above.
    Crossing(ExactPlane, [ExactPoint; 2]),
    /// A sum with these weights, once the points are of about one size.
    Blend(Vec<(u32, ExactPoint)>),
}

impl ExactPoint {
    pub fn new(whole: Vec<IBig>, is_in_box: bool) -> Self {
        let enclosure = Cell::new(enclose_point(&whole, is_in_box));
        let (recipe, generation) = Default::default();
        Self(Rc::new(LazyPoint { enclosure, whole: whole.into(), recipe, generation, is_in_box }))
    }

    fn lazy<'a>(enclosure: Enclosure, parents: impl Iterator<Item = &'a Self>, recipe: PointRecipe) -> Self {
        let mut point = LazyPoint {
            enclosure: Cell::new(enclosure),
            whole: OnceCell::new(),
            recipe: RefCell::new(Some(recipe)),
            generation: Cell::new(0),
            is_in_box: false,
        };
        for parent in parents {
            point.generation.set(point.generation.get().max(parent.0.generation.get() + 1));
            point.is_in_box = parent.0.is_in_box;
        }
        let point = Self(Rc::new(point));
        if point.0.generation.get() > MAX_GENERATIONS {
            point.whole();
        }
        point
    }

    fn blend(parts: Vec<(u32, Self)>) -> Self {
        let support = parts.iter().fold(0, |support, (_, point)| support | point.0.enclosure.get().support);
        let parents = parts.iter().map(|(_, point)| point);
        Self::lazy(Enclosure::unknown(support), parents, PointRecipe::Blend(parts.clone()))
    }

    pub fn enclosure(&self) -> Enclosure {
        self.0.enclosure.get()
    }

    /// Its coordinates, the homogeneous one first.
    pub fn whole(&self) -> &[IBig] {
        self.0.whole.get_or_init(|| {
            let whole = self.0.recipe.take().expect("a point has its numbers or its recipe").work_out();
            self.0.enclosure.set(enclose_point(&whole, self.0.is_in_box));
            self.0.generation.set(0);
            whole
        })
    }
}

fn enclose_point(whole: &[IBig], is_in_box: bool) -> Enclosure {
    charge(100);
    let scale = if is_in_box { whole[0].clone() } else { whole.iter().map(|entry| entry.abs()).sum() };
    Enclosure::of_ratios(whole, &scale)
}

impl PointRecipe {
    fn work_out(self) -> Vec<IBig> {
        match self {
            Self::Crossing(plane, [low, high]) => {
                let depth = plane.whole_value(&low);
                let height = plane.whole_value(&high);
                let mix = |(from, to)| product(&height, from) - product(&depth, to);
                reduced(low.whole().iter().zip(high.whole()).map(mix).collect())
            }
            Self::Blend(parts) => {
                let longest = bit_length(parts.iter().flat_map(|(_, point)| point.whole()));
                let mut sum = vec![IBig::ZERO; parts[0].1.whole().len()];
                for (weight, point) in &parts {
                    let shift = longest - bit_length(point.whole());
                    for (total, entry) in sum.iter_mut().zip(point.whole()) {
                        *total += product(entry, &IBig::from(*weight)) << shift;
                    }
                }
                sum
            }
        }
    }
}

/// A layer in whole numbers. A neuron's sum is its true value times a positive factor that the whole layer shares.
pub struct WholeLayer {
    pub rows: Vec<Vec<IBig>>,
    pub biases: Vec<IBig>,
}

/// An affine map: its bias, then its weights.
#[derive(Clone, Default)]
pub struct ExactPlane(Rc<LazyPlane>);

#[derive(Default)]
struct LazyPlane {
    enclosure: Enclosure,
    whole: OnceCell<Vec<IBig>>,
    recipe: Option<(Rc<LayerInputs>, usize)>,
}

/// A layer, and the maps of those of its inputs that are on.
pub struct LayerInputs {
    pub layer: Rc<WholeLayer>,
    pub on: Vec<(usize, ExactPlane)>,
}

impl ExactPlane {
    /// A map at any scale.
    pub fn new(whole: Vec<IBig>) -> Self {
        let scale = power_of_two(bit_length(&whole));
        Self::over(whole, &scale)
    }

    /// The map `whole` / `scale`.
    pub fn over(whole: Vec<IBig>, scale: &IBig) -> Self {
        Self(Rc::new(LazyPlane { enclosure: Enclosure::of_ratios(&whole, scale), whole: whole.into(), recipe: None }))
    }

    /// One neuron's sum, whose true value lies in `enclosure`.
    pub fn of_neuron(inputs: Rc<LayerInputs>, neuron: usize, enclosure: Enclosure) -> Self {
        Self(Rc::new(LazyPlane { enclosure, whole: OnceCell::new(), recipe: Some((inputs, neuron)) }))
    }

    pub fn enclosure(&self) -> &Enclosure {
        &self.0.enclosure
    }

    /// Its coefficients. Any that are missing at the end are 0.
    pub fn whole(&self) -> &[IBig] {
        self.0.whole.get_or_init(|| {
            let Some((inputs, neuron)) = &self.0.recipe else { return Vec::new() };
            let row = &inputs.layer.rows[*neuron];
            let coefficient = |place: usize| {
                dot(inputs.on.iter().filter_map(|(input, map)| Some((&row[*input], map.whole().get(place)?))))
            };
            let places = PLACES - (self.0.enclosure.support | 1).leading_zeros() as usize;
            let mut whole: Vec<IBig> = (0..places).map(coefficient).collect();
            whole[0] += &inputs.layer.biases[*neuron];
            whole
        })
    }

    /// Without the zeros at the end.
    fn significant(&self) -> &[IBig] {
        let whole = self.whole();
        &whole[..whole.iter().rposition(|entry| !entry.is_zero()).map_or(0, |last| last + 1)]
    }

    fn whole_value(&self, point: &ExactPoint) -> IBig {
        dot(self.whole().iter().zip(point.whole()))
    }

    /// A finite number with the sign of its value, and about its size.
    #[inline(always)]
    fn value(&self, point: &ExactPoint) -> f64 {
        self.clear_value(point).unwrap_or_else(|| self.close_value(point))
    }

    #[inline(always)]
    fn clear_value(&self, point: &ExactPoint) -> Option<f64> {
        let at = point.0.enclosure.get();
        if self.0.enclosure.support & at.support == 0 {
            return Some(0.0);
        }
        let [value, error] = self.0.enclosure.at(&at);
        (value.abs() > error && value.abs() < 1e300).then_some(value)
    }

    #[cold]
    fn close_value(&self, point: &ExactPoint) -> f64 {
        // Working a point out narrows its enclosure, which is often enough.
        point.whole();
        self.clear_value(point).unwrap_or_else(|| 1e-100 * sign(&self.whole_value(point)))
    }
}

impl PartialEq for ExactPlane {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.significant() == other.significant()
    }
}

impl AsRef<Self> for ExactPlane {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AffineMap for ExactPlane {
    type Point = ExactPoint;

    const VERTEX_WEIGHT: usize = 4;

    fn values<'a>(&'a self, points: impl Iterator<Item = &'a ExactPoint>, _: f64) -> impl Iterator<Item = f64> {
        points.map(|point| self.value(point))
    }

    fn holds_at(&self, point: &ExactPoint) -> bool {
        self.value(point) >= 0.0
    }

    fn crossing(&self, ends: [&ExactPoint; 2], _: [f64; 2]) -> ExactPoint {
        charge(20);
        let [low, high] = ends.map(|end| end.0.enclosure.get());
        let recipe = PointRecipe::Crossing(self.clone(), ends.map(Clone::clone));
        ExactPoint::lazy(self.0.enclosure.crossing([&low, &high]), ends.into_iter(), recipe)
    }

    fn mean<'a>(points: impl Iterator<Item = &'a ExactPoint>) -> ExactPoint {
        // Uneven weights keep it off the planes of symmetry that networks of small whole numbers have.
        let weight = |index: u32| 1009 + index % 61 * (index % 61 + 17) * 37 % 211;
        ExactPoint::blend((0..).zip(points).map(|(index, point)| (weight(index), point.clone())).collect())
    }

    fn step_towards(from: &ExactPoint, to: &ExactPoint) -> ExactPoint {
        ExactPoint::blend(vec![(8191, from.clone()), (1, to.clone())])
    }

    fn is_finite(point: &ExactPoint) -> bool {
        // The homogeneous coordinate is never negative, so it never cancels.
        point.0.enclosure.get().support & 1 == 1
    }

    fn is_zero(&self) -> bool {
        self.significant().is_empty()
    }

    fn constant(&self) -> Option<bool> {
        match self.significant() {
            [] => Some(true),
            [bias] => Some(sign(bias) > 0.0),
            _ => None,
        }
    }

    fn standard(&self) -> (Self, i64) {
        let whole = reduced(self.significant().to_vec());
        let low_bits = |entry: &IBig| u32::try_from(UBig::from(u32::MAX) & entry).map_or(0, u64::from);
        let hash = whole.iter().fold(0_u64, |hash, entry| (hash ^ low_bits(entry)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (Self::new(whole), (hash >> 2) as i64)
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}
