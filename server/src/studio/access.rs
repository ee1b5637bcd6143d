//! Who may use the studio: a private connection, a request from our own page, and a session of someone with rights.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use aws_lc_rs::digest::{SHA256, digest};
use cookie::{Cookie, SameSite};
use hyper::body::Incoming;
use hyper::header::{COOKIE, HOST, HeaderValue, ORIGIN, SET_COOKIE};
use hyper::{Method, Request, StatusCode};
use magesoul_content::message;
use rand::distr::{Alphanumeric, SampleString};
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Refusal, Studio, locked, no_answer, success};
use crate::host::{Staff, checked_name};
use crate::net::web::Reply;
use crate::passwords::Match;

const COOKIE_NAME: &str = "magesoul_studio";
/// Another site's page cannot send a header of this name without asking first, and it is never told yes.
const OWN_HEADER: &str = "x-studio";
const TOKEN_LETTERS: usize = 43;
const LIFETIME: Duration = Duration::from_secs(12 * 3600);
const SESSIONS_AN_ACCOUNT: usize = 8;

/// How a request has come.
pub struct Visit {
    pub address: IpAddr,
    /// The host's proxy has taken it over HTTPS.
    pub is_encrypted: bool,
    /// It has crossed no public network in the clear.
    pub is_private: bool,
}

struct Session {
    fingerprint: Vec<u8>,
    key: String,
    /// The hash that the password matched, so that a new password ends the session.
    hash: String,
    began: Instant,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Sessions(Vec<Session>);

#[derive(Deserialize)]
pub(super) struct Login {
    name: String,
    password: String,
}

fn fingerprint(token: &str) -> Vec<u8> {
    digest(&SHA256, token.as_bytes()).as_ref().to_vec()
}

fn logged_out(why: impl Into<String>) -> Refusal {
    Refusal(StatusCode::UNAUTHORIZED, why.into())
}

pub(super) fn admit(request: &Request<Incoming>, visit: &Visit) -> Answer<()> {
    let forbidden = |why: &str| Err(Refusal(StatusCode::FORBIDDEN, why.into()));
    if !visit.is_private {
        return forbidden(
            "This connection is not encrypted, so the studio will not ask for your password over it. Open it at \
             an https:// address, or as localhost through an SSH tunnel. A host can also list a private network in \
             the setting studio.trusted.",
        );
    }
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let scheme = if visit.is_encrypted { "https" } else { "http" };
    let own_origin = header(HOST).map(|host| format!("{scheme}://{host}"));
    let is_own_page =
        header(ORIGIN).zip(own_origin).is_some_and(|(origin, own)| own.eq_ignore_ascii_case(origin));
    match request.method() == Method::POST && is_own_page && request.headers().contains_key(OWN_HEADER) {
        true => Ok(()),
        false => forbidden("Only the studio's own page may ask that."),
    }
}

pub(super) fn token_of(request: &Request<Incoming>) -> String {
    let lists = request.headers().get_all(COOKIE).iter().filter_map(|list| list.to_str().ok());
    let mut cookies = lists.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == COOKIE_NAME).map(|it| it.value().to_owned()).unwrap_or_default()
}

/// It names no path, so the browser sends it only to the calls beside the one that set it.
fn with_cookie(cookie: cookie::CookieBuilder) -> Reply {
    let cookie = cookie.http_only(true).same_site(SameSite::Strict).to_string();
    let mut reply = success(json!({}));
    reply.headers_mut().extend(HeaderValue::from_str(&cookie).map(|value| (SET_COOKIE, value)));
    reply
}

impl Studio {
    pub(super) async fn log_in(&self, login: Login, visit: &Visit) -> Answer<Reply> {
        let said = |why| logged_out(self.host.words(why));
        let limited = |why| Refusal(StatusCode::TOO_MANY_REQUESTS, self.host.words(why));
        let pass = self.gate.admit(visit.address).map_err(limited)?;
        let key = checked_name(login.name.trim()).map_err(said)?;
        let name = key.clone();
        let found = self.host.call(move |host| host.credentials(&name)).await.ok_or_else(no_answer)?;
        let credentials = found.map_err(said)?.ok_or_else(|| logged_out("No character has that name."))?;
        let password = login.password.as_bytes().trim_ascii();
        match pass.test_password(&self.hasher, &key, &credentials, password).await.map_err(limited)? {
            Match::Right => {}
            Match::Wrong => return Err(said(message!("login.wrong_password"))),
            Match::Inexact => {
                return Err(logged_out("Log in to the game first, which will ask for a new password."));
            }
        }
        let staff = self.staff_of(key.clone(), credentials.hash.clone(), visit.address).await?;
        let act = format!("logged in to the studio from {}", visit.address);
        self.host.send(move |host| host.audit(&staff.name, &act));

        let token = Alphanumeric.sample_string(&mut rand::rng(), TOKEN_LETTERS);
        let sessions = &mut locked(&self.sessions).0;
        sessions.retain(|session| session.began.elapsed() < LIFETIME);
        let own: Vec<_> = (0..sessions.len()).filter(|&at| sessions[at].key == key).collect();
        if own.len() >= SESSIONS_AN_ACCOUNT {
            sessions.remove(own[0]);
        }
        sessions.push(Session {
            fingerprint: fingerprint(&token),
            key,
            hash: credentials.hash,
            began: Instant::now(),
        });
        Ok(with_cookie(Cookie::build((COOKIE_NAME, token)).secure(visit.is_encrypted)))
    }

    pub(super) fn log_out(&self, token: &str) -> Reply {
        let ended = fingerprint(token);
        locked(&self.sessions).0.retain(|session| session.fingerprint != ended);
        with_cookie(Cookie::build(COOKIE_NAME).removal())
    }

    /// The account is asked each time, so a lost right counts from the next request.
    pub(super) async fn staff(&self, token: &str, visit: &Visit) -> Answer<Staff> {
        let wanted = fingerprint(token);
        let found = (locked(&self.sessions).0.iter())
            .find(|session| session.fingerprint == wanted && session.began.elapsed() < LIFETIME)
            .map(|session| (session.key.clone(), session.hash.clone()));
        let (key, hash) = found.ok_or_else(|| logged_out(""))?;
        let staff = self.staff_of(key, hash, visit.address).await;
        if matches!(staff, Err(Refusal(StatusCode::UNAUTHORIZED, _))) {
            self.log_out(token);
        }
        staff
    }

    async fn staff_of(&self, key: String, hash: String, address: IpAddr) -> Answer<Staff> {
        let found =
            self.host.call(move |host| host.staff(&key, &hash, address)).await.ok_or_else(no_answer)?;
        let staff = found.map_err(|why| logged_out(self.host.words(why)))?;
        match staff.rights.builds_any() {
            true => Ok(staff),
            false => Err(logged_out("The studio is for builders and admins. An admin can make you one.")),
        }
    }
}
