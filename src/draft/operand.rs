//! A claim whose names are resolved: each is an item of a field, or a variable such as `i`.

use super::field_glossary::FieldGlossary;
use super::format::{DraftFieldId, FieldFormula, FieldReference};
use super::notation::{Math, Symbol, parse_amount};
use super::record_layout::RecordLayout;
use super::stated_formula::StatedFormula;

/// Variables that no statement is likely to use: for any item of a list, for any line of a repeat,
/// and for each axis along which members are counted.
pub const ANY_ITEM: &str = "ι";
const ANY_LINE: &str = "ϱ";
pub const MEMBERS: [&str; 3] = ["ϰ", "ϖ", "ϑ"];

pub type FieldClaim = StatedFormula<ClaimOperand>;

#[derive(Clone, Debug, PartialEq)]
pub enum ClaimOperand {
    Item(FieldItem),
    Variable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldItem {
    pub field: DraftFieldId,
    /// From the outermost axis. With none, it is each value of the field.
    pub subscripts: Vec<FieldClaim>,
}

impl FieldClaim {
    pub fn variable(name: &str) -> Self {
        Self::Name(ClaimOperand::Variable(name.into()))
    }

    pub fn as_item(&self) -> Option<&FieldItem> {
        if let ClaimOperand::Item(item) = self.name()? { Some(item) } else { None }
    }

    pub fn as_variable(&self) -> Option<&str> {
        if let ClaimOperand::Variable(name) = self.name()? { Some(name) } else { None }
    }

    /// Its items, with those in their subscripts.
    pub fn items(&self) -> Vec<&FieldItem> {
        let inner =
            self.as_item().map_or_else(|| self.parts(), |it| it.subscripts.iter().collect());
        self.as_item().into_iter().chain(inner.into_iter().flat_map(Self::items)).collect()
    }

    pub fn variables(&self) -> Vec<&str> {
        let inner =
            self.as_item().map_or_else(|| self.parts(), |it| it.subscripts.iter().collect());
        self.as_variable().into_iter().chain(inner.into_iter().flat_map(Self::variables)).collect()
    }

    /// Whether a premise is about a variable itself, as `i < n` is, and so picks out items.
    pub fn is_range(&self) -> bool {
        self.names().iter().any(|it| matches!(it, ClaimOperand::Variable(_)))
    }

    /// The string whose length it is.
    pub fn length_of(&self) -> Option<&FieldItem> {
        if let ("length", [string]) = self.as_call()? { string.as_item() } else { None }
    }
}

impl FieldItem {
    /// Whether it stands for every value, and not only for some, such as the first or the diagonal.
    pub fn is_general(&self) -> bool {
        let is_new = |(at, it): (usize, &FieldClaim)| {
            it.as_variable().is_some() && !self.subscripts[..at].contains(it)
        };
        self.subscripts.iter().enumerate().all(is_new)
    }
}

/// The claim with each name resolved. `counters` are the letters that stand in its sentence's subscripts.
pub fn resolved(glossary: FieldGlossary, claim: &Math, counters: &[char]) -> Option<FieldClaim> {
    let layout = glossary.layout;
    let inner = |part: &Math| resolved(glossary, part, counters);
    if let Math::Bars(part) = claim {
        let part = inner(part)?;
        let is_string = part.as_item().is_some_and(|it| layout.is_string(it.field));
        return Some(if is_string {
            FieldClaim::call("length", [part])
        } else {
            FieldClaim::Bars(part.into())
        });
    }
    match claim.as_call() {
        Some(("span", [Math::Bars(first), Math::Bars(last)])) => {
            inner(&Math::Bars(Math::call("span", [*first.clone(), *last.clone()]).into()))
        }
        Some(("span", [first, last])) if first.name().is_some_and(Symbol::has_subscript) => {
            whole_list(layout, inner(first)?.as_item()?, inner(last)?.as_item()?)
        }
        Some(("member", [of])) => {
            let FieldItem { field, mut subscripts } = inner(of)?.as_item()?.clone();
            let rank = layout.axes_to_characters(field).len();
            if of.as_call().is_some_and(|it| it.0 == "span") {
                subscripts.pop();
            }
            let open = rank.checked_sub(subscripts.len()).filter(|&open| open > 0)?;
            subscripts.extend(MEMBERS.get(..open)?.iter().map(|it| FieldClaim::variable(it)));
            Some(FieldClaim::Name(ClaimOperand::Item(FieldItem { field, subscripts })))
        }
        Some(_) | None => claim.mapped(|symbol| named(glossary, symbol, counters), inner),
    }
}

fn named(glossary: FieldGlossary, symbol: &Symbol, counters: &[char]) -> Option<FieldClaim> {
    let layout = glossary.layout;
    let is_letter =
        symbol.name.trim_end_matches('\'').chars().count() == 1 && !symbol.has_subscript();
    let is_counter = is_letter && symbol.name.starts_with(counters);
    let field = glossary.field(symbol).filter(|&id| !is_counter || layout.axes(id).is_empty());
    let Some(field) = field else {
        let factor = |name: &str| {
            let is_single = |&id: &DraftFieldId| layout.axes(id).is_empty();
            let field = glossary.field(&Symbol::plain(name)).filter(is_single)?;
            Some(FieldClaim::Name(ClaimOperand::Item(FieldItem { field, subscripts: vec![] })))
        };
        let product = || symbol.product(factor).filter(|_| !symbol.has_subscript());
        return if is_letter { Some(FieldClaim::variable(&symbol.name)) } else { product() };
    };
    let own = &layout.format.fields[field].symbol;
    let symbol = if *own == symbol.name { symbol.clone() } else { symbol.indexed() };
    let axes = layout.axes(field).len();
    let is_in_name = *own != symbol.name && symbol.field().is_none();
    let texts = if is_in_name { vec![] } else { subscripts(&symbol.subscript, axes) };
    let part = |text: &&str| resolved(glossary, &parse_amount(text)?, counters);
    let mut subscripts: Vec<_> = texts.iter().map(part).collect::<Option<_>>()?;
    // Within a line, only the place on the line is written.
    if subscripts.len() == 1 && axes == 2 && !layout.characters.contains(&field) {
        subscripts.insert(0, FieldClaim::variable(ANY_LINE));
    }
    // A value of a test case may be written with the number of the case.
    if axes == 0 && !layout.is_word(field) && layout.places[field].repeat.is_some() {
        subscripts.retain(|it| it.as_variable().is_none());
    }
    let fits = subscripts.len() <= layout.axes_to_characters(field).len();
    fits.then_some(FieldClaim::Name(ClaimOperand::Item(FieldItem { field, subscripts })))
}

/// The parts of a subscript. Those of a grid may have no comma between them, as in `a_{ij}`.
fn subscripts(text: &str, axes: usize) -> Vec<&str> {
    let text = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text);
    if axes == 2 && text.len() == 2 && text.is_ascii() {
        return vec![&text[..1], &text[1..]];
    }
    text.split(',').filter(|it| !it.is_empty()).collect()
}

/// Any item of the list that runs from `first` to `last`, if that is a whole list.
fn whole_list(layout: &RecordLayout, first: &FieldItem, last: &FieldItem) -> Option<FieldClaim> {
    (first.field == last.field && first.subscripts.len() == last.subscripts.len()).then_some(())?;
    let axes = layout.axes_to_characters(first.field);
    let mut subscripts = vec![];
    for ((start, end), axis) in first.subscripts.iter().zip(&last.subscripts).zip(axes) {
        let is_whole = start.constant() == Some(axis.first)
            && are_equal(end, &axis.count.plus(axis.first - 1));
        let any =
            if subscripts.contains(&FieldClaim::variable(ANY_ITEM)) { ANY_LINE } else { ANY_ITEM };
        subscripts.push(if is_whole {
            FieldClaim::variable(any)
        } else {
            (start == end).then(|| start.clone())?
        });
    }
    (subscripts != first.subscripts).then_some(FieldClaim::Name(ClaimOperand::Item(FieldItem {
        field: first.field,
        subscripts,
    })))
}

/// Two sets of large, unrelated values for the fields. Formulas that agree in both are taken to be the same.
pub const TRIALS: [i128; 2] = [1, -1];

pub fn trial_value(trial: i128, reference: FieldReference) -> Option<i128> {
    let id = reference.field()? as i128;
    let own = if matches!(reference, FieldReference::Length(_)) { 5 } else { 0 };
    Some(60 + own + trial * (id * id % 17 + 2 * id))
}

/// The value of a claim in a trial, given those of its variables.
pub fn tried(
    claim: &FieldClaim,
    trial: i128,
    of_variable: &dyn Fn(&str) -> Option<i128>,
) -> Option<i128> {
    claim.value(&|operand| match operand {
        ClaimOperand::Item(item) => trial_value(trial, FieldReference::Value(item.field)),
        ClaimOperand::Variable(name) => of_variable(name),
    })
}

pub fn are_equal(claim: &FieldClaim, formula: &FieldFormula) -> bool {
    TRIALS.into_iter().all(|trial| {
        let own = formula.value(&|&reference| trial_value(trial, reference));
        own.is_some() && own == tried(claim, trial, &|_| None)
    })
}
