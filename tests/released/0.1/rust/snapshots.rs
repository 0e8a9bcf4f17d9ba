//! What the `serde` feature adds to `masatsu`.

use std::fmt::Debug;

use masatsu::{Error, Snapshot, World};

use crate::AutoTraits;

mod snapshot {
    use super::*;

    implements!(Snapshot: AutoTraits + Clone + Debug + serde::de::DeserializeOwned);
    implements!(Snapshot: serde::Serialize);
}

mod world {
    use super::*;

    fn restore(snapshot: Snapshot) -> Result<World, Error> {
        World::restore(snapshot)
    }
    fn snapshot(this: &World) -> Snapshot {
        World::snapshot(this)
    }
}
