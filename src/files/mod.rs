//! The Files view's model.

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Errand;

impl crate::protocol::Service for Errand {
    type Reply = ();
    const WORKER: &str = "files_worker";

    async fn serve(self, _: impl Fn() -> f64) {}
}
