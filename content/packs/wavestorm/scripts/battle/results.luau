--!strict
-- What came of a hero's last battle, kept until its player shows that they are there.
--
-- A link can be dead for minutes before the server knows, so the lines are kept whether or not there seems to be one.

local field = require("scripts/battle/field")

local KEY = "results"
local MOST_LINES = 40

local results = {}

function results.keep(player: Thing, text: string)
    local lines: { string } = player:get(KEY, {})
    table.insert(lines, text)
    if #lines > MOST_LINES then
        -- The first lines have the outcome, and the last the level reached.
        table.remove(lines, MOST_LINES // 2)
    end
    player:set(KEY, lines)
end

-- Outside a battle it only tells.
function results.tell(player: Thing, text: string)
    player:tell(text)
    if field.fighter_of(player) then
        results.keep(player, text)
    end
end

function results.forget(player: Thing)
    if player:get(KEY) then
        player:set(KEY, nil)
    end
end

function results.retell(player: Thing)
    local lines: { string }? = player:get(KEY)
    if lines then
        player:tell(`From your last battle:\n{table.concat(lines, "\n")}`)
        results.forget(player)
    end
end

return results
