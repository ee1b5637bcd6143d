--!strict
-- Tells a player the pack's own words, with commands marked. Never give it what a player typed.

return function(player: Thing, text: string?)
    if not text then
        return
    end
    for _, line in text:split("\n") do
        player:act((line:gsub("{", "{{")), { to = "self" })
    end
end
