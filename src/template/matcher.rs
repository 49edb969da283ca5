//! Finds every way in which templates match a whole sentence.

use std::ops::Range;
use std::sync::Arc;

use super::lexicon::WordId;
use super::pattern::{SlotKind, WordPattern};
use super::phrase_book::{PhraseBook, TemplateId};
use crate::diagnostic::{Diagnostic, Result};

/// The work on one sentence, and the stack that it takes, are bounded.
const MAX_STEPS: usize = 1_000_000;
const MAX_DEPTH: usize = 1500;

pub struct SentenceToken {
    pub span: Range<usize>,
    pub word: Option<WordId>,
}

/// Reads what stands in a language's slots.
pub trait SlotReader {
    type Slot: SlotKind;
    type Filling;

    /// The token after a slot that starts at the token `at`, and what it holds.
    fn read(&mut self, slot: Self::Slot, at: usize) -> Result<Option<(usize, Self::Filling)>>;

    /// Whether words that fill the slot count as understood, even if the sentence then fails.
    fn is_understood(slot: Self::Slot) -> bool;
}

/// What has been matched. A kind is an `Open`, its slots and inner kinds, and a `Close`.
pub enum MatchEvent<'a, R: SlotReader> {
    Open { template: TemplateId, at: usize },
    Slot { label: &'a Arc<str>, slot: R::Slot, tokens: Range<usize>, filling: R::Filling },
    Close { at: usize },
}

/// Goes on with the rest of the sentence, from a token.
type Continuation<'c, 'a, R> = &'c mut dyn FnMut(&mut Matcher<'a, R>, usize);

pub struct Matcher<'a, R: SlotReader> {
    book: &'a PhraseBook<R::Slot>,
    tokens: &'a [SentenceToken],
    slots: R,
    events: Vec<MatchEvent<'a, R>>,
    /// The first token that no template got past.
    pub furthest: usize,
    steps: usize,
    depth: usize,
    failure: Option<Diagnostic>,
}

pub fn too_many_parts() -> Diagnostic {
    Diagnostic::limit("this sentence has too many parts to be read").help("split it into several")
}

/// The part of a sentence that some of its tokens cover.
pub fn span_of(all: &[SentenceToken], tokens: Range<usize>) -> Range<usize> {
    let end = tokens.end.checked_sub(1).map_or(0, |last| all[last].span.end);
    all.get(tokens.start).map_or(end, |first| first.span.start.min(end))..end
}

impl<'a, R: SlotReader> Matcher<'a, R> {
    pub fn new(book: &'a PhraseBook<R::Slot>, tokens: &'a [SentenceToken], slots: R) -> Self {
        Self { book, tokens, slots, events: vec![], furthest: 0, steps: 0, depth: 0, failure: None }
    }

    /// Calls `found` for each way in which a phrase matches the whole sentence, until it fails.
    pub fn whole(
        &mut self,
        phrase: usize,
        mut found: impl FnMut(&[MatchEvent<'a, R>]) -> Result<()>,
    ) -> Result<()> {
        self.phrase(phrase, 0, &mut |matcher, at| {
            if at == matcher.tokens.len() && matcher.failure.is_none() {
                matcher.failure = found(&matcher.events).err();
            }
        });
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Calls `found` for each way in which a phrase matches some of the sentence's tokens.
    pub fn anywhere(
        &mut self,
        phrase: usize,
        mut found: impl FnMut(&[MatchEvent<'a, R>], Range<usize>),
    ) {
        for at in 0..self.tokens.len() {
            self.phrase(phrase, at, &mut |matcher, end| found(&matcher.events, at..end));
        }
    }

    /// Calls `then` for each way in which a pattern matches from the token `at`.
    fn walk(
        &mut self,
        pattern: &'a WordPattern<R::Slot>,
        at: usize,
        then: Continuation<'_, 'a, R>,
    ) {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH {
            self.failure.get_or_insert_with(too_many_parts);
        }
        if self.failure.is_some() {
            return;
        }
        self.depth += 1;
        match pattern {
            WordPattern::Words(words) => {
                if self.word(at).is_some_and(|word| words.contains(&word)) {
                    self.furthest = self.furthest.max(at + 1);
                    then(self, at + 1);
                }
            }
            WordPattern::Sequence(parts) => self.sequence(parts, at, then),
            WordPattern::Choice(parts) => parts.iter().for_each(|part| self.walk(part, at, then)),
            WordPattern::Optional(inner) => {
                self.walk(inner, at, then);
                then(self, at);
            }
            WordPattern::Repeat(inner) => {
                then(self, at);
                self.walk(inner, at, &mut |matcher, next| {
                    if next > at {
                        matcher.walk(pattern, next, then);
                    }
                });
            }
            WordPattern::Lookahead { pattern, is_wanted } => {
                let mut is_next = false;
                self.walk(pattern, at, &mut |_, _| is_next = true);
                if is_next == *is_wanted {
                    then(self, at);
                }
            }
            WordPattern::Phrase(phrase) => self.phrase(*phrase, at, then),
            WordPattern::Slot { label, slot } => self.slot(label, *slot, at, then),
        }
        self.depth -= 1;
    }

    fn sequence(
        &mut self,
        parts: &'a [WordPattern<R::Slot>],
        at: usize,
        then: Continuation<'_, 'a, R>,
    ) {
        match parts {
            [] => then(self, at),
            [last] => self.walk(last, at, then),
            [first, rest @ ..] => {
                self.walk(first, at, &mut |matcher, next| matcher.sequence(rest, next, then));
            }
        }
    }

    fn phrase(&mut self, number: usize, at: usize, then: Continuation<'_, 'a, R>) {
        let phrase = &self.book.phrases[number];
        let starting = self.word(at).and_then(|word| phrase.by_first_word.get(&word));
        for &template in starting.into_iter().flatten().chain(&phrase.open) {
            let pattern = &phrase.templates[template].pattern;
            if number >= self.book.kinds {
                self.walk(pattern, at, then);
                continue;
            }
            self.events.push(MatchEvent::Open { template: (number, template), at });
            self.walk(pattern, at, &mut |matcher, next| {
                matcher.events.push(MatchEvent::Close { at: next });
                then(matcher, next);
                matcher.events.pop();
            });
            self.events.pop();
        }
    }

    fn slot(
        &mut self,
        label: &'a Arc<str>,
        slot: R::Slot,
        at: usize,
        then: Continuation<'_, 'a, R>,
    ) {
        if at == self.tokens.len() {
            return;
        }
        let (end, filling) = match self.slots.read(slot, at) {
            Ok(Some(found)) => found,
            Ok(None) => return,
            Err(error) => return self.failure = Some(error),
        };
        if R::is_understood(slot) {
            self.furthest = self.furthest.max(end);
        }
        self.events.push(MatchEvent::Slot { label, slot, tokens: at..end, filling });
        then(self, end);
        self.events.pop();
    }

    fn word(&self, at: usize) -> Option<WordId> {
        self.tokens.get(at)?.word
    }
}
