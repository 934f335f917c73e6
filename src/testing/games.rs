//! Random games: house rules, short packs, and rules that a user might invent.

use serde_json::{Value, json};

use super::dice::{FLAG, vary};
use super::{Dice, groups};
use crate::cards::Pack;
use crate::rules::building::{
    self, Bases, Build, Building, Deals, Discard, Draws, Reserve, Runs, Spaces, Take,
};
use crate::rules::chaining::Spread;
use crate::rules::discarding;
use crate::rules::folding::Direction;
use crate::rules::gaps::{Aces, NewGaps};
use crate::rules::pairing::{self, CloseUp, Form, Likeness, Neighbours, Pairing, Refill, StockTop, Win};
use crate::rules::{Face, Family, Game, Passes, Rules};

/// The game with about half of its house rules chosen at random.
pub(crate) fn house_ruled(game: &Game, dice: &mut Dice) -> Game {
    let mut choose = |values: &[String]| dice.one_in(2).then(|| dice.pick(values));
    let choices = game.house_rules().iter().filter_map(|rule| Some((&rule.name, choose(&rule.values)?)));
    game.with_rules(choices).unwrap()
}

/// The same rules with fewer ranks and fewer piles.
pub(crate) fn shortened(game: &Game, dice: &mut Dice) -> Game {
    derived(game, dice, |_, _| {})
}

/// A short pack under rules of which a few words are changed.
pub(crate) fn invented(game: &Game, dice: &mut Dice) -> Game {
    let has_groups = game.rules().model().is_some() && game.rules().plain().is_none();
    derived(game, dice, if has_groups { change_old_and_new_words } else { change_words })
}

fn derived(game: &Game, dice: &mut Dice, change: fn(&mut Rules, &mut Dice)) -> Game {
    let attempt = |_| {
        let mut rules = game.rules().clone();
        change(&mut rules, dice);
        shrink(&mut rules, dice);
        let is_plain = game.rules().plain().is_some();
        if let (Family::Building(building), false) = (&mut rules.family, is_plain) {
            groups::shrink(building.words_mut(), dice);
        }
        let mut definition = json!(rules);
        definition["title"] = "Short".into();
        if let (Family::Building(building), true) = (&rules.family, is_plain) {
            definition["deal"] = short_deal(building, rules.pack.size(), dice);
        }
        Game::from_definition(definition).ok()
    };
    // Rules that name high cards suit no short pack.
    (0..1000).find_map(attempt).unwrap_or_else(|| game.clone())
}

fn shrink(Rules { family, pack, .. }: &mut Rules, dice: &mut Dice) {
    let most_ranks = match family {
        Family::Building(_) | Family::Storing(_) | Family::Discarding(_) => 6,
        Family::Gaps(_) => 5,
        _ => 9,
    };
    let whole = *pack;
    pack.ranks = dice.within(3..=(most_ranks / pack.decks).max(3)) as u8;
    match family {
        Family::Building(rules) => {
            let rules = rules.words_mut();
            rules.cells = dice.within(0..=rules.cells.min(2));
            if rules.tableau.shape != building::Shape::Cross {
                rules.tableau.piles = dice.within(2..=5);
            }
        }
        Family::Chaining(rules) if rules.holes > 1 || rules.starts_empty(&whole) => {
            rules.width = dice.pick(&[2, 4, pack.ranks.into()]);
            rules.depth = pack.size() / rules.width;
            rules.holes = rules.holes.min(dice.within(2..=3));
        }
        Family::Chaining(rules) => (rules.width, rules.depth) = (dice.within(1..=6), dice.within(2..=4)),
        Family::Pairing(rules) => shrink_pairing(rules, &whole, pack, dice),
        Family::Folding(_) => pack.cards = Some(dice.within(2..=12)),
        Family::Storing(rules) => rules.piles = dice.within(1..=4),
        Family::Grid(rules) => rules.width = dice.within(1..=4),
        Family::Discarding(rules) => rules.piles = dice.within(2..=5),
        Family::Clock(_) | Family::Gaps(_) => {}
    }
}

/// The ranks that make no total keep their distance from the highest.
fn shrink_pairing(rules: &mut Pairing, whole: &Pack, pack: &Pack, dice: &mut Dice) {
    let lowered = |rank: u8| (rank + pack.ranks).saturating_sub(whole.ranks);
    rules.total = rules.total.map(lowered);
    rules.also.iter_mut().for_each(|pair| *pair = pair.map(lowered));
    rules.reserves = rules.reserves.min(dice.within(1..=3));
    match rules.shape {
        Form::Pyramid | Form::Triangle => rules.rows = dice.within(2..=5),
        Form::Grid => (rules.rows, rules.width) = (dice.within(1..=3), dice.within(2..=4)),
        Form::Columns => {
            rules.columns = vec![1; dice.within(3..=8)];
            for _ in rules.columns.len() + 2 * rules.reserves..pack.size() {
                let column = dice.below(rules.columns.len());
                rules.columns[column] += 1;
            }
        }
    }
}

/// A deal with the same kinds of step as the game's own.
fn short_deal(rules: &Building, cards: usize, dice: &mut Dice) -> Value {
    let mut steps = Vec::new();
    if rules.has_reserve() {
        steps.push(json!({ "to": "reserve", "cards": dice.within(1..=cards / 4) }));
    }
    if rules.deal.iter().any(|step| step.to == "tableau" && step.face == Face::Down) {
        steps.push(json!({ "cards": dice.pick(&[json!(1), json!(2), json!("stairs")]), "face": "down" }));
    }
    steps.push(match rules.stock.deals {
        Deals::None => json!({ "cards": "rest" }),
        Deals::Waste | Deals::Columns => json!({ "cards": dice.within(1..=3) }),
    });
    steps.into()
}

const PASSES: &[Passes] = &[Passes::Limited(1), Passes::Limited(2), Passes::Limited(20), Passes::Unlimited];

fn change_old_and_new_words(rules: &mut Rules, dice: &mut Dice) {
    if dice.one_in(2) {
        change_words(rules, dice);
    }
    groups::change_words(rules, dice);
}

fn change_words(Rules { family, pack, .. }: &mut Rules, dice: &mut Dice) {
    vary(&mut pack.decks, &[1, 2, 2, 3], dice);
    vary(&mut pack.suits, &[1, 2, 4], dice);
    match family {
        Family::Building(rules) => change_building_words(rules.words_mut(), dice),
        Family::Chaining(rules) => {
            vary(&mut rules.shape, &[Spread::Columns, Spread::Peaks], dice);
            vary(&mut rules.covered, &[Face::Up, Face::Down], dice);
            vary(&mut rules.wrap, FLAG, dice);
            vary(&mut rules.queens_on_kings, FLAG, dice);
            vary(&mut rules.holes, &[1, 3], dice);
        }
        Family::Pairing(rules) => change_pairing_words(rules, dice),
        Family::Folding(rules) => {
            vary(&mut rules.jumps, &[vec![1], vec![2, 1], vec![2, 3], vec![1, 2, 3, 5]], dice);
            vary(&mut rules.direction, &[Direction::Right, Direction::Both], dice);
        }
        Family::Gaps(rules) => {
            vary(&mut rules.aces, &[Aces::Removed, Aces::Moved, Aces::First], dice);
            vary(&mut rules.new_gaps, &[NewGaps::AfterRuns, NewGaps::Random], dice);
        }
        Family::Discarding(rules) => {
            vary(&mut rules.spaces, &[discarding::Spaces::Aces, discarding::Spaces::Heap], dice);
        }
        Family::Grid(rules) => vary(&mut rules.grace, &[2, 3], dice),
        Family::Storing(_) | Family::Clock(_) => {}
    }
}

fn change_pairing_words(rules: &mut Pairing, dice: &mut Dice) {
    vary(&mut rules.likeness, &[Likeness::Total, Likeness::Rank, Likeness::Suit], dice);
    vary(&mut rules.total, &[None, Some(11), Some(12), Some(14), Some(15)], dice);
    vary(&mut rules.also, &[Vec::new(), vec![[13, 13]], vec![[12, 13]]], dice);
    vary(&mut rules.alone, FLAG, dice);
    vary(&mut rules.win, &[Win::Pyramid, Win::All], dice);
    if rules.shape == Form::Grid {
        vary(&mut rules.neighbours, &[Neighbours::Any, Neighbours::Touching, Neighbours::InLine], dice);
        vary(&mut rules.refill, &[Refill::Auto, Refill::Manual], dice);
        return vary(&mut rules.close_up, &[CloseUp::Never, CloseUp::Always, CloseUp::AtEnd], dice);
    }
    vary(&mut rules.covered, &[Face::Up, Face::Down], dice);
    vary(&mut rules.reserves, &[0, 1, 3], dice);
    if rules.shape == Form::Columns {
        return vary(&mut rules.spread, &[pairing::Spread::Ranks, pairing::Spread::Triples], dice);
    }
    vary(&mut rules.shape, &[Form::Pyramid, Form::Triangle], dice);
    vary(&mut rules.pyramids, &[2, 3], dice);
    vary(&mut rules.draw, &[1, 2, 3], dice);
    vary(&mut rules.passes, PASSES, dice);
    vary(&mut rules.stock_top, &[StockTop::Open, StockTop::Closed], dice);
}

fn change_building_words(rules: &mut Building, dice: &mut Dice) {
    let Building { tableau, foundations, stock, .. } = rules;
    vary(&mut tableau.build, &[Build::Alternate, Build::Suit, Build::Colour, Build::Any], dice);
    vary(&mut tableau.wrap, FLAG, dice);
    vary(
        &mut tableau.runs,
        &[Runs::Single, Runs::Any, Runs::Whole, Runs::Suit, Runs::Supermove, Runs::Heap],
        dice,
    );
    vary(&mut tableau.spaces, &[Spaces::Any, Spaces::Kings, Spaces::None], dice);
    vary(&mut foundations.piles, &[None, Some(4)], dice);
    vary(&mut foundations.bases, &[Bases::Found, Bases::Dealt, Bases::FirstCard, Bases::Beak], dice);
    vary(&mut foundations.take, &[Take::Cards, Take::Suits], dice);
    vary(&mut foundations.discard, &[Discard::Auto, Discard::Manual], dice);
    vary(&mut foundations.worry_back, FLAG, dice);
    vary(&mut stock.deals, &[Deals::None, Deals::Waste, Deals::Columns], dice);
    vary(&mut stock.draw, &[1, 2, 3, 4].map(Draws::always), dice);
    vary(&mut stock.passes, PASSES, dice);
    vary(&mut stock.deal_on_empty, FLAG, dice);
    vary(&mut rules.cells, &[0, 1, 2], dice);
    vary(&mut rules.reserve, &[Reserve::Open, Reserve::Stacked, Reserve::Filling], dice);
    let (down, reserve) = (json!([{ "face": "down" }]), json!([{ "to": "reserve" }]));
    let deals = [down, reserve].map(|deal| serde_json::from_value(deal).unwrap());
    vary(&mut rules.deal, &deals, dice);
}
