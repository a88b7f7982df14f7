//! The arguments that set up the planner.

use clap::ValueEnum;
use serde::Serialize;
use throng::Settings;
use throng::limits::MAX_WORKERS;

/// Each one overrides the preset, and what the scenario's file says.
#[derive(clap::Args)]
#[command(next_help_heading = "Planner")]
pub struct SettingsArgs<Shape: clap::Args = OneShape> {
    /// The settings to start from
    #[arg(long)]
    pub preset: Option<Preset>,
    #[command(flatten)]
    pub shape: Shape,
    /// Whether routes avoid crowds and oncoming agents
    #[arg(long)]
    traffic: Option<Switch>,
    /// Whether an errand waits to set off while its route is overloaded
    #[arg(long)]
    admission: Option<Switch>,
    /// The work spent on routes, in percent of the usual
    #[arg(long, value_name = "PERCENT")]
    route_effort: Option<u32>,
    /// The cap on distance fields' memory, such as 512M or 2G
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    field_memory: Option<u64>,
    /// The most work that a round spends on routes, better plans and jams [default: what suits the agents]
    #[arg(long, value_name = "EXPANSIONS")]
    work_limit: Option<u64>,
    /// Decides between equally good choices
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Worker threads; 0 plans on the main thread. In lockstep the result is the same [default: one a core]
    #[arg(long, value_name = "K")]
    threads: Option<usize>,
}

/// One value of each setting that a sweep has a list of.
#[derive(clap::Args)]
pub struct OneShape {
    /// How many steps ahead plans are reserved; a step is the ticks that a move takes on average
    #[arg(long, value_name = "D")]
    depth: Option<u32>,
    /// The agents that one round replans; `auto` is as many as the depth needs
    #[arg(long, value_name = "S", value_parser = section_size)]
    section_size: Option<SectionSize>,
    /// The agents that are replanned together
    #[arg(long, value_name = "G")]
    group_size: Option<u32>,
    /// Tries for each agent of a section; 0 is PIBT alone
    #[arg(long, value_name = "E")]
    effort: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// Fast
    Default,
    /// Better flow for more time
    Quality,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

/// `None` is `auto`.
pub type SectionSize = Option<u32>;

pub fn section_size(text: &str) -> Result<SectionSize, &'static str> {
    let size = (text.trim() != "auto").then(|| text.trim().parse()).transpose();
    size.map_err(|_| "expected `auto` or a whole number")
}

/// A size with a unit. A bare number is refused, since bytes and megabytes are both likely to be meant.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    let size = number.zip(shift).map(|(number, shift)| (number * f64::from(1 << shift)) as u64);
    size.ok_or("expected a size with its unit (B, K, M or G), such as 512M")
}

impl SettingsArgs {
    /// The scenario's settings with these on top.
    pub fn over(&self, own: Settings) -> Settings {
        let mut settings = self.unshaped_over(own);
        settings.depth = self.shape.depth.unwrap_or(settings.depth);
        settings.section_size = self.shape.section_size.unwrap_or(settings.section_size);
        settings.group_size = self.shape.group_size.unwrap_or(settings.group_size);
        settings.effort = self.shape.effort.unwrap_or(settings.effort);
        settings
    }
}

impl<Shape: clap::Args> SettingsArgs<Shape> {
    /// The scenario's settings with all but the shape on top. A preset leaves the radius, seed and mode alone.
    pub fn unshaped_over(&self, own: Settings) -> Settings {
        let mut settings = match self.preset {
            None => own.clone(),
            Some(Preset::Default) => Settings::default(),
            Some(Preset::Quality) => Settings::quality(),
        };
        (settings.radius, settings.mode) = (own.radius, own.mode);
        settings.seed = self.seed.unwrap_or(own.seed);
        settings.traffic = self.traffic.map_or(settings.traffic, |switch| switch == Switch::On);
        settings.admission = self.admission.map_or(settings.admission, |switch| switch == Switch::On);
        settings.route_effort = self.route_effort.unwrap_or(settings.route_effort);
        settings.field_memory = self.field_memory.unwrap_or(settings.field_memory);
        settings.work_limit = self.work_limit.or(settings.work_limit);
        settings
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS);
        self.threads.unwrap_or_else(cores)
    }
}
