--!strict
-- The end of a run, and its score.

local body = require("scripts/body")
local epitaph = require("scripts/interface/epitaph")
local hooks = require("base:library/hooks")
local identity = require("scripts/interface/identity")
local items = require("scripts/items")
local run = require("scripts/run")
local tiles = require("scripts/tiles")

local SCORE = tables.score

local function kept(gold: number): number
    return if run.hero.fate.how == "died" then gold * SCORE.kept_percent // 100 else gold
end

local function score(has_won: boolean): number
    local hero, how = run.hero, run.hero.fate.how
    local gained = math.max(0, hero.gold - hero.first_gold)
    local points = SCORE.per_experience * hero.experience
        + SCORE.per_discovery * hero.discoveries
        + kept(gained)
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
    local board, who = if has_won then "winners" else "menace", identity.role()
    who = if identity.name() == player:name() then who else `{identity.name()} the {who}`
    local place = game.record_score(board, player:name(), points, `{who}, {story}`)
    epitaph.tell_fate(story, points, kept(hero.gold))
    epitaph.tell_scores(board, place)
    if has_won then
        game.set("news", `{player:name()} was the last to bring out the Amulet.`)
    end
    for depth = 1, tables.dungeon.deepest do
        player:set_volume(`level{depth}`, nil)
    end
    player:set_volume("hero", nil)
    if has_won and player:quest("amulet") == "fetch" then
        player:exchange({ advance = "amulet/fetch" })
    end
    player:hold_until_saved()
end
