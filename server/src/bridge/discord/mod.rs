//! The Discord bridge. It hears through the gateway, and posts through the web API.

mod api;
mod gateway;

use anyhow::{Context, Result, ensure};
use api::Api;
use gateway::Gateway;
use hyper::Method;
use serde_json::json;
use tokio::sync::mpsc::Receiver;

use super::outside::{Address, read_secret};
use super::{Inbox, Post, QUEUE_LINES, Refused, keep_up};
use crate::settings::Discord;

const MESSAGE_LETTERS: usize = 2000;
/// Escaping at most doubles a line, which must then fit in a message.
const LINE_LETTERS: usize = 900;
const SUPPRESS_EMBEDS: u32 = 1 << 2;

pub(super) fn check(settings: &Discord) -> Result<()> {
    Address::parse(&settings.api)
        .and_then(|address| address.check_is_private())
        .context("in `discord.api`")?;
    read_secret(&settings.token_file).context("in `discord.token_file`")?;
    for pair in &settings.channels {
        ensure!(
            pair.theirs.parse::<u64>().is_ok(),
            "in `discord.channels`, `{}` is not a channel's id",
            pair.theirs
        );
    }
    Ok(())
}

/// A backslash makes any punctuation plain, so this covers markup, links, emoji and mentions.
fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars().take(LINE_LETTERS) {
        plain.extend(letter.is_ascii_punctuation().then_some('\\'));
        plain.push(letter);
    }
    plain
}

/// Lines that have waited go together, so that a busy channel keeps up within the rate limit.
fn messages(posts: Vec<Post>) -> Vec<(String, String)> {
    let mut messages: Vec<(String, String)> = Vec::new();
    for Post { channel, speaker, words } in posts {
        let line = format!("**{}**: {}", escaped(&speaker), escaped(&words));
        match messages.iter_mut().rfind(|(other, _)| *other == channel) {
            Some((_, text)) if text.len() + line.len() < MESSAGE_LETTERS => text.extend(["\n", &line]),
            _ => messages.push((channel, line)),
        }
    }
    messages
}

async fn post_all(mut api: Api<'_>, mut queue: Receiver<Post>) {
    let mut posts = Vec::new();
    while queue.recv_many(&mut posts, QUEUE_LINES).await > 0 {
        for (channel, content) in messages(std::mem::take(&mut posts)) {
            let body =
                json!({ "content": content, "allowed_mentions": { "parse": [] }, "flags": SUPPRESS_EMBEDS });
            match api.call(Method::POST, &format!("/channels/{channel}/messages"), Some(&body)).await {
                Ok(_) => {}
                Err(error) if error.is::<Refused>() => {
                    return tracing::error!(
                        "the Discord bridge posts nothing until the next restart: {error:#}"
                    );
                }
                Err(error) => tracing::warn!("a message for Discord is lost: {error:#}"),
            }
        }
    }
}

pub(super) async fn run(settings: &Discord, inbox: Inbox, posts: Receiver<Post>) {
    let pause = api::SharedPause::default();
    let mut gateway = Gateway::new(Api::new(settings, &pause), inbox);
    tokio::join!(
        keep_up("Discord", async || gateway.listen().await),
        post_all(Api::new(settings, &pause), posts)
    );
}
