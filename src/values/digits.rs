//! Numbers → text, eight digits at a time, which spares a call to copy each number.

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// Appends a number that is held in units of its last decimal place.
#[inline(always)]
pub fn push_signed(text: &mut Vec<u8>, value: i64, places: u32) {
    if value < 0 {
        text.push(b'-');
    }
    if places == 0 {
        push_unsigned(text, value.unsigned_abs());
    } else {
        push_decimal(text, value.unsigned_abs(), places);
    }
}

#[inline(always)]
pub fn push_unsigned(text: &mut Vec<u8>, value: u64) {
    if value < EIGHT_DIGITS {
        return push_short(text, value);
    }
    let head = value / EIGHT_DIGITS;
    if head < 10 {
        text.push(b'0' + head as u8);
    } else if head < EIGHT_DIGITS {
        push_short(text, head);
    } else {
        push_short(text, head / EIGHT_DIGITS);
        push_last(text, eight_digits(head % EIGHT_DIGITS), 8);
    }
    push_last(text, eight_digits(value % EIGHT_DIGITS), 8);
}

fn push_decimal(text: &mut Vec<u8>, value: u64, places: u32) {
    let (whole, fraction) = match 10_u64.checked_pow(places) {
        Some(unit) => (value / unit, value % unit),
        None => (0, value),
    };
    push_unsigned(text, whole);
    text.push(b'.');
    if places <= 8 {
        return push_last(text, eight_digits(fraction), places);
    }
    let length = fraction.checked_ilog10().unwrap_or(0) + 1;
    text.resize(text.len() + (places - length) as usize, b'0');
    push_unsigned(text, fraction);
}

/// Appends a number of up to eight digits.
#[inline(always)]
fn push_short(text: &mut Vec<u8>, value: u64) {
    let digits = eight_digits(value);
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    push_last(text, digits, 8 - leading_zeros);
}

/// Appends the last `count` of eight digits.
#[inline(always)]
fn push_last(text: &mut Vec<u8>, digits: u64, count: u32) {
    let end = text.len() + count as usize;
    text.extend_from_slice(&((digits | ZEROS) >> (64 - 8 * count)).to_le_bytes());
    text.truncate(end);
}

/// A digit in each byte, the first in the lowest. The number is split into fours, pairs and digits,
/// and each multiplication and shift divides all the parts at once.
#[inline(always)]
pub fn eight_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::plan::spell_decimal;
    use crate::random::Random;

    #[test]
    fn numbers_are_spelled_as_in_messages() {
        let mut random = Random::seed_from_u64(1);
        let drawn = (0..5000).map(|round| random.random::<i64>() >> (round % 64));
        let round = (0..19).flat_map(|power| [10_i64.pow(power), 10_i64.pow(power) - 1]);
        for value in drawn.chain(round).chain(0..10_000).chain([i64::MIN, i64::MAX]) {
            for places in [0, 1, 3, 8, 9, 18, 21] {
                let mut text = vec![];
                push_signed(&mut text, value, places);
                assert_eq!(text, spell_decimal(value.into(), places).as_bytes());
            }
            let mut text = vec![];
            push_unsigned(&mut text, value.cast_unsigned());
            assert_eq!(text, value.cast_unsigned().to_string().as_bytes());
        }
    }
}
