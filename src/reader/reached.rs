use crate::spec::{Count, Formula, Plan, Shape};

/// Whether a strict reading met the least and the greatest of each pair of bounds.
pub struct Reached {
    pub(super) values: Vec<[bool; 2]>,
    pub(super) sums: Vec<[bool; 2]>,
    pub(super) row_lengths: Vec<[bool; 2]>,
    pub(super) run_lengths: Vec<[bool; 2]>,
}

impl Reached {
    pub fn new(plan: &Plan) -> Self {
        let none = vec![[false; 2]; plan.fields.len()];
        Self {
            values: none.clone(),
            sums: none.clone(),
            row_lengths: none,
            run_lengths: vec![[false; 2]; plan.groups.len()],
        }
    }

    pub fn add(&mut self, other: &Self) {
        let own = [&mut self.values, &mut self.sums, &mut self.row_lengths, &mut self.run_lengths];
        let others = [&other.values, &other.sums, &other.row_lengths, &other.run_lengths];
        for (own, other) in
            own.into_iter().flatten().flatten().zip(others.into_iter().flatten().flatten())
        {
            *own |= other;
        }
    }

    /// The bounds that were not met, such as "n = 1000 (max)".
    pub fn missed(&self, plan: &Plan) -> Vec<String> {
        let mut missed = vec![];
        let mut add = |subject: String, bounds: &[Option<Formula>; 2], reached: [bool; 2]| {
            for ((bound, side), _) in
                bounds.iter().zip(["min", "max"]).zip(reached).filter(|(_, reached)| !reached)
            {
                let line =
                    bound.as_ref().map(|bound| format!("{subject} = {} ({side})", bound.text));
                missed.extend(line.filter(|line| !missed.contains(line)));
            }
        };
        for (id, field) in plan.fields.iter().enumerate() {
            let name = &field.name;
            add(
                if field.is_string() { format!("the length of {name}") } else { name.clone() },
                &field.bounds,
                self.values[id],
            );
            field.sum.iter().for_each(|sum| add(field.sum_name(), &sum.bounds, self.sums[id]));
            if let Shape::Row(Count::Until { bounds, .. }) = &field.shape {
                add(format!("the count of {name}"), bounds, self.row_lengths[id]);
            }
        }
        for (group, &reached) in plan.groups.iter().zip(&self.run_lengths) {
            if let Some(Count::Until { bounds, .. }) = &group.count {
                add(format!("the count of {}", group.name), bounds, reached);
            }
        }
        missed
    }
}
