//! The choice of vector instructions, which is made when the program runs.

use std::cell::Cell;

use fearless_simd::Level;

thread_local!(static AT_BASELINE: Cell<bool> = const { Cell::new(false) });

/// The instructions that [`crate::vectorised`] uses on this thread: as a rule, the widest that the processor has.
#[inline]
pub fn instruction_level() -> Level {
    if AT_BASELINE.get() { Level::baseline() } else { Level::new() }
}

/// Keeps this thread to the instructions that every processor has. A test calls it in a thread pool's `start_handler`.
pub fn keep_to_baseline() {
    AT_BASELINE.set(true);
}

#[cfg(test)]
mod tests {
    use std::mem::discriminant;

    use fearless_simd::Simd;

    use super::*;

    #[test]
    fn only_the_threads_that_ask_keep_to_the_baseline() {
        let used = || discriminant(&crate::vectorised!(simd => simd.level()));
        let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| keep_to_baseline()).build().unwrap();
        assert_eq!([pool.install(used), used()], [Level::baseline(), Level::new()].each_ref().map(discriminant));
    }
}
