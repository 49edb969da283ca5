//! Assignments in full: the truth table, and every solution.

use super::explainer::Explainer;
use crate::analysis::width;
use crate::diagnostic::{Diagnostic, Result, aligned, join};
use crate::liars::circuit::Lit;
use crate::liars::engine::{Engine, Timed};
use crate::liars::formula::KnownRoles;
use crate::liars::term::Sort;
use crate::liars::world::{Encoding, Unknown, World};

/// The most players that a truth table is printed for, and the most rows.
const MAX_TABLE_PLAYERS: usize = 10;
const MAX_TABLE_ROWS: i128 = 1 << 18;
const MAX_SOLUTIONS: usize = 100;

pub struct Solutions {
    pub listed: Vec<Vec<bool>>,
    pub has_more: bool,
}

impl Explainer<'_> {
    /// The remarks, and under them the truth table.
    pub fn table(&self) -> Result<Vec<String>> {
        let rows = self.table_rows(MAX_TABLE_ROWS)?;
        let remarks = (0..self.remarks.len()).map(|remark| self.quote(remark)).collect();
        Ok([vec![String::new()], remarks, vec![String::new()], aligned(&rows)].concat())
    }

    /// The headings, and then every assignment that the world allows, with the remarks that rule it out.
    pub fn table_rows(&self, most: i128) -> Result<Vec<Vec<String>>> {
        let game = self.game;
        let world = &game.world;
        let players = self.names.len();
        if players > MAX_TABLE_PLAYERS {
            return Err(Diagnostic::limit(format!(
                "a truth table is printed for at most {MAX_TABLE_PLAYERS} players, and this game has {players}"
            )));
        }
        let sizes = world.cells().map(|cell| width(world.unknowns[cell.unknown].values));
        let count = sizes.fold(1, i128::saturating_mul);
        if count > most {
            return Err(Diagnostic::limit(format!(
                "a truth table is printed for at most {most} rows, and this game has more"
            )));
        }
        let mut rows = vec![];
        for number in 0..count {
            let values = self.row(number, count);
            let broken = game.broken_by(&values);
            if !broken.iter().any(|&remark| game.is_rule(remark)) {
                let broken: Vec<_> = broken.iter().map(|remark| (remark + 1).to_string()).collect();
                let outcome =
                    if broken.is_empty() { "none: it fits".into() } else { broken.join(", ") };
                rows.push([self.cells(&values), vec![outcome]].concat());
            }
        }
        rows.insert(0, [self.headings(), vec!["ruled out by".into()]].concat());
        Ok(rows)
    }

    /// The first solutions. `known` has what all of them share.
    pub fn solutions(&self, engine: &dyn Engine, known: &KnownRoles) -> Timed<Solutions> {
        let about = self.game.roles();
        let open: Vec<_> = (0..known.len()).filter(|&variable| known[variable].is_none()).collect();
        let mut listed: Vec<Vec<bool>> = vec![];
        // Each is a solution, and how many of the open variables agree with it before one differs.
        let mut pending: Vec<(Option<usize>, usize)> = vec![(None, 0)];
        while let Some((from, agreeing)) = pending.pop().filter(|_| listed.len() <= MAX_SOLUTIONS) {
            let mut premises = self.game.constraints();
            let mut settled = 0;
            if let Some(values) = from.map(|at| &listed[at]) {
                settled = agreeing + 1;
                let fixed = open[..settled].iter().enumerate();
                premises.extend(
                    fixed.map(|(at, &it)| Lit::honest(it).is(values[it] == (at < agreeing))),
                );
            }
            if let Some(values) = engine.example(&premises, &about)? {
                pending
                    .extend((settled..open.len()).map(|agreeing| (Some(listed.len()), agreeing)));
                listed.push(values);
            }
        }
        let has_more = listed.len() > MAX_SOLUTIONS;
        listed.truncate(MAX_SOLUTIONS);
        listed.sort_by(|a, b| b.cmp(a));
        Ok(Solutions { listed, has_more })
    }

    /// A line for each solution, under the headings.
    pub fn solution_table(&self, solutions: &Solutions) -> Vec<String> {
        let heading = match solutions.listed.len() {
            count if solutions.has_more => {
                format!("There are more than {count} solutions. Here are {count}:")
            }
            0 => return vec![],
            1 => "There is one solution:".into(),
            count => format!("There are {count} solutions:"),
        };
        let rows = solutions.listed.iter().map(|values| self.cells(values));
        [
            vec![String::new(), heading],
            aligned(&Vec::from_iter([self.headings()].into_iter().chain(rows))),
        ]
        .concat()
    }

    /// The assignment in one of so many rows. The last cell changes fastest, and "yes" precedes "no".
    fn row(&self, number: i128, mut rows: i128) -> Vec<bool> {
        let world = &self.game.world;
        let mut variables = vec![false; world.variables()];
        for cell in world.cells() {
            let Unknown { values, encoding, .. } = world.unknowns[cell.unknown];
            rows /= width(values);
            let position = number / rows % width(values);
            let value =
                if encoding == Encoding::Truth { 1 - position } else { values.min + position };
            world.assign(&mut variables, cell, value);
        }
        variables
    }

    /// What is true or false of each person takes one column, which lists those of whom it is true.
    fn is_one_column(&self, unknown: usize) -> bool {
        let unknown = &self.game.world.unknowns[unknown];
        unknown.is_personal && unknown.encoding == Encoding::Truth
    }

    fn headings(&self) -> Vec<String> {
        let wording = self.wording();
        let mut headings: Vec<_> = self.names.iter().map(|&name| name.into()).collect();
        for (number, unknown) in wording.world.unknowns.iter().enumerate().skip(1) {
            let words = &self.words.unknowns[number];
            match words.subjects {
                None if self.is_one_column(number) => {
                    headings.push(self.words.claim("who", unknown.attribute(1)))
                }
                _ if self.is_one_column(number) || unknown.entries == 1 => {
                    headings.push(words.label.clone())
                }
                _ => headings.extend(
                    wording.world.cells_of(number).map(|it| wording.cell(it).replace('`', "")),
                ),
            }
        }
        headings
    }

    fn cells(&self, values: &[bool]) -> Vec<String> {
        let wording = self.wording();
        let world = wording.world;
        let known: Vec<_> = values.iter().copied().map(Some).collect();
        let value =
            |cell| world.value(&known, cell).expect("an assignment gives each cell a value");
        let role = |cell| self.words.label(world.role(value(cell) as usize)).into();
        let mut cells: Vec<_> = world.cells_of(World::ROLES).map(role).collect();
        for (number, unknown) in world.unknowns.iter().enumerate().skip(1) {
            let own = world.cells_of(number);
            if self.is_one_column(number) {
                let holders =
                    join(own.filter(|&it| value(it) == 1).map(|it| self.names[it.entry]), "and");
                cells.push(if holders.is_empty() { "nobody".into() } else { holders });
            } else if unknown.encoding == Encoding::Truth {
                cells.extend(own.map(|cell| wording.value_of_sort(Sort::Truth, value(cell))));
            } else {
                cells.extend(own.map(|cell| wording.value(number, value(cell))));
            }
        }
        cells
    }
}
