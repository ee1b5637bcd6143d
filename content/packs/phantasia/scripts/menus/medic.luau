--!strict

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local play = require("scripts/play")
local words = require("scripts/words")

local MEDIC = tables.events.medic
local choices: play.Choices = {}

function choices.offer(player: Thing, sheet: Sheet, text: string)
    local gold = words.whole((words.first(text)))
    if not gold then
        player:tell("Offer a whole amount of gold, such as 'offer 20'.")
        return
    end
    sheet.question = nil
    if gold < 0 or gold > sheet.gold then
        sheet.poison += MEDIC.anger
        words.say(
            player,
            "That is no sum that you can pay. The medic takes offence, and makes you worse.",
            "danger"
        )
    elseif dice.happens(MEDIC.generosity * (gold + 1) / math.max(sheet.gold, 1)) then
        sheet.gold -= gold
        hero.cure(sheet, MEDIC.cures)
        words.say(player, "The medic takes your gold, and draws out some poison.", "good")
    else
        words.say(player, "The medic sniffs at so little, and goes.")
    end
end

function choices.no(player: Thing, sheet: Sheet)
    sheet.question = nil
    player:tell("The medic shrugs, and goes.")
end

play.serve(on, "medic", choices)
