//! Tests of the binary, as its users call it.

mod command;
mod docs;
mod exactness;
mod grammars;
mod logik_model;
mod models;
mod mutations;
mod ordinary_files;
mod samples;
mod snapshots;
mod streams;
