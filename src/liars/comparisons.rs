//! Comparisons in meanings: exact arithmetic, and counts of players as circuits.

use num_bigint::BigInt;
use num_traits::Zero;

use super::circuit::Lit;
use super::language::{Amount, Comparison, Crowd};
use super::{Lowering, Operand};
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::Op;

/// How many combinations of counts one comparison may have to try.
const MAX_COMBINATIONS: usize = 10_000_000;

impl Lowering<'_> {
    pub(super) fn compare_counts(
        &mut self,
        comparison: &Comparison,
        operands: &[Operand],
    ) -> Result<Lit> {
        let key = if let [only] = *operands {
            Some((std::ptr::from_ref(comparison).addr(), only))
        } else {
            None
        };
        if let Some(&known) = key.and_then(|key| self.compared.get(&key)) {
            return Ok(known);
        }
        let sizes = comparison
            .counts
            .iter()
            .map(|crowd| self.groups[group_of(*crowd, operands)].members.len() + 1);
        if sizes.fold(1, usize::saturating_mul) > MAX_COMBINATIONS {
            return Err(Diagnostic::limit(format!(
                "this compares more than the limit of {MAX_COMBINATIONS} combinations of counts"
            )));
        }
        let outcome = self.compare(comparison, operands, &mut [0; Comparison::MAX_COUNTS], 0)?;
        self.compared.extend(key.zip(Some(outcome)));
        Ok(outcome)
    }

    /// Tries every value of the counts from `next` on, and joins the runs that come out alike.
    fn compare(
        &mut self,
        comparison: &Comparison,
        operands: &[Operand],
        counts: &mut [usize],
        next: usize,
    ) -> Result<Lit> {
        let Some(&crowd) = comparison.counts.get(next) else {
            return self.decide(comparison, operands, counts).map(Lit::constant);
        };
        let group = group_of(crowd, operands);
        let (mut result, mut below) = (Lit::FALSE, Lit::FALSE);
        for count in 0..=self.groups[group].members.len() {
            counts[next] = count;
            let here = self.compare(comparison, operands, counts, next + 1)?;
            if here != below {
                let reached = self.at_least(group, count);
                (result, below) = (self.game.circuit.choose(reached, here, result), here);
            }
        }
        Ok(result)
    }

    fn at_least(&mut self, group: usize, least: usize) -> Lit {
        let (group, circuit) = (&mut self.groups[group], &mut self.game.circuit);
        if least == 0 {
            return Lit::TRUE;
        }
        if group.bits.is_empty() {
            group.bits = circuit.count(&group.members);
            group.at_least = vec![None; group.members.len() + 1];
        }
        *group.at_least[least].get_or_insert_with(|| circuit.at_least(&group.bits, least))
    }

    pub(super) fn decide(
        &self,
        comparison: &Comparison,
        operands: &[Operand],
        counts: &[usize],
    ) -> Result<bool> {
        let Comparison { op, sides: [left, right], .. } = comparison;
        let order =
            match self.small(left, operands, counts).zip(self.small(right, operands, counts)) {
                Some((left, right)) => left.cmp(&right),
                None => self.big(left, operands, counts)?.cmp(&self.big(right, operands, counts)?),
            };
        Ok(op.accepts(order))
    }

    fn small(&self, amount: &Amount, operands: &[Operand], counts: &[usize]) -> Option<i128> {
        let size = |crowd| self.groups[group_of(crowd, operands)].members.len();
        Some(match *amount {
            Amount::Constant(value) => value,
            Amount::Operand(slot) => match operands[slot] {
                Operand::Number(value) => value.into(),
                _ => return None,
            },
            Amount::Size(crowd) => size(crowd) as i128,
            Amount::Count { count, crowd, role } => match role.map(|slot| operands[slot]) {
                Some(Operand::Role(false)) => (size(crowd) - counts[count]) as i128,
                _ => counts[count] as i128,
            },
            Amount::Binary(op, ref left, ref right) => {
                op.apply(self.small(left, operands, counts)?, self.small(right, operands, counts)?)?
            }
        })
    }

    fn big(&self, amount: &Amount, operands: &[Operand], counts: &[usize]) -> Result<BigInt> {
        let (op, left, right) = match amount {
            Amount::Binary(op, left, right) => {
                (op, self.big(left, operands, counts)?, self.big(right, operands, counts)?)
            }
            &Amount::Operand(slot) => match operands[slot] {
                Operand::Huge(index) => return Ok(self.huge[index].clone()),
                _ => return Ok(self.small(amount, operands, counts).unwrap_or(0).into()),
            },
            _ => return Ok(self.small(amount, operands, counts).unwrap_or(0).into()),
        };
        Ok(match op {
            Op::Add => left + right,
            Op::Subtract => left - right,
            Op::Multiply => left * right,
            Op::Min => left.min(right),
            Op::Max => left.max(right),
            _ if right.is_zero() => {
                return Err(Diagnostic::input("the meaning of this statement divides by zero"));
            }
            Op::Divide => left / right,
            _ => left % right,
        })
    }
}

fn group_of(crowd: Crowd, operands: &[Operand]) -> usize {
    crowd.map_or(Operand::EVERYONE, |slot| operands[slot]).index()
}
