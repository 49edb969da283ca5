//! Loads `sentences.toml`: the templates of each kind of sentence, and the phrases that they share.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use toml::Spanned;

use super::slot_type::SlotType;
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::{Expr, ExprKind};
use crate::liars::language::{Operands, SlotRule, Type};
use crate::liars::term::{GameResolver, Sort};
use crate::liars::words::plural;
use crate::template::{
    Lexicon, PhraseBook, TemplateId, TemplateText, WordPattern, within_template,
};

const ROOT: &str = "sentence";
const QUESTION_MOODS: [&str; 4] = ["possible", "certain", "least", "greatest"];

/// What a clause does. `sentences.toml` describes each.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum ClauseKind {
    Remark,
    Fact,
    Doubtful,
    Mixture,
    Question,
    Who,
    Request,
    Options,
    Asking,
    Cast,
    Present,
    Census,
    Place,
    Definition,
    Contents,
    Circle,
    Line,
    Order,
    Series,
    Heading,
    Title,
    Label,
    Prompt,
    Roles,
    Scenery,
    Instruction,
}

/// The names of the kinds. The first few have meanings, and a table each.
const KINDS: [(&str, ClauseKind); 26] = [
    ("remark", ClauseKind::Remark),
    ("fact", ClauseKind::Fact),
    ("doubtful", ClauseKind::Doubtful),
    ("mixture", ClauseKind::Mixture),
    ("question", ClauseKind::Question),
    ("who", ClauseKind::Who),
    ("request", ClauseKind::Request),
    ("options", ClauseKind::Options),
    ("asking", ClauseKind::Asking),
    ("cast", ClauseKind::Cast),
    ("present", ClauseKind::Present),
    ("census", ClauseKind::Census),
    ("place", ClauseKind::Place),
    ("definition", ClauseKind::Definition),
    ("contents", ClauseKind::Contents),
    ("circle", ClauseKind::Circle),
    ("line", ClauseKind::Line),
    ("order", ClauseKind::Order),
    ("series", ClauseKind::Series),
    ("heading", ClauseKind::Heading),
    ("title", ClauseKind::Title),
    ("label", ClauseKind::Label),
    ("prompt", ClauseKind::Prompt),
    ("roles", ClauseKind::Roles),
    ("scenery", ClauseKind::Scenery),
    ("instruction", ClauseKind::Instruction),
];

type TemplateTable = BTreeMap<TemplateText, TemplateText>;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SentencesFile {
    names: Vec<String>,
    verbs: Vec<String>,
    examples: Vec<String>,
    roles: KnownRoleWords,
    remark: TemplateTable,
    fact: TemplateTable,
    doubtful: TemplateTable,
    mixture: TemplateTable,
    question: TemplateTable,
    kinds: BTreeMap<Spanned<ClauseKind>, Vec<TemplateText>>,
    phrases: BTreeMap<TemplateText, TemplateText>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KnownRoleWords {
    pub truthful: Vec<String>,
    pub lying: Vec<String>,
    pub free: Vec<String>,
}

pub struct Templates {
    /// The kinds, in their order, and then the other phrases.
    pub book: PhraseBook<SlotType>,
    pub meanings: FxHashMap<TemplateId, TemplateMeaning>,
    pub root: usize,
    pub lexicon: Lexicon,
    pub roles: KnownRoleWords,
    /// The forms of each irregular verb, with spaces between.
    pub verbs: Vec<String>,
    pub examples: Vec<String>,
}

pub struct TemplateMeaning {
    pub text: String,
    /// One of [`QUESTION_MOODS`], which stands round the expression.
    pub mood: Option<String>,
    pub expr: Expr,
    pub needs_two_roles: bool,
}

impl ClauseKind {
    pub fn name(self) -> &'static str {
        KINDS[self as usize].0
    }

    pub fn of_phrase(phrase: usize) -> Option<Self> {
        KINDS.get(phrase).map(|&(_, kind)| kind)
    }

    fn has_meaning(self) -> bool {
        self <= Self::Question
    }

    /// The operands that its meanings have beside their slots.
    fn own_operands(self) -> &'static [(&'static str, Type)] {
        if self == Self::Mixture {
            &[("truths", Type::Number), ("lies", Type::Number)]
        } else if self == Self::Question {
            &[("asked", Type::Statement)]
        } else {
            &[]
        }
    }
}

impl Templates {
    pub fn load(source: &Source, grammar: &str) -> Result<Self> {
        let file: SentencesFile = source.parse_toml()?;
        let own_names = file.phrases.keys().map(|name| name.get_ref().as_str());
        let names: Vec<_> = KINDS.iter().map(|&(name, _)| name).chain(own_names).collect();
        let root = names.iter().position(|&name| name == ROOT).ok_or_else(|| {
            source.error(0..0, format!("there is no phrase `{ROOT}`, from which reading starts"))
        })?;
        let mut lexicon = Lexicon::default();
        let mut book = PhraseBook::new(names.len(), KINDS.len());
        let mut meanings = vec![];
        for (phrase, text, meaning) in file.entries(source)? {
            for id in book.add(source, phrase, text, &names, &mut lexicon)? {
                meanings.extend(meaning.map(|meaning| (id, meaning)));
            }
        }
        book.index(source)?;
        let roles = &file.roles;
        for word in roles.truthful.iter().chain(&roles.lying).chain(&roles.free) {
            lexicon.add(word).is_in_grammar = true;
            lexicon.add(&plural(word)).is_in_grammar = true;
        }
        lexicon.add_grammar(grammar);
        for name in &file.names {
            lexicon.add(name).may_be_name = true;
        }
        let mut templates = Self {
            book,
            meanings: FxHashMap::default(),
            root,
            lexicon,
            roles: KnownRoleWords::default(),
            verbs: vec![],
            examples: vec![],
        };
        templates.check_slots(source)?;
        for (id, text) in meanings {
            let pattern = &templates.book.template(id).pattern;
            let meaning = templates.meaning(KINDS[id.0].1, pattern, text.get_ref());
            let meaning = meaning.map_err(|error| within_template(source, text, error))?;
            templates.meanings.insert(id, meaning);
        }
        Ok(Self { roles: file.roles, verbs: file.verbs, examples: file.examples, ..templates })
    }

    /// The slots of a pattern, but for those within a kind, which are that clause's own.
    fn add_slots<'a>(
        &'a self,
        pattern: &'a WordPattern<SlotType>,
        slots: &mut Vec<(&'a str, SlotType)>,
    ) {
        if let WordPattern::Slot { label, slot } = pattern {
            slots.push((label, *slot));
        } else if let &WordPattern::Phrase(phrase) = pattern
            && ClauseKind::of_phrase(phrase).is_none()
        {
            for template in &self.book.phrases[phrase].templates {
                self.add_slots(&template.pattern, slots);
            }
        } else if !matches!(pattern, WordPattern::Lookahead { .. }) {
            pattern.parts().iter().for_each(|part| self.add_slots(part, slots));
        }
    }

    /// Refuses a slot whose text nothing would heed.
    fn check_slots(&self, source: &Source) -> Result<()> {
        let without_meaning = self.book.phrases.iter().enumerate().filter(|&(number, _)| {
            number == self.root
                || ClauseKind::of_phrase(number).is_some_and(|kind| !kind.has_meaning())
        });
        for (number, phrase) in without_meaning {
            for template in &phrase.templates {
                let mut slots = vec![];
                self.add_slots(&template.pattern, &mut slots);
                let is_lost = |&(_, slot): &(&str, SlotType)| {
                    slot.operand() == Some(Type::Statement)
                        || number == self.root && slot != SlotType::Grammar(SlotRule::Says)
                };
                if slots.iter().any(is_lost) {
                    let message = "what a slot of this template holds would be passed over";
                    let help = "write `<fact>`, `<remark>` or another kind in its place";
                    return Err(source.error(template.text.span(), message).help(help));
                }
            }
        }
        Ok(())
    }

    fn meaning(
        &self,
        kind: ClauseKind,
        pattern: &WordPattern<SlotType>,
        text: &str,
    ) -> Result<TemplateMeaning> {
        let mut slots = vec![];
        self.add_slots(pattern, &mut slots);
        let operands = slots.iter().filter_map(|&(label, slot)| Some((label, slot.operand()?)));
        let operands = operands.chain(kind.own_operands().iter().copied());
        let takes: Vec<_> = operands.map(|(label, kind)| (label.to_owned(), kind)).collect();

        let (mut mood, mut expr) = (None, Expr::parse(text)?);
        if let ExprKind::Call(function, inner) = &expr.kind
            && let [inner] = &inner[..]
            && kind == ClauseKind::Question
            && QUESTION_MOODS.contains(&function.as_str())
        {
            (mood, expr) = (Some(function.clone()), inner.clone());
        }
        let operands = Operands(&takes);
        let mut resolver = GameResolver::new(&operands, text, 0);
        if kind != ClauseKind::Question || resolver.term(&expr)?.1 != Sort::Number {
            resolver.of_sort(&expr, Sort::Truth)?;
        }
        let is_statement = |(_, kind): &&(String, Type)| *kind == Type::Statement;
        let mut statements =
            takes[..takes.len() - kind.own_operands().len()].iter().filter(is_statement);
        if let Some((label, _)) = statements.find(|(label, _)| !expr.names(label)) {
            let message = format!("this meaning passes over the statement {}", quoted(label));
            return Err(Diagnostic::usage(message));
        }
        let needs_two_roles = resolver.needs_two_roles;
        Ok(TemplateMeaning { text: text.into(), mood, expr, needs_two_roles })
    }
}

impl SentencesFile {
    /// Each template, with the number of its phrase and with its meaning.
    fn entries(
        &self,
        source: &Source,
    ) -> Result<Vec<(usize, &TemplateText, Option<&TemplateText>)>> {
        let mut entries = vec![];
        let tables = [&self.remark, &self.fact, &self.doubtful, &self.mixture, &self.question];
        for (phrase, table) in tables.into_iter().enumerate() {
            entries.extend(table.iter().map(|(text, meaning)| (phrase, text, Some(meaning))));
        }
        for (kind, texts) in &self.kinds {
            if kind.get_ref().has_meaning() {
                let name = kind.get_ref().name();
                let message = format!("these need meanings, and so stand in the table `[{name}]`");
                return Err(source.error(kind.span(), message));
            }
            entries.extend(texts.iter().map(|text| (*kind.get_ref() as usize, text, None)));
        }
        for (phrase, (name, text)) in (KINDS.len()..).zip(&self.phrases) {
            if KINDS.iter().any(|(kind, _)| kind == name.get_ref()) {
                return Err(source.error(name.span(), "a kind has this name already"));
            }
            entries.push((phrase, text, None));
        }
        Ok(entries)
    }
}
