//! The stock and redeals.

use crate::rules::building::model::Step;
use crate::rules::building::{Cards, Deals, End, Gather, Model};
use crate::rules::words::{Words, count, list};
use crate::rules::{Face, Passes, Topic};

impl Model {
    pub(super) fn describe_stock(&self, words: &mut Words) {
        let topic = if self.stock.deals == Deals::None { Topic::Redeals } else { Topic::Stock };
        let mut say = |sentence: String| words.say(topic, sentence);
        match self.stock.deals {
            Deals::None => {}
            Deals::Waste => {
                say(format!("Turn {} onto the waste, whose top card can be played.", self.drawing()));
                if self.stock.hand {
                    say("You cannot draw again until the waste is empty.".into());
                }
                if self.stock.auto {
                    say("When a move leaves the waste empty, the stock turns by itself.".into());
                }
            }
            Deals::Columns => {
                let group = &self.groups[self.stock.to];
                say(match (group.places.len(), self.stock.deal_on_empty) {
                    (1, true) => format!("Deal one card at a time onto {}.", group.all()),
                    (_, true) => format!(
                        "Deal a card onto each {}, as far as the stock lasts, whenever you like.",
                        group.noun
                    ),
                    (_, false) => format!(
                        "Deal a card onto each {}, as far as the stock lasts, provided that none is empty.",
                        group.noun
                    ),
                });
            }
        }
        match (self.redeal.gather, self.stock.passes) {
            (Gather::Waste, passes) if self.has_waste() => {
                say(passes.describe());
                if self.redeal.shuffle {
                    say("The waste is shuffled each time that it is turned over.".into());
                }
            }
            (Gather::Waste, _) => {}
            (_, Passes::Limited(1)) => say("There is no redeal.".into()),
            (_, passes) => {
                let often = passes
                    .redeals_left(0)
                    .map_or("redeals without limit".into(), |left| count(left as usize, "redeal"));
                let when = match self.stock.deals {
                    Deals::None => "to use whenever you like",
                    _ if self.stock.hand => "to use when you cannot draw",
                    _ => "to use when the stock is out",
                };
                say(format!("You have {often}, {when}."));
                say(self.redealing());
            }
        }
    }

    fn drawing(&self) -> String {
        match self.stock.draw.by_pass() {
            [cards] => format!("{} at a time", count((*cards).into(), "card")),
            counts => {
                let later: Vec<String> = counts[1..].iter().map(u8::to_string).collect();
                format!(
                    "{} at a time on the first pass, and then {} on those that follow,",
                    count(counts[0].into(), "card"),
                    list(&later, "and")
                )
            }
        }
    }

    fn redealing(&self) -> String {
        let tableau = &self.groups[0];
        let (all, noun) = (tableau.all(), &tableau.noun);
        let end = if self.redeal.first == End::Top { "top" } else { "bottom" };
        let packets = match &self.redeal.deal[..] {
            [step] if step.words.cards == Cards::Packets => Some(step.size()),
            _ => None,
        };
        let gathered = match self.redeal.gather {
            Gather::Left
                if self.redeal.first == End::Top
                    && !self.redeal.shuffle
                    && let Some(size) = packets =>
            {
                return format!(
                    "A redeal stacks {all}, the first on top, and cuts the stack from its top into {noun}s of {size}. The cards keep their order."
                );
            }
            Gather::Bottoms => return format!("A redeal moves the bottom card of each {noun} to its top."),
            _ if self.redeal.shuffle => format!("gathers {all}, shuffles the cards"),
            _ if tableau.places.len() == 1 => format!("picks up {all}, {end} card first"),
            Gather::Right => format!("gathers {all} from the last to the first, each from its {end} card"),
            Gather::Left | Gather::Waste => {
                format!("gathers {all} from the first to the last, each from its {end} card")
            }
        };
        let dealt = match (&self.redeal.deal[..], self.stock.deals) {
            ([], Deals::None) => format!("deals them round {all} again"),
            ([], _) => "puts them under the stock".into(),
            ([step], _) if step.words.cards == Cards::Fans => {
                format!("deals them out in {noun}s of {}", step.size())
            }
            ([step], _) if step.words.cards == Cards::Packets => {
                format!("lays them out again {} to a {noun}, the first of each on top", step.size())
            }
            ([Step { words, places, .. }], Deals::Columns)
                if words.cards == Cards::Each(1) && *places == tableau.places =>
            {
                format!(
                    "makes the cards the stock, dealing {} at once",
                    if places.len() == 1 { "a card" } else { "a round" }
                )
            }
            (steps, _)
                if steps.iter().map(|step| &step.words).eq(self.deal.iter().map(|step| &step.words)) =>
            {
                "deals them as at the start, as far as they go".into()
            }
            (steps, _) if steps.iter().any(|step| step.words.face == Face::Down) => {
                "deals them again, some face down".into()
            }
            _ => "deals them again".into(),
        };
        format!("A redeal {gathered}, and {dealt}.")
    }
}
