//! Rewrites a claim in the comparisons and the whole-number arithmetic that a spec has.

use super::operand::{ClaimOperand, FieldClaim, FieldItem};
use super::record_layout::RecordLayout;
use crate::expr::Op;

fn joined(op: Op, claims: impl IntoIterator<Item = FieldClaim>) -> Option<FieldClaim> {
    claims.into_iter().reduce(|a, b| FieldClaim::binary(op, a, b))
}

/// The values of a list or a set.
pub fn choices(values: &FieldClaim) -> Vec<&FieldClaim> {
    match values.as_call() {
        Some(("list" | "set" | "tuple", inner)) => inner.iter().flat_map(choices).collect(),
        Some(_) | None => vec![values],
    }
}

/// The text of a literal, of a number, or of a bare letter that names no field.
pub fn spelling(value: &FieldClaim) -> Option<String> {
    let letter = value.as_variable().filter(|it| it.is_ascii());
    value.as_text().or(letter).map(String::from).or(value.constant().map(|it| it.to_string()))
}

/// The first and the last of whole numbers that come one after the other.
pub fn ends(values: &FieldClaim) -> Option<[FieldClaim; 2]> {
    let number = |value: &FieldClaim| spelling(value)?.parse::<i128>().ok();
    let choices = choices(values);
    if let [only] = choices[..]
        && let Some(("span", [first, last])) = only.as_call()
    {
        return Some([first, last].map(|it| number(it).map_or(it.clone(), FieldClaim::Number)));
    }
    let mut numbers: Vec<_> = choices.into_iter().map(number).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let is_run = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    is_run.then(|| [numbers[0], numbers[numbers.len() - 1]].map(FieldClaim::Number))
}

/// The operator with its sides swapped.
fn mirrored(op: Op) -> Op {
    let pairs = [(Op::Less, Op::Greater), (Op::AtMost, Op::AtLeast)];
    pairs
        .into_iter()
        .find_map(|(a, b)| (a == op).then_some(b).or((b == op).then_some(a)))
        .unwrap_or(op)
}

/// A comparison as it stands, and with its sides swapped.
pub fn both_ways(claim: &FieldClaim) -> Vec<(Op, &FieldClaim, &FieldClaim)> {
    let FieldClaim::Binary(op, left, right) = claim else { return vec![] };
    if op.is_comparison() { vec![(*op, left, right), (mirrored(*op), right, left)] } else { vec![] }
}

pub struct Comparisons<'a>(pub &'a RecordLayout<'a>);

impl Comparisons<'_> {
    /// `None` if it has something that a spec cannot say.
    pub fn of(&self, claim: &FieldClaim) -> Option<FieldClaim> {
        let each =
            |claims: &[FieldClaim]| claims.iter().map(|it| self.of(it)).collect::<Option<Vec<_>>>();
        if let FieldClaim::Binary(op, left, right) = claim
            && op.is_comparison()
        {
            return self.compared(*op, left, right);
        }
        match claim.as_call() {
            Some(("and", claims)) => {
                joined(Op::And, each(claims)?.into_iter().filter(|it| *it != Self::truth()))
                    .or(Some(Self::truth()))
            }
            Some(("or", claims)) => joined(Op::Or, each(claims)?),
            Some(("integer" | "known", [it])) if self.is_whole(it) => Some(Self::truth()),
            Some(("not", [inner])) => Some(match self.of(inner)? {
                FieldClaim::Binary(Op::Equal, left, right) => {
                    FieldClaim::Binary(Op::Unequal, left, right)
                }
                FieldClaim::Binary(Op::Less, left, right) => {
                    FieldClaim::Binary(Op::AtLeast, left, right)
                }
                other @ (FieldClaim::Number(_)
                | FieldClaim::Decimal(..)
                | FieldClaim::Text(_)
                | FieldClaim::Name(_)
                | FieldClaim::Bars(_)
                | FieldClaim::Binary(..)
                | FieldClaim::Call(..)) => FieldClaim::call("not", [other]),
            }),
            Some(("one_of", [it, values])) => self.one_of(it, values),
            Some(("varied", [it])) => {
                let field =
                    it.as_item().filter(|it| it.is_general() && it.subscripts.len() == 1)?.field;
                let first = FieldClaim::Number(self.0.axes(field).first()?.first);
                let first = FieldClaim::Name(ClaimOperand::Item(FieldItem {
                    field,
                    subscripts: vec![first],
                }));
                let others =
                    FieldClaim::call("count", [FieldClaim::binary(Op::Unequal, it.clone(), first)]);
                Some(FieldClaim::binary(Op::AtLeast, others, FieldClaim::Number(1)))
            }
            Some((end @ ("first" | "last"), [word])) => self.character(word, end == "last", 0),
            Some((end @ ("starts" | "ends"), [word, FieldClaim::Text(text)])) => {
                let mut letters: Vec<_> = text.chars().collect();
                if end == "ends" {
                    letters.reverse();
                }
                let length = FieldClaim::call("length", [word.clone()]);
                let fits = FieldClaim::binary(
                    Op::AtLeast,
                    length,
                    FieldClaim::Number(letters.len() as i128),
                );
                let mut claims = Vec::from_iter((letters.len() > 1).then_some(fits));
                for (at, letter) in (0..).zip(letters) {
                    let found = self.character(word, end == "ends", at)?;
                    claims.push(self.compared(
                        Op::Equal,
                        &found,
                        &FieldClaim::Text(letter.into()),
                    )?);
                }
                joined(Op::And, claims)
            }
            Some((way @ ("floor" | "ceil" | "trunc"), [inner])) => self.rounded(inner, way),
            Some((
                "length" | "gcd" | "is_prime" | "count" | "total" | "joint_total" | "across"
                | "quotient",
                _,
            ))
            | None => {
                // A remainder of a negative number has another sign in a spec, but it is 0 in the same cases.
                let is_fraction = matches!(claim, FieldClaim::Binary(Op::Divide, ..));
                claim
                    .mapped(|it| Some(FieldClaim::Name(it.clone())), |it| self.of(it))
                    .filter(|_| !is_fraction)
            }
            Some(_) => None,
        }
    }

    pub fn truth() -> FieldClaim {
        FieldClaim::call("and", [])
    }

    fn is_string(&self, term: &FieldClaim) -> bool {
        term.as_item().is_some_and(|item| self.0.is_string(item.field))
    }

    pub fn is_whole(&self, term: &FieldClaim) -> bool {
        fn has_decimal(term: &FieldClaim) -> bool {
            matches!(term, FieldClaim::Decimal(..)) || term.parts().into_iter().any(has_decimal)
        }
        !has_decimal(term) && term.items().iter().all(|item| !self.0.is_decimal(item.field))
    }

    fn compared(&self, op: Op, left: &FieldClaim, right: &FieldClaim) -> Option<FieldClaim> {
        if let (Some(("tuple", left)), Some(("tuple", right))) = (left.as_call(), right.as_call()) {
            let link =
                [(Op::Equal, Op::And), (Op::Unequal, Op::Or)].into_iter().find(|it| it.0 == op)?.1;
            (left.len() == right.len()).then_some(())?;
            let pairs = left.iter().zip(right).map(|(a, b)| self.compared(op, a, b));
            return joined(link, pairs.collect::<Option<Vec<_>>>()?);
        }
        let side = |side: &FieldClaim, other: &FieldClaim, is_left: bool| {
            if let Some(text) = spelling(side).filter(|_| self.is_string(other)) {
                return (!text.contains(['\'', '\\'])).then_some(FieldClaim::Text(text));
            }
            if let Some(text) = side.as_text().filter(|_| !self.is_string(other)) {
                return text.parse().ok().map(FieldClaim::Number);
            }
            // Against a whole number, a fraction can be rounded with no change in the outcome.
            let is_down = matches!(op, Op::AtMost | Op::Greater) != is_left;
            let may_round = !matches!(op, Op::Equal | Op::Unequal)
                && self.is_whole(other)
                && self.of(other).is_some();
            let way = if is_down { "floor" } else { "ceil" };
            self.of(side).or_else(|| self.rounded(side, way).filter(|_| may_round))
        };
        let [first, second] = [side(left, right, true)?, side(right, left, false)?];
        let is_signed = |it: &FieldItem| self.0.has_negatives(it.field);
        let is_remainder = matches!(first, FieldClaim::Binary(Op::Remainder, ..));
        if is_remainder
            && second != FieldClaim::Number(0)
            && first.items().into_iter().any(is_signed)
        {
            return None;
        }
        let has_one_kind = self.is_string(&first) == self.is_string(&second)
            || [&first, &second].iter().any(|it| it.as_text().is_some());
        has_one_kind.then(|| FieldClaim::binary(op, first, second))
    }

    /// A spec's division rounds towards zero, so only `trunc` can be said of negative numbers.
    fn rounded(&self, term: &FieldClaim, way: &str) -> Option<FieldClaim> {
        let is_signed = term.items().iter().any(|it| self.0.has_negatives(it.field));
        (self.is_whole(term) && (way == "trunc" || !is_signed)).then_some(())?;
        let FieldClaim::Binary(op, left, right) = term else { return self.of(term) };
        match op {
            Op::Divide => {
                let [mut dividend, divisor] = [self.of(left)?, self.of(right)?];
                if way == "ceil" {
                    dividend = match divisor.constant() {
                        Some(divisor) => dividend.plus(divisor - 1),
                        None => FieldClaim::binary(Op::Add, dividend, divisor.clone()).plus(-1),
                    };
                }
                Some(FieldClaim::call("quotient", [dividend, divisor]))
            }
            Op::Min | Op::Max => {
                Some(FieldClaim::binary(*op, self.rounded(left, way)?, self.rounded(right, way)?))
            }
            Op::Add | Op::Subtract => {
                Some(FieldClaim::binary(*op, self.rounded(left, way)?, self.of(right)?))
            }
            Op::Or
            | Op::And
            | Op::Equal
            | Op::Unequal
            | Op::Less
            | Op::AtMost
            | Op::Greater
            | Op::AtLeast
            | Op::Multiply
            | Op::Remainder
            | Op::Power => self.of(term),
        }
    }

    fn one_of(&self, it: &FieldClaim, values: &FieldClaim) -> Option<FieldClaim> {
        let between = |first: &FieldClaim, last: &FieldClaim| {
            let sides =
                [self.compared(Op::AtMost, first, it)?, self.compared(Op::AtMost, it, last)?];
            joined(Op::And, sides)
        };
        if let Some([first, last]) = ends(values).filter(|_| !self.is_string(it)) {
            return between(&first, &last);
        }
        let choice = |value: &FieldClaim| match value.as_call() {
            Some(("span", [first, last])) => between(first, last),
            Some(_) | None => self.compared(Op::Equal, it, value),
        };
        joined(Op::Or, choices(values).into_iter().map(choice).collect::<Option<Vec<_>>>()?)
    }

    /// The character that stands so many places from one end of a word.
    fn character(&self, word: &FieldClaim, is_from_end: bool, at: i128) -> Option<FieldClaim> {
        let FieldItem { field, mut subscripts } = word.as_item()?.clone();
        (self.0.is_word(field) && subscripts.len() == self.0.axes(field).len()).then_some(())?;
        let first = self.0.axes_to_characters(field).pop()?.first;
        let length = FieldClaim::call("length", [word.clone()]);
        subscripts.push(if is_from_end {
            length.plus(first - 1 - at)
        } else {
            FieldClaim::Number(first + at)
        });
        Some(FieldClaim::Name(ClaimOperand::Item(FieldItem { field, subscripts })))
    }
}
