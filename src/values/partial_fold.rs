//! What a fold has come to, after some of its values.

use std::ops::ControlFlow;

use super::scope::Undefined;
use crate::plan::FoldKind;

#[derive(Clone, Copy)]
pub struct PartialFold {
    kind: FoldKind,
    value: Option<i128>,
    /// Whether a value was excused that could have decided an `all` or an `any`.
    is_excused: bool,
}

/// A break has the outcome of the whole fold.
pub type FoldFlow = ControlFlow<Result<i128, Undefined>, PartialFold>;

impl PartialFold {
    pub fn new(kind: FoldKind) -> Self {
        let value = match kind {
            FoldKind::All => Some(1),
            FoldKind::Any | FoldKind::Sum => Some(0),
            FoldKind::Min | FoldKind::Max => None,
        };
        Self { kind, value, is_excused: false }
    }

    pub fn with(mut self, outcome: Result<i128, Undefined>) -> FoldFlow {
        let value = match outcome {
            Ok(value) => value,
            Err(Undefined::Keyword) => return FoldFlow::Continue(self),
            Err(Undefined::Excused) if matches!(self.kind, FoldKind::All | FoldKind::Any) => {
                return FoldFlow::Continue(Self { is_excused: true, ..self });
            }
            Err(cause) => return FoldFlow::Break(Err(cause)),
        };
        let so_far = self.value.unwrap_or(value);
        match self.kind {
            FoldKind::All | FoldKind::Any if value != so_far => return FoldFlow::Break(Ok(value)),
            FoldKind::All | FoldKind::Any => {}
            FoldKind::Sum => match so_far.checked_add(value) {
                Some(sum) => self.value = Some(sum),
                None => return FoldFlow::Break(Err(Undefined::Arithmetic)),
            },
            FoldKind::Min => self.value = Some(so_far.min(value)),
            FoldKind::Max => self.value = Some(so_far.max(value)),
        }
        FoldFlow::Continue(self)
    }

    pub fn with_all(self, values: &[i64]) -> FoldFlow {
        let values = values.iter().copied();
        let summary = match self.kind {
            FoldKind::All | FoldKind::Min => values.min().map(i128::from),
            FoldKind::Any | FoldKind::Max => values.max().map(i128::from),
            FoldKind::Sum => Some(values.map(i128::from).sum()),
        };
        summary.map_or(FoldFlow::Continue(self), |summary| self.with(Ok(summary)))
    }

    /// The value of a fold that has no more values.
    pub fn outcome(flow: FoldFlow) -> Result<i128, Undefined> {
        match flow {
            FoldFlow::Break(outcome) => outcome,
            FoldFlow::Continue(total) if total.is_excused => Err(Undefined::Excused),
            FoldFlow::Continue(total) => total.value.ok_or(Undefined::Empty),
        }
    }
}
