//! Makes English puzzles, and checks them before they are printed.

use rand::prelude::*;

use super::difficulty::Difficulty;
use super::options::PuzzleOptions;
use super::phrasebook::Phrasebook;
use super::puzzle_builder::PuzzleBuilder;
use super::puzzle_id::PuzzleId;
use super::puzzle_script::PuzzleScript;
use super::role_nouns::RoleNouns;
use super::solved_puzzle::SolvedPuzzle;
use crate::diagnostic::{Diagnostic, Result};
use crate::liars::engine::{Deadline, Window};
use crate::liars::english::{self, EnglishLanguage};
use crate::liars::game::Game;
use crate::liars::notation::Puzzle;
use crate::liars::proof::Proof;
use crate::liars::verdict::GameVerdict;

const NAMES: &str = "Ann Bob Cleo Dan Eve Finn Gia Hugo Iris Jack Kate Leo Mia Noah Olga Paul Quinn Rosa Sam Tara Uma Victor Wendy Xavier Yara Zoe \
    Amir Bella Carl Dora Emil Freya Gus Hana Ivan Julia Kofi Lena Marco Nina Omar Priya Ravi Sofia Theo Ulrich Vera Walter Ximena Yusuf Zara \
    Alice Bruno Chloe Diego Elsa Felix Greta Henry Ines Jonas Kira Luis Maya Nils Oscar Petra Rita Simon Tessa Ursula Vince Willa Yuki Zach \
    Arun Beth Colin Daria Ezra Fiona Gabriel Heidi Isaac Jade Kenji Laura Milo Nora Otto Pablo Ruth Stella Tomas Violet Wanda Yvonne Zeno Agnes Boris Celia Dmitri Edith";
pub const MAX_PEOPLE: usize = 100;
const MAX_WITH_SPIES: usize = 8;

/// How often to start a puzzle afresh.
const ATTEMPTS: usize = 3000;
/// How many changes to try in search of a puzzle's twin.
const CHANGES: usize = 100;

pub struct GeneratedPuzzle {
    /// Its first line is the legend, and its last the question.
    pub text: String,
    pub id: PuzzleId,
    pub names: Vec<&'static str>,
    /// The number of each person's role.
    pub roles: Vec<usize>,
    /// The same puzzle with one claim changed, and another solution.
    pub twin: Option<Box<Self>>,
    verdict: GameVerdict,
}

pub struct PuzzleGenerator<'a> {
    phrasebook: Phrasebook<'a>,
    pub roles: RoleNouns,
    names: Vec<&'static str>,
}

impl<'a> PuzzleGenerator<'a> {
    pub fn new(language: &'a EnglishLanguage, roles: RoleNouns) -> Result<Self> {
        let is_free = |name: &&str| !roles.nouns.iter().any(|noun| noun.eq_ignore_ascii_case(name));
        let names = NAMES.split_whitespace().filter(is_free).collect();
        Ok(Self { phrasebook: Phrasebook::new(language)?, roles, names })
    }

    pub fn make(&self, random: &mut impl Rng, options: PuzzleOptions) -> Result<GeneratedPuzzle> {
        if options.spies >= options.people || options.spies > 0 && options.people > MAX_WITH_SPIES {
            let message = format!(
                "a puzzle with spies has more people than spies, and at most {MAX_WITH_SPIES}"
            );
            return Err(Diagnostic::usage(message).help("--people sets their number"));
        }
        for _ in 0..ATTEMPTS {
            let Some((script, game)) = self.attempt(random, options) else { continue };
            if options.everyone_speaks && script.has_silent_person() {
                continue;
            }
            let Some(mut puzzle) = GeneratedPuzzle::new(&script, &game) else { continue };
            if let Some(wanted) = options.difficulty
                && !self.has_difficulty(&puzzle, &game, wanted)?
            {
                continue;
            }
            if options.twins {
                let Some(twin) = (0..CHANGES).find_map(|_| puzzle.twin(&script, random)) else {
                    continue;
                };
                self.read_back(&twin, false)?;
                puzzle.twin = Some(twin.into());
            }
            // The built-in words are tested to mean what their forms do. A user's might not.
            if !self.phrasebook.language.is_built_in || !self.roles.are_usual() {
                self.read_back(&puzzle, false)?;
            }
            return Ok(puzzle);
        }
        Err(Diagnostic::usage("cannot make such a puzzle")
            .help("a harder one needs more people or more depth, and spies must be few"))
    }

    /// What `run --explain` makes of a puzzle's text.
    pub fn solve(&self, made: &GeneratedPuzzle) -> Result<SolvedPuzzle> {
        let (puzzle, notation) = self.read_back(made, true)?;
        SolvedPuzzle::new(puzzle, notation)
            .map_err(|_| Diagnostic::limit("a proof ran out of time"))
    }

    /// The remarks that the hardest step needs are counted first, since that takes no words.
    fn has_difficulty(
        &self,
        puzzle: &GeneratedPuzzle,
        game: &Game,
        wanted: Difficulty,
    ) -> Result<bool> {
        let deadline = Deadline::default();
        let proof = Proof::of(game, &*game.engine(deadline), &puzzle.verdict, deadline);
        Ok(proof.is_ok_and(|proof| Difficulty::of_step(proof.hardest(game)) == wanted)
            && self.solve(puzzle)?.is_typical_of(wanted))
    }

    /// The puzzle that its text states, and that in notation. It must have the intended solution.
    fn read_back(&self, made: &GeneratedPuzzle, is_explained: bool) -> Result<(Puzzle, String)> {
        let read = || {
            let translation = english::translate_text(self.phrasebook.language, &made.text)?;
            let puzzle = translation.puzzle(is_explained, Deadline::default())?;
            let verdict = GameVerdict::of(&puzzle.game, &*puzzle.game.engine(Deadline::default()));
            if !verdict.is_ok_and(|verdict| verdict == made.verdict) {
                return Err(Diagnostic::usage("a phrase does not mean what its form does"));
            }
            Ok((puzzle, translation.notation()))
        };
        read().map_err(|cause| {
            let words =
                if self.roles.are_usual() { "from the `phrases`" } else { "with these roles" };
            let message = format!("a puzzle made {words} does not read back: {}", cause.message);
            made.text.lines().fold(Diagnostic::usage(message), Diagnostic::help)
        })
    }

    /// Settles as many people together as a window holds, and then attaches the rest one by one.
    fn attempt(
        &self,
        random: &mut impl Rng,
        options: PuzzleOptions,
    ) -> Option<(PuzzleScript<'_>, Game)> {
        let mut names: Vec<_> = self.names.sample(random, options.people).copied().collect();
        names.sort();
        let Self { phrasebook, roles, .. } = self;
        let script = PuzzleScript { phrasebook, roles, options, names, remarks: vec![] };
        let mut builder = PuzzleBuilder::new(script, random);
        if options.spies > 0 {
            builder.determine_with_spies(random)?;
            return builder.finish();
        }
        let mut order: Vec<_> = (0..options.people).collect();
        order.shuffle(random);
        let core = options.people.min(Window::PLAYERS);
        builder.determine(random, &order[..core])?;
        for at in core..options.people {
            builder.attach(random, order[at], &order[..at])?;
        }
        builder.finish()
    }
}

impl GeneratedPuzzle {
    /// `None` unless the script's `game` has just one solution.
    fn new(script: &PuzzleScript, game: &Game) -> Option<Self> {
        let engine = game.engine(Deadline::default());
        let honest = engine.forced(&game.constraints(), &game.roles()).ok()??;
        let roles = (0..game.world.people).map(|person| game.world.role_of(&honest, person));
        Some(Self {
            roles: roles.collect::<Option<_>>()?,
            text: script.text(),
            id: PuzzleId::of(game),
            names: script.names.clone(),
            twin: None,
            verdict: GameVerdict::Consistent { honest, answers: vec![] },
        })
    }

    fn twin(&self, script: &PuzzleScript, random: &mut impl Rng) -> Option<Self> {
        let changed = script.with_one_claim_changed(random)?;
        Self::new(&changed, &changed.game()?)
            .filter(|it| it.roles != self.roles && it.id != self.id)
    }

    /// Its own id, and that of its twin.
    pub fn ids(&self) -> impl Iterator<Item = PuzzleId> {
        [self.id].into_iter().chain(self.twin.as_ref().map(|twin| twin.id))
    }
}
