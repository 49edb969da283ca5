//! A program and an interactor, each reading what the other writes.
//!
//! Every byte passes through this process, which takes time, as does the interactor. So the program
//! counts as idle only while neither of them does anything, and the interactor is not asleep.

use std::io;
use std::time::Duration;

use super::capture::wait_for_any;
use super::party::Party;
use super::program::Program;
use super::program_run::{Ending, ProgramRun};
use super::sampler::Sampler;
use super::stopwatch::TICK;
use super::transcript::{Transcript, WHOLE_BYTES};
use crate::diagnostic::{Diagnostic, Result};

/// How much of its own time the interactor may take after the program has ended.
const GRACE_TIME: Duration = Duration::from_secs(5);
/// While the program runs, the interactor may use `GRACE_TIME` plus this many times the
/// program's limit.
const INTERACTOR_TIME_FACTOR: u32 = 5;
/// For how much of a busy interactor's own time the end of the program's output is kept from it.
const LONGEST_HOLD: Duration = Duration::from_secs(1);
/// How often to look at the interactor meanwhile.
const HOLD_TICK: Duration = Duration::from_millis(1);
/// How many samples in a row must find the interactor waiting, since one can miss work that passes
/// from one process or thread to another.
const WAITING_SAMPLES: u32 = 3;
/// How many samples it takes instead, while the system does not say what the interactor waits for.
const UNCLEAR_SAMPLES: u32 = 100;
/// A shorter silence is no sign of a deadlock.
const DEADLOCK_SILENCE: Duration = Duration::from_millis(30);
/// Without `/proc`, an interactor that used more than one part in so many of the time limit may be
/// what the program was waiting for.
const NEGLIGIBLE_PARTS: u32 = 4;

/// How an interaction went. Neither run has any `output`, since the other side read it.
pub struct Interaction {
    pub program: ProgramRun,
    pub interactor: ProgramRun,
    /// Whether the interactor ended before it could know that the program had, or wrote too much.
    pub interactor_ended_first: bool,
    /// Whether time ran out while both were idle.
    pub is_deadlock: bool,
    /// The last lines, with `< ` before the interactor's and `> ` before the program's.
    pub transcript: Vec<String>,
    is_transcript_whole: bool,
}

pub fn interact(
    program: &Program,
    interactor: &Program,
    time_limit: Duration,
) -> Result<Interaction> {
    interact_under(
        Sampler::start(time_limit),
        Transcript::default(),
        program,
        interactor,
        time_limit,
    )
}

/// Every line of an interaction, in full.
pub fn whole_dialogue(
    program: &Program,
    interactor: &Program,
    time_limit: Duration,
) -> Result<Vec<String>> {
    let sampler = Sampler::start(time_limit);
    let interaction =
        interact_under(sampler, Transcript::whole(), program, interactor, time_limit)?;
    if !interaction.is_transcript_whole {
        let message = format!("the dialogue of a sample has more than {} MiB", WHOLE_BYTES >> 20);
        return Err(Diagnostic::limit(message).help("choose a smaller sample"));
    }
    Ok(interaction.transcript)
}

fn interact_under(
    sampler: Sampler,
    transcript: Transcript,
    program: &Program,
    interactor: &Program,
    time_limit: Duration,
) -> Result<Interaction> {
    let mut relay = Relay {
        interactor: Party::start(interactor, '<').map_err(|cause| interactor.cannot_run(&cause))?,
        program: Party::start(program, '>').map_err(|cause| program.cannot_run(&cause))?,
        time_limit,
        transcript,
        sampler,
        last_activity: Duration::ZERO,
        program_end: None,
        held_since: None,
        waiting_samples: 0,
        is_end_handed_on: false,
        is_interactor_late: false,
        is_deadlock: false,
    };
    relay.run().map_err(|cause| {
        Diagnostic::usage(format!("cannot join `{program}` to `{interactor}`: {cause}"))
    })?;

    let has_flooded = relay.interactor.has_flooded();
    let interactor_run =
        relay.interactor.into_run().map_err(|cause| interactor.cannot_run(&cause))?;
    let mut program_run = relay.program.into_run().map_err(|cause| program.cannot_run(&cause))?;
    if program_run.time > time_limit {
        program_run.ending = Ending::TimedOut;
        if relay.sampler.is_blind()
            && !has_flooded
            && program_run.cpu_time <= time_limit
            && interactor_run.cpu_time > time_limit / NEGLIGIBLE_PARTS
        {
            let message = format!("cannot tell whether `{program}` or `{interactor}` is too slow");
            return Err(Diagnostic::usage(message)
                .help("this system has no /proc to show which one waits; raise --time-limit"));
        }
    }
    // Without `/proc`, a program that is busy in silence is known only by its CPU time.
    let is_deadlock = relay.is_deadlock && program_run.cpu_time <= time_limit;
    Ok(Interaction {
        program: program_run,
        interactor: interactor_run,
        interactor_ended_first: has_flooded || !relay.is_end_handed_on && !relay.is_interactor_late,
        is_deadlock,
        transcript: relay.transcript.lines(),
        is_transcript_whole: relay.transcript.is_whole(),
    })
}

/// An interaction in progress.
struct Relay {
    program: Party,
    interactor: Party,
    time_limit: Duration,
    transcript: Transcript,
    sampler: Sampler,
    /// The sampler's time when either side last did anything.
    last_activity: Duration,
    /// The interactor's own time when the program ended.
    program_end: Option<Duration>,
    /// The interactor's own time when the end of the program's output was first kept from it.
    held_since: Option<Duration>,
    /// In how many samples in a row the interactor was waiting for input.
    waiting_samples: u32,
    is_end_handed_on: bool,
    is_interactor_late: bool,
    is_deadlock: bool,
}

impl Relay {
    fn run(&mut self) -> io::Result<()> {
        while !self.program.has_ended() || !self.interactor.has_ended() {
            let interactor_time = self.interactor.account.total();
            if self.program.has_ended() {
                self.program_end.get_or_insert(interactor_time);
            }
            let mut interval = TICK;
            if self.program.has_said_all() && !self.is_end_handed_on && !self.interactor.has_ended()
            {
                self.held_since.get_or_insert(interactor_time);
                interval = HOLD_TICK;
            }
            if let Some(timeout) = self.sampler.timeout(interval) {
                self.exchange(timeout)?;
            } else {
                self.sample()?;
            }
        }
        self.send()
    }

    /// Waits up to `timeout` for something to happen, deals with it, and tells whether it did.
    fn exchange(&mut self, timeout: Duration) -> io::Result<bool> {
        let events = [
            self.program.output_event(),
            self.program.errors_event(),
            self.program.end_event(),
            self.program.input_event(&self.interactor),
            self.interactor.output_event(),
            self.interactor.errors_event(),
            self.interactor.end_event(),
            self.interactor.input_event(&self.program),
        ];
        let came = wait_for_any(events, timeout)?;
        let parties = [&mut self.program, &mut self.interactor];
        for (party, &[output, errors, end, _]) in parties.into_iter().zip(came.as_chunks().0) {
            if output {
                party.receive_output()?;
            }
            if errors {
                party.receive_errors()?;
            }
            if end {
                party.notice_end()?;
            }
        }
        self.send()?;
        let has_happened = came.contains(&true);
        if has_happened {
            self.last_activity = self.sampler.now();
        }
        Ok(has_happened)
    }

    fn send(&mut self) -> io::Result<()> {
        self.program.send_to(&mut self.interactor, &mut self.transcript)?;
        self.interactor.send_to(&mut self.program, &mut self.transcript)?;
        if self.interactor.has_said_all() {
            self.program.close_input();
        }
        Ok(())
    }

    /// Looks at what both are doing, and enforces the limits.
    fn sample(&mut self) -> io::Result<()> {
        let program = self.program.activity(&self.sampler);
        let interactor = self.interactor.activity(&self.sampler);
        let has_happened = self.exchange(Duration::ZERO)?;
        self.program.notice_end()?;
        self.interactor.notice_end()?;
        let now = self.sampler.now();
        let is_active = has_happened || program.is_busy || interactor.is_busy;
        if is_active {
            self.last_activity = now;
        }
        let is_idle = !is_active || self.sampler.is_blind();
        let is_interactors_turn =
            self.program.has_ended() || interactor.is_asleep && !program.is_asleep;
        let lap = self.sampler.lap();
        self.program.account.record(program.cpu_time, is_idle && !is_interactors_turn, lap);
        self.interactor.account.record(interactor.cpu_time, is_idle && is_interactors_turn, lap);
        let interactor_time = self.interactor.account.total();

        // An interactor that is on its way out gets to leave before it learns of the program's end.
        // Which of them ended first then does not depend on which is quicker to exit.
        let is_waiting = !interactor.is_busy && !interactor.is_asleep && !has_happened;
        let counts = is_waiting && self.held_since.is_some();
        self.waiting_samples = if counts { self.waiting_samples + 1 } else { 0 };
        let enough = if interactor.is_unclear { UNCLEAR_SAMPLES } else { WAITING_SAMPLES };
        if let Some(since) = self.held_since
            && !self.interactor.has_ended()
            && (self.waiting_samples >= enough || interactor_time - since > LONGEST_HOLD)
        {
            self.interactor.close_input();
            self.is_end_handed_on = true;
        }

        let is_over = self.program.account.charged() > self.time_limit;
        if (is_over || self.interactor.has_flooded()) && !self.program.has_ended() {
            self.is_deadlock =
                !self.interactor.has_ended() && now - self.last_activity >= DEADLOCK_SILENCE;
            self.program.stop(Ending::TimedOut)?;
        }
        let interactor_limit =
            self.time_limit.saturating_mul(INTERACTOR_TIME_FACTOR).saturating_add(GRACE_TIME);
        self.is_interactor_late =
            self.program_end.is_some_and(|end| interactor_time - end > GRACE_TIME);
        if self.is_interactor_late || self.interactor.account.charged() > interactor_limit {
            self.interactor.stop(Ending::TimedOut)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AMPLE: Duration = Duration::from_secs(30);
    const SHORT: Duration = Duration::from_millis(300);

    fn shell(script: &str) -> Program {
        Program::new(vec!["sh".into(), "-c".into(), script.into()])
    }

    fn join(program: &str, interactor: &str, time_limit: Duration) -> Interaction {
        interact(&shell(program), &shell(interactor), time_limit).unwrap()
    }

    fn endings(interaction: &Interaction) -> (Ending, Ending) {
        (interaction.program.ending, interaction.interactor.ending)
    }

    #[test]
    fn the_last_lines_are_kept() {
        let asks = "for i in $(seq 1000); do echo $i; read x; done; printf 'bye\\033'; exit 42";
        let done = join("while read x; do echo $((x * 2)); done", asks, AMPLE);
        assert_eq!(endings(&done), (Ending::Exited(0), Ending::Exited(42)));
        assert_eq!(done.transcript.len(), 200);
        assert_eq!(done.transcript[197..], ["< 1000", "> 2000", "< bye\\u{1b}"]);
    }

    #[test]
    fn a_crash_after_a_rejection_comes_second_however_slowly_the_interactor_leaves() {
        for leaves in ["exit 43", "sleep 0.1; exit 43", "exec >&-; sleep 0.1; exit 43"] {
            let done = join("read x; exit 3", &format!("echo -1; {leaves}"), AMPLE);
            assert_eq!(endings(&done), (Ending::Exited(3), Ending::Exited(43)));
            assert!(done.interactor_ended_first, "{leaves}");
        }
    }

    #[test]
    fn a_rejection_after_a_crash_comes_second() {
        let done = join("exit 3", "seq 100000 && { read x || exit 43; }", AMPLE);
        assert_eq!(endings(&done), (Ending::Exited(3), Ending::Exited(43)));
        assert!(!done.interactor_ended_first);
    }

    #[test]
    fn only_waiting_for_each_other_is_a_deadlock() {
        for (program, is_deadlock) in [("read x", true), ("while :; do :; done", false)] {
            let done = join(program, "read x; exit 43", SHORT);
            assert_eq!(endings(&done), (Ending::TimedOut, Ending::Exited(43)));
            assert_eq!(done.is_deadlock, is_deadlock);
            assert!(!done.interactor_ended_first);
        }
    }

    #[test]
    fn both_may_write_much_before_they_read() {
        let script = "head -c 5000000 /dev/zero; exec >&-; test $(wc -c) = 5000000";
        assert_eq!(endings(&join(script, script, AMPLE)), (Ending::Exited(0), Ending::Exited(0)));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_program_is_not_charged_for_the_interactor() {
        for delay in ["(ulimit -t 1; while :; do :; done)", "sleep 0.6"] {
            let done = join("read x", &format!("{delay}; echo go"), SHORT);
            assert_eq!(endings(&done), (Ending::Exited(0), Ending::Exited(0)));
        }
    }

    #[test]
    fn without_proc_only_a_sure_time_limit_is_given() {
        let join = |program, interactor| {
            interact_under(
                Sampler::blind(SHORT),
                Transcript::default(),
                &shell(program),
                &shell(interactor),
                SHORT,
            )
        };
        for (program, is_deadlock) in [("read x", true), ("while :; do :; done", false)] {
            let done = join(program, "read x; exit 43").unwrap();
            assert_eq!((done.program.ending, done.is_deadlock), (Ending::TimedOut, is_deadlock));
        }
        let patient = join("read x", "sleep 0.4; echo go").unwrap();
        assert!(patient.program.succeeded() && !patient.program.time.is_zero());
        let error = join("read x", "ulimit -t 3; while :; do :; done").err().unwrap();
        assert!(error.summary().contains("cannot tell"));
    }

    #[test]
    fn an_interactor_that_stays_runs_out_of_time() {
        let done = join("true", "sleep 100", SHORT);
        assert_eq!(endings(&done), (Ending::Exited(0), Ending::TimedOut));
        assert!(!done.interactor_ended_first);
    }
}
