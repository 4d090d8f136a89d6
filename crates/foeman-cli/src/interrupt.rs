//! Ctrl-C, caught so that unfinished outputs are cleared away.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

/// While it lives, the first Ctrl-C only asks for a stop; a second ends the process at once.
///
/// Dropping it lets a caught signal take its course, so it must outlive the outputs.
pub(crate) struct Interrupt {
    signal: Arc<AtomicUsize>,
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub(crate) fn catch() -> Self {
        let (caught, is_fatal) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the worst outcome is a stray hidden file, so failure is ignored.
            flag::register_conditional_default(signal, is_fatal.clone()).ok();
            flag::register(signal, is_fatal.clone()).ok();
            flag::register_usize(signal, caught.clone(), signal as usize).ok();
        }
        Self { signal: caught, is_fatal }
    }

    pub(crate) fn is_asked(&self) -> bool {
        self.signal.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        self.is_fatal.store(true, Ordering::SeqCst);
        if self.is_asked() {
            low_level::emulate_default_handler(self.signal.load(Ordering::Relaxed) as i32).ok();
        }
    }
}
