//! A player that is another program. It is sent a line of JSON for each turn, and answers with a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::coach::{Player, PlayerError};
use crate::formats::Record;
use crate::rules::{Laid, Move, Seen};

const MOST_ANSWER_BYTES: u64 = 4096;
/// How long a program gets to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct External {
    child: Child,
    /// Gone once the program has failed or its games are over.
    questions: Option<Sender<String>>,
    answers: Receiver<String>,
    time_limit: Duration,
    turn: usize,
}

impl External {
    /// Starts the program itself, without a shell, so that it is the one that is ended if it stalls.
    pub(super) fn start(command_line: &str, time_limit: Option<Duration>) -> Result<Self> {
        let words = if Path::new(command_line).is_file() {
            vec![command_line.to_owned()]
        } else {
            split(command_line).context("a quote is not closed")?
        };
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut child =
            Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let ((questions, to_ask), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        // Pipes have no time limit, so a thread waits on them.
        thread::spawn(move || converse(input, output, &to_ask, &answered));
        Ok(Self {
            child,
            questions: Some(questions),
            answers,
            time_limit: time_limit.unwrap_or(Duration::MAX),
            turn: 0,
        })
    }

    fn ask(&mut self, question: String) -> Result<String, PlayerError> {
        let answer = match self.questions.as_ref().map(|questions| questions.send(question)) {
            Some(Ok(())) => self.answers.recv_timeout(self.time_limit),
            _ => Err(RecvTimeoutError::Disconnected),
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
        self.questions = None;
        let deadline = Instant::now() + GRACE;
        while self.child.try_wait()?.is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for External {
    fn drop(&mut self) {
        self.end().ok();
    }
}

impl Player for External {
    fn begin(&mut self) {
        self.turn = 0;
    }

    fn choose(&mut self, seen: &Seen) -> Result<Option<Move>, PlayerError> {
        let answer = self.ask(format!("{}\n", question(seen, self.turn)))?;
        self.turn += 1;
        read_answer(&answer)
    }
}

fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    to_ask: &Receiver<String>,
    answered: &Sender<String>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    for question in to_ask {
        input.write_all(question.as_bytes()).ok()?;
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
