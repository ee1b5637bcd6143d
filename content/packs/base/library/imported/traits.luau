--!strict
-- What the old games knew of someone, as nearly as it can be told here.
local records = require("library/imported/records")

local traits = {}

local CLASSES =
    { mages = "mage", summoners = "mage", clerics = "cleric", warriors = "warrior", thieves = "thief" }
local PRONOUNS = {
    male = { "he", "him", "his" },
    female = { "she", "her", "her" },
    monster = { "it", "it", "its" },
    player = { "they", "them", "their" },
}

function traits.sex(who: Thing): string
    return if who:has_tag("male") then "male" elseif who:has_tag("female") then "female" else "neutral"
end

-- `case` is 1 for "he", 2 for "him" and 3 for "his".
function traits.pronoun(who: Thing, case: number): string
    local all: { [string]: { string } } = PRONOUNS :: any
    return (all[traits.sex(who)] or all[who:kind()] or all.monster)[case]
end

-- A value that has no counterpart here, and that scripts only keep for each other.
function traits.kept(thing: Thing, name: string, default: any): any
    local kept = thing:data("traits")
    return kept and kept[name] or default
end

function traits.keep(thing: Thing, name: string, value: any)
    thing:data("traits", {})[name] = value
end

function traits.position(who: Thing): string
    if #who:foes() > 0 then
        return "fighting"
    end
    local built = "standing"
    for _, tag in { "sleeping", "resting", "sitting" } do
        built = if who:has_tag(tag) then tag else built
    end
    return traits.kept(who, "pos", built)
end

-- It is empty for a monster, and for a player with no guild.
function traits.class(who: Thing): string
    local guild = if who:kind() == "player" then who:guild() else nil
    local name = string.match(guild or "", "[^:]*$") or ""
    return (CLASSES :: any)[name] or name
end

-- On the old game's scale, where players reached `top`.
function traits.level(who: Thing, top: number): number
    local record = records.of(who)
    return record and record.level or math.max(1, who:level() * top // 30)
end

function traits.health(who: Thing): number
    return who:figure("hp") * 100 // math.max(1, who:figure("max_hp"))
end

function traits.leader(who: Thing): Thing?
    local id = who:get("leader", "")
    return who:owner() or (if id ~= "" then game.thing(id) else nil)
end

return traits
