//! The paper's Figure 3b: train a second network for one gate's job, and put it in that gate's place.
//!
//! Prosthetics learn from the model's own training images. Validation images choose between them.

use super::error::DigitsError;
use super::model::{DigitsModel, MOST_SPLICES, ProstheticRole, Splice, SplicedCircuit};
use super::setup::{DigitsSetup, TrainingConfig};
use super::signals::true_images;
use super::statistics::GateStatistics;
use super::store::{ImageSet, ImageStore};
use crate::base::order::sort_by_number;
use crate::base::progress::Progress;
use crate::circuit::NodeId;
use crate::network::Network;
use crate::train::WeightInit;

/// Prosthetics trained for each role.
pub const TRIES: u32 = 4;
/// Groups of gates that a search tries to replace.
const CANDIDATES: usize = 6;

/// A shallow, wide network that is trained briefly. It generalises far better than the paper's deep, narrow ones.
pub fn prosthetic_course(setup: &DigitsSetup, attempt: u32) -> TrainingConfig {
    TrainingConfig {
        bottleneck: 6,
        shape: vec![64, 32].try_into().expect("these widths are allowed"),
        start: WeightInit::Scaled,
        rate: 0.01,
        batch: 64,
        steps: 600 + setup.images as u32 / 10,
        seed: setup.course.seed.wrapping_mul(TRIES).wrapping_add(attempt),
    }
}

impl GateStatistics {
    /// Why a gate cannot be replaced, if it cannot.
    pub fn check_repair(&self, node: NodeId) -> Result<(), DigitsError> {
        if self.facts(node).group == 0 {
            Err(DigitsError::WholeCircuit)
        } else if self.model.splices().len() >= MOST_SPLICES {
            Err(DigitsError::TooManySplices(MOST_SPLICES))
        } else {
            Ok(())
        }
    }

    /// Replaces a gate and all that act like it, whether or not that helps.
    pub async fn repair(
        &self,
        node: NodeId,
        role: ProstheticRole,
        library: &ImageStore,
        progress: &Progress,
    ) -> Result<DigitsModel, DigitsError> {
        self.check_repair(node).and(role.check())?;
        let (_, splice) = self.best_splice(&[(node, role)], library, progress).await?.ok_or(DigitsError::NoRepair)?;
        Ok(self.with(splice))
    }

    /// The best repair of the groups that decide the most errors, if any raises the validation accuracy.
    pub async fn best_repair(&self, library: &ImageStore, progress: &Progress) -> Result<DigitsModel, DigitsError> {
        let mut nodes: Vec<NodeId> = self.groups.iter().map(|group| group.nodes[0]).collect();
        nodes.retain(|&node| self.check_repair(node).is_ok() && self.facts(node).splice.is_none());
        sort_by_number(&mut nodes, |&node| -f64::from(self.group(node).blamed.passed.iter().sum::<u32>()));
        let plans: Vec<_> = nodes.into_iter().take(CANDIDATES).map(|node| (node, self.role(node))).collect();
        let before = self.stages.validation[self.model.splices().len()].overall();
        let best = self.best_splice(&plans, library, progress).await?;
        best.filter(|(accuracy, _)| *accuracy > before)
            .map(|(_, splice)| self.with(splice))
            .ok_or(DigitsError::NoRepair)
    }

    /// With the validation accuracy that it gives.
    async fn best_splice(
        &self,
        plans: &[(NodeId, ProstheticRole)],
        library: &ImageStore,
        progress: &Progress,
    ) -> Result<Option<(f64, Splice)>, DigitsError> {
        let validation = library.all(ImageSet::Validation);
        let (signals, ..) = self.run(&validation).await;
        let mut roles: Vec<ProstheticRole> = Vec::new();
        for (_, role) in plans {
            roles.extend(Some(*role).filter(|role| !roles.contains(role)));
        }
        let mut best: Option<(f64, Splice)> = None;
        for (index, &role) in roles.iter().enumerate() {
            for attempt in 0..TRIES {
                let progress = progress.part(index, roles.len()).part(attempt as usize, TRIES as usize);
                let prosthetic = train(&self.model.setup, role, attempt, library, &progress).await?;
                let labels = true_images(&prosthetic, &validation).await;
                for (node, _) in plans.iter().filter(|(_, planned)| *planned == role) {
                    let nodes = &self.group(*node).nodes;
                    let accuracy = signals.accuracy(&signals.output_with(nodes, &labels)).overall();
                    if best.as_ref().is_none_or(|(record, _)| accuracy > *record) {
                        best = Some((accuracy, Splice { nodes: nodes.clone(), role, prosthetic: prosthetic.clone() }));
                    }
                }
            }
        }
        Ok(best)
    }

    fn with(&self, splice: Splice) -> DigitsModel {
        let splices = [self.model.splices(), &[splice]].concat();
        DigitsModel { surgery: Some(SplicedCircuit { circuit: self.circuit().clone(), splices }), ..self.model.clone() }
    }
}

pub async fn train(
    setup: &DigitsSetup,
    role: ProstheticRole,
    attempt: u32,
    library: &ImageStore,
    progress: &Progress,
) -> Result<Network, DigitsError> {
    let mut images = setup.images_in(library);
    images.retain(|image| role.accept.has(image.digit) || role.reject.has(image.digit));
    let course = prosthetic_course(setup, attempt);
    Ok(course.train(course.trainer(&images, role.accept), progress).await?)
}
