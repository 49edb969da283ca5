//! Gives a claim its author's words, in place of the formula that it was lowered to.

use std::rc::Rc;

use super::game_builder::GameBuilder;
use super::operand::TruthValue;
use super::symbolic::Claim;
use crate::liars::engine::tabulate;
use crate::liars::formula::{Connective, QuotedClaim, RoleFormula, TruthConditions};
use crate::liars::term::Quotation;
use crate::liars::world::World;

/// A paraphrase joins at most this many claims.
const MAX_PARAPHRASED: usize = 2;
/// The tables of one game's quotations have about this many rows at most.
const MAX_QUOTED_ROWS: usize = 1 << 22;

impl GameBuilder {
    pub(super) fn quoted(&mut self, claim: Claim, quotation: &Quotation) -> Claim {
        let Quotation { text, holds, is_fallback, reason } = quotation;
        // "Ann is not a knight or …" has no "if" in its words, and "if Ann is not a knight" has lost its `!`.
        let claim = Claim { is_denial: !holds, ..claim };
        if *is_fallback && claim.worded().is_some_and(|formula| is_plain(&formula))
            || claim.worded().is_some_and(|formula| is_quoted_as(&formula, text))
            || text.len() > Quotation::MAX_BYTES
            || self.quoted_rows > MAX_QUOTED_ROWS
        {
            return claim;
        }
        let Some(table) = tabulate(&self.game.circuit, &self.game.world, claim.lit.is(*holds))
        else {
            return claim;
        };
        self.quoted_rows += table.rows.len();
        let world = &self.game.world;
        let is_of_roles =
            table.variables.iter().all(|&it| world.cell_of(it).unknown == World::ROLES);
        let helps =
            |it: &RoleFormula| reason.is_some() || is_of_roles && it.size() <= MAX_PARAPHRASED;
        let paraphrase = claim.worded().filter(helps);
        let paraphrase = paraphrase.map(|it| it.is(*holds)).filter(|_| !table.variables.is_empty());
        let is_all_different = table.columns.len() > MAX_PARAPHRASED
            && table
                .variables
                .iter()
                .map(|&it| world.cell_of(it).unknown)
                .is_sorted_by(|a, b| a == b)
            && table.rows.iter().any(|&(_, value)| value)
            && table.is_all_different();
        let (text, reason) = (text.clone(), *reason);
        let quoted = QuotedClaim { text, table, paraphrase, reason, is_all_different };
        let quoted = RoleFormula::Quoted(quoted.into());
        Claim { formula: Some(Rc::new(quoted.is(*holds))), ..Claim::of(claim.lit) }
    }

    /// A statement that can be neither true nor false keeps its two formulas.
    pub(super) fn quote_statement(&mut self, statement: TruthValue, text: String) {
        let TruthValue { truth, falsity } = statement;
        let quotation = Quotation { text, holds: true, is_fallback: false, reason: None };
        if falsity == !truth
            && let Some(quoted) = self.quoted(statement.is(true, self), &quotation).formula
            && let Some(formulas) = &mut self.game.formulas
        {
            let conditions = TruthConditions::two_valued(Rc::unwrap_or_clone(quoted));
            formulas.statements.insert((truth, falsity), conditions);
        }
    }
}

/// A claim and its denial may both be given the same words, and one lies within the other.
fn is_quoted_as(formula: &RoleFormula, text: &str) -> bool {
    matches!(formula.without_negation(true).0, RoleFormula::Quoted(quoted) if quoted.text == text)
}

/// Whether a proof says it in one clause that reads like the remark.
fn is_plain(formula: &RoleFormula) -> bool {
    let RoleFormula::Compound(parts) = formula.without_negation(true).0 else { return true };
    parts.connective == Connective::WouldSay
        || parts.connective == Connective::Iff && formula.size() == 2
}
