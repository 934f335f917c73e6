//! Gives the module as large a stack as a thread has on the server. The usual one is half that.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 2 << 20);
    }
}
