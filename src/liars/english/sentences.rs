//! Plain text from what people type, and where its sentences end.

use std::ops::Range;

const TITLES: [&str; 5] = ["Mr", "Mrs", "Ms", "Dr", "St"];

/// A puzzle on one line, with single spaces, straight quotes and no list markers.
pub struct Text {
    pub plain: String,
    /// For each byte and for the end, its offset in the source.
    origins: Vec<usize>,
    /// Where each line but the first starts.
    line_starts: Vec<usize>,
}

impl Text {
    pub fn clean(source: &str) -> Self {
        let mut text = Self {
            plain: String::with_capacity(source.len()),
            origins: Vec::with_capacity(source.len() + 1),
            line_starts: vec![],
        };
        let (mut offset, mut in_single_quotes) = (0, false);
        for line in source.split('\n') {
            if !text.plain.is_empty() {
                text.push(' ', offset - 1);
                text.line_starts.push(text.plain.len());
            }
            let start = marker_length(line);
            let mut characters = line[start..].char_indices().peekable();
            while let Some((at, c)) = characters.next() {
                let is_word_start =
                    text.plain.is_empty() || text.plain.ends_with([' ', '(', '"', ':']);
                let is_word_end = characters.peek().is_none_or(|(_, next)| !next.is_alphanumeric());
                let plain = match c {
                    '\'' | '`' | '‘' | '’'
                        if is_word_start && !is_word_end || in_single_quotes && is_word_end =>
                    {
                        in_single_quotes = !is_word_end;
                        '"'
                    }
                    '‘' | '’' => '\'',
                    '“' | '”' | '„' | '«' | '»' => '"',
                    '–' | '—' => '-',
                    _ => c,
                };
                text.push(plain, offset + start + at);
            }
            offset += line.len() + 1;
        }
        text.origins.push(source.len());
        text
    }

    fn push(&mut self, c: char, origin: usize) {
        let is_after_space = self.plain.ends_with(' ');
        if c == ' ' && (is_after_space || self.plain.is_empty() || self.plain.ends_with('(')) {
            return;
        }
        if is_after_space && matches!(c, '.' | ',' | ':' | ';' | '?' | '!' | ')') {
            self.plain.pop();
            self.origins.pop();
        } else if c.is_alphabetic() && self.plain.ends_with(',') {
            self.push(' ', origin);
        }
        self.plain.push(c);
        self.origins.resize(self.plain.len(), origin);
    }

    pub fn origin(&self, span: Range<usize>) -> Range<usize> {
        self.origins[span.start]..self.origins[span.end]
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.line_starts.binary_search(&at).is_ok()
    }

    /// A sentence ends at a full stop outside quotes and brackets. It also ends with its line if
    /// the next could start one, and either `is_sentence` says that it is whole or a speaker follows.
    pub fn sentences(&self, is_sentence: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
        let (plain, bytes) = (&self.plain, self.plain.as_bytes());
        let (mut sentences, mut start, mut depth) = (vec![], 0, 0_usize);
        for (at, &byte) in bytes.iter().enumerate() {
            let opens = byte == b'('
                || byte == b'"' && (at == start || b" (:".contains(&bytes[at - 1]) || depth == 0);
            depth = if opens {
                depth + 1
            } else {
                depth.saturating_sub((byte == b')' || byte == b'"').into())
            };
            let is_stop = |at: usize| b".?!".contains(&bytes[at]);
            let ends_line = bytes.get(at + 1) == Some(&b' ') && self.starts_line(at + 2);
            if at < start
                || !(ends_line || depth == 0 && b".?!\")".contains(&byte) || at + 1 == bytes.len())
            {
                continue;
            }
            let (text, rest) = (&plain[start..=at], &plain[at + 1..]);
            let next = rest.trim_start();
            let goes_on = next.starts_with(|c: char| c.is_lowercase() || "-,.?!".contains(c));
            let is_end = match byte {
                _ if rest.is_empty() => true,
                b'.' if TITLES.iter().any(|title| {
                    text.strip_suffix('.')
                        .is_some_and(|text| text.rsplit(' ').next() == Some(title))
                }) =>
                {
                    false
                }
                _ if depth == 0 && is_stop(at) => !goes_on || rest.starts_with(' '),
                b'"' | b')'
                    if depth == 0
                        && text.trim_end_matches(['"', ')']).ends_with(['.', '?', '!']) =>
                {
                    !goes_on
                }
                _ => {
                    ends_line
                        && !goes_on
                        && (starts_with_speaker(next)
                            || depth == 0 && byte != b':' && is_sentence(text))
                }
            };
            if is_end {
                sentences.push(start..at + 1);
                (start, depth) = (plain.len() - next.len(), 0);
            }
        }
        sentences
    }
}

/// The length of `1. `, `2) `, `(3) `, `- ` or `* ` at the start of a line.
fn marker_length(line: &str) -> usize {
    let Some((first, _)) = line.split_once(' ') else { return 0 };
    let number = first
        .trim_start_matches('(')
        .strip_suffix(['.', ')'])
        .filter(|number| number.parse::<u32>().is_ok());
    if number.is_some() || ["-", "*", "•"].contains(&first) { first.len() + 1 } else { 0 }
}

fn starts_with_speaker(text: &str) -> bool {
    text.trim_start_matches(char::is_alphanumeric).starts_with(':')
}
