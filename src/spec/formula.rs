use super::FieldId;
use crate::expr::Op;

/// An expression of a spec, with its names resolved.
#[derive(Clone)]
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
    /// The value one earlier in a field's list. `read` tells whether the current one is in yet.
    Previous {
        field: FieldId,
        read: bool,
    },
    /// The position in its list of the value being checked, from 0.
    Index,
    Element(FieldId, Vec<Term>),
    Binary(Op, Box<Term>, Box<Term>),
}

impl Formula {
    pub const ZERO: Self = Self { term: Term::Constant(0), text: String::new() };
}

impl Term {
    /// Folds constants, so that `10^9` is worked out once.
    pub fn binary(op: Op, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Constant(a), &Self::Constant(b)) => op.apply(a, b).map(Self::Constant),
            _ => None,
        }
        .unwrap_or_else(|| Self::Binary(op, Box::new(left), Box::new(right)))
    }

    /// This term and all terms inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Element(_, indices) => parts.extend(indices),
                Self::Binary(_, left, right) => parts.extend([&**left, &**right]),
                _ => {}
            }
            next += 1;
        }
        parts
    }

    pub fn field(&self) -> Option<FieldId> {
        match *self {
            Self::Field(field) | Self::Previous { field, .. } | Self::Element(field, _) => {
                Some(field)
            }
            _ => None,
        }
    }

    /// The fields that it names, in any way.
    pub fn fields(&self) -> Vec<FieldId> {
        self.parts().into_iter().filter_map(Self::field).collect()
    }

    /// Whether it can differ from one value of `field`'s row or grid to the next.
    pub fn varies_along(&self, field: FieldId) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Index => true,
            Self::Field(named) | Self::Previous { field: named, .. } => *named == field,
            Self::Element(_, indices) => indices.iter().any(|index| index.varies_along(field)),
            Self::Binary(_, left, right) => left.varies_along(field) || right.varies_along(field),
        }
    }
}
