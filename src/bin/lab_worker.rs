//! The worker of the first screen.

fn main() {
    sigma_zero::serve_lab();
}
