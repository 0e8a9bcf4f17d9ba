//! A built-in scene without its comments and spaces, which a web page need not download.

/// The first `N` bytes of what is left, and the length of it all. It knows only plain "strings".
pub(super) const fn strip<const N: usize>(source: &str) -> ([u8; N], usize) {
    let (mut rest, mut kept, mut length) = (source.as_bytes(), [0; N], 0);
    let (mut in_string, mut in_comment) = (false, false);
    while let [byte, after @ ..] = rest {
        rest = after;
        in_comment = *byte != b'\n' && (in_comment || *byte == b'#' && !in_string);
        in_string ^= *byte == b'"' && !in_comment;
        if !in_comment && (in_string || *byte != b' ') {
            if length < N {
                kept[length] = *byte;
            }
            length += 1;
        }
    }
    (kept, length)
}
