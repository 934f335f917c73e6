//! A building game's rules in words.

use super::{Bases, Build, Building, Centre, Deals, Discard, Reserve, Runs, Scoring, Shape, Spaces, Take};
use crate::cards::{ACE, Pack, Suit, rank_name};
use crate::rules::Topic;
use crate::rules::words::{Words, a_rank, count, describe_pack, list};

impl Building {
    /// What the player would call a pile of the tableau.
    fn column(&self) -> &'static str {
        if self.tableau.shape == Shape::Cross { "pile" } else { "column" }
    }

    pub(super) fn describe_goal(&self, pack: &Pack, words: &mut Words) {
        let (king, foundations) = (rank_name(pack.ranks), self.foundations.count(pack));
        if self.foundations.take == Take::Suits {
            return words.say(
                Topic::Goal,
                format!(
                    "Build {foundations} complete suits in the {}s, each from {king} down to Ace.",
                    self.column()
                ),
            );
        }
        let order = if self.foundations.base_varies() {
            format!("from the base rank, going on from {king} to Ace")
        } else {
            format!("from Ace to {king}")
        };
        words.say(
            Topic::Goal,
            format!("Move every card to the {foundations} foundations, building each up in suit {order}."),
        );
        if foundations < pack.sequences() {
            let cards = self.foundations.capacity(pack);
            words.say(
                Topic::Goal,
                format!(
                    "A foundation takes {cards} cards: when it has been through its suit, it starts again."
                ),
            );
        }
    }

    pub(super) fn describe_deal(&self, pack: &Pack, words: &mut Words) {
        let piles = self.sample_deal(pack);
        words.say(Topic::Setup, describe_pack(pack));
        match self.foundations.bases {
            Bases::Found => {}
            Bases::Dealt => words.say(Topic::Setup, "The Aces start the foundations."),
            Bases::FirstCard => words.say(Topic::Setup, "The first card starts a foundation, and its rank is the base of them all."),
            Bases::Beak => words.say(
                Topic::Setup,
                "The first card's rank is the base. Its cards start the foundations, but for one, the beak, which is dealt first.",
            ),
        }
        let sizes = || piles.tableau.iter().map(Vec::len);
        let (fewest, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let size = match most - fewest {
            0 => count(most, "card"),
            1 => format!("{fewest} or {}", count(most, "card")),
            _ => format!("{fewest} to {most} cards"),
        };
        let down =
            piles.tableau.iter().flat_map(|pile| pile.iter().rev().skip(1)).filter(|laid| !laid.up).count();
        let faces = if down == 0 { "all face up".into() } else { format!("{down} of them face down") };
        let shape = if self.tableau.shape == Shape::Cross { " in a cross" } else { "" };
        words.say(
            Topic::Setup,
            format!(
                "The tableau has {} of {size}{shape}, {faces}.",
                count(self.tableau.piles, self.column())
            ),
        );
        if self.cells > 0 {
            let full = piles.cells.iter().flatten().count();
            let full = if full > 0 { format!(", {full} of them full") } else { String::new() };
            words.say(Topic::Setup, format!("Beside it you have {}{full}.", count(self.cells, "cell")));
        }
        if self.has_reserve() {
            words.say(Topic::Setup, format!("The reserve holds {}.", count(piles.reserve.len(), "card")));
        }
        if self.stock.deals != Deals::None {
            words.say(
                Topic::Setup,
                format!("The stock has the other {}.", piles.stock.len() + piles.waste.len()),
            );
        }
    }

    pub(super) fn describe_moves(&self, pack: &Pack, words: &mut Words) {
        let (column, king) = (self.column(), a_rank(pack.ranks));
        let mut say = |sentence: String| words.say(Topic::Moves, sentence);
        let build = match self.tableau.build {
            Build::Alternate => "in alternate colours",
            Build::Suit => "in suit",
            Build::Colour => "in the same colour",
            Build::Any => "in any suit",
        };
        let wrap = if self.tableau.wrap { format!(", and {king} goes on an Ace") } else { String::new() };
        say(format!("Build down on the {column}s {build}{wrap}."));
        say(match self.tableau.runs {
            Runs::Single => "Cards move one at a time.".into(),
            Runs::Any => "A built run, or any part of one from its top, moves together.".into(),
            Runs::Whole => format!("Between {column}s, only the whole face-up run moves."),
            Runs::Suit => "A run moves together only if it is all of one suit.".into(),
            Runs::Supermove => format!(
                "A built run moves together if there are enough empty cells and {column}s to move it card by card."
            ),
            Runs::Heap => {
                "Any face-up card may move, taking along all that lie on it in whatever order.".into()
            }
        });
        say(match self.tableau.spaces {
            Spaces::None => format!("No card may be moved into an empty {column}."),
            _ if self.tableau.centre == Centre::Reserve => {
                "The centre holds one card, taken from the waste, which goes only to a foundation or an empty arm.".into()
            }
            Spaces::Any => format!("Any card may fill an empty {column}."),
            Spaces::Kings if self.foundations.base_varies() => format!("Only the rank just below the base may fill an empty {column}."),
            Spaces::Kings => format!("Only {king} may fill an empty {column}."),
        });
        if self.tableau.centre == Centre::Reserve {
            say("An empty arm is filled from the waste or the centre, never from another arm.".into());
        }
        if self.deals_down() {
            say("A face-down card turns up once nothing covers it.".into());
        }
        if self.cells > 0 {
            say("A cell holds any one card until you can play it.".into());
        }
        if self.has_reserve() {
            say(match self.reserve {
                Reserve::Open => "Any card of the reserve can be played. Nothing goes back there.".into(),
                Reserve::Stacked => "The top card of the reserve can be played.".into(),
                Reserve::Filling => format!(
                    "The top card of the reserve can be played, and at once fills any empty {column}."
                ),
            });
        }
        say(match (self.foundations.take, self.foundations.discard) {
            (Take::Suits, Discard::Auto) => {
                format!("A complete suit on top of a {column} is removed at once.")
            }
            (Take::Suits, Discard::Manual) => {
                format!("You may remove a complete suit from the top of a {column} when you choose.")
            }
            _ if !self.foundations.worry_back => "A card played to a foundation stays there.".into(),
            _ if self.foundations.base_varies() => {
                format!("The top card of a foundation may come back to a {column}, unless it is the first.")
            }
            _ => format!("The top card of a foundation may come back to a {column}."),
        });
    }

    pub(super) fn show_examples(&self, pack: &Pack, words: &mut Words) {
        let down_from = |rank: u8| (1..=rank).rev();
        match self.foundations.take {
            Take::Suits => words.show(Topic::Goal, pack, down_from(pack.ranks).zip([Suit::Spades; 4])),
            Take::Cards => {
                words.show_foundation(pack, if self.foundations.base_varies() { pack.ranks - 1 } else { ACE })
            }
        }
        let suits = match self.tableau.build {
            Build::Alternate => [Suit::Spades, Suit::Hearts, Suit::Clubs],
            Build::Suit => [Suit::Spades; 3],
            Build::Colour => [Suit::Spades, Suit::Clubs, Suit::Spades],
            Build::Any => [Suit::Spades, Suit::Clubs, Suit::Diamonds],
        };
        words.show(Topic::Moves, pack, down_from(pack.ranks.min(9)).zip(suits));
    }

    pub(super) fn describe_stock(&self, words: &mut Words) {
        match self.stock.deals {
            Deals::None => {}
            Deals::Waste => {
                let cards = count(self.stock.draw, "card");
                words.say(
                    Topic::Stock,
                    format!("Turn {cards} at a time onto the waste, whose top card can be played."),
                );
                words.say(Topic::Stock, self.stock.passes.describe());
            }
            Deals::Columns => {
                let when = if self.stock.deal_on_empty {
                    "whenever you like"
                } else {
                    "provided that none is empty"
                };
                words.say(
                    Topic::Stock,
                    format!("Deal a card onto each {}, as far as the stock lasts, {when}.", self.column()),
                );
            }
        }
    }

    pub(super) fn describe_score(&self, pack: &Pack, words: &mut Words) {
        let mut say = |sentence: &str| words.say(Topic::Score, sentence);
        match self.scoring {
            Scoring::Cards => say("Each card on the foundations counts 1."),
            Scoring::Vegas => say(&format!(
                "You pay {} to play, and each card on the foundations pays back 5.",
                pack.size()
            )),
            Scoring::Moves => {
                say("You start with 500. Each move or deal costs 1, and each complete foundation earns 100.")
            }
            Scoring::Standard => {
                let has_waste = self.stock.deals == Deals::Waste;
                let earnings = [
                    (true, "10 for a card played to a foundation"),
                    (has_waste, "5 for one from the waste to the tableau"),
                    (self.deals_down(), "5 for each card that you turn up"),
                ];
                let earnings: Vec<String> =
                    earnings.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text.into()).collect();
                say(&format!("You earn {}.", list(&earnings, "and")));
                if self.foundations.worry_back {
                    say("Taking a card back from a foundation costs 15.");
                }
                match (self.stock.passes.redeals_left(0), self.stock.draw) {
                    _ if !has_waste => {}
                    (None | Some(1..), 1) => say("Each redeal costs 100."),
                    (None | Some(4..), _) => say("Each redeal after the third costs 20."),
                    _ => {}
                }
                if self.timed {
                    say(
                        "Every 10 seconds cost 2. A win that takes 30 seconds or more earns about 700,000 divided by the seconds taken.",
                    );
                }
                say("The score never falls below 0.");
            }
        }
    }
}
