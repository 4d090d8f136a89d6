//! Compiles the C interface to DetourCrowd, and links the system's Recast.

use std::path::Path;

const SHIM: &str = "src/contenders/detour.cpp";

fn main() {
    println!("cargo::rerun-if-changed={SHIM}");
    println!("cargo::rerun-if-env-changed=RECAST_INCLUDE");
    let headers = std::env::var("RECAST_INCLUDE");
    let headers = Path::new(headers.as_deref().unwrap_or("/usr/include/recastnavigation"));
    if !headers.join("DetourCrowd.h").exists() {
        println!(
            "cargo::error=DetourCrowd.h is not in {}: install librecast-dev, or set RECAST_INCLUDE",
            headers.display()
        );
        return;
    }
    cc::Build::new().cpp(true).std("c++17").include(headers).file(SHIM).compile("detour_shim");
    for library in ["DetourCrowd", "Detour", "Recast"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
