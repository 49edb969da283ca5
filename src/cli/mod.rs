//! A file a command: flags and printing. Only this module prints or exits.

mod command;
mod completer_arg;
mod completions;
mod copy;
mod disk;
mod doubts;
mod draft;
mod emit;
mod failure;
mod generate;
mod judge_args;
mod list;
mod new;
mod options;
mod pack;
mod problem_arg;
mod progress;
mod puzzle_args;
mod read;
mod review;
mod run;
mod sample_files;
mod show;
mod shrink;
mod statement_arg;
mod streams;
mod stress;
mod test;
mod validate;
mod validator_arg;

pub use command::main;
