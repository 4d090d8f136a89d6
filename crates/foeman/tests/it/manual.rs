//! The personalities that the docs show are real ones.

use std::collections::BTreeMap;

use foeman::*;

/// The cast after each of a page's blocks that begin `# cast/NAME.toml`. Blocks of one name add up.
fn casts(page: &str) -> Vec<Result<Cast, Error>> {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut files = BTreeMap::<&str, String>::new();
    let blocks =
        page.split("```").filter_map(|block| block.strip_prefix("toml\n# cast/")?.split_once('\n'));
    let add = |(name, text)| {
        files.entry(name).or_default().push_str(text);
        Cast::from_texts(&files, &CastOptions::default())
    };
    blocks.map(add).collect()
}

#[test]
fn every_step_of_the_tutorial_loads_and_scores_as_it_says() {
    let casts: Vec<Cast> = casts("tutorial.md").into_iter().map(Result::unwrap).collect();
    assert_eq!(casts.len(), 6);
    for (distance, armor, score, winner) in
        [(12.0, 1.0, 0.9, "shoot"), (4.0, 1.0, 0.3, "slash"), (12.0, 7.0, 0.3, "slash")]
    {
        let scores = casts[3]
            .score("orc_commander", &[("target.distance", distance), ("target.armor", armor)])
            .unwrap();
        assert!((scores.options.last().unwrap().score - score).abs() < 1e-9);
        assert_eq!(scores.winner.unwrap(), winner);
    }
}

#[test]
fn the_examples_of_the_personalities_page_load() {
    assert_eq!(casts("personalities.md").pop().unwrap().unwrap().personalities().len(), 5);
}

#[test]
fn the_examples_of_the_pages_on_fights_load_without_a_lint_of_their_reactions_or_steps() {
    for (page, personalities) in [("fights.md", 4), ("behavior-trees.md", 1)] {
        let cast = casts(page).pop().unwrap().unwrap();
        assert_eq!(cast.personalities().len(), personalities);
        assert!(
            cast.lints(None).iter().all(|it| !["never_fires", "always_skipped"].contains(&it.kind))
        );
    }
}
