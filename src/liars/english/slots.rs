//! Fills the slots of English templates, and makes a reading of each match.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::language::EnglishLanguage;
use super::reading::{Clause, FilledSlot, Reading};
use super::slot_type::SlotType;
use super::templates::ClauseKind;
use crate::diagnostic::Result;
use crate::liars::language::{Node, NodeKind, SlotRule};
use crate::liars::words::IRREGULAR_NOUNS;
use crate::template::{MatchEvent, Matcher, SentenceToken, SlotReader, span_of, too_many_parts};

const MAX_READINGS: usize = 100;
const MAX_TITLE_WORDS: usize = 8;

/// The token after a slot, and the nodes within it.
type SlotMatch = (usize, Rc<[Node]>);

struct PuzzleSlots<'a> {
    language: &'a EnglishLanguage,
    /// The sentence, with the language's own words in small letters.
    text: &'a str,
    tokens: &'a [SentenceToken],
    /// Many templates have the same slot at the same token, and the grammar parses it once.
    parsed: FxHashMap<(SlotRule, usize), Option<SlotMatch>>,
}

/// The readings of a sentence, and the first token that no template got past.
pub fn readings(
    language: &EnglishLanguage,
    text: &str,
    tokens: &[SentenceToken],
) -> Result<(Vec<Reading>, usize)> {
    let slots = PuzzleSlots { language, text, tokens, parsed: FxHashMap::default() };
    let mut matcher = Matcher::new(&language.templates.book, tokens, slots);
    let mut readings = vec![];
    matcher.whole(language.templates.root, |events| {
        if readings.len() == MAX_READINGS {
            return Err(too_many_parts());
        }
        let reading = reading(tokens, events);
        if !readings.contains(&reading) {
            readings.push(reading);
        }
        Ok(())
    })?;
    Ok((readings, matcher.furthest))
}

impl SlotReader for PuzzleSlots<'_> {
    type Slot = SlotType;
    type Filling = Rc<[Node]>;

    fn read(&mut self, slot: SlotType, at: usize) -> Result<Option<SlotMatch>> {
        match slot {
            SlotType::Grammar(rule) => self.parse(rule, at),
            SlotType::Singular | SlotType::Plural | SlotType::Place | SlotType::Title => {
                Ok(self.own_slot_end(slot, at).map(|end| (end, Rc::default())))
            }
        }
    }

    fn is_understood(slot: SlotType) -> bool {
        matches!(slot, SlotType::Grammar(_))
    }
}

impl PuzzleSlots<'_> {
    /// The glossary checks later what these slots hold.
    fn own_slot_end(&self, slot: SlotType, at: usize) -> Option<usize> {
        let text = |token: &SentenceToken| &self.text[token.span.clone()];
        let is_word = |token: &&SentenceToken| text(token).starts_with(char::is_alphabetic);
        let word = self.tokens.get(at).filter(is_word).map(text)?;
        let words = || self.tokens[at..].iter().take_while(is_word).count();
        match slot {
            SlotType::Singular => Some(at + 1),
            SlotType::Plural => {
                let is_irregular =
                    IRREGULAR_NOUNS.iter().any(|(_, plural)| plural.eq_ignore_ascii_case(word));
                (is_irregular || word.ends_with('s') || word.ends_with("men")).then_some(at + 1)
            }
            SlotType::Title => (words() <= MAX_TITLE_WORDS).then(|| at + words()),
            SlotType::Place => {
                let end = at + words();
                let someone = format!("the person {}", &self.text[span_of(self.tokens, at..end)]);
                self.language.parse_whole(SlotRule::Person, &someone).map(|_| end)
            }
            SlotType::Grammar(_) => None,
        }
    }

    fn parse(&mut self, rule: SlotRule, at: usize) -> Result<Option<SlotMatch>> {
        // A failing parse tries every rule, and so costs most. No slot starts with one of these.
        if self.text[self.tokens[at].span.start..].starts_with([',', '"', '.', ':', '?']) {
            return Ok(None);
        }
        if let Some(known) = self.parsed.get(&(rule, at)) {
            return Ok(known.clone());
        }
        // A predicate starts with the space after its subject.
        let start = match at.checked_sub(1).filter(|_| rule == SlotRule::Predicate) {
            Some(before) => self.tokens[before].span.end,
            None => self.tokens[at].span.start,
        };
        let nodes = self.language.statements.parse_slot(rule, &self.text[start..])?;
        let found = nodes.and_then(|mut nodes| {
            for node in &mut nodes {
                (node.start, node.end) = (node.start + start as u32, node.end + start as u32);
            }
            let end = nodes.pop()?.span().end;
            let last = self.tokens.binary_search_by_key(&end, |token| token.span.end).ok()?;
            (last >= at).then(|| (last + 1, nodes.into()))
        });
        self.parsed.insert((rule, at), found.clone());
        Ok(found)
    }
}

fn reading(all: &[SentenceToken], events: &[MatchEvent<PuzzleSlots>]) -> Reading {
    let mut clauses: Reading = vec![];
    // The clauses that are not closed yet, each with its first token.
    let mut open = vec![];
    for event in events {
        match *event {
            MatchEvent::Open { template, at } => {
                let kind = ClauseKind::of_phrase(template.0).expect("only a kind opens");
                open.push((clauses.len(), at));
                clauses.push(Clause { kind, template, span: 0..0, slots: vec![] });
            }
            MatchEvent::Close { at } => {
                let (clause, first) = open.pop().expect("a clause closes after it opens");
                clauses[clause].span = span_of(all, first..at);
            }
            MatchEvent::Slot { slot: SlotType::Grammar(SlotRule::Says), .. } => {}
            MatchEvent::Slot { label, slot, ref tokens, filling: ref nodes } => {
                let &(clause, _) = open.last().expect("loading refuses a slot in no kind");
                let filled = |span, nodes| FilledSlot { label: label.clone(), slot, span, nodes };
                let slots = &mut clauses[clause].slots;
                if slot == SlotType::Grammar(SlotRule::People) {
                    let people = nodes.iter().filter(|node| node.kind == NodeKind::Player);
                    slots.extend(people.map(|&node| filled(node.span(), Rc::new([node]))));
                } else {
                    slots.push(filled(span_of(all, tokens.clone()), nodes.clone()));
                }
            }
        }
    }
    clauses
}
