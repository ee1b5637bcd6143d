--!strict
-- A room where someone must stay while a friend opens a barrier elsewhere.

local dice = require("base:library/dice")

local names: { string }? = (tune :: any).names

for _, verb in tune.verbs do
    on.verb(verb, function(event)
        local family = if names then dice.pick(names) else nil
        event.who:give_effect("posted")
        event.who:set("family", family)
        event.who:act(tune.text, { values = { family = family or "" } })
        event.self:room_for(tune.barrier_room):tell(tune.heard)
    end)
end
