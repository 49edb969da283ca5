use super::options::CheckArg;
use super::{SpecArg, streams};
use crate::diagnostic::{Result, Status};
use crate::generate::{Generator, Pins, Scale};

/// Print a valid input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh gen jack --seed 7\n  kokodakh gen mocneni --seed 1 --size max --set M=2"
)]
pub struct Generate {
    #[command(flatten)]
    spec: SpecArg,
    /// Within one release, a seed always gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_enum, default_value_t = Size::Small)]
    size: Size,
    /// Fix the value of a field, or the length of a record's `until`
    #[arg(long, value_name = "FIELD=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    check: CheckArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Size {
    Small,
    Medium,
    Max,
}

impl Generate {
    pub fn execute(self) -> Result<Status> {
        let session = self.spec.load()?;
        let scale = [Scale::SMALL, Scale::MEDIUM, Scale::MAX][self.size as usize];
        let check = |input: &[u8]| self.check.complaint(input);
        let generator =
            Generator::new(&session, Pins::parse(&session.spec.plan, &self.set)?, &check);
        streams::print(generator.generate(self.seed, scale)?).map(|()| Status::Fine)
    }
}
