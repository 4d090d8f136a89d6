//! Whole runs, shared out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use foeman_text::Result;

/// Calls `play` with each number below `count` on rayon's current pool, and gives the results in order.
/// It stops at a failure.
pub(crate) fn each_run<T: Send>(
    count: usize,
    play: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    // Each thread takes whole runs. As tasks of the pool they would start inside one another,
    // whenever a step waits for its own tasks.
    let shares = rayon::broadcast(|_| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let played = numbers.take_while(|&number| number < count).map(|it| (it, play(it)));
        let stop_at_a_failure = |(_, run): &(usize, Result<T>)| {
            if run.is_err() {
                next.store(count, Ordering::Relaxed);
            }
        };
        played.inspect(stop_at_a_failure).collect::<Vec<_>>()
    });
    let mut runs: Vec<_> = shares.into_iter().flatten().collect();
    runs.sort_by_key(|(number, _)| *number);
    runs.into_iter().map(|(_, run)| run).collect()
}
