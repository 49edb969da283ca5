//! Reads what stands in the slots of a statement's templates.

use rustc_hash::{FxHashMap, FxHashSet};

use super::chain::leading_chain;
use super::notation::{Math, Rule, Symbol, amount, is_placeholder, parse};
use crate::diagnostic::Result;
use crate::number_words::NUMBER_WORDS;
use crate::template::{Lexicon, SentenceToken, SlotKind, SlotReader, tokens};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FormSlot {
    Amount,
    Term,
    Chain,
    Form,
    Letter,
    Words,
    Placeholder,
    Here,
}

impl SlotKind for FormSlot {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("amount", Self::Amount),
            ("term", Self::Term),
            ("chain", Self::Chain),
            ("form", Self::Form),
            ("letter", Self::Letter),
            ("words", Self::Words),
            ("placeholder", Self::Placeholder),
            ("here", Self::Here),
        ]
        .into_iter()
    }
}

pub struct KnownWords {
    pub lexicon: Lexicon,
    /// The words of the lexicon that may stand in a description.
    plain: FxHashSet<String>,
}

impl KnownWords {
    pub fn new(plain: &str, loaded: &str) -> Self {
        let mut lexicon = Lexicon::default();
        for word in loaded.split_whitespace() {
            lexicon.add(word);
        }
        Self { lexicon, plain: plain.split_whitespace().map(String::from).collect() }
    }

    pub fn tokens(&self, text: &str) -> Vec<SentenceToken> {
        let small = text.to_ascii_lowercase();
        let word = |span| self.lexicon.get(&small[span]).map(|known| known.id);
        tokens(text).map(|span| SentenceToken { word: word(span.clone()), span }).collect()
    }

    /// Whether a formula has an English word where a name should be.
    fn has_word(&self, formula: &Math) -> bool {
        formula.names().into_iter().any(|Symbol { name, subscript }| {
            let is_word = name.len() > 1 && name.bytes().skip(1).all(|it| it.is_ascii_lowercase());
            is_word && subscript.is_empty() && self.lexicon.get(&name.to_lowercase()).is_some()
        })
    }

    fn is_plain(&self, word: &str) -> bool {
        let small = word.to_lowercase();
        let is_spelled = word.chars().all(|it| it.is_alphabetic() || "-'".contains(it));
        let is_new =
            is_spelled && word.chars().nth(1).is_some() && self.lexicon.get(&small).is_none();
        is_new && !NUMBER_WORDS.contains(&&*small) || self.plain.contains(word) || word == "'s"
    }
}

/// The token after a slot, and what it holds. Some slots only take up words.
type FormMatch = (usize, Option<Math>);

pub struct FormSlots<'a> {
    vocabulary: &'a KnownWords,
    text: &'a str,
    tokens: &'a [SentenceToken],
    known: FxHashMap<(FormSlot, usize), Option<FormMatch>>,
}

impl SlotReader for FormSlots<'_> {
    type Slot = FormSlot;
    type Filling = Option<Math>;

    fn read(&mut self, slot: FormSlot, at: usize) -> Result<Option<FormMatch>> {
        if !self.known.contains_key(&(slot, at)) {
            self.known.insert((slot, at), self.find(slot, at));
        }
        Ok(self.known[&(slot, at)].clone())
    }

    fn is_understood(_: FormSlot) -> bool {
        true
    }
}

impl<'a> FormSlots<'a> {
    pub fn new(vocabulary: &'a KnownWords, text: &'a str, tokens: &'a [SentenceToken]) -> Self {
        Self { vocabulary, text, tokens, known: FxHashMap::default() }
    }

    fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    fn find(&self, slot: FormSlot, at: usize) -> Option<FormMatch> {
        let start = self.tokens[at].span.start;
        let (before, rest) = self.text.split_at(start);
        let word = self.word(at);
        let (length, value) = match slot {
            FormSlot::Here => return Some((at, Some(Math::Number(word_number(before) as i128)))),
            FormSlot::Words => {
                let is_plain = |&at: &usize| {
                    self.vocabulary.is_plain(self.word(at)) && self.word(at + 1) != "_"
                };
                return (at..).take_while(is_plain).last().map(|last| (last + 1, None));
            }
            FormSlot::Amount | FormSlot::Term
                if let Some(number) =
                    NUMBER_WORDS.iter().position(|it| it.eq_ignore_ascii_case(word)) =>
            {
                (word.len(), Some(Math::Number(number as i128)))
            }
            FormSlot::Amount => self.parsed(Rule::amount, rest)?,
            FormSlot::Term => self.parsed(Rule::term, rest)?,
            FormSlot::Letter if word.len() == 1 && word.starts_with(char::is_alphanumeric) => {
                (1, Some(Math::Text(word.into())))
            }
            FormSlot::Letter => self.parsed(Rule::literal, rest)?,
            FormSlot::Chain => {
                let (length, claim) = leading_chain(rest, &|it| self.vocabulary.has_word(it))?;
                (length, Some(claim))
            }
            FormSlot::Form => {
                let form = parse(Rule::form, rest)?.next()?;
                let is_closed = rest.starts_with('`') && form.as_str().matches('`').count() == 1;
                let length = form.as_span().end() + usize::from(is_closed);
                let mut parts = form.into_inner().filter(|it| it.as_rule() != Rule::numeral);
                let tag = Math::Text(parts.next()?.as_str().into());
                let names = parts.map(|it| Math::Name(Symbol::of(it)));
                (length, Some(Math::call("variant", [tag].into_iter().chain(names))))
            }
            FormSlot::Placeholder => {
                let symbol = parse(Rule::symbol, rest)?.next()?;
                let length = symbol.as_span().end();
                let symbol = Symbol::of(symbol);
                (is_placeholder(&symbol.name) && symbol.has_subscript())
                    .then_some((length, None))?
            }
        };
        let last = self.tokens.binary_search_by_key(&(start + length), |it| it.span.end).ok()?;
        Some((last + 1, value))
    }

    /// The length and the value of what a rule finds at the start of the text.
    fn parsed(&self, rule: Rule, text: &str) -> Option<(usize, Option<Math>)> {
        let pair = parse(rule, text)?.next()?;
        let is_quoted = pair.as_span().start() > 0;
        let length = pair.as_span().end() + usize::from(is_quoted);
        amount(pair).filter(|it| !self.vocabulary.has_word(it)).map(|it| (length, Some(it)))
    }
}

/// The place in its sentence of the word that follows this text.
pub fn word_number(before: &str) -> usize {
    before.matches(' ').count()
}
