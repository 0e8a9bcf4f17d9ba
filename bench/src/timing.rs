//! Timing, in the processor time of this thread.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// Samples are taken until they add up to this many seconds.
const ENOUGH: f64 = 0.5;
/// A sample is made of as many runs as it takes to last this long, up to a limit.
const SHORTEST_SAMPLE: f64 = 1e-3;
/// Box2D holds at most 128 worlds at once.
const MOST_RUNS: usize = 32;

/// The least seconds that `run` takes, since a busy machine only ever adds to them.
pub fn least_seconds<T>(set_up: impl FnMut() -> T, run: impl FnMut(&mut T)) -> f64 {
    samples(set_up, run).into_iter().fold(f64::INFINITY, f64::min)
}

/// The seconds that `run` takes, again and again. Setting up and dropping its input are not timed.
pub fn samples<T>(mut set_up: impl FnMut() -> T, mut run: impl FnMut(&mut T)) -> Vec<f64> {
    let (mut samples, mut total, mut runs) = (Vec::new(), 0.0, 1);
    while total < ENOUGH && samples.len() < 200 || samples.len() < 3 && total < 8.0 * ENOUGH {
        let mut inputs: Vec<T> = (0..runs).map(|_| set_up()).collect();
        let clock = ThreadTime::now();
        inputs.iter_mut().for_each(|input| run(black_box(input)));
        let seconds = clock.elapsed().as_secs_f64();
        samples.push(seconds / runs as f64);
        total += seconds;
        if seconds < SHORTEST_SAMPLE {
            runs = MOST_RUNS.min(2 * runs);
        }
    }
    samples
}
