//! Which card a foundation takes next.

use super::{Foundation, Ladder, Model, Start, SuitRule, Take};
use crate::cards::Card;
use crate::rules::Laid;
use crate::rules::refusal::Reason;

impl Model {
    /// Whether foundations whose direction is chosen go down, once that is settled.
    pub fn goes_down(&self, foundations: &[Vec<Laid>]) -> Option<bool> {
        let is_chosen = |rules: &Foundation| matches!(rules.ladder, Ladder::Chosen(_));
        let (rules, pile) = self
            .foundations
            .iter()
            .zip(foundations)
            .find(|(rules, pile)| is_chosen(rules) && pile.len() > 1)?;
        Some(rules.rank_at(&self.pack, pile[0].card.rank(), false, 1) != Some(pile[1].card.rank()))
    }

    /// Whether a foundation takes this single card now.
    pub fn foundation_takes(
        &self,
        foundations: &[Vec<Laid>],
        base: Option<u8>,
        index: usize,
        card: Card,
    ) -> bool {
        self.foundations[index].take == Take::Cards
            && self.check_founding(foundations, base, index, foundations[index].len(), card).is_ok()
    }

    /// Refuses a card that does not belong at this height of a foundation of single cards.
    pub(in crate::rules) fn check_founding(
        &self,
        foundations: &[Vec<Laid>],
        base: Option<u8>,
        index: usize,
        height: usize,
        card: Card,
    ) -> Result<(), Reason> {
        let (rules, pile) = (&self.foundations[index], &foundations[index][..height]);
        Reason::FoundationFull.unless(height < rules.capacity)?;
        let start = match rules.start {
            Start::Rank(rank) => rank,
            Start::Shared => base.unwrap_or(card.rank()),
            Start::Own => pile.first().map_or(card, |first| first.card).rank(),
        };
        let rank_going = |downward: bool| rules.rank_at(&self.pack, start, downward, height);
        let rank = match rules.ladder {
            Ladder::Osmosis if height == 0 => Some(start),
            Ladder::Osmosis => Some(card.rank()),
            Ladder::Chosen(_) => {
                rank_going(self.goes_down(foundations).unwrap_or(rank_going(true) == Some(card.rank())))
            }
            Ladder::Step(_) | Ladder::Listed(_) => rank_going(false),
        };
        let rank = rank.ok_or(Reason::Rule("no foundation takes that rank"))?;
        let top = pile.last().map(|top| top.card);
        let suit = top.map_or(rules.suit, |top| (rules.build == SuitRule::Suit).then(|| top.suit()));
        match (suit, top) {
            (Some(_), _) if rules.ladder == Ladder::Osmosis && suit != Some(card.suit()) => {
                return Err(Reason::Rule("a foundation takes only its own suit"));
            }
            (Some(suit), _) => {
                let wanted = Card::new(rank, suit);
                Reason::FoundationWants(wanted).unless(card == wanted)?;
            }
            (None, Some(top)) if rules.build == SuitRule::Alternate => {
                let wanted = Reason::FoundationWantsColour { rank, red: !top.is_red() };
                wanted.unless(card.rank() == rank && rules.build.allows(card, top))?;
            }
            (None, _) => Reason::FoundationWantsRank(rank).unless(card.rank() == rank)?,
        }
        let before = index.checked_sub(1).filter(|_| rules.ladder == Ladder::Osmosis);
        let has_seeped =
            before.is_none_or(|before| foundations[before].iter().any(|laid| laid.card.rank() == rank));
        Reason::Rule("a foundation takes only the ranks that the one before it holds").unless(has_seeped)
    }
}
