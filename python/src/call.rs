//! One call from Python: it runs without the interpreter's lock, and a signal stops it.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use hence::Interrupt;
use pyo3::prelude::*;

pyo3::import_exception!(pyhence._errors, InputError);

/// How often signals are looked for.
const POLL: Duration = Duration::from_millis(20);
/// How long stopped work is waited for. It may be asleep in a rule, or reading a pipe.
const GRACE: Duration = Duration::from_secs(1);
/// As much as Hence's own threads have.
const STACK: usize = 16 << 20;

/// Bad input, with the cause that the command would give.
pub fn invalid(cause: impl Display) -> PyErr {
    InputError::new_err(cause.to_string())
}

/// Runs `work` on another thread, since only this one can handle signals.
pub fn stoppable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (interrupt, (sender, receiver)) = (Interrupt::default(), mpsc::channel());
        let theirs = interrupt.clone();
        let builder = thread::Builder::new().stack_size(STACK);
        let worker = builder.spawn(move || drop(sender.send(theirs.run(work))))?;
        let signal = loop {
            match receiver.recv_timeout(POLL) {
                Ok(Ok(result)) => return result,
                Ok(Err(cause)) => return Err(cause.downcast().map_or_else(invalid, |it| *it)),
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(
                    worker.join().expect_err("only a panic sends nothing"),
                ),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let looked = Python::attach(|py| {
                crate::rule::stop_interrupted(py)?;
                py.check_signals()
            });
            if let Err(signal) = looked {
                break signal;
            }
        };
        interrupt.raise("a signal");
        let raised = Instant::now();
        while raised.elapsed() < GRACE {
            Python::attach(crate::rule::stop_interrupted)?;
            if !matches!(receiver.recv_timeout(POLL), Err(RecvTimeoutError::Timeout)) {
                break;
            }
        }
        Err(signal)
    })
}
