--!strict
-- What a mob program's `if` asks.
local alignment = require("library/alignment")
local codes = require("library/imported/mobprog/codes")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")
local traits = require("library/imported/traits")

local checks = {}

-- No comparison but `~=` holds of it.
local UNKNOWN = 0 / 0
local FIGURES: { [string]: string } = {
    hps = "hp",
    mana = "sp",
    money = "coins",
    str = "str",
    int = "int",
    wis = "wis",
    dex = "dex",
    con = "con",
    cha = "chr",
}
local SEXES: { [string]: number } = { neutral = 0, male = 1, female = 2 }
local POSITIONS: { [string]: { [string]: number } } = {
    merc = { sleeping = 4, resting = 5, sitting = 5, fighting = 6, standing = 7 },
    smaug = { sleeping = 4, resting = 6, fighting = 7, sitting = 11, standing = 12 },
}
local CLASSES: { [string]: string } = { ["0"] = "mage", ["1"] = "cleric", ["2"] = "thief", ["3"] = "warrior" }
local EFFECTS: { [string]: string } =
    { poison = "base:poison", invisible = "base:unseen", curse = "cursed", blind = "blinded" }

local function subjectOf(text: string): Thing?
    local letter = string.match(text, "^%$(%a)")
    return if letter then codes.thing(letter) else nil
end

local function count(all: { Thing }, wanted: (Thing) -> boolean): number
    local found = 0
    for _, thing in all do
        found += if wanted(thing) then 1 else 0
    end
    return found
end

local function meaning(word: string): (Thing) -> boolean
    return function(thing: Thing): boolean
        return if tonumber(word)
            then records.number(thing) == tonumber(word)
            else things.is_called(thing, word)
    end
end

local function inUse(who: Thing): { Thing }
    local items = {}
    for _, item in things.items_in(who) do
        if item:is_in_use() then
            table.insert(items, item)
        end
    end
    return items
end

local function everywhere(kind: string, number: string): number
    local record = tonumber(number) and records.numbered(kind, number)
    return if not record
        then 0
        elseif kind == "item" then #game.items(record.id)
        else #game.monsters(record.id)
end

local function ofType(word: string): (Thing) -> boolean
    return function(item: Thing): boolean
        local record = records.of(item)
        return record ~= nil and record.type == word
    end
end

local function ofLiving(who: Thing, self: Thing, name: string, word: string): boolean
    if name == "ispc" or name == "isnpc" then
        return (who:kind() == "player") == (name == "ispc")
    elseif name == "isgood" or name == "isevil" or name == "isneutral" then
        return name == `is{alignment.side(who)}`
    elseif name == "ischarmed" then
        return who:owner() ~= nil
    elseif name == "isfollow" then
        return traits.leader(who) ~= nil
    elseif name == "isfight" then
        return #who:foes() > 0
    elseif name == "isflying" then
        return who:is_flying()
    elseif name == "isactive" then
        return traits.position(who) ~= "sleeping"
    elseif name == "pos" then
        return string.sub(traits.position(who), 1, #word) == word
    elseif name == "isdelay" then
        return who:get("is_delayed", false)
    elseif name == "isvisible" then
        return not things.is_living(self) or self:notices(who)
    elseif name == "hastarget" then
        local target = things.with_id(who:get("target", ""))
        return target ~= nil and target:room() == who:room()
    elseif name == "istarget" then
        return codes.thing("q") == who
    elseif name == "class" then
        return traits.class(who) == (CLASSES[word] or word)
    elseif name == "race" then
        return word == "human" or word == "0"
    elseif name == "affected" then
        return EFFECTS[word] ~= nil and who:has_effect(EFFECTS[word])
    elseif name == "carries" or name == "wears" then
        return count(if name == "wears" then inUse(who) else things.items_in(who), meaning(word)) > 0
    elseif name == "has" or name == "uses" then
        return count(if name == "uses" then inUse(who) else things.items_in(who), ofType(word)) > 0
    end
    return false
end

-- `about` is a code such as `$n`, or for the likes of `mobhere` a name or number.
function checks.check(name: string, about: string, word: string?): boolean
    local self, here, subject = run.self(), run.here(), subjectOf(about)
    local value = string.lower(codes.fill(word or ""))
    if not self or not here then
        return false
    elseif name == "mobhere" or name == "objhere" then
        return count(if name == "mobhere" then here:livings() else things.items_in(here), meaning(about)) > 0
    elseif name == "mobexists" then
        return everywhere("monster", about) > 0 or things.living(about) ~= nil
    elseif name == "objexists" then
        return everywhere("item", about) > 0 or things.item(about) ~= nil
    elseif not subject then
        return false
    elseif name == "exists" then
        return true
    elseif name == "name" then
        return things.is_called(subject, value)
    elseif name == "objtype" then
        return ofType(value)(subject)
    elseif name == "indoors" then
        return not subject:room():is_outdoors()
    elseif name == "safe" then
        return subject:room():is_safe()
    end
    return things.is_living(subject) and ofLiving(subject, self, name, value)
end

local function ofPlace(self: Thing, here: Thing, name: string, about: string): number?
    if name == "hour" then
        return game.hour()
    elseif name == "mobinroom" then
        return count(here:livings(), meaning(about))
    elseif name == "mobinworld" or name == "objinworld" then
        return everywhere(if name == "mobinworld" then "monster" else "item", about)
    elseif name == "ovnumwear" then
        return count(inUse(self), meaning(about))
    elseif string.sub(name, 1, 5) == "ovnum" then
        return (if name ~= "ovnumcarry" then count(things.items_in(here), meaning(about)) else 0)
            + (if name ~= "ovnumroom" then count(things.items_in(self), meaning(about)) else 0)
    elseif not table.find({ "people", "players", "mobs", "clones", "order" }, name) then
        return nil
    end
    local found = 0
    for _, other in here:livings() do
        local isClone = other:definition() == self:definition()
        if other == self and name == "order" then
            break
        elseif other ~= self then
            local kind = if other:kind() == "player" then "players" else "mobs"
            found += if name == "people"
                    or name == kind
                    or (isClone and (name == "clones" or name == "order"))
                then 1
                else 0
        end
    end
    return found
end

function checks.figure(name: string, about: string?): number
    local self, here, dialect = run.self(), run.here(), run.current().values.dialect
    local ofRoom = self and here and ofPlace(self, here, name, about or "")
    local who = subjectOf(about or "")
    if ofRoom or not who then
        return ofRoom or UNKNOWN
    elseif name == "vnum" then
        return records.number(who)
    elseif name == "room" then
        return records.number(who:room())
    elseif not things.is_living(who) then
        local record = records.of(who)
        local place = tonumber(string.match(name, "^objval(%d)$") or "")
        return if place and record and record.values then record.values[place + 1] else UNKNOWN
    end
    local figures: { [string]: number } = {
        level = traits.level(who, if dialect == "merc" then 36 else 50),
        align = alignment.score(who),
        hpcnt = traits.health(who),
        sex = SEXES[traits.sex(who)],
        position = (POSITIONS[dialect] or POSITIONS.merc)[traits.position(who)],
        grpsize = #who:allies() - 1,
        numfighting = #who:foes(),
    }
    return if FIGURES[name] then who:figure(FIGURES[name]) else figures[name] or UNKNOWN
end

return checks
