--!strict
-- `whistle 3 hound 60 2` calls three for a minute, at a pace of two seconds.

on.cast(function(cast)
    local words = cast.text:split(" ")
    cast.caster:summon(words[2], {
        count = tonumber(words[1]),
        seconds = tonumber(words[3] or ""),
        pace = tonumber(words[4] or ""),
        hp = 50,
        sp = 20,
    })
end)
