--!strict

require("scripts/magic/splashes")
require("scripts/magic/enchanting")
require("scripts/magic/revealing")
require("scripts/magic/punishment")
require("scripts/magic/rays")
require("scripts/magic/beams")
require("scripts/magic/tunnelling")
require("scripts/magic/scenes")

return true
