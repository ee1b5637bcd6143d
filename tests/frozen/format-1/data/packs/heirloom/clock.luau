--!strict
-- `wind SECONDS WORD` sets a timer on this thing, and `doze SECONDS WORD` sets one on the player.
-- A timer adds its word to the property `chimed` of whatever it was set on.

local function set_timer(owner: Thing, text: string): boolean
    local seconds, word = string.match(text, "^(%d+) (%a+)$")
    owner:after(tonumber(seconds or "") or 1, "chime", { word = word })
    return true
end

on.verb("wind", function(event)
    return set_timer(event.self, event.text)
end)

on.verb("doze", function(event)
    return set_timer(event.who, event.text)
end)

on.timer("chime", function(event)
    event.self:set("chimed", event.self:get("chimed", "") .. event.data.word)
end)
