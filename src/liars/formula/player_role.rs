//! The simplest fact of a proof: that one player has one role.

use crate::liars::circuit::Lit;

/// The roles that are known, or supposed.
pub type KnownRoles = [Option<bool>];

/// That a variable has a value. With two roles and no facts, that is a player's role.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlayerRole {
    pub player: usize,
    pub honest: bool,
}

impl PlayerRole {
    pub fn opposite(self) -> Self {
        Self { honest: !self.honest, ..self }
    }

    /// The role that the player has if this claim has the given value.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { self.opposite() }
    }

    pub fn lit(self) -> Lit {
        Lit::honest(self.player).is(self.honest)
    }
}
