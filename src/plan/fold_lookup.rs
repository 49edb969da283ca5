//! Finds what a fold inside a loop can keep from one turn of the loop to the next.
//!
//! The fold's body is made of *items*, which the loop does not change, and *arguments*, which the
//! fold's counter does not change. Two things follow:
//!
//! - For equal arguments, the fold can go on from where it last stopped.
//! - If the body is neutral unless certain items equal certain arguments, an index of those items
//!   yields the only counters that matter.
//!
//! The second holds only where all items and arguments have a value. Elsewhere the body is run.

use super::term::{Fold, FoldKind, Function, Term};
use crate::expr::Op;

/// A body with more ways to match than this is indexed by fewer keys, or not at all.
const MAX_WAYS: usize = 16;

/// A `count` of n alternatives takes 2^n - 1 lookups.
const MAX_ALTERNATIVES: usize = 4;

/// Whether a term, apart from those inside it, can differ from one turn of the loop to the next.
pub type Changes<'a> = &'a dyn Fn(&Term) -> bool;

#[derive(Clone, Debug, Default)]
pub struct FoldLookup {
    pub items: Vec<LookupPart>,
    pub arguments: Vec<LookupPart>,
    /// A counter matters only if all keys of one of these match. With none, every counter matters.
    pub ways: Vec<Vec<LookupKey>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LookupPart {
    pub term: Term,
    /// Whether it stands for a string's text, rather than for its length.
    pub is_text: bool,
}

/// The positions of an item and of the argument that it must equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LookupKey {
    pub item: usize,
    pub argument: usize,
}

impl FoldLookup {
    /// `None` if nothing is gained: the fold has no keys, and does not just grow at its end.
    pub fn of(fold: &Fold, changes: Changes) -> Option<Self> {
        let mut finder = LookupFinder { depth: fold.depth, changes, found: Self::default() };
        finder.gather(&fold.body, false, fold.depth)?;
        if finder.found.arguments.is_empty() {
            return (!fold.range.min.has(&changes)).then(Self::default);
        }
        let (condition, truth) = deciding_condition(fold)?;
        let mut ways = finder.ways(condition, truth);
        // Ways with the same items can then share their part of an index.
        ways.iter_mut().for_each(|way| way.sort_by_key(|key| key.item));
        let lookup = Self { ways, ..finder.found };
        let is_keyed = lookup.ways.iter().all(|way| !way.is_empty());
        (is_keyed && lookup.ways.iter().flatten().any(|&key| lookup.narrows(key))).then_some(lookup)
    }

    fn narrows(&self, key: LookupKey) -> bool {
        let sides = [&self.items[key.item], &self.arguments[key.argument]];
        sides.iter().all(|side| side.term.constant().is_none())
    }

    /// A `count` of `A || B` as `count(A) + count(B) - count(A && B)`, if A and B look for different
    /// arguments. The many matches of one argument are then counted once, whatever the others are.
    /// The result is the fold's value wherever it has one.
    pub fn by_inclusion_and_exclusion(&self, fold: &Fold) -> Option<Term> {
        let is_in = |way: &[LookupKey], at| way.iter().any(|key| key.argument == at);
        let mut wanted = self.ways.iter().flatten().map(|key| key.argument);
        let are_alike = wanted.all(|at| self.ways.iter().all(|way| is_in(way, at)));
        if fold.kind != FoldKind::Sum || are_alike {
            return None;
        }
        let alternatives = alternatives(&fold.body).filter(|it| it.len() > 1)?;
        let mut total = Term::Constant(0);
        for subset in 1_usize..1 << alternatives.len() {
            let chosen = alternatives.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
            let body = chosen.map(|(_, it)| it.clone()).reduce(both)?;
            let sign = if subset.count_ones() % 2 == 1 { Op::Add } else { Op::Subtract };
            total = Term::binary(sign, total, Term::Fold(Box::new(Fold { body, ..fold.clone() })));
        }
        Some(total)
    }
}

fn both(left: Term, right: Term) -> Term {
    Term::binary(Op::And, left, right)
}

/// The condition in disjunctive normal form, unless that is long.
fn alternatives(condition: &Term) -> Option<Vec<Term>> {
    let Term::Binary(op @ (Op::Or | Op::And), left, right) = condition else {
        return Some(vec![condition.clone()]);
    };
    let (left, right) = (alternatives(left)?, alternatives(right)?);
    let all = if *op == Op::Or {
        [left, right].concat()
    } else {
        left.iter().flat_map(|a| right.iter().map(|b| both(a.clone(), b.clone()))).collect()
    };
    (all.len() <= MAX_ALTERNATIVES).then_some(all)
}

/// A condition, and the truth that it has wherever the body bears on the fold. For the other
/// counters the body is neutral or, in a `min` or a `max`, has one and the same value.
fn deciding_condition(fold: &Fold) -> Option<(&Term, bool)> {
    let is_default = |arm: &Term| match fold.kind {
        FoldKind::All => arm.constant() == Some(1),
        FoldKind::Any | FoldKind::Sum => arm.constant() == Some(0),
        FoldKind::Min | FoldKind::Max => !arm.has(&|part| *part == Term::Variable(fold.depth)),
    };
    if let Term::Call(Function::If, operands) = &fold.body {
        let truth = is_default(&operands[2]);
        return (truth || is_default(&operands[1])).then_some((&operands[0], truth));
    }
    fold.body.is_truth().then_some((&fold.body, fold.kind != FoldKind::All))
}

struct LookupFinder<'a> {
    depth: usize,
    changes: Changes<'a>,
    found: FoldLookup,
}

impl LookupFinder<'_> {
    fn is_item(&self, term: &Term) -> bool {
        !term.has(&self.changes)
    }

    /// Whether it is free of the fold's counter, and of those round it up to the depth `innermost`.
    fn is_argument(&self, term: &Term, innermost: usize) -> bool {
        let counters = self.depth..=innermost;
        !term.has(&|part| matches!(part, Term::Variable(depth) if counters.contains(depth)))
    }

    /// Notes the items and arguments in a term. `None` if their values do not settle the term's.
    #[expect(clippy::wildcard_enum_match_arm, reason = "all other terms are treated alike")]
    fn gather(&mut self, term: &Term, is_text: bool, innermost: usize) -> Option<()> {
        if self.is_item(term) {
            if innermost == self.depth && term.constant().is_none() {
                place_in(&mut self.found.items, term, is_text);
            }
            return Some(());
        }
        if self.is_argument(term, innermost) {
            place_in(&mut self.found.arguments, term, is_text);
            return Some(());
        }
        if let Term::Fold(fold) = term {
            self.gather(&fold.range.min, false, innermost)?;
            self.gather(&fold.range.max, false, innermost)?;
            return self.gather(&fold.body, false, fold.depth);
        }
        let needs_more = match term {
            Term::Call(Function::Letter, operands) => !self.is_item(&operands[0]),
            Term::Call(Function::CompareBig, _) => true,
            _ => (self.changes)(term),
        };
        let has_texts = matches!(term, Term::Call(Function::CompareStrings, _));
        let fails = needs_more
            || term.any_child(|child| self.gather(child, has_texts, innermost).is_none());
        (!fails).then_some(())
    }

    /// Unless all keys of one of these ways match, the condition has the opposite of this `truth`.
    #[expect(clippy::wildcard_enum_match_arm, reason = "all other terms are treated alike")]
    fn ways(&mut self, condition: &Term, truth: bool) -> Vec<Vec<LookupKey>> {
        if let Some(key) = self.key(condition, &Term::Constant(truth.into()), false) {
            return vec![vec![key]];
        }
        let always = vec![vec![]];
        let Term::Binary(op, left, right) = condition else { return always };
        let is_with_zero = right.constant() == Some(0);
        if op.is_logical() {
            let first = self.ways(left, truth);
            let second = self.ways(right, truth);
            if (*op == Op::And) != truth {
                let fits = first.len() + second.len() <= MAX_WAYS;
                return if fits { [first, second].concat() } else { always };
            }
            // A key on the right must not hide a fault on the left.
            if !self.cannot_fail(left) || first.len() * second.len() > MAX_WAYS {
                return first;
            }
            return first
                .iter()
                .flat_map(|a| second.iter().map(|b| [&a[..], b].concat()))
                .collect();
        }
        if *op == Op::Equal && is_with_zero && left.is_truth() {
            return self.ways(left, !truth);
        }
        let key = match &**left {
            _ if *op != if truth { Op::Equal } else { Op::Unequal } => None,
            Term::Call(Function::CompareStrings, sides) if is_with_zero => {
                self.key(&sides[0], &sides[1], true)
            }
            _ => self.key(left, right, false),
        };
        vec![Vec::from_iter(key)]
    }

    /// The key by which two terms are equal, if one is an item and the other an argument.
    fn key(&mut self, left: &Term, right: &Term, is_text: bool) -> Option<LookupKey> {
        let (item, argument) =
            [(left, right), (right, left)].into_iter().find(|(item, argument)| {
                self.is_item(item) && self.is_argument(argument, self.depth)
            })?;
        Some(LookupKey {
            item: place_in(&mut self.found.items, item, is_text),
            argument: place_in(&mut self.found.arguments, argument, is_text),
        })
    }

    /// Whether the term has a value wherever its items and arguments have one.
    fn cannot_fail(&self, term: &Term) -> bool {
        let only_compares = matches!(term, Term::Call(Function::CompareStrings, _))
            || matches!(term, Term::Binary(op, ..) if op.is_logical() || op.is_comparison());
        self.is_item(term)
            || self.is_argument(term, self.depth)
            || only_compares && !term.any_child(|child| !self.cannot_fail(child))
    }
}

/// The position of a part among `parts`, to which it is added if it is new.
fn place_in(parts: &mut Vec<LookupPart>, term: &Term, is_text: bool) -> usize {
    let known = parts.iter().position(|it| it.term == *term && it.is_text == is_text);
    known.unwrap_or_else(|| {
        parts.push(LookupPart { term: term.clone(), is_text });
        parts.len() - 1
    })
}
