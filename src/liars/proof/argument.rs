//! Gathers the moves of a proof into numbered steps.

use std::mem;

use rustc_hash::FxHashMap;

use super::passage::{Passage, ProvedIn};
use super::planner::ProofMove;
use super::proof_step::ProofStep;
use super::reasoner::Reasoner;
use crate::diagnostic::{capitalised, join};
use crate::liars::formula::{KnownRoles, PlayerRole};

/// A proof being put into words, step by step.
pub struct Argument<'a> {
    pub reasoner: &'a Reasoner<'a>,
    proved_in: ProvedIn,
    pub steps: Vec<ProofStep>,
}

impl<'a> Argument<'a> {
    pub fn new(reasoner: &'a Reasoner<'a>) -> Self {
        Self { reasoner, proved_in: ProvedIn::default(), steps: vec![] }
    }

    pub fn passage(&self) -> Passage<'_> {
        Passage::new(self.reasoner.wording, &self.proved_in)
    }

    /// Writes the moves, after which this much is `known`.
    ///
    /// A move that only rules a value out waits until another needs it, so that a person's roles
    /// are ruled out in one step. It is dropped if the value is proved without it.
    pub fn write(&mut self, moves: &[ProofMove], known: &KnownRoles) {
        let world = self.reasoner.wording.world;
        let mut waiting: FxHashMap<usize, usize> = FxHashMap::default();
        let mut due = vec![];
        for (at, own) in moves.iter().enumerate() {
            if own.found.iter().all(|&role| world.is_denial(role)) {
                waiting.extend(own.found.iter().map(|role| (role.player, at)));
                continue;
            }
            due.push(at);
            // The values that are left when a move has ruled out the others belong to its step.
            if moves.get(at + 1).is_none_or(|next| !next.is_elimination()) {
                self.write_with_grounds(moves, mem::take(&mut due), &mut waiting);
            }
        }
        let is_open = |variable| world.value(known, world.cell_of(variable)).is_none();
        let last = waiting.iter().filter(|&(&variable, _)| is_open(variable)).map(|(_, &at)| at);
        self.write_with_grounds(moves, last.collect(), &mut waiting);
    }

    /// Writes the `due` moves, each after those that it rests on. `waiting` has the unwritten move
    /// that ruled out each variable.
    fn write_with_grounds(
        &mut self,
        moves: &[ProofMove],
        mut due: Vec<usize>,
        waiting: &mut FxHashMap<usize, usize>,
    ) {
        let mut all = vec![];
        while let Some(at) = due.pop() {
            all.push(at);
            for role in &moves[at].found {
                waiting.remove(&role.player);
            }
            let grounds = moves[at].tree.given.iter().filter_map(|it| waiting.get(it));
            due.extend(grounds.filter(|&&earlier| earlier < at));
        }
        all.sort_unstable();
        all.dedup();
        let world = self.reasoner.wording.world;
        let cell = |role: &PlayerRole| world.cell_of(role.player);
        let mut step: Vec<&ProofMove> = vec![];
        for next in all.into_iter().map(|at| &moves[at]) {
            let mut cells = step.iter().flat_map(|own| &own.found).map(cell);
            if !step.is_empty() && cells.all(|it| it != cell(&next.found[0])) {
                self.add_step(&mem::take(&mut step));
            }
            step.push(next);
        }
        if !step.is_empty() {
            self.add_step(&step);
        }
    }

    fn add_step(&mut self, moves: &[&ProofMove]) {
        let mut passage = self.passage();
        moves.iter().for_each(|own| passage.argue(own));
        let found: Vec<PlayerRole> = moves.iter().flat_map(|own| &own.found).copied().collect();
        let heading = capitalised(&passage.claims(&found)) + ".";
        let mut step = passage.finish(heading);
        let number = self.steps.len() + 1;
        step.number = Some(number);
        step.effort = moves.iter().map(|own| own.effort()).sum();
        step.hint = Some(self.hint(moves, &step.remarks));
        self.steps.push(step);
        self.proved_in.extend(found.into_iter().map(|role| (role, number)));
    }

    fn hint(&self, moves: &[&ProofMove], remarks: &[usize]) -> String {
        let Reasoner { wording, prover, .. } = self.reasoner;
        let remarks = join(remarks.iter().map(|&remark| prover.game.name_of(remark)), "and");
        let tried = moves.iter().find_map(|own| {
            let supposed = own.supposed.map(|role| wording.world.cell_of(role.player));
            supposed.or(own.tree.split.as_ref().map(|split| split.cell))
        });
        match tried {
            Some(cell) => {
                format!("{}, and follow {remarks}.", capitalised(&wording.trial_of(cell)))
            }
            None if remarks.is_empty() => "See what has been ruled out.".into(),
            None => format!("See what follows from {remarks}."),
        }
    }
}
