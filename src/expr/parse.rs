use std::ops::Range;

use pest::Parser as _;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

use super::{Expr, ExprKind, Op};
use crate::diagnostic::{Diagnostic, Result, quoted};

/// The longest expression or format line, in bytes. It also bounds every recursion over one.
const MAX_LENGTH: usize = 1000;

/// From the loosest to the tightest.
const OPERATORS: [Rule; 6] =
    [Rule::or, Rule::and, Rule::relation, Rule::additive, Rule::multiplicative, Rule::caret];

#[derive(pest_derive::Parser)]
#[grammar = "grammar/expr.pest"]
struct Parser;

pub(super) fn pairs<'a>(rule: Rule, text: &'a str, what: &str) -> Result<Pairs<'a, Rule>> {
    if text.len() > MAX_LENGTH {
        let message = format!("this {what} is longer than the limit of {MAX_LENGTH} bytes");
        return Err(Diagnostic::limit(message).spanning(0..text.len()));
    }
    Parser::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let message = match text[at..].trim() {
            "" => format!("this {what} is not complete"),
            rest => format!("cannot read this {what} from {}", quoted(rest)),
        };
        Diagnostic::usage(message).spanning(at..text.len())
    })
}

/// The span of a pair, without the blanks that a sequence swallows at its end.
pub(super) fn span(pair: &Pair<Rule>) -> Range<usize> {
    let start = pair.as_span().start();
    start..start + pair.as_str().trim_end().len()
}

impl Expr {
    pub fn parse(text: &str) -> Result<Self> {
        let operators = "the operators are + - * / % ^, == != < <= > >=, && || and !";
        first(&mut pairs(Rule::formula, text, "expression").map_err(|error| error.help(operators))?)
    }

    pub(super) fn from_pair(pair: Pair<Rule>) -> Result<Self> {
        let (rule, text, span) = (pair.as_rule(), pair.as_str(), span(&pair));
        let mut inner = pair.into_inner();
        let kind = match rule {
            Rule::number => number(text).ok_or_else(|| {
                Diagnostic::usage("this number does not fit 128 bits").spanning(span.clone())
            })?,
            Rule::string => ExprKind::String(text[1..text.len() - 1].into()),
            Rule::not => ExprKind::Not(Box::new(first(&mut inner)?)),
            Rule::negated => {
                let kind = ExprKind::Number { digits: 0, places: 0 };
                return Ok(binary(Op::Subtract, Self { kind, span }, first(&mut inner)?));
            }
            Rule::named => {
                let name = inner.next().map_or("", |name| name.as_str()).to_owned();
                let all = |pairs: Pairs<Rule>| pairs.map(Self::from_pair).collect::<Result<_>>();
                match inner.peek().filter(|next| next.as_rule() == Rule::arguments) {
                    Some(arguments) => ExprKind::Call(name, all(arguments.into_inner())?),
                    None => ExprKind::Name(name, all(inner)?),
                }
            }
            _ => return chain(&mut inner, &OPERATORS),
        };
        Ok(Self { kind, span })
    }
}

fn first(pairs: &mut Pairs<Rule>) -> Result<Expr> {
    Expr::from_pair(pairs.next().expect("the grammar puts an operand here"))
}

/// Folds `a op b op c` from the left. Comparisons chain, so `1 <= x <= n` means what it says.
fn chain(pairs: &mut Pairs<Rule>, operators: &[Rule]) -> Result<Expr> {
    let [loosest, tighter @ ..] = operators else { return first(pairs) };
    let mut result = chain(pairs, tighter)?;
    let mut compared = None;
    while let Some(symbol) = pairs.peek().filter(|symbol| symbol.as_rule() == *loosest) {
        pairs.next();
        let (op, right) = (Op::from_symbol(symbol.as_str()), chain(pairs, tighter)?);
        let middle = if op.is_comparison() { compared.replace(right.clone()) } else { None };
        result = match middle {
            Some(middle) => binary(Op::And, result, binary(op, middle, right)),
            None => binary(op, result, right),
        };
    }
    Ok(result)
}

fn binary(op: Op, left: Expr, right: Expr) -> Expr {
    let span = left.span.start..right.span.end;
    Expr { kind: ExprKind::Binary(op, Box::new(left), Box::new(right)), span }
}

fn number(text: &str) -> Option<ExprKind> {
    let text = text.replace('_', "").to_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i8>().ok()?) - fraction.len() as i64;
    let scale = 10_i128.checked_pow(shift.max(0) as u32)?;
    Some(ExprKind::Number { digits: digits.checked_mul(scale)?, places: (-shift).max(0) as u32 })
}
