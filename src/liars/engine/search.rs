use batsat::{Callbacks, SolverInterface, lbool};

use super::{Deadline, Engine, OutOfTime, Table, Timed};
use crate::liars::circuit::{Circuit, Lit};

/// Hands a SAT solver just the part of the circuit that a question is about.
pub struct Search<'a> {
    pub circuit: &'a Circuit,
    pub deadline: Deadline,
    /// A part with at most this many players goes to a table instead.
    pub table_players: usize,
}

impl Search<'_> {
    fn ask<T>(
        &self,
        all: &[Lit],
        about: &[Lit],
        question: impl Fn(&dyn Engine, &[Lit], &[Lit]) -> Timed<T>,
    ) -> Timed<T> {
        self.deadline.check()?;
        let (part, roots) = self.circuit.restrict(&[all, about].concat(), all);
        let (all, about) = roots.split_at(all.len());
        if part.players <= self.table_players {
            question(&&Table::new(&part, &roots), all, about)
        } else {
            question(&Sat { circuit: &part, deadline: self.deadline }, all, about)
        }
    }
}

impl Engine for Search<'_> {
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        self.ask(all, about, |engine, all, about| engine.example(all, about))
    }

    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>> {
        self.ask(all, about, |engine, all, about| engine.forced(all, about))
    }
}

struct Sat<'a> {
    circuit: &'a Circuit,
    deadline: Deadline,
}

impl Engine for Sat<'_> {
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        Solver::new(self, all).solve(about)
    }

    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>> {
        let mut solver = Solver::new(self, all);
        let Some(first) = solver.solve(about)? else { return Ok(None) };
        let mut forced: Vec<_> = first.into_iter().map(Some).collect();
        // Ask for a change in any value that has been steady so far, until none can change.
        loop {
            solver.require_any(
                about.iter().zip(&forced).filter_map(|(lit, &steady)| Some(lit.is(!steady?))),
            );
            let Some(values) = solver.solve(about)? else { return Ok(Some(forced)) };
            for (steady, value) in forced.iter_mut().zip(values) {
                *steady = steady.filter(|&steady| steady == value);
            }
        }
    }
}

impl Callbacks for Deadline {
    fn stop(&self) -> bool {
        self.check().is_err()
    }
}

struct Solver {
    solver: batsat::Solver<Deadline>,
    wires: Vec<batsat::Lit>,
    clause: Vec<batsat::Lit>,
}

impl Solver {
    fn new(&Sat { circuit, deadline }: &Sat, all: &[Lit]) -> Self {
        let mut solver = batsat::Solver::new(batsat::SolverOpts::default(), deadline);
        let wires = (0..circuit.wires())
            .map(|_| batsat::Lit::new(solver.new_var_default(), true))
            .collect();
        let mut this = Self { solver, wires, clause: vec![] };
        for &lit in [Lit::TRUE].iter().chain(all) {
            this.require_any([lit]);
        }
        // From the outputs down, so that clauses that are already satisfied are never stored.
        for (index, &[condition, then, otherwise]) in circuit.gates.iter().enumerate().rev() {
            let output = Lit::of_wire(1 + circuit.players + index);
            for value in [false, true] {
                this.require_any([!condition, then.is(!value), output.is(value)]);
                this.require_any([condition, otherwise.is(!value), output.is(value)]);
                this.require_any([then.is(!value), otherwise.is(!value), output.is(value)]);
            }
        }
        this
    }

    fn require_any(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(lits.into_iter().map(|lit| self.wires[lit.wire()] ^ lit.is_negated()));
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn solve(&mut self, about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        let outcome = self.solver.solve_limited(&[]);
        let value = |lit: &Lit| {
            self.solver.value_lit(self.wires[lit.wire()] ^ lit.is_negated()) == lbool::TRUE
        };
        if outcome == lbool::UNDEF {
            Err(OutOfTime)
        } else {
            Ok((outcome == lbool::TRUE).then(|| about.iter().map(value).collect()))
        }
    }
}
