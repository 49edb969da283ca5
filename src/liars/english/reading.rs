//! One way in which the templates account for every word of a sentence.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::slot_type::SlotType;
use super::templates::ClauseKind;
use crate::liars::language::{Node, NodeKind, SlotRule};
use crate::template::TemplateId;

/// The labels of the slots that define a role word, in the order of the roles.
pub const ROLE_LABELS: [&str; 3] = ["truthful", "lying", "free"];

/// The clauses of a sentence, in the order in which they start.
pub type Reading = Vec<Clause>;

/// What one template of a kind matched.
#[derive(Clone, PartialEq)]
pub struct Clause {
    pub kind: ClauseKind,
    pub template: TemplateId,
    pub span: Range<usize>,
    pub slots: Vec<FilledSlot>,
}

#[derive(Clone, PartialEq)]
pub struct FilledSlot {
    pub label: Arc<str>,
    pub slot: SlotType,
    pub span: Range<usize>,
    /// What the grammar found there, with spans in the sentence.
    pub nodes: Rc<[Node]>,
}

impl Clause {
    pub fn labelled(&self, label: &str) -> Option<&FilledSlot> {
        self.slots.iter().find(|slot| &*slot.label == label)
    }

    pub fn of_rule(&self, rule: SlotRule) -> impl Iterator<Item = &FilledSlot> {
        self.slots.iter().filter(move |slot| slot.slot == SlotType::Grammar(rule))
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> + Clone {
        self.slots.iter().flat_map(|slot| &*slot.nodes)
    }

    pub fn has(&self, kind: NodeKind) -> bool {
        self.nodes().any(|node| node.kind == kind)
    }

    /// Each new role word, with the number of its role.
    pub fn definitions(&self) -> impl Iterator<Item = (&FilledSlot, usize)> {
        self.slots.iter().filter_map(|slot| {
            let is_word = matches!(slot.slot, SlotType::Singular | SlotType::Plural);
            let role = ROLE_LABELS.iter().position(|&label| is_word && label == &*slot.label)?;
            Some((slot, role))
        })
    }

    /// Whether it says something of the people that can make a solution fail.
    pub fn is_premise(&self) -> bool {
        matches!(self.kind, ClauseKind::Remark | ClauseKind::Fact | ClauseKind::Mixture)
    }

    pub fn is_query(&self) -> bool {
        use ClauseKind::{Options, Question, Request, Who};
        matches!(self.kind, Question | Who | Request | Options)
    }
}

pub fn has_kind(reading: &[Clause], kind: ClauseKind) -> bool {
    reading.iter().any(|clause| clause.kind == kind)
}

/// Whether a sentence asks the reader something, rather than the islanders.
pub fn asks_reader(reading: &[Clause]) -> bool {
    reading.iter().any(Clause::is_query) && !has_kind(reading, ClauseKind::Asking)
}
