//! Constraints as statements of Python.

use minijinja::{Value, args};

use super::expression::{CheckPrinter, may_be_excused};
use super::hoisting::hoist;
use super::python::{self, literal, python};
use super::regex;
use super::variables::ValidatorNames;
use crate::analysis::Ranges;
use crate::constraint::in_words;
use crate::emit::graph_properties::graph_properties;
use crate::emit::printer::{Fragment, Precedence};
use crate::plan::constraint::{Graph, NodeNames, Reaches, Sum};
use crate::plan::{
    Constraint, ConstraintKind, Field, FieldId, FieldKind, FoldLoop, Function, KeyKind, Limits,
    List, Plan, Term,
};
use crate::template_file::block;

/// A constraint of the spec, or of one of its subtasks.
pub struct StatedConstraint<'a> {
    pub constraint: &'a Constraint,
    pub subtask: Option<&'a str>,
    /// If it is a sum, the variable of its total.
    pub total: String,
}

pub struct CheckWriter<'a> {
    pub plan: &'a Plan,
    pub ranges: Ranges,
    pub names: ValidatorNames,
    /// Definitions that stand before the function.
    pub constants: Vec<String>,
}

/// Whether each value is a number that a blank ends.
pub fn is_plain_number(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Number(_)) && field.keywords.is_empty() && field.stop.is_none()
}

impl StatedConstraint<'_> {
    /// Adds all values of a list to the total.
    pub fn add_all(&self, list: &str) -> String {
        self.guarded(python("add_all", args!(&self.total, list)))
    }

    /// The code, made to run only for the constraint's subtask if it has one.
    fn guarded(&self, code: String) -> String {
        match self.subtask {
            Some(name) => python("in_subtask", args!(literal(name), code)),
            None => code,
        }
    }
}

impl CheckWriter<'_> {
    pub fn printer(&self, owner: Option<FieldId>, is_in_loop: bool) -> CheckPrinter<'_> {
        let Self { plan, ranges, names, .. } = self;
        CheckPrinter { plan, ranges, names, owner, is_in_loop, hoisted: vec![], items: vec![] }
    }

    /// Adds the field's latest value, or all those of its row, to a total.
    pub fn add_to_sum(&self, stated: &StatedConstraint, sum: &Sum) -> String {
        let is_array = self.plan.fields[sum.field].is_array();
        if is_array && self.is_plain_sum(sum) {
            return stated.add_all(&self.names.fields[sum.field].list);
        }
        let summand = sum.of.as_ref().map_or_else(|| self.number(sum.field), |of| of.term.clone());
        let summand = self.printer(Some(sum.field), is_array).text_or(&summand, "0");
        let addition = python("add_to_sum", args!(&stated.total, summand));
        stated.guarded(if is_array { self.for_each(sum.field, &[], addition) } else { addition })
    }

    /// Whether the sum is of the values themselves.
    pub fn is_plain_sum(&self, sum: &Sum) -> bool {
        sum.of.is_none() && is_plain_number(&self.plan.fields[sum.field])
    }

    /// The field of a constraint that holds for a whole list if it does for the least and the greatest.
    pub fn bounded_field(&self, stated: &StatedConstraint) -> Option<FieldId> {
        let ConstraintKind::Within(within) = &stated.constraint.kind else { return None };
        let field = &self.plan.fields[within.field];
        let is_in_item = |id| {
            id == within.field
                || !field.is_array() && self.plan.records[field.record].fields.contains(&id)
        };
        let varies = |part: &Term| {
            matches!(part, Term::Index | Term::Position(_) | Term::Previous { .. })
                || part.field().is_some_and(is_in_item)
        };
        let is_steady = !within.limits.given().any(|limit| limit.term.has(&varies));
        (is_steady && is_plain_number(field)).then_some(within.field)
    }

    /// Checks the limits of a `bounded_field` on a list of its values.
    pub fn check_extremes(&self, stated: &StatedConstraint, id: FieldId, list: &str) -> String {
        let tests = self.tests(stated, &self.printer(Some(id), false), &mut vec![]);
        let body = self.require(stated, &tests);
        stated.guarded(python("for_extremes", args!(&self.names.fields[id].value, list, body)))
    }

    fn require(&self, stated: &StatedConstraint, tests: &str) -> String {
        let message = format!("this does not hold: {}", in_words(self.plan, stated.constraint));
        python("require", args!(Value::from_iter(tests.lines()), literal(&message)))
    }

    /// Rejects the input unless the constraint holds.
    pub fn check(&mut self, stated: &StatedConstraint) -> String {
        if let Some(id) = self.bounded_field(stated).filter(|&id| self.plan.fields[id].is_array()) {
            return self.check_extremes(stated, id, &self.names.fields[id].list);
        }
        let kind = &stated.constraint.kind;
        let (definitions, hoisted) = FoldLoop::of(self.plan, kind)
            .map(|turns| hoist(self.plan, &self.ranges, &mut self.names, &turns))
            .unwrap_or_default();
        let is_in_loop = kind.for_each().is_some_and(|id| {
            self.plan.fields[id].is_array() || matches!(kind, ConstraintKind::Condition(_))
        });
        let owner = kind.fields().first().copied();
        let printer = CheckPrinter { hoisted, ..self.printer(owner, is_in_loop) };
        let mut constants = vec![];
        let tests = self.tests(stated, &printer, &mut constants);
        self.constants.extend(constants);

        let mut code = vec![];
        if let ConstraintKind::Graph(graph) | ConstraintKind::Reaches(Reaches { graph, .. }) = kind
        {
            let [from, to] = [graph.from, graph.to].map(|id| &self.names.fields[id].list);
            let listed = graph.listed_nodes().map(|id| &self.names.fields[id].list);
            code.push(match graph.names {
                Some(_) => python("named_edges", args!(from, to, listed)),
                None => python("edges", args!(from, to)),
            });
        }
        code.push(self.require(stated, &tests));
        let code = match owner.filter(|_| is_in_loop) {
            Some(owner) => self.for_each(owner, &kind.whole_lists(), block(code)),
            None => block(code),
        };
        stated.guarded(block([definitions, code]))
    }

    /// A loop over the owner's list, and over those of the `others` that are in step with it.
    fn for_each(&self, owner: FieldId, others: &[FieldId], body: String) -> String {
        let is_beside = |id| others.contains(&id) && self.plan.are_in_step(owner, id);
        let ids = self.plan.fields.indices().filter(|&id| id == owner || is_beside(id));
        let (values, lists): (Vec<_>, Vec<_>) = ids
            .map(|id| &self.names.fields[id])
            .map(|it| (it.value.clone(), it.list.clone()))
            .unzip();
        python("for_each", args!(values, lists, body))
    }

    /// A field's value as a number.
    fn number(&self, id: FieldId) -> Term {
        let field = &self.plan.fields[id];
        if field.keywords.is_empty() {
            return Term::Field(id);
        }
        Term::Call(Function::UnlessKeyword(field.keyword_codes()), vec![Term::Field(id)])
    }

    /// What must be true for the constraint to hold, with a line for each test.
    fn tests(
        &self,
        stated: &StatedConstraint,
        printer: &CheckPrinter,
        constants: &mut Vec<String>,
    ) -> String {
        let names = |id: FieldId| &self.names.fields[id];
        let mut matches = |id: FieldId, pattern: String| {
            let name = format!("{}_{}", names(id).pattern, self.constants.len());
            constants.push(python("pattern", args!(&name, pattern)));
            python("matches", args!(name, &names(id).value))
        };
        match &stated.constraint.kind {
            ConstraintKind::Within(within) => {
                let value = self.number(within.field);
                within_limits(
                    printer,
                    &printer.text(&value),
                    may_be_excused(&value),
                    &within.limits,
                )
            }
            ConstraintKind::BigWithin(within) => {
                let value = python::INTEGER.apply(&[Fragment::atom(&names(within.field).value)]);
                let limits = within
                    .limits
                    .as_ref()
                    .map(|it| it.as_ref().map(|it| printer.big(&it.term).text));
                python("within", args!(limits.min, value.text, limits.max))
            }
            ConstraintKind::InAlphabet(letters) => {
                matches(letters.field, format!("{}*", regex::class(&letters.alphabet)))
            }
            ConstraintKind::MatchesPattern(it) => {
                matches(it.field, regex::pattern(&it.pattern.hir))
            }
            ConstraintKind::Except(except) => {
                let words: Vec<_> = except.words.iter().map(|word| literal(word)).collect();
                python("except", args!(&names(except.field).value, words))
            }
            ConstraintKind::DistinctChars(it) => python("distinct", args!(&names(it.field).value)),
            ConstraintKind::Condition(condition) => {
                printer.text_or(&condition.formula.term, "True")
            }
            ConstraintKind::Sum(sum) => within_limits(printer, &stated.total, false, &sum.limits),
            ConstraintKind::ItemCount(count) => {
                let number = match count.list {
                    List::Row(id) => Term::Length(id),
                    List::Run(id) => Term::Position(id),
                };
                within_limits(printer, &printer.text(&number), false, &count.limits)
            }
            ConstraintKind::Distinct(it) => python("distinct", args!(self.items(&it.fields))),
            ConstraintKind::DistinctBy(it) => {
                let printer = CheckPrinter { is_in_loop: true, ..printer.clone() };
                let keys = it.keys.iter().map(|key| {
                    let term = it.key_at(&key.formula.term, &Term::Index);
                    printer.part_text(&term, key.kind == KeyKind::Text)
                });
                python("distinct_by", args!(Vec::from_iter(keys), &names(it.fields[0]).list))
            }
            ConstraintKind::Permutation(it) => {
                let first = printer.text_or(&it.from.term, "0");
                python("permutation", args!(&names(it.field).list, first))
            }
            ConstraintKind::Sorted(sorted) => {
                let items = self.items(&[sorted.field]);
                let are_digits = matches!(self.plan.fields[sorted.field].kind, FieldKind::BigInt);
                let (is_rising, is_strict) = (sorted.order.is_rising(), sorted.order.is_strict());
                python("sorted", args!(items, are_digits, is_rising, is_strict))
            }
            ConstraintKind::Graph(graph) => {
                let [first, last] = nodes(printer, graph);
                let properties = python("graph", args!(&first, &last, graph_properties(graph)));
                if graph.names == Some(NodeNames::Occurring) {
                    return properties;
                }
                block([python("nodes", args!(first, last)), properties])
            }
            ConstraintKind::Reaches(Reaches { graph, start, goal }) => {
                let [first, last] = nodes(printer, graph);
                let has_nodes = python("nodes", args!(first, last));
                let [first, last, start, goal] = [&graph.nodes.min, &graph.nodes.max, start, goal]
                    .map(|it| printer.text(&it.term));
                block([
                    has_nodes,
                    python("reaches", args!(first, last, start, goal, graph.directed)),
                ])
            }
        }
    }

    /// The items that these fields make together, without those that have a keyword.
    fn items(&self, fields: &[FieldId]) -> String {
        let lists: Value = fields.iter().map(|&id| &self.names.fields[id].list).collect();
        let has_keywords = |&at: &usize| !self.plan.fields[fields[at]].keywords.is_empty();
        let worded: Vec<_> = (0..fields.len()).filter(has_keywords).collect();
        python("items", args!(lists, worded))
    }
}

/// Where something may be excused, each limit is tested alone, so that the other still holds.
fn within_limits(
    printer: &CheckPrinter,
    value: &str,
    is_excusable: bool,
    limits: &Limits,
) -> String {
    let ends = limits.as_ref().map(|limit| limit.as_ref().map(|it| limit_text(printer, &it.term)));
    if !is_excusable && !limits.given().any(|limit| may_be_excused(&limit.term)) {
        return python("within", args!(ends.min, value, ends.max));
    }
    let min = ends.min.map(|min| python("within", args!(min, value, ())));
    let max = ends.max.map(|max| python("within", args!((), value, max)));
    block(min.into_iter().chain(max).map(|test| python("unless_excused", args!(test, "True"))))
}

/// A limit with a choice anywhere in it has brackets, to set it off in a chain of comparisons.
fn limit_text(printer: &CheckPrinter, limit: &Term) -> String {
    let mut printed = printer.printed(limit);
    if printed.text.contains(" if ") {
        printed.precedence = Precedence::Conditional;
    }
    printed.within(Precedence::Operation)
}

/// The first and the last node.
fn nodes(printer: &CheckPrinter, graph: &Graph) -> [String; 2] {
    if graph.names == Some(NodeNames::Occurring) {
        return ["0".into(), python("last_node", &[])];
    }
    [&graph.nodes.min, &graph.nodes.max].map(|node| printer.text_or(&node.term, "0"))
}
