//! The buffer that solvers write their answers to.

use std::fmt::Display;
use std::io::{self, Write};

use num_bigint::BigInt;

use crate::diagnostic::Diagnostic;
use crate::values::eight_digits;

const CAPACITY: usize = 64 << 10;
/// The most that one number or short line writes past the capacity.
const SLACK: usize = 32;

/// Where a solver writes. Writing cannot fail here; a failure is kept for the caller.
pub struct Output<'a> {
    writer: &'a mut dyn Write,
    buffer: Box<[u8; CAPACITY + SLACK]>,
    length: usize,
    flushed: usize,
    failure: Option<io::Error>,
    /// Warnings, and errors that do not stop the run.
    pub notes: Vec<Diagnostic>,
}

impl<'a> Output<'a> {
    pub(super) fn new(writer: &'a mut dyn Write) -> Self {
        let buffer = vec![0; CAPACITY + SLACK].try_into().expect("the sizes are equal");
        Self { writer, buffer, length: 0, flushed: 0, failure: None, notes: vec![] }
    }

    /// The text that `write` writes.
    pub fn captured(write: impl FnOnce(&mut Output)) -> String {
        let mut bytes = vec![];
        let mut out = Output::new(&mut bytes);
        write(&mut out);
        out.drain();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        if self.length + bytes.len() > CAPACITY {
            return self.long_bytes(bytes);
        }
        self.buffer[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
        self
    }

    #[cold]
    fn long_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for piece in bytes.chunks(CAPACITY) {
            self.drain();
            self.bytes(piece);
        }
        self
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    pub fn display(&mut self, value: impl Display) -> &mut Self {
        self.text(&value.to_string())
    }

    /// Writes the first `length` bytes of each little-endian word.
    pub fn packed(&mut self, words: impl Iterator<Item = u128>, length: usize) {
        self.each(words, |room, word| {
            room[..16].copy_from_slice(&word.to_le_bytes());
            length
        });
    }

    /// Gives `write` the next free bytes for each item. It returns how many of them to keep.
    #[inline(always)]
    fn each<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut [u8; SLACK], T) -> usize,
    ) {
        let mut length = self.length;
        for item in items {
            if length > CAPACITY {
                self.length = length;
                self.drain();
                length = 0;
            }
            length += self.buffer[length..].first_chunk_mut().map_or(0, |room| write(room, item));
        }
        self.length = length;
    }

    pub fn int(&mut self, value: i64) -> &mut Self {
        self.each(std::iter::once(value), write_int);
        self
    }

    /// A line of numbers with spaces between.
    pub fn row<T: Copy + Into<i64>>(&mut self, values: &[T]) {
        self.each(values.iter().map(|&value| value.into()), |room, value: i64| {
            let length = write_int(room, value);
            room[length % SLACK] = b' ';
            length + 1
        });
        if !values.is_empty() {
            // The last number needs no space after it.
            self.length -= 1;
        }
        self.text("\n");
    }

    pub fn big_row(&mut self, values: &[BigInt]) {
        for (at, value) in values.iter().enumerate() {
            self.text(if at == 0 { "" } else { " " }).display(value);
        }
        self.text("\n");
    }

    pub(super) fn position(&self) -> usize {
        self.flushed + self.length
    }

    /// Takes back what was written since `position`, as far as it has not reached the writer.
    pub(super) fn retract(&mut self, position: usize) {
        self.length = position.saturating_sub(self.flushed);
    }

    #[cold]
    fn drain(&mut self) {
        if self.failure.is_none() {
            self.failure = self.writer.write_all(&self.buffer[..self.length]).err();
        }
        self.flushed += std::mem::take(&mut self.length);
    }

    /// Sends the buffer to the writer, and reports any write that failed.
    pub(super) fn flush(&mut self) -> Result<(), Diagnostic> {
        self.drain();
        if self.failure.is_none() {
            self.failure = self.writer.flush().err();
        }
        self.check()
    }

    /// Reports a failed write.
    pub(super) fn check(&mut self) -> Result<(), Diagnostic> {
        self.failure.take().map_or(Ok(()), |error| Err(Diagnostic::unwritten(error)))
    }
}

/// Writes `value` in decimal at the start of `room`, and gives its length.
fn write_int(room: &mut [u8; SLACK], value: i64) -> usize {
    let sign = usize::from(value < 0);
    let magnitude = value.unsigned_abs();
    if let digit @ 0..=9 = value {
        room[0] = b'0' + digit as u8;
        return 1;
    }
    if magnitude >= 100_000_000 {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(value).as_bytes();
        room[..digits.len()].copy_from_slice(digits);
        return digits.len();
    }
    let digits = eight_digits(magnitude);
    let zeros = digits.trailing_zeros() as usize / 8 % 8;
    room[0] = b'-';
    let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
    room[sign..][..8].copy_from_slice(&text.to_le_bytes());
    sign + 8 - zeros
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let edges = (0..19).flat_map(|power| (-2..=2).map(move |step| 10_i64.pow(power) + step));
        let sweep = (0..100_000).chain((0..100_000_000).step_by(9973));
        let values: Vec<i64> = edges
            .chain(sweep)
            .flat_map(|value| [value, -value])
            .chain([i64::MIN, i64::MAX])
            .collect();
        let mut written = vec![];
        let mut out = Output::new(&mut written);
        out.row(&values);
        out.flush().unwrap();
        let expected: Vec<_> = values.iter().map(i64::to_string).collect();
        assert!(written == format!("{}\n", expected.join(" ")).as_bytes());
    }
}
