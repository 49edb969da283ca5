//! A sample as contestants see it.

pub enum ShownSample<'a> {
    Batch {
        input: &'a [u8],
        output: &'a [u8],
    },
    /// Lines with `< ` before the interactor's and `> ` before the program's.
    Dialogue(&'a [String]),
}
