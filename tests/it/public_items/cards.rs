//! The released items of `patience::cards`.

use super::*;

fn card_type() {
    const fn new(rank: u8, suit: Suit) -> Card {
        Card::new(rank, suit)
    }
    const fn from_index(index: usize) -> Card {
        Card::from_index(index)
    }
    const fn index(this: Card) -> usize {
        Card::index(this)
    }
    const fn rank(this: Card) -> u8 {
        Card::rank(this)
    }
    const fn suit(this: Card) -> Suit {
        Card::suit(this)
    }
    const fn is_red(this: Card) -> bool {
        Card::is_red(this)
    }
    let _: fn(Card) -> String = Card::name;
    implements!(Card: Plain + Copy + Ord + Hash + Display + Debug + FromStr<Err = ParseCardError> + Serialize + DeserializeOwned);
}

fn deal_number_type() {
    const _: DealNumber = DealNumber::FIRST;
    const fn number(this: DealNumber) -> u128 {
        DealNumber::number(this)
    }
    const fn is_microsoft(this: DealNumber) -> bool {
        DealNumber::is_microsoft(this)
    }
    let _: fn(u128) -> Result<DealNumber, ParseDealError> = DealNumber::new;
    let _: fn(DealNumber, u128) -> Option<DealNumber> = DealNumber::checked_add;
    implements!(DealNumber: Plain + Copy + Debug + Ord + Hash + Display + FromStr<Err = ParseDealError> + Serialize + DeserializeOwned);
}

fn parse_card_error_type() {
    implements!(ParseCardError: Plain + Clone + Eq + Error);
}

fn parse_deal_error_type() {
    implements!(ParseDealError: Plain + Clone + Eq + Error);
}

fn suit_type() {
    const _: [Suit; 4] = Suit::ALL;
    const fn is_red(this: Suit) -> bool {
        Suit::is_red(this)
    }
    const fn name(this: Suit) -> &'static str {
        Suit::name(this)
    }
    const fn symbol(this: Suit) -> char {
        Suit::symbol(this)
    }
    let _ = |(Suit::Clubs | Suit::Spades | Suit::Hearts | Suit::Diamonds): Suit| ();
    implements!(Suit: Plain + Copy + Debug + Ord + Hash);
}
