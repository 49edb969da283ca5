//! The flags of `gen` for liar puzzles.

use std::path::PathBuf;

use super::streams;
use crate::api::{InputSize, Interpreter, PuzzleRequest};
use crate::builtin::{DEFAULT_PUZZLE_DEPTH, PuzzleForm};
use crate::diagnostic::{Result, Source};
use crate::files;
use crate::liars::{Difficulty, MAX_PEOPLE};

const PUZZLES_ON_A_WORKSHEET: usize = 6;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For knights")]
pub struct PuzzleArgs {
    /// How many different puzzles to make [default: 1, or 6 on a worksheet]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// How many people each has [default: 4, 8 or 100, by --size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_PEOPLE as i64))]
    people: Option<u8>,
    /// How many of them are spies, who may say anything
    #[arg(long, value_name = "N")]
    spies: Option<usize>,
    /// Leave nobody silent
    #[arg(long)]
    everyone_speaks: bool,
    /// How deep statements go: 1 for plain claims, 2 for claims joined once [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=PuzzleRequest::MAX_DEPTH as i64))]
    depth: Option<u8>,
    /// How hard and how long the proof is [default: any]
    #[arg(long, value_enum)]
    difficulty: Option<Difficulty>,
    /// Other words for the truthful and the lying, and perhaps for the spies
    #[arg(long, value_name = "owl,fox")]
    roles: Option<String>,
    /// Make no puzzle that is in this file of JSON Lines; it can be given several times
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// With --json, add to each a twin: one claim changed, and another solution
    #[arg(long)]
    twins: bool,
    /// Print a line of JSON for each, with its text, solution and proof
    #[arg(long)]
    json: bool,
    /// Print puzzles of rising difficulty and a key in Markdown, and save them as a page to print
    #[arg(long, conflicts_with = "json")]
    worksheet: bool,
    /// Where the worksheet's page goes [default: worksheet.html, or the next free name]
    #[arg(long, value_name = "FILE", requires = "worksheet")]
    out: Option<PathBuf>,
}

impl PuzzleArgs {
    pub fn print(&self, interpreter: &Interpreter, seed: u64, size: InputSize) -> Result<()> {
        let read =
            |path: &PathBuf| Ok(Source::new(path.to_string_lossy(), files::read_text(path)?));
        let request = PuzzleRequest {
            seed,
            count: self.count.unwrap_or(if self.worksheet { PUZZLES_ON_A_WORKSHEET } else { 1 }),
            people: self.people.map_or(size.scale().logarithmic(MAX_PEOPLE), usize::from),
            spies: self.spies.unwrap_or(0),
            depth: self.depth.map_or(DEFAULT_PUZZLE_DEPTH, usize::from),
            difficulty: self.difficulty,
            everyone_speaks: self.everyone_speaks || self.worksheet && self.spies.unwrap_or(0) == 0,
            roles: &Vec::from_iter(self.roles.iter().flat_map(|roles| roles.split(','))),
            exclude: &self.exclude.iter().map(read).collect::<Result<Vec<_>>>()?,
            twins: self.twins,
            form: if self.json { PuzzleForm::Json } else { PuzzleForm::Text },
        };
        if !self.worksheet {
            return interpreter.make_puzzles(&request, streams::print);
        }
        let page = self.out.clone().unwrap_or_else(|| files::free_name("worksheet.html".as_ref()));
        files::refuse_existing(std::slice::from_ref(&page))?;
        let worksheet = interpreter.worksheet(&request)?;
        files::write(&page, &worksheet.html)?;
        streams::say(format!("The page to print, with hints, is {}.", page.display()));
        streams::print(worksheet.markdown)
    }
}
