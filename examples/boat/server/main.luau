--!strict
-- A harbour with a speedboat, a channel of buoys and a jump. The sea's surface is at y = 0.

local WAVE_HEIGHT = 0.5 -- Metres from crest to trough. 0..3
local WAVE_LENGTH = 20 -- Metres between crests. Short ones are steep. 8..80

local buildBuoy = require("@shared/buoy")
local buildIsland = require("@shared/island")
local buildJetty = require("@shared/jetty")
local buildSpeedboat = require("@shared/speedboat")

local DEPTH = 8
local RED, GREEN = color(0.85, 0.15, 0.12), color(0.1, 0.65, 0.3)

world:add("Water", {
	name = "Sea",
	size = vec3(8000, DEPTH, 8000),
	position = vec3(0, -DEPTH / 2, 0),
	waveHeight = WAVE_HEIGHT,
	waveLength = WAVE_LENGTH,
	waveDirection = vec3(0.4, 0, 1),
})
local seabed: Part = world:add("Part", {
	name = "Seabed",
	size = vec3(8000, 2, 8000),
	position = vec3(0, -DEPTH - 1, 0),
	color = color(0.3, 0.45, 0.45),
})

buildIsland(vec3(0, 0, 52), 30)
buildIsland(vec3(-95, 0, -170), 14)
buildIsland(vec3(120, 0, -260), 24)
buildJetty(cframe(0, 0, 3.2))
world:add("SpawnLocation", { size = vec3(2, 0.1, 2), position = vec3(0, 0.75, 10) })

for gate = 1, 5 do
	buildBuoy(vec3(-9, 0, -22 * gate), RED, seabed)
	buildBuoy(vec3(9, 0, -22 * gate), GREEN, seabed)
end

-- Its foot is under water, and it is slippery, so that a hull slides up it.
world:add("Part", {
	name = "Jump",
	shape = "wedge",
	size = vec3(10, 3.2, 16),
	cframe = cframe(0, 0.6, -140) * cframe.angles(0, math.pi, 0),
	friction = 0,
	color = color(0.95, 0.7, 0.15),
})

buildSpeedboat(cframe.identity)
