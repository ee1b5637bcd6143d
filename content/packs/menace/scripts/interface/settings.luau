--!strict

local settings = {}

function settings.change(player: Thing, _: string)
    player:tell("No options yet.")
end

return settings
