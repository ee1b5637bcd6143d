--!strict
-- Showing an admin anyone's hero, and changing it.

local hero = require("scripts/hero")
local land = require("scripts/land")
local views = require("scripts/views")
local words = require("scripts/words")

local LARGEST = 1e15
local SIGNED = { "x", "y", "poison" }
-- Other state depends on these.
local FIXED = { "chamber", "counted", "watching" }

local admin = {}

local function read_value(field: string, old: any, text: string): any
    if type(old) == "boolean" then
        return if text == "true" or text == "false" then text == "true" else nil
    end
    local number = if type(old) == "number" then tonumber(text) else nil
    local fits = number and math.abs(number) <= LARGEST and (number >= 0 or table.find(SIGNED, field))
    return if fits then number else nil
end

function admin.hero(player: Thing, _: Sheet?, text: string)
    local name, rest = words.first(text)
    local sheet, field, value = game.sheet(name), words.first(rest)
    if not sheet then
        player:tell("There is no hero of that name. Type 'roster' for those there are.")
        return
    elseif field ~= "" then
        local new = if table.find(FIXED, field) then nil else read_value(field, sheet[field], value)
        if new == nil then
            player:tell("Name a figure and a number, such as 'gold 500', or a flag and true or false.")
            return
        end
        sheet[field] = if field == "level" then math.floor(new) else new
        if field == "x" or field == "y" then
            land.set_down(sheet, sheet.x, sheet.y)
        end
        hero.stir(name)
    end
    views.stats(player, sheet, words.capital(name))
end

return admin
