//! Play with some cards unseen, for the adviser: the best way to the next of them.
//!
//! The search ends at each card that it uncovers, so it never plays with one that has not been seen.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::board::{Board, Id, Layout, Link, Step};
use super::guide::Weights;
use super::manoeuvre::{Manoeuvre, fillings, improvements};
use crate::rules::{Move, Position};
use crate::solver::kernels::tuning::tuned;
use crate::solver::search::Moves;

/// How many of the tidiest positions are tried for a deal, and how many ways to fill their spaces are kept.
const CLOSINGS: usize = 6;

/// A space is worth more than it is to the solver, which knows what is coming.
fn weights() -> Weights {
    tuned!(
        "uncover",
        Weights {
            mixed: 39,
            grounded: 41,
            gap: 38,
            inverted: 45,
            hiding: 90,
            space: 130,
            first_space: 60,
            open_rank: 16,
            frees_card: 16,
            frees_column: 40,
            joins_suit: 14,
        }
    )
}

/// The moves up to the next card turned or round dealt, or to a win, and how many positions they took to find.
/// There are none if nothing can be improved, and no answer if the game is not of Spider's kind.
pub(crate) fn way_to_an_unseen_card(position: &Position) -> Option<(Vec<Move>, u64)> {
    let (layout, start) = super::pack(position)?;
    let mut is_unseen = [false; 256];
    let in_columns = position.piles().tableau.iter().flatten();
    is_unseen.iter_mut().zip(in_columns).for_each(|(unseen, laid)| *unseen = !laid.seen);
    let mut search = Uncovering { layout: &layout, is_unseen, nodes: Vec::new(), met: HashSet::new() };
    search.met.insert(start.links_hash);
    search.nodes.push(Node {
        cost: search.cost(&start, 0, false),
        board: start.clone(),
        from: None,
        moves: 0,
    });

    let way_back = std::iter::successors(search.choose(), |&node| Some(search.nodes[node].from?.0));
    let mut manoeuvres: Vec<Manoeuvre> =
        way_back.filter_map(|node| Some(search.nodes[node].from?.1)).collect();
    manoeuvres.reverse();
    Some((super::spell(&layout, start, &manoeuvres), search.nodes.len() as u64))
}

struct Node {
    board: Board,
    from: Option<(usize, Manoeuvre)>,
    moves: u16,
    cost: i32,
}

struct Uncovering<'a> {
    layout: &'a Layout,
    /// By a card's number.
    is_unseen: [bool; 256],
    nodes: Vec<Node>,
    met: HashSet<u64>,
}

impl Uncovering<'_> {
    /// The node to play to.
    fn choose(&mut self) -> Option<usize> {
        self.explore();
        let mut by_cost: Vec<usize> = (0..self.nodes.len()).collect();
        by_cost.sort_by_key(|&node| (self.nodes[node].board.suits_left > 0, self.nodes[node].cost));
        let (uncovering, quiet): (Vec<usize>, Vec<usize>) =
            by_cost.into_iter().partition(|&node| self.is_end(&self.nodes[node].board));
        let has_stock = self.nodes[0].board.has_stock(self.layout);
        let is_worth_it = |&node: &usize| {
            !has_stock || self.nodes[node].cost < self.nodes[quiet[0]].cost + tuned!("uncover.daring", 200)
        };
        uncovering.first().copied().filter(is_worth_it).or_else(|| self.deal(&quiet)).or(Some(quiet[0]))
    }

    fn explore(&mut self) {
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, node))) = waiting.pop()
            && self.nodes.len() < tuned!("uncover.positions", 1500) as usize
        {
            let mut moves = Moves::default();
            improvements(self.layout, &self.nodes[node].board, &mut moves);
            for &manoeuvre in moves.iter() {
                let new = self.add(node, manoeuvre, false);
                let goes_on = new.filter(|&new| !self.is_end(&self.nodes[new].board));
                waiting.extend(goes_on.map(|new| Reverse((self.nodes[new].cost, new))));
            }
        }
    }

    /// Fills the spaces of the start or of one of the tidiest positions as cheaply as it can, and deals.
    fn deal(&mut self, quiet: &[usize]) -> Option<usize> {
        self.met.clear();
        let tidiest = std::iter::once(0).chain(quiet.iter().copied().take(CLOSINGS));
        let mut layer: Vec<usize> =
            tidiest.filter_map(|node| self.add(node, Manoeuvre::Close, true)).collect();
        let mut ready = Vec::new();
        while !layer.is_empty() {
            let mut next = Vec::new();
            for node in layer {
                let (board, mut moves) = (&self.nodes[node].board, Moves::default());
                if board.may_deal(self.layout) || !board.has_stock(self.layout) {
                    ready.push(node);
                    continue;
                }
                fillings(self.layout, board, &mut moves);
                next.extend(moves.iter().filter_map(|&filling| self.add(node, filling, true)));
            }
            next.sort_by_key(|&node| self.nodes[node].cost);
            next.truncate(CLOSINGS);
            layer = next;
        }
        let best = ready.into_iter().min_by_key(|&node| self.nodes[node].cost)?;
        let board = self.nodes[best].board.clone();
        board.has_stock(self.layout).then(|| {
            self.nodes.push(Node {
                board,
                from: Some((best, Manoeuvre::Step(Step::Deal))),
                moves: 0,
                cost: 0,
            });
            self.nodes.len() - 1
        })
    }

    fn add(&mut self, from: usize, manoeuvre: Manoeuvre, is_closing: bool) -> Option<usize> {
        let mut board = self.nodes[from].board.clone();
        manoeuvre.play(self.layout, &mut board);
        if board.is_stranded(self.layout) || !self.met.insert(board.links_hash) {
            return None;
        }
        let moves = self.nodes[from].moves.saturating_add(manoeuvre.length());
        let cost = self.cost(&board, moves, is_closing);
        self.nodes.push(Node { board, from: Some((from, manoeuvre)), moves, cost });
        Some(self.nodes.len() - 1)
    }

    fn is_end(&self, board: &Board) -> bool {
        board.suits_left == 0 || board.tops[..self.layout.columns].iter().any(|&top| !self.is_seen(top))
    }

    fn is_seen(&self, card: Id) -> bool {
        !self.is_unseen[usize::from(card)]
    }

    fn cost(&self, board: &Board, moves: u16, is_closing: bool) -> i32 {
        let (layout, weights) = (self.layout, weights());
        let freedom = if is_closing {
            -weights.grounded * board.spaces(layout) as i32
        } else {
            weights.freedom(layout, board, |card| self.is_seen(card))
        };
        // Of two cards to uncover, the one nearer the table is nearer a space.
        let uncovered = board.runs(layout).find(|run| !self.is_seen(run.card));
        let depth = uncovered.map_or(0, |run| {
            board.column(run.column).filter(|&stack| board.link(layout, stack) == Link::Hiding).count()
        });
        weights.disorder(board) - freedom
            + tuned!("uncover.depth", 6) * depth as i32
            + tuned!("uncover.move", 3) * i32::from(moves)
    }
}
