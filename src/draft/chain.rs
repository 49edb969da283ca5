//! A chain of comparisons, as the claims that it makes.

use super::notation::{Math, Rule, amount, list, parse};
use crate::expr::Op;

const RELATIONS: [(&str, Op); 7] = [
    ("≤", Op::AtMost),
    ("<", Op::Less),
    ("≥", Op::AtLeast),
    (">", Op::Greater),
    ("≠", Op::Unequal),
    ("=", Op::Equal),
    ("∈", Op::Equal),
];

/// `1 ≤ a, b < n` has three links.
#[derive(Default)]
struct ComparisonChain {
    links: Vec<Vec<Math>>,
    relations: Vec<Op>,
}

/// The length and the claim of the chain at the start of a text. It may end at a comma, as the first
/// does in `1 ≤ n ≤ 9, 1 ≤ k ≤ n`.
pub fn leading_chain(text: &str, is_prose: &dyn Fn(&Math) -> bool) -> Option<(usize, Math)> {
    let mut parts = parse(Rule::chain, text)?.next()?.into_inner();
    let mut chain = ComparisonChain::default();
    let mut length = 0;
    while let Some(link) = parts.next() {
        let mut terms = vec![];
        for pair in link.into_inner() {
            let is_quoted =
                matches!(pair.as_rule(), Rule::code | Rule::character | Rule::quotation);
            terms.push((pair.as_span().end() + usize::from(is_quoted), amount(pair)?));
        }
        let written = terms.len();
        terms.truncate(terms.iter().take_while(|(_, term)| !is_prose(term)).count());
        let next = parts.next().filter(|_| terms.len() == written);
        let next = next.and_then(|sign| RELATIONS.iter().find(|it| it.0 == sign.as_str()));
        let (ends, mut terms): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        let own = chain.share_of(&terms, next.map(|it| it.1));
        let others = terms.split_off(own);
        length = *ends[..own].last()?;
        chain.links.push(terms);
        let Some(&(_, relation)) = next.filter(|_| others.is_empty()) else { break };
        chain.relations.push(relation);
    }
    Some((length, chain.claim()?))
}

fn is_constant(term: &Math) -> bool {
    term.names().is_empty()
}

fn is_dots(term: &Math) -> bool {
    term.as_call().is_some_and(|(name, _)| name == "dots")
}

impl ComparisonChain {
    /// How many of the terms between two commas or relations belong to this chain.
    fn share_of(&self, terms: &[Math], next: Option<Op>) -> usize {
        let Some(&relation) = self.relations.last() else { return terms.len() };
        let is_choice = relation == Op::Equal && next.is_none();
        let is_open = self.links.iter().flatten().all(is_constant);
        // `1 ≤ k ≤ n, m ≤ 100` is one chain, and `1 ≤ k ≤ n, k ≤ 100` two.
        let is_new = |term: &Math| !is_constant(term) && !self.links.concat().contains(term);
        let is_between = self.links[0].iter().all(is_constant)
            && [Some(relation), next].iter().all(|it| matches!(it, Some(Op::AtMost | Op::Less)))
            && terms.iter().all(is_new);
        if is_choice && (terms.iter().all(is_constant) || terms.iter().any(is_dots))
            || is_open && relation != Op::Equal
            || is_between
        {
            terms.len()
        } else {
            terms.len().min(1)
        }
    }

    fn claim(mut self) -> Option<Math> {
        if let ([left, right], [Op::Equal]) = (&self.links[..], &self.relations[..]) {
            let is_set = matches!(right[0].as_call(), Some(("set", _)));
            if is_set || right.len() > 1 {
                let choice = Math::call("one_of", [Math::it(), list(right.clone())]);
                return Some(Math::call("each", [list(left.clone()), choice]));
            }
        }
        (!self.relations.is_empty()).then_some(())?;
        let mut claims = vec![];
        if let Some(dots) = self.links.iter().position(|link| is_dots(&link[0]) && link.len() == 1)
        {
            claims.extend(self.take_order(dots)?);
        }
        // The sides of `≠` share the bounds round them, as in `1 ≤ a ≠ b ≤ n`.
        if let [Op::AtMost | Op::Less, Op::Unequal, Op::AtMost | Op::Less] = self.relations[..] {
            let right = self.links.remove(2);
            claims.push(compared(self.relations.remove(1), &self.links[1], &right));
            self.links[1].extend(right);
        }
        let pairs = self.links.windows(2).zip(self.relations);
        claims.extend(pairs.map(|(pair, relation)| compared(relation, &pair[0], &pair[1])));
        Some(Math::call("and", claims))
    }

    /// Makes one link of `a_1 < a_2 < … < a_n`, and gives the claims that this leaves out.
    fn take_order(&mut self, dots: usize) -> Option<Vec<Math>> {
        let name = |link: &Vec<Math>| Some(link[0].name()?.name.clone());
        let own = name(self.links.get(dots + 1)?)?;
        let is_item = |link: &Vec<Math>| link.len() == 1 && name(link).is_some_and(|it| it == own);
        let first = self.links.iter().position(is_item).filter(|&first| first < dots)?;
        let last = self.links.iter().rposition(is_item)?;
        let relation = self.relations[first];
        self.relations.drain(first..last).all(|it| it == relation).then_some(())?;
        let ends = [first, last].map(|at| self.links[at][0].clone());
        let is_falling = ["0", "1"].contains(&&*ends[1].name()?.subscript);
        let order = match (relation, is_falling) {
            (Op::Less, false) | (Op::Greater, true) => "increasing",
            (Op::AtMost, false) | (Op::AtLeast, true) => "non-decreasing",
            (Op::Less, true) | (Op::Greater, false) => "decreasing",
            (Op::AtMost, true) | (Op::AtLeast, false) => "non-increasing",
            _ => return None,
        };
        let [start, end] = ends.clone();
        let all = Math::call("span", if is_falling { [end, start] } else { [start, end] });
        self.links.splice(first..=last, [vec![all.clone()]]);
        let sorted = Math::call("sorted", [Math::it(), Math::Text(order.into())]);
        let mut claims = vec![Math::call("each", [all, sorted])];
        // In `0 = a_1 < … < a_n` the equation is of one item, and bounds the others.
        let beside = [first.checked_sub(1).map(|at| (at, at)), Some((first, first + 1))];
        for (item, (at, link)) in ends.into_iter().zip(beside).filter_map(|(a, b)| Some((a, b?))) {
            if self.relations.get(at) == Some(&Op::Equal) {
                claims.push(compared(Op::Equal, &[item], &self.links[link]));
                let is_rising = matches!(relation, Op::Less | Op::AtMost);
                self.relations[at] = if is_rising { Op::AtMost } else { Op::AtLeast };
            }
        }
        Some(claims)
    }
}

fn compared(relation: Op, left: &[Math], right: &[Math]) -> Math {
    Math::call(
        "compare",
        [Math::Text(relation.symbol().into()), list(left.into()), list(right.into())],
    )
}
