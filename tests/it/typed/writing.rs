//! Writes a position as a person might.

use patience::rules::{Laid, Piles, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// A column on each line, and `:` for an empty one.
    Columns,
    Numbered,
    /// Spaces under short columns.
    Rows,
    /// `--` in every gap.
    Dashed,
    Spreadsheet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Faces {
    LowerCase,
    Brackets,
    Unmarked,
    /// `??` for each face-down card.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub layout: Layout,
    pub faces: Faces,
    /// How many characters a card and its gap take.
    pub pitch: usize,
    pub writes_ten: bool,
    pub labels_below: bool,
}

pub const PLAIN: Hand =
    Hand { layout: Layout::Rows, faces: Faces::LowerCase, pitch: 3, writes_ten: false, labels_below: false };

impl Hand {
    fn card(&self, laid: &Laid) -> String {
        let text = match self.faces {
            Faces::LowerCase => laid.to_string(),
            Faces::Brackets if !laid.up => format!("<{}>", laid.card),
            Faces::Unknown if !laid.up => "??".into(),
            _ => laid.card.to_string(),
        };
        if self.writes_ten { text.replace(['T', 't'], "10") } else { text }
    }

    fn list<'a>(&self, cards: impl IntoIterator<Item = &'a Laid>) -> String {
        Vec::from_iter(cards.into_iter().map(|laid| self.card(laid))).join(" ")
    }

    fn row<'a>(&self, places: impl Iterator<Item = Option<&'a Laid>>) -> String {
        let gap = if self.layout == Layout::Dashed { "--" } else { "" };
        let cards = places.map(|place| place.map_or(gap.into(), |laid| self.card(laid)));
        match self.layout {
            Layout::Spreadsheet => Vec::from_iter(cards).join(","),
            _ => {
                String::from_iter(cards.map(|card| format!("{card:<0$} ", self.pitch - 1))).trim_end().into()
            }
        }
    }

    fn labels(&self, position: &Position) -> String {
        let Piles { foundations, cells, stock, waste, reserve, .. } = position.piles();
        let tops = |piles: &[Vec<Laid>]| {
            Vec::from_iter(piles.iter().map(|pile| pile.last().map_or("-".into(), |top| self.card(top))))
                .join(" ")
        };
        let redeals = position.redeals_left().filter(|_| position.redeals() > 0);
        let note = redeals.map_or(String::new(), |left| format!(" ({left} redeals left)"));
        let lines = [
            ("Foundations", tops(foundations)),
            ("Cells", tops(cells)),
            ("Reserve", self.list(reserve)),
            ("Stock", self.list(stock.iter().rev()) + &note),
            ("Waste", if waste.is_empty() && !stock.is_empty() { "-".into() } else { self.list(waste) }),
            ("Graces", if position.graces() > 0 { position.graces().to_string() } else { String::new() }),
        ];
        lines
            .iter()
            .filter(|(_, cards)| !cards.is_empty())
            .map(|(label, cards)| format!("{label}: {cards}\n"))
            .collect()
    }

    /// Each row's places as distances from the left in half cards.
    fn peaks(&self, rows: &[Vec<usize>], tableau: &[Vec<Laid>]) -> Vec<String> {
        let (mut places, half) = (tableau.iter(), self.pitch.div_ceil(2));
        let line = |row: &Vec<usize>| {
            row.iter().zip(places.by_ref()).fold(String::new(), |line, (along, place)| {
                let gap = (self.layout == Layout::Dashed).then(|| "--".to_owned());
                let card = place.first().map(|laid| self.card(laid)).or(gap);
                card.map_or(line.clone(), |card| format!("{line:<0$} {card}", along * half))
            })
        };
        rows.iter().map(line).collect()
    }

    pub fn tableau(&self, position: &Position) -> String {
        let tableau = &position.piles().tableau;
        let every_other = |from: usize, count: usize| (from..).step_by(2).take(count);
        let column = |cards: &Vec<Laid>| if cards.is_empty() { ":".into() } else { self.list(cards) };
        let lines: Vec<String> = match (position.game().name(), self.layout) {
            ("pyramid", _) => self
                .peaks(&Vec::from_iter((0..7).map(|row| every_other(6 - row, row + 1).collect())), tableau),
            ("tri-peaks", _) => {
                let peaks =
                    |row: usize| (0..3).flat_map(|peak| every_other(6 * peak + 3 - row, row + 1)).collect();
                self.peaks(&[peaks(0), peaks(1), peaks(2), every_other(0, 10).collect()], tableau)
            }
            ("labyrinth", _) => {
                let dashed = Self { layout: Layout::Dashed, ..*self };
                tableau.chunks(8).map(|row| dashed.row(row.iter().map(|place| place.first()))).collect()
            }
            ("accordion" | "harbacue", _) => {
                tableau.chunks(13).map(|row| self.list(row.iter().filter_map(|pile| pile.last()))).collect()
            }
            (_, Layout::Columns) => tableau.iter().map(column).collect(),
            (_, Layout::Numbered) => {
                (1..).zip(tableau).map(|(n, cards)| format!("{n}: {}", self.list(cards))).collect()
            }
            _ => (0..tableau.iter().map(Vec::len).max().unwrap_or(0))
                .map(|depth| self.row(tableau.iter().map(|cards| cards.get(depth))))
                .collect(),
        };
        lines.join("\n") + "\n"
    }

    pub fn write(&self, position: &Position) -> String {
        let (labels, tableau) = (self.labels(position), self.tableau(position));
        if self.labels_below { format!("{tableau}\n{labels}") } else { labels + &tableau }
    }
}
