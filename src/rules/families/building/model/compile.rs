//! From a rule file's words to the model.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{
    Bar, Faces, Foundation, Group, Ladder, Link, Model, Places, Redeal, Source, Start, Step, Talon, Until,
};
use crate::cards::{ACE, Card, Pack};
use crate::rules::building::words::{CELLS, FOUNDATIONS, RESERVE, STOCK, TABLEAU, WASTE};
use crate::rules::building::{
    BarWords, Bases, Build, Building, Cards, Centre, DealStep, Deals, Direction, FoundationWords, Gather,
    Onto, Order, PileWords, Plain, Reserve, Runs, Shape, Spaces, SuitRule, Take, Zone,
};
use crate::rules::{Face, Passes, Place, RuleError};

impl Building {
    pub(in crate::rules) fn passes(&self) -> Passes {
        let has_redeals = self.stock.deals == Deals::Waste || self.redeal.gather != Gather::Waste;
        if has_redeals { self.stock.passes } else { Passes::Limited(1) }
    }

    pub(in crate::rules) fn reshuffles(&self) -> bool {
        self.redeal.shuffle && self.passes() != Passes::Limited(1)
    }

    /// Whether the deal makes a reserve that is none of `groups`.
    pub fn has_reserve(&self) -> bool {
        self.deal.iter().any(|step| step.to == RESERVE)
            && self.groups.iter().all(|group| group.name != RESERVE)
    }

    pub fn foundation_sets(&self) -> impl Iterator<Item = &FoundationWords> {
        std::iter::once(&self.foundations).chain(&self.more_foundations)
    }
}

impl FoundationWords {
    pub fn count(&self, pack: &Pack) -> usize {
        self.piles.unwrap_or(pack.sequences())
    }
}

impl Model {
    /// Resolves the names in words whose numbers are known to be in range.
    pub(in crate::rules::families::building) fn of(words: &Building, pack: &Pack) -> Result<Self, RuleError> {
        let sets = words.foundation_sets().enumerate();
        let mut model = Self {
            pack: *pack,
            groups: groups(words, pack),
            foundations: sets.flat_map(|(set, own)| foundations(words, pack, set, own)).collect(),
            bases: words.foundations.bases,
            bars: Vec::new(),
            has_centre: words.tableau.centre == Centre::Reserve,
            stock: Talon {
                deals: words.stock.deals,
                to: 0,
                draw: words.stock.draw.clone(),
                passes: words.passes(),
                deal_on_empty: words.stock.deal_on_empty,
                hand: words.stock.hand && words.stock.deals == Deals::Waste,
                auto: words.stock.auto && words.stock.deals == Deals::Waste,
            },
            deal: Vec::new(),
            redeal: Redeal {
                gather: words.redeal.gather,
                first: words.redeal.first,
                shuffle: words.reshuffles(),
                deal: Vec::new(),
            },
            goal: words.goal,
            scoring: words.scoring,
            timed: words.timed,
            plain: None,
        };
        model.stock.to = model.named_group("stock.to", &words.stock.to, &[])?;
        model.resolve_refills(words)?;
        model.deal = model.steps(words, "deal", &words.deal)?;
        if matches!(words.redeal.gather, Gather::Left | Gather::Right) {
            model.redeal.deal = model.steps(words, "redeal.deal", &words.redeal.deal)?;
        }
        model.bars = model.shorthand_bars(words);
        for (index, bar) in words.bars.iter().enumerate() {
            model.bars.push(model.bar(&format!("bars.{index}"), bar)?);
        }
        (0..model.groups.len()).for_each(|index| model.groups[index].faces = model.faces(index));
        model.plain = Plain::of(words, model.groups[0].faces);
        Ok(model)
    }

    /// `others` are the words that would also have done.
    fn named_group(&self, key: &str, name: &str, others: &[&str]) -> Result<usize, RuleError> {
        let found =
            self.groups.iter().position(|group| group.name == name).or((name == TABLEAU).then_some(0));
        let known = self.groups.iter().map(|group| &*group.name).chain(others.iter().copied());
        found.ok_or_else(|| RuleError::unknown(key, "choice", name, known))
    }

    fn resolve_refills(&mut self, words: &Building) -> Result<(), RuleError> {
        let lists =
            std::iter::once(&words.tableau.refill).chain(words.groups.iter().map(|group| &group.refill));
        for (index, names) in lists.enumerate() {
            let key =
                index.checked_sub(1).map_or("tableau.refill".into(), |own| format!("groups.{own}.refill"));
            for name in names {
                let source = match &**name {
                    WASTE => Source::Waste,
                    STOCK => Source::Stock,
                    _ => Source::Group(self.named_group(&key, name, &[WASTE, STOCK])?),
                };
                // Groups that filled each other would never come to rest.
                let is_later = !matches!(source, Source::Group(other) if other <= index);
                RuleError::unless(
                    is_later,
                    &key,
                    format_args!("`{name}` must be listed after the piles that it fills"),
                )?;
                self.groups[index].refill.push(source);
            }
        }
        let reserve = Source::Group(self.groups.len() - 1);
        if words.has_reserve()
            && words.reserve == Reserve::Filling
            && !self.groups[0].refill.contains(&reserve)
        {
            self.groups[0].refill.insert(0, reserve);
        }
        Ok(())
    }

    fn steps(&self, words: &Building, key: &str, steps: &[DealStep]) -> Result<Vec<Step>, RuleError> {
        let step = |(index, step): (usize, &DealStep)| {
            if step.to == FOUNDATIONS {
                return Ok(Step { words: step.clone(), group: None, places: Vec::new() });
            }
            let key = format!("{key}.{index}");
            let group = self.named_group(&format!("{key}.to"), &step.to, &[RESERVE, FOUNDATIONS])?;
            let all = &self.groups[group].places;
            let named = |&pile: &usize| {
                let found = all.get(pile.wrapping_sub(1)).copied();
                found.ok_or_else(|| {
                    RuleError::new(&key, format!("there is no pile {pile} among {}", all.len()))
                })
            };
            let places: Vec<Place> =
                step.piles.as_ref().map_or(Ok(all.clone()), |piles| piles.iter().map(named).collect())?;
            RuleError::unless(!places.is_empty(), &key, "there is no pile to deal to")?;
            let face = match &*step.to {
                CELLS => Face::Up,
                RESERVE if words.has_reserve() && words.reserve == Reserve::Open => Face::Up,
                RESERVE if words.has_reserve() => Face::Down,
                _ => step.face,
            };
            Ok(Step { words: DealStep { face, ..step.clone() }, group: Some(group), places })
        };
        steps.iter().enumerate().map(step).collect()
    }

    fn faces(&self, index: usize) -> Faces {
        let (mut has_up, mut has_down, mut is_mixed) = (false, false, false);
        for steps in [&self.deal, &self.redeal.deal] {
            let mut have_up_cards = BTreeSet::<Place>::new();
            for Step { words, places, .. } in steps.iter().filter(|step| step.group == Some(index)) {
                let served = match words.cards {
                    _ if words.sink.is_some() => continue,
                    Cards::Each(0) => &[],
                    Cards::Stairs => &places[1..],
                    _ => &places[..],
                };
                if words.face == Face::Up {
                    has_up = true;
                    have_up_cards.extend(served);
                } else {
                    has_down = true;
                    is_mixed |= served.iter().any(|place| have_up_cards.contains(place));
                }
            }
        }
        let group = &self.groups[index];
        let gets_rounds = self.stock.deals == Deals::Columns && self.stock.to == index;
        let only_gives =
            group.zone == Zone::Reserve && group.takes_nothing() && group.refill.is_empty() && !gets_rounds;
        match (has_down, is_mixed) {
            (false, _) => Faces::Up,
            (true, true) => Faces::Mixed,
            _ if only_gives && !has_up => Faces::Down,
            _ => Faces::DownUnderUp,
        }
    }

    fn shorthand_bars(&self, words: &Building) -> Vec<Bar> {
        let bar = |from: &Places, to: &Places, onto, reason| Bar {
            from: from.clone(),
            to: to.clone(),
            onto,
            until: Until::Never,
            reason: Some(reason),
        };
        let mut bars = Vec::new();
        if let Some(cells) = self.group(Place::Cell(0)).map(|cells| Places::of(&cells.places)) {
            bars.push(bar(&cells, &cells, Onto::Any, "that card is already in a cell"));
        }
        if let (Centre::Reserve, all @ [top, left, centre, right, bottom]) =
            (words.tableau.centre, &self.groups[0].places[..])
        {
            let (all, centre, arms) =
                (Places::of(all), Places::of(&[*centre]), Places(vec![*top..=*left, *right..=*bottom]));
            let but_waste = Places(vec![Place::Tableau(0)..=Place::ReservePile(u8::MAX)]);
            let only_from_waste = "the centre takes one card, from the waste";
            bars.extend([
                bar(&but_waste, &centre, Onto::Any, only_from_waste),
                bar(&Places::of(&[Place::Waste]), &centre, Onto::Cards, only_from_waste),
                bar(&centre, &all, Onto::Cards, "the centre card goes only to a foundation or a space"),
                bar(&arms, &arms, Onto::Spaces, "a space is filled from the waste or the centre"),
            ]);
        }
        bars
    }

    fn bar(&self, key: &str, words: &BarWords) -> Result<Bar, RuleError> {
        let places = |side: &str, names: &[String]| -> Result<Places, RuleError> {
            let mut ranges = if names.is_empty() { vec![Places::ANYWHERE] } else { Vec::new() };
            for name in names {
                ranges.extend(self.named_places(&format!("{key}.{side}"), name)?);
            }
            Ok(Places(ranges))
        };
        let until = match words.until.as_deref() {
            None => Until::Never,
            Some(STOCK) => Until::StockOut,
            Some("redeal") => Until::Redeal,
            Some("base") => Until::Base,
            Some(name) => {
                Until::Empty(self.named_group(&format!("{key}.until"), name, &[STOCK, "redeal", "base"])?)
            }
        };
        let bar = Bar {
            from: places("from", &words.from)?,
            to: places("to", &words.to)?,
            onto: words.onto,
            until,
            reason: None,
        };
        let is_whole = words.to.is_empty() && words.onto == Onto::Any;
        let partly = "the stock is barred altogether or not at all, so leave out `to` and `onto`";
        RuleError::unless(is_whole || !bar.from.contains(Place::Stock), key, partly)?;
        let is_fixed = "the base is fixed, so nothing can wait for it: see `foundations.bases`";
        RuleError::unless(
            until != Until::Base || self.bases.are_shared(),
            &format!("{key}.until"),
            is_fixed,
        )?;
        Ok(bar)
    }

    fn named_places(&self, key: &str, name: &str) -> Result<Vec<RangeInclusive<Place>>, RuleError> {
        let foundations =
            || (0..=u8::MAX).take(self.foundations.len()).map(Place::Foundation).collect::<Vec<_>>();
        let (first, last) = name.split_once('-').unwrap_or((name, name));
        let places = match (name, first.parse::<Place>(), last.parse::<Place>()) {
            (WASTE, ..) => Places::of(&[Place::Waste]),
            (STOCK, ..) => Places::of(&[Place::Stock]),
            (FOUNDATIONS, ..) => Places::of(&foundations()),
            (_, Ok(first), Ok(last)) => {
                let exists = |place| self.group(place).is_some() || foundations().contains(&place);
                let is_range =
                    first <= last && std::mem::discriminant(&first) == std::mem::discriminant(&last);
                let cause = format_args!("`{name}` does not name piles of this game");
                RuleError::unless(is_range && exists(first) && exists(last), key, cause)?;
                Places::of(&[first, last])
            }
            _ => Places::of(&self.groups[self.named_group(key, name, &[FOUNDATIONS, WASTE, STOCK])?].places),
        };
        Ok(places.0)
    }
}

/// The tableau, the file's own groups, the cells, and the reserve if the deal makes one.
fn groups(words: &Building, pack: &Pack) -> Vec<Group> {
    let cells = PileWords::<false> {
        name: CELLS.into(),
        zone: Zone::Cells,
        piles: words.cells,
        spaces: Spaces::Any,
        limit: Some(1),
        ..PileWords::default()
    };
    let runs = if words.reserve == Reserve::Open { Runs::Pick } else { Runs::Single };
    let reserve = words.has_reserve().then(|| PileWords::<false> {
        name: RESERVE.into(),
        runs,
        ..PileWords::default()
    });
    let further = || words.groups.iter().chain([&cells]).chain(&reserve);
    let reserves: usize =
        further().filter(|group| group.zone == Zone::Reserve).map(|group| group.piles).sum();
    let mut numbered = [0; 3];
    let mut places = |zone: Zone, piles: usize| -> Vec<Place> {
        let place: fn(u8) -> Place = match zone {
            Zone::Tableau => Place::Tableau,
            Zone::Cells => Place::Cell,
            Zone::Reserve if reserves == 1 => |_| Place::Reserve,
            Zone::Reserve => Place::ReservePile,
        };
        let next = &mut numbered[zone as usize];
        *next += piles;
        (*next - piles..*next).map(|index| place(index as u8)).collect()
    };
    let mut groups = vec![group(&words.tableau, pack, places(Zone::Tableau, words.tableau.piles))];
    groups.extend(further().map(|words| group(words, pack, places(words.zone, words.piles))));
    groups
}

fn group<const IS_TABLEAU: bool>(words: &PileWords<IS_TABLEAU>, pack: &Pack, places: Vec<Place>) -> Group {
    let PileWords {
        zone,
        build,
        direction,
        step,
        wrap,
        equals,
        runs,
        spaces,
        base,
        limit,
        blind,
        closes,
        shape,
        ..
    } = *words;
    let step = step as i8;
    let steps: &[i8] = match direction {
        Direction::Down => &[-step],
        Direction::Up => &[step],
        Direction::Either | Direction::Chosen => &[-step, step],
    };
    let mut links: Vec<Link> = match build {
        Build::None => Vec::new(),
        Build::Free => vec![Link { suits: Build::Any, step: None }],
        suits => steps.iter().map(|&step| Link { suits, step: Some(step) }).collect(),
    };
    links.extend(equals.then_some(Link { suits: Build::Any, step: Some(0) }));
    let noun = match (&*words.name, shape) {
        (CELLS, _) => "cell".into(),
        ("", _) if limit == Some(1) => "place".into(),
        ("", Shape::Row) => "column".into(),
        ("", Shape::Fans) => "fan".into(),
        ("", Shape::Wings) => "row".into(),
        ("", Shape::Cross | Shape::Grid | Shape::Ring) => "pile".into(),
        (name, _) => name.replace('-', " "),
    };
    Group {
        name: if words.name.is_empty() { TABLEAU.into() } else { words.name.clone() },
        noun,
        zone,
        places,
        shape,
        links,
        wrap,
        keeps_direction: direction == Direction::Chosen,
        base: base.map(|base| base.rank(pack)),
        spaces,
        limit,
        runs,
        refill: Vec::new(),
        blind,
        closes,
        faces: Faces::Up,
    }
}

fn foundations(words: &Building, pack: &Pack, set: usize, own: &FoundationWords) -> Vec<Foundation> {
    let (count, all) = (own.count(pack), &words.foundations);
    let listed: Vec<u8> = own.ranks.iter().map(|rank| rank.rank(pack)).collect();
    let capacity = own.cards.unwrap_or(match own.take {
        Take::Suits => pack.ranks.into(),
        Take::Cards if !listed.is_empty() => listed.len(),
        Take::Cards if !words.more_foundations.is_empty() => pack.ranks.into(),
        Take::Cards | Take::Ranks => pack.size() / count.max(1),
    });
    let usual_start =
        listed.first().copied().unwrap_or(if own.order == Order::Down { pack.ranks } else { ACE });
    let ladder = match own.order {
        _ if !listed.is_empty() => Ladder::Listed(listed),
        Order::Up => Ladder::Step(own.step as i8),
        Order::Down => Ladder::Step(-(own.step as i8)),
        Order::Chosen => Ladder::Chosen(own.step as i8),
        Order::Osmosis => Ladder::Osmosis,
    };
    let foundation = |index: usize| {
        let named = own.starts.get(index % own.starts.len().max(1));
        let rank = named.map_or(usual_start, |named| named.rank(pack));
        let suit = named.and_then(|named| named.suit(pack)).unwrap_or(pack.suit_of(index));
        let has_suit = own.build != SuitRule::Any && own.take == Take::Cards && ladder != Ladder::Osmosis;
        let start = match own.bases {
            Bases::Found | Bases::Dealt => Start::Rank(rank),
            Bases::FirstCard | Bases::Beak | Bases::Chosen => Start::Shared,
            Bases::Own => Start::Own,
        };
        Foundation {
            set,
            take: own.take,
            build: own.build,
            suit: has_suit.then_some(suit),
            start,
            dealt: (own.bases == Bases::Dealt).then(|| Card::new(rank, suit)),
            ladder: ladder.clone(),
            capacity,
            discard: own.discard,
            worry_back: (own.worry_back || all.worry_back) && own.take == Take::Cards,
            transfer: (own.transfer || all.transfer) && own.take == Take::Cards,
            keeps_first: own.keeps_first.unwrap_or(!matches!(start, Start::Rank(_))),
            closes: own.closes,
            shape: own.shape,
        }
    };
    (0..count).map(foundation).collect()
}
