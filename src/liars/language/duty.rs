use std::ops::Range;

use super::Type;

/// What a rule of the grammar stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// A statement, by the index of its meaning.
    Form(u16),
    Player,
    Number,
    /// Gathers the players inside it into a group.
    Players,
}

/// One rule that matched. A line's nodes are in postfix order, so nothing recurses over them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub duty: Duty,
    pub start: u32,
    pub end: u32,
}

impl Node {
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Duty {
    /// The duty of a rule that needs no meaning, because the tool knows it by name.
    pub fn built_in(rule: &str) -> Option<Self> {
        match rule {
            "player" => Some(Self::Player),
            "number" => Some(Self::Number),
            "players" => Some(Self::Players),
            _ => None,
        }
    }

    /// The type of the operand that it leaves, if any.
    pub fn leaves(self) -> Option<Type> {
        match self {
            Self::Form(_) => Some(Type::Statement),
            Self::Player => Some(Type::Player),
            Self::Number => Some(Type::Number),
            Self::Players => Some(Type::Players),
        }
    }

    /// How an error names a rule whose text is the writer's own rather than a fixed phrase.
    pub fn description(self) -> Option<&'static str> {
        match self {
            Self::Player => Some("a name"),
            Self::Number => Some("a number"),
            _ => None,
        }
    }
}
