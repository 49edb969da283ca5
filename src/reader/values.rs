//! What was read, in one flat column for each field.

use std::ops::Range;

use crate::liars::Parsed;
use crate::spec::{Group, Kind, Plan};

#[derive(Clone)]
pub struct Values {
    pub columns: Vec<Column>,
    /// For each repeated group, how many records each of its runs had.
    pub runs: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    Signed,
    Unsigned,
    Chars,
    Strings,
}

/// All values of one field, in reading order.
#[derive(Clone)]
pub struct Column {
    storage: Storage,
    /// Numbers, and choices by their index.
    pub ints: Vec<i64>,
    /// Characters, or the strings back to back.
    pub bytes: Vec<u8>,
    /// Where each string ends in `bytes`.
    ends: Vec<usize>,
    /// Each row or grid, if the field is one.
    pub blocks: Vec<Block>,
    /// The AST of each text, if the field has a grammar.
    pub parsed: Vec<Parsed>,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
pub struct Block {
    pub start: usize,
    pub rows: usize,
    pub width: usize,
}

/// Value `index` is at `offset` in the input, and the next ones are `stride` tokens apart.
/// That is enough to find any value again, at no cost for each.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub index: usize,
    pub offset: usize,
    pub stride: usize,
}

impl Values {
    pub fn new(plan: &Plan) -> Self {
        let columns = plan.fields.iter().map(|field| Column::new(&field.kind)).collect();
        Self { columns, runs: vec![vec![]; plan.groups.len()] }
    }

    /// Forgets the records of `group`, but for the values that its own rules will need.
    pub(super) fn clear(&mut self, group: &Group) {
        for id in group.fields.clone() {
            if group.rules.is_empty() || !group.rules.iter().any(|rule| rule.fields().contains(&id))
            {
                self.columns[id].clear();
            }
        }
        self.runs[group.groups.start + 1..group.groups.end].iter_mut().for_each(Vec::clear);
    }
}

impl Block {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * self.width
    }
}

impl Column {
    fn new(kind: &Kind) -> Self {
        let storage = match kind {
            Kind::Number(numeric) if !numeric.signed => Storage::Unsigned,
            Kind::Number(_) | Kind::Choice(_) => Storage::Signed,
            Kind::Char(_) => Storage::Chars,
            Kind::Word(_) | Kind::Text(_) => Storage::Strings,
        };
        let (ints, bytes, ends, blocks, parsed, marks) = Default::default();
        Self { storage, ints, bytes, ends, blocks, parsed, marks }
    }

    pub fn len(&self) -> usize {
        self.ints.len()
            + if self.storage == Storage::Chars { self.bytes.len() } else { self.ends.len() }
    }

    /// A value as formulas see it: a string counts as its length.
    #[inline]
    pub fn number(&self, index: usize) -> i128 {
        match self.storage {
            Storage::Signed => self.ints[index].into(),
            Storage::Unsigned => self.ints[index].cast_unsigned().into(),
            Storage::Chars => self.bytes[index].into(),
            Storage::Strings => {
                self.string(index).iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as i128
            }
        }
    }

    #[inline]
    pub fn push(&mut self, value: i128) {
        match self.storage {
            Storage::Chars => self.bytes.push(value as u8),
            _ => self.ints.push(value as i64),
        }
    }

    pub fn set(&mut self, index: usize, value: i128) {
        match self.storage {
            Storage::Chars => self.bytes[index] = value as u8,
            _ => self.ints[index] = value as i64,
        }
    }

    /// How many strings lie within the first `bytes` bytes.
    pub fn strings_within(&self, bytes: usize) -> usize {
        self.ends.partition_point(|&end| end <= bytes)
    }

    /// Keeps only the first `count` strings.
    pub fn truncate_strings(&mut self, count: usize) {
        self.ends.truncate(count);
        self.bytes.truncate(self.ends.last().copied().unwrap_or(0));
    }

    pub fn string(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn text(&self, index: usize) -> &str {
        str::from_utf8(self.string(index)).expect("the input was decoded to UTF-8")
    }

    pub fn push_string(&mut self, string: &[u8]) {
        self.bytes.extend_from_slice(string);
        self.ends.push(self.bytes.len());
    }

    /// The latest row or grid.
    pub fn block(&self) -> Block {
        self.blocks.last().copied().unwrap_or_default()
    }

    #[inline]
    fn clear(&mut self) {
        self.ints.clear();
        self.bytes.clear();
        self.ends.clear();
        self.blocks.clear();
        self.parsed.clear();
        self.marks.clear();
    }
}
