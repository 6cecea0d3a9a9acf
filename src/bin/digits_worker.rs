fn main() {
    #[cfg(target_arch = "wasm32")]
    sigma_zero::worker::start_digits();
}
