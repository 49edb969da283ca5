//! The jobs that the page asks of the library. Each takes JSON and gives JSON.

mod extend;
mod fault;
mod practise;
mod solve;
mod spec;

use kokodakh::{Diagnostic, Status};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Job {
    Solve(solve::Pasted),
    Notation(solve::Pasted),
    Puzzle(practise::Wish),
    Worksheet(practise::Wish),
    Check(practise::Guess),
    Logik,
    Extend(extend::Edit),
    Draft { statement: String },
    Spec(spec::Trial),
}

#[wasm_bindgen]
extern "C" {
    /// A panic ends the module, so its message has to be handed over first.
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// `{"done": …}`, or `{"failed": message}`.
#[wasm_bindgen]
pub fn work(job: &str) -> String {
    let job = serde_json::from_str(job).map_err(|error| refusal(error.to_string()));
    match job.and_then(outcome) {
        Ok(done) => json!({ "done": done }),
        Err(error) => json!({ "failed": fault::sentences(&error) }),
    }
    .to_string()
}

fn outcome(job: Job) -> kokodakh::Result<Value> {
    match job {
        Job::Solve(pasted) => pasted.solve(),
        Job::Notation(pasted) => pasted.notation(),
        Job::Puzzle(wish) => wish.puzzle(),
        Job::Worksheet(wish) => wish.worksheet(),
        Job::Check(guess) => guess.check(),
        Job::Logik => extend::unedited(),
        Job::Extend(edit) => edit.review(),
        Job::Draft { statement } => spec::draft(&statement),
        Job::Spec(trial) => Ok(trial.run()),
    }
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Status::Usage, message)
}
