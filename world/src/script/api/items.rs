//! Methods of items.

use magesoul_state::Use;
use mlua::Error;

use super::super::values::{Delay, Integer, Item, Player, Words};
use super::Api;
use crate::rules::sight::Eye;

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
    api.add(
        "gives(figure: string): number",
        "What it adds to a figure while in use, beside its own class.",
        |world, (Item(id), Words(figure))| Ok(world.given_by(id, &figure)),
    );
    api.add(
        "improve(figure: string, by: number): ()",
        "Adds to what this one item `gives`, for good.",
        |world, (Item(id), Words(figure), Integer(by))| {
            if !world.content.can_be_given(&figure) {
                return Err(Error::runtime(format!("an item cannot give `{figure}`")));
            }
            let gain = world.state.items[id].improvements.entry(figure).or_default();
            *gain = gain.saturating_add(by).clamp(i32::MIN.into(), i32::MAX.into());
            if let Some(user) = world.carrier(id) {
                world.refigure(user);
            }
            Ok(())
        },
    );
    api.add("value(): number", "Its definition's `value`.", |world, Item(id)| {
        Ok(world.item_definition(id).value)
    });
    api.add(
        "weight(): number",
        "Its weight, with all that is in it.",
        |world, Item(id)| Ok(world.weight(id)),
    );
    api.add("least_level(): number", "The lowest level that may use it.", |world, Item(id)| {
        Ok(world.item_definition(id).level)
    });
    api.add("is_fixed(): boolean", "Whether it cannot be picked up.", |world, Item(id)| {
        Ok(world.item_definition(id).fixed)
    });
    api.add(
        "show_to(player: Thing): ()",
        "Shows it to a player anywhere, as `look` would.",
        |world, (Item(id), Player(viewer))| {
            world.tell(viewer, world.describe_thing(Eye { viewer, lit: true }, id));
            Ok(())
        },
    );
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
