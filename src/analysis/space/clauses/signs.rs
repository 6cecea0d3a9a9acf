//! On which side of each wall a vertex lies, and which walls hide which parts of the boundary.

use std::collections::HashMap;

use wide::f32x4;

use crate::analysis::polytopes::{AffineMap, DistinctAtoms, MOST_WALLS, SpaceRegions, WorkBudget};
use crate::analysis::space::hyperplane::{Hyperplane, SpacePoint};
use crate::base::bits::{BitSet, on_bits};
use crate::base::job::Limit;
use crate::base::parallel;
use crate::base::tolerances::{CIRCUIT_TOLERANCE, ROUGH_DOUBT, SAME_VERTEX_BITS};
use crate::circuit::CircuitBuilder;

const WALLS_PER_TASK: usize = 1024;

/// The walls that are ≥ 0 all over some points, and those that are ≤ 0.
#[derive(Clone)]
pub struct Sides {
    pub above: BitSet,
    pub below: BitSet,
}

impl Sides {
    fn meet(&mut self, other: &Self) {
        self.above.merge(&other.above, |own, its| own & its);
        self.below.merge(&other.below, |own, its| own & its);
    }
}

/// Planes that are asked about one point all at once, first in f32.
pub struct PlaneBank {
    pub planes: Vec<Hyperplane>,
    places: usize,
    /// Sixteen planes at a time, coefficient by coefficient. None is larger than 1.
    rough: Vec<[f32x4; 4]>,
}

impl PlaneBank {
    fn new(planes: Vec<Hyperplane>, dimensions: usize) -> Self {
        let sixteen = |planes: &[Hyperplane], place: usize| {
            let scaled = |lane: usize| planes.get(lane).map_or(0.0, |plane| (plane.0[place] / plane.size()) as f32);
            bytemuck::cast::<[f32; 16], _>(std::array::from_fn(scaled))
        };
        let rough = planes.chunks(16).flat_map(|own| (0..=dimensions).map(move |place| sixteen(own, place))).collect();
        Self { planes, places: dimensions + 1, rough }
    }

    pub fn sides_at(&self, point: &SpacePoint) -> Sides {
        let coordinates = point.map(|value| f32x4::splat(value as f32));
        let mut above = vec![0_u64; self.planes.len().div_ceil(64)];
        let mut below = above.clone();
        for (group, coefficients) in self.rough.chunks_exact(self.places).enumerate() {
            let mut values = [f32x4::ZERO; 4];
            for (coefficient, &coordinate) in coefficients.iter().zip(&coordinates) {
                values = std::array::from_fn(|quad| values[quad] + coefficient[quad] * coordinate);
            }
            let bits = |test: fn(f32x4) -> f32x4| {
                (0..4).fold(0, |bits, quad| bits | u64::from(test(values[quad]).to_bitmask()) << (4 * quad))
            };
            let mut high = bits(|value| value.simd_gt(f32x4::splat(ROUGH_DOUBT)));
            let mut low = bits(|value| value.simd_lt(f32x4::splat(-ROUGH_DOUBT)));
            if high | low != 0xffff {
                let unsure = [!(high | low) & 0xffff];
                for (lane, plane) in
                    on_bits(&unsure).filter_map(|lane| Some((lane, self.planes.get(16 * group + lane)?)))
                {
                    let value: f64 = plane.values([point].into_iter(), CIRCUIT_TOLERANCE).sum();
                    high |= u64::from(value >= 0.0) << lane;
                    low |= u64::from(value <= 0.0) << lane;
                }
            }
            above[group / 4] |= high << (16 * (group % 4));
            below[group / 4] |= low << (16 * (group % 4));
        }
        Sides { above: BitSet::from_words(above), below: BitSet::from_words(below) }
    }
}

/// Remembers each vertex's sides, since dozens of polytopes share it.
pub struct VertexSides<'a> {
    bank: &'a PlaneBank,
    known: HashMap<[u64; 7], Sides>,
    pub spent: u64,
}

impl<'a> VertexSides<'a> {
    /// Past this many bytes it starts afresh.
    const MEMORY: usize = 20_000_000;

    pub fn new(bank: &'a PlaneBank) -> Self {
        Self { bank, known: HashMap::new(), spent: 0 }
    }

    /// Of the polytope with these corners.
    pub fn of<'p>(&mut self, corners: impl Iterator<Item = &'p SpacePoint>) -> Sides {
        let count = self.bank.planes.len();
        if self.known.len() * (count / 4 + 150) > Self::MEMORY {
            self.known.clear();
        }
        let mut sides = Sides { above: BitSet::full(count), below: BitSet::full(count) };
        for point in corners {
            let key = std::array::from_fn(|place| point[place].to_bits() >> SAME_VERTEX_BITS);
            sides.meet(self.known.entry(key).or_insert_with(|| {
                self.spent += count as u64 / 4;
                self.bank.sides_at(point)
            }));
            self.spent += 20 + count as u64 / 128;
        }
        sides
    }
}

/// The distinct walls. Each stands also for all of the boundary that lies in it.
pub struct WallTable {
    pub bank: PlaneBank,
    /// For each wall, those that hide its part of the boundary. It is always one of them.
    pub hiders: Vec<BitSet>,
    /// The same the other way round.
    pub hidden: Vec<BitSet>,
}

impl WallTable {
    pub async fn of(regions: &SpaceRegions<Hyperplane>, work: &mut WorkBudget) -> Result<Self, Limit> {
        let mut builder = CircuitBuilder::default();
        let mut atoms = DistinctAtoms::default();
        let mut places = HashMap::new();
        let mut planes = Vec::new();
        let mut corners: Vec<Vec<&SpacePoint>> = Vec::new();
        // A wall without a slope lies at infinity.
        for wall in regions.walls.iter().filter(|wall| wall.plane.constant().is_none()) {
            let place = *places.entry(atoms.add(&wall.plane, &mut builder)).or_insert(planes.len());
            if place == planes.len() {
                planes.push(wall.plane);
                corners.push(Vec::new());
            }
            corners[place].extend(&wall.corners);
        }
        work.spent += (planes.len() as u64).pow(2);
        work.tick().await?;
        if planes.len() > MOST_WALLS {
            return Err(Limit::Checks);
        }
        let bank = PlaneBank::new(planes, regions.dimensions);
        let firsts: Vec<usize> = (0..corners.len()).step_by(WALLS_PER_TASK).collect();
        let hiders = parallel::map(&firsts, |&first| {
            let mut vertices = VertexSides::new(&bank);
            let hiders_of = |wall: usize| {
                let mut hiders = vertices.of(corners[wall].iter().copied()).below;
                hiders.insert(wall);
                hiders
            };
            ((first..corners.len()).take(WALLS_PER_TASK).map(hiders_of).collect::<Vec<_>>(), vertices.spent)
        });
        work.spent += hiders.iter().map(|(_, spent)| spent).sum::<u64>();
        work.tick().await?;
        let hiders: Vec<BitSet> = hiders.into_iter().flat_map(|(sets, _)| sets).collect();
        Ok(Self { hidden: transposed(&hiders), hiders, bank })
    }
}

fn transposed(rows: &[BitSet]) -> Vec<BitSet> {
    let mut columns = vec![vec![0; rows.len().div_ceil(64)]; rows.len()];
    for (word, rows_of_word) in rows.chunks(64).enumerate() {
        let mut words = vec![0_u64; rows.len()];
        for (bit, row) in rows_of_word.iter().enumerate() {
            on_bits(row.words()).for_each(|column| words[column] |= 1 << bit);
        }
        columns.iter_mut().zip(words).for_each(|(column, bits)| column[word] = bits);
    }
    columns.into_iter().map(BitSet::from_words).collect()
}
