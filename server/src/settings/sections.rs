//! The sections of the settings, as `magesoul.toml` describes them.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use ipnet::IpNet;
use magesoul_world::Pvp;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
pub struct Game {
    pub pvp: Pvp,
    pub language: String,
}

#[derive(Clone, Deserialize)]
pub struct Tls {
    pub listen: String,
    pub certificate: PathBuf,
    pub key: PathBuf,
}

#[derive(Deserialize)]
pub struct Ssh {
    pub listen: String,
}

#[derive(Deserialize)]
pub struct Irc {
    pub server: String,
    pub nick: String,
    pub password_file: PathBuf,
    pub channels: Vec<ChannelPair>,
}

#[derive(Deserialize)]
pub struct Discord {
    pub token_file: PathBuf,
    pub channels: Vec<ChannelPair>,
    pub api: String,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct ChannelPair {
    pub ours: String,
    pub theirs: String,
}

impl TryFrom<String> for ChannelPair {
    type Error = String;

    fn try_from(text: String) -> Result<ChannelPair, String> {
        let is_word = |word: &str| !word.is_empty() && !word.contains(|c: char| c <= ' ' || c == ',');
        match text.split_once('=').map(|(ours, theirs)| (ours.trim(), theirs.trim())) {
            Some((ours, theirs)) if is_word(ours) && is_word(theirs) => {
                Ok(ChannelPair { ours: ours.to_lowercase(), theirs: theirs.to_owned() })
            }
            _ => Err(format!("`{text}` is not two channels with `=` between them")),
        }
    }
}

#[derive(Deserialize)]
pub struct Proxy {
    pub telnet: Vec<Range>,
    pub web: Vec<Range>,
}

#[derive(Deserialize)]
pub struct Studio {
    pub trusted: Vec<Range>,
}

#[derive(Deserialize)]
pub struct Browser {
    pub url: String,
    pub origins: Vec<String>,
    pub ping_seconds: u32,
}

#[derive(Deserialize)]
pub struct Listing {
    pub name: String,
    pub hostname: String,
    pub website: String,
    pub contact: String,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Limits {
    pub players: u32,
    pub per_address: u32,
    pub logins_per_minute: u32,
    pub guesses_per_account: u32,
    pub accounts_per_hour: u32,
    pub login_seconds: u32,
    pub commands_per_second: u32,
    pub backlog_kib: u32,
}

#[derive(Deserialize)]
pub struct Passwords {
    pub memory_kib: u32,
}

#[derive(Deserialize)]
pub struct Backups {
    #[serde(deserialize_with = "time_or_off")]
    pub every: Option<Duration>,
    pub keep: std::num::NonZeroUsize,
    pub daily: usize,
    pub weekly: usize,
    pub disk_percent: std::num::NonZeroU8,
    pub(super) folder: PathBuf,
}

#[derive(Deserialize)]
pub struct Metrics {
    pub allow: Vec<Range>,
}

#[derive(Deserialize)]
pub struct Log {
    pub level: Level,
    pub format: LogFormat,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warn,
    Info,
    Debug,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    Text,
    Json,
}

/// One address, or a range such as `10.0.0.0/8`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Range(pub IpNet);

impl TryFrom<String> for Range {
    type Error = String;

    fn try_from(text: String) -> Result<Range, String> {
        let range =
            text.parse::<IpNet>().ok().or_else(|| Some(text.parse::<IpAddr>().ok()?.to_canonical().into()));
        range
            .map(|range| Range(range.trunc()))
            .ok_or_else(|| format!("`{text}` is not an address or a range such as 10.0.0.0/8"))
    }
}

fn time_or_off<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let time = (!["off", "0"].contains(&text.as_str())).then(|| magesoul_content::values::Span::parse(&text));
    Ok(time
        .transpose()
        .map_err(serde::de::Error::custom)?
        .filter(|time| time.0 > 0)
        .map(|time| Duration::from_millis(time.0)))
}
