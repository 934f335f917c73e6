//! The application, and the browser's private files that its databases lie in.

use std::path::Path;

use js_sys::{Date, Uint8Array};
use patience::site;
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{self, OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil};
use wasm_bindgen::prelude::*;

/// Two databases, each with its log and its copy from before a migration, and one passing journal.
const FILES: usize = 7;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_at_random(bytes: &mut [u8]);
}

/// The files that SQLite uses. Only one Worker at a time can have them.
#[wasm_bindgen]
pub struct Files(OpfsSAHPoolUtil);

#[wasm_bindgen]
impl Files {
    pub async fn take(directory: String) -> Result<Files, JsError> {
        let options = OpfsSAHPoolCfgBuilder::new().directory(&directory).initial_capacity(FILES).build();
        let pool = sahpool::install::<WasmOsCallback>(&options, true).await?;
        pool.resume().await?;
        Ok(Self(pool))
    }

    /// The databases must be closed.
    pub fn release(self) -> Result<(), JsError> {
        Ok(self.0.pause()?)
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    pub kind: String,
    pub file: Option<String>,
    pub job: Option<u32>,
    pub body: Uint8Array,
}

impl From<site::Answer> for Answer {
    fn from(site::Answer { status, kind, file, job, body }: site::Answer) -> Self {
        Self { status, kind: kind.into(), file, job, body: body[..].into() }
    }
}

#[wasm_bindgen]
pub struct Engine(site::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(address: String) -> Self {
        let seed = || {
            let mut seed = [0; 32];
            fill_at_random(&mut seed);
            seed
        };
        Self(site::Engine::new(site::Browser { now: || Date::now() as i64, seed, address }, Path::new("")))
    }

    pub fn open(&mut self) -> Result<(), String> {
        self.0.open()
    }

    #[wasm_bindgen(js_name = openCopy)]
    pub fn open_copy(&mut self) -> Result<(), String> {
        self.0.open_copy()
    }

    #[wasm_bindgen(js_name = openEmpty)]
    pub fn open_empty(&mut self) -> Result<(), String> {
        self.0.open_empty()
    }

    pub fn close(&mut self) {
        self.0.close();
    }

    pub fn ask(&mut self, method: &str, address: &str, body: Vec<u8>, is_json: bool) -> Answer {
        self.0.ask(method, address, body, is_json).into()
    }

    pub fn resume(&mut self, job: u32, outcome: &str) -> Answer {
        self.0.resume(job, outcome).into()
    }

    pub fn forget(&mut self, job: u32) {
        self.0.forget(job);
    }

    #[wasm_bindgen(js_name = backgroundJob)]
    pub fn background_job(&mut self) -> Option<Answer> {
        self.0.background_job().map(Answer::from)
    }
}
