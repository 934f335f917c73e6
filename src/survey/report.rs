//! A survey's totals, or a sweep's with their differences, as JSON lines and as CSV.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::entry::Subject;
use super::estimates::{Estimate, Pairs};
use super::ledger::Ledger;
use crate::rules::Settings;

/// The totals under one set of rules.
pub(super) struct Row {
    pub(super) subject: Subject,
    /// Empty unless it is part of a sweep.
    pub(super) settings: Settings,
    pub(super) ledger: Ledger,
    /// Against the sweep's first row, which has none.
    pub(super) pairs: Option<Pairs>,
    /// Further fields of its line.
    pub(super) notes: Map<String, Value>,
}

impl Row {
    pub(super) fn new(subject: Subject, settings: Settings, ledger: Ledger) -> Self {
        Self { subject, settings, ledger, pairs: None, notes: Map::new() }
    }

    fn share(&self) -> Option<Estimate> {
        let totals = self.ledger.totals;
        let value = totals.won as f64 / totals.deals() as f64;
        (totals.deals() > 0).then(|| Estimate { value, interval: Some(totals.interval()) })
    }

    fn difference(&self) -> Option<Estimate> {
        self.pairs?.difference()
    }

    pub(super) fn mean_score(&self) -> Option<Estimate> {
        self.ledger.scores.mean()
    }

    fn score_difference(&self) -> Option<Estimate> {
        self.pairs?.scores.mean()
    }

    fn line(&self) -> Value {
        let (is_played, is_swept) = (self.subject.player.is_some(), !self.settings.is_empty());
        let totals = self.ledger.totals;
        let mut line = json!(self.subject.stating(&self.settings));
        let mut figures = json!({ "deals": totals.deals() });
        figures[if is_played { "won" } else { "winnable" }] = totals.won.into();
        if !is_played {
            figures["unwinnable"] = totals.lost.into();
        }
        if !is_played || is_swept || totals.unknown > 0 {
            figures["unknown"] = totals.unknown.into();
        }
        let (low, high) = totals.interval();
        (figures["low"], figures["high"]) = (low.into(), high.into());
        if is_played {
            put(&mut figures, "mean_score", self.mean_score());
        }
        if !self.ledger.best.is_empty() {
            figures["best"] = json!(self.ledger.best);
        }
        if is_swept {
            let (gained, lost) = self.pairs.map(|pairs| pairs.changes()).unzip();
            (figures["deals_gained"], figures["deals_lost"]) = (gained.into(), lost.into());
            put(&mut figures, "difference", self.difference());
            if is_played {
                put(&mut figures, "score_difference", self.score_difference());
            }
            line["sweep"] = self.settings.to_string().into();
            for (name, value) in self.settings.values() {
                // A user's house rule may have the name of a field.
                if line.get(name).is_none() && figures.get(name).is_none() {
                    line[name] = value;
                }
            }
        }
        for (name, value) in figures.as_object().into_iter().flatten().chain(&self.notes) {
            line[name] = value.clone();
        }
        line
    }
}

fn put(figures: &mut Value, name: &str, estimate: Option<Estimate>) {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    figures[name] = estimate.map(|estimate| estimate.value).into();
    figures[format!("{name}_low")] = low.into();
    figures[format!("{name}_high")] = high.into();
}

/// A column of a sweep's table, and a panel of its chart.
pub(super) struct Measure {
    pub(super) title: &'static str,
    pub(super) is_difference: bool,
    /// One for each row.
    pub(super) estimates: Vec<Option<Estimate>>,
}

/// One row for a survey, or one for each value of a sweep. There is always a first.
pub(crate) struct Report(pub(super) Vec<Row>);

impl Report {
    pub(super) fn of(mut rows: Vec<Row>) -> Self {
        if let [first, others @ ..] = &mut rows[..] {
            others.iter_mut().for_each(|row| row.pairs = Some(row.ledger.paired_with(&first.ledger)));
        }
        Self(rows)
    }

    pub(super) fn measures(&self) -> Vec<Measure> {
        let measure = |title, is_difference, scale: f64, of: fn(&Row) -> Option<Estimate>| {
            let scaled = |Estimate { value, interval }: Estimate| Estimate {
                value: scale * value,
                interval: interval.map(|(low, high)| (scale * low, scale * high)),
            };
            Measure {
                title,
                is_difference,
                estimates: self.0.iter().map(|row| of(row).map(scaled)).collect(),
            }
        };
        let share = if self.0[0].subject.player.is_some() { "Won, %" } else { "Winnable, %" };
        let measures = [
            measure(share, false, 100.0, Row::share),
            measure("Difference, % of deals", true, 100.0, Row::difference),
            measure("Mean score", false, 1.0, Row::mean_score),
            measure("Difference in score", true, 1.0, Row::score_difference),
        ];
        measures.into_iter().filter(|measure| measure.estimates.iter().any(Option::is_some)).collect()
    }

    pub(crate) fn json_lines(&self) -> String {
        self.0.iter().map(|row| format!("{}\n", row.line())).collect()
    }

    /// The same fields, flat: `rules` is text, `best` a column for each number of piles, and `definition` left out.
    pub(crate) fn csv(&self) -> Result<String> {
        let rows: Vec<Vec<(String, String)>> = self.0.iter().map(cells).collect();
        let mut columns: Vec<&str> = Vec::new();
        for (name, _) in rows.iter().flatten() {
            if !columns.contains(&name.as_str()) {
                columns.push(name);
            }
        }
        let mut sheet = csv::Writer::from_writer(Vec::new());
        sheet.write_record(columns.iter().map(|name| as_text(name)))?;
        for row in &rows {
            sheet.write_record(columns.iter().map(|&column| {
                let absent = if column.starts_with(BEST) { "0" } else { "" };
                row.iter().find(|(name, _)| name == column).map_or(absent, |(_, cell)| cell.as_str())
            }))?;
        }
        Ok(String::from_utf8(sheet.into_inner()?)?)
    }
}

const BEST: &str = "best_";

fn cells(row: &Row) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    for (name, value) in row.line().as_object().into_iter().flatten() {
        let cell = match (name.as_str(), value) {
            ("definition", _) => continue,
            ("best", Value::Object(best)) => {
                cells.extend(best.iter().map(|(piles, deals)| (format!("{BEST}{piles}"), deals.to_string())));
                continue;
            }
            ("rules", _) => as_text(row.subject.stating(&row.settings).house_rules().trim_start()),
            (_, Value::Array(runs)) => runs.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
            (_, Value::String(text)) => as_text(text),
            (_, Value::Null) => String::new(),
            _ => value.to_string(),
        };
        cells.push((name.clone(), cell));
    }
    cells
}

/// A spreadsheet would run a cell that begins like a formula.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}
