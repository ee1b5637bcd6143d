//! Methods of players alone.

use magesoul_content::schema::{Item as ItemKind, StepRef};
use magesoul_content::{Content, Id, PackId};
use magesoul_protocol::Gmcp;
use magesoul_state::{EntityId, Progress};
use mlua::Error;

use super::super::values::{Any, Data, Integer, Item, Player, Room, Words};
use super::{Api, Options, find, verdict};
use crate::World;
use crate::rules::items::Exchange;
use crate::rules::places::Detail;
use crate::rules::sight::Eye;

const MAX_EXCHANGED: usize = 100;
const MAX_TITLES: usize = 1000;
const LONGEST_TITLE: usize = 200;

pub(super) fn methods(api: &mut Api) {
    api.add("guild(): string?", "The `pack:name` of their first guild.", |world, Player(id)| {
        Ok(world.guild_ids(id).first().map(|&guild| world.content.guilds.name(guild).to_owned()))
    });
    api.add(
        "is_member(guild: string): boolean",
        "Whether they belong to a guild.",
        |world, (Player(id), Words(guild))| {
            let guild = find(world, |content| &content.guilds, &guild)?;
            Ok(world.guild_ids(id).contains(&guild))
        },
    );
    api.add(
        "bank(coins: number): number",
        "Moves coins from their purse into the bank, or with a negative number out of it. Returns how many moved.",
        |world, (Player(id), Integer(coins))| Ok(world.bank_coins(id, coins)),
    );
    api.add(
        "revive(): boolean",
        "Brings a ghost back to life, and says whether they were one.",
        |world, Player(id)| Ok(world.is_ghost(id).then(|| world.revive(id)).is_some()),
    );
    api.add(
        "leave_corpse(): Thing",
        "Puts all that they can part with in a corpse of their own, as the rules' death does.",
        |world, Player(id)| Ok(super::super::values::Thing(world.leave_corpse(id))),
    );
    api.add(
        "personal_coins(): number",
        "How many of a newcomer's coins came from the game, and so must not reach another player.",
        |world, Player(id)| Ok(world.personal_coins(id)),
    );
    api.add(
        "pass_coins(coins: number): (boolean, string?)",
        "Takes coins in hand that are meant for another player, so never personal ones.",
        |world, (Player(id), Integer(coins))| {
            let held = world.livings[id].coins;
            let outcome = match (0..=held).contains(&coins) {
                true => world.may_pass_coins(id, coins).map(|()| world.add_coins(id, -coins)),
                false => Err(magesoul_content::message!(
                    "money.you_have",
                    money = world.content.money().counted(held)
                )
                .into()),
            };
            verdict(outcome, world)
        },
    );
    api.add(
        "receive_coins(coins: number): ()",
        "Gives them coins that came from another player, and so are not personal.",
        |world, (Player(id), Integer(coins))| {
            world.add_coins(id, coins.max(0));
            Ok(())
        },
    );
    api.add(
        "quests_done(): { string }",
        "The `pack:name` of each quest that they have finished.",
        |world, Player(id)| {
            let done = world.quests_of(id).filter(|(_, progress)| **progress == Progress::Done);
            Ok(done.map(|(quest, _)| world.content.quests.name(quest).to_owned()).collect::<Vec<_>>())
        },
    );
    api.add("rooms_seen(): number", "How many rooms they have explored.", |world, Player(id)| {
        Ok(world.explored[id].len())
    });
    api.add("is_linked(): boolean", "Whether they have a connection.", |world, Player(id)| {
        Ok(world.clients[id].session.is_some())
    });
    api.add(
        "page(text: string): ()",
        "Sends plain text a screenful at a time.",
        |world, (Player(id), Words(text))| {
            world.page(id, &text.into());
            world.check_for_flood(id)
        },
    );
    api.add(
        "hold_until_saved(): ()",
        "Shows them nothing more until all that this command does is on disk. Use it for a death.",
        |world, Player(id)| {
            world.hold_until_saved(id, None);
            Ok(())
        },
    );
    api.add(
        "objection(item: Thing): string?",
        "What their guilds' `appraise` hooks have against an item.",
        |world, (Player(id), Item(item))| {
            let objection = world.objection_to(id, world.items[item].definition);
            Ok(objection.map(|words| world.words(words)))
        },
    );
    api.add(
        "exchange(deal: Deal): (boolean, string?)",
        "Takes and gives items, coins, experience and quest progress, whole or not at all.",
        |world, (Player(id), deal)| exchange(world, id, deal),
    );
    api.add(
        "quest(quest: string): string?",
        "The id of the step that they are at, `done`, `closed`, or `nil` if they have not begun.",
        |world, (Player(id), Words(name))| {
            let quest = find(world, |content| &content.quests, &name)?;
            Ok(world.players[id].quests.get(&quest).map(|progress| {
                match (progress, world.current_step(id, quest)) {
                    (_, Some((at, _))) => world.step(at).id.clone(),
                    (Progress::Done, _) => "done".into(),
                    _ => "closed".into(),
                }
            }))
        },
    );
    api.add(
        "reveal(thing: Thing): ()",
        "Lets them see a hidden or invisible thing until one of them leaves.",
        |world, (Player(id), Any(thing))| {
            world.reveal(id, thing);
            Ok(())
        },
    );
    api.add(
        "show_room(room: Thing, lit: boolean?): ()",
        "Shows them any room as if they stood in it. With `lit`, even a dark one.",
        |world, (Player(id), Room(room), lit): (_, _, Option<bool>)| {
            world.tell(
                id,
                world.describe_room(
                    Eye { viewer: id, lit: lit == Some(true) || world.is_lit(room) },
                    room,
                    Detail::Full,
                ),
            );
            Ok(())
        },
    );
    api.add(
        "listens(channel: string): boolean",
        "Whether they have a channel, and have it on.",
        |world, (Player(id), Words(channel))| Ok(world.listens(id, &channel)),
    );
    api.add(
        "speak_on(channel: string, words: string): (boolean, string?)",
        "Sends their words on a channel.",
        |world, (Player(id), Words(channel), Words(words))| {
            verdict(world.speak_on(id, &channel, &words), world)
        },
    );
    api.add(
        "may_speak(): (boolean, string?)",
        "Whether their own words may reach others, which they may not while muted. Ask before you keep or pass on anything that they wrote.",
        |world, Player(id)| verdict(world.may_speak(id), world),
    );
    api.add(
        "ignores(name: string): boolean",
        "Whether they ignore the character of this name.",
        |world, (Player(id), Words(name))| Ok(world.preferences[id].ignored.contains(&name.to_lowercase())),
    );
    api.add(
        "group(): { Thing }",
        "Everyone in their group, wherever they are, or themselves alone.",
        |world, Player(id)| super::things(world.group_of(id)),
    );
    api.add(
        "grant_title(title: string): boolean",
        "Adds a title to those that they may choose, and says whether it is new.",
        |world, (Player(id), Words(title))| {
            if title.len() > LONGEST_TITLE || world.players[id].titles.len() >= MAX_TITLES {
                return Err(Error::runtime(format!(
                    "a player may have {MAX_TITLES} titles of {LONGEST_TITLE} bytes at most"
                )));
            }
            Ok(world.grant_title(id, &title))
        },
    );
    api.add("can_carry(): number", "How much more weight they could pick up.", |world, Player(id)| {
        Ok(world.carry_limit(id) - world.load(id))
    });
    api.add(
        "may_hand_over(item: Thing, to: Thing): (boolean, string?)",
        "Whether the rules and hooks would let them part with an item that they carry, to a player, container or room anywhere. It moves nothing.",
        |world, (Player(id), Item(item), Any(to))| verdict(world.may_hand_over(id, item, to), world),
    );
    api.add(
        "way_to(room: Thing): string?",
        "The way to a room by exits that they can see, whether they have been there or not, as \"2 north, east\".",
        |world, (Player(id), Room(room))| {
            let goal = world.room_definition_id(room);
            Ok(world.directions_to(id, |room| room == goal).map(|route| world.route_in_words(&route)))
        },
    );
    api.add(
        "send_gmcp(name: string, data: any?): ()",
        "Sends plain data as a GMCP message such as `Ferry.Status`, if their client speaks GMCP.",
        |world, (Player(id), Words(name), Data(body))| {
            let package = name.split('.').next().unwrap_or_default().to_lowercase();
            let is_private = ["char.login", "char.resume", "client.prompt", "client.gui"]
                .iter()
                .any(|own| name.to_lowercase().starts_with(own));
            if !Gmcp::is_name(&name) || package == "core" || is_private {
                return Err(Error::runtime(format!("`{name}` is not a GMCP name that a pack may send")));
            }
            world.send_gmcp(id, Gmcp::new(&name, &body));
            Ok(())
        },
    );
}

pub(super) fn skill_methods(api: &mut Api) {
    api.add(
        "rank(skill: string): number",
        "A player's rank in a skill, or that of a follower's owner.",
        |world, (Any(id), Words(skill))| Ok(world.rank(id, find(world, |content| &content.skills, &skill)?)),
    );
    api.add(
        "learn(skill: string): (boolean, string?)",
        "Has a player learn a rank on the usual terms, wherever they are.",
        |world, (Player(id), Words(skill))| {
            let skill = find(world, |content| &content.skills, &skill)?;
            verdict(world.learn(id, skill), world)
        },
    );
    api.add(
        "enrol(guild: string): boolean",
        "Makes a player a member on no terms, and says whether it could: it cannot if they are in as many guilds as the rules allow.",
        |world, (Player(id), Words(guild))| {
            let guild = find(world, |content| &content.guilds, &guild)?;
            Ok(world.is_free_to_join(id, guild).map(|()| world.enrol(id, guild)).is_ok())
        },
    );
}

fn exchange(world: &mut World, player: EntityId, deal: mlua::Table) -> mlua::Result<(bool, Option<String>)> {
    let deal =
        Options::new(Some(deal), &["take", "pay", "give", "coins", "currency", "xp", "start", "advance"])?;
    let mut items = |name| -> mlua::Result<Vec<Id<ItemKind>>> {
        match deal.get::<Vec<Words>>(world, name)?.unwrap_or_default() {
            names if names.len() > MAX_EXCHANGED => {
                Err(Error::runtime(format!("`{name}` may list {MAX_EXCHANGED} items at most")))
            }
            names => names.iter().map(|name| find(world, |content| &content.items, &name.0)).collect(),
        }
    };
    let take = items("take")?;
    let give = items("give")?;
    let mut amount =
        |name| deal.get::<Integer>(world, name).map(|amount| amount.unwrap_or_default().0.max(0));
    let pay = amount("pay")?;
    let coins = amount("coins")?;
    let xp = amount("xp")?;
    let currency =
        deal.get(world, "currency")?.map(|Words(name)| find(world, |content| &content.currencies, &name));
    let currency = currency.transpose()?;
    let start = deal
        .get(world, "start")?
        .map(|Words(name)| find(world, |content| &content.quests, &name))
        .transpose()?;
    let advance = deal
        .get(world, "advance")?
        .map(|Words(name)| find_step(&world.content, world.current_script().1, &name))
        .transpose()
        .map_err(Error::runtime)?;
    verdict(
        world.exchange(
            player,
            &Exchange { take: &take, pay, give: &give, coins, currency, xp, start, advance },
        ),
        world,
    )
}

pub(in crate::script) fn find_step(content: &Content, pack: PackId, name: &str) -> Result<StepRef, String> {
    let (quest, step) = name.split_once('/').unwrap_or((name, ""));
    let quest = content.quests.resolve(&content.packs, pack, quest)?;
    let step = content.quests[quest].steps.iter().position(|known| known.id.eq_ignore_ascii_case(step));
    step.map(|step| StepRef { quest, step })
        .ok_or_else(|| format!("there is no step `{name}`; write it as \"quest/step\""))
}
