//! The games in play of an environment: one, or many that are stepped together.

use std::sync::Arc;

use patience::cards::DealNumber;
use patience::rules::Move;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::encoding::Encoding;
use crate::errors::bad_value;
use crate::game::deal;
use crate::numbering::{Number, Numbering};
use crate::position::Position;

struct Terms {
    numbering: Arc<Numbering>,
    rewards_score: bool,
    max_steps: Option<u64>,
}

struct Episode {
    position: Position,
    steps: u64,
    /// The next deal follows from it.
    seed: u64,
    /// It is over, and a step has said so.
    has_ended: bool,
    /// Each move with its action. There are none once the episode is terminated.
    legal: Vec<(usize, Move)>,
    score: i64,
    is_won: bool,
}

#[derive(Default)]
struct Step {
    reward: f64,
    terminated: bool,
    truncated: bool,
    illegal: bool,
}

impl Episode {
    fn new(terms: &Terms, position: Position, seed: u64) -> Self {
        let mut episode =
            Self { position, steps: 0, seed, has_ended: false, legal: Vec::new(), score: 0, is_won: false };
        episode.take_stock(terms);
        episode
    }

    fn following(terms: &Terms, seed: u64) -> Self {
        let next = ChaCha8Rng::seed_from_u64(seed).next_u64();
        let number = DealNumber::new(next.into()).unwrap_or(DealNumber::FIRST);
        Self::new(terms, deal(&terms.numbering.game, number), next)
    }

    fn take_stock(&mut self, terms: &Terms) {
        let now = &self.position.now;
        (self.score, self.is_won) = (now.score(), now.is_won());
        self.legal.clear();
        // A folding game may go on after a win, for a better score.
        if terms.rewards_score || !self.is_won {
            terms.numbering.list(now, self.is_won, &mut self.legal);
        }
    }

    fn step(&mut self, terms: &Terms, action: usize) -> PyResult<Step> {
        let (score, was_won) = (self.score, self.is_won);
        let chosen = self.legal.iter().find(|legal| legal.0 == action).map(|legal| legal.1);
        if let Some(chosen) = chosen {
            self.position.play_move(chosen)?;
            self.take_stock(terms);
        }
        self.steps += 1;
        let reward = match terms.rewards_score {
            true if terms.numbering.game.lower_is_better() => score - self.score,
            true => self.score - score,
            false => i64::from(self.is_won && !was_won),
        };
        let terminated = self.legal.is_empty();
        let truncated = !terminated && terms.max_steps.is_some_and(|most| self.steps >= most);
        self.has_ended = terminated || truncated;
        Ok(Step { reward: reward as f64, terminated, truncated, illegal: chosen.is_none() })
    }
}

/// What the last call left for each episode, laid out as its NumPy array is.
#[derive(Default)]
struct Arrays {
    observations: Vec<Number>,
    masks: Vec<u8>,
    rewards: Vec<u8>,
    scores: Vec<u8>,
    /// Terminated, truncated, illegal and won.
    flags: Vec<u8>,
}

impl Arrays {
    fn clear(&mut self) {
        self.observations.clear();
        [&mut self.masks, &mut self.rewards, &mut self.scores, &mut self.flags]
            .into_iter()
            .for_each(Vec::clear);
    }

    fn push(&mut self, numbering: &Numbering, episode: &Episode, step: &Step) {
        let (observed, masked) = (self.observations.len(), self.masks.len());
        self.observations.resize(observed + numbering.observation_size(), [0; 2]);
        numbering.observe(&episode.position.now, &mut self.observations[observed..]);
        self.masks.resize(masked + numbering.actions(), 0);
        episode.legal.iter().for_each(|(action, _)| self.masks[masked + action] = 1);
        self.rewards.extend(step.reward.to_ne_bytes());
        self.scores.extend(episode.score.to_ne_bytes());
        self.flags.extend([step.terminated, step.truncated, step.illegal, episode.is_won].map(u8::from));
    }
}

type Bytes<'py> = Bound<'py, PyByteArray>;
/// The observation, mask, reward, score, and the flags.
type One<'py> = (Bytes<'py>, Bytes<'py>, f64, i64, bool, bool, bool, bool);

#[pyclass(module = "patience._native")]
pub struct Episodes {
    terms: Terms,
    episodes: Vec<Episode>,
    arrays: Arrays,
}

impl Episodes {
    fn in_range(&self, action: i64) -> PyResult<usize> {
        let actions = self.terms.numbering.actions();
        let known = usize::try_from(action).ok().filter(|&action| action < actions);
        known.ok_or_else(|| {
            bad_value(format!("there is no action {action}: they run from 0 to {}", actions - 1))
        })
    }

    fn all<'py>(&self, py: Python<'py>) -> [Bytes<'py>; 5] {
        let Arrays { observations, masks, rewards, scores, flags } = &self.arrays;
        [observations.as_flattened(), masks, rewards, scores, flags].map(|bytes| PyByteArray::new(py, bytes))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(encoding: &Encoding, count: usize, rewards_score: bool, max_steps: Option<u64>) -> Self {
        let terms = Terms { numbering: encoding.0.clone(), rewards_score, max_steps };
        let first = deal(&terms.numbering.game, DealNumber::FIRST);
        let episodes = (0..count).map(|_| Episode::new(&terms, first.copy(), 0)).collect();
        Self { terms, episodes, arrays: Arrays::default() }
    }

    /// Begins an episode at this position, or else with the deal that follows from the seed.
    fn begin(&mut self, index: usize, start: Option<&Position>, seed: Option<u64>) -> PyResult<()> {
        let seed = seed.unwrap_or(self.episodes[index].seed);
        start.map_or(Ok(()), |start| self.terms.numbering.admit(&start.now)).map_err(bad_value)?;
        self.episodes[index] = match start {
            Some(start) => Episode::new(&self.terms, start.copy(), seed),
            None => Episode::following(&self.terms, seed),
        };
        Ok(())
    }

    fn position(&self, index: usize) -> Position {
        self.episodes[index].position.copy()
    }

    /// What an episode has beside its position.
    fn progress(&self, index: usize) -> (u64, u64, bool) {
        let Episode { steps, seed, has_ended, .. } = self.episodes[index];
        (steps, seed, has_ended)
    }

    fn restore(&mut self, index: usize, position: &Position, progress: (u64, u64, bool)) {
        let (steps, seed, has_ended) = progress;
        self.episodes[index] =
            Episode { steps, has_ended, ..Episode::new(&self.terms, position.copy(), seed) };
    }

    fn look<'py>(&mut self, py: Python<'py>) -> [Bytes<'py>; 5] {
        self.arrays.clear();
        self.episodes
            .iter()
            .for_each(|episode| self.arrays.push(&self.terms.numbering, episode, &Step::default()));
        self.all(py)
    }

    fn step_first<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<One<'py>> {
        let (action, episode) = (self.in_range(action)?, &mut self.episodes[0]);
        let step = episode.step(&self.terms, action)?;
        self.arrays.clear();
        self.arrays.push(&self.terms.numbering, episode, &step);
        let [observation, mask] = [self.arrays.observations.as_flattened(), &self.arrays.masks]
            .map(|bytes| PyByteArray::new(py, bytes));
        Ok((
            observation,
            mask,
            step.reward,
            episode.score,
            step.terminated,
            step.truncated,
            step.illegal,
            episode.is_won,
        ))
    }

    /// Takes an action of 64 bits for each episode. One that has ended passes over it, and begins the next deal.
    fn step_all<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 5]> {
        let given = actions.as_chunks().0.iter().zip(&self.episodes);
        let actions =
            given.map(
                |(&bytes, episode)| {
                    if episode.has_ended { Ok(0) } else { self.in_range(i64::from_ne_bytes(bytes)) }
                },
            );
        let actions: Vec<usize> = actions.collect::<PyResult<_>>()?;
        let Self { terms, episodes, arrays } = self;
        py.detach(|| {
            arrays.clear();
            for (episode, action) in episodes.iter_mut().zip(actions) {
                let step = if episode.has_ended {
                    *episode = Episode::following(terms, episode.seed);
                    Step::default()
                } else {
                    episode.step(terms, action)?
                };
                arrays.push(&terms.numbering, episode, &step);
            }
            PyResult::Ok(())
        })?;
        Ok(self.all(py))
    }
}
