//! What an `if` asks. ROM writes `level $n > 5`, and the others `level($n) > 5`.

use super::Translator;
use crate::import::scripts::luau;
use crate::import::scripts::output::{MAX_LINE_BYTES, Why, first_word};

// Each entry is the library's name, and then any other old names for it.
/// A yes or no about someone, or about a name or number.
const TRUTHS: &str = "ispc isnpc isgood isevil isneutral ischarmed,ischarm isfollow isfight isactive isdelay \
    isvisible,cansee hastarget istarget exists mobhere objhere mobexists objexists indoors safe isflying";
/// A yes or no about someone and a word.
const MATCHES: &str = "name class race carries,carryingvnum wears,wearingvnum has uses pos objtype \
    affected,isaffected";
const FIGURES: &str = "level align money,goldamt,gold hpcnt,hitprcnt room,inroom vnum,number sex position grpsize \
    hps mana str int wis dex con cha objval0 objval1 objval2 objval3 numfighting people players,mortcount mobs \
    clones order hour,time mobinroom mobinworld,mobinarea objinworld ovnumhere ovnumroom ovnumcarry,ovnuminv ovnumwear";
/// What nobody is here.
const NEVER: &str = "isimmort ispkill canpkill isdevoted ismounted isriding ismorphed isnuisance isthief iskiller \
    isattacker ispacifist ismobinvis ispossesed ishelled inarena clan council deity guild isleader isclanleader";

fn named(list: &'static str, name: &str) -> Option<&'static str> {
    list.split(' ').find(|row| row.split(',').any(|own| own == name))?.split(',').next()
}

/// The whole number that a text begins with, as C reads one.
fn integer(text: &str) -> i32 {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    text[..text.len() - rest.len()].parse().unwrap_or(0)
}

impl Translator<'_> {
    pub(super) fn check(&mut self, text: &str) -> Result<String, Why> {
        if text.len() > MAX_LINE_BYTES {
            return Err("it is too long".into());
        }
        let (name, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()));
        let (name, rest) = (name.to_lowercase(), rest.trim_start());
        let is_sign = |c: char| "=!<>/&|".contains(c);
        let (subject, rest) = match rest.strip_prefix('(') {
            Some(inner) => inner.split_once(')').ok_or("its bracket is not closed")?,
            None if rest.starts_with(is_sign) => ("", rest),
            None => first_word(rest),
        };
        let value = rest.trim_start().trim_start_matches(is_sign);
        let (sign, value) = (rest[..rest.len() - value.len()].trim(), value.trim().trim_matches(['\'', '"']));
        let about = luau::string(subject.trim());
        let is_denied = sign.starts_with('!');
        if name == "rand" {
            // ROM's roll must be below the number, and the others' may equal it.
            let percent =
                integer(subject.trim()).clamp(0, 101) - i32::from(self.dialect == super::Dialect::Rom);
            Ok(format!("chance({})", percent.clamp(0, 100)))
        } else if let Some(name) = named(TRUTHS, &name) {
            Ok(format!("mobprog.check(\"{name}\", {about})"))
        } else if let Some(name) = named(MATCHES, &name) {
            if name == "race" {
                self.out.approximated("everyone's race is human");
            }
            let not = if is_denied { "not " } else { "" };
            Ok(format!("{not}mobprog.check(\"{name}\", {about}, {})", luau::string(value)))
        } else if let Some(name) = named(FIGURES, &name) {
            let sign = match sign {
                "==" | "<" | ">" | "<=" | ">=" => sign,
                "!=" => "~=",
                "&" | "|" => return Err("bits cannot be tested".into()),
                _ => {
                    self.out.idle(text, "its comparison is ill-formed");
                    return Ok("false".into());
                }
            };
            let about = if subject.is_empty() { String::new() } else { format!(", {about}") };
            Ok(format!("mobprog.figure(\"{name}\"{about}) {sign} {}", integer(value)))
        } else if named(NEVER, &name).is_some() {
            self.out.comment(&format!("Nobody here passes `{name}`."));
            self.out.approximated(&format!("nobody passes the check `{name}`"));
            Ok(is_denied.to_string())
        } else {
            Err(format!("the check `{name}` has no counterpart here"))
        }
    }
}
