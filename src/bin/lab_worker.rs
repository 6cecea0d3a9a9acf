//! The worker of the first screen.

fn main() {
    sigma_zero::page::serve_lab();
}
