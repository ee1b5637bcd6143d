--!strict

require("scripts/commands").add({ word = "pray", act = function() end })
require("scripts/commands").add({ word = "sit", act = function() end })
return true
