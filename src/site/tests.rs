//! The two halves together, as two tabs would use them. `tests/browser/site/` has them in a browser.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Browser, Engine, JobRunner};

thread_local!(static NOW: Cell<i64> = const { Cell::new(1_800_000_000_000) });
thread_local!(static SEEDS: Cell<u8> = const { Cell::new(0) });

fn seed() -> [u8; 32] {
    [SEEDS.replace(SEEDS.get() + 1); 32]
}

fn tab(folder: &Path) -> Engine {
    let browser = Browser { now: || NOW.get(), seed, address: "https://example.org".into() };
    Engine::new(browser, folder)
}

fn ask(engine: &mut Engine, method: &str, address: &str, body: Value) -> Value {
    let mut answer = engine.ask(method, address, body.to_string().into(), true);
    let mut runner = JobRunner::new(|| Duration::ZERO);
    while let Some(job) = answer.job {
        runner.submit(job, &answer.body);
        while runner.choose().is_some() {
            runner.work();
        }
        answer = engine.resume(job, &runner.ended().unwrap().1);
    }
    assert_eq!(answer.status, 200, "{}", String::from_utf8_lossy(&answer.body));
    serde_json::from_slice(&answer.body).unwrap()
}

fn golf(engine: &mut Engine) -> Value {
    ask(engine, "GET", "/tables/golf", Value::Null)
}

fn draw(engine: &mut Engine) -> Value {
    let seq = &golf(engine)["seq"];
    let turn = json!({"seq": seq, "id": seq.to_string(), "action": {"type": "move", "move": "draw"}});
    ask(engine, "POST", "/tables/golf", turn)
}

#[test]
fn tabs_take_turns_at_the_databases_and_the_clock_runs_on() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (tab(folder.path()), tab(folder.path()));
    first.open().unwrap();
    draw(&mut first);
    first.close();

    second.open().unwrap();
    ask(&mut second, "POST", "/own-games", json!({"title": "Ours", "parent": "golf"}));
    second.close();

    NOW.set(NOW.get() + 9_000);
    first.open().unwrap();
    assert_eq!(golf(&mut first)["clock"]["elapsed_ms"], 9_000);
    assert_eq!(ask(&mut first, "GET", "/own-games", Value::Null)["games"], json!(["ours"]));
    assert!(ask(&mut first, "GET", "/tables/ours/status", Value::Null)["prospect"].is_string());
}

#[test]
fn a_copy_in_memory_has_what_was_stored_and_changes_none_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = tab(folder.path());
    engine.open().unwrap();
    draw(&mut engine);
    engine.open_copy().unwrap();
    assert_eq!(draw(&mut engine)["moves"], 2);
    engine.open_empty().unwrap();
    assert_eq!(golf(&mut engine)["moves"], 0);
    engine.open().unwrap();
    assert_eq!(golf(&mut engine)["moves"], 1);
}
