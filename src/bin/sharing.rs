fn main() {
    #[cfg(target_arch = "wasm32")]
    sigma_zero::ui::sharing::start();
}
