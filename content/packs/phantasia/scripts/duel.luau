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
    words.show(player, "It is your turn.", "bold")
    rival:tell(`You wait for {player:name()}.`)
    keep_watch(player, sheet)
    keep_watch(rival, other)
end

local function is_free(sheet: Sheet?): boolean
    return sheet ~= nil
        and not rivalry.bar(sheet)
        and not (sheet.cloaked or sheet.duel or sheet.foe or sheet.question or sheet.trade or sheet.doom)
end

local function has_unfinished(sheet: Sheet, rival: Thing): boolean
    return sheet.unfinished ~= nil and sheet.unfinished.with == rival:name()
end

local function face(player: Thing, rival: Thing, other: Sheet, is_resumed: boolean)
    local opening = if is_resumed then "You take up where you left off with" else "You come face to face with"
    words.say(player, `{opening} {rival:name()}, level {other.level}. A duel!`, "danger")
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
                local is_resumed = has_unfinished(sheet, rival) and has_unfinished(other, player)
                local starts = if is_resumed then sheet.unfinished.has_turn else lead > 0
                sheet.unfinished, other.unfinished = nil, nil
                face(player, rival, other, is_resumed)
                face(rival, player, sheet, is_resumed)
                if starts then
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

-- Nobody moves or heals. Whoever stayed will have the turn, so that dropping the link never wins it.
local function break_off(player: Thing, sheet: Sheet)
    local name = sheet.duel.with
    local rival, other = hero.playing(name), game.sheet(name) :: Sheet?
    local is_here, is_rival_here = player:is_linked(), rival ~= nil and rival:is_linked()
    local has_turn = if is_here == is_rival_here then sheet.duel.has_turn else is_here
    local function part(who: Thing?, own: Sheet, with: string, starts: boolean)
        own.duel, own.unfinished = nil, { with = with, has_turn = starts }
        if who then
            local text =
                `The duel with {with} is broken off. It starts again if you are both on this spot and playing`
            words.say(who, `{text}, and {if starts then "you" else with} will have the turn.`)
        end
    end
    if other and other.duel and other.duel.with == player:name() then
        part(rival, other, player:name(), not has_turn)
        hero.stir(name)
    end
    part(player, sheet, name, has_turn)
end

-- The host may have barred duels since this one began.
function duel.enforce_bar(player: Thing, sheet: Sheet)
    if sheet.duel and not rivalry.is_allowed() then
        sheet.duel = nil
        words.say(
            player,
            "Your duel is called off, for players can no longer harm each other on this server."
        )
    end
end

-- The other hero, if it is still on the spot. Its player may have no link.
local function opponent(player: Thing, sheet: Sheet): (Thing?, any)
    local rival = hero.playing(sheet.duel.with)
    local other = rival and rival:room() == player:room() and rival:sheet()
    return if other and other.duel and other.duel.with == player:name() then rival else nil, other
end

-- Winds the clock back for a player who has returned. The one with the turn gets that once, lest they stall.
-- The other could not be struck while away, so their return always winds it back.
function duel.rejoin(player: Thing, sheet: Sheet)
    if not sheet.duel then
        return
    end
    local rival, other = opponent(player, sheet)
    if not rival or sheet.duel.is_extended then
        return
    end
    sheet.duel.is_extended = sheet.duel.has_turn
    sheet.duel.deadline = game.now() + DUEL.seconds
    other.duel.deadline = sheet.duel.deadline
    local whose = if sheet.duel.has_turn then "their" else "your"
    rival:tell(`{player:name()} is back, and {whose} turn has {DUEL.seconds} seconds to run.`)
    player:tell(`The clock starts afresh, with {DUEL.seconds} seconds for this turn.`)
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
    words.say(player, `You {verb} {rival:name()} for {words.figure(damage)}.`)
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
    words.say(player, if escapes then `You get away from {rival:name()}.` else "You cannot get away.")
    words.say(rival, `{player:name()} {if escapes then "runs away" else "tries to run, and fails"}.`)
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
    words.say(player, if works then "Luck is with you!" else "Luck is not with you.")
    words.say(rival, `{player:name()} trusts to luck, {if works then "and has it" else "in vain"}.`)
    if works then
        win(player, sheet, rival, other)
    end
    return nil
end

duel.choices = {} :: { [string]: (Thing, Sheet) -> () }

for name, move in moves do
    duel.choices[name] = function(player: Thing, sheet: Sheet)
        local rival, other = opponent(player, sheet)
        -- A hero with no link cannot be harmed, but neither can it hold the other there.
        local may_run = rival ~= nil and sheet.duel.has_turn
        if not rival or not (rival:is_linked() or (may_run and name == "run")) then
            local left = words.counted(math.max(1, math.ceil(sheet.duel.deadline - game.now())), "second")
            player:tell(
                `{sheet.duel.with} is not there. The duel is broken off in {left}, unless they come back.`
                    .. (if may_run then " You may still 'run'." else "")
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
    elseif not (rival and rival:is_linked() and player:is_linked()) then
        break_off(player, sheet)
    else
        words.say(player, "The time for this turn has run out.")
        words.say(rival, "The time for this turn has run out.")
        if sheet.duel.has_turn then
            give_turn(rival, other, player, sheet)
        else
            give_turn(player, sheet, rival, other)
        end
    end
end

return duel
