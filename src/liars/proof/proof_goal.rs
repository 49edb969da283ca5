//! What an argument sets out to show.

use std::borrow::Cow;

use super::inference::{Assertion, Inference, Turn};
use super::minimal::minimal;
use super::reasoner::{Reasoner, roles_of};
use crate::liars::circuit::{Circuit, Lit};
use crate::liars::engine::{ConeEngine, Engine, TABLE_PLAYERS, Timed};
use crate::liars::formula::{KnownRoles, PlayerRole, RoleFormula};

/// More reasons than this are not listed, and more remarks are not gone through.
pub const MAX_PREMISES: usize = 40;

pub struct ProofGoal<'a> {
    pub reasoner: &'a Reasoner<'a>,
    /// The game's circuit, with the gates that `holds` needs.
    pub circuit: Cow<'a, Circuit>,
    pub holds: Lit,
    pub words: Assertion,
    /// Ways in which it can hold that say more, such as each of several answers.
    pub instances: Vec<(Lit, Assertion)>,
    /// What it says, where that can be gone through part by part.
    pub formula: Option<RoleFormula>,
}

impl<'a> ProofGoal<'a> {
    pub fn new(
        reasoner: &'a Reasoner,
        circuit: Cow<'a, Circuit>,
        holds: Lit,
        words: Assertion,
    ) -> Self {
        Self { reasoner, circuit, holds, words, instances: vec![], formula: None }
    }

    pub fn contradiction(reasoner: &'a Reasoner) -> Self {
        let circuit = Cow::Borrowed(&reasoner.prover.game.circuit);
        Self::new(reasoner, circuit, Lit::FALSE, Assertion::Text("nothing fits all this".into()))
    }

    pub fn roles(reasoner: &'a Reasoner, roles: Vec<PlayerRole>) -> Self {
        let mut circuit = Cow::Borrowed(&reasoner.prover.game.circuit);
        let holds = match roles[..] {
            [only] => only.lit(),
            _ => circuit.to_mut().all(roles.iter().map(|role| role.lit()).collect()),
        };
        Self::new(reasoner, circuit, holds, Assertion::Roles(roles))
    }

    /// Whether the goal is to prove roles, and all of those are known by now.
    pub fn is_known(&self, known: &KnownRoles) -> bool {
        let is_known = |role: &PlayerRole| known[role.player] == Some(role.honest);
        self.words.roles().is_some_and(|roles| roles.iter().all(is_known))
    }

    /// The inference that gives an answer from what is known, with no remark.
    pub fn evaluate(&self, known: &KnownRoles) -> Timed<Option<Inference>> {
        let mut working = self.reasoner.working(known);
        if let Some(formula) = self.formula.as_ref().filter(|it| it.value(known) == Some(true)) {
            let reason = working.evaluate(formula, true);
            working.inference.add(vec![reason], self.words.clone());
            return Ok(Some(working.inference.strengthened(self.reasoner.wording.world, known)));
        }
        let is_answer = self.holds != Lit::FALSE && self.words.roles().is_none();
        if !is_answer || !self.follows(self.holds, &[], known)? {
            return Ok(None);
        }
        self.by_trial(&[], known, None).map(Some)
    }

    /// A minimal set of the `remarks` that implies the goal.
    pub fn premises(&self, remarks: &[usize], known: &KnownRoles) -> Timed<Vec<usize>> {
        minimal(remarks, &|remarks| self.follows(self.holds, remarks, known))
    }

    pub fn follows(&self, claim: Lit, remarks: &[usize], known: &KnownRoles) -> Timed<bool> {
        let (denial, given) = self.denial(claim, remarks, known);
        self.is_impossible(&denial, &given, known)
    }

    /// Says what each remark demands, and leaves it to the reader that the goal follows from that.
    pub fn by_trial(
        &self,
        remarks: &[usize],
        known: &KnownRoles,
        shortcut: Option<&'static str>,
    ) -> Timed<Inference> {
        let mut shown = (self.holds, &self.words);
        for (claim, words) in &self.instances {
            if self.follows(*claim, remarks, known)? {
                shown = (*claim, words);
            }
        }
        let (denial, given) = self.denial(shown.0, remarks, known);
        let mut reasons = if self.reasoner.wording.cells_of(&given).len() > MAX_PREMISES {
            vec![Assertion::Text("the steps above hold".into())]
        } else {
            roles_of(&minimal(&given, &|given| self.is_impossible(&denial, given, known))?, known)
        };
        let mut working = self.reasoner.working(known);
        for &remark in remarks.iter().filter(|_| remarks.len() <= MAX_PREMISES) {
            let start = working.inference.links.len();
            let Some(value) = self.reasoner.demand(&mut working, remark) else { continue };
            working.inference.links[start].turn = (start > 0).then_some(Turn::Addition);
            if let Some(range) = self.reasoner.range_left(remark, value) {
                working.inference.add(vec![], range);
            }
        }
        let mut inference = Inference { remarks: remarks.into(), shortcut, ..working.inference };
        reasons.retain(|reason| inference.links.iter().all(|link| !link.reasons.contains(reason)));
        match shown.1 {
            Assertion::Roles(roles) => inference.conclude(reasons, roles.clone()),
            Assertion::Text(_) => inference.add(reasons, shown.1.clone()),
        }
        if let [_, .., last] = &mut inference.links[..]
            && remarks.len() > 1
        {
            last.turn = Some(Turn::Summary);
        }
        inference.is_contradiction = self.holds == Lit::FALSE;
        Ok(inference.strengthened(self.reasoner.wording.world, known))
    }

    /// That the remarks hold and a claim does not, and the known variables which bear on that.
    fn denial(&self, claim: Lit, remarks: &[usize], known: &KnownRoles) -> (Vec<Lit>, Vec<usize>) {
        let game = self.reasoner.prover.game;
        let mut all = vec![!claim];
        all.extend(remarks.iter().map(|&remark| game.remarks[remark].allowed));
        all.extend(game.one_value_of(&self.circuit.players_in(&all)));
        let mut given = self.circuit.players_in(&all);
        given.retain(|&variable| known[variable].is_some());
        (all, given)
    }

    fn is_impossible(&self, all: &[Lit], given: &[usize], known: &KnownRoles) -> Timed<bool> {
        let given = given.iter().map(|&it| Lit::honest(it).is(known[it] == Some(true)));
        Ok(!self.engine().fits(&Vec::from_iter(all.iter().copied().chain(given)))?)
    }

    pub fn engine(&self) -> ConeEngine<'_> {
        let deadline = self.reasoner.prover.deadline;
        ConeEngine { circuit: &self.circuit, deadline, table_players: TABLE_PLAYERS }
    }
}
