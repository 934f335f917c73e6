//! A pack as one list, in dealing order.

use crate::cards::{Card, Shuffler};
use crate::formats::FormatError;
use crate::formats::board::row::Lead;
use crate::formats::board::sheet::Sheet;
use crate::formats::suits::SuitMap;
use crate::rules::{Game, Laid, Piles, Position, unnamed};

/// Whether the sheet is nothing but a list of cards.
pub(in crate::formats::board) fn is_bare_list(sheet: &Sheet) -> bool {
    let in_stock = if sheet.rows.is_empty() { sheet.beside.stock.len() } else { 0 };
    sheet.is_list()
        && (!sheet.marks_faces || sheet.rows.len() == 1)
        && sheet.rows.iter().all(|row| row.lead == Lead::None && !row.has_gap())
        && sheet.beside.cards().count() == in_stock
        && sheet.foundations.is_empty()
        && !sheet.cards().any(Laid::is_unknown)
}

/// The deal that the game makes of the list. A single line can be nothing else, so its faults are told.
pub(in crate::formats::board) fn read(sheet: &Sheet, game: &Game) -> Option<Result<Position, FormatError>> {
    let pack = &game.rules().pack;
    let mut cards: Vec<Laid> = sheet.cards().collect();
    let may_be_pack = cards.len() == pack.size() || sheet.rows.len() <= 1;
    (is_bare_list(sheet) && may_be_pack).then_some(())?;
    if sheet.rows.is_empty() {
        cards.reverse();
    }
    let suits = SuitMap::onto(pack, cards.iter().map(|laid| laid.card));
    suits.apply(&mut cards);
    Some(deal(cards, game))
}

fn deal(cards: Vec<Laid>, game: &Game) -> Result<Position, FormatError> {
    let (pack, listed) = (&game.rules().pack, Piles { stock: cards, ..Piles::default() });
    let missing = unnamed(game, &listed)?;
    if listed.stock.len() != pack.size() {
        let lacks = missing.first().map_or(String::new(), |card| format!(", and lacks {card}"));
        let cause =
            format!("this list has {} cards for a pack of {}{lacks}", listed.stock.len(), pack.size());
        return Err(FormatError::malformed(cause));
    }
    let mut unused = pack.sorted();
    let mut number_of = |card: Card| {
        let is_card = |&number: &u8| pack.in_order(&[number]).first().is_some_and(|next| next.card == card);
        unused.iter().position(is_card).map(|index| unused.remove(index))
    };
    Ok(game.deal_in_order(
        &listed.stock.iter().filter_map(|laid| number_of(laid.card)).collect::<Vec<_>>(),
        Shuffler::UNKNOWN,
    ))
}
