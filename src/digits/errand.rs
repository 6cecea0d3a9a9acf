//! What the Digits worker is asked to do. Unlike the others it keeps something between jobs: the images, which are
//! too many to send each time. A page that starts a new worker sends them again.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::library::{Library, Piece, Subset};
use super::model::{Model, Role};
use super::progress::Progress;
use super::setup::Setup;
use super::slice::Slice;
use super::study::{Study, Tested};
use crate::circuit::NodeId;
use crate::job::Budget;
use crate::network::Network;
use crate::protocol::Service;

thread_local! {
    static LIBRARY: RefCell<Library> = RefCell::default();
    static PROGRESS: Progress = Progress::default();
}

#[derive(Serialize, Deserialize)]
pub enum Errand {
    Keep(Piece, #[serde(with = "serde_bytes")] Vec<u8>),
    /// How far the latest training has come. It is answered between the slices of other jobs.
    Progress,
    Train(Setup),
    Study(Box<Model>),
    /// Without a gate and a role, it looks for the best.
    Repair(Box<Study>, Option<(NodeId, Role)>),
    Test(Box<Study>),
    Slice(Network, [Vec<f64>; 3]),
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Kept,
    Progress(f64),
    Model(Box<Model>),
    Study(Box<Study>),
    Tested(Box<Tested>),
    Slice(Box<Slice>),
}

impl Service for Errand {
    type Reply = Result<Outcome, String>;
    const WORKER: &str = "digits_worker";

    async fn serve(self, _: impl Fn() -> f64) -> Self::Reply {
        let (library, progress) = (LIBRARY.with_borrow(Library::clone), PROGRESS.with(Progress::clone));
        if matches!(self, Self::Train(_) | Self::Repair(..)) {
            progress.set(0.0);
        }
        Ok(match self {
            Self::Keep(piece, bytes) => {
                LIBRARY.with_borrow_mut(|own| own.keep(piece, &bytes)).map(|()| Outcome::Kept)?
            }
            Self::Progress => Outcome::Progress(progress.get()),
            Self::Train(setup) => Outcome::Model(Model::train(setup, &library, &progress).await?.into()),
            Self::Study(model) => Outcome::Study(
                Study::new(*model, &library, &Budget::PAGE).await.map_err(|limit| limit.to_string())?.into(),
            ),
            Self::Repair(study, Some((node, role))) => {
                Outcome::Model(study.repair(node, role, &library, &progress).await?.into())
            }
            Self::Repair(study, None) => Outcome::Model(study.best_repair(&library, &progress).await?.into()),
            Self::Test(study) => Outcome::Tested(study.test(&library).await.into()),
            Self::Slice(network, corners) => {
                Outcome::Slice(Slice::new(&network, &corners).await.map_err(|limit| limit.to_string())?.into())
            }
        })
    }
}

impl Model {
    pub async fn train(setup: Setup, library: &Library, progress: &Progress) -> Result<Self, String> {
        let images = library.first(Subset::Train, setup.images);
        match setup.course.train(&images, setup.true_digits, progress).await {
            Ok(network) => Ok(Self::new(setup, network)),
            Err(_) => Err("training diverged: lower the learning rate".to_owned()),
        }
    }
}
