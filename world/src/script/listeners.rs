//! Whose handlers hear of something. A hook that no pack has set is looked for nowhere.

use magesoul_content::schema::HookSet;
use magesoul_content::{Behaviour, Content};
use magesoul_state::EntityId;

use super::hooks::Slot;
use super::{Hook, Scripts};
use crate::World;

/// The hooks that the loaded packs have set.
#[derive(Default)]
pub(crate) struct Listening {
    anywhere: HookSet,
    on_items: HookSet,
    daemons: Vec<Behaviour>,
}

impl Listening {
    pub fn of(content: &Content, scripts: &Scripts) -> Listening {
        let of_scripts = content.scripts.iter().zip(&scripts.handlers).flat_map(|(script, handlers)| {
            handlers.keys().filter_map(|slot| {
                if let Slot::Hook(hook) = slot { Some((script.section, *hook)) } else { None }
            })
        });
        let of_reactions = content
            .hook_reactions
            .iter()
            .flat_map(|own| own.lists.iter().map(|(hook, _)| (own.section, *hook)));
        let daemons = content.daemons.ids().map(|daemon| content.daemons.behaviour(daemon)).collect();
        let mut listening = Listening { daemons, ..Listening::default() };
        for (section, hook) in of_scripts.chain(of_reactions) {
            listening.anywhere.extend([hook]);
            listening.on_items.extend((section == "items").then_some(hook));
        }
        listening
    }
}

/// A behaviour, and the `self` of its handlers.
pub(super) type Listener = (Behaviour, EntityId);

impl World {
    /// Whether any pack has set this hook, and so whether its event is worth making.
    pub(crate) fn is_heard(&self, hook: Hook) -> bool {
        self.index.listening.anywhere.contains(hook)
    }

    /// The same of one room, for an event that is costly to make.
    pub(crate) fn is_heard_in(&self, room: EntityId, actor: EntityId, hook: Hook) -> bool {
        !self.listeners_in(room, actor, hook).is_empty()
    }

    pub(crate) fn has_hook(&self, behaviour: Behaviour, hook: Hook) -> bool {
        !behaviour.is_empty()
            && (self.handles(behaviour, &Slot::Hook(hook))
                || !self.content.reactions_to(behaviour, hook).is_empty())
    }

    pub(super) fn handles(&self, behaviour: Behaviour, slot: &Slot) -> bool {
        behaviour.scripts().any(|script| self.scripts.handlers[script].contains_key(slot))
    }

    pub(crate) fn has_script_for(&self, behaviour: Behaviour, hook: Hook) -> bool {
        self.handles(behaviour, &Slot::Hook(hook))
    }

    /// That of its own definition. A player has none.
    pub(crate) fn own_behaviour(&self, id: EntityId) -> Behaviour {
        let content = &self.content;
        if let Some(item) = self.items.get(id) {
            content.items.behaviour(item.definition)
        } else if let Some(monster) = self.monsters.get(id) {
            content.monsters.behaviour(monster.definition)
        } else if self.rooms.contains_key(id) {
            content.rooms.behaviour(self.room_definition_id(id))
        } else {
            Behaviour::default()
        }
    }

    pub(crate) fn daemons(&self) -> &[Behaviour] {
        &self.index.listening.daemons
    }

    /// All that speak for `id`: its definition's, its effects', its guild's, and for a player the daemons.
    pub(super) fn behaviours_of(&self, id: EntityId) -> impl Iterator<Item = Behaviour> {
        let effects = self.livings.get(id).into_iter().flat_map(|living| &living.effects);
        let player = self.players.get(id);
        let guilds = self.guild_ids(id).iter().map(|&guild| self.content.guilds.behaviour(guild));
        std::iter::once(self.own_behaviour(id))
            .chain(effects.map(|effect| self.content.effects.behaviour(effect.definition)))
            .chain(guilds)
            .chain(player.into_iter().flat_map(|_| self.daemons()).copied())
    }

    fn listeners(&self, owners: impl Iterator<Item = EntityId>, hook: Hook) -> Vec<Listener> {
        if !self.is_heard(hook) {
            return Vec::new();
        }
        let all = owners.flat_map(|owner| self.behaviours_of(owner).map(move |behaviour| (behaviour, owner)));
        all.filter(|&(behaviour, _)| self.has_hook(behaviour, hook)).collect()
    }

    /// One thing, and in a fight what it has in use.
    pub(super) fn listeners_of(&self, id: EntityId, hook: Hook) -> Vec<Listener> {
        let has_gear = hook.is_of_fight() && self.index.listening.on_items.contains(hook);
        let gear = has_gear.then(|| self.equipment(id)).into_iter().flatten();
        self.listeners(std::iter::once(id).chain(gear), hook)
    }

    /// A room, the monsters and items in it, and then a player who is the actor.
    pub(super) fn listeners_in(&self, room: EntityId, actor: EntityId, hook: Hook) -> Vec<Listener> {
        let contents = self.contents(room);
        let has_items = self.index.listening.on_items.contains(hook);
        let present = if has_items { contents.all_but_players() } else { contents.monsters() };
        let others = present.iter().copied().filter(|&other| other != actor);
        self.listeners(
            std::iter::once(room).chain(others).chain(self.is_player(actor).then_some(actor)),
            hook,
        )
    }

    /// A player's room, the monsters in it, and the items that they carry or that lie there.
    pub(super) fn listeners_near(&self, player: EntityId, hook: Hook) -> Vec<Listener> {
        let room = self.room_of(player);
        let near = std::iter::once(room).chain(self.monsters_in(room)).chain(self.items_at_hand(player));
        self.listeners(near, hook)
    }

    /// An item, the room and the monsters around whoever handles it, and then that one.
    pub(super) fn listeners_about(&self, item: EntityId, actor: EntityId, hook: Hook) -> Vec<Listener> {
        let room = self.room_of(actor);
        let watchers = self.monsters_in(room).filter(|&other| other != actor);
        self.listeners([item, room].into_iter().chain(watchers).chain([actor]), hook)
    }
}
