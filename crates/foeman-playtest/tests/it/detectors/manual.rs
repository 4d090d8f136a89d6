//! The page on the ten mistakes names what is really there.

use std::path::Path;

use foeman_playtest::Mistake;

fn tests_under(path: &Path, names: &mut Vec<String>) {
    if path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| tests_under(&entry.unwrap().path(), names));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let code = std::fs::read_to_string(path).unwrap();
        let name = |test: &str| Some(test.trim().strip_prefix("fn ")?.split_once('(')?.0.into());
        names.extend(code.split("#[test]").skip(1).filter_map(name));
    }
}

#[test]
fn each_of_the_ten_mistakes_names_tests_that_exist_and_each_detector_has_its_place() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = std::fs::read_to_string(root.join("docs/mistakes.md")).unwrap();
    let mut tests = Vec::new();
    tests_under(&root.join("crates"), &mut tests);

    let mistakes: Vec<_> = page.split("\n## ").skip(1).collect();
    assert_eq!(mistakes.len(), 10);
    for mistake in mistakes {
        let (_, list) = mistake.split_once("**Tests:**").unwrap();
        let named: Vec<_> = list.split('`').skip(1).step_by(2).collect();
        assert!(named.len() >= 2, "{mistake}");
        for name in named {
            assert!(tests.iter().any(|test| test == name), "there is no test `{name}`");
        }
    }
    for kind in Mistake::ALL.iter().filter(|&&kind| kind != Mistake::Expectation) {
        assert!(page.contains(&format!("`{}`", kind.name())), "{kind:?}");
    }
}
