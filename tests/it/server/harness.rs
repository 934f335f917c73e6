//! A running server, and clients that play on it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

pub fn serve_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_patience"));
    command.args(["serve", "--no-open", "--port", "0", "--data"]).arg(folder);
    command
}

/// Killed when dropped, as by SIGKILL.
pub struct Process(Child);

impl Process {
    /// Returns it with the address that it printed.
    pub fn start(command: &mut Command) -> (Self, String) {
        let mut process = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_whitespace().find(|word| word.starts_with("http://"));
        (process, address.expect("the server prints its address").to_owned())
    }
}

impl Process {
    /// Sends a signal by its name, and says whether the process then ended in good order.
    #[cfg(unix)]
    fn obeys(&mut self, signal: &str) -> bool {
        let command = format!("kill -s {signal} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub struct Server {
    process: Option<Process>,
    pub folder: TempDir,
    /// As printed, with the key.
    pub address: String,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(TempDir::new().unwrap())
    }

    pub fn start_in(folder: TempDir) -> Self {
        let mut server = Self { process: None, folder, address: String::new() };
        server.restart();
        server
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    #[cfg(unix)]
    pub fn obeys(&mut self, signal: &str) -> bool {
        self.process.take().unwrap().obeys(signal)
    }

    pub fn restart(&mut self) {
        self.restart_with(&mut serve_command(self.folder.path()));
    }

    pub fn restart_with(&mut self, command: &mut Command) {
        self.kill();
        let (process, address) = Process::start(command);
        (self.process, self.address) = (Some(process), address);
    }

    pub fn stranger(&self) -> Client {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let origin = self.address.split("/?").next().unwrap().to_owned();
        Client { agent: config.build().into(), origin, headers: Vec::new() }
    }

    /// A browser that has opened the printed address.
    pub fn host(&self) -> Client {
        let stranger = self.stranger();
        stranger.with_cookie(&stranger.send("GET", &self.address[stranger.origin.len()..], ""))
    }

    /// The same browser, after the server has moved to another port.
    pub fn welcome_back(&self, client: &Client) -> Client {
        Client { headers: client.headers.clone(), ..self.stranger() }
    }
}

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    pub origin: String,
    headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }
}

impl Client {
    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    pub fn with_cookie(&self, reply: &Reply) -> Self {
        self.with_header("cookie", reply.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap())
    }

    pub fn try_send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Result<Reply, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.origin));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let response = match method {
            "GET" | "DELETE" => self.agent.run(request.body(()).unwrap())?,
            _ => self
                .agent
                .run(request.header("content-type", "application/json").body(body.as_ref()).unwrap())?,
        };
        let (parts, mut body) = response.into_parts();
        let text = String::from_utf8_lossy(&body.with_config().limit(u64::MAX).read_to_vec()?).into();
        Ok(Reply { status: parts.status.as_u16(), headers: parts.headers, text })
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        self.try_send(method, path, body).unwrap()
    }

    pub fn api(&self, method: &str, route: &str, body: impl ToString) -> Reply {
        self.send(method, &format!("/api/v1{route}"), &body.to_string())
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> Value {
        self.api("GET", route, "").expect(200)
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: Value) -> Value {
        self.api("POST", route, body).expect(200)
    }

    /// Posts a file, which need not be UTF-8.
    #[track_caller]
    pub fn upload(&self, route: &str, file: &[u8]) -> Value {
        self.try_send("POST", &format!("/api/v1{route}"), file).unwrap().expect(200)
    }

    #[track_caller]
    pub fn sit(&self, table: &str) -> Table {
        let route = format!("/tables/{table}");
        Table { client: self.clone(), view: self.get(&route), route }
    }
}

/// A page that is showing a table.
pub struct Table {
    client: Client,
    pub route: String,
    pub view: Value,
}

impl Table {
    pub fn turn(&self, action: Value) -> Value {
        static SENT: AtomicU64 = AtomicU64::new(0);
        json!({"seq": self.view["seq"], "id": SENT.fetch_add(1, Ordering::Relaxed).to_string(), "action": action})
    }

    pub fn attempt(&self, action: Value) -> Reply {
        self.client.api("POST", &self.route, self.turn(action))
    }

    #[track_caller]
    pub fn act(&mut self, action: Value) -> &Value {
        self.view = self.attempt(action).expect(200);
        &self.view
    }

    /// An action that is only its type, such as "undo".
    #[track_caller]
    pub fn press(&mut self, kind: &str) -> &Value {
        self.act(json!({ "type": kind }))
    }

    #[track_caller]
    pub fn play(&mut self, chosen: &str) -> &Value {
        self.act(json!({"type": "move", "move": chosen}))
    }

    pub fn best_move(&self) -> Option<String> {
        self.view["board"]["offers"][0]["move"].as_str().map(String::from)
    }

    /// For games in which the moves run out.
    pub fn play_to_the_end(&mut self) -> &Value {
        while let Some(best) = self.best_move() {
            self.play(&best);
        }
        &self.view
    }
}

/// The named fields of an object, to compare in one assertion.
pub fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| object[name].clone()).collect()
}
