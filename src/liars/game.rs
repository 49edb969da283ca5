use super::circuit::{Circuit, Lit};

/// One game or puzzle, in either language.
pub struct Game {
    pub circuit: Circuit,
    pub remarks: Vec<Remark>,
    /// What the yes/no questions ask.
    pub questions: Vec<Lit>,
}

#[derive(Clone, Copy)]
pub struct Remark {
    /// `None` for a fact from the narrator.
    pub speaker: Option<usize>,
    /// Where the statement is true.
    pub truth: Lit,
    /// Where the speaker may say it.
    pub kept: Lit,
}

impl Game {
    /// Adds the remarks of another part of the same game.
    pub fn joined(mut self, part: Self) -> Self {
        let moved = self.circuit.append(&part.circuit);
        let remarks = part.remarks.iter().map(|&Remark { speaker, truth, kept }| Remark {
            speaker,
            truth: moved(truth),
            kept: moved(kept),
        });
        self.remarks.extend(remarks);
        self
    }

    /// "Player p is honest", for each player.
    pub fn roles(&self) -> Vec<Lit> {
        (0..self.circuit.players).map(Lit::honest).collect()
    }

    pub fn kept(&self) -> Vec<Lit> {
        self.remarks.iter().map(|remark| remark.kept).collect()
    }

    /// What holds if all remarks do, but for those of the `struck` players, who are in order.
    pub fn kept_without(&self, struck: &[usize]) -> Vec<Lit> {
        let stays = |remark: &&Remark| {
            remark.speaker.is_none_or(|speaker| struck.binary_search(&speaker).is_err())
        };
        self.remarks.iter().filter(stays).map(|remark| remark.kept).collect()
    }

    pub fn engine(&self, deadline: super::Deadline) -> Box<dyn super::engine::Engine + '_> {
        super::engine::engine(
            &self.circuit,
            &[&self.kept()[..], &self.questions].concat(),
            deadline,
        )
    }
}
