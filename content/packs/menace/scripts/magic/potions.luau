--!strict
-- The `quaff` command, and what each potion does to one who drinks it.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local magic = require("scripts/magic/magic")
local pack = require("scripts/pack")
local play = require("scripts/play")
local run = require("scripts/run")

local DRAUGHTS = tables.draughts
local effects = magic.effects

local lasting: { [string]: () -> boolean } = {}
for _, row in tables.lasting_draughts do
    lasting[row.name] = function()
        local is_new = not body.has(row.trait)
        body.afflict(row.trait, dice.roll(row.turns))
        run.say(if is_new then row.news else "You feel much as you did, only more so.")
        return is_new
    end
    effects[`potion of {row.name}`] = lasting[row.name]
end

effects["potion of speed"] = function()
    if body.cure("wounded leg") then
        run.say("Your leg is as good as new.")
    end
    return lasting.speed()
end

effects["potion of levitation"] = function()
    run.hero.trapped = nil
    return lasting.levitation()
end

effects["potion of booze"] = function()
    local is_plain = lasting.booze()
    body.heal(DRAUGHTS.booze.heals)
    if dice.one_in(DRAUGHTS.booze.sleeps_one_in) then
        run.say("You nod off.")
        body.disable(dice.roll(DRAUGHTS.booze.sleep), "You wake with a sore head.")
    end
    return is_plain
end

local function cure(trait: string, news: string): boolean
    local had = body.cure(trait)
    if had then
        run.say(news)
    end
    return had
end

local function cure_blindness(): boolean
    return cure("blind", "Your eyes clear.")
end

local function cure_sickness(): boolean
    return cure("sick", "Your fever breaks.")
end

local function cure_visions(): boolean
    return cure("hallucinating", "The colours settle down.")
end

effects["potion of healing"] = function()
    run.say("Your hurts ease.")
    magic.heal(DRAUGHTS.healing)
    cure_blindness()
    cure_sickness()
    return true
end

effects["potion of extra healing"] = function()
    run.say("Your hurts melt away.")
    magic.heal(DRAUGHTS.extra_healing)
    cure_blindness()
    cure_sickness()
    cure_visions()
    return true
end

for name, remedy in { blindness = cure_blindness, sickness = cure_sickness } :: { [string]: () -> boolean } do
    effects[`spellbook of cure {name}`] = function()
        if not remedy() then
            run.say(`You have no {name} to cure.`)
        end
        return true
    end
end

effects["potion of gain level"] = function()
    run.say("Years of practice come to you in one gulp.")
    body.gain_level()
    return true
end

effects["potion of gain strength"] = function()
    local rule, strength = DRAUGHTS.strength, run.hero.strength
    run.say("Your muscles swell.")
    body.change_strength(
        if strength < rule.slows_at then rule.gain else dice.d(math.max(1, rule.top - strength))
    )
    return true
end

effects["potion of restore strength"] = function()
    local lost = run.hero.max_strength - run.hero.strength
    body.change_strength(lost)
    run.say(if lost > 0 then "All your old strength comes back." else "A warm glow comes and goes.")
    return lost > 0
end

effects["potion of gain energy"] = function()
    local gain = dice.roll(DRAUGHTS.energy)
    run.hero.mana += gain
    run.hero.max_mana += gain
    run.say("Magic crackles along your fingers.")
    return true
end

effects["potion of fruit juice"] = function()
    run.hero.food += DRAUGHTS.juice
    run.say("It is sweet, and has bits in it.")
    return true
end

effects["potion of holy water"] = function()
    if magic.is_unholy() then
        run.say("It scalds your unholy throat!")
        body.hurt(dice.roll(tables.holiness.water), "holy water")
        return true
    end
    run.say("A great calm comes over you.")
    local was_confused = cure("confused", "Your head clears.")
    return cure_sickness() or was_confused
end

effects["potion of paralysis"] = function()
    run.say("Every joint in your body locks.")
    body.disable(dice.roll(DRAUGHTS.paralysis))
    return true
end

effects["potion of sickness"] = function()
    if body.has("poison resistance") then
        run.say("It tastes foul, but does you no harm.")
    else
        run.say("It tastes foul, and your knees buckle.")
        body.change_strength(-dice.roll(DRAUGHTS.sickness.strength))
        body.hurt(dice.roll(DRAUGHTS.sickness.damage), "a potion of sickness")
    end
    cure_visions()
    return true
end

function ask.answers.quaff(potion: any)
    if magic.is_a("potion", potion, "drink") then
        pack.use_up(potion)
        run.spend()
        magic.learn_or_call(potion.kind, effects[potion.kind]({ power = tables.combat.power.potion }))
    end
end

on.verb(play.command("quaff", function()
    if not hooks.fire("quaff_here") then
        magic.ask_to_drink()
    end
end))
