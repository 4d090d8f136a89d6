//! Which layers a name in `solid` or `ignore` stands for.

/// Whether `pattern` names the layer at `path`, or a group that holds it, with or without the
/// groups above.
pub(super) fn names(pattern: &str, path: &str) -> bool {
    fits(&format!("*/{}/*", pattern.trim()), &format!("/{}/", path.trim()))
}

/// For a pattern that starts and ends with `*`, which stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let after = |rest: &'_ str, piece: &str| rest.find(piece).map(|at| at + piece.len());
    pattern.split('*').try_fold(0, |at, piece| Some(at + after(&text[at..], piece)?)).is_some()
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn a_name_stands_for_a_layer_or_a_group_at_any_depth() {
        for name in ["Walls", "Keep", "Upstairs", "Upstairs/Walls", "Keep/Upstairs/Walls"] {
            assert!(names(name, "Keep/Upstairs/Walls"), "{name}");
        }
        for name in ["Wall", "alls", "Keep/Walls", ""] {
            assert!(!names(name, "Keep/Upstairs/Walls"), "{name}");
        }
    }

    #[test]
    fn a_star_stands_for_any_text() {
        assert!(names("*_blocking", "trees_blocking"));
        assert!(!names("*_blocking", "trees_nonblocking"));
        assert!(!names("*_blocking", "trees_blocking_old"));
        assert!(names("Tree*", "Forest/Tree.014"));
    }
}
