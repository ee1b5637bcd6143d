//! The GMCP messages that describe a character and its place. Each is sent when its fingerprint changes,
//! so no command has to remember to send one.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;
use magesoul_content::language::Part;
use magesoul_content::{Id, message, schema};
use magesoul_protocol::{Gmcp, Module, Prompt, Text};
use magesoul_state::{Alarm, EntityId, Lock, Use};
use serde_json::{Value as Json, json};

use super::{SessionId, views};
use crate::World;
use crate::rules::message::capitalised;

/// More than this for one player between two frames is a script's flood, and is dropped.
const MAX_MESSAGES: usize = 256;
/// A menu's choices of these names belong on a client's compass.
const WAYS: [&str; 8] =
    ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

struct Feed {
    module: Module,
    name: &'static str,
    /// Hashes all that the body depends on, at far less cost than building it.
    fingerprint: fn(&World, EntityId, &mut FnvHasher),
    body: fn(&World, EntityId) -> Json,
}

const FEEDS: [Feed; 12] = [
    Feed {
        module: Module::Name,
        name: "Char.Name",
        fingerprint: |world, id, hasher| world.title(id).hash(hasher),
        body: |world, id| json!({ "name": world.name(id).as_str(), "fullname": world.full_title(id) }),
    },
    Feed {
        module: Module::Vitals,
        name: "Char.Vitals",
        fingerprint: |world, id, hasher| {
            world
                .realm_status(id)
                .map(|it| [it.hp, it.max_hp, it.sp, it.max_sp, it.xp, it.max_xp])
                .hash(hasher);
            world.realm_id(id).hash(hasher);
            for (pool, _) in world.content.shown_pools() {
                (world.points(id, pool), world.max_points(id, pool)).hash(hasher);
            }
            (world.level(id), world.players[id].xp).hash(hasher)
        },
        body: vitals,
    },
    Feed {
        module: Module::Status,
        name: "Char.Status",
        fingerprint: |world, id, hasher| {
            let living = &world.livings[id];
            let player = &world.players[id];
            let enemy =
                world.enemy_of(id).map(|foe| (foe, world.health(foe), world.sees(world.eye(id), foe)));
            world
                .realm_status(id)
                .map(|it| (it.level, it.gold, &it.class, &it.enemy, it.enemy_percent))
                .hash(hasher);
            world.realm_id(id).hash(hasher);
            (living.level, living.coins, player.bank, &player.guilds, player.ghost, enemy).hash(hasher)
        },
        body: status,
    },
    Feed {
        module: Module::Effects,
        name: "Char.Effects",
        fingerprint: |world, id, hasher| {
            for effect in shown_effects(world, id) {
                (effect, world.timers.due(id, Alarm::EffectEnds(effect))).hash(hasher);
            }
        },
        body: effects,
    },
    Feed {
        module: Module::Items,
        name: "Char.Items.List",
        fingerprint: |world, id, hasher| {
            world.realm_status(id).map(|status| &status.items).hash(hasher);
            for item in world.items_in(id) {
                (
                    item,
                    world.items[item].used as u8,
                    world.items[item].burning,
                    world.entities[item].name.as_ref().map(|it| it.as_str()),
                )
                    .hash(hasher);
            }
        },
        body: items,
    },
    Feed { module: Module::Room, name: "Room.Info", fingerprint: place, body: World::room_info },
    Feed { module: Module::Map, name: "Room.Map", fingerprint: place, body: World::map_info },
    Feed {
        module: Module::Words,
        name: "Client.Words",
        fingerprint: |world, id, hasher| {
            let rights = &world.clients[id].rights;
            (world.realm_id(id), world.menu(id)).hash(hasher);
            (world.guild_ids(id), rights.admin, rights.builder, rights.packs.len()).hash(hasher)
        },
        body: |world, id| {
            world.known_words(id).map(|word| world.content.vocabulary.shown_as_any(word)).collect()
        },
    },
    Feed {
        module: Module::Menu,
        name: "Client.Menu",
        fingerprint: |world, id, hasher| (world.realm_id(id), world.menu(id)).hash(hasher),
        body: menu,
    },
    Feed {
        module: Module::Followers,
        name: "Char.Followers",
        fingerprint: |world, id, hasher| {
            world.followers_of(id).for_each(|it| companion_state(world, id, it, hasher))
        },
        body: |world, id| world.followers_of(id).map(|it| companion(world, id, it)).collect(),
    },
    Feed {
        module: Module::Group,
        name: "Char.Group",
        fingerprint: |world, id, hasher| {
            world.players[id].group.hash(hasher);
            for member in others_in_group(world, id) {
                world.notices(id, member).hash(hasher);
                companion_state(world, id, member, hasher);
            }
        },
        body: group,
    },
    Feed {
        module: Module::Quests,
        name: "Char.Quests",
        fingerprint: |world, id, hasher| {
            for (at, done) in shown_steps(world, id) {
                (at.quest, at.step, done).hash(hasher);
            }
        },
        body: quests,
    },
];

/// What a session's client has been told, and what is waiting to be sent.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub(super) struct Feeds {
    /// A new program sends everything again.
    #[serde(skip)]
    sent: [u64; FEEDS.len()],
    pub waiting: Vec<Gmcp>,
    /// The last one sent.
    pub prompt: Option<Prompt>,
    /// It has had its first frame of messages.
    has_begun: bool,
}

fn place(world: &World, id: EntityId, hasher: &mut FnvHasher) {
    world.realm_status(id).map(|status| &status.place).hash(hasher);
    (world.room_of(id), world.is_lit(id), world.explored[id].len()).hash(hasher);
    world
        .known_exits(id, id)
        .for_each(|(_, exit)| (exit.to, world.exit_lock(exit) == Lock::Open).hash(hasher));
}

/// One bar on a client's screen.
struct Gauge<'a> {
    key: &'a str,
    name: String,
    points: i64,
    most: i64,
}

fn gauges(world: &World, id: EntityId) -> Vec<Gauge<'_>> {
    let content = &world.content;
    let Some(status) = world.realm_status(id) else {
        let gauge = |(pool, definition): (_, &schema::Pool)| Gauge {
            key: if pool == content.hp() { "hp" } else { content.pools.bare_name(pool) },
            name: capitalised(&definition.name),
            points: world.points(id, pool),
            most: world.max_points(id, pool),
        };
        return content.shown_pools().map(gauge).collect();
    };
    let names = world.realm(id).and_then(|realm| realm.gauges.clone());
    let [first, second] = names.map_or_else(
        || ["status.first_gauge", "status.second_gauge"].map(|id| world.words(message!(id))),
        Into::into,
    );
    vec![
        Gauge { key: "hp", name: first, points: status.hp.0, most: status.max_hp.0 },
        Gauge { key: "sp", name: second, points: status.sp.0, most: status.max_sp.0 },
    ]
}

/// The experience gained within the level, and all that the level takes. Nothing, in a game with no levels.
fn progress(world: &World, id: EntityId) -> Option<(i64, i64)> {
    if let Some(status) = world.realm_status(id) {
        return Some((status.xp.0, status.max_xp.0));
    }
    let floor = world.xp_for_level(world.level(id)).unwrap_or(0);
    let gap = world.xp_for_level(world.level(id) + 1).map_or(1, |next| next - floor);
    world.content.has_levels().then_some((world.players[id].xp - floor, gap))
}

/// Clients call spell points `mp` or `sp`, and draw a gauge only from a value and its most.
fn vitals(world: &World, id: EntityId) -> Json {
    let gauges = gauges(world, id);
    let mut body = json!({});
    for gauge in &gauges {
        for key in std::iter::once(gauge.key).chain((gauge.key == "sp").then_some("mp")) {
            body[key] = gauge.points.into();
            body[format!("max{key}")] = gauge.most.into();
        }
    }
    body["gauges"] = gauges.iter().map(|gauge| json!({ "key": gauge.key, "name": gauge.name })).collect();
    if let Some((gained, gap)) = progress(world, id) {
        let gap = gap.max(1);
        let gained = gained.clamp(0, gap);
        body["xp"] = gained.into();
        body["maxxp"] = gap.into();
        body["nl"] = (gained.saturating_mul(100) / gap).into();
    }
    if let Some(names) = world.realm(id).and_then(|realm| realm.gauges.as_ref()) {
        body["names"] = json!(names);
    }
    body
}

fn status(world: &World, id: EntityId) -> Json {
    let money =
        world.realm(id).and_then(|realm| realm.money.as_deref()).unwrap_or(&world.content.money().plural);
    if let Some(it) = world.realm_status(id) {
        return json!({
            "name": world.name(id).as_str(), "level": it.level.0, "class": it.class, "gold": it.gold.0, "bank": 0,
            "money": money, "ghost": false, "enemy": it.enemy, "enemypct": it.enemy_percent.0.clamp(0, 100),
        });
    }
    let foe = world.enemy_of(id);
    let has_no_calling = world.guild_ids(id).is_empty() && world.content.guilds.count() > 0;
    json!({
        "name": world.name(id).as_str(),
        "level": if world.content.has_levels() { world.level(id) } else { 0 },
        "class": if has_no_calling { world.words(message!("status.no_calling")) } else { world.calling(id) },
        "gold": world.livings[id].coins,
        "bank": world.players[id].bank,
        "money": money,
        "ghost": world.is_ghost(id),
        "enemy": world.words(foe.map(|foe| world.named_for(id, foe))),
        "enemypct": foe.map_or(0, |foe| world.health(foe).clamp(0, 100)),
    })
}

/// In a realm the panels describe its hero, so only the effects of its own pack belong there.
fn shown_effects(world: &World, id: EntityId) -> impl Iterator<Item = Id<schema::Effect>> {
    let content = &world.content;
    let realm_pack = world.realm_id(id).map(|realm| content.realms.pack(realm));
    let all = world.livings[id].effects.iter().map(|effect| effect.definition);
    all.filter(move |&effect| realm_pack.is_none_or(|pack| content.effects.pack(effect) == pack))
}

fn effects(world: &World, id: EntityId) -> Json {
    let entry = |effect| {
        let seconds = world.time_left(id, Alarm::EffectEnds(effect)).map(|left| left.div_ceil(1000));
        json!({ "name": world.content.effects[effect].name, "seconds": seconds })
    };
    shown_effects(world, id).map(entry).collect()
}

fn items(world: &World, id: EntityId) -> Json {
    let entry = |item: EntityId| {
        let used = world.items[item].used;
        let flags = [
            (used == Use::Worn, 'w'),
            (used == Use::Wielded, 'l'),
            (world.items[item].burning, 'b'),
            (world.item_definition(item).container.is_some(), 'c'),
        ];
        let attrib: String = flags.iter().filter(|(holds, _)| *holds).map(|(_, flag)| flag).collect();
        json!({ "id": item.0.to_string(), "name": world.name(item).as_str(), "attrib": attrib })
    };
    let of_realm =
        |(name, number): (&String, u32)| json!({ "id": number.to_string(), "name": name, "attrib": "" });
    let items: Json = match world.realm_status(id) {
        Some(status) => status.items.iter().zip(1..).map(of_realm).collect(),
        None => world.items_in(id).map(entry).collect(),
    };
    json!({ "location": "inv", "items": items })
}

/// The open menu's choices, and after them the realm's commands.
fn menu(world: &World, id: EntityId) -> Json {
    let content = &world.content;
    let of_menu = world.menu(id).into_iter().flat_map(|menu| &content.menus[menu].choices);
    let of_realm = world.realm(id).into_iter().flat_map(|realm| &realm.commands);
    let all = of_menu.map(|it| (it, !it.1.unlisted)).chain(of_realm.map(|it| (it, false)));
    let (mut choices, mut ways) = (Vec::<Json>::new(), json!({}));
    for ((name, choice), is_listed) in all.filter(|((_, choice), _)| !choice.admin) {
        let word = content.vocabulary.shown(Part::Command, name);
        let needs_more = !choice.usage.is_empty() && !choice.usage.starts_with('[');
        if WAYS.contains(&name.as_str()) && !needs_more {
            ways[name.as_str()] = word.into();
        } else if choices.iter().all(|earlier| earlier["word"] != word) {
            choices.push(json!({
                "word": word, "usage": choice.usage, "listed": is_listed, "ready": !needs_more && !choice.deliberate,
            }));
        }
    }
    json!({ "choices": choices, "ways": ways })
}

fn companion_state(world: &World, id: EntityId, other: EntityId, hasher: &mut FnvHasher) {
    (other, world.name(other).as_str(), world.vitals[other].hp, world.max_hp(other)).hash(hasher);
    (world.room_of(other) == world.room_of(id)).hash(hasher);
}

fn companion(world: &World, id: EntityId, other: EntityId) -> Json {
    json!({
        "name": world.name(other).as_str(),
        "hp": world.vitals[other].hp,
        "maxhp": world.max_hp(other),
        "here": world.room_of(other) == world.room_of(id),
    })
}

/// Most players are in no group, and are spared the search.
fn others_in_group(world: &World, id: EntityId) -> impl Iterator<Item = EntityId> {
    let is_grouped = world.players.get(id).is_some_and(|player| player.group.is_some());
    let members = if is_grouped { world.group_of(id) } else { Vec::new() };
    members.into_iter().filter(move |&member| member != id)
}

/// It tells no more than the `group` command does.
fn group(world: &World, id: EntityId) -> Json {
    let entry = |member| {
        let mut entry = companion(world, id, member);
        entry["name"] = world.words(world.far_name(id, member)).into();
        entry["leader"] = (world.players[id].group == Some(member)).into();
        entry
    };
    others_in_group(world, id).map(entry).collect()
}

/// Each with how much of its count is done. A realm's panels describe its hero, who has none.
fn shown_steps(world: &World, id: EntityId) -> Vec<(schema::StepRef, i64)> {
    let mut steps = if world.realm_id(id).is_some() { Vec::new() } else { world.current_steps(id) };
    steps.sort_by_key(|(at, _)| Some(at.quest) != world.content.start.quest);
    for (at, done) in &mut steps {
        if let Some(item) = world.step(*at).have {
            *done = world.carried(id, item).len() as i64;
        }
    }
    steps
}

fn quests(world: &World, id: EntityId) -> Json {
    let entry = |(at, done): (schema::StepRef, i64)| {
        let step = world.step(at);
        let text = world.prose(world.eye(id), &step.text);
        let name = &world.content.quests[at.quest].name;
        json!({ "name": name, "step": text.as_str().trim_end(), "done": done, "count": step.count })
    };
    shown_steps(world, id).into_iter().map(entry).collect()
}

impl World {
    /// Notes a change to a follower, or to a member of a group, for those whose panels show it.
    pub(crate) fn refresh_feeds_about(&mut self, id: EntityId) {
        let owner = Some(self.master(id)).filter(|&owner| owner != id);
        let watchers: Vec<_> = others_in_group(self, id).chain(owner).collect();
        watchers.into_iter().for_each(|watcher| self.refresh_feeds_of(watcher));
    }

    /// Notes a change that may come with no text, such as healing.
    pub(crate) fn refresh_feeds_of(&mut self, id: EntityId) {
        if self.session(id).is_some_and(|session| session.feeds.is_some()) {
            self.clients[id].session.map(|session| self.outlet(session));
        }
    }

    /// Sends everything again, after a reload.
    pub(crate) fn resend_feeds(&mut self) {
        self.sessions
            .open
            .values_mut()
            .filter_map(|session| session.feeds.as_mut())
            .for_each(|feeds| feeds.sent.fill(0));
    }

    pub(crate) fn send_gmcp(&mut self, id: EntityId, message: Gmcp) {
        if self.session(id).is_some_and(|session| session.feeds.is_some())
            && let Some(feeds) = self.output_of(id).and_then(|session| session.feeds.as_mut())
            && feeds.waiting.len() < MAX_MESSAGES
        {
            feeds.waiting.push(message);
        }
    }

    /// Sends someone's words, and a copy for a client's chat pane.
    pub(crate) fn tell_speech(&mut self, id: EntityId, channel: &str, talker: &str, line: &Text) {
        if self.session(id).is_some_and(|session| session.abilities.wants(Module::Channel)) {
            let body = json!({ "channel": channel, "talker": talker, "text": line.as_str() });
            self.send_gmcp(id, Gmcp::new("Comm.Channel.Text", &body));
        }
        self.tell_text(id, line);
    }

    pub(super) fn take_messages(&mut self, id: SessionId) -> Vec<Gmcp> {
        let Some(session) = self.sessions.open.get_mut(&id) else { return Vec::new() };
        let (Some(mut feeds), abilities, player) = (session.feeds.take(), session.abilities, session.player)
        else {
            return Vec::new();
        };
        let mut messages = Vec::new();
        // A client that comes back may still show a screen that ended while it was away.
        if !std::mem::replace(&mut feeds.has_begun, true)
            && abilities.wants(Module::Screen)
            && player.is_some_and(|player| self.clients[player].view.is_none())
        {
            messages.push(views::no_screen());
        }
        for (feed, sent) in FEEDS.iter().zip(&mut feeds.sent).filter(|(feed, _)| abilities.wants(feed.module))
        {
            let (Some(player), mut hasher) = (player, FnvHasher::default()) else { break };
            (feed.fingerprint)(self, player, &mut hasher);
            if std::mem::replace(sent, hasher.finish()) != hasher.finish() {
                messages.push(Gmcp::new(feed.name, &(feed.body)(self, player)));
            }
        }
        messages.extend(std::mem::take(&mut feeds.waiting));
        self.sessions.open.entry(id).and_modify(|session| session.feeds = Some(feeds));
        messages
    }
}
