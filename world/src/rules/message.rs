//! One template gives the actor, the target and onlookers each their own sentence.
//!
//! `{actor}` reads "you", "Ada", "the rat" or "someone"; `{Actor}` has a capital; `{actor's}` is
//! possessive; `{a item}` is indefinite; `{nod|nods}` agrees with the actor and `{target:is|are}` with
//! the target. Rust's templates are `&'static str`, so what a player typed can only ever be a value.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use magesoul_protocol::{Style, Template, Text};

use crate::World;
use crate::rules::sight::Eye;
use magesoul_state::EntityId;

/// Why something was not done, as a sentence for whoever tried. It is plain text.
#[derive(Debug)]
pub(crate) struct Refusal(pub String);

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

impl<T: Into<String>> From<T> for Refusal {
    fn from(reason: T) -> Refusal {
        Refusal(reason.into())
    }
}

/// Returns a [`Refusal`], formatted and given its capital.
macro_rules! refuse {
    ($($format:tt)*) => {
        return Err($crate::rules::message::Refusal($crate::rules::message::capitalised(&format!($($format)*))))
    };
}
pub(crate) use refuse;

/// Who and what take part in an event.
#[derive(Clone)]
pub(crate) struct Roles<'a> {
    pub actor: EntityId,
    pub target: Option<EntityId>,
    pub item: Option<EntityId>,
    pub values: Vec<(&'a str, &'a str)>,
    pub style: Style,
    /// Words of the actor's own, which those who ignore the actor do not get.
    pub speech: bool,
}

pub(crate) fn by<'a>(actor: EntityId) -> Roles<'a> {
    Roles { actor, target: None, item: None, values: Vec::new(), style: Style::PLAIN, speech: false }
}

impl<'a> Roles<'a> {
    pub fn target(self, target: EntityId) -> Self {
        Roles { target: Some(target), ..self }
    }

    pub fn item(self, item: EntityId) -> Self {
        Roles { item: Some(item), ..self }
    }

    pub fn style(self, style: Style) -> Self {
        Roles { style, ..self }
    }

    pub fn speech(self) -> Self {
        Roles { speech: true, ..self }
    }

    pub fn with(mut self, name: &'a str, value: &'a str) -> Self {
        self.values.push((name, value));
        self
    }

    fn player_of(&self, role: &str) -> Option<EntityId> {
        [("actor", Some(self.actor)), ("target", self.target), ("item", self.item)]
            .into_iter()
            .find_map(|(name, id)| id.filter(|_| name.eq_ignore_ascii_case(role)))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Room,
    /// The room without the actor.
    Others,
    /// Those others who can see the actor, for what makes no sound.
    Watchers,
    One(EntityId),
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut made = String::with_capacity(text.len());
    made.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    made + letters.as_str()
}

/// "a, b and c".
pub(crate) fn listed<T: AsRef<str>>(words: &[T]) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// "1 coin", "2 coins".
pub(crate) fn counted(count: i64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Each is parsed once.
pub(crate) fn template(source: &'static str) -> Rc<Template> {
    thread_local! {
        static PARSED: RefCell<HashMap<&'static str, Rc<Template>>> = RefCell::default();
    }
    let parse = || {
        let parsed = Template::parse(source);
        debug_assert!(parsed.is_ok(), "bad template: {source}");
        Rc::new(parsed.unwrap_or_else(|_| Template::literal(source)))
    };
    PARSED.with_borrow_mut(|parsed| parsed.entry(source).or_insert_with(parse).clone())
}

impl World {
    /// Shows everyone in the actor's room their own sentence.
    pub(crate) fn act(&mut self, source: &'static str, roles: Roles) {
        self.act_for(Audience::Room, source, roles);
    }

    pub(crate) fn act_for(&mut self, audience: Audience, source: &'static str, roles: Roles) {
        let onlookers = self.contents(self.room_of(roles.actor)).players();
        let is_heard = match audience {
            Audience::One(_) => true,
            Audience::Room => !onlookers.is_empty(),
            Audience::Others | Audience::Watchers => onlookers.iter().any(|&other| other != roles.actor),
        };
        if is_heard {
            self.show(audience, &template(source), &roles);
        }
    }

    pub(crate) fn show(&mut self, audience: Audience, template: &Template, roles: &Roles) {
        let (viewers, lit): (Vec<_>, _) = match audience {
            Audience::One(viewer) => (vec![viewer], self.is_lit(viewer)),
            _ => (self.players_in(self.room_of(roles.actor)).collect(), self.is_lit(roles.actor)),
        };
        for viewer in viewers {
            let eye = Eye { viewer, lit };
            let left_out = match audience {
                Audience::Others => viewer == roles.actor,
                Audience::Watchers => viewer == roles.actor || !self.sees(eye, roles.actor),
                Audience::Room | Audience::One(_) => !self.is_player(viewer),
            };
            match roles.speech {
                _ if left_out => {}
                true if self.ignores(viewer, roles.actor) => {}
                true => self.tell_speech(
                    viewer,
                    "say",
                    &self.the_name(eye, roles.actor),
                    &self.sentence(eye, template, roles),
                ),
                false => self.tell(viewer, self.sentence(eye, template, roles)),
            }
        }
    }

    pub(crate) fn sentence(&self, eye: Eye, template: &Template, roles: &Roles) -> Text {
        let mut text = Text::with_capacity(96);
        self.write_sentence(&mut text, eye, template, roles);
        text
    }

    pub(crate) fn write_sentence(&self, out: &mut Text, eye: Eye, template: &Template, roles: &Roles) {
        template.write(out, roles.style, |out, style, field| {
            match roles.values.iter().find(|(name, _)| *name == field) {
                Some((_, value)) => out.push_styled(style, value),
                None => out.push_styled(
                    style,
                    &self.field(eye, field, roles).unwrap_or_else(|| format!("{{{field}}}")),
                ),
            };
        });
    }

    fn field(&self, eye: Eye, field: &str, roles: &Roles) -> Option<String> {
        if let Some((own, other)) = field.split_once('|') {
            let (role, own) = own.split_once(':').unwrap_or(("actor", own));
            return Some(if roles.player_of(role)? == eye.viewer { own } else { other }.to_owned());
        }
        let indefinite = field.strip_prefix("a ").or_else(|| field.strip_prefix("A "));
        let possessor = field.strip_suffix("'s");
        let name = if field.eq_ignore_ascii_case("name") {
            self.the_name(eye, roles.actor)
        } else {
            let subject = roles.player_of(indefinite.or(possessor).unwrap_or(field))?;
            match (subject == eye.viewer, possessor, indefinite) {
                (true, Some(_), _) => "your".into(),
                (true, None, _) => "you".into(),
                (false, Some(_), _) => format!("{}'s", self.the_name(eye, subject)),
                (false, None, Some(_)) => self.a_name(eye, subject),
                (false, None, None) => self.the_name(eye, subject),
            }
        };
        Some(if field.starts_with(char::is_uppercase) { capitalised(&name) } else { name })
    }
}
