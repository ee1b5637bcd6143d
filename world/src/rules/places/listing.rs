//! Lists of what is in a room or a container. Things that look alike share a line, and a list is never long.

use std::hash::Hash;

use indexmap::IndexMap;
use magesoul_content::language::{Language, Value};
use magesoul_content::message;
use magesoul_content::values::{Prose, Span};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId, Use};

use crate::World;
use crate::rules::message::by;
use crate::rules::sight::Eye;

/// Lines past this many in one list are counted, not shown.
const MAX_LISTED: usize = 30;
/// The count stops here, so that a long list costs little more than a full one.
const MAX_COUNTED: usize = 100;
const STATES: [&str; 5] =
    ["looking.held", "looking.invisible", "looking.resting", "status.away", "status.link_lost"];

/// All that a line in a room depends on.
#[derive(Default, PartialEq, Eq, Hash)]
struct Appearance<'a> {
    name: &'a str,
    is_ghost: bool,
    /// The definition whose `here` is shown.
    as_built: Option<usize>,
    foe: Option<EntityId>,
    states: [bool; STATES.len()],
}

/// Only the lines that are shown are put into words.
fn write_grouped<K: Hash + Eq>(
    (world, eye): (&World, Eye),
    out: &mut Text,
    indent: &str,
    things: impl Iterator<Item = EntityId>,
    looks_of: impl Fn(EntityId) -> K,
    write_line: impl Fn(&mut Text, &K, EntityId),
) {
    let (mut groups, mut things) =
        (IndexMap::<_, _, foldhash::fast::RandomState>::default(), things.peekable());
    while let Some(&thing) = things.peek() {
        let is_full = groups.len() == MAX_LISTED;
        match groups.entry(looks_of(thing)) {
            indexmap::map::Entry::Vacant(_) if is_full => break,
            group => group.or_insert((thing, 0)).1 += 1,
        }
        things.next();
    }
    for (looks, &(thing, count)) in &groups {
        let start = out.push(indent).as_str().len();
        write_line(out, looks, thing);
        world.link_line(out, start, eye, thing);
        if count > 1 {
            out.push(&format!(" ({count})"));
        }
        out.newline();
    }
    write_remainder(&world.content.language, out, indent, things);
}

fn write_remainder(language: &Language, out: &mut Text, indent: &str, rest: impl Iterator) {
    let remainder = match rest.take(MAX_COUNTED + 1).count() {
        0 => return,
        count @ ..=MAX_COUNTED => message!("looking.more", count),
        _ => message!("looking.many_more", count = MAX_COUNTED),
    };
    out.push(indent).line(&language.string(remainder));
}

impl World {
    fn link_line(&self, out: &mut Text, start: usize, eye: Eye, thing: EntityId) {
        if self.shows_links(eye.viewer) && self.sees(eye, thing) {
            self.link_to_thing(out, start, thing);
        }
    }

    /// The things and the company in a lit room.
    pub(super) fn write_listing(&self, out: &mut Text, eye: Eye, room: EntityId) {
        self.write_floor(out, eye, room);
        self.write_company(out, eye, room);
    }

    fn write_floor(&self, out: &mut Text, eye: Eye, room: EntityId) {
        // Scenery's line is empty, because the room's text covers it.
        let is_listed = |&item: &EntityId| {
            self.sees(eye, item) && self.own_line(item).is_none_or(|here| !here.is_empty())
        };
        let looks_of = |item| Appearance {
            name: self.name(item).as_str(),
            as_built: self.own_line(item).map(|_| self.items[item].definition.index()),
            ..Appearance::default()
        };
        write_grouped(
            (self, eye),
            out,
            "",
            self.items_in(room).filter(is_listed),
            looks_of,
            |out, _, item| match self.own_line(item) {
                Some(here) => self.write_sentence(out, eye, here, &by(eye.viewer)),
                None => self.write_message(
                    out,
                    Style::PLAIN,
                    "looking.item_here",
                    &[("item", self.name(item).into())],
                ),
            },
        );
    }

    fn own_line(&self, item: EntityId) -> Option<&Prose> {
        let definition = self.item_definition(item);
        let as_built =
            || self.entities[item].name.is_none() && (definition.fixed || !self.items[item].placed);
        definition.here.as_ref().filter(|_| as_built())
    }

    fn write_company(&self, out: &mut Text, eye: Eye, room: EntityId) {
        let is_seen = |&other: &EntityId| other != eye.viewer && self.sees(eye, other);
        let (mut retinues, monsters) = (IndexMap::<_, Vec<_>>::new(), self.monsters_in(room).filter(is_seen));
        let monsters = monsters.filter(|&monster| {
            self.followers
                .get(monster)
                .map(|role| retinues.entry(role.owner).or_default().push(monster))
                .is_none()
        });
        write_grouped(
            (self, eye),
            out,
            "",
            monsters,
            |monster| self.appearance(monster),
            |out, looks, monster| self.write_living(out, eye, looks, monster),
        );

        // No two players are alike. They come last, so that a crowd hides no monster.
        let mut players = self.players_in(room).filter(is_seen);
        for player in players.by_ref().take(MAX_LISTED) {
            let start = out.as_str().len();
            self.write_living(out, eye, &self.appearance(player), player);
            self.link_line(out, start, eye, player);
            out.newline();
        }
        write_remainder(&self.content.language, out, "", players);
        for (&owner, followers) in retinues.iter().take(MAX_LISTED) {
            let values =
                [("owner", self.you_or_name(eye.viewer, owner)), ("kinds", self.count_kinds(followers))];
            self.write_message(out, Style::LIVING, "looking.followers", &values);
            out.newline();
        }
    }

    fn appearance(&self, other: EntityId) -> Appearance<'_> {
        let player = self.players.get(other);
        let monster = self.monsters.get(other);
        Appearance {
            name: self.name(other).as_str(),
            is_ghost: player.is_some_and(|player| player.ghost),
            as_built: monster
                .map(|it| it.definition)
                .filter(|&it| self.content.monsters[it].here.is_some())
                .map(|it| it.index()),
            foe: self.opponent(other),
            states: [
                self.is_held(other),
                self.has_effect_that(other, |effect| effect.hides),
                player.is_some() && self.vitals[other].resting,
                player.is_some_and(|player| player.afk.is_some()),
                player.is_some() && !self.is_linked(other),
            ],
        }
    }

    fn write_living(&self, out: &mut Text, eye: Eye, looks: &Appearance, other: EntityId) {
        let name =
            || ("name", if looks.is_ghost { self.seen_name(eye, other) } else { self.name(other).into() });
        match (looks.foe, self.monster_definition(other).and_then(|monster| monster.here.as_ref())) {
            (Some(foe), _) => {
                let foe = if foe == eye.viewer { Value::You } else { self.seen_name(eye, foe) };
                self.write_message(out, Style::DANGER, "looking.fighting_here", &[name(), ("foe", foe)]);
            }
            (None, Some(here)) => self.write_sentence(out, eye, here, &by(eye.viewer).style(Style::LIVING)),
            (None, None) => self.write_message(out, Style::LIVING, "looking.living_here", &[name()]),
        }
        for (state, _) in STATES.iter().zip(looks.states).filter(|(_, holds)| *holds) {
            self.write_message(out, Style::PLAIN, state, &[]);
        }
    }

    /// Unlike [`message!`] it allocates nothing, which a long list makes worth while.
    fn write_message(&self, out: &mut Text, style: Style, id: &str, values: &[(&str, Value)]) {
        self.content.language.write(out, style, self.content.language.template(id), values);
    }

    pub(crate) fn write_contents(&self, out: &mut Text, eye: Eye, holder: EntityId) {
        let line = |item: EntityId| {
            let state = match self.items[item].used {
                Use::Worn => message!("items.worn"),
                Use::Wielded => message!("items.wielded"),
                Use::Carried if self.items[item].burning => {
                    message!("items.lit", time = Span(self.time_left(item, Alarm::Expires).unwrap_or(0)))
                }
                Use::Carried => match (self.items[item].paused, self.item_definition(item).fuel) {
                    (Some(left), Some(full)) if left < full.0 => {
                        message!("status.with_time_left", time = Span(left))
                    }
                    _ => Value::NOTHING,
                },
            };
            self.words(message!("items.listed", item = self.seen_name(eye, item), state))
        };
        write_grouped((self, eye), out, "  ", self.items_in(holder), line, |out, line, _| _ = out.push(line));
    }
}
