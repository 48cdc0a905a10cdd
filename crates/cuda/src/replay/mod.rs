//! Repeats a recorded launch from the learner's own source, in a child process.
//!
//! A fault on the card leaves a process's CUDA context dead for good, and only ending the process
//! stops a kernel that hangs. The child's standard output also catches the kernel's `printf`.

mod launch;
mod nvrtc;
mod search;
mod wire;
mod worker;

use std::io::BufReader;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use whichthread_checks::Device;
use whichthread_checks::replay::{Comparison, CudaKernel, Job, LaunchOutput};
pub use worker::serve;

use self::wire::Reply;

/// The driver can take many seconds to wake a card.
const START_LIMIT: Duration = Duration::from_secs(60);

/// Replays launches on the first NVIDIA card.
pub struct Replayer {
    command: Command,
    time_limit: Duration,
    device: Device,
    /// `None` after a fault, until the next launch needs one.
    worker: Option<Worker>,
}

/// Why there is no replaying: what is missing, and how to get it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(String);

impl Replayer {
    /// `command` must start a process that calls [`serve`]. It gets `time_limit` for each launch.
    pub fn start(mut command: Command, time_limit: Duration) -> Result<Self, Unavailable> {
        let (worker, device) = Worker::start(&mut command)?;
        Ok(Self { command, time_limit, device, worker: Some(worker) })
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Runs the job and judges the result.
    pub fn replay(&mut self, job: &Job<CudaKernel>) -> Comparison {
        let running = self.worker.take().map(Ok);
        let worker = match running.unwrap_or_else(|| Ok(Worker::start(&mut self.command)?.0)) {
            Ok(worker) => worker,
            Err(Unavailable(reason)) => return Comparison::skipped(reason),
        };
        // A worker that has died shows as a missing reply.
        let _ = worker.requests.send(wire::encode(&job.work));
        let outcome = match worker.replies.recv_timeout(self.time_limit) {
            // Only the bytes are known, and a call may print as little as one.
            Ok((printed, Reply::Finished(_)))
                if job.expected.printed.len() > printed.len().max(launch::MOST_PRINTS) =>
            {
                Comparison::skipped("it prints more than the driver keeps")
            }
            Ok((printed, Reply::Finished(buffers))) => {
                let buffers = buffers.into_iter().map(Some).collect();
                job.judge(&LaunchOutput { buffers, printed: Some(printed), folded: false })
            }
            Ok((_, Reply::Unable(reason))) => Comparison::skipped(reason),
            Ok((_, Reply::Faulted(error))) => {
                return Comparison::failed(format!(
                    "the simulator finished it, but CUDA said: {error}"
                ));
            }
            Err(RecvTimeoutError::Timeout) => {
                let seconds = self.time_limit.as_secs_f64();
                return Comparison::skipped(format!("it was stopped after {seconds} seconds"));
            }
            Ok((_, Reply::Ready(_))) | Err(RecvTimeoutError::Disconnected) => {
                return Comparison::skipped("the process that runs CUDA ended without a result");
            }
        };
        self.worker = Some(worker);
        outcome
    }
}

/// The child. Threads work its pipes, so that a full or silent one cannot outlast the time limit.
struct Worker {
    child: Child,
    requests: Sender<Vec<u8>>,
    /// Each with what was printed before it.
    replies: Receiver<(String, Reply)>,
}

impl Worker {
    fn start(command: &mut Command) -> Result<(Self, Device), Unavailable> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| Unavailable(format!("cannot start a process: {error}")))?;
        let ((requests, to_write), (to_deliver, replies)) = (mpsc::channel(), mpsc::channel());
        if let Some((mut input, output)) = child.stdin.take().zip(child.stdout.take()) {
            thread::spawn(move || {
                to_write.iter().try_for_each(|bytes: Vec<u8>| wire::write(&mut input, &bytes))
            });
            thread::spawn(move || {
                let mut output = BufReader::new(output);
                std::iter::from_fn(|| wire::read(&mut output)).try_for_each(|r| to_deliver.send(r))
            });
        }
        let worker = Self { child, requests, replies };
        match worker.replies.recv_timeout(START_LIMIT) {
            Ok((_, Reply::Ready(device))) => Ok((worker, device)),
            Ok((_, Reply::Unable(reason))) => Err(Unavailable(reason)),
            _ => Err(Unavailable("the process that runs CUDA did not start".to_owned())),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Neither fails unless the child has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests;
