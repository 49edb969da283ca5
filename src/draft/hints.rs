//! The words of a sentence that hint at the format.

use pest::iterators::Pair;

use super::form_slots::word_number;
use super::notation::{Math, Rule, Symbol, amount, parse};
use crate::number_words::number_of;

pub enum Hint {
    /// A name, or any other word.
    Symbol(Symbol),
    Dots,
    /// How many there are of the next noun.
    Quantity(Math),
    Noun {
        kind: Noun,
        is_plural: bool,
        /// Its place among the words of its sentence.
        word: usize,
    },
    /// The names in a limit.
    Limit(Vec<Symbol>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Noun {
    Number,
    String,
    Letter,
    /// A noun that does not tell the type of its values.
    Thing,
    Line,
}

pub fn hints(text: &str) -> Vec<Hint> {
    parse(Rule::hints, text).into_iter().flatten().filter_map(hint).collect()
}

impl Hint {
    pub fn symbol(&self) -> Option<&Symbol> {
        if let Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    pub fn is_word(&self, words: &[&str]) -> bool {
        self.symbol().is_some_and(|it| words.iter().any(|word| it.name.eq_ignore_ascii_case(word)))
    }

    /// The names in its limit.
    pub fn names(&self) -> Vec<&Symbol> {
        if let Self::Limit(names) = self { names.iter().collect() } else { vec![] }
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the other rules are parts of these")]
fn hint(pair: Pair<Rule>) -> Option<Hint> {
    let word = word_number(&pair.get_input()[..pair.as_span().start()]);
    let noun = |kind| Hint::Noun { kind, is_plural: pair.as_str().ends_with('s'), word };
    Some(match pair.as_rule() {
        Rule::symbol => Hint::Symbol(Symbol::of(pair)),
        Rule::dots => Hint::Dots,
        Rule::quantity => {
            let inner = pair.into_inner().next()?;
            // "A" and "single" are 1.
            let numeral = Math::Number(number_of(inner.as_str()).parse().unwrap_or(1));
            Hint::Quantity(if inner.as_rule() == Rule::numeral { numeral } else { amount(inner)? })
        }
        Rule::numbers => noun(Noun::Number),
        Rule::strings => noun(Noun::String),
        Rule::letters => noun(Noun::Letter),
        Rule::things => noun(Noun::Thing),
        Rule::lines => noun(Noun::Line),
        Rule::chain | Rule::limit => {
            let symbols = pair.into_inner().flatten().filter(|it| it.as_rule() == Rule::symbol);
            Hint::Limit(symbols.map(Symbol::of).collect())
        }
        _ => return None,
    })
}
