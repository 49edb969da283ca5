//! Records what a program and an interactor said to each other.

use std::collections::VecDeque;

use crate::diagnostic::visible;

/// How much is kept to explain a verdict.
const KEPT_LINES: usize = 200;
const KEPT_LINE_BYTES: usize = 200;
/// How much a transcript holds, if it is to be whole.
pub(super) const WHOLE_BYTES: usize = 1 << 20;

/// By default, the starts of the last lines of an interaction.
#[derive(Default)]
pub(super) struct Transcript {
    lines: VecDeque<TranscriptLine>,
    is_whole: bool,
    recorded_bytes: usize,
}

struct TranscriptLine {
    /// The mark of the side that wrote the line.
    prefix: char,
    start: Vec<u8>,
    is_cut: bool,
    is_complete: bool,
}

impl Transcript {
    /// One that keeps every line as it is, until it has `WHOLE_BYTES`.
    pub fn whole() -> Self {
        Self { is_whole: true, ..Self::default() }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn record(&mut self, prefix: char, bytes: &[u8]) {
        self.recorded_bytes += bytes.len();
        self.is_whole &= self.recorded_bytes <= WHOLE_BYTES;
        let (kept_lines, kept_bytes) =
            if self.is_whole { (WHOLE_BYTES, WHOLE_BYTES) } else { (KEPT_LINES, KEPT_LINE_BYTES) };
        // Lines that would be dropped at once are skipped, so that a flood costs little.
        let mut bytes = bytes;
        if let Some(end) = memchr::memrchr_iter(b'\n', bytes).nth(kept_lines) {
            self.lines.clear();
            bytes = &bytes[end + 1..];
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let open = self.lines.pop_back_if(|line| line.prefix == prefix && !line.is_complete);
            let empty = TranscriptLine { prefix, start: vec![], is_cut: false, is_complete: false };
            let mut line = open.unwrap_or(empty);
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            let room = kept_bytes.saturating_sub(line.start.len());
            line.start.extend_from_slice(&text[..text.len().min(room)]);
            line.is_cut |= text.len() > room;
            line.is_complete = piece.ends_with(b"\n");
            self.lines.push_back(line);
            if self.lines.len() > kept_lines {
                self.lines.pop_front();
            }
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let show = |line: &TranscriptLine| {
            let text = String::from_utf8_lossy(&line.start);
            let text =
                if self.is_whole { text.trim_end_matches('\r').into() } else { visible(&text) };
            format!("{} {text}{}", line.prefix, if line.is_cut { "..." } else { "" })
        };
        self.lines.iter().map(show).collect()
    }
}
