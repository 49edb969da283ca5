//! Gathers what the sentences of a puzzle say of each person whom they name.

use std::ops::Range;
use std::ptr;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::discourse::ReadSentence;
use super::person_name::{PersonName, place_in};
use super::reading::{Clause, asks_reader};
use super::sentence::Sentence;
use super::slot_type::SlotType;
use super::templates::ClauseKind;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::liars::language::{NodeKind, SlotRule};

pub const LIST_HELP: &str = "introduce everyone in one list, as in `You meet Ann, Bob and Cy.`";

/// All that the sentences say of one person.
pub struct CastMember<'a> {
    /// Where they are first named.
    pub sentence: &'a Sentence,
    pub span: Range<usize>,
    pub spellings: Vec<&'a str>,
    /// Their position in the lists that introduce people.
    pub listed: Option<usize>,
    pub is_present: bool,
    /// Whether a list brings them in after a remark, or after another list.
    pub is_late: bool,
    pub speaks: bool,
    pub is_silent: bool,
    /// Whether their name ever stands where its first word needs no capital otherwise.
    pub is_named_within: bool,
}

pub type CastMembers<'a> = IndexMap<PersonName, CastMember<'a>, FxBuildHasher>;

impl CastMember<'_> {
    pub fn name(&self) -> String {
        let (typed, text) = (&self.sentence.typed()[self.span.clone()], self.spellings[0]);
        if text.starts_with("the ") { format!("the{}", &typed[3..]) } else { typed.into() }
    }

    pub fn error(&self, message: String) -> Diagnostic {
        self.sentence.place(Diagnostic::input(message).spanning(self.span.clone()))
    }

    /// Whether they are not introduced, and either are named just once or never speak.
    pub fn is_doubtful(&self) -> bool {
        !self.is_introduced() && (self.spellings.len() == 1 || !self.speaks)
    }

    /// Whether one mention by someone else is all that shows that they exist.
    pub fn is_stray(&self) -> bool {
        !self.is_introduced() && self.spellings.len() == 1 && !self.speaks
    }

    pub fn is_introduced(&self) -> bool {
        self.listed.is_some() || self.is_present
    }
}

/// Everyone who is named, in that order.
pub fn gather<'a>(sentences: &'a [ReadSentence<'a>]) -> Result<CastMembers<'a>> {
    let mut members = CastMembers::default();
    let mut listed = 0;
    let mut numbered_noun = None;
    // The first remark or list that names anyone.
    let mut first_part: Option<&Clause> = None;
    for &ReadSentence { sentence, ref clauses, .. } in sentences {
        for (clause, slot) in
            clauses.iter().flat_map(|it| it.slots.iter().map(move |slot| (it, slot)))
        {
            for span in
                slot.nodes.iter().filter(|it| it.kind == NodeKind::Player).map(|it| it.span())
            {
                let written = sentence.text(span.clone());
                let (name, noun) = PersonName::of(written);
                let member = members.entry(name).or_insert_with(|| CastMember {
                    sentence,
                    span: span.clone(),
                    spellings: vec![],
                    listed: None,
                    is_present: false,
                    is_late: clause.kind == ClauseKind::Cast
                        && first_part.is_some_and(|it| !ptr::eq(it, clause)),
                    speaks: false,
                    is_silent: false,
                    is_named_within: false,
                });
                if let Some(noun) = noun
                    && *numbered_noun.get_or_insert(noun) != noun
                {
                    let message = format!(
                        "cannot tell whether {} is numbered as the others are",
                        quoted(written)
                    );
                    return Err(sentence
                        .place(Diagnostic::input(message).spanning(span))
                        .help("give each a name"));
                }
                member.spellings.push(written);
                if matches!(clause.kind, ClauseKind::Cast | ClauseKind::Remark) {
                    first_part.get_or_insert(clause);
                }
                if clause.kind == ClauseKind::Cast && member.listed.is_none() {
                    member.listed = Some(listed);
                    listed += 1;
                }
                member.is_present |= matches!(clause.kind, ClauseKind::Present | ClauseKind::Place);
                member.is_silent |= clause.kind == ClauseKind::Present && !asks_reader(clauses);
                member.speaks |= clause.kind == ClauseKind::Remark && &*slot.label == "by";
                let before = sentence.text(0..span.start).trim_end();
                member.is_named_within |= before.ends_with(|c: char| c.is_alphabetic() || c == ',')
                    || sentence.words.text[span.end..].starts_with(':');
            }
        }
    }
    Ok(members)
}

/// Makes one person of "Ann" and "the person at the zoo", where the puzzle says that she is there.
pub fn join_places<'a>(
    members: &mut CastMembers<'a>,
    sentences: &[ReadSentence<'a>],
) -> Result<()> {
    let mut placed = FxHashMap::default();
    for read in sentences {
        for clause in read.clauses.iter().filter(|clause| clause.kind == ClauseKind::Place) {
            let text = |wanted| {
                let slot = clause.slots.iter().find(|slot| slot.slot == wanted);
                slot.map(|slot| read.sentence.text(slot.span.clone())).unwrap_or_default()
            };
            let (name, _) = PersonName::of(text(SlotType::Grammar(SlotRule::Person)));
            let place = text(SlotType::Place);
            let is_known = members.contains_key(&name) && !matches!(name, PersonName::Placed(_));
            if !is_known || *placed.entry(place).or_insert(name.clone()) != name {
                return Err(read.error(format!("cannot tell who the person {place} is")));
            }
        }
    }
    let mut joined = vec![];
    members.retain(|_, member| {
        let name = place_in(member.spellings[0]).and_then(|place| placed.get(place));
        joined.extend(name.map(|name| (name, member.spellings.clone(), member.speaks)));
        name.is_none()
    });
    for (name, spellings, speaks) in joined {
        let member = &mut members[name];
        if member.spellings.iter().any(|written| place_in(written).is_some()) {
            return Err(
                member.error(format!("{} would be two different people", quoted(&member.name())))
            );
        }
        member.spellings.extend(spellings);
        member.speaks |= speaks;
    }
    Ok(())
}
