//! Limits on connections, password guesses and new characters.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ipnet::IpNet;
use magesoul_content::language::Value;
use magesoul_content::message;

use crate::host::Credentials;
use crate::metrics::Metrics;
use crate::passwords::{Hasher, Match};
use crate::settings::Limits;

const MINUTE: Duration = Duration::from_secs(60);

/// Counts by key that start again after each period. Unlike a rate limiter, it can be read without spending.
struct Tally<K> {
    period: Duration,
    counts: HashMap<K, (Instant, u32)>,
    swept: Instant,
}

impl<K: Hash + Eq> Tally<K> {
    fn new(period: Duration) -> Tally<K> {
        Tally { period, counts: HashMap::new(), swept: Instant::now() }
    }

    fn reaches(&self, key: &K, limit: u32) -> bool {
        limit > 0
            && self
                .counts
                .get(key)
                .is_some_and(|&(since, count)| since.elapsed() < self.period && count >= limit)
    }

    fn add(&mut self, key: K) {
        if self.swept.elapsed() > self.period {
            self.counts.retain(|_, (since, _)| since.elapsed() < self.period);
            self.swept = Instant::now();
        }
        let entry = self.counts.entry(key).or_insert((Instant::now(), 0));
        *entry = if entry.0.elapsed() < self.period {
            (entry.0, entry.1.saturating_add(1))
        } else {
            (Instant::now(), 1)
        };
    }
}

struct Counts {
    open: HashMap<IpNet, u32>,
    logins: Tally<IpNet>,
    creations: Tally<IpNet>,
    wrong_for: Tally<String>,
    wrong_from: Tally<(String, IpNet)>,
}

pub struct Gate {
    limits: Limits,
    metrics: Arc<Metrics>,
    counts: Mutex<Counts>,
}

/// A connection's place under the limits, given up when dropped.
pub struct Pass {
    gate: Arc<Gate>,
    pub address: IpAddr,
}

/// The addresses that count as one visitor's. One IPv6 customer has a whole /64.
pub fn household(address: IpAddr) -> IpNet {
    IpNet::new_assert(address, if address.is_ipv6() { 64 } else { 32 }).trunc()
}

impl Gate {
    pub fn new(mut limits: Limits, metrics: Arc<Metrics>) -> Gate {
        if limits.logins_per_minute == 0 {
            limits.guesses_per_account = 0;
            limits.accounts_per_hour = 0;
        }
        let counts = Counts {
            open: HashMap::new(),
            logins: Tally::new(MINUTE),
            creations: Tally::new(60 * MINUTE),
            wrong_for: Tally::new(10 * MINUTE),
            wrong_from: Tally::new(10 * MINUTE),
        };
        Gate { limits, metrics, counts: Mutex::new(counts) }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn refuse_if(&self, refused: bool, reason: Value) -> Result<(), Value> {
        self.metrics.refusals.inc_by(refused.into());
        if refused { Err(reason) } else { Ok(()) }
    }

    fn has_room(&self) -> Result<(), Value> {
        let players = i64::from(self.limits.players);
        self.refuse_if(
            players > 0 && self.metrics.connections.get() >= players * 2,
            message!("login.server_full"),
        )
    }

    /// A proxy stands for many visitors, so the limit on one address is not for it.
    pub fn admit_proxy(self: &Arc<Gate>, address: IpAddr) -> Result<Pass, Value> {
        self.has_room().map(|()| self.readmit(address))
    }

    pub fn admit(self: &Arc<Gate>, address: IpAddr) -> Result<Pass, Value> {
        self.has_room()?;
        let per_address = self.limits.per_address;
        let open = self.counts().open.get(&household(address)).copied().unwrap_or(0);
        self.refuse_if(per_address > 0 && open >= per_address, message!("login.too_many_connections"))?;
        Ok(self.readmit(address))
    }

    /// For a connection that is open already.
    pub fn readmit(self: &Arc<Gate>, address: IpAddr) -> Pass {
        *self.counts().open.entry(household(address)).or_default() += 1;
        self.metrics.connections.inc();
        Pass { gate: self.clone(), address }
    }
}

impl Pass {
    /// Spends one of the address's turns at hashing a password.
    pub fn spend_login(&self) -> Result<(), Value> {
        let mut counts = self.gate.counts();
        let from = household(self.address);
        self.gate.refuse_if(
            counts.logins.reaches(&from, self.gate.limits.logins_per_minute),
            message!("login.too_many_tries"),
        )?;
        counts.logins.add(from);
        Ok(())
    }

    pub async fn test_password(
        &self,
        hasher: &Hasher,
        key: &str,
        credentials: &Credentials,
        typed: &[u8],
    ) -> Result<Match, Value> {
        self.may_guess(key, credentials.last_address)?;
        self.spend_login()?;
        let outcome = hasher.compare(typed, &credentials.hash).await;
        if outcome == Match::Wrong {
            tracing::info!(name = key, address = %self.address, "wrong password");
            self.guessed_wrong(key);
        }
        Ok(outcome)
    }

    /// A stranger's guesses never shut out the owner's usual address, or one that has not guessed.
    pub fn may_guess(&self, name: &str, owners_address: Option<IpAddr>) -> Result<(), Value> {
        let counts = self.gate.counts();
        let from = household(self.address);
        let besieged = counts.wrong_for.reaches(&name.to_owned(), self.gate.limits.guesses_per_account);
        let suspect = counts.wrong_from.reaches(&(name.to_owned(), from), 1)
            && owners_address.map(household) != Some(from);
        self.gate.refuse_if(besieged && suspect, message!("login.too_many_guesses"))
    }

    pub fn guessed_wrong(&self, name: &str) {
        let mut counts = self.gate.counts();
        counts.wrong_for.add(name.to_owned());
        counts.wrong_from.add((name.to_owned(), household(self.address)));
    }

    pub fn spend_creation(&self) -> Result<(), Value> {
        let mut counts = self.gate.counts();
        let from = household(self.address);
        self.gate.refuse_if(
            counts.creations.reaches(&from, self.gate.limits.accounts_per_hour),
            message!("login.too_many_characters"),
        )?;
        counts.creations.add(from);
        Ok(())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.gate.counts();
        let from = household(self.address);
        if counts.open.get_mut(&from).is_some_and(|open| std::mem::replace(open, *open - 1) == 1) {
            counts.open.remove(&from);
        }
        self.gate.metrics.connections.dec();
    }
}
