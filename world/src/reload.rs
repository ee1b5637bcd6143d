//! Putting newly loaded packs in place of the old, between two tasks.
//!
//! Every [`Id`] is an index into one load, so each that the world holds is carried over by name. What has lost its
//! definition is put away as a restart would find it: saved, and waiting for its pack to return.

use std::collections::BTreeSet;
use std::sync::Arc;

use magesoul_content::{Content, Id, Problem, schema};

use crate::World;
use crate::commands::Lexicon;
use crate::entity::{EntityId, Lock, Use};
use crate::places::Travel;
use crate::script::Scripts;
use crate::timers::Alarm;
use crate::world::Area;

impl World {
    /// Fails, changing nothing, if a script does not load. Scenes that wait are cancelled.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), Vec<Problem>> {
        let scripts = Scripts::load(&content, self.scripts.stopwatch())?;
        self.silence_scripts();
        self.everyone_online().into_iter().for_each(|player| self.shelve_volumes(player));
        self.put_away_what_is_undefined(&content);
        let players: Vec<_> =
            self.players.keys().map(|id| (id, self.saved_character(id), self.saved_explored(id))).collect();
        let bearers = self.monsters.keys().filter(|&id| !self.livings[id].effects.is_empty());
        let effects: Vec<_> = bearers.map(|id| (id, self.saved_effects(id))).collect();
        players
            .iter()
            .map(|it| it.0)
            .chain(effects.iter().map(|it| it.0))
            .for_each(|id| self.lift_effects(id));

        let old = std::mem::replace(&mut self.content, content);
        self.scripts = scripts;
        self.lexicon = Lexicon::of(&self.content, &self.scripts);
        self.carry_things_over(&old);
        let (mut unfurnished, removed) = self.carry_rooms_over(&old);
        players.into_iter().for_each(|(id, saved, explored)| self.restore_standing(id, saved, explored));
        effects.into_iter().for_each(|(id, saved)| _ = self.restore_effects(id, saved));
        self.recount_areas();

        unfurnished.extend(self.refit_monsters(&old));
        unfurnished.extend(self.refit_items(&old));
        removed.into_iter().for_each(|room| self.close_room(room));
        unfurnished.retain(|&room| self.exists(room));
        unfurnished.iter().for_each(|&room| self.clear_unlisted(room));
        self.furnish_rooms(unfurnished.into_iter().collect());
        self.take_back_what_is_defined();
        self.rename_boards();
        self.rename_realms();
        self.await_next_hour();
        self.review_visits();
        self.refresh_feeds();
        self.players.values_mut().for_each(|player| player.maxima = None);
        self.end_task();
        Ok(())
    }

    fn put_away_what_is_undefined(&mut self, new: &Content) {
        for id in self.monsters.keys().collect::<Vec<_>>() {
            if new.monsters.successor(&self.content.monsters, self.monsters[id].definition).is_none() {
                self.clear_away(id);
            }
        }
        for id in self.items.keys().collect::<Vec<_>>() {
            match new.items.successor(&self.content.items, self.items[id].definition) {
                None if self.exists(id) && self.items[id].placed => self.put_away(id),
                None => self.clear_away(id),
                Some(_) => {}
            }
        }
        self.sweep();
    }

    /// Destroys something that a room was stocked with. What players have put in it is left on the floor.
    pub(crate) fn clear_away(&mut self, id: EntityId) {
        let room = self.room_of(id);
        for inner in self.subtree(id).into_iter().skip(1) {
            let is_placed = |item| self.items.get(item).is_some_and(|item| item.placed);
            if is_placed(inner) && self.parent(inner).is_some_and(|holder| !is_placed(holder)) {
                self.put(inner, room);
            }
        }
        self.destroy(id);
    }

    fn lift_effects(&mut self, id: EntityId) {
        for effect in std::mem::take(&mut self.livings[id].effects) {
            self.timers.cancel(id, Alarm::EffectEnds(effect.definition));
            self.timers.cancel(id, Alarm::EffectTicks(effect.definition));
        }
    }

    fn carry_things_over(&mut self, old: &Content) {
        let new = &self.content;
        for item in self.items.values_mut() {
            item.definition =
                new.items.successor(&old.items, item.definition).unwrap_or(new.rules.blanks.coins);
        }
        for monster in self.monsters.values_mut() {
            monster.definition =
                new.monsters.successor(&old.monsters, monster.definition).unwrap_or(new.rules.blanks.monster);
        }
        for living in self.livings.values_mut() {
            living.stats.resize(new.stats.count(), 1);
            living.cooldowns.retain_mut(|(spell, _)| {
                new.spells.successor(&old.spells, *spell).map(|it| *spell = it).is_some()
            });
            living.waiting_spell = living.waiting_spell.take().and_then(|mut cast| {
                cast.spell = new.spells.successor(&old.spells, cast.spell)?;
                Some(cast)
            });
        }
        let state = |(id, door): (Id<schema::Door>, &schema::Door)| match old.doors.get(new.doors.name(id)) {
            Some(before) if !new.doors.has_changed(&old.doors, id) => self.doors[before.index()],
            _ => Lock::new(door.closed, door.locked),
        };
        self.doors = new.doors.iter().map(state).collect();
    }

    /// Returns the rooms that need stocking, and those that have lost their definition.
    fn carry_rooms_over(&mut self, old: &Content) -> (BTreeSet<EntityId>, Vec<EntityId>) {
        let new = self.content.clone();
        let (mut instances, mut unfurnished, mut removed) =
            (vec![None; new.rooms.count()], BTreeSet::new(), Vec::new());
        self.made_rooms.clear();
        for id in self.rooms.keys().collect::<Vec<_>>() {
            let room = &mut self.rooms[id];
            let old_key = room.key.take().unwrap_or_else(|| old.rooms.name(room.definition).to_owned());
            let (key, successor) = (
                crate::places::current_room_key(&new, &old_key),
                new.rooms.successor(&old.rooms, room.definition),
            );
            // A room that is merged into one that was there already gives way to it.
            let is_merged = key != old_key
                && old
                    .rooms
                    .get(key.split('#').next().unwrap_or(&key))
                    .is_some_and(|other| other != room.definition);
            let is_taken = |definition: &Id<schema::Room>| {
                if key.contains('#') {
                    self.made_rooms.contains_key(&key)
                } else {
                    instances[definition.index()].is_some()
                }
            };
            let Some(definition) = successor.filter(|it| !is_merged && !is_taken(it)) else {
                (room.definition, room.key) = (new.rules.blanks.room, Some(old_key));
                removed.push(id);
                continue;
            };
            room.definition = definition;
            if key.contains('#') {
                room.key = Some(key.clone());
                self.made_rooms.insert(key, id);
            } else {
                instances[definition.index()] = Some(id);
            }
            self.move_room_record(&old_key, id);
            unfurnished.extend(Some(id).filter(|_| new.rooms.has_changed(&old.rooms, definition)));
        }
        self.room_instances = (new.rooms.ids().zip(instances))
            .map(|(definition, instance)| {
                instance.unwrap_or_else(|| {
                    let made = self.create_room(definition, None);
                    unfurnished.insert(made);
                    made
                })
            })
            .collect();
        self.renumbered_rooms = crate::places::renumbered_rooms(&new);
        (unfurnished, removed)
    }

    fn recount_areas(&mut self) {
        self.areas = self.content.packs.iter().map(|_| Area::default()).collect();
        for player in self.everyone_online() {
            let area = self.area_of(player);
            self.areas[area].players += 1;
        }
        for id in self.monsters.keys().collect::<Vec<_>>() {
            let kind = self.monsters[id].definition;
            if self.content.monsters[kind].wanders.is_some() {
                self.areas[self.content.monsters.pack(kind)].wanderers.insert(id);
                self.plan_wander(id);
            } else {
                self.timers.cancel(id, Alarm::Wander);
            }
        }
    }

    /// A changed monster is made anew, unless someone has hurt or fights it. Returns the rooms that lost one.
    fn refit_monsters(&mut self, old: &Content) -> Vec<EntityId> {
        let (other_rules, mut homes) = (self.content.has_other_rules(old), Vec::new());
        for id in self.monsters.keys().collect::<Vec<_>>() {
            let (kind, home) = (self.monsters[id].definition, self.monsters[id].home);
            let (changed, health) =
                (self.content.monsters.has_changed(&old.monsters, kind), self.health(id).min(100));
            if changed && home.is_some() && health == 100 && !self.is_fighting(id) {
                self.clear_away(id);
                homes.extend(home);
            } else if (changed || other_rules) && self.service(id).is_none() {
                let level = if changed { self.content.monsters[kind].level.into() } else { self.level(id) };
                self.set_monster_level(id, level);
                self.livings[id].hp = self.max_hp(id) * health / 100;
            }
            self.heal(id, 0, 0);
        }
        homes
    }

    /// Makes each changed item's state one that its definition allows. Returns the rooms that need a new one.
    fn refit_items(&mut self, old: &Content) -> Vec<EntityId> {
        let mut rooms = Vec::new();
        let changed =
            self.items.iter().filter(|(_, item)| self.content.items.has_changed(&old.items, item.definition));
        for id in changed.map(|(id, _)| id).collect::<Vec<_>>() {
            let Some(holder) = self.parent(id).filter(|_| self.exists(id)) else { continue };
            let is_stock = self.rooms.contains_key(holder)
                && self.room_definition(holder).items.contains(&self.items[id].definition);
            if is_stock && !self.items[id].placed {
                self.clear_away(id);
                rooms.push(holder);
                continue;
            }
            let definition = self.item_definition(id);
            let (is_container, has_lid) = (
                definition.container.is_some(),
                definition.container.as_ref().is_some_and(|it| it.has_lid()),
            );
            let is_usable = if self.items[id].used == Use::Worn {
                definition.slot.is_some()
            } else {
                self.weapon_class(id).is_some()
            };
            let item = &mut self.items[id];
            (item.used, item.lock) = (
                if is_usable { item.used } else { Use::Carried },
                if has_lid { item.lock } else { Lock::Open },
            );
            for inner in self.items_in(id).filter(|_| !is_container).collect::<Vec<_>>() {
                self.put(inner, if self.items[inner].coins > 0 { self.room_of(holder) } else { holder });
            }
        }
        rooms
    }

    /// Players and their corpses go home. What they left there stays saved under the room's name.
    fn close_room(&mut self, room: EntityId) {
        let home = self.room(self.content.start.home);
        let residents = self.rooms[room].residents.iter().flatten().copied().filter(|&it| self.exists(it));
        for id in self.entities[room].contents.all().iter().copied().chain(residents).collect::<Vec<_>>() {
            if self.is_player(id) {
                self.tell(
                    id,
                    "The place where you stood has been unmade, and you are set down somewhere safe.",
                );
                _ = self.travel(id, home, Travel::Placed);
                self.leave_fights(id);
            } else if self.monsters.contains_key(id) {
                self.clear_away(id);
            } else if self.player_corpses.contains(&id) {
                self.put(id, home);
            }
        }
        self.put_away_room(room);
    }

    fn take_back_what_is_defined(&mut self) {
        let holders = self.rooms.iter().filter(|(id, room)| !room.kept.is_empty() && self.exists(*id));
        for room in holders.map(|(id, _)| id).collect::<Vec<_>>() {
            let kept = std::mem::take(&mut self.rooms[room].kept);
            self.rooms[room].kept = self.restore_items(room, kept);
        }
        for player in self.everyone_online() {
            let kept = std::mem::take(&mut self.players[player].kept.items);
            self.players[player].kept.items = self.restore_items(player, kept);
            self.refigure(player);
        }
    }
}
