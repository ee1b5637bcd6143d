--!strict
-- `recall` with no words, which in most games means going home.

on.command(function(event)
    local player = event.who
    if event.text ~= "" then
        return false
    elseif #player:carried("homing_stone") == 0 then
        player:act(
            "You have no homing stone. Mrs Purl sells them in Featherbed Lane, south of the inn yard. Until then,"
                .. " `travel square` walks back to town. To read a channel again, type `recall CHANNEL`.",
            { to = "self" }
        )
        return true
    end
    -- Going by `use` bars ghosts and the held, who may still read a channel.
    local _, refusal = player:force("use homing stone")
    if refusal then
        player:tell(refusal)
    end
    return true
end)
