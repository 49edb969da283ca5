//! Joins claims: in the circuit and, for a game that is explained, in a formula at the same time.

use std::rc::Rc;
use std::sync::Arc;

use super::game_builder::GameBuilder;
use super::symbolic::Claim;
use crate::liars::circuit::Lit;
use crate::liars::formula::{Connective, PlayerRole, RoleCount, RoleFormula};

/// The most simple claims in a statement, and members of a group, that are put into words.
const MAX_CLAIMS: usize = 16;
const MAX_MEMBERS: usize = 20;

impl GameBuilder {
    /// A claim with the formula that `words` gives, if it is wanted and short enough.
    pub(super) fn worded(&self, lit: Lit, words: impl FnOnce() -> Option<RoleFormula>) -> Claim {
        let formula = if self.is_explained() { words() } else { None };
        let formula = formula.filter(|formula| formula.size() <= MAX_CLAIMS).map(Rc::new);
        Claim { lit, formula, is_denial: false }
    }

    pub(super) fn variable(&self, claim: PlayerRole) -> Claim {
        if self.has_sole_values && self.game.world.is_sole_value(claim.player) {
            return Claim::constant(claim.honest);
        }
        self.worded(claim.lit(), || Some(RoleFormula::Role(claim)))
    }

    pub(super) fn and(&mut self, left: &Claim, right: &Claim) -> Claim {
        let lit = self.game.circuit.and(left.lit, right.lit);
        self.worded(lit, || joined(Connective::And, left, right))
    }

    pub(super) fn or(&mut self, left: &Claim, right: &Claim) -> Claim {
        let lit = self.game.circuit.or(left.lit, right.lit);
        self.worded(lit, || match (left.is_denial, right.is_denial) {
            (true, false) => joined(Connective::If, &left.is(false), right),
            (false, true) => joined(Connective::If, &right.is(false), left),
            _ => joined(Connective::Or, left, right),
        })
    }

    pub(super) fn same(&mut self, left: &Claim, right: &Claim) -> Claim {
        let lit = self.game.circuit.same(left.lit, right.lit);
        self.worded(lit, || joined(Connective::Iff, left, right))
    }

    /// `then` where the `condition` holds, and `otherwise` elsewhere.
    pub(super) fn choose(&mut self, condition: &Claim, then: &Claim, otherwise: &Claim) -> Claim {
        let lit = self.game.circuit.choose(condition.lit, then.lit, otherwise.lit);
        self.worded(lit, || chosen(Connective::Iff, condition, then, otherwise))
    }

    /// That a person of one of two plain roles may say what is true and false so.
    pub(super) fn may_say(&mut self, person: usize, truth: &Claim, falsity: &Claim) -> Claim {
        let world = &self.game.world;
        let is_honest = self.variable(world.has(person, world.role(0)));
        let lit = self.game.circuit.choose(is_honest.lit, truth.lit, falsity.lit);
        self.worded(lit, || chosen(Connective::WouldSay, &is_honest, truth, falsity))
    }

    pub(super) fn all(&mut self, claims: &[Claim]) -> Claim {
        let lit = self.game.circuit.all(claims.iter().map(|claim| claim.lit).collect());
        self.worded(lit, || {
            let open: Vec<_> = claims.iter().filter(|it| it.plain_value() != Some(true)).collect();
            let lits: Vec<_> = open.iter().map(|claim| claim.lit).collect();
            let accepts = (0..=lits.len()).map(|number| number == lits.len()).collect();
            if let Some(count) = self.count_formula(&lits, accepts).filter(|_| lits.len() > 2) {
                return Some(RoleFormula::Count(count.into()));
            }
            (open.len() <= MAX_CLAIMS).then_some(())?;
            open.iter().try_fold(RoleFormula::Constant(true), |all, claim| {
                Some(RoleFormula::join(Connective::And, all, claim.worded()?))
            })
        })
    }

    pub(super) fn any(&mut self, claims: &[Claim]) -> Claim {
        let none = self.all(&claims.iter().map(|claim| claim.is(false)).collect::<Vec<_>>());
        let as_alternatives = || {
            claims.iter().try_fold(RoleFormula::Constant(false), |any, claim| {
                Some(RoleFormula::join(Connective::Or, any, claim.worded()?))
            })
        };
        self.worded(!none.lit, || match none.formula.as_deref()? {
            RoleFormula::Count(count) if claims.len() > 2 => {
                Some(RoleFormula::Count(count.opposite().into()))
            }
            RoleFormula::Count(_)
            | RoleFormula::Constant(_)
            | RoleFormula::Arithmetic { .. }
            | RoleFormula::Role(_)
            | RoleFormula::Quoted(_)
            | RoleFormula::Not(_)
            | RoleFormula::Compound(_) => as_alternatives(),
        })
    }

    /// The claim that an accepted number of the `lits` hold, if each says the same of another entry.
    pub(super) fn count_formula(&self, lits: &[Lit], accepts: Vec<bool>) -> Option<RoleCount> {
        let game = &self.game;
        let first = lits.first().filter(|_| lits.len() <= MAX_MEMBERS)?;
        let variable = |lit: &Lit| game.circuit.player(lit.wire());
        let layer = game.world.layer_of(variable(first)?);
        let is_alike = |lit: &&Lit| lit.is_negated() == first.is_negated();
        let members = lits.iter().map(|lit| Some(lit).filter(is_alike).and_then(variable));
        let mut members: Vec<_> = members.collect::<Option<_>>()?;
        members.sort_unstable();
        let is_plain = members.is_sorted_by(|a, b| a < b)
            && members
                .iter()
                .all(|&it| game.world.layer_of(it) == layer && game.world.is_spoken(it));
        is_plain.then_some(RoleCount {
            members,
            honest: !first.is_negated(),
            accepts,
            stated: None,
        })
    }

    /// The same by a connective, for just two claims that need not be alike.
    pub(super) fn pair_formula(&self, lits: &[Lit], accepts: &[bool]) -> Option<RoleFormula> {
        let (&[left, right], &[none, one, both]) = (lits, accepts) else { return None };
        let claim = |lit: Lit| {
            let player = self.game.circuit.player(lit.wire())?;
            let role = PlayerRole { player, honest: !lit.is_negated() };
            self.game.world.is_spoken(player).then_some(RoleFormula::Role(role))
        };
        let connective = match (none == both, one == both) {
            (true, true) => return None,
            (true, false) => Connective::Iff,
            (false, true) => Connective::Or,
            (false, false) => Connective::And,
        };
        Some(RoleFormula::join(connective, claim(left)?, claim(right)?).is(both))
    }
}

fn joined(connective: Connective, left: &Claim, right: &Claim) -> Option<RoleFormula> {
    let (left, right) = (left.worded()?, right.worded()?);
    Some(
        merged_counts(connective, &left, &right)
            .unwrap_or_else(|| RoleFormula::join(connective, left, right)),
    )
}

/// A choice between a claim and its negation is one `equivalence`. Any other is spelled out.
fn chosen(
    equivalence: Connective,
    condition: &Claim,
    then: &Claim,
    otherwise: &Claim,
) -> Option<RoleFormula> {
    let (condition, then, otherwise) = (condition.worded()?, then.worded()?, otherwise.worded()?);
    if otherwise == then.is(false) {
        return Some(RoleFormula::join(equivalence, condition, then));
    }
    let second = RoleFormula::join(Connective::And, condition.is(false), otherwise);
    Some(RoleFormula::join(
        Connective::Or,
        RoleFormula::join(Connective::And, condition, then),
        second,
    ))
}

/// "None or all" as the one claim "of the same kind", and likewise its negation.
fn merged_counts(
    connective: Connective,
    left: &RoleFormula,
    right: &RoleFormula,
) -> Option<RoleFormula> {
    let (RoleFormula::Count(left), RoleFormula::Count(right)) = (left, right) else { return None };
    if left.members != right.members || left.honest != right.honest || connective == Connective::If
    {
        return None;
    }
    let pairs = left.accepts.iter().zip(&right.accepts);
    let accepts: Vec<_> = pairs.map(|(&left, &right)| connective.apply(left, right)).collect();
    let [none, ref some @ .., all] = accepts[..] else { return None };
    let is_about_sameness = none == all && !some.is_empty() && some.iter().all(|&it| it != all);
    let count = RoleCount { accepts, stated: None, ..RoleCount::clone(left) };
    is_about_sameness.then(|| RoleFormula::Count(Arc::new(count)))
}
