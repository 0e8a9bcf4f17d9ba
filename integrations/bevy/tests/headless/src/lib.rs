//! Bevy's own crates under the names that the `bevy` crate gives them. The manual's examples run
//! against this, and the golf example is linted against it, at a fraction of the renderer's cost.

pub use bevy_asset as asset;
#[cfg(feature = "golf")]
pub use bevy_camera as camera;

pub mod prelude {
    pub use crate::DefaultPlugins;
    pub use {
        bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*, bevy_math::prelude::*,
        bevy_time::prelude::*, bevy_transform::prelude::*,
    };
    #[cfg(feature = "golf")]
    pub use {
        bevy_camera::prelude::*, bevy_color::prelude::*, bevy_gizmos::prelude::*,
        bevy_image::prelude::*, bevy_input::prelude::*, bevy_sprite::prelude::*,
        bevy_text::prelude::*, bevy_window::prelude::*,
    };
}

bevy_app::plugin_group! {
    /// Those that need no window. An app that has only these runs for one frame.
    pub struct DefaultPlugins {
        bevy_app:::TaskPoolPlugin,
        bevy_time:::TimePlugin,
        bevy_transform:::TransformPlugin,
        bevy_asset:::AssetPlugin,
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../../docs/bevy.md")]
struct Manual;
