//! Reading the commands that admins type in the game. The world has checked their rights and audited them.

use std::net::IpAddr;

use clap::ValueEnum;
use magesoul_content::message;
use magesoul_content::values::Span;
use magesoul_world::{Input, Millis, SessionId};

use super::relaying::is_outsider;
use super::{Answer, Asker, Command, Host, Role};

fn next_word(text: &str) -> (&str, &str) {
    text.trim().split_once(' ').map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

fn time(word: &str) -> Result<Millis, String> {
    Span::parse(word)
        .map(|span| span.0)
        .map_err(|_| "Give a time such as 30m, 12h or 7d, up to a year.".into())
}

impl Host {
    pub(super) fn obey_admin(&mut self, session: SessionId, by: &str, line: &str) {
        match self.admin_command(session, by, line) {
            Ok(text) | Err(text) => self.reply(session, text),
        }
    }

    fn admin_command(&mut self, session: SessionId, by: &str, line: &str) -> Answer {
        let (verb, words) = next_word(line);
        let (first, rest) = next_word(words);
        let first = first.to_lowercase();
        let first = first.as_str();
        let ask_process = |command, words: &str| {
            self.commands
                .send(command)
                .map(|()| words.to_owned())
                .map_err(|_| "The server is stopping.".to_owned())
        };
        match (verb, first) {
            ("announce", _) => Ok(self.announce(message!("server.announcement", by, words))),
            ("bans", _) => Ok(self.list_bans()),
            ("connections", _) => Ok(self.list_connections()),
            ("kick", _) => self.kick(first, rest),
            ("doors", "open" | "close") => Ok(self.set_doors((first == "close").then_some(rest))),
            ("doors", _) => Err("Type 'doors open' or 'doors close'.".into()),
            ("shutdown", "cancel") => self.cancel_shutdown(),
            ("shutdown", _) => Ok(self.plan_shutdown(if first == "now" { 0 } else { time(first)? }, rest)),
            ("restart", _) => ask_process(
                Command::Restart(Asker::Admin(session)),
                "Trying the new program on a copy of the data.",
            ),
            ("backup", _) => ask_process(Command::Backup(session), "Making a backup."),
            ("trace", _) => ask_process(Command::Trace(session, words.to_owned()), ""),
            _ => {
                let address = self.links.get(&session).ok_or("You have no link.")?.link.address;
                let lasting = self.account_command(by, address, line)?;
                self.world.apply(Input::ConfirmWhenSaved(session, lasting));
                Ok(String::new())
            }
        }
    }

    /// For an admin who is not in the game.
    pub fn obey_staff(&mut self, by: &str, address: IpAddr, line: &str) -> Answer {
        self.audit(by, line.trim());
        self.account_command(by, address, line)
    }

    /// The caller is to pass on the answer only once it is saved.
    fn account_command(&mut self, by: &str, address: IpAddr, line: &str) -> Answer {
        let (verb, words) = next_word(line);
        let (first, rest) = next_word(words);
        let (second, remainder) = next_word(rest);
        let (first, second) = (first.to_lowercase(), second.to_lowercase());
        let (first, second) = (first.as_str(), second.as_str());
        match (verb, first) {
            ("grant" | "revoke", _) => {
                let role =
                    Role::from_str(second, true).map_err(|_| "The rights are 'builder' and 'admin'.")?;
                self.set_role(first, role, Some(remainder).filter(|pack| !pack.is_empty()), verb == "grant")
            }
            ("rename", _) => self.rename(first, second),
            // All that someone outside the game can do is speak, so a mute is a ban.
            ("mute", _) if is_outsider(first) => self.ban(by, address, first, Some(time(second)?), remainder),
            ("unmute", _) if is_outsider(first) => self.unban(first),
            ("mute", _) => self.mute(first, time(second)?, remainder),
            ("unmute", _) => self.mute(first, 0, ""),
            ("ban", _) => self.ban(
                by,
                address,
                first,
                (second != "forever").then(|| time(second)).transpose()?,
                remainder,
            ),
            ("unban", _) => self.unban(first),
            _ => Err("The server does not know that command.".into()),
        }
    }
}
