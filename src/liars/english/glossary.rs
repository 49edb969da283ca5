//! The words that a puzzle gives a sense, and the check that a reading uses no others.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::deeds::Deeds;
use super::language::EnglishLanguage;
use super::person_name::place_in;
use super::plain_text::is_title_case;
use super::reading::{Clause, FilledSlot, Reading};
use super::roles::RoleWords;
use super::sentence::SentenceText;
use super::slot_type::SlotType;
use super::templates::ClauseKind;
use crate::diagnostic::{Diagnostic, Result, join, quoted};
use crate::liars::language::{Node, NodeKind, Prose, TraitWord};
use crate::number_words::number_of;

pub struct Glossary<'a> {
    pub language: &'a EnglishLanguage,
    sentences: Vec<&'a SentenceText>,
    pub roles: RoleWords,
    pub deeds: Deeds,
    /// The places by which some sentence describes a person.
    places: FxHashSet<&'a str>,
    /// The nouns of the propositions that some remark has.
    propositions: FxHashSet<&'a str>,
}

impl<'a> Glossary<'a> {
    pub fn of(language: &'a EnglishLanguage, sentences: Vec<&'a SentenceText>) -> Self {
        let (mut places, mut propositions) = (FxHashSet::default(), FxHashSet::default());
        for sentence in &sentences {
            let remarks = sentence.clauses().filter(|clause| clause.kind == ClauseKind::Remark);
            let nouns = remarks
                .flat_map(Clause::nodes)
                .filter(|it| it.kind == NodeKind::Prose(Prose::Proposition));
            propositions.extend(nouns.map(|node| &sentence.text[node.span()]));
            let people =
                sentence.clauses().flat_map(Clause::nodes).filter(|it| it.kind == NodeKind::Player);
            places.extend(people.filter_map(|node| place_in(&sentence.text[node.span()])));
        }
        let (roles, deeds) = (RoleWords::of(language, &sentences), Deeds::of(language, &sentences));
        Self { language, sentences, roles, deeds, places, propositions }
    }

    /// The readings of a sentence that make sense in this puzzle. If none does, the error is that of the first.
    pub fn sound_readings<'s>(&self, sentence: &'s SentenceText) -> Result<Vec<&'s Reading>> {
        let mut first_error = None;
        let mut sound = vec![];
        for reading in sentence.readings.as_ref().map_err(Clone::clone)? {
            match self.check(sentence, reading) {
                Ok(()) => sound.push(reading),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.filter(|_| sound.is_empty()).map_or(Ok(sound), Err)
    }

    fn check(&self, sentence: &SentenceText, reading: &Reading) -> Result<()> {
        let definitions = reading.iter().flat_map(Clause::definitions).count();
        for clause in reading {
            for (slot, role) in clause.definitions() {
                let written = &sentence.text[slot.span.clone()];
                let is_backed = definitions > 1 || self.is_used(written);
                self.roles.check_definition(written, role, is_backed).map_err(at(&slot.span))?;
            }
            for slot in &clause.slots {
                self.check_slot(sentence, slot).map_err(at(&slot.span))?;
                for node in &*slot.nodes {
                    self.check_node(&sentence.text, node).map_err(at(&node.span()))?;
                }
            }
            if matches!(
                clause.kind,
                ClauseKind::Roles | ClauseKind::Scenery | ClauseKind::Instruction
            ) {
                self.check_scenery(&sentence.text, clause).map_err(at(&clause.span))?;
            }
        }
        self.check_own_words(sentence, reading)
    }

    /// Whether some statement has a role word as a role.
    fn is_used(&self, written: &str) -> bool {
        let Some(word) = self.roles.find(written) else { return false };
        self.sentences.iter().any(|sentence| {
            let mut nodes = sentence.clauses().flat_map(Clause::nodes);
            nodes.any(|node| is_role(node) && word.is_written(&sentence.text[node.span()]))
        })
    }

    fn check_slot(&self, sentence: &SentenceText, slot: &FilledSlot) -> Result<()> {
        let written = &sentence.text[slot.span.clone()];
        if slot.slot == SlotType::Place && !self.places.contains(written) {
            let message = format!(
                "no sentence that is read speaks of the person {written}, so this may mean more"
            );
            return Err(Diagnostic::input(message));
        }
        if slot.slot == SlotType::Title {
            let is_loaded = |word: &str| {
                word != "the" && word != "of" && self.language.lexicon().is_taken(word)
                    || self.is_name(word)
            };
            let typed = &sentence.typed[slot.span.clone()];
            let is_title = is_title_case(typed) || !typed.contains(' ');
            if !is_title || written.split(' ').any(is_loaded) {
                return Err(Diagnostic::input(format!(
                    "{} may be more than a title",
                    quoted(typed)
                )));
            }
        }
        Ok(())
    }

    fn is_name(&self, word: &str) -> bool {
        self.sentences.iter().any(|sentence| {
            let mut nodes = sentence.clauses().flat_map(Clause::nodes);
            nodes.any(|node| node.kind == NodeKind::Player && &sentence.text[node.span()] == word)
        })
    }

    fn check_node(&self, text: &str, node: &Node) -> Result<()> {
        let written = &text[node.span()];
        let is_taken = |word: &&str| self.language.lexicon().is_taken(word);
        match node.kind {
            NodeKind::Prose(Prose::Trait(TraitWord::Role)) => {
                self.roles.role_of(written).and_then(|_| self.roles.check_third_role(written))
            }
            NodeKind::Prose(Prose::Trait(TraitWord::Guilt(_)))
                if self.role_in_guilt(written).is_some() =>
            {
                Ok(())
            }
            NodeKind::Prose(Prose::Trait(
                TraitWord::Deed | TraitWord::Prize | TraitWord::Emptiness | TraitWord::Guilt(_),
            )) => self.deeds.find(self.language, text, node).map(|_| ()),
            NodeKind::Prose(Prose::Proposition) => self.check_proposition(written),
            NodeKind::Player => {
                match place_in(written).and_then(|it| it.split(' ').skip(2).find(is_taken)) {
                    Some(word) => Err(Diagnostic::input(format!(
                        "{} may say more than where someone is",
                        quoted(word)
                    ))),
                    None => Ok(()),
                }
            }
            NodeKind::Form(_) | NodeKind::Number | NodeKind::Players | NodeKind::Prose(_) => Ok(()),
        }
    }

    /// "The thief" is a role where the puzzle defines it as one.
    pub fn role_in_guilt(&self, written: &str) -> Option<usize> {
        self.roles.find(written.strip_prefix("the ")?).map(|word| word.role)
    }

    /// A proposition of the narrator's alone could be anything, such as "There is discord here".
    fn check_proposition(&self, noun: &str) -> Result<()> {
        let is_in_remark = self.propositions.contains(noun);
        let is_free = noun == "raining" || !self.language.lexicon().is_taken(noun);
        if self.roles.find(noun).is_some() || is_in_remark && is_free {
            return Ok(());
        }
        let error = Diagnostic::input(format!("cannot read {}", quoted(noun)));
        Err(error.help("a proposition such as `there is gold here` counts only if a remark has it"))
    }

    /// Scenery that names only some of the roles would rule the others out.
    fn check_scenery(&self, text: &str, clause: &Clause) -> Result<()> {
        let mut named: Vec<_> = clause.definitions().map(|(_, role)| Some(role)).collect();
        for node in clause.nodes() {
            let NodeKind::Prose(Prose::Trait(word)) = node.kind else {
                if node.kind == NodeKind::Number
                    && number_of(&text[node.span()]) == self.roles.count().to_string()
                {
                    continue;
                }
                return Err(Diagnostic::input(
                    "this says more than that there are the puzzle's roles",
                ));
            };
            named.push(match word {
                TraitWord::Role => self.roles.role_of(&text[node.span()]).ok(),
                TraitWord::Habit(is_truthful)
                | TraitWord::Honesty(is_truthful)
                | TraitWord::Correctness(is_truthful) => Some(usize::from(!is_truthful)),
                TraitWord::Likewise
                | TraitWord::Deed
                | TraitWord::Prize
                | TraitWord::Emptiness
                | TraitWord::Guilt(_) => None,
            });
        }
        let all = 0..self.roles.count();
        if named.is_empty()
            || !named.contains(&None) && all.clone().all(|role| named.contains(&Some(role)))
        {
            return Ok(());
        }
        let nouns = all.filter_map(|role| self.roles.word_for(role)).map(|word| &word.noun);
        Err(Diagnostic::input(format!(
            "this does not name just the puzzle's roles: {}",
            join(nouns, "and")
        )))
    }

    /// A word that the puzzle defines as a role is no name and no neutral noun there.
    fn check_own_words(&self, sentence: &SentenceText, reading: &Reading) -> Result<()> {
        for word in self.roles.words.iter().filter(|word| !word.is_known) {
            let uses = sentence
                .tokens
                .iter()
                .filter(|it| word.is_written(&sentence.text[it.span.clone()]));
            for span in uses.map(|token| &token.span) {
                let is_as_role = |clause: &Clause| {
                    clause.definitions().any(|(slot, _)| slot.span == *span)
                        || clause.nodes().any(|node| is_role(node) && node.span().end == span.end)
                };
                if !reading.iter().any(is_as_role) {
                    let message = format!(
                        "{} may be a role word in this puzzle, and so cannot stand for people here",
                        quoted(&word.noun)
                    );
                    return Err(Diagnostic::input(message).spanning(span.clone()));
                }
            }
        }
        Ok(())
    }
}

fn is_role(node: &Node) -> bool {
    matches!(
        node.kind,
        NodeKind::Prose(
            Prose::Trait(TraitWord::Role | TraitWord::Guilt(true)) | Prose::Proposition
        )
    )
}

/// Gives an error a span, unless it has one.
pub fn at(span: &Range<usize>) -> impl Fn(Diagnostic) -> Diagnostic + use<> {
    let span = span.clone();
    move |error| if error.span.is_some() { error } else { error.spanning(span.clone()) }
}
