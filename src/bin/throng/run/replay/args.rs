//! The arguments that ask for a replay page, and choose what it holds.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::settings_args::Switch;

/// Small enough to send by mail, and to open at once.
const MEGABYTES: f64 = 20.0;

#[derive(clap::Args)]
#[command(next_help_heading = "Replay")]
pub struct ReplayArgs {
    /// Write a page that replays the run in a browser, offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// The ticks that the page holds, such as 500..800, 500.. or ..800 [default: all that fit]
    #[arg(long, value_name = "FROM..TO", requires = "html", value_parser = ticks)]
    html_ticks: Option<RangeInclusive<u64>>,
    /// The page's greatest size in megabytes; later ticks are left out [default: 20]
    #[arg(long, value_name = "MB", requires = "html", value_parser = megabytes)]
    html_mb: Option<f64>,
    /// Whether the page holds the reserved plans; without them more ticks fit [default: on]
    #[arg(long, value_name = "SWITCH", requires = "html")]
    html_plans: Option<Switch>,
}

impl ReplayArgs {
    pub(super) fn ticks(&self) -> RangeInclusive<u64> {
        self.html_ticks.clone().unwrap_or(0..=u64::MAX)
    }

    pub(super) fn most_bytes(&self) -> u64 {
        (self.html_mb.unwrap_or(MEGABYTES) * 1e6).round() as u64
    }

    pub(super) fn has_plans(&self) -> bool {
        self.html_plans != Some(Switch::Off)
    }
}

fn ticks(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = text.split_once("..").and_then(|(from, to)| Some(end(from, 0)?..=end(to, u64::MAX)?));
    match range {
        None => Err("expected a first and a last tick, such as 500..800, 500.. or ..800"),
        Some(range) if range.is_empty() => Err("the last tick comes before the first"),
        Some(range) => Ok(range),
    }
}

fn megabytes(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|size| (0.5..=2000.0).contains(size)).ok_or("expected a number from 0.5 to 2000")
}
