//! Chooses one word or line of text.

use std::hash::{Hash, Hasher};

use super::motifs::repeats::repeat_letters;
use super::numbers::{choose, hash_of_others, room};
use super::proposer::Proposer;
use super::room::Room;
use crate::analysis::Interval;
use crate::generate::distribution::{Distribution, uniform};
use crate::generate::request::Aim;
use crate::generate::state::State;
use crate::generate::words::{BigRange, StringSampler};
use crate::plan::{FieldId, FieldKind, canonical_big};
use crate::syntax::Language;

const ATTEMPTS: usize = 100;

/// Leaves a string that fits in `state.scratch`, and gives its length.
pub fn choose_string(
    state: &mut State,
    proposer: &impl Proposer,
    id: FieldId,
    mut proposal: Option<&str>,
) -> Option<i128> {
    let overrides = &state.strategy.overrides;
    if let Some(fixed) = &overrides.strings[id] {
        return Some(keep(state, fixed));
    }
    let mut room = room(state, proposer, id);
    let big_range = match state.plan.fields[id].kind {
        FieldKind::BigInt => Some(narrow_to_big_range(state, id, &mut room)?),
        FieldKind::Number(_)
        | FieldKind::Char(_)
        | FieldKind::Word(_)
        | FieldKind::Choice(_)
        | FieldKind::Text(_) => None,
    };
    for attempt in 0..ATTEMPTS {
        let proposed = proposal.take();
        let mut wanted = proposed.map(|text| text.chars().count() as i128);
        // Short strings soon run out, so later attempts are longer. A grammar's line that has
        // failed says nothing of its length, so that is first tried again.
        let is_patient = state.plan.fields[id].language().is_some() && attempt < ATTEMPTS / 2;
        if attempt > 0 && !is_patient && !room.share.is_empty() {
            let mut lengths = room.share.range;
            lengths.max = lengths.max.min(lengths.min + attempt as i128);
            wanted = Some(uniform(state.random, lengths));
        }
        // The longest `bigint` is often the limit itself, which leaves a later one no room above it.
        if big_range.is_some()
            && wanted.is_none()
            && state.work.is_retrying()
            && !room.share.is_empty()
        {
            let longest = proposer.any_number(state, id, &room).max(room.share.range.min);
            wanted = Some(uniform(state.random, Interval::new(room.share.range.min, longest)));
        }
        let length = choose(state, proposer, id, &mut room, wanted)? as usize;
        let field = &state.plan.fields[id];
        let letters =
            if attempt == 0 { proposer.letters(state, id) } else { Distribution::Uniform };
        let found = match (&state.strategy.strings[id], field.language()) {
            (Some(sampler), _) => plain(state, proposer, id, sampler, length, proposed, letters),
            (None, Some(language)) => in_language(state, id, language, length, proposed),
            (None, None) => bigint(state, id, big_range.as_ref()?, length, proposed, letters),
        };
        let is_measured = field.is_named || !state.analysis.facts.fields[id].sums.is_empty();
        if let Some(found) = found
            && room.allowed.range.contains(found)
            && (found == length as i128 || !is_measured)
            && claim_with_others(state, id)
        {
            return Some(found);
        }
    }
    None
}

fn keep(state: &mut State, text: &str) -> i128 {
    state.scratch.clear();
    state.scratch.extend_from_slice(text.as_bytes());
    text.chars().count() as i128
}

fn plain(
    state: &mut State,
    proposer: &impl Proposer,
    id: FieldId,
    sampler: &StringSampler,
    length: usize,
    proposal: Option<&str>,
    letters: Distribution,
) -> Option<i128> {
    let is_distinct = state.analysis.facts.fields[id].is_distinct;
    let resized: Option<String> = proposal.map(|text| text.chars().cycle().take(length).collect());
    if let Some(text) = resized.filter(|text| sampler.allows(text)) {
        let is_new = !is_distinct || state.lists[id].strings_mut().claim(text.as_bytes());
        return is_new.then(|| keep(state, &text));
    }
    state.scratch.clear();
    let is_drawn = if is_distinct {
        proposer.unused_string(state, id, sampler, length, letters)
    } else {
        sampler.draw(state.random, length, letters, &mut state.scratch)
    };
    if is_drawn && !is_distinct {
        repeat_letters(state, id, sampler);
    }
    is_drawn.then_some(length as i128)
}

/// The values that a `bigint` may have next, if any. The room keeps only their lengths.
fn narrow_to_big_range<'a>(
    state: &State<'a>,
    id: FieldId,
    room: &mut Room,
) -> Option<BigRange<'a>> {
    let index = state.scope.tracks[id].listed;
    let bounds = &state.strategy.big_bounds[id];
    let range = BigRange::of(&state.analysis.facts.fields[id]).bounded(bounds, &state.scope, index);
    room.allowed = room.allowed.within(range.lengths());
    let share = room.share.within(range.lengths());
    room.share = if share.is_empty() { room.allowed } else { share };
    (!range.is_empty()).then_some(range)
}

fn bigint(
    state: &mut State,
    id: FieldId,
    range: &BigRange,
    length: usize,
    proposal: Option<&str>,
    letters: Distribution,
) -> Option<i128> {
    let facts = &state.analysis.facts.fields[id];
    let proposed = proposal.and_then(|text| canonical_big(text.as_bytes()));
    let is_first = state.scope.values.columns[id].len() == 0;
    let seeks_end = is_first && state.scale.aim == Aim::Limit && !state.work.is_retrying();
    state.scratch = proposed
        .filter(|text| range.contains(text))
        .or_else(|| range.draw(state.random, length, letters, seeks_end))?;
    let is_new = !facts.is_distinct || state.lists[id].strings_mut().claim(&state.scratch);
    is_new.then_some(state.scratch.len() as i128)
}

/// A line may use the words of the latest list before it as names.
fn in_language(
    state: &mut State,
    id: FieldId,
    language: &dyn Language,
    length: usize,
    proposal: Option<&str>,
) -> Option<i128> {
    let line = match proposal {
        Some(line) => line.into(),
        None => {
            let columns = &state.scope.values.columns;
            let has_names = |&other: &FieldId| {
                let is_word = matches!(state.plan.fields[other].kind, FieldKind::Word(_));
                other < id && is_word && columns[other].len() > 0
            };
            let names: Vec<_> = match state.plan.fields.indices().rfind(has_names) {
                Some(other) => state.scope.list(other).map(|at| columns[other].text(at)).collect(),
                None => vec![],
            };
            language.invent(state.random, &names, length)?
        }
    };
    let is_distinct = state.analysis.facts.fields[id].is_distinct;
    (!is_distinct || state.lists[id].strings_mut().claim(line.as_bytes()))
        .then(|| keep(state, &line))
}

/// Claims the string, if it must be distinct together with other fields.
fn claim_with_others(state: &mut State, id: FieldId) -> bool {
    let Some(fields @ [_, _, ..]) = state.analysis.facts.fields[id].distinct_with else {
        return true;
    };
    let mut item = hash_of_others(state, id, fields);
    state.scratch.hash(&mut item);
    state.lists[id].claim(item.finish())
}
