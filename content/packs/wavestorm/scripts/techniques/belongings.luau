--!strict
-- Techniques that reach into a backpack: Plunder, Toss and Patch.

local backpack = require("scripts/gear/backpack")
local book = require("scripts/techniques/book")
local catalogue = require("scripts/gear/catalogue")
local dice = require("base:library/dice")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local heroes = require("scripts/heroes/figures")
local market = require("scripts/gear/market")
local means = require("scripts/gear/means")
local naming = require("scripts/gear/naming")
local orders = require("scripts/orders")
local statuses = require("scripts/battle/statuses")
local wear = require("scripts/gear/wear")

local PATCH, PLUNDER = book.by_id.patch, book.by_id.plunder
local ULTIMATE = 3

local belongings = {}

-- A foe's pockets are filled when they are first picked.
local function pockets_of(foe: any): { any }
    local function stock(slot: string?)
        local kinds = catalogue.where(function(kind: any)
            return kind.slot == slot and kind.class == 1 and kind.level <= foe.level
        end)
        table.insert(foe.pockets, backpack.make(dice.pick(kinds)))
    end
    if not foe.pockets then
        foe.pockets = {}
        if not foe.is_summoned then
            stock(nil)
        end
        if not foe.is_summoned and chance(PLUNDER.armed_foes) then
            stock("weapon")
        end
    end
    return foe.pockets
end

function book.checks.plunder(use: any): string?
    return if backpack.room(use.fighter.hero) <= 0 then "Your backpack is full." else nil
end

function book.deeds.plunder(use: any)
    local fighter, target, loose = use.fighter, use.target, {}
    local pack: { any } = if target.hero then target.hero.pack else pockets_of(target)
    local spare = if target.hero then means.spare(target.hero) else math.huge
    for _, item in pack do
        local kind = backpack.kind(item)
        if kind and not item.worn and kind.class < ULTIMATE and market.worth(item) <= spare then
            table.insert(loose, item)
        end
    end
    local item = loose[1] and dice.pick(loose)
    local kind = item and backpack.kind(item)
    if not item then
        field.say(target, "{Actor} {have|has} nothing to steal.")
    elseif not chance(PLUNDER.chances[if kind.slot then "gear" else "item"]) then
        field.say(fighter, "{Actor} {come|comes} away with nothing.")
    else
        table.insert(fighter.hero.pack, table.remove(pack, table.find(pack, item)))
        field.say(fighter, "{Actor} {steal|steals} the {loot} from {target}.", { loot = kind.name }, target)
    end
end

-- Reads "ITEM [TARGET]" or "NUMBER omnis [TARGET]" into the use. Returns a complaint, if any.
function belongings.read_toss(use: any, typed: string): string?
    local fighter = use.fighter
    local text, target = naming.split(typed, function(name: string)
        return field.find(fighter, name)
    end)
    use.target, use.omnis = target, tonumber(text:match("^(%d+) ?omnis?$") or "")
    if use.omnis and use.omnis > 0 then
        return nil
    elseif use.omnis or not text:match("%a") or text:match("omnis?$") then
        return "Name what to throw, as in 'technique toss tonic' or 'technique toss 40 omnis'."
    end
    local row, complaint = naming.spare(fighter.hero, text)
    use.item = row and row.item
    return if row and row.kind.class == ULTIMATE
        then `The {row.kind.name} is too precious to throw.`
        else complaint
end

function book.checks.toss(use: any): string?
    local hero = use.fighter.hero
    return if use.omnis
        then (if use.omnis > hero.omnis then `You have only {hero.omnis} omnis.` else nil)
        elseif use.item.worn or not table.find(hero.pack, use.item) then "You no longer have that to spare."
        else nil
end

-- A percentage of physical attack.
local function heft(use: any): number
    local toss = use.technique
    if use.omnis then
        local share = math.sqrt(use.omnis / (toss.omnis * use.fighter.level))
        return toss.item_power * math.min(share, toss.most / 100)
    end
    local weapon = backpack.kind(use.item).strikes
    if not weapon then
        return toss.item_power
    end
    local power = math.max(toss.item_power, weapon.power * book.blows_in_attack(weapon)) * toss.power / 100
    return power * (if wear.is_broken(use.item) then wear.soundness(use.item) else 1)
end

function book.deeds.toss(use: any)
    local fighter, amount = use.fighter, statuses.figure(use.fighter, "attack") * heft(use) / 100
    if use.omnis then
        fighter.hero.omnis -= use.omnis
    else
        backpack.remove(fighter.hero, use.item)
    end
    harm.deal(use.target, { amount = amount, by = fighter, kind = "physical", name = use.technique.name })
end

local function worn_weapon(hero: any): any
    for _, slot in { "weapon", "second" } do
        local item = hero and backpack.worn(hero, slot)
        if item and wear.share(item) > 0 then
            return item
        end
    end
    return nil
end

local UNWORN = "There is no worn weapon there to patch."

local function mend(fighter: any, owner: Thing)
    local item = worn_weapon(fighter.hero)
    wear.set(fighter, item, 0)
    owner:act("{Actor's} {weapon} is as good as new.", { values = { weapon = backpack.kind(item).name } })
end

function book.checks.patch(use: any): string?
    return if worn_weapon(use.target.hero) then nil else UNWORN
end

function book.deeds.patch(use: any)
    mend(use.target, use.target.thing)
end

function belongings.patch_in_peace(call: orders.Call, typed: string): string?
    local owner = naming.companion(call.player, if typed == "" then "me" else typed)
    local minutes = math.ceil(((call.hero.techniques.patch_due or 0) - game.now()) / 60)
    if not owner then
        return "Name a hero who is here, or nobody for yourself."
    elseif minutes > 0 then
        return `Between battles, Patch is ready again in {minutes} minute{if minutes == 1 then "" else "s"}.`
    elseif not worn_weapon(owner:sheet()) then
        return UNWORN
    end
    call.hero.techniques.patch_due = game.now() + PATCH.minutes * 60
    mend(heroes.fighter(owner:sheet()), owner)
    return nil
end

return belongings
