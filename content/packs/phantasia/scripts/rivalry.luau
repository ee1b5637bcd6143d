--!strict
-- Which heroes may harm each other. Entering the realm is consent, so only the host's `pvp = "off"` bars it.

local LEAST_LEVEL = tables.crown.harm_level

local rivalry = {}

function rivalry.is_allowed(): boolean
    return game.pvp() ~= "off"
end

-- Why no harm may be done, to this hero if one is given.
function rivalry.bar(target: Sheet?): string?
    if not rivalry.is_allowed() then
        return "Players cannot harm each other on this server."
    elseif target and target.level < LEAST_LEVEL then
        return `A hero below level {LEAST_LEVEL} is safe from that.`
    end
    return nil
end

function rivalry.warn(player: Thing)
    if rivalry.is_allowed() then
        player:tell(
            `To enter Phantasia is to consent to its rules: from level {LEAST_LEVEL}, other players may duel your hero to the death, `
                .. "or harm it by decree. See 'help duels'."
        )
    end
end

return rivalry
