//! The best line of a chaining game with one hole. A step plays a card after the fewest draws that let it.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::draws::{ByRank, Draws, NO_TOP};
use super::spots::{Spot, lay_out};
use super::{EMPTY, followers_of};
use crate::cards::{ACE, Card};
use crate::rules::chaining::{Chaining, DRAW_COST, LAST_PEAK_BONUS, PEAK_BONUS, Scoring};
use crate::rules::{Move, Place, Position};
use crate::solver::kernels::quest::{Attempt, Quest};
use crate::solver::search::{self, Appraisal, Bits, Budget, Costed, Halt, Trawled, hash_words};

pub(in crate::solver::kernels) fn trawl(
    position: &Position,
    rules: &Chaining,
    attempt: Attempt,
    budget: &mut Budget,
) -> Option<Trawled<Vec<Move>>> {
    match position.piles().in_tableau() {
        _ if rules.holes > 1 => None,
        cards if cards < Bits::<1>::CAPACITY => Some(trawl_with::<1>(position, rules, attempt, budget)),
        _ => Some(trawl_with::<4>(position, rules, attempt, budget)),
    }
}

fn trawl_with<const N: usize>(
    position: &Position,
    rules: &Chaining,
    attempt: Attempt,
    budget: &mut Budget,
) -> Trawled<Vec<Move>> {
    let mut round = Round::<N>::new(position, rules, attempt.quest);
    let start = round.start(position);
    search::trawl(&mut round, start, attempt.bound, attempt.width, budget).map(|line| round.spell(&line))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Moves,
    CardsLeft,
    Streaks,
}

#[derive(Clone, Copy)]
struct Step {
    draws: u8,
    spot: u8,
}

#[derive(Clone, Copy)]
struct State<const N: usize> {
    left: Bits<N>,
    uncovered: Bits<N>,
    /// The score, but for the cost of the draws. Only where streaks are scored, and so is the streak.
    earned: i32,
    /// The burdens of the cards played, which only orders the search.
    dug: u16,
    cards_left: u8,
    /// [`NO_TOP`], with a streak of 0, if no card can follow.
    top: u8,
    streak: u8,
    drawn: u8,
}

struct Round<'a, const N: usize> {
    rules: &'a Chaining,
    measure: Measure,
    must_win: bool,
    spots: Vec<Spot<N>>,
    followers: ByRank<Bits<N>>,
    summits: Bits<N>,
    stock: Draws,
    /// How many of each rank so many draws turn up.
    drawn_ranks: Vec<ByRank<u8>>,
    /// For each eight spots and each choice of them, how many cards of each rank that is, in a byte each.
    ranks_among: Vec<[u128; 256]>,
    highest_rank: usize,
}

impl<'a, const N: usize> Round<'a, N> {
    fn new(position: &Position, rules: &'a Chaining, quest: Quest) -> Self {
        let (spots, peaks) = (lay_out::<N>(position, rules), rules.peaks().map_or(0, |peaks| peaks.count));
        let mut drawn_ranks = vec![[0; 16]];
        for laid in position.piles().stock.iter().rev() {
            let mut ranks = drawn_ranks[drawn_ranks.len() - 1];
            ranks[usize::from(laid.card.rank())] += 1;
            drawn_ranks.push(ranks);
        }
        Self {
            rules,
            measure: match (quest, rules.scoring) {
                (Quest::FewestMoves, _) => Measure::Moves,
                (_, Scoring::CardsLeft) => Measure::CardsLeft,
                (_, Scoring::Streaks) => Measure::Streaks,
            },
            must_win: quest != Quest::BestEnd,
            followers: followers_of(&spots, position, rules),
            summits: (0..spots.len()).filter(|&spot| usize::from(spots[spot].pile) < peaks).collect(),
            ranks_among: spots.chunks(8).map(ranks_among).collect(),
            spots,
            stock: Draws::new(position, rules),
            drawn_ranks,
            highest_rank: position.game().rules().pack.ranks.into(),
        }
    }

    fn start(&self, position: &Position) -> State<N> {
        let (spots, has_streaks) = (&self.spots, self.measure == Measure::Streaks);
        State {
            left: Bits::below(spots.len()),
            uncovered: (0..spots.len()).filter(|&spot| spots[spot].covered_by.is_empty()).collect(),
            earned: if has_streaks { position.score() as i32 } else { 0 },
            dug: 0,
            cards_left: spots.len() as u8,
            top: position.piles().top(Place::Waste).map_or(EMPTY, Card::rank),
            streak: if has_streaks { position.streak() as u8 } else { 0 },
            drawn: 0,
        }
    }

    fn spell(&self, line: &[Step]) -> Vec<Move> {
        let spell_step = |step: &Step| {
            let Spot { card, pile, .. } = self.spots[usize::from(step.spot)];
            let played = Move::shift(card, Place::Tableau(pile), Place::Waste);
            std::iter::repeat_n(Move::Draw, step.draws.into()).chain([played])
        };
        line.iter().flat_map(spell_step).collect()
    }

    fn in_stock(&self) -> i32 {
        self.drawn_ranks.len() as i32 - 1
    }

    fn points(state: &State<N>) -> i32 {
        state.earned - DRAW_COST as i32 * i32::from(state.drawn)
    }

    #[inline]
    fn after(&self, before: &State<N>, index: usize, drawn: u8) -> State<N> {
        let (played, spot, mut state) = (Bits::single(index), &self.spots[index], *before);
        state.left = before.left ^ played;
        state.uncovered = (before.uncovered ^ played) | spot.frees(state.left);
        (state.cards_left, state.top, state.drawn) = (before.cards_left - 1, spot.rank, drawn);
        state.dug = before.dug.saturating_add(spot.burden.into());
        if self.measure == Measure::Streaks {
            state.streak = before.streak * u8::from(drawn == before.drawn) + 1;
            state.earned += i32::from(state.streak);
            if played.meets(self.summits) {
                state.earned +=
                    if state.left.meets(self.summits) { PEAK_BONUS } else { LAST_PEAK_BONUS } as i32;
            }
        }
        let goes_on = state.uncovered.meets(self.followers[usize::from(spot.rank) % 16]);
        (state.top, state.streak) = select_unpredictable(goes_on, (state.top, state.streak), (NO_TOP, 0));
        state
    }

    #[inline]
    fn ranks_left(&self, state: &State<N>) -> ByRank<u8> {
        let mut ranks = 0;
        for (eight, among) in self.ranks_among.iter().enumerate() {
            ranks += among[usize::from((state.left.0[eight / 8 % N] >> (eight % 8 * 8)) as u8)];
        }
        ranks.to_le_bytes()
    }

    /// How many cards must stay if no more than so many are drawn in all. Each card that goes needs a neighbour of
    /// its own to go on, as in [`Draws::draws_until_neighbours_run_short`].
    fn unserved(&self, state: &State<N>, most_drawn: i32) -> i32 {
        let (gone, due) =
            (&self.drawn_ranks[usize::from(state.drawn)], &self.drawn_ranks[most_drawn as usize]);
        let ranks_left = self.ranks_left(state);
        let mut offered: ByRank<u8> = from_fn(|rank| ranks_left[rank] + due[rank] - gone[rank]);
        offered[usize::from(state.top)] += u8::from(state.top != NO_TOP);
        if !self.rules.queens_on_kings {
            offered[self.highest_rank] = 0;
        }
        if self.rules.wrap {
            (offered[0], offered[self.highest_rank + 1]) =
                (offered[self.highest_rank], offered[usize::from(ACE)]);
        }
        let mut unserved = -i32::from(state.top == EMPTY);
        for rank in usize::from(ACE)..=self.highest_rank {
            let waiting = ranks_left[rank].saturating_sub(offered[rank - 1]);
            let served = waiting.min(offered[rank + 1]);
            offered[rank + 1] -= served;
            unserved += i32::from(waiting - served);
        }
        unserved.max(0)
    }

    /// The most that the game can end with. Each card with no neighbour on the table starts a streak after a draw.
    fn most_points(&self, state: &State<N>, cards: i32) -> i32 {
        let draws = if self.must_win { self.unserved(state, state.drawn.into()) } else { 0 };
        let (long, summits) = (cards - draws, (state.left & self.summits).len() as i32);
        let streaks = long * (long + 1) / 2 + draws + long * i32::from(state.streak).max(draws.min(1));
        let bonuses =
            if summits > 0 { PEAK_BONUS as i32 * (summits - 1) + LAST_PEAK_BONUS as i32 } else { 0 };
        Self::points(state) + streaks + bonuses - DRAW_COST as i32 * draws
    }
}

fn ranks_among<const N: usize>(spots: &[Spot<N>]) -> [u128; 256] {
    let mut ranks = [0; 256];
    for choice in 1..1_usize << spots.len() {
        ranks[choice] =
            ranks[choice & (choice - 1)] + (1 << (8 * spots[choice.trailing_zeros() as usize].rank));
    }
    ranks
}

impl<const N: usize> Costed for Round<'_, N> {
    type State = State<N>;
    type Move = Step;
    const RECURS: bool = false;

    /// A card that can be played now is never better played after a draw: it would leave the same cards and top,
    /// with a shorter streak and less of the stock.
    #[inline]
    fn branch(&self, state: &State<N>, branches: &mut Vec<(Step, State<N>)>) {
        let followers = self.followers[usize::from(state.top)];
        for spot in state.uncovered.iter() {
            let later = self.stock.playable_after(state.drawn, self.spots[spot].rank);
            let drawn = select_unpredictable(followers.contains(spot), state.drawn, later);
            if i32::from(drawn) <= self.in_stock() {
                branches.push((
                    Step { draws: drawn - state.drawn, spot: spot as u8 },
                    self.after(state, spot, drawn),
                ));
            }
        }
    }

    #[inline]
    fn result(&self, state: &State<N>) -> Option<i32> {
        let drawn = i32::from(state.drawn);
        Some(match self.measure {
            _ if self.must_win && state.cards_left > 0 => return None,
            Measure::Moves => self.spots.len() as i32 + drawn,
            Measure::CardsLeft if state.cards_left == 0 => drawn - self.in_stock(),
            Measure::CardsLeft => state.cards_left.into(),
            Measure::Streaks => -Self::points(state),
        })
    }

    #[inline]
    fn appraise(&self, state: &State<N>, bound: i32) -> Option<Appraisal> {
        let is_too_late = match self.measure {
            Measure::Moves => self.spots.len() as i32 + i32::from(state.drawn) >= bound,
            Measure::CardsLeft => i32::from(state.drawn) - self.in_stock() >= bound,
            Measure::Streaks => false,
        };
        let guess = 16 * i32::from(state.drawn)
            - 10 * i32::from(state.top != NO_TOP)
            - i32::from(state.dug)
            - 2 * state.earned
            - 6 * i32::from(state.streak);
        (!is_too_late).then(|| Appraisal { guess, identity: hash_words(&state.left.0), kind: 0 })
    }

    #[inline]
    fn may_beat(&mut self, state: &State<N>, bound: i32, _: &mut Budget) -> Result<bool, Halt> {
        let most_drawn = match self.measure {
            Measure::Moves => bound - 1 - self.spots.len() as i32,
            Measure::CardsLeft => bound - 1 + self.in_stock(),
            Measure::Streaks => i32::MAX,
        };
        if most_drawn < state.drawn.into() {
            return Ok(false);
        }
        let staying = self.unserved(state, most_drawn.min(self.in_stock()));
        Ok(match self.measure {
            _ if self.must_win && staying > 0 => false,
            Measure::Streaks => -self.most_points(state, i32::from(state.cards_left) - staying) < bound,
            Measure::Moves | Measure::CardsLeft => staying == 0 || staying < bound,
        })
    }

    fn spent(&self, state: &State<N>) -> i32 {
        state.drawn.into()
    }

    /// Drawing is always allowed, and a longer streak is worth at most a point more for each card left.
    #[inline]
    fn is_as_good(&self, one: &State<N>, other: &State<N>) -> bool {
        let lag = i32::from(other.streak.saturating_sub(one.streak)) * i32::from(one.cards_left);
        (one.left == other.left)
            & (one.drawn <= other.drawn)
            & ((one.top == other.top) | (other.top == NO_TOP))
            & (one.earned - lag >= other.earned)
    }
}
