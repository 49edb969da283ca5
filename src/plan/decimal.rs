//! A decimal is held as a whole number of its last place, so arithmetic on it is exact.

pub fn spell_decimal(value: i128, places: u32) -> String {
    let places = places as usize;
    let mut text = format!("{:01$}", value.unsigned_abs(), places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if value < 0 { format!("-{text}") } else { text }
}

/// The number in units of its last allowed place, saturating. `None` if that would round it.
pub fn parse_decimal(text: &[u8], places: u32) -> Option<i128> {
    let text = str::from_utf8(text).ok()?;
    let places = places as usize;
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, fraction) = match unsigned.split_once('.') {
        Some(parts) if places > 0 => parts,
        _ => (unsigned, ""),
    };
    if whole.is_empty() && fraction.is_empty() || fraction.trim_end_matches('0').len() > places {
        return None;
    }
    let padded_fraction = fraction.chars().chain(std::iter::repeat('0')).take(places);
    let mut value = 0_i128;
    for digit in whole.chars().chain(padded_fraction) {
        value = value.saturating_mul(10).saturating_add(digit.to_digit(10)?.into());
    }
    Some(if text.starts_with('-') { -value } else { value })
}

/// A number as programs print it, with any number of places and perhaps an exponent. It is rounded
/// to `places`, with halves away from zero, and saturates.
pub fn round_decimal(text: &[u8], places: u32) -> Option<i128> {
    let text = str::from_utf8(text).ok()?;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // How many of the digits, and of zeros after them, come before the last kept place ends.
    let kept = whole.len() as i64 + i64::from(exponent.parse::<i16>().ok()?) + i64::from(places);
    let Ok(kept) = usize::try_from(kept) else { return Some(0) };
    let mut digits = digits.bytes().map(|byte| i128::from(byte - b'0')).chain(std::iter::repeat(0));
    let append = |value: i128, digit| value.saturating_mul(10).saturating_add(digit);
    let value = digits.by_ref().take(kept).fold(0, append);
    let value = value.saturating_add((digits.next() >= Some(5)).into());
    Some(if text.starts_with('-') { -value } else { value })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_undoes_spelling() {
        for places in 0..4 {
            for value in -1100..1100 {
                let text = spell_decimal(value, places);
                assert_eq!(parse_decimal(text.as_bytes(), places), Some(value), "{text}");
            }
        }
    }

    #[test]
    fn a_printed_number_is_rounded() {
        for (text, value) in [
            ("1.005", Some(101)),
            ("-1.00499999", Some(-100)),
            ("+.5", Some(50)),
            ("7.", Some(700)),
            ("5e-3", Some(1)),
            ("9e-4", Some(0)),
            ("1.5E+2", Some(15_000)),
            ("1e300", Some(i128::MAX)),
            ("nan", None),
            ("1e", None),
            (".", None),
            ("1.2.3", None),
        ] {
            assert_eq!(round_decimal(text.as_bytes(), 2), value, "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded() {
        assert_eq!(parse_decimal(b"1.250", 2), Some(125));
        assert_eq!(parse_decimal(b"1.255", 2), None);
        assert_eq!(parse_decimal(b"1.0", 0), None);
        assert_eq!(parse_decimal(b"-", 2), None);
    }
}
