//! The keys of a repeated record in `[lists]`, and the constraints that they state.

use index_vec::IndexVec;

use super::bound::{self, BoundKey, Text};
use super::distinct_by::{distinct_by, has_expression};
use super::field_keys::FieldKeys;
use super::node_names::node_names;
use super::resolver::Resolver;
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::{Expr, Op};
use crate::plan::constraint::{Distinct, Graph, Reaches};
use crate::plan::{
    Bounds, Constraint, ConstraintKind, Due, FieldId, FieldKind, Formula, Plan, RecordId, Severity,
    Term,
};

const GRAPH_WORDS: [&str; 7] =
    ["tree", "simple", "connected", "acyclic", "directed", "bipartite", "strongly"];

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListKeys {
    distinct: Option<Text>,
    graph: Option<Text>,
    ends: Option<Text>,
    nodes: BoundKey,
    reaches: Option<Text>,
}

/// Constrains each repeated record called `name`, from the `first` on. In a subtask, `base` has the
/// record's own keys.
pub fn constrain_records(
    source: &Source,
    plan: &mut Plan,
    name: &Text,
    keys: &ListKeys,
    base: Option<&ListKeys>,
    field_keys: &IndexVec<FieldId, &FieldKeys>,
    first: RecordId,
) -> Result<()> {
    let ends = keys.ends.as_ref().or(base.and_then(|base| base.ends.as_ref()));
    let is_graph = keys.graph.is_some() || keys.reaches.is_some();
    if is_graph && ends.is_none() || !is_graph && keys.ends.is_some() && base.is_none() {
        let message =
            "`graph` and `ends` go together, as in `{ graph = \"tree\", ends = \"u v\" }`";
        return Err(source.error(name.span(), message));
    }
    if let Some(nodes) = keys.nodes.as_ref().filter(|_| !is_graph) {
        return Err(source.error(nodes.span(), "`nodes` needs `graph` beside it"));
    }
    let nodes = if keys.nodes.is_some() { &keys.nodes } else { base.map_or(&None, |it| &it.nodes) };
    let inherited = base.and_then(|base| base.graph.as_ref());
    let is_directed = inherited.is_some_and(|kind| words(kind.get_ref()).any(is_direction));
    for record in repeated_records(source, plan, name)?.into_iter().filter(|&id| id >= first) {
        let list = RecordList { source, plan, record, field_keys };
        let at_end = |kind| (kind, Due::Run(record));
        let mut stated = vec![];
        if let Some(text) = &keys.distinct {
            stated.push(at_end(list.distinct(text)?));
        }
        if let Some(ends) = ends.filter(|_| is_graph) {
            let graph = list.graph(keys.graph.as_ref(), ends, nodes, is_directed)?;
            if keys.graph.is_some() {
                stated.push(at_end(ConstraintKind::Graph(graph.clone())));
            }
            if let Some(text) = &keys.reaches {
                // A tree ignores direction, but a path along its edges does not.
                let mut kind = keys.graph.iter().flat_map(|kind| words(kind.get_ref()));
                let directed = is_directed || kind.any(is_direction);
                let reaches = list.reaches(Graph { directed, ..graph }, text.get_ref());
                stated.push(reaches.map_err(|error| source.within(text, error))?);
            }
        }
        for (kind, due) in stated {
            plan.constrain(Constraint { kind, severity: Severity::Rule, due });
        }
    }
    Ok(())
}

fn is_direction(word: &str) -> bool {
    word == "directed" || word == "strongly"
}

fn repeated_records(source: &Source, plan: &Plan, name: &Text) -> Result<Vec<RecordId>> {
    let repeated = || plan.records.iter_enumerated().filter(|(_, record)| record.is_repeated());
    let named = repeated().filter(|(_, record)| record.name == *name.get_ref());
    let found: Vec<_> = named.map(|(id, _)| id).collect();
    if found.is_empty() {
        return Err(source
            .error(name.span(), format!("{} is not a repeated record", quoted(name.get_ref())))
            .suggest(name.get_ref(), repeated().map(|(_, record)| record.name.as_str())));
    }
    Ok(found)
}

/// One repeated record, whose keys are being resolved.
struct RecordList<'a> {
    source: &'a Source,
    plan: &'a Plan,
    record: RecordId,
    field_keys: &'a IndexVec<FieldId, &'a FieldKeys>,
}

impl RecordList<'_> {
    fn distinct(&self, text: &Text) -> Result<ConstraintKind> {
        if !has_expression(text.get_ref()) {
            return Ok(ConstraintKind::Distinct(Distinct { fields: self.members(text)? }));
        }
        distinct_by(self.plan, self.record, &Vec::from_iter(self.singles()), text.get_ref())
            .map(ConstraintKind::DistinctBy)
            .map_err(|error| self.source.within(text, error))
    }

    /// The fields of which each record has one value.
    fn singles(&self) -> impl Iterator<Item = FieldId> + Clone {
        let record = &self.plan.records[self.record];
        record.listed.iter().copied().filter(|&id| self.plan.fields[id].variant == record.variant)
    }

    /// The single values of the record that `names` lists.
    fn members(&self, names: &Text) -> Result<Vec<FieldId>> {
        let record = &self.plan.records[self.record];
        let name_of = |id: FieldId| self.plan.fields[id].name.as_str();
        let singles = self.singles();
        let mut fields = vec![];
        for name in words(names.get_ref().trim()) {
            fields.push(singles.clone().find(|&id| name_of(id) == name).ok_or_else(|| {
                let message =
                    format!("{} is not a single value of each `{}`", quoted(name), record.name);
                self.source.error(names.span(), message).suggest(name, singles.clone().map(name_of))
            })?);
        }
        fields.dedup();
        if fields.is_empty() {
            return Err(self.source.error(names.span(), "name one or more fields, as in \"x y\""));
        }
        Ok(fields)
    }

    fn graph(
        &self,
        kind: Option<&Text>,
        ends: &Text,
        nodes: &BoundKey,
        is_directed: bool,
    ) -> Result<Graph> {
        let words = kind.map(|kind| self.graph_words(kind)).transpose()?.unwrap_or_default();
        let bad_ends = || {
            let message = "`ends` names two `int` fields, whose `min` and `max` are the first and last node, \
                or two `word` fields";
            self.source.error(ends.span(), message)
        };
        let [from, to] = self.members(ends)?[..] else { return Err(bad_ends()) };
        let is_word = |id: FieldId| matches!(self.plan.fields[id].kind, FieldKind::Word(_));
        let (names, nodes) = if is_word(from) && is_word(to) {
            let (names, numbers) = node_names(self.source, self.plan, self.record, nodes.as_ref())?;
            (Some(names), numbers)
        } else if let Some(key) = nodes {
            let message =
                "`nodes` is for ends that are words; integers go by their `min` and `max`";
            return Err(self.source.error(key.span(), message));
        } else {
            (None, self.nodes(from, to).ok_or_else(bad_ends)?)
        };
        let has = |word| words.contains(&word);
        Ok(Graph {
            edge: self.record,
            from,
            to,
            nodes,
            names,
            directed: (is_directed || has("directed") || has("strongly")) && !has("tree"),
            simple: has("simple"),
            connected: has("connected") || has("tree"),
            acyclic: has("acyclic") || has("tree"),
            bipartite: has("bipartite"),
            strongly_connected: has("strongly"),
        })
    }

    fn graph_words<'t>(&self, kind: &'t Text) -> Result<Vec<&'t str>> {
        let words: Vec<_> = words(kind.get_ref()).collect();
        let is_unknown = |&at: &usize| {
            !GRAPH_WORDS.contains(&words[at])
                || words[at] == "strongly" && words.get(at + 1) != Some(&"connected")
        };
        if let Some(word) = (0..words.len()).find(is_unknown).map(|at| words[at]) {
            return Err((self.source)
                .error(kind.span(), format!("unknown kind of graph {}", quoted(word)))
                .suggest(word, GRAPH_WORDS.into_iter().filter(|&known| known != word))
                .help(format!("use any of these words: {} connected", GRAPH_WORDS.join(", "))));
        }
        Ok(words)
    }

    /// `s -> t`, which is due once the edges and both ends are read.
    fn reaches(&self, graph: Graph, text: &str) -> Result<(ConstraintKind, Due)> {
        let plan = self.plan;
        let error = |message: &str| Diagnostic::usage(message).spanning(0..text.len());
        if graph.names.is_some() {
            return Err(error("`reaches` needs ends that are integers"));
        }
        let (start, goal) =
            text.split_once("->").ok_or_else(|| error("write `reaches = \"s -> t\"`"))?;
        let outside = Resolver { may_wait: true, ..Resolver::before_record(plan, self.record) };
        // With blanks before it, an end has the spans of the whole text.
        let end = |part: &str, offset: usize| {
            let expr = Expr::parse(&format!("{}{part}", " ".repeat(offset)))?;
            Ok::<_, Diagnostic>(Formula {
                term: outside.number(&expr, 0)?,
                text: part.trim().into(),
            })
        };
        let goal = end(goal, text.len() - goal.len())?;
        let start = end(start, 0)?;
        let named = [start.term.fields(), goal.term.fields()].concat();
        let is_round_edges = |record| plan.ancestry(self.record).skip(1).any(|it| it == record);
        let later = named.into_iter().filter(|&id| id >= outside.unread);
        if later.clone().any(|id| !plan.repeats_round(id).all(is_round_edges))
            || later.clone().any(|id| {
                plan.repeats_round(id).count() + 1 != plan.repeats_round(graph.from).count()
            })
        {
            return Err(error("the ends of `reaches` are read once for each graph"));
        }
        let due = later.max().map_or(Due::Run(self.record), Due::Field);
        Ok((ConstraintKind::Reaches(Reaches { graph, start, goal }), due))
    }

    fn nodes(&self, from: FieldId, to: FieldId) -> Option<Bounds<Formula>> {
        if !self.plan.fields[from].is_int() || !self.plan.fields[to].is_int() {
            return None;
        }
        let from = self.field_keys[from];
        let to = self.field_keys[to];
        Some(Bounds {
            min: self.widest(Op::Min, [&from.min, &to.min])?,
            max: self.widest(Op::Max, [&from.max, &to.max])?,
        })
    }

    /// One end may be bounded by the other (`min = "u + 1"`), so only bounds that can be told
    /// outside the record count.
    fn widest(&self, wider: Op, keys: [&BoundKey; 2]) -> Option<Formula> {
        let outside = Resolver::before_record(self.plan, self.record);
        keys.into_iter()
            .filter_map(|key| bound::formula(self.source, &outside, key.as_ref()?, 0).ok())
            .reduce(|a, b| Formula { term: Term::binary(wider, a.term, b.term), text: a.text })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}
