--!strict
-- Traps, fountains, thrones and prayer.

require("scripts/features/laying")
require("scripts/features/traps")
require("scripts/features/monster_traps")
require("scripts/features/fountains")
require("scripts/features/scenes")

return true
