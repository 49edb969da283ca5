use std::ops::Range;

use super::visible;

/// How many characters of a long line are kept on each side of the place.
const CONTEXT: usize = 48;

/// A place in a file, with enough of its line to show it after the file is gone.
#[derive(Clone, Debug)]
pub struct Site {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    /// The marked bytes of `excerpt`.
    pub marked: Range<usize>,
    pub label: String,
}

impl Site {
    /// The place of `span` in `text`, which starts at the beginning of line `first_line`.
    pub fn new(file: &str, first_line: usize, text: &[u8], span: Range<usize>) -> Self {
        let start = span.start.min(text.len());
        let line_start = memchr::memrchr(b'\n', &text[..start]).map_or(0, |at| at + 1);
        let line_end = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |at| start + at);
        let end = span.end.clamp(start, line_end);
        let [before, within, after] = [line_start..start, start..end, end..line_end]
            .map(|part| String::from_utf8_lossy(&text[part]));

        let column = before.chars().count() + 1;
        let mut excerpt = match before.char_indices().nth_back(CONTEXT) {
            Some((at, _)) => format!("...{}", visible(&before[at..])),
            None => visible(&before),
        };
        let from = excerpt.len();
        let cut = push_start(&mut excerpt, &within);
        let marked = from..excerpt.len();
        if !cut {
            push_start(&mut excerpt, after.trim_end_matches('\r'));
        }
        let line = first_line + memchr::memchr_iter(b'\n', &text[..line_start]).count();
        Self { file: file.into(), line, column, excerpt, marked, label: String::new() }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

/// Appends the start of `text`, and tells whether some was left out.
fn push_start(excerpt: &mut String, text: &str) -> bool {
    let cut = text.char_indices().nth(CONTEXT).map(|(at, _)| at);
    excerpt.push_str(&visible(&text[..cut.unwrap_or(text.len())]));
    if cut.is_some() {
        excerpt.push_str("...");
    }
    cut.is_some()
}
