//! tbaMUD's quests.

use super::cursor::{Cursor, Read, is_heading};
use super::{Heading, Reading, flags, rooms};
use crate::import::model::{Dialect, Goal, Quest};

/// tbaMUD writes "none" as this, or as -1.
const NOTHING: i64 = 65535;

fn numbers<const N: usize>(cursor: &mut Cursor) -> Read<[i64; N]> {
    cursor.skip_comments();
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = cursor.number()?;
    }
    Ok(numbers)
}

pub(super) fn quest(cursor: &mut Cursor, reading: &mut Reading, head: Heading) -> Read<()> {
    let mut string = || rooms::string(cursor, Dialect::Tba);
    let [name, about, task, thanks, _on_quitting] = [string()?, string()?, string()?, string()?, string()?];
    let [kind, master] = numbers(cursor)?;
    let repeats = flags::bits_in(cursor.word()?, Dialect::Tba).unwrap_or(0) & 1 == 1;
    let vnum = |number| if number == NOTHING { -1 } else { number };
    let [target, previous, next, needs] = numbers(cursor)?.map(vnum);
    let [points, _penalty, lowest, highest, hours, to, count] = numbers(cursor)?;
    let [gold, experience, prize] = numbers(cursor)?;
    cursor.rest_of_line();
    cursor.skip_until(|line| line.starts_with('S') || is_heading(line));
    if cursor.peek() == Some('S') {
        cursor.rest_of_line();
    }
    let goal = match kind {
        0 => Goal::FindObject,
        1 => Goal::FindRoom,
        2 => Goal::FindMobile,
        3 => Goal::Kill,
        4 => Goal::Save,
        5 => Goal::Return { to },
        6 => Goal::Clear,
        other => Goal::Unknown(other),
    };
    reading.area.quests.push(Quest {
        head,
        name,
        about,
        task,
        thanks,
        goal,
        target,
        count,
        master,
        repeats,
        previous,
        next,
        needs,
        levels: [lowest, highest],
        hours,
        points,
        gold,
        experience,
        prize: vnum(prize),
    });
    Ok(())
}
