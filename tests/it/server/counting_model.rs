//! Random play across tables, against a plain model of the rule for when a game counts.

use std::collections::{BTreeMap, HashSet};

use patience::formats::{Record, Start};
use patience::rules::{Game, Position};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::harness::{Client, Server, fields};
use super::tables::winning_clock;

/// Clock is won or lost in one action and has dailies, and a short Harbacue is played for its result.
const TABLES: [&str; 2] = ["clock", "harbacue"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Lost,
    Ended,
    Won,
}

#[derive(Clone)]
struct Moment {
    position: Position,
    moves: usize,
    given_up: bool,
}

struct Played {
    table: &'static str,
    deal: String,
    daily: Option<String>,
    previous: Option<u64>,
    /// What undo goes back through. The last is the present.
    moments: Vec<Moment>,
    practice: bool,
    touched: bool,
    left: bool,
    /// A win or a result stands, once it is reached.
    counts_as: Option<Outcome>,
}

impl Played {
    fn now(&self) -> &Moment {
        self.moments.last().unwrap()
    }

    fn is_over(&self) -> bool {
        self.now().given_up || self.now().position.legal_moves().is_empty()
    }

    fn outcome(&self) -> Option<Outcome> {
        let position = &self.now().position;
        match () {
            () if !self.touched => None,
            () if position.is_won() => Some(Outcome::Won),
            () if !self.is_over() && !self.left => None,
            () if self.table == "harbacue" && (self.is_over() || position.piles().stock.is_empty()) => {
                Some(Outcome::Ended)
            }
            () => Some(Outcome::Lost),
        }
    }

    fn is_waiting(&self) -> bool {
        !self.left && !self.now().given_up && self.outcome() <= Some(Outcome::Lost)
    }

    /// One step of so many moves, or of as many as there are.
    fn play(&mut self, most: usize) {
        let mut next = self.now().clone();
        for _ in 0..most {
            let Some(&first) = next.position.legal_moves().first() else { break };
            next.position.play(first).unwrap();
            next.moves += 1;
        }
        self.moments.push(next);
    }
}

struct Model {
    host: Client,
    random: ChaCha8Rng,
    games: BTreeMap<u64, Played>,
    on_table: BTreeMap<&'static str, u64>,
    /// The games that count as something, in the order that they came to it.
    finished: Vec<u64>,
    table: &'static str,
}

impl Model {
    fn game(&mut self) -> &mut Played {
        self.games.get_mut(&self.on_table[self.table]).unwrap()
    }

    fn rules(&self) -> Value {
        if self.table == "harbacue" { json!({"cards": 5}) } else { json!({}) }
    }

    fn kind(&self) -> Game {
        Game::builtin(self.table)
            .unwrap()
            .with_rules(
                self.rules().as_object().unwrap().iter().map(|(name, value)| (name, value.to_string())),
            )
            .unwrap()
    }

    fn act(&self, action: Value) -> Value {
        self.host.sit(self.table).act(action).clone()
    }

    /// Notes a game that has come on the table with so many moves made.
    fn begin(&mut self, view: &Value, moves: usize, practice: bool) {
        let (id, deal) = (view["play"].as_u64().unwrap(), view["deal"].as_str().unwrap().to_owned());
        let start = Moment { position: self.kind().deal(deal.parse().unwrap()), moves: 0, given_up: false };
        let mut game = Played {
            table: self.table,
            deal,
            daily: view["daily"].as_str().map(String::from),
            previous: self.on_table.insert(self.table, id),
            moments: vec![start],
            practice,
            touched: false,
            left: false,
            counts_as: None,
        };
        (0..moves).for_each(|_| game.play(1));
        assert!(self.games.insert(id, game).is_none(), "a new game was due");
    }

    /// A visit goes on with the game that it is for, if that is unfinished, and begins it otherwise.
    fn visit(&mut self, action: Value, is_wanted: impl Fn(&Played) -> bool) {
        let view = self.act(action);
        let id = view["play"].as_u64().unwrap();
        let can_go_on = |game: &Played| {
            game.table == self.table && is_wanted(game) && game.is_waiting() && !game.is_over()
        };
        if let Some(game) = self.games.get(&id) {
            assert!(can_go_on(game));
            self.on_table.insert(self.table, id);
        } else {
            let is_under_way =
                |game: &Played| game.touched && game.now().moves > 0 && game.counts_as.is_none();
            assert!(!self.games.values().any(|game| can_go_on(game) && is_under_way(game) && !game.practice));
            self.begin(&view, 0, false);
        }
    }

    fn step(&mut self, deals: &[String]) {
        self.table = TABLES.choose(&mut self.random).unwrap();
        let (table, deal) = (self.table, deals.choose(&mut self.random).unwrap().clone());
        let others = self.games.iter().filter(|(_, game)| game.table == table);
        let other = *others.choose(&mut self.random).unwrap().0;
        let (now, is_over) = (self.game().now().clone(), self.game().is_over());
        match self.random.random_range(0..20) {
            0..=7 if !is_over => {
                let is_whole = table == "clock" && self.random.random_bool(0.4);
                let first = now.position.legal_moves()[0];
                let by_hand =
                    json!({"type": "move", "move": first, "auto_play": false, "auto_finish": false});
                self.act(if is_whole { json!({"type": "finish"}) } else { by_hand });
                self.game().play(if is_whole { usize::MAX } else { 1 });
                self.game().touched = true;
            }
            8 | 9 if self.game().moments.len() > 1 => {
                self.act(json!({"type": "undo"}));
                self.game().moments.pop();
            }
            8 | 9 => {
                let Some(previous) = self.game().previous else { return };
                self.act(json!({"type": "undo"}));
                self.on_table.insert(table, previous);
                self.game().left = false;
            }
            10 if now.moves > 0 => {
                self.act(json!({"type": "restart"}));
                let start = self.game().moments[0].clone();
                self.game().moments.push(start);
            }
            11 if !is_over => {
                self.act(json!({"type": "give-up"}));
                self.game().moments.push(Moment { given_up: true, ..now });
                self.game().touched = true;
            }
            12 => self
                .visit(json!({"type": "deal", "deal": deal, "rules": self.rules(), "visit": true}), |game| {
                    game.deal == deal
                }),
            13 | 14 if table == "clock" => {
                let date = format!("2026-01-0{}", self.random.random_range(1..4));
                self.visit(json!({"type": "daily", "date": date}), |game| game.daily.as_ref() == Some(&date));
            }
            15 if self.games[&other].is_waiting() => {
                self.act(json!({"type": "take-up", "play": other}));
                self.on_table.insert(table, other);
            }
            16 | 17 if self.games[&other].now().moves > 0 => self.play_from_move_one(other),
            18 => {
                let mut record = Record::new(self.kind(), Start::Deal(deal.parse().unwrap()));
                record.moves = record.opening().unwrap().legal_moves()[..1].to_vec();
                self.host.post("/records/play", json!({"link": record.to_link()}));
                self.begin(&self.host.sit(table).view, 1, true);
            }
            _ => {
                let game = self.game();
                game.left = game.touched && game.deal != deal;
                self.begin(&self.act(json!({"type": "deal", "deal": deal})), 0, false);
            }
        }
    }

    fn play_from_move_one(&mut self, id: u64) {
        let view = self.act(json!({"type": "revisit", "play": id, "moves": 1}));
        let source = &self.games[&id];
        if !source.is_waiting() && id != self.on_table[self.table] {
            assert_eq!(view["daily"], json!(source.daily));
            return self.begin(&view, 1, source.practice || source.counts_as == Some(Outcome::Won));
        }
        self.on_table.insert(self.table, id);
        let game = self.game();
        while game.now().given_up || game.now().moves > 1 {
            game.moments.pop();
        }
        if game.now().moves == 0 {
            game.play(1);
            game.touched = true;
        }
    }

    fn settle(&mut self) {
        for (&id, game) in &mut self.games {
            let counts_as = game.outcome().max(game.counts_as.filter(|&best| best > Outcome::Lost));
            if counts_as != game.counts_as {
                game.counts_as = counts_as;
                self.finished.retain(|&other| other != id);
                self.finished.extend(counts_as.map(|_| id));
            }
        }
    }

    /// Whether each game that counts was won.
    fn results(&self, table: &str) -> Vec<bool> {
        let (mut results, mut won) = (Vec::new(), HashSet::new());
        for game in self.finished.iter().map(|id| &self.games[id]) {
            if game.table == table && !game.practice && !won.contains(&game.deal) {
                results.push(game.counts_as == Some(Outcome::Won));
                won.extend((game.counts_as == Some(Outcome::Won)).then_some(&game.deal));
            }
        }
        results
    }

    #[track_caller]
    fn check(&self, copy: &Client, table: &str, context: &str) {
        let results = self.results(table);
        let streaks: Vec<usize> = results.split(|won| !won).map(<[_]>::len).collect();
        let expected =
            json!([results.len(), streaks.iter().sum::<usize>(), streaks.last(), streaks.iter().max()]);
        let all = copy.get(&format!("/statistics?game={table}"));
        let found =
            all.get(0).map_or(json!([0, 0, 0, 0]), |one| fields(one, "played won streak best_streak"));
        assert_eq!(found, expected, "{table}, {context}");
    }
}

fn play_at_random(seed: u64) -> Vec<bool> {
    let (mut server, elsewhere) = (Server::start(), Server::start());
    let (host, copy, random) = (server.host(), elsewhere.host(), ChaCha8Rng::seed_from_u64(seed));
    let mut model = Model {
        host,
        random,
        games: BTreeMap::new(),
        on_table: BTreeMap::new(),
        finished: Vec::new(),
        table: "",
    };
    let deals: Vec<String> =
        (1..9).map(|number| number.to_string()).chain([winning_clock(), "20260006".into()]).collect();
    for table in TABLES {
        model.table = table;
        model.begin(&model.act(json!({"type": "deal", "deal": "1", "rules": model.rules()})), 0, false);
    }
    for step in 1..=240 {
        let context = format!("seed {seed}, step {step}");
        model.step(&deals);
        model.settle();
        let (view, id) = (model.host.sit(model.table).view, model.on_table[model.table]);
        assert_eq!(fields(&view, "play moves"), json!([id, model.game().now().moves]), "{context}");
        model.check(&model.host, model.table, &context);
        if step % 20 == 0 {
            let export = model.host.api("GET", "/export", "").text;
            assert_eq!(model.host.api("POST", "/import", &export).expect(200)["added"], 0, "{context}");
            assert_eq!(copy.api("POST", "/import", &export).expect(200)["failed"], 0, "{context}");
            TABLES.iter().for_each(|table| model.check(&copy, table, &format!("imported, {context}")));
        }
        if step % 80 == 0 {
            server.restart();
            model.host = server.welcome_back(&model.host);
        }
    }
    let listed = model.host.get("/plays?limit=200");
    let counts = |past: &&Value| past["outcome"] != "open" && past["practice"] == false;
    let results = TABLES.map(|table| model.results(table)).concat();
    assert_eq!(listed.as_array().unwrap().iter().filter(counts).count(), results.len(), "seed {seed}");
    results
}

#[test]
fn the_statistics_follow_the_rule_whatever_the_player_does() {
    let results: Vec<bool> = (1..=3).flat_map(play_at_random).collect();
    assert!(results.contains(&true) && results.contains(&false));
}
