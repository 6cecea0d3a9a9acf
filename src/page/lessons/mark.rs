//! Checks one answer to a challenge.
//!
//! A mark rests on the answer's weights or lines and on the challenge's own points alone. So an edited or a shortened
//! circuit, another scope, and whatever else a link may claim count for nothing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::challenge::{Challenge, ChallengeLimit};
use crate::analysis::plane::CircuitSplitter;
use crate::base::geometry::{Bounds, Polygons, Vertex};
use crate::base::protocol::{ViewsWorker, requests};
use crate::base::text::grouped;
use crate::data::DataSpec;
use crate::io::link::{LinkError, crc32};
use crate::network::Network;
use crate::page::build::HandWork;
use crate::page::lab::frame::Frame;
use crate::page::lab::link::{self, ShortLink};
use crate::page::lab::refine::ProofRequest;
use crate::page::lab::{Painting, Replay, Run, RunSetup, Timeline, ViewSettings};

const OTHER_DATA: &str = "this is other data";

requests! {
    ViewsWorker;

    /// Checks the work that a place holds. The page reads the link, which keeps the readers out of the worker.
    pub struct MarkRequest {
        pub challenge: Arc<Challenge>,
        #[serde(skip)]
        pub place: String,
        work: HandedWork,
    }
    async fn serve(self, _) -> Result<Mark, LinkError> {
        self.answer().await
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum HandedWork {
    ByHand(Box<HandWork>),
    Replayed(Box<ShortLink>),
    Weights(Box<(RunSetup, Painting, Network)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChallengeCondition {
    pub wanted: String,
    pub found: String,
    pub is_met: bool,
}

/// What was found of an answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mark {
    /// The first is that the answer is on the given points, and the second its accuracy.
    pub conditions: Vec<ChallengeCondition>,
    /// The share of the challenge's points that it gets right.
    pub accuracy: Option<f64>,
    pub atoms: Option<usize>,
    pub neurons: Option<usize>,
    pub regions: Option<usize>,
    /// Answers with the same weights or lines have the same.
    pub fingerprint: u32,
    pub sketch: PlaneSketch,
}

/// Just enough of a classifier for a small picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlaneSketch {
    /// Classes with their areas, to be painted in this order.
    pub areas: Vec<(usize, Polygons)>,
    /// Each has two corners.
    pub borders: Polygons,
}

fn ground(bounds: &Bounds) -> Polygons {
    Polygons::from_iter([&bounds.corners().map(Vertex::at)[..]])
}

impl PlaneSketch {
    pub fn of(frame: &Frame) -> Self {
        let ground = ground(&frame.question.data.bounds);
        let mut borders = Polygons::default();
        frame
            .structure()
            .into_iter()
            .flat_map(|structure| structure.all_borders())
            .for_each(|ends| borders.push(&ends));
        Self {
            areas: frame.areas(&ground).into_iter().map(|(class, area)| (class, area.into_owned())).collect(),
            borders,
        }
    }

    pub fn of_hand(work: &HandWork, bounds: &Bounds) -> Self {
        let circuit = work.circuit.circuit().0;
        let area = CircuitSplitter::for_pictures(&circuit, *bounds, 1000.0).picture(circuit.root(), bounds);
        Self { areas: vec![(0, ground(bounds)), (1, area)], borders: Polygons::default() }
    }
}

impl Mark {
    pub fn is_solved(&self) -> bool {
        self.conditions.iter().all(|condition| condition.is_met)
    }

    pub fn count(&self, limit: ChallengeLimit) -> Option<usize> {
        match limit {
            ChallengeLimit::MostAtoms | ChallengeLimit::MostLines => self.atoms,
            ChallengeLimit::MostNeurons => self.neurons,
            ChallengeLimit::MostRegions | ChallengeLimit::LeastRegions => self.regions,
        }
    }
}

impl MarkRequest {
    pub fn new(challenge: Arc<Challenge>, place: String) -> Result<Self, LinkError> {
        let work = match (HandWork::from_link(&place), ShortLink::decode(&place)) {
            (Some(work), _) => HandedWork::ByHand(Box::new(work?)),
            (_, Some(short)) => HandedWork::Replayed(Box::new(short?)),
            _ => {
                let (run, _) = link::decode(&place)?;
                HandedWork::Weights(Box::new((run.setup.clone(), run.painting().clone(), run.network().clone())))
            }
        };
        Ok(Self { challenge, place, work })
    }

    pub async fn answer(&self) -> Result<Mark, LinkError> {
        let (setup, painting, network) = match &self.work {
            HandedWork::ByHand(work) => return Ok(self.of_hand(work)),
            HandedWork::Weights(given) => (**given).clone(),
            HandedWork::Replayed(short) => {
                let timeline = Replay { stride: short.replay.steps.max(1), ..short.replay.clone() }.run().await;
                let (run, _) = short.clone().finish(timeline)?;
                (run.setup.clone(), Painting::default(), run.network().clone())
            }
        };
        Ok(self.of_network(setup, &painting, &network).await)
    }

    async fn of_network(&self, given: RunSetup, painting: &Painting, network: &Network) -> Mark {
        let challenge = &self.challenge;
        let units = challenge.painting.units(&challenge.data);
        let fingerprint = checksum(network.parameters());
        if challenge.is_by_hand || (network.inputs(), network.outputs()) != (units.inputs(), units.outputs()) {
            return unfit(
                if challenge.is_by_hand { "this is a network, not a circuit by hand" } else { OTHER_DATA },
                fingerprint,
            );
        }
        let setup = RunSetup { data: challenge.data, ..given.clone() };
        let judged = Run::resumed(setup, challenge.painting.clone(), Timeline::at(0, network.clone()));
        let mut frame = Frame::of(ViewSettings::default().question(&judged, 0, false).without_grid()).await;
        // Rounding can take two lines for one, and the count must be that of the circuit that the Lab proves.
        if let Some(request) = ProofRequest::of(&frame)
            && let Ok(proof) = request.answer().await
        {
            frame = frame.corrected(&proof);
        }
        let structure = frame.structure();
        let mark = Mark {
            atoms: structure.and_then(|found| found.lines()),
            neurons: Some(network.hidden_neurons()),
            regions: structure.map(|found| found.counts[0]),
            fingerprint,
            sketch: PlaneSketch::of(&frame),
            ..Mark::default()
        };
        self.judged(mark, (&given.data, painting), |point| network.class(point))
    }

    fn of_hand(&self, work: &HandWork) -> Mark {
        let fingerprint = checksum(work.circuit.lines.iter().flat_map(|line| line.0).flatten());
        if !self.challenge.is_by_hand {
            return unfit("this is a circuit by hand, not a network", fingerprint);
        }
        let circuit = work.circuit.circuit().0;
        let sketch = PlaneSketch::of_hand(work, &self.challenge.points().bounds);
        let mark = Mark { atoms: Some(work.circuit.lines.len()), fingerprint, sketch, ..Mark::default() };
        self.judged(mark, (&work.data, &work.painting), |point| circuit.label(point).into())
    }

    fn judged(
        &self,
        mut mark: Mark,
        (data, painting): (&DataSpec, &Painting),
        classify: impl Fn(&[f64]) -> usize,
    ) -> Mark {
        let Challenge { goals, is_by_hand, .. } = *self.challenge;
        let is_other =
            *data != self.challenge.data || painting.without_strokes() != self.challenge.painting.without_strokes();
        let is_painted = *painting != self.challenge.painting;
        mark.conditions.push(given_points(
            is_other.then_some(OTHER_DATA).or(is_painted.then_some("points were painted or erased")),
        ));

        let points = &self.challenge.points().train;
        let right = points.classes().filter(|(point, class)| classify(&point[..points.inputs()]) == *class).count();
        mark.accuracy = Some(right as f64 / points.len() as f64);
        mark.conditions.push(ChallengeCondition {
            wanted: if goals.accuracy < 100.0 {
                format!("{}% of the points right", goals.accuracy)
            } else {
                "every point right".into()
            },
            found: format!("{} of {}", grouped(right), grouped(points.len())),
            // A percentage such as 99.9 is not exact in binary.
            is_met: 100.0 * right as f64 >= goals.accuracy * points.len() as f64 - 1e-6,
        });

        for (limit, bound) in goals.limits() {
            let count = mark.count(limit);
            let place = if limit.suits_hand() && !is_by_hand { " in the exact circuit" } else { "" };
            mark.conditions.push(ChallengeCondition {
                wanted: limit.wanted(bound),
                found: count.map_or_else(|| "too many to count".to_owned(), grouped) + place,
                is_met: count.is_some_and(|count| limit.cost(count) <= limit.cost(bound)),
            });
        }
        mark
    }
}

fn checksum(numbers: impl IntoIterator<Item = f64>) -> u32 {
    crc32(&numbers.into_iter().flat_map(f64::to_le_bytes).collect::<Vec<_>>())
}

fn given_points(fault: Option<&str>) -> ChallengeCondition {
    ChallengeCondition {
        wanted: "the given points".to_owned(),
        found: fault.unwrap_or("unchanged").to_owned(),
        is_met: fault.is_none(),
    }
}

/// For an answer that cannot even be run on the challenge's points.
fn unfit(fault: &str, fingerprint: u32) -> Mark {
    Mark { conditions: vec![given_points(Some(fault))], fingerprint, ..Mark::default() }
}
