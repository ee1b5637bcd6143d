//! The studio's side of the web port: what its page may ask, and who may ask it.
//!
//! Every call is a POST to `/studio/api/…`. Those under `packs/NAME/` need the right to build that pack, and those
//! under `admin/` need an admin. `docs/builders/studio.md` is the user's view.

mod access;
mod admin;
mod desk;
mod editing;
mod merging;
mod packs;
mod publishing;
mod samples;
mod tryouts;
mod view;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use access::Visit;
use bytes::Bytes;
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::{Request, StatusCode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::host::{Handle, Staff};
use crate::metrics::Metrics;
use crate::net::Gate;
use crate::net::web::{Reply, reply};
use crate::passwords::Hasher;
use crate::settings::Settings;
use crate::store::Folder;

pub const API: &str = "/studio/api/";
const MOST_LOGIN_BYTES: usize = 4 << 10;
const MOST_BODY_BYTES: usize = 32 << 20;
/// How many loads, checks and test runs go on at once. The rest wait, so that players keep a core.
const JOBS_AT_ONCE: usize = 2;

pub struct Studio {
    host: Handle,
    settings: Arc<Settings>,
    metrics: Arc<Metrics>,
    /// The game's own, so that a guess here counts there too.
    gate: Arc<Gate>,
    hasher: Hasher,
    sessions: Mutex<access::Sessions>,
    /// Holding it is also the turn to change a draft.
    steps: Mutex<desk::Steps>,
    tryouts: tryouts::Tryouts,
    samples: Arc<Mutex<samples::Samples>>,
    turns: Arc<Semaphore>,
}

struct Refusal(StatusCode, String);

type Answer<T = Value> = Result<T, Refusal>;

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        refusal(magesoul_content::values::capitalised(&format!("{:#}", error.into())))
    }
}

fn refusal(why: impl Into<String>) -> Refusal {
    Refusal(StatusCode::UNPROCESSABLE_ENTITY, why.into())
}

fn unknown_call() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, "The studio has no such call.".into())
}

fn no_answer() -> Refusal {
    Refusal(StatusCode::SERVICE_UNAVAILABLE, "The game did not answer. Try again.".into())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn parsed<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    serde_json::from_slice(body)
        .map_err(|why| Refusal(StatusCode::BAD_REQUEST, format!("That request cannot be read: {why}.")))
}

fn json_reply(status: StatusCode, value: &Value) -> Reply {
    reply(status, "application/json", value.to_string())
}

fn success(value: Value) -> Reply {
    json_reply(StatusCode::OK, &value)
}

async fn body_of(request: Request<Incoming>, most: usize) -> Answer<Bytes> {
    let too_large = || Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("That is over {} KiB.", most >> 10));
    if hyper::body::Body::size_hint(request.body()).lower() > most as u64 {
        return Err(too_large());
    }
    Ok(Limited::new(request.into_body(), most).collect().await.map_err(|_| too_large())?.to_bytes())
}

impl Studio {
    pub fn start(
        host: Handle,
        settings: Arc<Settings>,
        metrics: Arc<Metrics>,
        gate: Arc<Gate>,
        hasher: Hasher,
    ) -> Arc<Studio> {
        let samples = Arc::default();
        tokio::spawn(samples::keep(host.clone(), metrics.clone(), Arc::clone(&samples)));
        Arc::new(Studio {
            host,
            settings,
            metrics,
            gate,
            hasher,
            sessions: Mutex::default(),
            steps: Mutex::default(),
            tryouts: tryouts::Tryouts::new(),
            samples,
            turns: Arc::new(Semaphore::new(JOBS_AT_ONCE)),
        })
    }

    fn data(&self) -> Folder {
        Folder(self.settings.data.clone())
    }

    /// `on_trusted` is called once the caller is known to be staff, whose requests may take long.
    pub async fn respond(
        self: &Arc<Self>,
        request: Request<Incoming>,
        visit: Visit,
        on_trusted: impl Fn(),
    ) -> Reply {
        let answer = self.answer(request, visit, on_trusted).await;
        answer.unwrap_or_else(|Refusal(status, why)| json_reply(status, &json!({ "error": why })))
    }

    async fn answer(
        self: &Arc<Self>,
        request: Request<Incoming>,
        visit: Visit,
        on_trusted: impl Fn(),
    ) -> Answer<Reply> {
        access::admit(&request, &visit)?;
        let path = request.uri().path().trim_start_matches(API).to_owned();
        if path == "login" {
            return self.log_in(parsed(&body_of(request, MOST_LOGIN_BYTES).await?)?, &visit).await;
        }
        let token = access::token_of(&request);
        self.staff(&token, &visit).await?;
        on_trusted();
        let body = body_of(request, MOST_BODY_BYTES).await?;
        // A slow upload must not outlast the right to make it.
        let staff = self.staff(&token, &visit).await?;
        match path.split('/').collect::<Vec<_>>()[..] {
            ["logout"] => Ok(self.log_out(&token)),
            ["home"] => self.in_turn(move |studio| studio.home(&staff).map(success)).await,
            ["reference"] => self.in_turn(|_| Ok(success(view::reference()))).await,
            ["admin", verb] if staff.rights.admin => {
                self.admin_call(verb, staff, &visit, &body).await.map(success)
            }
            ["packs", pack, verb, ref rest @ ..] => {
                let pack = percent_encoding::percent_decode_str(pack).decode_utf8()?.into_owned();
                if !magesoul_content::is_identifier(&pack) || pack != pack.to_lowercase() || pack.len() > 60 {
                    return Err(refusal("A pack's name is up to 60 small letters, digits and _."));
                }
                if !staff.rights.builds(&pack) {
                    return Err(Refusal(StatusCode::FORBIDDEN, format!("You are not a builder of {pack}.")));
                }
                self.pack_call(Call { staff, pack, body }, verb, rest).await
            }
            ["admin", _] => Err(Refusal(StatusCode::FORBIDDEN, "That is for admins.".into())),
            _ => Err(unknown_call()),
        }
    }

    async fn pack_call(self: &Arc<Self>, call: Call, verb: &str, rest: &[&str]) -> Answer<Reply> {
        let work: fn(&Studio, &Call) -> Answer = match (verb, rest) {
            ("publish", []) => return self.publish(call).await.map(success),
            ("undo-publish", []) => return self.undo_publish(call).await.map(success),
            ("live", []) => return self.live(call).await.map(success),
            ("try", []) => return self.begin_tryout(call).await.map(success),
            ("play", []) => return self.play(call).await.map(success),
            ("download", []) => return self.in_turn(move |studio| studio.download(&call)).await,
            ("import", &[ending, encoding]) => {
                let (ending, encoding) = (ending.to_owned(), encoding.to_owned());
                return self
                    .in_turn(move |studio| studio.import(&call, &ending, &encoding).map(success))
                    .await;
            }
            ("view", []) => Studio::view,
            ("fields", []) => Studio::fields,
            ("file", []) => Studio::file,
            ("edit", []) => Studio::edit,
            ("start", []) => Studio::start_pack,
            ("preview", []) => Studio::preview,
            ("check", []) => Studio::check,
            ("test", []) => Studio::test,
            ("review", []) => Studio::review,
            ("history", []) => Studio::history,
            _ => return Err(unknown_call()),
        };
        self.in_turn(move |studio| work(studio, &call).map(success)).await
    }

    /// Runs slow work away from the thread that players' connections share.
    async fn in_turn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Studio) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let turn = self.turns.clone().acquire_owned().await?;
        let studio = self.clone();
        tokio::task::spawn_blocking(move || (work(&studio), turn).0).await?
    }
}

/// A request about a pack, from someone who may build it.
#[derive(Clone)]
struct Call {
    staff: Staff,
    pack: String,
    body: Bytes,
}
