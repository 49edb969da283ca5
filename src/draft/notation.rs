//! A statement's mathematics, from plain signs to amounts.

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::stated_formula::StatedFormula;
use crate::expr::Op;

/// A longer line or sentence is not parsed, nor one with brackets nested deeper.
const MAX_LENGTH: usize = 1500;
const MAX_DEPTH: i32 = 6;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/statement.pest"]
struct StatementParser;

pub type Math = StatedFormula<Symbol>;

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub name: String,
    /// The subscript, or several joined by commas.
    pub subscript: String,
}

impl Math {
    /// What a predicate speaks of.
    pub fn it() -> Self {
        Self::Name(Symbol::plain("it"))
    }
}

impl Symbol {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), subscript: String::new() }
    }

    /// A symbol for a field that may have no name in the statement.
    pub fn for_field(id: usize, subscript: &str) -> Self {
        Self { name: format!("#{id}"), subscript: subscript.into() }
    }

    pub fn field(&self) -> Option<usize> {
        self.name.strip_prefix('#')?.parse().ok()
    }

    pub fn of(pair: Pair<Rule>) -> Self {
        let mut parts = pair.into_inner().map(|part| part.as_str().replace(' ', ""));
        let name = parts.next().unwrap_or_default();
        Self { name, subscript: parts.collect::<Vec<_>>().join(",") }
    }

    /// The name of a single value, such as `x1`.
    pub fn joined(&self) -> String {
        self.name.chars().chain(self.subscript.chars().filter(|c| c.is_alphanumeric())).collect()
    }

    /// The name of its field: `a` for `a_i`, and `x1` for `x_1`.
    pub fn own_name(&self) -> String {
        if self.is_general() { self.name.clone() } else { self.joined() }
    }

    pub fn has_subscript(&self) -> bool {
        !self.subscript.is_empty()
    }

    /// Whether it stands for any item of a list.
    pub fn is_general(&self) -> bool {
        self.has_subscript() && self.subscript.chars().all(|c| "ijk,()".contains(c))
    }

    pub fn is_index(&self) -> bool {
        ["i", "j"].contains(&&*self.name) && !self.has_subscript()
    }

    /// The symbol with its subscript restored: pasted from a web page, `a_i` comes as `ai`.
    pub fn indexed(&self) -> Self {
        match self.name.as_bytes() {
            [letter, index @ (b'i' | b'j')] if letter.is_ascii() && !self.has_subscript() => {
                Self { name: char::from(*letter).into(), subscript: char::from(*index).into() }
            }
            _ => self.clone(),
        }
    }

    /// The formula that the symbol stands for, given each name's. `nm` may be `n * m`.
    pub fn meaning<N>(
        &self,
        of_name: impl Fn(&str) -> Option<StatedFormula<N>>,
    ) -> Option<StatedFormula<N>> {
        of_name(&self.joined()).or_else(|| of_name(&self.name)).or_else(|| self.product(of_name))
    }

    pub fn product<N>(
        &self,
        of_name: impl Fn(&str) -> Option<StatedFormula<N>>,
    ) -> Option<StatedFormula<N>> {
        let factors = self.name.chars().map(|c| of_name(&c.to_string()));
        factors.reduce(|a, b| Some(StatedFormula::binary(Op::Multiply, a?, b?)))?
    }
}

/// The first index and the number of items, from the first and last subscripts of a list.
pub fn span(first: &str, last: &str) -> Option<(i128, Math)> {
    let [first, last] = differing(first, last).map(parse_amount);
    let first = first?.constant()?;
    Some((first, last?.plus(1_i128.checked_sub(first)?)))
}

/// The parts in which two subscripts differ: `1` and `W` for `1,1` and `1,W`, or for `11` and `1W`.
fn differing<'a>(first: &'a str, last: &'a str) -> [&'a str; 2] {
    let mut ends = [first, last];
    while let [Some(a), Some(b)] = ends.map(|it| it.chars().next())
        && a == b
        && ends[0].len() > a.len_utf8()
    {
        ends = ends.map(|it| &it[a.len_utf8()..]);
    }
    while let [Some(a), Some(b)] = ends.map(|it| it.chars().last())
        && a == b
        && ends[0].len() > a.len_utf8()
    {
        ends = ends.map(|it| &it[..it.len() - a.len_utf8()]);
    }
    ends
}

pub fn parse(rule: Rule, text: &str) -> Option<Pairs<'_, Rule>> {
    let mut depths = text.chars().scan(0, |depth: &mut i32, c| {
        *depth = (*depth + i32::from("({".contains(c)) - i32::from(")}".contains(c))).max(0);
        Some(*depth)
    });
    let is_modest =
        text.len() <= MAX_LENGTH && depths.all(|depth| depth <= MAX_DEPTH) && !text.contains("|||");
    is_modest.then(|| StatementParser::parse(rule, text).ok())?
}

pub fn parse_amount(text: &str) -> Option<Math> {
    amount(parse(Rule::whole_amount, text)?.next()?)
}

/// The formula of a parsed term, or `None` if a number in it is too long.
#[expect(clippy::wildcard_enum_match_arm, reason = "the other rules are no terms")]
pub fn amount(pair: Pair<Rule>) -> Option<Math> {
    let parts = || pair.clone().into_inner().map(amount).collect::<Option<Vec<_>>>();
    match pair.as_rule() {
        Rule::number | Rule::negative | Rule::digit => number(pair.as_str()),
        Rule::symbol => Some(Math::Name(Symbol::of(pair))),
        Rule::letter | Rule::name => Some(Math::Name(Symbol::plain(pair.as_str()))),
        Rule::code | Rule::character | Rule::quotation | Rule::function => {
            Some(Math::Text(pair.as_str().into()))
        }
        Rule::dots => Some(Math::call("dots", [])),
        Rule::bars => Some(Math::Bars(parts()?.pop()?.into())),
        Rule::tuple => Some(grouped("tuple", parts()?)),
        Rule::set => Some(grouped("set", parts()?)),
        Rule::call => applied(parts()?),
        Rule::sum => summed(parts()?),
        Rule::amount if pair.clone().into_inner().any(|it| it.as_rule() == Rule::dots) => {
            let terms = pair.into_inner().filter(|it| it.as_rule() != Rule::plus).map(amount);
            Some(Math::call("total", [list(terms.collect::<Option<_>>()?)]))
        }
        Rule::power => arithmetic(pair, Op::Power),
        Rule::fraction => arithmetic(pair, Op::Divide),
        _ => arithmetic(pair, Op::Multiply),
    }
}

/// The parts of a pair, joined by the signs among them, or else by the `usual` one.
#[expect(clippy::wildcard_enum_match_arm, reason = "the other rules are no signs")]
fn arithmetic(pair: Pair<Rule>, usual: Op) -> Option<Math> {
    let mut whole = None;
    let mut op = usual;
    for part in pair.into_inner() {
        op = match part.as_rule() {
            Rule::plus => Op::Add,
            Rule::minus => Op::Subtract,
            Rule::times => Op::Multiply,
            Rule::over => Op::Divide,
            Rule::modulo => Op::Remainder,
            _ => {
                let right = amount(part)?;
                whole = Some(match whole {
                    Some(left) => folded(op, left, right),
                    None if op == Op::Subtract => right.negated(),
                    None => right,
                });
                usual
            }
        };
    }
    whole
}

fn grouped(name: &str, mut terms: Vec<Math>) -> Math {
    if terms.len() == 1 { terms.remove(0) } else { Math::call(name, terms) }
}

fn applied(parts: Vec<Math>) -> Option<Math> {
    let [Math::Text(name), inner] = &parts[..] else { return None };
    let arguments = match inner.as_call() {
        Some(("tuple" | "set", terms)) => terms.to_vec(),
        Some(_) | None => vec![inner.clone()],
    };
    let op = [Op::Min, Op::Max].into_iter().find(|op| op.symbol() == name);
    match op {
        Some(op) if arguments.len() > 1 => arguments.into_iter().reduce(|a, b| folded(op, a, b)),
        Some(_) | None => Some(Math::call(name, arguments)),
    }
}

/// A sum, with the range of its counter if that is given.
fn summed(parts: Vec<Math>) -> Option<Math> {
    let at_most = |low: &Math, high: &Math| Math::binary(Op::AtMost, low.clone(), high.clone());
    match &parts[..] {
        [term] | [Math::Name(_), term] => Some(Math::call("total", [term.clone()])),
        [counter, first, last, term] => Some(Math::call(
            "total",
            [term.clone(), at_most(first, counter), at_most(counter, last)],
        )),
        _ => None,
    }
}

/// Terms in a row, out of any brackets. `a, b, …, z` becomes a span, if `b` is next after `a`.
pub fn list(terms: Vec<Math>) -> Math {
    let dots = Math::call("dots", []);
    let mut flat = vec![];
    for term in terms {
        match term.as_call() {
            Some(("list", inner)) => flat.extend_from_slice(inner),
            Some(("tuple" | "set", inner)) if inner.contains(&dots) => {
                flat.extend_from_slice(inner)
            }
            Some(_) | None => flat.push(term),
        }
    }
    while let Some(at) = flat.iter().position(|it| *it == dots)
        && (1..flat.len() - 1).contains(&at)
    {
        let first = (1..at).rev().take_while(|&it| is_next(&flat[it - 1], &flat[it])).count();
        let first = at - 1 - first;
        let span = Math::call("span", [flat[first].clone(), flat[at + 1].clone()]);
        flat.splice(first..at + 2, [span]);
    }
    Math::call("list", flat)
}

/// Whether `next` is the number, the letter or the item after `term`.
pub fn is_next(term: &Math, next: &Math) -> bool {
    match (term, next) {
        (Math::Number(a), Math::Number(b)) => a.checked_add(1) == Some(*b),
        (Math::Text(a), Math::Text(b)) => {
            matches!((a.as_bytes(), b.as_bytes()), ([a], [b]) if a + 1 == *b)
        }
        (Math::Name(a), Math::Name(b)) => {
            a.name == b.name
                && span(&a.subscript, &b.subscript).is_some_and(|it| it.1 == Math::Number(2))
        }
        (Math::Bars(a), Math::Bars(b)) => is_next(a, b),
        _ => false,
    }
}

/// Works out what has no name in it, except a fraction, and a power of two, which reads better as
/// it is.
pub fn folded(op: Op, left: Math, right: Math) -> Math {
    match (op, &left, &right) {
        (Op::Power, StatedFormula::Number(10), &StatedFormula::Number(places @ -18..0)) => {
            StatedFormula::Decimal(1, -places as u32)
        }
        (Op::Multiply, &StatedFormula::Decimal(digits, places), &StatedFormula::Number(factor))
            if let Some(product) =
                digits.checked_mul(factor).filter(|it| it % 10_i128.pow(places) == 0) =>
        {
            StatedFormula::Number(product / 10_i128.pow(places))
        }
        (_, &StatedFormula::Number(a), &StatedFormula::Number(b))
            if let Some(value) =
                op.apply(a, b).filter(|_| op != Op::Power || a == 10 && b <= 18)
                && (op != Op::Divide || a % b == 0) =>
        {
            StatedFormula::Number(value)
        }
        (Op::Multiply, &StatedFormula::Number(factor), &StatedFormula::Decimal(digits, places))
            if let Some(product) = digits.checked_mul(factor) =>
        {
            StatedFormula::Decimal(product, places)
        }
        _ => StatedFormula::binary(op, left, right),
    }
}

fn number(text: &str) -> Option<Math> {
    if let Some((head, exponent)) = text.split_once('e') {
        let power = folded(Op::Power, StatedFormula::Number(10), number(exponent)?);
        return Some(folded(Op::Multiply, number(head)?, power));
    }
    let digits = text.replace([',', ' ', '.'], "").parse().ok()?;
    match text.split_once('.') {
        None => Some(StatedFormula::Number(digits)),
        Some((_, decimals)) => {
            (decimals.len() <= 18).then_some(StatedFormula::Decimal(digits, decimals.len() as u32))
        }
    }
}

/// Whether the name stands for a part of the input, as in `case_1`.
pub fn is_placeholder(name: &str) -> bool {
    ["case", "testcase", "test", "query", "op", "operation"].contains(&&*name.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draft::plain_text::plain;

    #[test]
    fn each_spelling_gives_its_amount() {
        for (written, expected) in [
            (r"2 \times 10^5", "2e5"),
            (r"100\,000", "1e5"),
            ("2·10⁵", "2e5"),
            ("-1,000", "-1000"),
            ("2^{30}-1", "2^30 - 1"),
            ("2.5e5", "250000"),
            (r"\frac{N(N-1)}{2}", "N * (N - 1) / 2"),
            (r"\min(2n, 10^{-2})", "min(2 * n, 0.01)"),
        ] {
            let amount = parse_amount(&plain(written)).unwrap();
            assert_eq!(amount.text(&|symbol| symbol.name.clone()), expected);
        }
    }
}
