//! From a position to a board, and from steps back to plain moves.

use super::board::{Board, Face, Link, MOST_CARDS, MOST_COLUMNS, Setting, UNSEEN};
use super::steps::{Step, capacity};
use crate::cards::Card;
use crate::rules::{Laid, Move, Place, Position};
use crate::solver::spider_rules;

pub(super) fn face_of(card: Card) -> Face {
    card.suit() as u8 * 16 + card.rank()
}

fn card_of(face: Face) -> Card {
    Card::from_index(usize::from(face / 16 * 13 + face % 16 - 1))
}

pub(super) fn board_of(position: &Position, unseen: &[Card]) -> Option<(Setting, Board)> {
    let (deals_on_empty, discards_at_once) = spider_rules(position)?;
    let (piles, pack) = (position.piles(), &position.game().rules().pack);
    if piles.tableau.len() > MOST_COLUMNS || pack.size() > MOST_CARDS {
        return None;
    }
    let face = |laid: &Laid| if laid.seen { face_of(laid.card) } else { UNSEEN };
    let column =
        |cards: &Vec<Laid>| (cards.iter().map(face).collect(), cards.iter().filter(|laid| !laid.up).count());
    let mut by_rank = [0; 16];
    unseen.iter().for_each(|card| by_rank[usize::from(card.rank())] += 1);
    let board = Board::new(&piles.tableau.iter().map(column).collect::<Vec<_>>(), piles.stock.len(), by_rank);
    let setting = Setting {
        columns: piles.tableau.len(),
        cards: pack.size(),
        highest_rank: pack.ranks.into(),
        deals_on_empty,
        discards_at_once,
        likeness: match (pack.suits, pack.decks) {
            (1, _) => 0,
            (2, _) => 1,
            (_, 1) => 2,
            _ => 3,
        },
    };
    // Beside a real pack, a card that is face up may be unknown too.
    (board.turning == 0).then_some((setting, board))
}

/// The plain moves of a route, as far as the first unseen card.
pub(super) fn moves_of(setting: &Setting, board: Board, route: &[Step]) -> Vec<Move> {
    let mut line = Line { setting, board, moves: Vec::new() };
    for &step in route {
        let spaces = line.board.spaces(setting);
        match step {
            Step::Carry { stack, to } => {
                line.ferry(stack.column.into(), stack.count, to.into(), spaces & !(1 << to));
            }
            Step::Swap { one, other } => {
                let (aside, spaces) = split_first(spaces);
                line.ferry(one.column.into(), one.count, aside, spaces);
                line.ferry(other.column.into(), other.count, one.column.into(), spaces);
                line.ferry(aside, one.count, other.column.into(), spaces);
            }
            Step::Discard { column } => line.discard(column.into()),
            Step::Deal { after } => {
                after
                    .into_iter()
                    .for_each(|(stack, to)| line.carry(stack.column.into(), stack.count, to.into()));
                line.add(Move::Draw, None, |board| board.deal(setting));
            }
        }
    }
    let is_before_the_turn = |played: &Played| played.before.turning == 0;
    line.moves.into_iter().take_while(is_before_the_turn).map(|played| played.plain).collect()
}

const fn split_first(columns: u16) -> (usize, u16) {
    (columns.trailing_zeros() as usize, columns & (columns - 1))
}

struct Line<'a> {
    setting: &'a Setting,
    board: Board,
    moves: Vec<Played>,
}

struct Played {
    before: Board,
    plain: Move,
    /// From where, how many cards, and to where.
    carried: Option<(usize, u8, usize)>,
}

impl Line<'_> {
    /// Sets the upper runs aside in a space, moves the lower ones, and brings the upper ones after them.
    fn ferry(&mut self, from: usize, count: u8, to: usize, spaces: u16) {
        let upper_runs = self.board.runs(from).take_while(|run| run.reach < count && run.link == Link::Mixed);
        let upper_runs: Vec<u8> = upper_runs.map(|run| run.reach).collect();
        if upper_runs.is_empty() {
            return self.carry(from, count, to);
        }
        let (aside, spaces) = split_first(spaces);
        let upper = upper_runs[upper_runs.len().min(capacity(spaces)) - 1];
        self.ferry(from, upper, aside, spaces);
        self.ferry(from, count - upper, to, spaces);
        self.ferry(aside, upper, to, spaces);
    }

    /// A run that has only just moved goes straight to its second place instead, or stays where it was.
    fn carry(&mut self, mut from: usize, count: u8, to: usize) {
        if let Some(&Played { before, carried: Some((first, cards, second)), .. }) = self.moves.last()
            && (cards, second) == (count, from)
            && (before.down, before.in_columns()) == (self.board.down, self.board.in_columns())
        {
            self.moves.pop();
            (self.board, from) = (before, first);
        }
        if from != to {
            let (setting, plain) = (self.setting, self.shift(from, count.into(), Place::Tableau(to as u8)));
            self.add(plain, Some((from, count, to)), |board| board.carry(setting, from, count, to));
        }
    }

    fn discard(&mut self, column: usize) {
        let (setting, in_play) = (self.setting, self.board.in_columns() + usize::from(self.board.stock));
        let foundation = Place::Foundation(((setting.cards - in_play) / setting.highest_rank) as u8);
        self.add(self.shift(column, setting.highest_rank, foundation), None, |board| {
            board.discard(setting, column)
        });
    }

    fn shift(&self, from: usize, count: usize, to: Place) -> Move {
        let cards = self.board.column(from);
        Move::shift(card_of(cards[cards.len() - count]), Place::Tableau(from as u8), to)
    }

    fn add(&mut self, plain: Move, carried: Option<(usize, u8, usize)>, play: impl FnOnce(&mut Board)) {
        self.moves.push(Played { before: self.board, plain, carried });
        play(&mut self.board);
    }
}
