//! The pack and the deal.

use super::{capitalised, distinct, named};
use crate::cards::{ACE, Card, rank_name};
use crate::rules::building::model::Step;
use crate::rules::building::{Bases, Deals, Faces, Group, Model, Shape, Which, Zone};
use crate::rules::words::{Words, a_rank, count, describe_pack, list};
use crate::rules::{Laid, Piles, Topic};

impl Model {
    pub(super) fn describe_deal(&self, words: &mut Words) {
        let piles = self.sample_deal();
        let mut say = |sentence: String| words.say(Topic::Setup, sentence);
        say(describe_pack(&self.pack));
        self.how_foundations_begin().into_iter().for_each(&mut say);
        self.groups_in_use().map(|group| self.group_as_dealt(group, &piles)).for_each(&mut say);
        distinct(self.deal.iter().filter_map(|step| self.oddity(step))).into_iter().for_each(&mut say);
        let left = piles.stock.len() + piles.waste.len();
        if self.stock.deals != Deals::None {
            say(match self.deal.iter().any(|step| step.words.replace) {
                true => "The stock has the rest.".into(),
                false if left == self.pack.size() => format!("All {left} cards are in the stock."),
                false => format!("The stock has the other {left}."),
            });
        }
    }

    fn how_foundations_begin(&self) -> Option<String> {
        let steps: Vec<&Step> = self.deal.iter().filter(|step| step.group.is_none()).collect();
        let sent: usize = steps.iter().map(|step| step.cards(0)).sum();
        let pulled = steps.iter().flat_map(|step| step.words.pull.iter().cycle().take(step.cards(0)));
        let pulled: Vec<String> = pulled
            .map(
                |which| {
                    if which.is_rank() { a_rank(which.rank(&self.pack)) } else { named(&self.pack, *which) }
                },
            )
            .collect();
        let dealt: Vec<Card> = self.foundations.iter().filter_map(|foundation| foundation.dealt).collect();
        Some(match self.bases {
            Bases::FirstCard if sent == 0 => "The first card starts a foundation, and its rank is the base of them all.".into(),
            Bases::FirstCard | Bases::Chosen if sent > 0 && self.foundations.len() == 1 => match &pulled[..] {
                [from] if steps[0].words.pull[0].is_range() => format!("One of {from} starts the foundation, and sets its base rank."),
                _ => "A card is dealt to the foundation, and sets its base rank.".into(),
            },
            Bases::FirstCard | Bases::Chosen if sent > 0 => "One card is dealt to a foundation, and its rank is the base of them all.".into(),
            Bases::Chosen => "The first card that you play to a foundation sets the base rank of them all.".into(),
            Bases::Beak => "The first card's rank is the base. Its cards start the foundations, but for one, the beak, which is dealt first.".into(),
            _ if !dealt.is_empty() => {
                let all = if dealt.len() == self.foundations.len() { "the" } else { "their" };
                let cards = self.cards_in_words(&dealt);
                let is_singular = dealt.len() == 1 || (cards.ends_with("of each suit") && dealt.len() == 4);
                let start = if is_singular { "starts its foundation".into() } else { format!("start {all} foundations") };
                format!("{} {start}.", capitalised(&cards))
            }
            _ if !pulled.is_empty() => format!("Foundations are started with {}, of whatever suit.", list(&pulled, "and")),
            _ if sent > 0 => format!("The foundations are dealt {} to start them.", count(sent, "card")),
            _ => return None,
        })
    }

    /// "the Aces", "an Ace of each suit and the King of hearts".
    fn cards_in_words(&self, cards: &[Card]) -> String {
        let mut parts = Vec::new();
        for rank in ACE..=self.pack.ranks {
            let of_rank: Vec<Card> = cards.iter().copied().filter(|card| card.rank() == rank).collect();
            let names = distinct(of_rank.iter().map(|card| card.name()));
            match (of_rank.len(), names.len()) {
                (all, _) if all == self.pack.sequences() => parts.push(format!("the {}s", rank_name(rank))),
                (4, 4) => parts.push(format!("{} of each suit", a_rank(rank))),
                (some, kinds) if some > kinds => parts.push(format!("{some} {}s", rank_name(rank))),
                _ if self.pack.decks > 1 => parts
                    .extend(of_rank.iter().map(|card| format!("{} of {}", a_rank(rank), card.suit().name()))),
                _ => parts.extend(names.iter().map(|name| format!("the {name}"))),
            }
        }
        list(&parts, "and")
    }

    fn group_as_dealt(&self, group: &Group, piles: &Piles) -> String {
        let own: Vec<&[Laid]> = group.places.iter().filter_map(|&place| piles.get(place)).collect();
        let sizes = || own.iter().map(|pile| pile.len());
        let (fewest, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let (all, full) = (count(own.len(), &group.noun), sizes().filter(|&size| size > 0).count());
        let down = own
            .iter()
            .flat_map(|pile| pile.iter().rev().skip((!group.blind).into()))
            .filter(|laid| !laid.up)
            .count();
        let faces = match group.faces {
            _ if down == 0 => "all face up".into(),
            Faces::Down if group.blind => "all face down".into(),
            Faces::Down => "with only the top one face up".into(),
            _ => format!("with {} face down in all", count(down, "card")),
        };
        let shape = match group.shape {
            Shape::Cross => " in a cross",
            Shape::Ring => " in a ring",
            _ => "",
        };
        let size = match most - fewest {
            0 => count(most, "card"),
            1 => format!("{fewest} or {}", count(most, "card")),
            _ => format!("{fewest} to {most} cards"),
        };
        let is_staircase = sizes().eq(fewest..=most) || sizes().rev().eq(fewest..=most);
        let has = if std::ptr::eq(group, &self.groups[0]) { "The tableau has" } else { "There are" };
        match (group.zone, own.len(), most) {
            (Zone::Cells, _, 0) => format!("Beside it you have {all}."),
            (Zone::Cells, ..) => format!("Beside it you have {all}, {full} of them full."),
            (_, 1, 0) => format!("{} starts empty.", capitalised(&group.all())),
            (_, 1, 1) => format!("{} holds 1 card.", capitalised(&group.all())),
            (_, 1, _) => format!("{} holds {size}, {faces}.", capitalised(&group.all())),
            (_, _, 0) => format!("{has} {all}{shape}, which start empty."),
            _ if fewest == 0 && sizes().all(|size| size == 0 || size == most) => {
                format!(
                    "{has} {all}{shape}: {full} of {}, {faces}, and {} empty.",
                    count(most, "card"),
                    own.len() - full
                )
            }
            _ if most - fewest > 1 && !is_staircase => {
                let alike = own.chunk_by(|one, next| one.len() == next.len());
                let runs: Vec<String> =
                    alike.map(|run| format!("{} of {}", run.len(), count(run[0].len(), "card"))).collect();
                match runs.len() {
                    ..=3 => format!("{has} {all}{shape}: {}, {faces}.", list(&runs, "and")),
                    _ => {
                        let sizes: Vec<String> = sizes().map(|size| size.to_string()).collect();
                        format!("{has} {all} of {} cards{shape}, {faces}.", list(&sizes, "and"))
                    }
                }
            }
            _ => format!("{has} {all} of {size}{shape}, {faces}."),
        }
    }

    /// What a step does besides dealing the next cards to a group.
    fn oddity(&self, step: &Step) -> Option<String> {
        let group = &self.groups[step.group?];
        let cards = |listed: &[Which]| {
            let cards: Vec<Card> = listed
                .iter()
                .filter_map(|which| Some(Card::new(which.rank(&self.pack), which.suit(&self.pack)?)))
                .collect();
            if cards.len() == listed.len() {
                self.cards_in_words(&cards)
            } else {
                list(&distinct(listed.iter().map(|&which| named(&self.pack, which))), "and")
            }
        };
        if let Some(heavy) = step.words.sink {
            let heavy = capitalised(&named(&self.pack, heavy));
            // A card that is pulled out afterwards shifts those behind it to other piles.
            let is_sure = self.deal.iter().all(|step| step.words.pull.is_empty());
            let where_to = if is_sure { "are moved to the bottom of" } else { "tend to lie low in" };
            Some(format!("{heavy} {where_to} their {}s.", group.noun))
        } else if !step.words.divert.is_empty() {
            let is_any = step
                .words
                .divert
                .iter()
                .any(|which| which.ranks(&self.pack).count() == usize::from(self.pack.ranks));
            let diverted = if is_any { "cards".into() } else { cards(&step.words.divert) };
            let then =
                if step.words.replace { "others take their place" } else { "nothing takes their place" };
            Some(format!(
                "While {} {} dealt, {diverted} go straight to any foundation that takes them, and {then}.",
                group.all(),
                if group.places.len() == 1 { "is" } else { "are" }
            ))
        } else if step.words.pull.iter().any(|which| which.is_range()) {
            Some(format!("Only {} are dealt to {}.", cards(&step.words.pull), group.all()))
        } else {
            let is_first = self
                .deal
                .iter()
                .find(|other| other.group == step.group)
                .is_some_and(|first| std::ptr::eq(first, step));
            let where_to = if is_first { "at the bottom of" } else { "in" };
            (!step.words.pull.is_empty()).then(|| {
                format!("{} are placed {where_to} {}.", capitalised(&cards(&step.words.pull)), group.all())
            })
        }
    }
}
