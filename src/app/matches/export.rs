//! A match as files: its standings for a spreadsheet, and its games as records.

use serde::Serialize;

use super::standings::Standing;
use crate::app::base::{Result, internal};
use crate::app::context::App;
use crate::formats::Record;
use crate::store::MatchId;
use crate::table::Summary;

/// With a byte-order mark, without which spreadsheets misread names.
pub(crate) fn csv(standings: &[Standing], rounds: u32) -> Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    let totals = ["rank", "name", "score", "won", "seconds", "undos"].map(String::from);
    sheet
        .write_record(totals.into_iter().chain((1..=rounds).map(|round| format!("deal {round}"))))
        .map_err(internal)?;
    for Standing { rank, name, score, won, seconds, undos, deals, .. } in standings {
        // A spreadsheet would run a cell that begins like a formula.
        let name = if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.clone() };
        let score = (!deals.is_empty()).then_some(score);
        let scores: Vec<_> =
            (0..rounds as usize).map(|round| deals.get(round).map(|deal| deal.summary.score)).collect();
        sheet.serialize((rank, name, score, won, seconds, undos, scores)).map_err(internal)?;
    }
    sheet.into_inner().map_err(internal)
}

/// A record with one more key, which other readers ignore.
#[derive(Serialize)]
struct Exported {
    #[serde(flatten)]
    record: Record,
    #[serde(rename = "match")]
    part: Part,
}

/// A game's part in its match.
#[derive(Serialize)]
struct Part {
    id: MatchId,
    name: String,
    rank: usize,
    /// From 1.
    round: usize,
    #[serde(flatten)]
    summary: Summary,
}

/// A line for each game, read from the database as it is wanted.
pub(crate) fn games(
    app: App,
    id: MatchId,
    standings: Vec<Standing>,
) -> impl Iterator<Item = Result<Vec<u8>>> {
    let parts = standings.into_iter().flat_map(move |Standing { name, rank, deals, .. }| {
        (1..).zip(deals).map(move |(round, deal)| {
            (deal.play, Part { id, name: name.clone(), rank, round, summary: deal.summary })
        })
    });
    parts.map(move |(play, part)| {
        let log = app.transact(move |desk| Ok(desk.store.log(play)?))?;
        let moves = log.replay()?.counted_line().iter().map(|timed| timed.played).collect();
        let name = format!("{}, deal {}", part.name, part.round);
        let record = Record { id: Some(name), moves, ..log.transcript.dealt };
        Ok((serde_json::to_string(&Exported { record, part }).map_err(internal)? + "\n").into_bytes())
    })
}
