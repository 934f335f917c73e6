//! A gated network that is learning, by temporal differences, from games that were played earlier.

use rand::{Rng, RngExt};

use super::stored;
use crate::coach::adviser::planner::gated::{Composed, GatedNetwork, Row, WIDTH, add, chance, is_active};

/// How much of a state's target comes from later in the game rather than from the next state.
const FARSIGHT: f32 = 0.6;
/// The gates learn so many times as fast as the features.
const GATE_RATE: f32 = 3.0;
/// A feature learns the faster the rarer it is, down to about this frequency.
const RARE: f32 = 0.15;
/// Near none or all a chance varies less by luck, so the same error says more, down to about this variance.
const SURE: f32 = 0.05;

/// A state in which a card was being turned, as the network sees it.
pub(super) struct Sight {
    features: Box<[u16]>,
    gates: [usize; 3],
    hunch: f32,
}

impl Sight {
    pub fn of<G: Composed>(game: &G, state: &G::State) -> Self {
        let mut features = Vec::new();
        let note = &mut |feature| features.push(feature as u16);
        let parts = 0..game.parts(state).len();
        let outlines: Vec<_> = parts.map(|part| game.describe_part(state, part, note)).collect();
        let hunch = game.describe_whole(state, &outlines, note);
        Self { features: features.as_slice().into(), gates: game.gates(state), hunch }
    }
}

/// The ends of the routes that were taken in a game.
pub(super) struct Episode {
    /// Each with where other cards would have led.
    pub turns: Vec<(Sight, Vec<Next>)>,
    pub last: Next,
}

pub(super) enum Next {
    Turning(Sight),
    /// With 1 for a win.
    Over(f32),
}

pub(super) struct Pupil {
    pub network: GatedNetwork,
    /// How often it has studied each row, and any state.
    met: Vec<f64>,
    studied: f64,
}

impl Pupil {
    pub fn new<G: Composed>(rng: &mut impl Rng) -> Self {
        let mut random = |most: f32| std::array::from_fn(|_| rng.random_range(-1.0..1.0) * most);
        let mut rows: Vec<Row> = (0..G::ROWS).map(|_| random(0.004)).collect();
        // Units that are weighed alike would stay alike.
        rows[1..=G::STAGES].fill_with(|| random(0.1));
        rows[0] = std::array::from_fn(|unit| [0.25, -0.25][unit % 2]);
        Self { network: GatedNetwork { rows }, met: vec![0.0; G::ROWS], studied: 0.0 }
    }

    pub fn weights(&self) -> Vec<u8> {
        let rows = self.network.rows.iter().zip(&self.met);
        rows.flat_map(|(row, &met)| row.map(|weight| if met > 0.0 { stored(weight) } else { 0 })).collect()
    }

    /// Goes through a game from its end, with the chances that it would give now.
    pub fn study(&mut self, episode: &Episode, rate: f32) {
        let mut next = self.chance_of(&episode.last);
        let (mut target, mut errors) = (next, Vec::new());
        for (sight, others) in episode.turns.iter().rev() {
            let followed = next + FARSIGHT * (target - next);
            let of_the_others: f32 = others.iter().map(|other| self.chance_of(other)).sum();
            target = (followed + of_the_others) / (others.len() + 1) as f32;
            let (units, gate, given) = self.rate(sight);
            errors.push((sight, units, gate, rate * (target - given) / (given * (1.0 - given) + SURE)));
            next = given;
        }
        for (sight, units, gate, error) in errors {
            let of_active = |row: Row| {
                std::array::from_fn(|unit| if is_active(unit, units[unit]) { row[unit] } else { 0.0 })
            };
            let (for_features, for_gates) = (of_active(gate), of_active(units));
            self.studied += 1.0;
            sight.features.iter().for_each(|&feature| self.adjust(feature.into(), &for_features, error));
            sight.gates.iter().for_each(|&gate| self.adjust(gate, &for_gates, GATE_RATE * error));
        }
    }

    /// The units, their gate, and the chance.
    fn rate(&self, Sight { features, gates, hunch }: &Sight) -> (Row, Row, f32) {
        let units = self.network.sum([0.0; WIDTH], features.iter().map(|&feature| feature.into()));
        let gate = self.network.sum([0.0; WIDTH], *gates);
        (units, gate, chance(&units, &gate, *hunch))
    }

    fn chance_of(&self, next: &Next) -> f32 {
        match next {
            Next::Turning(sight) => self.rate(sight).2,
            &Next::Over(result) => result,
        }
    }

    #[inline]
    fn adjust(&mut self, row: usize, change: &Row, by: f32) {
        self.met[row] += 1.0;
        let frequency = self.met[row] as f32 / self.studied as f32;
        add(&mut self.network.rows[row], change, by / (frequency + RARE).sqrt());
    }
}
