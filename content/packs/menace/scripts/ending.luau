--!strict
-- The end of a run, and its score.

local body = require("scripts/body")
local hooks = require("scripts/hooks")
local items = require("scripts/items")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("scripts/words")

local SCORE = tables.score

local function score(has_won: boolean): number
    local hero, how = run.hero, run.hero.fate.how
    local gained = math.max(0, hero.gold - hero.first_gold)
    local points = SCORE.per_experience * hero.experience
        + SCORE.per_discovery * hero.discoveries
        + (if how == "died" then gained * SCORE.kept_percent // 100 else gained)
        + SCORE.per_depth * hero.deepest
        + SCORE.deep.each * math.clamp(hero.deepest - SCORE.deep.beyond, 0, SCORE.deep.most)
    if how == "escaped" then
        for _, item in hero.pack do
            points += (items.kind(item).worth or 0) * item.count
        end
        for _, monster in run.level.monsters do
            points += if monster.tame and tiles.distance(monster, hero) <= 1 then monster.hp else 0
        end
    end
    return if has_won then (points + SCORE.amulet) * 2 else points
end

return function()
    local player, hero = run.player, run.hero
    hooks.fire("run_ending")
    local has_won = hero.fate.how == "escaped" and body.has("Amulet of Yendor")
    local points = score(has_won)
    local story = if has_won
        then "escaped with the Amulet"
        elseif hero.fate.how == "escaped" then hero.fate.cause
        else `{hero.fate.cause} on level {hero.depth}`
    game.record_score(if has_won then "winners" else "menace", player:name(), points, `{hero.role}, {story}`)
    player:tell(`{words.capital(story)}, with {points} points.`)
    for depth = 1, tables.dungeon.deepest do
        player:set_volume(`level{depth}`, nil)
    end
    player:set_volume("hero", nil)
    if has_won and player:quest("amulet") == "fetch" then
        player:exchange({ advance = "amulet/fetch" })
    end
    player:hold_until_saved()
end
