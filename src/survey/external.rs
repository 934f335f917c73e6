//! A player that is another program. It is sent a line of JSON for each turn, and answers with a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::Seat;
use crate::coach::{Player, PlayerError, Stopped};
use crate::formats::Record;
use crate::rules::{Laid, Move, Position, Seen};

const MOST_ANSWER_BYTES: u64 = 4096;
/// How long a program gets to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
/// How long it may take to notice that the survey is cancelled.
const GLANCE: Duration = Duration::from_millis(50);

struct Line {
    text: String,
    wants_answer: bool,
}

pub(super) struct External<'a> {
    child: Child,
    /// Gone once the program has failed or its games are over.
    lines: Option<Sender<Line>>,
    answers: Receiver<String>,
    seat: Seat<'a>,
    time_limit: Duration,
    turn: usize,
    /// It may still be at work on the last line, which was a result.
    has_a_result_in_hand: bool,
}

impl<'a> External<'a> {
    /// Starts the program itself, without a shell, so that it is the one that is ended if it stalls.
    pub(super) fn start(command_line: &str, seat: Seat<'a>) -> Result<Self> {
        let words = if Path::new(command_line).is_file() {
            vec![command_line.to_owned()]
        } else {
            split(command_line).context("a quote is not closed")?
        };
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut child =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let ((lines, to_send), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        // Pipes have no time limit, so a thread waits on them.
        thread::spawn(move || converse(input, output, &to_send, &answered));
        let time_limit = seat.limits().time().unwrap_or(Duration::MAX);
        Ok(Self {
            child,
            lines: Some(lines),
            answers,
            seat,
            time_limit,
            turn: 0,
            has_a_result_in_hand: false,
        })
    }

    /// Says how a game ended. A program that has gone is found out at its next question.
    pub(super) fn tell(&mut self, end: &Position) {
        let mut result = question(&end.seen(), self.turn);
        result["legal"] = json!([]);
        result["won"] = end.is_won().into();
        self.send(&result, false);
    }

    fn send(&mut self, line: &Value, wants_answer: bool) {
        self.has_a_result_in_hand = !wants_answer;
        if let Some(lines) = &self.lines {
            lines.send(Line { text: format!("{line}\n"), wants_answer }).ok();
        }
    }

    fn ask(&mut self, question: &Value) -> Result<String, PlayerError> {
        self.send(question, true);
        let asked = Instant::now();
        let answer = loop {
            let left = self.time_limit.saturating_sub(asked.elapsed());
            match self.answers.recv_timeout(left.min(GLANCE)) {
                _ if self.seat.is_cancelled() => return Err(Stopped.into()),
                Err(RecvTimeoutError::Timeout) if left > GLANCE => {}
                answer => break answer,
            }
        };
        answer.map_err(|failure| {
            PlayerError::Failed(match (failure, self.end()) {
                (RecvTimeoutError::Timeout, _) => {
                    format!("stalled: no answer in {:?} (does it flush each line?)", self.time_limit)
                }
                (_, Ok(status)) => format!("ended without answering ({status})"),
                (_, Err(error)) => format!("ended without answering ({error})"),
            })
        })
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        self.lines = None;
        let closed = Instant::now();
        let grace = || {
            if self.has_a_result_in_hand && !self.seat.is_cancelled() {
                GRACE.max(self.time_limit)
            } else {
                GRACE
            }
        };
        while self.child.try_wait()?.is_none() && closed.elapsed() < grace() {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for External<'_> {
    fn drop(&mut self) {
        self.end().ok();
    }
}

impl Player for External<'_> {
    fn begin(&mut self) {
        self.turn = 0;
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let answer = self.ask(&question(seen, self.turn))?;
        self.turn += 1;
        read_answer(&answer)
    }
}

fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    to_send: &Receiver<Line>,
    answered: &Sender<String>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    for Line { text, wants_answer } in to_send {
        input.write_all(text.as_bytes()).ok()?;
        if !wants_answer {
            continue;
        }
        let mut answer = Vec::new();
        (&mut output)
            .take(MOST_ANSWER_BYTES)
            .read_until(b'\n', &mut answer)
            .ok()
            .filter(|&bytes| bytes > 0)?;
        answered.send(String::from_utf8_lossy(&answer).into_owned()).ok()?;
    }
    Some(())
}

/// A record of the position with `??` for each card not yet seen, and what a player needs beside it.
fn question(seen: &Seen, turn: usize) -> Value {
    let position = seen.stand_in();
    let piles = position.piles();
    let pile = |cards: &Vec<Laid>| -> Vec<String> {
        cards.iter().map(|laid| if laid.seen { laid.to_string() } else { "??".into() }).collect()
    };
    let each = |piles: &[Vec<Laid>]| piles.iter().map(pile).collect::<Vec<_>>();
    let mut question = json!(Record::at(position));
    question["piles"] = json!({
        "tableau": each(&piles.tableau),
        "foundations": each(&piles.foundations),
        "cells": each(&piles.cells),
        "stock": pile(&piles.stock),
        "waste": pile(&piles.waste),
        "reserve": pile(&piles.reserve),
    });
    if !piles.reserves.is_empty() {
        question["piles"]["reserves"] = each(&piles.reserves).into();
    }
    question["turn"] = turn.into();
    question["score"] = position.score().into();
    question["legal"] = json!(seen.legal_moves());
    question
}

/// A move, bare or as JSON text or as `{"move": …}`. Null gives up.
fn read_answer(line: &str) -> Result<Option<Move>, PlayerError> {
    let answer = serde_json::from_str(line).unwrap_or_else(|_| Value::from(line.trim()));
    let chosen = answer.get("move").unwrap_or(&answer);
    serde_json::from_value(chosen.clone())
        .map_err(|error| PlayerError::Failed(format!("answered with no move: {error}")))
}

/// The words of a command line, as a shell finds them. An apostrophe that opens no quotation is part of a name.
fn split(command_line: &str) -> Option<Vec<String>> {
    let line = if cfg!(windows) { command_line.replace('\\', r"\\") } else { command_line.to_owned() };
    shlex::split(&line).or_else(|| shlex::split(&line.replace('\'', r"\'")))
}
