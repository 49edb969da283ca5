//! Loads `constraints.toml`, and gives what a sentence may claim by its templates.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::form_slots::{FormSlot, FormSlots, KnownWords};
use super::notation::{Math, Symbol, list};
use crate::diagnostic::{Result, Source};
use crate::expr::{Expr, ExprKind};
use crate::template::{
    MatchEvent, Matcher, PhraseBook, TemplateId, TemplateText, too_many_parts, within_template,
};

/// Only so many ways to match a sentence are looked at.
const MAX_MATCHES: usize = 200;

pub static FORMS: LazyLock<Forms> = LazyLock::new(|| {
    let source = Source::new("constraints.toml", include_str!("../../grammar/constraints.toml"));
    Forms::load(&source).unwrap_or_else(|error| panic!("{}", error.render()))
});

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct FormsFile {
    plain: String,
    loaded: String,
    kinds: BTreeMap<String, BTreeMap<TemplateText, TemplateText>>,
    phrases: BTreeMap<String, TemplateText>,
}

pub struct Forms {
    /// Those of the kinds, and then of the other phrases.
    names: Vec<String>,
    book: PhraseBook<FormSlot>,
    meanings: FxHashMap<TemplateId, Expr>,
    vocabulary: KnownWords,
}

/// What the slots and the inner kinds of a template hold, each with its name.
type Fillings<'a> = Vec<(&'a str, Math)>;

impl Forms {
    fn load(source: &Source) -> Result<Self> {
        let file: FormsFile = source.parse_toml()?;
        let names: Vec<_> = file.kinds.keys().chain(file.phrases.keys()).map(|it| &**it).collect();
        let mut book = PhraseBook::new(names.len(), file.kinds.len());
        let mut vocabulary = KnownWords::new(&file.plain, &file.loaded);
        let mut meanings = FxHashMap::default();
        for (kind, table) in file.kinds.values().enumerate() {
            // Of two readings, the one by the earlier template is tried first.
            let mut entries = Vec::from_iter(table);
            entries.sort_by_key(|(text, _)| text.span().start);
            for (text, meaning) in entries {
                let expr = Expr::parse(meaning.get_ref())
                    .map_err(|error| within_template(source, meaning, error))?;
                let ids = book.add(source, kind, text, &names, &mut vocabulary.lexicon)?;
                meanings.extend(ids.into_iter().map(|id| (id, expr.clone())));
            }
        }
        for (phrase, text) in (file.kinds.len()..).zip(file.phrases.values()) {
            book.add(source, phrase, text, &names, &mut vocabulary.lexicon)?;
        }
        book.index(source)?;
        Ok(Self {
            names: names.into_iter().map(String::from).collect(),
            book,
            meanings,
            vocabulary,
        })
    }

    fn phrase(&self, name: &str) -> usize {
        self.names.iter().position(|it| it == name).expect("the file has this phrase")
    }

    /// The meaning of each way in which a kind accounts for every word of the text.
    pub fn readings(&self, kind: &str, text: &str) -> Vec<Math> {
        let tokens = self.vocabulary.tokens(text);
        let slots = FormSlots::new(&self.vocabulary, text, &tokens);
        let mut readings = vec![];
        let mut matches = 0..MAX_MATCHES;
        // Each reading accounts for every word, so those found before a limit is reached stand.
        let _ = Matcher::new(&self.book, &tokens, slots).whole(self.phrase(kind), |events| {
            readings.extend(self.meaning(events).filter(|it| !readings.contains(it)));
            matches.next().map(drop).ok_or_else(too_many_parts)
        });
        readings
    }

    /// Whether the text has one of these marks anywhere.
    pub fn has_mark(&self, marks: &[&str], text: &str) -> bool {
        let tokens = self.vocabulary.tokens(text);
        let slots = FormSlots::new(&self.vocabulary, text, &tokens);
        let mut matcher = Matcher::new(&self.book, &tokens, slots);
        let mut is_found = false;
        for mark in marks {
            matcher.anywhere(self.phrase(mark), |_, _| is_found = true);
        }
        is_found
    }

    /// The meanings of the parts of a text that can be read, the longest from each place first.
    pub fn fragments(&self, text: &str) -> Vec<Math> {
        let tokens = self.vocabulary.tokens(text);
        let slots = FormSlots::new(&self.vocabulary, text, &tokens);
        let mut found = vec![];
        Matcher::new(&self.book, &tokens, slots).anywhere(
            self.phrase("fragment"),
            |events, span| {
                found.extend(self.meaning(events).map(|meaning| (span, meaning)));
            },
        );
        found.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
        // What starts within a formula is only a piece of it.
        let is_whole = |start: usize| {
            let before = text[..tokens[start].span.start].trim_end();
            !before.ends_with(|it| "+-*/^_{|≤<≥>≠=".contains(it))
        };
        found.into_iter().filter(|(span, _)| is_whole(span.start)).map(|(_, it)| it).collect()
    }

    fn meaning(&self, events: &[MatchEvent<FormSlots>]) -> Option<Math> {
        let mut open: Vec<(TemplateId, Fillings)> = vec![];
        for event in events {
            match event {
                MatchEvent::Open { template, .. } => open.push((*template, vec![])),
                MatchEvent::Slot { label, filling, .. } => {
                    open.last_mut()?.1.extend(filling.clone().map(|it| (&***label, it)));
                }
                MatchEvent::Close { .. } => {
                    let (template, fillings) = open.pop()?;
                    let expr = &self.meanings[&template];
                    // What a meaning does not name would be passed over.
                    fillings.iter().all(|(name, _)| expr.names(name)).then_some(())?;
                    let value = single(filled(expr, &fillings)?);
                    let Some((_, outer)) = open.last_mut() else { return Some(value) };
                    outer.push((&self.names[template.0], value));
                }
            }
        }
        None
    }
}

fn single(mut values: Vec<Math>) -> Math {
    if values.len() == 1 { values.remove(0) } else { list(values) }
}

/// A meaning with its names filled in. A name stands for as many values as the match gave it.
fn filled(expr: &Expr, fillings: &Fillings) -> Option<Vec<Math>> {
    let one = |expr: &Expr| filled(expr, fillings).map(single);
    Some(vec![match &expr.kind {
        ExprKind::Number { digits, .. } => Math::Number(*digits),
        ExprKind::String(text) => Math::Text(text.clone()),
        ExprKind::Name(name, _) if ["it", "them", "v"].contains(&&**name) => {
            Math::Name(Symbol::plain(if name == "v" { "ν" } else { name }))
        }
        ExprKind::Name(name, _) => {
            let own = fillings.iter().filter(|(label, _)| label == name);
            return Some(own.map(|(_, value)| value.clone()).collect());
        }
        ExprKind::Call(name, arguments) => {
            let arguments = arguments.iter().map(|it| filled(it, fillings));
            let arguments = arguments.collect::<Option<Vec<_>>>()?.concat();
            if name == "list" { list(arguments) } else { Math::call(name, arguments) }
        }
        ExprKind::Not(inner) => Math::call("not", [one(inner)?]),
        ExprKind::Binary(op, left, right) => Math::binary(*op, one(left)?, one(right)?),
        ExprKind::Fold(_) => return None,
    }])
}
