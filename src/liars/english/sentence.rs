//! One sentence, with its readings and its place in the puzzle.

use std::ops::Range;
use std::rc::Rc;

use super::language::EnglishLanguage;
use super::plain_text::{LineMarker, PlainLine, PlainText};
use super::reading::{Clause, Reading, has_kind};
use super::slots;
use super::templates::ClauseKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::check_length;
use crate::template::{SentenceToken, tokens};

/// All that follows from a sentence's words alone, whatever puzzle it is in.
pub struct SentenceText {
    pub typed: String,
    /// The same with the language's own words in small letters, so that only names have capitals.
    pub text: String,
    pub tokens: Vec<SentenceToken>,
    /// An error is past a limit.
    pub readings: Result<Vec<Reading>>,
    /// The first token that no template got past.
    pub stop: usize,
}

#[derive(Clone)]
pub struct Sentence {
    pub(super) words: Rc<SentenceText>,
    pub(super) plain: Rc<PlainText>,
    /// Where it starts in the plain text of its paragraph.
    pub(super) start: usize,
    /// Where that paragraph starts in the text of the puzzle.
    pub(super) offset: usize,
}

impl SentenceText {
    pub fn read(language: &EnglishLanguage, typed: &str) -> Self {
        let mut small = typed.to_ascii_lowercase();
        let mut text = typed.to_owned();
        for (at, _) in typed.match_indices(' ') {
            if small[..at].ends_with("truth") && small[at..].starts_with(" teller") {
                small.replace_range(at..=at, "-");
                text.replace_range(at..=at, "-");
            }
        }
        let token = |span: Range<usize>| {
            let word = &small[span.clone()];
            let known = language.lexicon().get(word);
            let is_common = |word| language.lexicon().get(word).is_some_and(|it| !it.may_be_name);
            if known.map_or_else(
                || word.contains('-') && word.split('-').all(is_common),
                |it| !it.may_be_name,
            ) {
                text[span.clone()].make_ascii_lowercase();
            }
            SentenceToken { span, word: known.map(|known| known.id) }
        };
        let tokens: Vec<_> = tokens(&small).map(token).collect();
        let matched = check_length(typed).and_then(|()| slots::readings(language, &text, &tokens));
        let stop = matched.as_ref().map_or(0, |&(_, stop)| stop);
        let readings = matched.map(|(readings, _)| without_needless_titles(readings));
        Self { typed: typed.into(), text, tokens, readings, stop }
    }

    /// A line that starts with `#`, which has one reading with nothing in it.
    pub fn story(typed: &str) -> Self {
        let (typed, text) = (typed.into(), typed.into());
        Self { typed, text, tokens: vec![], readings: Ok(vec![vec![]]), stop: 0 }
    }

    pub fn readings(&self) -> &[Reading] {
        self.readings.as_deref().unwrap_or_default()
    }

    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.readings().iter().flatten()
    }

    pub fn token_texts(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| &self.text[token.span.clone()])
    }
}

/// What follows a heading is its title only if it is nothing else.
fn without_needless_titles(mut readings: Vec<Reading>) -> Vec<Reading> {
    if !readings.iter().all(|reading| has_kind(reading, ClauseKind::Title)) {
        readings.retain(|reading| !has_kind(reading, ClauseKind::Title));
    }
    readings
}

impl Sentence {
    /// The same sentence, in a paragraph that starts at `offset`.
    pub fn moved_to(&self, offset: usize) -> Self {
        Self { offset, ..self.clone() }
    }

    pub fn typed(&self) -> &str {
        &self.words.typed
    }

    /// Whether no template matches it.
    pub fn is_unmatched(&self) -> bool {
        self.words.readings.as_ref().is_ok_and(Vec::is_empty)
    }

    /// Whether it says what holds for every puzzle after it: a role's word, or one of each.
    pub fn is_standing_rule(&self) -> bool {
        let is_rule =
            |it: &Clause| it.kind == ClauseKind::Census || it.definitions().next().is_some();
        self.words.clauses().any(is_rule)
    }

    /// Moves an error's span from the sentence to the puzzle. With no span it marks the whole.
    pub fn place(&self, error: Diagnostic) -> Diagnostic {
        let span = error.span.clone().unwrap_or(0..self.typed().len());
        error.spanning(self.origin(span))
    }

    /// Where it is in the text of the puzzle.
    pub fn span(&self) -> Range<usize> {
        self.origin(0..self.typed().len())
    }

    fn origin(&self, span: Range<usize>) -> Range<usize> {
        let origin = self.plain.origin(self.start + span.start..self.start + span.end);
        self.offset + origin.start..self.offset + origin.end
    }

    /// Whether it starts a line that has a letter for its marker, as options do.
    pub fn is_lettered(&self) -> bool {
        self.marker() == Some(LineMarker::Letter)
    }

    pub(super) fn text(&self, span: Range<usize>) -> &str {
        &self.words.text[span]
    }

    /// The number of the line on which it starts, within its paragraph.
    pub(super) fn line(&self) -> usize {
        self.plain.line_of(self.start)
    }

    /// Whether its first colon ends a line.
    pub(super) fn breaks_after_colon(&self) -> bool {
        let line_of = |at| self.plain.line_of(self.start + at);
        self.typed().find(": ").is_some_and(|at| line_of(at) != line_of(at + ": ".len()))
    }

    /// The marker of the line that it starts, if it starts one.
    pub(super) fn marker(&self) -> Option<LineMarker> {
        let PlainLine { start, marker, .. } = self.plain.lines[self.plain.line_of(self.start)];
        (start == self.start).then_some(marker)
    }
}
