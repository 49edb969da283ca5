//! Text → integers, quickly. Anything unusual makes these stop, so they never have to report an error.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i64x4, u8x64, u16x16, u32x8, u64x4};

/// Some lines of the same width.
#[derive(Clone, Copy)]
pub struct Lines {
    pub most: usize,
    pub width: usize,
    /// Whether only the canonical spelling and spacing will do.
    pub strict: bool,
}

/// The value and the end of a canonical integer of up to 18 digits, if a blank follows it.
#[inline(always)]
pub fn plain_int(text: &[u8], start: usize) -> Option<(i64, usize)> {
    let is_negative = *text.get(start)? == b'-';
    let first = start + usize::from(is_negative);
    let (mut value, mut end) = (i64::from(text.get(first)?.wrapping_sub(b'0')), first + 1);
    if value > 9 || value == 0 && is_negative {
        return None;
    }
    loop {
        match *text.get(end)? {
            b' ' | b'\n' => return Some((if is_negative { -value } else { value }, end)),
            digit @ b'0'..=b'9' if (1..100_000_000_000_000_000).contains(&value) => {
                (value, end) = (10 * value + i64::from(digit - b'0'), end + 1);
            }
            _ => return None,
        }
    }
}

/// Appends lines of integers from the `window` of `text`, which has 64 bytes
/// to spare after it. Returns how many lines it read, and where they end.
pub fn scan(
    text: &[u8],
    window: std::ops::Range<usize>,
    lines: Lines,
    values: &mut Vec<i64>,
) -> (usize, usize) {
    // A number is loaded as the eight bytes before its end.
    if lines.most == 0 || window.start < 8 {
        return (0, window.start);
    }
    let before = values.len();
    let (rows, end) =
        dispatch!(Level::new(), simd => scan_blocks(simd, text, window, lines, values));
    values.truncate(before + rows * lines.width);
    (rows, end)
}

/// Each mask has a bit for each byte of a block.
#[inline(always)]
fn scan_blocks<S: Simd>(
    simd: S,
    text: &[u8],
    window: std::ops::Range<usize>,
    Lines { most, width, strict }: Lines,
    values: &mut Vec<i64>,
) -> (usize, usize) {
    let (mut rows, mut end, mut counted) = (0, window.start, 0);
    let (mut token_carry, mut minus_carry, mut zero_carry) = (0, 0, 0);
    for at in window.clone().step_by(64) {
        let Some(block) = text[at - 8..].first_chunk::<72>() else { break };
        let bytes = u8x64::from_slice(simd, &block[8..]);
        let digit = (bytes - b'0').simd_lt(10).to_bitmask();
        let minus = bytes.simd_eq(b'-').to_bitmask();
        let newline = bytes.simd_eq(b'\n').to_bitmask();
        let space = bytes.simd_eq(b' ').to_bitmask();

        let token = digit | minus;
        let (after_token, after_minus) = (token << 1 | token_carry, minus << 1 | minus_carry);
        (token_carry, minus_carry) = (token >> 63, minus >> 63);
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

        let (settled, mut stop) = ((rows, end), odd != 0);
        let mut newlines = newline & sound;
        while newlines != 0 {
            let through = newlines ^ (newlines - 1);
            let on_line = counted + (ends & through).count_ones() as usize - rows * width;
            if on_line == width {
                (rows, end) = (rows + 1, at + newlines.trailing_zeros() as usize + 1);
            }
            if rows == most || on_line != width && on_line != 0 {
                (ends, stop) = (ends & through, true);
                break;
            }
            newlines &= newlines - 1;
        }

        counted += ends.count_ones() as usize;
        if push_numbers(simd, block, &text[..at + 64], ends, values).is_none() {
            return settled;
        }
        if stop {
            break;
        }
    }
    (rows, end)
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
    let (first, mut pending, mut any_long) = (values.len(), ends, false);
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
#[inline(never)]
fn mend_long_numbers(text: &[u8], mut ends: u64, numbers: &mut [i64]) -> Option<()> {
    for number in numbers {
        let (head, tail) =
            text[..text.len() - 64 + ends.trailing_zeros() as usize].split_last_chunk::<8>()?;
        ends &= ends - 1;
        if !u64::from_le_bytes(*tail) & 0x1010_1010_1010_1010 != 0 {
            continue;
        }
        let (mut magnitude, mut place) = (number.unsigned_abs(), 10_000_000_u64);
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
