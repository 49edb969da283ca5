//! `limit` and `must`.

use super::Reader;
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::Op;
use crate::spec::{Condition, FieldId, Kind, Term};

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn check_conditions(&mut self, id: FieldId, back: usize) -> Result<()> {
        for condition in &self.plan.fields[id].conditions {
            let owner = condition.owner;
            if !condition.is_rule && !self.options.strict {
                continue;
            }
            if condition.each {
                self.check_each(condition)?;
            } else {
                let back = if self.plan.fields[owner].group == self.plan.fields[id].group {
                    back
                } else {
                    0
                };
                self.check_condition(condition, back)?;
            }
        }
        Ok(())
    }

    fn check_each(&mut self, condition: &Condition) -> Result<()> {
        let (owner, list) = (condition.owner, self.scope.list(condition.owner));
        self.scope.start_list(owner);
        for at in list.clone() {
            self.scope.note(owner, self.scope.values.columns[owner].number(at));
            self.check_condition(condition, list.end - 1 - at)?;
        }
        Ok(())
    }

    /// Checks it for the owner's value that is `back` before its latest.
    #[inline]
    fn check_condition(&mut self, condition: &Condition, back: usize) -> Result<()> {
        let index = self.scope.tracks[condition.owner].listed.saturating_sub(1);
        let error = match self.evaluate(&condition.formula, index) {
            Ok(None | Some(1..)) => return Ok(()),
            _ if self.findings.has_stand_in => return Ok(()),
            Ok(_) => self.broken_condition(
                condition,
                self.scope.values.columns[condition.owner].len().saturating_sub(1 + back),
                index,
            ),
            Err(error) => error,
        };
        if condition.is_rule { self.broken_rule(error) } else { self.record(error) }
    }

    #[cold]
    fn broken_condition(
        &self,
        &Condition { ref formula, owner, is_rule, .. }: &Condition,
        at: usize,
        index: usize,
    ) -> Diagnostic {
        let mut failed = &formula.term;
        while let Term::Binary(Op::And, left, right) = failed {
            failed = if self.scope.evaluate(left, index) == Ok(0) { left } else { right };
        }
        let (mut at, mut facts) = (at, vec![]);
        for part in failed.parts() {
            let (Some(id), Ok(value)) = (part.field(), self.scope.evaluate(part, index)) else {
                continue;
            };
            let field = &self.plan.fields[id];
            let name = match part {
                Term::Element(_, indices) => {
                    let element = self.scope.element(id, indices, index).unwrap_or(at);
                    at = if id == owner { element } else { at };
                    self.value_name(id, element)
                }
                Term::Previous { .. } => format!("previous({})", field.name),
                _ => field.name.clone(),
            };
            let fact = match field.kind {
                Kind::Word(_) | Kind::Text(_) => format!("length({name}) = {value}"),
                Kind::Char(_) => format!("{name} = '{}'", field.spell(value)),
                _ => format!("{name} = {}", field.spell(value)),
            };
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        let kind = if is_rule { "rule" } else { "limit" };
        let facts =
            if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", ")) };
        let site = self.site(owner, at).or_else(|| self.input.site_of_last());
        Diagnostic::input(format!("the {kind} `{}` is broken{facts}", formula.text)).at(site)
    }
}
