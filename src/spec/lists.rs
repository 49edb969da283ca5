//! The keys that speak of a whole list: `distinct`, `permutation`, `sorted`, `sum` and `[lists]`.

use std::ops::Range;

use super::constraints::{bound_pair, bounds};
use super::file::{FieldFile, ListFile, SumFile, Text};
use super::kinds::is_set;
use super::resolve::Resolver;
use super::*;
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::Expr;

const GRAPH_WORDS: [&str; 5] = ["tree", "simple", "connected", "acyclic", "directed"];

pub fn constrain_field(
    source: &Source,
    plan: &mut Plan,
    id: FieldId,
    definition: &FieldFile,
) -> Result<()> {
    let repeat = plan.repeats_round(id).next().filter(|_| !plan.fields[id].is_array());
    let need_list =
        |key: &str, span: Range<usize>| match repeat.is_some() || plan.fields[id].is_array() {
            true => Ok(()),
            false => Err(source.error(
                span,
                format!("`{key}` needs a list, but `{}` is read only once", plan.fields[id].name),
            )),
        };
    let mut rules = vec![];
    if let Some(key) = definition.permutation.as_ref().filter(|key| *key.get_ref()) {
        need_list("permutation", key.span())?;
        let outside = match repeat {
            Some(group) => Resolver::before_group(plan, group),
            None => Resolver { owner: None, ..Resolver::before_field(plan, id) },
        };
        let [from, _] = bounds(source, &outside, definition, 0)?;
        let from = from.ok_or_else(|| {
            source.error(key.span(), "a permutation needs `min`, its least value")
        })?;
        rules.push(ListRule::Permutation { field: id, from });
    } else if let Some(key) = definition.distinct.as_ref().filter(|_| is_set(&definition.distinct))
    {
        need_list("distinct", key.span())?;
        rules.push(ListRule::Distinct(vec![id]));
    }
    if let Some(order) = &definition.sorted {
        need_list("sorted", order.span())?;
        rules.push(ListRule::Sorted(id, *order.get_ref()));
    }
    if let Some(key) = &definition.sum {
        if key.get_ref().per.is_none() {
            need_list("sum", key.span())?;
        }
        if key.get_ref().of.is_none()
            && matches!(plan.fields[id].kind, Kind::Char(_) | Kind::Choice(_))
        {
            return Err(source.error(
                key.span(),
                "to count values, give `sum` a condition: `of = \"cell == 'A'\"`",
            ));
        }
        let sum = sum(source, plan, id, key.get_ref(), repeat)?;
        if let Some(per) = sum.per {
            plan.groups[per].sums.push(id);
        }
        plan.fields[id].sum = Some(sum);
    }
    match repeat {
        Some(group) => plan.groups[group].rules.extend(rules),
        None => plan.fields[id].rules = rules,
    }
    Ok(())
}

fn sum(
    source: &Source,
    plan: &Plan,
    id: FieldId,
    file: &SumFile,
    repeat: Option<GroupId>,
) -> Result<Sum> {
    let (field, here) = (&plan.fields[id], Resolver::before_field(plan, id));
    let per = match &file.per {
        None => repeat.and_then(|group| plan.groups[group].parent),
        Some(name) => {
            let found = plan
                .ancestry(field.group)
                .find(|&group| plan.groups[group].name == *name.get_ref());
            Some(found.ok_or_else(|| {
                let message =
                    format!("{} is not a record round `{}`", quoted(name.get_ref()), field.name);
                let known =
                    plan.ancestry(field.group).map(|group| plan.groups[group].name.as_str());
                source.error(name.span(), message).suggest(name.get_ref(), known)
            })?)
        }
    };
    let of = file.of.as_ref().map(|text| -> Result<Formula> {
        let after = Resolver { position: id + 1, ..here };
        let term = Expr::parse(text.get_ref()).and_then(|expr| {
            after.condition(&expr).or_else(|_| after.number(&expr, field.places()))
        });
        Ok(Formula {
            term: term.map_err(|error| source.within(text, error))?,
            text: text.get_ref().clone(),
        })
    });
    let outside = Resolver { owner: None, group: per.unwrap_or(field.group), ..here };
    let bounds =
        bound_pair(source, &outside, [file.min.as_ref(), file.max.as_ref()], field.places())?;
    Ok(Sum { of: of.transpose()?, bounds, per })
}

pub fn constrain_record(
    source: &Source,
    plan: &mut Plan,
    name: &Text,
    list: &ListFile,
    definitions: &[&FieldFile],
) -> Result<()> {
    let repeated = || (0..plan.groups.len()).filter(|&group| plan.groups[group].count.is_some());
    let groups: Vec<_> =
        repeated().filter(|&group| plan.groups[group].name == *name.get_ref()).collect();
    if groups.is_empty() {
        return Err(source
            .error(name.span(), format!("{} is not a repeated record", quoted(name.get_ref())))
            .suggest(name.get_ref(), repeated().map(|group| plan.groups[group].name.as_str())));
    }
    for group in groups {
        if let Some(names) = &list.distinct {
            let fields = members(source, plan, group, names)?;
            plan.groups[group].rules.push(ListRule::Distinct(fields));
        }
        match (&list.graph, &list.ends) {
            (Some(kind), Some(ends)) => {
                let graph = graph(source, plan, group, [kind, ends], definitions)?;
                plan.groups[group].rules.push(ListRule::Graph(graph));
            }
            (None, None) => {}
            _ => {
                return Err(source.error(
                    name.span(),
                    "`graph` and `ends` go together, as in `{ graph = \"tree\", ends = \"u v\" }`",
                ));
            }
        }
    }
    Ok(())
}

/// The single values of `group` that `names` lists.
fn members(source: &Source, plan: &Plan, group: GroupId, names: &Text) -> Result<Vec<FieldId>> {
    let group = &plan.groups[group];
    let singles = || group.lists.iter().copied().filter(|&id| plan.fields[id].variant.is_none());
    let find = |name: &str| {
        singles().find(|&id| plan.fields[id].name == name).ok_or_else(|| {
            source
                .error(
                    names.span(),
                    format!("{} is not a single value of each `{}`", quoted(name), group.name),
                )
                .suggest(name, singles().map(|id| plan.fields[id].name.as_str()))
        })
    };
    let mut fields = names
        .get_ref()
        .trim()
        .split([' ', ','])
        .filter(|name| !name.is_empty())
        .map(find)
        .collect::<Result<Vec<_>>>()?;
    fields.dedup();
    if fields.is_empty() {
        Err(source.error(names.span(), "name one or more fields, as in \"x y\""))
    } else {
        Ok(fields)
    }
}

fn graph(
    source: &Source,
    plan: &Plan,
    group: GroupId,
    [kind, ends]: [&Text; 2],
    definitions: &[&FieldFile],
) -> Result<Graph> {
    let words: Vec<_> = kind.get_ref().split([' ', ',']).filter(|word| !word.is_empty()).collect();
    if let Some(word) = words.iter().find(|word| !GRAPH_WORDS.contains(word)) {
        return Err(source
            .error(kind.span(), format!("unknown kind of graph {}", quoted(word)))
            .suggest(word, GRAPH_WORDS)
            .help(format!("use any of these words: {}", GRAPH_WORDS.join(", "))));
    }
    let bad_ends = || -> Diagnostic {
        source.error(
            ends.span(),
            "`ends` names two `int` fields, whose `min` and `max` are the first and last node",
        )
    };
    let Ok(pair) = <[FieldId; 2]>::try_from(members(source, plan, group, ends)?) else {
        return Err(bad_ends());
    };
    // One end may be bounded by the other (`min = "u + 1"`), so each side takes the widest bound that can be told outside.
    let outside = Resolver::before_group(plan, group);
    let side = |side: usize, widest| {
        let given = pair.iter().filter_map(|&end| {
            let bound = [&definitions[end].min, &definitions[end].max][side].as_ref();
            bound_pair(source, &outside, [bound, None], 0).ok().and_then(|[bound, _]| bound)
        });
        given.reduce(|a, b| Formula { term: Term::binary(widest, a.term, b.term), text: a.text })
    };
    let (Some(first), Some(last), true) = (
        side(0, crate::expr::Op::Min),
        side(1, crate::expr::Op::Max),
        pair.iter().all(|&end| plan.fields[end].is_int()),
    ) else {
        return Err(bad_ends());
    };
    let has = |word| words.contains(&word);
    let tree = has("tree");
    Ok(Graph {
        ends: pair,
        nodes: [first, last],
        directed: has("directed") && !tree,
        simple: has("simple"),
        connected: has("connected") || tree,
        acyclic: has("acyclic") || tree,
    })
}
