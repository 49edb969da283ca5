//! The number of some claims that hold, and comparisons of it.

use super::counters::CounterId;
use super::game_builder::GameBuilder;
use super::symbolic::{CaseSelector, Claim, Symbolic};
use super::whole::Whole;
use crate::expr::Op;
use crate::liars::circuit::Lit;
use crate::liars::formula::RoleFormula;

impl GameBuilder {
    /// How many of the `lits` hold, and so many `more`.
    pub(super) fn count(&mut self, mut lits: Vec<Lit>, more: usize) -> Symbolic {
        let certain = more + lits.iter().filter(|&&lit| lit == Lit::TRUE).count();
        lits.retain(|lit| lit.value().is_none());
        if lits.is_empty() {
            return Symbolic::known(certain);
        }
        let mut values: Vec<_> = (certain..=certain + lits.len()).map(Whole::from).collect();
        // So the liars share the counter of the honest.
        if lits.iter().all(|lit| lit.is_negated()) {
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            values.reverse();
        }
        Symbolic::lookup(CaseSelector::Count(self.counters.of(lits)), values)
    }

    /// Where the count is one of those that it `accepts`.
    pub(super) fn count_among(&mut self, id: CounterId, accepts: &[bool]) -> Lit {
        let circuit = &mut self.game.circuit;
        let mut result = Lit::constant(accepts[0]);
        for count in (1..accepts.len()).filter(|&count| accepts[count] != accepts[count - 1]) {
            let reached = self.counters.at_least(circuit, id, count);
            result = circuit.choose(reached, Lit::constant(accepts[count]), result);
        }
        result
    }

    /// The claim that `op` holds between two functions of a count, each given by its values.
    pub(super) fn compare_count(
        &mut self,
        id: CounterId,
        op: Op,
        sides: [&[Whole]; 2],
        accepts: Vec<bool>,
    ) -> Claim {
        let lit = self.count_among(id, &accepts);
        self.worded(lit, || {
            let lits = self.counters.lits(id);
            let Some(mut count) = self.count_formula(lits, accepts.clone()) else {
                return self.pair_formula(lits, &accepts);
            };
            let ends = |side: &[Whole]| Some([side.first()?.small()?, side.last()?.small()?]);
            let [left, right] = [ends(sides[0]), ends(sides[1])];
            // What falls as more claims hold is a count of those that do not.
            if [left, right].into_iter().flatten().any(|[first, last]| first > last) {
                count = count.of_the_others();
            }
            let size = count.members.len() as i64;
            let is_plain = left == Some([0, size]) || left == Some([size, 0]);
            count.stated = right
                .filter(|[first, last]| is_plain && first == last)
                .map(|it| (op, it[0].into()));
            Some(RoleFormula::Count(count.into()))
        })
    }
}
