--!strict
-- The triggers that a typed line can set off: commands, doors, spells and meals.
local dg = require("library/imported/dg")
local firing = require("library/imported/dg/firing")
local things = require("library/imported/things")

local DOOR_VERBS = { "open", "close", "lock", "unlock", "pick" }
local MEAL_VERBS = { "eat", "drink", "quaff" }
local SPELLS: { [string]: string } =
    { missile = "magic missile", shock = "shocking grasp", fireball = "fireball" }

-- As a bit of an item's `amount`: in use, carried, or on the floor.
local function placeOf(item: Thing): number
    return if item:is_in_use() then 1 elseif item:holder() == item:room() then 4 else 2
end

local function command(set: firing.Set, self: Thing, who: Thing, word: string, text: string): boolean
    local function fits(heading: dg.Heading): boolean
        local phrase = string.lower(heading.phrase or "")
        return phrase ~= ""
            and (string.sub(phrase, 1, 1) == "*" or string.sub(word, 1, #phrase) == phrase)
            and (heading.owner ~= "item" or heading.amount // placeOf(self) % 2 == 1)
    end
    local function isTaken(answer: number): boolean
        return answer ~= 0
    end
    local values = firing.by(who, { cmd = word, arg = text })
    -- A room tries only the first that fits.
    local answer =
        firing.fire(set, self, "command", values, fits, if self:kind() == "room" then nil else isTaken)
    return (answer or 0) ~= 0
end

local function doorMeant(room: Thing, text: string): string?
    local found: string? = nil
    for _, direction in room:exits() do
        local door = room:door(direction)
        for word in string.gmatch(string.lower(text), "%S+") do
            if door and string.sub(direction, 1, #word) == word then
                return direction
            elseif door and (word == "door" or string.find(door.name, word, 1, true)) then
                found = found or direction
            end
        end
    end
    return found
end

local function spell(set: firing.Set, self: Thing, who: Thing, verb: string, text: string): number?
    local name, aim = verb, text
    if verb == "cast" then
        name, aim = things.first_word(text)
    end
    local target = if aim == "" then who:foes()[1] else who:find(aim)
    if target ~= self and self:kind() ~= "room" then
        return nil
    end
    return firing.fire(
        set,
        self,
        "cast",
        firing.by(who, { spellname = SPELLS[name] or name, victim = things.handle(target) })
    )
end

-- Says whether a trigger took the line.
return function(set: firing.Set, self: Thing, who: Thing, word: string, verb: string, text: string): boolean
    if command(set, self, who, word, text) then
        return true
    elseif not firing.is_alert(self, nil) or not who:exists() then
        return false
    elseif set.triggers.door and table.find(DOOR_VERBS, verb) then
        local direction = doorMeant(self:room(), text)
        return direction ~= nil
            and firing.fire(set, self, "door", firing.by(who, { cmd = verb, direction = direction })) == 0
    elseif set.triggers.consume and table.find(MEAL_VERBS, verb) and who:find(text) == self then
        local answer = firing.fire(set, self, "consume", firing.by(who, { command = verb }), firing.always)
        return answer == 0 or not self:exists()
    end
    return set.triggers.cast ~= nil
        and (verb == "cast" or SPELLS[verb] ~= nil)
        and spell(set, self, who, verb, text) == 0
end
