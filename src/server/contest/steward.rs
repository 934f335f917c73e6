//! The slow work that a match needs done in the background: finding winnable deals, and the adviser's games.
//!
//! Each chore follows from what the database lacks, so after a restart the work goes on where it stopped.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{Contest, Phase};
use crate::coach::{Adviser, play_out};
use crate::rules::{Game, Move, Position};
use crate::server::desk::Desk;
use crate::server::error::{Code, Result, internal};
use crate::server::{App, limits, locked, secure_random};
use crate::solver::{Limits, Solver, Verdict};
use crate::store::{MatchId, Origin, Owner, PlayerId, SeatId};
use crate::table::{Event, Play};

/// A deal that takes more search than this is passed over for another.
const NODES_A_DEAL: u64 = 300_000;
/// How long one turn in the solver's queue lasts, and how many of them one deal is worth.
const TURN: Duration = Duration::from_secs(1);
const TURNS_A_DEAL: u32 = 30;

/// The adviser's clock runs at a person's pace, or it would win every tie.
const ADVISER_MS_A_MOVE: i64 = 1500;

/// The matches that are being tended.
#[derive(Default)]
pub(in crate::server) struct Steward(Mutex<HashSet<MatchId>>);

enum Chore {
    FindDeal(Game),
    Advise { seat: SeatId, start: Box<Position> },
}

impl App {
    /// Sees to whatever a match is waiting for.
    pub(in crate::server) fn tend(&self, id: MatchId) {
        if !locked(&self.steward.0).insert(id) {
            return;
        }
        let app = self.clone();
        tokio::spawn(async move {
            while let Err(failure) = app.do_chores(id).await {
                if !matches!(failure.code, Code::TooMany | Code::NotSaved) {
                    locked(&app.steward.0).remove(&id);
                    return;
                }
                tokio::time::sleep(TURN).await;
            }
        });
    }

    pub(in crate::server) async fn tend_open_matches(&self) -> Result<()> {
        let matches = self.transact(|desk| Ok(desk.store.matches_of(PlayerId::HOST)?)).await?;
        matches.iter().filter(|row| !row.over).for_each(|row| self.tend(row.id));
        Ok(())
    }

    async fn do_chores(&self, id: MatchId) -> Result<()> {
        let mut fruitless_turns = 0;
        while let Some(chore) = self.next_chore(id).await? {
            match chore {
                Chore::FindDeal(game) => {
                    let found = self.lanes.slow.run(move |solver, _| winnable_deal(&game, solver)).await?;
                    fruitless_turns = if found.is_some() { 0 } else { fruitless_turns + 1 };
                    self.transact(move |desk| match (Contest::find(desk, id)?, found) {
                        (mut contest, Some(deal)) => contest.add_deal(desk, &deal),
                        (mut contest, None) if fruitless_turns == TURNS_A_DEAL => contest.call_off(desk),
                        (_, None) => Ok(()),
                    })
                    .await?;
                }
                Chore::Advise { seat, start } => {
                    let opening = Position::clone(&start);
                    let game = self.lanes.slow.run(|_, _| play_out(&mut Adviser::new(), opening)).await?;
                    let moves = game.map_err(internal)?.moves;
                    self.transact(move |desk| record_advisers_game(desk, seat, *start, moves)).await?;
                }
            }
        }
        Ok(())
    }

    async fn next_chore(&self, id: MatchId) -> Result<Option<Chore>> {
        let app = self.clone();
        self.transact(move |desk| {
            let chore = Contest::find(desk, id)?.chore(desk)?;
            // Within the transaction, so that no change can fall between finding no chore and stopping.
            if chore.is_none() {
                locked(&app.steward.0).remove(&id);
            }
            Ok(chore)
        })
        .await
    }
}

impl Contest {
    pub(in crate::server) fn needs_tending(&self, desk: &Desk) -> Result<bool> {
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

    fn call_off(&mut self, desk: &Desk) -> Result<()> {
        let reason = "The solver found no deal that can be won under these rules. Allow any deal, or change the rules.";
        self.row.trouble = Some(reason.into());
        self.end(desk)
    }
}

/// Shuffles and solves for one turn, or to the end of the deal in hand.
fn winnable_deal(game: &Game, solver: &mut Solver) -> Option<Position> {
    let (started, mut rng) = (Instant::now(), secure_random());
    let limits = Limits { nodes: Some(NODES_A_DEAL), memory: limits::SEARCH_BYTES };
    let deals = std::iter::repeat_with(|| game.deal_with(&mut rng));
    deals
        .take_while(|_| started.elapsed() < TURN)
        .find(|deal| solver.solve(deal, limits).verdict == Verdict::Winnable)
}

fn record_advisers_game(desk: &Desk, seat: SeatId, start: Position, moves: Vec<Move>) -> Result<()> {
    // The host may have removed the seat, or ended the match, meanwhile.
    let Some(seat) = desk.store.find_seat(seat)? else { return Ok(()) };
    let mut contest = Contest::find(desk, seat.contest)?;
    if contest.row.over {
        return Ok(());
    }
    let mut play = Play::new(start);
    let id = desk.store.add_play(&Origin::new(Owner::Seat(seat.id), None, desk.now), &play)?;
    let clock_ms = moves.len() as i64 * ADVISER_MS_A_MOVE;
    let seconds = (1..=moves.len() as i64).map(|made| (made * ADVISER_MS_A_MOVE / 1000) as u32).collect();
    for event in [Event::Brought { moves, seconds, undos: 0, hints: 0 }, Event::GiveUp] {
        play.apply(&event, clock_ms)?;
        desk.store.append(id, &event, clock_ms, play.summary())?;
    }
    contest.finish_if_last_deal(desk, seat.id)
}
