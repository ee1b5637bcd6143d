--!strict

require("scripts/commands").add({ word = "pay", act = function() end })
return true
