--!strict
-- Every file that adds commands or listens for moments.

require("scripts/battle/orders")
require("scripts/gear/parts")
require("scripts/heroes/training")
require("scripts/heroes/waveshifts")
require("scripts/journeys/encounters")
require("scripts/journeys/quests")
require("scripts/magic/orders")
require("scripts/modules/parts")
require("scripts/omega/parts")
require("scripts/staging")
require("scripts/techniques/parts")

return true
