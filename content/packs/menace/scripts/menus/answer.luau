--!strict
-- Everything typed while a question is open.

local play = require("scripts/play")
local tiles = require("scripts/tiles")

local function hear_as_word(word: string)
    on.verb(word, function(event)
        play.take(event.self, { word = word, text = event.text })
    end)
end

for _, way in tiles.WAYS do
    hear_as_word(way.name)
end
hear_as_word("up")
hear_as_word("down")
hear_as_word("leave")
hear_as_word("tap")

for _, word in { "yes", "no", "item", "new", "fountain", "throne" } do
    on.verb(word, function(event)
        play.take(event.self, { key = word })
    end)
end

on.key(function(event)
    -- A question that wants text is answered by a line, and no key but Escape is part of that.
    if event.key == "escape" or event.self:menu() ~= "menace:text" then
        play.take(event.self, { key = event.key })
    end
end)

on.line(function(event)
    play.take(event.self, { line = event.text })
end)

on.timer("carry_on", play.resume)
