//! Why a verdict holds. It asks an engine only what is possible, so all engines give the same proof.

use std::collections::BTreeSet;

use super::circuit::Lit;
use super::engine::{Deadline, Engine, TABLE_PLAYERS, Timed};
use super::{Game, Verdict};

/// Sets of up to this many remarks are tried in order of size, up to this many sets of each size.
const SMALL_STEP: usize = 3;
const MAX_SETS: usize = 5000;
/// Beyond that, the shortest step for one of this many players is taken.
const TARGETS: usize = 6;

/// These remarks, with the roles of these players from earlier steps, force one player's role.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub player: usize,
    pub honest: bool,
    pub remarks: Vec<usize>,
    pub given: Vec<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Proof {
    pub steps: Vec<Step>,
    /// For a contradiction, remarks that cannot all hold, with none to spare.
    pub clash: Vec<usize>,
}

pub struct Prover<'a> {
    pub game: &'a Game,
    pub engine: &'a dyn Engine,
    pub deadline: Deadline,
    /// The players that each remark depends on, and the remarks that depend on each player.
    mentions: Vec<Vec<usize>>,
    mentioned_in: Vec<Vec<usize>>,
}

/// Some remarks, and the player and role that they force.
type Finding = (Vec<usize>, (usize, bool));

/// The roles that are known, or supposed.
pub type Known = [Option<bool>];

impl Proof {
    pub fn of(
        game: &Game,
        engine: &dyn Engine,
        verdict: &Verdict,
        deadline: Deadline,
    ) -> Timed<Self> {
        let prover = Prover::new(game, engine, deadline)?;
        Ok(match verdict {
            Verdict::Consistent { honest, .. } => {
                Self { steps: prover.steps(honest)?, clash: vec![] }
            }
            Verdict::Contradictory { .. } => {
                let (all, nothing): (Vec<_>, _) =
                    ((0..game.remarks.len()).collect(), vec![None; game.circuit.players]);
                Self {
                    steps: vec![],
                    clash: minimal(&all, &|remarks| Ok(!prover.fits(remarks, &nothing)?))?,
                }
            }
        })
    }

    /// How many remarks the hardest step needs at once.
    pub fn hardest(&self) -> usize {
        self.steps.iter().map(|step| step.remarks.len()).max().unwrap_or(0)
    }
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, engine: &'a dyn Engine, deadline: Deadline) -> Timed<Self> {
        let mentions = game
            .remarks
            .iter()
            .map(|remark| deadline.check().map(|()| game.circuit.players_in(&[remark.kept])));
        let (mentions, mut mentioned_in) =
            (mentions.collect::<Timed<Vec<_>>>()?, vec![vec![]; game.circuit.players]);
        for (remark, players) in mentions.iter().enumerate() {
            players.iter().for_each(|&player| mentioned_in[player].push(remark));
        }
        Ok(Self { game, engine, deadline, mentions, mentioned_in })
    }

    pub fn players_in(&self, remarks: &[usize]) -> Vec<usize> {
        let mut players: Vec<_> =
            remarks.iter().flat_map(|&remark| &self.mentions[remark]).copied().collect();
        players.sort_unstable();
        players.dedup();
        players
    }

    /// That the remarks are kept, and that the roles in them are as known.
    fn premises(&self, remarks: &[usize], players: &[usize], known: &Known) -> Timed<Vec<Lit>> {
        self.deadline.check()?;
        let roles =
            players.iter().filter_map(|&player| Some(Lit::honest(player).is(known[player]?)));
        Ok(remarks.iter().map(|&remark| self.game.remarks[remark].kept).chain(roles).collect())
    }

    pub fn fits(&self, remarks: &[usize], known: &Known) -> Timed<bool> {
        self.engine.fits(&self.premises(remarks, &self.players_in(remarks), known)?)
    }

    /// The first unknown role that the remarks force.
    pub fn consequence(&self, remarks: &[usize], known: &Known) -> Timed<Option<(usize, bool)>> {
        let mut players = self.players_in(remarks);
        let premises = self.premises(remarks, &players, known)?;
        players.retain(|&player| known[player].is_none());
        if players.is_empty() {
            return Ok(None);
        }
        let forced = self
            .engine
            .forced(&premises, &players.iter().copied().map(Lit::honest).collect::<Vec<_>>())?;
        Ok(players
            .into_iter()
            .zip(forced.unwrap_or_default())
            .find_map(|(player, role)| Some((player, role?))))
    }

    /// The fewest of the `known` roles with which the remarks cannot hold. `supposed` ones are free.
    pub fn needed(
        &self,
        remarks: &[usize],
        known: &Known,
        supposed: &[(usize, bool)],
    ) -> Timed<Vec<usize>> {
        let mut candidates = self.players_in(remarks);
        candidates.retain(|&player| {
            known[player].is_some() && supposed.iter().all(|&(other, _)| other != player)
        });
        minimal(&candidates, &|players| {
            let mut premises = self.premises(remarks, players, known)?;
            premises
                .extend(supposed.iter().map(|&(player, honest)| Lit::honest(player).is(honest)));
            Ok(!self.engine.fits(&premises)?)
        })
    }

    fn steps(&self, honest: &Known) -> Timed<Vec<Step>> {
        let (mut known, mut steps) = (vec![None; honest.len()], vec![]);
        // The remarks that may force something alone, the simplest first.
        let mut fresh: BTreeSet<_> = self.mentions.iter().map(Vec::len).zip(0..).collect();
        while known != honest {
            let (remarks, (player, role)) = match fresh.pop_first() {
                Some((_, remark)) => match self.consequence(&[remark], &known)? {
                    Some(found) => (vec![remark], found),
                    None => continue,
                },
                None => match self.small_step(&known)? {
                    Some(step) => step,
                    None => self.large_step(&known, honest)?,
                },
            };
            steps.push(Step {
                player,
                honest: role,
                given: self.needed(&remarks, &known, &[(player, !role)])?,
                remarks,
            });
            known[player] = Some(role);
            fresh.extend(
                self.mentioned_in[player]
                    .iter()
                    .map(|&remark| (self.mentions[remark].len(), remark)),
            );
        }
        Ok(steps)
    }

    /// The remarks that share an unknown player with `remark`.
    fn neighbours(&self, remark: usize, known: &Known) -> impl Iterator<Item = usize> {
        self.mentions[remark]
            .iter()
            .filter(|&&player| known[player].is_none())
            .flat_map(|&player| &self.mentioned_in[player])
            .copied()
    }

    fn small_step(&self, known: &Known) -> Timed<Option<Finding>> {
        let unknowns = |players: &Vec<usize>| {
            players.iter().filter(|&&player| known[player].is_none()).count()
        };
        let is_open: Vec<_> = self
            .mentions
            .iter()
            .map(|players| (1..=TABLE_PLAYERS).contains(&unknowns(players)))
            .collect();
        let mut sets: Vec<_> = (0..is_open.len())
            .filter(|&remark| is_open[remark])
            .map(|remark| vec![remark])
            .collect();
        for _ in 1..SMALL_STEP {
            let mut larger = BTreeSet::new();
            for set in &sets {
                for more in set
                    .iter()
                    .flat_map(|&remark| self.neighbours(remark, known))
                    .filter(|more| is_open[*more] && !set.contains(more))
                {
                    let mut remarks = [&set[..], &[more]].concat();
                    remarks.sort_unstable();
                    if larger.len() < MAX_SETS
                        && larger.insert(remarks.clone())
                        && let Some(found) = self.consequence(&remarks, known)?
                    {
                        // Some smaller sets may have gone untried.
                        return Ok(Some((self.enough_for(&remarks, known, found)?, found)));
                    }
                }
            }
            sets = larger.into_iter().collect();
        }
        Ok(None)
    }

    fn large_step(&self, known: &Known, honest: &Known) -> Timed<Finding> {
        let open = (0..known.len())
            .filter(|&player| known[player].is_none())
            .filter_map(|player| Some((player, honest[player]?)));
        let mut steps = vec![];
        for target in open.take(TARGETS) {
            // The nearest remarks come first, and so are the ones that are kept.
            let (mut players, mut remarks) = (vec![target.0], vec![]);
            let (mut has_player, mut has_remark) =
                (vec![false; known.len()], vec![false; self.mentions.len()]);
            let mut next = 0;
            while let Some(&player) = players.get(next) {
                for &remark in self.mentioned_in[player]
                    .iter()
                    .filter(|&&remark| !std::mem::replace(&mut has_remark[remark], true))
                {
                    remarks.push(remark);
                    players.extend(self.mentions[remark].iter().filter(|&&other| {
                        known[other].is_none() && !std::mem::replace(&mut has_player[other], true)
                    }));
                }
                next += 1;
            }
            remarks.sort_by_key(|&remark| self.mentions[remark].len() > TABLE_PLAYERS);
            steps.push((self.enough_for(&remarks, known, target)?, target));
        }
        Ok(steps
            .into_iter()
            .min_by_key(|(remarks, _)| remarks.len())
            .expect("some forced role is still unknown"))
    }

    fn enough_for(
        &self,
        remarks: &[usize],
        known: &Known,
        (player, role): (usize, bool),
    ) -> Timed<Vec<usize>> {
        let mut supposed = known.to_vec();
        supposed[player] = Some(!role);
        let mut enough = minimal(remarks, &|remarks| Ok(!self.fits(remarks, &supposed)?))?;
        enough.sort_unstable();
        Ok(enough)
    }
}

/// A subset that is enough and has no item to spare, favouring early items. All of them are enough,
/// and so is any superset of what is. This is QuickXplain: it halves, so few items cost few questions.
fn minimal(items: &[usize], is_enough: &dyn Fn(&[usize]) -> Timed<bool>) -> Timed<Vec<usize>> {
    fn beyond(
        base: &[usize],
        has_grown: bool,
        items: &[usize],
        is_enough: &dyn Fn(&[usize]) -> Timed<bool>,
    ) -> Timed<Vec<usize>> {
        if items.is_empty() || has_grown && is_enough(base)? {
            return Ok(vec![]);
        }
        if let [only] = *items {
            return Ok(vec![only]);
        }
        let (early, late) = items.split_at(items.len() / 2);
        let late = beyond(&[base, early].concat(), true, late, is_enough)?;
        Ok([beyond(&[base, &late].concat(), !late.is_empty(), early, is_enough)?, late].concat())
    }
    beyond(&[], true, items, is_enough)
}
