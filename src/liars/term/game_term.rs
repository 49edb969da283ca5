//! A term about a game, with the symbols that stand in the place of a spec's fields.

use std::ops::Range;

use index_vec::IndexVec;

use super::quotation::Quotation;
use crate::analysis::Interval;
use crate::plan::{FieldId, Term};

#[derive(Clone)]
pub struct GameTerm {
    pub term: Term,
    /// One for each use, with its place, so that an error can point at it.
    pub symbols: IndexVec<FieldId, (GameSymbol, Range<usize>)>,
    pub span: Range<usize>,
}

/// Something that a game provides. Its arguments are the subscripts of its term.
#[derive(Clone, PartialEq)]
pub enum GameSymbol {
    /// A person, a role, a group or a named value, by its number.
    Named(usize),
    Truth(bool),
    /// The negation of its argument.
    Not,
    /// Its argument, a condition that a proof speaks of in these words.
    Quote(Box<Quotation>),
    /// Its argument, which is to be divided and must not be negative.
    Dividend,
    /// The first argument picks one of the others, from 0.
    Item,
    /// How many people there are.
    People,
    Speaker,
    /// Whether the remark is true that a role's condition is asked about.
    Said,
    /// That remark's number among its speaker's, from 0.
    Turn,
    /// Whether a person has a role.
    Has,
    /// Whether a person's role allows a claim as a first remark.
    CouldSay,
    /// The person who has a number, where the first has this one.
    Numbered(i128),
    /// An unknown, by its number, with the range of each subscript.
    Unknown(usize, Vec<Interval>),
    /// An operand of a meaning, by its position in `takes`.
    Operand(usize),
    /// Whether that operand, a statement, is false.
    IsFalse(usize),
    /// Whether a person may say that operand.
    MaySay(usize),
    /// How many people a group has.
    Size,
    /// The member of a group at a position.
    Member,
    /// How many members of a group have a role.
    Count,
}

impl GameTerm {
    pub fn has(&self, is_wanted: impl Fn(&GameSymbol) -> bool) -> bool {
        self.symbols.iter().any(|(symbol, _)| is_wanted(symbol))
    }
}
