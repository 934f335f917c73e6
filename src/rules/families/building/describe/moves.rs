//! How cards move.

use std::ops::RangeInclusive;

use super::{a, capitalised, distinct};
use crate::cards::{Suit, rank_name};
use crate::rules::building::model::{Faces, Places};
use crate::rules::building::{
    Bar, Build, Discard, Group, Link, Model, Onto, Runs, Source, Spaces, SuitRule, Take, Until, Zone,
};
use crate::rules::words::{Words, a_rank, count, list};
use crate::rules::{Place, Topic};

pub(super) const fn in_suits(build: Build) -> &'static str {
    match build {
        Build::Alternate => "in alternate colours",
        Build::Suit => "in suit",
        Build::Colour => "in the same colour",
        Build::OtherSuit => "in any suit but the same",
        Build::Any | Build::Free | Build::None => "in any suit",
    }
}

impl Model {
    pub(super) fn describe_moves(&self, words: &mut Words) {
        let mut said = Vec::new();
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| !group.places.is_empty()) {
            if group.zone == Zone::Cells {
                said.push("A cell holds any one card until you can play it.".into());
                continue;
            }
            said.extend(self.building_on(group).into_iter().filter(|_| !self.is_never_built_on(group)));
            said.extend(what_leaves(group, index == 0));
            said.extend(self.filling(group, index == 0));
            if group.closes {
                said.push(format!(
                    "{} that is finished turns face down, and is out of play.",
                    capitalised(&a(&group.noun))
                ));
            }
            match group.faces {
                Faces::Up => {}
                _ if group.blind => said.push(format!(
                    "A face-down card of {} turns up only when it is the last there.",
                    group.one()
                )),
                Faces::Down => {}
                _ => said.push("A face-down card turns up once nothing covers it.".into()),
            }
        }
        said.extend(self.bars.iter().filter(|bar| bar.reason.is_none()).map(|bar| self.forbidding(bar)));
        said.extend(self.leaving_for_good());
        distinct(said).into_iter().for_each(|sentence| words.say(Topic::Moves, sentence));
        self.show_run(words);
    }

    fn building_on(&self, group: &Group) -> Vec<String> {
        let (all, king) = (group.all(), rank_name(self.pack.ranks));
        let stepping: Vec<Link> = group.links.iter().copied().filter(|link| link.step != Some(0)).collect();
        let mut said = match stepping[..] {
            [] if group.links.is_empty() && group.limit == Some(1) => {
                return vec![format!("{} holds one card.", capitalised(&group.one()))];
            }
            [] if group.links.is_empty() && group.zone == Zone::Tableau => {
                vec![format!("Nothing is built on {all}.")]
            }
            [] => Vec::new(),
            [Link { step: None, .. }, ..] => {
                vec![format!("A card may go on any card of {all}, whatever its rank and suit.")]
            }
            [Link { suits, step: Some(step) }, ..] => {
                let (way, wrap) = match (stepping.len(), step) {
                    (1, -1) => ("down", format!(", and {} goes on an Ace", a_rank(self.pack.ranks))),
                    (1, ..0) => ("down", format!(", going on from Ace to {king}")),
                    (1, _) => ("up", format!(", going on from {king} to Ace")),
                    _ => ("up or down", format!(", with {king} and Ace as neighbours")),
                };
                let by = if step.abs() == 1 { String::new() } else { format!(" by {}s", step.abs()) };
                vec![format!(
                    "Build {way}{by} on {all} {}{}.",
                    in_suits(suits),
                    if group.wrap { &wrap } else { "" }
                )]
            }
        };
        if stepping.len() < group.links.len() {
            let also = if stepping.is_empty() { "" } else { "also " };
            said.push(format!("On {all}, a card {also}goes on one of its own rank."));
        }
        if group.keeps_direction && stepping.len() > 1 {
            said.push(format!(
                "{} keeps to the direction of its first two cards.",
                capitalised(&group.one())
            ));
        }
        if let Some(base) = group.base.filter(|_| !stepping.is_empty()) {
            said.push(format!(
                "{} is built on only if its bottom card is {}.",
                capitalised(&group.one()),
                a_rank(base)
            ));
        }
        said.extend(
            group.limit.map(|limit| {
                format!("{} holds {} at most.", capitalised(&group.one()), count(limit, "card"))
            }),
        );
        said
    }

    fn filling(&self, group: &Group, is_tableau: bool) -> Vec<String> {
        let space = group.space();
        let mut said = Vec::new();
        if !group.refill.is_empty() {
            let sources = group.refill.iter().map(|source| match *source {
                Source::Waste => "the waste".into(),
                Source::Stock => "the stock".into(),
                Source::Group(other) if self.groups[other].places.len() == 1 => self.groups[other].all(),
                Source::Group(other) => format!("the tallest {}", self.groups[other].noun),
            });
            let sources: Vec<String> = sources.collect();
            said.push(format!(
                "{} is filled at once from {}.",
                capitalised(&space),
                sources.join(" or, failing that, ")
            ));
        }
        let rule = match (group.spaces, group.base) {
            (Spaces::None, _) if group.takes_nothing() && group.zone != Zone::Tableau => return said,
            (Spaces::None, _) => format!("no card may be moved into {space}."),
            _ if is_tableau && self.centre().is_some() => {
                said.push("The centre holds one card, taken from the waste, which goes only to a foundation or an empty arm.".into());
                "an empty arm is filled from the waste or the centre, never from another arm.".into()
            }
            (_, Some(base)) => format!("only {} may fill {space}.", a_rank(base)),
            (Spaces::Kings, _) if self.bases.are_shared() => {
                format!("only the rank just below the base may fill {space}.")
            }
            (Spaces::Kings, _) => format!("only {} may fill {space}.", a_rank(self.highest_rank(None))),
            (Spaces::Single, _) => format!("any single card may fill {space}, but not a run."),
            (Spaces::Any, _) if !is_tableau && group.runs == Runs::Any => {
                format!("a card or a built run may fill {space}.")
            }
            (Spaces::Any, _) if self.is_hindered(group) => format!("a card of any rank may fill {space}."),
            (Spaces::Any, _) => format!("any card may fill {space}."),
        };
        said.push(if group.refill.is_empty() || group.spaces == Spaces::None {
            capitalised(&rule)
        } else {
            format!("When nothing is left to fill it, {rule}")
        });
        said
    }

    fn is_never_built_on(&self, group: &Group) -> bool {
        let is_for_good = |bar: &&Bar| (bar.until, bar.onto) == (Until::Never, Onto::Cards);
        let is_total = |bar: &Bar| {
            bar.from.0 == [Places::ANYWHERE] && group.places.iter().all(|&place| bar.to.contains(place))
        };
        self.bars.iter().filter(is_for_good).any(is_total)
    }

    /// Whether a bar of the file's has a say in what fills the group's spaces.
    fn is_hindered(&self, group: &Group) -> bool {
        self.bars.iter().any(|bar| bar.reason.is_none() && bar.onto != Onto::Cards && bar.to.meets(group))
    }

    fn forbidding(&self, bar: &Bar) -> String {
        let side = |word: &str, places: &Places, empty: bool| match &places.0[..] {
            [range] if *range == Places::ANYWHERE => String::new(),
            ranges => {
                let named = ranges
                    .iter()
                    .filter(|range| *range.start() != Place::Stock)
                    .map(|range| self.piles_in_words(range, empty));
                format!(" {word} {}", list(&named.collect::<Vec<_>>(), "or"))
            }
        };
        let (from, to) = (
            side("from", &bar.from, false),
            side(
                if bar.onto == Onto::Cards { "onto a card of" } else { "to" },
                &bar.to,
                bar.onto == Onto::Spaces,
            ),
        );
        let within_a_group =
            from.strip_prefix(" from a").filter(|&noun| Some(noun) == to.strip_prefix(" to a"));
        let (from, to) = match (bar.onto, &*to, within_a_group) {
            (Onto::Spaces, "", _) => (from, " into a space".into()),
            (Onto::Cards, "", _) => (from, " onto another".into()),
            (.., Some(noun)) => (format!(" from one{}", noun.trim_start_matches('n')), " to another".into()),
            _ => (from, to),
        };
        let rule = match (bar.from.contains(Place::Stock), bar.from.0.len()) {
            (true, 1) => "the stock is not dealt".into(),
            (true, _) => format!("the stock is not dealt, and no card is moved{from}"),
            (false, _) => format!("no card is moved{from}{to}"),
        };
        let until = match bar.until {
            Until::Never => return format!("{}.", capitalised(&rule)),
            Until::StockOut => "the stock is out".into(),
            Until::Redeal => "the first redeal".into(),
            Until::Base => "the base is chosen".into(),
            Until::Empty(group) => {
                let group = &self.groups[group];
                format!("{} {} empty", group.all(), if group.places.len() == 1 { "is" } else { "are" })
            }
        };
        format!("Until {until}, {rule}.")
    }

    fn piles_in_words(&self, range: &RangeInclusive<Place>, empty: bool) -> String {
        let (first, last) = (*range.start(), *range.end());
        let number = |place: Place| place.to_string()[1..].to_owned();
        let noun = match (first, self.group(first)) {
            (_, Some(group))
                if (group.places.first(), group.places.last()) == (Some(&first), Some(&last)) =>
            {
                return if empty { group.space() } else { group.one() };
            }
            (_, Some(group)) => &group.noun,
            (Place::Foundation(0), _) if last == Place::Foundation((self.foundations.len() - 1) as u8) => {
                return if empty { "an empty foundation" } else { "a foundation" }.into();
            }
            (Place::Foundation(_), _) => "foundation",
            _ => return "the waste".into(),
        };
        let within = if empty { "a space in " } else { "" };
        if first == last {
            format!("{within}{noun} {}", number(first))
        } else {
            format!("{within}{noun}s {} to {}", number(first), number(last))
        }
    }

    /// What goes to the foundations by the batch, and what comes back.
    fn leaving_for_good(&self) -> Vec<String> {
        let column = self
            .groups_in_use()
            .find(|group| group.zone == Zone::Tableau)
            .map_or("the tableau".into(), Group::one);
        let single: Vec<_> =
            self.foundations.iter().filter(|foundation| foundation.take == Take::Cards).collect();
        let batches = self.sets().map(|set| &set[0]).filter(|foundation| foundation.take != Take::Cards);
        let mut said: Vec<String> = batches
            .map(|foundation| {
                let batch = match (foundation.take, foundation.build) {
                    (Take::Ranks, _) => "a complete rank",
                    (_, SuitRule::Suit) => "a complete suit",
                    _ => "a complete run",
                };
                match foundation.discard {
                    Discard::Auto => format!("{} on top of {column} is removed at once.", capitalised(batch)),
                    Discard::Manual => {
                        format!("You may remove {batch} from the top of {column} when you choose.")
                    }
                }
            })
            .collect();
        let leaving: Vec<_> = single.iter().filter(|own| own.worry_back || own.transfer).collect();
        if leaving.is_empty() {
            said.extend((!single.is_empty()).then(|| "A card played to a foundation stays there.".into()));
            return said;
        }
        let ways = [
            leaving.iter().any(|own| own.worry_back).then(|| format!("come back to {column}")),
            leaving
                .iter()
                .any(|own| own.transfer)
                .then(|| "pass to a foundation that is built another way".into()),
        ];
        let ways: Vec<String> = ways.into_iter().flatten().collect();
        let unless = match leaving.iter().filter(|own| own.keeps_first).count() {
            0 => String::new(),
            keeping if keeping == leaving.len() => ", unless it is the first".into(),
            _ => {
                let keeping = self.foundations.iter().enumerate().filter(|(_, own)| own.keeps_first);
                let numbers: Vec<String> = keeping.map(|(index, _)| (index + 1).to_string()).collect();
                format!(", unless it is the first of foundation {}", list(&numbers, "or"))
            }
        };
        let which = if leaving.len() == single.len() { "a foundation" } else { "some foundations" };
        said.push(format!("The top card of {which} may {}{unless}.", list(&ways, "or")));
        said
    }

    fn show_run(&self, words: &mut Words) {
        let Some((group, link)) = self.groups_in_use().find_map(|group| Some((group, *group.links.first()?)))
        else {
            return;
        };
        let Some(step) = link.step else { return };
        let suits = match link.suits {
            Build::Alternate => [Suit::Spades, Suit::Hearts, Suit::Clubs],
            Build::Suit => [Suit::Spades; 3],
            Build::Colour => [Suit::Spades, Suit::Clubs, Suit::Spades],
            _ => [Suit::Spades, Suit::Clubs, Suit::Diamonds],
        };
        let start = group.base.unwrap_or(self.pack.ranks.min(9)) as i8;
        let ranks = (0..3)
            .map(|height| start + height * step)
            .take_while(|rank| (1..=self.pack.ranks as i8).contains(rank));
        words.show(Topic::Moves, &self.pack, ranks.map(|rank| rank as u8).zip(suits));
    }
}

fn what_leaves(group: &Group, is_tableau: bool) -> Option<String> {
    let (noun, one) = (&group.noun, group.one());
    let rule: String = match group.runs {
        Runs::Pick if group.takes_nothing() => {
            return Some(format!("Any card of {one} can be played. Nothing goes back there."));
        }
        Runs::Pick => return Some(format!("Any face-up card of {one} can be played, alone.")),
        _ if group.limit == Some(1) && group.takes_nothing() => {
            return Some(format!("The card of {one} can be played."));
        }
        _ if group.limit == Some(1) => return None,
        Runs::Single if group.blind => return None,
        Runs::Single if !is_tableau || group.links.is_empty() => {
            return Some(format!("The top card of {one} can be played."));
        }
        Runs::Single => "cards move one at a time.".into(),
        Runs::Any if group.links.len() > 1 => {
            "a run that is built in one way throughout, or any part of one from its top, moves together."
                .into()
        }
        Runs::Any => "a built run, or any part of one from its top, moves together.".into(),
        Runs::Whole => format!("between {noun}s, only the whole face-up run moves."),
        Runs::OneOrAll => {
            format!("between {noun}s, either the top card moves or the whole {noun}, if it is a built run.")
        }
        Runs::Suit => "a run moves together only if it is all of one suit.".into(),
        Runs::Colour => "a run moves together only if it is all of one colour.".into(),
        Runs::Supermove => format!(
            "a built run moves together if there are enough empty cells and {noun}s to move it card by card."
        ),
        Runs::Heap => "any face-up card may move, taking along all that lie on it in whatever order.".into(),
    };
    Some(if is_tableau { capitalised(&rule) } else { format!("From {one}, {rule}") })
}
