//! A grammar's rules with their names looked up, and with the bytes that each choice can start with.

use std::ops::BitOr;

use std::array;

use pest::unicode;
use pest_meta::optimizer::OptimizedExpr;

use super::grammar::{COMMENT, Grammar, WHITESPACE, alternatives};

pub enum LinkedExpr {
    Text(String),
    TextInAnyCase(String),
    /// One character of these ranges.
    Letter(Vec<(char, char)>),
    /// One character with the Unicode property of this name.
    Property(String),
    Until(Vec<String>),
    Start,
    End,
    /// A rule, by its position.
    Call(usize),
    Lookahead(bool, Box<Self>),
    Sequence(Vec<Self>),
    /// For each next byte, the table has a bit for each alternative that can start with it.
    Choice(Vec<Self>, Box<[Alternatives; 256]>),
    Repeat(Box<Self>),
}

/// Some alternatives of a choice. One with more than this has bits is split.
pub type Alternatives = u16;

/// The bytes that a match can start with. It may hold more, never fewer.
#[derive(Clone, Copy, Default, PartialEq)]
struct FirstBytes {
    bits: [u64; 4],
    may_be_empty: bool,
}

impl FirstBytes {
    const EMPTY: Self = Self { bits: [0; 4], may_be_empty: true };
    const ALL: Self = Self { bits: [u64::MAX; 4], may_be_empty: true };

    fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::default();
        bytes.into_iter().for_each(|byte| set.bits[usize::from(byte / 64)] |= 1 << (byte % 64));
        set
    }

    fn allows(&self, byte: usize) -> bool {
        self.may_be_empty || self.bits[byte / 64] >> (byte % 64) & 1 == 1
    }
}

impl BitOr for FirstBytes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let bits = array::from_fn(|word| self.bits[word] | other.bits[word]);
        Self { bits, may_be_empty: self.may_be_empty || other.may_be_empty }
    }
}

/// The expression of each rule.
pub fn link(grammar: &Grammar) -> Vec<LinkedExpr> {
    let mut rules: Vec<_> =
        grammar.rules.iter().map(|it| LinkedExpr::of(&it.expr, grammar)).collect();
    let skips = [WHITESPACE, COMMENT].iter().any(|name| grammar.index(name).is_some());
    let mut firsts = vec![FirstBytes::default(); rules.len()];
    loop {
        let before = firsts.clone();
        // Rules mostly call later ones, so from the end few rounds are needed.
        for (at, rule) in rules.iter_mut().enumerate().rev() {
            firsts[at] = rule.settle(&firsts, skips, false);
        }
        if firsts == before {
            break;
        }
    }
    for rule in &mut rules {
        rule.settle(&firsts, skips, true);
    }
    rules
}

impl LinkedExpr {
    fn of(expr: &OptimizedExpr, grammar: &Grammar) -> Self {
        let letter = |text: &str| text.chars().next().expect("a range has two characters");
        let inner = |expr| Self::of(expr, grammar);
        match expr {
            OptimizedExpr::Str(text) => Self::Text(text.clone()),
            OptimizedExpr::Insens(text) => Self::TextInAnyCase(text.clone()),
            OptimizedExpr::Range(first, last) => Self::Letter(vec![(letter(first), letter(last))]),
            OptimizedExpr::Ident(name) => {
                grammar.index(name).map_or_else(|| Self::built_in(name), Self::Call)
            }
            OptimizedExpr::PosPred(expr) => Self::Lookahead(true, inner(expr).into()),
            OptimizedExpr::NegPred(expr) => Self::Lookahead(false, inner(expr).into()),
            OptimizedExpr::Seq(..) => {
                let (mut parts, mut rest) = (vec![], expr);
                while let OptimizedExpr::Seq(first, second) = rest {
                    parts.push(inner(first));
                    rest = second;
                }
                parts.push(inner(rest));
                Self::Sequence(parts)
            }
            OptimizedExpr::Choice(..) => Self::choice(alternatives(expr).into_iter().map(inner)),
            OptimizedExpr::Opt(expr) => Self::choice([inner(expr), Self::Text(String::new())]),
            OptimizedExpr::Rep(expr) => Self::Repeat(inner(expr).into()),
            OptimizedExpr::Skip(texts) => Self::Until(texts.clone()),
            OptimizedExpr::RestoreOnErr(expr) => inner(expr),
            OptimizedExpr::PeekSlice(..) | OptimizedExpr::Push(_) => {
                unreachable!("a grammar that uses pest's stack is refused")
            }
        }
    }

    fn choice(ways: impl IntoIterator<Item = Self>) -> Self {
        let mut ways = Vec::from_iter(ways);
        if ways.len() > Alternatives::BITS as usize {
            let rest = ways.split_off(Alternatives::BITS as usize - 1);
            ways.push(Self::choice(rest));
        }
        Self::Choice(ways, Box::new([0; 256]))
    }

    fn built_in(name: &str) -> Self {
        const DIGIT: (char, char) = ('0', '9');
        const LOWER: (char, char) = ('a', 'z');
        const UPPER: (char, char) = ('A', 'Z');
        Self::Letter(match name {
            "SOI" => return Self::Start,
            "EOI" => return Self::End,
            "NEWLINE" => return Self::choice(["\n", "\r\n", "\r"].map(|it| Self::Text(it.into()))),
            "ANY" => vec![('\0', char::MAX)],
            "ASCII" => vec![('\0', '\x7f')],
            "ASCII_DIGIT" => vec![DIGIT],
            "ASCII_NONZERO_DIGIT" => vec![('1', '9')],
            "ASCII_BIN_DIGIT" => vec![('0', '1')],
            "ASCII_OCT_DIGIT" => vec![('0', '7')],
            "ASCII_HEX_DIGIT" => vec![DIGIT, ('a', 'f'), ('A', 'F')],
            "ASCII_ALPHA_LOWER" => vec![LOWER],
            "ASCII_ALPHA_UPPER" => vec![UPPER],
            "ASCII_ALPHA" => vec![LOWER, UPPER],
            "ASCII_ALPHANUMERIC" => vec![LOWER, UPPER, DIGIT],
            _ => {
                assert!(unicode::by_name(name).is_some(), "pest's validator knows {name}");
                return Self::Property(name.into());
            }
        })
    }

    /// Its first bytes, given those of the `rules`. If those are final, it fills its tables.
    /// Where the grammar `skips` blanks, they may come first after a part that is empty.
    fn settle(&mut self, rules: &[FirstBytes], skips: bool, are_final: bool) -> FirstBytes {
        let settle = |expr: &mut Self| expr.settle(rules, skips, are_final);
        let beyond_ascii = || FirstBytes::of(0x80..=u8::MAX);
        match self {
            Self::Text(text) | Self::TextInAnyCase(text) => {
                let cases = |byte: u8| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()];
                text.bytes().next().map_or(FirstBytes::EMPTY, |byte| FirstBytes::of(cases(byte)))
            }
            Self::Letter(ranges) => {
                let ascii = (0..0x80).filter(|&byte| is_within(ranges, byte.into()));
                FirstBytes::of(ascii) | beyond_ascii()
            }
            Self::Property(_) => FirstBytes::of(0..=u8::MAX),
            Self::Until(_) => FirstBytes::ALL,
            Self::Start | Self::End => FirstBytes::EMPTY,
            Self::Call(rule) => rules[*rule],
            Self::Lookahead(_, expr) => {
                settle(expr);
                FirstBytes::EMPTY
            }
            Self::Sequence(parts) => {
                let firsts = parts.iter_mut().map(settle);
                let then = |head: FirstBytes, next: FirstBytes| match head.may_be_empty {
                    true if skips => FirstBytes::ALL,
                    true => FirstBytes { may_be_empty: false, ..head } | next,
                    false => head,
                };
                firsts.reduce(then).unwrap_or(FirstBytes::EMPTY)
            }
            Self::Choice(ways, table) => {
                let firsts: Vec<_> = ways.iter_mut().map(settle).collect();
                for (way, first) in firsts.iter().enumerate().filter(|_| are_final) {
                    for (byte, entry) in table.iter_mut().enumerate() {
                        *entry |= Alternatives::from(first.allows(byte)) << way;
                    }
                }
                firsts.into_iter().fold(FirstBytes::default(), BitOr::bitor)
            }
            Self::Repeat(item) => settle(item) | FirstBytes::EMPTY,
        }
    }
}

pub fn is_within(ranges: &[(char, char)], letter: char) -> bool {
    ranges.iter().any(|&(first, last)| (first..=last).contains(&letter))
}
