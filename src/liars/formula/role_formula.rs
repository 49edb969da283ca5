//! Boolean formulas over roles, which explanations put into words.

use std::sync::Arc;

use super::case_table::CaseTable;
use super::player_role::{KnownRoles, PlayerRole};
use super::role_count::RoleCount;

/// What is true or false under each assignment of roles.
#[derive(Clone, PartialEq)]
pub enum RoleFormula {
    Constant(bool),
    /// A claim about numbers alone, such as "1 + 1 = 3".
    Arithmetic {
        text: String,
        value: bool,
    },
    Role(PlayerRole),
    Count(Arc<RoleCount>),
    Quoted(Arc<QuotedClaim>),
    Not(Arc<RoleFormula>),
    Compound(Arc<Compound>),
}

/// A claim that is argued in its author's words, since the parts of its meaning are not in those.
#[derive(PartialEq)]
pub struct QuotedClaim {
    /// With its quotation marks.
    pub text: String,
    pub table: CaseTable,
    /// What it comes to, if that is as short as "Ann is a knave" or has a reason.
    pub paraphrase: Option<RoleFormula>,
    /// Why it comes to that.
    pub reason: Option<&'static str>,
    /// Whether it says just that its cells all differ, as "one of each" does.
    pub is_all_different: bool,
}

#[derive(PartialEq)]
pub struct Compound {
    pub connective: Connective,
    pub left: RoleFormula,
    pub right: RoleFormula,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Connective {
    And,
    Or,
    If,
    Iff,
    /// The left part is that a player is honest, or else a constant for anyone of one role.
    /// The right part is what they would say.
    WouldSay,
}

impl Connective {
    pub fn apply(self, left: bool, right: bool) -> bool {
        match self {
            Self::And => left && right,
            Self::Or => left || right,
            Self::If => !left || right,
            Self::Iff | Self::WouldSay => left == right,
        }
    }

    /// The value, if the parts that are known settle it.
    pub fn value(self, left: Option<bool>, right: Option<bool>) -> Option<bool> {
        let fill = |a, b| self.apply(left.unwrap_or(a), right.unwrap_or(b));
        let value = fill(true, true);
        let others = [fill(true, false), fill(false, true), fill(false, false)];
        (others == [value; 3]).then_some(value)
    }
}

impl RoleFormula {
    pub fn honest(player: usize) -> Self {
        Self::Role(PlayerRole { player, honest: true })
    }

    /// Joins two parts. A constant one is folded away.
    pub fn join(connective: Connective, left: Self, right: Self) -> Self {
        if let Self::Constant(left) = left {
            return right.mapped(|right| connective.apply(left, right));
        }
        if let Self::Constant(right) = right {
            return left.mapped(|left| connective.apply(left, right));
        }
        Self::Compound(Arc::new(Compound { connective, left, right }))
    }

    fn mapped(&self, map: impl Fn(bool) -> bool) -> Self {
        if map(true) == map(false) { Self::Constant(map(true)) } else { self.is(map(true)) }
    }

    /// The claim that this has the given value.
    pub fn is(&self, value: bool) -> Self {
        if value {
            return self.clone();
        }
        match self {
            Self::Constant(value) => Self::Constant(!value),
            Self::Role(role) => Self::Role(role.opposite()),
            Self::Not(inner) => Self::clone(inner),
            Self::Arithmetic { .. } | Self::Count(_) | Self::Quoted(_) | Self::Compound(_) => {
                Self::Not(Arc::new(self.clone()))
            }
        }
    }

    /// Turns "not F has this value" into "F has the other", and leaves any other formula as it is.
    pub fn without_negation(&self, value: bool) -> (&Self, bool) {
        if let Self::Not(inner) = self { (inner, !value) } else { (self, value) }
    }

    /// The parts that "and" joins, or else just itself.
    pub fn conjuncts(&self) -> Vec<&Self> {
        if let Self::Compound(parts) = self
            && parts.connective == Connective::And
        {
            return [parts.left.conjuncts(), parts.right.conjuncts()].concat();
        }
        vec![self]
    }

    /// The value, if it can be worked out part by part from the known roles.
    pub fn value(&self, known: &KnownRoles) -> Option<bool> {
        match self {
            Self::Constant(value) | Self::Arithmetic { value, .. } => Some(*value),
            Self::Role(role) => Some(known[role.player]? == role.honest),
            Self::Count(count) => count.value_over(count.possible(known)),
            Self::Quoted(quoted) => quoted.table.value(known),
            Self::Not(inner) => Some(!inner.value(known)?),
            Self::Compound(parts) => {
                parts.connective.value(parts.left.value(known), parts.right.value(known))
            }
        }
    }

    /// The players that it speaks of, as often as it does.
    pub fn players(&self) -> Vec<usize> {
        match self {
            Self::Constant(_) | Self::Arithmetic { .. } => vec![],
            Self::Role(role) => vec![role.player],
            Self::Count(count) => count.members.clone(),
            Self::Quoted(quoted) => quoted.table.variables.clone(),
            Self::Not(inner) => inner.players(),
            Self::Compound(parts) => [parts.left.players(), parts.right.players()].concat(),
        }
    }

    /// How many simple claims it joins.
    pub fn size(&self) -> usize {
        match self {
            Self::Constant(_)
            | Self::Arithmetic { .. }
            | Self::Role(_)
            | Self::Count(_)
            | Self::Quoted(_) => 1,
            Self::Not(inner) => inner.size(),
            Self::Compound(parts) => parts.left.size() + parts.right.size(),
        }
    }
}
