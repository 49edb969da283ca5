//! A proof in English sentences.

use indexmap::IndexSet;

use super::argument::Argument;
use super::planner::Planner;
use super::proof::Proof;
use super::proof_goal::ProofGoal;
use super::proof_step::ProofStep;
use super::proof_tree::ProofTree;
use super::prover::Prover;
use super::reasoner::Reasoner;
use super::wording::Wording;
use crate::diagnostic::{capitalised, join};
use crate::liars::circuit::Lit;
use crate::liars::engine::{Deadline, Timed};
use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::game::Game;
use crate::liars::question::{Answer, Question};
use crate::liars::verdict::GameVerdict;
use crate::liars::words::Words;
use crate::liars::world::Cell;

const INDENT: &str = "   ";
/// Where more cells than this are settled, the summary only points to the steps.
const MAX_SUMMED_UP: usize = 8;

/// A game with the words to explain it.
pub struct Explainer<'a> {
    pub game: &'a Game,
    pub names: &'a [&'a str],
    /// The text of each remark.
    pub remarks: &'a [&'a str],
    pub questions: &'a [Question],
    pub words: &'a Words,
}

impl Explainer<'_> {
    pub fn wording(&self) -> Wording<'_> {
        Wording { names: self.names, words: self.words, world: &self.game.world }
    }

    /// The proof in words. There is one of the `answers` for each question.
    pub fn argue(
        &self,
        verdict: &GameVerdict,
        answers: &[Answer],
        proof: &Proof,
        deadline: Deadline,
    ) -> Timed<Vec<ProofStep>> {
        let engine = self.game.engine(deadline);
        let prover = Prover::new(self.game, &*engine, deadline)?;
        let reasoner = Reasoner::new(&prover, self.wording());
        let mut argument = Argument::new(&reasoner);
        match verdict {
            GameVerdict::Consistent { honest, .. } => {
                let (moves, known) = Planner::plan(&reasoner, &proof.steps, honest)?;
                argument.write(&moves, &known);
                self.show_open_cells(&mut argument, &known, honest)?;
                for (question, answer) in self.questions.iter().zip(answers) {
                    let Ok(values) = answer else { continue };
                    argument.prove_answer(question, values, &known)?;
                }
            }
            GameVerdict::Contradictory { suspects, .. } => {
                argument.steps.push(clash(&argument, &reasoner.stated(&proof.clash))?);
                for &suspect in suspects {
                    argument.steps.extend(self.suspect(&prover, suspect)?);
                }
            }
        }
        Ok(argument.steps)
    }

    /// The steps as plain text, each after a blank line and with the remarks that it uses.
    pub fn lines(&self, steps: &[ProofStep]) -> Vec<String> {
        let mut lines = vec![];
        for ProofStep { number, heading, remarks, lines: own, .. } in steps {
            let number = number.map_or(String::new(), |number| format!("{number}. "));
            lines.extend([String::new(), number + heading]);
            lines.extend(remarks.iter().map(|&remark| format!("{INDENT}{}", self.quote(remark))));
            lines.extend(own.iter().map(|line| INDENT.repeat(1 + line.depth) + &line.text));
        }
        lines
    }

    /// "Remark 1: Ann: Bob lies."
    pub fn quote(&self, remark: usize) -> String {
        format!("{}: {}", capitalised(&self.game.name_of(remark)), self.remarks[remark])
    }

    /// Shows an assignment that breaks only remarks of the suspect.
    fn suspect(&self, prover: &Prover, suspect: usize) -> Timed<Option<ProofStep>> {
        let rest = self.game.constraints_without(&(suspect..suspect + 1));
        let Some(example) = prover.engine.example(&rest, &self.game.roles())? else {
            return Ok(None);
        };
        let broken = self.game.broken_by(&example);
        let plural = if broken.len() > 1 { "s" } else { "" };
        let numbers = join(broken.iter().map(|remark| remark + 1), "and");
        Ok(Some(ProofStep::showing(
            format!("Without what {} says, the rest fits:", self.wording().person(suspect)),
            [
                self.wording().assignment(&Vec::from_iter(self.game.world.cells()), &example),
                format!("That breaks only remark{plural} {numbers}."),
            ],
        )))
    }

    fn open_cells(&self, known: &KnownRoles) -> Vec<Cell> {
        let world = &self.game.world;
        world.cells().filter(|&cell| !world.is_settled(known, cell)).collect()
    }

    /// Sums up what is `known`, and shows solutions that differ in each other cell.
    fn show_open_cells(
        &self,
        argument: &mut Argument,
        known: &KnownRoles,
        settled: &KnownRoles,
    ) -> Timed<()> {
        let wording = self.wording();
        let world = wording.world;
        let open = self.open_cells(known);
        let mut pending = open.clone();
        let mut examples = IndexSet::new();
        while !pending.is_empty() {
            let unsettled = |&cell| world.variables_of(cell).find(|&it| settled[it].is_none());
            let variables: Vec<_> = pending.iter().filter_map(unsettled).collect();
            let (first, second) = self.differing_examples(argument.reasoner.prover, &variables)?;
            examples.extend([first, second]);
            let is_steady =
                |variable: usize| examples.iter().all(|it| it[variable] == examples[0][variable]);
            pending.retain(|&cell| world.variables_of(cell).all(is_steady));
        }
        if !open.is_empty() {
            let (summary, fit) = (self.summary(known), argument.examples_heading(examples.len()));
            argument.steps.push(ProofStep::showing(
                format!("{summary}Not determined: {}. {fit}", wording.list(&open)),
                examples.iter().map(|example| wording.assignment(&open, example)),
            ));
        }
        Ok(())
    }

    /// "Settled: Cy is a knave. ", if anything is.
    fn summary(&self, known: &KnownRoles) -> String {
        let claim = |(player, value): (usize, &Option<bool>)| {
            Some(PlayerRole { player, honest: (*value)? })
        };
        let claims: Vec<_> = known.iter().enumerate().filter_map(claim).collect();
        match self.wording().grouped(&claims).len() {
            0 => String::new(),
            1..=MAX_SUMMED_UP => format!("Settled: {}. ", self.wording().claims(&claims)),
            _ => "Settled: what the steps above show. ".into(),
        }
    }

    /// Two solutions. They differ in the first of the `pending` variables, and in as many more as
    /// they easily can, so that one pair serves many.
    fn differing_examples(
        &self,
        prover: &Prover,
        pending: &[usize],
    ) -> Timed<(Vec<bool>, Vec<bool>)> {
        let about = self.game.roles();
        let constraints = self.game.constraints();
        let example =
            |roles: &[Lit]| prover.engine.example(&[&constraints, roles].concat(), &about);
        let first = example(&[Lit::honest(pending[0])])?.expect("an open variable can be true");
        let mut opposite: Vec<_> =
            pending.iter().map(|&it| Lit::honest(it).is(!first[it])).collect();
        let mut second = example(&opposite)?;
        while second.is_none() && opposite.len() > 1 {
            opposite.truncate(opposite.len() / 2);
            second = example(&opposite)?;
        }
        Ok((first, second.expect("an open variable can be false")))
    }
}

/// Shows why some remarks cannot all hold.
fn clash(argument: &Argument, remarks: &[usize]) -> Timed<ProofStep> {
    let reasoner = argument.reasoner;
    let unknown = vec![None; reasoner.wording.world.variables()];
    let mut passage = argument.passage();
    passage.remarks.extend(remarks);
    passage.derive(&ProofTree::of(&ProofGoal::contradiction(reasoner), remarks, &unknown)?, None);
    Ok(passage.finish("These cannot all hold, and this clash needs each of them:".into()))
}
