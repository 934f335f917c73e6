//! The rules in words. Each family writes its own sections with these phrases.

use serde::Serialize;

use crate::cards::{ACE, Card, KING, Pack, Suit, rank_name};

/// What a [`Section`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// How the game is won.
    Goal,
    /// The pack and the deal.
    Setup,
    /// How cards move.
    Moves,
    /// What the stock does.
    Stock,
    /// How the game is scored.
    Score,
    /// Dealing again, in a game that has no stock.
    Redeals,
}

impl Topic {
    /// A heading, such as "Goal".
    pub const fn heading(self) -> &'static str {
        match self {
            Self::Goal => "Goal",
            Self::Setup => "The deal",
            Self::Moves => "Moves",
            Self::Stock => "The stock",
            Self::Score => "Score",
            Self::Redeals => "Redeals",
        }
    }
}

/// One part of a game's rules in words, written for the house rules in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// One rule to a sentence or two.
    pub sentences: Vec<String>,
    /// A few cards that go together by these rules, in the order that they are played. There may be none.
    pub example: Vec<Card>,
}

/// Collects sentences under their topics, in the order that the topics first come up.
#[derive(Default)]
pub(super) struct Words(Vec<Section>);

impl Words {
    pub fn say(&mut self, topic: Topic, sentence: impl Into<String>) {
        match self.0.iter_mut().find(|section| section.topic == topic) {
            Some(section) => section.sentences.push(sentence.into()),
            None => self.0.push(Section { topic, sentences: vec![sentence.into()], example: Vec::new() }),
        }
    }

    /// Gives a topic already spoken of its example: cards by rank, and by suit as in a full pack.
    pub fn show(&mut self, topic: Topic, pack: &Pack, cards: impl IntoIterator<Item = (u8, Suit)>) {
        if let Some(section) = self.0.iter_mut().find(|section| section.topic == topic) {
            section.example =
                cards.into_iter().map(|(rank, suit)| Card::new(rank, pack.suit_of(suit as usize))).collect();
        }
    }

    /// Shows the start of a foundation under the goal.
    pub fn show_foundation(&mut self, pack: &Pack, base: u8) {
        self.show(Topic::Goal, pack, (0..3).map(|height| (pack.rank_above(base, height), Suit::Hearts)));
    }

    pub fn into_sections(self) -> Vec<Section> {
        self.0
    }
}

/// "an Ace", "a 7".
pub(super) fn a_rank(rank: u8) -> String {
    format!("{} {}", if rank == ACE || rank == 8 { "an" } else { "a" }, rank_name(rank))
}

/// "1 card", "3 cards".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub(super) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub(super) fn describe_pack(pack: &Pack) -> String {
    let decks = ["one pack", "two packs", "three packs", "four packs"][pack.decks - 1];
    let ranks =
        if pack.ranks < KING { format!(", from Ace to {}", rank_name(pack.ranks)) } else { String::new() };
    let suits = match pack.suits {
        1 => ", all clubs",
        2 => ", all clubs and hearts",
        _ => "",
    };
    let whole = Pack { cards: None, ..*pack }.size();
    let part = if pack.size() < whole { format!("{} cards from ", pack.size()) } else { String::new() };
    format!("The game uses {part}{decks}{ranks}{suits}.")
}
