--!strict
-- Counts what a character has done, and awards the achievements that follow.

local boards = require("achievements/boards")
local text = require("library/text")

export type Achievement = {
    id: string,
    name: string,
    count: string,
    needs: number,
    points: number,
    title: string,
    text: string,
}

-- These counts have a scoreboard of the same name.
local BOARDS: { [string]: boolean } = { bosses = true, quests = true, events = true }
-- A set stops growing here, well past the last achievement that counts it.
local LARGEST_SET = 300

local by_count: { [string]: { Achievement } } = {}
for _, achievement: any in tables.achievements do
    by_count[achievement.count] = by_count[achievement.count] or {}
    table.insert(by_count[achievement.count], achievement)
end

local deeds = {}

-- These are read from the character, so that one who has done nothing yet has nothing stored.
local FIGURES: { [string]: (player: Thing) -> number } = {
    level = function(player)
        return player:level()
    end,
    quests = function(player)
        return #player:quests_done()
    end,
    rooms = function(player)
        return player:rooms_seen()
    end,
    wealth = function(player)
        return player:figure("coins") + player:figure("bank")
    end,
}

function deeds.count(player: Thing, count: string): number
    local figure = FIGURES[count]
    return if figure then figure(player) else (player:data("counts") or {})[count] or 0
end

function deeds.renown(player: Thing): number
    local earned, points = player:data("earned") or {}, 0
    for _, achievement in tables.achievements do
        points += if earned[achievement.id] then achievement.points else 0
    end
    return points
end

local function award(player: Thing, achievement: Achievement, quietly: boolean?)
    player:data("earned", {})[achievement.id] = true
    boards.post(player, "renown", deeds.renown(player))
    if not quietly then
        local values = { deed = achievement.name, points = tostring(achievement.points) }
        text.show(player, 'Achievement: "{deed}", for {points} renown. See `achievements`.', values, "good")
        if achievement.title ~= "" then
            player:grant_title(achievement.title)
        end
    end
end

-- Raises a count to `value`, if it is lower.
function deeds.reach(player: Thing, count: string, value: number, quietly: boolean?)
    if value == 0 or not FIGURES[count] and value <= deeds.count(player, count) then
        return
    elseif not FIGURES[count] then
        player:data("counts", {})[count] = value
    end
    if BOARDS[count] then
        boards.post(player, count, value)
    end
    for _, achievement in by_count[count] do
        if achievement.needs <= value and not player:data("earned", {})[achievement.id] then
            award(player, achievement, quietly)
        end
    end
end

function deeds.add(player: Thing, count: string, more: number?)
    deeds.reach(player, count, deeds.count(player, count) + (more or 1))
end

-- Counts `which` once, however often it comes.
function deeds.note(player: Thing, count: string, which: string)
    local noted, size = player:data(`{count}:noted`, {}), deeds.count(player, count)
    if not noted[which] and size < LARGEST_SET then
        noted[which] = true
        deeds.reach(player, count, size + 1)
    end
end

-- Awards what a character's figures show by themselves.
function deeds.review(player: Thing, quietly: boolean?)
    for _, count in { "level", "quests", "rooms", "wealth" } do
        deeds.reach(player, count, deeds.count(player, count), quietly)
    end
    if player:level() > 1 then
        boards.post(player, "experience", player:figure("xp"))
    end
end

return deeds
