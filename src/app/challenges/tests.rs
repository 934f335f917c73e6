use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::results::Line;
use super::{Charter, Effort, Letter};
use crate::app::matches::deal_for_a_link;
use crate::rules::Game;
use crate::table::{Event, Play};

const ACTIONS: usize = 60;

/// A game as a seat that may undo would leave it.
fn play_at_random(mut play: Play, random: &mut ChaCha8Rng) -> Play {
    let mut clock_ms = 0;
    for _ in 0..ACTIONS {
        clock_ms += random.random_range(0..9000);
        let event = match (play.position().legal_moves().choose(random), random.random_range(0..60)) {
            (None, _) => return play,
            (_, 0) => Event::Restart,
            (_, 1..5) if play.can_undo() => Event::Undo,
            (Some(&chosen), _) => Event::Moves(vec![chosen]),
        };
        play.apply(&event, clock_ms).unwrap();
    }
    play.apply(&Event::GiveUp, clock_ms + 12_000).unwrap();
    play
}

#[test]
fn every_game_comes_through_a_link_as_it_was_played() {
    let random = &mut ChaCha8Rng::seed_from_u64(16);
    let timed = Game::builtin("klondike").unwrap().with_rules([("timed", "yes")]).unwrap();
    let invented = Game::from_toml("title = \"Mine\"\nparent = \"golf\"\nwrap = true").unwrap();
    for game in crate::testing::varied_games().chain([timed.clone(), timed.clone(), timed, invented]) {
        let deals = vec![deal_for_a_link(random)];
        let charter =
            Charter { mark: "m".into(), title: "Cup".into(), game, deals, winnable: false, undo: true };
        let read = Letter::read(&Letter::new(&charter, Vec::new()).unwrap().to_link().unwrap()).unwrap();
        let there = read.charter().unwrap();
        assert!(there == charter, "{}", charter.game.name());

        let play = play_at_random(Play::new(charter.opening(charter.deals[0]).unwrap()), random);
        let line = Line::of(&play, &mut Effort::default()).unwrap();
        let replayed = line.replay(there.opening(there.deals[0]).unwrap(), &mut Effort::default());
        let replayed =
            replayed.unwrap_or_else(|failure| panic!("{}: {}", charter.game.name(), failure.error));
        let Event::Brought { moves, .. } = &replayed.events[0] else { panic!("the moves come first") };
        assert!(play.counted_line().iter().map(|timed| &timed.played).eq(moves), "{}", charter.game.name());
        assert_eq!(replayed.summary, play.summary(), "{}", charter.game.name());
    }
}
