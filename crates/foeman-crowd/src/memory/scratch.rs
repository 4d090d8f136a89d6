//! Memory that a copy does without.

/// Working memory that follows from the state beside it. A copy starts without it, which keeps
/// checkpoints cheap, and its owner then does the same work over to get the same contents.
#[derive(Default)]
pub(crate) struct Scratch<T>(Option<Box<T>>);

impl<T> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl<T: Default> Scratch<T> {
    pub(crate) fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }

    /// The memory, and whether it is new and so holds nothing yet.
    pub(crate) fn open(&mut self) -> (&mut T, bool) {
        let is_new = self.0.is_none();
        (self.0.get_or_insert_default(), is_new)
    }
}
