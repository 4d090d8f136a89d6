//! Compiles the C interface to Detour, and links the system's Recast.

use std::path::Path;

fn main() {
    // The benchmarks of paths and of baking are packages of their own, which share this script.
    let (shim, baker) = match std::env::var("CARGO_PKG_NAME").as_deref() {
        Ok("foeman-bench-paths") => ("src/detour.cpp", "../src/contenders/recast.h"),
        Ok("foeman-bench-bake") => ("src/recast.cpp", "../src/contenders/recast.h"),
        _ => ("src/contenders/detour.cpp", "src/contenders/recast.h"),
    };
    println!("cargo::rerun-if-changed={shim}");
    println!("cargo::rerun-if-changed={baker}");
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
    cc::Build::new().cpp(true).std("c++17").include(headers).file(shim).compile("detour_shim");
    for library in ["DetourCrowd", "Detour", "Recast"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
