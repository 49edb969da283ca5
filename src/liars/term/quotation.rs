//! The words in which a proof speaks of a part of a remark.

use std::ops::Range;

#[derive(Clone, PartialEq)]
pub struct Quotation {
    /// With its quotation marks.
    pub text: String,
    /// Whether the words say that the part holds, rather than that it does not.
    pub holds: bool,
    /// Whether the proof's own words are better, where they are as plain as "Ann is a knight".
    pub is_fallback: bool,
    /// Why the words come to what they were lowered to, where a reader would not see it.
    pub reason: Option<&'static str>,
}

impl Quotation {
    /// A longer one is harder to follow than its parts.
    pub const MAX_BYTES: usize = 160;
}

/// A part of a text, with the brackets that it opens or closes but does not hold.
pub fn bracketed_part(text: &str, span: Range<usize>) -> String {
    let part = text[span].trim();
    let (mut unopened, mut open) = (0, 0);
    for byte in part.bytes() {
        match byte {
            b'(' => open += 1,
            b')' if open > 0 => open -= 1,
            b')' => unopened += 1,
            _ => {}
        }
    }
    format!("{}{part}{}", "(".repeat(unopened), ")".repeat(open))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_gets_the_brackets_that_its_span_leaves_out() {
        assert_eq!(bracketed_part("((a + b) * c) == (d)", 2..19), "((a + b) * c) == (d)");
        assert_eq!(bracketed_part("(a) && f(b)", 7..11), "f(b)");
    }
}
