//! Argon2id hashing, away from the world and the network, and only a few at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Algorithm, Argon2, AssociatedData, Params, ParamsBuilder, Version};
use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::telnet::Line;
use tokio::sync::oneshot;

const LENGTHS: std::ops::RangeInclusive<usize> = 6..=256;
/// Marks a hash that was made from the bytes typed. One without it was made from the line's text, in which
/// all bytes that are not UTF-8 look alike.
const OF_BYTES: &[u8] = b"bytes";

#[derive(Clone, Copy, PartialEq)]
pub enum Match {
    Wrong,
    Right,
    /// The hash cannot tell this password from others, so its owner needs a new one.
    Inexact,
}

type Job = Box<dyn FnOnce(&Argon2) + Send>;

#[derive(Clone)]
pub struct Hasher {
    jobs: Sender<Job>,
}

/// Why a new password will not do.
pub fn objection(password: &[u8]) -> Option<Value> {
    if password.utf8_chunks().any(|chunk| chunk.valid().contains(char::REPLACEMENT_CHARACTER)) {
        return Some(message!("login.password_unsendable"));
    }
    // In an encoding other than UTF-8, each byte counts as a character.
    let length = str::from_utf8(password).map_or(password.len(), |text| text.chars().count());
    (!LENGTHS.contains(&length))
        .then(|| message!("login.password_length", least = *LENGTHS.start(), most = *LENGTHS.end()))
}

fn compare(argon: &Argon2, password: &[u8], hash: &PasswordHash) -> Match {
    let fits = |bytes: &[u8]| argon.verify_password(bytes, hash).is_ok();
    if Params::try_from(hash).is_ok_and(|params| params.data() == OF_BYTES) {
        return if fits(password) { Match::Right } else { Match::Wrong };
    }
    let text = Line::from(password.to_vec()).into_text();
    let hashed = text.trim();
    if !fits(hashed.as_bytes()) {
        Match::Wrong
    } else if hashed.as_bytes() == password && !hashed.contains(char::REPLACEMENT_CHARACTER) {
        Match::Right
    } else {
        Match::Inexact
    }
}

/// In a rush it never sleeps, so the system does not move the world to its core between two hashes.
fn work_through(queue: &Mutex<Receiver<Job>>, argon: &Argon2) {
    while let Some(job) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
        // A panic costs one login, and not every later one.
        _ = catch_unwind(AssertUnwindSafe(|| job(argon)));
    }
}

impl Hasher {
    pub fn new(memory_kib: u32) -> Result<Hasher> {
        anyhow::ensure!(
            (Params::MIN_M_COST..=1 << 20).contains(&memory_kib),
            "`passwords.memory_kib` runs from {} to {}",
            Params::MIN_M_COST,
            1 << 20
        );
        if memory_kib < Params::DEFAULT_M_COST {
            tracing::warn!(
                memory_kib,
                "passwords.memory_kib is low, so passwords set now are weakly protected"
            );
        }
        let params = ParamsBuilder::new().m_cost(memory_kib).data(AssociatedData::new(OF_BYTES)?).build()?;
        let argon = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
        // One core is left for the world.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
        let (jobs, queue) = channel();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let (argon, queue) = (argon.clone(), queue.clone());
            std::thread::Builder::new()
                .name("passwords".into())
                .spawn(move || work_through(&queue, &argon))?;
        }
        Ok(Hasher { jobs })
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Argon2) -> T + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        _ = self.jobs.send(Box::new(move |argon| {
            // Whoever asked may have gone while it waited.
            if !answer.is_closed() {
                _ = answer.send(work(argon));
            }
        }));
        Ok(answered.await?)
    }

    pub async fn hash(&self, password: &[u8]) -> Result<String> {
        let password = password.to_owned();
        let hash = self.in_turn(move |argon| argon.hash_password(&password)).await?;
        hash.map(|hash: PasswordHash| hash.to_string()).context("cannot hash a password")
    }

    pub async fn compare(&self, password: &[u8], hash: &str) -> Match {
        let (password, Ok(hash)) = (password.to_owned(), PasswordHash::new(hash)) else {
            return Match::Wrong;
        };
        self.in_turn(move |argon| compare(argon, &password, &hash)).await.unwrap_or(Match::Wrong)
    }
}
