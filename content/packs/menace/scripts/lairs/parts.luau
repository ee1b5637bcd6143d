--!strict

require("scripts/lairs/pets")
require("scripts/lairs/pet_mind")
require("scripts/lairs/rooms")
require("scripts/lairs/depths")
require("scripts/lairs/scenes")

return true
