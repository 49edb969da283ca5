//! Chooses the moves of a proof: forwards while it can, and then the supposition that ends soonest.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inference::Inference;
use super::proof_goal::{MAX_PREMISES, ProofGoal};
use super::proof_tree::{ProofTree, cases_of};
use super::prover::Deduction;
use super::reasoner::Reasoner;
use crate::liars::engine::Timed;
use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::world::{Cell, Encoding};

/// A remark about more cells is used only where the proof calls for it, since it is slow to try.
/// Suppositions are compared for this many cells.
const MAX_QUICK_CELLS: usize = 21;

/// An argument for some roles, perhaps by supposing the opposite.
pub struct ProofMove {
    pub found: Vec<PlayerRole>,
    pub supposed: Option<PlayerRole>,
    pub tree: ProofTree,
}

pub struct Planner<'a> {
    reasoner: &'a Reasoner<'a>,
    /// What all solutions share.
    settled: &'a KnownRoles,
    known: Vec<Option<bool>>,
    /// The remarks that may lead somewhere, by how many cells they speak of.
    untried: BTreeSet<(usize, usize)>,
    /// For each cell, the entries of `untried` to which news of it may add something.
    waiting: FxHashMap<Cell, Vec<(usize, usize)>>,
    moves: Vec<ProofMove>,
}

impl ProofMove {
    pub fn effort(&self) -> usize {
        usize::from(self.supposed.is_some()) + self.tree.effort()
    }

    /// Whether it uses no remark, and only names the one value that is left.
    pub fn is_elimination(&self) -> bool {
        matches!(&self.tree.inferences[..], [only] if only.remarks.is_empty())
            && self.tree.split.is_none()
    }

    fn refuting(supposed: PlayerRole, tree: ProofTree) -> Self {
        Self { found: vec![supposed.opposite()], supposed: Some(supposed), tree }
    }
}

impl<'a> Planner<'a> {
    /// The moves that prove all that is `settled`, and what is known after them.
    pub fn plan(
        reasoner: &'a Reasoner<'a>,
        deductions: &[Deduction],
        settled: &'a KnownRoles,
    ) -> Timed<(Vec<ProofMove>, Vec<Option<bool>>)> {
        let mut planner = Self::new(reasoner, settled);
        planner.go_forwards()?;
        for deduction in deductions {
            while planner.known[deduction.player].is_none() {
                planner.add(planner.next_move(deduction)?);
                planner.go_forwards()?;
            }
        }
        // A number in binary is in no deduction.
        let world = reasoner.wording.world;
        for cell in world.cells().filter(|&cell| world.encoding_of(cell) == Encoding::Binary) {
            if world.value(settled, cell) != world.value(&planner.known, cell) {
                planner.add(planner.settle(cell)?);
                planner.go_forwards()?;
            }
        }
        Ok((planner.moves, planner.known))
    }

    fn new(reasoner: &'a Reasoner<'a>, settled: &'a KnownRoles) -> Self {
        let mut untried = BTreeSet::new();
        let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (remark, cells) in reasoner.mentions.iter().enumerate() {
            if cells.len() <= MAX_QUICK_CELLS && !reasoner.prover.is_one_value_rule(remark) {
                untried.insert((cells.len(), remark));
                cells
                    .iter()
                    .for_each(|&it| waiting.entry(it).or_default().push((cells.len(), remark)));
            }
        }
        Self {
            reasoner,
            settled,
            known: vec![None; settled.len()],
            untried,
            waiting,
            moves: vec![],
        }
    }

    fn go_forwards(&mut self) -> Timed<()> {
        while let Some((_, remark)) = self.untried.pop_first() {
            if let Some(inference) = self.reasoner.infer(remark, &self.known)? {
                self.add(forward_move(inference));
            }
        }
        Ok(())
    }

    fn add(&mut self, next: ProofMove) {
        let wording = self.reasoner.wording;
        next.found.iter().for_each(|&role| wording.world.learn(&mut self.known, role));
        let cells = wording.cells_of(&Vec::from_iter(next.found.iter().map(|role| role.player)));
        self.moves.push(next);
        for cell in cells {
            self.untried.extend(self.waiting.get(&cell).into_iter().flatten());
            if let Some(inference) = self.reasoner.eliminate(cell, &self.known) {
                self.add(forward_move(inference));
            }
        }
    }

    /// A move towards a deduction, where no quick remark leads on by itself.
    fn next_move(&self, deduction: &Deduction) -> Timed<ProofMove> {
        let reasoner = self.reasoner;
        let remarks = reasoner.stated(&deduction.remarks);
        if let [only] = remarks[..]
            && let Some(inference) = reasoner.infer(only, &self.known)?
        {
            return Ok(forward_move(inference));
        }
        if let Some(supposition) = self.soonest_supposition(deduction)? {
            return Ok(supposition);
        }
        let world = reasoner.wording.world;
        let role = PlayerRole { player: deduction.player, honest: deduction.honest };
        let cell = world.cell_of(role.player);
        if cases_of(world, cell, &self.known).is_none() {
            return self.settle(cell);
        }
        let mut supposed = self.known.clone();
        world.learn(&mut supposed, role.opposite());
        let (goal, contradiction) =
            (ProofGoal::roles(reasoner, vec![role]), ProofGoal::contradiction(reasoner));
        let direct = |tree| ProofMove { found: vec![role], supposed: None, tree };
        let indirect = |tree| ProofMove::refuting(role.opposite(), tree);
        let ways = [
            ProofTree::find(&goal, &remarks, &self.known)?.map(direct),
            ProofTree::find(&contradiction, &remarks, &supposed)?.map(indirect),
        ];
        match ways.into_iter().flatten().min_by_key(ProofMove::effort) {
            Some(shortest) => Ok(shortest),
            None => ProofTree::of(&goal, &remarks, &self.known).map(direct),
        }
    }

    /// Of the suppositions near a deduction that fail with no cases, the one that does so first.
    fn soonest_supposition(&self, deduction: &Deduction) -> Timed<Option<ProofMove>> {
        let reasoner = self.reasoner;
        let world = reasoner.wording.world;
        let near = reasoner.prover.remarks_near(deduction.player, &self.known).into_iter();
        let near = near.filter(|&remark| reasoner.mentions[remark].len() <= MAX_QUICK_CELLS);
        let remarks: IndexSet<_> = deduction.remarks.iter().copied().chain(near).collect();
        let mut remarks = reasoner.stated(&Vec::from_iter(remarks));
        remarks.truncate(MAX_PREMISES);
        let cells: IndexSet<_> = remarks.iter().flat_map(|&it| &reasoner.mentions[it]).collect();
        let is_open =
            |cell: &&Cell| cases_of(world, **cell, &self.known).is_some_and(|it| it.len() > 1);
        let cells = cells.into_iter().filter(is_open).take(MAX_QUICK_CELLS);
        let mut moves = vec![];
        for role in cells.flat_map(|&cell| self.unproved(cell)) {
            let mut known = self.known.clone();
            world.learn(&mut known, role.opposite());
            let chain = reasoner.propagate(&remarks, &mut known, |_| false)?;
            if chain.last().is_some_and(|last| last.is_contradiction) {
                let tree = ProofTree::new(chain, None, FxHashSet::default());
                moves.push(ProofMove::refuting(role.opposite(), tree));
            }
        }
        let links = |it: &ProofMove| -> usize {
            it.tree.inferences.iter().map(|inference| inference.links.len()).sum()
        };
        Ok(moves.into_iter().min_by_key(|it| (it.effort(), links(it), it.found[0].player)))
    }

    /// All that is settled of a cell with many values, in one move.
    fn settle(&self, cell: Cell) -> Timed<ProofMove> {
        let world = self.reasoner.wording.world;
        let value = world.value(self.settled, cell);
        let found = value.map_or_else(|| self.unproved(cell), |it| world.claims_of(cell, it));
        let goal = ProofGoal::roles(self.reasoner, found.clone());
        let all = self.reasoner.stated(&Vec::from_iter(0..self.reasoner.mentions.len()));
        let tree = ProofTree::of(&goal, &goal.premises(&all, &self.known)?, &self.known)?;
        Ok(ProofMove { found, supposed: None, tree })
    }

    fn unproved(&self, cell: Cell) -> Vec<PlayerRole> {
        let open =
            self.reasoner.wording.world.variables_of(cell).filter(|&it| self.known[it].is_none());
        open.filter_map(|player| Some(PlayerRole { player, honest: self.settled[player]? }))
            .collect()
    }
}

fn forward_move(inference: Inference) -> ProofMove {
    let found = inference.found.clone();
    ProofMove { found, supposed: None, tree: ProofTree::single(inference) }
}
