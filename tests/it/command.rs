//! Helpers that run the real binary.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    /// Asserts that the input was refused, with a message that holds `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Self {
        assert!(self.status == 2 && self.stderr.contains(cause), "status {}: {}", self.status, self.stderr);
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The only line of JSON from a command that succeeded.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok().stdout).unwrap()
    }
}

/// The binary, with arguments parted by spaces.
pub fn patience(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_patience"));
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // A command that refuses its input need not read all of it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run(arguments: &str) -> Ran {
    pipe(arguments, "")
}

pub fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut patience(arguments), input)
}

/// Runs in a folder, so that arguments can name its files.
pub fn run_in(folder: impl AsRef<std::path::Path>, arguments: &str) -> Ran {
    finish(patience(arguments).current_dir(folder), "")
}
