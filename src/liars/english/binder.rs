//! Finds what the words of one utterance stand for, and applies the meanings to them.

use std::ops::Range;
use std::rc::Rc;

use super::code::Code;
use super::deeds::follows_did;
use super::glossary::at;
use super::reading::FilledSlot;
use super::renderer::{Referent, Renderer};
use super::roles::{LYING, TRUTHFUL};
use super::setting::{PersonTrait, PuzzleSetting};
use super::templates::ClauseKind;
use super::utterance::{Utterance, stated_size};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::expr::Op;
use crate::liars::language::{
    GroupWord, Meaning, Node, NodeKind, PersonWord, Prose, TraitWord, Type,
};
use crate::liars::term::{Quotation, bracketed_part};
use crate::number_words::number_of;

const ROLE_SPEECH: &str = "the truthful say just what is true, and liars just what is false";

/// An operand that no form has taken yet.
pub struct BoundOperand {
    pub referent: Referent,
    start: usize,
    /// Where the last statement within it starts.
    last_start: usize,
}

pub struct Binder<'b, 'a> {
    pub(super) setting: &'b mut PuzzleSetting<'a>,
    pub(super) utterance: &'b Utterance<'b>,
    pub(super) stack: Vec<BoundOperand>,
    /// Who "I" is, from the outermost quotation inwards.
    pub(super) voices: Vec<Option<usize>>,
    /// Each person named so far, and where.
    pub(super) named: Vec<(usize, usize)>,
    pub(super) last_list: Option<Rc<[usize]>>,
    pub(super) last_group: Option<Rc<[usize]>>,
    last_trait: Option<PersonTrait>,
    last_number: Option<usize>,
    /// The size that "both" or a number gives the next group.
    next_size: Option<usize>,
    /// Where each count starts that lacks "exactly".
    pub inexact: Vec<usize>,
}

impl<'b, 'a> Binder<'b, 'a> {
    pub fn new(setting: &'b mut PuzzleSetting<'a>, utterance: &'b Utterance<'b>) -> Self {
        Self {
            setting,
            utterance,
            stack: vec![],
            voices: vec![utterance.speaker],
            named: vec![],
            last_list: None,
            last_group: None,
            last_trait: None,
            last_number: None,
            next_size: None,
            inexact: vec![],
        }
    }

    /// What the meaning of the utterance's template comes to, with these `own` operands of its kind.
    pub fn meaning(&mut self, own: &[(&'static str, Referent)]) -> Result<Referent> {
        let Utterance { clause, slots, speaker, addressee, .. } = self.utterance;
        let language = self.setting.glossary.language;
        let meaning = language.meaning(clause.template).expect("its kind has meanings");
        let mut operands = own.to_vec();
        for (label, person) in
            [("by", speaker), ("to", addressee), ("at", &self.utterance.pointed_at)]
        {
            operands.extend(person.map(|person| (label, Referent::person(self.setting, person))));
        }
        let mut operands: Vec<(&str, _)> = operands;
        for slot in slots {
            operands.push((&slot.label, self.slot(slot)?));
        }
        if clause.kind == ClauseKind::Question && meaning.expr.names("asked") {
            operands.push(("asked", self.asked(false)?));
        }
        if meaning.needs_two_roles && self.setting.roles.len() > 2 {
            return Err(no_sense_with_third_role());
        }
        // A statement that is handed on as it is may still be neither true nor false.
        if let Some(at) = operands.iter().rposition(|&(label, _)| label == meaning.text) {
            return Ok(operands.swap_remove(at).1);
        }
        Renderer { setting: self.setting, speaker: *speaker, names: operands }
            .meaning(&meaning.expr, None)
    }

    pub fn slot(&mut self, slot: &FilledSlot) -> Result<Referent> {
        self.stack.clear();
        for node in &*slot.nodes {
            self.bind(slot, node).map_err(at(&node.span()))?;
        }
        match (self.stack.pop(), self.stack.is_empty()) {
            (Some(only), true) => Ok(only.referent),
            _ => Err(Diagnostic::usage("the grammar does not give this slot just one operand")
                .spanning(slot.span.clone())),
        }
    }

    pub(super) fn text(&self, span: Range<usize>) -> &'b str {
        self.utterance.sentence.text(span)
    }

    pub(super) fn voice(&self) -> Option<usize> {
        self.voices.last().copied().flatten()
    }

    fn bind(&mut self, slot: &FilledSlot, node: &Node) -> Result<()> {
        let Range { start, .. } = node.span();
        let written = self.text(node.span());
        let referent = match node.kind {
            NodeKind::Form(form) => return self.apply(form.into(), node),
            NodeKind::Number => {
                let digits = number_of(written);
                let increased = digits
                    .parse()
                    .ok()
                    .and_then(|it: usize| it.checked_add(self.utterance.increment));
                self.last_number = increased;
                Referent::Number(increased.map_or(Code::atom(digits), Code::atom))
            }
            NodeKind::Player => {
                let person = self.setting.cast.find(written).expect("the cast has every name");
                self.named.push((person, start));
                Referent::person(self.setting, person)
            }
            NodeKind::Players => self.list(start)?,
            NodeKind::Prose(Prose::Person(word)) => {
                let person = self.person(word, slot, node)?;
                Referent::person(self.setting, person)
            }
            NodeKind::Prose(Prose::Group(word)) => {
                self.check_noun(node)?;
                let group = self.group(word, slot, written)?;
                let is_single = word == GroupWord::Others
                    && !written.ends_with(['s', 'e'])
                    && stated_size(written).is_none();
                self.sized(group, stated_size(written).or(is_single.then_some(1)))?
            }
            NodeKind::Prose(Prose::Trait(word)) => {
                let found = self.person_trait(word, node)?;
                Referent::Trait(*self.last_trait.insert(found))
            }
            NodeKind::Prose(Prose::Proposition) => self.proposition(node)?,
            NodeKind::Prose(Prose::LastAsked) => self.asked(false)?,
            NodeKind::Prose(Prose::LastCounted) => self.asked(true)?,
            NodeKind::Prose(mark) => return self.heed(mark, node),
        };
        self.stack.push(BoundOperand { referent, start, last_start: start });
        Ok(())
    }

    /// Takes note of a node that leaves no operand of its own.
    fn heed(&mut self, mark: Prose, node: &Node) -> Result<()> {
        if mark == Prose::OpenQuote {
            let quoted = self.stack.last().and_then(|operand| only_person(&operand.referent));
            self.voices.push(quoted);
        } else if mark == Prose::Quotation {
            self.voices.pop();
        } else if mark == Prose::SizeAhead {
            self.next_size = stated_size(self.text(node.span()));
        } else if mark == Prose::SizeBehind {
            return self.last_group.as_ref().map_or(Ok(()), |group| check_size(group, Some(2)));
        } else if mark == Prose::LastOne {
            // "One of us is a knight and the other a knave" speaks of two.
            let size = self.last_number.and_then(|number| number.checked_add(1));
            return self.last_group.as_ref().map_or(Ok(()), |group| check_size(group, size));
        } else if mark == Prose::Inexact {
            self.inexact.push(node.span().start);
        } else if mark == Prose::Unclear {
            return Err(self.two_readings(node.span()));
        }
        Ok(())
    }

    fn apply(&mut self, form: usize, node: &Node) -> Result<()> {
        let language = self.setting.glossary.language;
        let (meaning, (true_if, false_if)) =
            (&language.statements.meanings[form], &language.conditions[form]);
        let operands = self.stack.split_off(self.stack.len().saturating_sub(meaning.takes.len()));
        let start = operands.iter().map(|it| it.start).fold(node.span().start, usize::min);
        let last_start = operands.last().map_or(start, |it| it.start);
        let placed = at(&(start..node.span().end));
        meaning.check_operands(operands.iter().map(|it| it.referent.kind()))?;
        meaning.check_roles(self.setting.roles.len()).map_err(&placed)?;
        if let Some(person) = operands.first().and_then(|it| only_person(&it.referent)) {
            self.check_hearsay(person, node).map_err(&placed)?;
        }
        let names = meaning
            .takes
            .iter()
            .map(|(name, _)| name.as_str())
            .zip(operands.into_iter().map(|it| it.referent));
        let mut renderer =
            Renderer { speaker: self.voice(), setting: self.setting, names: names.collect() };
        let referent = renderer.meaning(true_if, false_if.as_ref()).map_err(&placed)?;
        if let Referent::Statement(code, _) = &referent {
            self.gloss(meaning, code, start..node.span().end);
        }
        self.stack.push(BoundOperand { referent, start, last_start });
        Ok(())
    }

    /// Notes the words of a statement for proofs, which have their own only for the connectives.
    fn gloss(&mut self, meaning: &Meaning, code: &Code, span: Range<usize>) {
        let nests = meaning.takes_any(Type::Statement);
        let is_denied_name = code.text.strip_prefix('!').is_some_and(|it| !it.contains([' ', '(']));
        let is_connective = nests && !meaning.takes_any(Type::Player) && !is_denied_name;
        // Of "only a knave would say that X", just "not X" is left in notation.
        let is_role_speech = nests && meaning.takes_any(Type::Role) && !meaning.is_added;
        let is_fallback = !meaning.is_added && !is_role_speech;
        let reason = is_role_speech.then_some(ROLE_SPEECH);
        if !(is_fallback && is_connective) && span.len() <= Quotation::MAX_BYTES {
            let text = format!("\"{}\"", bracketed_part(self.utterance.sentence.typed(), span));
            // A denial of this statement has lost its `!`.
            for (code, holds) in [code.affirmed(), (&code.text, true)] {
                let quotation = Quotation { text: text.clone(), holds, is_fallback, reason };
                self.setting.glosses.push((code.into(), quotation));
            }
        }
    }

    /// "Bob says that" is what he could say, but may be what he did say where the narrator tells of that.
    fn check_hearsay(&self, person: usize, form: &Node) -> Result<()> {
        let verb = self.text(form.span()).split([' ', ',', ':']).next().unwrap_or_default();
        let is_told = self.voice().is_none()
            || self.setting.remarks[person] > 0
            || self.setting.cast.silent.contains(&person);
        if !is_told || !self.setting.glossary.language.is_verb_of_saying(verb) {
            return Ok(());
        }
        let name = quoted(&self.setting.cast.names[person]);
        let error = Diagnostic::input(format!("this could be what {name} did say, or could say"));
        Err(error.help("write `would say` for the second"))
    }

    /// `tail` is a connective with its statement, which could join all that is before it or only the end.
    fn two_readings(&self, tail: Range<usize>) -> Diagnostic {
        let typed = self.utterance.sentence.typed();
        let words = typed[tail.clone()].trim_start();
        let error = Diagnostic::input("this can be read in two ways")
            .spanning(tail.end - words.len()..tail.end);
        let [.., before, _] = &self.stack[..] else { return error };
        let inner = before.last_start.max(before.start);
        let whole = typed[before.start..tail.start].trim_end_matches(',');
        error.help(format!("either: ({whole}) {words}")).help(format!(
            "or: {}({})",
            &typed[before.start..inner],
            &typed[inner..tail.end]
        ))
    }

    /// Gathers the people from `start` on.
    fn list(&mut self, start: usize) -> Result<Referent> {
        let members = self.stack.split_off(self.stack.partition_point(|it| it.start < start));
        let members: Vec<_> = members.iter().filter_map(|it| only_person(&it.referent)).collect();
        let mut sorted = members.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Diagnostic::input(format!(
                "this list has {} twice",
                quoted(&self.setting.cast.names[pair[0]])
            )));
        }
        self.last_list = Some(members[..].into());
        self.sized(members, None)
    }

    fn sized(&mut self, group: Vec<usize>, size: Option<usize>) -> Result<Referent> {
        check_size(&group, size)?;
        check_size(&group, self.next_size.take())?;
        Ok(Referent::Group(self.last_group.insert(group.into()).clone()))
    }

    fn person_trait(&mut self, word: TraitWord, node: &Node) -> Result<PersonTrait> {
        let glossary = self.setting.glossary;
        let text = &self.utterance.sentence.words.text;
        let written = &text[node.span()];
        let role = |is_truthful| PersonTrait::Role(if is_truthful { TRUTHFUL } else { LYING });
        let deed = || {
            glossary
                .deeds
                .find(glossary.language, text, node)
                .map(|(deed, holds)| PersonTrait::Deed(deed, holds))
        };
        let has_third_role = glossary.roles.count() > 2;
        match word {
            TraitWord::Role => glossary.roles.role_of(written).map(PersonTrait::Role),
            TraitWord::Likewise => match self.last_trait {
                Some(last) => Ok(last),
                None if follows_did(text, node) => {
                    deed().map_err(|_| Diagnostic::input("cannot tell what was done"))
                }
                None => Err(Diagnostic::input("this statement is not complete")),
            },
            TraitWord::Honesty(_) if has_third_role => {
                let error = Diagnostic::input(
                    "beside a third role, this could be about a role or a remark",
                );
                Err(error.help("write `is a knave` or `is lying`"))
            }
            TraitWord::Correctness(holds) if has_third_role => Ok(PersonTrait::SpokeTruly(holds)),
            TraitWord::Habit(holds) | TraitWord::Honesty(holds) | TraitWord::Correctness(holds) => {
                Ok(role(holds))
            }
            TraitWord::Guilt(_) => {
                glossary.role_in_guilt(written).map(PersonTrait::Role).map_or_else(deed, Ok)
            }
            TraitWord::Deed | TraitWord::Prize | TraitWord::Emptiness => deed(),
        }
    }

    /// "There is gold here" is about the speaker where gold is the prize, and about everyone where the noun is a role.
    fn proposition(&mut self, node: &Node) -> Result<Referent> {
        let (glossary, noun) = (self.setting.glossary, self.text(node.span()));
        if let Some(word) = glossary.roles.find(noun) {
            if self.utterance.sentence.words.text[node.span().end..].starts_with(" on ") {
                let error = Diagnostic::input("the island may have more people than the puzzle");
                return Err(error.help("write `among us` if just these are meant"));
            }
            let everyone = self.setting.everyone()?;
            let mut renderer = Renderer { setting: self.setting, speaker: None, names: vec![] };
            let count = renderer.count(&everyone, PersonTrait::Role(word.role))?.code()?;
            return Ok(Referent::condition(count.join(Op::Greater, Code::atom(0))));
        }
        let Some(deed) = glossary.deeds.all.iter().position(|deed| deed.is_prize()) else {
            return Ok(Referent::condition(self.setting.proposition(noun)));
        };
        let voice = self.voice().filter(|_| glossary.deeds.all[deed].is_called(noun));
        let voice = voice
            .ok_or_else(|| Diagnostic::input("cannot tell whether this is about the prize"))?;
        let name = self.setting.people[voice].clone();
        self.setting.has(&name, &[voice], PersonTrait::Deed(deed, true)).map(Referent::condition)
    }

    /// The latest question to the islanders, as its answerer hears it.
    fn asked(&mut self, is_count: bool) -> Result<Referent> {
        let error = || Diagnostic::input("cannot tell which question this answers");
        let (asked, answerer) =
            self.utterance.asked.as_ref().zip(self.voice()).ok_or_else(error)?;
        let language = self.setting.glossary.language;
        let has_mood = language.meaning(asked.clause.template).is_none_or(|it| it.mood.is_some());
        let has_you = asked.clause.has(NodeKind::Prose(Prose::Person(PersonWord::You)));
        if has_mood || has_you && asked.addressee.is_some_and(|it| it != answerer) {
            return Err(error());
        }
        let heard = Utterance { addressee: Some(answerer), ..(**asked).clone() };
        let mut binder = Binder::new(self.setting, &heard);
        let meant = binder
            .meaning(&[])
            .map_err(|cause| error().help(format!("of the latest one: {}", cause.message)))?;
        let is_clear =
            binder.inexact.is_empty() && matches!(meant, Referent::Number(_)) == is_count;
        is_clear.then_some(meant).ok_or_else(error)
    }
}

fn only_person(referent: &Referent) -> Option<usize> {
    if let Referent::Person(_, among) = referent { among.first().copied() } else { None }
}

fn check_size(group: &[usize], size: Option<usize>) -> Result<()> {
    let Some(size) = size.filter(|&size| size != group.len()) else { return Ok(()) };
    let message = format!("this speaks of {size}, but the group has {}", group.len());
    Err(Diagnostic::input(message).help("name those who are meant"))
}

pub fn who_is_meant(written: &str) -> Diagnostic {
    let words = if written.is_empty() { "this".into() } else { quoted(written) };
    Diagnostic::input(format!("cannot tell who is meant by {words}")).help("name whoever is meant")
}

fn no_sense_with_third_role() -> Diagnostic {
    Diagnostic::input("this has no clear sense where there is a third role")
        .help("say who has which role")
}
