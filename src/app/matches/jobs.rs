//! The slow work that a match needs done in the background: finding winnable deals, and the adviser's games.
//!
//! Each chore follows from what the database lacks, so after a restart the work goes on where it stopped.

use super::lifecycle::{Match, Phase};
use crate::app::base::{Desk, Result, internal, locked};
use crate::app::context::App;
use crate::app::jobs::{Task, recipient};
use crate::cards::DealNumber;
use crate::formats::{Record, Start};
use crate::rules::{Game, Move, Position};
use crate::store::{MatchId, Owner, PlayerId, SeatId};
use crate::table::{Event, Play};

/// The adviser's clock runs at a person's pace, or it would win every tie.
const ADVISER_MS_A_MOVE: i64 = 1500;

/// Stores what a chore gave.
type Storing = Box<dyn FnOnce(&Desk) -> Result<()> + Send>;

enum Chore {
    FindDeal(Game),
    Advise { seat: SeatId, start: Box<Position> },
}

pub(crate) fn resume_open_matches(app: &App) -> Result<()> {
    let matches = app.transact(|desk| Ok(desk.store.matches_of(PlayerId::HOST)?))?;
    matches.iter().filter(|row| !row.over).for_each(|row| tend(app, row.id));
    Ok(())
}

/// Sees to whatever a match is waiting for. After a failure, the next look at the match tries again.
pub(crate) fn tend(app: &App, id: MatchId) {
    if locked(&app.busy_matches).insert(id) {
        go_on(app, id, Box::new(|_| Ok(())));
    }
}

/// Stores what the last chore gave, and starts the next.
fn go_on(app: &App, id: MatchId, store: Storing) {
    let shared = app.clone();
    let chore = app.transact(move |desk| {
        store(desk)?;
        let chore = Match::find(desk, id)?.chore(desk)?;
        // Within the transaction, so that no change can fall between finding no chore and stopping.
        if chore.is_none() {
            locked(&shared.busy_matches).remove(&id);
        }
        Ok(chore)
    });
    let shared = app.clone();
    match chore {
        Ok(None) => {}
        Ok(Some(Chore::FindDeal(game))) => app.platform.start(
            Task::SecretDeal(Record::new(game, Start::Deal(DealNumber::FIRST)), app.platform.seed())
                .in_background(),
            recipient(move |found| {
                go_on(&shared, id, Box::new(move |desk| Match::find(desk, id)?.take_deal(desk, found?)))
            }),
        ),
        Ok(Some(Chore::Advise { seat, start })) => app.platform.start(
            Task::PlayOut(Record::at(&start)).in_background(),
            recipient(move |moves| {
                go_on(&shared, id, Box::new(move |desk| record_advisers_game(desk, seat, *start, moves?)))
            }),
        ),
        Err(_) => _ = locked(&app.busy_matches).remove(&id),
    }
}

impl Match {
    pub(crate) fn needs_tending(&self, desk: &Desk) -> Result<bool> {
        Ok(self.chore(desk)?.is_some())
    }

    fn chore(&self, desk: &Desk) -> Result<Option<Chore>> {
        match self.phase() {
            Phase::Preparing => Ok(Some(Chore::FindDeal(desk.store.game_of_match(&self.row)?))),
            Phase::Lobby | Phase::Over => Ok(None),
            Phase::Countdown | Phase::Live => {
                let seats = desk.store.seats(self.row.id)?;
                let Some(seat) = seats.iter().find(|seat| seat.player.is_none() && !seat.finished) else {
                    return Ok(None);
                };
                Ok(Some(Chore::Advise {
                    seat: seat.id,
                    start: self.opening(desk, desk.store.deals_begun(seat.id)?)?.into(),
                }))
            }
        }
    }

    /// Adds the deal that was found, or calls the match off for want of one.
    fn take_deal(&mut self, desk: &Desk, found: Option<Record>) -> Result<()> {
        if let Some(deal) = found {
            return self.add_deal(desk, &deal.opening().map_err(internal)?);
        }
        let reason = "The solver found no deal that can be won under these rules. Allow any deal, or change the rules.";
        self.row.trouble = Some(reason.into());
        self.end(desk)
    }
}

fn record_advisers_game(desk: &Desk, seat: SeatId, start: Position, moves: Vec<Move>) -> Result<()> {
    // The host may have removed the seat, or ended the match, meanwhile.
    let Some(seat) = desk.store.find_seat(seat)? else { return Ok(()) };
    let mut joined = Match::find(desk, seat.match_id)?;
    if joined.row.over {
        return Ok(());
    }
    let mut play = Play::new(start);
    let id = desk.store.add_play(&desk.origin(Owner::Seat(seat.id), None), &play)?;
    let clock_ms = moves.len() as i64 * ADVISER_MS_A_MOVE;
    let seconds = (1..=moves.len() as i64).map(|made| (made * ADVISER_MS_A_MOVE / 1000) as u32).collect();
    for event in [Event::Brought { moves, seconds, undos: 0, hints: 0 }, Event::GiveUp] {
        play.apply(&event, clock_ms)?;
        desk.store.append(id, &event, clock_ms, play.summary())?;
    }
    joined.finish_if_last_deal(desk, seat.id)
}
