//! Writes a claim about items such as `a_i` as a spec's expression, in the keys of its last field.
//!
//! A variable that runs along that field becomes `index`, or `row` and `column`. Any other gets a fold.

use super::comparison::both_ways;
use super::format::{DraftFieldId, FieldFormula, FieldReference};
use super::operand::{ClaimOperand, FieldClaim, FieldItem, MEMBERS, TRIALS, trial_value, tried};
use super::record_layout::RecordLayout;
use super::stated_formula::StatedFormula;
use crate::expr::Op;

/// An expression of a spec.
pub type ClaimCode = StatedFormula<String>;

/// A claim with more variables is not read.
const MAX_VARIABLES: usize = 6;

#[derive(Clone)]
struct ClaimCounter {
    name: String,
    value: ClaimCode,
    least: i128,
    greatest: FieldFormula,
    /// The head of its fold, as in `j in 0..n - 1`, unless it runs along the owner.
    fold: Option<String>,
    /// The item that the fold's own variable is, where the fold runs over a list.
    item: Option<FieldItem>,
}

#[derive(Clone)]
pub struct Quantifier<'a> {
    layout: &'a RecordLayout<'a>,
    pub owner: DraftFieldId,
    /// The owner's item that its keys speak of, unless the claim is about its whole list.
    own: Option<FieldItem>,
    counters: Vec<ClaimCounter>,
}

pub fn text(code: &ClaimCode) -> String {
    code.text(&String::clone)
}

fn is_fold(claim: &FieldClaim) -> bool {
    matches!(claim.as_call(), Some(("count" | "total" | "joint_total", _)))
}

/// The variables that no count or sum binds. A count of members binds only those, and so does a
/// count of several terms: "one of `t_i` and `l_i`" speaks of each `i`.
pub fn free_variables(claim: &FieldClaim) -> Vec<&str> {
    if !is_fold(claim) {
        let own = claim.name().map(|_| claim.variables()).unwrap_or_default();
        return own.into_iter().chain(claim.parts().into_iter().flat_map(free_variables)).collect();
    }
    let all = claim.variables();
    let counter = claim
        .parts()
        .get(2)
        .filter(|_| claim.as_call().is_some_and(|it| it.0 == "total"))
        .map(|it| it.variables());
    let bound =
        counter.unwrap_or_else(|| all.iter().copied().filter(|it| MEMBERS.contains(it)).collect());
    let binds_all = bound.is_empty() && !matches!(claim.as_call(), Some(("count", [_, _, ..])));
    all.into_iter().filter(|it| !binds_all && !bound.contains(it)).collect()
}

impl<'a> Quantifier<'a> {
    /// For a claim that holds at all values of the `variables` that meet the premises.
    pub fn new(
        layout: &'a RecordLayout<'a>,
        claims: &[&FieldClaim],
        variables: &[&str],
    ) -> Option<Self> {
        let items: Vec<_> = claims.iter().flat_map(|it| it.items()).collect();
        let owner = items.iter().map(|item| item.field).max()?;
        let axes = layout.axes(owner);
        let offsets = |item: &FieldItem| {
            let mut offsets = vec![];
            for subscript in item.subscripts.iter().take(axes.len()) {
                let (variable, offset) = subscript.without_offset();
                let name = variable.as_variable().filter(|it| variables.contains(it))?;
                offsets.push((offset, name.to_owned()));
            }
            offsets.windows(2).all(|pair| pair[0].1 != pair[1].1).then_some(offsets)
        };
        let is_summed = |item: &FieldItem| {
            !axes.is_empty()
                && item.subscripts.is_empty()
                && claims.iter().any(|it| is_within_fold(it, item))
        };
        let candidates = items.iter().filter(|item| item.field == owner && !is_summed(item));
        let own = candidates
            .rev()
            .filter_map(|&item| Some((item, offsets(item)?)))
            .max_by_key(|(_, offsets)| offsets.last().map(|it| it.0));
        let mut quantifier = Self { layout, owner, own: None, counters: vec![] };
        if let Some((item, offsets)) = own {
            let subscripts = item.subscripts.iter().take(axes.len()).cloned().collect();
            quantifier.own = Some(FieldItem { field: owner, subscripts });
            let has_previous = items.iter().any(|it| quantifier.is_previous(it));
            let places: &[&str] = if axes.len() == 2 { &["row", "column"] } else { &["index"] };
            for (((offset, name), axis), place) in offsets.into_iter().zip(axes).zip(places) {
                let first = axis.first - offset;
                quantifier.counters.push(ClaimCounter {
                    name,
                    value: ClaimCode::Name((*place).into()).plus(first),
                    least: first + i128::from(has_previous),
                    greatest: axis.count.plus(first - 1),
                    fold: None,
                    item: None,
                });
            }
        }
        quantifier.bind(claims, variables, false);
        (quantifier.counters.len() <= MAX_VARIABLES).then_some(quantifier)
    }

    /// Gives a fold to each of the variables that is a subscript and has no value yet.
    fn bind(&mut self, claims: &[&FieldClaim], variables: &[&str], may_take_items: bool) {
        let items: Vec<_> = claims.iter().flat_map(|it| it.items()).collect();
        for item in &items {
            let axes = self.layout.axes_to_characters(item.field);
            for (depth, (subscript, axis)) in item.subscripts.iter().zip(axes).enumerate() {
                let is_new = |name: &&str| variables.contains(name) && self.counter(name).is_none();
                let Some(name) = subscript.as_variable().filter(is_new) else { continue };
                let list =
                    FieldItem { field: item.field, subscripts: item.subscripts[..depth].into() };
                let Some(list) = self.list(&list) else { continue };
                let uses =
                    claims.iter().flat_map(|it| it.variables()).filter(|it| *it == name).count();
                let is_last = depth + 1 == self.layout.axes_to_characters(item.field).len();
                let takes_items = may_take_items
                    && is_last
                    && uses == items.iter().filter(|it| *it == item).count();
                let letter = self.new_letter(if takes_items { "x c y z" } else { "i j k p q" });
                let last = match axis.count {
                    FieldFormula::Name(FieldReference::Length(_)) => format!("length({list}) - 1"),
                    FieldFormula::Number(_)
                    | FieldFormula::Decimal(..)
                    | FieldFormula::Text(_)
                    | FieldFormula::Name(_)
                    | FieldFormula::Bars(_)
                    | FieldFormula::Binary(..)
                    | FieldFormula::Call(..) => {
                        self.layout.format.text(&axis.count.clone().plus(-1))
                    }
                };
                let domain = if takes_items { list } else { format!("0..{last}") };
                self.counters.push(ClaimCounter {
                    name: name.into(),
                    fold: Some(format!("{letter} in {domain}")),
                    value: ClaimCode::Name(letter).plus(if takes_items { 0 } else { axis.first }),
                    least: axis.first,
                    greatest: axis.count.plus(axis.first - 1),
                    item: takes_items.then(|| (*item).clone()),
                });
            }
        }
    }

    /// Gives a fold to each value that is counted, as in "each v from 1 to n occurs twice in a".
    pub fn bind_counted_values(&mut self, claim: &FieldClaim, premises: &[&FieldClaim]) {
        let end = |name: &str, wanted: Op| {
            let mut sides = premises.iter().flat_map(|it| both_ways(it));
            let (.., end) = sides.find(|it| it.0 == wanted && it.1.as_variable() == Some(name))?;
            end.resolved(&|operand| match operand {
                ClaimOperand::Item(item) if self.layout.axes(item.field).is_empty() => {
                    Some(FieldFormula::Name(FieldReference::Value(item.field)))
                }
                ClaimOperand::Item(_) | ClaimOperand::Variable(_) => None,
            })
        };
        let range =
            |name: &str| Some((end(name, Op::AtLeast)?.constant()?, end(name, Op::AtMost)?));
        let ranges: Vec<_> =
            counted_values(claim).into_iter().filter_map(|it| Some((it, range(it)?))).collect();
        for (name, (least, greatest)) in ranges {
            if self.counter(name).is_none() {
                let letter = self.new_letter("v w");
                let last = self.layout.format.text(&greatest);
                self.counters.push(ClaimCounter {
                    name: name.into(),
                    fold: Some(format!("{letter} in {least}..{last}")),
                    value: ClaimCode::Name(letter),
                    least,
                    greatest,
                    item: None,
                });
            }
        }
    }

    fn new_letter(&self, letters: &str) -> String {
        let is_taken = |letter: &String| {
            let starts_fold = |it: &ClaimCounter| {
                it.fold.as_ref().is_some_and(|it| it.starts_with(&format!("{letter} ")))
            };
            self.layout.format.fields.iter().any(|it| it.name == *letter)
                || self.counters.iter().any(starts_fold)
        };
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let mut all = letters.split(' ').map(String::from).chain(numbered);
        all.find(|it| !is_taken(it)).expect("there are names without end")
    }

    fn counter(&self, name: &str) -> Option<&ClaimCounter> {
        self.counters.iter().find(|it| it.name == name)
    }

    /// In a triangle, a column's number depends on how the statement lines the rows up.
    fn is_triangle(&self) -> bool {
        self.counters.iter().any(|it| it.greatest.names().contains(&&FieldReference::Index))
    }

    pub fn has_folds(&self) -> bool {
        self.counters.iter().any(|it| it.fold.is_some())
    }

    pub fn is_own(&self, item: &FieldItem) -> bool {
        self.own.as_ref() == Some(item)
    }

    /// Whether a premise only says what the variables run over anyway, as `1 ≤ i ≤ n` does.
    pub fn is_trivial(&self, premise: &FieldClaim) -> bool {
        let variables = premise.variables();
        if variables.is_empty()
            || !matches!(
                premise,
                FieldClaim::Binary(Op::AtMost | Op::Less | Op::AtLeast | Op::Greater, ..)
            )
        {
            return false;
        }
        if self.is_triangle() {
            return premise.parts().iter().all(|side| side.constant().is_none_or(|it| it <= 1));
        }
        let holds = |trial: i128, corner: usize| {
            let value = |name: &str| {
                let at = self.counters.iter().position(|it| it.name == name)?;
                let ClaimCounter { least, greatest, .. } = &self.counters[at];
                if corner >> at & 1 == 0 {
                    Some(*least)
                } else {
                    greatest.value(&|&it| trial_value(trial, it))
                }
            };
            tried(premise, trial, &value) == Some(1)
        };
        // A variable that is no subscript picks nothing out.
        variables.iter().all(|it| self.counter(it).is_none())
            || TRIALS
                .into_iter()
                .all(|trial| (0..1 << self.counters.len()).all(|corner| holds(trial, corner)))
    }

    /// The whole condition: where the premises hold, so does the claim.
    pub fn condition(&self, claim: &FieldClaim, premises: &[&FieldClaim]) -> Option<String> {
        let mut code = self.code(claim)?;
        for premise in premises.iter().rev() {
            let denial = match self.code(premise)? {
                ClaimCode::Binary(op, left, right) if let Some(op) = opposite(op) => {
                    ClaimCode::Binary(op, left, right)
                }
                other @ (ClaimCode::Number(_)
                | ClaimCode::Decimal(..)
                | ClaimCode::Text(_)
                | ClaimCode::Name(_)
                | ClaimCode::Bars(_)
                | ClaimCode::Binary(..)
                | ClaimCode::Call(..)) => ClaimCode::call("not", [other]),
            };
            code = ClaimCode::binary(Op::Or, denial, code);
        }
        let folds = self.counters.iter().rev().filter_map(|it| it.fold.as_ref());
        Some(folds.fold(text(&code), |body, fold| format!("all({fold}, {body})")))
    }

    pub fn code(&self, term: &FieldClaim) -> Option<ClaimCode> {
        let name = |operand: &ClaimOperand| match operand {
            ClaimOperand::Item(item) => self.item(item).map(ClaimCode::Name),
            ClaimOperand::Variable(name) => {
                self.counter(name).filter(|_| !self.is_triangle()).map(|it| it.value.clone())
            }
        };
        match term.as_call() {
            Some(("quotient", [a, b])) => {
                Some(ClaimCode::binary(Op::Divide, self.code(a)?, self.code(b)?))
            }
            Some(("count", claims)) => {
                let counts = claims.iter().map(|it| self.fold(&it.conjuncts(), true));
                counts.reduce(|a, b| Some(ClaimCode::binary(Op::Add, a?, b?)))?
            }
            Some(("total" | "joint_total", _)) => self.fold(&term.parts(), false),
            Some(("length" | "gcd" | "is_prime" | "not", _)) | None => {
                let code = term.mapped(name, |part| self.code(part))?;
                let (base, offset) = code.without_offset();
                Some(base.clone().plus(offset))
            }
            Some(_) => None,
        }
    }

    /// A count of the places at which all the parts hold, or a sum of the first where the others do.
    fn fold(&self, parts: &[&FieldClaim], is_count: bool) -> Option<ClaimCode> {
        let parts: Vec<_> =
            parts.iter().map(|it| with_subscripts(self.layout, it)).collect::<Option<_>>()?;
        let mut parts: Vec<_> = parts.iter().collect();
        let variables: Vec<_> = parts.iter().flat_map(|it| it.variables()).collect();
        let mut ranged = self.clone();
        ranged.bind(&parts, &variables, false);
        parts.retain(|it| !ranged.is_trivial(it));
        (is_count || parts.len() == 1).then_some(())?;
        let mut inner = self.clone();
        inner.bind(&parts, &variables, true);
        let codes = parts.iter().map(|it| inner.code(it));
        let body = codes.reduce(|a, b| Some(ClaimCode::binary(Op::And, a?, b?)))??;
        let mut folds =
            inner.counters[self.counters.len()..].iter().rev().filter_map(|it| it.fold.as_ref());
        let Some(innermost) = folds.next() else {
            return Some(if is_count {
                ClaimCode::call("if", [body, ClaimCode::Number(1), ClaimCode::Number(0)])
            } else {
                body
            });
        };
        let body =
            format!("{}({innermost}, {})", if is_count { "count" } else { "sum" }, text(&body));
        Some(ClaimCode::Name(folds.fold(body, |body, fold| format!("sum({fold}, {body})"))))
    }

    fn is_previous(&self, item: &FieldItem) -> bool {
        let own = self.own.as_ref().map(|it| &it.subscripts[..]);
        matches!((own, &item.subscripts[..]), (Some([own]), [other]) if own.clone().plus(-1) == *other)
            && self.layout.is_beside(item.field, self.owner)
    }

    /// The list, the row or the word that the item's subscripts pick out.
    fn list(&self, item: &FieldItem) -> Option<String> {
        let is_in_record =
            self.layout.axes(item.field).len() == 2 && !self.layout.grids.contains(&item.field);
        if item.subscripts.is_empty() {
            return (!is_in_record).then(|| self.layout.name(item.field).into());
        }
        self.item(item)
    }

    fn item(&self, item: &FieldItem) -> Option<String> {
        if let Some(counter) = self.counters.iter().find(|it| it.item.as_ref() == Some(item)) {
            return Some(text(&counter.value));
        }
        let layout = self.layout;
        let FieldItem { field, subscripts } = item;
        let name = layout.name(*field);
        let rank = layout.axes(*field).len();
        let own = self.own.as_ref().filter(|_| layout.is_beside(*field, self.owner));
        let is_own = |own: &FieldItem| {
            subscripts.is_empty()
                || subscripts.len() == rank && own.subscripts.starts_with(subscripts)
        };
        if subscripts.is_empty() && rank == 0 || own.is_some_and(is_own) {
            return Some(name.into());
        }
        if self.is_previous(item) {
            return Some(format!("previous({name})"));
        }
        // A row within a record can be named only from within that record.
        let is_in_record = rank == 2 && !layout.grids.contains(field);
        let is_on_own_line = own.is_some_and(|own| own.subscripts.first() == subscripts.first());
        (!subscripts.is_empty() && (!is_in_record || is_on_own_line)).then_some(())?;
        let mut written = name.to_owned();
        for (subscript, axis) in
            subscripts.iter().zip(layout.axes_to_characters(*field)).skip(is_in_record.into())
        {
            written += &format!("[{}]", text(&self.code(subscript)?.plus(-axis.first)));
        }
        Some(written)
    }
}

fn opposite(op: Op) -> Option<Op> {
    let pairs = [(Op::Equal, Op::Unequal), (Op::Less, Op::AtLeast), (Op::AtMost, Op::Greater)];
    pairs.into_iter().find_map(|(a, b)| (a == op).then_some(b).or((b == op).then_some(a)))
}

/// The variables that a count compares items with, and that are no subscripts there.
fn counted_values(claim: &FieldClaim) -> Vec<&str> {
    if !is_fold(claim) {
        return claim.parts().into_iter().flat_map(counted_values).collect();
    }
    let subscripts = claim.items().into_iter().flat_map(|item| &item.subscripts);
    let subscripts: Vec<_> = subscripts.flat_map(FieldClaim::variables).collect();
    claim.variables().into_iter().filter(|it| !subscripts.contains(it)).collect()
}

fn is_within_fold(claim: &FieldClaim, item: &FieldItem) -> bool {
    is_fold(claim) && claim.items().contains(&item)
        || claim.parts().into_iter().any(|it| is_within_fold(it, item))
}

/// The term with a variable for each axis of a list that is named without subscripts.
pub fn with_subscripts(layout: &RecordLayout, term: &FieldClaim) -> Option<FieldClaim> {
    let name = |operand: &ClaimOperand| {
        let mut operand = operand.clone();
        if let ClaimOperand::Item(FieldItem { field, subscripts }) = &mut operand
            && subscripts.is_empty()
        {
            subscripts.extend(
                MEMBERS.iter().take(layout.axes(*field).len()).map(|it| FieldClaim::variable(it)),
            );
        }
        Some(FieldClaim::Name(operand))
    };
    term.mapped(name, |part| with_subscripts(layout, part))
}
