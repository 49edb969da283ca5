//! Words the refusal of a sentence: where reading stopped, and the nearest wording that works.

use super::glossary::Glossary;
use super::reading::{Clause, Reading};
use super::sentence::SentenceText;
use super::templates::ClauseKind;
use crate::diagnostic::{Diagnostic, capitalised, quoted};
use crate::liars::language::{NodeKind, Prose, TraitWord};
use crate::liars::words::plural;
use crate::template::tokens;

pub const WAYS_ON: &str = "reword it, put `#` before a line that is only story, pass over it with \
    `--skip-unknown`, or edit what `--notation` prints and give that to `run puzzle`";
/// Changes to a longer sentence are not tried.
const MAX_MENDED_TOKENS: usize = 60;
const MAX_MENDS_TRIED: usize = 12;

/// The error for a sentence that no template matches.
pub fn unread(glossary: &Glossary, sentence: &SentenceText, is_mended: bool) -> Diagnostic {
    let start = stop(glossary, sentence).and_then(|token| sentence.tokens.get(token));
    let error = match start.map(|token| token.span.clone()) {
        Some(span) => {
            let message =
                format!("cannot read this sentence from {}", quoted(&sentence.typed[span.start..]));
            Diagnostic::input(message).spanning(span)
        }
        None => Diagnostic::input("this sentence is not complete"),
    };
    match is_mended.then(|| mended(glossary, sentence)).flatten() {
        Some(help) => error.help(help),
        None => match nearest_example(glossary, sentence) {
            Some(example) => error.help(format!(
                "the nearest wording that works, which may mean something else, is `{example}`"
            )),
            None => error,
        },
    }
}

/// The token at fault. A slot that fails does not say where, so an unknown word after the stop is likelier.
fn stop(glossary: &Glossary, sentence: &SentenceText) -> Option<usize> {
    let is_unknown = |&token: &usize| is_unknown(glossary, sentence, token);
    (sentence.stop..sentence.tokens.len()).find(is_unknown).or(Some(sentence.stop))
}

fn is_unknown(glossary: &Glossary, sentence: &SentenceText, token: usize) -> bool {
    let word = &sentence.text[sentence.tokens[token].span.clone()];
    sentence.tokens[token].word.is_none()
        && word.starts_with(char::is_lowercase)
        && glossary.roles.find(word).is_none()
}

/// The help that shows the sentence with an unknown word respelled or left out, if it can then be read.
/// A known word or a mark has a sense, and so is never changed.
fn mended(glossary: &Glossary, sentence: &SentenceText) -> Option<String> {
    let count = sentence.tokens.len();
    let token = stop(glossary, sentence).filter(|&token| {
        token < count && count <= MAX_MENDED_TOKENS && is_unknown(glossary, sentence, token)
    })?;
    let (typed, span) = (&sentence.typed, sentence.tokens[token].span.clone());
    let readable = |start: usize, new: &str| {
        let text = capitalised(format!("{}{new}{}", &typed[..start], &typed[span.end..]).trim());
        let words = SentenceText::read(glossary.language, &text);
        // "Nobody." parses, but only as the end of a longer statement.
        let is_cut_off = words
            .clauses()
            .any(|clause| clause.has(NodeKind::Prose(Prose::Trait(TraitWord::Likewise))));
        let is_sound = glossary.sound_readings(&words).is_ok_and(|readings| !readings.is_empty());
        (is_sound && !is_cut_off).then(|| format!("this can be read: `{text}`"))
    };
    let word = &sentence.text[span.clone()];
    let roles: Vec<_> =
        glossary.roles.words.iter().flat_map(|it| [it.noun.clone(), plural(&it.noun)]).collect();
    let known = glossary.language.lexicon().words().chain(roles.iter().map(String::as_str));
    let mut near: Vec<_> = known.filter(|known| strsim::osa_distance(word, known) == 1).collect();
    near.sort_unstable();
    let mut respelled = near.into_iter().take(MAX_MENDS_TRIED);
    respelled.find_map(|near| readable(span.start, near)).or_else(|| {
        let help = readable(typed[..span.start].trim_end().len(), "")?;
        Some(format!("if {} does not matter, {help}", quoted(word)))
    })
}

/// The example that shares the largest part of its words and marks with the sentence.
fn nearest_example<'a>(glossary: &Glossary<'a>, sentence: &SentenceText) -> Option<&'a str> {
    let own: Vec<_> = sentence.token_texts().take(MAX_MENDED_TOKENS).collect();
    let likeness = |example: &&String| {
        let words: Vec<_> = tokens(example).map(|span| &example[span]).collect();
        let shared = words.iter().filter(|word| own.iter().any(|it| it.eq_ignore_ascii_case(word)));
        100 * shared.count() / (words.len() + own.len())
    };
    glossary.language.templates.examples.iter().rev().max_by_key(likeness).map(String::as_str)
}

/// The error for a sentence whose readings do not all mean the same.
pub fn ambiguous(
    glossary: &Glossary,
    sentence: &SentenceText,
    readings: &[&Reading],
) -> Option<Diagnostic> {
    let (first, rest) = readings.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let first = described(glossary, sentence, first);
    let other = rest
        .iter()
        .map(|reading| described(glossary, sentence, reading))
        .find(|other| *other != first)?;
    Some(
        Diagnostic::input("this can be read in two ways")
            .help(format!("either: {first}"))
            .help(format!("or: {other}")),
    )
}

/// All that a reading means, in words.
fn described(glossary: &Glossary, sentence: &SentenceText, reading: &Reading) -> String {
    let describe = |clause: &Clause| {
        let is_idle = clause.kind >= ClauseKind::Heading || clause.kind == ClauseKind::Request;
        let definitions: Vec<_> = clause.definitions().map(|(slot, _)| slot).collect();
        let (kind, slots) = match (is_idle, definitions.is_empty()) {
            (true, true) => return None,
            (true, false) => (ClauseKind::Definition, definitions),
            (false, _) => (clause.kind, clause.slots.iter().collect()),
        };
        let meaning = glossary.language.meaning(clause.template);
        let mut parts = vec![
            kind.name().to_owned() + &meaning.map_or(String::new(), |it| format!(" `{}`", it.text)),
        ];
        for slot in slots {
            let label =
                if slot.label.is_empty() { "of".into() } else { format!("{} =", slot.label) };
            parts.push(format!("{label} `{}`", &sentence.typed[slot.span.clone()]));
        }
        Some(parts.join(", "))
    };
    let clauses: Vec<_> = reading.iter().filter_map(describe).collect();
    if clauses.is_empty() { "only scenery".into() } else { clauses.join("; then ") }
}
