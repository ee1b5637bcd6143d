--!strict

require("scripts/magic/potions")
require("scripts/magic/splashes")
require("scripts/magic/dipping")
require("scripts/magic/scrolls")
require("scripts/magic/enchanting")
require("scripts/magic/revealing")
require("scripts/magic/punishment")
require("scripts/magic/wands")
require("scripts/magic/rays")
require("scripts/magic/beams")
require("scripts/magic/tunnelling")
require("scripts/magic/books")
require("scripts/magic/casting")
require("scripts/magic/scenes")

return true
