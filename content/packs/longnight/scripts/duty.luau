--!strict
-- One player's part in a night, and their tokens.

local week = require("scripts/week")

export type Duty = {
    serial: number,
    week: number,
    -- The watch that they last began, and how many they have seen through.
    watch: number,
    stood: number,
    mostWatchers: number,
    unbanked: number,
    isReady: boolean,
    isFighting: boolean,
    offer: { string },
}

local QUEST_WATCHES = 3

local duty = {}

function duty.of(player: Thing): Duty?
    return player:data("duty")
end

function duty.purse(player: Thing): { tokens: number }
    return player:data("purse", { tokens = 0 })
end

function duty.tokens(count: number): string
    return if count == 1 then "1 token" else `{count} tokens`
end

function duty.begin(player: Thing, serial: number, weekBegun: number): Duty
    player:exchange({ start = "first_night" })
    for _, condition in week.conditions(weekBegun) do
        if condition.watchers then
            player:give_effect(condition.watchers)
        end
    end
    return player:data("duty", {
        serial = serial,
        week = weekBegun,
        watch = 0,
        stood = 0,
        mostWatchers = 1,
        unbanked = 0,
        isReady = false,
        isFighting = false,
        offer = {},
    })
end

function duty.nextPay(player: Thing, own: Duty): number
    local wagers = player:effect_power("wager") or 0
    local rises = own.stood // tables.night.watches_a_rise
    return 1 + rises + week.extra(own.week, "pay") + wagers * tables.boons.wager_pays
end

-- Tokens are banked if the player is between watches, and lost if not.
function duty.finish(player: Thing)
    local own = duty.of(player)
    if not own then
        return
    end
    if own.isFighting then
        player:tell(
            `Your night is over. Watches stood: {own.stood}. You lose {duty.tokens(own.unbanked)}, and nothing else.`
        )
    elseif own.stood > 0 then
        local purse = duty.purse(player)
        purse.tokens += own.unbanked
        player:tell(
            `Watches stood: {own.stood}. You bank {duty.tokens(own.unbanked)}, and have {purse.tokens}.`
        )
        if own.stood >= QUEST_WATCHES then
            player:exchange({ advance = "first_night/stand" })
        end
    end
    player:set("duty", nil)
    for _, effect in player:effects() do
        if effect.id:match("^longnight:") then
            player:remove_effect(effect.id)
        end
    end
end

return duty
