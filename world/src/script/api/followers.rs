//! Summoning and handling followers, and telling friend from foe.

use magesoul_content::message;
use magesoul_content::schema::Side;
use magesoul_state::EntityId;
use mlua::{Error, Table};

use super::super::values::{Delay, Integer, Living, Monster, Player, Room, Thing, Words};
use super::{Api, Options, find, things};
use crate::World;
use crate::rules::followers::{Deed, Terms};

fn summon(
    world: &mut World,
    owner: EntityId,
    monster: &str,
    options: Option<Table>,
) -> mlua::Result<Vec<Thing>> {
    let kind = find(world, |content| &content.monsters, monster)?;
    let options =
        Options::new(options, &["count", "room", "seconds", "pace", "level", "hp", "sp", "wc", "ac"])?;
    let mut figure = |name| options.get::<Integer>(world, name).map(|figure| figure.map(|it| it.0));
    let count = figure("count")?;
    let level = figure("level")?;
    let hp = figure("hp")?;
    let sp = figure("sp")?;
    let wc = figure("wc")?;
    let ac = figure("ac")?;
    let mut time = |name| options.get::<Delay>(world, name).map(|time| time.map(|it| it.0));
    let terms = Terms { time: time("seconds")?, pace: time("pace")?, level, hp, sp, wc, ac };
    let room = options.get::<Room>(world, "room")?.map_or(world.room_of(owner), |room| room.0);
    let mut made = Vec::new();
    while (made.len() as i64) < count.unwrap_or(1).min(world.content.rules.followers.most.into())
        && world.room_for_followers(owner) > 0
    {
        super::things::has_space(world, room)?;
        made.push(Thing(world.summon(owner, kind, room, terms)));
    }
    Ok(made)
}

fn follower(world: &World, id: EntityId) -> mlua::Result<EntityId> {
    world
        .followers
        .get(id)
        .map(|_| id)
        .ok_or_else(|| Error::runtime(format!("{} is not a follower", world.name(id))))
}

fn side(world: &World, id: EntityId, room: Option<Room>, side: Side) -> mlua::Result<Vec<Thing>> {
    things(world.side_of(id, room.map_or(world.room_of(id), |room| room.0), side))
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "summon(monster: string, options: SummonOptions?): { Thing }",
        "Makes followers for a player, as many as the cap allows. Without `seconds` they last until they fall. `pace` is the seconds that they take to get anywhere.",
        |world, (Player(id), Words(monster), options)| summon(world, id, &monster, options),
    );
    api.add(
        "enlist(other: Thing, seconds: number?): boolean",
        "Makes a monster a player's follower, and says whether it could. It fades when its time is up.",
        |world, (Player(id), Monster(other), time): (_, _, Option<Delay>)| {
            let is_free =
                world.is_alive(other) && !world.is_follower(other) && world.room_for_followers(id) > 0;
            Ok(is_free
                .then(|| world.enlist(other, id, Terms { time: time.map(|it| it.0), ..Terms::default() }))
                .is_some())
        },
    );
    api.add(
        "followers(monster: string?): { Thing }",
        "A player's followers, or those of one kind, oldest first.",
        |world, (Player(id), monster): (_, Option<Words>)| {
            let kind =
                monster.map(|Words(name)| find(world, |content| &content.monsters, &name)).transpose()?;
            things(
                world
                    .followers_of(id)
                    .filter(|&it| kind.is_none_or(|kind| world.monsters[it].definition == kind)),
            )
        },
    );
    api.add("follower_space(): number", "How many more a player may have.", |world, Player(id)| {
        Ok(world.room_for_followers(id))
    });
    api.add("owner(): Thing?", "Whom it follows.", |world, Living(id)| {
        Ok(world.followers.get(id).map(|it| Thing(it.owner)))
    });
    api.add(
        "seconds_left(): number?",
        "How long a follower or an item has, if its time is limited. Fuel does not count.",
        |world, super::super::values::Thing(id)| {
            let of_follower =
                world.followers.get(id).and_then(|it| it.until).map(|until| until.saturating_sub(world.now));
            Ok(of_follower.or_else(|| world.life_left(id)).map(|left| left as f64 / 1000.0))
        },
    );
    api.add(
        "dismiss(deed: string?): ()",
        "Ends a follower, which is seen to fade or to do this deed.",
        |world, (Monster(id), deed): (_, Option<Words>)| {
            let id = follower(world, id)?;
            world.dismiss(id, deed.map_or(Deed::FADES, |it| Deed::Written(it.0)));
            Ok(())
        },
    );
    api.add(
        "tally(deed: string, target: Thing?): ()",
        "Has a follower seen to do a deed, such as \"snap|snaps at {target}\", in one line with all who do the same.",
        |world, (Monster(id), Words(deed), target): (_, _, Option<Living>)| {
            follower(world, id).map(|id| world.tally_action(id, Deed::Written(deed), target.map(|it| it.0), 0))
        },
    );

    api.add(
        "opponent(): Thing?",
        "Whom it is fighting, from any distance, in person or through followers.",
        |world, Living(id)| Ok(world.enemy_of(id).map(Thing)),
    );
    api.add(
        "allies(room: Thing?): { Thing }",
        "Those of its side in a room, or in its own: itself, its group and their followers.",
        |world, (Living(id), room)| side(world, id, room, Side::Allies),
    );
    api.add(
        "enemies(room: Thing?): { Thing }",
        "Those in a room, or in its own, that it may harm and that are aggressive or fighting its side.",
        |world, (Living(id), room)| side(world, id, room, Side::Enemies),
    );
    api.add(
        "lure(other: Thing): boolean",
        "Sets a monster coming after it, and says whether it can come.",
        |world, (Living(id), Monster(other))| {
            let can_come = !world.is_rooted(other)
                && world.is_exposed_to(other, id)
                && world.may_harm(id, other).is_ok();
            Ok(can_come.then(|| world.provoke(other, id)).is_some())
        },
    );
    api.add("is_flying(): boolean", "Whether it is in the air.", |world, Living(id)| Ok(world.is_flying(id)));
    api.add(
        "interrupt(): boolean",
        "Spoils the spell that it is chanting or the attack that it is winding up, and says whether there was one.",
        |world, Living(id)| {
            let was_chanting = world.state.vitals[id].waiting_spell.take().is_some();
            if was_chanting {
                world.tell(id, message!("magic.broken"));
            }
            Ok(world.break_threat(id) || was_chanting)
        },
    );
}
