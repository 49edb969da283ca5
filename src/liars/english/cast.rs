//! The people of a puzzle: who they are, how many, and how they sit.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cast_member::{CastMember, CastMembers, LIST_HELP, gather, join_places};
use super::discourse::ReadSentence;
use super::glossary::Glossary;
use super::name_check::check_names;
use super::person_name::PersonName;
use super::reading::{Clause, has_kind};
use super::sentence::Sentence;
use super::slot_type::SlotType;
use super::templates::ClauseKind;
use crate::diagnostic::{Diagnostic, Result, counted, quoted};
use crate::liars::language::SlotRule;
use crate::number_words::number_of;

/// More people than this who are counted but never named are likelier a slip than a cast.
const MAX_UNNAMED: usize = 5;
const MAX_CROWD: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    Circle,
    Line,
}

pub struct Cast<'a> {
    /// What answers call each person.
    pub names: Vec<String>,
    /// The person for each way in which one is written.
    numbers: FxHashMap<&'a str, usize>,
    /// Whether they have numbers rather than names.
    pub is_crowd: bool,
    /// Whether the puzzle lists or counts them.
    pub is_stated: bool,
    pub seating: Option<Seating>,
    /// Whether their order is that of their seats.
    pub is_ordered: bool,
    /// Those who are said to make no remark that can be heard.
    pub silent: Vec<usize>,
    /// The names of those who go by a noun, such as "the cook".
    pub described: Vec<String>,
    /// The error for "us", if someone is named who is not in the puzzle's list.
    pub outsider: Option<Diagnostic>,
}

impl<'a> Cast<'a> {
    pub fn of(glossary: &Glossary, sentences: &'a [ReadSentence<'a>]) -> Result<Self> {
        let mut members = gather(sentences)?;
        join_places(&mut members, sentences)?;
        check_names(glossary.language, &members)?;
        let has = |kind| sentences.iter().any(|read| has_kind(&read.clauses, kind));
        let seating = match (has(ClauseKind::Circle), has(ClauseKind::Line)) {
            (true, true) => {
                return Err(Diagnostic::input("these people are both in a circle and in a line"));
            }
            (is_circle, is_line) => {
                is_circle.then_some(Seating::Circle).or(is_line.then_some(Seating::Line))
            }
        };
        let listed = members.values().filter(|member| member.listed.is_some()).count();
        let count = head_count(glossary, sentences)?;
        let seats = seat_order(sentences).filter(|seats| {
            seats.len() == members.len() && members.keys().all(|name| seats.contains_key(name))
        });
        let mut cast = Self {
            names: vec![],
            numbers: FxHashMap::default(),
            is_crowd: false,
            is_stated: count.is_some() || listed > 1,
            seating,
            is_ordered: seats.is_some(),
            silent: vec![],
            described: vec![],
            outsider: None,
        };
        let is_numbered =
            |name: &PersonName| matches!(name, PersonName::Numbered(_) | PersonName::Last);
        let is_thing = |member: &CastMember| {
            member.spellings[0].split(' ').any(|it| glossary.language.is_thing(it))
        };
        if let Some((_, read)) = count
            && counts_things(glossary, read)
            && !members.iter().all(|(name, member)| is_numbered(name) || is_thing(member))
        {
            let error = read.error("this counts things, but the puzzle is about people");
            return Err(error.help("put `#` before a line that is only story"));
        }
        if let Some((count, _)) = count
            && members.keys().all(is_numbered)
            && !members.values().any(is_thing)
            && (members.len() < count || seating.is_some())
        {
            cast.add_crowd(&members, count)?;
            return Ok(cast);
        }
        if members.keys().all(is_numbered) && !cast.is_ordered {
            members.sort_by_cached_key(|name, _| {
                if let PersonName::Numbered(at) = name { *at } else { usize::MAX }
            });
        } else if let Some(seats) = seats {
            members.sort_by_cached_key(|name, _| seats[name]);
        }
        cast.add_named(&members, listed)?;
        if let Some((count, read)) = count {
            cast.add_unnamed(count, listed).map_err(|error| read.sentence.place(error))?;
        }
        if cast.names.is_empty() {
            let error = Diagnostic::input("this puzzle has no people");
            return Err(error.help("add a remark, such as `Ann: Bob is a knave.`"));
        }
        Ok(cast)
    }

    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// The person of a name that some sentence has.
    pub fn find(&self, written: &str) -> Option<usize> {
        self.numbers.get(written).copied()
    }

    fn add_crowd(&mut self, members: &CastMembers<'a>, count: usize) -> Result<()> {
        for (name, member) in members {
            let number = if let PersonName::Numbered(number) = name { *number } else { count };
            if !(1..=count).contains(&number) {
                return Err(member.error(format!("there are only {count} people")));
            }
            self.numbers.extend(member.spellings.iter().map(|&written| (written, number - 1)));
        }
        self.names = (1..=count).map(|number| format!("person {number}")).collect();
        (self.is_crowd, self.is_ordered) = (true, true);
        Ok(())
    }

    fn add_named(&mut self, members: &CastMembers<'a>, listed: usize) -> Result<()> {
        for (person, (name, member)) in members.iter().enumerate() {
            if *name == PersonName::Last {
                return Err(member
                    .error("cannot tell who the last is".into())
                    .help("say how many there are"));
            }
            if listed > 1 && member.listed.is_none() || member.is_late {
                let message = format!(
                    "{} is not among those who were first introduced",
                    quoted(&member.name())
                );
                let error = member.error(message).help(LIST_HELP);
                if !member.is_introduced() && (member.speaks || member.spellings.len() == 1) {
                    return Err(error);
                }
                self.outsider.get_or_insert(error);
            }
            self.numbers.extend(member.spellings.iter().map(|&written| (written, person)));
            self.silent.extend(member.is_silent.then_some(person));
            self.described.extend(matches!(name, PersonName::Described(_)).then(|| member.name()));
            self.names.push(member.name());
        }
        Ok(())
    }

    fn add_unnamed(&mut self, count: usize, listed: usize) -> Result<()> {
        let named = self.size();
        if count < named || count > named && listed > 0 || count > named + MAX_UNNAMED {
            let message = format!("this counts {count}, but the puzzle names {named}");
            return Err(Diagnostic::input(message).help(LIST_HELP));
        }
        match count - named {
            1 => self.names.push("the unnamed person".into()),
            unnamed => self.names.extend((1..=unnamed).map(|it| format!("unnamed person {it}"))),
        }
        self.is_ordered &= count == named;
        Ok(())
    }
}

/// The seat of each person in the latest list before "in that order", if the puzzle says that just once.
fn seat_order(sentences: &[ReadSentence]) -> Option<FxHashMap<PersonName, usize>> {
    let has_order = |read: &ReadSentence| has_kind(&read.clauses, ClauseKind::Order);
    let at = sentences.iter().position(has_order)?;
    if sentences[at + 1..].iter().any(has_order) {
        return None;
    }
    sentences[..=at].iter().rev().find_map(|read| {
        let lists = read.clauses.iter().filter(|clause| clause.kind == ClauseKind::Cast);
        let names = lists.flat_map(|clause| clause.of_rule(SlotRule::People));
        let names = names.map(|slot| PersonName::of(read.sentence.text(slot.span.clone())).0);
        Some(FxHashMap::from_iter(names.zip(0..))).filter(|seats| !seats.is_empty())
    })
}

/// How many people the puzzle says that there are, and where it does.
fn head_count<'s>(
    glossary: &Glossary,
    sentences: &'s [ReadSentence<'s>],
) -> Result<Option<(usize, &'s ReadSentence<'s>)>> {
    let mut found: Option<(usize, &ReadSentence)> = None;
    let mut introductions = 0;
    for read in sentences {
        for clause in read.clauses.iter() {
            introductions += usize::from(clause.kind == ClauseKind::Cast);
            let count = if clause.kind == ClauseKind::Census {
                census(glossary, read.sentence, clause)?.iter().sum()
            } else if let Some(slot) =
                clause.of_rule(SlotRule::Number).next().filter(|_| clause.kind == ClauseKind::Cast)
            {
                number_in(read.sentence, slot.span.clone())?
            } else {
                continue;
            };
            let names = clause.of_rule(SlotRule::People).count();
            if names > 0 && names != count {
                return Err(
                    read.error(format!("this counts {count}, but has {}", counted(names, "name")))
                );
            }
            // Those of "You meet two people" could be others than those who were met before.
            let may_be_more = clause.kind == ClauseKind::Cast && names == 0 && introductions > 1;
            if found.get_or_insert((count, read)).0 != count || may_be_more {
                let error = read.error("cannot tell how many people there are in all");
                return Err(error.help("count them once, as in `You meet five people.`"));
            }
        }
    }
    Ok(found)
}

/// Whether a sentence gives a number of things, such as boxes, without their names.
fn counts_things(glossary: &Glossary, read: &ReadSentence) -> bool {
    read.clauses.iter().filter(|clause| clause.kind == ClauseKind::Cast).any(|clause| {
        let noun = read.sentence.text(clause.span.clone()).rsplit(' ').next().unwrap_or_default();
        let mut singulars = ["s", "es"].into_iter().filter_map(|ending| noun.strip_suffix(ending));
        singulars.any(|singular| glossary.language.is_thing(singular))
    })
}

/// How many people have each role.
pub fn census(glossary: &Glossary, sentence: &Sentence, clause: &Clause) -> Result<Vec<usize>> {
    let mut counts = vec![usize::from(clause.slots.is_empty()); glossary.roles.count()];
    let mut number = None;
    for slot in &clause.slots {
        if slot.slot == SlotType::Grammar(SlotRule::Number) {
            number = Some(number_in(sentence, slot.span.clone())?);
            continue;
        }
        let noun = sentence.text(slot.nodes.last().map_or(slot.span.clone(), |node| node.span()));
        let role = glossary
            .roles
            .role_of(noun)
            .map_err(|error| sentence.place(error.spanning(slot.span.clone())))?;
        counts[role] += number.take().unwrap_or(1);
    }
    Ok(counts)
}

fn number_in(sentence: &Sentence, span: Range<usize>) -> Result<usize> {
    let number = number_of(sentence.text(span.clone())).parse().ok().filter(|&it| it <= MAX_CROWD);
    let error = || Diagnostic::limit(format!("a puzzle has at most {MAX_CROWD} people"));
    number.ok_or_else(|| sentence.place(error().spanning(span)))
}
