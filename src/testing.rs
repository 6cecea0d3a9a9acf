//! Networks and helpers that the tests share.

use crate::circuit::{self, Checked, PaperCircuit};
use crate::geometry::{Bounds, Domain, Point, Scope};
use crate::job::{Budget, finish};
use crate::network::{Network, NetworkFile, Shape};
use crate::random::{Random, Stream};
use crate::regions::{Boundary, Planar, Regions};

pub const BOX: Bounds = Bounds { min: [-3.0, -2.5], max: [3.0, 4.0] };

pub fn random(seed: u32) -> Random {
    Random::new(seed, Stream::Weights, 99)
}

#[derive(Clone, Copy, Debug)]
pub enum Weights {
    Real,
    /// Lines coincide, run parallel and meet in shared points, and N is 0 on whole regions.
    SmallIntegers,
    /// As at the start of the paper's recipe: every line passes through the origin.
    NoBiases,
}

/// Up to `depth` hidden layers of up to `width` neurons.
pub fn random_network(seed: u32, weights: Weights, depth: usize, width: usize) -> Network {
    let mut random = random(seed);
    let widths: Vec<usize> = (0..=random.below(depth)).map(|_| 2 + random.below(width - 1)).collect();
    let plan = Shape::try_from(widths).unwrap().plan(2);
    let (mut parameters, mut inputs) = (Vec::new(), 2);
    for &(width, _) in &plan.layers {
        for place in 0..width * (inputs + 1) {
            parameters.push(match weights {
                Weights::SmallIntegers => random.below(5) as f64 - 2.0,
                Weights::NoBiases if place % (inputs + 1) == inputs => 0.0,
                _ => random.normal(),
            });
        }
        inputs = width;
    }
    let network = Network::from_parameters(&plan, &parameters).unwrap();
    if let Weights::Real = weights {
        // Most random networks have one label, so move the boundary into the box.
        *parameters.last_mut().unwrap() -= network.output(&[0.3, 0.2]) + 0.01;
    }
    Network::from_parameters(&plan, &parameters).unwrap()
}

/// Random networks of every kind, each on the box and on the plane, with a name for a failure's message.
pub fn random_problems(seeds: u32) -> impl Iterator<Item = (String, Network, Domain)> {
    (0..seeds).flat_map(|seed| {
        [Weights::Real, Weights::SmallIntegers, Weights::NoBiases].into_iter().flat_map(move |weights| {
            [Scope::Box, Scope::Plane].map(|scope| {
                let name = format!("seed {seed}, {weights:?}, {scope:?}");
                (name, random_network(seed, weights, 4, 7), Domain { bounds: BOX, scope })
            })
        })
    })
}

/// For the plane, some are a thousand times as far out as the box reaches.
pub fn random_points(domain: &Domain, count: usize) -> Vec<Point> {
    let mut random = random(count as u32);
    let point = |index: usize| {
        let zoom = if domain.scope == Scope::Plane { [1.0, 10.0, 1000.0][index % 3] } else { 1.0 };
        domain.bounds.scaled(zoom, domain.bounds.centre()).at([random.unit(), random.unit()])
    };
    (0..count).map(point).collect()
}

pub fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn case(name: &str) -> (Network, Domain) {
    let file = NetworkFile::parse(fixture(&format!("cases/{name}.json")).as_bytes()).unwrap();
    (file.network, Domain::boxed(file.bounds.unwrap().planar().unwrap()))
}

pub struct Analysed {
    pub network: Planar,
    pub regions: Regions,
}

impl Analysed {
    pub fn new(network: &Network, domain: Domain) -> Self {
        let network = Planar::new(network, &domain).unwrap();
        Self { regions: finish(Regions::find(&network, domain, usize::MAX)).unwrap(), network }
    }

    pub fn of_case(name: &str) -> Self {
        let (network, domain) = case(name);
        Self::new(&network, domain)
    }

    pub fn minimal(&self) -> Checked {
        finish(circuit::minimal(&self.network, &self.regions, &Boundary::of(&self.regions), &Budget::BATCH)).unwrap()
    }

    pub fn paper(&self) -> PaperCircuit {
        finish(circuit::from_exact(&self.network, &self.regions, &Budget::BATCH)).unwrap()
    }

    pub fn check(&self, circuit: circuit::Circuit) -> Checked {
        finish(Checked::against(&self.regions, circuit, &Budget::BATCH)).unwrap()
    }
}
