//! Refuses building rules that cannot work.

use super::model::{Faces, Step};
use super::words::{CELLS, FOUNDATIONS, STOCK, TABLEAU, WASTE};
use super::{
    Bases, Build, Building, Cards, Centre, DealStep, Deals, FoundationWords, Gather, Goal, Model, Order,
    PileWords, Reserve, Shape, SuitRule, Take, Which, Zone,
};
use crate::cards::Pack;
use crate::rules::families::{MOST_PILES, pack_suffices, within};
use crate::rules::{Place, RuleError};

const MOST_STEPS: usize = 256;
/// Of groups, of sets of foundations, of bars, and of the entries in any of their lists.
const MOST_LISTED: usize = 64;
const MOST_CARDS: usize = 208;

fn not_too_many(key: &str, listed: usize) -> Result<(), RuleError> {
    RuleError::unless(
        listed <= MOST_LISTED,
        key,
        format_args!("a list may have {MOST_LISTED} entries at most"),
    )
}

impl Building {
    /// What can be checked before the names are resolved.
    pub(super) fn validate_words(&self, pack: &Pack) -> Result<(), RuleError> {
        not_too_many("groups", self.groups.len())?;
        not_too_many("more-foundations", self.more_foundations.len())?;
        not_too_many("bars", self.bars.len())?;
        self.bars.iter().try_for_each(|bar| not_too_many("bars", bar.from.len().max(bar.to.len())))?;
        self.tableau.validate(TABLEAU)?;
        within("cells", self.cells, 0..=MOST_PILES)?;
        self.validate_groups()?;
        self.validate_foundations(pack)?;
        let further: usize = self.groups.iter().map(|group| group.piles).sum();
        let foundations: usize = self.foundation_sets().map(|set| set.count(pack)).sum();
        let piles = self.tableau.piles + self.cells + further + foundations;
        let too_many =
            format_args!("that makes {piles} columns, cells and foundations, and the limit is {MOST_PILES}");
        let sizes = [(self.cells, "cells"), (further, "groups"), (self.tableau.piles, "tableau.piles")];
        let largest = sizes.iter().max_by_key(|(piles, _)| piles).map_or("", |(_, key)| key);
        RuleError::unless(piles <= MOST_PILES, largest, too_many)?;
        self.validate_cross()?;
        for (key, steps) in [("deal", &self.deal), ("redeal.deal", &self.redeal.deal)] {
            RuleError::unless(
                steps.len() <= MOST_STEPS,
                key,
                format_args!("a deal has {MOST_STEPS} steps at most"),
            )?;
            steps
                .iter()
                .enumerate()
                .try_for_each(|(index, step)| step.validate(&format!("{key}.{index}")))?;
        }
        let moves_nothing = self.redeal.gather == Gather::Bottoms && self.redeal.shuffle;
        RuleError::unless(
            !moves_nothing,
            "redeal.shuffle",
            "the bottom cards stay in their piles, so nothing is shuffled",
        )
    }

    fn validate_groups(&self) -> Result<(), RuleError> {
        let is_tableau = self.tableau.zone == Zone::Tableau;
        RuleError::unless(is_tableau, "tableau.zone", "only a further group can be a reserve")?;
        let mut taken = vec![TABLEAU, CELLS, FOUNDATIONS, WASTE, STOCK, "redeal", "base"];
        let names = std::iter::once(&self.tableau.name).chain(self.groups.iter().map(|group| &group.name));
        for (index, name) in names.enumerate() {
            let key = index.checked_sub(1).map_or("tableau.name".into(), |own| format!("groups.{own}.name"));
            RuleError::unless(index == 0 || !name.is_empty(), &key, "a group needs a name")?;
            RuleError::unless(
                name.chars().count() <= 40,
                &key,
                "a group's name may have 40 characters at most",
            )?;
            let is_taken = taken.contains(&name.as_str())
                || name.split('-').all(|part| part.parse::<Place>().is_ok())
                || (index == 0 && name == super::words::RESERVE);
            RuleError::unless(!is_taken, &key, format_args!("`{name}` already names something else"))?;
            taken.push(name);
        }
        for (index, group) in self.groups.iter().enumerate() {
            let key = format!("groups.{index}");
            group.validate(&key)?;
            let is_usual = group.centre == Centre::Pile && group.shape != Shape::Cross;
            RuleError::unless(is_usual, &key, "only the tableau can be a cross, or have a centre")?;
        }
        Ok(())
    }

    fn validate_foundations(&self, pack: &Pack) -> Result<(), RuleError> {
        for (index, set) in self.foundation_sets().enumerate() {
            let key =
                index.checked_sub(1).map_or(FOUNDATIONS.into(), |own| format!("more-foundations.{own}"));
            set.validate(&key, pack)?;
            let varies = !matches!(set.bases, Bases::Found | Bases::Dealt);
            let alone = "a base that varies needs the foundations to be one set";
            RuleError::unless(!varies || self.more_foundations.is_empty(), &format!("{key}.bases"), alone)?;
        }
        let (set, sequences) = (&self.foundations, pack.sequences());
        let count = set.count(pack);
        let shares_pack = self.more_foundations.is_empty() && set.cards.is_none() && set.ranks.is_empty();
        if count == 0 {
            let is_needless = self.goal == Goal::Order && set.bases == Bases::Found;
            RuleError::unless(
                is_needless,
                "foundations.piles",
                "without foundations, the goal is `order` and there are no bases",
            )?;
        } else if shares_pack {
            let by_suit = set.build != SuitRule::Any && set.take != Take::Ranks;
            let shares_evenly = (count.is_multiple_of(4) || !by_suit) && sequences.is_multiple_of(count);
            let uneven = format_args!("{count} foundations cannot share this pack evenly: try {sequences}");
            RuleError::unless(shares_evenly, "foundations.piles", uneven)?;
            let one_each = count == sequences || !(set.take == Take::Suits || set.bases == Bases::Beak);
            RuleError::unless(
                one_each,
                "foundations.piles",
                "whole suits and a beak need four foundations to a pack",
            )?;
        }
        let unbuildable =
            set.take == Take::Suits && set.build == SuitRule::Suit && self.tableau.build == Build::Alternate;
        RuleError::unless(!unbuildable, "tableau.build", "no whole suit can be built in alternate colours")
    }

    fn validate_cross(&self) -> Result<(), RuleError> {
        let is_cross = self.tableau.shape == Shape::Cross;
        RuleError::unless(!is_cross || self.tableau.piles == 5, "tableau.piles", "a cross has 5 piles")?;
        if self.tableau.centre == Centre::Reserve {
            RuleError::unless(is_cross, "tableau.centre", "only a cross has a centre to keep in reserve")?;
            let fed = self.stock.deals == Deals::Waste
                && self.reserve != Reserve::Filling
                && self.tableau.refill.is_empty()
                && self.redeal.gather == Gather::Waste;
            RuleError::unless(
                fed,
                "tableau.centre",
                "a centre in reserve is filled from a waste, and from nothing else",
            )?;
        }
        Ok(())
    }
}

impl<const IS_TABLEAU: bool> PileWords<IS_TABLEAU> {
    fn validate(&self, key: &str) -> Result<(), RuleError> {
        within(&format!("{key}.piles"), self.piles, usize::from(!IS_TABLEAU)..=MOST_PILES)?;
        within(&format!("{key}.step"), self.step.into(), 1..=12)?;
        within(&format!("{key}.limit"), self.limit.unwrap_or(1), 1..=MOST_CARDS)?;
        not_too_many(&format!("{key}.refill"), self.refill.len())?;
        RuleError::unless(self.base.is_none_or(Which::is_rank), &format!("{key}.base"), "a base is one rank")
    }
}

impl FoundationWords {
    fn validate(&self, key: &str, pack: &Pack) -> Result<(), RuleError> {
        let key = |word: &str| format!("{key}.{word}");
        within(&key("piles"), self.count(pack), 0..=MOST_PILES)?;
        within(&key("step"), self.step.into(), 1..=12)?;
        within(&key("cards"), self.cards.unwrap_or(1), 1..=MOST_CARDS)?;
        not_too_many(&key("starts"), self.starts.len())?;
        not_too_many(&key("ranks"), self.ranks.len())?;
        RuleError::unless(
            self.ranks.iter().all(|rank| rank.is_rank()),
            &key("ranks"),
            "each entry is one rank",
        )?;
        let is_listed = |start: &Which| {
            self.ranks.is_empty() || self.ranks.iter().any(|rank| rank.rank(pack) == start.rank(pack))
        };
        let starts_fit = self.starts.iter().all(|start| !start.is_range() && is_listed(start));
        RuleError::unless(
            starts_fit,
            &key("starts"),
            "each entry is one rank or card, and is among any `ranks` listed",
        )?;
        let is_ordered = self.ranks.is_empty() || self.order == Order::Up;
        RuleError::unless(is_ordered, &key("order"), "listed `ranks` give the order by themselves")?;
        let lets_go = self.worry_back || self.transfer;
        if matches!(self.order, Order::Chosen | Order::Osmosis) {
            RuleError::unless(
                !lets_go,
                &key("order"),
                "the cards that fix this order cannot leave the foundations",
            )?;
        }
        let has_base = self.order != Order::Osmosis || self.bases.are_shared();
        RuleError::unless(
            has_base,
            &key("bases"),
            "osmosis takes its base from the first card, dealt or chosen",
        )?;
        if self.take != Take::Cards {
            let found = self.bases == Bases::Found;
            RuleError::unless(found, &key("bases"), "foundations that take whole suits start empty")?;
            RuleError::unless(!self.worry_back, &key("worry-back"), "a removed suit is out of play")?;
            RuleError::unless(
                self.cards.is_none(),
                &key("cards"),
                "whole suits and ranks have their own size",
            )?;
        }
        Ok(())
    }
}

impl DealStep {
    fn validate(&self, key: &str) -> Result<(), RuleError> {
        not_too_many(key, self.pull.len().max(self.divert.len()))?;
        within(&format!("{key}.size"), self.size.unwrap_or(1), 1..=MOST_CARDS)?;
        let has_size = matches!(self.cards, Cards::Fans | Cards::Packets) == self.size.is_some();
        RuleError::unless(
            has_size,
            key,
            "`size` goes with `cards = \"fans\"` or `\"packets\"`, which need it",
        )?;
        let is_counted = matches!(self.cards, Cards::Each(_)) && self.piles.is_none() && self.sink.is_none();
        RuleError::unless(
            self.to != FOUNDATIONS || is_counted,
            key,
            "the foundations are dealt a number of `cards`, to whichever take them",
        )
    }
}

impl Model {
    pub(super) fn validate(&self) -> Result<(), RuleError> {
        self.validate_deal()?;
        let has_piles = |group: usize| !self.groups[group].places.is_empty();
        let takes_rounds = has_piles(self.stock.to) && self.groups[self.stock.to].zone != Zone::Cells;
        RuleError::unless(
            self.stock.deals != Deals::Columns || takes_rounds,
            "stock.to",
            "rounds need piles that can hold them",
        )?;
        RuleError::unless(
            self.redeal.gather == Gather::Waste || has_piles(0),
            "redeal.gather",
            "there is no tableau to gather",
        )?;
        let stays = |step: &Step| step.group == Some(0) && step.words.divert.is_empty();
        RuleError::unless(
            self.redeal.deal.iter().all(stays),
            "redeal.deal",
            "a redeal deals only to the tableau",
        )?;
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| group.closes) {
            let key =
                index.checked_sub(1).map_or("tableau.closes".into(), |own| format!("groups.{own}.closes"));
            let is_source =
                self.groups.iter().any(|other| other.refill.contains(&super::Source::Group(index)));
            let is_left_alone = group.faces == Faces::Up && !self.deals_again_to(index) && !is_source;
            let is_long = group.full_length(&self.pack) > 1;
            RuleError::unless(
                is_left_alone && is_long,
                &key,
                "a pile that closes is dealt once, face up, holds several cards and refills no other",
            )?;
        }
        let can_finish = self.groups.iter().any(|group| !group.links.is_empty() && !group.places.is_empty());
        RuleError::unless(
            self.goal != Goal::Order || can_finish,
            "goal",
            "no pile is built on, so none can be put in order",
        )
    }

    fn validate_deal(&self) -> Result<(), RuleError> {
        let size = self.pack.size();
        let dealt = self
            .deal
            .iter()
            .fold(self.bases_dealt(), |dealt, step| dealt + step.cards(size.saturating_sub(dealt)));
        pack_suffices("deal", dealt, &self.pack)?;
        let redealt =
            self.redeal.deal.iter().fold(0, |dealt, step| dealt + step.cards(size.saturating_sub(dealt)));
        pack_suffices("redeal.deal", redealt, &self.pack)?;
        let left = size - dealt;
        let stranded = format_args!("the deal leaves {left} cards over: deal them too, or set `stock.deals`");
        RuleError::unless(left == 0 || self.stock.deals != Deals::None, "deal", stranded)?;

        let piles = self.sample_deal();
        let started = self
            .foundations
            .iter()
            .zip(&piles.foundations)
            .all(|(own, pile)| own.dealt.is_none() || !pile.is_empty());
        RuleError::unless(
            started,
            "foundations.bases",
            "the pack lacks the cards to start all these foundations",
        )?;
        let has_base = self.bases != Bases::FirstCard || piles.founded() > 0;
        RuleError::unless(has_base, "deal", "no card goes to the foundations to set their base")?;
        let height = |place: Place| piles.get(place).map_or(0, <[_]>::len);
        for group in &self.groups {
            let fits =
                group.limit.is_none_or(|limit| group.places.iter().all(|&place| height(place) <= limit));
            let cause = if group.zone == Zone::Cells {
                "a cell holds one card at most"
            } else {
                "this deals a pile more than its limit"
            };
            RuleError::unless(fits, "deal", cause)?;
        }
        let centre_fits = self.centre().is_none_or(|centre| height(centre) <= 1);
        RuleError::unless(centre_fits, "deal", "a centre in reserve holds one card at most")
    }
}
