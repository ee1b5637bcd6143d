--!strict
-- The state of a night. It is kept on the lamp, which vanishes with its copy of the wall.

local week = require("scripts/week")

export type Night = {
    serial: number,
    week: number,
    watch: number,
    wicks: number,
    wicksOwed: number,
    isFighting: boolean,
    -- How long this watch has lasted, and how long there has been no foe.
    seconds: number,
    quiet: number,
    watchers: number,
    waves: { { string } },
}

local night = {}

function night.lamp(room: Thing): Thing?
    return if room:has_tag("on_watch") then room:carried("lamp")[1] else nil
end

function night.of(lamp: Thing): Night
    local known = lamp:data("night")
    if known then
        return known
    end
    local serial, number = game.get("nights", 0) + 1, week.number()
    game.set("nights", serial)
    return lamp:data("night", {
        serial = serial,
        week = number,
        watch = 0,
        wicks = tables.night.wicks + week.extra(number, "wicks"),
        wicksOwed = 0,
        isFighting = false,
        seconds = 0,
        quiet = 0,
        watchers = 1,
        waves = {},
    })
end

function night.watchers(room: Thing): { Thing }
    local found: { Thing } = {}
    for _, one in room:livings() do
        if one:kind() == "player" and one:is_alive() then
            table.insert(found, one)
        end
    end
    return found
end

function night.foes(room: Thing): { Thing }
    local found: { Thing } = {}
    for _, one in room:livings() do
        if one:has_tag("foe") and one:is_alive() then
            table.insert(found, one)
        end
    end
    return found
end

return night
