--!strict
-- Techniques. `tables/techniques.toml` has their figures, and `book` says how a deed is added.

require("scripts/techniques/book")
require("scripts/techniques/postures")
require("scripts/techniques/sacrifices")
require("scripts/techniques/scenes")
require("scripts/techniques/spellcraft")
require("scripts/techniques/strikes")
require("scripts/techniques/tricks")

return true
