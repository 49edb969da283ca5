//! Rules on whole lists: distinct values, permutations and order.

use std::cmp::Ordering;

use super::{IntSet, Reader};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::spec::{FieldId, Formula, Kind, ListRule, Order};

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn check_rules(&mut self, rules: &[ListRule]) -> Result<()> {
        rules.iter().try_for_each(|rule| self.check_rule(rule))
    }

    fn check_rule(&mut self, rule: &ListRule) -> Result<()> {
        let error = match rule {
            ListRule::Distinct(fields) => self.duplicate(fields),
            ListRule::Permutation { field, from } => {
                self.stray(*field, from)?.or_else(|| self.duplicate(&[*field]))
            }
            ListRule::Sorted(field, order) => self.disorder(*field, *order),
            ListRule::Graph(graph) => self.graph_fault(graph)?,
        };
        error.map_or(Ok(()), |error| self.broken_rule(error))
    }

    /// The second of the first two items that agree in all `fields`.
    pub fn duplicate(&self, fields: &[FieldId]) -> Option<Diagnostic> {
        let (id, list) = (fields[0], self.scope.list(fields[0]));
        let ints = self.scope.values.columns[id].ints.get(list.clone());
        if fields.len() == 1 && ints.and_then(IntSet::of_distinct).is_some() {
            return None;
        }
        self.find_duplicate(fields)
    }

    #[inline(never)]
    fn find_duplicate(&self, fields: &[FieldId]) -> Option<Diagnostic> {
        let (id, list) = (fields[0], self.scope.list(fields[0]));
        let starts: Vec<_> = fields.iter().map(|&id| (id, self.scope.list(id).start)).collect();
        let compare = |a: usize, b: usize| {
            starts.iter().fold(Ordering::Equal, |order, &(id, start)| {
                order.then_with(|| self.compare(id, start + a, start + b))
            })
        };
        let mut items: Vec<_> = (0..list.len()).collect();
        items.sort_by(|&a, &b| compare(a, b));
        let pair = items
            .windows(2)
            .filter(|pair| compare(pair[0], pair[1]).is_eq())
            .min_by_key(|pair| pair[1])?;
        let values: Vec<_> =
            starts.iter().map(|&(id, start)| self.spelled(id, start + pair[1])).collect();
        let names: Vec<_> = fields.iter().map(|&id| self.plan.fields[id].name.as_str()).collect();
        let message = format!(
            "{} comes twice, but {} must be distinct",
            quoted(&values.join(" ")),
            names.join(" ")
        );
        let first = self.site(id, list.start + pair[0]).map(|site| {
            let label = format!("first here: {}", site.label);
            site.labelled(label)
        });
        Some(self.error_at(id, list.start + pair[1], message).at(first))
    }

    /// A value outside the range that a permutation of this length covers.
    fn stray(&self, id: FieldId, from: &Formula) -> Result<Option<Diagnostic>> {
        let (list, least) = (self.scope.list(id), self.evaluate(from, 0)?.unwrap_or(0));
        let most = least.saturating_add(list.len() as i128 - 1);
        let values = &self.scope.values.columns[id].ints[list.clone()];
        Ok(values.iter().position(|&value| !(least..=most).contains(&value.into())).map(|at| {
            let message = format!(
                "{} is not a permutation of {least} to {most}: it has {}",
                self.plan.fields[id].name, values[at]
            );
            self.error_at(id, list.start + at, message)
        }))
    }

    fn disorder(&self, id: FieldId, order: Order) -> Option<Diagnostic> {
        let at = self.scope.list(id).skip(1).find(|&at| match self.compare(id, at - 1, at) {
            Ordering::Equal => order.is_strict(),
            step => step.is_lt() != order.is_rising(),
        })?;
        let [before, value] = [at - 1, at].map(|at| quoted(&self.spelled(id, at)));
        Some(self.error_at(
            id,
            at,
            format!(
                "{} must be {}, but {value} follows {before}",
                self.plan.fields[id].name,
                order.name()
            ),
        ))
    }

    fn compare(&self, id: FieldId, a: usize, b: usize) -> Ordering {
        let column = &self.scope.values.columns[id];
        if self.plan.fields[id].is_string() {
            column.string(a).cmp(column.string(b))
        } else {
            column.number(a).cmp(&column.number(b))
        }
    }

    fn spelled(&self, id: FieldId, at: usize) -> String {
        let (field, column) = (&self.plan.fields[id], &self.scope.values.columns[id]);
        if let Kind::Word(_) | Kind::Text(_) = field.kind {
            column.text(at).into()
        } else {
            field.spell(column.number(at))
        }
    }
}
