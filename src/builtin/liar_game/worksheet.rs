//! Puzzles to hand out, with hints and a key.

use minijinja::value::Serde;
use minijinja::{Value, context};

use crate::diagnostic::{Result, join};
use crate::liars::{GeneratedPuzzle, PuzzleGenerator, SolvedPuzzle};
use crate::parallel;
use crate::template_file::TemplateFile;

static MARKDOWN: TemplateFile = TemplateFile::new(include_str!("worksheet.md.jinja"));
static HTML: TemplateFile = TemplateFile::new(include_str!("worksheet.html.jinja"));

/// The same puzzles in two forms, in rising difficulty.
pub struct Worksheet {
    /// The puzzles and their key.
    pub markdown: String,
    /// One page that needs no other file and prints well: the puzzles, hints, and the key.
    pub html: String,
}

impl Worksheet {
    pub(super) fn new(generator: &PuzzleGenerator, puzzles: &[GeneratedPuzzle]) -> Result<Self> {
        let solved =
            parallel::map(0..puzzles.len(), puzzles.len() > 1, |at| generator.solve(&puzzles[at]));
        let solved = solved.into_iter().collect::<Result<Vec<_>>>()?;
        let mut pairs: Vec<_> = puzzles.iter().zip(&solved).collect();
        pairs.sort_by_key(|(_, solved)| (solved.difficulty(), solved.effort()));
        let exercises: Value =
            pairs.iter().map(|(made, solved)| exercise(generator, made, solved)).collect();
        let roles = &generator.roles;
        let sheet = context!(title => roles.title(), legend => roles.legend(), nouns => Serde(&roles.nouns), exercises);
        Ok(Self { markdown: MARKDOWN.render(sheet.clone()), html: HTML.render(sheet) })
    }
}

fn exercise(generator: &PuzzleGenerator, made: &GeneratedPuzzle, solved: &SolvedPuzzle) -> Value {
    // The legend stands only once on a sheet.
    let lines: Vec<_> = made.text.lines().skip(1).collect();
    let claim = |(name, &role)| format!("{name} is {}", generator.roles.form(role, false));
    context! {
        cast => lines[0],
        remarks => Serde(&lines[1..lines.len() - 1]),
        question => lines[lines.len() - 1],
        names => Serde(&made.names),
        difficulty => Serde(solved.difficulty()),
        answer => join(made.names.iter().zip(&made.roles).map(claim), "and") + ".",
        steps => Serde(&solved.steps),
    }
}
