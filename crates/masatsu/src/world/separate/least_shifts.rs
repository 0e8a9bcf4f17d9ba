//! The least shifts of some discs that open their contacts, with each normal held fixed.
//!
//! It minimises Σ|shift|² with n·(shiftᵢ − shiftⱼ) ≥ need at each contact. Then a shift is the sum
//! of its contacts' pushes, none negative, and those are found by accelerated projected gradient
//! steps with restarts (O'Donoghue and Candès). A row of n takes about n steps, where pushing pair
//! after pair takes n², and no contact is favoured by its place in the list.

use alloc::vec::Vec;

use crate::math::larger;
use crate::math::tolerance::EASED;
use crate::pair::Pair;
use crate::vec2::Vec2;

pub(super) struct Contact {
    /// Its bodies are places in the list of discs.
    pub pair: Pair,
    /// Toward the first.
    pub normal: Vec2,
    /// How far it must open. If negative, how far it may close.
    pub need: f64,
    /// The smaller radius.
    pub radius: f64,
}

impl Contact {
    pub fn opening(&self, shift_of: impl Fn(usize) -> Vec2) -> f64 {
        let theirs = self.pair.other_body().map_or(Vec2::ZERO, |other| shift_of(other as usize));
        self.normal.dot(shift_of(self.pair.body as usize) - theirs)
    }
}

pub(super) struct Shifts {
    pub by_disc: Vec<Vec2>,
    /// If not, they are only the best that there was time for. There may be none that will do.
    pub are_solved: bool,
    pub steps: usize,
}

#[derive(Clone, Copy)]
struct Push {
    size: f64,
    /// Where its momentum would take it.
    ahead: f64,
    /// The number of contacts on its discs, which bounds how stiffly they answer it.
    stiffness: f64,
}

pub(super) fn least_shifts(discs: usize, contacts: &[Contact], most_steps: usize) -> Shifts {
    let mut counts = alloc::vec![0_u32; discs];
    for contact in contacts {
        contact.pair.bodies().for_each(|disc| counts[disc as usize] += 1);
    }
    let mut pushes = Vec::from_iter(contacts.iter().map(|contact| {
        let stiffness = contact.pair.bodies().map(|disc| f64::from(counts[disc as usize])).sum();
        Push { size: 0.0, ahead: 0.0, stiffness }
    }));
    let mut by_disc = alloc::vec![Vec2::ZERO; discs];
    let (mut steps, mut run, mut are_solved) = (0, 0.0, false);
    while !are_solved && steps < most_steps {
        let (momentum, mut progress) = (run / (run + 3.0), 0.0);
        are_solved = true;
        for (contact, push) in contacts.iter().zip(&mut pushes) {
            let shortfall = contact.need - contact.opening(|disc| by_disc[disc]);
            let size = larger(push.ahead + shortfall / push.stiffness, 0.0);
            let residual = (size - push.ahead) * push.stiffness;
            are_solved &= residual.abs() <= 0.1 * EASED * contact.radius;
            progress += residual * (size - push.size);
            (push.size, push.ahead) = (size, size + momentum * (size - push.size));
        }
        steps += 1;
        run = if progress < 0.0 { 0.0 } else { run + 1.0 };
        let is_last = are_solved || steps == most_steps;
        by_disc.fill(Vec2::ZERO);
        for (Contact { pair, normal, .. }, push) in contacts.iter().zip(&pushes) {
            let shift = *normal * if is_last { push.size } else { push.ahead };
            by_disc[pair.body as usize] += shift;
            if let Some(other) = pair.other_body() {
                by_disc[other as usize] -= shift;
            }
        }
    }
    Shifts { by_disc, are_solved, steps }
}
