//! The IRC bridge, after RFC 1459.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::StreamExt;
use tokio::io::{AsyncWriteExt, WriteHalf};
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::outside::{Address, PATIENCE, read_secret};
use super::{Inbox, Post, Refused, keep_up};
use crate::net::Layer;
use crate::settings::Irc;

/// The flood rule of section 8.10: each line costs two seconds, and a client may be ten ahead.
const LINE_COST: Duration = Duration::from_secs(2);
const ALLOWANCE: Duration = Duration::from_secs(10);
/// A line holds 512 bytes, with the channel and what the server adds of the sender.
const TEXT_BYTES: usize = 320;
const MAX_HEARD_BYTES: usize = 9 << 10;
/// After this much silence the server is pinged, and after as much again it is given up.
const SILENCE: Duration = Duration::from_secs(120);
const COLOUR: char = '\x03';

pub(super) fn check(settings: &Irc) -> Result<()> {
    let address = Address::parse(&settings.server).context("in `irc.server`")?;
    let is_nick = |nick: &str| {
        nick.starts_with(char::is_alphabetic) && nick.bytes().all(|byte| byte.is_ascii_graphic())
    };
    ensure!(is_nick(&settings.nick), "`irc.nick` must be one word that starts with a letter");
    for pair in &settings.channels {
        ensure!(pair.theirs.starts_with(['#', '&']), "in `irc.channels`, write `{}` with its #", pair.theirs);
    }
    if !settings.password_file.as_os_str().is_empty() {
        address.check_is_private()?;
        read_secret(&settings.password_file).context("in `irc.password_file`")?;
    }
    Ok(())
}

/// The sender's nick, and then the command and its parameters.
fn parse(line: &str) -> (&str, Vec<&str>) {
    let (sender, rest) = line.strip_prefix(':').and_then(|rest| rest.split_once(' ')).unwrap_or(("", line));
    let (words, last) = rest.split_once(" :").map_or((rest, None), |(words, last)| (words, Some(last)));
    (sender.split('!').next().unwrap_or_default(), words.split_ascii_whitespace().chain(last).collect())
}

/// Without its colours and other formatting. A request to the client itself is nothing.
fn plain(text: &str) -> String {
    let text = match text.strip_prefix('\x01') {
        Some(request) => {
            request.strip_prefix("ACTION ").map(|action| format!("* {action}")).unwrap_or_default()
        }
        None => text.to_owned(),
    };
    fn after_number(text: &str) -> Option<&str> {
        Some(&text[text.bytes().take(2).take_while(u8::is_ascii_digit).count()..])
            .filter(|rest| rest.len() < text.len())
    }
    fn after_colours(text: &str) -> &str {
        after_number(text).map_or(text, |rest| rest.strip_prefix(',').and_then(after_number).unwrap_or(rest))
    }
    let mut pieces = text.split(COLOUR);
    pieces
        .next()
        .into_iter()
        .chain(pieces.map(after_colours))
        .collect::<String>()
        .replace(char::is_control, "")
}

/// Each begins with the speaker, so that no player can give a command to a bot.
fn lines_of(post: &Post) -> Vec<String> {
    let mut rest = post.words.trim();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let fitting = &rest[..rest.floor_char_boundary(TEXT_BYTES)];
        let end = fitting.rfind(' ').filter(|_| fitting.len() < rest.len()).unwrap_or(fitting.len());
        lines.push(format!("PRIVMSG {} :<{}> {}", post.channel, post.speaker, &rest[..end]));
        rest = rest[end..].trim_start();
    }
    lines
}

struct Sender {
    stream: WriteHalf<Box<dyn Layer>>,
    waiting: VecDeque<String>,
    /// When the whole allowance will be there again.
    busy_until: Instant,
}

impl Sender {
    fn next_turn(&self) -> Instant {
        (self.busy_until + LINE_COST).checked_sub(ALLOWANCE).unwrap_or_else(Instant::now)
    }

    async fn send(&mut self, line: &str) -> Result<()> {
        self.busy_until = self.busy_until.max(Instant::now()) + LINE_COST;
        let writing = async {
            self.stream.write_all(format!("{line}\r\n").as_bytes()).await?;
            self.stream.flush().await
        };
        Ok(timeout(PATIENCE, writing).await??)
    }
}

async fn converse(settings: &Irc, inbox: &mut Inbox, posts: &mut Receiver<Post>) -> Result<Infallible> {
    let (reading, stream) = tokio::io::split(Address::parse(&settings.server)?.connect().await?);
    let mut heard = FramedRead::new(
        reading,
        AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), MAX_HEARD_BYTES),
    );
    let mut sender = Sender { stream, waiting: VecDeque::new(), busy_until: Instant::now() };
    let mut nick = settings.nick.clone();
    if !settings.password_file.as_os_str().is_empty() {
        sender.waiting.push_back(format!("PASS :{}", read_secret(&settings.password_file)?));
    }
    sender.waiting.extend([format!("NICK {nick}"), "USER magesoul 0 * :Magesoul".into()]);
    let mut is_welcome = false;
    let mut was_pinged = false;
    let mut silent_until = Instant::now() + SILENCE;
    loop {
        tokio::select! {
            () = sleep_until(sender.next_turn()), if !sender.waiting.is_empty() => {
                let line = sender.waiting.pop_front().unwrap_or_default();
                sender.send(&line).await?;
            }
            Some(post) = posts.recv(), if is_welcome && sender.waiting.is_empty() => sender.waiting.extend(lines_of(&post)),
            () = sleep_until(silent_until) => {
                ensure!(!std::mem::replace(&mut was_pinged, true), "the server has gone silent");
                silent_until = Instant::now() + SILENCE;
                sender.send("PING :magesoul").await?;
            }
            line = heard.next() => {
                let line = line.context("the server closed the connection")??;
                let line = String::from_utf8_lossy(&line);
                was_pinged = false;
                silent_until = Instant::now() + SILENCE;
                let (from, words) = parse(line.trim_end_matches('\r'));
                match words[..] {
                    ["PING", token, ..] => sender.send(&format!("PONG :{token}")).await?,
                    ["001", given, ..] => {
                        nick = given.to_owned();
                        is_welcome = true;
                        let channels: Vec<_> = settings.channels.iter().map(|pair| &*pair.theirs).collect();
                        sender.waiting.push_back(format!("JOIN {}", channels.join(",")));
                    }
                    // The nick is in use, perhaps by this bridge's last connection.
                    ["433", ..] if !is_welcome && nick.len() < settings.nick.len() + 3 => {
                        nick.push('_');
                        sender.waiting.push_back(format!("NICK {nick}"));
                    }
                    ["JOIN", channel, ..] if from == nick => tracing::info!(channel, "the IRC bridge has joined"),
                    ["PRIVMSG", channel, text] => inbox.hear(channel, from, &plain(text)),
                    ["KICK", channel, who, ..] if who == nick => bail!("it was kicked from {channel:?}"),
                    ["432" | "464" | "465", .., why] => bail!(Refused(format!("the server says {why:?}"))),
                    ["ERROR" | "433" | "403" | "471" | "473" | "474" | "475" | "477", .., why] => bail!("the server says {why:?}"),
                    _ => {}
                }
            }
        }
    }
}

pub(super) async fn run(settings: &Irc, mut inbox: Inbox, mut posts: Receiver<Post>) {
    keep_up("IRC", async || converse(settings, &mut inbox, &mut posts).await).await;
}
