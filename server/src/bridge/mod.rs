//! Bridges between the game's channels and those of IRC or Discord.
//!
//! They run on a thread of their own, and meet the game only at a bounded queue, so no fault there can touch play.

mod discord;
mod irc;
mod outside;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::OptionFuture;
use magesoul_content::{Content, did_you_mean};
use magesoul_protocol::text::is_unsafe;
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::{Instant, sleep};

use crate::host::Handle;
use crate::settings::{ChannelPair, Settings};

/// While this many lines wait to go out, later ones are dropped.
const QUEUE_LINES: usize = 100;
const MAX_NAME_LETTERS: usize = 32;
const MAX_HEARD_LETTERS: usize = 500;
/// Each line from outside takes this much of an allowance, which a flood uses up.
const HEARD_COST: Duration = Duration::from_millis(500);
const HEARD_ALLOWANCE: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// A player's line, on its way out.
struct Post {
    /// The service's name for the channel.
    channel: String,
    speaker: String,
    words: String,
}

/// The game's end of a bridge.
pub struct Outbox {
    pairs: Vec<ChannelPair>,
    posts: Sender<Post>,
}

impl Outbox {
    pub fn post(&self, channel: &str, speaker: &str, words: &str) {
        for pair in self.pairs.iter().filter(|pair| pair.ours == channel) {
            let [speaker, words] = [speaker, words].map(|text| text.replace(is_unsafe, " "));
            _ = self.posts.try_send(Post { channel: pair.theirs.clone(), speaker, words });
        }
    }
}

/// The way by which a service's lines come into the game.
struct Inbox {
    service: &'static str,
    pairs: Vec<ChannelPair>,
    host: Handle,
    /// When the whole allowance will be there again.
    busy_until: Instant,
}

impl Inbox {
    fn hear(&mut self, channel: &str, name: &str, words: &str) {
        let Some(pair) = self.pairs.iter().find(|pair| pair.theirs.eq_ignore_ascii_case(channel)) else {
            return;
        };
        let busy_until = self.busy_until.max(Instant::now()) + HEARD_COST;
        let words: String = words.replace(is_unsafe, " ").trim().chars().take(MAX_HEARD_LETTERS).collect();
        if words.is_empty() || busy_until > Instant::now() + HEARD_ALLOWANCE {
            return;
        }
        self.busy_until = busy_until;
        let name = name.chars().filter(|&c| c.is_alphanumeric() || "_-.".contains(c)).take(MAX_NAME_LETTERS);
        let speaker = format!("{}@{}", name.collect::<String>(), self.service);
        let channel = pair.ours.clone();
        self.host.send(move |host| host.relay(channel, speaker, words));
    }
}

/// The service has said that trying again will not help.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Refused(String);

/// Connects again after each failure, and waits longer the more often that happens.
async fn keep_up(service: &str, mut connect: impl AsyncFnMut() -> Result<Infallible>) {
    let mut pause = FIRST_PAUSE;
    loop {
        let began = Instant::now();
        let Err(error) = connect().await;
        if error.is::<Refused>() {
            return tracing::error!("the {service} bridge is off until the next restart: {error:#}");
        }
        if began.elapsed() > LONGEST_PAUSE {
            pause = FIRST_PAUSE;
        }
        tracing::warn!("the {service} bridge tries again in {} s: {error:#}", pause.as_secs());
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

/// Fails if a bridge is set up in a way that could never work.
pub fn check(settings: &Settings, content: &Content) -> Result<()> {
    let of_guilds = content.guilds.iter().filter_map(|(_, guild)| guild.channel.as_ref());
    let of_realms = content.realms.iter().filter_map(|(_, realm)| realm.channel.as_ref());
    let known: Vec<_> =
        content.rules.channels.iter().chain(of_guilds).chain(of_realms).map(String::as_str).collect();
    for ChannelPair { ours, .. } in settings.irc.channels.iter().chain(&settings.discord.channels) {
        let hint = did_you_mean(ours, known.iter().copied());
        ensure!(known.contains(&ours.as_str()), "the game has no channel `{ours}` to bridge{hint}");
    }
    if !settings.irc.channels.is_empty() {
        irc::check(&settings.irc)?;
    }
    if !settings.discord.channels.is_empty() {
        discord::check(&settings.discord)?;
    }
    Ok(())
}

/// Nothing, if the service has no channels.
fn ends(service: &'static str, pairs: &[ChannelPair], host: &Handle) -> Option<(Inbox, Receiver<Post>)> {
    if pairs.is_empty() {
        return None;
    }
    let (posts, queue) = channel(QUEUE_LINES);
    let outbox = Outbox { pairs: pairs.to_vec(), posts };
    host.send(|host| host.add_bridge(outbox));
    Some((Inbox { service, pairs: pairs.to_vec(), host: host.clone(), busy_until: Instant::now() }, queue))
}

pub fn start(settings: Arc<Settings>, host: Handle) -> Result<()> {
    let of_irc = ends("irc", &settings.irc.channels, &host);
    let of_discord = ends("discord", &settings.discord.channels, &host);
    if of_irc.is_none() && of_discord.is_none() {
        return Ok(());
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    std::thread::Builder::new().name("bridges".into()).spawn(move || {
        let irc = of_irc.map(|(inbox, posts)| irc::run(&settings.irc, inbox, posts));
        let discord = of_discord.map(|(inbox, posts)| discord::run(&settings.discord, inbox, posts));
        runtime.block_on(async { tokio::join!(OptionFuture::from(irc), OptionFuture::from(discord)) });
    })?;
    Ok(())
}
