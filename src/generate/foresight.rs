//! What must be kept in mind while each field is chosen, so that later fields can still be.

use super::Pins;
use super::interval::{ANYTHING, Fuzzy, Interval, apply};
use crate::expr::Op;
use crate::spec::{
    Content, Count, End, FieldId, Formula, Graph, Kind, ListRule, Plan, Shape, Step, Term,
};

/// The longest list, row or string, and the largest grid, that is generated.
pub const MAX_COUNT: i128 = 20_000_000;
/// How long a chain of bounds that depend on bounds is followed.
const DEPTH: usize = 3;

pub struct Foresight {
    /// For each field, where all its values lie.
    pub ranges: Vec<Interval>,
    /// For each field, the conditions that its value must leave possible.
    pub conditions: Vec<Vec<Fuzzy>>,
    /// For each field, whether the size of the input depends on it.
    pub is_size: Vec<bool>,
    /// For each size, whether its greatest value leaves some shapes of input out.
    pub has_rival: Vec<bool>,
}

/// A condition that the spec states or implies, and the field after which it can be checked.
type Demand = (Term, FieldId);

impl Foresight {
    pub fn new(plan: &Plan, pins: &Pins) -> Self {
        let mut this = Self {
            ranges: vec![],
            conditions: vec![],
            is_size: vec![false; plan.fields.len()],
            has_rival: vec![false; plan.fields.len()],
        };
        for (id, field) in plan.fields.iter().enumerate() {
            let [least, most] = pins.values[id].map_or(type_range(&field.kind), |pin| [pin; 2]);
            let [min, max] = [0, 1].map(|side| {
                field.bounds[side].as_ref().map_or(ANYTHING, |bound| this.range(&bound.term))[side]
            });
            this.ranges.push([least.max(min), most.min(max)]);
        }
        let lengths = plan
            .fields
            .iter()
            .filter(|field| field.is_string())
            .flat_map(|field| field.bounds.iter().flatten());
        let nodes = plan
            .groups
            .iter()
            .flat_map(|group| &group.rules)
            .filter_map(ListRule::graph)
            .flat_map(|graph| &graph.nodes);
        for id in
            lengths.chain(plan.counts()).chain(nodes).flat_map(|formula| formula.term.fields())
        {
            this.is_size[id] = true;
        }
        let sums = plan.fields.iter().filter_map(|field| field.sum.as_ref()?.of.as_ref());
        let conditions = plan
            .fields
            .iter()
            .flat_map(|field| &field.conditions)
            .map(|condition| &condition.formula);
        for product in sums
            .chain(conditions)
            .flat_map(|formula| formula.term.parts())
            .filter(|part| matches!(part, Term::Binary(Op::Multiply, ..)))
        {
            let factors = product.fields();
            factors
                .iter()
                .for_each(|&id| this.has_rival[id] |= factors.iter().any(|&later| later > id));
        }
        // With fewer nodes, the same edges make a dense graph.
        for graph in plan
            .groups
            .iter()
            .flat_map(|group| &group.rules)
            .filter_map(ListRule::graph)
            .filter(|graph| graph.directed || !graph.acyclic)
        {
            graph.nodes[1].term.fields().into_iter().for_each(|id| this.has_rival[id] = true);
        }
        let demands = this.demands(plan, pins);
        this.conditions =
            (0..plan.fields.len()).map(|id| this.conditions_on(plan, &demands, id)).collect();
        this
    }

    /// Where the values of `term` lie, whatever is chosen.
    pub fn range(&self, term: &Term) -> Interval {
        match term {
            Term::Constant(value) => [*value; 2],
            Term::Binary(op, left, right) => apply(*op, self.range(left), self.range(right)),
            Term::Index => [0, MAX_COUNT],
            // The first item of a list has no previous one, and then no bound.
            Term::Previous { .. } => ANYTHING,
            Term::Field(id) | Term::Element(id, _) => {
                self.ranges.get(*id).copied().unwrap_or(ANYTHING)
            }
        }
    }

    fn conditions_on(&self, plan: &Plan, demands: &[Demand], id: FieldId) -> Vec<Fuzzy> {
        let now = demands
            .iter()
            .filter(|(_, last)| *last >= id)
            .map(|(term, last)| self.fuzzy(plan, term, id, *last == id, DEPTH));
        let next_time = demands.iter().map(|(term, _)| self.one_item_later(term, id));
        now.chain(next_time).filter(Fuzzy::has_candidate).collect()
    }

    /// `term` while `id` is being chosen. `is_due` if it is to be checked right after that.
    pub fn fuzzy(
        &self,
        plan: &Plan,
        term: &Term,
        id: FieldId,
        is_due: bool,
        depth: usize,
    ) -> Fuzzy {
        match *term {
            Term::Binary(op, ref left, ref right) => Fuzzy::binary(
                op,
                self.fuzzy(plan, left, id, is_due, depth),
                self.fuzzy(plan, right, id, is_due, depth),
            ),
            Term::Field(field) if field == id => Fuzzy::Candidate,
            Term::Field(field) if field < id => Fuzzy::Known(term.clone()),
            Term::Field(later) if depth > 0 => {
                let [least, most] = [(0, Op::Max), (1, Op::Min)].map(|(side, tighter)| {
                    let widest = Fuzzy::Within([self.ranges[later][side]; 2]);
                    let bound = plan.fields[later].bounds[side]
                        .iter()
                        .map(|bound| self.fuzzy(plan, &bound.term, id, false, depth - 1));
                    Box::new(
                        bound.fold(widest, |widest, bound| Fuzzy::binary(tighter, widest, bound)),
                    )
                });
                Fuzzy::Between(least, most)
            }
            Term::Previous { field, read } if is_due => {
                Fuzzy::Known(Term::Previous { field, read: read && field != id })
            }
            Term::Index if is_due => Fuzzy::Known(Term::Index),
            Term::Element(field, _)
                if is_due && field <= id && !term.parts().contains(&&Term::Field(id)) =>
            {
                Fuzzy::Known(term.clone())
            }
            _ => Fuzzy::Within(self.range(term)),
        }
    }

    /// `term` as the next item of the list will see it, when the value of `id` is the previous one.
    fn one_item_later(&self, term: &Term, id: FieldId) -> Fuzzy {
        match term {
            Term::Binary(op, left, right) => {
                Fuzzy::binary(*op, self.one_item_later(left, id), self.one_item_later(right, id))
            }
            Term::Previous { field, .. } if *field == id => Fuzzy::Candidate,
            _ => Fuzzy::Within(self.range(term)),
        }
    }

    fn demands(&self, plan: &Plan, pins: &Pins) -> Vec<Demand> {
        let mut demands = vec![];
        for (id, field) in plan.fields.iter().enumerate() {
            demands.extend(
                field.conditions.iter().map(|condition| (condition.formula.term.clone(), id)),
            );
            let [least, most] = self.bounds(plan, id);
            demands.push((at_most(least.clone(), most.clone()), id));
            let sizes: Vec<_> = match &field.shape {
                Shape::Grid { rows, width } => vec![rows, width],
                Shape::Row(count) => count.formula().into_iter().collect(),
                Shape::One => vec![],
            };
            let length = sizes
                .iter()
                .map(|size| size.term.clone())
                .reduce(|a, b| Term::binary(Op::Multiply, a, b));
            demands.extend(
                sizes.iter().map(|size| (at_most(Term::Constant(0), size.term.clone()), id)),
            );
            if let Some(length) = length {
                demands.extend(
                    self.room(plan, &length, &field.rules, &[id])
                        .into_iter()
                        .map(|term| (term, id)),
                );
            }
            if let Shape::Row(Count::Until { end, .. }) = &field.shape {
                demands.extend(unlike_line(end, &[id]));
            }
            demands.extend(
                pins.values[id]
                    .filter(|_| field.bounds.iter().any(Option::is_some))
                    .map(|pin| (at_most(least, Term::Constant(pin)), id)),
            );
        }
        for group in &plan.groups {
            match (&group.count, group.steps.first()) {
                (Some(Count::Exactly(Formula { term, .. })), _) => {
                    let room = self.room(plan, term, &group.rules, &group.lists);
                    demands.extend(
                        room.into_iter()
                            .chain([at_most(Term::Constant(0), term.clone())])
                            .map(|term| (term, group.fields.start)),
                    );
                }
                (Some(Count::Until { end, .. }), Some(Step::Line(parts))) => {
                    let fields = parts.iter().filter_map(|part| {
                        if let Content::Field(id) = part.content { Some(id) } else { None }
                    });
                    demands.extend(unlike_line(end, &fields.collect::<Vec<_>>()));
                }
                _ => {}
            }
        }
        demands
    }

    /// A field's bounds as terms, within its range.
    fn bounds(&self, plan: &Plan, id: FieldId) -> [Term; 2] {
        [(0, Op::Max), (1, Op::Min)].map(|(side, tighter)| {
            let bound = plan.fields[id].bounds[side].iter().map(|bound| bound.term.clone());
            bound.fold(Term::Constant(self.ranges[id][side]), |widest, bound| {
                Term::binary(tighter, widest, bound)
            })
        })
    }

    /// What a list of this `length` needs if its `rules`, and the sums of its `fields`, are to hold.
    fn room(
        &self,
        plan: &Plan,
        length: &Term,
        rules: &[ListRule],
        fields: &[FieldId],
    ) -> Vec<Term> {
        let times = |a, b| Term::binary(Op::Multiply, a, b);
        let width = |id: FieldId| {
            let [least, most] = self.bounds(plan, id);
            if plan.fields[id].is_string() { Term::Constant(MAX_COUNT) } else { size(least, most) }
        };
        let mut room = vec![at_most(length.clone(), Term::Constant(MAX_COUNT))];
        for rule in rules {
            match rule {
                ListRule::Graph(graph) => room.extend(edge_counts(graph, length)),
                ListRule::Sorted(_, order) if !order.is_strict() => {}
                _ => room.extend(
                    rule.fields()
                        .iter()
                        .map(|&id| width(id))
                        .reduce(times)
                        .map(|choices| at_most(length.clone(), choices)),
                ),
            }
        }
        for (&id, sum) in fields.iter().filter_map(|id| Some((id, plan.fields[*id].sum.as_ref()?)))
        {
            let [least, most] = sum
                .of
                .as_ref()
                .map_or(self.bounds(plan, id), |of| self.range(&of.term).map(Term::Constant));
            let is_whole_scope = sum.per.is_none()
                || sum.per
                    == plan.repeats_round(id).next().and_then(|group| plan.groups[group].parent);
            room.extend(
                sum.bounds[1]
                    .iter()
                    .map(|max| at_most(times(length.clone(), least.clone()), max.term.clone())),
            );
            room.extend(
                sum.bounds[0]
                    .iter()
                    .filter(|_| is_whole_scope)
                    .map(|min| at_most(min.term.clone(), times(length.clone(), most.clone()))),
            );
        }
        room
    }
}

fn type_range(kind: &Kind) -> Interval {
    match kind {
        Kind::Number(numeric) => numeric.range(),
        Kind::Char(alphabet) => [alphabet.letters.iter().min(), alphabet.letters.iter().max()]
            .map(|letter| letter.map_or(0, |&letter| letter.into())),
        Kind::Choice(words) => [0, words.len() as i128 - 1],
        Kind::Text(_) => [1, MAX_COUNT],
        Kind::Word(word) => {
            let [shortest, longest] = word.pattern.as_ref().map_or([None; 2], |pattern| {
                [pattern.hir.properties().minimum_len(), pattern.hir.properties().maximum_len()]
            });
            let letters = word
                .distinct_chars
                .then(|| word.alphabet.as_ref().map_or(26, |alphabet| alphabet.letters.len()));
            [
                shortest.unwrap_or(1).max(1) as i128,
                longest.into_iter().chain(letters).min().map_or(MAX_COUNT, |most| most as i128),
            ]
        }
    }
}

fn at_most(a: Term, b: Term) -> Term {
    Term::binary(Op::AtMost, a, b)
}

/// How many integers lie from `least` to `most`.
fn size(least: Term, most: Term) -> Term {
    Term::binary(Op::Add, Term::binary(Op::Subtract, most, least), Term::Constant(1))
}

fn edge_counts(graph: &Graph, edges: &Term) -> Vec<Term> {
    let nodes = size(graph.nodes[0].term.clone(), graph.nodes[1].term.clone());
    let tree = Term::binary(Op::Subtract, nodes.clone(), Term::Constant(1));
    let pairs = Term::binary(Op::Multiply, nodes, tree.clone());
    let most = match graph {
        Graph { acyclic: true, directed: false, .. } => Some(tree.clone()),
        Graph { simple: true, directed: true, acyclic: false, .. } => Some(pairs),
        Graph { simple: true, .. } => Some(Term::binary(Op::Divide, pairs, Term::Constant(2))),
        Graph { acyclic: true, .. } => {
            Some(Term::binary(Op::Multiply, tree.clone(), Term::Constant(MAX_COUNT)))
        }
        _ => None,
    };
    let least = graph.connected.then(|| at_most(tree, edges.clone()));
    most.map(|most| at_most(edges.clone(), most)).into_iter().chain(least).collect()
}

/// That these fields do not spell the end mark.
fn unlike_line(end: &End, fields: &[FieldId]) -> Option<Demand> {
    let End::Mark(mark) = end else { return None };
    let numbers = mark
        .split(' ')
        .map(|word| word.parse().ok())
        .collect::<Option<Vec<i128>>>()
        .filter(|numbers| numbers.len() == fields.len())?;
    let differences = fields
        .iter()
        .zip(numbers)
        .map(|(&id, number)| Term::binary(Op::Unequal, Term::Field(id), Term::Constant(number)));
    differences.reduce(|a, b| Term::binary(Op::Or, a, b)).zip(fields.last().copied())
}
