//! Texts that recur, stored once.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

/// Numbers each distinct text in the order of its first use.
#[derive(Debug, Default)]
pub(super) struct Words {
    numbers: BTreeMap<String, usize>,
    unsent: Vec<String>,
}

impl Words {
    pub(super) fn number(&mut self, text: &str) -> usize {
        self.numbers.get(text).copied().unwrap_or_else(|| {
            let next = self.numbers.len();
            self.numbers.insert(text.to_owned(), next);
            self.unsent.push(text.to_owned());
            next
        })
    }

    pub(super) fn mark_sent(&mut self) {
        self.unsent.clear();
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.unsent.serialize(out)
    }
}
