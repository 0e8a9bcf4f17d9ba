//! One entry of `bodies`: a single body, or a layout of many.

use masatsu::{Body, BodyId, Error, Vec2};

use super::builder::{Builder, check_body_count, refusal};
use super::layout::Layout;
use super::properties::{layers, with_properties};
use crate::error::Fault;
use crate::schema::{BODY, BODY_KINDS, BodyDefinition, Path, check_table};
use crate::syntax::Node;
use crate::wording::{number, quoted};

/// Places that a scattered body may try. At the densest scatter allowed, one in a hundred is free.
const TRIES: usize = 5_000;

impl Builder {
    pub(super) fn add_bodies(&mut self, entry: &Node, path: &Path) -> Result<(), Fault> {
        check_table(entry, BODY, path)?;
        let radius = entry.number("radius").unwrap_or_default();
        let layout = Layout::new(entry, radius, path, &mut self.random)?;
        check_body_count(
            self.scene.world.body_count() + layout.count,
            self.most_bodies,
            entry.span,
        )?;
        self.smallest_radius = self.smallest_radius.min(radius);
        let definition = definition(entry, radius, path)?;

        for member in 0..layout.count {
            let moving = definition.body.velocity(self.velocity(entry, path)?);
            let name = layout.name(member);
            let id = self.place(moving, &layout, member, entry)?.map_err(|(error, position)| {
                self.refused(&error, entry, path, name.as_deref(), position, &layout)
            })?;
            (definition.give_tables(&mut self.scene.world, id))
                .map_err(|error| refusal(&error, entry, path))?;
            self.label(id.into(), name.as_deref(), layout.color(member), layout.name_span(member))?;
        }
        Ok(())
    }

    /// The inner error is the engine's, with the place last tried.
    fn place(
        &mut self,
        body: Body,
        layout: &Layout,
        member: usize,
        entry: &Node,
    ) -> Result<Result<BodyId, (Error, Vec2)>, Fault> {
        let mut tries_left = if layout.is_random() { TRIES } else { 0 };
        loop {
            let position = layout.position(member, &mut self.random);
            self.reach([position.x, position.y], entry.span_of("position"))?;
            let (world, body) = (&mut self.scene.world, body.at(position));
            let added = match &mut self.separation {
                Some(separation) => {
                    let may_overlap = !layout.is_random();
                    separation.add(world, body, may_overlap, entry.span_of("position"))
                }
                None => world.add_body(body),
            };
            match added {
                Err(Error::Overlap { .. }) if tries_left > 0 => tries_left -= 1,
                result => return Ok(result.map_err(|error| (error, position))),
            }
        }
    }

    fn refused(
        &self,
        error: &Error,
        entry: &Node,
        path: &Path,
        name: Option<&str>,
        position: Vec2,
        layout: &Layout,
    ) -> Fault {
        let Error::Overlap { other, depth, .. } = *error else {
            return refusal(error, entry, path);
        };
        let index = self.scene.world.body_count().to_string();
        let name = quoted(name.unwrap_or(&index));
        if layout.is_random() {
            let message = format!(
                "{path}.layout found no place for body {name} without an overlap; \
                 lower `count` or raise `size`"
            );
            return Fault::new(entry.span_of("layout"), message);
        }
        let subject = format!("body {name} at [{}, {}]", number(position.x), number(position.y));
        let remedy = "Set `separate = true` at the top level to ease it clear";
        Fault::new(entry.span_of("position"), self.scene.overlap(&subject, other, depth, remedy))
    }

    fn velocity(&mut self, entry: &Node, path: &Path) -> Result<[f64; 2], Fault> {
        let Some(velocity) = entry.get("velocity") else { return Ok([0.0; 2]) };
        let (Some(min), Some(max)) = (velocity.array::<2>("min"), velocity.array::<2>("max"))
        else {
            return Ok(velocity.as_array().unwrap_or_default());
        };
        if min[0] > max[0] || min[1] > max[1] {
            let message = format!("{path}.velocity: `max` must be at least `min`, in x and in y");
            return Err(Fault::new(velocity.span_of("max"), message));
        }
        Ok([0, 1].map(|axis| self.random.between(min[axis], max[axis])))
    }
}

/// What all the bodies of an entry share.
fn definition(entry: &Node, radius: f64, path: &Path) -> Result<BodyDefinition, Fault> {
    let kind = BODY_KINDS.iter().find(|(word, _)| entry.says("kind", word));
    let (_, of_radius) = kind.unwrap_or(&BODY_KINDS[0]);
    let body = of_radius(radius).spin(entry.array("spin").unwrap_or_default());
    with_properties(body.layers(layers(entry)).into(), entry, path)
}
