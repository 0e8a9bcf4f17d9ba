//! Queries on random tables and courses, and a batch on one thread and on two. Run with
//! `cargo bench -p masatsu --features parallel --bench aim`.
//!
//! Queries differ widely in cost, so each is timed alone, best of three, for the median.

#[path = "../tests/aim/courses.rs"]
mod courses;
#[path = "../tests/aim/tables.rs"]
mod tables;

use std::hint::black_box;
use std::time::Instant;

use courses::{Course, Planted, Wish};
use masatsu::{Aim, Vec2};
use tables::{Puzzle, puzzle};

const QUERIES: u64 = 1000;
const QUERIES_A_COURSE: u64 = 30;

fn stop_here(name: &str, first_seed: u64, with_banks: bool) {
    let (mut times, mut simulations, mut found) = (Vec::new(), Vec::new(), 0);
    for seed in (0..QUERIES).map(|index| first_seed + 2 * index) {
        let Puzzle { world, body, place, banks } = puzzle(seed);
        let aim = Aim::stop_at(body, place);
        let aim = if with_banks { aim.banks(banks) } else { aim };
        let timed = (0..3).map(|_| {
            let began = Instant::now();
            let aimed = world.aim(&aim).unwrap();
            (began.elapsed(), aimed)
        });
        let (time, aimed) = timed.min_by_key(|run| run.0).unwrap();
        times.push(time);
        simulations.push(aimed.simulations);
        found += u64::from(!aimed.shots.is_empty());
    }
    times.sort();
    simulations.sort();
    let [median, slow] =
        [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
    let simulations = simulations[simulations.len() / 2];
    println!(
        "stop here, {name}: found {found} of {QUERIES}; median {median:.1} ms and {simulations} \
         simulations; 99th percentile {slow:.1} ms"
    );
}

/// Each is timed once, since there are many and they are slow.
fn on_courses(name: &str, wish: Wish) {
    use Course::{Belt, Drag, Force, Green, Heap, Ramp, Table, Tilt};
    let (mut times, mut found) = (Vec::new(), 0);
    for course in [Green, Tilt, Ramp, Belt, Drag, Table, Force, Heap] {
        for seed in 1_000_000..1_000_000 + QUERIES_A_COURSE {
            let planted = Planted::new(course, wish, seed);
            let began = Instant::now();
            let aimed = planted.world.aim(&planted.aim).unwrap();
            times.push(began.elapsed().as_secs_f64() * 1e3);
            found += u64::from(!aimed.shots.is_empty());
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 90].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{name}, on courses: found {found} of {}; median {median:.1} ms, 90th percentile {slow:.1} ms",
        times.len()
    );
}

fn batch() {
    let Puzzle { world, body, .. } = puzzle(1);
    let launches: Vec<_> = (0..20_000).map(|i| Vec2::from_angle(f64::from(i)) * 4.0).collect();
    let pools = [1, 2].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    let mut best = [f64::INFINITY; 2];
    for _ in 0..10 {
        for (pool, best) in pools.iter().zip(&mut best) {
            let began = Instant::now();
            let outcomes = pool.install(|| world.play_all(body, &launches).unwrap());
            *best = best.min(began.elapsed().as_secs_f64());
            black_box(outcomes);
        }
    }
    let [one, two] = best.map(|seconds| 1e6 * seconds / launches.len() as f64);
    println!("batch: {one:.1} µs a shot on one thread, {two:.1} µs on two ({:.2}×)", one / two);
}

fn main() {
    stop_here("discs", 1_000_000, false);
    stop_here("discs, banks given", 1_000_000, true);
    stop_here("balls", 1_000_001, false);
    stop_here("balls, banks given", 1_000_001, true);
    on_courses("stop here", Wish::Stop);
    on_courses("putt", Wish::Putt);
    on_courses("cut", Wish::Cut);
    batch();
}
