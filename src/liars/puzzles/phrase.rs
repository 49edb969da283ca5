//! A statement of a generated puzzle, from which come both its circuit and its English.

use smallvec::SmallVec;

use super::difficulty::Difficulty;
use super::role_nouns::RoleNouns;
use crate::diagnostic::join;
use crate::liars::language::{Meaning, Type};
use crate::liars::lowering::{Lowering, Operand, TruthValue};
use crate::number_words::NUMBER_WORDS;

/// After these, "I" becomes "me".
const PREPOSITIONS: [&str; 6] = [" of ", " as ", " than ", " from ", " to ", " like "];
/// The size that numbers and `{all}` assume in a form that takes no group.
const DEFAULT_GROUP_SIZE: usize = 3;

/// One of a meaning's `phrases`, with an operand for each of its slots.
#[derive(Clone)]
pub struct Phrase<'a> {
    pub meaning: &'a Meaning,
    pub template: &'a str,
    pub fillers: Vec<Filler<'a>>,
}

#[derive(Clone)]
pub enum Filler<'a> {
    Player(usize),
    Role(usize),
    Number(usize),
    /// People who are named, in that order.
    Group(Vec<usize>),
    /// "Us", who are so many.
    Everyone(usize),
    Statement(Phrase<'a>),
}

/// Who says a phrase, and in which words.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub names: &'a [&'a str],
    pub roles: &'a RoleNouns,
    pub speaker: usize,
    /// Whether a joint within a joint gets brackets.
    pub has_brackets: bool,
}

impl<'a> Phrase<'a> {
    pub fn lower(&self, lowering: &mut Lowering) -> Option<TruthValue> {
        let mut operands = SmallVec::<[Operand; 4]>::new();
        for filler in &self.fillers {
            operands.push(match *filler {
                Filler::Player(player) => Operand::Player(player),
                Filler::Role(role) => Operand::Role(role),
                Filler::Number(number) => Operand::Number(number as i64),
                Filler::Group(ref members) => {
                    Operand::Players(lowering.builder.group(members.clone()))
                }
                Filler::Everyone(size) => {
                    Operand::Players(lowering.builder.group((0..size).collect()))
                }
                Filler::Statement(ref inner) => Operand::Statement(inner.lower(lowering)?),
            });
        }
        lowering.apply(self.meaning, &operands).ok()
    }

    pub fn inner(&self) -> impl Iterator<Item = &Self> {
        self.fillers
            .iter()
            .filter_map(|it| if let Filler::Statement(inner) = it { Some(inner) } else { None })
    }

    /// Its claims that have no statement inside.
    pub fn claims_mut(&mut self) -> Vec<&mut Self> {
        if !self.nests() {
            return vec![self];
        }
        let mut claims = vec![];
        for filler in &mut self.fillers {
            if let Filler::Statement(inner) = filler {
                claims.extend(inner.claims_mut());
            }
        }
        claims
    }

    /// The people whom it names.
    pub fn people(&self) -> Vec<usize> {
        let named = |filler: &Filler| match filler {
            Filler::Player(player) => vec![*player],
            Filler::Group(members) => members.clone(),
            Filler::Statement(inner) => inner.people(),
            Filler::Role(_) | Filler::Number(_) | Filler::Everyone(_) => vec![],
        };
        self.fillers.iter().flat_map(named).collect()
    }

    pub fn nests(&self) -> bool {
        self.meaning.takes_any(Type::Statement)
    }

    pub fn has_inner_joint(&self) -> bool {
        self.inner().any(Self::nests)
    }

    pub fn reading(&self) -> Difficulty {
        Difficulty::of_reading(self.meaning, self.has_inner_joint())
    }

    pub fn group_size(&self) -> usize {
        let size = |filler: &Filler| match *filler {
            Filler::Group(ref members) => Some(members.len()),
            Filler::Everyone(size) => Some(size),
            Filler::Player(_) | Filler::Role(_) | Filler::Number(_) | Filler::Statement(_) => None,
        };
        self.fillers.iter().rev().find_map(size).unwrap_or(DEFAULT_GROUP_SIZE)
    }

    /// Fills in the template, and makes verbs and roles agree with their subject.
    pub fn text(&self, voice: Voice) -> String {
        let words: Vec<_> = self.fillers.iter().map(|filler| filler.text(voice)).collect();
        let mut template = self.template.to_owned();
        // A comma keeps a list of names, or an inner joint, apart from the phrase's own "and" or "or".
        let needs_comma = |(filler, words): (&Filler, &String)| {
            let Filler::Statement(inner) = filler else { return false };
            if inner.nests() { !voice.has_brackets } else { words.contains(" and ") }
        };
        if self.fillers.iter().zip(&words).any(needs_comma) {
            for joint in ["and", "or", "if and only if"] {
                template = template.replace(&format!("}} {joint} {{"), &format!("}}, {joint} {{"));
            }
        }
        let mut text = String::new();
        let mut verb = "is";
        let mut is_counted = false;
        for (index, piece) in template.split(['{', '}']).enumerate() {
            let is_placeholder = index % 2 == 1;
            if !is_placeholder {
                text += piece;
                continue;
            }
            let Some(slot) = self.meaning.takes.iter().position(|(name, _)| name == piece) else {
                text += match piece {
                    "is" => verb,
                    "all" if self.group_size() == 2 => "both",
                    _ => piece,
                };
                continue;
            };
            let mut words = words[slot].as_str();
            match self.fillers[slot] {
                Filler::Role(role) => words = voice.roles.form(role, verb == "are"),
                Filler::Number(number) => {
                    verb = if number == 1 { "is" } else { "are" };
                    is_counted = true;
                }
                Filler::Group(_) | Filler::Everyone(_) if !is_counted => verb = "are",
                Filler::Player(_) => verb = if words == "I" { "am" } else { "is" },
                Filler::Group(_) | Filler::Everyone(_) | Filler::Statement(_) => {}
            }
            let is_object = words == "I" && PREPOSITIONS.iter().any(|word| text.ends_with(word));
            text += if is_object { "me" } else { words };
        }
        text
    }
}

impl Filler<'_> {
    /// A role has none of its own, since it agrees with its subject.
    fn text(&self, voice: Voice) -> String {
        let name =
            |&player: &usize| if player == voice.speaker { "I" } else { voice.names[player] };
        match self {
            Self::Player(player) => name(player).into(),
            Self::Role(_) => String::new(),
            Self::Number(number) => {
                NUMBER_WORDS.get(*number).map_or(number.to_string(), |&it| it.into())
            }
            Self::Group(members) => join(members.iter().map(name), "and"),
            Self::Everyone(_) => "us".into(),
            Self::Statement(inner) if inner.nests() && voice.has_brackets => {
                format!("({})", inner.text(voice))
            }
            Self::Statement(inner) => inner.text(voice),
        }
    }
}
