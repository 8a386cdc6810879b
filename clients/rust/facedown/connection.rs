//! A bot's end of the stream that proto/facedown/v1/referee.proto describes.

use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use std::{env, fs, mem, thread};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint};
use tonic::{Request, Streaming, client::Grpc};
use tonic_prost::ProstCodec;

use crate::messages::facedown::v1::play_request::Frame;
use crate::messages::facedown::v1::{Answers, Failure, Hello, PlayRequest, PlayResponse};

const METHOD: &str = "/facedown.v1.RefereeService/Play";
// Twice in the wait that the protocol allows: a twentieth of the limit, and at most 50 ms.
const FLUSHES_PER_MOVE_TIME: f64 = 40.0;
const LONGEST_PERIOD: f64 = 0.025;
/// The referee need not be told of a turn that takes no longer.
const QUICK_TURN: Duration = Duration::from_millis(1);
// The referee keeps less than this. Cutting here keeps a frame under its limit.
const LONGEST_NOTE: usize = 200;
const LONGEST_FAILURE: usize = 50_000;

/// Answers are kept until `flush`. A second thread flushes too, so none waits behind a slow turn.
pub struct Connection {
    frames: Streaming<PlayResponse>,
    outbox: Arc<Mutex<Outbox>>,
    runtime: Runtime,
}

struct Outbox {
    unsent: Answers,
    requests: UnboundedSender<PlayRequest>,
    period: Duration,
}

impl Outbox {
    fn send(&self, frame: Frame) {
        // If the referee has gone, `receive` finds out.
        let _ = self.requests.send(PlayRequest { frame: Some(frame) });
    }

    fn add(&mut self, turn: u64, encoded_move: Vec<u8>, took: Duration) {
        self.unsent.turn_ids.push(turn);
        self.unsent.moves.push(encoded_move);
        if took > QUICK_TURN {
            self.unsent.seconds.insert(turn, took.as_secs_f64());
        }
    }

    fn flush(&mut self) {
        if !self.unsent.turn_ids.is_empty() {
            let answers = mem::take(&mut self.unsent);
            self.send(Frame::Answers(answers));
        }
    }
}

impl Connection {
    pub fn open(tables: u32, observes: bool) -> Result<Self, Box<dyn Error>> {
        let address = env::var("FACEDOWN_ADDRESS")
            .or(Err("A bot is started by the referee. Try: facedown check ."))?;
        let (requests, queue) = mpsc::unbounded_channel();
        let outbox = Outbox {
            unsent: Answers::default(),
            requests,
            period: Duration::from_millis(5),
        };
        outbox.send(Frame::Hello(Hello {
            token: env::var("FACEDOWN_TOKEN").unwrap_or_default(),
            tables,
            observes,
        }));

        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let (frames, game) = runtime
            .block_on(join(&address, queue))
            .map_err(|error| format!("Cannot join the referee at {address}: {}", cause(&*error)))?;
        if game != "@GAME@" {
            return Err(format!("This bot plays @GAME@, not {game}.").into());
        }

        let outbox = Arc::new(Mutex::new(outbox));
        let shared = Arc::downgrade(&outbox);
        thread::spawn(move || {
            while let Some(outbox) = shared.upgrade() {
                let period = outbox.lock().unwrap().period;
                thread::sleep(period);
                outbox.lock().unwrap().flush();
            }
        });
        Ok(Self {
            frames,
            outbox,
            runtime,
        })
    }

    /// None once the referee has ended the stream or gone away.
    pub fn receive(&mut self) -> Option<PlayResponse> {
        let frame = self.runtime.block_on(self.frames.message()).ok()??;
        if let Some(turns) = &frame.turns {
            let period = match turns.move_time {
                0.0 => LONGEST_PERIOD,
                limit => LONGEST_PERIOD.min(limit / FLUSHES_PER_MOVE_TIME),
            };
            self.outbox().period = Duration::from_secs_f64(period);
        }
        Some(frame)
    }

    pub fn answer(&self, turn: u64, encoded_move: Vec<u8>, note: &str, took: Duration) {
        let mut outbox = self.outbox();
        outbox.add(turn, encoded_move, took);
        if !note.is_empty() {
            let note = note.chars().take(LONGEST_NOTE).collect();
            outbox.unsent.notes.insert(turn, note);
        }
    }

    pub fn fail(&self, turn: u64, report: &str, took: Duration) {
        let failure = Failure {
            message: report.chars().take(LONGEST_FAILURE).collect(),
            ..Failure::default()
        };
        let mut outbox = self.outbox();
        outbox.add(turn, Vec::new(), took);
        outbox.unsent.failures.insert(turn, failure);
        outbox.flush(); // Many failures would not fit in one frame.
    }

    pub fn flush(&self) {
        self.outbox().flush();
    }

    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().unwrap()
    }
}

/// The frames after the welcome, and the game that it names.
async fn join(
    address: &str,
    requests: UnboundedReceiver<PlayRequest>,
) -> Result<(Streaming<PlayResponse>, String), Box<dyn Error>> {
    let certificate = env::var_os("FACEDOWN_CERTIFICATE").filter(|path| !path.is_empty());
    let endpoint = match certificate {
        Some(path) => {
            let trusted = Certificate::from_pem(fs::read(path)?);
            Endpoint::from_shared(format!("https://{address}"))?
                .tls_config(ClientTlsConfig::new().ca_certificate(trusted))?
        }
        None if address.starts_with("unix:") => Endpoint::from_shared(address.to_owned())?,
        None => Endpoint::from_shared(format!("http://{address}"))?,
    };
    let mut client = Grpc::new(endpoint.connect().await?).max_decoding_message_size(usize::MAX);
    client.ready().await?;
    let request = Request::new(UnboundedReceiverStream::new(requests));
    let call = client.streaming(request, METHOD.parse()?, ProstCodec::default());
    let mut frames: Streaming<PlayResponse> = call.await?.into_inner();
    let welcome = frames.message().await?.and_then(|frame| frame.welcome);
    Ok((frames, welcome.ok_or("there was no welcome")?.game))
}

/// The outer errors of a failed connection say only "transport error".
fn cause<'a>(error: &'a (dyn Error + 'static)) -> &'a dyn Error {
    error.source().map_or(error, cause)
}
