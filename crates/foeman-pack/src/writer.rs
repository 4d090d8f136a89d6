use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Places in the cache of texts by address.
const RECENT: usize = 512;

/// Gathers values. Each text is stored once, in a table that [`Writer::finish`] puts first.
#[derive(Default)]
pub struct Writer {
    body: Vec<u8>,
    texts: Vec<Arc<str>>,
    numbers: BTreeMap<Arc<str>, u64>,
    /// Most texts are clones of a few names, which are found here without being compared.
    recent: Vec<Option<(Arc<str>, u64)>>,
    /// Whatever a type needs in order to translate itself.
    pub context: Option<Box<dyn Any + Send + Sync>>,
    /// Whether there is a number that a [wary](crate::Reader::is_wary) reader would refuse.
    pub has_wild_numbers: bool,
}

impl Writer {
    /// Appends bytes as they are.
    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.body.extend_from_slice(bytes);
    }

    /// Appends bytes after their length.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.whole(bytes.len() as u64);
        self.raw(bytes);
    }

    /// Appends a number seven bits at a time, the lowest first.
    #[inline]
    pub fn whole(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.body.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.body.push(number as u8);
    }

    /// Appends the tag of a variant.
    #[inline]
    pub fn tag(&mut self, tag: u16) {
        self.raw(&tag.to_le_bytes());
    }

    /// Appends the number of a text in the table.
    pub fn text(&mut self, text: &Arc<str>) {
        self.recent.resize(RECENT, None);
        let recent = &mut self.recent[(text.as_ptr().addr() >> 4) % RECENT];
        let number = match recent {
            Some((known, number)) if Arc::ptr_eq(known, text) => *number,
            _ => {
                let number = *self.numbers.entry(text.clone()).or_insert_with(|| {
                    self.texts.push(text.clone());
                    self.texts.len() as u64 - 1
                });
                recent.insert((text.clone(), number)).1
            }
        };
        self.whole(number);
    }

    /// Appends whatever `write` does after its length, so that a reader can pass over it.
    #[inline]
    pub fn section(&mut self, write: impl FnOnce(&mut Self)) {
        self.raw(&[0; 4]);
        let start = self.body.len();
        write(self);
        let length = (self.body.len() - start) as u32;
        self.body[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    /// The values so far, without their texts.
    pub fn body(&mut self) -> &mut Vec<u8> {
        &mut self.body
    }

    /// Gives the table of texts and the values, and starts afresh.
    pub fn finish(&mut self) -> Vec<u8> {
        let mut all = Self::default();
        all.whole(self.texts.len() as u64);
        self.texts.drain(..).for_each(|text| all.bytes(text.as_bytes()));
        all.body.append(&mut self.body);
        self.numbers.clear();
        self.recent.clear();
        all.body
    }
}
