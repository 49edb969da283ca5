//! Runs a grammar: compiled if it is a built-in one, and interpreted otherwise.

use pest::error::Error;
use pest::iterators::{Pair, Pairs, Tokens};
use pest::{RuleType, Token};

use super::failure::{ParseFailure, unreadable};
use super::grammar::Grammar;
use super::grammar_runner::GrammarRunner;
use super::guard::guarded;
use super::rule_match::RuleMatch;

/// Few lines have more rules open at once.
const USUAL_DEPTH: usize = 32;

type Matches<K> = Vec<RuleMatch<K>>;
type ParseOutcome<K> = Result<Matches<K>, ParseFailure>;
/// The kind of each rule, by the rule's number.
type Kinds<K> = [Option<K>];

/// A parser that `pest_derive` wrote, behind functions that hide its type of rules.
pub struct CompiledGrammar<K> {
    /// Each rule's number and name.
    pub rules: fn() -> Vec<(usize, String)>,
    pub parse: fn(&str, &Kinds<K>) -> ParseOutcome<K>,
    /// The matches of none, some or all of the first lines.
    pub parse_batch: fn(&[&str], &Kinds<K>) -> Vec<Matches<K>>,
}

/// Parses a line into the matches of those rules to which a language gives a kind `K`.
pub enum LineParser<K: 'static> {
    Compiled { grammar: &'static CompiledGrammar<K>, kinds: Vec<Option<K>> },
    Interpreted { runner: GrammarRunner, start: &'static str, kinds: Vec<Option<K>> },
}

impl<K: Copy + Send + Sync> LineParser<K> {
    pub fn compiled(
        grammar: &'static CompiledGrammar<K>,
        kind_of: impl Fn(&str) -> Option<K>,
    ) -> Self {
        let mut kinds = vec![];
        for (number, name) in (grammar.rules)() {
            kinds.resize(kinds.len().max(number + 1), None);
            kinds[number] = kind_of(&name);
        }
        Self::Compiled { grammar, kinds }
    }

    pub fn interpreted(
        grammar: &Grammar,
        start: &'static str,
        kind_of: impl Fn(&str) -> Option<K>,
    ) -> Self {
        let kinds: Vec<_> = grammar.rules.iter().map(|rule| kind_of(&rule.name)).collect();
        let runner = GrammarRunner::new(grammar, |rule| kinds[rule].is_some());
        Self::Interpreted { runner, start, kinds }
    }

    pub fn parse(&self, text: &str) -> ParseOutcome<K> {
        match self {
            Self::Compiled { grammar, kinds } => (grammar.parse)(text, kinds),
            Self::Interpreted { runner, start, kinds } => {
                run_line(text, || runner.parse(start, text), |rule| kinds[rule])
            }
        }
    }

    /// The matches of none, some or all of the first `lines`.
    pub fn parse_batch(&self, lines: &[&str]) -> Vec<Matches<K>> {
        match self {
            Self::Compiled { grammar, kinds } => (grammar.parse_batch)(lines, kinds),
            Self::Interpreted { .. } => vec![],
        }
    }
}

/// Runs `parse`, which is pest on `text`, within the limits.
pub fn run_line<'a, R: RuleType, K: Send>(
    text: &str,
    parse: impl Fn() -> Result<Pairs<'a, R>, Error<R>> + Sync,
    kind_of: impl Fn(R) -> Option<K> + Sync,
) -> ParseOutcome<K> {
    guarded(text, || match parse() {
        Ok(pairs) => {
            Ok(collect_matches(0, pairs.tokens(), &kind_of, &mut Vec::with_capacity(USUAL_DEPTH)))
        }
        Err(error) => Err(ParseFailure::from_pest(&error, || unreadable(text))),
    })
}

/// Runs the rule `batch`, which gives a pair for each line and its `\n` until one does not parse.
///
/// That is quicker than a call of pest for each line, as every call allocates a dozen buffers.
pub fn run_batch<P: pest::Parser<R>, R: RuleType + Sync, K: Send>(
    batch: R,
    lines: &[&str],
    kind_of: impl Fn(R) -> Option<K> + Sync,
) -> Vec<Matches<K>> {
    let mut text = String::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
    for line in lines {
        text.push_str(line);
        text.push('\n');
    }
    let parse = || {
        let Ok(pairs) = P::parse(batch, &text) else { return Ok(vec![]) };
        let mut starts = Vec::with_capacity(USUAL_DEPTH);
        let matches_of = |line: Pair<R>| {
            collect_matches(line.as_span().start(), line.tokens(), &kind_of, &mut starts)
        };
        Ok(pairs.map(matches_of).collect())
    };
    guarded(&text, parse).unwrap_or_default()
}

/// Their spans count from `origin`. `starts` is room for those of the rules that are open.
fn collect_matches<R: RuleType, K>(
    origin: usize,
    tokens: Tokens<R>,
    kind_of: impl Fn(R) -> Option<K>,
    starts: &mut Vec<u32>,
) -> Matches<K> {
    let mut matches = Vec::with_capacity(tokens.len() / 2);
    for token in tokens {
        match token {
            Token::Start { pos, .. } => starts.push((pos.pos() - origin) as u32),
            Token::End { rule, pos } => {
                let start = starts.pop().unwrap_or(0);
                if let Some(kind) = kind_of(rule) {
                    matches.push(RuleMatch { kind, start, end: (pos.pos() - origin) as u32 });
                }
            }
        }
    }
    matches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar::tests::grammar;

    #[test]
    fn gives_the_rules_that_have_a_kind_in_postfix_order() {
        let grammar = grammar(r#"line = { pair ~ EOI } pair = { "(" ~ pair* ~ ")" }"#);
        let parser =
            LineParser::interpreted(&grammar, "line", |rule| (rule == "pair").then_some(()));
        let spans: Vec<_> = parser.parse("(()())").unwrap().iter().map(RuleMatch::span).collect();
        assert_eq!(spans, [1..3, 3..5, 0..6]);
        assert!(matches!(parser.parse("(()"), Err(ParseFailure::Syntax(_))));
    }
}
