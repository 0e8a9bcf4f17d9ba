//! A scene under construction, and the checks that span its entries.

use masatsu::{Error, World};

use super::separation::Separation;
use crate::error::Fault;
use crate::random::Random;
use crate::schema::{MOST_BODIES, Path};
use crate::slots::{Kind, Thing};
use crate::span::Span;
use crate::syntax::Node;
use crate::wording::number;
use crate::{NameError, Scene};

/// Farther out than this many radii, rounding would be a fair part of the touching tolerance.
const FARTHEST_IN_RADII: f64 = 1e8;

pub(super) struct Builder {
    pub scene: Scene,
    pub random: Random,
    pub most_bodies: usize,
    /// The largest coordinate so far, and where it was written.
    farthest: (f64, Span),
    pub smallest_radius: f64,
    pub separation: Option<Separation>,
}

impl Builder {
    pub fn new(world: World, seed: u64, most_bodies: usize) -> Self {
        Self {
            scene: Scene::new(world),
            random: Random::new(seed),
            most_bodies,
            farthest: (0.0, Span::default()),
            smallest_radius: f64::INFINITY,
            separation: None,
        }
    }

    /// Notes a coordinate, and holds it and all before it to the smallest radius so far.
    pub fn reach(&mut self, [x, y]: [f64; 2], span: Span) -> Result<(), Fault> {
        let distance = x.abs().max(y.abs());
        if distance > self.farthest.0 {
            self.farthest = (distance, span);
        }
        let (distance, span) = self.farthest;
        if distance > FARTHEST_IN_RADII * self.smallest_radius {
            let message = format!(
                "the coordinate {} is beyond the limit of 1e8 times the smallest body radius ({}); \
                 move its position nearer the origin, or make that radius larger",
                number(distance),
                number(self.smallest_radius),
            );
            return Err(Fault::new(span, message));
        }
        Ok(())
    }

    /// Gives a new thing its name and colour.
    pub fn label(
        &mut self,
        thing: Thing,
        name: Option<&str>,
        color: Option<&str>,
        span: Span,
    ) -> Result<(), Fault> {
        let Scene { world, names, looks, .. } = &mut self.scene;
        let kind = thing.kind;
        // In a file, an index that serves as a name is as taken as any other.
        let clash = match name {
            None => Some(thing.index().to_string()).filter(|own| names.owner(kind, own).is_some()),
            Some(name) => index_named(name)
                .filter(|&index| index < thing.index())
                .filter(|&index| names.given(Thing { kind, bits: index.into() }).is_none())
                .map(|_| name.to_owned()),
        };
        if let Some(name) = clash {
            return Err(index_clash(kind, &name, span));
        }
        if let Some(name) = name {
            names.set(world, thing, name).map_err(|error| Fault::new(span, error.to_string()))?;
        }
        if let Some(color) = color.and_then(|color| color.parse().ok()) {
            looks.set_color(thing, color);
        }
        Ok(())
    }
}

fn index_named(name: &str) -> Option<u32> {
    name.parse().ok().filter(|index: &u32| index.to_string() == name)
}

fn index_clash(kind: Kind, name: &str, span: Span) -> Fault {
    let taken = NameError::taken(kind, name);
    Fault::new(span, format!("{taken}, since one with no name is called by its index"))
}

pub(crate) fn check_body_count(count: usize, most: usize, span: Span) -> Result<(), Fault> {
    if count > most {
        let limit = if most == MOST_BODIES { "2 million".into() } else { format!("{most} here") };
        return Err(Fault::new(span, format!("too many bodies: {count}; the limit is {limit}")));
    }
    Ok(())
}

/// Places an engine error at the key that it names.
pub(super) fn refusal(error: &Error, table: &Node, path: &Path) -> Fault {
    let span = match error {
        Error::OutOfRange { quantity, .. } | Error::Invalid { quantity, .. } => {
            table.span_of(quantity)
        }
        _ => table.span,
    };
    Fault::new(span, format!("{path}: {error}"))
}
