//! Names that are unique within each of a scene's lists.

use std::collections::{HashMap, HashSet};

use masatsu_scene::keys::quoted;

use crate::document::Entry;
use crate::level::Role;
use crate::message::Notes;

/// The first entry with a name keeps it, and the rest are numbered from 2.
pub(crate) fn make_unique(entries: &mut [Entry], role: Role, notes: &mut Notes) {
    let written = entries.iter().filter_map(|entry| entry.name.as_ref());
    let mut taken: HashSet<_> = written.map(|name| name.text.to_string()).collect();
    let mut counts = HashMap::new();
    for (index, entry) in entries.iter_mut().enumerate() {
        let (stem, is_shared, count) = match &entry.name {
            Some(name) => (name.text.clone(), name.is_shared, 0),
            // One with no name goes by its index, unless another has that as its name.
            None if taken.contains(&index.to_string()) => (role.noun().into(), true, 1),
            None => continue,
        };
        let count = counts.entry((stem.clone(), count)).or_insert(count);
        *count += 1;
        let mut name = stem.to_string();
        if *count > 1 {
            while !taken.insert(format!("{stem}-{count}")) {
                *count += 1;
            }
            name = format!("{stem}-{count}");
            if !is_shared {
                let (noun, stem, name) = (role.noun(), quoted(&stem), quoted(&name));
                notes.warn(
                    &entry.place,
                    format!("another {noun} is named {stem}, so this is {name}"),
                );
            }
        }
        entry.keys.insert("name".into(), name.into());
    }
}
