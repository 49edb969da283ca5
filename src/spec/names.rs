//! Resolves a name to a fold's variable, a field, or a position.

use super::resolver::Resolver;
use super::term_type::{TermType, Typed, WHOLE};
use crate::diagnostic::Result;
use crate::expr::{Expr, ExprKind, Op};
use crate::plan::{FieldId, FieldKind, Function, RecordId, Shape, Term};

/// A field's whole list, or one row of its grid.
pub struct NamedList {
    pub field: FieldId,
    pub row: Option<Term>,
    pub length: Term,
}

impl Resolver<'_> {
    pub(super) fn name(&self, expr: &Expr, name: &str, indices: &[Expr]) -> Result<Typed> {
        if let Some(variable) = self.variable(name) {
            return self.letter(expr, name, variable.clone(), indices);
        }
        if self.plan.fields_named(name).next().is_none()
            && indices.is_empty()
            && let Some(position) = self.position(expr, name)?
        {
            return Ok((position, WHOLE));
        }
        let id = self.find(expr, name)?;
        let field = &self.plan.fields[id];
        let wanted = self.dimensions(id, indices.len()).ok_or_else(|| {
            expr.error(format!("`{name}` is inside a repeated record, so it has no one value here"))
        })?;
        let is_under_way = match field.listed_by {
            Some(record) => self.is_open(record),
            None => self.owner == Some(id),
        };
        if id >= self.unread && !self.may_wait && !(wanted > 0 && is_under_way) {
            return Err(expr.error(format!("`{name}` is used before it is read")));
        }
        if indices.len() < wanted || indices.len() > wanted && !field.is_string() {
            let example = format!("{name}{}", "[index]".repeat(wanted));
            let message = format!("`{name}` takes {wanted} indices here, as in `{example}`");
            return Err(expr.error(message));
        }
        let (own, rest) = indices.split_at(wanted);
        let own = own.iter().map(|index| self.number(index, 0)).collect::<Result<_>>()?;
        let term = if wanted == 0 { Term::Field(id) } else { Term::Element(id, own) };
        self.letter(expr, name, self.value(id, term), rest)
    }

    fn variable(&self, name: &str) -> Option<&Typed> {
        self.variables.iter().rfind(|(known, _)| *known == name).map(|(_, typed)| typed)
    }

    /// The character of `value` that an index picks, or else the value itself.
    fn letter(&self, expr: &Expr, name: &str, value: Typed, indices: &[Expr]) -> Result<Typed> {
        match (indices, value) {
            ([], value) => Ok(value),
            ([index], (string, TermType::String)) => {
                let arguments = vec![string, self.number(index, 0)?];
                Ok((Term::Call(Function::Letter, arguments), TermType::Letter))
            }
            _ => Err(expr.error(format!("`{name}` has too many indices here"))),
        }
    }

    /// `s[k]` as item k of the list of `s`, where it was taken for a character.
    pub(super) fn as_item(&self, term: &Term) -> Option<Term> {
        let Term::Call(Function::Letter, arguments) = term else { return None };
        let [Term::Field(id), index] = &arguments[..] else { return None };
        self.plan.fields[*id].listed_by.map(|_| Term::Element(*id, vec![index.clone()]))
    }

    /// `index`, `row` or `column`.
    fn position(&self, expr: &Expr, name: &str) -> Result<Option<Term>> {
        let plan = self.plan;
        let repeated = |from| plan.ancestry(from).find(|&id| plan.records[id].is_repeated());
        let Some(field) = self.owner.map(|id| &plan.fields[id]) else {
            return Ok(repeated(self.record).filter(|_| name == "index").map(Term::Position));
        };
        if !["row", "column"].contains(&name) {
            return Ok((name == "index").then_some(Term::Index));
        }
        if let Shape::Grid { width, .. } = &field.shape {
            let op = if name == "row" { Op::Divide } else { Op::Remainder };
            return Ok(Some(Term::binary(op, Term::Index, width.term.clone())));
        }
        // The lists in a repeated record are rows too, of any lengths.
        let around = field.listed_by.map_or(Some(field.record), |id| plan.records[id].parent);
        let record = around.and_then(repeated).ok_or_else(|| {
            expr.error(format!("`{name}` needs a grid, or a list within a repeated record"))
                .help("the position in a list is `index`")
        })?;
        Ok(Some(if name == "row" { Term::Position(record) } else { Term::Index }))
    }

    /// The list that `expr` names. A word that has one value here stands for that value instead.
    pub(super) fn list(&self, expr: &Expr) -> Result<Option<NamedList>> {
        let ExprKind::Name(name, indices) = &expr.kind else { return Ok(None) };
        if self.variable(name).is_some() {
            return Ok(None);
        }
        let id = self.find(expr, name)?;
        let field = &self.plan.fields[id];
        let (row, length) = match (&field.shape, &indices[..]) {
            (Shape::Grid { width, .. }, [row]) => (Some(self.number(row, 0)?), width.term.clone()),
            (_, []) if field.is_array() || field.listed_by.is_some() => (None, Term::Length(id)),
            _ => return Ok(None),
        };
        let closed = self.closed_round(id);
        let is_one_word = closed == 0 && (!field.is_array() || self.owner == Some(id));
        if field.is_string() && row.is_none() && is_one_word {
            return Ok(None);
        }
        if closed > usize::from(!field.is_array()) {
            let message =
                format!("`{name}` is inside a repeated record, so it has no one list here");
            return Err(expr.error(message));
        }
        let is_under_way =
            field.listed_by.is_some_and(|record| closed == 0 && self.finished != Some(record));
        if !self.may_wait && (is_under_way || id >= self.unread) {
            return Err(expr.error(format!("the list of `{name}` is not whole yet")).help(
                format!(
                    "for its earlier items, fold over `k in 0..index - 1` and write `{name}[k]`"
                ),
            ));
        }
        Ok(Some(NamedList { field: id, row, length }))
    }

    pub(super) fn previous(&self, call: &Expr, id: FieldId) -> Result<Typed> {
        let field = &self.plan.fields[id];
        let is_own = self.owner == Some(id);
        let is_in_list = match field.listed_by {
            Some(record) => self.owner.is_some() && self.is_open(record),
            None => field.is_array() && is_own,
        };
        if !is_in_list {
            return Err(call.error(format!("`{}` has no previous value here", field.name)).help(
                "`previous` looks one back in a field's own row, or in the repeated record round it",
            ));
        }
        Ok(self.value(id, Term::Previous { field: id, is_read: is_own || id < self.unread }))
    }

    /// How many of `given` indices pick one value of the field here, if any number does.
    fn dimensions(&self, id: FieldId, given: usize) -> Option<usize> {
        let field = &self.plan.fields[id];
        let closed = self.closed_round(id);
        match field.shape {
            // A word's last index picks a character.
            Shape::One if closed == 0 => {
                Some((field.listed_by.is_some() && given > usize::from(field.is_string())).into())
            }
            // A condition can wait for each value of a repeated record that comes later.
            Shape::One if id >= self.unread && given == 0 => Some(0),
            Shape::One => (closed == 1).then_some(1),
            Shape::Row(_) | Shape::Grid { .. } if closed > 0 => None,
            Shape::Row(_) | Shape::Grid { .. } if self.owner == Some(id) && given == 0 => Some(0),
            Shape::Row(_) => Some(1),
            Shape::Grid { .. } => Some(2),
        }
    }

    /// How many repeated records are round the field, but not round this place.
    fn closed_round(&self, id: FieldId) -> usize {
        self.plan.repeats_round(id).filter(|&record| !self.is_open(record)).count()
    }

    /// The place of the field `name` that is nearest to this one.
    pub(super) fn find(&self, expr: &Expr, name: &str) -> Result<FieldId> {
        let plan = self.plan;
        let here = self.owner.unwrap_or(self.unread);
        let is_sure =
            |id: FieldId| plan.fields[id].variant.is_none_or(|tag| Some(tag) == self.variant);
        let remoteness = |&id: &FieldId| {
            let levels_up = plan
                .ancestry(self.record)
                .position(|outer| plan.records[outer].fields.contains(&id));
            (!is_sure(id), levels_up, id > here, id.index().abs_diff(here.index()))
        };
        // The fields of an answer lie outside the input, which does not see them.
        let is_in_sight = |id: &FieldId| remoteness(id).1.is_some();
        let Some(found) = plan.fields_named(name).filter(is_in_sight).min_by_key(remoteness) else {
            let known = plan.fields.iter().map(|field| field.name.as_str());
            return Err(expr.error(format!("`{name}` is not a field")).suggest(name, known));
        };
        if !is_sure(found) {
            let message = format!("`{name}` is read only after one tag, so it may be missing here");
            return Err(expr.error(message));
        }
        Ok(found)
    }

    /// Whether this place is inside `record`.
    fn is_open(&self, record: RecordId) -> bool {
        self.plan.ancestry(self.record).any(|open| open == record)
    }

    /// A `term` for one of the field's values, as expressions see it.
    pub(super) fn value(&self, id: FieldId, term: Term) -> Typed {
        let field = &self.plan.fields[id];
        match &field.kind {
            FieldKind::Number(numeric) if field.keywords.is_empty() => {
                (term, TermType::Number { places: numeric.places })
            }
            FieldKind::Number(numeric) => {
                let number = Term::Call(Function::UnlessKeyword(field.keyword_codes()), vec![term]);
                (number, TermType::Number { places: numeric.places })
            }
            FieldKind::BigInt => (Term::Call(Function::Big, vec![term]), TermType::Big),
            FieldKind::Char(_) | FieldKind::Choice(_) => (term, TermType::Symbol(id)),
            FieldKind::Word(_) | FieldKind::Text(_) => (term, TermType::String),
        }
    }
}
