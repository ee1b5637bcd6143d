--!strict
-- What traps, fountains, thrones and the gods have in common.

local body = require("scripts/body")
local dice = require("base:library/dice")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")

local common = {}

-- The last of some rows whose `from` a figure reaches.
function common.row_for(rows: { any }, figure: number): any
    local found = rows[1]
    for _, row in rows do
        found = if figure >= row.from then row else found
    end
    return found
end

-- Beside the hero, and of any kind if there is no name. Says whether any came.
function common.summon(name: string?, count: number): boolean
    local came = false
    for _ = 1, count do
        came = monsters.make(name, run.hero) ~= nil or came
    end
    return came
end

-- Why the hero cannot touch what is underfoot, if so.
function common.out_of_reach(thing: string): string?
    return if run.hero.swallowed
        then `You cannot reach the {thing} from in here.`
        elseif body.has("levitation") then `You are floating too high above the {thing}.`
        else nil
end

-- Says whether it was a long sword, and not Excalibur already.
function common.make_excalibur(item: any): boolean
    if not item or item.kind ~= "long sword" or item.name == "Excalibur" then
        return false
    end
    item.name, item.plus, item.cursed, item.known_cursed = "Excalibur", math.max(0, item.plus), nil, nil
    pack.refit()
    return true
end

-- Does something with the fountain or throne underfoot, which may then be gone. `use` can move the hero.
function common.wear_out(one_in: number, going: string, use: () -> ())
    local grid, x, y = run.level.grid, run.hero.x, run.hero.y
    run.spend()
    use()
    if not run.hero.fate and grid:get(x, y) ~= "." and dice.one_in(one_in) then
        grid:set(x, y, ".")
        grid:remember(x, y, ".")
        run.say(going)
    end
end

return common
