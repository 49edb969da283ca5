use super::Game;
use super::engine::{Engine, Timed};

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// Some assignment fits. `None` stands for "not determined".
    Consistent { honest: Vec<Option<bool>>, answers: Vec<Option<bool>> },
    /// None fits. One would, if the lines of any one suspect were struck out.
    Contradictory { suspects: Vec<usize>, questions: usize },
}

impl Verdict {
    pub fn of(game: &Game, engine: &dyn Engine) -> Timed<Self> {
        let players = game.circuit.players;
        let about = [&game.roles()[..], &game.questions].concat();
        if let Some(mut honest) = engine.forced(&game.kept(), &about)? {
            let answers = honest.split_off(players);
            return Ok(Self::Consistent { honest, answers });
        }
        // If striking out a whole group does not help, no one in it is a suspect.
        let (everyone, mut suspects) = (0..players, vec![]);
        let mut groups = vec![everyone];
        while let Some(group) = groups.pop() {
            let middle = group.start.midpoint(group.end);
            match group.len() {
                _ if group.is_empty() || !engine.fits(&game.kept_without(&group))? => {}
                1 => suspects.push(group.start),
                _ => groups.extend([middle..group.end, group.start..middle]),
            }
        }
        Ok(Self::Contradictory { suspects, questions: game.questions.len() })
    }
}
