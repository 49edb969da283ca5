//! The names of a validator's variables.

use index_vec::IndexVec;

use super::runtime::reserved_words;
use crate::emit::identifiers::Identifiers;
use crate::emit::printer::Counters;
use crate::plan::{FieldId, Plan};

pub struct ValidatorNames {
    pub fields: IndexVec<FieldId, FieldVariables>,
    pub counters: Counters,
    pub identifiers: Identifiers,
}

pub struct FieldVariables {
    /// The field's latest value or, for a row or grid, the one that is being checked.
    pub value: String,
    /// All its values. Those of a grid stand row after row.
    pub list: String,
    pub width: String,
    pub pattern: String,
    /// How its numbers are written, and those of them that a batch holds.
    pub column: String,
    pub batch: String,
}

impl ValidatorNames {
    pub fn new(plan: &Plan) -> Self {
        let mut identifiers = Identifiers::new(&reserved_words());
        let own: Vec<_> = plan.fields.iter().map(|field| identifiers.fresh(&field.name)).collect();
        let mut fields = IndexVec::new();
        for (field, name) in plan.fields.iter().zip(own) {
            let mut derived = |suffix| identifiers.fresh(&format!("{name}_{suffix}"));
            let width = derived("width");
            let pattern = derived("pattern");
            let column = derived("column");
            let batch = derived("batch");
            fields.push(if field.is_array() {
                FieldVariables { value: derived("item"), list: name, width, pattern, column, batch }
            } else {
                FieldVariables { list: derived("list"), value: name, width, pattern, column, batch }
            });
        }
        let counters = Counters::new(plan, &mut identifiers);
        Self { fields, counters, identifiers }
    }
}
