//! What a slot of an English template can hold.

use crate::liars::language::{SlotRule, Type};
use crate::template::SlotKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotType {
    Grammar(SlotRule),
    Singular,
    Plural,
    Place,
    Title,
}

const OWN_SLOTS: [(&str, SlotType); 4] = [
    ("singular", SlotType::Singular),
    ("plural", SlotType::Plural),
    ("place", SlotType::Place),
    ("title", SlotType::Title),
];

impl SlotKind for SlotType {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let of_grammar =
            |(name, rule): (&'static str, _)| (name.trim_end_matches("_slot"), Self::Grammar(rule));
        SlotRule::ALL.into_iter().map(of_grammar).chain(OWN_SLOTS)
    }
}

impl SlotType {
    /// The type of operand that it gives a meaning.
    pub fn operand(self) -> Option<Type> {
        let Self::Grammar(rule) = self else { return None };
        match rule {
            SlotRule::Statement | SlotRule::Proposition => Some(Type::Statement),
            SlotRule::Speakers | SlotRule::People | SlotRule::Person => Some(Type::Player),
            SlotRule::Group => Some(Type::Players),
            SlotRule::Predicate | SlotRule::Role | SlotRule::Prize => Some(Type::Role),
            SlotRule::Number => Some(Type::Number),
            SlotRule::Says => None,
        }
    }
}
