--!strict
-- `achievements` shows what is earned, and what is nearest.

local deeds = require("achievements/deeds")
local words = require("base:library/words")

local NEAREST = 5

type Goal = { line: string, share: number, place: number }

local function line_of(achievement: deeds.Achievement, progress: string): string
    local title = if achievement.title == "" then "" else ` Title: {achievement.title}.`
    return `  {achievement.name} [{progress}]: {achievement.text}{title}`
end

on.command(function(event)
    local who, shows_all = event.who, game.is_word("all", words.trimmed(event.text):lower())
    deeds.review(who, true)
    local earned = who:data("earned") or {}
    local lines: { string }, goals: { Goal } = {}, {}
    for place, achievement: any in tables.achievements do
        if earned[achievement.id] then
            table.insert(lines, line_of(achievement, "earned"))
            if achievement.title ~= "" then
                who:grant_title(achievement.title)
            end
        else
            local count = deeds.count(who, achievement.count)
            local line = line_of(achievement, `{count} of {achievement.needs}`)
            table.insert(goals, { line = line, share = count / achievement.needs, place = place })
        end
    end
    table.insert(
        lines,
        1,
        `You have {#lines} of {#tables.achievements} achievements, and {deeds.renown(who)} renown.`
    )
    if not shows_all then
        table.sort(goals, function(one: Goal, other: Goal): boolean
            return if one.share == other.share then one.place < other.place else one.share > other.share
        end)
    end
    for at, goal in goals do
        if at == 1 then
            table.insert(
                lines,
                if shows_all then "Still to do:" else "Nearest ('achievements all' lists the rest):"
            )
        end
        if shows_all or at <= NEAREST then
            table.insert(lines, goal.line)
        end
    end
    who:page(table.concat(lines, "\n"))
end)
