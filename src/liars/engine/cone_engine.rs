//! The engine for many small questions about a large circuit.

use super::engine::Engine;
use super::sat::Sat;
use super::table::Table;
use crate::deadline::{Deadline, Timed};
use crate::liars::circuit::{Circuit, Lit};

/// Hands a SAT solver just the part of the circuit that a question is about: its cone of influence.
pub struct ConeEngine<'a> {
    pub circuit: &'a Circuit,
    pub deadline: Deadline,
    /// A part with at most this many players goes to a table instead.
    pub table_players: usize,
}

impl ConeEngine<'_> {
    fn ask<T>(
        &self,
        all: &[Lit],
        about: &[Lit],
        question: impl Fn(&dyn Engine, &[Lit], &[Lit]) -> Timed<T>,
    ) -> Timed<T> {
        self.deadline.check()?;
        let (part, roots) = self.circuit.restrict(&[all, about].concat(), all);
        let (all, about) = roots.split_at(all.len());
        if part.variables <= self.table_players {
            question(&&Table::new(&part, &roots), all, about)
        } else {
            question(&Sat { circuit: &part, deadline: self.deadline }, all, about)
        }
    }
}

impl Engine for ConeEngine<'_> {
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        self.ask(all, about, |engine, all, about| engine.example(all, about))
    }

    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>> {
        self.ask(all, about, |engine, all, about| engine.forced(all, about))
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::liars::circuit::Wire;

    fn random_lit(random: &mut impl Rng, circuit: &Circuit) -> Lit {
        Lit::of_wire(Wire::new(random.random_range(0..circuit.wires()))).is(random.random())
    }

    /// The values of `about` under each assignment that fits `all`.
    fn enumerate(circuit: &Circuit, all: &[Lit], about: &[Lit]) -> Vec<Vec<bool>> {
        let mut examples = vec![];
        for bits in 0..1 << circuit.variables {
            let honest: Vec<_> = (0..circuit.variables).map(|at| (bits >> at) & 1 == 1).collect();
            let holds = circuit.evaluate(&honest);
            if all.iter().all(|&lit| holds(lit)) {
                examples.push(about.iter().map(|&lit| holds(lit)).collect());
            }
        }
        examples
    }

    fn common_values(examples: &[Vec<bool>]) -> Option<Vec<Option<bool>>> {
        let first = examples.first()?;
        let common =
            |at: usize| examples.iter().all(|other| other[at] == first[at]).then_some(first[at]);
        Some((0..first.len()).map(common).collect())
    }

    #[test]
    fn every_engine_agrees_with_trying_each_assignment() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let deadline = Deadline::default();
        for round in 0..300 {
            let mut circuit = Circuit::new(round % 11);
            for _ in 0..20 {
                let [a, b, c] = [(); 3].map(|()| random_lit(random, &circuit));
                circuit.choose(a, b, c);
            }
            let lits = [(); 8].map(|()| random_lit(random, &circuit));
            let (all, about) = lits.split_at(round % 5);
            let examples = enumerate(&circuit, all, about);
            let engines: [&dyn Engine; 3] = [
                &&Table::new(&circuit, &lits),
                &Sat { circuit: &circuit, deadline },
                &ConeEngine { circuit: &circuit, deadline, table_players: 3 },
            ];
            for engine in engines {
                assert_eq!(engine.forced(all, about).ok(), Some(common_values(&examples)));
                match engine.example(all, about).ok().unwrap() {
                    Some(example) => assert!(examples.contains(&example), "round {round}"),
                    None => assert!(examples.is_empty(), "round {round}"),
                }
            }
        }
    }
}
