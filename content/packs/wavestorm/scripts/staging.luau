--!strict
-- What `stage` can do with any battle.

local book = require("scripts/magic/book")
local effects = require("scripts/magic/effects")
local encounters = require("scripts/journeys/encounters")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local statuses = require("scripts/battle/statuses")
local travel = require("scripts/journeys/travel")
local turns = require("scripts/battle/turns")
local typed = require("scripts/typed")
local views = require("scripts/battle/views")
local words = require("base:library/words")

local DUMMY = {
    name = "a dummy",
    colour = "red",
    health = 100,
    attack = 100,
    magic = 100,
    weapon = "sword",
    spells = {},
}
local PLAIN = {
    attack = 100,
    magic = 100,
    defence = 0,
    warding = 0,
    aim = 200,
    evade = 0,
    elude = 0,
    parry = 0,
    speed = 0,
    luck = 0,
}
local SHOWN = { "hp", "max_hp", "lp", "x", "y", "colour", "side", "tp", "omega" }
local POINTS = 10000

-- Each says whether it understood. Other parts may add more.
local scenes: { [string]: (call: any, text: string) -> any } = {}

local function make_plain(fighter: any, x: number, y: number)
    for id, value in PLAIN :: { [string]: number } do
        fighter.stats[id] = value
    end
    fighter.hp, fighter.max_hp, fighter.lp, fighter.max_lp = POINTS, POINTS, POINTS, POINTS
    fighter.x, fighter.y, fighter.holds, fighter.may_act, fighter.knack = x, y, true, true, {}
    fighter.weapon.power, fighter.weapon.delay, fighter.weapon.knock = 100, 1, 0
end

-- A bare field, where everyone has round figures, holds, and may act. Heroes stand down column E, and dummies down F, from row 6.
function scenes.bout(call, text)
    if call.fighter then
        return false
    end
    local place = table.clone(travel.place(call.hero.place))
    place.obstacles = 0
    local battle = encounters.begin(call.player, place, {})
    for row, fighter in endings.heroes_of(battle) do
        make_plain(fighter, 4, (4 + row) % tables.battle.size)
    end
    for row = 1, math.clamp(tonumber(text:match("^%d$") or "") or 1, 1, 6) do
        make_plain(entering.foe(battle, DUMMY, 1, "foes", entering.EAST), 5, 4 + row)
    end
    for _, fighter in battle.fighters do
        fighter.target = field.nearest(fighter, field.enemies(fighter))
    end
    return true
end

function scenes.foe(call, text)
    return not call.fighter
        and (tables.foes :: any)[text]
        and encounters.begin(call.player, travel.place(call.hero.place), { text })
end

local function subject(call: any, text: string): (any, string)
    local who, rest = words.first(text)
    return call.fighter and field.find(call.fighter, who:lower()), rest
end

-- A key is a statistic, `weapon.FIELD`, `place.FIELD`, or any field of a fighter.
function scenes.set(call, text)
    local fighter, rest = subject(call, text)
    if not fighter then
        return false
    end
    for _, setting in rest:split(" ") do
        local key, word = setting:match("^([%w_.]+)=(.*)")
        if not key or not word then
            return false
        end
        local value: any = typed.number(word)
            or (if word == "true" then true elseif word == "false" then nil else word)
        local part, inner = key:match("^(%w+)%.(.*)")
        local holder = if part == "place"
            then fighter.battle.place
            elseif part then fighter[part]
            elseif fighter.stats[key] then fighter.stats
            else fighter
        local old = type(holder) == "table" and holder[inner or key]
        if type(holder) ~= "table" or (type(old) == "number" and type(value) ~= "number") then
            return false
        end
        holder[inner or key] = value
    end
    return fighter
end

function scenes.status(call, text)
    local fighter, name = subject(call, text)
    local is_known = fighter and (tables.statuses :: any)[name]
    return is_known and (statuses.give(fighter, name, { sure = true }) or true)
end

-- Any spell goes off at once.
function scenes.spell(call, text)
    local all = {}
    for _, spell in book.by_name do
        table.insert(all, spell)
    end
    local spell, target =
        field.choose_with_target(call.fighter or { battle = { fighters = {} } }, all, text:lower())
    if spell and call.fighter then
        target = target or (if spell.helpful then call.fighter else call.fighter.target)
        effects.release({ caster = call.fighter, spell = spell, target = target, strength = 100 })
    end
    return spell and call.fighter
end

function scenes.wall(call, text)
    local spot = call.fighter and views.spot(text)
    if spot then
        call.fighter.battle.grid:set(spot.x, spot.y, "#")
        call.fighter.battle.canvas_height = nil
    end
    return spot
end

function scenes.ready(call)
    if call.fighter then
        turns.begin(call.fighter)
    end
    return call.fighter
end

-- Every pair ends in a semicolon, so that a test can look for the whole of one.
function scenes.show(call, text)
    local fighter, line = subject(call, text), ""
    if not fighter then
        return false
    end
    local function add(key: string, value: any)
        line ..= `{key}={if type(value) == "number" then math.round(value * 100) / 100 else value}; `
    end
    for _, key in SHOWN do
        add(key, fighter[key])
    end
    for _, id in
        { "attack", "magic", "guard", "ward", "aim", "evade", "elude", "parry", "speed", "luck", "rage" }
    do
        add(id, statuses.figure(fighter, id))
    end
    local in_force = {}
    for _, name in fighter.statuses do
        table.insert(in_force, if fighter.has[name] then name else `({name})`)
    end
    add("wait", if fighter.may_act then 0 else fighter.turn_at - fighter.battle.clock)
    add("statuses", table.concat(in_force, ","))
    call.player:tell(line)
    return true
end

scenes["end"] = function(call: any)
    if call.fighter then
        endings.leave(endings.heroes_of(call.fighter.battle))
        endings.review(call.fighter.battle)
    end
    return true
end

return scenes
