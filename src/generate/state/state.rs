//! All that the builder, the source and the samplers share while they make one input.

use super::figure::Figure;
use super::open_lists::OpenLists;
use super::totals::Totals;
use super::work::Work;
use crate::analysis::{Analysis, Moment, Restriction};
use crate::diagnostic::{Diagnostic, Result};
use crate::generate::distribution::Distribution;
use crate::generate::request::{Motif, Scale};
use crate::generate::strategy::Strategy;
use crate::generate::trees::{RegularTree, TreeShape};
use crate::plan::{FieldId, Plan};
use crate::random::Random;
use crate::values::Scope;

/// The parts are public so that they can be borrowed one by one. Each guards its own fields.
pub struct State<'a> {
    pub plan: &'a Plan,
    pub analysis: &'a Analysis<'a>,
    pub strategy: &'a Strategy<'a>,
    pub scale: Scale,
    /// The motif for which values are proposed.
    pub motif: Option<Motif>,
    pub figure: Figure,
    pub effort: Effort,
    pub random: &'a mut Random,
    /// The values so far.
    pub scope: Scope,
    pub lists: OpenLists,
    pub totals: Totals,
    pub work: Work,
    /// The latest value of any field, which some distributions like to come near.
    pub recent: i128,
    /// The string that is being chosen. One buffer serves them all.
    pub scratch: Vec<u8>,
}

/// How carefully to build, after what went wrong in earlier attempts.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// Make a record again if it meets a dead end. That needs a checkpoint before each.
    pub backtracks: bool,
    /// Leave as much room as possible in chains and sums.
    pub conservative: bool,
    /// How many attempts have met a dead end.
    pub failures: usize,
    /// No size goes above this, unless its minimum does.
    pub cap: Option<i128>,
    /// What every tree is, and every graph is built on, once random ones have failed.
    pub tree: Option<RegularTree>,
}

impl<'a> State<'a> {
    pub fn new(
        plan: &'a Plan,
        analysis: &'a Analysis<'a>,
        strategy: &'a Strategy<'a>,
        random: &'a mut Random,
        mut scale: Scale,
    ) -> Self {
        let mut motif = scale.bias.motif.settle(random, plan, analysis);
        // Scales need no proposals, so their values keep the quick ways to be drawn.
        if motif.take_if(|motif| *motif == Motif::OwnScales).is_some() {
            scale.bias.distribution = Some(Distribution::AnyScale);
        }
        let usual = if scale.is_large() { Distribution::Uniform } else { Distribution::Mixed };
        Self {
            plan,
            analysis,
            strategy,
            scale,
            motif,
            figure: Figure::default(),
            effort: Effort::default(),
            random,
            scope: Scope::partial(plan),
            lists: OpenLists::new(plan, scale.bias.distribution.unwrap_or(usual)),
            totals: Totals::new(analysis),
            work: Work::default(),
            recent: 0,
            scratch: vec![],
        }
    }

    pub fn moment(&self, field: FieldId) -> Moment<'_> {
        Moment { field, scope: &self.scope, ranges: &self.analysis.ranges }
    }

    pub fn restriction(&self, id: FieldId) -> &Restriction {
        self.lists[id].restriction().unwrap_or(&self.analysis.restrictions[id])
    }

    /// The motif, unless it may be what led to a dead end.
    pub fn active_motif(&self) -> Option<Motif> {
        self.motif.filter(|_| !self.effort.conservative && !self.work.is_retrying())
    }

    /// The shape of trees, unless that is left to the seed.
    pub fn tree_shape(&self) -> Option<TreeShape> {
        let regular = self.effort.tree.map(|tree| tree.shape);
        self.strategy.overrides.shape.or(regular).or(self.scale.bias.shape)
    }

    /// How many values of the field's list are still to come after this one.
    pub fn remaining_in_list(&self, id: FieldId) -> usize {
        match self.plan.fields[id].listed_by {
            Some(record) => self.lists.remaining_records(record),
            None => self.lists[id].remaining(),
        }
    }

    pub fn check_clock(&self) -> Result<()> {
        self.scope.deadline.check().map_err(|_| out_of_time())
    }

    #[cold]
    pub fn dead_end(&self, id: FieldId) -> Diagnostic {
        let field = &self.plan.fields[id];
        Diagnostic::input(format!("no value of `{}` fits", field.name)).spanning(field.span.clone())
    }
}

pub fn out_of_time() -> Diagnostic {
    Diagnostic::limit("the time for making an input ran out")
}
