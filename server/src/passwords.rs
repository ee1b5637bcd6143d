//! Argon2id hashing, away from the world and the network, and only a few at a time.

use std::sync::Arc;

use anyhow::{Context, Result};
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Algorithm, Argon2, Params, Version};
use tokio::sync::Semaphore;

const LENGTHS: std::ops::RangeInclusive<usize> = 6..=256;

#[derive(Clone)]
pub struct Hasher {
    argon: Argon2<'static>,
    turns: Arc<Semaphore>,
}

/// Why a new password will not do.
pub fn objection(password: &str) -> Option<String> {
    (!LENGTHS.contains(&password.chars().count()))
        .then(|| format!("A password is {} to {} characters long.", LENGTHS.start(), LENGTHS.end()))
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
        let params = Params::new(memory_kib, Params::DEFAULT_T_COST, Params::DEFAULT_P_COST, None)?;
        // One core is left for the world.
        let at_once = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
        Ok(Hasher {
            argon: Argon2::new(Algorithm::Argon2id, Version::V0x13, params),
            turns: Arc::new(Semaphore::new(at_once)),
        })
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce(Argon2<'static>) -> T + Send + 'static,
    ) -> Result<T> {
        let (turn, argon) = (self.turns.clone().acquire_owned().await?, self.argon.clone());
        Ok(tokio::task::spawn_blocking(move || (work(argon), turn).0).await?)
    }

    pub async fn hash(&self, password: &str) -> Result<String> {
        let password = password.to_owned();
        let hash = self.in_turn(move |argon| argon.hash_password(password.as_bytes())).await?;
        hash.map(|hash: PasswordHash| hash.to_string()).context("cannot hash a password")
    }

    pub async fn matches(&self, password: &str, hash: &str) -> bool {
        let (password, hash) = (password.to_owned(), PasswordHash::new(hash));
        let verdict = self.in_turn(move |argon| {
            hash.is_ok_and(|hash| argon.verify_password(password.as_bytes(), &hash).is_ok())
        });
        verdict.await.unwrap_or(false)
    }
}
