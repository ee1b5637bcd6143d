--!strict
-- The guard who looks in on a vault, and the passage that he leads a trespasser out by.
--
-- `level.vault.turns` counts the hero's stay. During a visit `level.vault.visit` has the `guard`'s id, the `route` of
-- his passage with the tile that each spot `was`, the `step` of it that he is on, and `has_left` once he has.

local ask = require("scripts/ask")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local levels = require("scripts/levels")
local minds = require("scripts/minds")
local monsters = require("scripts/monsters")
local moving = require("scripts/moving")
local run = require("scripts/run")
local shop = require("scripts/shops/shop")
local sight = require("scripts/sight")
local tiles = require("scripts/tiles")

local VAULTS = tables.vaults
local TUNNELLING = { over = " #", square = " #-|" }

-- The shortest way from the vault's wall through rock to a corridor, or nothing if it is walled in by rooms.
local function plan_route(vault: Area): { any }?
    local grid, best = run.level.grid, nil :: { any }?
    local corridors = grid:find("#")
    for _, floor in grid:find(tiles.FLOWN, vault) do
        for place = 1, 4 do
            local gap = { x = floor.x + tiles.WAYS[place].x, y = floor.y + tiles.WAYS[place].y }
            local path = tiles.is(grid:get(gap.x, gap.y), "-|") and grid:path(gap, corridors, TUNNELLING)
            if path and (not best or #path < #best) then
                table.remove(path)
                table.insert(path, 1, gap)
                best = path
            end
        end
    end
    return best
end

local function is_on(route: { any }, spot: Spot): boolean
    for _, step in route do
        if step.x == spot.x and step.y == spot.y then
            return true
        end
    end
    return false
end

local function dismiss(visit: any)
    local guard = monsters.with_id(visit.guard)
    if guard and guard.peaceful and not guard.tame then
        monsters.remove(guard)
        visit.has_left = true
    end
end

-- Nobody and nothing is left in the rock, and no pet in the vault.
local function seal(vault: any)
    local level, route = run.level, vault.visit.route
    dismiss(vault.visit)
    vault.visit, vault.turns = nil, nil
    for _, step in route do
        level.grid:set(step.x, step.y, step.was)
        level.grid:remember(
            step.x,
            step.y,
            if level.grid:recall(step.x, step.y) == " " then " " else step.was
        )
        for _, item in items.at(step) do
            items.put(items.lift(item), vault)
        end
    end
    for _, monster in level.monsters do
        local is_shut_in = is_on(route, monster) or (monster.tame and tiles.contains(vault, monster))
        local spot = is_shut_in and (monsters.free_spot(run.hero) or monsters.free_spot())
        if spot then
            monsters.move(monster, spot.x, spot.y)
        end
    end
end

function ask.answers.vault_name(text: string)
    local vault = run.level.vault
    local guard = vault and vault.visit and monsters.with_id(vault.visit.guard)
    if not guard then
        return
    elseif table.find(VAULTS.owners, text:lower():match("%a+") or "") then
        shop.speak(guard, "A thousand pardons! I shall leave you to your counting.")
        seal(vault)
    elseif run.hero.gold > 0 then
        shop.speak(guard, "You are not on my list. Put down all that gold, and I shall show you out.")
    else
        shop.speak(guard, "You are not on my list. This way out, please.")
    end
end

local function call_guard(vault: any)
    local grid, route = run.level.grid, plan_route(vault)
    vault.turns = nil
    if not route then
        run.say("A guard marches you out by a hidden way, and your gold stays behind.")
        if run.hero.gold > 0 then
            items.put(items.plain("gold piece", run.hero.gold), run.hero)
        end
        run.hero.gold = 0
        moving.arrive(levels.landing())
        return
    end
    for _, step in route do
        step.was = grid:get(step.x, step.y)
        grid:set(step.x, step.y, "#")
    end
    local guard = monsters.make("guard", route[1], { peaceful = true, guards_vault = true })
    vault.visit = { guard = guard and guard.id, route = route, step = 1 }
    if guard then
        sight.look()
        run.say("A piece of the wall swings open, and a guard looks in.")
        ask.text('"And who might you be?"', "vault_name")
    end
end

local function lead(guard: any, visit: any)
    local hero, ahead = run.hero, visit.route[visit.step + 1]
    local is_inside = tiles.contains(run.level.vault, hero)
    if hero.gold > 0 and not is_inside and is_on(visit.route, hero) then
        shop.speak(guard, "That gold is not yours. Stop, thief!")
        shop.enrage(guard)
    elseif hero.gold > 0 then
        if hero.turn % VAULTS.reminder_turns == 0 then
            shop.speak(guard, "The gold, please. All of it.")
        end
    elseif tiles.distance(guard, hero) > VAULTS.lead then
        return
    elseif ahead and minds.is_beside(guard, ahead) and monsters.is_free(ahead.x, ahead.y) then
        visit.step += 1
        minds.step(guard, ahead.x, ahead.y)
    else
        shop.speak(guard, "Straight on from here, and do not come back.")
        dismiss(visit)
    end
end

hooks.add("monster_turn", function(monster: any): boolean
    local visit = monster.guards_vault and monster.peaceful and run.level.vault and run.level.vault.visit
    if visit and not monster.tame then
        lead(monster, visit)
        return true
    end
    return false
end)

hooks.add("each_turn", function()
    local hero, vault = run.hero, run.level.vault
    if not vault then
        return
    end
    local is_inside, visit = tiles.contains(vault, hero), vault.visit
    if not visit then
        vault.turns = if is_inside then (vault.turns or 0) + 1 else nil
        if
            is_inside
            and vault.turns >= VAULTS.guard_turns
            and not (hero.helpless or hero.asking or hero.swallowed)
        then
            call_guard(vault)
        end
    -- With the guard gone, the way stays open only for one who leaves the gold.
    elseif if is_inside then visit.has_left and hero.gold > 0 else not is_on(visit.route, hero) then
        seal(vault)
        run.say("The guard's passage grinds shut.")
    end
end)

hooks.add("leaving_level", function()
    local vault = run.level.vault
    if vault and vault.visit then
        seal(vault)
    end
end)

return true
