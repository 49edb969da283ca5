//! Text → integers, quickly. Anything unusual makes these stop, so they never have to report an error.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i64x4, u8x64, u16x16, u32x8, u64x4};

/// How many lines to scan at most, and how many integers each must have.
#[derive(Clone, Copy)]
pub struct WantedLines {
    pub most: usize,
    pub width: usize,
    /// Whether only the canonical spelling and spacing will do.
    pub strict: bool,
}

/// Appends lines of integers from the `window` of `text`, which has 64 bytes
/// to spare after it. Returns how many lines it read, and where they end.
pub fn scan(
    text: &[u8],
    window: Range<usize>,
    lines: WantedLines,
    values: &mut Vec<i64>,
) -> (usize, usize) {
    let WantedLines { most, width, strict } = lines;
    let (mut rows, mut end) = (0, window.start);
    if most == 0 {
        return (rows, end);
    }
    let before = values.len();
    scan_lines(text, window.clone(), strict, values, |line| {
        let on_line = line.values - rows * width;
        if on_line == width {
            (rows, end) = (rows + 1, line.at);
        }
        rows < most && (on_line == width || on_line == 0)
    });
    let whole = (values.len() - before).checked_div(width).unwrap_or(rows);
    if whole < rows {
        values.truncate(before);
        return scan(text, window, WantedLines { most: whole, ..lines }, values);
    }
    values.truncate(before + rows * width);
    (rows, end)
}

/// The end of a line, and how many values were scanned up to there.
#[derive(Clone, Copy)]
pub struct LineEnd {
    pub at: usize,
    pub values: usize,
}

/// As `scan`, for lines of any length, for as long as `goes_on` says so. Where a number does not
/// fit, the last lines that it was told of have too few `values`.
pub fn scan_lines(
    text: &[u8],
    window: Range<usize>,
    strict: bool,
    values: &mut Vec<i64>,
    goes_on: impl FnMut(LineEnd) -> bool,
) {
    // A number is loaded as the eight bytes before its end.
    if window.start >= 8 {
        dispatch!(Level::new(), simd => scan_blocks(simd, text, window, strict, values, goes_on));
    }
}

/// Scans the text in blocks of 64 bytes, with masks that have a bit for each byte.
#[inline(always)]
fn scan_blocks<S: Simd>(
    simd: S,
    text: &[u8],
    window: Range<usize>,
    strict: bool,
    values: &mut Vec<i64>,
    mut goes_on: impl FnMut(LineEnd) -> bool,
) {
    let before = values.len();
    let mut counted = 0;
    // What the last byte of the block before was.
    let mut token_carry = 0;
    let mut minus_carry = 0;
    let mut zero_carry = 0;
    for at in window.clone().step_by(64) {
        let Some(block) = text[at - 8..].first_chunk::<72>() else { break };
        let bytes = u8x64::from_slice(simd, &block[8..]);
        let digit = (bytes - b'0').simd_lt(10).to_bitmask();
        let minus = bytes.simd_eq(b'-').to_bitmask();
        let newline = bytes.simd_eq(b'\n').to_bitmask();
        let space = bytes.simd_eq(b' ').to_bitmask();

        let token = digit | minus;
        let after_token = token << 1 | token_carry;
        let after_minus = minus << 1 | minus_carry;
        token_carry = token >> 63;
        minus_carry = minus >> 63;
        let outside = u64::MAX.checked_shl((window.end - at).min(64) as u32).unwrap_or(0);
        let mut odd =
            !(token | space | newline) | minus & after_token | after_minus & !digit | outside;
        if strict {
            let zero = bytes.simd_eq(b'0').to_bitmask();
            let first_zero = zero & !after_token;
            odd |=
                (first_zero << 1 | zero_carry) & digit | after_minus & zero | !token & !after_token;
            zero_carry = first_zero >> 63;
        }
        let sound = odd.wrapping_sub(1) & !odd;
        let mut ends = after_token & !token & sound;

        let mut stop = odd != 0;
        let mut newlines = newline & sound;
        while newlines != 0 {
            let through = newlines ^ (newlines - 1);
            let at = at + newlines.trailing_zeros() as usize + 1;
            if !goes_on(LineEnd { at, values: counted + (ends & through).count_ones() as usize }) {
                ends &= through;
                stop = true;
                break;
            }
            newlines &= newlines - 1;
        }

        if push_numbers(simd, block, &text[..at + 64], ends, values).is_none() {
            return values.truncate(before + counted);
        }
        counted += ends.count_ones() as usize;
        if stop {
            break;
        }
    }
}

/// Appends the numbers that end at the given places of `block`, which is the end of `text` and
/// starts eight bytes early. `None` if one does not fit.
#[inline(always)]
fn push_numbers<S: Simd>(
    simd: S,
    block: &[u8; 72],
    text: &[u8],
    ends: u64,
    values: &mut Vec<i64>,
) -> Option<()> {
    let first = values.len();
    let mut pending = ends;
    let mut any_long = false;
    while pending != 0 {
        let mut words = [0; 4];
        for word in &mut words {
            *word = u64::from_le_bytes(*block[pending.trailing_zeros() as usize..].first_chunk()?);
            pending &= pending.wrapping_sub(1);
        }
        let (numbers, long) = short_numbers(u64x4::simd_from(simd, words));
        values.extend_from_slice(&numbers);
        any_long |= long;
    }
    values.truncate(first + ends.count_ones() as usize);
    if any_long { mend_long_numbers(text, ends, &mut values[first..]) } else { Some(()) }
}

/// The last eight digits of the numbers that end with these words, and whether any has eight.
#[inline(always)]
fn short_numbers<S: Simd>(words: u64x4<S>) -> ([i64; 4], bool) {
    // Of digits, blanks and the minus sign, only digits have bit 4; of the rest, only `-` has bit 0.
    let mut before = (!words >> 4) & 0x0101_0101_0101_0101;
    for shift in [8, 16, 32] {
        before |= before >> shift;
    }
    let digits = words & !((before << 8) - before) & 0x0F0F_0F0F_0F0F_0F0F;
    // Neighbouring digits make pairs, pairs make fours, and two fours make the number.
    let pairs = (digits.bitcast::<u16x16<S>>() * (10 << 8 | 1)) >> 8;
    let fours = ((pairs.bitcast::<u32x8<S>>() * (100 << 16 | 1)) >> 16).bitcast::<u64x4<S>>();
    let magnitudes = (fours & 0xFFFF) * 10_000 + (fours >> 32);
    let is_positive = (words & (before ^ (before >> 8))).simd_eq(0);
    let numbers = is_positive.select(magnitudes, !magnitudes + 1);
    (numbers.bitcast::<i64x4<S>>().into(), before.simd_eq(0).any_true())
}

/// Puts the leading digits and the sign on each number that has eight digits or more.
fn mend_long_numbers(text: &[u8], mut ends: u64, numbers: &mut [i64]) -> Option<()> {
    for number in numbers {
        let (head, tail) =
            text[..text.len() - 64 + ends.trailing_zeros() as usize].split_last_chunk::<8>()?;
        ends &= ends - 1;
        if !u64::from_le_bytes(*tail) & 0x1010_1010_1010_1010 != 0 {
            continue;
        }
        let mut magnitude = number.unsigned_abs();
        // Most long numbers are below a billion, and have no sign.
        if let [.., b' ' | b'\n', digit @ b'0'..=b'9'] = *head {
            *number = (magnitude + u64::from(digit - b'0') * 100_000_000).cast_signed();
            continue;
        }
        let mut place = 10_000_000_u64;
        let mut leading = head.iter().rev().peekable();
        while let Some(digit) = leading.next_if(|byte| byte.is_ascii_digit()) {
            place = place.checked_mul(10)?;
            magnitude = magnitude.checked_add(place.checked_mul(u64::from(digit - b'0'))?)?;
        }
        *number =
            i64::try_from(magnitude).ok()? * if leading.next() == Some(&b'-') { -1 } else { 1 };
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::random::Random;

    const MARGIN: &str = "       \n";

    fn scanned(text: &str, width: usize, strict: bool) -> (usize, Vec<i64>) {
        let padded = format!("{MARGIN}{text}{:64}", "");
        let window = MARGIN.len()..MARGIN.len() + text.len();
        let mut values = vec![];
        let lines = WantedLines { most: usize::MAX, width, strict };
        (scan(padded.as_bytes(), window, lines, &mut values).0, values)
    }

    #[test]
    fn numbers_of_every_length_are_read_as_written() {
        let mut random = Random::seed_from_u64(1);
        for width in 1..12 {
            let mut draw =
                || random.random_range(-i64::MAX..=i64::MAX) >> random.random_range(0..64);
            let values: Vec<i64> = (0..width * 30).map(|_| draw()).collect();
            let line = |row: &[i64]| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            let text: String = values.chunks(width).map(|row| line(row) + "\n").collect();
            assert_eq!(scanned(&text, width, true), (30, values));
        }
    }

    #[test]
    fn it_stops_before_an_unusual_line() {
        for odd in ["1", "1 2 3", "1 x", "1 -", "1 2-3", "1 +2", "01 2", "1  2", "-0 2", "1 2 "] {
            assert_eq!(scanned(&format!("7 8\n{odd}\n9 9\n"), 2, true), (1, vec![7, 8]), "{odd}");
        }
        assert_eq!(scanned("01  2 \n", 2, false), (1, vec![1, 2]));
        assert_eq!(scanned("9223372036854775808\n", 1, false), (0, vec![]));
    }
}
