//! The tile numbers of a layer, however they are packed.

use std::io::{self, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use masatsu_scene::keys::quoted;
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use super::record::{Record, plain};
use crate::message::{Error, Place};

/// In all the layers of a map together.
pub(super) const MOST_CELLS: usize = 1 << 26;

pub(super) fn tile_number(value: &Value, place: &Place) -> Result<u32, Error> {
    parse_number(&plain(value), place)
}

fn parse_number(text: &str, place: &Place) -> Result<u32, Error> {
    let text = text.trim();
    // Some programs that write JSON put a point in every number.
    let whole = text.strip_suffix(".0").unwrap_or(text);
    whole.parse().map_err(|_| place.error(format!("{} is not the number of a tile", quoted(text))))
}

/// The `count` numbers of a layer, or of one chunk of it.
pub(super) fn numbers(data: &Value, count: usize, layer: &Record) -> Result<Vec<u32>, Error> {
    let place = &layer.place;
    let numbers: Vec<u32> = match (data, layer.text("encoding")) {
        (Value::Array(numbers), _) => {
            numbers.iter().map(|it| tile_number(it, place)).collect::<Result<_, _>>()?
        }
        (Value::String(text), Some("base64")) => {
            let bytes = unpack(text, layer.text("compression"), 4 * count)
                .map_err(|error| place.error(format!("its tiles cannot be unpacked: {error}")))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        (Value::String(text), Some("csv") | None) => {
            let fields = text.trim().split_terminator(',');
            fields.map(|it| parse_number(it, place)).collect::<Result<_, _>>()?
        }
        (_, Some(other)) => {
            return Err(place.error(format!("its tiles cannot be read as {}", quoted(other))));
        }
        (_, None) => Vec::new(),
    };
    if numbers.len() != count {
        let found = if numbers.len() > count { "more".into() } else { numbers.len().to_string() };
        return Err(place.error(format!("its size calls for {count} tiles, but it has {found}")));
    }
    Ok(numbers)
}

/// Stops just past `size`, so that a wrong count shows and a small file cannot fill the memory.
fn unpack(text: &str, compression: Option<&str>, size: usize) -> io::Result<Vec<u8>> {
    let text: String = text.split_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(io::Error::other)?;
    let stream: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?),
        Some(other) => {
            return Err(io::Error::other(format!("{} is no known compression", quoted(other))));
        }
    };
    let mut bytes = Vec::new();
    stream.take(size as u64 + 4).read_to_end(&mut bytes)?;
    Ok(bytes)
}
