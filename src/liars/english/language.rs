//! The three files that say what English is understood: statements, their meanings, and sentences.

use super::templates::{TemplateMeaning, Templates};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::expr::Expr;
use crate::liars::language::{Node, NodeKind, PersonWord, Prose, SlotRule, StatementLanguage};
use crate::random::Random;
use crate::syntax::Language;
use crate::template::{Lexicon, TemplateId};

const SENTENCES: &str = include_str!("../../../grammar/sentences.toml");

pub struct EnglishLanguage {
    pub statements: StatementLanguage,
    pub(super) templates: Templates,
    /// The `true_if` and the `false_if` of each form.
    pub(super) conditions: Vec<(Expr, Option<Expr>)>,
    /// Whether none of its files was edited.
    pub is_built_in: bool,
}

impl EnglishLanguage {
    /// A copy from a version that had no `sentences` gets the built-in ones.
    pub fn load(statements: StatementLanguage, sentences: Option<Source>) -> Result<Self> {
        let sentences = sentences.unwrap_or_else(|| Source::new("sentences.toml", SENTENCES));
        let mut conditions = vec![];
        for meaning in &statements.meanings {
            let false_if = meaning.false_if.as_ref().map(|it| Expr::parse(&it.text)).transpose()?;
            conditions.push((Expr::parse(&meaning.true_if.text)?, false_if));
        }
        Ok(Self {
            templates: Templates::load(&sentences, &statements.source.text)?,
            conditions,
            is_built_in: statements.is_built_in && sentences.text == SENTENCES,
            statements,
        })
    }

    pub(super) fn lexicon(&self) -> &Lexicon {
        &self.templates.lexicon
    }

    pub(super) fn meaning(&self, template: TemplateId) -> Option<&TemplateMeaning> {
        self.templates.meanings.get(&template)
    }

    /// The nodes of a text that a slot matches whole, without the slot's own.
    pub fn parse_whole(&self, slot: SlotRule, text: &str) -> Option<Vec<Node>> {
        let mut nodes = self.statements.parse_slot(slot, text).ok()??;
        (nodes.pop()?.span().end == text.len()).then_some(nodes)
    }

    /// Whether a noun can describe a person, as "cook" does.
    pub(super) fn is_noun_for_person(&self, noun: &str) -> bool {
        let nodes = self.parse_whole(SlotRule::Person, &format!("the {noun}"));
        nodes.is_some_and(|nodes| nodes[0].kind == NodeKind::Player)
    }

    /// Whether a word reports a remark, as "says" does.
    pub(super) fn is_verb_of_saying(&self, word: &str) -> bool {
        word.ends_with(['s', 'd']) && self.parse_whole(SlotRule::Says, word).is_some()
    }

    /// Whether a noun is one for things that bear labels, such as "box".
    pub(super) fn is_thing(&self, noun: &str) -> bool {
        let nodes = self.parse_whole(SlotRule::Person, &format!("the other {noun}"));
        let other_thing = NodeKind::Prose(Prose::Person(PersonWord::OtherThing));
        nodes.is_some_and(|nodes| nodes.iter().any(|node| node.kind == other_thing))
    }
}

/// A line means nothing without the rest of its puzzle, so the solver checks and makes them.
impl Language for EnglishLanguage {
    fn name(&self) -> &str {
        self.statements.name()
    }

    fn warnings(&self) -> &[Diagnostic] {
        self.statements.warnings()
    }

    fn is_prose(&self) -> bool {
        true
    }

    fn check(&self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }

    fn invent(&self, _: &mut Random, _: &[&str], _: usize) -> Option<String> {
        None
    }

    fn simplify(&self, _: &str, _: &[&str]) -> Vec<String> {
        vec![]
    }
}
