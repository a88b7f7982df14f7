//! What standard error shows during a run: a bar if it is a terminal, and warnings.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use throng::Event;
use throng::scenario::Run;

use super::Observer;
use crate::console;
use crate::outcome::Failure;

pub struct Progress {
    bar: ProgressBar,
    has_warned: bool,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {msg}  {elapsed}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, has_warned: false }
    }
}

impl Observer for Progress {
    fn see(&mut self, run: &Run) -> Result<(), Failure> {
        let simulation = run.simulation();
        for event in simulation.events().iter().take(if self.has_warned { 0 } else { usize::MAX }) {
            if let Event::SectionTooSmall { section_size, needed, .. } = event {
                let message = format!(
                    "a section of {section_size} is too small to look at each plan again before half of it is \
                     used, which takes {needed}; the run is still safe, but flows less well"
                );
                self.bar.suspend(|| console::tell("warning", message));
                self.has_warned = true;
            }
        }
        if !self.bar.is_hidden() {
            let (done, total) = run.progress();
            self.bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            self.bar.set_message(format!("tick {}, {} reached", simulation.now(), run.reached()));
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), Failure> {
        Ok(())
    }
}
