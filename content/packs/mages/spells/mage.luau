--!strict

local function listMages(caster: Thing)
    caster:tell("Mages in the game:")
    for _, player in game.players() do
        if player:guild() == caster:guild() and caster:notices(player) then
            local name = player:name()
            caster:tell(
                if player:listens("mage") then `  {name} is listening.` else `  {name} is not listening.`
            )
        end
    end
end

on.prepare(function(cast)
    local unheard = cast.text ~= "" and not cast.caster:listens("mage")
    return if unheard then "You are not listening to the mage line. Type 'channel mage on'." else nil
end)

on.cast(function(cast)
    if cast.text == "" then
        listMages(cast.caster)
    else
        cast.caster:speak_on("mage", cast.text)
    end
end)
