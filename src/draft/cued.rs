//! The steps of a search that the statement suggests. They cost next to nothing.

use super::candidate_format::{CandidateFormat, MAX_SINGLES};
use super::format::{DraftCount, DraftField, FieldFormula, FieldReference, FormatNode, LineItem};
use super::notation::Math;
use super::outline::Cue;
use super::query_form::QueryForm;
use super::stated_formula::StatedFormula;

/// How many cues in a row may be passed over.
const MAX_PASSED: usize = 8;
/// What it costs to pass over a count of lines, or a new name that comes with a noun.
const PASSED: u32 = 3;
/// What it costs that a row has another length than the statement's.
const OTHER_LENGTH: u32 = 2;

pub struct Guide<'a> {
    pub cues: &'a [Cue],
    pub forms: &'a [QueryForm],
}

impl<'a> Guide<'a> {
    pub fn successors(&self, candidate: &CandidateFormat<'a>) -> Vec<CandidateFormat<'a>> {
        let mut next = vec![];
        if !candidate.has_room() {
            return next;
        }
        for at in (candidate.cues..self.cues.len()).take(MAX_PASSED) {
            let mut start = candidate.clone().charged(self.cost_of_passing(candidate, at));
            start.cues = at;
            match &self.cues[at] {
                Cue::Lines(count) => next.extend(self.repeats(start, count)),
                Cue::Value(_) | Cue::Row(..) => next.extend(self.lines(start)),
            }
        }
        if candidate.can_nest() && !self.forms.is_empty() {
            let counts = candidate.repeats(&candidate.singles()).into_iter();
            next.extend(
                counts.filter_map(|(count, cost)| self.queries(candidate, &count, 1 + cost)),
            );
        }
        next
    }

    /// What it costs a candidate to pass over the cues before `end` that it has not followed.
    pub fn cost_of_passing(&self, candidate: &CandidateFormat, end: usize) -> u32 {
        let is_new = |field: &DraftField| {
            !field.name.is_empty() && candidate.named.iter().all(|it| it.1.name != field.name)
        };
        let cost = |cue: &Cue| match cue {
            Cue::Lines(count) if count.constant().is_some() => 0,
            Cue::Value(field) | Cue::Row(field, _) if !is_new(field) => 1,
            Cue::Value(field) if field.declared.is_some_and(|it| it.noun.is_none()) => PASSED - 1,
            Cue::Lines(_) | Cue::Value(_) | Cue::Row(..) => PASSED,
        };
        self.cues[candidate.cues..end].iter().map(cost).sum()
    }

    fn repeats(&self, mut start: CandidateFormat<'a>, count: &Math) -> Vec<CandidateFormat<'a>> {
        let Some(formula) = resolved(&start, &[], count).filter(|_| start.can_nest()) else {
            return vec![];
        };
        start.cues += 1;
        let cost = u32::from(formula.constant().is_some()) + u32::from(start.nesting() > 0);
        let count = DraftCount::Exactly(formula);
        let all = [self.queries(&start, &count, 0), start.tagged(&count, 0), start.opened(count)];
        all.into_iter().flatten().map(|it| it.charged(cost)).collect()
    }

    /// Each line that the next cues make. It is best to end where a sentence does.
    fn lines(&self, mut start: CandidateFormat<'a>) -> Vec<CandidateFormat<'a>> {
        let mut next = vec![];
        let mut items = vec![];
        start.cost += u32::from(start.further_line() > 0);
        for (id, cue) in (start.fields..).zip(&self.cues[start.cues..]).take(MAX_SINGLES) {
            let Some(field) = cue.field() else { break };
            start.cues += 1;
            start.named.push((id, field));
            let [own, following] = [Some(cue), self.cues.get(start.cues)].map(|it| it?.declared());
            let goes_on = own.map(|it| it.sentence) == following.map(|it| it.sentence);
            let ending = |last: LineItem, cost: u32| {
                let line = items.iter().cloned().chain([last]).collect();
                start.with(
                    FormatNode::Line(line),
                    cost + u32::from(goes_on) + u32::from(own == following),
                )
            };
            let item = if let Cue::Row(_, count) = cue {
                let mut singles = start.singles();
                singles.extend(items.iter().filter(|it| it.is_single()).flat_map(LineItem::fields));
                let others = start.formulas(&singles).into_iter();
                next.extend(
                    others.filter_map(|(it, cost)| {
                        ending(LineItem::Row(id, it), OTHER_LENGTH + cost)
                    }),
                );
                count
                    .as_ref()
                    .and_then(|it| resolved(&start, &items, it))
                    .map(|it| LineItem::Row(id, it))
            } else {
                Some(LineItem::Value(id))
            };
            let Some(item) = item else { break };
            next.extend(ending(item.clone(), 0));
            items.push(item);
            start.cost += u32::from(!goes_on);
        }
        next
    }

    /// Tagged lines, if the statement has the form of each. It may have more than the samples show.
    fn queries(
        &self,
        start: &CandidateFormat<'a>,
        count: &DraftCount,
        cost: u32,
    ) -> Option<CandidateFormat<'a>> {
        let (mut widths, _) = start.widths(count)?;
        let is_digit = |tag: &str| tag.parse::<u8>().is_ok();
        if widths.keys().all(|tag| is_digit(tag)) {
            for form in self.forms.iter().filter(|form| form.is_first && is_digit(&form.tag)) {
                widths.entry(&form.tag).or_insert(form.fields.len() + 1);
            }
        }
        let mut fields = vec![];
        for (&tag, &width) in widths.iter().filter(|&(_, &width)| width > 1) {
            let forms =
                self.forms.iter().filter(|it| it.tag == tag && it.fields.len() + 1 == width);
            fields.extend(&forms.min_by_key(|form| !form.is_first)?.fields);
        }
        (widths.len() > 1 && !fields.is_empty()).then_some(())?;
        let mut longer = start.with_tags(count, widths, cost)?;
        longer.named.extend((start.fields..).zip(fields));
        Some(longer)
    }
}

/// A count in terms of the fields in view, and of the `items` so far on this line.
fn resolved(candidate: &CandidateFormat, items: &[LineItem], count: &Math) -> Option<FieldFormula> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        candidate.named.iter().rev().filter(|it| is_it(&it.1.name)).find_map(|&(id, _)| {
            let item = candidate.visible().chain(items).find(|item| item.fields() == [id])?;
            Some(StatedFormula::Name(if item.is_single() {
                FieldReference::Value(id)
            } else {
                FieldReference::Item(id)
            }))
        })
    };
    let of_name = |name: &str| {
        find(&|own| own == name).or_else(|| find(&|own| own.eq_ignore_ascii_case(name)))
    };
    count.resolved(&|symbol| symbol.meaning(of_name))
}
