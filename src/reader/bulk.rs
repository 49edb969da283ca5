//! Reads whole lines of plain integers 64 bytes at a time. It stops before the first line that is
//! anything else, which the reader then takes value by value, so it never has to report an error.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::Reader;
use crate::spec::{Content, Count, End, FieldId, Group, GroupId, Plan, Step, Term};

/// Records are taken in batches that start small, since the end mark may be near.
const BATCH: std::ops::RangeInclusive<usize> = 8..=2048;

/// Whether each record is one line of integers that no rule looks at one by one.
pub fn suits(plan: &Plan, group: &Group) -> bool {
    let [Step::Line(parts)] = &group.steps[..] else { return false };
    let is_watched = |id| {
        plan.formulas()
            .flat_map(|formula| formula.term.parts())
            .any(|part| matches!(*part, Term::Previous { field, .. } if field == id))
    };
    let is_plain = |id: FieldId| {
        let field = &plan.fields[id];
        field.is_int()
            && !field.is_array()
            && field.conditions.iter().all(|condition| !condition.is_rule)
            && !is_watched(id)
    };
    group.groups.start != plan.case
        && !parts.is_empty()
        && !matches!(group.count, None | Some(Count::Until { end: End::Blank, .. }))
        && parts.iter().all(|part| matches!(part.content, Content::Field(id) if is_plain(id)))
}

impl Reader<'_> {
    /// Reads up to `rows` lines of `width` values into the field's column, and tells how many.
    pub(super) fn bulk_rows(&mut self, id: FieldId, rows: usize, width: usize) -> usize {
        self.mark(id, self.input.offset(), 1);
        let input = &mut self.input;
        let (rows, end) = scan(
            &input.buffer,
            input.at..input.end,
            rows,
            width,
            &mut self.scope.values.columns[id].ints,
        );
        input.at = end;
        rows
    }

    /// Reads a batch of the group's records, and tells whether there were any.
    pub(super) fn bulk_records(&mut self, id: GroupId, total: Option<usize>) -> bool {
        let group = &self.plan.groups[id];
        let (done, width, window) =
            (self.ordinals[id], group.fields.len(), self.input.at..self.input.end);
        let batch = total.map_or(done.max(*BATCH.start()), |total| total - done).min(*BATCH.end());
        self.scratch.clear();
        let (mut rows, mut end) =
            scan(&self.input.buffer, window.clone(), batch, width, &mut self.scratch);
        if let Some(Count::Until { end: End::Mark(mark), .. }) = &group.count
            && let Some(Ok(first)) = mark.split(' ').next().map(str::parse::<i64>)
            && let Some(suspect) =
                self.scratch.iter().step_by(width).position(|&value| value == first)
        {
            self.scratch.clear();
            (rows, end) = scan(&self.input.buffer, window, suspect, width, &mut self.scratch);
        }
        if rows == 0 {
            return false;
        }
        let mut offset = self.input.offset();
        for (position, field) in group.fields.clone().enumerate() {
            self.mark(field, offset, width);
            offset +=
                super::locate::skip_tokens(self.input.text_from(offset).unwrap_or_default(), 1);
            self.scope.values.columns[field]
                .ints
                .extend(self.scratch.chunks_exact(width).map(|row| row[position]));
            self.scope.tracks[field].listed += rows;
        }
        self.input.at = end;
        self.ordinals[id] += rows;
        true
    }
}

/// Appends up to `rows` lines of `width` integers from the `window` of `text`, which has 64 bytes
/// to spare after it. Returns how many lines it read, and where they end.
fn scan(
    text: &[u8],
    window: std::ops::Range<usize>,
    rows: usize,
    width: usize,
    values: &mut Vec<i64>,
) -> (usize, usize) {
    // A number is loaded as the eight bytes before its end.
    if rows == 0 || window.start < 8 {
        return (0, window.start);
    }
    let before = values.len();
    let (rows, end) =
        dispatch!(Level::new(), simd => scan_blocks(simd, text, window, rows, width, values));
    values.truncate(before + rows * width);
    (rows, end)
}

/// Each mask has a bit for each byte of a block.
#[inline(always)]
fn scan_blocks<S: Simd>(
    simd: S,
    text: &[u8],
    window: std::ops::Range<usize>,
    most: usize,
    width: usize,
    values: &mut Vec<i64>,
) -> (usize, usize) {
    let (mut rows, mut end, mut counted) = (0, window.start, 0);
    let (mut token_carry, mut minus_carry) = (0, 0);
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
        let odd = !(token | space | newline) | minus & after_token | after_minus & !digit | outside;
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

        let (count, mut overflowed) = (ends.count_ones(), false);
        counted += count as usize;
        values.extend((0..count).map(
            #[inline(always)]
            |_| {
                let end = ends.trailing_zeros() as usize % 64;
                ends &= ends.wrapping_sub(1);
                let word = u64::from_le_bytes(*block[end..].first_chunk().unwrap_or(&[0; 8]));
                short_number(word).or_else(|| long_number(&text[..at + end])).unwrap_or_else(|| {
                    overflowed = true;
                    0
                })
            },
        ));
        if overflowed {
            return settled;
        }
        if stop {
            break;
        }
    }
    (rows, end)
}

/// The number that ends with these eight bytes, if it has under eight digits.
#[inline(always)]
fn short_number(word: u64) -> Option<i64> {
    // Of digits, blanks and the minus sign, only digits have bit 4; of the rest, only `-` has bit 0.
    let others = std::num::NonZeroU64::new(!word & 0x1010_1010_1010_1010)?;
    let before = others.ilog2() - 4;
    let value = eight_digits(word & (u64::MAX << 8) << before) as i64;
    let sign = -((word >> before & 1) as i64);
    Some((value ^ sign) - sign)
}

/// Adds neighbouring digits into pairs, pairs into fours, and fours into one number.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The number of eight digits or more at the end of `text`, if it fits.
#[inline(never)]
fn long_number(text: &[u8]) -> Option<i64> {
    if let Some((start, &low)) = text.split_last_chunk::<8>()
        && let Some(&high) = start.last_chunk::<8>()
        && let Some(upper) = short_number(u64::from_le_bytes(high)).filter(|&upper| upper != 0)
    {
        return Some(
            upper * 100_000_000 + upper.signum() * eight_digits(u64::from_le_bytes(low)) as i64,
        );
    }
    let start = text.iter().rposition(|&byte| byte <= b' ').map_or(0, |blank| blank + 1);
    str::from_utf8(&text[start..]).ok()?.parse().ok()
}
