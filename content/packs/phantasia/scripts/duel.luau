--!strict
-- Fights between two heroes. Each sheet holds the other's name, and whether it has the turn.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local land = require("scripts/land")
local rivalry = require("scripts/rivalry")
local words = require("scripts/words")

local DUEL = tables.duel
local duel = {}

local function speed(sheet: Sheet, other: Sheet): number
    local gap, mismatch = other.level - sheet.level, DUEL.mismatch
    local is_outmatched = gap > mismatch.levels and gap > other.level * mismatch.share
    return hero.quickness(sheet) * (if is_outmatched then mismatch.quickness else 1)
end

local function keep_watch(player: Thing, sheet: Sheet)
    if not sheet.watching then
        sheet.watching = true
        player:after(sheet.duel.deadline - game.now(), "duel")
    end
end

local function give_turn(player: Thing, sheet: Sheet, rival: Thing, other: Sheet)
    local deadline = game.now() + DUEL.seconds
    sheet.duel = { with = rival:name(), has_turn = true, deadline = deadline }
    other.duel = { with = player:name(), has_turn = false, deadline = deadline }
    words.say(player, "It is your turn.", "bold")
    rival:tell(`You wait for {player:name()}.`)
    keep_watch(player, sheet)
    keep_watch(rival, other)
end

local function is_free(sheet: Sheet?): boolean
    return sheet ~= nil
        and not rivalry.bar(sheet)
        and not (sheet.cloaked or sheet.duel or sheet.foe or sheet.question or sheet.trade or sheet.doom)
end

-- Starts one with anybody on this spot, and says whether it did.
function duel.seek(player: Thing, sheet: Sheet): boolean
    if not is_free(sheet) or not player:is_linked() or player:room():is_safe() then
        return false
    end
    for _, rival in player:room():livings() do
        local other = rival ~= player and rival:kind() == "player" and rival:is_linked() and rival:sheet()
        if other and is_free(other) then
            local lead = speed(sheet, other) - speed(other, sheet)
            lead = if lead == 0 then sheet.level - other.level else lead
            if lead ~= 0 then
                words.say(
                    player,
                    `You come face to face with {rival:name()}, level {other.level}. A duel!`,
                    "danger"
                )
                words.say(
                    rival,
                    `You come face to face with {player:name()}, level {sheet.level}. A duel!`,
                    "danger"
                )
                if lead > 0 then
                    give_turn(player, sheet, rival, other)
                else
                    give_turn(rival, other, player, sheet)
                end
                hero.stir(rival:name())
                return true
            end
        end
    end
    return false
end

-- Nobody moves or heals, so that it starts again when both are there.
local function break_off(player: Thing, sheet: Sheet)
    local function tell(who: Thing?, with: string)
        if who then
            who:tell(`The duel with {with} is broken off. It starts again if you are both here and playing.`)
        end
    end
    local name = sheet.duel.with
    local other: Sheet? = game.sheet(name)
    if other and other.duel and other.duel.with == player:name() then
        other.duel = nil
        tell(hero.playing(name), player:name())
        hero.stir(name)
    end
    sheet.duel = nil
    tell(player, name)
end

-- The host may have barred duels since this one began.
function duel.enforce_bar(player: Thing, sheet: Sheet)
    if sheet.duel and not rivalry.is_allowed() then
        sheet.duel = nil
        player:tell("Your duel is called off, for players can no longer harm each other on this server.")
    end
end

-- The other hero, if it is still there to be fought.
local function opponent(player: Thing, sheet: Sheet): (Thing?, any)
    local rival = hero.playing(sheet.duel.with)
    local other = rival and rival:is_linked() and rival:room() == player:room() and rival:sheet()
    return if other and other.duel and other.duel.with == player:name() then rival else nil, other
end

local function step_away(sheet: Sheet)
    sheet.duel = nil
    land.scatter(sheet, DUEL.shift, 1)
    land.owe(sheet, "upkeep")
end

local function win(player: Thing, sheet: any, rival: Thing, other: any)
    for _, figure in { "experience", "gold", "gems", "amulets", "charms" } do
        sheet[figure] += other[figure]
    end
    sheet.crowns += if sheet.level < tables.crown.melting_level then other.crowns else 0
    for _, figure in { "sword", "shield", "quicksilver" } do
        sheet[figure] = math.max(sheet[figure], other[figure])
    end
    words.say(
        player,
        `You defeat {rival:name()}, and take their treasures and {words.figure(other.experience)} experience.`,
        "good"
    )
    other.duel, other.doom = nil, { cause = `slain by {player:name()}`, final = true }
    player:hold_until_saved()
    step_away(sheet)
end

local function wound(player: Thing, sheet: Sheet, rival: Thing, other: Sheet, verb: string, damage: number)
    sheet.sin += DUEL.sin
    other.energy -= damage
    player:tell(`You {verb} {rival:name()} for {words.figure(damage)}.`)
    words.say(rival, `{player:name()} {verb}s you for {words.figure(damage)}.`, "danger")
    if other.energy < 0 then
        win(player, sheet, rival, other)
    end
end

-- Each returns a reason if it cannot be done, and then the turn is not spent.
local moves: { [string]: (player: Thing, sheet: Sheet, rival: Thing, other: Sheet) -> string? } = {}

function moves.fight(player, sheet, rival, other)
    wound(player, sheet, rival, other, "hit", dice.roll(DUEL.least_blow, hero.strength(sheet)))
    return nil
end

function moves.blast(player, sheet, rival, other)
    local blast = DUEL.blast
    local manna = math.min(sheet.manna, blast.manna_per_level * sheet.level)
    local power = (math.random() + blast.least) * manna * sheet.magic / blast.share
    sheet.manna -= manna
    wound(player, sheet, rival, other, "blast", power + dice.roll(blast.base, hero.strength(sheet)))
    return nil
end

function moves.run(player, sheet, rival, other)
    local escapes = dice.happens(DUEL.run)
    player:tell(if escapes then `You get away from {rival:name()}.` else "You cannot get away.")
    rival:tell(`{player:name()} {if escapes then "runs away" else "tries to run, and fails"}.`)
    if escapes then
        step_away(sheet)
        step_away(other)
    end
    return nil
end

function moves.luckout(player, sheet, rival, other)
    if sheet.outwitted == rival:name() then
        return "You have tried that already."
    end
    sheet.outwitted = rival:name()
    local works = dice.happens(DUEL.luckout)
    player:tell(if works then "Luck is with you!" else "Luck is not with you.")
    rival:tell(`{player:name()} trusts to luck, {if works then "and has it" else "in vain"}.`)
    if works then
        win(player, sheet, rival, other)
    end
    return nil
end

duel.choices = {} :: { [string]: (Thing, Sheet) -> () }

for name, move in moves do
    duel.choices[name] = function(player: Thing, sheet: Sheet)
        local rival, other = opponent(player, sheet)
        if not rival then
            player:tell(
                `{sheet.duel.with} is not there. The duel waits up to {DUEL.seconds} seconds for them.`
            )
            return
        end
        local why = if sheet.duel.has_turn
            then move(player, sheet, rival, other)
            else `It is {rival:name()}'s turn.`
        hero.stir(rival:name())
        if why then
            player:tell(why)
        elseif sheet.duel and math.random() * speed(sheet, other) < math.random() * speed(other, sheet) then
            give_turn(rival, other, player, sheet)
        elseif sheet.duel then
            give_turn(player, sheet, rival, other)
        end
    end
end

-- Whoever lets the time run out loses the turn, unless either has lost the link.
function duel.check_time(player: Thing, sheet: Sheet)
    sheet.watching = false
    if not sheet.duel then
        return
    end
    local rival, other = opponent(player, sheet)
    if game.now() < sheet.duel.deadline - 0.01 then
        keep_watch(player, sheet)
    elseif not rival or not player:is_linked() then
        break_off(player, sheet)
    else
        player:tell("The time for this turn has run out.")
        rival:tell("The time for this turn has run out.")
        if sheet.duel.has_turn then
            give_turn(rival, other, player, sheet)
        else
            give_turn(player, sheet, rival, other)
        end
    end
end

return duel
