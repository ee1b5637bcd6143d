--!strict
-- What a hero can do in a fight without magic. Clearing `waiting` spends the turn.

local dice = require("scripts/dice")
local foes = require("scripts/fight/foes")
local hero = require("scripts/hero")
local land = require("scripts/land")
local outcomes = require("scripts/fight/outcomes")
local rings = require("scripts/rings")
local words = require("scripts/words")

local FIGHT = tables.fight
local actions: { [string]: (Thing, Sheet, string) -> () } = {}

local function blow(sheet: Sheet, kind: { share: number, base: number, spread: number }): number
    local strength = hero.strength(sheet)
    sheet.foe.waiting = nil
    local damage = dice.roll(strength / kind.share + kind.base, kind.spread * strength)
    return damage + (if sheet.encounter.ring then strength else 0)
end

local function unworn(foe: any, damage: number): number
    return math.max(0, 1 - damage / (FIGHT.wear * foe.first.energy))
end

function actions.melee(player: Thing, sheet: Sheet)
    local foe, damage = sheet.foe, blow(sheet, FIGHT.melee)
    foe.melee += damage
    foe.strength = foe.first.strength * unworn(foe, foe.melee)
    outcomes.hit_foe(player, sheet, damage)
end

function actions.skirmish(player: Thing, sheet: Sheet)
    local foe, damage = sheet.foe, blow(sheet, FIGHT.skirmish)
    foe.skirmish += damage
    foe.ceiling = foe.first.quickness * unworn(foe, foe.skirmish)
    outcomes.hit_foe(player, sheet, damage)
end

function actions.evade(player: Thing, sheet: Sheet)
    local foe = sheet.foe
    if foe.special == "morgoth" then
        player:tell("There is no running from Morgoth.")
        return
    end
    foe.waiting = nil
    local is_easy = foe.special == "dark_lord" or foe.special == "shrieker"
    if
        is_easy
        or math.random() * hero.quickness(sheet) * sheet.brains
            > math.random() * foe.quickness * foe.brains
    then
        words.say(player, `You get away from {foes.called(sheet)}.`, "good")
        foes.part(sheet)
        land.scatter(sheet, FIGHT.evade, 1)
    else
        outcomes.tell(player, sheet, "is still at your heels.")
    end
end

function actions.nick(player: Thing, sheet: Sheet)
    local foe, nick = sheet.foe, FIGHT.nick
    local gained = foe.experience // nick.share
    sheet.experience += gained
    foe.waiting, foe.experience, foe.ceiling = nil, foe.experience * nick.keeps, foe.ceiling + nick.quickens
    foe.quickness = if foe.quickness < 0 then 0 else foe.quickness + nick.quickens
    words.say(player, `You dart in for a nick, and gain {words.figure(gained)} experience.`)
    if foe.special == "dark_lord" then
        outcomes.tell(player, sheet, "flicks you far away. You land much slower, for good.", "danger")
        sheet.quickness *= tables.specials.dark_lord.nicked
        foes.part(sheet)
        land.throw(sheet)
    else
        outcomes.hit_foe(player, sheet, 1 + sheet.sword)
    end
end

function actions.luckout(player: Thing, sheet: Sheet)
    local foe = sheet.foe
    if foe.special == "morgoth" then
        player:tell("Nobody outwits Morgoth. You may offer to 'ally'.")
    elseif foe.outwitted then
        player:tell("You have tried that on this one already.")
    else
        foe.waiting, foe.outwitted = nil, true
        if (math.random() + FIGHT.luck) * sheet.brains >= (math.random() + FIGHT.luck) * foe.brains then
            words.say(player, `You outwit {foes.called(sheet)}.`)
            outcomes.win(player, sheet)
        else
            outcomes.tell(player, sheet, "sees through your trick.")
        end
    end
end

function actions.ally(player: Thing, sheet: Sheet)
    local foe = sheet.foe
    if foe.special ~= "morgoth" or foe.outwitted then
        player:tell("Only Morgoth listens to such an offer, and only once.")
        return
    end
    foe.waiting, foe.outwitted = nil, true
    if dice.happens(sheet.sin / tables.specials.morgoth.sin) then
        words.say(player, "Morgoth knows one of his own, and lets you go.", "magic")
        foes.part(sheet)
    else
        words.say(player, "Morgoth has no use for anyone so good.")
    end
end

function actions.ring(player: Thing, sheet: Sheet)
    if not sheet.ring or sheet.encounter.ring then
        player:tell(if sheet.ring then "Your ring is in use already." else "You have no ring.")
        return
    end
    sheet.encounter.ring, sheet.foe.waiting = true, nil
    rings.use(sheet)
    words.say(player, "You turn the ring on your finger, and your arm fills with power.", "magic")
    outcomes.hit_hero(player, sheet)
end

return actions
