//! Writing to where the caller points. Each pointer is checked before anything is done.

use super::input::check_array;
use super::{Fault, FoemanStatus, Growable, Result, call};

/// Runs the body of an exported function that has an answer. A failure leaves zeros there.
pub(crate) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> FoemanStatus {
    call(|| {
        if out.is_null() {
            return Err(Fault::new(
                FoemanStatus::NullPointer,
                "the pointer for the answer is null",
            ));
        }
        out.cast::<u8>().write_bytes(0, size_of::<T>());
        out.write_unaligned(body()?);
        Ok(())
    })
}

/// The same for a struct of the caller's size.
pub(crate) unsafe fn answer_grown<T: Growable>(
    out: *mut T,
    size: usize,
    body: impl FnOnce() -> Result<T>,
) -> FoemanStatus {
    call(|| {
        let mut count = 0;
        let list = List::new(out, size, 1, &raw mut count)?;
        out.cast::<u8>().write_bytes(0, size);
        list.fill([body()?])
    })
}

/// The caller's array, and where to say how many items there are.
pub(crate) struct List<T> {
    first: *mut T,
    item_size: usize,
    pub(crate) capacity: usize,
    count: *mut usize,
}

impl<T: Growable> List<T> {
    pub(crate) unsafe fn new(
        first: *mut T,
        item_size: usize,
        capacity: usize,
        count: *mut usize,
    ) -> Result<Self> {
        *count.as_mut().ok_or_else(|| Fault::null("count"))? = 0;
        T::check_size(item_size, "the answer")?;
        check_array(first.cast(), item_size, capacity, "the answer")?;
        Ok(Self { first, item_size, capacity, count })
    }

    /// Writes as many as fit, and counts them all.
    pub(crate) unsafe fn fill(self, items: impl IntoIterator<Item = T>) -> Result<()> {
        let (known, mut count) = (self.item_size.min(size_of::<T>()), 0);
        for item in items {
            if count < self.capacity {
                let place = self.first.cast::<u8>().add(count * self.item_size);
                place.copy_from_nonoverlapping((&raw const item).cast(), known);
                place.add(known).write_bytes(0, self.item_size - known);
            }
            count += 1;
        }
        self.count.write(count);
        Ok(())
    }
}

impl Growable for super::FoemanName {}
