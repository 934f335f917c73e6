//! What each family brings to the planner: a packed game that holds no unseen card, and an evaluator for it.

mod building;
mod chaining;
mod folding;
mod gaps;
mod klondike;
#[cfg(test)]
pub(super) mod lessons;
mod plain;
mod spider;
mod storing;
mod unseen;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::look::after_a_look;
use super::plan::{Effort, Plan, hedged, seeded_by};
use super::planner::{Blindfold, Described, Manner, Network, Packed, Planner, Rating, exp};
use crate::rules::{Move, Position, Seen};
use crate::solver::{Meter, Stopped};

/// A chance is the mean of so many games in the mind, or as many as the family's work allows.
const TRIALS: std::ops::RangeInclusive<u32> = 6..=400;
/// Past so many times that work, as in a huge invented game, fewer than the least must do.
const MOST_OVERWORK: u64 = 20;
/// No more is allowed for [`Manner::edge`], however many cards are unseen.
const MOST_EDGE: f64 = 2.0;

/// The network in a file of `weights/`, read when it is first needed.
macro_rules! weights {
    ($kind:ty, $name:literal) => {{
        static NETWORK: std::sync::LazyLock<$kind> = std::sync::LazyLock::new(|| {
            <$kind>::from_bytes(include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/src/coach/adviser/families/weights/",
                $name,
                ".bin"
            )))
        });
        &*NETWORK
    }};
}
use weights;

/// What took long to work out, and serves for later plans of the same game.
#[derive(Clone, Default)]
pub(super) struct Kept {
    heights: Option<Arc<chaining::Table>>,
    pub has_baffled_the_solver: bool,
}

/// Which moves a plan may begin with, if not all.
pub(super) type IsAllowed<'a> = Option<&'a dyn Fn(Move) -> bool>;

/// The way to the next card or, if there is none, to a better score. It is empty if no move is of any use.
pub(super) fn plan(
    seen: &Seen,
    is_allowed: IsAllowed<'_>,
    kept: &mut Kept,
    effort: &mut Effort<'_>,
) -> Result<Plan, Stopped> {
    let position = seen.stand_in();
    let is_last_pass =
        position.redeals_left() == Some(0) && position.piles().stock.last().is_some_and(|next| !next.seen);
    if is_last_pass && effort.meter.legal_moves(position)? == [Move::Draw] {
        return Ok(Plan { moves: vec![Move::Draw], chance: None });
    }
    for ready in prepare(position, kept, &mut effort.meter)? {
        if let Some(plan) = ready.plan(seen, is_allowed, effort)? {
            return Ok(plan);
        }
    }
    Ok(Plan::default())
}

/// The chance of winning, if a family can play the game out in the mind. A stock that is about to be looked through is
/// dealt at random first, since its order will be known.
pub(super) fn chance(
    seen: &Seen,
    will_look: bool,
    kept: &mut Kept,
    meter: &mut Meter<'_>,
) -> Result<Option<f64>, Stopped> {
    let ready = prepare(seen.stand_in(), kept, meter)?.next();
    let Some(odds) = ready.as_ref().and_then(|ready| ready.odds()) else { return Ok(None) };
    let (rng, began) = (&mut seeded_by(seen), meter.spent());
    let (mut sum, mut trials, mut edge) = (0.0, 0, 0.0);
    let allowed = |trials: u32| odds.work() * if trials < *TRIALS.start() { MOST_OVERWORK } else { 1 };
    while trials < *TRIALS.end() && meter.spent() - began < allowed(trials) {
        let sample = will_look.then(|| after_a_look(seen.sample_with(rng)));
        let looked = sample
            .as_ref()
            .map(|sample| prepare(sample, kept, meter))
            .transpose()?
            .and_then(|mut all| all.next());
        let odds = looked.as_ref().and_then(|looked| looked.odds()).unwrap_or(odds);
        (sum, trials, edge) = (sum + f64::from(odds.try_out(rng, meter)?), trials + 1, odds.edge());
    }
    Ok(Some(hedged(raised(sum / f64::from(trials), edge), trials)))
}

/// A chance with so much added to its log odds.
fn raised(chance: f64, edge: f64) -> f64 {
    let improved = chance * exp(edge);
    improved / (improved + (1.0 - chance))
}

/// The families that pack a position, the most particular first. The last three serve every game between them.
fn prepare<'a>(
    position: &'a Position,
    kept: &mut Kept,
    meter: &mut Meter<'_>,
) -> Result<impl Iterator<Item = Box<dyn Ready + 'a>> + use<'a>, Stopped> {
    let others = [
        klondike::prepare,
        spider::prepare,
        folding::prepare,
        storing::prepare,
        building::heaps::prepare,
        building::prepare,
        gaps::prepare,
        plain::prepare,
    ];
    let first = chaining::prepare(position, kept, meter)?;
    Ok(first.into_iter().chain(others.into_iter().filter_map(|prepare| prepare(position))))
}

/// A packed position with its evaluator, whatever its family.
trait Ready {
    fn plan(
        &self,
        seen: &Seen,
        is_allowed: IsAllowed<'_>,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Plan>, Stopped>;

    fn odds(&self) -> Option<&dyn Odds> {
        None
    }
}

/// A position whose games can be played out in the mind.
trait Odds {
    /// One estimate of the chance for a player who only glances.
    fn try_out(&self, rng: &mut ChaCha8Rng, meter: &mut Meter<'_>) -> Result<f32, Stopped>;

    /// The log odds by which the adviser does better than a player who only glances.
    fn edge(&self) -> f64;

    /// What may be spent on them, in the solver's nodes.
    fn work(&self) -> u64;
}

struct Prepared<G: Blindfold, E> {
    packed: Packed<G>,
    manner: Manner,
    evaluator: E,
    /// Whether the evaluator's chances are true of these rules. If not, games are played to the end for a chance.
    knows_the_odds: bool,
}

fn by_network<'a, G: Described + 'a>(
    packed: Packed<G>,
    manner: Manner,
    network: &'static Network,
    was_taught_these_rules: bool,
) -> Box<dyn Ready + 'a> {
    let evaluator = move |game: &G, state: &G::State| network.rate(game, state);
    Box::new(Prepared { packed, manner, evaluator, knows_the_odds: was_taught_these_rules })
}

/// With a cost for each state, lower if better.
fn by_rules_of_thumb<'a, G: Blindfold + 'a>(
    packed: Packed<G>,
    manner: Manner,
    cost: impl Fn(&G, &G::State) -> i32 + 'a,
) -> Box<dyn Ready + 'a> {
    Box::new(Prepared { packed, manner, evaluator: by_cost(cost), knows_the_odds: false })
}

fn by_cost<G: Blindfold>(cost: impl Fn(&G, &G::State) -> i32) -> impl Fn(&G, &G::State) -> Rating {
    move |game, state| Rating { chance: 0.0, progress: -cost(game, state) as f32 }
}

impl<G: Blindfold, E: Fn(&G, &G::State) -> Rating> Ready for Prepared<G, E> {
    fn plan(
        &self,
        seen: &Seen,
        is_allowed: IsAllowed<'_>,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Plan>, Stopped> {
        let spell =
            |route: &[G::Move]| self.packed.game.spell(seen.stand_in(), self.packed.start.clone(), route);
        let may_begin = |step: G::Move| {
            is_allowed.is_none_or(|allows| {
                spell(&[step]).is_some_and(|moves| moves.into_iter().take(1).all(allows))
            })
        };
        let at_a_glance = Manner { thorough: self.manner.quick, candidates: 1, ..self.manner };
        let manner = if effort.is_imagined { &at_a_glance } else { &self.manner };
        let mut planner = Planner::new(&self.packed, manner, &self.evaluator);
        let (route, chance) = planner.choose(&may_begin, &mut seeded_by(seen), &mut effort.meter)?;
        let chance = self.knows_the_odds.then(|| raised(chance.into(), self.edge()));
        Ok(spell(&route).filter(|moves| !moves.is_empty()).map(|moves| Plan { moves, chance }))
    }

    fn odds(&self) -> Option<&dyn Odds> {
        self.packed.game.plays_to_the_end().then_some(self)
    }
}

impl<G: Blindfold, E: Fn(&G, &G::State) -> Rating> Odds for Prepared<G, E> {
    fn try_out(&self, rng: &mut ChaCha8Rng, meter: &mut Meter<'_>) -> Result<f32, Stopped> {
        let turns = if self.knows_the_odds { 0 } else { usize::MAX };
        Planner::new(&self.packed, &self.manner, &self.evaluator)
            .try_out(turns, rng, meter)
            .map(|rating| rating.chance)
    }

    fn work(&self) -> u64 {
        self.manner.work_for_a_chance
    }

    fn edge(&self) -> f64 {
        (self.manner.edge * self.packed.unseen.len() as f64).min(MOST_EDGE)
    }
}
