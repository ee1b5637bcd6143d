//! The hooks that may stop someone from parting with an item. Every command that drops, puts, gives, sells or eats
//! one comes this way, so that no synonym, bag or swap gets round a refusal.

use magesoul_state::{EntityId, Use};

use crate::World;
use crate::rules::message::{Outcome, refuse};
use crate::script::{Event, Hook};

impl World {
    /// As [`World::consult_about`], but it also fails if a handler has moved the item or whoever handles it.
    pub(crate) fn may_handle(
        &mut self,
        actor: EntityId,
        item: EntityId,
        hook: Hook,
        target: Option<EntityId>,
    ) -> Outcome {
        let before = (self.parent(item), self.parent(actor));
        self.consult_about(item, actor, hook, target)?;
        let is_as_it_was = self.exists(item)
            && (self.parent(item), self.parent(actor)) == before
            && target.is_none_or(|target| self.together(actor, target));
        if is_as_it_was { Ok(()) } else { Err("".into()) }
    }

    pub(crate) fn may_stop_using(&mut self, actor: EntityId, item: EntityId) -> Outcome {
        if self.items[item].used == Use::Carried {
            Ok(())
        } else {
            self.may_handle(actor, item, Hook::BeforeRemove, None)
        }
    }

    /// Asks about the item, and about all that is in it.
    pub(crate) fn may_let_go(
        &mut self,
        actor: EntityId,
        item: EntityId,
        hook: Hook,
        target: Option<EntityId>,
    ) -> Outcome {
        self.may_stop_using(actor, item)?;
        if self.is_heard(hook) {
            for inner in self.subtree(item) {
                self.may_handle(actor, inner, hook, target)?;
            }
        }
        if let Some(receiver) = target.filter(|_| self.is_heard(Hook::BeforeReceive)) {
            self.consult(
                receiver,
                Hook::BeforeReceive,
                &Event::default().thing("who", actor).thing("item", item),
            )?;
        }
        let is_still_held =
            self.parent(item) == Some(actor) && target.is_none_or(|it| self.together(actor, it));
        if is_still_held { Ok(()) } else { Err("".into()) }
    }

    /// All that giving or putting would ask, for a script that moves the item itself.
    pub(crate) fn may_hand_over(&mut self, actor: EntityId, item: EntityId, holder: EntityId) -> Outcome {
        if self.parent(item) != Some(actor) {
            refuse!("items.not_in_hand", item = self.named_for(actor, item));
        }
        self.may_part_with(actor, item)?;
        self.may_pass_to(actor, item, holder)?;
        self.has_room_for(actor, holder, item)?;
        if self.livings.contains_key(holder) && self.together(actor, holder) {
            self.may_let_go(actor, item, Hook::BeforeGive, Some(holder))
        } else {
            self.may_let_go(actor, item, Hook::BeforeDrop, None)
        }
    }

    /// Tells a container or someone living of what has been put into its hands.
    pub(crate) fn tell_receiver(&mut self, actor: EntityId, item: EntityId, receiver: EntityId) {
        if self.is_heard(Hook::Receive) {
            self.notify(receiver, Hook::Receive, &Event::default().thing("who", actor).thing("item", item));
        }
    }
}
