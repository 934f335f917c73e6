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

    /// Fills an observation and a mask that are all zeros.
    fn show(&self, numbering: &Numbering, observation: &mut [Number], mask: &mut [u8]) {
        numbering.observe(&self.position.now, observation);
        self.legal.iter().for_each(|&(action, _)| mask[action] = 1);
    }
}

type Bytes<'py> = Bound<'py, PyByteArray>;
/// The observation, mask, reward, score, and whether it is terminated, truncated, illegal and won.
type One<'py> = (Bytes<'py>, Bytes<'py>, f64, i64, bool, bool, bool, bool);
/// The same for every episode, laid out as NumPy's arrays are. The four flags are the rows of the last.
type All<'py> = [Bytes<'py>; 5];

const FLAGS: usize = 4;

/// New observations and masks for so many episodes. They begin as zeros, and are filled where they will stay.
fn views<'py>(
    py: Python<'py>,
    numbering: &Numbering,
    count: usize,
    fill: impl FnOnce(&mut [Number], &mut [u8]) -> PyResult<()>,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let (size, mut masks) = (size_of::<Number>() * numbering.observation_size(), None);
    let observations = PyByteArray::new_with(py, count * size, |observations| {
        let fill = |masks: &mut [u8]| fill(observations.as_chunks_mut().0, masks);
        masks = Some(PyByteArray::new_with(py, count * numbering.actions(), fill)?);
        Ok(())
    })?;
    Ok((observations, masks.expect("both are made or neither")))
}

#[pyclass(module = "patience._native")]
pub struct Episodes {
    terms: Terms,
    episodes: Vec<Episode>,
}

impl Episodes {
    fn in_range(&self, action: i64) -> PyResult<usize> {
        let actions = self.terms.numbering.actions();
        let known = usize::try_from(action).ok().filter(|&action| action < actions);
        known.ok_or_else(|| {
            bad_value(format!("there is no action {action}: they run from 0 to {}", actions - 1))
        })
    }

    /// Has each episode take its turn, by its index, and shows them all. Other threads run meanwhile.
    fn all<'py>(
        &mut self,
        py: Python<'py>,
        take_turn: impl Fn(&Terms, &mut Episode, usize) -> PyResult<Step> + Sync,
    ) -> PyResult<All<'py>> {
        let Self { terms, episodes } = self;
        let (terms, count) = (&*terms, episodes.len());
        let numbering = &*terms.numbering;
        let (mut rewards, mut scores) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut flags = vec![0; FLAGS * count];
        let (observations, masks) = views(py, numbering, count, |observations, masks| {
            py.detach(|| {
                let observations = observations.chunks_exact_mut(numbering.observation_size());
                let rows = observations.zip(masks.chunks_exact_mut(numbering.actions()));
                for (index, (episode, (observation, mask))) in episodes.iter_mut().zip(rows).enumerate() {
                    let Step { reward, terminated, truncated, illegal } = take_turn(terms, episode, index)?;
                    episode.show(numbering, observation, mask);
                    rewards.push(reward.to_ne_bytes());
                    scores.push(episode.score.to_ne_bytes());
                    for (row, flag) in
                        [terminated, truncated, illegal, episode.is_won].into_iter().enumerate()
                    {
                        flags[row * count + index] = flag.into();
                    }
                }
                Ok(())
            })
        })?;
        let [rewards, scores, flags] =
            [rewards.as_flattened(), scores.as_flattened(), &flags].map(|bytes| PyByteArray::new(py, bytes));
        Ok([observations, masks, rewards, scores, flags])
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(encoding: &Encoding, count: usize, rewards_score: bool, max_steps: Option<u64>) -> Self {
        let terms = Terms { numbering: encoding.0.clone(), rewards_score, max_steps };
        let first = deal(&terms.numbering.game, DealNumber::FIRST);
        let episodes = (0..count).map(|_| Episode::new(&terms, first.copy(), 0)).collect();
        Self { terms, episodes }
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

    fn look<'py>(&mut self, py: Python<'py>) -> PyResult<All<'py>> {
        self.all(py, |_, _, _| Ok(Step::default()))
    }

    fn step_first<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<One<'py>> {
        let (action, episode) = (self.in_range(action)?, &mut self.episodes[0]);
        let Step { reward, terminated, truncated, illegal } = episode.step(&self.terms, action)?;
        let numbering = &self.terms.numbering;
        let (observation, mask) = views(py, numbering, 1, |observation, mask| {
            episode.show(numbering, observation, mask);
            Ok(())
        })?;
        Ok((observation, mask, reward, episode.score, terminated, truncated, illegal, episode.is_won))
    }

    /// Takes an action of 64 bits for each episode. One that has ended passes over it, and begins the next deal.
    fn step_all<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<All<'py>> {
        let actions = actions.as_chunks().0;
        let action = |index: usize| i64::from_ne_bytes(actions[index]);
        for index in (0..self.episodes.len()).filter(|&index| !self.episodes[index].has_ended) {
            self.in_range(action(index))?;
        }
        self.all(py, |terms, episode, index| {
            if episode.has_ended {
                *episode = Episode::following(terms, episode.seed);
                return Ok(Step::default());
            }
            episode.step(terms, action(index) as usize)
        })
    }
}
