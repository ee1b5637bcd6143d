--!strict
-- The fields of players, monsters, items and rooms, as in `%actor.name%`.
local alignment = require("library/alignment")
local deeds = require("library/imported/deeds")
local globals = require("library/imported/dg/globals")
local operators = require("library/imported/dg/operators")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")
local traits = require("library/imported/traits")

local digit, handle, integer = operators.digit, things.handle, records.integer

type Names = { [string]: string }

local FIGURES: Names = {
    str = "str",
    dex = "dex",
    con = "con",
    int = "int",
    wis = "wis",
    cha = "chr",
    maxhitp = "max_hp",
    maxmana = "max_sp",
    damroll = "wc",
}
local CLASSES: Names = { mage = "Magic User", cleric = "Cleric", warrior = "Warrior", thief = "Thief" }
local EFFECTS: Names = {
    poison = "base:poison",
    invis = "base:unseen",
    sleep = "base:held",
    curse = "cursed",
    blind = "blinded",
    sanct = "sanctuary",
}
-- Our slot for each of tbaMUD's places to wear a thing, in its order.
local SLOTS = string.split("light finger - neck - body head - feet hands - shield cloak - - - wield -", " ")
local PLACES = string.split(
    "light,rfinger,lfinger,neck1,neck2,body,head,legs,feet,hands,arms,shield,about,waist,rwrist,lwrist,wield,hold",
    ","
)
local TYPES: Names = { drink = "LIQ CONTAINER", clothing = "WORN", armour = "ARMOR" }
-- What is only kept, with its first value.
local KEPT: { [string]: number } =
    { hunger = 24, thirst = 24, drunk = 0, move = 100, maxmove = 100, weight = 150, timer = 0 }
local ZEROES = string.split(
    "is_killer,is_thief,pref,skill,questpoints,qp,qpnts,prac,quest,questdone,affects,extra,npcflag,stradd,hitroll,"
        .. "cost_per_day,saving_breath,saving_para,saving_petri,saving_rod,saving_spell",
    ","
)

local function after(thing: Thing, all: { Thing }): string
    return handle(all[(table.find(all, thing) or #all) + 1])
end

local function worn(who: Thing, place: string): string
    local slot = SLOTS[(tonumber(place) or (table.find(PLACES, string.lower(place)) or 0) - 1) + 1]
    for _, item in things.items_in(who) do
        if item:is_in_use() and place == "*" then
            return "1"
        elseif item:is_in_use() and (item:slot() or "wield") == slot then
            return handle(item)
        end
    end
    return ""
end

-- What is carried and not in use, or what lies in a room or a bag.
local function loose(holder: Thing): { Thing }
    local items = {}
    for _, item in things.items_in(holder) do
        if not item:is_in_use() then
            table.insert(items, item)
        end
    end
    return items
end

local function firstLoose(holder: Thing, number: string): string
    for _, item in loose(holder) do
        if number == "" or records.number(item) == integer(number) then
            return handle(item)
        end
    end
    return ""
end

local function ofLiving(who: Thing, name: string, argument: string): (string | number)?
    local change = integer(argument)
    if FIGURES[name] then
        return who:figure(FIGURES[name])
    elseif name == "name" then
        return who:name()
    elseif name == "alias" then
        return records.words(who)
    elseif name == "level" then
        return traits.level(who, 30)
    elseif name == "class" then
        return CLASSES[traits.class(who)] or "Undefined"
    elseif name == "sex" then
        return traits.sex(who)
    elseif name == "heshe" or name == "himher" or name == "hisher" then
        return traits.pronoun(who, if name == "heshe" then 1 elseif name == "himher" then 2 else 3)
    elseif name == "align" then
        if argument ~= "" then
            alignment.set(who, change)
        end
        return alignment.score(who)
    elseif name == "pos" then
        if argument ~= "" then
            traits.keep(who, name, string.lower(argument))
        end
        return traits.position(who)
    elseif name == "gold" then
        deeds.pay(who, change)
        return who:figure("coins")
    elseif name == "exp" then
        -- tbaMUD gives no more than this at a time.
        deeds.teach(who, math.min(change, 1000))
        return who:figure("xp")
    elseif name == "hitp" or name == "mana" then
        local pool = if name == "hitp" then "hp" else "sp"
        who:restore(pool, math.max(change, 1 - who:figure(pool)))
        return who:figure(pool)
    elseif name == "armor" then
        return 100 - 10 * who:figure("ac")
    elseif name == "affect" then
        local effect = EFFECTS[string.lower(argument)]
        return digit(effect ~= nil and who:has_effect(effect))
    elseif name == "canbeseen" then
        local self = run.self()
        return digit(not self or not things.is_living(self) or self:notices(who))
    elseif name == "fighting" then
        return handle(who:foes()[1])
    elseif name == "master" then
        return handle(traits.leader(who))
    elseif name == "follower" then
        return handle(if who:kind() == "player" then who:followers()[1] else nil)
    elseif name == "next_in_room" then
        return after(who, who:room():livings())
    elseif name == "eq" then
        return worn(who, argument)
    elseif name == "inventory" then
        return firstLoose(who, argument)
    elseif name == "has_item" then
        return digit(#things.within(who, argument) > 0)
    end
    return nil
end

local function ofItem(item: Thing, name: string, argument: string): (string | number)?
    local record: records.Record = records.of(item) or { id = "" }
    local holder = item:holder()
    if name == "name" then
        return records.words(item)
    elseif name == "shortdesc" then
        return item:name()
    elseif name == "type" then
        local old = record.type or (if table.find(item:room():corpses(), item) then "container" else "other")
        return TYPES[old] or string.upper(old)
    elseif name == "cost" then
        return record.cost or item:value()
    elseif name == "weight" then
        return item:weight()
    elseif string.match(name, "^val[0-3]$") then
        return traits.kept(item, name, record.values and record.values[integer(string.sub(name, 4)) + 1] or 0)
    elseif name == "carried_by" or name == "worn_by" then
        local isSo = holder and things.is_living(holder) and item:is_in_use() == (name == "worn_by")
        return if isSo then handle(holder) else ""
    elseif name == "is_inroom" then
        return if holder == item:room() then handle(holder) else ""
    elseif name == "next_in_list" then
        return if holder then after(item, loose(holder)) else ""
    elseif name == "contents" then
        return firstLoose(item, "")
    elseif name == "count" then
        return #things.within(item, argument)
    elseif name == "has_in" then
        return digit(#things.within(item, argument) > 0)
    elseif name == "wearflag" then
        argument = string.lower(argument)
        return digit(if argument == "take" then not item:is_fixed() else item:slot() == argument)
    end
    return nil
end

local function ofExit(room: Thing, direction: string, beyond: Thing, part: string): string | number
    if part == "vnum" then
        return records.number(beyond)
    elseif part == "room" then
        return handle(beyond)
    elseif part == "key" then
        return -1
    end
    local door = room:door(direction)
    local state = if door then door.state else traits.kept(room, direction .. "_door", nil)
    local bits = { if state then "door" else "nobits" }
    if state and state ~= "open" then
        table.insert(bits, "closed")
    end
    if state == "locked" then
        table.insert(bits, "locked")
    end
    if traits.kept(room, direction, if door and door.warded then "warded" else "") == "warded" then
        table.insert(bits, "pickproof")
    end
    return string.upper(table.concat(bits, " "))
end

local function ofRoom(room: Thing, name: string, argument: string): (string | number)?
    local beyond = room:beyond(name)
    if beyond then
        return ofExit(room, name, beyond, string.lower(argument))
    elseif name == "name" then
        return room:name()
    elseif name == "people" then
        return handle(room:livings()[1])
    elseif name == "contents" then
        return firstLoose(room, argument)
    elseif name == "sector" then
        return if room:is_outdoors() then "Field" else "Inside"
    elseif name == "weather" then
        return if room:is_outdoors() then "sunny" else ""
    elseif name == "zonenumber" then
        return records.number(room) // 100
    elseif name == "roomflag" then
        local flags: { [string]: boolean } =
            { dark = not room:is_lit(), indoors = not room:is_outdoors(), peaceful = room:is_safe() }
        return digit(flags[string.lower(argument)] == true)
    end
    return nil
end

local function ofAny(thing: Thing, name: string, argument: string): (string | number)?
    if name == "id" then
        return things.id(thing)
    elseif name == "vnum" then
        -- A corpse has the number that tbaMUD gives to whatever has none.
        local number = records.number(thing)
        number = if number < 0 and thing:kind() == "item" then 65535 else number
        return if argument == "" then number else digit(number == integer(argument))
    elseif name == "is_pc" then
        return if thing:kind() == "item" then -1 else digit(thing:kind() == "player")
    elseif name == "room" then
        return handle(thing:room())
    elseif name == "varexists" then
        return digit(globals.get(thing, string.lower(argument)) ~= nil)
    elseif name == "hasattached" then
        return digit(globals.is_attached(thing, integer(argument)) == true)
    elseif KEPT[name] then
        local kept = traits.kept(thing, name, KEPT[name])
        if argument ~= "" then
            kept = integer(argument) + (if name == "move" or name == "maxmove" then kept else 0)
            traits.keep(thing, name, kept)
        end
        return kept
    end
    return if table.find(ZEROES, name) then 0 else globals.get(thing, name)
end

-- Any other name is one of the thing's own variables.
return function(thing: Thing, name: string, argument: string): string
    local kind = thing:kind()
    local own: (Thing, string, string) -> (string | number)? = if kind == "room"
        then ofRoom
        elseif kind == "item" then ofItem
        else ofLiving
    return tostring(own(thing, name, argument) or ofAny(thing, name, argument) or "")
end
