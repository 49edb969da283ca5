//! Drives pest's parser by a grammar that was loaded at run time.
//!
//! It matches as `pest_vm` does, but looks up no names and tries no alternative that cannot start at
//! the next byte. So a failure tells nothing of what was expected; the respeller finds that out.

use pest::error::Error;
use pest::iterators::Pairs;
use pest::{Atomicity, ParseResult, ParserState, unicode};
use pest_meta::ast::RuleType;
use rustc_hash::FxHashMap;

use super::grammar::{COMMENT, Grammar, WHITESPACE};
use super::linked_expr::{Alternatives, LinkedExpr, is_within, link};

/// A rule is known by its position in the grammar.
type PestState<'i> = Box<ParserState<'i, usize>>;
type MatchOutcome<'i> = ParseResult<PestState<'i>>;

pub struct GrammarRunner {
    rules: Vec<LinkedRule>,
    positions: FxHashMap<String, usize>,
    /// The rules for what may stand at each `~`.
    blanks: Vec<usize>,
}

struct LinkedRule {
    expr: LinkedExpr,
    /// Whether its matches are wanted in the result.
    is_heard: bool,
    /// Which it sets before its own match is noted, and which within that.
    atomicity: [Option<Atomicity>; 2],
}

/// One parse.
#[derive(Clone, Copy)]
struct TextRun<'a> {
    runner: &'a GrammarRunner,
    text: &'a str,
}

impl GrammarRunner {
    pub fn new(grammar: &Grammar, is_wanted: impl Fn(usize) -> bool) -> Self {
        let blanks: Vec<_> =
            [WHITESPACE, COMMENT].iter().filter_map(|name| grammar.index(name)).collect();
        let rule = |(at, expr): (usize, LinkedExpr)| {
            let kind = grammar.rules[at].ty;
            let atomicity = match (kind, blanks.contains(&at)) {
                (RuleType::CompoundAtomic, _) => [Some(Atomicity::CompoundAtomic), None],
                (RuleType::NonAtomic, false) => [Some(Atomicity::NonAtomic), None],
                (RuleType::NonAtomic, true) => [Some(Atomicity::Atomic), None],
                (RuleType::Atomic, _) | (_, true) => [None, Some(Atomicity::Atomic)],
                (RuleType::Normal | RuleType::Silent, false) => [None, None],
            };
            LinkedRule { expr, is_heard: kind != RuleType::Silent && is_wanted(at), atomicity }
        };
        Self {
            rules: link(grammar).into_iter().enumerate().map(rule).collect(),
            positions: grammar.rules.iter().map(|rule| rule.name.clone()).zip(0..).collect(),
            blanks,
        }
    }

    pub fn parse<'i>(&self, start: &str, text: &'i str) -> Result<Pairs<'i, usize>, Error<usize>> {
        pest::state(text, |state| TextRun { runner: self, text }.call(self.positions[start], state))
    }
}

/// A match that fails may have moved on. Only an alternative puts that right, since nothing else
/// goes on after a failure.
impl TextRun<'_> {
    #[inline(always)]
    fn call<'i>(self, at: usize, state: PestState<'i>) -> MatchOutcome<'i> {
        let LinkedRule { expr, is_heard, atomicity: [outer, inner] } = &self.runner.rules[at];
        if !is_heard && outer.is_none() && inner.is_none() {
            return self.run_any(expr, state.check_stack_limit()?);
        }
        let body = |state| within(*inner, state, |state| self.run(expr, state));
        within(*outer, state, |state| if *is_heard { state.rule(at, body) } else { body(state) })
    }

    #[inline(always)]
    fn run<'i>(self, expr: &LinkedExpr, state: PestState<'i>) -> MatchOutcome<'i> {
        if let LinkedExpr::Text(text) = expr {
            state.match_string(text)
        } else {
            self.run_any(expr, state)
        }
    }

    fn run_any<'i>(self, expr: &LinkedExpr, mut state: PestState<'i>) -> MatchOutcome<'i> {
        match expr {
            LinkedExpr::Text(text) => state.match_string(text),
            LinkedExpr::TextInAnyCase(text) => state.match_insensitive(text),
            LinkedExpr::Letter(ranges) => state.match_char_by(|letter| is_within(ranges, letter)),
            LinkedExpr::Property(name) => {
                state.match_char_by(|letter| unicode::by_name(name).is_some_and(|has| has(letter)))
            }
            LinkedExpr::Until(texts) => {
                state.skip_until(&Vec::from_iter(texts.iter().map(String::as_str)))
            }
            LinkedExpr::Start => state.start_of_input(),
            LinkedExpr::End => state.end_of_input(),
            LinkedExpr::Call(rule) => self.call(*rule, state),
            LinkedExpr::Lookahead(holds, expr) => {
                state.lookahead(*holds, |state| self.run(expr, state))
            }
            LinkedExpr::Sequence(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    if at > 0 && self.skips(&state) {
                        state = self.skip_blanks(state)?;
                    }
                    state = self.run(part, state)?;
                }
                Ok(state)
            }
            LinkedExpr::Choice(ways, table) => {
                // At the end, any byte will do, since its entry has all that can be empty.
                let next = self.text.as_bytes().get(state.position().pos()).copied().unwrap_or(0);
                self.choose(ways, table[usize::from(next)], state)
            }
            LinkedExpr::Repeat(item) => self.repeat(item, state),
        }
    }

    #[inline(always)]
    fn choose<'i>(
        self,
        ways: &[LinkedExpr],
        mut possible: Alternatives,
        mut state: PestState<'i>,
    ) -> MatchOutcome<'i> {
        while possible != 0 {
            let way = &ways[possible.trailing_zeros() as usize];
            possible &= possible - 1;
            if possible == 0 {
                return self.run(way, state);
            }
            match state.sequence(|state| self.run(way, state)) {
                Err(restored) => state = restored,
                matched => return matched,
            }
        }
        Err(state)
    }

    #[inline(never)]
    fn repeat<'i>(self, item: &LinkedExpr, state: PestState<'i>) -> MatchOutcome<'i> {
        let skips = self.skips(&state);
        if let LinkedExpr::Letter(ranges) = item
            && !skips
        {
            let count = self.rest(&state).chars().take_while(|&it| is_within(ranges, it)).count();
            return state.skip(count);
        }
        let mut is_first = true;
        state.repeat(|state| {
            state.sequence(|mut state| {
                if skips && !std::mem::take(&mut is_first) {
                    state = self.skip_blanks(state)?;
                }
                self.run(item, state)
            })
        })
    }

    fn rest(&self, state: &PestState) -> &str {
        &self.text[state.position().pos()..]
    }

    fn skips(self, state: &PestState) -> bool {
        !self.runner.blanks.is_empty() && state.atomicity() == Atomicity::NonAtomic
    }

    #[inline(never)]
    fn skip_blanks<'i>(self, state: PestState<'i>) -> MatchOutcome<'i> {
        state.repeat(|mut state| {
            for &rule in &self.runner.blanks {
                match state.sequence(|state| self.call(rule, state)) {
                    Ok(past) => return Ok(past),
                    Err(unmoved) => state = unmoved,
                }
            }
            Err(state)
        })
    }
}

#[inline(always)]
fn within<'i>(
    atomicity: Option<Atomicity>,
    state: PestState<'i>,
    parse: impl FnOnce(PestState<'i>) -> MatchOutcome<'i>,
) -> MatchOutcome<'i> {
    match atomicity {
        Some(atomicity) => state.atomic(atomicity, parse),
        None => parse(state),
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::diagnostic::Source;
    use crate::random::Random;

    fn expression(random: &mut Random, depth: usize) -> String {
        let atoms = r#""a" "b" "ab" ^"A" "č" 'a'..'b' ANY EOI SOI UPPERCASE_LETTER ASCII_ALPHA r0 r1 r2 r1 r2"#;
        if depth == 0 || random.random_ratio(1, 4) {
            return atoms.split(' ').choose(random).unwrap().into();
        }
        let form = [
            "X ~ Y",
            "X ~ Y",
            "X | Y",
            "X | Y",
            "X*",
            "X+",
            "X?",
            "!X ~ Y",
            "&X ~ Y",
            "(!X ~ ANY)*",
        ];
        let [x, y] = [(); 2].map(|()| expression(random, depth - 1));
        let pieces = form
            .choose(random)
            .unwrap()
            .split('X')
            .map(|piece| piece.replace(" Y", &format!(" {y}")));
        format!("({})", Vec::from_iter(pieces).join(&x))
    }

    #[test]
    fn it_matches_as_the_machine_of_pest_does() {
        let random = &mut Random::seed_from_u64(1);
        let mut matched = 0;
        for _ in 0..3000 {
            let mut text = String::new();
            for rule in 0..3 {
                let kind = ["", "", "_", "@", "$", "!"].choose(random).unwrap();
                // A rule calls itself only after a letter, so that no parse is endless.
                let own = (0..=rule).fold(expression(random, 3), |body, earlier| {
                    body.replace(&format!("r{earlier}"), &format!("(\"b\" ~ r{earlier})"))
                });
                text += &format!("r{rule} = {kind}{{ {own} }}\n");
            }
            for blank in ["WHITESPACE = _{ \" \" }", "COMMENT = { \"A\" ~ \"A\" }"] {
                text += if random.random_ratio(1, 3) { blank } else { "" };
            }
            let Ok(grammar) = Grammar::load(&Source::new("test.pest", &text)) else { continue };
            let (runner, vm) =
                (GrammarRunner::new(&grammar, |_| true), pest_vm::Vm::new(grammar.rules.clone()));
            for length in 0..20 {
                let line: String =
                    (0..length / 2).map(|_| "aabbAč ".chars().choose(random).unwrap()).collect();
                let own = runner.parse("r0", &line).ok().map(|pairs| {
                    Vec::from_iter(
                        pairs
                            .flatten()
                            .map(|it| (&*grammar.rules[it.as_rule()].name, it.as_span())),
                    )
                });
                let expected = vm.parse("r0", &line).ok().map(|pairs| {
                    let pairs = pairs.flatten().filter(|it| it.as_rule() != "EOI");
                    Vec::from_iter(pairs.map(|it| (it.as_rule(), it.as_span())))
                });
                assert_eq!(own, expected, "{text}\n{line:?}");
                matched += usize::from(own.is_some_and(|pairs| pairs.len() > 1));
            }
        }
        assert!(matched > 500, "{matched}");
    }
}
