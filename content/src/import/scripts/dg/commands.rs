//! The lines of a trigger that do something.

use super::Translator;
use super::variables::first_word;
use crate::import::scripts::output::{MAX_DEPTH, Why};
use crate::import::scripts::{Owner, vocabulary};

/// A command, the library's function for it, and how many arguments that takes. The last is the rest of the line.
type Row = (&'static str, &'static str, usize);

/// The language's own.
const STATEMENTS: [Row; 15] = [
    ("set", "set", 2),
    ("eval", "set", 2),
    ("unset", "unset", 1),
    ("global", "global", 1),
    ("context", "context", 1),
    ("remote", "remote", 2),
    ("rdelete", "remote_delete", 2),
    ("return", "answer", 1),
    ("wait", "pause", 1),
    ("nop", "discard", 1),
    ("extract", "extract", 3),
    ("dg_letter", "letter", 3),
    ("makeuid", "make_handle", 3),
    ("attach", "attach", 2),
    ("detach", "detach", 2),
];
/// Those that are written `%echo%`, or with their owner's letter as in `mecho`.
const DEEDS: [Row; 16] = [
    ("echo", "echo", 1),
    ("send", "send", 2),
    ("echoaround", "echo_around", 2),
    ("zoneecho", "echo_in_zone", 2),
    ("recho", "echo_in_rooms", 3),
    ("asound", "echo_nearby", 1),
    ("door", "door", 4),
    ("force", "force", 2),
    ("load", "load", 4),
    ("purge", "purge", 1),
    ("teleport", "teleport", 2),
    ("damage", "damage", 2),
    ("transform", "transform", 1),
    ("move", "move", 2),
    ("log", "log", 1),
    ("at", "at", 2),
];
/// Those that only one kind of owner has.
const OWN_DEEDS: [Row; 9] = [
    ("mkill", "kill", 1),
    ("mjunk", "junk", 1),
    ("mgoto", "go_to", 1),
    ("mhunt", "hunt", 1),
    ("mremember", "remember", 2),
    ("mforget", "forget", 1),
    ("mfollow", "follow", 1),
    ("otimer", "set_timer", 1),
    ("osetval", "set_value", 2),
];

impl Translator<'_> {
    pub(super) fn command(&mut self, line: &str) {
        let call = self.call(line, 0);
        self.out.command(line, call);
    }

    fn row<'l>(&self, line: &'l str) -> Option<(Row, &'l str)> {
        // `%echo%` stands for a word and a space, so its text may follow at once.
        if let Some((name, rest)) = line.strip_prefix('%').and_then(|rest| rest.split_once('%')) {
            return Some((*DEEDS.iter().find(|row| row.0.eq_ignore_ascii_case(name))?, rest));
        }
        let (word, rest) = first_word(line);
        let word = word.to_lowercase();
        let letter = match self.owner {
            Owner::Monster => 'm',
            Owner::Item => 'o',
            Owner::Room => 'w',
        };
        let statement = STATEMENTS.iter().find(|row| row.0 == word && !rest.is_empty());
        let deed = word.strip_prefix(letter).and_then(|name| {
            // Items and rooms may shorten theirs.
            let is_begun =
                |row: &&Row| self.owner != Owner::Monster && !name.is_empty() && row.0.starts_with(name);
            let whole = DEEDS.iter().find(|row| row.0 == name).or(OWN_DEEDS.iter().find(|row| row.0 == word));
            whole.or_else(|| DEEDS.iter().find(is_begun))
        });
        Some((*statement.or(deed)?, rest))
    }

    /// Nothing, if the old game would not have known the command either.
    fn call(&mut self, line: &str, depth: usize) -> Result<Option<String>, Why> {
        if depth > MAX_DEPTH / 8 {
            return Err("its commands are nested too deep".into());
        }
        let Some(((name, function, count), mut rest)) = self.row(line) else { return self.other(line) };
        let mut words = Vec::new();
        for _ in 1..count {
            let (word, after) = first_word(rest);
            words.push(word);
            rest = after;
        }
        // Spaces after `%echo%` lay out signs and maps.
        words.push(if name == "echo" { rest.strip_prefix(' ').unwrap_or(rest) } else { rest.trim_start() });
        self.check(name, &words)?;
        match (name, &words[..]) {
            ("at", &[place, command]) => {
                let place = self.text(place)?;
                let code = self.call(command, depth + 1)?.map(|code| code.replace('\n', "\n    "));
                return Ok(code.map(|code| format!("dg.at({place}, function()\n    {code}\nend)")));
            }
            // `%%` leaves a variable whose name is known only when the line runs.
            ("eval", &[variable, sum]) if sum.contains("%%") => {
                return Ok(Some(format!(
                    "dg.set({}, dg.evaluate({}))",
                    self.text(variable)?,
                    self.text(sum)?
                )));
            }
            ("eval", &[variable, sum]) => {
                return Ok(Some(format!("dg.set({}, {})", self.text(variable)?, self.value(sum)?)));
            }
            _ => {}
        }
        let arguments: Vec<_> = words.iter().map(|word| self.text(word)).collect::<Result<_, _>>()?;
        Ok(Some(format!("dg.{function}({})", arguments.join(", "))))
    }

    /// Notes what a command needs, and what it takes from players.
    fn check(&mut self, name: &str, words: &[&str]) -> Result<(), Why> {
        let is_self = |word: &str| ["%self%", "%self.id%", "self"].contains(&word.to_lowercase().as_str());
        match (name, words) {
            ("load", &[kind, number, ..]) => self
                .out
                .refer_to(if kind.starts_with(['m', 'M']) { Owner::Monster } else { Owner::Item }, number),
            ("teleport", &[_, room]) | ("at" | "mgoto", &[room, ..]) | ("door", &[_, _, "room", room]) => {
                self.out.refer_to(Owner::Room, room)
            }
            ("door", &[_, _, field @ ("description" | "name" | "key"), _]) => {
                self.out.approximated(&format!("an exit keeps its own {field}"))
            }
            ("door", &[_, _, "flags", _]) => {
                self.out.approximated("only an exit that was built with a door can shut")
            }
            ("transform", _) => self.out.approximated("it takes on the other's name and number, and no more"),
            ("purge", &[what]) => {
                self.out.takes |= self.owner == Owner::Item || !(what.is_empty() || is_self(what))
            }
            ("mjunk", _) => self.out.takes = true,
            ("force", &[_, command]) => {
                self.out.takes |= ["give", "drop", "junk"].contains(&first_word(command).0)
            }
            ("attach", &[number, target]) => match number.parse() {
                Ok(number) if is_self(target) => self.attaches.push(number),
                Ok(number) if self.in_use.contains(&number) => {
                    self.out.approximated("`attach` works only on something that was built with that trigger")
                }
                _ => return Err("a trigger can be attached only to the script's own owner".into()),
            },
            _ => {}
        }
        Ok(())
    }

    fn other(&mut self, line: &str) -> Result<Option<String>, Why> {
        let (word, rest) = vocabulary::unabridged(line).unwrap_or_else(|| first_word(line));
        let is_monster = self.owner == Owner::Monster;
        match word.to_lowercase().as_str() {
            verb if verb == "dg_cast" || (verb == "cast" && is_monster) => {
                let (spell, target) = vocabulary::spell_and_target(rest);
                vocabulary::check_spell(spell)?;
                Ok(Some(format!("dg.cast({}, {})", self.text(spell)?, self.text(target)?)))
            }
            "dg_affect" => {
                let (target, rest) = first_word(rest);
                let (property, rest) = first_word(rest);
                let (amount, hours) = first_word(rest);
                vocabulary::check_affect(property)?;
                let words = [target, property, amount, hours].map(|word| self.text(word));
                Ok(Some(format!(
                    "dg.affect({})",
                    words.into_iter().collect::<Result<Vec<_>, _>>()?.join(", ")
                )))
            }
            _ if word.contains('%') => Ok(Some(format!("dg.command({})", self.text(line)?))),
            _ if is_monster => {
                let rest = self.text(rest)?;
                vocabulary::ordinary(&mut self.out, "dg", word, &rest)
            }
            _ => Ok(None),
        }
    }
}
