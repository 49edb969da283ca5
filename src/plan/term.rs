//! An expression whose names are resolved, and ways to search and rewrite one.

use std::any::Any;
use std::sync::Arc;

use super::bounds::Bounds;
use super::id::{FieldId, RecordId};
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::{Expr, FoldExpr, FoldRange, Op};

/// An expression of a spec, with its names resolved.
#[derive(Clone, Debug)]
pub struct Formula {
    pub term: Term,
    /// As the spec has it, for messages.
    pub text: String,
}

/// Every term is an integer: truth is 1 or 0, and decimals are scaled to a common place.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Constant(i128),
    /// The latest value of a field, or its length if it is a string.
    Field(FieldId),
    /// The value one earlier in a field's list.
    Previous {
        field: FieldId,
        /// Whether the field has its value for the current item when the term is checked.
        is_read: bool,
    },
    /// The position in its list of the value being checked, from 0.
    Index,
    /// The position in its run of the current one of these records, from 0.
    Position(RecordId),
    /// How many values a field's list has.
    Length(FieldId),
    /// The counter of the fold at this depth.
    Variable(usize),
    /// A value of a list. A single index into a grid counts row after row.
    Element(FieldId, Vec<Term>),
    Binary(Op, Box<Term>, Box<Term>),
    Call(Function, Vec<Term>),
    Fold(Box<Fold>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    Gcd,
    IsPrime,
    If,
    /// A string from the spec. It takes no arguments.
    Quoted(String),
    /// The code of a string's character at a position.
    Letter,
    /// -1, 0 or 1, as two strings are ordered by their bytes.
    CompareStrings,
    /// -1, 0 or 1, as two integers of any length are ordered.
    CompareBig,
    /// The integer that a string spells, within `CompareBig`.
    Big,
    /// Whether a value is one of these codes of keywords.
    IsKeyword(Bounds<i128>),
    /// A value, unless it is one of these codes.
    UnlessKeyword(Bounds<i128>),
    /// A fold in a loop, which keeps what it can between turns. It takes the fold, and then the
    /// arguments of its `FoldLookup`.
    Remembered(FoldState),
    /// The first of two ways to work out a fold in a loop or, where that has no value, the second.
    OrElse,
}

/// What the evaluator keeps for a fold during one loop. Copies of the term share it.
#[derive(Clone, Debug)]
pub struct FoldState(pub Arc<dyn Any + Send + Sync>);

impl PartialEq for FoldState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// `kind(variable in range, body)`. A fold over a list runs over its positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub kind: FoldKind,
    /// How many folds are round it.
    pub depth: usize,
    pub range: Bounds<Term>,
    pub body: Term,
    /// For messages: the name of the counter, if the spec has one for it, and the whole fold.
    pub variable: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FoldKind {
    All,
    Any,
    /// Also `count`, which adds up truths.
    Sum,
    Min,
    Max,
}

/// What the body of a fold must be.
#[derive(Clone, Copy, PartialEq)]
pub enum FoldBody {
    Condition,
    Number,
}

/// The folds of specs, meanings and puzzles alike.
const FOLDS: [(&str, FoldKind, FoldBody); 6] = [
    ("all", FoldKind::All, FoldBody::Condition),
    ("any", FoldKind::Any, FoldBody::Condition),
    ("count", FoldKind::Sum, FoldBody::Condition),
    ("sum", FoldKind::Sum, FoldBody::Number),
    ("min", FoldKind::Min, FoldBody::Number),
    ("max", FoldKind::Max, FoldBody::Number),
];

impl Fold {
    pub const MAX_DEPTH: usize = 8;

    /// Refuses a fold inside `depth` others if that is too many.
    pub fn check_depth(expr: &Expr, depth: usize) -> Result<()> {
        if depth < Self::MAX_DEPTH {
            return Ok(());
        }
        let message = format!("folds are nested deeper than the limit of {depth}");
        Err(Diagnostic::limit(message).spanning(expr.span.clone()))
    }

    /// The term of a fold whose counter runs over `range`, or `None` if no fold has its name.
    /// `body` resolves its body, in which the counter is the variable at `depth`.
    pub fn resolve(
        fold: &FoldExpr,
        depth: usize,
        range: Bounds<Term>,
        body: impl FnOnce(FoldBody) -> Result<Term>,
    ) -> Result<Option<Term>> {
        let Some(&(_, kind, wanted)) = FOLDS.iter().find(|(name, ..)| *name == fold.function)
        else {
            return Ok(None);
        };
        let variable = matches!(fold.domain, FoldRange::Range(..)).then(|| fold.variable.clone());
        let fold =
            Self { kind, depth, range, body: body(wanted)?, variable, text: fold.text.clone() };
        Ok(Some(Term::Fold(Box::new(fold))))
    }
}

impl Formula {
    pub const ZERO: Self = Self { term: Term::Constant(0), text: String::new() };
}

impl Term {
    /// Folds constants, so that `10^9` is worked out once.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        if let (Some(a), Some(b)) = (left.constant(), right.constant())
            && let Some(value) = op.apply(a, b)
        {
            return Self::Constant(value);
        }
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    pub fn absolute(self) -> Self {
        Self::binary(Op::Max, self.clone(), Self::binary(Op::Subtract, Self::Constant(0), self))
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::Call(Function::If, vec![condition, then, otherwise])
    }

    pub fn constant(&self) -> Option<i128> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }

    /// Whether `holds` is true of a term directly inside this one. They are tried in order.
    pub(super) fn any_child<'a>(&'a self, mut holds: impl FnMut(&'a Self) -> bool) -> bool {
        match self {
            Self::Constant(_)
            | Self::Field(_)
            | Self::Previous { .. }
            | Self::Index
            | Self::Position(_)
            | Self::Length(_)
            | Self::Variable(_) => false,
            Self::Element(_, inner) | Self::Call(_, inner) => inner.iter().any(holds),
            Self::Binary(_, left, right) => holds(left) || holds(right),
            Self::Fold(fold) => {
                holds(&fold.range.min) || holds(&fold.range.max) || holds(&fold.body)
            }
        }
    }

    /// The same term, with each of the terms directly inside it changed.
    pub fn map_children(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Constant(_)
            | Self::Field(_)
            | Self::Previous { .. }
            | Self::Index
            | Self::Position(_)
            | Self::Length(_)
            | Self::Variable(_) => self.clone(),
            Self::Element(field, inner) => {
                Self::Element(*field, inner.iter().map(change).collect())
            }
            Self::Call(function, inner) => {
                Self::Call(function.clone(), inner.iter().map(change).collect())
            }
            Self::Binary(op, left, right) => Self::binary(*op, change(left), change(right)),
            Self::Fold(fold) => Self::Fold(Box::new(Fold {
                range: fold.range.as_ref().map(&mut change),
                body: change(&fold.body),
                variable: fold.variable.clone(),
                text: fold.text.clone(),
                ..**fold
            })),
        }
    }

    /// With `new` wherever it has `old`.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        if self == old { new.clone() } else { self.map_children(|part| part.replaced(old, new)) }
    }

    /// Whether it, or a term anywhere inside it, is wanted.
    pub fn has(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.any_child(|child| child.has(is_wanted))
    }

    pub fn has_fold(&self) -> bool {
        self.has(&|part| matches!(part, Self::Fold(_)))
    }

    /// This term and all terms inside it, from the outside in.
    pub fn parts(&self) -> Vec<&Self> {
        self.parts_within(|_| true)
    }

    /// This term and those inside it, without looking into any for which `is_open` fails.
    pub fn parts_within(&self, is_open: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            if is_open(part) {
                part.any_child(|child| {
                    parts.push(child);
                    false
                });
            }
            next += 1;
        }
        parts
    }

    /// The field whose value, element or length this term is, if any.
    pub fn field(&self) -> Option<FieldId> {
        self.current_field().or(self.list())
    }

    /// The field, if it stands for the latest value of one or for the value before.
    pub fn current_field(&self) -> Option<FieldId> {
        if let Self::Field(id) | Self::Previous { field: id, .. } = *self { Some(id) } else { None }
    }

    /// The field, if it looks into the list of one.
    pub fn list(&self) -> Option<FieldId> {
        if let Self::Element(id, _) | Self::Length(id) = *self { Some(id) } else { None }
    }

    /// The fields that it names, in any way.
    pub fn fields(&self) -> Vec<FieldId> {
        self.parts().into_iter().filter_map(Self::field).collect()
    }

    /// The last to be read of `first` and the fields that it names, but for their previous values.
    pub fn last_field(&self, first: FieldId) -> FieldId {
        let current =
            self.parts().into_iter().filter(|part| !matches!(part, Self::Previous { .. }));
        current.filter_map(Self::field).fold(first, FieldId::max)
    }

    /// The fields into whose lists it looks.
    pub fn lists(&self) -> Vec<FieldId> {
        self.parts().into_iter().filter_map(Self::list).collect()
    }

    /// Whether it can differ from one item to the next of a list made of the `changing` fields.
    pub fn varies_along(&self, changing: &[FieldId]) -> bool {
        self.has(&|part| {
            *part == Self::Index || part.current_field().is_some_and(|id| changing.contains(&id))
        })
    }

    /// Whether it is a condition rather than a number.
    pub fn is_truth(&self) -> bool {
        if let Self::Call(Function::If, arguments) = self {
            return arguments[1..].iter().any(Self::is_truth);
        }
        matches!(self, Self::Binary(op, ..) if op.is_logical() || op.is_comparison())
            || matches!(self, Self::Call(Function::IsPrime | Function::IsKeyword(_), _))
            || matches!(self, Self::Fold(fold) if matches!(fold.kind, FoldKind::All | FoldKind::Any))
    }
}
