//! Counts, bounds and sums.

use std::ops::Range;

use super::int_set::extremes;
use super::{Reader, Undefined};
use crate::diagnostic::{Diagnostic, Result};
use crate::spec::{Count, FieldId, Formula, GroupId, Term, spell_decimal};

/// A pair of bounds with their values. A bound that asks nothing is the widest value.
struct Bounds<'a> {
    formulas: &'a [Option<Formula>; 2],
    values: [i128; 2],
}

impl Bounds<'_> {
    /// Notes which bounds `value` reaches, and tells whether it is within them.
    #[inline]
    fn admit(&self, value: i128, reached: &mut [bool; 2]) -> bool {
        reached[0] |= value == self.values[0];
        reached[1] |= value == self.values[1];
        (self.values[0]..=self.values[1]).contains(&value)
    }

    /// "N is 0, below the minimum 1".
    fn breach(&self, subject: &str, value: i128, places: u32) -> String {
        let side = usize::from(value > self.values[1]);
        let (bound, words) = (
            spell_decimal(self.values[side], places),
            ["below the minimum", "above the maximum"][side],
        );
        let formula =
            self.formulas[side].iter().filter(|formula| !matches!(formula.term, Term::Constant(_)));
        let formula: String = formula.map(|formula| format!("{} = ", formula.text)).collect();
        format!("{subject} is {}, {words} {formula}{bound}", spell_decimal(value, places))
    }
}

impl Reader<'_> {
    /// `None` if the formula asks nothing here.
    #[inline(always)]
    pub(super) fn evaluate(&self, formula: &Formula, index: usize) -> Result<Option<i128>> {
        match self.scope.evaluate(&formula.term, index) {
            Ok(value) => Ok(Some(value)),
            Err(Undefined::NoPrevious) => Ok(None),
            Err(cause) => Err(self.undefined(formula, cause)),
        }
    }

    #[cold]
    fn undefined(&self, formula: &Formula, cause: Undefined) -> Diagnostic {
        let cause = if cause == Undefined::Index {
            "an index is out of range"
        } else {
            "it overflows or divides by zero"
        };
        self.formula_error(formula, format!("`{}` has no value here: {cause}", formula.text))
    }

    /// An error at the last single value that `formula` depends on.
    fn formula_error(&self, formula: &Formula, message: String) -> Diagnostic {
        let field =
            formula.term.fields().into_iter().filter(|&id| !self.plan.fields[id].is_array()).max();
        let site =
            field.and_then(|id| self.site(id, self.scope.values.columns[id].len().checked_sub(1)?));
        Diagnostic::input(message).at(site.or_else(|| self.input.site_of_last()))
    }

    #[inline(always)]
    pub(super) fn count(&self, formula: &Formula) -> Result<usize> {
        match self.evaluate(formula, 0)?.unwrap_or(0) {
            count @ 0.. => Ok(count.try_into().unwrap_or(usize::MAX)),
            count => Err(self.formula_error(
                formula,
                format!("the count {} is {count}, but cannot be negative", formula.text),
            )),
        }
    }

    #[inline]
    fn bounds<'a>(&self, formulas: &'a [Option<Formula>; 2], index: usize) -> Result<Bounds<'a>> {
        let value = |side: usize, widest| match &formulas[side] {
            Some(formula) => self.evaluate(formula, index).map(|value| value.unwrap_or(widest)),
            None => Ok(widest),
        };
        Ok(Bounds { formulas, values: [value(0, i128::MIN)?, value(1, i128::MAX)?] })
    }

    /// Checks the single value that is `back` before the latest.
    #[inline]
    pub(super) fn check_single(&mut self, id: FieldId, back: usize) -> Result<()> {
        let (field, column) = (&self.plan.fields[id], &self.scope.values.columns[id]);
        let at = column.len() - 1 - back;
        if self.options.strict {
            self.check_limits(id, at, &self.bounds(&field.bounds, self.scope.tracks[id].listed)?)?;
        } else {
            self.scope
                .note(id, if field.is_string() && !field.named { 0 } else { column.number(at) });
        }
        self.check_conditions(id, back)
    }

    /// Checks the latest `rows` records of these fields, which were read all at once.
    pub(super) fn check_batch(&mut self, fields: Range<FieldId>, rows: usize) -> Result<()> {
        let (mut are_within, mut has_conditions) = (true, false);
        for id in fields.clone() {
            let (field, end) = (&self.plan.fields[id], self.scope.values.columns[id].len());
            are_within &=
                !self.options.strict || self.are_all_within(id, end - rows..end, fields.clone())?;
            has_conditions |=
                field.conditions.iter().any(|condition| condition.is_rule || self.options.strict);
        }
        if are_within && !has_conditions {
            // Only the latest value can be looked at from here on.
            for id in fields {
                self.scope.tracks[id].listed += rows - 1;
                self.scope.note(
                    id,
                    self.scope.values.columns[id].number(self.scope.values.columns[id].len() - 1),
                );
            }
            return Ok(());
        }
        for (back, id) in (0..rows).rev().flat_map(|back| fields.clone().map(move |id| (back, id)))
        {
            if are_within {
                let ints = &self.scope.values.columns[id].ints;
                self.scope.note(id, ints[ints.len() - 1 - back].into());
                self.check_conditions(id, back)?;
            } else {
                self.check_single(id, back)?;
            }
        }
        Ok(())
    }

    /// Whether these integers can be seen at a glance to keep their limits. That needs bounds that do
    /// not depend on the `changing` fields.
    fn are_all_within(
        &mut self,
        id: FieldId,
        values: Range<usize>,
        changing: Range<FieldId>,
    ) -> Result<bool> {
        let field = &self.plan.fields[id];
        let varies = field
            .bounds
            .iter()
            .flatten()
            .any(|bound| changing.clone().any(|other| bound.term.varies_along(other)));
        if varies || !field.is_int() || field.sum.is_some() || values.is_empty() {
            return Ok(false);
        }
        let (bounds, reached) =
            (self.bounds(&field.bounds, 0)?, &mut self.findings.reached.values[id]);
        Ok(extremes(&self.scope.values.columns[id].ints[values])
            .iter()
            .all(|&value| bounds.admit(value.into(), reached)))
    }

    #[inline]
    pub(super) fn check_array(&mut self, id: FieldId) -> Result<()> {
        if self.options.strict {
            self.check_array_limits(id)?;
        }
        self.check_conditions(id, 0)?;
        self.check_rules(&self.plan.fields[id].rules)
    }

    fn check_array_limits(&mut self, id: FieldId) -> Result<()> {
        let field = &self.plan.fields[id];
        if field.bounds.iter().all(Option::is_none) && field.sum.is_none()
            || self.are_all_within(id, self.scope.list(id), id..id + 1)?
        {
            return Ok(());
        }
        self.scope.start_list(id);
        for (index, at) in self.scope.list(id).enumerate() {
            self.check_limits(id, at, &self.bounds(&field.bounds, index)?)?;
        }
        if field.sum.as_ref().is_some_and(|sum| sum.per.is_none()) {
            self.close_sum(id)
        } else {
            Ok(())
        }
    }

    /// Notes the value at `at`, and checks it against its bounds and its sum's maximum.
    #[inline]
    fn check_limits(&mut self, id: FieldId, at: usize, bounds: &Bounds) -> Result<()> {
        let (field, value) = (&self.plan.fields[id], self.scope.values.columns[id].number(at));
        self.scope.note(id, value);
        if !bounds.admit(value, &mut self.findings.reached.values[id])
            && !self.findings.has_stand_in
        {
            let name = self.value_name(id, at);
            let subject = if field.is_string() { format!("the length of {name}") } else { name };
            self.record(self.error_at(id, at, bounds.breach(&subject, value, field.places())))?;
        }
        let Some(sum) = &field.sum else { return Ok(()) };
        let track = self.scope.tracks[id];
        let term = sum.of.as_ref().map(|of| self.evaluate(of, track.listed - 1)).transpose()?;
        let total = track.total.saturating_add(term.map_or(value, Option::unwrap_or_default));
        self.scope.tracks[id].total = total;
        // Later values may be negative, so only the place where it first goes over is kept.
        let most = self.bounds(&sum.bounds, 0)?.values[1];
        if track.total <= most && total > most && self.findings.sum_sites[id].is_none() {
            self.findings.sum_sites[id] = self.site(id, at);
        }
        Ok(())
    }

    pub(super) fn close_sum(&mut self, id: FieldId) -> Result<()> {
        let field = &self.plan.fields[id];
        let Some(sum) = &field.sum else { return Ok(()) };
        let (total, site) =
            (std::mem::take(&mut self.scope.tracks[id].total), self.findings.sum_sites[id].take());
        let bounds = self.bounds(&sum.bounds, 0)?;
        if bounds.admit(total, &mut self.findings.reached.sums[id]) {
            return Ok(());
        }
        let site = site.map(|site| {
            let label = format!("{}: it goes over here", site.label);
            site.labelled(label)
        });
        let error = Diagnostic::input(bounds.breach(&field.sum_name(), total, field.places()));
        self.record(error.at(site.or_else(|| self.input.site_of_last())))
    }

    pub(super) fn check_run(&mut self, id: GroupId, count: &Count) -> Result<()> {
        let (name, length) = (&self.plan.groups[id].name, self.ordinals[id]);
        self.check_length(count, name, length, |reached| &mut reached.run_lengths[id])
    }

    pub(super) fn check_row_length(&mut self, id: FieldId, count: &Count) -> Result<()> {
        let (name, length) =
            (&self.plan.fields[id].name, self.scope.values.columns[id].block().width);
        self.check_length(count, name, length, |reached| &mut reached.row_lengths[id])
    }

    fn check_length(
        &mut self,
        count: &Count,
        name: &str,
        length: usize,
        reached: impl Fn(&mut super::Reached) -> &mut [bool; 2],
    ) -> Result<()> {
        let (Count::Until { bounds, .. }, true) = (count, self.options.strict) else {
            return Ok(());
        };
        let bounds = self.bounds(bounds, 0)?;
        if bounds.admit(length as i128, reached(&mut self.findings.reached)) {
            return Ok(());
        }
        let message = bounds.breach(&format!("the count of {name}"), length as i128, 0);
        self.record(Diagnostic::input(message).at(self.input.site_of_last()))
    }
}
