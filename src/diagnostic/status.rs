//! Who is to blame for a diagnostic, which is also the exit status.

/// Who is to blame. The discriminant is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Nobody: a warning.
    Fine = 0,
    /// The input, or the program under test.
    Input = 1,
    /// The call, a spec or a grammar.
    Usage = 2,
    /// The product: one of its stated limits was reached.
    Limit = 3,
    /// Perhaps the program under test: it failed, but the spec has unchecked sentences.
    Unconfirmed = 4,
}
