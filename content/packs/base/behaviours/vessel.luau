--!strict
-- For an item with `consume = { drink = true, kept = true }`, which a player can `fill` at a fountain and `empty`.
-- tune: holds and left (draughts), liquid (a `name`, and perhaps `alcohol` and an `effect`).

local liquids = require("base:library/liquids")
local naming = require("base:library/naming")

-- One pack cannot see what another's fountain holds.
local WATER: liquids.Liquid = { name = "water" }

local function contents(vessel: Thing): (number, liquids.Liquid)
    return vessel:get("draughts", tune.left), vessel:get("liquid") or tune.liquid
end

local function refusal(vessel: Thing, who: Thing): string?
    local left, liquid = contents(vessel)
    return if left == 0 then "It is empty." else liquids.refusal(liquid, who)
end

local function drink(vessel: Thing, who: Thing)
    local left, liquid = contents(vessel)
    vessel:set("draughts", left - 1)
    liquids.swallow(liquid, who)
    if left == 1 then
        who:tell("That was the last of it.")
    end
end

on.verb("drink", function(event)
    local vessel, who = event.self, event.who
    if who:find(naming.without("from", event.text)) ~= vessel then
        return false
    end
    local why = refusal(vessel, who)
    if why then
        who:tell(why)
    elseif vessel:holder() ~= who then
        who:act("{Actor} {drink|drinks} from {item}.", { item = vessel })
        drink(vessel, who)
    else
        -- The game's own command drinks from what is carried, and so other scripts hear of it.
        return false
    end
    return true
end)

on.consume(function(event)
    local why = refusal(event.self, event.who)
    if why then
        event.who:tell(why)
    else
        drink(event.self, event.who)
    end
end)

local function fountain(who: Thing, text: string): Thing?
    local named = who:find(naming.without("with", naming.without("at", naming.without("from", text))))
    local candidates: { Thing } = if named then { named } else who:room():contents()
    for _, thing in candidates do
        if thing:has_tag("fountain") and who:notices(thing) then
            return thing
        end
    end
    return nil
end

on.verb("fill", function(event)
    local vessel, who = event.self, event.who
    local meant, rest = naming.item(who, event.text)
    if meant ~= vessel then
        return false
    end
    local source = fountain(who, rest)
    if not source then
        who:tell("There is nothing here to fill it from.")
        return true
    end
    local left, old = contents(vessel)
    local new: liquids.Liquid = source:get("liquid") or WATER
    if left > 0 and old.name ~= new.name then
        who:tell("It holds something else, so 'empty' it first.")
    else
        -- Topping up does not wash poison out.
        local effect = new.effect or (if left > 0 then old.effect else nil)
        vessel:set("liquid", { name = new.name, alcohol = new.alcohol, effect = effect })
        vessel:set("draughts", tune.holds)
        who:act("{Actor} {fill|fills} {item} from {target}.", { item = vessel, target = source })
    end
    return true
end)

local function empty(event: { self: Thing, who: Thing, text: string }): boolean
    local vessel, who = event.self, event.who
    if naming.item(who, naming.without("out", event.text)) ~= vessel then
        return false
    elseif contents(vessel) == 0 then
        who:tell("It is empty.")
    else
        vessel:set("draughts", 0)
        who:act("{Actor} {empty|empties} {item}.", { item = vessel })
    end
    return true
end

on.verb("empty", empty)
on.verb("pour out", empty)
