//! From a table's optional keys to the engine's builders.

use masatsu::Layers;

use crate::syntax::Node;

/// Applies a builder's setter if the file gave a value, which leaves the defaults to the engine.
pub(super) fn maybe<T, V>(definition: T, value: Option<V>, set: fn(T, V) -> T) -> T {
    match value {
        Some(value) => set(definition, value),
        None => definition,
    }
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
