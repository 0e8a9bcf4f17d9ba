//! From a table's optional keys to the engine's builders.

use masatsu::Layers;

use crate::schema::{Access, Form, Subject};
use crate::syntax::Node;

/// Gives a definition the properties that the table has, which leaves the defaults to the engine.
pub(super) fn with_properties<T: Subject>(mut definition: T, table: &Node) -> T {
    for property in T::PROPERTIES {
        let Some(node) = table.get(property.name()) else { continue };
        definition = match &property.form {
            Form::Number(access) => set(definition, access, node.as_number()),
            Form::Whole(access) => set(definition, access, node.as_number().map(|n| n as u64)),
        };
    }
    definition
}

fn set<T: Subject, V>(definition: T, access: &Access<T, V>, value: Option<V>) -> T {
    (access.set)(definition, value.expect("a property's form matches the type of its key"))
}

pub(super) fn layers(table: &Node) -> Layers {
    let mask = |key| {
        table.get(key).map_or(u32::MAX, |list| {
            let layers = list.as_list().iter().filter_map(Node::as_number);
            layers.fold(0, |mask, layer| mask | 1 << layer as u32)
        })
    };
    Layers::new(mask("layers"), mask("collides_with"))
}
