--!strict

local MODEST = {
    "A green rocket climbs the sky and bursts with a polite cough. It is {caster}'s.",
    "Three gold sparks chase each other across the sky, courtesy of {caster}.",
}
local FINE = {
    "A wheel of blue fire rolls from one horizon to the other, and {caster} takes a bow.",
    "Silver rain falls upward all over the sky, and spells out nothing but {caster}'s good mood.",
}
local GRAND = {
    "A dragon made of fireworks circles the world, winks, and bursts into roses, because {caster} is showing off.",
    "For a moment there are two suns, and the second is wearing {caster}'s hat.",
}
local WRITING = "Letters of fire cross the sky, in {caster}'s hand: {words}"

on.prepare(function(cast)
    if cast.text ~= "" and cast.caster:level() < tune.writing_level then
        return `Until level {tune.writing_level} you can manage fireworks, but not words. Type 'pose' alone.`
    end
    return if (utf8.len(cast.text) or 0) > tune.longest_words
        then `The sky has room for {tune.longest_words} characters.`
        else nil
end)

on.cast(function(cast)
    local caster, level = cast.caster, cast.caster:level()
    local shows = if level >= tune.grand_level
        then GRAND
        elseif level >= tune.writing_level then FINE
        else MODEST
    local show = if cast.text ~= "" then WRITING else shows[random(#shows) + 1]
    for _, player in game.players() do
        caster:act(show, {
            to = player,
            style = "magic",
            speech = true,
            values = { caster = caster:name(player), words = cast.text },
        })
    end
end)
