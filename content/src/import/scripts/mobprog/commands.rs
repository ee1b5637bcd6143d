//! The lines of a mob program that do something. Their `$n` and the like stay in the text, for the library to fill in.

use super::{Translator, module_of};
use crate::import::model::Dialect;
use crate::import::scripts::output::{MAX_DEPTH, Why, first_word};
use crate::import::scripts::{Owner, luau, vocabulary};

/// A command without its `mob` or `mp`, the library's function, and how many arguments that takes. The last is the rest
/// of the line. An abbreviation means the first that it begins.
const COMMANDS: [(&str, &str, usize); 45] = [
    ("asound", "echo_nearby", 1),
    ("gecho", "echo_everywhere", 1),
    ("zecho", "echo_in_zone", 1),
    ("kill", "kill", 1),
    ("assist", "assist", 1),
    ("junk", "junk", 1),
    ("echo", "echo", 1),
    ("echoaround", "echo_around", 2),
    ("echoat", "send", 2),
    ("mload", "load_monster", 1),
    ("oload", "load_item", 3),
    ("purge", "purge", 1),
    ("goto", "go_to", 1),
    ("at", "at", 2),
    ("transfer", "transfer", 2),
    ("gtransfer", "transfer_group", 2),
    ("otransfer", "transfer_item", 2),
    ("force", "force", 2),
    ("gforce", "force_group", 2),
    ("vforce", "force_kind", 2),
    ("cast", "cast", 2),
    ("damage", "damage", 4),
    ("remember", "remember", 1),
    ("forget", "forget", 0),
    ("delay", "delay", 1),
    ("cancel", "cancel", 0),
    ("call", "call", 2),
    ("flee", "flee", 0),
    ("remove", "remove", 2),
    ("ea", "send", 2),
    ("er", "echo_around", 2),
    ("echozone", "echo_in_zone", 1),
    ("restore", "restore", 2),
    ("slay", "slay", 1),
    ("sleep", "pause", 1),
    ("openpassage", "open_passage", 3),
    ("closepassage", "close_passage", 2),
    ("peace", "peace", 1),
    ("hunt", "hunt", 1),
    ("log", "log", 1),
    ("mset", "alter", 3),
    ("nothing", "", 0),
    ("invis", "", 0),
    ("deposit", "", 0),
    ("withdraw", "", 0),
];

impl Translator<'_> {
    pub(super) fn command(&mut self, line: &str) {
        let call = self.call(line, 0);
        self.out.command(line, call);
    }

    /// Nothing, if the old game would not have known the command either.
    fn call(&mut self, line: &str, depth: usize) -> Result<Option<String>, Why> {
        if depth > MAX_DEPTH / 8 {
            return Err("its commands are nested too deep".into());
        }
        let (word, rest) = vocabulary::unabridged(line).unwrap_or_else(|| first_word(line));
        let word = word.to_lowercase();
        match (word.as_str(), word.strip_prefix("mp")) {
            ("silent", _) if self.dialect == Dialect::Smaug => self.call(rest, depth + 1),
            ("mob", _) => {
                let (name, rest) = first_word(rest);
                self.special(&name.to_lowercase(), rest, depth)
            }
            ("mpdelay", _) => Err("a script cannot make a player wait".into()),
            (_, Some(name)) => self.special(name.trim_start_matches('_'), rest, depth),
            ("c" | "ca" | "cas" | "cast", _) => self.special("cast", rest, depth),
            _ if word.contains('$') => Err("its command is not known until it runs".into()),
            _ => vocabulary::ordinary(&mut self.out, "mobprog", &word, &luau::string(rest)),
        }
    }

    fn special(&mut self, word: &str, mut rest: &str, depth: usize) -> Result<Option<String>, Why> {
        let whole = COMMANDS.iter().find(|row| row.0 == word);
        let row = whole.or_else(|| COMMANDS.iter().find(|row| !word.is_empty() && row.0.starts_with(word)));
        let Some(&(name, function, count)) = row else {
            // One that is no slip of the pen is some server's own, and did something there.
            let is_slip =
                crate::nearest(word, COMMANDS.iter().map(|row| row.0)).is_some() && !word.ends_with("set");
            return if is_slip {
                Ok(None)
            } else {
                Err(format!("the command `{word}` has no counterpart here"))
            };
        };
        let mut words = Vec::new();
        for place in 1..=count {
            let (word, after) = match name {
                _ if place == count => (rest, ""),
                "cast" => vocabulary::spell_and_target(rest),
                _ => first_word(rest),
            };
            words.push(word);
            rest = after;
        }
        match (name, &words[..]) {
            _ if function.is_empty() => {
                self.out.approximated(&format!("`{name}` has nothing to do here"));
                return Ok(Some(luau::comment(&format!("`{name}` has nothing to do here."))));
            }
            ("at", &[place, command]) => {
                self.out.refer_to(Owner::Room, place);
                let code = self.call(command, depth + 1)?.map(|code| code.replace('\n', "\n    "));
                let place = luau::string(place);
                return Ok(code.map(|code| format!("mobprog.at({place}, function()\n    {code}\nend)")));
            }
            ("call", &[number, others]) => {
                let known = number.parse().ok().and_then(|number| Some((number, *self.sound.get(&number)?)));
                let (number, is_sound) = known.ok_or("the program that it calls is not in this import")?;
                self.out.falls_short |= !is_sound;
                return Ok(Some(format!(
                    "mobprog.call(\"{}\", {})",
                    module_of(number),
                    luau::string(others)
                )));
            }
            ("force", &[who, command])
                if ["mob", "mp"].iter().any(|it| command.to_lowercase().starts_with(it)) =>
            {
                let code = self.call(command, depth + 1)?.map(|code| code.replace('\n', "\n    "));
                let who = luau::string(who);
                return Ok(code.map(|code| format!("mobprog.as({who}, function()\n    {code}\nend)")));
            }
            ("force", &[_, command]) => self.out.takes |= ["give", "drop"].contains(&first_word(command).0),
            ("cast", &[spell, _]) => vocabulary::check_spell(spell)?,
            ("mload", &[number]) => self.out.refer_to(Owner::Monster, first_word(number).0),
            ("oload", &[number, ..]) => self.out.refer_to(Owner::Item, number),
            ("goto", &[room]) | ("transfer" | "gtransfer", &[_, room]) => {
                self.out.refer_to(Owner::Room, room)
            }
            ("mset", &[_, field, _]) => match field.to_lowercase().as_str() {
                "short" | "description" | "align" => {}
                "long" => self.out.approximated("a monster's new line in the room becomes its description"),
                _ => return Err(format!("a script cannot change `{field}` here")),
            },
            ("remove", _) => self.out.takes = true,
            ("delay", _) => self.out.falls_short |= self.has_unsound_sequel,
            _ => {}
        }
        let arguments: Vec<_> = words.into_iter().map(luau::string).collect();
        Ok(Some(format!("mobprog.{function}({})", arguments.join(", "))))
    }
}
