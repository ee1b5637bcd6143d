--!strict
-- For a weapon or armour that some players cannot use. tune: refuses (a list of "good", "evil" and "neutral").

local alignment = require("base:library/alignment")

local function refusal(who: Thing): string?
    local is_refused = who:kind() == "player" and alignment.is_among(who, tune.refuses)
    return if is_refused then "It stings your hand. It is not for someone of your morals." else nil
end

on.before_wear(function(event)
    return refusal(event.who)
end)

on.before_wield(function(event)
    return refusal(event.who)
end)
