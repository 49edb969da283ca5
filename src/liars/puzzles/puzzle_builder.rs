//! Adds remarks to a puzzle until it has one solution.

use rand::prelude::*;

use super::difficulty::Difficulty;
use super::phrase::Phrase;
use super::puzzle_script::{PuzzleScript, SPY, say};
use crate::liars::circuit::Lit;
use crate::liars::engine::{AssignmentSet, Deadline, Engine, Window};
use crate::liars::game::{Game, Remark};
use crate::liars::lowering::Lowering;
use crate::liars::world::Cell;

/// How many remarks to try before giving up on a puzzle.
const CANDIDATES: usize = 1000;
/// After every so many candidates, the speaker loses their turn.
const CANDIDATES_PER_TURN: usize = 16;
const TURNS_WITH_SPIES: usize = 2;

/// An unfinished puzzle. Its remarks all fit `hidden`, which has a value for each variable.
pub struct PuzzleBuilder<'a> {
    script: PuzzleScript<'a>,
    hidden: Vec<bool>,
    lowering: Lowering<'a>,
}

impl<'a> PuzzleBuilder<'a> {
    pub fn new(script: PuzzleScript<'a>, random: &mut impl Rng) -> Self {
        let lowering = script.lowering();
        let world = &lowering.builder.game.world;
        let mut roles: Vec<_> =
            (0..world.people).map(|_| usize::from(!random.random::<bool>())).collect();
        roles[..script.options.spies].fill(SPY);
        roles.shuffle(random);
        let mut hidden = vec![false; world.variables()];
        for (person, &role) in roles.iter().enumerate() {
            world.assign(&mut hidden, Cell::role_of(person), role as i128);
        }
        Self { script, hidden, lowering }
    }

    /// Gives everyone turns to rule more out. With spies there are too many variables for a window.
    pub fn determine_with_spies(&mut self, random: &mut impl Rng) -> Option<()> {
        let people = Vec::from_iter(0..self.script.names.len());
        self.script.add_rules(&mut self.lowering);
        let game = &mut self.lowering.builder.game;
        game.rules = 0;
        let rules: Vec<_> = game.remarks.drain(..).map(|rule| rule.allowed).collect();
        for &speaker in people.iter().cycle().take(people.len() * TURNS_WITH_SPIES) {
            for _ in 0..CANDIDATES_PER_TURN {
                let Some((phrase, remark)) = self.candidate(random, speaker, &people) else {
                    continue;
                };
                let game = &self.lowering.builder.game;
                let others = [&game.constraints()[..], &rules, &[!remark.allowed]].concat();
                if game.circuit.evaluate(&self.hidden)(remark.allowed)
                    && game.cone_engine(Deadline::default()).fits(&others).ok()?
                    && self.accept(speaker, phrase, remark)
                {
                    break;
                }
            }
        }
        Some(())
    }

    /// Adds remarks until only the hidden roles of the `free` people fit.
    pub fn determine(&mut self, random: &mut impl Rng, free: &[usize]) -> Option<()> {
        let difficulty = self.script.options.difficulty;
        let mut window = Window::new(free, &self.hidden);
        let mut roles = vec![];
        for &player in free {
            let role = Lit::honest(player).is(self.hidden[player]);
            roles.push(window.set(&self.lowering.builder.game.circuit, role));
        }
        let solution = intersection(roles.iter().copied());
        let mut fitting = AssignmentSet::ALL;
        let mut speakers = vec![];
        for candidate in 1..=CANDIDATES {
            if fitting == solution {
                return Some(());
            }
            // Everyone gets a turn before anyone has a second, unless they have nothing to add.
            if candidate % CANDIDATES_PER_TURN == 0 {
                speakers.pop();
            }
            if speakers.is_empty() {
                speakers = free.sample(random, free.len()).copied().collect();
            }
            let speaker = *speakers.last()?;
            let Some((phrase, remark)) = self.candidate(random, speaker, free) else { continue };
            let allowed = window.set(&self.lowering.builder.game.circuit, remark.allowed);
            let is_progress = solution.is_subset(allowed) && !fitting.is_subset(allowed);
            if is_progress
                && suits(difficulty, &roles, fitting, allowed)
                && self.accept(speaker, phrase, remark)
            {
                fitting = fitting & allowed;
                speakers.pop();
            }
        }
        None
    }

    /// Adds a person who speaks only of `earlier` ones, and whose role follows from that. Such a
    /// remark says nothing about the others, so it makes no other remark spare and no step harder.
    pub fn attach(
        &mut self,
        random: &mut impl Rng,
        speaker: usize,
        earlier: &[usize],
    ) -> Option<()> {
        let remark = (0..CANDIDATES).find_map(|_| {
            let (phrase, remark) = self.candidate(random, speaker, earlier)?;
            self.accept(speaker, phrase, remark).then_some(remark)
        })?;
        self.hidden[speaker] =
            self.lowering.builder.game.circuit.evaluate(&self.hidden)(remark.truth);
        Some(())
    }

    /// A random remark about some of the `subjects`, which is not in the game yet.
    fn candidate(
        &mut self,
        random: &mut impl Rng,
        speaker: usize,
        subjects: &[usize],
    ) -> Option<(Phrase<'a>, Remark)> {
        let phrase = self.script.statement(random, speaker, subjects)?;
        say(&mut self.lowering, speaker, &phrase)?;
        Some((phrase, self.lowering.builder.game.remarks.pop()?))
    }

    /// Adds a candidate if it reads as it was meant. That is slow to check, and so is checked last.
    fn accept(&mut self, speaker: usize, phrase: Phrase<'a>, remark: Remark) -> bool {
        let is_clear = self.script.is_clear(speaker, &phrase);
        if is_clear {
            self.lowering.builder.game.remarks.push(remark);
            self.script.remarks.push((speaker, phrase));
        }
        is_clear
    }

    /// The puzzle without its spare remarks, and with the others in the order of their speakers.
    pub fn finish(self) -> Option<(PuzzleScript<'a>, Game)> {
        let Self { mut script, mut lowering, .. } = self;
        script.add_rules(&mut lowering);
        let mut game = lowering.builder.game.finished();
        let mut needed = needed_remarks(&game)?;
        needed.sort_by_key(|&remark| game.remarks[remark].speaker.unwrap_or(usize::MAX));
        game.remarks = needed.iter().map(|&remark| game.remarks[remark]).collect();
        let mut said: Vec<_> = script.remarks.into_iter().map(Some).collect();
        script.remarks = needed.iter().filter_map(|&remark| said.get_mut(remark)?.take()).collect();
        Some((script, game))
    }
}

/// Drops each remark in turn if the rest still determine every role. `None` if not even all of them do.
fn needed_remarks(game: &Game) -> Option<Vec<usize>> {
    let engine = game.engine(Deadline::default());
    let roles = game.roles();
    let determine = |remarks: &[usize]| {
        let constraints: Vec<_> =
            remarks.iter().map(|&remark| game.remarks[remark].allowed).collect();
        Some(engine.forced(&constraints, &roles).ok().flatten()?.iter().all(Option::is_some))
    };
    let mut needed: Vec<_> = (0..game.remarks.len()).collect();
    determine(&needed)?.then_some(())?;
    for spare in 0..game.remarks.len() - game.rules {
        let mut rest = needed.clone();
        rest.retain(|&other| other != spare);
        if determine(&rest)? {
            needed = rest;
        }
    }
    Some(needed)
}

/// A remark in an easy puzzle settles a new role from those that are settled already.
/// In a harder one, it settles none alone.
fn suits(
    difficulty: Option<Difficulty>,
    roles: &[AssignmentSet],
    fitting: AssignmentSet,
    allowed: AssignmentSet,
) -> bool {
    let settled =
        |set: AssignmentSet| roles.iter().copied().filter(move |&role| set.is_subset(role));
    match difficulty {
        Some(Difficulty::Easy) => {
            let known = intersection(settled(fitting));
            settled(known & allowed).count() > settled(fitting).count()
        }
        Some(Difficulty::Medium | Difficulty::Hard) => settled(allowed).next().is_none(),
        None => true,
    }
}

fn intersection(sets: impl Iterator<Item = AssignmentSet>) -> AssignmentSet {
    sets.fold(AssignmentSet::ALL, |a, b| a & b)
}
