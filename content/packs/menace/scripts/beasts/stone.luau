--!strict
-- Turning to stone: slowly by the timer "stoning", or at once.

local beast = require("scripts/beasts/beast")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local monsters = require("scripts/monsters")
local pack = require("scripts/pack")
local run = require("scripts/run")

local COCKATRICE = tables.beast_bites.cockatrice
-- By the turns that are left.
local STAGES = {
    "You can hardly lift your chin.",
    "Your arms are grey and cold.",
    "Your knees will barely bend.",
    "Your feet feel very heavy.",
}

local function is_proof(): boolean
    return run.hero.form ~= nil and run.hero.form.glyph == "c"
end

local function petrify(source: string)
    run.say("You are a statue.")
    body.kill(`turned to stone by {source}`)
end

beast.on("cockatrice", "hit", function(monster: any)
    if not body.has("stoning") and not is_proof() and dice.one_in(COCKATRICE.one_in) then
        monsters.tell(monster, "hisses, and a chill creeps up from the floor.")
        body.afflict("stoning", COCKATRICE.turns)
    end
end)

beast.on("cockatrice", "struck", function(monster: any, weapon: any)
    if not (weapon or pack.worn("gloves") or is_proof()) then
        run.say("Your bare hand has touched a cockatrice.")
        petrify(monsters.a(monster))
    end
end)

hooks.add("each_turn", function()
    local stage = STAGES[run.hero.timers.stoning or 0]
    if stage then
        run.say(stage)
    end
end)

hooks.add("timed_out", function(trait: string)
    if trait == "stoning" then
        petrify("a cockatrice")
    end
end)

-- Her eyes are shut while she sleeps, and a sleeper has no turn.
beast.on("Medusa", "turn", function(monster: any): boolean
    local is_seen = beast.meets_eye(monster)
    if is_seen then
        run.say("You meet Medusa's eyes.")
        petrify(monsters.a(monster))
    end
    return is_seen
end)

return true
