//! Exact keys and quick hashes for boards, the same for boards that differ only in order.

use super::board::Board;
use super::card_sets::DOWN;
use super::compiled_rules::CompiledRules;
use crate::rules::Passes;
use crate::rules::building::{Deals, Ladder, Runs, SuitRule, Take};
use crate::solver::search::{Budget, ByteTable, Halt, mix};

const END_OF_PILE: u8 = u8::MAX;
/// Stands before a pile's number and how many of its first cards are still face down.
const HIDDEN: u8 = u8::MAX - 1;

/// Two boards may share these, so they serve only searches that prove nothing.
pub(super) struct Hashes<const PILES: usize> {
    pub piles: [u64; PILES],
    pub foundations: u64,
    pub talon: u64,
    pub whole: u64,
}

/// The boards visited.
pub(super) struct Keys {
    table: ByteTable,
    key: Vec<u8>,
    /// Piles, each as what to sort it by over its number.
    order: Vec<u64>,
}

impl Keys {
    pub fn new(budget: &Budget) -> Self {
        Self { table: ByteTable::new(budget), key: Vec::with_capacity(256), order: Vec::with_capacity(32) }
    }

    /// Records a board, and says whether it is new.
    pub fn insert<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
        budget: &mut Budget,
    ) -> Result<bool, Halt> {
        self.of(rules, board);
        self.table.insert(&self.key, budget)
    }

    /// A board's key, which is not recorded.
    #[inline]
    pub fn of<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) -> &[u8] {
        self.key.clear();
        self.write_talon(rules, board);
        (0..rules.groups.len()).for_each(|group| self.write_group(rules, board, group));
        self.write_foundations(rules, board);
        &self.key
    }

    fn write_talon<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) {
        let talon = board.pile(rules.talon);
        self.key.extend([talon.len() as u8, board.place_in_the_talon(rules), board.redeals, board.base]);
        if rules.model.redeal.shuffle && board.has_a_pass_left(rules) {
            self.key.extend(board.shuffler.to_le_bytes());
        }
        // In a single pass, the stock is always the end of the first stock.
        let is_one_pass = rules.model.stock.passes == Passes::Limited(1);
        self.key.extend_from_slice(if is_one_pass { &talon[..board.waste.into()] } else { talon });
    }

    fn write_group<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
        index: usize,
    ) {
        let group = &rules.groups[index];
        if !group.ever_grows && group.runs != Runs::Pick {
            return self.key.extend(group.piles.clone().map(|pile| board.height(pile) as u8));
        }
        let first_merged =
            if rules.order_matters { group.piles.end } else { board.first_unawaited(rules, index) };
        let in_order = |pile: usize| {
            let first_cards = board.first_cards(pile) & 0xffff_ffff;
            (rules.piles[pile].first_alike as u64) << 48 | first_cards << 16 | pile as u64
        };
        self.order.clear();
        self.order.extend(group.piles.clone().map(in_order));
        self.order[first_merged - group.piles.start..].sort_unstable();
        // Face-down cards then never move, so their pile and number tell what they are.
        let keeps_hidden_cards = !(group.closes || group.runs == Runs::Pick || rules.gathers());
        for pile in self.order.iter().map(|&entry| usize::from(entry as u16)) {
            let cards = board.pile(pile);
            let hidden = cards.iter().take_while(|&&card| keeps_hidden_cards && card >= DOWN).count();
            if hidden > 0 {
                self.key.extend([HIDDEN, pile as u8, hidden as u8]);
            }
            self.key.extend_from_slice(&cards[hidden..]);
            self.key.push(END_OF_PILE);
        }
    }

    fn write_foundations<const CARDS: usize, const PILES: usize>(
        &mut self,
        rules: &CompiledRules,
        board: &Board<CARDS, PILES>,
    ) {
        self.order.clear();
        for foundation in rules.foundations() {
            if shows_its_cards(rules, foundation) {
                let (own, first) = (rules.ladders_of(foundation).rules, self.key.len());
                self.key.extend_from_slice(board.pile(foundation));
                // Where no card comes back, it does not matter in which order they followed the first.
                if !(own.worry_back || own.transfer) && board.height(foundation) > 0 {
                    self.key[first + 1..].sort_unstable();
                }
                self.key.push(END_OF_PILE);
            } else {
                self.order.push(board.state_of(rules, foundation));
            }
        }
        self.order.sort_unstable();
        self.key.extend(self.order.iter().flat_map(|&state| (state as u16).to_le_bytes()));
        self.key.push(board.way(rules) as u8);
    }
}

/// Whether it matters which cards a foundation holds, beyond its first and their number.
fn shows_its_cards(rules: &CompiledRules, foundation: usize) -> bool {
    let own = rules.ladders_of(foundation).rules;
    own.take == Take::Cards
        && (matches!(own.ladder, Ladder::Osmosis)
            || ((own.worry_back || own.transfer) && own.build != SuitRule::Suit))
}

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    /// With no limit on passes, a waste that the next pass comes back to is as good as none.
    #[inline]
    fn place_in_the_talon(&self, rules: &CompiledRules) -> u8 {
        let stock = &rules.model.stock;
        let is_in_step = rules.defers_draws
            && stock.passes == Passes::Unlimited
            && (usize::from(self.waste).is_multiple_of(stock.draw.on_pass(0)) || self.in_stock(rules) == 0);
        if is_in_step { 0 } else { self.waste }
    }

    #[inline]
    fn state_of(&self, rules: &CompiledRules, foundation: usize) -> u64 {
        (rules.piles[foundation].first_alike << 16
            | self.beginning(rules, foundation) << 8
            | self.height(foundation)) as u64
    }

    /// Up to eight cards from an index, short of `end`, under ones.
    #[inline]
    pub fn word(&self, at: usize, end: usize) -> u64 {
        let word = self.cards[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
        if end - at < 8 { word | u64::MAX << (8 * (end - at)) } else { word }
    }

    #[inline]
    fn first_cards(&self, pile: usize) -> u64 {
        self.word(self.span(pile).start, self.span(pile).end)
    }

    #[inline(always)]
    fn hash_of(&self, pile: usize, seed: usize) -> u64 {
        let span = self.span(pile);
        let mut hash = mix(self.first_cards(pile) ^ (seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut at = span.start + 8;
        while at < span.end {
            (hash, at) = (mix(hash ^ self.word(at, span.end)), at + 8);
        }
        hash
    }

    #[inline]
    pub fn hash_of_the_foundations(&self, rules: &CompiledRules) -> u64 {
        rules
            .foundations()
            .fold(0, |sum: u64, foundation| sum.wrapping_add(mix(self.state_of(rules, foundation))))
    }

    #[inline]
    fn hash_of_the_talon(&self, rules: &CompiledRules) -> u64 {
        let place =
            [self.place_in_the_talon(rules), self.redeals, self.is_closing.into(), self.shuffler as u8];
        match rules.model.stock.deals {
            Deals::Waste => self.hash_of(rules.talon, u32::from_le_bytes(place) as usize),
            Deals::None | Deals::Columns => {
                mix(u64::from(u32::from_le_bytes(place)) << 8 | self.height(rules.talon) as u64)
            }
        }
    }

    #[inline]
    pub fn hashes(&self, rules: &CompiledRules) -> Hashes<PILES> {
        let (foundations, talon) = (self.hash_of_the_foundations(rules), self.hash_of_the_talon(rules));
        let mut hashes = Hashes { piles: [0; PILES], foundations, talon, whole: foundations ^ talon };
        for (index, group) in rules.groups.iter().enumerate() {
            let first_merged = self.first_unawaited(rules, index);
            for pile in group.piles.clone() {
                let seed = if pile < first_merged { PILES + pile } else { rules.piles[pile].first_alike };
                hashes.piles[pile] = self.hash_of(pile, seed);
                hashes.whole = hashes.whole.wrapping_add(hashes.piles[pile]);
            }
        }
        hashes
    }
}
