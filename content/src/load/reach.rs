//! All that a player could come upon, starting from where characters begin.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::schema::{Door, Item, Monster, Quest, Reaction, Room};
use crate::{Catalog, Content, Id, PackId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Find {
    Room(Id<Room>),
    Item(Id<Item>),
    Monster(Id<Monster>),
    Quest(Id<Quest>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lock {
    Door(Id<Door>),
    Lid(Id<Item>),
}

pub(super) struct Reach<'a> {
    content: &'a Content,
    /// Rooms apart, because there may be very many.
    rooms: Vec<bool>,
    others: HashSet<Find>,
    pub room_count: usize,
    /// Those of everything found.
    pub reactions: Vec<&'a Reaction>,
    /// What scripts name, and so may do anything with.
    pub scripted: HashSet<Find>,
    opened_by_reactions: HashSet<Id<Door>>,
    /// What lies behind locks, by the key that has not been found.
    pub behind: BTreeMap<Id<Item>, Vec<(Lock, Find)>>,
    open: Vec<Find>,
}

fn of_monster(monster: &Monster) -> impl Iterator<Item = &Reaction> {
    let plain = [&monster.topics, &monster.actions, &monster.on_enter, &monster.on_give, &monster.on_death];
    plain.into_iter().flatten().chain(monster.attack_lists().flat_map(|(_, attacks)| attacks))
}

fn named<'a, T>(
    content: &'a Content,
    catalog: &'a Catalog<T>,
    pack: PackId,
    word: &'a str,
) -> impl Iterator<Item = Id<T>> {
    catalog.names.meanings(&content.packs, pack, word).map(Id::new)
}

/// Every word in quotes in a script or its tuning that is some id.
fn named_by_scripts(content: &Content) -> HashSet<Find> {
    let sources = content
        .packs
        .iter()
        .enumerate()
        .flat_map(|(id, pack)| pack.modules.values().map(move |source| (id, source.to_string())));
    let tunes = content
        .scripts
        .iter()
        .map(|script| (script.pack, serde_json::Value::from(script.tune.clone()).to_string()));
    let mut finds = HashSet::default();
    for (pack, text) in sources.chain(tunes) {
        let is_an_id = |word: &&str| word.split(':').all(crate::is_identifier);
        for word in text.split(['"', '\'', '/']).filter(is_an_id).collect::<HashSet<_>>() {
            finds.extend(named(content, &content.rooms, pack, word).map(Find::Room));
            finds.extend(named(content, &content.items, pack, word).map(Find::Item));
            finds.extend(named(content, &content.monsters, pack, word).map(Find::Monster));
            finds.extend(named(content, &content.quests, pack, word).map(Find::Quest));
        }
    }
    finds
}

impl<'a> Reach<'a> {
    pub fn from_the_start(content: &'a Content) -> Reach<'a> {
        let reactions = content.reaction_lists().flat_map(|list| list.reactions);
        let start = &content.start;
        let scripted = named_by_scripts(content);
        let isolated = content.rooms.iter().filter(|(_, room)| room.isolated).map(|(id, _)| id);
        let souls = content.guilds.iter().filter_map(|(_, guild)| guild.soul);
        let tokens = content.effects.iter().filter_map(|(_, effect)| effect.token);
        let firsts =
            ([start.room, start.home, start.revival_room()].into_iter().chain(isolated).map(Find::Room))
                .chain(
                    start
                        .items
                        .iter()
                        .copied()
                        .chain(souls)
                        .chain(tokens)
                        .chain(content.skills.iter().flat_map(|(_, skill)| skill.items.iter().copied()))
                        .map(Find::Item),
                )
                .chain(start.quest.map(Find::Quest))
                .chain(scripted.iter().copied())
                .collect::<Vec<_>>();
        let mut reach = Reach {
            content,
            rooms: vec![false; content.rooms.count()],
            others: HashSet::default(),
            room_count: 0,
            reactions: Vec::new(),
            scripted,
            opened_by_reactions: reactions.filter_map(|reaction| reaction.open).collect(),
            behind: BTreeMap::new(),
            open: Vec::new(),
        };
        // These belong to no place.
        let is_everywhere =
            |list: &crate::ReactionList| !["rooms", "items", "monsters"].contains(&list.section);
        for reaction in content.reaction_lists().filter(is_everywhere).flat_map(|list| list.reactions) {
            reach.follow(reaction);
        }
        reach.explore(firsts);
        reach
    }

    pub fn has(&self, find: Find) -> bool {
        match find {
            Find::Room(room) => self.rooms[room.index()],
            other => self.others.contains(&other),
        }
    }

    pub fn explore(&mut self, from: impl IntoIterator<Item = Find>) {
        self.open.extend(from);
        while let Some(find) = self.open.pop() {
            match find {
                Find::Room(room) if !std::mem::replace(&mut self.rooms[room.index()], true) => {
                    self.search_room(room)
                }
                Find::Room(_) => {}
                _ if !self.others.insert(find) => {}
                Find::Item(item) => self.search_item(item),
                Find::Monster(id) => {
                    let monster = &self.content.monsters[id];
                    self.follow_hooks(self.content.monsters.behaviour(id));
                    self.open.extend(
                        monster.phases.iter().flat_map(|phase| &phase.spawn).copied().map(Find::Monster),
                    );
                    self.open
                        .extend(monster.items.iter().chain(monster.loot.keys()).copied().map(Find::Item));
                    of_monster(monster).for_each(|reaction| self.follow(reaction));
                }
                Find::Quest(quest) => {
                    let quest = &self.content.quests[quest];
                    let rewards = quest.steps.iter().map(|step| &step.reward).chain([&quest.reward]);
                    self.open.extend(rewards.flat_map(|reward| &reward.items).copied().map(Find::Item));
                }
            }
        }
    }

    fn pass(&mut self, lock: Option<(Lock, Id<Item>)>, beyond: Find) {
        match lock.filter(|&(_, key)| !self.has(Find::Item(key))) {
            Some((lock, key)) => self.behind.entry(key).or_default().push((lock, beyond)),
            None => self.open.push(beyond),
        }
    }

    fn search_room(&mut self, id: Id<Room>) {
        let content = self.content;
        let room = &self.content.rooms[id];
        self.room_count += 1;
        for exit in room.exits.values() {
            // A lock with no key is there for magic or a script.
            let locked = exit
                .door
                .filter(|&door| content.doors[door].locked && !self.opened_by_reactions.contains(&door));
            self.pass(
                locked.and_then(|door| Some((Lock::Door(door), content.doors[door].key?))),
                Find::Room(exit.to),
            );
        }
        self.open.extend(
            room.items.iter().chain(room.shop.iter().flat_map(|shop| &shop.sells)).copied().map(Find::Item),
        );
        self.open.extend(room.monsters.iter().copied().map(Find::Monster));
        room.actions.iter().chain(&room.on_enter).for_each(|reaction| self.follow(reaction));
        self.follow_hooks(content.rooms.behaviour(id));
    }

    fn search_item(&mut self, id: Id<Item>) {
        let item = &self.content.items[id];
        self.open.extend(self.behind.remove(&id).into_iter().flatten().map(|(_, beyond)| beyond));
        if let Some(container) = &item.container {
            let lock = container.key.filter(|_| container.locked).map(|key| (Lock::Lid(id), key));
            container.items.iter().chain([&id]).for_each(|&inner| self.pass(lock, Find::Item(inner)));
        }
        item.actions.iter().for_each(|reaction| self.follow(reaction));
        self.follow_hooks(self.content.items.behaviour(id));
    }

    fn follow_hooks(&mut self, behaviour: crate::Behaviour) {
        for reaction in self.content.reactions_of(behaviour) {
            self.follow(reaction);
        }
    }

    fn follow(&mut self, reaction: &'a Reaction) {
        self.reactions.push(reaction);
        self.open.extend(reaction.give.iter().copied().map(Find::Item));
        self.open.extend(reaction.spawn.iter().copied().map(Find::Monster));
        self.open.extend(reaction.move_to.map(Find::Room).into_iter().chain(reaction.start.map(Find::Quest)));
    }
}
