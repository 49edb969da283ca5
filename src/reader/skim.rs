//! Checks many lines of integers at once and stores none, where nothing will look at them again.

use super::reader::Reader;
use super::scan::{LineEnd, scan_lines};
use crate::constraint::{Checker, Checks};
use crate::plan::{Due, End, FieldId, FieldKind, Part, Plan, RecordId, Step};

const LINES_AT_ONCE: usize = 1024;

/// How to check the records of a run that has only simple limits on single values.
pub struct Skim<'a> {
    record: RecordId,
    /// The record's one line, or its variants with the number that each starts with.
    lines: Vec<(Option<i64>, Vec<CheckedField<'a>>)>,
}

type CheckedField<'a> = (FieldId, Checks<'a>);

impl<'a> Skim<'a> {
    /// `None` unless each record is one line of integers, perhaps after a tag that is one too.
    pub fn of(plan: &'a Plan, id: RecordId) -> Option<Self> {
        let record = &plan.records[id];
        let checks = |field| Checks::new(plan, Due::Field(field), true);
        let cell = |part: &Part| {
            part.field().filter(|&it| plan.fields[it].is_int()).map(|it| (it, checks(it)))
        };
        let cells = |parts: &[Part]| parts.iter().map(cell).collect::<Option<Vec<_>>>();
        let lines = match &record.steps[..] {
            [Step::Line(parts)] => vec![(None, cells(parts)?)],
            [Step::Tagged { tag, variants }] if checks(*tag).is_empty() => {
                let FieldKind::Choice(words) = &plan.fields[*tag].kind else { return None };
                let number =
                    |word: &String| word.parse().ok().filter(|it: &i64| it.to_string() == *word);
                let variant = |(word, parts): (&String, &Vec<Part>)| {
                    Some((Some(number(word)?), cells(parts)?))
                };
                words.iter().zip(variants).map(variant).collect::<Option<_>>()?
            }
            _ => return None,
        };
        let has_mark = !matches!(record.end(), None | Some(End::Eof));
        let suits = !has_mark && !record.is_inline && record.due_after_each.is_empty();
        suits.then_some(Self { record: id, lines })
    }

    /// Moves past up to `most` records that are surely valid, and tells how many.
    pub fn read(
        &self,
        reader: &mut Reader,
        checker: &mut Checker,
        most: usize,
        values: &mut Vec<i64>,
    ) -> usize {
        let Reader { scope, document, .. } = reader;
        let input = &mut document.input;
        let most = most.min(LINES_AT_ONCE);
        let mut ends = Vec::with_capacity(most);
        values.clear();
        scan_lines(&input.buffer, input.at..input.end, true, values, |end| {
            ends.push(end);
            ends.len() < most
        });
        let (mut rows, mut start) = (0, 0);
        for LineEnd { at, values: end } in ends {
            let Some(line @ &[first, ..]) = values.get(start..end) else { break };
            let Some((tag, cells)) =
                self.lines.iter().find(|(tag, _)| tag.is_none_or(|it| it == first))
            else {
                break;
            };
            let line = &line[usize::from(tag.is_some())..];
            let holds = |((field, checks), &value): (&(FieldId, Checks), &i64)| {
                scope.tracks[*field].latest = value.into();
                checker.surely_hold(checks, scope)
            };
            if line.len() != cells.len() || !cells.iter().zip(line).all(holds) {
                break;
            }
            (rows, start, input.at) = (rows + 1, end, at);
        }
        scope.ordinals[self.record] += rows;
        rows
    }
}
