//! Records whose piles hold `??`.

use super::{FormatError, Record, Start};
use crate::cards::Card;
use crate::rules::{PartlyKnown, Place, Position, Seen, Spot, unnamed};

/// How many sets of stand-ins are tried for one in which none happens to complete a suit.
const STAND_INS: u64 = 16;

impl Record {
    /// Whether its piles hold `??`, so that it has no one [`Record::position`].
    pub fn has_unknown_cards(&self) -> bool {
        matches!(&self.start, Start::Piles(setup) if setup.piles.cards().any(|laid| laid.is_unknown()))
    }

    /// What the player knows after `moves`. Where some cards are `??`, that is all the others.
    ///
    /// ```
    /// use patience::coach::advise;
    /// use patience::formats::Record;
    ///
    /// let piles = r#"{"tableau": [["AS"], ["2S"]], "stock": ["??"]}"#;
    /// let record: Record = format!(r#"{{"game": "harbacue", "rules": {{"cards": 3}}, "piles": {piles}}}"#).parse()?;
    /// assert!(record.position().is_err());
    /// assert_eq!(advise(&record.seen()?).best, Some("draw".parse()?));
    /// assert_eq!(record.guess(1)?.seen(), record.seen()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the piles are not a position of the game, a move is illegal, or a `??` has turned up.
    pub fn seen(&self) -> Result<Seen, FormatError> {
        self.seen_along(|_| {})
    }

    /// [`Record::seen`], after showing `passed` what was known before each move.
    pub(crate) fn seen_along(&self, mut passed: impl FnMut(&Seen)) -> Result<Seen, FormatError> {
        if self.has_unknown_cards() {
            return self.known_along(passed);
        }
        let mut position = self.opening()?;
        for (index, &played) in self.moves.iter().enumerate() {
            passed(&position.seen());
            position.play(played).map_err(|reason| FormatError::illegal(index, played, reason))?;
        }
        Ok(position.seen())
    }

    /// [`Record::seen_along`] for a player who knows every card that the record names.
    pub(crate) fn known_along(&self, mut passed: impl FnMut(&Seen)) -> Result<Seen, FormatError> {
        let table = self.play_through(0, |table| passed(&table.position().seen()))?;
        check_named(&table, "now").map(|()| table.position().seen())
    }

    /// The cards that a `??` may be.
    pub(crate) fn unnamed(&self) -> Result<Vec<Card>, FormatError> {
        match &self.start {
            Start::Piles(setup) => Ok(unnamed(&self.game, &setup.piles)?),
            Start::Deal(_) => Ok(Vec::new()),
        }
    }

    /// The position after `moves`, with each `??` filled at random from `seed`.
    ///
    /// # Errors
    /// If the piles are not a position of the game, or a move is illegal or is played while a `??` shows.
    pub fn guess(&self, seed: u64) -> Result<Position, FormatError> {
        Ok(self.play_through(seed, |_| {})?.position().clone())
    }

    /// The table after `moves`, of which the player knows every card that the record names.
    pub(crate) fn partly_known(&self) -> Result<PartlyKnown, FormatError> {
        let mut table = self.play_through(0, |_| {})?;
        for seed in 1..STAND_INS {
            if !table.showing().iter().any(|(place, _)| matches!(place, Place::Foundation(_))) {
                break;
            }
            table = self.play_through(seed, |_| {})?;
        }
        Ok(table)
    }

    /// Says which card the `??` is that lies at this spot after `moves`.
    pub(crate) fn name_card(&mut self, spot: Spot, card: Card) -> Result<(), FormatError> {
        let table = self.partly_known()?;
        let is_named = match &mut self.start {
            Start::Piles(setup) => table.name(spot, card, setup),
            Start::Deal(_) => false,
        };
        is_named.then_some(()).ok_or_else(|| FormatError::malformed("no unknown card lies there"))
    }

    fn play_through(
        &self,
        seed: u64,
        mut passed: impl FnMut(&PartlyKnown),
    ) -> Result<PartlyKnown, FormatError> {
        let mut table = match &self.start {
            Start::Piles(setup) => PartlyKnown::new(&self.game, setup, seed)?,
            Start::Deal(number) => self.game.deal(*number).into(),
        };
        for (index, &played) in self.moves.iter().enumerate() {
            check_named(&table, &format!("before move {}", index + 1))?;
            if self.has_unknown_cards() && table.position().is_shuffle(played) {
                let cause =
                    format!("move {} shuffles unknown cards: write the table as it lies after it", index + 1);
                return Err(FormatError::malformed(cause));
            }
            passed(&table);
            table.play(played).map_err(|reason| FormatError::illegal(index, played, reason))?;
        }
        Ok(table)
    }
}

fn check_named(table: &PartlyKnown, when: &str) -> Result<(), FormatError> {
    table.showing().first().map_or(Ok(()), |(place, _)| {
        Err(FormatError::malformed(format!("a ?? lies face up in {place} {when}: write which card it is")))
    })
}
