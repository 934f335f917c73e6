//! How the game is won.

use super::{capitalised, distinct};
use crate::cards::{ACE, Suit, rank_name};
use crate::rules::Topic;
use crate::rules::building::{Foundation, Goal, Group, Ladder, Model, Start, SuitRule, Take};
use crate::rules::words::{Words, count, list};

const fn in_suits(build: SuitRule) -> &'static str {
    match build {
        SuitRule::Suit => "in suit",
        SuitRule::Alternate => "in alternate colours",
        SuitRule::Any => "in any suit",
    }
}

fn in_turn(ranks: impl Iterator<Item = u8>) -> String {
    ranks.map(rank_name).collect::<Vec<_>>().join(", ")
}

impl Model {
    pub(super) fn sets(&self) -> impl Iterator<Item = &[Foundation]> {
        self.foundations.chunk_by(|one, next| one.set == next.set)
    }

    pub(super) fn describe_goal(&self, words: &mut Words) {
        let sets: Vec<&[Foundation]> = self.sets().collect();
        let sentences = match (self.goal, &sets[..]) {
            (Goal::Foundations, [set]) if set.len() > 1 && self.wanted() == self.pack.size() => {
                self.usual_goal(set)
            }
            _ => None,
        };
        for sentence in sentences.unwrap_or_else(|| self.goal_by_parts(&sets)) {
            words.say(Topic::Goal, sentence);
        }
        self.show_foundation(words);
    }

    /// The goal in one breath, where the foundations are all alike and go up by ones or take whole suits.
    fn usual_goal(&self, set: &[Foundation]) -> Option<Vec<String>> {
        let (first, piles, king) = (&set[0], set.len(), rank_name(self.pack.ranks));
        if (first.take, first.build) == (Take::Suits, SuitRule::Suit) {
            let tableau = self.groups[0].all();
            return Some(vec![format!(
                "Build {piles} complete suits in {tableau}, each from {king} down to Ace."
            )]);
        }
        let is_usual = (first.take, &first.ladder) == (Take::Cards, &Ladder::Step(1))
            && first.capacity.is_multiple_of(self.pack.ranks.into())
            && set.iter().all(|other| other.start == first.start);
        let order = match first.start {
            Start::Shared if is_usual => format!("from the base rank, going on from {king} to Ace"),
            Start::Rank(ACE) if is_usual => format!("from Ace to {king}"),
            _ => return None,
        };
        let suits = in_suits(first.build);
        let mut sentences =
            vec![format!("Move every card to the {piles} foundations, building each up {suits} {order}.")];
        if first.capacity > self.pack.ranks.into() {
            let cards = first.capacity;
            sentences.push(format!(
                "A foundation takes {cards} cards: when it has been through its suit, it starts again."
            ));
        }
        Some(sentences)
    }

    fn goal_by_parts(&self, sets: &[&[Foundation]]) -> Vec<String> {
        let all = match self.foundations.len() {
            1 => "the foundation".into(),
            piles => format!("the {piles} foundations"),
        };
        let mut sentences = vec![match (self.goal, self.pack.size() - self.wanted()) {
            (Goal::Order, _) if sets.is_empty() => "Bring every card into a finished pile.".into(),
            (Goal::Order, _) => format!("Bring every card to {all} or into a finished pile."),
            (Goal::Foundations, 0) => format!("Move every card to {all}."),
            (Goal::Foundations, left) => {
                format!("Complete {all}, which leaves {} over.", count(left, "card"))
            }
        }];
        let mut last = 0;
        for set in sets {
            let first = last + 1;
            last += set.len();
            let subject = match (sets.len(), set.len()) {
                (1, 1) => "The foundation".into(),
                (1, _) => "Each".into(),
                (_, 1) => format!("Foundation {first}"),
                _ => format!("Each of foundations {first} to {last}"),
            };
            sentences.push(format!("{subject} {}.", self.how_built(set)));
        }
        if self.goal == Goal::Order {
            sentences.extend(self.groups_in_use().filter_map(|group| self.finished_pile(group)));
        }
        sentences
    }

    /// What follows "Each foundation".
    fn how_built(&self, set: &[Foundation]) -> String {
        let (first, king) = (&set[0], rank_name(self.pack.ranks));
        let (suits, cards) = (in_suits(first.build), first.capacity);
        let by = |step: i8| if step.abs() == 1 { String::new() } else { format!(" by {}s", step.abs()) };
        let from = if first.start == Start::Own { "from its first card" } else { "from the base rank" };
        match (first.take, &first.ladder, first.start) {
            (Take::Suits, ..) => format!("takes a whole run {suits}, from {king} down to Ace, all at once"),
            (Take::Ranks, ..) => format!("takes the {} cards of a rank, all at once", self.pack.sequences()),
            (_, Ladder::Osmosis, _) => format!(
                "starts with the base rank, and takes cards {suits} in any order, but only of the ranks that the \
                 foundation before it holds. The first takes any rank"
            ),
            (_, Ladder::Chosen(step), start) => format!(
                "is built {suits}{} {}, with {king} and Ace as neighbours. The first card played on one decides \
                 whether they all go up or down",
                by(*step),
                if let Start::Rank(rank) = start {
                    format!("from the {}", rank_name(rank))
                } else {
                    from.into()
                }
            ),
            (.., Start::Rank(_)) if cards == 1 => {
                let ranks = distinct(set.iter().map(|own| rank_name(self.first_rank(own)).into()));
                format!("holds a single {}", list(&ranks, "or"))
            }
            (_, Ladder::Listed(ranks), _) if ranks.iter().all(|&rank| rank == ranks[0]) => {
                format!("takes {cards} {}s", rank_name(ranks[0]))
            }
            (_, Ladder::Listed(ranks), start) => {
                let begins_there = set.iter().all(|own| own.start == Start::Rank(ranks[0]));
                let start = match start {
                    _ if begins_there => String::new(),
                    Start::Rank(_) => ", from its first card".into(),
                    _ => format!(", {from}"),
                };
                let again = if cards == ranks.len() && begins_there { "" } else { ", and round again" };
                format!(
                    "takes {cards} cards {suits}{start}, in the order {}{again}",
                    in_turn(ranks.iter().copied())
                )
            }
            (_, &Ladder::Step(step), start) => {
                let way = format!("is built {}{} {suits}", if step < 0 { "down" } else { "up" }, by(step));
                let turn = if step < 0 {
                    format!("going on from Ace to {king}")
                } else {
                    format!("going on from {king} to Ace")
                };
                if !matches!(start, Start::Rank(_)) || cards > self.pack.ranks.into() {
                    let from = if let Start::Rank(rank) = start {
                        format!("from the {}", rank_name(rank))
                    } else {
                        from.into()
                    };
                    return format!("{way} {from}, {turn}, until it has {cards} cards");
                }
                let ladders: Vec<Vec<u8>> = set.iter().map(|own| self.rungs(own)).collect();
                if step.abs() > 1 {
                    return format!(
                        "{way}: {}",
                        distinct(ladders.iter().map(|ranks| in_turn(ranks.iter().copied()))).join("; or ")
                    );
                }
                let spans = distinct(
                    ladders
                        .iter()
                        .map(|ranks| format!("{} to {}", rank_name(ranks[0]), rank_name(ranks[cards - 1]))),
                );
                let turns =
                    ladders.iter().any(|ranks| ranks.windows(2).any(|pair| pair[0].abs_diff(pair[1]) > 1));
                format!(
                    "{way} from {}{}",
                    list(&spans, "or"),
                    if turns { format!(", {turn}") } else { String::new() }
                )
            }
        }
    }

    /// A foundation's first rank, or one that serves as an example.
    fn first_rank(&self, foundation: &Foundation) -> u8 {
        if let Start::Rank(rank) = foundation.start { rank } else { self.pack.ranks - 1 }
    }

    fn rungs(&self, foundation: &Foundation) -> Vec<u8> {
        let start = self.first_rank(foundation);
        (0..foundation.capacity)
            .map_while(|height| foundation.rank_at(&self.pack, start, false, height))
            .collect()
    }

    fn finished_pile(&self, group: &Group) -> Option<String> {
        let cards = group.full_length(&self.pack);
        // Equal ranks cannot fill a pile that is longer than there are cards of a rank.
        let can_fill = |step: Option<i8>| step != Some(0) || cards <= self.pack.sequences();
        let ways =
            group.links.iter().filter(|link| can_fill(link.step)).map(|link| match (link.step, group.base) {
                (Some(0), _) => "of one rank".into(),
                (None, _) => "of any kind".into(),
                (Some(step), Some(base)) => {
                    let step = step.rem_euclid(self.pack.ranks as i8) as usize;
                    let ranks = (0..cards).map(|height| self.pack.rank_above(base, height * step));
                    format!("{}: {}", super::moves::in_suits(link.suits), in_turn(ranks))
                }
                (Some(step), None) => format!(
                    "built {} {}",
                    if step < 0 { "down" } else { "up" },
                    super::moves::in_suits(link.suits)
                ),
            });
        let ways = list(&distinct(ways), "or");
        (!ways.is_empty()).then(|| {
            format!("{} is finished when it holds just {cards} cards {ways}.", capitalised(&group.one()))
        })
    }

    fn show_foundation(&self, words: &mut Words) {
        let Some(foundation) = self.foundations.iter().find(|foundation| foundation.capacity > 1) else {
            return;
        };
        let suits = match (foundation.build, foundation.take) {
            (_, Take::Ranks) | (SuitRule::Any, _) => {
                [Suit::Hearts, Suit::Diamonds, Suit::Clubs, Suit::Spades]
            }
            (SuitRule::Alternate, _) => [Suit::Hearts, Suit::Spades, Suit::Diamonds, Suit::Clubs],
            (SuitRule::Suit, Take::Suits) => [Suit::Spades; 4],
            (SuitRule::Suit, _) => [Suit::Hearts; 4],
        };
        let ranks: Vec<u8> = match foundation.take {
            Take::Suits => (ACE..=self.pack.ranks).rev().collect(),
            Take::Ranks => vec![self.pack.ranks; 4],
            Take::Cards => self.rungs(foundation).into_iter().take(3).collect(),
        };
        words.show(Topic::Goal, &self.pack, ranks.into_iter().zip(suits));
    }
}
