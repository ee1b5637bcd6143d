//! Kicks, mutes, bans, closing the doors, and a timed shutdown.

use std::net::IpAddr;

use ipnet::IpNet;
use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::values::Span;
use magesoul_world::{Hearers, Input, Millis};
use serde::{Deserialize, Serialize};

use super::accounts::{Ban, shown};
use super::relaying::is_outsider;
use super::{Answer, Command, Host, now};
use crate::net::household;
use crate::settings::Range;

/// Players are warned when this much time is left, in seconds.
const WARNINGS: [Millis; 7] = [3600, 900, 300, 60, 30, 10, 0];

/// It crosses a restart in place as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Doors {
    /// Why only admins may come in.
    closed: Option<String>,
    shutdown: Option<Shutdown>,
    /// A shutdown's time has come.
    is_stopping: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Shutdown {
    at: Millis,
    next_warning: Millis,
    reason: String,
}

fn because(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" Reason: {reason}") }
}

/// What a player is told, with an admin's reason if there is one.
fn with_reason(news: Value, reason: &str) -> Value {
    if reason.is_empty() { news } else { message!("server.with_reason", news, reason) }
}

impl Doors {
    pub fn refusal(&self) -> Option<Value> {
        self.closed.as_ref().map(|reason| with_reason(message!("server.closed"), reason))
    }

    pub fn next_warning(&self) -> Option<Millis> {
        self.shutdown.as_ref().map(|shutdown| shutdown.next_warning)
    }
}

impl Ban {
    fn describe(&self) -> String {
        let time = self
            .until
            .map_or("for good".into(), |until| format!("for another {}", Span(until.saturating_sub(now()))));
        format!("banned {time}.{}", because(&self.reason))
    }

    fn notice(&self) -> Value {
        let news = self.until.map_or(message!("server.banned"), |until| {
            message!("server.banned_for", time = Span(until.saturating_sub(now())))
        });
        with_reason(news, &self.reason)
    }

    pub(super) fn is_in_force(&self) -> bool {
        self.until.is_none_or(|until| until > now())
    }
}

/// A name in lower case, or a range in its usual spelling.
fn exact_target(text: &str) -> String {
    Range::try_from(text.to_owned()).map_or_else(|_| text.to_lowercase(), |range| range.0.to_string())
}

/// An address stands for all that its owner could move to.
fn ban_target(text: &str) -> String {
    text.parse::<IpAddr>()
        .map_or_else(|_| exact_target(text), |address| household(address.to_canonical()).to_string())
}

fn covers(target: &str, key: &str, address: IpAddr) -> bool {
    target == key || target.parse::<IpNet>().is_ok_and(|range| range.contains(&address))
}

impl Host {
    pub(super) fn ban_on(&self, key: &str, address: IpAddr) -> Option<Value> {
        let ban =
            self.registry.bans.iter().find(|(target, ban)| ban.is_in_force() && covers(target, key, address));
        ban.map(|(_, ban)| ban.notice())
    }

    pub(super) fn ban(
        &mut self,
        by: &str,
        own_address: IpAddr,
        target: &str,
        time: Option<Millis>,
        reason: &str,
    ) -> Answer {
        let target = ban_target(target);
        if target.parse::<IpNet>().is_err() && !is_outsider(&target) {
            self.account(&target)
                .map_err(|missing| format!("{missing} Nor is that an address or a range."))?;
        }
        let caught: Vec<_> = self
            .links
            .values()
            .filter(|it| covers(&target, &it.key, it.link.address))
            .map(|it| it.key.clone())
            .collect();
        if covers(&target, &by.to_lowercase(), own_address) {
            return Err("That would ban you too.".into());
        }
        let ban = Ban { until: time.map(|time| now() + time), reason: reason.to_owned(), by: by.to_owned() };
        let described = ban.describe();
        let notice = ban.notice();
        self.put_ban(&target, Some(ban));
        for key in caught.iter().chain([&target]) {
            self.expel(key, &notice);
        }
        Ok(format!("{} is {described}", shown(&target)))
    }

    pub(super) fn unban(&mut self, target: &str) -> Answer {
        let meant = [ban_target(target), exact_target(target)];
        let banned = meant.iter().find(|target| self.registry.bans.contains_key(*target));
        let banned = banned.ok_or_else(|| format!("There is no ban on {}.", shown(&meant[0])))?;
        meant.iter().for_each(|target| self.put_ban(target, None));
        Ok(format!("{} is no longer banned.", shown(banned)))
    }

    pub(super) fn list_bans(&self) -> String {
        let in_force = self.registry.bans.iter().filter(|(_, ban)| ban.is_in_force());
        let lines: String = in_force
            .map(|(target, ban)| format!("{} (by {}) is {}\n", shown(target), ban.by, ban.describe()))
            .collect();
        if lines.is_empty() { "Nobody is banned.".into() } else { lines }
    }

    pub(super) fn list_connections(&self) -> String {
        let mut lines: Vec<_> = self
            .links
            .values()
            .map(|playing| format!("{:<17} {}", shown(&playing.key), playing.link.address))
            .collect();
        lines.sort();
        lines.join("\n")
    }

    pub(super) fn kick(&mut self, name: &str, reason: &str) -> Answer {
        let was_there = self.world.is_present(name);
        self.expel(name, with_reason(message!("server.kicked"), reason));
        let name = shown(name);
        if was_there { Ok(format!("{name} is out.")) } else { Err(format!("{name} is not playing.")) }
    }

    pub(super) fn mute(&mut self, name: &str, time: Millis, reason: &str) -> Answer {
        self.change_account(name, |account| account.muted_until = now() + time)?;
        let state = if time == 0 {
            "no longer muted.".into()
        } else {
            format!("muted for {}.{}", Span(time), because(reason))
        };
        if let Some(session) = self.world.session_of(name) {
            let muted = with_reason(message!("server.muted", time = Span(time)), reason);
            self.reply(session, if time == 0 { message!("server.unmuted") } else { muted });
        }
        Ok(format!("{} is {state}", shown(name)))
    }

    pub fn announce(&mut self, text: Value) -> String {
        self.world.apply(Input::Announce(Hearers::Everyone, self.handle.words(text)));
        String::new()
    }

    pub(super) fn set_doors(&mut self, closed_because: Option<&str>) -> String {
        self.doors.closed = closed_because.map(str::to_owned);
        self.doors.refusal().map_or("The doors are open.".into(), |refusal| {
            format!("Anyone but an admin will now be told: {}", self.handle.words(refusal))
        })
    }

    pub(super) fn plan_shutdown(&mut self, delay: Millis, reason: &str) -> String {
        self.doors.shutdown =
            Some(Shutdown { at: now() + delay, next_warning: now(), reason: reason.to_owned() });
        String::new()
    }

    pub(super) fn cancel_shutdown(&mut self) -> Answer {
        self.doors.shutdown.take().ok_or("No shutdown is planned.")?;
        Ok(self.announce(message!("server.stop_called_off")))
    }

    pub(super) fn count_down(&mut self) {
        let Some(shutdown) = self.doors.shutdown.take_if(|shutdown| shutdown.next_warning <= now()) else {
            return;
        };
        let left = shutdown.at.saturating_sub(shutdown.next_warning);
        match WARNINGS.iter().map(|seconds| seconds * 1000).find(|&warning| warning < left) {
            Some(warning) => {
                self.announce(with_reason(message!("server.will_stop", time = Span(left)), &shutdown.reason));
                self.doors.shutdown = Some(Shutdown { next_warning: shutdown.at - warning, ..shutdown });
            }
            None => {
                self.doors.is_stopping = true;
                _ = self.commands.send(Command::Stop);
            }
        }
    }

    /// Carries on with what admins asked of the program before this one.
    pub fn take_over_doors(&mut self, doors: Doors) {
        if doors.is_stopping {
            _ = self.commands.send(Command::Stop);
        }
        self.doors = doors;
    }
}
