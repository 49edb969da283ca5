//! Each repeated record as a flat list of instructions with their checks, so that reading asks the
//! plan nothing.

use super::bulk::Batch;
use super::skim::Skim;
use super::slot::Slot;
use crate::constraint::Checks;
use crate::plan::{End, FieldId, Formula, RecordId};
use crate::values::SimpleTerm;

/// All the repetitions of one record. An inner record that is not repeated is part of its `body`.
pub struct Run<'a> {
    pub record: RecordId,
    pub length: Length<'a>,
    /// The fields with one value in each repetition, which so become lists.
    pub listed: &'a [FieldId],
    pub body: Vec<Instruction<'a>>,
    pub batch: Option<Batch<'a>>,
    /// It takes the place of the batch in a transient run.
    pub skim: Option<Skim<'a>>,
    /// What follows each record or batch, if the sink takes them as they come.
    pub stream: Option<HandOver>,
    /// Whether each record and all text before it can be let go, though the case goes on.
    pub is_transient: bool,
    /// Whether the number of repetitions is stored among the values.
    pub is_measured: bool,
    /// Whether each record is one integer, which then never starts as the end mark does.
    pub is_one_int: bool,
}

pub enum Length<'a> {
    Once,
    Exactly(CompiledCount<'a>),
    Until(&'a End),
}

// An explicit tag is quicker to branch on than one that is folded into the fields.
#[repr(u8)]
pub enum Instruction<'a> {
    Single {
        slot: Slot<'a>,
        /// Whether the value may be looked at once the next one has been read.
        is_kept: bool,
        checks: Checks<'a>,
    },
    Row {
        slot: Slot<'a>,
        width: CompiledCount<'a>,
    },
    OpenRow {
        slot: Slot<'a>,
        end: &'a End,
    },
    /// Whole lines: a grid, or else one row.
    Lines {
        slot: Slot<'a>,
        rows: Option<CompiledCount<'a>>,
        width: CompiledCount<'a>,
    },
    Literal {
        text: &'a str,
        spaced: bool,
        record: RecordId,
    },
    EndLine,
    /// Jumps to the instructions of the variant that the tag's latest value picks.
    Branch {
        tag: FieldId,
        skips: Vec<usize>,
    },
    Skip(usize),
    Run(Box<Run<'a>>),
    Check(Checks<'a>),
    EndCase(HandOver),
}

/// How many values or records come.
pub struct CompiledCount<'a> {
    pub formula: &'a Formula,
    pub simple: Option<SimpleTerm>,
}

/// What is forgotten once the sink has had a case, or part of one.
#[derive(Default)]
pub struct HandOver {
    pub fields: Vec<FieldId>,
    pub runs: Vec<RecordId>,
    pub releases_text: bool,
}
