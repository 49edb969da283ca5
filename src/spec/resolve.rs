//! Gives the names in an expression their sense at one place of the format.

use super::{FieldId, GroupId, Kind, Plan, Shape, Term};
use crate::diagnostic::{Result, quoted};
use crate::expr::{Expr, ExprKind, Op};

const FUNCTIONS: [&str; 5] = ["min", "max", "abs", "length", "previous"];

const WORD_HELP: &str = "expressions see only `length(word)`; for more, use `pattern`, `distinct`, a row of `char`, or --check";

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Truth,
    Number {
        places: u32,
    },
    /// A character or a choice, which is compared with quoted text.
    Symbol(FieldId),
    /// A word or text, of which only the length can be used.
    String,
}

const WHOLE: Type = Type::Number { places: 0 };

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub plan: &'a Plan,
    /// The tag after which this stands, on a tagged line.
    pub variant: Option<(FieldId, usize)>,
    pub group: GroupId,
    /// The fields before this one have been read.
    pub position: FieldId,
    /// The field whose bound or condition this is.
    pub owner: Option<FieldId>,
    /// A condition waits for the fields that it names; a count or a bound cannot.
    pub may_wait: bool,
}

impl<'a> Resolver<'a> {
    pub fn before_field(plan: &'a Plan, id: FieldId) -> Self {
        let (group, variant) = (plan.fields[id].group, plan.fields[id].variant);
        Self { plan, variant, group, position: id, owner: Some(id), may_wait: false }
    }

    pub fn before_group(plan: &'a Plan, id: GroupId) -> Self {
        let (group, position) =
            (plan.groups[id].parent.unwrap_or(id), plan.groups[id].fields.start);
        Self { plan, variant: None, group, position, owner: None, may_wait: false }
    }

    pub fn condition(&self, expr: &Expr) -> Result<Term> {
        match self.term(expr)? {
            (term, Type::Truth) => Ok(term),
            _ => Err(expr.error("expected a condition, such as `a < b`")),
        }
    }

    /// A number scaled to `places`.
    pub fn number(&self, expr: &Expr, places: u32) -> Result<Term> {
        match self.any_number(expr)? {
            (term, found) if found <= places => Ok(scaled(term, places - found)),
            _ if places == 0 => Err(expr.error("expected a whole number")),
            _ => Err(expr.error(format!("this has more decimal places than the field's {places}"))),
        }
    }

    fn any_number(&self, expr: &Expr) -> Result<(Term, u32)> {
        match self.term(expr)? {
            (term, Type::Number { places }) => Ok((term, places)),
            (_, Type::String) => Err(expr.error("expected a number").help(WORD_HELP)),
            _ => Err(expr.error("expected a number")),
        }
    }

    fn term(&self, expr: &Expr) -> Result<(Term, Type)> {
        match &expr.kind {
            &ExprKind::Number { digits, places } => {
                Ok((Term::Constant(digits), Type::Number { places }))
            }
            ExprKind::String(_) => {
                Err(expr.error("quoted text can only be compared with a `char` or a `choice`"))
            }
            ExprKind::Name(name, indices) => self.name(expr, name, indices),
            ExprKind::Call(name, arguments) => self.call(expr, name, arguments),
            ExprKind::Not(inner) => Ok((
                Term::binary(Op::Equal, self.condition(inner)?, Term::Constant(0)),
                Type::Truth,
            )),
            ExprKind::Binary(op, left, right) => match self.binary(*op, left, right)? {
                (Term::Binary(_, a, b), _)
                    if matches!((&*a, &*b), (Term::Constant(_), Term::Constant(_))) =>
                {
                    Err(expr.error("this divides by zero or does not fit 128 bits"))
                }
                resolved => Ok(resolved),
            },
        }
    }

    fn binary(&self, op: Op, left: &Expr, right: &Expr) -> Result<(Term, Type)> {
        let combined = |a, b, result| Ok((Term::binary(op, a, b), result));
        match (&left.kind, &right.kind) {
            _ if op.is_logical() => {
                return combined(self.condition(left)?, self.condition(right)?, Type::Truth);
            }
            (_, ExprKind::String(text)) if op.is_comparison() => {
                let (term, symbol) = self.symbol(left, right, text)?;
                return combined(term, symbol, Type::Truth);
            }
            (ExprKind::String(text), _) if op.is_comparison() => {
                let (term, symbol) = self.symbol(right, left, text)?;
                return combined(symbol, term, Type::Truth);
            }
            _ => {}
        }
        let ((a, a_type), (b, b_type)) = (self.term(left)?, self.term(right)?);
        let (Type::Number { places: a_places }, Type::Number { places: b_places }) =
            (a_type, b_type)
        else {
            if op.is_comparison() && self.comparable(a_type, b_type) {
                return combined(a, b, Type::Truth);
            }
            let odd = if matches!(a_type, Type::Number { .. }) { right } else { left };
            return self.any_number(odd).map(|(term, _)| (term, WHOLE));
        };
        let places = a_places.max(b_places);
        match op {
            Op::Multiply => combined(a, b, Type::Number { places: a_places + b_places }),
            Op::Divide | Op::Power if places > 0 => Err(if a_places > 0 { left } else { right }
                .error("`/` and `^` take whole numbers, since their result would not be exact")),
            _ => {
                let result = if op.is_comparison() { Type::Truth } else { Type::Number { places } };
                combined(scaled(a, places - a_places), scaled(b, places - b_places), result)
            }
        }
    }

    fn comparable(&self, a: Type, b: Type) -> bool {
        let (Type::Symbol(a), Type::Symbol(b)) = (a, b) else {
            return a == Type::Truth && b == Type::Truth;
        };
        match (&self.plan.fields[a].kind, &self.plan.fields[b].kind) {
            (Kind::Choice(a), Kind::Choice(b)) => a == b,
            kinds => matches!(kinds, (Kind::Char(_), Kind::Char(_))),
        }
    }

    /// The two sides of a comparison between `subject` and the quoted `text`.
    fn symbol(&self, subject: &Expr, literal: &Expr, text: &str) -> Result<(Term, Term)> {
        let (term, Type::Symbol(id)) = self.term(subject)? else {
            return self.term(literal).map(|(term, _)| (term.clone(), term));
        };
        let field = &self.plan.fields[id];
        let value = match (&field.kind, text.as_bytes()) {
            (Kind::Char(alphabet), &[byte]) if alphabet.contains(byte) => Some(byte.into()),
            (Kind::Choice(words), _) => words.iter().position(|word| word == text),
            _ => None,
        };
        let never = || literal.error(format!("`{}` is never {}", field.name, quoted(text)));
        Ok((term, Term::Constant(value.ok_or_else(never)? as i128)))
    }

    fn call(&self, expr: &Expr, function: &str, arguments: &[Expr]) -> Result<(Term, Type)> {
        match (function, arguments) {
            ("min", [a, b]) => self.binary(Op::Min, a, b),
            ("max", [a, b]) => self.binary(Op::Max, a, b),
            ("abs", [a]) => {
                let (term, places) = self.any_number(a)?;
                let negated = Term::binary(Op::Subtract, Term::Constant(0), term.clone());
                match Term::binary(Op::Max, term, negated) {
                    large if large.parts().len() > 10_000 => {
                        Err(expr.error("`abs` is nested too deep"))
                    }
                    term => Ok((term, Type::Number { places })),
                }
            }
            ("length", [a]) => match self.term(a)? {
                (term, Type::String) => Ok((term, WHOLE)),
                _ => Err(a.error("`length` takes a word or text")),
            },
            ("previous", [Expr { kind: ExprKind::Name(name, indices), .. }])
                if indices.is_empty() =>
            {
                let field = self.find(&arguments[0], name)?;
                let listed = match self.plan.fields[field].shape {
                    Shape::One => self
                        .plan
                        .repeats_round(field)
                        .next()
                        .is_some_and(|group| self.is_open(group)),
                    _ => self.owner == Some(field),
                };
                if !listed || self.owner.is_none() {
                    return Err(expr.error(format!("`{name}` has no previous value here"))
                        .help("`previous` looks one back in a field's own row, or in the repeated record round it"));
                }
                Ok((Term::Previous { field, read: field < self.position }, self.type_of(field)))
            }
            _ if FUNCTIONS.contains(&function) => {
                Err(expr.error(format!("wrong arguments for `{function}`")).help(
                    "write `min(a, b)`, `max(a, b)`, `abs(a)`, `length(word)` or `previous(field)`",
                ))
            }
            _ => Err(expr
                .error(format!("unknown function `{function}`"))
                .suggest(function, FUNCTIONS)),
        }
    }

    fn name(&self, expr: &Expr, name: &str, indices: &[Expr]) -> Result<(Term, Type)> {
        if name == "index"
            && indices.is_empty()
            && self.owner.is_some()
            && self.plan.fields_named(name).count() == 0
        {
            return Ok((Term::Index, WHOLE));
        }
        let id = self.find(expr, name)?;
        let field = &self.plan.fields[id];
        let mut closed = self.plan.repeats_round(id).filter(|&group| !self.is_open(group));
        if id >= self.position && !self.may_wait {
            return Err(expr.error(format!("`{name}` is used before it is read")));
        }
        let wanted = match (&field.shape, closed.next(), closed.next()) {
            (Shape::One, None, _) => 0,
            // A condition can wait for each value of a repeated record that comes later.
            (Shape::One, Some(_), _) if id >= self.position && indices.is_empty() => 0,
            (Shape::One, Some(_), None) if id < self.position => 1,
            (_, None, _) if self.owner == Some(id) && indices.is_empty() => 0,
            (Shape::Row(_), None, _) => 1,
            (Shape::Grid { .. }, None, _) => 2,
            _ => {
                return Err(expr.error(format!(
                    "`{name}` is inside a repeated record, so it has no one value here"
                )));
            }
        };
        if indices.len() > wanted && field.is_string() {
            return Err(expr
                .error(format!("`{name}` is a word, which has no indices"))
                .help(WORD_HELP));
        }
        if indices.len() != wanted {
            let example = format!("{name}{}", "[index]".repeat(wanted));
            return Err(
                expr.error(format!("`{name}` takes {wanted} indices here, as in `{example}`"))
            );
        }
        let indices =
            indices.iter().map(|index| self.number(index, 0)).collect::<Result<Vec<_>>>()?;
        Ok((
            if wanted == 0 { Term::Field(id) } else { Term::Element(id, indices) },
            self.type_of(id),
        ))
    }

    /// The place of the field `name` that is nearest to this one.
    fn find(&self, expr: &Expr, name: &str) -> Result<FieldId> {
        let here = self.owner.unwrap_or(self.position);
        let is_sure =
            |id: FieldId| self.plan.fields[id].variant.is_none_or(|tag| Some(tag) == self.variant);
        let remoteness = |&id: &FieldId| {
            let shared = self
                .plan
                .ancestry(self.group)
                .position(|group| self.plan.groups[group].fields.contains(&id));
            (!is_sure(id), shared, id > here, id.abs_diff(here))
        };
        let found = self.plan.fields_named(name).min_by_key(remoteness);
        let found = found.ok_or_else(|| {
            let known = self.plan.fields.iter().map(|field| field.name.as_str());
            expr.error(format!("`{name}` is not a field")).suggest(name, known)
        })?;
        if !is_sure(found) {
            return Err(expr
                .error(format!("`{name}` is read only after one tag, so it may be missing here")));
        }
        Ok(found)
    }

    fn is_open(&self, group: GroupId) -> bool {
        self.plan.ancestry(self.group).any(|open| open == group)
    }

    fn type_of(&self, id: FieldId) -> Type {
        match &self.plan.fields[id].kind {
            Kind::Number(numeric) => Type::Number { places: numeric.places },
            Kind::Char(_) | Kind::Choice(_) => Type::Symbol(id),
            Kind::Word(_) | Kind::Text(_) => Type::String,
        }
    }
}

fn scaled(term: Term, places: u32) -> Term {
    if places == 0 {
        return term;
    }
    let scale = Term::binary(Op::Power, Term::Constant(10), Term::Constant(places.into()));
    Term::binary(Op::Multiply, term, scale)
}
