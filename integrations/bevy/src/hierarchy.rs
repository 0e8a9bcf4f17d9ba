//! Reading and writing places in Bevy's world through parents. `GlobalTransform` cannot serve,
//! since it is a frame behind.

use std::iter::successors;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Quat, Vec2, Vec3};
use bevy_transform::components::Transform;

/// Bevy allows a ring of parents, which has no top.
const DEEPEST: usize = 1000;

/// Where an entity is in Bevy's world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub position: Vec2,
    pub rotation: Quat,
}

impl Place {
    pub fn is(self, other: Self) -> bool {
        same(self.position, other.position) && same(self.rotation, other.rotation)
    }
}

/// Equality in which a NaN that was refused once is not news in every frame.
pub(crate) fn same<const N: usize, V: Into<[f32; N]>>(a: V, b: V) -> bool {
    a.into().into_iter().zip(b.into()).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
}

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Hierarchy<'_, '_> {
    pub fn local(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    pub fn place(&self, entity: Entity) -> Place {
        let ((affine, rotation), local) = (self.above(entity), self.local(entity));
        let position = affine.transform_point3(local.translation.with_z(0.0)).truncate();
        Place { position, rotation: rotation * local.rotation }
    }

    pub fn depth(&self, entity: Entity) -> usize {
        self.ancestors(entity).count()
    }

    /// Puts an entity there, and leaves its height and scale alone. One that stays is not marked
    /// as changed.
    pub fn put(&mut self, entity: Entity, position: Vec2, rotation: Option<Quat>) {
        let (affine, turned) = self.above(entity);
        let Ok(mut transform) = self.transforms.get_mut(entity) else { return };
        let flat = |vector: Vec3| affine.transform_vector3(vector).truncate();
        let axes = bevy_math::Mat2::from_cols(flat(Vec3::X), flat(Vec3::Y));
        // Under a parent scaled to nothing, no translation leads there.
        if !axes.determinant().is_normal() || !affine.is_finite() {
            return;
        }
        let local = axes.inverse() * (position - affine.translation.truncate());
        let rotation = rotation.map_or(transform.rotation, |it| turned.conjugate() * it);
        if !same(local, transform.translation.truncate()) || !same(rotation, transform.rotation) {
            transform.translation = local.extend(transform.translation.z);
            transform.rotation = rotation;
        }
    }

    /// All its ancestors together. The rotation is kept apart, so that no scale can bend it.
    fn above(&self, entity: Entity) -> (Affine3A, Quat) {
        self.ancestors(entity).fold((Affine3A::IDENTITY, Quat::IDENTITY), |(affine, turn), it| {
            (it.compute_affine() * affine, it.rotation * turn)
        })
    }

    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = &Transform> {
        let parent = |child: &Entity| self.parents.get(*child).ok().map(ChildOf::parent);
        let ancestors = successors(parent(&entity), parent).take(DEEPEST);
        ancestors.map_while(|ancestor| self.transforms.get(ancestor).ok())
    }
}
