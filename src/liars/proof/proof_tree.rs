//! Searches for a short argument that ends in its goal, or in a contradiction.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::inference::Inference;
use super::proof_goal::{MAX_PREMISES, ProofGoal};
use super::trial::BY_TRIAL;
use crate::liars::engine::Timed;
use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::world::{Cell, World};

const TOO_LONG: &str = "the full argument is too long to show";
/// An argument that needs more case splits than this is too long to read.
const MAX_SPLITS: usize = 31;
/// A cell with more values left than this is not split into cases.
const MAX_CASES: usize = 7;
/// Cases are tried only among this many open cells, and compared for this many of them.
const MAX_OPEN_CELLS: usize = 20;
const SPLIT_CANDIDATES: usize = 6;

/// Some inferences, and then perhaps a case for each value that a cell can still have.
pub struct ProofTree {
    pub inferences: Vec<Inference>,
    pub split: Option<Split>,
    /// The variables that it takes as known.
    pub given: FxHashSet<usize>,
}

pub struct Split {
    pub cell: Cell,
    /// That the cell has none of the values which get no case.
    pub excluded: Vec<PlayerRole>,
    pub cases: Vec<(PlayerRole, ProofTree)>,
}

impl ProofTree {
    /// The goal must follow from the remarks and what is known.
    pub fn of(goal: &ProofGoal, remarks: &[usize], known: &KnownRoles) -> Timed<Self> {
        match Self::find(goal, remarks, known)? {
            Some(found) => Ok(found),
            None => Ok(Self::single(goal.by_trial(remarks, known, Some(TOO_LONG))?)),
        }
    }

    /// `None` if there is none that is short enough to read.
    pub fn find(goal: &ProofGoal, remarks: &[usize], known: &KnownRoles) -> Timed<Option<Self>> {
        if remarks.len() > MAX_PREMISES {
            return Ok(None);
        }
        CaseSearch { goal, remarks, splits_left: MAX_SPLITS }.derive(known.to_vec())
    }

    pub fn single(inference: Inference) -> Self {
        let found = inference.found.iter().map(|role| role.player).collect();
        Self::new(vec![inference], None, found)
    }

    /// Keeps only the inferences that the end, or the `wanted` variables, rest on.
    pub fn new(chain: Vec<Inference>, split: Option<Split>, mut wanted: FxHashSet<usize>) -> Self {
        if let Some(Split { excluded, cases, .. }) = &split {
            wanted.extend(excluded.iter().map(|role| role.player));
            wanted.extend(cases.iter().flat_map(|(_, case)| &case.given));
        }
        Self { inferences: Inference::needed(chain, &mut wanted), split, given: wanted }
    }

    fn cases(&self) -> impl Iterator<Item = &Self> {
        self.split.iter().flat_map(|split| &split.cases).map(|(_, case)| case)
    }

    pub fn is_contradiction(&self) -> bool {
        match self.split {
            Some(_) => self.cases().all(Self::is_contradiction),
            None => self.inferences.last().is_some_and(|last| last.is_contradiction),
        }
    }

    /// How many cases and inferences it has.
    pub fn effort(&self) -> usize {
        self.inferences.len() + self.cases().map(|case| 1 + case.effort()).sum::<usize>()
    }
}

/// The claim that a cell has each value that is left to it, unless those are too many to go through.
pub fn cases_of(world: &World, cell: Cell, known: &KnownRoles) -> Option<Vec<PlayerRole>> {
    let values = world.candidates(known, cell).filter(|values| values.len() <= MAX_CASES)?;
    Some(values.into_iter().map(|value| world.is(cell, value)).collect())
}

struct CaseSearch<'a> {
    goal: &'a ProofGoal<'a>,
    remarks: &'a [usize],
    splits_left: usize,
}

impl CaseSearch<'_> {
    fn derive(&mut self, mut known: Vec<Option<bool>>) -> Timed<Option<ProofTree>> {
        let goal = self.goal;
        let world = goal.reasoner.wording.world;
        let (mut chain, is_done) = self.go_forwards(&mut known)?;
        if is_done {
            let is_contradiction = chain.last().is_some_and(|last| last.is_contradiction);
            let roles = goal.words.roles().filter(|_| !is_contradiction).unwrap_or_default();
            let shown = roles.iter().flat_map(|&role| world.strongest(&known, role));
            return Ok(Some(ProofTree::new(chain, None, shown.map(|it| it.player).collect())));
        }
        let open = self.open_cells(&known);
        if self.splits_left == 0 || open.len() > MAX_OPEN_CELLS {
            return Ok(None);
        }
        self.splits_left -= 1;
        let Some((cell, values)) = self.best_split(&open, &known)? else {
            let Some(last) = self.by_trial(&open, &known)? else { return Ok(None) };
            let wanted = last.found.iter().map(|role| role.player).collect();
            chain.push(last);
            return Ok(Some(ProofTree::new(chain, None, wanted)));
        };
        let mut cases = vec![];
        for value in values {
            let mut known = known.clone();
            world.learn(&mut known, value);
            let Some(case) = self.derive(known)? else { return Ok(None) };
            if !case.given.contains(&value.player) {
                // The case holds for any value, so there is nothing to split.
                chain.extend(case.inferences);
                return Ok(Some(ProofTree::new(chain, case.split, case.given)));
            }
            cases.push((value, case));
        }
        let denied = world.variables_of(cell).filter(|&variable| known[variable].is_some());
        let excluded = denied.map(|player| PlayerRole { player, honest: false }).collect();
        let split = Split { cell, excluded, cases };
        Ok(Some(ProofTree::new(chain, Some(split), FxHashSet::default())))
    }

    /// What follows with no case, and whether that ends the argument.
    fn go_forwards(&self, known: &mut KnownRoles) -> Timed<(Vec<Inference>, bool)> {
        let goal = self.goal;
        let mut chain = goal.reasoner.propagate(self.remarks, known, |it| goal.is_known(it))?;
        if chain.last().is_some_and(|last| last.is_contradiction) || goal.is_known(known) {
            return Ok((chain, true));
        }
        let answer = goal.evaluate(known)?;
        let is_done = answer.is_some();
        chain.extend(answer);
        Ok((chain, is_done))
    }

    /// The cells whose values are not known, with those that are most spoken of first.
    fn open_cells(&self, known: &KnownRoles) -> Vec<Cell> {
        let reasoner = self.goal.reasoner;
        let asked = reasoner.wording.cells_of(&self.goal.circuit.players_in(&[self.goal.holds]));
        let mut mentions: IndexMap<Cell, usize> = IndexMap::new();
        for &cell in self.remarks.iter().flat_map(|&it| &reasoner.mentions[it]).chain(&asked) {
            if reasoner.wording.world.value(known, cell).is_none() {
                *mentions.entry(cell).or_default() += 1;
            }
        }
        mentions.sort_by_cached_key(|cell, &count| (Reverse(count), cell.unknown, cell.entry));
        mentions.into_keys().collect()
    }

    /// The cell whose cases leave least to do. Cases for the goal's own cell would be a supposition.
    fn best_split(
        &self,
        open: &[Cell],
        known: &KnownRoles,
    ) -> Timed<Option<(Cell, Vec<PlayerRole>)>> {
        let world = self.goal.reasoner.wording.world;
        let own = self.goal.words.roles().map(|roles| world.cell_of(roles[0].player));
        let others = open.iter().filter(|&&cell| Some(cell) != own);
        let splits = others.filter_map(|&cell| Some((cell, cases_of(world, cell, known)?)));
        let mut costs = vec![];
        for (cell, values) in splits.take(SPLIT_CANDIDATES) {
            let (mut assignments_left, mut effort) = (0_usize, 0);
            for &value in &values {
                let mut known = known.to_vec();
                world.learn(&mut known, value);
                let (chain, is_done) = self.go_forwards(&mut known)?;
                effort += 1 + chain.len();
                if !is_done {
                    let still_open = open.iter().filter(|&&it| world.value(&known, it).is_none());
                    assignments_left += 1 << still_open.count();
                }
            }
            costs.push(((assignments_left, effort), (cell, values)));
        }
        Ok(costs.into_iter().min_by_key(|(cost, _)| *cost).map(|(_, split)| split))
    }

    /// The end of an argument in which only numbers with many values are still open.
    fn by_trial(&self, open: &[Cell], known: &KnownRoles) -> Timed<Option<Inference>> {
        let reasoner = self.goal.reasoner;
        if open.iter().any(|&cell| cases_of(reasoner.wording.world, cell, known).is_some()) {
            return Ok(None);
        }
        for goal in [&ProofGoal::contradiction(reasoner), self.goal] {
            if goal.follows(goal.holds, self.remarks, known)? {
                let remarks = goal.premises(self.remarks, known)?;
                return goal.by_trial(&remarks, known, Some(BY_TRIAL)).map(Some);
            }
        }
        Ok(None)
    }
}
