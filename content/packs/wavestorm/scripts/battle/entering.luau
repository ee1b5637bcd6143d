--!strict
-- Bringing heroes and foes onto a field.

local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")
local results = require("scripts/battle/results")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")

local SIZE = tables.battle.size

local entering = { WEST = { x = 1, y = SIZE // 2 }, EAST = { x = SIZE - 2, y = SIZE // 2 } }

local function copy(value: any): any
    if type(value) ~= "table" then
        return value
    end
    local result = {}
    for key, inner in value do
        result[key] = copy(inner)
    end
    return result
end
entering.copy = copy

local function begin(fighter: any)
    statuses.refresh(fighter)
    turns.wait(fighter, "start")
    fighter.target = field.nearest(fighter, field.enemies(fighter))
    hooks.fire("entered", fighter)
end

-- Wounds are neither brought into an arena nor taken from it.
function entering.hero(battle: any, player: Thing, side: string, near: Spot): any
    local fighter = heroes.fighter(copy(player:sheet()))
    fighter.hero.this_battle = {}
    fighter.thing, fighter.name, fighter.title = player, player:name(), player:name()
    if battle.mode ~= "journey" then
        fighter.hp, fighter.lp = fighter.max_hp, fighter.max_lp
    end
    fighter.hp = math.ceil(fighter.hp)
    results.forget(player)
    player:move_to(battle.room)
    field.add(battle, fighter, side, near)
    player:open_menu("battle")
    begin(fighter)
    return fighter
end

-- `kind` is a row of `tables.foes`, or shaped like one. Its `health`, `attack` and `magic` are percentages of the normal.
function entering.foe(battle: any, kind: any, level: number, side: string, near: Spot): any
    local stats, weapon =
        heroes.normal(level, level), table.clone((tables.weapon_types :: any)[kind.weapon]) :: any
    for _, id in { "health", "attack", "magic" } do
        stats[id] *= kind[id] / 100
    end
    weapon.inflicts = kind.inflicts
    local fighter: any =
        { kind = kind, level = level, studied = level, colour = kind.colour, stats = stats, weapon = weapon }
    fighter.max_hp, fighter.max_lp = math.max(1, math.round(stats.health)), stats.light
    fighter.hp, fighter.lp, fighter.knack, fighter.range =
        fighter.max_hp, fighter.max_lp, {}, kind.range or tables.magic.helping_range
    fighter.thing, fighter.name = battle.room:spawn("foe"), kind.name:gsub("^an? ", ""):gsub("^the ", "")
    field.add(battle, fighter, side, near)
    fighter.title = `{kind.name:gsub("^an? ", "the ")} ({fighter.mark})`
    fighter.thing:rename(`{kind.name} ({fighter.mark})`, kind.text)
    begin(fighter)
    return fighter
end

-- A foe of `tables.foes`, at its place's level. It is the hardier for each hero of a `party` after the first.
function entering.kind(battle: any, id: string, side: string, party: number?): any
    local kind: any, crowd = table.clone((tables.foes :: any)[id]), tables.journeys.crowd_health
    kind.id = id
    kind.health *= 1 + ((party or 1) - 1) * (if kind.boss then crowd.boss else crowd.foe) / 100
    return entering.foe(battle, kind, battle.place.level or 1, side, entering.EAST)
end

return entering
