//! An area as its files give it, in one shape for all the dialects.

pub(super) use super::read::Heading;
use super::scripts::Sources;
use crate::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Merc,
    Rom,
    Circle,
    Tba,
    Smaug,
    Ack,
}

impl Dialect {
    pub fn is_circle(self) -> bool {
        matches!(self, Dialect::Circle | Dialect::Tba)
    }
}

#[derive(Default)]
pub(super) struct Area {
    /// Its file's name, without the ending.
    pub stem: String,
    pub title: String,
    pub credits: String,
    pub reset_minutes: Option<i64>,
    /// Its files use `{x` to end a colour, so their braces are codes.
    pub has_brace_colours: bool,
    /// The fork of Merc whose colour codes its title and help have.
    pub fork: Option<Dialect>,
    pub exits_read: usize,
    pub scripts: Sources,
    pub rooms: Vec<Room>,
    pub mobiles: Vec<Mobile>,
    pub objects: Vec<Object>,
    pub resets: Vec<Reset>,
    pub shops: Vec<Shop>,
    /// A mobile, and the name of its procedure.
    pub specials: Vec<(Place, i64, String)>,
    pub helps: Vec<Help>,
    pub quests: Vec<Quest>,
    /// By the shop's number. One that is not here is always open.
    pub closed: std::collections::HashMap<i64, super::hours::Closed>,
}

impl Area {
    pub fn called(stem: &str) -> Area {
        Area { stem: stem.to_owned(), ..Area::default() }
    }

    /// Takes in another of a zone's files.
    pub fn absorb(&mut self, part: Area) {
        if self.title.is_empty() {
            self.title = part.title;
            self.credits = part.credits;
        }
        self.reset_minutes = self.reset_minutes.or(part.reset_minutes);
        self.has_brace_colours |= part.has_brace_colours;
        self.fork = self.fork.or(part.fork);
        self.exits_read += part.exits_read;
        self.scripts.absorb(part.scripts);
        self.rooms.extend(part.rooms);
        self.mobiles.extend(part.mobiles);
        self.objects.extend(part.objects);
        self.resets.extend(part.resets);
        self.shops.extend(part.shops);
        self.specials.extend(part.specials);
        self.helps.extend(part.helps);
        self.quests.extend(part.quests);
        self.closed.extend(part.closed);
    }
}

/// By name. A writer takes those that it has a use for, and reports the rest.
#[derive(Clone, Default)]
pub(super) struct Flags(pub Vec<String>);

impl Flags {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|own| own == name)
    }

    pub fn take(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |own| own == name).count() > 0
    }
}

pub(super) struct Detail {
    pub words: String,
    pub text: String,
}

pub(super) struct Room {
    pub head: Heading,
    pub dialect: Dialect,
    pub name: String,
    pub text: String,
    pub flags: Flags,
    pub is_inside: bool,
    pub exits: Vec<Exit>,
    pub details: Vec<Detail>,
    pub programs: Vec<Program>,
}

pub(super) struct Exit {
    pub place: Place,
    pub direction: &'static str,
    pub text: String,
    pub door_words: String,
    /// 0 is no door, and above 1 it is hard to open.
    pub door: i64,
    pub key: i64,
    pub to: i64,
    /// What players type, if it leads in no direction.
    pub word: Option<String>,
    pub is_hidden: bool,
}

impl Exit {
    pub fn name(&self) -> &str {
        self.word.as_deref().unwrap_or(self.direction)
    }
}

pub(super) struct Mobile {
    pub head: Heading,
    pub dialect: Dialect,
    pub words: String,
    pub name: String,
    pub here: String,
    pub text: String,
    pub flags: Flags,
    pub level: i64,
    /// Average rolls, or 0 where they follow from the level.
    pub hit_points: f64,
    pub damage: f64,
    pub gold: i64,
    pub programs: Vec<Program>,
}

pub(super) struct Object {
    pub head: Heading,
    pub dialect: Dialect,
    pub words: String,
    pub name: String,
    pub here: String,
    /// ROM's word for its type.
    pub kind: String,
    pub flags: Flags,
    pub wear: Flags,
    pub values: [Value; 4],
    pub level: i64,
    pub pounds: f64,
    pub cost: i64,
    pub details: Vec<Detail>,
    pub bonuses: Vec<(String, i64)>,
    pub programs: Vec<Program>,
}

pub(super) struct Value {
    pub number: i64,
    pub word: String,
}

pub(super) struct Reset {
    pub place: Place,
    pub step: Step,
}

pub(super) enum Step {
    Mobile {
        mobile: i64,
        world_limit: i64,
        room: i64,
        room_limit: i64,
    },
    Object {
        object: i64,
        room: i64,
    },
    Put {
        object: i64,
        container: i64,
        count: i64,
    },
    /// To the last mobile.
    Give {
        object: i64,
        is_worn: bool,
    },
    /// 0 is open, 1 closed and 2 locked.
    Door {
        room: i64,
        direction: &'static str,
        state: i64,
    },
    /// Why it is left out.
    Other(String),
}

impl Step {
    /// The commands that mean the same in every dialect.
    pub fn shared(letter: char, numbers: &[i64], direction: fn(i64) -> Option<&'static str>) -> Option<Step> {
        let fifth = numbers.get(4).copied().unwrap_or(0);
        Some(match (letter, numbers) {
            ('M', &[_, mobile, world_limit, room, ..]) => {
                Step::Mobile { mobile, world_limit, room, room_limit: fifth }
            }
            ('O', &[_, object, _, room, ..]) => Step::Object { object, room },
            ('P', &[_, object, _, container, ..]) => Step::Put { object, container, count: fifth },
            ('G' | 'E', &[_, object, ..]) => Step::Give { object, is_worn: letter == 'E' },
            ('D', &[_, room, way, state, ..]) => Step::Door { room, direction: direction(way)?, state },
            _ => return None,
        })
    }
}

pub(super) struct Shop {
    pub head: Heading,
    pub keeper: i64,
    /// Types of object.
    pub buys: Vec<String>,
    pub has_hours: bool,
    /// Without a list, it sells what its keeper is given.
    pub stock: Option<Vec<i64>>,
    /// Without any, it is where its keeper stands.
    pub rooms: Vec<i64>,
}

/// A number that names nothing is -1.
pub(super) struct Quest {
    pub head: Heading,
    pub name: String,
    pub about: String,
    pub task: String,
    pub thanks: String,
    pub goal: Goal,
    pub target: i64,
    pub count: i64,
    pub master: i64,
    pub repeats: bool,
    pub previous: i64,
    pub next: i64,
    /// An object that a player must have to begin.
    pub needs: i64,
    pub levels: [i64; 2],
    /// Its time limit.
    pub hours: i64,
    pub points: i64,
    pub gold: i64,
    pub experience: i64,
    pub prize: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    FindObject,
    FindRoom,
    FindMobile,
    Kill,
    Save,
    Return { to: i64 },
    Clear,
    Unknown(i64),
}

pub(super) struct Help {
    pub place: Place,
    pub level: i64,
    pub words: String,
    pub text: String,
}

/// A mob program, as its area file has it.
#[derive(Clone, Debug)]
pub struct Program {
    pub dialect: Dialect,
    /// In lower case, without any `_prog`.
    pub trigger: String,
    pub argument: String,
    pub code: String,
    /// Where the first line of its code is.
    pub place: Place,
}
