//! The formula language. Any text compiles or is refused at its line, and one that compiles has the
//! same value whether its input is read as it runs or folded in as a constant.
#![no_main]

use foeman::{Cast, CastOptions};

fn value(formula: &str) -> Option<f64> {
    let escape = |c: char| match c {
        '"' | '\\' | '\0'..' ' | '\x7f' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    let formula: String = formula.chars().map(escape).collect();
    let text =
        format!("curves.hill = [[0, 0], [2, 1], [6, 0.5]]\nbehaviors.a.score = \"{formula}\"");
    match Cast::from_texts([("foe", text)], &CastOptions::default()) {
        Ok(cast) => Some(cast.score("foe", &[("time", 0.75)]).unwrap().options[0].score),
        Err(error) => {
            assert!(error.line() == Some(2) && error.to_string().len() < 5000, "{error}");
            None
        }
    }
}

libfuzzer_sys::fuzz_target!(|formula: &str| {
    if let Some(run) = value(formula) {
        assert!((0.0..=1.0).contains(&run));
        // The brackets may take it past a limit.
        assert!(value(&formula.replace("time", "(0.75)")).is_none_or(|folded| folded == run));
    }
});
