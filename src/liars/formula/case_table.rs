//! The value of a claim under each assignment of the few cells that it speaks of.

use rustc_hash::FxHashSet;

use super::player_role::{KnownRoles, PlayerRole};

#[derive(PartialEq)]
pub struct CaseTable {
    /// Bit n of a row is the value of the nth of these.
    pub variables: Vec<usize>,
    pub columns: Vec<CellColumn>,
    /// Each assignment with the claim's value. The first column changes fastest.
    pub rows: Vec<(u64, bool)>,
}

/// The variables of one cell.
#[derive(Clone, Copy, PartialEq)]
pub struct CellColumn {
    pub mask: u64,
    /// Binary digits mean nothing to a reader until all of them are known.
    pub is_binary: bool,
}

/// The values of some of a table's variables.
#[derive(Clone, Copy)]
struct PartialRow {
    mask: u64,
    bits: u64,
}

impl CaseTable {
    /// The value that the claim has in every case that is left.
    pub fn value(&self, known: &KnownRoles) -> Option<bool> {
        self.value_under(self.partial_row(known))
    }

    /// The known variables that give the claim its value, with no cell to spare.
    pub fn grounds(&self, known: &KnownRoles) -> Vec<PlayerRole> {
        self.needed(self.partial_row(known), |given| self.value_under(given).is_some())
    }

    /// What is new in that the claim has this value, and the known variables that it rests on.
    pub fn consequences(&self, known: &KnownRoles, value: bool) -> [Vec<PlayerRole>; 2] {
        let given = self.partial_row(known);
        let new = self.news(given, value);
        if new.mask == 0 {
            return [vec![], vec![]];
        }
        let is_enough = |given| self.forced(given, value).mask & new.mask == new.mask;
        [self.claims(new), self.needed(given, is_enough)]
    }

    /// What follows from this value alone.
    pub fn demands(&self, value: bool) -> Vec<PlayerRole> {
        self.claims(self.news(PartialRow { mask: 0, bits: 0 }, value))
    }

    /// Whether the claim is true just where no two of its cells, which must be alike, have one value.
    pub fn is_all_different(&self) -> bool {
        let differs = |row: u64| {
            let values = self.columns.iter().map(|it| (row & it.mask) >> it.mask.trailing_zeros());
            values.collect::<FxHashSet<_>>().len() == self.columns.len()
        };
        self.rows.iter().all(|&(row, value)| value == differs(row))
    }

    /// What is forced and not given. Of a cell whose value is forced, it is only that.
    fn news(&self, given: PartialRow, value: bool) -> PartialRow {
        let forced = self.forced(given, value);
        let mut new = 0;
        for &CellColumn { mask, is_binary } in &self.columns {
            let (settled, chosen) = (forced.mask & mask, forced.bits & mask);
            new |= !given.mask
                & match is_binary {
                    true if settled != mask => 0,
                    false if chosen != 0 => chosen,
                    _ => settled,
                };
        }
        PartialRow { mask: new, ..forced }
    }

    fn partial_row(&self, known: &KnownRoles) -> PartialRow {
        let mut row = PartialRow { mask: 0, bits: 0 };
        for (bit, &variable) in self.variables.iter().enumerate() {
            row.mask |= u64::from(known[variable].is_some()) << bit;
            row.bits |= u64::from(known[variable] == Some(true)) << bit;
        }
        row
    }

    fn cases(&self, given: PartialRow) -> impl Iterator<Item = (u64, bool)> {
        self.rows.iter().copied().filter(move |(row, _)| (row ^ given.bits) & given.mask == 0)
    }

    fn value_under(&self, given: PartialRow) -> Option<bool> {
        let mut values = self.cases(given).map(|(_, value)| value);
        values.next().filter(|&first| values.all(|value| value == first))
    }

    /// What all the cases that give the claim this value agree on.
    fn forced(&self, given: PartialRow, value: bool) -> PartialRow {
        let mut rows = self.cases(given).filter(|case| case.1 == value).map(|(row, _)| row);
        let Some(first) = rows.next() else { return PartialRow { mask: 0, bits: 0 } };
        let mask = rows.fold(u64::MAX, |mask, row| mask & !(row ^ first));
        PartialRow { mask, bits: first & mask }
    }

    fn needed(
        &self,
        mut given: PartialRow,
        is_enough: impl Fn(PartialRow) -> bool,
    ) -> Vec<PlayerRole> {
        for column in self.columns.iter().rev() {
            let without = PartialRow { mask: given.mask & !column.mask, ..given };
            if without.mask != given.mask && is_enough(without) {
                given = without;
            }
        }
        self.claims(given)
    }

    fn claims(&self, row: PartialRow) -> Vec<PlayerRole> {
        let listed = self.variables.iter().enumerate().filter(|(bit, _)| row.mask >> bit & 1 == 1);
        listed
            .map(|(bit, &player)| PlayerRole { player, honest: row.bits >> bit & 1 == 1 })
            .collect()
    }
}
