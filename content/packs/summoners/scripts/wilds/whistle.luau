--!strict
-- The works whistle stops the Overman whatever he is doing, but not often.

local words = require("base:library/words")

local NAMES = words.set({ "", "whistle", "the whistle" })

for _, verb in { "blow", "sound", "whistle" } do
    on.verb(verb, function(event)
        local overman, player = event.self, event.who
        if not NAMES[event.text:lower()] then
            return false
        elseif #overman:foes() == 0 then
            player:tell("The Overman has done nothing yet to need a break from. Save it for a fight.")
        elseif overman:has_mark("had_tea") then
            player:tell("The whistle only wheezes. It has not got its breath back.")
        else
            player:act("{Actor} {blow|blows} one blast on the works whistle.")
            overman:mark("had_tea", tune.seconds_apart)
            overman:interrupt()
            overman:remove_effect("overtime")
            overman:give_effect("tea_break")
        end
        return true
    end)
end
