//! The passes that simplify words and texts.

use rustc_hash::FxHashMap;

use super::cuts::pieces;
use super::edit::Edit;
use super::field_value::FieldValue;
use super::numbers::SINGLE_VALUES;
use super::shrinker::Shrinker;
use super::words::{rename, shorter_words, smaller_integers};
use crate::diagnostic::Result;
use crate::plan::constraint::Graph;
use crate::plan::{FieldId, FieldKind, Term};
use crate::values::Column;

/// How many of a field's words are offered as names.
const NAMES: usize = 20;

pub fn shorten_strings(shrinker: &mut Shrinker) -> Result<()> {
    for (id, field) in shrinker.plan.fields.iter_enumerated() {
        let mut at = 0;
        while field.is_string() && has_work_at(shrinker, id, at) {
            if !shorten(shrinker, id, at)? {
                at += 1;
            }
        }
    }
    Ok(())
}

/// Sets stretches of each word to the first letter of its alphabet.
pub fn flatten_words(shrinker: &mut Shrinker) -> Result<()> {
    for (id, field) in shrinker.plan.fields.iter_enumerated() {
        let FieldKind::Word(Some(alphabet)) = &field.kind else { continue };
        let mut at = 0;
        while has_work_at(shrinker, id, at) {
            flatten_word(shrinker, id, at, alphabet.letters[0].into())?;
            at += 1;
        }
    }
    Ok(())
}

fn has_work_at(shrinker: &Shrinker, id: FieldId, at: usize) -> bool {
    shrinker.timeout.is_none() && at < shrinker.column(id).len().min(SINGLE_VALUES)
}

fn flatten_word(shrinker: &mut Shrinker, id: FieldId, at: usize, letter: char) -> Result<()> {
    let mut letters: Vec<_> = shrinker.column(id).text(at).chars().collect();
    for count in [1, 4, 16, SINGLE_VALUES] {
        for piece in pieces(letters.len(), count) {
            let mut plainer = letters.clone();
            plainer[piece].fill(letter);
            let change = |field, index| {
                (field == id && index == at).then(|| FieldValue::String(plainer.iter().collect()))
            };
            if plainer != letters && shrinker.attempt(&Edit::Change(&change))? {
                letters = plainer;
            }
        }
    }
    Ok(())
}

/// Tries shorter forms of a string. The name of a node, or a word that texts use, is renamed throughout.
fn shorten(shrinker: &mut Shrinker, id: FieldId, at: usize) -> Result<bool> {
    let fields = &shrinker.plan.fields;
    let old = shrinker.column(id).text(at).to_owned();
    let candidates = match fields[id].language() {
        // A line of prose need not be a whole of its language, so it may also lose any piece.
        Some(language) if language.is_prose() => {
            [language.simplify(&old, &[]), shorter_words(&old)].concat()
        }
        Some(language) => language.simplify(&old, &words_before(shrinker, id)),
        None if matches!(fields[id].kind, FieldKind::BigInt) => smaller_integers(&old),
        None => shorter_words(&old),
    };
    let length_field = length_field(shrinker, id);
    let texts: FxHashMap<_, _> = fields
        .indices()
        .filter(|&other| other != id && fields[other].language().is_some())
        .filter(|_| fields[id].language().is_none())
        .map(|other| (other, shrinker.column(other).clone()))
        .collect();
    let nodes = node_columns(shrinker, id);
    for new in candidates {
        let change = |field, index| match texts.get(&field) {
            Some(column) => Some(FieldValue::String(rename(column.text(index), &old, &new))),
            None if nodes.get(&field).is_some_and(|column| column.text(index) == old) => {
                Some(FieldValue::String(new.clone()))
            }
            None if Some(field) == length_field && index == at => {
                Some(FieldValue::Number(new.chars().count() as i128))
            }
            None => (field == id && index == at).then(|| FieldValue::String(new.clone())),
        };
        if shrinker.attempt(&Edit::Change(&change))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// If the field names the nodes of a graph, the values of all fields that do.
fn node_columns(shrinker: &Shrinker, id: FieldId) -> FxHashMap<FieldId, Column> {
    let graphs = shrinker.generator.analysis.facts.graphs().map(Graph::node_fields);
    let fields = graphs.filter(|fields| fields.contains(&id)).flatten();
    fields.map(|field| (field, shrinker.column(field).clone())).collect()
}

/// The field that says how long each of these strings is, if one does.
fn length_field(shrinker: &Shrinker, id: FieldId) -> Option<FieldId> {
    let limits = &shrinker.generator.analysis.facts.fields[id].limits;
    let (min, max) = limits.min.as_ref().zip(limits.max.as_ref())?;
    let Term::Field(length) = min.term else { return None };
    (min.term == max.term && shrinker.column(length).len() == shrinker.column(id).len())
        .then_some(length)
}

/// Some of the words that a text may use as names.
fn words_before<'a>(shrinker: &'a Shrinker, id: FieldId) -> Vec<&'a str> {
    let mut words = vec![];
    for (field, column) in
        shrinker.plan.fields.iter().zip(&shrinker.best.values.columns).take(id.index())
    {
        if let FieldKind::Word(_) = field.kind {
            words.extend((0..column.len().min(NAMES)).map(|at| column.text(at)));
        }
    }
    words
}
