//! A world's own threads. No other pool is ever started, so an engine can unload the library.

use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::abi::{Fault, FoemanStatus, Result};

const MOST: u32 = 256;

#[derive(Default)]
pub(super) struct Threads {
    pool: Option<ThreadPool>,
    workers: Vec<JoinHandle<()>>,
}

impl Threads {
    pub(super) fn start(count: u32) -> Result<Self> {
        if count > MOST {
            return Err(Fault::bad_value(format!(
                "`threads` is {count}, but must be at most {MOST}"
            )));
        }
        let mut threads = Self::default();
        if count > 1 {
            let pool =
                ThreadPoolBuilder::new().num_threads(count as usize).spawn_handler(|worker| {
                    let thread = std::thread::Builder::new().name("foeman".into());
                    threads.workers.push(thread.spawn(|| worker.run())?);
                    Ok(())
                });
            threads.pool =
                Some(pool.build().map_err(|error| Fault::new(FoemanStatus::Refused, error))?);
        }
        Ok(threads)
    }

    pub(super) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => foeman::on_this_thread(work),
        }
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.pool = None;
        // A worker's panic has reached the call that gave it the work.
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}
