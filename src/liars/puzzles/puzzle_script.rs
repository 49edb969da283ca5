//! Who says what in a generated puzzle.

use rand::prelude::*;

use super::options::PuzzleOptions;
use super::phrase::{Phrase, Voice};
use super::phrasebook::{MAX_BOOKISH_DEPTH, Phrasebook};
use super::role_nouns::RoleNouns;
use super::topic::Topic;
use crate::diagnostic::{capitalised, join};
use crate::liars::conduct::Conduct;
use crate::liars::game::Game;
use crate::liars::lowering::Lowering;
use crate::liars::world::World;
use crate::number_words::NUMBER_WORDS;

/// The number of the third role.
pub const SPY: usize = 2;

#[derive(Clone)]
pub struct PuzzleScript<'a> {
    pub phrasebook: &'a Phrasebook<'a>,
    pub roles: &'a RoleNouns,
    pub options: PuzzleOptions,
    pub names: Vec<&'static str>,
    /// Each with its speaker.
    pub remarks: Vec<(usize, Phrase<'a>)>,
}

impl<'a> PuzzleScript<'a> {
    /// Its game, with no remark yet.
    pub fn lowering(&self) -> Lowering<'a> {
        let mut conducts = vec![Conduct::Truthful, Conduct::Lying];
        conducts.extend((self.options.spies > 0).then_some(Conduct::Free));
        let world = World::new(self.names.len(), conducts);
        Lowering::new(&self.phrasebook.language.statements, world, false)
    }

    /// Adds the rules that the number of spies is as asked, and that everyone has one role.
    pub fn add_rules(&self, lowering: &mut Lowering) {
        if self.options.spies > 0 {
            let census = lowering.census(SPY, self.options.spies);
            lowering.builder.rule(&census.expect("a small count is within every limit"));
            lowering.builder.one_value_rules();
        }
    }

    pub fn game(&self) -> Option<Game> {
        let mut lowering = self.lowering();
        for (speaker, phrase) in &self.remarks {
            say(&mut lowering, *speaker, phrase)?;
        }
        self.add_rules(&mut lowering);
        Some(lowering.builder.game.finished())
    }

    /// A random statement about some of the `subjects`, which is not too hard to read.
    pub fn statement(
        &self,
        random: &mut impl Rng,
        speaker: usize,
        subjects: &[usize],
    ) -> Option<Phrase<'a>> {
        let mut topic = Topic::new(speaker, subjects, self.names.len(), self.roles.nouns.len());
        let phrase = self.phrasebook.statement(random, &mut topic, self.options.depth)?;
        self.options.difficulty.is_none_or(|most| phrase.reading() <= most).then_some(phrase)
    }

    pub fn is_clear(&self, speaker: usize, phrase: &Phrase) -> bool {
        self.phrasebook.is_clear(phrase, self.voice(speaker))
    }

    /// The same puzzle with a random plain claim in the place of one of its own.
    pub fn with_one_claim_changed(&self, random: &mut impl Rng) -> Option<Self> {
        let mut changed = self.clone();
        let at = random.random_range(..self.remarks.len());
        let (speaker, whole) = &self.remarks[at];
        let mut claims = changed.remarks[at].1.claims_mut();
        let claim = claims.choose_mut(random)?;
        let (own, named) = (claim.people(), whole.people());
        let mut subjects = Vec::from_iter(0..self.names.len());
        subjects.retain(|person| own.contains(person) || !named.contains(person));
        let mut topic = Topic::new(*speaker, &subjects, self.names.len(), self.roles.nouns.len());
        topic.everyone.take_if(|_| whole.nests());
        **claim = self.phrasebook.statement(random, &mut topic, 1)?;
        self.is_clear(*speaker, &changed.remarks[at].1).then_some(changed)
    }

    pub fn has_silent_person(&self) -> bool {
        (0..self.names.len()).any(|person| self.remarks.iter().all(|it| it.0 != person))
    }

    /// Its first line is the legend, and its last the question.
    pub fn text(&self) -> String {
        let Self { names, roles, .. } = self;
        let mut text = format!("{}\nYou meet {}.\n", roles.legend(), join(names, "and"));
        text += &match self.options.spies {
            0 => String::new(),
            1 => format!("Exactly one of them is {}.\n", roles.form(SPY, false)),
            spies => {
                format!("Exactly {} of them are {}.\n", NUMBER_WORDS[spies], roles.form(SPY, true))
            }
        };
        for (speaker, phrase) in &self.remarks {
            let words = capitalised(&phrase.text(self.voice(*speaker)));
            text.extend([names[*speaker], " says, \"", &words, ".\"\n"]);
        }
        text + &roles.question()
    }

    fn voice(&self, speaker: usize) -> Voice<'_> {
        let has_brackets = self.options.depth > MAX_BOOKISH_DEPTH;
        Voice { names: &self.names, roles: self.roles, speaker, has_brackets }
    }
}

/// Adds a remark to a game.
pub fn say(lowering: &mut Lowering, speaker: usize, phrase: &Phrase) -> Option<()> {
    lowering.speaker = Some(speaker);
    let statement = phrase.lower(lowering)?;
    lowering.remark(speaker, statement);
    Some(())
}
