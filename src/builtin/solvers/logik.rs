//! The liar game, in the contest's Czech.

use std::ops::Range;
use std::sync::LazyLock;

use rand::prelude::*;

use crate::builtin::liar_game::{self, Decision, GameOptions, Presenter, statement_language};
use crate::diagnostic::{Diagnostic, Result};
use crate::liars::{
    Deadline, Explainer, Game, GameVerdict, Lowering, Names, NodeKind, Operand, Parsed, Standing,
    StatementLanguage, TABLE_PLAYERS, Words, World,
};
use crate::parallel::{self, PARALLEL_BYTES};
use crate::problem::{
    Case, FieldRequirement, FieldType, FieldView, GeneratedField, Output, Refiner, Solver,
    Validation,
};
use crate::random::Random;

const REQUIREMENTS: &[FieldRequirement] = &[
    FieldRequirement::list("name", FieldType::Word),
    FieldRequirement::list("line", FieldType::Line),
];

/// How many lines to invent in search of one that fits the hidden roles, or breaks them as wanted.
const LINE_ATTEMPTS: usize = 40;

static WORDS: LazyLock<Words> = LazyLock::new(Words::plain);

pub struct Logik {
    options: GameOptions,
}

impl Logik {
    pub fn new(options: GameOptions) -> Self {
        Self { options }
    }
}

impl Solver for Logik {
    fn requirements(&self) -> &'static [FieldRequirement] {
        REQUIREMENTS
    }

    fn check(&mut self, case: &Case, _: &mut Validation) -> Result<()> {
        let [declared, lines] = case.fields();
        let reader = RemarkReader::of_case(declared, lines, true)?;
        reader.read_in_parts(lines, &lines.texts(), drop)?;
        Ok(())
    }

    fn solve(&mut self, case: &Case, out: &mut Output) -> Result<()> {
        let [declared, lines] = case.fields();
        let deadline = Deadline::after(self.options.time_for_a_game());
        let mut reader = RemarkReader::of_case(declared, lines, false)?;
        reader.deadline = Some(deadline).filter(|_| reader.names.list.len() > TABLE_PLAYERS);
        reader.is_explained = self.options.argues();
        let remarks = lines.texts();
        let parts = reader.read_in_parts(lines, &remarks, Game::finished)?;
        let game = parts.into_iter().reduce(Game::joined).expect("there is a part");
        let names = &reader.names.list;
        let explainer =
            Explainer { game: &game, names, remarks: &remarks, questions: &[], words: &WORDS };
        liar_game::answer(
            &CzechPresenter { case, names },
            out,
            &self.options,
            &explainer,
            deadline,
        );
        Ok(())
    }

    fn refiner(&self) -> Option<Refiner> {
        Some(refine)
    }

    fn is_framed(&self) -> bool {
        !self.options.json
    }
}

/// Turns the lines of one game into its remarks.
struct RemarkReader<'a> {
    language: &'a StatementLanguage,
    names: Names<'a>,
    /// Whether a name must have the accents and case that it was declared with.
    exact_names: bool,
    is_explained: bool,
    /// After this time the remaining lines are left unread. The SAT solver then gives up at once.
    deadline: Option<Deadline>,
}

impl<'a> RemarkReader<'a> {
    fn of_case(declared: FieldView<'a>, lines: FieldView<'a>, exact_names: bool) -> Result<Self> {
        let language =
            lines.language().and_then(statement_language).expect("the lines have meanings");
        let names = Names::new(declared.texts()).map_err(|_| declared.duplicate())?;
        Ok(Self { language, names, exact_names, is_explained: false, deadline: None })
    }

    /// Reads and finishes a long game of few players in parts, on all cores. A larger one stays
    /// whole, so that the SAT solver sees only one counter.
    fn read_in_parts<T: Send>(
        &self,
        lines: FieldView,
        texts: &[&str],
        finish: fn(Game) -> T,
    ) -> Result<Vec<T>> {
        let bytes: usize = texts.iter().map(|text| text.len()).sum();
        let is_split = self.names.list.len() <= TABLE_PLAYERS && bytes >= PARALLEL_BYTES;
        let count = if is_split { parallel::threads() } else { 1 };
        let start = |part: usize| lines_within(texts, bytes * part / count);
        let parts = parallel::map(0..count, is_split, |part| {
            self.read(texts, start(part)..start(part + 1)).map(finish)
        });
        let parts: Result<_, _> = parts.into_iter().collect();
        parts.map_err(|(index, error)| lines.place(index, error))
    }

    /// Fails with the index of the line at fault.
    fn read(&self, texts: &[&str], range: Range<usize>) -> Result<Game, (usize, Diagnostic)> {
        let mut lowering = self.new_lowering();
        let all_parsed = self.language.parse_each(&texts[range.clone()]);
        for (index, parsed) in range.zip(all_parsed) {
            if self.deadline.is_some_and(|deadline| deadline.check().is_err()) {
                break;
            }
            let added = parsed.and_then(|parsed| self.add(&mut lowering, texts[index], &parsed));
            added.map_err(|error| (index, error))?;
        }
        Ok(lowering.builder.game)
    }

    fn new_lowering(&self) -> Lowering<'a> {
        Lowering::new(self.language, World::of_two_roles(self.names.list.len()), self.is_explained)
    }

    fn add(&self, lowering: &mut Lowering, text: &str, parsed: &Parsed) -> Result<()> {
        lowering.speaker = None;
        let operands = lowering.lower(text, &parsed.nodes, |lowering, node| {
            let word = &text[node.span()];
            if matches!(node.kind, NodeKind::Number) {
                lowering.number(word)
            } else {
                let player = self.names.find(word, self.exact_names)?;
                lowering.speaker.get_or_insert(player);
                Ok(Operand::Player(player))
            }
        })?;
        let [Operand::Player(speaker), Operand::Statement(statement)] = *operands else {
            return Err(Diagnostic::usage(
                "the grammar does not make a speaker and one statement of this line",
            ));
        };
        lowering.remark(speaker, statement);
        Ok(())
    }

    /// Adds the remark only if it can be read and stands as `wanted` to the game.
    fn try_add(&self, lowering: &mut Lowering, text: &str, wanted: impl Fn(&Game) -> bool) -> bool {
        let added = self.language.parse(text).and_then(|parsed| self.add(lowering, text, &parsed));
        if added.is_err() {
            return false;
        }
        let is_wanted = wanted(&lowering.builder.game);
        if !is_wanted {
            lowering.builder.game.remarks.pop();
        }
        is_wanted
    }
}

/// How many of the first `texts` have no more than `bytes` bytes together.
fn lines_within(texts: &[&str], bytes: usize) -> usize {
    let mut total = 0;
    for (index, text) in texts.iter().enumerate() {
        total += text.len();
        if total > bytes {
            return index;
        }
    }
    texts.len()
}

struct CzechPresenter<'a> {
    case: &'a Case<'a>,
    names: &'a [&'a str],
}

impl Presenter for CzechPresenter<'_> {
    fn place(&self, note: Diagnostic) -> Diagnostic {
        self.case.place(note)
    }

    fn write_verdict(&self, decision: &Decision, out: &mut Output) {
        match &decision.verdict {
            GameVerdict::Consistent { honest, .. } => write_roles(honest, self.names, out),
            GameVerdict::Contradictory { suspects, .. } => {
                write_suspects(suspects, self.names, out)
            }
        }
    }
}

fn write_roles(honest: &[Option<bool>], names: &[&str], out: &mut Output) {
    if honest.iter().all(Option::is_none) {
        out.text("Neda se nic zjistit.\n");
    }
    for (name, &role) in names.iter().zip(honest) {
        if let Some(is_honest) = role {
            out.text(name).text(if is_honest { " je poctivec.\n" } else { " je lhar.\n" });
        }
    }
}

fn write_suspects(suspects: &[usize], names: &[&str], out: &mut Output) {
    let suspects: Vec<_> = suspects.iter().map(|&player| names[player]).collect();
    match &suspects[..] {
        [] => out.text("Pravidla porusilo vice hracu.\n"),
        [loser] => out.text(loser).text(" prohral.\n"),
        several => {
            out.text("Prohral nektery z techto hracu: ").text(&several.join(", ")).text(".\n")
        }
    };
}

/// Makes the lines fit a hidden assignment, but for a few that some games get wrong on purpose.
fn refine(random: &mut Random, fields: &mut [GeneratedField]) -> Option<()> {
    let [declared, lines] = fields else { return None };
    let language = statement_language(lines.language()?)?;
    let names = Names::new(declared.strings.iter().map(String::as_str).collect()).ok()?;
    let reader =
        RemarkReader { language, names, exact_names: true, is_explained: false, deadline: None };
    let hidden: Vec<bool> = reader.names.list.iter().map(|_| random.random()).collect();
    let cheats = *[0, 0, 0, 1, 1, 2].choose(random)?;
    // A line that fits no assignment makes one suspect; one that only clashes with others, several.
    let cheating = if random.random_ratio(cheats, 3) { Standing::Paradox } else { Standing::Clash };
    let fair_lines = lines.strings.len().saturating_sub(cheats as usize);
    let mut lowering = reader.new_lowering();
    for (index, line) in lines.strings.iter_mut().enumerate() {
        let standing = if index < fair_lines { Standing::FitsHidden } else { cheating };
        let mut is_taken = |text: &str| {
            let is_short = text.len() as i64 <= lines.max;
            reader
                .try_add(&mut lowering, text, |game| is_short && game.latest_is(standing, &hidden))
        };
        if is_taken(line) {
            continue;
        }
        for _ in 0..LINE_ATTEMPTS {
            if let Some(other) = language.invent_line(random, &reader.names.list, line.len())
                && is_taken(&other)
            {
                *line = other;
                break;
            }
        }
    }
    lines.strings.shuffle(random);
    Some(())
}
