//! A pairing game's rules in words.

use super::matching::Fate;
use super::{CloseUp, Form, Likeness, Neighbours, Pairing, Refill, Spread, StockTop, Win};
use crate::cards::{ACE, Pack, Suit, rank_name};
use crate::rules::words::{Words, a_rank, count, describe_pack, list};
use crate::rules::{Face, Topic};

const JACK: u8 = 11;

impl Pairing {
    pub(super) fn put_in_words(&self, pack: &Pack, words: &mut Words) {
        self.describe_goal(pack, words);
        self.describe_deal(pack, words);
        self.describe_pairs(pack, words);
        self.describe_reach(words);
        self.describe_stock(words);
        let counted = if self.scores_only_the_tableau() {
            format!("left in the {}", self.tableau_noun())
        } else {
            "still to be discarded".into()
        };
        words.say(Topic::Score, format!("Each card {counted} counts 1, and lower is better."));
    }

    const fn tableau_noun(&self) -> &'static str {
        match self.shape {
            Form::Pyramid if self.pyramids == 1 => "pyramid",
            Form::Pyramid => "pyramids",
            Form::Triangle => "triangle",
            Form::Columns => "columns",
            Form::Grid => "grid",
        }
    }

    fn likeness_words(&self, pack: &Pack) -> String {
        match self.likeness {
            Likeness::Total => format!("that add up to {}", self.total(pack)),
            Likeness::Rank => "of the same rank".into(),
            Likeness::Suit => "of the same suit".into(),
        }
    }

    fn describe_goal(&self, pack: &Pack, words: &mut Words) {
        let besides = match self.win {
            Win::Pyramid => "",
            Win::All if self.has_waste() => ", the stock and the waste",
            Win::All if self.has_stock() => " and the stock",
            Win::All if self.reserves > 1 => " and the reserves",
            Win::All if self.reserves == 1 => " and the reserve",
            Win::All => "",
        };
        let pairs = if self.also.is_empty() {
            format!("pairs {}", self.likeness_words(pack))
        } else {
            "pairs".into()
        };
        words.say(
            Topic::Goal,
            match self.matching(pack).spare() {
                spare @ 1.. if self.win == Win::All => {
                    format!("Discard {pairs} until the whole pack is down to {}.", count(spare, "card"))
                }
                _ => format!("Clear the {}{besides} by discarding {pairs}.", self.tableau_noun()),
            },
        );
    }

    fn describe_deal(&self, pack: &Pack, words: &mut Words) {
        words.say(Topic::Setup, describe_pack(pack));
        let shape = match self.shape {
            Form::Pyramid if self.pyramids == 1 => format!("a pyramid of {} rows", self.rows),
            Form::Pyramid => format!("{} of {} rows", count(self.pyramids, "pyramid"), self.rows),
            Form::Triangle => format!("a triangle of {} rows that stands on its point", self.rows),
            Form::Grid => match self.rows {
                1 => "a row".into(),
                rows => format!("{rows} rows of {}", self.width),
            },
            Form::Columns => {
                let alike = self.columns.chunk_by(|one, other| one == other);
                let groups = alike.map(|group| format!("{} of {}", count(group.len(), "column"), group[0]));
                list(&groups.collect::<Vec<_>>(), "and")
            }
        };
        let left_over = pack.size() - self.dealt();
        let rest = match (self.reserves, self.draw.min(left_over)) {
            (_, 0) => String::new(),
            (0, _) if self.shape == Form::Grid => ", and the rest are the stock".into(),
            (0, 1) => ", and one starts the waste".into(),
            (0, drawn) => format!(", and {drawn} start the waste"),
            (1, _) => format!(", and the other {left_over} in a reserve"),
            (several, _) => format!(", and the other {left_over} in {several} reserves"),
        };
        let face = if self.covered == Face::Up { " face up" } else { "" };
        words.say(Topic::Setup, format!("{} cards lie{face} in {shape}{rest}.", self.dealt()));
        if self.covered == Face::Down {
            words.say(Topic::Setup, "Covered cards lie face down, and turn up once nothing covers them.");
        }
        let pairs_with_itself = |&rank: &u8| self.matching(pack).fate(rank) == Fate::Pairs(rank);
        let ranks: Vec<u8> = (ACE..=pack.ranks).filter(pairs_with_itself).collect();
        match (self.spread, &ranks[..]) {
            (Spread::Ranks, _) => words.say(
                Topic::Setup,
                "The deal keeps cards of one rank in different columns, as far as it can.",
            ),
            (Spread::None, _) | (_, []) => {}
            (Spread::Triples, _) => {
                let three = if let [rank] = ranks[..] {
                    format!("{}s", rank_name(rank))
                } else {
                    "of a rank that pairs with itself".into()
                };
                words.say(
                    Topic::Setup,
                    format!("If a column would hold just three {three}, the deal moves one away if it can."),
                );
            }
        }
    }

    fn describe_pairs(&self, pack: &Pack, words: &mut Words) {
        let cards = if self.shape == Form::Grid { "cards" } else { "available cards" };
        let mut rule = format!("Discard two {cards} {}.", self.likeness_words(pack));
        let (matching, total) = (self.matching(pack), self.total(pack));
        if self.likeness != Likeness::Total {
            words.say(Topic::Moves, rule);
            let other =
                if self.likeness == Likeness::Rank { (3, Suit::Diamonds) } else { (ACE, Suit::Spades) };
            return words.show(Topic::Moves, pack, [(3, Suit::Spades), other]);
        }
        let courts: String =
            (JACK..total.min(pack.ranks + 1)).map(|rank| format!(", {} {rank}", a_rank(rank))).collect();
        rule += &format!(" An Ace counts 1{courts}.");
        words.say(Topic::Moves, rule);
        let listed = self.also.iter().map(|&[one, other]| {
            if one == other {
                format!("two {}s", rank_name(one))
            } else {
                format!("{} with {}", a_rank(one), a_rank(other))
            }
        });
        if !self.also.is_empty() {
            words.say(
                Topic::Moves,
                format!("You may also discard {}.", listed.collect::<Vec<_>>().join(", or ")),
            );
        }
        let with_fate = |fate| (ACE..=pack.ranks).filter(move |&rank| matching.fate(rank) == fate);
        for rank in with_fate(Fate::Alone) {
            let article = if self.shape == Form::Grid { "Any" } else { "An available" };
            words.say(Topic::Moves, format!("{article} {} is discarded alone.", rank_name(rank)));
        }
        let staying: Vec<String> =
            with_fate(Fate::Stays).map(|rank| format!("{}s", rank_name(rank))).collect();
        if !staying.is_empty() {
            words.say(Topic::Moves, format!("{} are never discarded.", list(&staying, "and")));
        }
        words.show(Topic::Moves, pack, [(total / 2, Suit::Diamonds), (total - total / 2, Suit::Spades)]);
    }

    fn describe_reach(&self, words: &mut Words) {
        let own = match (self.shape, self.neighbours) {
            (Form::Grid, Neighbours::Any) => {
                return words.say(Topic::Moves, "The two may lie anywhere in the grid.");
            }
            (Form::Grid, Neighbours::Touching) => {
                return words.say(Topic::Moves, "The two must touch, at a side or a corner.");
            }
            (Form::Grid, Neighbours::InLine) => {
                return words
                    .say(Topic::Moves, "The two must lie in one row or one column, however far apart.");
            }
            (Form::Columns, _) => "the top cards of the columns".into(),
            _ => format!("the uncovered cards of the {}", self.tableau_noun()),
        };
        let others = match (self.reserves, self.stock_top) {
            (1, _) => ", and the top card of the reserve",
            (2.., _) => ", and the top cards of the reserves",
            _ if !self.has_waste() => "",
            (_, StockTop::Open) => ", and the top cards of the waste and the stock",
            (_, StockTop::Closed) => ", and the top card of the waste",
        };
        words.say(Topic::Moves, format!("Available are {own}{others}."));
        if self.cover_pair {
            words.say(
                Topic::Moves,
                "A card may also pair with the only card that still covers it, if that one is uncovered.",
            );
        }
    }

    fn describe_stock(&self, words: &mut Words) {
        if self.has_waste() {
            words.say(
                Topic::Stock,
                match self.draw {
                    1 => "Move the top card of the stock to the waste whenever you like.".into(),
                    cards => format!("Turn {cards} cards from the stock onto the waste whenever you like."),
                },
            );
            words.say(Topic::Stock, self.passes.describe());
        } else if self.shape == Form::Grid {
            let when =
                if self.refill == Refill::Auto { "After each discard" } else { "Deal whenever you like" };
            let closing = "the cards close up towards the top left, in reading order";
            let joint = if self.refill == Refill::Auto { "," } else { ":" };
            words.say(
                Topic::Stock,
                match self.close_up {
                    CloseUp::Always => {
                        format!("{when}{joint} {closing}, and the stock fills the places left at the end.")
                    }
                    CloseUp::Never => format!("{when}{joint} the stock fills the gaps."),
                    CloseUp::AtEnd => {
                        format!("{when}{joint} the stock fills the gaps. Once it is out, {closing}.")
                    }
                },
            );
        }
    }
}
