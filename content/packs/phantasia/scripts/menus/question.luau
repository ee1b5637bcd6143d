--!strict

local finds = require("scripts/finds")

local ANSWERS: { [string]: (Thing, Sheet, boolean, any) -> () } = {
    treasure = require("scripts/treasure").answer,
    companion = finds.answer_companion,
    ring = finds.answer_ring,
    nazgul = require("scripts/fight/specials").answer_nazgul,
}

local function answer(agrees: boolean): (Thing, Sheet) -> ()
    return function(player: Thing, sheet: Sheet)
        local question = sheet.question
        sheet.question = nil
        ANSWERS[question.kind](player, sheet, agrees, question)
    end
end

require("scripts/play").serve(on, "question", { yes = answer(true), no = answer(false) })
