//! A desk through `tetris relay`: both ends of its lines of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::LocalDesk;
use crate::host::connection::Refused;
use crate::host::relay::{RelayResponse, notify_remote};
use crate::host::ssh::{self, Prompts, Relayed, Ssh};
use crate::host::{DeskEvent, DeskRequest, Request};
use crate::room::protocol::{MAX_TO_ROOM, to_line};
use crate::store::Warnings;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
/// The longest answer is a replay.
const LONGEST_LINE: u64 = 16 << 20;
const UNREACHABLE: &str = "the club can no longer be reached";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FromDesk {
    Answer(Result<Value, String>),
    Event(DeskEvent),
    /// A visit's watchdog speaks through any relay in these two of a room's messages.
    Chat {
        text: String,
    },
    Goodbye(String),
}

pub struct RemoteDesk {
    pub via: String,
    pub name: String,
    stream: UnixStream,
    /// Its lock is held from a request to its answer.
    answers: Mutex<Receiver<Result<Value, String>>>,
    events: Mutex<Receiver<DeskEvent>>,
    _ssh: Ssh,
}

impl RemoteDesk {
    pub fn open(via: String, name: String) -> Result<Self> {
        let request = Request { desk: true, ..Request::new(&None, &name, None) };
        let Relayed { response, stream, ssh } = ssh::ask(&via, &request, Prompts::Allowed)?;
        if !matches!(response, RelayResponse::Desk) {
            bail!(Refused::new(&via, response));
        }
        let (to_answers, answers) = mpsc::channel();
        let (to_events, events) = mpsc::channel();
        let reader = stream.try_clone()?;
        thread::spawn(move || sort_lines(reader, &to_answers, &to_events));
        Ok(Self { via, name, stream, answers: answers.into(), events: events.into(), _ssh: ssh })
    }

    pub fn answer(&self, request: &DeskRequest) -> Result<Value> {
        let answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = (&self.stream).write_all(&to_line(request));
        let Ok(answer) = answers.recv_timeout(ANSWER_TIMEOUT) else {
            // A late answer would be taken for that of the next request.
            self.close();
            bail!(UNREACHABLE);
        };
        answer.map_err(|refusal| anyhow!("{refusal:.400}"))
    }

    pub fn listen(&self, report: &dyn Fn(DeskEvent) -> bool) {
        let events = self.events.lock().unwrap_or_else(PoisonError::into_inner);
        events.iter().all(report);
    }

    pub fn close(&self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn sort_lines(
    stream: UnixStream,
    answers: &Sender<Result<Value, String>>,
    events: &Sender<DeskEvent>,
) {
    let mut reader = BufReader::new(stream);
    let why = loop {
        match read_message(&mut reader, LONGEST_LINE) {
            Some(FromDesk::Answer(answer)) => _ = answers.send(answer),
            Some(FromDesk::Event(event)) => _ = events.send(event),
            Some(FromDesk::Chat { text }) => _ = events.send(DeskEvent::Notice(text)),
            Some(FromDesk::Goodbye(why)) => break why,
            None => break format!("Challenges have stopped: {UNREACHABLE}."),
        }
    };
    let _ = events.send(DeskEvent::Closed(why));
}

/// Returns `None` at the end of the stream, and for a line that is too long or makes no sense.
fn read_message<T: for<'a> Deserialize<'a>>(reader: &mut impl BufRead, limit: u64) -> Option<T> {
    let mut line = Vec::new();
    reader.take(limit).read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}

/// Answers the requests on the standard input, until it ends.
pub fn serve(desk: &Arc<LocalDesk>, on_activity: fn(), warnings: &Warnings) {
    let send = |message| io::stdout().write_all(&to_line(&message)).is_ok();
    let listener = desk.clone();
    thread::spawn(move || listener.listen(&|event| send(FromDesk::Event(event))));
    while let Some(request) = read_message(&mut io::stdin().lock(), MAX_TO_ROOM as u64) {
        // A screen asks who is on by itself.
        if !matches!(request, DeskRequest::Who) {
            on_activity();
        }
        let answer = desk.answer(request).map_err(|error| warnings.reworded(&format!("{error:#}")));
        send(FromDesk::Answer(answer));
    }
}

/// Passes a desk's news on as chat, for a guest whose relay leads to a room.
pub fn forward_as_chat(desk: Arc<LocalDesk>) {
    let say = |event| {
        match event {
            DeskEvent::Notice(text) => notify_remote(&text),
            DeskEvent::Challenges(view) => {
                if let Some(received) = view.received {
                    let command = format!("tetris challenge \"{}\" --via", received.from);
                    notify_remote(&format!("{received}. To accept, run {command} this club."));
                }
            }
            DeskEvent::Closed(_) => {}
        }
        true
    };
    thread::spawn(move || desk.listen(&say));
}
