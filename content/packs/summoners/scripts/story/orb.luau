--!strict
-- The hooded man's gift. What he asks next depends only on what the player lacks, so it can be begun again at will.

local night = require("scripts/story/night")
local words = require("base:library/words")

type Question = { menu: string, asks: string, skills: { { string } } }

local orb = {}

orb.CLASS = {
    menu = "class",
    asks = "Six kinds of thing will answer it. Which will you call? There is `help` on each.",
    skills = {
        { "yesod", "a band of spellcasters, at their best when closely ordered" },
        { "hod", "one great engine, which stays put and shoots a long way" },
        { "netzach", "a swarm of small, short-lived creatures, which needs few orders" },
        { "tipheret", "things that grow where you plant them, and need no orders at all" },
        { "gevurah", "one champion, which goes with you and fights by itself" },
        { "chesed", "one companion, which goes with you and does just as it is told" },
    },
} :: Question

orb.BUILD = {
    menu = "build",
    asks = "And what will you be doing, while they work?",
    skills = {
        { "bulwark", "melee, by strength, with more hit points and armour" },
        { "duellist", "melee, by agility, with quicker blows and more armour" },
        { "adept", "melee, by intelligence, with more spell points and armour" },
        { "slinger", "ranged, by strength, with more hit points" },
        { "archer", "ranged, by agility, with quicker blows" },
        { "seer", "ranged, by intelligence, with more spell points" },
    },
} :: Question

local function say(player: Thing, speech: string)
    night.show(player, "The hooded man says: {speech}" .. speech .. "{/}")
end

local function has_answered(player: Thing, question: Question): boolean
    for _, skill in question.skills do
        if player:rank(skill[1]) > 0 then
            return true
        end
    end
    return false
end

function orb.is_summoner(player: Thing): boolean
    return player:guild() == "summoners:summoners"
end

function orb.ask_next(player: Thing)
    for _, question in { orb.CLASS, orb.BUILD } do
        if not has_answered(player, question) then
            say(player, question.asks)
            for _, skill in question.skills do
                night.show(player, "  `" .. skill[1] .. "`: " .. skill[2] .. ".")
            end
            player:open_menu(question.menu)
            return
        end
    end
    player:close_menu()
    player:heal(player:figure("max_hp"), player:figure("max_sp"))
    say(player, "That will do. You can change your mind later, at the hall, if there is a hall.")
    night.show(player, "If you have stat points left, `raise` places them. Intelligence gives spell points.")
    night.finish(player, "orb")
end

function orb.offer(player: Thing)
    if player:enrol("summoners") then
        player:act(
            "{Actor} {take|takes} the orb. It weighs nothing, and there is a crowd in it.",
            { style = "magic" }
        )
        say(player, "That is a sephirot, and you are a summoner.")
    end
    if orb.is_summoner(player) then
        orb.ask_next(player)
    else
        say(
            player,
            "Ah. You have a guild already, and I do not poach. Keep it, and I will thin the beast until your own "
                .. "arts can reach it. Should you ever `resign`, this orb will be at the hall, and you may `join`."
        )
        night.finish(player, "orb")
    end
end

function orb.answer(player: Thing, skill: string)
    local learnt, why_not = player:learn(skill)
    if learnt then
        player:act("The orb turns over in your hand, and settles on {choice}.", {
            to = "self",
            style = "magic",
            values = { choice = words.capital(skill) },
        })
        orb.ask_next(player)
    else
        player:tell(`{why_not} Choose another.`)
    end
end

return orb
