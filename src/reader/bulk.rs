//! Reads plain integers many at a time. What is left, the reader takes value by value.

use super::Reader;
use super::scan::{Lines, plain_int, scan};
use super::values::Mark;
use crate::diagnostic::Result;
use crate::spec::{Content, Count, End, FieldId, Group, GroupId, Plan, Step};

/// Records are taken in batches that start small, since the end mark may be near.
const BATCH: std::ops::RangeInclusive<usize> = 8..=2048;

/// Whether each record is one line of integers.
pub fn suits(plan: &Plan, group: &Group) -> bool {
    let [Step::Line(parts)] = &group.steps[..] else { return false };
    let is_plain = |id: FieldId| plan.fields[id].is_int() && !plan.fields[id].is_array();
    group.groups.start != plan.case
        && !parts.is_empty()
        && !matches!(group.count, None | Some(Count::Until { end: End::Blank, .. }))
        && parts.iter().all(|part| matches!(part.content, Content::Field(id) if is_plain(id)))
        && group.sums.is_empty()
}

impl Reader<'_> {
    /// Reads up to `most` integers that stand just as the format has them, and tells how many.
    /// For a few values this is quicker than a vector, and for any it is quicker than `cell`.
    #[inline(always)]
    pub(super) fn quick_ints(&mut self, id: FieldId, most: usize, spaced: bool) -> usize {
        let (input, column) = (&mut self.input, &mut self.scope.values.columns[id]);
        let (text, index, mut at) = (&input.buffer[..input.end], column.ints.len(), input.at);
        let mut gap = usize::from(spaced && !self.at_line_start);
        let offset = input.offset() + gap;
        for _ in 0..most {
            let Some((value, end)) = (gap == 0 || text.get(at) == Some(&b' '))
                .then(|| plain_int(text, at + gap))
                .flatten()
            else {
                break;
            };
            column.ints.push(value);
            (at, gap) = (end, 1);
        }
        if at > input.at {
            column.marks.push(Mark { index, offset, stride: 1 });
            (input.at, self.at_line_start) = (at, false);
        }
        column.ints.len() - index
    }

    /// Reads up to `rows` lines of `width` values into the field's column, and tells how many.
    pub(super) fn bulk_rows(&mut self, id: FieldId, rows: usize, width: usize) -> usize {
        // A failure to read comes up again when the row is taken value by value.
        if self.input.rest().is_empty() && !self.input.fill().unwrap_or(false) {
            return 0;
        }
        self.mark(id, self.input.offset(), 1);
        let input = &mut self.input;
        let (rows, end) = scan(
            &input.buffer,
            input.at..input.end,
            Lines { most: rows, width, strict: self.options.strict },
            &mut self.scope.values.columns[id].ints,
        );
        input.at = end;
        rows
    }

    /// Reads a batch of the group's records, and tells whether there were any.
    pub(super) fn bulk_records(&mut self, id: GroupId, total: Option<usize>) -> Result<bool> {
        let group = &self.plan.groups[id];
        let (done, width, window) =
            (self.ordinals[id], group.fields.len(), self.input.at..self.input.end);
        let batch = total.map_or(done.max(*BATCH.start()), |total| total - done).min(*BATCH.end());
        let lines = Lines { most: batch, width, strict: self.options.strict };
        self.scratch.clear();
        let (mut rows, mut end) =
            scan(&self.input.buffer, window.clone(), lines, &mut self.scratch);
        if let Some(Count::Until { end: End::Mark(mark), .. }) = &group.count
            && let Some(Ok(first)) = mark.split(' ').next().map(str::parse::<i64>)
            && let Some(suspect) =
                self.scratch.iter().step_by(width).position(|&value| value == first)
        {
            self.scratch.clear();
            (rows, end) = scan(
                &self.input.buffer,
                window,
                Lines { most: suspect, ..lines },
                &mut self.scratch,
            );
        }
        if rows == 0 {
            return Ok(false);
        }
        let mut offset = self.input.offset();
        for (position, field) in group.fields.clone().enumerate() {
            self.mark(field, offset, width);
            offset +=
                super::locate::skip_tokens(self.input.text_from(offset).unwrap_or_default(), 1);
            self.scope.values.columns[field]
                .ints
                .extend(self.scratch.chunks_exact(width).map(|row| row[position]));
        }
        self.input.at = end;
        self.ordinals[id] += rows;
        self.check_batch(group.fields.clone(), rows).map(|()| true)
    }
}
