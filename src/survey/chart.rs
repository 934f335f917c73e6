//! A report as an SVG chart: a panel for each measure, with a dot and its interval for each row.

use super::estimates::Estimate;
use super::report::{Measure, Report};

const MARGIN: f64 = 16.0;
/// A generous width for one character.
const LETTER: f64 = 7.5;
const PANEL: f64 = 220.0;
const GUTTER: f64 = 44.0;
const ROW: f64 = 26.0;
/// Where the rows begin, under the heading and the panels' titles.
const TOP: f64 = 68.0;
const INK: &str = "#1f2933";
const FAINT: &str = "#d9dee3";

impl Report {
    pub(crate) fn chart(&self) -> String {
        let (heading, legend, measures) = (self.heading(), self.legend(), self.measures());
        let labels: Vec<String> = self.0.iter().map(|row| row.settings.to_string()).collect();
        let span = |text: &String| LETTER * text.chars().count() as f64;
        let left = MARGIN + labels.iter().map(span).fold(0.0, f64::max) + MARGIN;
        let bottom = TOP + ROW * labels.len() as f64;
        let panels = left + (PANEL + GUTTER) * measures.len() as f64;
        let width = panels.max(2.0 * MARGIN + (1.15 * span(&heading)).max(span(&legend))).ceil();
        let height = bottom + 56.0;

        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             role='img' font-family='sans-serif' font-size='12' fill='{INK}'>\n<title>{}</title>\n\
             <rect width='{width}' height='{height}' fill='white'/>\n",
            escaped(&heading)
        );
        svg += &text(MARGIN, 28.0, "font-size='14' font-weight='bold'", &heading);
        for (row, label) in labels.iter().enumerate() {
            svg += &text(left - MARGIN, middle_of(row) + 4.0, "text-anchor='end'", label);
        }
        for (index, measure) in measures.iter().enumerate() {
            svg += &panel(measure, left + (PANEL + GUTTER) * index as f64, bottom);
        }
        svg + &text(MARGIN, height - 14.0, "opacity='0.75'", &legend) + "</svg>\n"
    }
}

fn middle_of(row: usize) -> f64 {
    TOP + ROW * (row as f64 + 0.5)
}

fn panel(measure: &Measure, left: f64, bottom: f64) -> String {
    let ends = |estimate: &Estimate| estimate.interval.unwrap_or((estimate.value, estimate.value));
    let shown =
        measure.estimates.iter().flatten().map(ends).chain(measure.is_difference.then_some((0.0, 0.0)));
    let (least, most) =
        shown.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))).unwrap_or_default();
    let step = round_step(most - least);
    let first = (least / step).floor() as i64;
    let last = ((most / step).ceil() as i64).max(first + 1);
    let across = |value: f64| left + PANEL * (value / step - first as f64) / (last - first) as f64;
    let colour = if measure.is_difference { "#b4530a" } else { "#16679a" };

    let mut svg = text(left, TOP - 12.0, "font-weight='bold'", measure.title);
    for tick in first..=last {
        let (value, decimals) = (tick as f64 * step, (-step.log10().floor()).max(0.0) as usize);
        let stroke = if tick == 0 && measure.is_difference { INK } else { FAINT };
        svg += &format!("<path d='M{:.1} {TOP}V{bottom}' stroke='{stroke}'/>\n", across(value));
        svg += &text(across(value), bottom + 16.0, "text-anchor='middle'", &format!("{value:.decimals$}"));
    }
    for (row, estimate) in measure.estimates.iter().enumerate() {
        let Some(estimate) = estimate else { continue };
        let ((low, high), down) = (ends(estimate), middle_of(row));
        svg += &format!(
            "<g fill='{colour}'><title>{}</title><path d='M{:.1} {down}H{:.1}' stroke='{colour}' stroke-width='2'/>\
             <circle cx='{:.1}' cy='{down}' r='4'/></g>\n",
            estimate.in_words(measure.is_difference),
            across(low),
            across(high),
            across(estimate.value),
        );
    }
    svg
}

/// One, two or five times a power of ten, which parts the span in four or fewer.
fn round_step(span: f64) -> f64 {
    let least = if span > 0.0 { span / 4.0 } else { 1.0 };
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

fn text(across: f64, down: f64, style: &str, words: &str) -> String {
    format!("<text x='{across:.1}' y='{down}' {style}>{}</text>\n", escaped(words))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}
