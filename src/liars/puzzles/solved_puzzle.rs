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

    /// The lines of its proof beyond one for each step, and for each role that a person can lack.
    pub fn effort(&self) -> usize {
        let lines: usize = self.steps.iter().map(|step| step.effort.saturating_sub(1)).sum();
        let world = &self.puzzle.game.world;
        if world.has_two_plain_roles() { lines } else { lines / 3 }
    }

    pub fn difficulty(&self) -> Difficulty {
        let by_step = Difficulty::of_step(self.proof.hardest(&self.puzzle.game));
        by_step.max(Difficulty::of_effort(self.effort()))
    }

    /// Whether it has this grade, and takes about the same effort as the others that do.
    pub(super) fn is_typical_of(&self, wanted: Difficulty) -> bool {
        self.difficulty() == wanted && wanted.efforts().contains(&self.effort())
    }
}
