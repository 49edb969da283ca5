//! A game being built: its remarks, its world's rules, and the limits on its size.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counters::CounterBank;
use super::symbolic::Claim;
use crate::diagnostic::{Diagnostic, Result};
use crate::liars::circuit::Lit;
use crate::liars::engine::{Deadline, Engine, OutOfTime};
use crate::liars::formula::TruthConditions;
use crate::liars::game::{Game, Remark};
use crate::liars::world::{Cell, World};

/// How often the bodies of one game's folds may be worked out, and how many gates they may make.
const MAX_STEPS: u64 = 60_000_000;
const MAX_GATES: usize = 5_000_000;

pub struct GameBuilder {
    pub game: Game,
    pub(super) counters: CounterBank,
    /// Each set of people that is spoken of, in order of their seats. The first is everyone.
    pub(super) groups: IndexSet<Vec<usize>, FxBuildHasher>,
    /// What holds wherever the term at hand matters, as the left of an `&&` does for its right.
    pub(super) guards: Vec<Lit>,
    /// For a number in binary, by its digits and its range, the claim that it has each value.
    pub(super) cases: FxHashMap<(Vec<Lit>, i128, i128), Rc<[Claim]>>,
    /// Whether an unknown has only one value, which spares asking that of each.
    pub(super) has_sole_values: bool,
    pub(super) quoted_rows: usize,
    steps: u64,
    /// The time for all searches for a fault together, from the first.
    deadline: OnceCell<Deadline>,
}

impl GameBuilder {
    /// It also keeps the formula of each statement, if the game `is_explained`.
    pub fn new(world: World, is_explained: bool) -> Self {
        let groups = IndexSet::from_iter([Vec::from_iter(0..world.people)]);
        let has_sole_values =
            world.unknowns.iter().any(|unknown| unknown.values.min == unknown.values.max);
        let mut game = Game::new(world);
        game.formulas = is_explained.then(Box::default);
        Self {
            game,
            counters: CounterBank::default(),
            groups,
            guards: vec![],
            cases: FxHashMap::default(),
            has_sole_values,
            quoted_rows: 0,
            steps: 0,
            deadline: OnceCell::new(),
        }
    }

    pub fn is_explained(&self) -> bool {
        self.game.formulas.is_some()
    }

    /// The number of the group with these members.
    pub fn group(&mut self, mut members: Vec<usize>) -> usize {
        members.sort_unstable();
        members.dedup();
        self.groups.insert_full(members).0
    }

    /// Adds a remark. `allowed` says, for each role, where its bearer may make it.
    pub fn remark(
        &mut self,
        speaker: usize,
        truth: Lit,
        allowed: &[Lit],
        said: Option<TruthConditions>,
    ) {
        let Game { world, circuit, .. } = &mut self.game;
        let has = |role| world.has(speaker, world.role(role)).lit();
        let allowed = match *allowed {
            [only] => only,
            [first, second] => circuit.choose(has(0), first, second),
            _ => (0..allowed.len())
                .rfold(Lit::TRUE, |rest, role| circuit.choose(has(role), allowed[role], rest)),
        };
        self.add(Remark { speaker: Some(speaker), truth, allowed }, said);
    }

    pub fn fact(&mut self, claim: &Claim) {
        let remark = Remark { speaker: None, truth: claim.lit, allowed: claim.lit };
        self.add(remark, claim.worded().map(TruthConditions::two_valued));
    }

    /// Adds one of the world's own rules. They come after all remarks and facts.
    pub fn rule(&mut self, claim: &Claim) {
        self.game.rules += 1;
        self.fact(claim);
    }

    /// Adds the rules that each cell has just one value, where its variables could say otherwise.
    /// Gives those cells.
    pub fn one_value_rules(&mut self) -> Vec<Cell> {
        let game = &self.game;
        let rule = |cell| {
            Some((
                cell,
                *game.one_value_of(&Vec::from_iter(game.world.variables_of(cell))).first()?,
            ))
        };
        let (cells, rules): (Vec<_>, Vec<_>) = game.world.cells().filter_map(rule).unzip();
        rules.into_iter().for_each(|rule| self.rule(&Claim::of(rule)));
        cells
    }

    /// Adds a yes/no question, and gives its position among those.
    pub fn question(&mut self, claim: &Claim) -> usize {
        if let Some((formulas, formula)) = self.game.formulas.as_mut().zip(claim.worded()) {
            formulas
                .statements
                .insert((claim.lit, !claim.lit), TruthConditions::two_valued(formula));
        }
        self.game.questions.push(claim.lit);
        self.game.questions.len() - 1
    }

    fn add(&mut self, remark: Remark, said: Option<TruthConditions>) {
        if let Some((formulas, said)) = self.game.formulas.as_mut().zip(said) {
            formulas.remarks.insert(self.game.remarks.len(), said);
        }
        self.game.remarks.push(remark);
    }

    /// Does `work` that matters only where `guard` holds.
    pub(super) fn guarded<T>(&mut self, guard: Lit, work: impl FnOnce(&mut Self) -> T) -> T {
        self.guards.push(guard);
        let outcome = work(self);
        self.guards.pop();
        outcome
    }

    /// Fails if a `fault`, such as a zero divisor, can come about where the term at hand matters.
    pub(super) fn forbid(&self, fault: Lit, error: impl FnOnce() -> Diagnostic) -> Result<()> {
        if fault == Lit::FALSE || self.guards.contains(&Lit::FALSE) {
            return Ok(());
        }
        let mut all = [&self.guards[..], &[fault]].concat();
        all.extend(self.game.one_value_of(&self.game.circuit.players_in(&all)));
        let deadline = *self.deadline.get_or_init(|| Deadline::after(Deadline::USUAL));
        match self.game.cone_engine(deadline).fits(&all) {
            Ok(false) => Ok(()),
            Ok(true) => Err(error()),
            Err(OutOfTime) => Err(Diagnostic::limit(format!(
                "undecided within the limit of {:?}: whether {}",
                Deadline::USUAL,
                error().message
            ))),
        }
    }

    /// Takes some steps, such as the items of a fold, from the game's allowance.
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS {
            let message = format!(
                "the folds and the arithmetic of this game take more than the limit of {MAX_STEPS} steps"
            );
            return Err(Diagnostic::limit(message));
        }
        if self.game.circuit.gates.len() > MAX_GATES {
            return Err(Diagnostic::limit(format!(
                "this game needs more than the limit of {MAX_GATES} gates"
            )));
        }
        Ok(())
    }
}
