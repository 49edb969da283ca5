//! What the solver and the prover ask of a circuit.

use crate::deadline::Timed;
use crate::liars::circuit::Lit;

/// Answers questions on the assignments under which `all` hold. It gives `None` if there is none.
pub trait Engine {
    /// The values of `about` under one of them.
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>>;

    /// For each of `about`, the value that it has under all of them, if there is one.
    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>>;

    fn fits(&self, all: &[Lit]) -> Timed<bool> {
        Ok(self.example(all, &[])?.is_some())
    }
}
