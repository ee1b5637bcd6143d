//! Joining and leaving, and what membership grants and takes away.

use magesoul_content::language::Value;
use magesoul_content::schema::{Guild, Item, Spell, title_at};
use magesoul_content::{Id, message};
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Audience, Outcome, by, refuse};
use crate::script::{Event, Hook};

impl World {
    /// In the order joined. A monster has none.
    pub(crate) fn guild_ids(&self, id: EntityId) -> &[Id<Guild>] {
        self.players.get(id).map_or(&[], |player| &player.guilds)
    }

    pub(crate) fn guilds_of(&self, id: EntityId) -> impl Iterator<Item = &Guild> {
        self.guild_ids(id).iter().map(|&guild| &self.content.guilds[guild])
    }

    /// "mage", or "mage and priest".
    pub(crate) fn calling(&self, id: EntityId) -> String {
        self.words(Value::all(self.guilds_of(id).map(|guild| &guild.member)))
    }

    /// How many things a slot of one of their guilds holds.
    pub(crate) fn guild_slots(&self, id: EntityId, slot: &str) -> Option<u8> {
        self.guilds_of(id).filter_map(|guild| guild.slots.get(slot).copied()).max()
    }

    pub(crate) fn is_free_to_join(&self, player: EntityId, id: Id<Guild>) -> Outcome {
        let own = self.guild_ids(player);
        if own.contains(&id) {
            refuse!("guilds.member_already", guild = &self.content.guilds[id].name);
        }
        if own.len() >= self.content.rules.player.guilds.max(1).into() {
            let names: Vec<_> = self.guilds_of(player).map(|guild| &guild.name).collect();
            refuse!("guilds.member_already", guild = Value::all(names));
        }
        Ok(())
    }

    pub(crate) fn meets_terms(&self, player: EntityId, id: Id<Guild>) -> Outcome {
        let guild = &self.content.guilds[id];
        self.is_free_to_join(player, id)?;
        if guild.when.as_ref().is_some_and(|when| !self.holds(player, when)) {
            let refusal = guild.refusal.as_ref().map(|text| self.prose(self.eye(player), text).into());
            return Err(refusal.unwrap_or(message!("guilds.not_yet")).into());
        }
        for (&stat, &least) in &guild.needs {
            let name = self.content.label(self.content.stats.bare_name(stat));
            let own = self.stat(player, stat);
            if own < least.into() {
                refuse!("guilds.needs_stat", guild = &guild.name, name, least, own);
            }
        }
        let coins = self.livings[player].coins;
        if coins < guild.fee.into() {
            refuse!("guilds.fee", fee = self.content.money().counted(guild.fee.into()), coins);
        }
        Ok(())
    }

    pub(crate) fn enrol(&mut self, player: EntityId, id: Id<Guild>) {
        let most = usize::from(self.content.rules.player.guilds);
        let member = &mut self.state.players[player];
        member.guilds.push(id);
        // A guild whose pack has gone gives up its place only to one that needs it.
        member.kept_guilds.truncate(most.saturating_sub(member.guilds.len()));
        if let Some(soul) = self.content.guilds[id].soul {
            let soul = self.create_item(soul, player);
            if let Some(using) = self.natural_use(soul) {
                if let Some(rival) = self.rival_of(player, soul, using) {
                    _ = self.take_off(player, rival);
                }
                self.start_using(player, soul, using);
            }
        }
        self.refigure(player);
        self.notify_definition(self.content.guilds.behaviour(id), Hook::Join, &Event::of(player));
    }

    pub(crate) fn resign(&mut self, player: EntityId, id: Id<Guild>) {
        let content = self.content.clone();

        self.notify_definition(content.guilds.behaviour(id), Hook::Resign, &Event::of(player));
        self.dismiss_followers(player);
        let skills: Vec<_> =
            self.learnt_skills(player).filter(|(_, it)| it.guild == id).map(|(skill, _)| skill).collect();
        skills.into_iter().for_each(|skill| self.set_rank(player, skill, 0));
        let is_of_guild = |&item: &EntityId| {
            self.item_definition(item)
                .slot
                .as_ref()
                .is_some_and(|slot| content.guilds[id].slots.contains_key(slot))
        };
        self.equipment(player)
            .filter(is_of_guild)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|item| _ = self.take_off(player, item));
        self.state.players[player].guilds.retain(|&own| own != id);
        self.state.vitals[player].waiting_spell = None;
        let guild = &content.guilds[id];
        for soul in guild.soul.map(|soul| self.carried(player, soul)).unwrap_or_default() {
            self.destroy(soul);
        }
        if let Some(left) = &guild.left {
            self.show(Audience::Room, left, &by(player).style(Style::MAGIC));
        }
        self.refigure(player);
    }

    pub(crate) fn spells_of(&self, player: EntityId) -> impl Iterator<Item = (Id<Spell>, &Spell)> {
        self.content.spells.iter().filter(move |&(spell, _)| self.has_spell(player, spell))
    }

    pub(crate) fn has_spell(&self, player: EntityId, spell: Id<Spell>) -> bool {
        let definition = &self.content.spells[spell];
        match definition.guild {
            _ if definition.deed.is_some()
                || definition.needs.is_some_and(|skill| self.rank(player, skill) == 0) =>
            {
                false
            }
            Some(guild) => self.guild_ids(player).contains(&guild),
            None => self.guilds_of(player).all(|guild| !guild.loses.contains(&spell)),
        }
    }

    /// Why the guild's spells would fizzle for this member just now, if they would.
    pub(crate) fn may_cast_as_member(&mut self, player: EntityId, guild: Id<Guild>) -> Outcome {
        self.consult_scripts(self.content.guilds.behaviour(guild), Hook::BeforeCast, &Event::of(player))
    }

    /// Those of the player's guilds whose spells would fizzle, each with the reason.
    pub(crate) fn hindered_guilds(&mut self, player: EntityId) -> Vec<(Id<Guild>, Value)> {
        let guilds = self.guild_ids(player).to_vec().into_iter();
        guilds.filter_map(|guild| Some((guild, self.may_cast_as_member(player, guild).err()?.0))).collect()
    }

    /// What any of the player's guilds has against a kind of item.
    pub(crate) fn objection_to(&mut self, player: EntityId, kind: Id<Item>) -> Option<Value> {
        if !self.is_heard(Hook::Appraise) {
            return None;
        }
        let content = self.content.clone();
        let Item { ac, tags, .. } = &content.items[kind];
        let event = Event::of(player)
            .data("item", content.items.name(kind))
            .data("ac", *ac)
            .data("tags", tags.clone());
        let mut guilds = self.guild_ids(player).to_vec().into_iter();
        guilds.find_map(|guild| {
            Some(self.consult_scripts(content.guilds.behaviour(guild), Hook::Appraise, &event).err()?.0)
        })
    }

    /// The armour that the player carries and that does not suit them.
    pub(crate) fn unsuited_armour(&mut self, player: EntityId) -> Vec<EntityId> {
        let mut armour: Vec<_> =
            self.items_in(player).filter(|&it| self.item_definition(it).slot.is_some()).collect();
        armour.retain(|&item| self.objection_to(player, self.items[item].definition).is_some());
        armour
    }

    /// "the apprentice", or whatever the player has chosen.
    pub(crate) fn title(&self, player: EntityId) -> &str {
        let of_guild = self.guilds_of(player).find_map(|guild| title_at(&guild.titles, self.level(player)));
        let earned = of_guild.or_else(|| title_at(&self.content.rules.player.titles, self.level(player)));
        self.preferences[player].title.as_deref().or(earned).unwrap_or_default()
    }

    pub(crate) fn full_title(&self, player: EntityId) -> String {
        format!("{} {}", self.name(player), self.title(player)).trim_end().to_owned()
    }
}
