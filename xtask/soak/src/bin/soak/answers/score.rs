//! The summary of many comparisons.

use std::time::Duration;

use super::Comparison;
use super::truth::Doubt;

#[derive(Default)]
pub struct Score {
    /// For each scene compared, the worse of the scene and its turned copy.
    engine_errors: Vec<f64>,
    reference_errors: Vec<f64>,
    /// The same for whole free paths, in radii, and for their ends.
    strays: Vec<f64>,
    misses: Vec<f64>,
    doubtful_paths: u64,
    lasting: u64,
    lasting_and_square: u64,
    sensitive: u64,
    unfinished: u64,
    reference_time: Duration,
}

impl Extend<Comparison> for Score {
    fn extend<T: IntoIterator<Item = Comparison>>(&mut self, comparisons: T) {
        for Comparison { is_square, reference_time, result, paths } in comparisons {
            self.reference_time += reference_time;
            match paths {
                Some(Ok([plain, turned])) => {
                    self.strays.push(plain.stray.max(turned.stray));
                    self.misses
                        .extend(Some(plain.miss.max(turned.miss)).filter(|&miss| miss > 0.0));
                }
                Some(Err(_)) => self.doubtful_paths += 1,
                None => {}
            }
            match result {
                Ok(errors) => {
                    self.engine_errors.push(errors.engine.max(errors.engine_turned));
                    self.reference_errors.push(errors.reference);
                    self.lasting += u64::from(errors.has_lasting_contact);
                    self.lasting_and_square += u64::from(errors.has_lasting_contact && is_square);
                }
                Err(Doubt::Sensitive(_)) => self.sensitive += 1,
                Err(Doubt::Unfinished(_)) => self.unfinished += 1,
            }
        }
    }
}

impl Score {
    pub fn print(&mut self) {
        let Self { lasting, lasting_and_square, sensitive, unfinished, .. } = *self;
        let compared = self.engine_errors.len() as u64;
        println!(
            "  compared: {compared}; {lasting} of them with lasting contact in the reference, \
             and {lasting_and_square} of those square to the axes"
        );
        println!("  left out: {sensitive} too sensitive, {unfinished} too long for the reference");
        if compared == 0 {
            return;
        }
        println!("  error: {}", spread(&mut self.engine_errors));
        println!("  the reference against itself: {}", spread(&mut self.reference_errors));
        if !self.strays.is_empty() {
            println!(
                "  free paths: {} compared, {} left out",
                self.strays.len(),
                self.doubtful_paths
            );
            println!("    along them, in radii: {}", spread(&mut self.strays));
        }
        if !self.misses.is_empty() {
            println!("    where they stop: {}", spread(&mut self.misses));
        }
        let each = self.reference_time.div_f64((compared + sensitive + unfinished) as f64);
        println!("  the reference took {each:.1?} a scene");
    }
}

fn spread(errors: &mut [f64]) -> String {
    errors.sort_unstable_by(f64::total_cmp);
    let [median, high, worst] =
        [50, 99, 100].map(|percent| errors[(errors.len() * percent).div_ceil(100) - 1]);
    format!("median {median:.1e}, 99th percentile {high:.1e}, worst {worst:.1e}")
}
