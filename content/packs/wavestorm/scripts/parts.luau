--!strict
-- Every file that listens for moments or adds to `stage`. Listeners are told in the order that they load.

require("scripts/gear/parts")
require("scripts/journeys/encounters")
require("scripts/journeys/quests")
require("scripts/magic/scenes")
require("scripts/modules/parts")
require("scripts/omega/parts")
require("scripts/techniques/parts")

-- It needs several of those, and must not change their order.
require("scripts/battle/buttons")

return true
