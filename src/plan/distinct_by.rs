//! `distinct` over expressions of a repeated record's fields.

use super::bounds::Bounds;
use super::id::{FieldId, RecordId};
use super::term::{Fold, FoldKind, Formula, Function, Term};
use crate::expr::Op;

/// No two records agree in all the keys.
pub struct DistinctBy {
    pub record: RecordId,
    /// The record's fields that the keys name, in order. There is at least one.
    pub fields: Vec<FieldId>,
    pub keys: Vec<DistinctKey>,
}

/// An expression of one record's values, with no fold in it.
pub struct DistinctKey {
    pub formula: Formula,
    pub kind: KeyKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KeyKind {
    Number {
        places: u32,
    },
    /// A character or a choice of this field.
    Symbol(FieldId),
    Letter,
    Text,
}

impl DistinctBy {
    pub fn text(&self) -> String {
        Vec::from_iter(self.keys.iter().map(|key| key.formula.text.as_str())).join(", ")
    }

    /// A key's term, as it is for the record at `position`.
    #[expect(clippy::wildcard_enum_match_arm, reason = "all other terms are treated alike")]
    pub fn key_at(&self, term: &Term, position: &Term) -> Term {
        match *term {
            Term::Index => position.clone(),
            Term::Field(id) if self.fields.contains(&id) => {
                Term::Element(id, vec![position.clone()])
            }
            _ => term.map_children(|part| self.key_at(part, position)),
        }
    }

    /// The condition that the current record differs from each earlier one.
    pub fn as_condition(&self) -> Formula {
        let differs = |key: &DistinctKey| {
            let own = key.formula.term.clone();
            let earlier = self.key_at(&own, &Term::Variable(0));
            if key.kind != KeyKind::Text {
                return Term::binary(Op::Unequal, earlier, own);
            }
            let order = Term::Call(Function::CompareStrings, vec![earlier, own]);
            Term::binary(Op::Unequal, order, Term::Constant(0))
        };
        let body = self.keys.iter().map(differs).reduce(|a, b| Term::binary(Op::Or, a, b));
        let last = Term::binary(Op::Subtract, Term::Index, Term::Constant(1));
        let text = format!("distinct {}", self.text());
        let fold = Fold {
            kind: FoldKind::All,
            depth: 0,
            range: Bounds::new(Term::Constant(0), last),
            body: body.expect("there is a key"),
            variable: None,
            text: text.clone(),
        };
        Formula { term: Term::Fold(Box::new(fold)), text }
    }
}
