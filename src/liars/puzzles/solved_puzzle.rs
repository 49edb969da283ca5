//! A generated puzzle with its proof.

use super::difficulty::Difficulty;
use crate::liars::engine::{Deadline, Timed};
use crate::liars::notation::Puzzle;
use crate::liars::proof::{Proof, ProofStep};
use crate::liars::verdict::GameVerdict;

pub struct SolvedPuzzle {
    pub puzzle: Puzzle,
    pub notation: String,
    pub verdict: GameVerdict,
    pub proof: Proof,
    pub steps: Vec<ProofStep>,
}

impl SolvedPuzzle {
    pub(super) fn new(puzzle: Puzzle, notation: String) -> Timed<Self> {
        let (game, deadline) = (&puzzle.game, Deadline::default());
        let verdict = GameVerdict::of(game, &*game.engine(deadline))?;
        let proof = Proof::of(game, &*game.engine(deadline), &verdict, deadline)?;
        let steps = puzzle.explained(|it| it.argue(&verdict, &[], &proof, deadline))?;
        Ok(Self { puzzle, notation, verdict, proof, steps })
    }

    /// The lines of its proof beyond one for each step. With a third role, everyone has more to
    /// rule out, and so the lines count for less.
    pub fn effort(&self) -> usize {
        let lines: usize = self.steps.iter().map(|step| step.effort.saturating_sub(1)).sum();
        let world = &self.puzzle.game.world;
        if world.has_two_plain_roles() { lines } else { 2 * lines / (world.people + 2) }
    }

    pub fn difficulty(&self) -> Difficulty {
        let by_step = Difficulty::of_step(self.proof.hardest(&self.puzzle.game));
        by_step.max(Difficulty::of_effort(self.effort()))
    }

    /// Whether it has this grade, and takes about the same effort as the others that do.
    pub(super) fn is_typical_of(&self, wanted: Difficulty) -> bool {
        let is_one_by_one = self.steps.iter().all(|step| step.remarks.len() < 2);
        let has_spies = !self.puzzle.game.world.has_two_plain_roles();
        (is_one_by_one || has_spies || wanted != Difficulty::Easy)
            && self.difficulty() == wanted
            && wanted.efforts().contains(&self.effort())
    }
}
