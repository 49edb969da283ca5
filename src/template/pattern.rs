//! The syntax of a template: words, alternatives, optional parts, phrases and slots.

use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use super::lexicon::{Lexicon, WordId, tokens};
use crate::diagnostic::{Diagnostic, Result, quoted};

const MAX_BRACKETS: usize = 50;
const ESCAPE_HELP: &str = "for the mark itself, put `\\` before it";

pub enum WordPattern<S> {
    /// Any one of these.
    Words(Vec<WordId>),
    Sequence(Vec<Self>),
    Choice(Vec<Self>),
    Optional(Box<Self>),
    Repeat(Box<Self>),
    /// Matches no text, where the pattern comes next or, if not `is_wanted`, where it does not.
    Lookahead {
        pattern: Box<Self>,
        is_wanted: bool,
    },
    /// By its number among the phrases.
    Phrase(usize),
    Slot {
        label: Arc<str>,
        slot: S,
    },
}

/// The types of slot that a language's templates have.
pub trait SlotKind: Copy {
    /// Each with its name in a template.
    fn all() -> impl Iterator<Item = (&'static str, Self)>;
}

pub struct PatternParser<'a> {
    text: &'a str,
    tokens: Peekable<vec::IntoIter<Range<usize>>>,
    phrases: &'a [&'a str],
    lexicon: &'a mut Lexicon,
}

impl<'a> PatternParser<'a> {
    /// The alternatives of a whole template, whose words it adds to the lexicon.
    pub fn parse<S: SlotKind>(
        text: &'a str,
        phrases: &'a [&'a str],
        lexicon: &'a mut Lexicon,
    ) -> Result<Vec<WordPattern<S>>> {
        let tokens = Vec::from_iter(tokens(text)).into_iter().peekable();
        let mut parser = Self { text, tokens, phrases, lexicon };
        let alternatives = parser.alternatives(0)?;
        match parser.tokens.next() {
            Some(span) => Err(parser.misplaced(span)),
            None => Ok(alternatives),
        }
    }

    fn alternatives<S: SlotKind>(&mut self, depth: usize) -> Result<Vec<WordPattern<S>>> {
        let mut alternatives = vec![self.sequence(depth)?];
        while self.takes("|") {
            alternatives.push(self.sequence(depth)?);
        }
        Ok(alternatives)
    }

    fn sequence<S: SlotKind>(&mut self, depth: usize) -> Result<WordPattern<S>> {
        let mut parts = vec![self.part(depth)?];
        while self.peek().is_some_and(|next| !["|", ")", "]"].contains(&next)) {
            parts.push(self.part(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { WordPattern::Sequence(parts) })
    }

    fn part<S: SlotKind>(&mut self, depth: usize) -> Result<WordPattern<S>> {
        if depth > MAX_BRACKETS {
            return Err(Diagnostic::usage("this template is nested too deep"));
        }
        if self.takes("(") {
            self.bracketed(depth, ")")
        } else if self.takes("[") {
            let inside = Box::new(self.bracketed(depth, "]")?);
            Ok(if self.takes("*") {
                WordPattern::Repeat(inside)
            } else {
                WordPattern::Optional(inside)
            })
        } else if let Some(mark @ ("~" | "&")) = self.peek() {
            self.tokens.next();
            let pattern = Box::new(self.part(depth + 1)?);
            Ok(WordPattern::Lookahead { pattern, is_wanted: mark == "&" })
        } else if self.takes("<") {
            self.phrase()
        } else if self.takes("{") {
            self.slot()
        } else {
            let mut words = vec![self.word()?];
            while self.takes("/") {
                words.push(self.word()?);
            }
            Ok(WordPattern::Words(words))
        }
    }

    fn bracketed<S: SlotKind>(&mut self, depth: usize, closer: &str) -> Result<WordPattern<S>> {
        let mut alternatives = self.alternatives(depth + 1)?;
        self.up_to(closer, |inside| inside.is_empty())?;
        Ok(match alternatives.len() {
            1 => alternatives.remove(0),
            _ => WordPattern::Choice(alternatives),
        })
    }

    fn phrase<S: SlotKind>(&mut self) -> Result<WordPattern<S>> {
        let span = self.up_to(">", |_| true)?;
        let name = &self.text[span.clone()];
        let number = self.phrases.iter().position(|&known| known == name).ok_or_else(|| {
            let error = Diagnostic::usage(format!("there is no phrase {}", quoted(name)));
            error.spanning(span).suggest(name, self.phrases.iter().copied())
        })?;
        Ok(WordPattern::Phrase(number))
    }

    fn slot<S: SlotKind>(&mut self) -> Result<WordPattern<S>> {
        let span = self.up_to("}", |_| true)?;
        let inside = &self.text[span.clone()];
        let (label, name) = inside.split_once(':').unwrap_or(("", inside));
        let name = name.trim();
        let (_, slot) = S::all().find(|&(known, _)| known == name).ok_or_else(|| {
            let error = Diagnostic::usage(format!("there is no type of slot {}", quoted(name)));
            error.spanning(span).suggest(name, S::all().map(|(known, _)| known))
        })?;
        Ok(WordPattern::Slot { label: label.trim().into(), slot })
    }

    fn word(&mut self) -> Result<WordId> {
        let is_escaped = self.takes("\\");
        let Some(span) = self.tokens.next() else {
            return Err(Diagnostic::usage("this template ends where a word should follow"));
        };
        let word = &self.text[span.clone()];
        if !is_escaped && "()[]<>{}|/*".contains(word) {
            return Err(self.misplaced(span));
        }
        Ok(self.lexicon.add(word).id)
    }

    /// Passes `closer`, and gives the span before it.
    fn up_to(&mut self, closer: &str, is_allowed: fn(&str) -> bool) -> Result<Range<usize>> {
        let start = self.tokens.peek().map_or(self.text.len(), |span| span.start);
        let end = self.tokens.find(|span| &self.text[span.clone()] == closer);
        let span = end.map(|end| start..end.start);
        span.filter(|span| is_allowed(&self.text[span.clone()]))
            .ok_or_else(|| Diagnostic::usage(format!("expected `{closer}`")).spanning(start..start))
    }

    fn peek(&mut self) -> Option<&'a str> {
        self.tokens.peek().map(|span| &self.text[span.clone()])
    }

    fn takes(&mut self, mark: &str) -> bool {
        self.tokens.next_if(|span| &self.text[span.clone()] == mark).is_some()
    }

    fn misplaced(&self, span: Range<usize>) -> Diagnostic {
        let message = format!("{} cannot stand here", quoted(&self.text[span.clone()]));
        Diagnostic::usage(message).spanning(span).help(ESCAPE_HELP)
    }
}

impl<S> WordPattern<S> {
    /// The patterns directly inside it.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Sequence(parts) | Self::Choice(parts) => parts,
            Self::Optional(pattern) | Self::Repeat(pattern) | Self::Lookahead { pattern, .. } => {
                std::slice::from_ref(pattern)
            }
            Self::Words(_) | Self::Phrase(_) | Self::Slot { .. } => &[],
        }
    }
}
