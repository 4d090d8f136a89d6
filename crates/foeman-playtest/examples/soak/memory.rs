//! Counts the bytes that this thread holds, and judges whether they grow.

/// The share by which the last quarter of a run may lie above the second. Lists keep the room that
/// their busiest moment took, and a longer run has a busier moment.
const ALLOWANCE: f64 = 0.05;

/// The memory of one part of the program over time.
#[derive(Default)]
pub(crate) struct Account {
    held: i64,
    samples: Vec<f64>,
}

impl Account {
    /// Puts down to this account what the work allocates and frees.
    pub(crate) fn charge<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let mut result = None;
        self.held += allocation_counter::measure(|| result = Some(work())).bytes_current;
        result.expect("the work was done")
    }

    pub(crate) fn sample(&mut self) {
        self.samples.push(self.held as f64);
    }

    /// The mean bytes in one of so many equal parts of the run, counted from 0.
    pub(crate) fn mean(&self, part: usize, parts: usize) -> f64 {
        let [from, to] = [part, part + 1].map(|part| self.samples.len() * part / parts);
        self.samples[from..to].iter().sum::<f64>() / (to - from) as f64
    }

    /// The first quarter is left out, for all is still filling up then.
    pub(crate) fn growth(&self) -> f64 {
        self.mean(3, 4) / self.mean(1, 4) - 1.0
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.growth() <= ALLOWANCE
    }
}

#[test]
fn a_small_leak_is_seen_and_churn_is_not() {
    for (leaks, is_flat) in [(false, true), (true, false)] {
        let mut account = Account::default();
        let mut kept = account.charge(|| vec![vec![0_u8; 100_000]]);
        for _ in 0..400 {
            account.charge(|| kept.extend(Some(vec![0; 32]).filter(|_| leaks)));
            account.sample();
        }
        assert_eq!(account.is_flat(), is_flat);
    }
}
