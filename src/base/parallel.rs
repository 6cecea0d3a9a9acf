//! Work on every core natively, and on one in a browser. The results are in order, so they never depend on which.

/// As much as the main thread has, for the analyses that recurse.
pub const STACK_BYTES: usize = 8 << 20;

/// `work` of each item.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(not(target_arch = "wasm32"))]
    {
        use rayon::prelude::*;
        items.par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(target_arch = "wasm32")]
    items.iter().map(work).collect()
}
