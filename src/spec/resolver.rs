//! Turns an expression into a term, as seen from one place of the format. The files beside this one
//! resolve its names, operators, functions and folds.

use super::term_type::{TermType, Typed, places_of, scaled};
use crate::diagnostic::Result;
use crate::expr::{Expr, ExprKind, Op};
use crate::plan::{FieldId, Function, Plan, RecordId, Term, Variant};

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub plan: &'a Plan,
    /// The tag after which this stands, on a tagged line.
    pub variant: Option<Variant>,
    pub record: RecordId,
    /// The first field that cannot be used yet.
    pub unread: FieldId,
    /// The field whose bound or condition this is.
    pub owner: Option<FieldId>,
    /// A condition waits for the fields that it names; a count or a bound cannot.
    pub may_wait: bool,
    /// The run round this place for whose end a condition has waited.
    pub finished: Option<RecordId>,
    /// The variables of the folds round this place, from the outside in.
    pub variables: &'a [(&'a str, Typed)],
}

impl<'a> Resolver<'a> {
    fn new(plan: &'a Plan, record: RecordId, variant: Option<Variant>, unread: FieldId) -> Self {
        Self {
            plan,
            variant,
            record,
            unread,
            owner: None,
            may_wait: false,
            finished: None,
            variables: &[],
        }
    }

    /// A resolver for what is settled before the field's first value.
    pub fn before_field(plan: &'a Plan, id: FieldId) -> Self {
        Self::new(plan, plan.fields[id].record, plan.fields[id].variant, id)
    }

    /// A resolver for what speaks of each of the field's values.
    pub fn at_field(plan: &'a Plan, id: FieldId) -> Self {
        Self { owner: Some(id), ..Self::before_field(plan, id) }
    }

    /// A resolver for what speaks of a whole record, once it is read.
    pub fn after_record(plan: &'a Plan, id: RecordId) -> Self {
        Self::new(plan, id, None, plan.records[id].fields.end)
    }

    pub fn before_record(plan: &'a Plan, id: RecordId) -> Self {
        let record = &plan.records[id];
        Self::new(plan, record.parent.unwrap_or(id), record.variant, record.fields.start)
    }

    pub fn condition(&self, expr: &Expr) -> Result<Term> {
        let (term, found) = self.term(expr)?;
        if found != TermType::Truth {
            return Err(expr.error("expected a condition, such as `a < b`"));
        }
        Ok(term)
    }

    /// A number scaled to `places`.
    pub fn number(&self, expr: &Expr, places: u32) -> Result<Term> {
        let (term, found) = self.any_number(expr)?;
        if found <= places {
            Ok(scaled(term, places - found))
        } else if places == 0 {
            Err(expr.error("expected a whole number"))
        } else {
            Err(expr.error(format!("this has more decimal places than the field's {places}")))
        }
    }

    /// A whole number of any length.
    pub fn big_number(&self, expr: &Expr) -> Result<Term> {
        match self.term(expr)? {
            (term, TermType::Big | TermType::Number { places: 0 }) => Ok(term),
            _ => Err(expr.error("expected a whole number")),
        }
    }

    /// A number with its places.
    pub(super) fn any_number(&self, expr: &Expr) -> Result<(Term, u32)> {
        let (term, found) = self.term(expr)?;
        Ok((term, places_of(expr, found)?))
    }

    pub(super) fn term(&self, expr: &Expr) -> Result<Typed> {
        match &expr.kind {
            &ExprKind::Number { digits, places } => {
                Ok((Term::Constant(digits), TermType::Number { places }))
            }
            ExprKind::String(text) => {
                Ok((Term::Call(Function::Quoted(text.clone()), vec![]), TermType::String))
            }
            ExprKind::Name(name, indices) => self.name(expr, name, indices),
            ExprKind::Call(name, arguments) => self.call(expr, name, arguments),
            ExprKind::Fold(fold) => self.fold(expr, fold),
            ExprKind::Not(inner) => {
                let negation = Term::binary(Op::Equal, self.condition(inner)?, Term::Constant(0));
                Ok((negation, TermType::Truth))
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
        }
    }
}
