--!strict
-- Writing scrolls with a magic marker, whose `charges` are its ink.

local ask = require("scripts/ask")
local body = require("scripts/body")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")

local BLANK = "scroll of blank paper"
local INK: { [string]: number } = tables.tool_uses.ink :: any

function ask.answers.marker_words(text: string, data: { marker: string, paper: string })
    local marker, paper = ask.carried(data.marker), ask.carried(data.paper)
    local name = text:lower():gsub("armor", "armour"):gsub("^scroll of ", "")
    local kind, ink = kinds.items[`scroll of {name}`], INK[name] or INK.usual
    if not kind or kind.id == BLANK then
        run.say("There is no such scroll to write.")
    elseif not naming.is_known(kind.id) then
        run.say("You do not know how that one goes.")
    elseif marker.charges < ink then
        run.say("The marker has too little ink for that.")
    else
        local scroll = items.plain(kind.id)
        scroll.cursed = marker.cursed or paper.cursed
        marker.charges -= ink
        pack.use_up(paper)
        run.spend()
        scroll = pack.add(scroll)
        run.say(if scroll.letter then naming.entry(scroll) else "The new scroll slips to the floor.")
    end
end

function ask.answers.marker_paper(paper: any, data: { marker: string })
    if paper.kind == BLANK then
        naming.learn(BLANK)
        ask.text("Write a scroll of what?", "marker_words", { marker = data.marker, paper = paper.letter })
    else
        run.say("You need a blank scroll to write on.")
    end
end

return function(marker: any)
    if body.is_blind() or body.has("confused") then
        run.say("You are in no state for such fine work.")
    else
        ask.item("write on", "scroll", "marker_paper", { marker = marker.letter })
    end
end
