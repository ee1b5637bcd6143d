//! Rooms whose exits have flags, where Merc's have a code for their door.

use super::resets::{Layout, Resets};
use super::tables::{ACK_EXIT, ACK_ROOM, SMAUG_EXIT, SMAUG_ROOM};
use super::{line_of_numbers, padded};
use crate::Place;
use crate::import::model::{Dialect, Exit, Flags, Reset, Room, Step};
use crate::import::read::cursor::{Cursor, Read, is_heading};
use crate::import::read::programs;
use crate::import::read::rooms::detail;
use crate::import::read::{Heading, Reading};
use crate::import::text::{self, Codes};

/// In SMAUG's order, which is not tbaMUD's.
pub(super) const DIRECTIONS: [&str; 11] = [
    "north",
    "east",
    "south",
    "west",
    "up",
    "down",
    "northeast",
    "northwest",
    "southeast",
    "southwest",
    "somewhere",
];
/// A room may have several exits that are taken by a keyword, and these tell their doors apart.
const SOMEWHERE: [&str; 8] = [
    "somewhere",
    "somewhere2",
    "somewhere3",
    "somewhere4",
    "somewhere5",
    "somewhere6",
    "somewhere7",
    "somewhere8",
];
const ACK_INSIDE: i64 = 11;

pub(super) fn direction(number: i64) -> Option<&'static str> {
    DIRECTIONS.get(usize::try_from(number).ok()?).copied()
}

/// An exit as its file has it.
pub(super) struct FlaggedExit {
    pub place: Place,
    pub direction: Option<&'static str>,
    pub text: String,
    pub words: String,
    pub flags: Flags,
    pub key: i64,
    pub to: i64,
}

pub(super) fn empty(
    head: Heading,
    dialect: Dialect,
    [name, text]: [String; 2],
    flags: Flags,
    is_inside: bool,
) -> Room {
    Room { head, dialect, name, text, flags, is_inside, exits: vec![], details: vec![], programs: vec![] }
}

/// `layout` is how the file writes the resets inside a room.
pub(super) fn room(
    cursor: &mut Cursor,
    reading: &mut Reading,
    head: Heading,
    dialect: Dialect,
    layout: Layout,
) -> Read<()> {
    let is_ack = dialect == Dialect::Ack;
    let texts = [cursor.string()?, cursor.string()?];
    if !is_ack {
        cursor.number()?;
    }
    let flags = if is_ack { ACK_ROOM } else { SMAUG_ROOM }.read(cursor)?;
    let place = cursor.place();
    let numbers = line_of_numbers(cursor)?;
    let is_inside = numbers[0] == 0 || (is_ack && numbers[0] == ACK_INSIDE);
    limits(reading, &place, &head, &numbers[1..]);
    let mut room = empty(head, dialect, texts, flags, is_inside);
    let mut resets = Resets::default();
    loop {
        cursor.skip_comments();
        if cursor.peek().is_none() || is_heading(cursor.peek_line()) {
            break;
        }
        let place = cursor.place();
        match cursor.letter().unwrap_or('S') {
            'S' => break,
            'D' => exit(cursor, reading, &mut room, place)?,
            'E' => room.details.push(detail(cursor, dialect)?),
            'R' => resets.read_in_room(cursor, reading, layout),
            'M' => reading.report.keep(
                &place,
                &room.head.what,
                "its place on a map is not converted",
                cursor.rest_of_line(),
            ),
            '>' => room.programs.extend(programs::inline(cursor, reading, &room.head, dialect)?),
            '|' => {}
            other => return Err(cursor.unexpected(&format!("{other}{}", cursor.this_line()), "D, E or S")),
        }
    }
    reading.area.rooms.push(room);
    Ok(())
}

/// Reports the numbers that follow a SMAUG room's terrain.
pub(super) fn limits(reading: &mut Reading, place: &Place, head: &Heading, numbers: &[i64]) {
    let [_delay, to, people, weight] = padded(numbers);
    let notes = [
        (to, format!("its teleport to room {to}")),
        (people, format!("its limit of {people} people")),
        (weight, format!("its limit of {weight} pounds")),
    ];
    for (_, note) in notes.into_iter().filter(|&(number, _)| number > 0) {
        reading.report.left_out(place, &head.what, note);
    }
}

fn exit(cursor: &mut Cursor, reading: &mut Reading, room: &mut Room, place: Place) -> Read<()> {
    let direction = direction(cursor.number()?);
    let (text, words) = (cursor.string()?, cursor.string()?);
    let (bits, key) = (cursor.number()?, cursor.number()?);
    let [to, distance, _, pull] = padded(&line_of_numbers(cursor)?);
    // Both servers still read Merc's 2 as a door that cannot be picked.
    let mut flags = match (bits, room.dialect) {
        (2, _) => Flags(vec!["door".into(), "pickproof".into()]),
        (_, Dialect::Ack) => ACK_EXIT.of(bits),
        _ => SMAUG_EXIT.of(bits),
    };
    flags.0.extend((distance > 1).then(|| "distance".into()));
    flags.0.extend((pull != 0).then(|| "pull".into()));
    add_exit(reading, room, FlaggedExit { place, direction, text, words, flags, key, to });
    Ok(())
}

/// The first of its keywords that can name an exit of this room.
fn exit_word(room: &Room, words: &str) -> Option<String> {
    let is_fit = |word: &String| {
        word.len() > 2
            && word.bytes().all(|b| b.is_ascii_lowercase())
            && word != "out"
            && !DIRECTIONS.contains(&&**word)
    };
    let words = text::keywords(words, Codes::Ampersands).into_iter().filter(is_fit);
    words.chain([SOMEWHERE[0].into()]).find(|word| room.exits.iter().all(|exit| exit.name() != word))
}

pub(super) fn add_exit(reading: &mut Reading, room: &mut Room, exit: FlaggedExit) {
    let FlaggedExit { place, direction, text, words, mut flags, key, to } = exit;
    let what = &room.head.what;
    reading.area.exits_read += 1;
    let is_free = |way: &&str| room.exits.iter().all(|exit| exit.direction != *way);
    let way = if direction == Some(SOMEWHERE[0]) {
        SOMEWHERE.into_iter().find(is_free).zip(exit_word(room, &words).map(Some))
    } else {
        direction.filter(is_free).map(|direction| (direction, None))
    };
    let Some((direction, word)) = way else {
        let why = format!("its exit to room {to} has an unknown direction, or that of another");
        return reading.report.keep(&place, what, &why, &text);
    };
    let (is_closed, is_locked, is_warded) =
        (flags.take("closed"), flags.take("locked"), flags.take("pickproof"));
    let is_door = flags.take("door") || is_closed;
    let door = if is_door { 1 + i64::from(is_warded) } else { 0 };
    // A window can be looked through, and not walked through unless it opens.
    let to = if flags.take("window") && !is_door { -1 } else { to };
    let is_hidden = flags.take("secret") | flags.take("hidden") | flags.take("dig");
    let exit =
        Exit { place: place.clone(), direction, text, door_words: words, door, key, to, word, is_hidden };
    let name = exit.name();
    if is_hidden {
        reading.report.changed(&place, what, format!("its exit {name} must be searched for"));
    }
    if !flags.0.is_empty() {
        let names = flags.0.join(", ").replace('_', " ");
        reading.report.left_out(
            &place,
            what,
            format!("its exit {name} has flags with no meaning here: {names}"),
        );
    }
    // The file gives the state that a door starts in, which a later reset may change.
    if is_closed {
        let step = Step::Door { room: room.head.vnum, direction, state: 1 + i64::from(is_locked) };
        reading.area.resets.push(Reset { place, step });
    }
    room.exits.push(exit);
}
