/// How neighbours are found. Every choice gives the same bits; this exists to test that.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    #[default]
    Auto,
    AllPairs,
    Grid,
}
