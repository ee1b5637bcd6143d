//! One template gives the actor, the target and onlookers each their own sentence.
//!
//! `{actor}` reads "you", "Ada", "the rat" or "someone"; `{Actor}` has a capital; `{actor's}` is
//! possessive; `{a item}` is indefinite; `{nod|nods}` agrees with the actor and `{target:is|are}` with
//! the target. Rust names its templates by `&'static str`, so what a player typed can only ever be a value.

use std::borrow::Cow;

use magesoul_content::language::Value;

pub(crate) use magesoul_content::values::capitalised;
use magesoul_protocol::{Style, Template, Text};
use magesoul_state::EntityId;

use crate::rules::sight::Eye;
use crate::world::World;

/// Why something was not done, as a sentence for whoever tried.
#[derive(Debug)]
pub(crate) struct Refusal(pub Value);

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

impl<T: Into<Value>> From<T> for Refusal {
    fn from(reason: T) -> Refusal {
        Refusal(reason.into())
    }
}

/// Returns a message as a [`Refusal`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::rules::message::Refusal(magesoul_content::message!($($message)*)))
    };
}
pub(crate) use refuse;

/// Who and what take part in an event.
#[derive(Clone)]
pub(crate) struct Roles<'a> {
    pub actor: EntityId,
    pub target: Option<EntityId>,
    pub item: Option<EntityId>,
    pub values: Vec<(&'a str, Value)>,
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

    pub fn with(mut self, name: &'a str, value: impl Into<Value>) -> Self {
        self.values.push((name, value.into()));
        self
    }

    fn players(&self) -> impl Iterator<Item = (&'static str, EntityId)> {
        let all = [("actor", Some(self.actor)), ("target", self.target), ("item", self.item)];
        all.into_iter().filter_map(|(role, id)| Some((role, id?)))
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

impl World {
    /// As plain text in the server's language.
    pub(crate) fn words(&self, value: impl Into<Value>) -> String {
        self.content.language.string(value)
    }

    pub(crate) fn text(&self, value: impl Into<Value>) -> Text {
        self.content.language.text(value)
    }

    /// Shows everyone in the actor's room their own sentence.
    pub(crate) fn act(&mut self, message: &'static str, roles: Roles) {
        self.act_for(Audience::Room, message, roles);
    }

    pub(crate) fn act_for(&mut self, audience: Audience, message: &'static str, roles: Roles) {
        let onlookers = self.contents(self.room_of(roles.actor)).players();
        let is_heard = match audience {
            Audience::One(_) => true,
            Audience::Room => !onlookers.is_empty(),
            Audience::Others | Audience::Watchers => onlookers.iter().any(|&other| other != roles.actor),
        };
        if is_heard {
            let language = self.content.language.clone();
            self.show(audience, language.template(message), &roles);
        }
    }

    pub(crate) fn show(&mut self, audience: Audience, template: &Template, roles: &Roles) {
        let (viewers, lit): (Vec<_>, _) = match audience {
            Audience::One(viewer) => (vec![viewer], self.is_lit(viewer)),
            _ => (self.players_in(self.room_of(roles.actor)).collect(), self.is_lit(roles.actor)),
        };
        // Those who take no part and see everyone all read the same, so a crowd costs one sentence.
        let is_plain_to_all =
            viewers.len() > 2 && lit && roles.players().all(|(_, id)| !self.may_be_unseen(id));
        let mut common = None;
        for viewer in viewers {
            let eye = Eye { viewer, lit };
            let is_left_out = match audience {
                Audience::Others => viewer == roles.actor,
                Audience::Watchers => {
                    viewer == roles.actor || !(is_plain_to_all || self.sees(eye, roles.actor))
                }
                Audience::Room | Audience::One(_) => !self.is_player(viewer),
            };
            if is_left_out || (roles.speech && self.ignores(viewer, roles.actor)) {
                continue;
            }
            let is_onlooker = is_plain_to_all && roles.players().all(|(_, id)| id != viewer);
            let mut own = None;
            let (line, talker) = if is_onlooker { &mut common } else { &mut own }.get_or_insert_with(|| {
                let talker = roles.speech.then(|| self.words(self.seen_name(eye, roles.actor)));
                (self.sentence(eye, template, roles), talker)
            });
            match talker {
                Some(talker) => self.tell_speech(viewer, "say", talker, line),
                None => self.tell_text(viewer, &*line),
            }
        }
    }

    pub(crate) fn sentence(&self, eye: Eye, template: &Template, roles: &Roles) -> Text {
        let mut text = Text::with_capacity(96);
        self.write_sentence(&mut text, eye, template, roles);
        text
    }

    pub(crate) fn write_sentence(&self, out: &mut Text, eye: Eye, template: &Template, roles: &Roles) {
        self.content.language.fill(out, roles.style, template, |subject| {
            let given = || roles.values.iter();
            let exact = given().find(|(name, _)| *name == subject);
            if let Some((_, value)) =
                exact.or_else(|| given().find(|(name, _)| name.eq_ignore_ascii_case(subject)))
            {
                return Some(Cow::Borrowed(value));
            }
            if subject.eq_ignore_ascii_case("name") {
                return Some(Cow::Owned(self.seen_name(eye, roles.actor)));
            }
            let (_, id) = roles.players().find(|(role, _)| role.eq_ignore_ascii_case(subject))?;
            Some(Cow::Owned(if id == eye.viewer { Value::You } else { self.seen_name(eye, id) }))
        });
    }
}
