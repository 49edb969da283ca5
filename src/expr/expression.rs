//! The syntax tree of an expression, and how it is built from the parse.

use std::iter;
use std::ops::Range;

use pest::iterators::{Pair, Pairs};

use super::op::{Op, PRECEDENCE};
use super::parser::{self, MAX_HEIGHT, Rule, required, span};
use crate::diagnostic::{Diagnostic, Result, quoted};

const OPERATORS_HELP: &str = "the operators are + - * / % ^, == != < <= > >=, && || and !";

/// A chain of comparisons repeats its middle, so nesting chains doubles an expression.
const MAX_PARTS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `digits` divided by ten to the power of `places`.
    Number {
        digits: i128,
        places: u32,
    },
    String(String),
    /// A name with its indices, if any.
    Name(String, Vec<Expr>),
    Call(String, Vec<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Fold(Box<FoldExpr>),
}

/// `function(variable in domain, body)`.
#[derive(Clone, Debug)]
pub struct FoldExpr {
    pub function: String,
    pub variable: String,
    pub domain: FoldRange,
    pub body: Expr,
    /// All of it, as it was written.
    pub text: String,
}

#[derive(Clone, Debug)]
pub enum FoldRange {
    /// With both ends.
    Range(Expr, Expr),
    List(Expr),
    /// `[a, b, c]`. There is at least one.
    Items(Vec<Expr>),
}

impl FoldRange {
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_pair(required(&mut parser::parse_long(Rule::lone_range, text, "range")?))
    }

    fn from_pair(pair: Pair<Rule>) -> Result<Self> {
        let mut parts = pair.into_inner();
        let first = required(&mut parts);
        if first.as_rule() == Rule::items {
            return first.into_inner().map(Expr::from_pair).collect::<Result<_>>().map(Self::Items);
        }
        let first = Expr::from_pair(first)?;
        Ok(match parts.next() {
            Some(last) => Self::Range(first, Expr::from_pair(last)?),
            None => Self::List(first),
        })
    }
}

impl Expr {
    pub fn parse(text: &str) -> Result<Self> {
        let mut pairs = parser::parse(Rule::formula, text, "expression")
            .map_err(|error| error.help(OPERATORS_HELP))?;
        Self::from_pair(required(&mut pairs))
    }

    /// As `parse`, for a puzzle's condition, which may be far longer than a spec's.
    pub fn parse_long(text: &str) -> Result<Self> {
        let mut pairs = parser::parse_long(Rule::formula, text, "condition")
            .map_err(|error| error.help(OPERATORS_HELP).help("\"if a, then b\" is `!a || b`"))?;
        let expr = Self::from_pair(required(&mut pairs))?;
        if text.len() > MAX_HEIGHT && expr.height() > MAX_HEIGHT {
            return Err(parser::too_deep(text));
        }
        Ok(expr)
    }

    /// Whether it uses this name.
    pub fn names(&self, wanted: &str) -> bool {
        matches!(&self.kind, ExprKind::Name(name, _) if name == wanted)
            || self.children().into_iter().any(|child| child.names(wanted))
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::usage(message).spanning(self.span.clone())
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "most rules are not operands")]
    pub(super) fn from_pair(pair: Pair<Rule>) -> Result<Self> {
        let rule = pair.as_rule();
        let text = pair.as_str();
        let span = span(&pair);
        let mut inner = pair.into_inner();
        let kind = match rule {
            Rule::expression | Rule::power => return operations(inner),
            Rule::negated => {
                let zero = Self { kind: ExprKind::Number { digits: 0, places: 0 }, span };
                let operand = Self::from_pair(required(&mut inner))?;
                return Ok(Self::binary(Op::Subtract, zero, operand));
            }
            Rule::not => ExprKind::Not(Box::new(Self::from_pair(required(&mut inner))?)),
            Rule::number => number(text).ok_or_else(|| {
                Diagnostic::usage("this number does not fit 128 bits")
                    .spanning(span.clone())
                    .help("for a `bigint`, write a power in quotes: \"10^1000\"")
            })?,
            Rule::string => ExprKind::String(text[1..text.len() - 1].into()),
            Rule::named => name_or_call(text, inner)?,
            _ => unreachable!("the grammar has no operand {rule:?}"),
        };
        Ok(Self { kind, span })
    }

    fn binary(op: Op, left: Self, right: Self) -> Self {
        let span = left.span.start..right.span.end;
        Self { kind: ExprKind::Binary(op, Box::new(left), Box::new(right)), span }
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Number { .. } | ExprKind::String(_) => vec![],
            ExprKind::Name(_, inner) | ExprKind::Call(_, inner) => inner.iter().collect(),
            ExprKind::Not(inner) => vec![inner],
            ExprKind::Binary(_, left, right) => vec![left, right],
            ExprKind::Fold(fold) => match &fold.domain {
                FoldRange::Range(first, last) => vec![first, last, &fold.body],
                FoldRange::List(list) => vec![list, &fold.body],
                FoldRange::Items(items) => items.iter().chain([&fold.body]).collect(),
            },
        }
    }

    /// Its parts, a level at a time from the outside in.
    fn levels(&self) -> impl Iterator<Item = Vec<&Self>> {
        iter::successors(Some(vec![self]), |level| {
            Some(level.iter().flat_map(|part| part.children()).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        })
    }

    fn height(&self) -> usize {
        self.levels().count()
    }

    /// How many operands and operations it has.
    fn size(&self) -> usize {
        self.levels().map(|level| level.len()).sum()
    }
}

/// The operands of `a op b op c` that are joined so far.
struct Chain {
    expr: Expr,
    /// If it ends in a comparison outside brackets, the right side of that.
    last_compared: Option<Expr>,
}

/// Reads `a op b op c`.
fn operations(pairs: Pairs<Rule>) -> Result<Expr> {
    let chain = PRECEDENCE
        .map_primary(|pair| Expr::from_pair(pair).map(|expr| Chain { expr, last_compared: None }))
        .map_infix(|left, symbol, right| combine(left?, operator(&symbol)?, right?.expr))
        .parse(pairs)?;
    Ok(chain.expr)
}

fn operator(symbol: &Pair<Rule>) -> Result<Op> {
    Op::from_symbol(symbol.as_str()).ok_or_else(|| {
        let message = format!("{} is not an operator", quoted(symbol.as_str()));
        Diagnostic::usage(message).spanning(span(symbol)).help(OPERATORS_HELP)
    })
}

/// Comparisons chain, so `1 <= x <= n` means what it says.
fn combine(left: Chain, op: Op, right: Expr) -> Result<Chain> {
    if !op.is_comparison() {
        return Ok(Chain { expr: Expr::binary(op, left.expr, right), last_compared: None });
    }
    let last_compared = Some(right.clone());
    let Some(middle) = left.last_compared else {
        return Ok(Chain { expr: Expr::binary(op, left.expr, right), last_compared });
    };
    let expr = Expr::binary(Op::And, left.expr, Expr::binary(op, middle, right));
    if expr.size() > MAX_PARTS {
        return Err(expr.error("chains of comparisons are nested too deep"));
    }
    Ok(Chain { expr, last_compared })
}

fn name_or_call(text: &str, mut pairs: Pairs<Rule>) -> Result<ExprKind> {
    let name = required(&mut pairs).as_str().to_owned();
    let all = |pairs: Pairs<Rule>| pairs.map(Expr::from_pair).collect::<Result<_>>();
    let Some(arguments) = pairs.peek().filter(|next| next.as_rule() == Rule::arguments) else {
        return Ok(ExprKind::Name(name, all(pairs)?));
    };
    let mut arguments = arguments.into_inner();
    if arguments.peek().is_none_or(|first| first.as_rule() != Rule::binding) {
        return Ok(ExprKind::Call(name, all(arguments)?));
    }
    let mut binding = required(&mut arguments).into_inner();
    let variable = required(&mut binding).as_str().to_owned();
    let _keyword = required(&mut binding);
    let domain = FoldRange::from_pair(required(&mut binding))?;
    let body = Expr::from_pair(required(&mut arguments))?;
    let fold = FoldExpr { function: name, variable, domain, body, text: text.trim_end().into() };
    Ok(ExprKind::Fold(Box::new(fold)))
}

/// `None` if it does not fit.
fn number(text: &str) -> Option<ExprKind> {
    let text = text.replace('_', "").to_lowercase();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i8>().ok()?) - fraction.len() as i64;
    if shift < 0 {
        return Some(ExprKind::Number { digits, places: -shift as u32 });
    }
    let scale = 10_i128.checked_pow(shift as u32)?;
    Some(ExprKind::Number { digits: digits.checked_mul(scale)?, places: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Status;

    /// With every operation in brackets.
    fn show(expr: &Expr) -> String {
        let list = |all: &[Expr]| all.iter().map(show).collect::<Vec<_>>().join(", ");
        match &expr.kind {
            ExprKind::Number { digits, places: 0 } => digits.to_string(),
            ExprKind::Number { digits, places } => format!("{digits}e-{places}"),
            ExprKind::String(text) => format!("<{text}>"),
            ExprKind::Name(name, indices) if indices.is_empty() => name.clone(),
            ExprKind::Name(name, indices) => format!("{name}[{}]", list(indices)),
            ExprKind::Call(name, arguments) => format!("{name}({})", list(arguments)),
            ExprKind::Not(operand) => format!("!{}", show(operand)),
            ExprKind::Binary(op, left, right) => format!("({} {op:?} {})", show(left), show(right)),
            ExprKind::Fold(fold) => {
                let domain = match &fold.domain {
                    FoldRange::Range(first, last) => format!("{} to {}", show(first), show(last)),
                    FoldRange::List(list) => show(list),
                    FoldRange::Items(items) => format!("[{}]", list(items)),
                };
                format!("{{{} {} of {domain}: {}}}", fold.function, fold.variable, show(&fold.body))
            }
        }
    }

    #[track_caller]
    fn assert_reads(text: &str, expected: &str) {
        assert_eq!(show(&Expr::parse(text).unwrap()), expected);
    }

    #[test]
    fn operators_bind_as_in_mathematics() {
        assert_reads("a || b && c == d", "(a Or (b And (c Equal d)))");
        assert_reads("a < b + c * d ^ e", "(a Less (b Add (c Multiply (d Power e))))");
        assert_reads("a - b - c", "((a Subtract b) Subtract c)");
        assert_reads("a / b % c", "((a Divide b) Remainder c)");
        assert_reads("a ^ b ^ c", "(a Power (b Power c))");
        assert_reads("-a ^ -b", "(0 Subtract (a Power (0 Subtract b)))");
        assert_reads("!a != b", "(!a Unequal b)");
    }

    #[test]
    fn comparisons_chain_unless_parted() {
        assert_reads("1 <= x < n", "((1 AtMost x) And (x Less n))");
        assert_reads("a > b >= c > d", "(((a Greater b) And (b AtLeast c)) And (c Greater d))");
        assert_reads("(a < b) == c", "((a Less b) Equal c)");
        assert_reads("a < b && c < d", "((a Less b) And (c Less d))");
    }

    #[test]
    fn numbers_are_exact() {
        assert_reads("1_000", "1000");
        assert_reads("2.5E3", "2500");
        assert_reads("0.250", "25e-2");
        assert_reads("1e-6", "1e-6");
        assert_reads(&i128::MAX.to_string(), &i128::MAX.to_string());
    }

    #[test]
    fn names_take_indices_or_arguments() {
        assert_reads("max(a[i][0], 'x y', \"'\")", "max(a[i, 0], <x y>, <'>)");
    }

    #[test]
    fn a_fold_runs_over_a_range_or_a_list() {
        assert_reads("all(i in 0..n - 1, a[i])", "{all i of 0 to (n Subtract 1): a[i]}");
        assert_reads("sum(in in inner, in)", "{sum in of inner: in}");
    }

    #[test]
    fn nested_chains_are_refused_before_they_multiply() {
        let text = format!("{}1{}", "(1<".repeat(100), "<2)".repeat(100));
        assert!(Expr::parse(&text).unwrap_err().message.contains("too deep"));
    }

    #[test]
    fn a_span_leaves_out_blanks() {
        assert_eq!(Expr::parse(" a + b  ").unwrap().span, 1..6);
    }

    #[test]
    fn errors_have_their_place() {
        for (text, message, span) in [
            ("a +", "this expression is not complete", 3..3),
            ("a & b", "cannot read this expression from `& b`", 2..5),
            ("1 + 2e38", "this number does not fit 128 bits", 4..8),
        ] {
            let error = Expr::parse(text).unwrap_err();
            assert_eq!(error.message, message);
            assert_eq!(error.span, Some(span));
        }
        assert_eq!(Expr::parse(&"(".repeat(1001)).unwrap_err().status, Status::Limit);
    }
}
