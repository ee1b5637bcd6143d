//! Resets, which SMAUG keeps in a section or in each room.

use super::{padded, rooms};
use crate::import::Refusal;
use crate::import::model::{Reset, Step};
use crate::import::read::Reading;
use crate::import::read::cursor::{Cursor, Read};

/// FUSS writes this for "the last object", as the older files write 0.
const LAST_OBJECT: i64 = 2;
const MAX_COPIES: i64 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// A line of `#RESETS`, as in Merc.
    Section,
    /// A line of a room. It has no limits, and gives the number of objects where Merc gives their limit.
    Room,
    /// SmaugWiz has one more number before the others.
    Wiz,
}

#[derive(Default)]
pub(super) struct Resets {
    /// The last object that was placed, the last that was put in that, and so on.
    nest: Vec<i64>,
}

impl Resets {
    pub fn read(&mut self, cursor: &mut Cursor, reading: &mut Reading, layout: Layout) -> Read<()> {
        let place = cursor.place();
        let line = cursor.peek_line();
        let letter = cursor.letter().unwrap_or_default().to_ascii_uppercase();
        let mut numbers = cursor.numbers_on_line();
        if layout == Layout::Wiz && numbers.len() > 1 {
            numbers.remove(1);
        }
        let fault = || Refusal { place: place.clone(), ..cursor.unexpected(line, "a reset") };
        if numbers.len() < if "MOPD".contains(letter) { 4 } else { 2 } {
            return Err(fault());
        }
        let [depth, subject, amount, target] = padded(&numbers);
        let is_counted = layout != Layout::Section;
        let count = if is_counted { amount.clamp(1, MAX_COPIES) } else { 1 };
        if "OGE".contains(letter) {
            self.nest = vec![subject];
        }
        let mut add = |step| reading.area.resets.push(Reset { place: place.clone(), step });
        match letter {
            'M' => {
                let world_limit = if is_counted { 0 } else { amount };
                add(Step::Mobile { mobile: subject, world_limit, room: target, room_limit: 0 })
            }
            'O' => (0..count).for_each(|_| add(Step::Object { object: subject, room: target })),
            'G' | 'E' => add(Step::Give { object: subject, is_worn: letter == 'E' }),
            'P' => {
                let named = Some(target).filter(|&it| it > 0 && !(is_counted && it == LAST_OBJECT));
                add(match self.put(subject, named, depth) {
                    Some(container) => Step::Put { object: subject, container, count },
                    None => Step::Other(format!("no container is there to hold object {subject}")),
                })
            }
            'D' => {
                let direction = rooms::direction(amount).ok_or_else(fault)?;
                add(Step::Door { room: subject, direction, state: target })
            }
            'R' => add(Step::Other(format!("the exits of room {subject} are not shuffled"))),
            'T' => add(Step::Other("its trap is not set".into())),
            'H' => add(Step::Other("its object is not hidden".into())),
            'B' => add(Step::Other("its flags are not changed".into())),
            'A' => add(Step::Other("its message is not shown".into())),
            _ => return Err(fault()),
        }
        Ok(())
    }

    /// A reset that cannot be read does not cost its room.
    pub fn read_in_room(&mut self, cursor: &mut Cursor, reading: &mut Reading, layout: Layout) {
        if let Err(fault) = self.read(cursor, reading, layout) {
            reading.report.left_out(&fault.place, "reset", format!("it cannot be read: {}", fault.reason));
        }
    }

    /// Returns the container that the object goes in.
    fn put(&mut self, object: i64, named: Option<i64>, depth: i64) -> Option<i64> {
        let depth = if named.is_some() { 0 } else { usize::try_from(depth).ok()? };
        if let Some(container) = named {
            self.nest = vec![container];
        }
        let container = *self.nest.get(depth)?;
        self.nest.truncate(depth + 1);
        self.nest.push(object);
        Some(container)
    }
}
