//! The worker for the mathematics that the first screen does not need.

fn main() {
    sigma_zero::serve_views();
}
