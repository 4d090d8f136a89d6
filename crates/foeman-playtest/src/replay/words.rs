//! Texts that recur, stored once.

use std::collections::BTreeMap;

/// Numbers each distinct text in the order of its first use.
#[derive(Debug, Default)]
pub(super) struct Words(BTreeMap<String, usize>);

impl Words {
    pub(super) fn number(&mut self, text: &str) -> usize {
        self.0.get(text).copied().unwrap_or_else(|| {
            let next = self.0.len();
            self.0.insert(text.to_owned(), next);
            next
        })
    }

    pub(super) fn in_order(&self) -> Vec<&str> {
        let mut texts = vec![""; self.0.len()];
        for (text, &number) in &self.0 {
            texts[number] = text;
        }
        texts
    }
}
