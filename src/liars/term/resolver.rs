//! Type-checks an expression about a game, and gives its term.

use std::ops::Range;

use index_vec::IndexVec;

use super::game_term::{GameSymbol, GameTerm};
use super::quotation::Quotation;
use super::sort::{Sort, SortedTerm};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::expr::{Expr, ExprKind, FoldExpr, FoldRange, Op};
use crate::plan::{Bounds, FieldId, Fold, FoldBody, Function, Term};

/// The functions that meanings and puzzles share, each with a use of it.
const FUNCTIONS: [(&str, &str); 13] = [
    ("all", "`all(p in EVERYONE, condition)`"),
    ("any", "`any(p in EVERYONE, condition)`"),
    ("count", "`count(p in EVERYONE, condition)`"),
    ("sum", "`sum(p in EVERYONE, number)`"),
    ("min", "`min(a, b)` or `min(p in EVERYONE, number)`"),
    ("max", "`max(a, b)` or `max(p in EVERYONE, number)`"),
    ("left", "`left(person)`"),
    ("right", "`right(person)`"),
    ("place", "`place(person)`"),
    ("if", "`if(condition, a, b)`"),
    ("abs", "`abs(a)`"),
    ("gcd", "`gcd(a, b)`"),
    ("is_prime", "`is_prime(a)`"),
];

/// `abs` and a fold's variable repeat a term, so nesting them can double its size again and again.
const MAX_PARTS: usize = 100_000;

/// The names and functions in which meanings and puzzles differ.
///
/// It is asked before the names that both share, so a user's own name wins.
pub trait Vocabulary {
    /// The group of all people.
    fn everyone(&self) -> &'static str;

    /// `None` if it has no such name.
    fn name(
        &self,
        resolver: &mut GameResolver,
        expr: &Expr,
        name: &str,
        indices: &[Expr],
    ) -> Result<Option<SortedTerm>>;

    /// `None` if it has no such function, or none with so many arguments.
    fn call(
        &self,
        resolver: &mut GameResolver,
        expr: &Expr,
        function: &str,
        arguments: &[Expr],
    ) -> Result<Option<SortedTerm>>;

    /// Each of its functions, with a use of it.
    fn functions(&self) -> Vec<(&str, String)>;

    /// The term as one of another sort, if it may stand for one.
    fn convert(
        &self,
        resolver: &mut GameResolver,
        expr: &Expr,
        from: &SortedTerm,
        to: Sort,
    ) -> Option<Term>;

    /// The error for a name that means nothing. The `others` are known to the resolver.
    fn unknown_name(&self, expr: &Expr, name: &str, others: &[&str]) -> Diagnostic;

    /// How to make the `wanted` sort of what was `found`, which is spelled `text`.
    fn mend(&self, text: &str, found: Sort, wanted: Sort) -> Option<String>;
}

/// The words for a condition, if a proof is not to go through its parts.
pub type Quoter<'a> = &'a dyn Fn(&Expr) -> Option<Quotation>;

pub struct GameResolver<'a> {
    vocabulary: &'a dyn Vocabulary,
    /// The text that the expression was parsed from, and where that starts in its file.
    text: &'a str,
    start: usize,
    symbols: IndexVec<FieldId, (GameSymbol, Range<usize>)>,
    /// The variables of the folds round this place, from the outside in.
    variables: Vec<(String, SortedTerm)>,
    /// How many named values it has taken for numbers.
    named_values: usize,
    /// Whether it has taken whoever is not honest for a liar.
    pub needs_two_roles: bool,
    pub quoter: Option<Quoter<'a>>,
}

impl<'a> GameResolver<'a> {
    /// The spans of errors are within `text`. Those of the term's symbols count from `start`.
    pub fn new(vocabulary: &'a dyn Vocabulary, text: &'a str, start: usize) -> Self {
        Self {
            vocabulary,
            text,
            start,
            symbols: IndexVec::new(),
            variables: vec![],
            named_values: 0,
            needs_two_roles: false,
            quoter: None,
        }
    }

    pub fn finish(self, term: Term, span: Range<usize>) -> GameTerm {
        GameTerm {
            term,
            symbols: self.symbols,
            span: self.start + span.start..self.start + span.end,
        }
    }

    /// Lets a name stand for `item` from here on, as the variable of a fold does.
    pub fn bind(&mut self, name: &str, item: SortedTerm) {
        self.variables.push((name.into(), item));
    }

    pub fn symbol(&mut self, expr: &Expr, symbol: GameSymbol, arguments: Vec<Term>) -> Term {
        let span = self.start + expr.span.start..self.start + expr.span.end;
        Term::Element(self.symbols.push((symbol, span)), arguments)
    }

    /// The term of an expression that must be of the `wanted` sort.
    pub fn of_sort(&mut self, expr: &Expr, wanted: Sort) -> Result<Term> {
        let found = self.term(expr)?;
        self.converted(expr, found, wanted)
    }

    pub fn term(&mut self, expr: &Expr) -> Result<SortedTerm> {
        let (mut term, sort) = self.unquoted_term(expr)?;
        if sort == Sort::Truth
            && let Some(quotation) = self.quoter.and_then(|quoter| quoter(expr))
        {
            term = self.symbol(expr, GameSymbol::Quote(quotation.into()), vec![term]);
        }
        Ok((term, sort))
    }

    fn unquoted_term(&mut self, expr: &Expr) -> Result<SortedTerm> {
        match &expr.kind {
            &ExprKind::Number { digits, places: 0 } => Ok((Term::Constant(digits), Sort::Number)),
            ExprKind::Number { .. } => Err(expr.error("expected a whole number")),
            ExprKind::String(_) => Err(expr
                .error("quoted text has no meaning here")
                .help("write a name without quotes")),
            ExprKind::Name(name, indices) => self.name(expr, name, indices),
            ExprKind::Call(function, arguments) => self.call(expr, function, arguments),
            ExprKind::Not(inner) => {
                let inner = self.of_sort(inner, Sort::Truth)?;
                Ok((self.symbol(expr, GameSymbol::Not, vec![inner]), Sort::Truth))
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            ExprKind::Fold(fold) => self.fold(expr, fold),
        }
    }

    fn converted(&mut self, expr: &Expr, found: SortedTerm, wanted: Sort) -> Result<Term> {
        let is_position = matches!((found.1, wanted), (Sort::Value(_), Sort::Number));
        self.named_values += usize::from(is_position);
        if found.1 == wanted || is_position {
            return Ok(found.0);
        }
        let vocabulary = self.vocabulary;
        vocabulary.convert(self, expr, &found, wanted).ok_or_else(|| {
            let text = self.text.get(expr.span.clone()).unwrap_or_default();
            let message = match (found.1, wanted) {
                (Sort::Value(_), Sort::Value(_)) => {
                    format!("{} is a value of a different list", quoted(text))
                }
                _ => format!(
                    "expected {}, but {} is {}",
                    wanted.name(),
                    quoted(text),
                    found.1.name()
                ),
            };
            vocabulary
                .mend(text, found.1, wanted)
                .into_iter()
                .fold(expr.error(message), Diagnostic::help)
        })
    }

    fn name(&mut self, expr: &Expr, name: &str, indices: &[Expr]) -> Result<SortedTerm> {
        let vocabulary = self.vocabulary;
        let variable = self.variables.iter().rfind(|(known, _)| known == name);
        let found = match variable {
            Some((_, item)) => item.clone(),
            None => match vocabulary.name(self, expr, name, indices)? {
                Some(found) => return Ok(found),
                None => self.shared_name(expr, name)?,
            },
        };
        Self::refuse_subscripts(expr, name, indices)?;
        Ok(found)
    }

    pub fn refuse_subscripts(expr: &Expr, name: &str, indices: &[Expr]) -> Result<()> {
        if indices.is_empty() {
            return Ok(());
        }
        Err(expr.error(format!("`{name}` takes no subscript")))
    }

    fn shared_name(&mut self, expr: &Expr, name: &str) -> Result<SortedTerm> {
        let everyone = self.vocabulary.everyone();
        let (symbol, sort) = match name {
            "true" | "false" => (GameSymbol::Truth(name == "true"), Sort::Truth),
            "speaker" => (GameSymbol::Speaker, Sort::Person),
            _ if name == everyone => (GameSymbol::Named(0), Sort::Group),
            _ => {
                let variables = self.variables.iter().map(|(name, _)| name.as_str());
                let others: Vec<_> =
                    variables.chain(["true", "false", "speaker", everyone]).collect();
                return Err(self.vocabulary.unknown_name(expr, name, &others));
            }
        };
        Ok((self.symbol(expr, symbol, vec![]), sort))
    }

    fn binary(&mut self, op: Op, left: &Expr, right: &Expr) -> Result<SortedTerm> {
        let (left, right, sort) = if op.is_comparison() {
            let (left, right, _) =
                self.alike(left, right, !matches!(op, Op::Equal | Op::Unequal))?;
            (left, right, Sort::Truth)
        } else {
            let sort = if op.is_logical() { Sort::Truth } else { Sort::Number };
            let named_before = self.named_values;
            let mut first = self.of_sort(left, sort)?;
            // "Yesterday" is easily written `(day - 1) % 7`, which for the first day is no day.
            if op == Op::Remainder && self.named_values > named_before {
                first = self.symbol(left, GameSymbol::Dividend, vec![first]);
            }
            (first, self.of_sort(right, sort)?, sort)
        };
        // Constants are not folded, so that a proof can say "2 + 2 = 5".
        Ok((Term::Binary(op, Box::new(left), Box::new(right)), sort))
    }

    /// Two terms of one sort, and that sort.
    fn alike(&mut self, left: &Expr, right: &Expr, is_ordered: bool) -> Result<(Term, Term, Sort)> {
        let (first, second) = (self.term(left)?, self.term(right)?);
        let sort = match (first.1, second.1) {
            // Neither groups nor conditions have an order, so the error is that these are no numbers.
            (Sort::Group, _) => Sort::Number,
            (Sort::Truth, _) | (_, Sort::Truth) if is_ordered => Sort::Number,
            (Sort::Value(_), Sort::Value(_)) => self.wider_list(left, &first, second.1),
            // The left side gives way where it may stand for the sort on the right.
            (Sort::Role, Sort::Truth) => Sort::Truth,
            (Sort::Value(_), _) | (Sort::Person | Sort::Role, Sort::Number) => Sort::Number,
            (own, _) => own,
        };
        Ok((self.converted(left, first, sort)?, self.converted(right, second, sort)?, sort))
    }

    /// The `second` sort if the `first` term may stand for one of that, and else its own.
    fn wider_list(&mut self, expr: &Expr, first: &SortedTerm, second: Sort) -> Sort {
        let vocabulary = self.vocabulary;
        if vocabulary.convert(self, expr, first, second).is_some() { second } else { first.1 }
    }

    fn call(&mut self, expr: &Expr, function: &str, arguments: &[Expr]) -> Result<SortedTerm> {
        let vocabulary = self.vocabulary;
        if let Some(found) = vocabulary.call(self, expr, function, arguments)? {
            return Ok(found);
        }
        Ok(match (function, arguments) {
            ("min", [a, b]) => self.binary(Op::Min, a, b)?,
            ("max", [a, b]) => self.binary(Op::Max, a, b)?,
            ("abs", [a]) => {
                (bounded(expr, Term::absolute(self.of_sort(a, Sort::Number)?))?, Sort::Number)
            }
            ("gcd", [a, b]) => {
                let sides = vec![self.of_sort(a, Sort::Number)?, self.of_sort(b, Sort::Number)?];
                (Term::Call(Function::Gcd, sides), Sort::Number)
            }
            ("is_prime", [a]) => {
                (Term::Call(Function::IsPrime, vec![self.of_sort(a, Sort::Number)?]), Sort::Truth)
            }
            ("if", [condition, a, b]) => {
                let condition = self.of_sort(condition, Sort::Truth)?;
                let (then, otherwise, sort) = self.alike(a, b, false)?;
                (Term::choice(condition, then, otherwise), sort)
            }
            ("place", [person]) => {
                let person = self.of_sort(person, Sort::Person)?;
                (Term::binary(Op::Add, person, Term::Constant(1)), Sort::Number)
            }
            ("left" | "right", [person]) => {
                let person = self.of_sort(person, Sort::Person)?;
                let people = self.symbol(expr, GameSymbol::People, vec![]);
                let step = Term::Constant(if function == "left" { -1 } else { 1 });
                let moved =
                    Term::binary(Op::Add, person, Term::binary(Op::Add, people.clone(), step));
                (Term::binary(Op::Remainder, moved, people), Sort::Person)
            }
            _ => return Err(self.misuse(expr, function)),
        })
    }

    /// The depth of a fold that stands at `expr`.
    pub fn depth(&self, expr: &Expr) -> Result<usize> {
        Fold::check_depth(expr, self.variables.len())?;
        Ok(self.variables.len())
    }

    fn fold(&mut self, expr: &Expr, fold: &FoldExpr) -> Result<SortedTerm> {
        let depth = self.depth(expr)?;
        let (range, item) = self.items(&fold.domain, Term::Variable(depth))?;
        self.bind(&fold.variable, item);
        // The words of a fold's body say something else for each item.
        let quoter = self.quoter.take();
        let term = Fold::resolve(fold, depth, range, |body| {
            self.of_sort(
                &fold.body,
                if body == FoldBody::Condition { Sort::Truth } else { Sort::Number },
            )
        })?;
        self.variables.pop();
        self.quoter = quoter;
        let term = term.ok_or_else(|| self.misuse(expr, &fold.function))?;
        let sort = if term.is_truth() { Sort::Truth } else { Sort::Number };
        Ok((bounded(expr, term)?, sort))
    }

    /// The values of a fold's counter, and the item for which the `counter` stands.
    pub fn items(
        &mut self,
        range: &FoldRange,
        counter: Term,
    ) -> Result<(Bounds<Term>, SortedTerm)> {
        let below = |size| {
            Bounds::new(Term::Constant(0), Term::binary(Op::Subtract, size, Term::Constant(1)))
        };
        match range {
            FoldRange::Range(first, last) => {
                let (min, max, sort) = self.alike(first, last, true)?;
                if let (Some(min), Some(max)) = (min.constant(), max.constant())
                    && min > max
                    && !self.text[first.span.start..last.span.end].contains(char::is_alphabetic)
                {
                    let error = Diagnostic::usage("this range is empty")
                        .spanning(first.span.start..last.span.end);
                    return Err(error.help(format!("write the lower end first: `{max}..{min}`")));
                }
                Ok((Bounds::new(min, max), (counter, sort)))
            }
            FoldRange::List(group) => {
                let term = self.of_sort(group, Sort::Group)?;
                let size = self.symbol(group, GameSymbol::Size, vec![term.clone()]);
                let member = self.symbol(group, GameSymbol::Member, vec![term, counter]);
                Ok((below(size), (member, Sort::Person)))
            }
            FoldRange::Items(items) => {
                let found = items.iter().map(|item| self.term(item)).collect::<Result<Vec<_>>>()?;
                let mut sort = found[0].1;
                for (_, other) in found.iter().filter(|(_, sort)| matches!(sort, Sort::Value(_))) {
                    sort = self.wider_list(&items[0], &(found[0].0.clone(), sort), *other);
                }
                let mut arguments = vec![counter];
                for (item, found) in items.iter().zip(found) {
                    arguments.push(self.converted(item, found, sort)?);
                }
                let item = self.symbol(&items[0], GameSymbol::Item, arguments);
                Ok((below(Term::Constant(items.len() as i128)), (item, sort)))
            }
        }
    }

    fn misuse(&self, expr: &Expr, function: &str) -> Diagnostic {
        let everyone = self.vocabulary.everyone();
        let mut functions = self.vocabulary.functions();
        functions
            .extend(FUNCTIONS.map(|(name, usage)| (name, usage.replace("EVERYONE", everyone))));
        let usages: Vec<_> = functions
            .iter()
            .filter(|(name, _)| *name == function)
            .map(|(_, usage)| usage.as_str())
            .collect();
        if !usages.is_empty() {
            let error = expr.error(format!("wrong arguments for `{function}`"));
            return error.help(format!("write {}", usages.join(", or ")));
        }
        let mut names: Vec<_> = functions.iter().map(|(name, _)| *name).collect();
        names.sort_unstable();
        names.dedup();
        expr.error(format!("unknown function `{function}`"))
            .suggest(function, names.iter().copied())
            .help(format!("the functions are {}", names.join(", ")))
    }
}

fn bounded(expr: &Expr, term: Term) -> Result<Term> {
    if term.parts().len() > MAX_PARTS {
        let message = format!("this comes to more than the limit of {MAX_PARTS} parts");
        return Err(Diagnostic::limit(message).spanning(expr.span.clone()));
    }
    Ok(term)
}
