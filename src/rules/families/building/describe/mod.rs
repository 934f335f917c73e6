//! A building game's rules in words.

mod deal;
mod goal;
mod moves;
mod stock;

use super::model::Faces;
use super::{Goal, Group, Model, Scoring, Which};
use crate::cards::{Card, Pack, rank_name};
use crate::rules::Topic;
use crate::rules::words::{Words, list};

/// "a column", "an upper place".
fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// "the Aces", "the 2 of spades".
fn named(pack: &Pack, which: Which) -> String {
    let ranks = which.ranks(pack);
    match which.suit(pack) {
        Some(suit) => format!("the {}", Card::new(*ranks.start(), suit).name()),
        None if which.is_range() => {
            format!("the cards from {} to {}", rank_name(*ranks.start()), rank_name(*ranks.end()))
        }
        None => format!("the {}s", rank_name(*ranks.start())),
    }
}

fn distinct(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Group {
    /// "a column", or "the reserve" if it is the only one.
    fn one(&self) -> String {
        if self.places.len() == 1 { format!("the {}", self.noun) } else { a(&self.noun) }
    }

    /// "the columns", or "the reserve".
    fn all(&self) -> String {
        format!("the {}{}", self.noun, if self.places.len() == 1 { "" } else { "s" })
    }

    /// "an empty column", or "the empty pocket".
    fn space(&self) -> String {
        format!("{} empty {}", if self.places.len() == 1 { "the" } else { "an" }, self.noun)
    }
}

impl Model {
    pub(super) fn describe(&self, words: &mut Words) {
        self.describe_goal(words);
        self.describe_deal(words);
        self.describe_moves(words);
        self.describe_stock(words);
        self.describe_score(words);
    }

    fn groups_in_use(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| !group.places.is_empty())
    }

    fn describe_score(&self, words: &mut Words) {
        let mut say = |sentence: &str| words.say(Topic::Score, sentence);
        let done = match self.goal {
            Goal::Foundations => "on the foundations",
            Goal::Order if self.foundations.is_empty() => "in a finished pile",
            Goal::Order => "on the foundations or in a finished pile",
        };
        match self.scoring {
            Scoring::Cards => say(&format!("Each card {done} counts 1.")),
            Scoring::Vegas => {
                say(&format!("You pay {} to play, and each card {done} pays back 5.", self.pack.size()))
            }
            Scoring::Moves => {
                say("You start with 500. Each move or deal costs 1, and each complete foundation earns 100.")
            }
            Scoring::Standard => {
                let has_waste = self.has_waste();
                let earnings = [
                    (true, "10 for a card played to a foundation"),
                    (has_waste, "5 for one from the waste to the tableau"),
                    (self.groups[0].faces != Faces::Up, "5 for each card that you turn up"),
                ];
                let earnings: Vec<String> =
                    earnings.iter().filter(|(applies, _)| *applies).map(|&(_, text)| text.into()).collect();
                say(&format!("You earn {}.", list(&earnings, "and")));
                if self.foundations.iter().any(|foundation| foundation.worry_back) {
                    say("Taking a card back from a foundation costs 15.");
                }
                match (self.stock.passes.redeals_left(0), self.stock.draw.most()) {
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
