//! The engine for games with too many players for a table.

use batsat::{Callbacks, SolverInterface, lbool};
use index_vec::IndexVec;

use super::engine::Engine;
use crate::deadline::{Deadline, OutOfTime, Timed};
use crate::liars::circuit::{Circuit, Gate, Lit, Wire};

/// Answers each question with a new SAT solver over the whole circuit.
pub struct Sat<'a> {
    pub circuit: &'a Circuit,
    pub deadline: Deadline,
}

impl Engine for Sat<'_> {
    fn example(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        Cnf::new(self, all).solve(about)
    }

    fn forced(&self, all: &[Lit], about: &[Lit]) -> Timed<Option<Vec<Option<bool>>>> {
        let mut solver = Cnf::new(self, all);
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

/// The circuit as clauses, in a solver.
pub struct Cnf {
    solver: batsat::Solver<Deadline>,
    wires: IndexVec<Wire, batsat::Lit>,
    clause: Vec<batsat::Lit>,
}

impl Cnf {
    pub fn new(&Sat { circuit, deadline }: &Sat, all: &[Lit]) -> Self {
        let mut solver = batsat::Solver::new(batsat::SolverOpts::default(), deadline);
        let wires = (0..circuit.wires())
            .map(|_| batsat::Lit::new(solver.new_var_default(), true))
            .collect();
        let mut cnf = Self { solver, wires, clause: vec![] };
        for &lit in [Lit::TRUE].iter().chain(all) {
            cnf.require_any([lit]);
        }
        // From the outputs down, so that clauses that are already satisfied are never stored.
        for (index, &Gate { condition, then, otherwise }) in circuit.gates.iter().enumerate().rev()
        {
            let output = Lit::of_wire(circuit.first_gate() + index);
            for value in [false, true] {
                cnf.require_any([!condition, then.is(!value), output.is(value)]);
                cnf.require_any([condition, otherwise.is(!value), output.is(value)]);
                cnf.require_any([then.is(!value), otherwise.is(!value), output.is(value)]);
            }
        }
        cnf
    }

    fn require_any(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(lits.into_iter().map(|lit| self.wires[lit.wire()] ^ lit.is_negated()));
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// The values of `about` in a solution, if there is one.
    fn solve(&mut self, about: &[Lit]) -> Timed<Option<Vec<bool>>> {
        Ok(self.fits(&[])?.then(|| about.iter().map(|&lit| self.value(lit)).collect()))
    }

    /// Whether there is a solution in which the `assumptions` hold.
    pub fn fits(&mut self, assumptions: &[Lit]) -> Timed<bool> {
        self.clause.clear();
        self.clause.extend(assumptions.iter().map(|lit| self.wires[lit.wire()] ^ lit.is_negated()));
        let outcome = self.solver.solve_limited(&self.clause);
        if outcome == lbool::UNDEF { Err(OutOfTime) } else { Ok(outcome == lbool::TRUE) }
    }

    /// Its value in the latest solution.
    pub fn value(&self, lit: Lit) -> bool {
        self.solver.value_lit(self.wires[lit.wire()] ^ lit.is_negated()) == lbool::TRUE
    }
}
