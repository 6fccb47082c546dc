--!strict
-- Three cars with three characters, a skidpad ahead on the left, and a handling course on the right.

-- The default is 32. Real cars feel right at Earth's.
game.gravity = 9.81

local buildCar = require("@shared/buildCar")
local buildSite = require("@shared/buildSite")

buildSite()
world:add("Lighting", { timeOfDay = 15 })
world:add("SpawnLocation", { size = vec3(2, 0.04, 2), cframe = cframe(0, 0.02, 8) })

for bay, name in { "Hatchback", "Drifter", "Prototype" } do
	buildCar(name, cframe(4 * (bay - 2), 0, 0))
end
