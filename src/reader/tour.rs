use super::{Block, Values};
use crate::spec::{Content, FieldId, GroupId, Part, Plan, Step};

/// A position in values that were read or generated, for going through them in reading order.
#[derive(Clone)]
pub struct Cursor {
    /// For each field, how many of its values, rows or grids are behind.
    pub fields: Vec<usize>,
    /// For each group, how many of its runs are behind.
    pub groups: Vec<usize>,
}

impl Cursor {
    pub fn new(plan: &Plan) -> Self {
        Self { fields: vec![0; plan.fields.len()], groups: vec![0; plan.groups.len()] }
    }

    /// The field's next row or grid, or its next value as a block of one.
    pub fn block(&mut self, plan: &Plan, values: &Values, id: FieldId) -> Option<Block> {
        let (column, at) = (&values.columns[id], self.fields[id]);
        self.fields[id] += 1;
        if plan.fields[id].is_array() {
            column.blocks.get(at).copied()
        } else {
            (at < column.len()).then_some(Block { start: at, rows: 1, width: 1 })
        }
    }

    pub fn skip_line(&mut self, parts: &[Part]) {
        for part in parts {
            if let Content::Field(id) = part.content {
                self.fields[id] += 1;
            }
        }
    }

    pub fn skip_record(&mut self, plan: &Plan, values: &Values, id: GroupId) {
        for step in &plan.groups[id].steps {
            match step {
                Step::Line(parts) => self.skip_line(parts),
                Step::Tagged { tag, variants } => {
                    self.skip_line(
                        &variants[values.columns[*tag].number(self.fields[*tag]) as usize],
                    );
                    self.fields[*tag] += 1;
                }
                Step::Grid(field) => self.fields[*field] += 1,
                Step::Group(inner) => (0..self.run(plan, values, *inner).unwrap_or(0))
                    .for_each(|_| self.skip_record(plan, values, *inner)),
            }
        }
    }

    /// How many records the group's next run has.
    pub fn run(&mut self, plan: &Plan, values: &Values, id: GroupId) -> Option<usize> {
        if plan.groups[id].count.is_none() {
            return Some(1);
        }
        self.groups[id] += 1;
        values.runs[id].get(self.groups[id] - 1).copied()
    }
}
