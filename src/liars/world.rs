//! What is unknown in a game, and the variables of the circuit that stand for it.

use std::ops::Range;

use super::circuit::Lit;
use super::conduct::Conduct;
use super::formula::{KnownRoles, PlayerRole};
use crate::analysis::{Interval, width};

/// An unknown with more values than this is held in binary, and a proof does not list them.
pub const MAX_LISTED_VALUES: usize = 32;

/// The unknowns of a game. The first is everyone's role.
///
/// An unknown has an *entry* for each of its subscripts, such as each person. Its variables come in
/// *layers*, each with one variable for every entry.
#[derive(Clone)]
pub struct World {
    pub people: usize,
    /// How the bearer of each role speaks.
    pub conducts: Vec<Conduct>,
    pub unknowns: Vec<Unknown>,
    layers: Vec<Layer>,
    variables: usize,
}

#[derive(Clone)]
pub struct Unknown {
    pub entries: usize,
    /// Whether its entries are the people.
    pub is_personal: bool,
    pub values: Interval,
    pub encoding: Encoding,
    pub layers: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// One layer, which is the truth itself.
    Truth,
    /// One layer, which is true for the first of two values.
    Pair,
    /// A layer for each value. A rule says that just one of them holds.
    OneHot,
    /// A layer for each binary digit of the distance from the least value.
    Binary,
}

#[derive(Clone, Copy)]
struct Layer {
    unknown: usize,
    first_variable: usize,
}

/// What an entry can be, such as a knave or guilty: a variable of one layer, or its negation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub layer: usize,
    pub holds: bool,
}

/// One entry of one unknown, such as Ann's role or her age.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub unknown: usize,
    pub entry: usize,
}

impl Unknown {
    /// What says that an entry has a value. An unknown in binary has no such thing.
    pub fn attribute(&self, value: i128) -> Attribute {
        let position = (value - self.values.min) as usize;
        let layer = self.layers.start;
        match self.encoding {
            Encoding::Truth => Attribute { layer, holds: position == 1 },
            Encoding::Pair => Attribute { layer, holds: position == 0 },
            Encoding::OneHot => Attribute { layer: layer + position, holds: true },
            Encoding::Binary => unreachable!("no one variable stands for a value in binary"),
        }
    }

    /// The variable of one of its own layers, counted from 0, where an entry has this value.
    pub fn digit(&self, value: i128, layer: usize) -> bool {
        let position = value - self.values.min;
        match self.encoding {
            Encoding::Truth => position == 1,
            Encoding::Pair | Encoding::OneHot => position == layer as i128,
            Encoding::Binary => (position >> layer) & 1 == 1,
        }
    }

    pub fn all_values(&self) -> impl Iterator<Item = i128> + use<> {
        self.values.min..=self.values.max
    }
}

impl World {
    /// The number of the unknown that holds the roles.
    pub const ROLES: usize = 0;

    pub fn new(people: usize, conducts: Vec<Conduct>) -> Self {
        let roles = Interval::new(0, conducts.len() as i128 - 1);
        let mut world = Self { people, conducts, unknowns: vec![], layers: vec![], variables: 0 };
        world.add(people, true, Some(roles));
        world
    }

    pub fn of_two_roles(people: usize) -> Self {
        Self::new(people, vec![Conduct::Truthful, Conduct::Lying])
    }

    /// Adds an unknown with these values, or else one that is true or false. Gives its number.
    pub fn add(&mut self, entries: usize, is_personal: bool, values: Option<Interval>) -> usize {
        let (encoding, count) = match values.map(|values| width(values) as u128) {
            None => (Encoding::Truth, 1),
            Some(2) => (Encoding::Pair, 1),
            Some(count) if count <= MAX_LISTED_VALUES as u128 => (Encoding::OneHot, count as usize),
            Some(count) => (Encoding::Binary, (count - 1).ilog2() as usize + 1),
        };
        let unknown = self.unknowns.len();
        let layers = self.layers.len()..self.layers.len() + count;
        for _ in 0..count {
            self.layers.push(Layer { unknown, first_variable: self.variables });
            self.variables += entries;
        }
        let values = values.unwrap_or(Interval::new(0, 1));
        self.unknowns.push(Unknown { entries, is_personal, values, encoding, layers });
        unknown
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Whether each person is just honest or a liar, so that one variable says which.
    pub fn has_two_plain_roles(&self) -> bool {
        self.conducts == [Conduct::Truthful, Conduct::Lying]
    }

    pub fn role(&self, number: usize) -> Attribute {
        self.unknowns[Self::ROLES].attribute(number as i128)
    }

    pub fn has(&self, entry: usize, attribute: Attribute) -> PlayerRole {
        let player = self.layers[attribute.layer].first_variable + entry;
        PlayerRole { player, honest: attribute.holds }
    }

    /// That a cell has a value.
    pub fn is(&self, cell: Cell, value: i128) -> PlayerRole {
        self.has(cell.entry, self.unknowns[cell.unknown].attribute(value))
    }

    pub fn layer_of(&self, variable: usize) -> usize {
        self.layers.partition_point(|layer| layer.first_variable <= variable) - 1
    }

    pub fn cell_of(&self, variable: usize) -> Cell {
        let layer = self.layers[self.layer_of(variable)];
        Cell { unknown: layer.unknown, entry: variable - layer.first_variable }
    }

    /// Whether the variable stands for the only value that its cell has.
    pub fn is_sole_value(&self, variable: usize) -> bool {
        width(self.unknowns[self.cell_of(variable).unknown].values) == 1
    }

    /// Whether a proof speaks of the variable. A binary digit means nothing to a reader, and a
    /// sole value goes without saying.
    pub fn is_spoken(&self, variable: usize) -> bool {
        let unknown = &self.unknowns[self.cell_of(variable).unknown];
        unknown.encoding != Encoding::Binary && width(unknown.values) > 1
    }

    pub fn cells_of(&self, unknown: usize) -> impl Iterator<Item = Cell> + use<> {
        (0..self.unknowns[unknown].entries).map(move |entry| Cell { unknown, entry })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.unknowns.len()).flat_map(|unknown| self.cells_of(unknown))
    }

    /// A cell's variable in each of its layers.
    pub fn variables_of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let layers = &self.layers[self.unknowns[cell.unknown].layers.clone()];
        layers.iter().map(move |layer| layer.first_variable + cell.entry)
    }

    pub fn lits_of(&self, cell: Cell) -> Vec<Lit> {
        self.variables_of(cell).map(Lit::honest).collect()
    }

    /// The values that what is known leaves a cell, unless it is held in binary.
    pub fn candidates(&self, known: &KnownRoles, cell: Cell) -> Option<Vec<i128>> {
        let unknown = &self.unknowns[cell.unknown];
        let is_open = |&value: &i128| {
            let claim = self.is(cell, value);
            known[claim.player] != Some(!claim.honest)
        };
        (unknown.encoding != Encoding::Binary)
            .then(|| unknown.all_values().filter(is_open).collect())
    }

    /// The value of a cell, if it is known.
    pub fn value(&self, known: &KnownRoles, cell: Cell) -> Option<i128> {
        let unknown = &self.unknowns[cell.unknown];
        if unknown.encoding == Encoding::Binary {
            let digits = self.variables_of(cell).enumerate();
            let distance = digits.map(|(place, digit)| Some(i128::from(known[digit]?) << place));
            return Some(unknown.values.min + distance.sum::<Option<i128>>()?);
        }
        unknown.all_values().find(|&value| {
            let claim = self.is(cell, value);
            known[claim.player] == Some(claim.honest)
        })
    }

    /// Sets the variables of a cell to a value.
    pub fn assign(&self, variables: &mut [bool], cell: Cell, value: i128) {
        let unknown = &self.unknowns[cell.unknown];
        for (layer, variable) in self.variables_of(cell).enumerate() {
            variables[variable] = unknown.digit(value, layer);
        }
    }

    /// Whether a cell's value is known, or is its only one.
    pub fn is_settled(&self, known: &KnownRoles, cell: Cell) -> bool {
        width(self.unknowns[cell.unknown].values) == 1 || self.value(known, cell).is_some()
    }

    pub fn encoding_of(&self, cell: Cell) -> Encoding {
        self.unknowns[cell.unknown].encoding
    }

    /// Whether a claim only rules out one of three or more values.
    pub fn is_denial(&self, claim: PlayerRole) -> bool {
        !claim.honest && self.encoding_of(self.cell_of(claim.player)) == Encoding::OneHot
    }

    /// Adds a claim to what is known. A cell that has one value has none of its others.
    pub fn learn(&self, known: &mut KnownRoles, claim: PlayerRole) {
        if self.is_denial(claim.opposite()) {
            self.variables_of(self.cell_of(claim.player)).for_each(|it| known[it] = Some(false));
        }
        known[claim.player] = Some(claim.honest);
    }

    /// The claims that a cell has a value: one, or one for each binary digit.
    pub fn claims_of(&self, cell: Cell, value: i128) -> Vec<PlayerRole> {
        let unknown = &self.unknowns[cell.unknown];
        if unknown.encoding != Encoding::Binary {
            return vec![self.is(cell, value)];
        }
        let digit = |(layer, player)| PlayerRole { player, honest: unknown.digit(value, layer) };
        self.variables_of(cell).enumerate().map(digit).collect()
    }

    /// What to give as a reason for a known claim: the value of its cell, if that is known too.
    pub fn strongest(&self, known: &KnownRoles, claim: PlayerRole) -> Vec<PlayerRole> {
        let cell = self.cell_of(claim.player);
        self.value(known, cell).map_or(vec![claim], |value| self.claims_of(cell, value))
    }

    /// The number of a person's role, if it is known.
    pub fn role_of(&self, known: &KnownRoles, person: usize) -> Option<usize> {
        self.value(known, Cell::role_of(person)).map(|role| role as usize)
    }
}

impl Cell {
    pub fn role_of(person: usize) -> Self {
        Self { unknown: World::ROLES, entry: person }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_back_the_value_that_was_assigned() {
        let mut world = World::of_two_roles(3);
        for values in [None, Some((4, 4)), Some((-1, 0)), Some((1, 7)), Some((-20, 44))] {
            world.add(2, false, values.map(|(min, max)| Interval::new(min, max)));
        }
        let mut variables = vec![false; world.variables()];
        for cell in world.cells() {
            assert!(world.variables_of(cell).all(|variable| world.cell_of(variable) == cell));
            for value in world.unknowns[cell.unknown].all_values() {
                world.assign(&mut variables, cell, value);
                let known: Vec<_> = variables.iter().copied().map(Some).collect();
                assert_eq!(world.value(&known, cell), Some(value));
            }
        }
    }
}
