//! Lists of what is in a room or a container. Things that look alike share a line, and a list is never long.

use std::borrow::Cow;
use std::hash::Hash;

use indexmap::IndexMap;
use magesoul_content::values::{Prose, Span};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::rules::message::{by, capitalised};
use crate::rules::sight::Eye;
use magesoul_state::Alarm;
use magesoul_state::{EntityId, Use};

/// Lines past this many in one list are counted, not shown.
const MAX_LISTED: usize = 30;
/// The count stops here, so that a long list costs little more than a full one.
const MAX_COUNTED: usize = 100;
/// With fewer things in a room, its listing is not worth keeping.
const CROWDED: usize = 8;
const STATES: [&str; 5] = [" (held)", " (invisible)", " (resting)", " (away)", " (link lost)"];

/// All that a line in a room depends on.
#[derive(Default, PartialEq, Eq, Hash)]
struct Appearance<'a> {
    name: Cow<'a, str>,
    /// The definition whose `here` is shown.
    as_built: Option<usize>,
    foe: Option<EntityId>,
    states: [bool; STATES.len()],
}

/// Only the lines that are shown are put into words.
fn write_grouped<K: Hash + Eq>(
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
        write_line(out.push(indent), looks, thing);
        if count > 1 {
            out.push(&format!(" ({count})"));
        }
        out.newline();
    }
    write_remainder(out, indent, things);
}

fn write_remainder(out: &mut Text, indent: &str, rest: impl Iterator) {
    match rest.take(MAX_COUNTED + 1).count() {
        0 => {}
        1 => _ = out.push(indent).line("There is 1 more."),
        more @ ..=MAX_COUNTED => _ = out.push(indent).line(&format!("There are {more} more.")),
        _ => _ = out.push(indent).line(&format!("There are over {MAX_COUNTED} more.")),
    }
}

impl World {
    /// The things and the company in a lit room.
    pub(crate) fn write_listing(&self, out: &mut Text, eye: Eye, room: EntityId) {
        self.write_floor(out, eye, room);
        self.write_company(out, eye, room);
    }

    /// Keeps the listing of a crowded room until something in it changes. Followers are listed by their owner, who may
    /// change elsewhere.
    pub(super) fn keep_listing(&mut self, eye: Eye, room: EntityId) {
        if self.contents(room).all().len() >= CROWDED
            && self.kept_listing(eye, room).is_none()
            && !self.has_unread_marks()
            && !self.monsters_in(room).any(|monster| self.is_follower(monster))
        {
            let mut listing = Text::new();
            self.write_listing(&mut listing, eye, room);
            self.index.listings.entry(room).or_default().insert(eye.viewer, listing);
        }
    }

    pub(super) fn kept_listing(&self, eye: Eye, room: EntityId) -> Option<&Text> {
        self.index.listings.get(&room)?.get(&eye.viewer).filter(|_| !self.has_unread_marks())
    }

    /// For a room, or something in one, that has changed.
    pub(crate) fn forget_listings_of(&mut self, id: EntityId) {
        if !self.index.listings.is_empty() {
            self.index.listings.remove(&self.state.room_of(id));
        }
    }

    fn write_floor(&self, out: &mut Text, eye: Eye, room: EntityId) {
        // Scenery's line is empty, because the room's text covers it.
        let is_listed = |&item: &EntityId| {
            self.sees(eye, item) && self.own_line(item).is_none_or(|here| !here.is_empty())
        };
        let looks_of = |item| Appearance {
            name: self.name(item).as_str().into(),
            as_built: self.own_line(item).map(|_| self.items[item].definition.index()),
            ..Appearance::default()
        };
        write_grouped(
            out,
            "",
            self.items_in(room).filter(is_listed),
            looks_of,
            |out, looks, item| match self.own_line(item) {
                Some(here) => self.write_sentence(out, eye, here, &by(eye.viewer)),
                None => _ = out.push("You see ").push(&looks.name).push(" here."),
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
            out,
            "",
            monsters,
            |monster| self.appearance(eye, monster),
            |out, looks, monster| self.write_living(out, eye, looks, monster),
        );

        // No two players are alike. They come last, so that a crowd hides no monster.
        let mut players = self.players_in(room).filter(is_seen);
        for player in players.by_ref().take(MAX_LISTED) {
            self.write_living(out, eye, &self.appearance(eye, player), player);
            out.newline();
        }
        write_remainder(out, "", players);
        for (&owner, followers) in retinues.iter().take(MAX_LISTED) {
            let line = format!(
                "{} followers: {}.",
                self.whose(eye.viewer, owner),
                self.count_kinds(followers, true)
            );
            out.styled_line(Style::LIVING, &capitalised(&line));
        }
    }

    fn appearance(&self, eye: Eye, other: EntityId) -> Appearance<'_> {
        let player = self.players.get(other);
        let monster = self.monsters.get(other);
        Appearance {
            name: if self.is_ghost(other) {
                self.a_name(eye, other).into()
            } else {
                self.name(other).as_str().into()
            },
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
        let name = &looks.name;
        let name = if name.starts_with(char::is_lowercase) { &Cow::Owned(capitalised(name)) } else { name };
        match (looks.foe, self.monster_definition(other).and_then(|monster| monster.here.as_ref())) {
            (Some(foe), _) => {
                let foe = if foe == eye.viewer { "you".into() } else { self.the_name(eye, foe) };
                out.push_styled(Style::DANGER, &format!("{name} is here, fighting {foe}."));
            }
            (None, Some(here)) => self.write_sentence(out, eye, here, &by(eye.viewer).style(Style::LIVING)),
            (None, None) => _ = out.push_styled(Style::LIVING, name).push_styled(Style::LIVING, " is here."),
        }
        STATES
            .iter()
            .zip(looks.states)
            .filter(|(_, holds)| *holds)
            .for_each(|(state, _)| _ = out.push(state));
    }

    pub(crate) fn write_contents(&self, out: &mut Text, eye: Eye, holder: EntityId) {
        let line = |item: EntityId| {
            let state = match self.items[item].used {
                Use::Worn => " (worn)".into(),
                Use::Wielded => " (wielded)".into(),
                Use::Carried if self.items[item].burning => {
                    format!(" (lit, {} left)", Span(self.time_left(item, Alarm::Expires).unwrap_or(0)))
                }
                Use::Carried => match (self.items[item].paused, self.item_definition(item).fuel) {
                    (Some(left), Some(full)) if left < full.0 => format!(" ({} left)", Span(left)),
                    _ => String::new(),
                },
            };
            self.a_name(eye, item) + &state
        };
        write_grouped(out, "  ", self.items_in(holder), line, |out, line, _| _ = out.push(line));
    }
}
