use super::Layout;
use super::arrangement::{Arrangement, Fan, Slot};
use crate::rules::{Game, Place};
use crate::table::view::{Board, Zone, tests::random_play};

fn layout(game: &Game) -> Layout {
    Layout::of(&game.deal("3".parse().unwrap()))
}

/// Every built-in game, many under each of their house rules, and some that stretch the limits.
fn games() -> Vec<Game> {
    let mut games = Vec::new();
    for game in crate::testing::varied_games() {
        for rule in game.house_rules() {
            let others = rule.values.iter().filter(|&value| *value != rule.default);
            games.extend(others.filter_map(|value| game.with_rules([(&rule.name, value)]).ok()));
        }
    }
    games.extend(Game::builtins());
    let invented = [
        "parent = 'freecell'\ncells = 30\npack.decks = 4\ntableau.piles = 60",
        "parent = 'freecell'\ncells = 0\ntableau.piles = 1",
        "parent = 'florentine'\ncells = 2\npack.decks = 2",
        "parent = 'accordion'\npack.decks = 4",
        "parent = 'clock'\npack.ranks = 3",
        "parent = 'clock'\npack.ranks = 7",
        "parent = 'pyramid'\npyramids = 2\nrows = 3",
        "parent = 'labyrinth'\nwidth = 2",
        "parent = 'colorado'\npack.decks = 4\npiles = 100",
    ];
    games.extend(invented.map(|words| Game::from_toml(&format!("title = 'Invented'\n{words}")).unwrap()));
    games
}

fn slot(arrangement: &Arrangement, pile: Place) -> &Slot {
    arrangement.slots.iter().find(|slot| slot.pile == pile).unwrap()
}

#[test]
fn every_pile_of_a_game_has_a_place_in_every_arrangement() {
    for game in games() {
        let layout = layout(&game);
        for position in random_play(&game, 60).iter().step_by(12) {
            let board = serde_json::to_value(Board::of(position)).unwrap();
            for pile in board["piles"].as_array().unwrap() {
                let place: Place = pile["id"].as_str().unwrap().parse().unwrap();
                for arrangement in &layout.arrangements {
                    let slots = arrangement.slots.iter().filter(|slot| slot.pile == place);
                    assert_eq!(slots.count(), 1, "{place} in {}", game.to_toml());
                }
            }
        }
    }
}

#[test]
fn piles_stay_on_the_table_and_cover_only_their_own_kind() {
    const SLACK: f32 = 0.03;
    for game in games() {
        for arrangement in layout(&game).arrangements {
            let corner = |slot: &Slot| match slot.fan {
                Fan::Squared => (slot.x + 1.0, slot.y + 1.0),
                Fan::Down { reach } => {
                    (slot.x + 1.0, reach.map_or(arrangement.height, |reach| slot.y + 1.0 + reach))
                }
                Fan::Across { reach, rows, .. } => (slot.x + 1.0 + reach, slot.y + rows as f32),
            };
            for one in &arrangement.slots {
                let (right, bottom) = corner(one);
                let is_inside = right <= arrangement.width + SLACK && bottom <= arrangement.height + SLACK;
                assert!(is_inside && one.x >= 0.0 && one.y >= 0.0, "{} in {}", one.pile, game.to_toml());
                let may_touch = |other: &Slot| {
                    let is_shingled =
                        one.zone == other.zone && (one.fan == Fan::Squared || game.name() == "clock");
                    let is_absent = |slot: &Slot| slot.zone == Zone::Stock && !slot.outlined;
                    other.pile == one.pile || is_shingled || is_absent(one) || is_absent(other)
                };
                for other in arrangement.slots.iter().filter(|other| !may_touch(other)) {
                    let (other_right, other_bottom) = corner(other);
                    let across = right.min(other_right) - one.x.max(other.x);
                    let down = bottom.min(other_bottom) - one.y.max(other.y);
                    assert!(
                        across < SLACK || down < SLACK,
                        "{} on {} in {}",
                        one.pile,
                        other.pile,
                        game.to_toml()
                    );
                }
            }
        }
    }
}

#[test]
fn klondike_has_its_stock_at_the_top_left_and_its_foundations_at_the_top_right() {
    let traditional = &layout(&Game::builtin("klondike").unwrap()).arrangements[0];
    let top_row = [Place::Stock, Place::Waste, Place::Foundation(0), Place::Foundation(3)];
    let points = top_row.map(|pile| (slot(traditional, pile).x, slot(traditional, pile).y));
    assert_eq!(points, [(0.0, 0.0), (1.0, 0.0), (3.0, 0.0), (6.0, 0.0)]);
    assert_eq!(traditional.width, 7.0);
}

#[test]
fn the_clock_has_queens_at_twelve_and_kings_in_the_centre() {
    let dial = &layout(&Game::builtin("clock").unwrap()).arrangements[0];
    let [three, six, queen, king] = [2, 5, 11, 12].map(|pile| slot(dial, Place::Tableau(pile)));
    assert!(queen.y < king.y && king.y < six.y && king.x < three.x);
    assert!((queen.x - king.x).abs() < 0.01 && (three.y - king.y).abs() < 0.01);
}
