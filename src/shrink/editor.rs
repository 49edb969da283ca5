//! Copies an input's values with one edit.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::contraction::{LabelledEdge, contract};
use super::edit::{CutAxis, Edit};
use super::field_value::FieldValue;
use super::named_nodes::NamedNodes;
use crate::analysis::{Analysis, ListRule};
use crate::plan::constraint::{Graph, NodeNames};
use crate::plan::{Count, FieldId, Formula, INPUT, Plan, RecordId, Shape, Term};
use crate::values::{Block, Cursor, Traversal, Values, Visitor};

pub fn edited(plan: &Plan, analysis: &Analysis, old: &Values, edit: &Edit) -> Values {
    let mut editor = Editor {
        plan,
        analysis,
        old,
        edit,
        new: Values::new(plan),
        runs: plan.records.iter().map(|_| RunEdit::default()).collect(),
        relabellings: vec![],
    };
    Traversal::new(plan, old).run(INPUT, &mut editor);
    editor.new
}

struct Editor<'a> {
    plan: &'a Plan,
    analysis: &'a Analysis<'a>,
    old: &'a Values,
    edit: &'a Edit<'a>,
    new: Values,
    runs: IndexVec<RecordId, RunEdit<'a>>,
    /// New numbers for the values of fields with a certain `max`, while the cut size is current.
    relabellings: Vec<(&'a Term, FxHashMap<i128, i128>)>,
}

/// What happens to a record's current run.
#[derive(Default)]
struct RunEdit<'a> {
    length: usize,
    kept: usize,
    cut: Range<usize>,
    /// If the records are edges and nodes are cut, what becomes of each. This overrules `cut`.
    contraction: Option<ContractedGraph<'a>>,
}

struct ContractedGraph<'a> {
    graph: &'a Graph,
    edges: Vec<Option<LabelledEdge>>,
    /// If the nodes are words, the word for each label.
    names: Vec<&'a [u8]>,
}

impl Visitor for Editor<'_> {
    fn start_run(&mut self, id: RecordId, length: usize, cursor: &Cursor) {
        let Some(count) = &self.plan.records[id].count else { return };
        let cut = self.cut(count, CutAxis::Run(id, cursor.runs[id] - 1), cursor);
        let graph = self.analysis.facts.records[id].list.graph.as_ref();
        let contraction = graph.and_then(|graph| match graph.names {
            Some(names) => self.contracted_by_names(graph, names, length, &cut, cursor),
            None => self.contracted(graph, length, cursor),
        });
        self.runs[id] = RunEdit { length, kept: 0, cut, contraction };
    }

    fn start_record(&mut self, id: RecordId, position: usize) -> bool {
        match &self.runs[id].contraction {
            Some(contracted) => contracted.edges[position].is_some(),
            None => !self.runs[id].cut.contains(&position),
        }
    }

    fn field(&mut self, id: FieldId, block: Block, _: bool, cursor: &Cursor) {
        let (cut_rows, cut_columns) = match &self.plan.fields[id].shape {
            Shape::One => return self.value(id, block.start, cursor),
            Shape::Row(count) => {
                (0..0, self.cut(count, CutAxis::Row(id, cursor.fields[id] - 1), cursor))
            }
            Shape::Grid { rows, width } => (self.cut_by(rows, cursor), self.cut_by(width, cursor)),
        };
        let rows: Vec<_> = (0..block.rows).filter(|at| !cut_rows.contains(at)).collect();
        let columns: Vec<_> = (0..block.width).filter(|at| !cut_columns.contains(at)).collect();
        self.new.columns[id].open_block(rows.len(), columns.len());
        for &row in &rows {
            for column in &columns {
                self.value(id, block.row(row).start + column, cursor);
            }
        }
        let kept = rows.len() * columns.len();
        if kept < block.range().len() {
            self.close_gaps(&self.analysis.facts.fields[id].list.rules, kept);
        }
    }

    fn end_record(&mut self, id: RecordId, position: usize) {
        self.runs[id].kept += 1;
        if let Some(ContractedGraph { graph, edges, names }) = &self.runs[id].contraction
            && let Some(edge) = edges[position]
        {
            for (side, node) in [(graph.from, edge.from), (graph.to, edge.to)] {
                if graph.names.is_some() {
                    let column = &mut self.new.columns[side];
                    column.truncate_strings(column.len() - 1);
                    column.push_string(names[node as usize]);
                } else {
                    set_latest(&mut self.new, side, node);
                }
            }
        }
    }

    fn end_run(&mut self, id: RecordId, _: &Cursor) {
        let Some(count) = &self.plan.records[id].count else { return };
        let kept = self.runs[id].kept;
        self.new.runs[id].push(kept);
        if kept < self.runs[id].length {
            // A count that is just one field's value follows the new length.
            if let Some(Formula { term: Term::Field(size), .. }) = count.formula() {
                set_latest(&mut self.new, *size, kept as i128);
            }
            self.close_gaps(&self.analysis.facts.records[id].list.rules, kept);
        }
    }
}

impl<'a> Editor<'a> {
    /// What to take out along a count, if it depends on the size that is being cut.
    fn cut_by(&self, formula: &Formula, cursor: &Cursor) -> Range<usize> {
        if let Edit::Cut(CutAxis::Size(size, at), range) = self.edit
            && cursor.fields[*size] == at + 1
            && formula.term.fields().contains(size)
        {
            return range.clone();
        }
        0..0
    }

    fn cut(&self, count: &Count, own: CutAxis, cursor: &Cursor) -> Range<usize> {
        if let Edit::Cut(axis, range) = self.edit
            && *axis == own
        {
            return range.clone();
        }
        count.formula().map_or(0..0, |formula| self.cut_by(formula, cursor))
    }

    /// What becomes of the next `count` edges, if nodes of their graph are cut.
    fn contracted(
        &self,
        graph: &'a Graph,
        count: usize,
        cursor: &Cursor,
    ) -> Option<ContractedGraph<'a>> {
        let cut = self.cut_by(&graph.nodes.max, cursor);
        if cut.is_empty() {
            return None;
        }
        let first = graph.nodes.min.term.constant().unwrap_or(0);
        let node = |end: FieldId, at: usize| self.old.columns[end].number(cursor.fields[end] + at);
        let edges: Vec<_> = (0..count)
            .map(|at| LabelledEdge { from: node(graph.from, at), to: node(graph.to, at) })
            .collect();
        let edges = contract(graph, &edges, &(first + cut.start as i128..first + cut.end as i128));
        Some(ContractedGraph { graph, edges, names: vec![] })
    }

    /// As `contracted`, for nodes that are words. Where nothing but the edges says what they are,
    /// a connected graph loses those that first occur in `cut_edges`, and so stays connected.
    fn contracted_by_names(
        &self,
        graph: &'a Graph,
        names: NodeNames,
        count: usize,
        cut_edges: &Range<usize>,
        cursor: &Cursor,
    ) -> Option<ContractedGraph<'a>> {
        let Edit::Cut(..) = self.edit else { return None };
        let old = self.old;
        let mut nodes = NamedNodes::default();
        let mut cut = self.cut_by(&graph.nodes.max, cursor);
        if let NodeNames::Listed(list) = names {
            let places;
            (places, cut) = self.latest_list(list, cursor)?;
            for at in places {
                nodes.number(old.columns[list].string(at));
            }
        }
        let follows_edges = names == NodeNames::Occurring && graph.connected;
        let mut edges = vec![];
        for at in 0..count {
            if follows_edges && at == cut_edges.start {
                // The first edge brings two nodes, of which one must stay.
                cut.start = nodes.count().max(1);
            }
            let [from, to] = [graph.from, graph.to]
                .map(|side| nodes.number(old.columns[side].string(cursor.fields[side] + at)));
            edges.push(LabelledEdge { from: from as i128, to: to as i128 });
            if follows_edges && cut_edges.contains(&at) {
                cut.end = nodes.count();
            }
        }
        if cut.is_empty() {
            return None;
        }
        let edges = contract(graph, &edges, &(cut.start as i128..cut.end as i128));
        Some(ContractedGraph { graph, edges, names: nodes.without(&cut) })
    }

    /// Where the field's latest list is in its old column, and which of its items are cut.
    fn latest_list(&self, id: FieldId, cursor: &Cursor) -> Option<(Range<usize>, Range<usize>)> {
        let field = &self.plan.fields[id];
        let behind = cursor.fields[id];
        if let Some(record) = field.listed_by {
            let run = &self.runs[record];
            return Some((behind - run.length..behind, run.cut.clone()));
        }
        let Shape::Row(count) = &field.shape else { return None };
        let row = behind.checked_sub(1)?;
        let cut = self.cut(count, CutAxis::Row(id, row), cursor);
        Some((self.old.columns[id].blocks.get(row)?.range(), cut))
    }

    fn value(&mut self, id: FieldId, at: usize, cursor: &Cursor) {
        let field = &self.plan.fields[id];
        let old = &self.old.columns[id];
        let changed = match self.edit {
            Edit::Change(change) => change(id, at),
            Edit::Cut(axis, range) if *axis == CutAxis::Size(id, at) => {
                Some(FieldValue::Number(old.number(at) - range.len() as i128))
            }
            Edit::Cut(..) if field.is_int() => {
                self.relabelled(id, old.number(at), cursor).map(FieldValue::Number)
            }
            Edit::Cut(..) => None,
        };
        let new = &mut self.new.columns[id];
        match changed {
            Some(value) => value.push_onto(new),
            None if field.is_string() => new.push_string(old.string(at)),
            None => new.push(old.number(at)),
        }
    }

    /// A value that is bounded by the cut size points at an item, and moves with it.
    fn relabelled(&self, id: FieldId, value: i128, cursor: &Cursor) -> Option<i128> {
        let facts = &self.analysis.facts.fields[id];
        let max = facts.limits.max.as_ref()?;
        let cut = self.cut_by(max, cursor);
        if cut.is_empty() {
            return None;
        }
        if let Some((_, labels)) = self.relabellings.iter().find(|(term, _)| **term == max.term) {
            return labels.get(&value).copied();
        }
        if facts.list.rules.iter().any(|rule| matches!(rule, ListRule::Permutation(_))) {
            return None;
        }
        let position = value - facts.limits.min.as_ref()?.term.constant().unwrap_or(1);
        let cut_before = (position + 1 - cut.start as i128).clamp(0, cut.len() as i128);
        Some(value - cut_before.min(position))
    }

    /// Makes the last `length` values of a permutation one again, in the same relative order.
    fn close_gaps(&mut self, rules: &[ListRule], length: usize) {
        for rule in rules {
            let ListRule::Permutation(permutation) = rule else { continue };
            let column = &mut self.new.columns[permutation.field].ints;
            let start = column.len().saturating_sub(length);
            let mut sorted = column[start..].to_vec();
            sorted.sort_unstable();
            let least = sorted.first().map_or(0, |&least| least.into());
            let first = permutation.from.term.constant().unwrap_or(least);
            let labels: FxHashMap<_, _> = sorted.into_iter().map(i128::from).zip(first..).collect();
            for value in &mut column[start..] {
                *value = labels[&i128::from(*value)] as i64;
            }
            if let Some(max) = &self.analysis.facts.fields[permutation.field].limits.max {
                self.relabellings.push((&max.term, labels));
            }
        }
    }
}

fn set_latest(values: &mut Values, id: FieldId, value: i128) {
    let column = &mut values.columns[id];
    column.set(column.len() - 1, value);
}
