//! Shows how far long work has come, if standard error is a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::Output;
use crate::gauge::Gauge;

/// The time between two looks at the work. What ends before the third shows no progress.
const BEAT: Duration = Duration::from_millis(170);

/// A line of progress. It is cleared when it is dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `length` is that of all the work, if it is known. A gauge, with the words for its figure, tells
    /// of the item in hand.
    pub fn start(length: Option<u64>, gauge: &'static Gauge, words: &'static str) -> Progress {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        let (shown, (stop, stopped)) = (bar.clone(), mpsc::channel());
        let tick = move || {
            let mut last = 0;
            for beat in
                (1..).take_while(|_| stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout))
            {
                let (figure, position) = (gauge.take(), shown.position());
                if position != std::mem::replace(&mut last, position) {
                    shown.set_prefix("");
                } else if let Some(figure) = figure {
                    shown.set_prefix(format!(", {figure} {words}"));
                }
                let template = match (position, length) {
                    (0, _) => "{spinner} {elapsed}{prefix}",
                    (_, Some(_)) => "{wide_bar} {percent:>3}%  {msg} done, {eta} left{prefix}",
                    (_, None) => "{spinner} {msg} done{prefix}",
                };
                shown.set_style(ProgressStyle::with_template(template).expect("it is well formed"));
                if beat == 3 {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
            }
        };
        let ticker = io::stderr().is_terminal().then(|| thread::Builder::new().spawn(tick).ok());
        Progress { bar, ticker: ticker.flatten().map(|thread| (stop, thread)) }
    }

    /// Writes what is ready, once so many items are done and the work has come so far.
    pub fn write(&self, output: &mut Output, count: usize, position: u64) -> io::Result<()> {
        if self.ticker.is_none() {
            return output.flush();
        }
        self.bar.set_message(count.to_string());
        self.bar.set_position(position);
        match output.has_errors() || io::stdout().is_terminal() {
            true => self.bar.suspend(|| output.flush()),
            false => output.flush(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
            self.bar.finish_and_clear();
        }
    }
}
