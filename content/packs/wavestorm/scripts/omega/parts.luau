--!strict
-- Omega Storms. They add these moments:
--
--   `omega_storms`, folded     The ids of a fighter's storms. It may be one made outside a battle.
--   `omega_lowered`            A fighter's meter is no longer full.
--   `omega_driven`             An answer means that hits do not move the fighter's meter.
--   `refuses_storm`, `stormed` Told the fighter and the storm. An answer to the first is why not.

require("scripts/omega/readings")
require("scripts/omega/scenes")
require("scripts/omega/storms")

return true
