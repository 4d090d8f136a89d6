//! No crate has a cycle among its modules, and the check would notice one.

use std::{fs, path::Path};

use xtask::module_cycles;

fn report(root: &Path) -> String {
    module_cycles::find(root).unwrap().iter().map(|cycle| format!("{cycle}\n")).collect()
}

#[test]
fn no_crate_has_a_cycle_among_its_modules() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates");
    let folders = fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path());
    let mut roots: Vec<_> = folders
        .flat_map(|folder| [folder.join("src/lib.rs"), folder.join("src/main.rs")])
        .filter(|root| root.exists())
        .collect();
    roots.sort();
    assert!(!roots.is_empty());
    let cycles: String = roots.iter().map(|root| report(root)).collect();
    assert!(cycles.is_empty(), "\n{cycles}Move what the modules share into a module of its own.");
}

/// The report on a crate of these files, with their paths as given.
fn report_on(files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let report = report(&folder.path().join("lib.rs"));
    report.replace(folder.path().to_str().unwrap(), "").replace('\\', "/").replace("at /", "at ")
}

/// Whether `a`, with this code, closes a cycle with `b`, which uses `a`.
fn closes_a_cycle(code: &str) -> bool {
    !report_on(&[
        ("lib.rs", "mod a; mod b; pub use b::Deep as Renamed; pub use self::b::*; struct Root;"),
        ("a.rs", &format!("pub struct A; {code}")),
        ("b/mod.rs", "mod deep; pub use self::deep::*; pub use std::fmt::Debug;"),
        ("b/deep.rs", "use crate::a::A; pub struct Deep; pub fn run() {} struct Private;"),
    ])
    .is_empty()
}

#[test]
fn a_cycle_is_shown_with_one_import_for_each_edge() {
    let report = report_on(&[
        ("lib.rs", "mod a; mod b; mod c; pub use c::C;"),
        ("a.rs", "use crate::b::B;\npub struct A(B);"),
        ("b.rs", "pub struct B;\nfn make() -> crate::C {}"),
        ("c.rs", "use super::{a::A};\npub struct C;"),
    ]);
    let lines = [
        "these modules form a cycle:",
        "  a -> b: `crate::b::B` at a.rs:1",
        "  b -> c: `crate::C` at b.rs:2",
        "  c -> a: `super::a::A` at c.rs:1",
    ];
    assert_eq!(report.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn the_children_of_a_folder_are_checked_too() {
    let report = report_on(&[
        ("lib.rs", "mod nav;"),
        ("nav/mod.rs", "mod a; mod b; pub use self::a::*; use b::B;"),
        ("nav/a.rs", "use super::B; pub struct A;"),
        ("nav/b.rs", "use crate::nav::A; pub struct B;"),
    ]);
    assert!(report.contains("nav::a -> nav::b") && report.contains("nav::b -> nav::a"), "{report}");
}

#[test]
fn a_reference_counts_however_it_is_written() {
    for code in [
        "use crate::b;",
        "use crate::Renamed;",
        "use crate::Deep;",
        "use crate::*; struct Holder(Deep);",
        "use super::*; fn f() { run() }",
        "fn f() { use crate::Deep; }",
        "fn f() { assert!(matches!(1, crate::Deep)); }",
        "mod inner { fn f() { super::super::run() } }",
    ] {
        assert!(closes_a_cycle(code), "{code}");
    }
}

#[test]
fn parents_tests_and_other_crates_make_no_cycle() {
    for code in [
        "use crate::Root;",
        "use crate::Debug;",
        "use crate::*; fn f<Private>(run: Private) { drop(run) }",
        "#[cfg(test)] mod tests { use crate::Deep; }",
        "impl A { #[cfg(test)] fn f() -> crate::Deep {} }",
    ] {
        assert!(!closes_a_cycle(code), "{code}");
    }
}
