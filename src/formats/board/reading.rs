//! Reads a sheet as a table of one game in every way that it can be, and lets the evidence choose.

use super::faces::{self, Hints};
use super::layouts::{self, Draft, pack};
use super::sheet::Sheet;
use crate::cards::DealNumber;
use crate::formats::evidence::{Fit, distance};
use crate::formats::foreign::{Layout, is_before_opening_draw, sample_piles};
use crate::formats::foundations::Founded;
use crate::formats::infer::Found;
use crate::formats::{FormatError, ReadAs};
use crate::rules::{Family, Game, Laid, Piles, Setup};

/// A sheet, and all else that bears on reading it.
pub(super) struct Case<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) chosen: &'a [ReadAs],
    pub(super) is_exported: bool,
    /// Whether someone named the game. A bare list of cards fits every game, and so tells none.
    pub(super) is_named: bool,
}

/// A draft that makes a position of the game.
struct Reading {
    found: Found,
    setup: Setup,
    is_shown: bool,
    is_believed: bool,
}

impl Reading {
    fn beats(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.found, &other.found);
        match (self.is_shown, other.is_shown) {
            (true, false) => mine.fit > Fit::Unplayable || theirs.fit == Fit::Unplayable,
            (false, true) => false,
            _ if mine.fit == theirs.fit => mine.fit == Fit::Unplayable && mine.is_whole && !theirs.is_whole,
            _ => mine.fit > theirs.fit,
        }
    }
}

impl Case<'_> {
    pub(super) fn read_as(&self, game: &Game) -> Result<Found, FormatError> {
        let sample = sample_piles(game);
        let layout = self.chosen.iter().copied().rfind(|choice| choice.is_layout());
        let is_wanted = |read_as| layout.is_none_or(|chosen| chosen == read_as);
        let (mut readings, mut faults) = (Vec::new(), Vec::new());
        let loose = layouts::with_loose_talon(self.sheet, &sample);
        // Stray lines could make up a stock for some game or other, so then nothing less than its very deal will do.
        let fresh = if self.is_named { Fit::Rearranged } else { Fit::Fresh };
        let sheets =
            [(self.sheet, Fit::Unplayable)].into_iter().chain(loose.iter().map(|sheet| (sheet, fresh)));
        for (sheet, least) in sheets {
            for draft in layouts::drafts(sheet, game, &sample) {
                let is_loose = least > Fit::Unplayable;
                let draft = match draft {
                    Ok(draft) if is_wanted(draft.read_as) => draft,
                    Ok(_) => continue,
                    Err(cause) => {
                        faults.extend((!is_loose).then_some((1, cause)));
                        continue;
                    }
                };
                let is_dealt_shape =
                    draft.tableau.iter().map(Vec::len).eq(sample.tableau.iter().map(Vec::len));
                let weight = 4 * u8::from(is_dealt_shape) + 2 * u8::from(draft.is_shown || draft.is_whole);
                // A draft that counts only as a fresh deal is no reading at all otherwise.
                let least = if draft.needs > Fit::Playable { draft.needs.max(least) } else { least };
                match self.make(sheet, draft, game, &sample) {
                    Ok(reading) => readings.extend((reading.found.fit >= least).then_some(reading)),
                    Err(cause) => {
                        faults.extend((least == Fit::Unplayable || is_dealt_shape).then_some((weight, cause)))
                    }
                }
            }
        }
        match pack::read(self.sheet, game).filter(|_| self.is_named && is_wanted(ReadAs::Pack)) {
            Some(Ok(deal)) => {
                let found = Found::new(deal.into(), ReadAs::Pack, &sample);
                let found = Found { fit: Fit::Fresh, ..found };
                readings.push(Reading {
                    setup: found.table.setup(),
                    found,
                    is_shown: false,
                    is_believed: true,
                });
            }
            Some(Err(cause)) => faults.push((3, cause)),
            None => {}
        }
        decide(readings, layout.is_some()).ok_or_else(|| {
            let likeliest = faults.into_iter().rev().max_by_key(|&(weight, _)| weight);
            let way =
                layout.map_or(format!("as a table of {}", game.title()), |layout| layout.in_words().into());
            likeliest.map_or_else(
                || FormatError::malformed(format!("this cannot be read {way}")),
                |(_, cause)| cause,
            )
        })
    }

    /// How unlike the game's opening the sheet is, in the layout that suits best.
    pub(super) fn distance_from(&self, game: &Game) -> usize {
        let sample = sample_piles(game);
        let drafts = layouts::drafts(self.sheet, game, &sample).into_iter().flatten();
        let piles = drafts.map(|Draft { tableau, .. }| Piles { tableau, ..self.sheet.beside.clone() });
        piles.map(|piles| distance(&piles, &sample)).min().unwrap_or(usize::MAX)
    }

    fn make(&self, sheet: &Sheet, draft: Draft, game: &Game, sample: &Piles) -> Result<Reading, FormatError> {
        let Draft { read_as, tableau, is_shown, is_whole, needs } = draft;
        let mut layout = Layout { piles: Piles { tableau, ..sheet.beside.clone() }, ..Layout::default() };
        match &game.rules().family {
            Family::Chaining(_) => layout.hole = sheet.foundations.iter().rev().find_map(|top| *top),
            _ => layout.founded = Founded::Tops(sheet.foundations.clone()),
        }
        let piles = &mut layout.piles;
        let hints = Hints {
            is_exported: self.is_exported,
            chosen: self.chosen.iter().copied().rfind(|choice| !choice.is_layout()),
        };
        let as_written = piles.tableau.clone();
        let faces_are_sure = sheet.marks_faces || faces::settle(piles, game, sample, hints);
        let has_unmarked_faces = piles.tableau != as_written;
        if !sheet.has_empty_waste && layout.hole.is_none() {
            finish_deal(piles, sample);
        }
        let heights = Vec::from_iter(piles.tableau.iter().map(Vec::len));

        let used = |left| Some(game.deal(DealNumber::FIRST).redeals_left()?.saturating_sub(left));
        let redeals = sheet.redeals_left.and_then(used).unwrap_or(0);
        let counts =
            Setup { redeals, graces: sheet.graces, last: sheet.last, base: sheet.base, ..Setup::default() };
        // A typed row that is one card short more likely has a slip than a fold.
        layout.fewest_folded =
            Some(if self.is_exported || self.chosen.contains(&ReadAs::Rows) { 1 } else { 2 });
        let table = layout.into_table(game, counts)?;
        let mut found = Found { is_whole, has_unmarked_faces, ..Found::new(table, read_as, sample) };
        let setup = found.table.setup();
        // The rules would have filled that gap at once.
        if heights.iter().zip(&setup.piles.tableau).any(|(&height, pile)| height == 0 && !pile.is_empty()) {
            found.fit = Fit::Unplayable;
        }
        if !faces_are_sure {
            found.doubt = vec![ReadAs::FaceUp, ReadAs::FaceDown];
        }
        Ok(Reading { is_believed: found.fit >= needs, found, setup, is_shown })
    }
}

/// Gives a fresh tableau with unknown cards the stock that was left out, or makes the deal's own draw.
fn finish_deal(piles: &mut Piles, sample: &Piles) {
    let mut whole = piles.clone();
    whole.stock = vec![Laid::UNKNOWN; sample.stock.len() + sample.waste.len()];
    if piles.stock.is_empty()
        && piles.cards().any(|laid| laid.is_unknown())
        && is_before_opening_draw(&whole, sample)
    {
        *piles = whole;
    }
    if is_before_opening_draw(piles, sample)
        && !piles.stock[sample.stock.len()..].iter().any(|laid| laid.is_unknown())
    {
        piles.waste = piles.stock.drain(sample.stock.len()..).rev().collect();
    }
}

/// The reading that beats all others. If there is none, one of them with the choice that is left.
fn decide(mut readings: Vec<Reading>, layout_is_chosen: bool) -> Option<Found> {
    readings
        .sort_by_key(|reading| std::cmp::Reverse((reading.is_believed, reading.is_shown, reading.found.fit)));
    let mut distinct: Vec<Reading> = Vec::new();
    for reading in readings {
        if distinct.iter().all(|other| other.setup != reading.setup) {
            distinct.push(reading);
        }
    }
    let is_beaten = |reading: &Reading| distinct.iter().any(|other| other.beats(reading));
    let unbeaten: Vec<usize> = (0..distinct.len()).filter(|&index| !is_beaten(&distinct[index])).collect();
    let mut choices: Vec<ReadAs> = unbeaten.iter().map(|&index| distinct[index].found.read_as).collect();
    choices.sort_by_key(|&choice| choice as u8);
    choices.dedup();
    let Reading { mut found, is_believed, .. } = distinct.swap_remove(*unbeaten.first()?);
    if !layout_is_chosen && (unbeaten.len() > 1 || !is_believed) {
        found.doubt = choices;
    }
    Some(found)
}
