--!strict
-- The chameleon, which keeps `is_chameleon` in any shape, and the stalker, which shows none.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local run = require("scripts/run")

hooks.add("monster_turn", function(monster: any): boolean
    if monster.cancelled and monster.kind == "stalker" then
        monster.invisible = nil
    end
    if not monster.is_chameleon and monster.kind ~= "chameleon" then
        return false
    end
    monster.is_chameleon = true
    local name = monster.kind
    if monster.cancelled or body.has("protection from shape changers") then
        name = "chameleon"
    elseif dice.one_in(tables.beast_tricks.chameleon_one_in) then
        local row = tables.monsters[dice.d(tables.wildlife.ordinary)]
        name = if run.hero.wiped_out[row.glyph] then name else row.name
    end
    if name == monster.kind then
        return false
    end
    monsters.show(monster, "ripples, and changes shape.")
    monsters.reshape(monster, name)
    return true
end)

return true
