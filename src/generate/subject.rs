//! What the generator needs of a problem, which stands in a higher layer.

use std::io::Read;

use index_vec::IndexSlice;

use super::request::Scale;
use crate::analysis::Interval;
use crate::deadline::Deadline;
use crate::diagnostic::Result;
use crate::plan::FieldId;
use crate::random::Random;
use crate::reader::Report;
use crate::spec::Spec;
use crate::values::Values;

/// All that the generator and the shrinker know of a problem.
pub trait Subject: Sync {
    fn spec(&self) -> &Spec;

    /// Reads strictly, with the solver's checks. Messages call the text `<generated>`.
    fn validate(&self, text: &mut dyn Read) -> Report {
        self.validate_by(text, Deadline::default())
    }

    /// As `validate`, but past the deadline a fold fails as if it had taken too many steps.
    fn validate_by(&self, text: &mut dyn Read, deadline: Deadline) -> Report;

    /// Reads with the solver's checks, but without the contest's limits.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    fn read_leniently(&self, text: &[u8]) -> Report;

    /// Whether `refine` does anything.
    fn refines(&self) -> bool;

    /// Where the case that comes next will start in each column that `refine` may change.
    fn case_start(&self, values: &Values) -> Vec<ColumnStart>;

    /// Reworks the latest case, to make it valid and worth solving.
    fn refine(
        &self,
        values: &mut Values,
        start: &[ColumnStart],
        ranges: &IndexSlice<FieldId, [Interval]>,
        random: &mut Random,
    );

    /// A whole input, if the problem makes its own rather than have them built from the plan.
    fn invent(&self, random: &mut Random, scale: Scale) -> Option<Result<Vec<u8>>>;
}

/// How much of a column comes before a case.
#[derive(Clone, Copy)]
pub struct ColumnStart {
    pub values: usize,
    pub blocks: usize,
}
