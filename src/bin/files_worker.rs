//! The worker that reads and writes files.

fn main() {
    sigma_zero::serve_files();
}
