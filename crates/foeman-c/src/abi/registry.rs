//! What handles name. A number is given out once, so a stale or mistaken one finds nothing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, TryLockError};

use super::{Fault, FoemanStatus, Result};

type Entries<T> = BTreeMap<u64, Arc<RwLock<T>>>;

/// All the things of one kind. No call waits for another, so none can hang.
pub(crate) struct Registry<T> {
    what: &'static str,
    entries: Mutex<Entries<T>>,
}

impl<T> Registry<T> {
    pub(crate) const fn of(what: &'static str) -> Self {
        Self { what, entries: Mutex::new(BTreeMap::new()) }
    }

    pub(crate) fn add(&self, thing: T) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let bits = NEXT.fetch_add(1, Ordering::Relaxed);
        self.entries().insert(bits, Arc::new(RwLock::new(thing)));
        bits
    }

    /// Zero is let pass, as `free` lets null. A call that is using the thing finishes first.
    pub(crate) fn free(&self, bits: u64) -> Result<()> {
        let freed = self.entries().remove(&bits);
        if freed.is_none() && bits != 0 { Err(self.missing(bits)) } else { Ok(()) }
    }

    pub(crate) fn read<R>(&self, bits: u64, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        work(&*self.find(bits)?.try_read().map_err(|error| self.unusable(&error))?)
    }

    pub(crate) fn write<R>(&self, bits: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        work(&mut *self.find(bits)?.try_write().map_err(|error| self.unusable(&error))?)
    }

    fn entries(&self) -> MutexGuard<'_, Entries<T>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, bits: u64) -> Result<Arc<RwLock<T>>> {
        self.entries().get(&bits).cloned().ok_or_else(|| self.missing(bits))
    }

    fn missing(&self, bits: u64) -> Fault {
        let cause = if bits == 0 { "is zero" } else { "has been freed, or never named one" };
        Fault::stale(format!("the handle of the {} {cause}", self.what))
    }

    fn unusable<G>(&self, error: &TryLockError<G>) -> Fault {
        let (status, cause) = match error {
            TryLockError::WouldBlock => (FoemanStatus::Busy, "is in use by another call"),
            TryLockError::Poisoned(_) => {
                (FoemanStatus::Panicked, "was left broken by a bug: free it")
            }
        };
        Fault::new(status, format!("the {} {cause}", self.what))
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::abi::call;
    use crate::abi::status::foeman_error_message;

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_handle() {
        let numbers = Registry::of("number");
        let (spoilt, other) = (numbers.add(1), numbers.add(2));
        let status = call(|| numbers.write(spoilt, |number| panic!("{number} is odd")));
        let message = unsafe { CStr::from_ptr(foeman_error_message()) }.to_owned();
        assert_eq!((status, &*message), (FoemanStatus::Panicked, c"a bug in foeman: 1 is odd"));

        assert_eq!(call(|| numbers.read(spoilt, |_| Ok(()))), FoemanStatus::Panicked);
        assert_eq!(call(|| numbers.write(other, |_| Ok(()))), FoemanStatus::Ok);
        assert_eq!(call(|| numbers.free(spoilt)), FoemanStatus::Ok);
    }
}
