//! Spells out a line of steps in plain moves.

use super::board::Board;
use super::compiled_rules::CompiledRules;
use super::play::Step;
use crate::rules::{Move, Place, Position};

impl<const CARDS: usize, const PILES: usize> Board<CARDS, PILES> {
    /// This board is `position` packed. The moves end at any that the rules refuse.
    pub fn spell(mut self, rules: &CompiledRules, position: &Position, line: &[Step]) -> Vec<Move> {
        let (mut position, mut moves) = (position.clone(), Vec::new());
        for &step in line {
            if self.spell_step(rules, step, &mut position, &mut moves).is_none() {
                break;
            }
            self.play(rules, step);
        }
        moves
    }

    fn spell_step(
        &self,
        rules: &CompiledRules,
        step: Step,
        position: &mut Position,
        moves: &mut Vec<Move>,
    ) -> Option<()> {
        if let Some(trips) = self.shuttled(rules, step) {
            return trips.into_iter().try_for_each(|(from, to)| {
                let plain = position.carry(from, 1, to);
                moves.push(plain);
                position.play(plain).ok()
            });
        }
        let plain = match step {
            Step::Close => return Some(()),
            Step::Draw => Move::Draw,
            Step::Redeal => Move::Redeal,
            Step::Shift { at, from, to } => {
                let (at, from, to) = (usize::from(at), usize::from(from), rules.piles[usize::from(to)].place);
                if from == rules.talon {
                    moves.extend(position.draw_until(|waste| waste.len() == at + 1 - self.span(from).start)?);
                    position.carry(Place::Waste, 1, to)
                } else {
                    position.carry(rules.piles[from].place, self.span(from).end - at, to)
                }
            }
        };
        moves.push(plain);
        position.play(plain).ok()
    }
}
