//! A simulation that runs on its own thread, in real time, for a host to steer by [`Command`]s and watch by [`Update`]s.

mod as_text;
mod autosave;
mod command;
mod filming;
mod history_feed;
mod opening;
mod pace;
mod rewinding;
mod run;
mod runner;
mod update;
mod visiting;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

pub use command::{Command, FrameRequest};
pub use history_feed::Survey;
pub use opening::{Drawing, Opening};
pub use pace::Pace;
pub use rewinding::Overview;
pub use update::{FrameReply, Notice, Setup, Status, Update};

use crate::sim::Scene;
use runner::Runner;
use update::Mailbox;

/// The handle of a running simulation. Dropping it waits for commands, such as a save, and for a last autosave.
pub struct Live {
    commands: Option<Sender<Command>>,
    unanswered: Arc<AtomicUsize>,
    mailbox: Mailbox,
    thread: Option<JoinHandle<()>>,
}

impl Live {
    /// Starts running a scene at its normal pace, after the `first` commands. Its [`Setup`] is the first update.
    pub fn start(scene: Scene, first: impl IntoIterator<Item = Command>) -> Self {
        let (commands, inbox) = mpsc::channel();
        let (mailbox, unanswered) = (Mailbox::default(), Arc::new(AtomicUsize::new(0)));
        let (mut runner, open) = (Runner::new(scene, mailbox.clone()), unanswered.clone());
        first.into_iter().for_each(|command| runner.carry_out(command));
        let thread = thread::spawn(move || {
            loop {
                let first = match inbox.recv_timeout(runner.idle_time()) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    first => first.ok(),
                };
                let answered =
                    first.into_iter().chain(inbox.try_iter()).map(|command| runner.carry_out(command)).count();
                runner.advance();
                open.fetch_sub(answered, Ordering::Release);
            }
            runner.close();
            runner.stop_recording_history();
        });
        Self { commands: Some(commands), unanswered, mailbox, thread: Some(thread) }
    }

    /// Has the run do something between two ticks. Commands are carried out in order.
    pub fn send(&self, command: Command) {
        self.unanswered.fetch_add(1, Ordering::Relaxed);
        if self.commands.as_ref().is_none_or(|commands| commands.send(command).is_err()) {
            self.unanswered.fetch_sub(1, Ordering::Relaxed);
            let mut unread = self.mailbox.unread();
            unread.retain(|update| !matches!(update, Update::Notice(_)));
            unread.push(Update::Notice(Notice::Failed("the simulation has stopped on an internal error".into())));
        }
    }

    /// Whether every command so far has been carried out, and shows in the updates.
    pub fn is_settled(&self) -> bool {
        self.unanswered.load(Ordering::Acquire) == 0
    }

    /// Takes the updates since the last call, oldest first.
    pub fn updates(&self) -> Vec<Update> {
        self.mailbox.take()
    }

    /// Waits for a new status, unless the simulation has stopped. It stays among the updates too.
    pub fn wait_for_status(&self) -> Option<Status> {
        self.send(Command::SendStatus);
        while !self.is_settled() {
            self.thread.as_ref().filter(|thread| !thread.is_finished())?;
            thread::sleep(Duration::from_millis(1));
        }
        self.mailbox.unread().iter().find_map(|update| match update {
            Update::Status(status) => Some(status.clone()),
            _ => None,
        })
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.commands = None;
        // A panic on the thread has already been reported there.
        self.thread.take().map(JoinHandle::join);
    }
}
