--!strict

return true
