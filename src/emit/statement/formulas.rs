//! Expressions as a statement has them: in words and LaTeX, with positions counted from 1.

use super::latex::{self, OPERATORS};
use super::markup::Markup;
use super::rich_text::{RichText, code, math, words};
use super::shifted::Shifted;
use crate::analysis::{ANYTHING, Interval, Ranges, apply};
use crate::emit::printer::{Fragment, Precedence};
use crate::expr::{Expr, ExprKind, FoldExpr, FoldRange, Op};
use crate::plan::{FieldId, Formula, Plan, Shape, spell_decimal};

#[derive(Clone)]
pub struct Typesetter<'a> {
    pub plan: &'a Plan,
    /// The field whose bound or condition this is.
    pub owner: Option<FieldId>,
    /// Whether it speaks of each value of a list in turn.
    pub is_for_each: bool,
    variables: Vec<FoldVariable>,
}

/// The variable of a fold that is being typeset.
#[derive(Clone)]
struct FoldVariable {
    name: String,
    symbol: String,
    /// How much greater it is in the statement than in the spec.
    shift: i128,
    range: Interval,
}

/// A name as a symbol of mathematics: `x1` gets a subscript, and a word is set in italics.
pub fn symbol(name: &str) -> String {
    match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => name.into(),
        [letter, digits @ ..]
            if letter.is_ascii_alphabetic() && digits.iter().all(u8::is_ascii_digit) =>
        {
            format!("{{{}_{{{}}}}}", &name[..1], &name[1..])
        }
        _ => format!("\\textit{{{}}}", Markup::Latex.escaped(name)),
    }
}

impl<'a> Typesetter<'a> {
    pub fn new(plan: &'a Plan, owner: Option<FieldId>) -> Self {
        Self { plan, owner, is_for_each: true, variables: vec![] }
    }

    /// For a formula that is about no one value of a list.
    pub fn for_whole(plan: &'a Plan) -> Self {
        Self { is_for_each: false, ..Self::new(plan, None) }
    }

    /// Two letters that are no field's name: for a position in a list or a row, and for a column.
    pub fn subscripts(&self) -> [&'static str; 2] {
        let mut free = ["i", "j", "p", "q", "\\alpha", "\\beta"]
            .into_iter()
            .filter(|letter| self.plan.fields_named(letter).next().is_none());
        [(); 2].map(|()| free.next().unwrap_or("\\gamma"))
    }

    /// The symbol for any one value of the field, such as `a_{i}`.
    pub fn value(&self, id: FieldId) -> String {
        let field = &self.plan.fields[id];
        let [i, j] = self.subscripts();
        let name = symbol(&field.name);
        match field.shape {
            Shape::Grid { .. } => format!("{name}_{{{i},{j}}}"),
            Shape::Row(_) => format!("{name}_{{{i}}}"),
            Shape::One if field.listed_by.is_some_and(|record| record != self.plan.case) => {
                format!("{name}_{{{i}}}")
            }
            Shape::One => name,
        }
    }

    pub fn number(&self, formula: &Formula) -> String {
        match Expr::parse(&formula.text) {
            Ok(expr) => self.printed(&expr).text,
            Err(_) => symbol(&formula.text),
        }
    }

    pub fn condition(&self, formula: &Formula) -> RichText {
        if let Ok(expr) = Expr::parse(&formula.text) {
            return self.claim(&expr);
        }
        // A subtask's `of` or `alphabet` is in words, after the name of its field.
        let (name, rest) = formula.text.split_once(' ').unwrap_or_default();
        match self.plan.fields_named(name).next() {
            Some(id) if self.plan.is_tag(id) => {
                words("the first word of each line with several forms ") + words(rest)
            }
            Some(id) => math(self.value(id)) + " " + words(rest),
            None => words(&formula.text),
        }
    }

    /// A condition, in words.
    fn claim(&self, expr: &Expr) -> RichText {
        let side = |expr: &Expr, within: Op| {
            let is_loose =
                matches!(expr.kind, ExprKind::Binary(op, ..) if op.is_logical() && op != within);
            let is_fold = matches!(expr.kind, ExprKind::Fold(_));
            if is_loose || is_fold { words("(") + self.claim(expr) + ")" } else { self.claim(expr) }
        };
        match &expr.kind {
            ExprKind::Binary(Op::And, left, right) => {
                side(left, Op::And) + " and " + side(right, Op::And)
            }
            ExprKind::Binary(Op::Or, left, right) => {
                side(left, Op::Or) + " or " + side(right, Op::Or)
            }
            ExprKind::Binary(op, left, right) => self.comparison(*op, left, right),
            ExprKind::Not(inner) => words("it is not so that (") + self.claim(inner) + ")",
            ExprKind::Call(name, arguments) if name == "is_prime" => {
                math(self.printed(&arguments[0]).text) + " is prime"
            }
            ExprKind::Call(_, arguments) if arguments.len() == 3 => {
                let [condition, then, otherwise] = [0, 1, 2].map(|at| self.claim(&arguments[at]));
                words("if ") + condition + " then " + then + ", and otherwise " + otherwise
            }
            ExprKind::Fold(fold) => {
                let (inner, domain) = self.domain(fold);
                let quantifier = if fold.function == "all" { "for every " } else { "for some " };
                words(quantifier) + math(domain.text) + ", " + inner.claim(&fold.body)
            }
            ExprKind::Number { .. }
            | ExprKind::String(_)
            | ExprKind::Name(..)
            | ExprKind::Call(..) => math(self.printed(expr).text),
        }
    }

    fn comparison(&self, op: Op, left: &Expr, right: &Expr) -> RichText {
        let is_equality = matches!(op, Op::Equal | Op::Unequal);
        let verb = if op == Op::Equal { " is " } else { " is not " };
        if let (ExprKind::String(text), true) = (&right.kind, is_equality) {
            return math(self.printed(left).text) + verb + code(text);
        }
        if let (
            ExprKind::Binary(Op::Remainder, dividend, divisor),
            ExprKind::Number { digits: 0, .. },
        ) = (&left.kind, &right.kind)
            && is_equality
        {
            let [dividend, divisor] = [dividend, divisor].map(|it| self.printed(it).text);
            return match &*divisor {
                "2" => math(dividend) + if op == Op::Equal { " is even" } else { " is odd" },
                _ => math(dividend) + verb + "divisible by " + math(divisor),
            };
        }
        let right = self.amount(right);
        if let ExprKind::Fold(fold) = &left.kind
            && fold.function == "count"
        {
            let (inner, domain) = self.domain(fold);
            let bound = if op == Op::Equal {
                right.printed().text
            } else {
                // The words before it are the left side.
                OPERATORS.binary(op, Fragment::atom(""), right.printed()).text.trim_start().into()
            };
            return words("the number of ")
                + math(domain.text)
                + " for which "
                + inner.claim(&fold.body)
                + " is "
                + math(bound);
        }
        // A position that counts from 1 reads best alone on its side.
        let left = self.amount(left);
        let shift = if left.shift == -1 && left.base.is_some() { 1 } else { 0 };
        math(OPERATORS.binary(op, left.plus(shift).printed(), right.plus(shift).printed()).text)
    }

    /// The typesetter for a fold's body, and what its variable runs over.
    fn domain(&self, fold: &FoldExpr) -> (Self, Fragment) {
        let [i, j] = self.subscripts();
        let is_grid =
            self.owner.is_some_and(|id| matches!(self.plan.fields[id].shape, Shape::Grid { .. }));
        let is_taken = self.is_for_each && (fold.variable == i || is_grid && fold.variable == j);
        let name =
            if is_taken { format!("{}'", symbol(&fold.variable)) } else { symbol(&fold.variable) };
        let is_position = matches!(fold.domain, FoldRange::Range(..)) && fold.text.contains('[');
        let mut inner = self.clone();
        inner.variables.push(FoldVariable {
            name: fold.variable.clone(),
            symbol: name.clone(),
            shift: is_position.into(),
            range: match &fold.domain {
                FoldRange::Range(first, last) => {
                    Interval::new(self.range(first).min, self.range(last).max)
                }
                FoldRange::List(list) => self.range(list),
                FoldRange::Items(_) => ANYTHING,
            },
        });
        let name = Fragment::atom(name);
        let domain = match &fold.domain {
            FoldRange::Range(first, last) => {
                let [first, last] =
                    [first, last].map(|it| self.amount(it).plus(is_position.into()).printed());
                latex::IN_RANGE.apply(&[name, first, last])
            }
            FoldRange::List(Expr { kind: ExprKind::Name(list, indices), .. }) => {
                latex::IN_LIST.apply(&[name, self.indexed(symbol(list), indices)])
            }
            FoldRange::List(list) => latex::IN_LIST.apply(&[name, self.printed(list)]),
            FoldRange::Items(_) => unreachable!("a spec has no such fold"),
        };
        (inner, domain)
    }

    fn printed(&self, expr: &Expr) -> Fragment {
        self.amount(expr).printed()
    }

    /// An expression as mathematics.
    fn amount(&self, expr: &Expr) -> Shifted {
        let printed = match &expr.kind {
            ExprKind::Number { digits, places: 0 } => {
                return Shifted { base: None, shift: *digits };
            }
            ExprKind::Number { digits, places } => Fragment::atom(spell_decimal(*digits, *places)),
            ExprKind::String(text) => Fragment::atom(Markup::Latex.code(text)),
            ExprKind::Name(name, indices) => return self.name(name, indices),
            ExprKind::Call(name, arguments) => self.call(name, arguments),
            ExprKind::Binary(op @ (Op::Divide | Op::Remainder), left, right)
                if self.range(left).min < 0 || self.range(right).min < 0 =>
            {
                let notation =
                    if *op == Op::Divide { latex::TRUNCATED } else { latex::SIGNED_REMAINDER };
                notation.apply(&[self.printed(left), self.printed(right)])
            }
            ExprKind::Binary(op, left, right) if !op.is_logical() && !op.is_comparison() => {
                return Shifted::binary(*op, self.amount(left), self.amount(right));
            }
            ExprKind::Fold(fold) if !["all", "any"].contains(&&*fold.function) => {
                let (inner, domain) = self.domain(fold);
                match &*fold.function {
                    "count" => latex::COUNT.apply(&[domain, inner.claim_in_math(&fold.body)]),
                    name => latex::FOLD.apply(&[
                        Fragment::atom(name),
                        domain,
                        inner.printed(&fold.body),
                    ]),
                }
            }
            ExprKind::Binary(..) | ExprKind::Not(_) | ExprKind::Fold(_) => {
                Fragment::atom(self.claim_in_math(expr).within(Precedence::Atom))
            }
        };
        printed.into()
    }

    /// Where the values of an expression lie, as far as its fields' limits tell.
    fn range(&self, expr: &Expr) -> Interval {
        let not_negative = Interval::new(0, ANYTHING.max);
        match &expr.kind {
            ExprKind::Number { digits, .. } => Interval::exactly(*digits),
            ExprKind::Name(name, _) => match self.variables.iter().rfind(|it| it.name == *name) {
                Some(variable) => variable.range,
                None => {
                    let ranges = Ranges::new(self.plan, |_| ANYTHING);
                    let ranges = self.plan.fields_named(name).map(|id| ranges.fields[id]);
                    ranges.min_by_key(|range| range.min).unwrap_or(not_negative)
                }
            },
            ExprKind::Binary(op, left, right) => apply(*op, self.range(left), self.range(right)),
            ExprKind::Call(name, _) if ["length", "abs", "gcd"].contains(&&**name) => not_negative,
            ExprKind::Fold(fold) if fold.function == "count" => not_negative,
            ExprKind::String(_) | ExprKind::Call(..) | ExprKind::Not(_) | ExprKind::Fold(_) => {
                ANYTHING
            }
        }
    }

    fn claim_in_math(&self, expr: &Expr) -> Fragment {
        Fragment::new(self.claim(expr).in_math(), Precedence::Operation)
    }

    fn name(&self, name: &str, indices: &[Expr]) -> Shifted {
        if let Some(variable) = self.variables.iter().rfind(|variable| variable.name == name) {
            let symbol = self.indexed(variable.symbol.clone(), indices);
            return Shifted::from(symbol).plus(-variable.shift);
        }
        let [i, j] = self.subscripts();
        let Some(id) = self.plan.fields_named(name).next() else {
            return Shifted::from(Fragment::atom(if name == "column" { j } else { i })).plus(-1);
        };
        let id = self.owner.filter(|&owner| self.plan.fields[owner].name == name).unwrap_or(id);
        let is_one_word = self.plan.fields[id].is_string() && !self.plan.fields[id].is_array();
        Shifted::from(match indices {
            [] => Fragment::atom(self.value(id)),
            [_] if is_one_word && self.value(id) != symbol(name) => {
                self.indexed(format!("({})", self.value(id)), indices)
            }
            _ => self.indexed(symbol(name), indices),
        })
    }

    fn indexed(&self, base: String, indices: &[Expr]) -> Fragment {
        if indices.is_empty() {
            return Fragment::atom(base);
        }
        let indices: Vec<_> =
            indices.iter().map(|index| self.amount(index).plus(1).printed().text).collect();
        Fragment::atom(format!("{base}_{{{}}}", indices.join(",")))
    }

    fn call(&self, name: &str, arguments: &[Expr]) -> Fragment {
        let argument = |at: usize| self.printed(&arguments[at]);
        match (name, &arguments[0].kind) {
            ("previous", ExprKind::Name(field, _)) => {
                latex::PREVIOUS.apply(&[&symbol(field), self.subscripts()[0]].map(Fragment::atom))
            }
            ("length", ExprKind::Name(list, indices)) if self.is_list(list) => {
                latex::SIZE.apply(&[self.indexed(symbol(list), indices)])
            }
            ("abs" | "length", _) => latex::SIZE.apply(&[argument(0)]),
            ("if", _) => {
                let condition = self.claim_in_math(&arguments[0]);
                OPERATORS.choice.apply(&[condition, argument(1), argument(2)])
            }
            ("is_prime", _) => latex::IS_PRIME.apply(&[argument(0)]),
            ("min", _) => OPERATORS.min.apply(&[argument(0), argument(1)]),
            ("max", _) => OPERATORS.max.apply(&[argument(0), argument(1)]),
            ("gcd", _) => OPERATORS.gcd.apply(&[argument(0), argument(1)]),
            // A function with no notation of its own is set as the spec has it.
            _ => {
                let arguments: Vec<_> = arguments.iter().map(|it| self.printed(it).text).collect();
                Fragment::atom(format!("{}({})", symbol(name), arguments.join(", ")))
            }
        }
    }

    fn is_list(&self, name: &str) -> bool {
        self.plan.fields_named(name).any(|id| !self.plan.fields[id].is_string())
    }
}
