//! Finds tokens and lines in text that is already normalised.

use crate::diagnostic::quoted;
use crate::plan::Field;

pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\n'
}

/// The start of `text` up to a blank or, after the first byte, up to `stop`.
pub fn token(text: &[u8], stop: Option<u8>) -> &[u8] {
    let stop = stop.unwrap_or(b' ');
    let ends = |&byte: &u8| is_blank(byte) || byte == stop;
    &text[..text.iter().skip(1).position(ends).map_or(text.len(), |at| at + 1)]
}

/// The start of `text` that is one value of the field.
pub fn value_token<'a>(text: &'a [u8], field: &Field) -> &'a [u8] {
    let Some(starts) = &field.next_starts else { return token(text, field.stop) };
    let ends = |&byte: &u8| is_blank(byte) || starts.contains(byte);
    &text[..text.iter().skip(1).position(ends).map_or(text.len(), |at| at + 1)]
}

/// The first line, without its trailing blanks.
pub fn line(text: &[u8]) -> &[u8] {
    text[..memchr::memchr(b'\n', text).unwrap_or(text.len())].trim_ascii_end()
}

/// The start of `text` up to the `terminator`, or else its first line.
pub fn phrase<'a>(text: &'a [u8], terminator: Option<&str>) -> &'a [u8] {
    let line = line(text);
    let end = terminator.and_then(|it| memchr::memmem::find(line.get(1..)?, it.as_bytes()));
    end.map_or(line, |end| line[..=end].trim_ascii_end())
}

/// Where the token after the first `count` starts.
pub fn skip_tokens(text: &[u8], count: usize) -> usize {
    let starts_token = |&at: &usize| !is_blank(text[at]) && (at == 0 || is_blank(text[at - 1]));
    (0..text.len()).filter(starts_token).nth(count).unwrap_or(text.len())
}

/// The bytes as a message quotes them.
pub fn shown(bytes: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]))
}
