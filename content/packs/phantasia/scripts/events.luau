--!strict
-- What may befall a hero at the end of any turn.

local dice = require("scripts/dice")
local hero = require("scripts/hero")
local words = require("scripts/words")

local EVENTS, POISON = tables.events, tables.hero.poison
local ORDER = { "medic", "guru", "pillage", "gold", "orb", "plague", "holy_water", "amulet", "sight" }
local happen: { [string]: (Thing, Sheet) -> () } = {}

function happen.medic(player: Thing, sheet: Sheet)
    if sheet.poison > 0 then
        local text =
            `A medic will treat your poison, for a fee. You have {words.figure(sheet.gold)} gold. What do you offer?`
        hero.ask(player, sheet, { menu = "medic", text = text })
    end
end

function happen.guru(player: Thing, sheet: Sheet)
    if math.random() * sheet.sin > 1 then
        words.say(player, "A guru looks into your heart, shudders at your sins, and walks on.")
    elseif sheet.poison > 0 then
        sheet.poison = 0
        words.say(player, "A guru hums over you until all the poison is gone.", "good")
    else
        sheet.manna += EVENTS.guru.manna
        sheet.shield += EVENTS.guru.shield
        words.say(
            player,
            `A guru approves of you: {EVENTS.guru.manna} manna and {EVENTS.guru.shield} shield.`,
            "good"
        )
    end
end

function happen.pillage(player: Thing, sheet: Sheet)
    sheet.experience += EVENTS.pillage.experience
    sheet.sin += EVENTS.pillage.sin
    words.say(
        player,
        `You are caught raiding a village larder. It is a sin, and worth {EVENTS.pillage.experience} experience.`
    )
end

function happen.gold(player: Thing, sheet: Sheet)
    words.say(player, "Somebody has dropped a purse here.")
    hero.collect_gold(player, sheet, dice.roll_of(EVENTS.gold.roll))
end

function happen.orb(player: Thing, sheet: Sheet)
    if sheet.sin > EVENTS.orb.above then
        sheet.sin -= EVENTS.orb.sin
        words.say(player, "A holy orb drifts by, and takes a little of your sin with it.", "good")
    end
end

function happen.plague(player: Thing, sheet: Sheet)
    if sheet.poison < EVENTS.plague.poison then
        sheet.poison += EVENTS.plague.poison
        words.say(player, "You catch the plague. It works like poison.", "danger")
    end
end

function happen.holy_water(player: Thing, sheet: Sheet)
    sheet.holy_water += 1
    words.say(player, "You fill a flask with holy water, which faeries cannot abide.", "good")
end

function happen.amulet(player: Thing, sheet: Sheet)
    sheet.amulets += 1
    words.say(player, "You find an amulet. It will turn one curse.", "good")
end

function happen.sight(player: Thing, sheet: Sheet)
    if sheet.blind then
        sheet.blind = false
        words.say(player, "Your sight comes back.", "good")
    end
end

return function(player: Thing, sheet: Sheet)
    local roll = dice.roll(0, 100)
    for _, name in ORDER do
        roll -= (EVENTS :: any)[name].weight
        if roll < 0 then
            happen[name](player, sheet)
            return
        end
    end
    if sheet.poison > 0 then
        local drained = sheet.energy - math.min(sheet.poison / POISON.energy, POISON.most) * sheet.max_energy
        sheet.energy = math.max(drained, math.min(sheet.energy, sheet.max_energy / POISON.floor))
    end
end
