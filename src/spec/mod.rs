//! TOML → a checked plan.

mod alphabet;
mod constraints;
mod describe;
mod field;
mod file;
mod formula;
mod kinds;
mod layout;
mod list_rule;
mod lists;
mod location;
mod pattern;
mod plan;
mod resolve;
mod termination;

pub use alphabet::Alphabet;
pub use field::{Condition, Field, FieldId, Kind, Numeric, Shape, Sum, Word, spell_decimal};
pub use file::{Order, SpecFile};
pub use formula::{Formula, Term};
pub use list_rule::{Graph, ListRule};
pub use location::{Location, built_in_specs};
pub use pattern::Pattern;
pub use plan::{Content, Count, End, Group, GroupId, INPUT, Part, Plan, Step};

use crate::diagnostic::{Result, Source};

pub struct Spec {
    pub location: Location,
    pub source: Source,
    pub file: SpecFile,
    pub plan: Plan,
}

impl Spec {
    /// Loads a built-in spec by its name, or a file by its path.
    pub fn load(name_or_path: &str) -> Result<Self> {
        let location = Location::of_spec(name_or_path)?;
        Self::compile(location.read()?, location)
    }

    pub fn compile(source: Source, location: Location) -> Result<Self> {
        let file: SpecFile = source.parse_toml()?;
        let layout = layout::lay_out(&source, &location, &file)?;
        let plan = constraints::constrain(&source, &file, layout)?;
        Ok(Self { location, source, file, plan })
    }
}
