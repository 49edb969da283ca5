//! Whatever is built is read back, so a fault in the generator can never give an invalid input.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use super::state::out_of_time;
use super::subject::Subject;
use crate::deadline::Deadline;
use crate::diagnostic::Result;
use crate::values::{Values, print, print_in_pieces};

/// With fewer values, a second thread does not repay its start.
const MANY_VALUES: usize = 100_000;

/// How far printing may run ahead of reading.
const PIECES_AHEAD: usize = 16;

/// The pieces that another thread sends, as one stream.
struct Received {
    pieces: Receiver<Vec<u8>>,
    current: Cursor<Vec<u8>>,
    deadline: Deadline,
}

impl Read for Received {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.deadline.is_past() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        while self.current.position() == self.current.get_ref().len() as u64 {
            let Ok(piece) = self.pieces.recv() else { return Ok(0) };
            self.current = Cursor::new(piece);
        }
        self.current.read(buffer)
    }
}

/// The text of the values, if it is valid.
pub fn valid_text(subject: &dyn Subject, values: &Values, deadline: Deadline) -> Result<Vec<u8>> {
    deadline.check().map_err(|_| out_of_time())?;
    read_back(subject, values, deadline)
        .map_err(|error| if deadline.is_past() { out_of_time() } else { error })
}

fn read_back(subject: &dyn Subject, values: &Values, deadline: Deadline) -> Result<Vec<u8>> {
    let plan = &subject.spec().plan;
    let count: usize = values.columns.iter().map(|column| column.len()).sum();
    if count < MANY_VALUES || !cfg!(feature = "cli") {
        let text = print(plan, values);
        subject.validate_by(&mut &text[..], deadline).into_values()?;
        return Ok(text);
    }
    let (sink, pieces) = sync_channel(PIECES_AHEAD);
    let mut source = Received { pieces, current: Cursor::default(), deadline };
    thread::scope(|scope| {
        let reading =
            scope.spawn(move || subject.validate_by(&mut source, deadline).into_values().map(drop));
        let mut text = vec![];
        print_in_pieces(plan, values, &mut |piece| {
            // The reader leaves early only if it has an error to give.
            let _ = sink.send(piece.to_vec());
            text.extend_from_slice(piece);
        });
        drop(sink);
        reading.join().expect("the reader does not panic").map(|()| text)
    })
}
