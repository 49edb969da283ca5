//! Writes the lines of notation for a puzzle's utterances, and for what it takes for granted.

use std::mem;

use super::binder::Binder;
use super::cast::{Cast, census};
use super::code::Code;
use super::declarations::declare;
use super::discourse::ReadSentence;
use super::glossary::Glossary;
use super::reading::Clause;
use super::renderer::Referent;
use super::roles::{FREE, LYING};
use super::setting::{PersonTrait, PuzzleSetting, SPOKE_TRULY};
use super::slot_type::SlotType;
use super::templates::ClauseKind;
use super::translation::{CaptionedLine, Translation};
use super::utterance::{Utterance, counts_doers};
use crate::diagnostic::{Diagnostic, Result, capitalised, join, quoted};
use crate::expr::Op;
use crate::liars::language::{NodeKind, Prose, SlotRule, TraitWord};
use crate::liars::notation::Caption;
use crate::liars::words::with_article;
use crate::number_words::{NUMBER_WORDS, number_in};

/// An assumption names at most this many people.
const MAX_NAMED: usize = 8;

struct NotationWriter<'w, 'a> {
    setting: PuzzleSetting<'a>,
    translation: &'w mut Translation,
    /// Each person's remarks, with the words for them.
    said: Vec<Vec<(Code, String)>>,
    /// For each deed, whether the puzzle speaks of "the" one who did it, and whether the narrator counts them.
    is_single: Vec<bool>,
    is_counted: Vec<bool>,
    has_words_of_guilt: bool,
    /// The first words for whoever did it, such as "the thief".
    culprit: Option<String>,
}

/// Tells whether some line depends on who else is there. An error in one utterance does not stop the others.
pub fn write_lines<'a>(
    glossary: &'a Glossary,
    cast: &'a Cast,
    read: &[ReadSentence],
    utterances: &[Utterance],
    translation: &mut Translation,
) -> Result<bool> {
    let of_kind = |kind| utterances.iter().filter(move |it| it.clause.kind == kind);
    let mut remarks = vec![0; cast.size()];
    of_kind(ClauseKind::Remark)
        .filter_map(|it| it.speaker)
        .for_each(|speaker| remarks[speaker] += 1);
    let has_roles = of_kind(ClauseKind::Mixture).next().is_none();
    let deeds = &glossary.deeds.all;
    let mut writer = NotationWriter {
        setting: PuzzleSetting::new(glossary, cast, remarks, has_roles),
        translation,
        said: vec![vec![]; cast.size()],
        is_single: deeds.iter().map(|deed| deed.is_prize()).collect(),
        is_counted: deeds.iter().map(|deed| deed.other_prize.is_some()).collect(),
        has_words_of_guilt: false,
        culprit: None,
    };
    let mut failed = None;
    let others = utterances.iter().filter(|it| it.clause.kind != ClauseKind::Mixture);
    for utterance in others.chain(of_kind(ClauseKind::Mixture)) {
        if failed != Some(utterance.number)
            && let Err(error) = writer.add(utterance, &read[utterance.number])
        {
            writer.translation.errors.push(utterance.sentence.place(error));
            failed = Some(utterance.number);
        }
    }
    let outcome =
        read.iter().enumerate().try_for_each(|(number, read)| writer.add_censuses(number, read));
    writer.add_assumptions();
    declare(&writer.setting, writer.translation);
    // A speaker such as "each of them" depends on the cast too.
    let mut speakers =
        utterances.iter().filter_map(|it| it.clause.labelled("by")).flat_map(|by| &*by.nodes);
    let is_spoken_by_all = speakers.any(|node| node.kind != NodeKind::Player);
    let is_one_assumed = !writer.translation.rules.is_empty();
    outcome.map(|()| writer.setting.needs_whole_cast || is_spoken_by_all || is_one_assumed)
}

impl NotationWriter<'_, '_> {
    fn push(&mut self, number: usize, text: String, caption: String) {
        let caption = Caption { text: caption, glosses: mem::take(&mut self.setting.glosses) };
        self.translation.sentences[number].lines.push(CaptionedLine { text, caption });
    }

    fn add(&mut self, utterance: &Utterance, read: &ReadSentence) -> Result<()> {
        let kind = utterance.clause.kind;
        self.note_deeds(utterance)?;
        if kind == ClauseKind::Who {
            return self.add_who(utterance);
        } else if kind == ClauseKind::Mixture {
            return self.add_mixture(utterance);
        }
        let mut binder = Binder::new(&mut self.setting, utterance);
        let meant = binder.meaning(&[])?;
        let inexact = binder.inexact;
        let statement = utterance.slots.first().map_or(0..0, |slot| slot.span.clone());
        let is_narrated = kind == ClauseKind::Fact && utterance.speaker.is_none();
        if let Some(&start) =
            inexact.iter().find(|&&start| !is_narrated || start != statement.start)
        {
            let error = Diagnostic::input("this could mean exactly so many, or at least so many");
            return Err(error
                .spanning(start..statement.end.max(start))
                .help("write `exactly` or `at least` before the number"));
        }
        let number = utterance.number;
        if kind == ClauseKind::Remark {
            check_reported(utterance)?;
            return self.add_remark(utterance, meant, self.caption(utterance, read));
        }
        let code = meant.code()?;
        if kind == ClauseKind::Question {
            let meaning = self.setting.glossary.language.meaning(utterance.clause.template);
            let mood = meaning.and_then(|meaning| meaning.mood.as_deref());
            if mood != Some("certain") {
                check_condition(utterance)?;
            }
            let text = match mood {
                Some(mood) => format!("ask {mood}({code})"),
                None => format!("ask {code}"),
            };
            let caption = with_suppositions(self.question(utterance)?, read);
            self.push(number, text, caption);
        } else if kind == ClauseKind::Doubtful {
            self.translation.doubts.push((number, code.text));
        } else if inexact.is_empty() {
            self.push(number, format!("given {code}"), self.caption(utterance, read));
        } else {
            let words = utterance.sentence.text(statement.clone()).split(' ');
            let typed = utterance.sentence.typed()[statement].split(' ');
            let words: Vec<_> = words.take(1).chain(typed.skip(1)).collect();
            self.push(number, format!("assume {code}"), format!("exactly {}", words.join(" ")));
        }
        Ok(())
    }

    /// A statement that can be neither true nor false is also one that a liar can make only if it is false.
    fn add_remark(
        &mut self,
        utterance: &Utterance,
        meant: Referent,
        caption: String,
    ) -> Result<()> {
        let speaker = utterance.speaker.expect("a remark has a speaker");
        let falsity =
            if let Referent::Statement(_, falsity) = &meant { falsity.clone() } else { None };
        let truth = meant.code()?;
        self.said[speaker].push((truth.clone(), caption.clone()));
        let PuzzleSetting { glossary, people, roles, deeds, .. } = &self.setting;
        if roles.is_empty() {
            return falsity
                .map_or(Ok(()), |_| Err(Diagnostic::input("this may be neither true nor false")));
        }
        if self.said[speaker].len() > 1 && !deeds.is_empty() && !glossary.roles.has_nouns() {
            let error = Diagnostic::input(
                "cannot tell whether this person's remarks are all true or all false",
            );
            return Err(
                error.help("give the puzzle roles, or a rule such as `Each told exactly one lie.`")
            );
        }
        let name = people[speaker].clone();
        self.push(utterance.number, format!("{name}: {truth}"), caption.clone());
        if let Some(falsity) = falsity {
            let lies = self.setting.has(&name, &[speaker], PersonTrait::Role(LYING))?;
            self.push(
                utterance.number,
                format!("given {}", lies.is(false).join(Op::Or, falsity)),
                caption,
            );
        }
        Ok(())
    }

    /// The words for a remark or a fact: its sentence, unless that has others too.
    fn caption(&self, utterance: &Utterance, read: &ReadSentence) -> String {
        let typed = utterance.sentence.typed();
        let clause = utterance.clause;
        let is_whole =
            read.clauses.iter().filter(|it| it.is_premise() || it.is_query()).count() == 1;
        let has_speaker = clause.labelled("by").is_some();
        let statement =
            utterance.slots.iter().find(|it| it.slot == SlotType::Grammar(SlotRule::Statement));
        match (utterance.speaker, statement) {
            (Some(speaker), Some(slot)) if utterance.is_one_of_several || !has_speaker => {
                let mut words = typed[slot.span.clone()].to_owned();
                if let Some(node) = slot
                    .nodes
                    .iter()
                    .find(|it| it.kind == NodeKind::Number && utterance.increment > 0)
                {
                    let number = number_in(utterance.sentence.text(node.span())).unwrap_or(0)
                        + utterance.increment;
                    let number =
                        NUMBER_WORDS.get(number).map_or(number.to_string(), |&word| word.into());
                    words.replace_range(
                        node.span().start - slot.span.start..node.span().end - slot.span.start,
                        &number,
                    );
                }
                format!("{}: {words}.", capitalised(&self.setting.cast.names[speaker]))
            }
            _ if is_whole => typed.into(),
            _ => capitalised(&typed[clause.span.clone()]),
        }
    }

    /// The words for a question. One about several people or roles is put anew for each.
    fn question(&mut self, utterance: &Utterance) -> Result<String> {
        let typed = utterance.sentence.typed();
        if !utterance.is_one_of_several {
            let span = utterance.clause.span.clone();
            let words = utterance.sentence.text(span.clone());
            if let [statement] = utterance.slots[..]
                && statement.span != span
                && (words.starts_with("whether ") || words.starts_with("if "))
            {
                return Ok(format!("Is it true that {}?", &typed[statement.span.clone()]));
            }
            let is_order = typed[span.end..].starts_with('.')
                && utterance.slots.first().is_some_and(|it| it.span != span);
            return Ok(capitalised(&typed[span]) + if is_order { "." } else { "?" });
        }
        let mut binder = Binder::new(&mut self.setting, utterance);
        let referents =
            utterance.slots.iter().map(|slot| binder.slot(slot)).collect::<Result<Vec<_>>>()?;
        let words = |at: usize| &typed[utterance.slots[at].span.clone()];
        let roles = &self.setting.glossary.roles;
        Ok(match &referents[..] {
            [Referent::Trait(_)] => format!("How many {} are there?", words(0)),
            [Referent::Person(_, who), Referent::Trait(PersonTrait::Role(role))] => {
                let name = &self.setting.cast.names[who[0]];
                match roles.word_for(*role).filter(|_| roles.has_nouns()) {
                    Some(word) => format!("Is {name} {}?", with_article(&word.noun)),
                    None => format!(
                        "Does {name} {}?",
                        if *role == LYING { "lie" } else { "tell the truth" }
                    ),
                }
            }
            _ => format!("{} ({})?", capitalised(&typed[utterance.clause.span.clone()]), words(0)),
        })
    }

    /// Who has a role is always printed. Who did a deed is answered, and implies that just one did.
    fn add_who(&mut self, utterance: &Utterance) -> Result<()> {
        let mut binder = Binder::new(&mut self.setting, utterance);
        let referents = utterance
            .clause
            .slots
            .iter()
            .map(|slot| binder.slot(slot))
            .collect::<Result<Vec<_>>>()?;
        let is_of_some = referents
            .iter()
            .any(|it| matches!(it, Referent::Group(group) if group.len() < self.said.len()));
        match referents.last() {
            Some(Referent::Trait(PersonTrait::Deed(..))) if is_of_some => {
                return Err(Diagnostic::input("this asks about only some of the people")
                    .help("ask `Who did it?`"));
            }
            Some(&Referent::Trait(PersonTrait::Deed(deed, holds))) => {
                let words = &utterance.sentence.typed()[utterance.clause.span.clone()];
                self.is_single[deed] |= holds && !words.ends_with(" guilty");
                let question = capitalised(words) + "?";
                if !self.translation.who_questions.iter().any(|(known, ..)| *known == question) {
                    self.translation.who_questions.push((question, deed + 1, holds));
                }
                self.translation.sentences[utterance.number].label = "question";
            }
            Some(&Referent::Trait(spoke @ PersonTrait::SpokeTruly(_))) => {
                let everyone = self.setting.everyone()?;
                self.setting.has("p", &everyone, spoke)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn note_deeds(&mut self, utterance: &Utterance) -> Result<()> {
        let glossary = self.setting.glossary;
        let text = &utterance.sentence.words.text;
        let is_count = counts_doers(utterance, self.said.len());
        for node in utterance.slots.iter().flat_map(|slot| &*slot.nodes) {
            let NodeKind::Prose(Prose::Trait(
                word @ (TraitWord::Guilt(_)
                | TraitWord::Deed
                | TraitWord::Prize
                | TraitWord::Emptiness),
            )) = node.kind
            else {
                continue;
            };
            let written = &text[node.span()];
            let found = glossary.deeds.find(glossary.language, text, node).ok();
            let Some((deed, _)) = found.filter(|_| glossary.role_in_guilt(written).is_none())
            else {
                continue;
            };
            self.is_counted[deed] |= is_count;
            if word == TraitWord::Guilt(true)
                && written.starts_with("the ")
                && written != "the guilty"
            {
                self.is_single[deed] = true;
                let first = self.culprit.get_or_insert_with(|| written.into());
                if first != written {
                    let message =
                        format!("cannot tell whether {} is {}", quoted(written), quoted(first));
                    return Err(Diagnostic::input(message)
                        .spanning(node.span())
                        .help("use one word for both"));
                }
            }
            self.has_words_of_guilt |=
                matches!(word, TraitWord::Guilt(_)) && !written.ends_with("it");
        }
        Ok(())
    }

    /// A rule on how many of each person's statements are true takes the place of their remarks.
    fn add_mixture(&mut self, utterance: &Utterance) -> Result<()> {
        let number = |label| {
            number_in(utterance.sentence.text(utterance.clause.labelled(label)?.span.clone()))
        };
        let each_makes = number("n").zip(number("m")).map(|(truths, lies)| truths + lies);
        self.setting.needs_whole_cast = true;
        for person in 0..self.said.len() {
            let said = &self.said[person];
            if self.translation.errors.is_empty()
                && (said.is_empty() || each_makes.is_some_and(|it| it != said.len()))
            {
                let name = quoted(&self.setting.cast.names[person]);
                return Err(Diagnostic::input(format!(
                    "{name} does not make as many statements as this says"
                )));
            }
            let list = Vec::from_iter(said.iter().map(|(code, _)| code.text.as_str())).join(", ");
            let count =
                |sign| Referent::Number(Code::atom(format!("count(s in [{list}], {sign}s)")));
            let words = said.iter().map(|(_, words)| words.as_str());
            let caption =
                format!("{} {}", utterance.sentence.typed(), Vec::from_iter(words).join(" "));
            let meant = Binder::new(&mut self.setting, utterance)
                .meaning(&[("truths", count("")), ("lies", count("!"))])?;
            self.push(utterance.number, format!("given {}", meant.code()?), caption);
        }
        Ok(())
    }

    fn add_censuses(&mut self, number: usize, read: &ReadSentence) -> Result<()> {
        for clause in
            read.clauses.iter().filter(|clause: &&Clause| clause.kind == ClauseKind::Census)
        {
            let mut all = Code::atom(true);
            for (role, count) in
                census(self.setting.glossary, read.sentence, clause)?.into_iter().enumerate()
            {
                let has = self
                    .setting
                    .has("p", &[], PersonTrait::Role(role))
                    .map_err(|error| read.sentence.place(error))?;
                let counted = Code::atom(format!("count(p in people, {has})"));
                all = all.join(Op::And, counted.join(Op::Equal, Code::atom(count)));
            }
            self.push(number, format!("given {all}"), read.sentence.typed().into());
        }
        Ok(())
    }

    fn add_assumptions(&mut self) {
        let PuzzleSetting { glossary, cast, people, deeds, .. } = &self.setting;
        let translation = &mut *self.translation;
        if let Some(word) = glossary
            .roles
            .word_for(FREE)
            .filter(|word| glossary.roles.count() > FREE && !word.is_defined)
        {
            translation
                .assumptions
                .push(format!("{} may lie or tell the truth", with_article(&word.noun)));
        }
        for (at, (deed, name)) in glossary.deeds.all.iter().zip(deeds).enumerate() {
            let [_, predicate] = deed.predicates();
            if self.has_words_of_guilt && !deed.is_guilt() && !deed.is_prize() {
                translation.assumptions.push(format!("the guilty are those who {predicate}"));
            }
            if self.is_single[at] && !self.is_counted[at] {
                let who =
                    if cast.size() > MAX_NAMED { "them".into() } else { join(&cast.names, "and") };
                translation.rules.push(CaptionedLine {
                    text: format!("assume count(p in people, {name}[p]) == 1"),
                    caption: Caption::plain(format!("exactly one of {who} {predicate}")),
                });
            }
        }
        for (person, said) in
            self.said.iter().enumerate().filter(|_| self.setting.needs_spoke_truly)
        {
            if let [(truth, words)] = &said[..] {
                let spoke_truly = Code::atom(format!("{SPOKE_TRULY}[{}]", people[person]));
                translation.rules.push(CaptionedLine {
                    text: format!("given {}", spoke_truly.join(Op::Equal, truth.clone())),
                    caption: Caption::plain(format!(
                        "\"{} spoke truly\" means that this is true. {words}",
                        capitalised(&cast.names[person])
                    )),
                });
            }
        }
    }
}

/// In "Is it possible that A if B?", B could be supposed or be part of what is asked.
fn check_condition(question: &Utterance) -> Result<()> {
    let text = |span| question.sentence.text(span);
    let clause = question.clause;
    for slot in clause.of_rule(SlotRule::Statement) {
        let opening = text(clause.span.start..slot.span.start);
        let words = text(slot.span.clone());
        let is_open = !opening.is_empty() && !opening.contains('"') && !words.starts_with('(');
        if is_open && words.contains(" if ") && !words.contains("only if") {
            let error =
                Diagnostic::input("this `if` could be supposed, or be part of what is asked");
            return Err(error
                .spanning(slot.span.clone())
                .help("put a comma before `if` to suppose it, or brackets round the statement"));
        }
    }
    Ok(())
}

/// Adds to the words for a question what its sentence supposes, since the answer holds only then.
fn with_suppositions(question: String, read: &ReadSentence) -> String {
    let premises = read.clauses.iter().filter(|clause| clause.is_premise());
    let supposed = Vec::from_iter(premises.map(|it| &read.sentence.typed()[it.span.clone()]));
    if supposed.is_empty() {
        return question;
    }
    let (words, mark) = question.split_at(question.len() - 1);
    format!("{words}, given that {}{mark}", supposed.join(" and "))
}

/// Without quotes, a statement after a comma, "but" or ", and" could be the narrator's.
fn check_reported(utterance: &Utterance) -> Result<()> {
    let clause = utterance.clause;
    let Some(slot) =
        clause.of_rule(SlotRule::Statement).next().filter(|_| clause.labelled("by").is_some())
    else {
        return Ok(());
    };
    let text = |span| utterance.sentence.text(span);
    let is_reported = !text(clause.span.start..slot.span.start).contains(['"', ':']);
    let is_added =
        |words: &str| match words.strip_prefix(", ").and_then(|rest| rest.split(' ').next()) {
            Some("but") => !words.starts_with(", but not "),
            Some("or" | "if" | "iff" | "unless" | "not") => false,
            None => words.starts_with(" but ") && !words.starts_with(" but not "),
            Some(first) => first == "and" || !words.contains(" and ") && !words.contains(" or "),
        };
    let tail = slot
        .nodes
        .last()
        .map(|node| node.span())
        .filter(|span| is_reported && is_added(text(span.clone())));
    tail.map_or(Ok(()), |span| {
        let error =
            Diagnostic::input("this could be the speaker's or the narrator's").spanning(span);
        Err(error.help("put the remark in quotes"))
    })
}
