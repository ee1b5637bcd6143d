--!strict
-- For an item that never runs dry. Tag it `fountain`, so that vessels can be filled at it.
-- tune: liquid (a `name`, and perhaps `alcohol` and an `effect`).

local liquids = require("base:library/liquids")
local naming = require("base:library/naming")

local LIQUID: liquids.Liquid = tune.liquid :: any

-- A vessel cannot read this script's `tune`.
on.spawn(function(event)
    event.self:set("liquid", LIQUID)
end)

on.verb("drink", function(event)
    local who, text = event.who, naming.without("from", event.text)
    local meant = who:find(text)
    if meant ~= event.self and (meant or (text ~= "" and text:lower() ~= LIQUID.name)) then
        return false
    end
    local refusal = liquids.refusal(LIQUID, who)
    if refusal then
        who:tell(refusal)
    else
        who:act("{Actor} {drink|drinks} from {item}.", { item = event.self })
        liquids.swallow(LIQUID, who)
    end
    return true
end)
