//! The slow work that a match needs done in the background: finding winnable deals, and the adviser's games.
//!
//! Each chore follows from what the database lacks, so after a restart the work goes on where it stopped.

use rand::{Rng, RngExt};

use super::lifecycle::{Match, Phase};
use crate::app::base::{Code, Desk, Failure, Result, internal, locked};
use crate::app::context::App;
use crate::app::jobs::{Task, WinnableDeal, recipient};
use crate::cards::DealNumber;
use crate::formats::{Record, Start};
use crate::rules::{Game, Move, Position};
use crate::store::{MatchId, PlayerId, SeatId};

/// Stores what a chore gave.
type Storing = Box<dyn FnOnce(&Desk) -> Result<()> + Send>;

enum Chore {
    FindDeal(Game),
    /// For a challenge, whose links name its deals.
    FindNumberedDeal(Game),
    Advise {
        seat: SeatId,
        start: Box<Position>,
    },
}

/// Short enough for a link, and too many to come round again.
pub(crate) fn deal_for_a_link(random: &mut impl Rng) -> DealNumber {
    DealNumber::new(random.random_range(1 << 30..1 << 33))
        .expect("every number of up to twenty digits is a deal")
}

pub(crate) fn resume_open_matches(app: &App) -> Result<()> {
    let open = app.transact(|desk| {
        let mut open = Vec::new();
        for row in desk.store.matches_of(PlayerId::HOST)? {
            let mut stored = Match::settle(desk, row)?;
            stored.hold_adviser_to_the_limit(desk)?;
            open.extend((!stored.row.over).then_some(stored.row.id));
        }
        Ok(open)
    })?;
    open.into_iter().for_each(|id| tend(app, id));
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
        Ok(Some(Chore::FindNumberedDeal(game))) => app.platform.start(
            Task::WinnableDeal(Record::new(game, Start::Deal(deal_for_a_link(&mut app.random()))), None)
                .in_background(),
            recipient(move |found| {
                go_on(
                    &shared,
                    id,
                    Box::new(move |desk| Match::find(desk, id)?.take_numbered_deal(desk, found)),
                )
            }),
        ),
        Ok(Some(Chore::Advise { seat, start })) => app.platform.start(
            Task::PlayOut(Record::at(&start)).in_background(),
            recipient(move |moves| {
                go_on(&shared, id, Box::new(move |desk| record_advisers_game(desk, seat, moves?)))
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
            Phase::Preparing if self.is_challenge() => {
                Ok(Some(Chore::FindNumberedDeal(desk.store.game_of_match(&self.row)?)))
            }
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

    fn take_numbered_deal(&mut self, desk: &Desk, found: Result<WinnableDeal>) -> Result<()> {
        let number = match found {
            Err(Failure { code: Code::Refused, .. }) => None,
            found => Some(found?.deal.parse().map_err(internal)?),
        };
        let game = desk.store.game_of_match(&self.row)?;
        self.take_deal(desk, number.map(|number| Record::new(game, Start::Deal(number))))
    }

    /// Adds the deal that was found, or calls the match off for want of one.
    fn take_deal(&mut self, desk: &Desk, found: Option<Record>) -> Result<()> {
        if let Some(deal) = found {
            return self.add_deal(desk, &deal.opening().map_err(internal)?, deal.start.deal());
        }
        let reason = "The solver found no deal that can be won under these rules. Allow any deal, or change the rules.";
        self.row.trouble = Some(reason.into());
        self.end(desk, None)
    }
}

fn record_advisers_game(desk: &Desk, seat: SeatId, moves: Vec<Move>) -> Result<()> {
    // The host may have removed the seat, or ended the match, meanwhile.
    let Some(seat) = desk.store.find_seat(seat)? else { return Ok(()) };
    let mut joined = Match::find(desk, seat.match_id)?;
    if joined.row.over { Ok(()) } else { joined.add_advisers_game(desk, seat.id, moves).map(drop) }
}
