//! Searches the play that is known, as far as the next card turned.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::evaluator::Evaluator;
use crate::coach::adviser::plan::{Effort, after};
use crate::rules::building::Model;
use crate::rules::{Family, Move, Place, Position};
use crate::solver::{Meter, Stopped};

/// How a search goes about it.
#[derive(Clone, Copy)]
struct Manner {
    step_cost: i32,
    /// How many positions it looks at, once it has found a way to turn a card.
    positions: usize,
}

/// Whatever can wait until a card is uncovered is better decided with that card known.
const LAZY: Manner = Manner { step_cost: 25, positions: 200 };
/// Nothing can wait until after a draw, which covers cards.
const TIDY: Manner = Manner { step_cost: 2, positions: 600 };
const MOST_POSITIONS: usize = 4000;
const MOST_ROUTES: usize = 5;
/// Keeps the routes varied.
const MOST_WITH_ONE_ENDING: usize = 3;
/// What a position of the plain engine costs, in the solver's nodes.
const WORK_OF_A_POSITION: u64 = 16;
/// A route that looks this much worse than the best is not worth a second thought.
const WIDEST_MARGIN: i32 = 150;

struct Waypoint {
    /// The waypoint before, and the moves from there.
    from: Option<(usize, Vec<Move>)>,
    steps: i32,
    cost: i32,
}

/// The most promising routes to another unseen card, best first. Failing any, the one route to a win or to a
/// better position, if there is one. `start` is a stand-in: its unseen cards mean nothing, and are not read.
pub(in crate::coach::adviser) fn likeliest(
    start: &Position,
    barred: Option<&HashSet<Vec<u8>>>,
    effort: &mut Effort<'_>,
) -> Result<Vec<Vec<Move>>, Stopped> {
    let can_wait = matches!(start.game().rules().family, Family::Building(_)) && hides_column_cards(start);
    let mut routes = if can_wait { search(start, LAZY, barred, effort)? } else { Vec::new() };
    if routes.first().is_none_or(|route| route.last() == Some(&Move::Draw)) {
        routes = search(start, TIDY, barred, effort)?;
    }
    // In hindsight nearly any order of uncovering wins, so the solver would only add noise.
    if hides_column_cards(start) {
        routes.truncate(1);
    }
    Ok(routes)
}

fn hides_column_cards(position: &Position) -> bool {
    position.piles().tableau.iter().flatten().any(|laid| !laid.seen)
}

fn search(
    start: &Position,
    manner: Manner,
    barred: Option<&HashSet<Vec<u8>>>,
    effort: &mut Effort<'_>,
) -> Result<Vec<Vec<Move>>, Stopped> {
    let evaluator = Evaluator::from(start);
    let mut waypoints = vec![Waypoint { from: None, steps: 0, cost: evaluator.cost(start) }];
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    let mut met = HashSet::from([start.fingerprint()]);
    let (mut ends, mut looked_at) = (Vec::new(), 0);

    while let Some(Reverse((_, index))) = waiting.pop()
        && looked_at < if ends.is_empty() { MOST_POSITIONS } else { manner.positions }
    {
        // Playing the way here again is quick, and a position for each waypoint would take megabytes.
        let position = after(start, &route_to(&waypoints, index));
        for moves in steps(&position, &mut effort.meter)?.into_iter().take(MOST_POSITIONS) {
            effort.meter.handle(&position)?;
            let next = after(&position, &moves);
            looked_at += moves.len();
            effort.work += WORK_OF_A_POSITION * moves.len() as u64;
            let key = next.fingerprint();
            if barred.is_some_and(|barred| barred.contains(&key)) || !met.insert(key) {
                continue;
            }
            let steps = waypoints[index].steps + 1;
            // What a stand-in's shuffle brings means nothing, so it is judged by what went before.
            let shuffles = moves.iter().any(|&played| position.is_shuffle(played));
            let cost = evaluator.cost(if shuffles { &position } else { &next }) + manner.step_cost * steps;
            waypoints.push(Waypoint { from: Some((index, moves)), steps, cost });
            let (new, turns_a_card) = (waypoints.len() - 1, shuffles || evaluator.has_turned_a_card(&next));
            if turns_a_card {
                ends.push(new);
            } else if next.is_won() {
                return Ok(vec![route_to(&waypoints, new)]);
            } else {
                waiting.push(Reverse((cost, new)));
            }
        }
    }
    if ends.is_empty() {
        ends.extend(
            (1..waypoints.len())
                .min_by_key(|&waypoint| waypoints[waypoint].cost)
                .filter(|&best| waypoints[best].cost < waypoints[0].cost),
        );
    }
    ends.sort_by_key(|&end| waypoints[end].cost);
    let least = ends.first().map_or(0, |&best| waypoints[best].cost);
    ends.retain(|&end| waypoints[end].cost <= least + WIDEST_MARGIN);
    let mut routes: Vec<Vec<Move>> = Vec::new();
    for route in ends.into_iter().map(|end| route_to(&waypoints, end)) {
        let same_ending = routes.iter().filter(|other| other.last() == route.last()).count();
        if same_ending < MOST_WITH_ONE_ENDING || route.last() == Some(&Move::Draw) {
            routes.push(route);
        }
        if routes.len() == MOST_ROUTES {
            break;
        }
    }
    Ok(routes)
}

fn route_to(waypoints: &[Waypoint], end: usize) -> Vec<Move> {
    let way_back =
        std::iter::successors(waypoints[end].from.as_ref(), |(before, _)| waypoints[*before].from.as_ref());
    let mut route: Vec<Move> = way_back.flat_map(|(_, moves)| moves.iter().rev().copied()).collect();
    route.reverse();
    route
}

/// The moves from a position. Draws through a known stock count only with the card that they bring up.
fn steps(position: &Position, meter: &mut Meter<'_>) -> Result<Vec<Vec<Move>>, Stopped> {
    let stock_is_known = position.piles().stock.iter().all(|laid| laid.seen);
    let joins_draws = stock_is_known && position.game().rules().model().is_some_and(Model::draws_can_wait);

    let mut steps = Vec::new();
    let mut add = |from: &Position, draws: &[Move], wanted: &dyn Fn(Move) -> bool| {
        let legal = meter.legal_moves(from)?.into_iter().filter(|&next| wanted(next));
        steps.extend(legal.map(|next| [draws, &[next]].concat()));
        Ok(())
    };
    add(position, &[], &|next| !joins_draws || !matches!(next, Move::Draw | Move::Redeal))?;
    if joins_draws {
        let (mut drawn, mut draws) = (position.clone(), Vec::new());
        let mut wastes_met = vec![0, position.piles().waste.len()];
        while drawn.turn_stock(&mut draws) {
            if !wastes_met.contains(&drawn.piles().waste.len()) {
                wastes_met.push(drawn.piles().waste.len());
                add(&drawn, &draws, &|next| matches!(next, Move::Shift { from: Place::Waste, .. }))?;
            }
        }
    }
    Ok(steps)
}
