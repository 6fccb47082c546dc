--!strict
-- A garage with a go-kart, a truck, a bike and a tank. One Car script drives the first two, and the green pad gives
-- any of them a better engine.

local buildBike = require("@shared/bike")
local buildKart = require("@shared/kart")
local buildTank = require("@shared/tank")
local buildTrailer = require("@shared/trailer")
local buildTruck = require("@shared/truck")
local buildUpgradePad = require("@shared/upgradePad")
local buildWorkshop = require("@shared/workshop")

local BARK, LEAVES = color(0.4, 0.28, 0.18), color(0.2, 0.45, 0.2)

world:add("Part", {
	name = "Grass",
	size = vec3(1200, 2, 1200),
	position = vec3(0, -1.02, 0),
	color = color(0.33, 0.5, 0.25),
})
world:add("Part", {
	name = "Tarmac",
	size = vec3(200, 2, 340),
	position = vec3(0, -1, -140),
	friction = 0.9,
	color = color(0.3, 0.31, 0.33),
})
world:add("SpawnLocation", { size = vec3(2, 0.1, 2), position = vec3(0.7, 0.05, 4) })

for gate = 1, 6 do
	for _, x in { -9, 17 } do
		world:add("Part", {
			name = "Barrel",
			anchored = false,
			shape = "cylinder",
			size = vec3(1, 0.7, 0.7),
			cframe = cframe(x, 0.5, -18 * gate) * cframe.angles(0, 0, math.pi / 2),
			density = 0.05,
			color = color(1, 0.5, 0.1),
		})
	end
end

for z = 30, -310, -20 do
	for _, x in { -108, 108 } do
		local crown = vec3(1, 1, 1) * math.random(6, 9)
		world:add("Part", { name = "Trunk", size = vec3(0.8, 4, 0.8), position = vec3(x, 2, z), color = BARK })
		world:add("Part", { name = "Crown", shape = "ball", size = crown, position = vec3(x, 6, z), color = LEAVES })
	end
end

buildWorkshop(cframe(2, 0, 6))
buildUpgradePad(cframe(4, 0, -45))
buildKart(cframe.identity)
buildBike(cframe(-2.1, 0, -1))
buildTank(cframe(-14, 0, -22))

local truck = buildTruck(cframe(7, 0, 0))
buildTrailer(truck:findFirstDescendant("Hitch") :: Attachment)
