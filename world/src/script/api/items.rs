//! Methods of items.

use magesoul_state::Use;

use super::super::values::{Delay, Integer, Item};
use super::Api;

pub(super) fn methods(api: &mut Api) {
    api.add("weapon_class(): number?", "Its weapon class, if it is a weapon.", |world, Item(id)| {
        Ok(world.weapon_class(id))
    });
    api.add(
        "set_weapon_class(wc: number): ()",
        "Makes it a weapon of this class.",
        |world, (Item(id), Integer(wc))| {
            world.state.items[id].wc = Some(wc);
            Ok(())
        },
    );
    api.add("armour_class(): number", "What it adds to its wearer's armour class.", |world, Item(id)| {
        Ok(world.item_definition(id).ac)
    });
    api.add("slot(): string?", "Where it is worn, if it can be.", |world, Item(id)| {
        Ok(world.item_definition(id).slot.clone())
    });
    api.add("is_in_use(): boolean", "Whether it is worn or wielded.", |world, Item(id)| {
        Ok(world.items[id].used != Use::Carried)
    });
    api.add("is_bound(): boolean", "Whether its owner can never lose it.", |world, Item(id)| {
        Ok(world.item_definition(id).bound)
    });
    api.add(
        "set_lifetime(seconds: number): ()",
        "Makes it vanish after this long.",
        |world, (Item(id), Delay(time))| {
            world.set_lifetime(id, time);
            Ok(())
        },
    );
    api.add(
        "keep(): ()",
        "Has it treated as if a player had put it where it lies, so that no reset or reload removes it.",
        |world, Item(id)| {
            world.mark_placed(id);
            Ok(())
        },
    );
}
