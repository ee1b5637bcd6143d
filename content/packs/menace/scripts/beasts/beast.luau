--!strict
-- What all the specials share.

local body = require("scripts/body")
local monsters = require("scripts/monsters")
local run = require("scripts/run")

-- What a monster is made with and what it leaves are its own, even if it is tame or cancelled.
local ALWAYS: { [string]: boolean } = { made = true, died = true }

local beast = {}

function beast.is_potent(monster: any): boolean
    return not (monster.cancelled or monster.tame)
end

-- Adds to a kind's special. An earlier one for the same moment goes first.
function beast.on(name: string, moment: string, act: (...any) -> ...any)
    local special = monsters.specials[name] or {}
    local earlier: any = special[moment]
    monsters.specials[name] = special
    special[moment] = function(monster: any, ...: any): any
        return (ALWAYS[moment] or beast.is_potent(monster))
            and (earlier and earlier(monster, ...) or act(monster, ...))
    end
end

-- By the hero's own eyes, and not by telepathy.
function beast.meets_eye(monster: any): boolean
    return not body.is_blind() and not run.hero.swallowed and monsters.is_seen(monster)
end

-- Made by chance, or as its level is dug, when the hero is nowhere yet.
function beast.is_wild(monster: any, by_chance: boolean?): boolean
    return not monster.tame and (by_chance or monster.staged_wild or run.hero.x < 0)
end

function beast.carried(monster: any, kind: string): any
    for _, item in monster.items do
        if item.kind == kind then
            return item
        end
    end
    return nil
end

return beast
