//! One action done to many things, as in `drop all`: like things share a line, and onlookers get only a few.

use indexmap::IndexMap;
use magesoul_protocol::Text;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Roles, by};
use crate::rules::sight::Eye;

/// How many lines an onlooker gets before the rest are only counted.
const LINES_FOR_ONLOOKERS: usize = 10;

/// Actions of one actor that have not been shown yet. They are shown before any other output, or when the task ends.
#[derive(Clone)]
pub(crate) struct Gathered {
    actor: EntityId,
    room: EntityId,
    lit: bool,
    /// By the actor's own sentence, which is made at once because a thing put down in the dark can no longer be named.
    actions: IndexMap<String, Action>,
}

#[derive(Clone)]
struct Action {
    message: &'static str,
    roles: Roles<'static>,
    times: usize,
}

impl Action {
    fn end_line(&self, text: &mut Text) {
        if self.times > 1 {
            text.push(&format!(" ({})", self.times));
        }
        text.newline();
    }
}

impl World {
    /// As [`World::act`], for a plain sentence that one command may say of many things.
    pub(crate) fn act_with_others(&mut self, message: &'static str, roles: Roles<'static>) {
        let actor = roles.actor;
        let room = self.room_of(roles.actor);
        if self.gathered.as_ref().is_some_and(|gathered| gathered.actor != actor || gathered.room != room) {
            self.show_gathered();
        }
        let eye = self.eye(actor);
        let own = self.sentence(eye, self.content.language.template(message), &roles).as_str().to_owned();
        let gathered = self.gathered.get_or_insert_with(|| {
            Box::new(Gathered { actor, room, lit: eye.lit, actions: IndexMap::new() })
        });
        let action = gathered.actions.entry(own).or_insert(Action { message, roles, times: 0 });
        action.times += 1;
    }

    pub(crate) fn show_gathered(&mut self) {
        if self.gathered.is_none() {
            return;
        }
        let Some(gathered) = self.gathered.take() else { return };
        let Gathered { actor, room, lit, actions } = *gathered;
        let mut own = Text::new();
        for (sentence, action) in &actions {
            action.end_line(own.push(sentence));
        }
        self.tell(actor, own);

        let others: Vec<_> = self.players_in(room).filter(|&viewer| viewer != actor).collect();
        if others.is_empty() {
            return;
        }
        let language = self.content.language.clone();
        let lines: Vec<_> =
            actions.values().map(|action| (action, language.template(action.message))).collect();
        for viewer in others {
            let eye = Eye { viewer, lit };
            let is_receiver = actions[0].roles.target == Some(viewer);
            let (shown, rest) =
                lines.split_at(if is_receiver { lines.len() } else { LINES_FOR_ONLOOKERS.min(lines.len()) });
            let mut text = Text::new();
            for (action, template) in shown {
                self.write_sentence(&mut text, eye, template, &action.roles);
                action.end_line(&mut text);
            }
            let more: usize = rest.iter().map(|(action, ..)| action.times).sum();
            if more > 0 {
                let summary = language.template("items.and_more");
                self.write_sentence(&mut text, eye, summary, &by(actor).with("count", more));
            }
            self.tell(viewer, text);
        }
    }
}
