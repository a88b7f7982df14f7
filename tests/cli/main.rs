//! The `throng` binary, as a shell sees it.
#![cfg(feature = "cli")]

mod baseline;
mod check;
mod outputs;
mod run;
mod support;
