//! Types and constraints, as sentences.

use minijinja::{Value, args, context};

use super::formulas::Typesetter;
use super::markup::Markup;
use super::sentences::say;
use crate::diagnostic::counted;
use crate::emit::graph_properties::graph_properties;
use crate::expr::Op;
use crate::plan::constraint::{Graph, NodeNames, Reaches, Sum};
use crate::plan::{
    Alphabet, Bounds, ConstraintKind, FieldId, FieldKind, Formula, INPUT, Limits, List, Plan,
    Shape, Term,
};

/// What the field's type and spelling say, beyond the noun that the format has for it.
pub fn of_type(plan: &Plan, id: FieldId) -> Vec<String> {
    facts(plan, id, false)
}

/// The same for a field of the answer, whose decimals may be printed with any number of places.
pub fn of_printed_type(plan: &Plan, id: FieldId) -> Vec<String> {
    facts(plan, id, true)
}

fn facts(plan: &Plan, id: FieldId, is_printed: bool) -> Vec<String> {
    let field = &plan.fields[id];
    let value = &Typesetter::new(plan, None).value(id);
    let mut facts = vec![];
    match &field.kind {
        FieldKind::Number(numeric) => {
            if !field.keywords.is_empty() {
                facts.push(say("keywords", args!(value, codes(&field.keywords))));
            }
            if !numeric.signed && plan.limits(id).all(|limits| limits.min.is_none()) {
                facts.push(say("not_negative", args!(value)));
            }
            let is_rounded = is_printed && numeric.places > 0;
            if is_rounded {
                facts.push(say("rounded", args!(value, counted(numeric.places as usize, "digit"))));
            } else if numeric.places > 0 {
                let is_exact = numeric.min_places == numeric.places;
                facts.push(say("places", args!(value, is_exact, numeric.places_in_words("digit"))));
            }
            if numeric.digits > 0 && !is_rounded {
                facts.push(say("digits", args!(value, counted(numeric.digits as usize, "digit"))));
            }
        }
        FieldKind::Char(alphabet) => {
            facts.push(say("one_of", args!(value, letters(alphabet))));
        }
        FieldKind::Word(Some(alphabet)) => {
            facts.push(say("consists_of", args!(value, letters(alphabet))));
        }
        FieldKind::Word(None) => facts.push(say("no_spaces", args!(value))),
        FieldKind::Choice(choices) if !plan.is_tag(id) => {
            facts.push(say("choice", args!(value, codes(choices))));
        }
        FieldKind::Text(Some(language)) => {
            facts.push(say("grammar", args!(value, Markup::Markdown.code(language.name()))));
        }
        FieldKind::Text(None) | FieldKind::Choice(_) | FieldKind::BigInt => {}
    }
    if field.wrap {
        facts.push(say("wraps", args!(value)));
    }
    if field.padding > 0 {
        facts.push(say("padding", args!(value, counted(field.padding, "space"))));
    }
    facts
}

pub fn of_constraint(plan: &Plan, kind: &ConstraintKind) -> String {
    let sentence = rule(plan, kind);
    let is_on_list = matches!(
        kind,
        ConstraintKind::Distinct(_)
            | ConstraintKind::DistinctBy(_)
            | ConstraintKind::Permutation(_)
            | ConstraintKind::Sorted(_)
    ) || matches!(kind, ConstraintKind::Sum(sum) if is_within_record(plan, sum));
    let field = if let ConstraintKind::Sum(sum) = kind {
        Some(sum.field)
    } else {
        kind.fields().first().copied()
    };
    match field.filter(|_| is_on_list).and_then(|field| scope(plan, field)) {
        Some(scope) => say("scoped", args!(scope, sentence)),
        None => sentence,
    }
}

/// Whether a sum starts afresh in each of some records within a case.
fn is_within_record(plan: &Plan, sum: &Sum) -> bool {
    sum.per.is_none_or(|per| per > plan.case)
        && plan.repeats_within_case(sum.field).count()
            > usize::from(!plan.fields[sum.field].is_array())
}

/// The wording for how far a field's list reaches, where that could be in doubt.
fn scope(plan: &Plan, id: FieldId) -> Option<String> {
    let field = &plan.fields[id];
    let mut repeats = plan.repeats_round(id);
    if !field.is_array() && repeats.next()? == plan.case {
        return Some(say("across_cases", &[]));
    }
    let name = match repeats.next()? {
        record if record == plan.case => "per_case",
        _ if matches!(field.shape, Shape::Row(_)) => "per_line",
        _ => "per_block",
    };
    Some(say(name, &[]))
}

fn rule(plan: &Plan, kind: &ConstraintKind) -> String {
    let mut typesetter = Typesetter::new(plan, kind.fields().first().copied());
    if let ConstraintKind::Condition(condition) = kind {
        typesetter.is_for_each = condition.along.is_some();
    }
    let value = |id: FieldId| typesetter.value(id);
    let within = |id, limits| say("within", args!(value(id), ends(&typesetter, limits)));
    let limited = |subject, limits| say("is_limited", args!(subject, ends(&typesetter, limits)));
    match kind {
        ConstraintKind::Within(it) if plan.fields[it.field].is_string() => {
            limited(say("length_of", args!(value(it.field))), &it.limits)
        }
        ConstraintKind::Within(it) => within(it.field, &it.limits),
        ConstraintKind::BigWithin(it) => within(it.field, &it.limits),
        ConstraintKind::InAlphabet(it) => {
            say("consists_of", args!(value(it.field), letters(&it.alphabet)))
        }
        ConstraintKind::MatchesPattern(it) => {
            say("matches", args!(value(it.field), Markup::Markdown.code(&it.pattern.text)))
        }
        ConstraintKind::Except(it) => say("except", args!(value(it.field), codes(&it.words))),
        ConstraintKind::DistinctChars(it) => say("distinct_characters", args!(value(it.field))),
        ConstraintKind::Condition(it) => typesetter.condition(&it.formula).sentence().in_markdown(),
        ConstraintKind::Sum(sum) => limited(total(&typesetter, sum), &sum.limits),
        ConstraintKind::ItemCount(count) => {
            let number = match count.list {
                List::Row(id) => say("number_of_values", args!(value(id))),
                List::Run(id) if id == plan.case => say("number_of_cases", &[]),
                List::Run(id) => match plan.records[id].listed.first() {
                    Some(&field) => say("number_of_items", args!(value(field))),
                    None => say("number_of_blocks", &[]),
                },
            };
            limited(number, &count.limits)
        }
        ConstraintKind::Distinct(it) => {
            say("distinct", args!(Vec::from_iter(it.fields.iter().copied().map(value))))
        }
        ConstraintKind::DistinctBy(it) => {
            let keys = it.keys.iter().map(|key| typesetter.number(&key.formula));
            say("distinct", args!(Vec::from_iter(keys)))
        }
        ConstraintKind::Permutation(it) => {
            say("permutation", args!(value(it.field), typesetter.number(&it.from)))
        }
        ConstraintKind::Sorted(it) => {
            say("sorted", args!(value(it.field), it.order.is_strict(), it.order.name()))
        }
        ConstraintKind::Graph(graph) => {
            let edge = [graph.from, graph.to].map(value);
            say("graph", args!(edge, graph_properties(graph), nodes(&typesetter, graph)))
        }
        ConstraintKind::Reaches(Reaches { graph, start, goal }) => {
            let edge = [graph.from, graph.to].map(value);
            let [start, goal] = [start, goal].map(|end| typesetter.number(end));
            say("reaches", args!(edge, graph_properties(graph), start, goal))
        }
    }
}

/// What a graph's nodes are.
fn nodes(typesetter: &Typesetter, graph: &Graph) -> String {
    let Bounds { min, max } = &graph.nodes;
    match graph.names {
        None => say("numbered_nodes", args!(typesetter.number(min), typesetter.number(max))),
        Some(NodeNames::Occurring) => say("occurring_nodes", &[]),
        Some(NodeNames::Listed(list)) => say("listed_nodes", args!(typesetter.value(list))),
        Some(NodeNames::Counted) => {
            let term = if let Term::Binary(Op::Subtract, count, _) = &max.term {
                (**count).clone()
            } else {
                Term::binary(Op::Add, max.term.clone(), Term::Constant(1))
            };
            say("counted_nodes", args!(typesetter.number(&Formula { term, ..max.clone() })))
        }
    }
}

fn codes(words: &[String]) -> Vec<String> {
    words.iter().map(|word| Markup::Markdown.code(word)).collect()
}

/// Each range of the alphabet, in words.
fn letters(alphabet: &Alphabet) -> Vec<String> {
    let range = |&(from, to): &(u8, u8)| {
        let ends = [from, to].map(char::from);
        let [first, last] = ends.map(|end| Markup::Markdown.code(&end.to_string()));
        say("letters", args!(String::from_iter(ends), first, last))
    };
    alphabet.ranges().iter().map(range).collect()
}

fn ends(typesetter: &Typesetter, limits: &Limits) -> Value {
    let ends = limits.as_ref().map(|limit| limit.as_ref().map(|limit| typesetter.number(limit)));
    context!(min => ends.min, max => ends.max)
}

/// What a sum adds up, and over what part of the input where that could be in doubt.
fn total(typesetter: &Typesetter, sum: &Sum) -> String {
    let plan = typesetter.plan;
    let field = &plan.fields[sum.field];
    let total = match &sum.of {
        Some(of) if of.term.is_truth() => {
            say("number_of_places", args!(typesetter.condition(of).in_markdown()))
        }
        Some(of) => say("sum_of", args!(typesetter.number(of))),
        None if field.is_string() => say("total_length", args!(typesetter.value(sum.field))),
        None => say("sum_of", args!(typesetter.value(sum.field))),
    };
    let is_in_case = plan.records[plan.case].fields.contains(&sum.field) && plan.case != INPUT;
    let has_several_lists = plan.repeats_round(sum.field).count() > usize::from(!field.is_array());
    match sum.per {
        Some(per) if is_in_case && per < plan.case => say("over_all_cases", args!(total)),
        Some(INPUT) if has_several_lists => say("over_the_input", args!(total)),
        Some(per) if is_in_case && per == plan.case => say("in_each_case", args!(total)),
        Some(_) | None => total,
    }
}
