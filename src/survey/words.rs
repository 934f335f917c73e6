//! A report for people.

use super::estimates::Estimate;
use super::report::{Report, Row};
use crate::rules::count;

impl Report {
    /// What was surveyed, apart from what a sweep varied.
    pub(super) fn heading(&self) -> String {
        let Row { subject, settings, ledger, .. } = &self.0[0];
        let deals = ledger.totals.deals();
        let each = match self.0.iter().all(|row| row.ledger.totals.deals() == deals) {
            _ if self.0.len() == 1 => "",
            true => " for each value",
            false => " for the first value",
        };
        format!("{}: {}{each}", subject.apart_from(settings).describe(), count(deals as usize, "deal"))
    }

    /// How to read a sweep's figures.
    pub(super) fn legend(&self) -> String {
        let paired = format!(" Differences are from {}, deal by deal.", self.0[0].settings);
        format!("Intervals are 95%.{}", if self.0.len() > 1 { paired.as_str() } else { "" })
    }

    pub(crate) fn in_words(&self) -> String {
        let body = if self.0[0].settings.is_empty() {
            of_one(&self.0[0])
        } else {
            self.table() + &self.legend() + "\n"
        };
        format!("{}\n{body}", self.heading())
    }

    fn table(&self) -> String {
        let column = |title: &str, cells: Vec<String>| [vec![title.to_owned()], cells].concat();
        let mut columns = vec![column("", self.0.iter().map(|row| row.settings.to_string()).collect())];
        for measure in self.measures() {
            let cell = |estimate: &Option<Estimate>| {
                estimate.map_or(String::new(), |known| known.in_words(measure.is_difference))
            };
            columns.push(column(measure.title, measure.estimates.iter().map(cell).collect()));
        }
        if self.0.iter().any(|row| row.ledger.totals.unknown > 0) {
            columns.push(column(
                "Unknown",
                self.0.iter().map(|row| row.ledger.totals.unknown.to_string()).collect(),
            ));
        }
        let line = |index: usize| {
            let cells = columns.iter().map(|cells| {
                let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
                format!("  {:width$}", cells[index])
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        (0..=self.0.len()).map(line).collect()
    }
}

impl Estimate {
    pub(super) fn in_words(self, is_signed: bool) -> String {
        let figure = |value: f64| if is_signed { format!("{value:+.2}") } else { format!("{value:.2}") };
        let interval = self.interval.map(|(low, high)| format!(" ({} to {})", figure(low), figure(high)));
        figure(self.value) + &interval.unwrap_or_default()
    }
}

fn of_one(survey: &Row) -> String {
    let (totals, best) = (survey.ledger.totals, &survey.ledger.best);
    let row = |label: &str, deals: u64| {
        format!("  {label:<12}{deals:>10}  {:>7.3}%\n", 100.0 * deals as f64 / totals.deals().max(1) as f64)
    };
    let mut text = if survey.subject.player.is_some() {
        let unfinished = if totals.unknown > 0 { row("out of time", totals.unknown) } else { String::new() };
        row("won", totals.won) + &row("lost", totals.lost) + &unfinished
    } else {
        row("winnable", totals.won) + &row("unwinnable", totals.lost) + &row("unknown", totals.unknown)
    };
    if !best.is_empty() {
        text += "Best results, where proven\n";
        text.extend(best.iter().map(|(&piles, &deals)| row(&count(piles, "pile"), deals)));
    }
    text += &format!("95% interval: {}\n", totals.interval_in_words());
    text.extend(survey.mean_score().map(|mean| format!("Mean score: {}\n", mean.in_words(false))));
    text
}
