//! Random statements, from the `phrases` of the meanings.

use rand::prelude::*;

use super::difficulty::Difficulty;
use super::phrase::{Filler, Phrase, Voice};
use super::role_nouns::RoleNouns;
use super::topic::Topic;
use crate::diagnostic::{Diagnostic, Result};
use crate::liars::english::EnglishLanguage;
use crate::liars::language::{Meaning, NodeKind, Prose, SlotRule, Type};

/// Claims about one person read best, so the first such form is listed this many times more.
const PLAIN_FORM_COPIES: usize = 4;

/// Deeper statements need brackets.
pub const MAX_BOOKISH_DEPTH: usize = 3;

/// The forms that can be generated.
pub struct Phrasebook<'a> {
    pub language: &'a EnglishLanguage,
    /// The forms with no statement inside.
    flat: Vec<&'a Meaning>,
    nesting: Vec<&'a Meaning>,
}

impl<'a> Phrasebook<'a> {
    pub fn new(language: &'a EnglishLanguage) -> Result<Self> {
        let forms =
            language.statements.meanings.iter().filter(|meaning| !meaning.phrases.is_empty());
        let (nesting, mut flat): (Vec<_>, Vec<_>) =
            forms.partition(|meaning| meaning.takes_any(Type::Statement));
        if flat.is_empty() {
            return Err(Diagnostic::usage(
                "no form without a statement inside has `phrases`, so no puzzle can be made",
            ));
        }
        if let Some(&plain) = flat.iter().find(|meaning| !meaning.takes_any(Type::Players)) {
            flat.extend([plain; PLAIN_FORM_COPIES]);
        }
        Ok(Self { language, flat, nesting })
    }

    /// A statement of at most `depth` levels. `None` if it ran out of people or of forms.
    pub fn statement(
        &self,
        random: &mut impl Rng,
        topic: &mut Topic<'a>,
        depth: usize,
    ) -> Option<Phrase<'a>> {
        let can_nest = depth > 1 && !self.nesting.is_empty() && topic.can_join();
        let nests = can_nest && random.random_ratio(3, 4);
        let forms = if nests { &self.nesting } else { &self.flat };
        let meaning = *forms.choose(random)?;
        if nests {
            // The same form twice over is hard to read.
            if topic.forms.contains(&meaning.name.as_str()) {
                return None;
            }
            topic.forms.push(&meaning.name);
            topic.everyone = None;
        }
        let template = meaning.phrases.choose(random)?;
        let mut phrase = Phrase { meaning, template, fillers: vec![] };
        for (slot, (name, kind)) in meaning.takes.iter().enumerate() {
            phrase.fillers.push(match kind {
                Type::Player => Filler::Player(topic.person(random)?),
                Type::Role => Filler::Role(random.random_range(..topic.roles)),
                Type::Players => {
                    let after_of = template.split("of {").skip(1);
                    let follows_of =
                        after_of.filter_map(|it| it.split_once('}')).any(|it| it.0 == name);
                    topic.group(random, follows_of)?
                }
                Type::Number => Filler::Number(0),
                Type::Statement => {
                    let inner = self.statement(random, topic, depth - 1)?;
                    // What follows "if" or "would say" runs on, so it must come last.
                    let is_last = slot + 1 == meaning.takes.len();
                    (is_last || inner.reading() == Difficulty::Easy || depth > MAX_BOOKISH_DEPTH)
                        .then_some(Filler::Statement(inner))?
                }
            });
        }
        // A number depends on its group's size, so it is drawn last.
        let size = phrase.group_size();
        for filler in &mut phrase.fillers {
            if let Filler::Number(number) = filler {
                *number = random.random_range(1..size);
            }
        }
        Some(phrase)
    }

    /// Whether its brackets, or its commas alone, make it read as it was built.
    pub fn is_clear(&self, phrase: &Phrase, voice: Voice) -> bool {
        if voice.has_brackets || !phrase.has_inner_joint() {
            return true;
        }
        // The grammar alone knows only the usual nouns.
        let text = phrase.text(Voice { roles: &RoleNouns::usual(true), ..voice });
        let nodes = self.language.parse_whole(SlotRule::Statement, &text).unwrap_or_default();
        let joints = nodes.iter().filter_map(|node| {
            if let NodeKind::Form(form) = node.kind {
                Some(joint_of(&self.language.statements.meanings[usize::from(form)]))
            } else {
                None
            }
        });
        let stutters = ["if if ", "then if "].iter().any(|words| text.contains(words));
        !stutters
            && joints.eq(shape_of(phrase))
            && nodes.iter().all(|node| node.kind != NodeKind::Prose(Prose::Unclear))
    }
}

/// The conditions of its joints in postfix order, with an empty one for each plain claim.
fn shape_of<'a>(phrase: &Phrase<'a>) -> Vec<&'a str> {
    phrase.inner().flat_map(shape_of).chain([joint_of(phrase.meaning)]).collect()
}

fn joint_of(meaning: &Meaning) -> &str {
    if meaning.takes_any(Type::Statement) { &meaning.true_if.text } else { "" }
}
