//! The old games' ordinary commands and spells, which all the script languages share.

use super::output::{Output, Why};
use crate::import::spells::MAGIC;

/// Commands that a monster has here, or that the library does for it. An abbreviation means the first that it begins.
const COMMANDS: &str = "north east south west up down northeast northwest southeast southwest ne nw se sw \
    look inventory kill get give say sit stand sleep rest wake assist cast close drop drink eat emote flee follow \
    gossip hit hold holler junk lock murder open put quaff remove sacrifice shout take tell unlock wear wield \
    whisper ask yell grab examine read score chat pmote sayto gsay gtell group visible time exits consider \
    backstab bash kick rescue recall disarm trip hide sneak";
/// The library shows those that `base` lacks as emotes.
const SOCIALS: &str = "accuse agree applaud bark beam beckon beg bleed blink blush boggle bonk bounce bow brb \
    burp cackle caress cheer chortle chuckle clap comb comfort cough cower cringe cry cuddle curse curtsey dance \
    daydream drool duck embrace eyebrow faint fart flex flip flirt flutter fondle french frown fume gasp giggle \
    glare greet grimace grin groan grope grovel growl grumble grunt gulp hiccup hiss hop howl hug hum innocent \
    kiss kneel laugh lick love massage meow moan mosh mumble mutter nibble nod nudge nuzzle pace pant pat peer \
    pinch point poke ponder pose pout pray puke punch purr roar rofl roll ruffle salute scowl scratch scream \
    shake shiver shrug shudder sigh sing slap smile smirk snap snarl sneer sneeze snicker sniff snore snort \
    snuggle sob spank spit squeeze stare steam stretch stroke strut sulk swoon tackle tap taunt thank think \
    tickle tip tremble twiddle wave whimper whine whistle wiggle wince wink worship yawn yodel";
/// Commands that did something there, and that a monster lacks here.
const LACKING: &str = "buy sell list value steal pick track order practice train recite use zap \
    brandish enter leave fill pour donate split berserk dirt goto transfer load purge restore slay \
    advance mset oset force teleport";

fn meant(list: &'static str, word: &str, is_exact: bool) -> Option<&'static str> {
    list.split(' ').find(|known| if is_exact { *known == word } else { known.starts_with(word) })
}

/// The call for a monster's ordinary command. `rest` is an expression for its other words.
pub(super) fn ordinary(
    out: &mut Output,
    library: &str,
    word: &str,
    rest: &str,
) -> Result<Option<String>, Why> {
    let word = word.to_lowercase();
    let lists = [COMMANDS, SOCIALS, LACKING];
    let find = |is_exact| lists.iter().find_map(|&list| Some((list, meant(list, &word, is_exact)?)));
    let Some((list, verb)) = find(true).or_else(|| find(false)) else { return Ok(None) };
    out.takes |= matches!(verb, "junk" | "sacrifice");
    if verb == "sneak" {
        out.approximated("a monster that sneaks is still seen to come and go");
    }
    let words = if rest == "\"\"" { String::new() } else { format!(", {rest}") };
    Ok(Some(match (list, verb) {
        (LACKING, _) => return Err(format!("a monster cannot `{verb}` here")),
        (SOCIALS, _) => format!("{library}.social(\"{verb}\"{words})"),
        (_, "say" | "emote") => format!("{library}.{verb}({rest})"),
        _ => format!("{library}.perform(\"{verb}\"{words})"),
    }))
}

/// A command's first word, where a mark with no space after it may stand for one.
pub(super) fn unabridged(line: &str) -> Option<(&'static str, &str)> {
    let marks = [('\'', "say"), (':', "emote"), (',', "emote"), ('.', "gossip")];
    marks.iter().find_map(|&(mark, verb)| Some((verb, line.strip_prefix(mark)?.trim_start())))
}

/// `'cure light' target` or `armor target`.
pub(super) fn spell_and_target(words: &str) -> (&str, &str) {
    let quoted = ['\'', '"'].iter().find_map(|&quote| {
        let rest = words.strip_prefix(quote)?;
        Some(rest.split_once(quote).unwrap_or((rest, "")))
    });
    let (spell, target) = quoted.unwrap_or_else(|| super::output::first_word(words));
    (spell.trim(), target.trim())
}

/// Fails unless one of the `known` names begins with this one, or it is a variable's.
fn check_name<'a>(name: &str, mut known: impl Iterator<Item = &'a str>) -> Result<(), Why> {
    let name = name.to_lowercase();
    if name.contains('%') || known.any(|known| known.starts_with(&name)) {
        Ok(())
    } else {
        Err(format!("`{name}` has no counterpart here"))
    }
}

pub(super) fn check_spell(name: &str) -> Result<(), Why> {
    check_name(name, MAGIC.castable().map(|(name, _)| name))
}

pub(super) fn check_affect(name: &str) -> Result<(), Why> {
    check_name(name, MAGIC.affects.keys().map(String::as_str))
}
