--!strict
-- Shops and vaults.

require("scripts/shops/stocking")
require("scripts/shops/trading")
require("scripts/shops/theft")
require("scripts/shops/keepers")
require("scripts/shops/vaults")
require("scripts/shops/guards")
require("scripts/shops/scenes")

return true
