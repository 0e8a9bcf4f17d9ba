//! What the `raster` feature adds to `masatsu-render`.

use masatsu_render::{Picture, Written};

mod picture {
    use super::*;

    fn write_gif(this: &Picture, out: impl std::io::Write) -> std::io::Result<Written> {
        Picture::write_gif(this, out)
    }
    fn write_png(this: &Picture, out: impl std::io::Write) -> std::io::Result<Written> {
        Picture::write_png(this, out)
    }
}
