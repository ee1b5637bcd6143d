--!strict
-- Damage each way, and winning.

local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local treasure = require("scripts/treasure")
local words = require("scripts/words")

local LONG_FLOCK = 5

local outcomes = {}

function outcomes.tell(player: Thing, sheet: Sheet, deed: string, style: string?)
    words.say(player, `{words.capital(foes.called(sheet))} {deed}`, style)
end

function outcomes.drain(sheet: Sheet, amount: number)
    sheet.energy -= amount
    if sheet.energy <= 0 then
        sheet.doom = { cause = `slain by {sheet.foe.name}` }
    end
end

function outcomes.hit_hero(player: Thing, sheet: Sheet)
    local damage = math.random() * sheet.foe.strength + 0.5
    local stopped = math.min(damage, sheet.encounter.field)
    sheet.encounter.field -= stopped
    local deed, shown = "hits you", damage - stopped
    if stopped == damage then
        deed, shown = "hits your force field", damage
    elseif stopped > 0 then
        deed = "breaks your force field, and hits you"
    end
    outcomes.tell(player, sheet, `{deed} for {words.figure(math.max(1, math.round(shown)))}.`)
    outcomes.drain(sheet, damage - stopped)
end

function outcomes.win(player: Thing, sheet: Sheet, is_empty_handed: boolean?)
    local foe = sheet.foe
    sheet.experience += foe.experience
    local reward = if foe.experience >= 1 then `, and gain {words.figure(foe.experience)} experience` else ""
    words.say(player, `You defeat {foes.called(sheet)}{reward}.`, "good")
    if foe.special == "mimic" and not sheet.blind then
        words.say(player, "It was a Mimic all along.")
    end
    if dice.happens(foe.flock / 100) then
        words.say(player, "It was not alone.")
        if sheet.encounter.met % LONG_FLOCK == 0 then
            player:tell("Some flocks have no end. You may 'evade', and keep the experience.")
        end
        foes.meet(player, sheet, foe.row)
        return
    end
    sheet.foe = nil
    -- The encounter lasts while there is treasure to consider, since a scroll keeps its spells.
    if is_empty_handed or not treasure.offer(player, sheet, foe.treasure) then
        foes.part(sheet)
    end
end

function outcomes.hit_foe(player: Thing, sheet: Sheet, damage: number)
    local foe = sheet.foe
    foe.energy -= damage
    words.say(player, `You hit {foes.called(sheet)} for {words.figure(damage)}.`)
    if foe.energy <= 0 then
        outcomes.win(player, sheet)
    elseif foe.special == "dark_lord" then
        outcomes.tell(player, sheet, "takes offence, and answers with one word.", "danger")
        outcomes.drain(sheet, sheet.energy)
    elseif foe.special == "shrieker" then
        outcomes.tell(player, sheet, "screams for help, and something huge comes.", "danger")
        foes.meet(player, sheet, dice.roll_of(tables.specials.shrieker.friend))
    end
end

return outcomes
