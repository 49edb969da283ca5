//! Two ways to ask a circuit the same questions.

mod search;
mod table;

use std::time::{Duration, Instant};

pub use search::Search;
pub use table::{Block, Table, Window};

use super::circuit::Lit;

/// Up to here, trying all 2^P assignments is quicker than a SAT solver.
pub const TABLE_PLAYERS: usize = 14;

pub struct OutOfTime;

pub type Timed<T> = Result<T, OutOfTime>;

#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    pub fn check(self) -> Timed<()> {
        if self.0.is_some_and(|end| Instant::now() > end) { Err(OutOfTime) } else { Ok(()) }
    }
}

/// Both questions are about the assignments under which `all` hold, and give `None` if there is none.
pub trait Engine {
    /// The values of `about` under one of them.
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>>;

    /// For each of `about`, the value that it has under all of them, if there is one.
    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>>;

    fn fits(&self, all: &[Lit]) -> Timed<bool> {
        Ok(self.example(all, &[])?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::liars::{Game, Proof, Remark, Verdict};

    fn random_game(random: &mut impl Rng, players: usize) -> Game {
        let mut game = Game::new(players);
        let circuit = &mut game.circuit;
        let bits = circuit.count(&(0..players).collect::<Vec<_>>());
        for _ in 0..random.random_range(0..=players + 2) {
            let [speaker, a, b, c] = [(); 4].map(|()| random.random_range(0..players));
            let [a, b, c] = [a, b, c].map(|player| Lit::honest(player).is(random.random()));
            let count = circuit.at_least(&bits, random.random_range(1..=players));
            let truth = *[a, circuit.or(a, b), circuit.choose(a, b, c), circuit.and(a, count)]
                .choose(random)
                .unwrap();
            game.remarks.push(Remark {
                speaker: Some(speaker),
                truth,
                kept: circuit.same(Lit::honest(speaker), truth),
            });
            game.questions.push(circuit.and(b, c));
        }
        game.finished()
    }

    #[test]
    fn the_table_and_the_sat_solver_agree_on_verdicts_and_proofs() {
        let (mut random, deadline, mut contradictions) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(1), Deadline::default(), 0);
        for round in 0..400 {
            let game = random_game(&mut random, round % TABLE_PLAYERS + 1);
            let outcome = |engine: &dyn Engine| {
                let verdict = Verdict::of(&game, engine).ok().unwrap();
                (Proof::of(&game, engine, &verdict, deadline).ok().unwrap(), verdict)
            };
            let by_table = outcome(&*game.engine(deadline));
            assert_eq!(
                by_table,
                outcome(&Search { circuit: &game.circuit, deadline, table_players: 0 }),
                "round {round}"
            );
            contradictions += usize::from(!by_table.0.clash.is_empty());
        }
        assert!((50..350).contains(&contradictions));
    }
}
