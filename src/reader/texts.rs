//! Lines of text in a grammar.

use super::Reader;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::liars::Unit;

/// Less text than this is parsed sooner than threads can be woken.
pub const PARALLEL_BYTES: usize = 8 << 10;

impl Reader<'_> {
    /// Parses the texts that have a grammar and no AST yet, on all cores if there are many.
    #[inline]
    pub(super) fn parse_texts(&mut self) -> Result<()> {
        for (id, field) in self.plan.fields.iter().enumerate() {
            // Prose runs over lines, so only its solver can split it into sentences.
            let Some(language) = field.language().filter(|language| language.unit == Unit::Line)
            else {
                continue;
            };
            let column = &self.scope.values.columns[id];
            let pending = column.parsed.len()..column.len();
            let large = pending.clone().map(|index| column.string(index).len()).sum::<usize>()
                >= PARALLEL_BYTES;
            let outcomes = crate::parallel::map(pending.clone(), large, |index| {
                language.parse(column.text(index))
            });
            let mut errors = vec![];
            for (index, outcome) in pending.zip(outcomes) {
                let parsed = outcome.unwrap_or_else(|error| {
                    errors.push((index, error, true));
                    Default::default()
                });
                if let Some(respelled) = parsed.respelled.as_ref().filter(|_| self.options.strict) {
                    let error = Diagnostic::input("this line is not spelled as the grammar has it");
                    errors.push((index, error.help(format!("write {}", quoted(respelled))), false));
                }
                self.scope.values.columns[id].parsed.push(parsed);
            }
            for (index, error, is_fatal) in errors {
                let error = self.place(id, index, error);
                if is_fatal { self.broken_rule(error)? } else { self.record(error)? }
            }
        }
        Ok(())
    }
}
