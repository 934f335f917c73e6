//! Answers each input in turn. Every command that takes an [`Input`] runs through here.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use serde_json::json;

use super::draw::draw_known;
use super::input::{Input, Source};
use super::output::{Output, Reported, complain, printable, title};
use super::progress::Progress;
use crate::formats::{BadInput, Entry, FormatError, Record, Start};
use crate::rules::count;
use crate::survey::batch::{self, Sink};

/// Prints what `reply` makes of each record, on one thread.
pub(super) fn reply_to_each(input: &Input, reply: impl Fn(Record) -> Result<String> + Sync) -> Result<()> {
    reply_in_parallel(input, NonZeroUsize::MIN, || &reply)
}

/// Prints a reply to each record, in input order. Each thread gets its own replier.
///
/// A bad input is reported in its place and the rest still run, but the command then fails.
pub(super) fn reply_in_parallel<Replier>(
    input: &Input,
    threads: NonZeroUsize,
    new_replier: impl Fn() -> Replier + Sync,
) -> Result<()>
where
    Replier: FnMut(Record) -> Result<String>,
{
    let Source { records, total, is_dry } = input.source()?;
    let new_worker = || {
        let mut reply = new_replier();
        move |entry: Result<Entry, BadInput>| {
            let entry = entry
                .map_err(|bad| Failure { cause: format!("{bad}{}", way_out(&bad.cause)), id: bad.id })?;
            let id = entry.record.id.clone();
            let table = if input.json || input.omits_table { None } else { as_read(&entry) };
            let text = reply(entry.record).map_err(|error| Failure {
                id,
                cause: format!("{error:#}{}", error.downcast_ref().map_or(String::new(), way_out)),
            })?;
            Ok(text + &table.unwrap_or_default())
        }
    };
    let mut printer = Printer {
        output: Output::new(),
        progress: if input.is_typed() { Progress::default() } else { Progress::new(total) },
        json: input.json,
        shares_the_screen: io::stdout().is_terminal(),
        is_dry,
        done: 0,
        failed: false,
    };
    batch::run(records, threads, new_worker, &mut printer)?;
    if printer.failed { Err(Reported.into()) } else { Ok(()) }
}

/// The table of a board, so that its writer can see that the reply is about theirs.
fn as_read(entry: &Entry) -> Option<String> {
    let (way, table) = (entry.read_as?.in_words(), entry.record.partly_known().ok()?);
    Some(format!("\nThe table, read {way}:\n\n{}\n", draw_known(&table)))
}

/// The options that get past a fault.
fn way_out(fault: &FormatError) -> String {
    match fault {
        FormatError::Ambiguous { choices } => {
            let options: Vec<String> = choices.iter().map(|choice| format!("--read-as {choice}")).collect();
            format!("; or choose with {}", options.join(" or "))
        }
        FormatError::UnknownCards => {
            "; `advise` takes them as they are, and `solve --guess N` tries N ways to fill them".into()
        }
        _ => String::new(),
    }
}

/// The line that says which input a reply in words is about.
pub(super) fn heading(record: &Record) -> String {
    let id = record.id.as_deref().map_or(String::new(), |id| printable(id) + ": ");
    let start = match &record.start {
        Start::Deal(number) => format!(", deal {number}"),
        Start::Piles(_) => String::new(),
    };
    let played = match record.moves.len() {
        0 => String::new(),
        moves => format!(", after {}", count(moves, "move")),
    };
    format!("{id}{}{start}{played}", title(&record.game))
}

struct Failure {
    id: Option<String>,
    cause: String,
}

struct Printer {
    output: Output,
    progress: Progress,
    json: bool,
    shares_the_screen: bool,
    is_dry: Arc<AtomicBool>,
    done: u64,
    failed: bool,
}

impl Printer {
    fn write(&mut self, text: &str) -> Result<()> {
        let output = &mut self.output;
        if self.shares_the_screen {
            return self.progress.aside(|| output.write(text).and_then(|()| output.flush()));
        }
        output.write(text)?;
        if self.is_dry.load(Ordering::Relaxed) { output.flush() } else { Ok(()) }
    }
}

impl Sink<Result<String, Failure>> for Printer {
    fn accept(&mut self, reply: Result<String, Failure>) -> Result<()> {
        self.done += 1;
        let Failure { id, cause } = match reply {
            Ok(text) => return self.write(&text),
            Err(failure) => failure,
        };
        self.failed = true;
        if self.json {
            self.write(&format!("{}\n", json!({ "id": id, "error": cause })))?;
        }
        self.output.flush()?;
        let place = match id {
            Some(id) => format!("{id}: "),
            None if self.done > 1 && !cause.starts_with("line ") => format!("input {}: ", self.done),
            None => String::new(),
        };
        self.progress.aside(|| complain(place + &cause));
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.progress.show(self.done, String::new);
        self.output.flush()
    }
}
