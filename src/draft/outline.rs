//! What the prose says comes in the input, in order. The search follows it as far as the samples agree.

use super::format::{Declaration, DraftField};
use super::hints::{Hint, Noun};
use super::notation::{Math, Symbol, span};
use super::sentence::StatedSentence;
use super::stated_formula::StatedFormula;
use super::statement::Statement;

/// A sentence with one of these may say what a line holds.
const SIGNS_OF_A_LINE: [&str; 6] = ["line", " row", "contain", "follow", "consist", "given"];
/// After one of these, a line goes on. Other nouns after its first only explain.
const LINKS: [&str; 3] = ["and", "by", "then"];
/// The names after one of these are on a line.
const VERBS: [&str; 3] = ["contain", "contains", "containing"];
/// More values than this with no names are a row.
const MAX_UNNAMED: i128 = 8;

pub enum Cue {
    /// A count of the lines that follow.
    Lines(Math),
    Value(DraftField),
    /// A row of values, with its length if the statement gives that.
    Row(DraftField, Option<Math>),
}

impl Cue {
    pub fn field(&self) -> Option<&DraftField> {
        match self {
            Self::Lines(_) => None,
            Self::Value(field) | Self::Row(field, _) => Some(field),
        }
    }

    pub fn count(&self) -> Option<&Math> {
        match self {
            Self::Lines(count) => Some(count),
            Self::Row(_, count) => count.as_ref(),
            Self::Value(_) => None,
        }
    }

    pub fn declared(&self) -> Option<Declaration> {
        self.field()?.declared
    }
}

pub fn outline(statement: &Statement) -> Vec<Cue> {
    let hints = statement.sentences.iter().flat_map(|sentence| &sentence.hints);
    let bounded: Vec<_> = hints.flat_map(Hint::names).map(|it| &*it.name).collect();
    let mut cues = vec![];
    for (number, sentence) in statement.sentences.iter().enumerate() {
        let is_form = statement
            .forms
            .iter()
            .any(|it| it.is_first && it.has_plain_tag() && it.sentence == Some(number));
        if !is_form {
            let first = cues.len();
            Outliner { bounded: &bounded, number, sentence, cues: &mut cues, first }.read();
        }
        // A number alone at the start counts the test cases.
        if let [Cue::Value(count)] = &cues[..]
            && statement.has_cases
            && !count.name.is_empty()
        {
            let symbol = Symbol { name: count.name.clone(), subscript: String::new() };
            cues.push(Cue::Lines(StatedFormula::Name(symbol)));
        }
    }
    cues
}

struct Outliner<'a> {
    /// The names in all the statement's limits.
    bounded: &'a [&'a str],
    number: usize,
    sentence: &'a StatedSentence,
    cues: &'a mut Vec<Cue>,
    /// The first cue of this sentence.
    first: usize,
}

impl<'a> Outliner<'a> {
    fn read(&mut self) {
        let hints = &self.sentence.hints;
        let mut quantity = None;
        for (at, hint) in hints.iter().enumerate() {
            if let Hint::Quantity(amount) = hint {
                quantity = Some((at, amount));
            } else if let Hint::Noun { kind, is_plural, .. } = *hint {
                let (start, amount) = quantity.take().unzip();
                self.noun(at, kind, is_plural, amount, start.unwrap_or(at));
            } else if let Some(symbol) = self.variable(hint).filter(|it| self.is_new(it))
                && self.tells_of_a_line()
            {
                self.bare_name(at, &symbol);
            }
        }
    }

    /// Reads a noun of the sentence. The words that belong to the noun begin at `start`.
    fn noun(
        &mut self,
        at: usize,
        kind: Noun,
        is_plural: bool,
        amount: Option<&Math>,
        start: usize,
    ) {
        let follows = |words| start > 0 && self.sentence.hints[start - 1].is_word(words);
        if kind == Noun::Line {
            let is_repeated =
                matches!(self.cues.last(), Some(Cue::Lines(it)) if Some(it) == amount);
            // "Consists of two lines" tells of two different ones.
            let is_alike = |it: &&Math| it.constant().is_none() || !follows(&["of"]);
            let count = amount.filter(is_alike).filter(|_| !is_repeated);
            return self.cues.extend(count.cloned().map(Cue::Lines));
        }
        let is_first = self.cues[self.first..].iter().all(|cue| cue.field().is_none());
        let is_expected = self.tells_of_a_line()
            && (is_first || follows(&LINKS))
            && !follows(&["these", "those"])
            && kind != Noun::Thing;
        let is_named = self.run(at + 1).first().is_some_and(|it| is_plural || self.is_new(it));
        let signs = [is_expected, is_named, amount.is_some()];
        if signs.into_iter().filter(|&it| it).count() >= 2 {
            self.declare(at, kind, is_plural, amount);
        }
    }

    /// The values or the row that the noun at this place stands for.
    fn declare(&mut self, at: usize, kind: Noun, is_plural: bool, amount: Option<&Math>) {
        let declared = Declaration { sentence: self.number, phrase: at, noun: Some(kind) };
        let mut names = self.run(at + 1);
        let is_letter = kind == Noun::Letter;
        let width = amount.map_or(Some(names.len() as i128), StatedFormula::constant);
        let width = width.filter(|it| (0..=MAX_UNNAMED.max(names.len() as i128)).contains(it));
        let has_dots = self.ellipsis(at + 1).is_some();
        match width {
            Some(width) if !(has_dots || is_letter && is_plural && names.is_empty()) => {
                for name in self.later_names(at) {
                    names.extend(
                        (!names.iter().any(|it| it.own_name() == name.own_name())).then_some(name),
                    );
                }
                let fields = (0..width as usize).map(|place| field(names.get(place), declared));
                self.cues.extend(fields.map(Cue::Value));
            }
            Some(_) | None => {
                names.extend(self.later_names(at).into_iter().filter(Symbol::has_subscript));
                self.row(at + 1, names.first(), amount.cloned(), declared);
            }
        }
    }

    /// A name with no noun counts if it starts an ellipsis, is contained in a line, or has a limit in this sentence.
    fn bare_name(&mut self, at: usize, symbol: &Symbol) {
        let hints = &self.sentence.hints;
        let declared = Declaration { sentence: self.number, phrase: at, noun: None };
        let mut limited = hints.iter().flat_map(Hint::names).map(Symbol::indexed);
        let is_object = hints[..at]
            .iter()
            .rposition(|it| it.is_word(&VERBS))
            .is_some_and(|verb| self.run(verb + 1).contains(symbol));
        let is_limited = limited.any(|it| it.own_name() == symbol.own_name());
        if self.ellipsis(at).is_some() {
            self.row(at, Some(symbol), None, declared);
        } else if (is_object || is_limited) && !symbol.is_index() {
            self.cues.push(Cue::Value(field(Some(symbol), declared)));
        }
    }

    fn row(
        &mut self,
        at: usize,
        name: Option<&Symbol>,
        count: Option<Math>,
        declared: Declaration,
    ) {
        let ends =
            self.ellipsis(at).and_then(|[first, last]| span(&first.subscript, &last.subscript));
        let (first_index, written) = ends.unzip();
        let name = name.map(|it| it.name.clone()).unwrap_or_default();
        let field =
            DraftField { first_index, declared: Some(declared), ..DraftField::named(&name) };
        self.cues.push(Cue::Row(field, count.or(written)));
    }

    /// The first and the last of `a_1, a_2, …, a_n`, if that starts here.
    fn ellipsis(&self, at: usize) -> Option<[&'a Symbol; 2]> {
        let hints = &self.sentence.hints[at..];
        let first = hints.first()?.symbol().filter(|it| it.has_subscript())?;
        let is_item = |it: &&Hint| it.symbol().is_some_and(|it| it.name == first.name);
        match &hints[hints.iter().take_while(is_item).count()..] {
            [Hint::Dots, Hint::Symbol(last), ..] => Some([first, last]),
            _ => None,
        }
    }

    /// The names that come in a row from here, with only their limits between them.
    fn run(&self, at: usize) -> Vec<Symbol> {
        let mut names = vec![];
        for hint in &self.sentence.hints[at..] {
            match self.variable(hint) {
                Some(name) if names.contains(&name) => break,
                Some(name) => names.push(name),
                None if matches!(hint, Hint::Limit(_)) || hint.is_word(&["and"]) => {}
                None => break,
            }
        }
        names
    }

    /// The names in the rest of the sentence that have a limit or a subscript, and are new or come
    /// with their limits again.
    fn later_names(&self, at: usize) -> Vec<Symbol> {
        let hints = self.sentence.hints[at..].iter();
        let symbols = hints.flat_map(|it| it.names().into_iter().chain(it.symbol()));
        let is_wanted = |it: &&Symbol| it.has_subscript() || self.bounded.contains(&&*it.name);
        let symbols = symbols.filter(is_wanted).map(Symbol::indexed);
        let is_introduced = |name: &Symbol| {
            let mut pairs = self.sentence.hints[at..].windows(2);
            pairs.any(|pair| pair[0].symbol() == Some(name) && pair[1].names().contains(&name))
        };
        symbols.filter(|it| (self.is_new(it) || is_introduced(it)) && !it.is_index()).collect()
    }

    /// The symbol, unless it is a word of the language.
    fn variable(&self, hint: &Hint) -> Option<Symbol> {
        let symbol = hint.symbol()?;
        let is_letter = symbol.name.trim_end_matches('\'').chars().count() == 1;
        (is_letter || symbol.has_subscript() || self.bounded.contains(&&*symbol.name))
            .then(|| symbol.indexed())
    }

    fn is_new(&self, symbol: &Symbol) -> bool {
        !self.cues.iter().any(|cue| match cue {
            Cue::Lines(_) => false,
            Cue::Value(field) => field.name == symbol.own_name(),
            Cue::Row(field, _) => field.name == symbol.name,
        })
    }

    fn tells_of_a_line(&self) -> bool {
        SIGNS_OF_A_LINE.iter().any(|sign| self.sentence.text.contains(sign))
    }
}

fn field(name: Option<&Symbol>, declared: Declaration) -> DraftField {
    let name = name.map(Symbol::own_name).unwrap_or_default();
    DraftField { declared: Some(declared), ..DraftField::named(&name) }
}
