//! A bar of the time spent, which shows only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::streams;
use crate::diagnostic::capitalised;

/// It is cleared when dropped.
pub fn bar(time: Duration) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {elapsed} {msg}").expect("the template is valid");
    ProgressBar::new(time.as_millis() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

pub fn advance(bar: &ProgressBar, message: String) {
    bar.set_position(bar.elapsed().as_millis() as u64);
    bar.set_message(message);
}

/// For work of unknown length.
pub fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
        .expect("the template is valid");
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner.with_finish(ProgressFinish::AndClear)
}

/// Where there is no terminal, as in a log, each stage gets a line.
pub fn enter(spinner: &ProgressBar, stage: &str) {
    if spinner.is_hidden() {
        streams::say(capitalised(stage) + ".");
    }
    spinner.set_message(stage.to_owned());
}
