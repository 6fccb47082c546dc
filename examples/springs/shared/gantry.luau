--!strict
-- Builds three weights that chase one line on Springs that differ only in damping. From the left, one overshoots,
-- one arrives as fast as it can without that, and one creeps.

local FREQUENCY = 7 -- Radians a second, for all three. 1..20
local UNDER = 0.2 -- The damping ratio of the red weight. 0..1
local OVER = 2.5 -- The damping ratio of the blue weight. 1..8
local PAUSE = 3 -- Seconds between the line's jumps. 0.5..8

local Props = require("./Props")
local Spring = require("@skidpad/Spring")

local LOW, HIGH, TOP, SPACING = 2, 4, 6.8, 2.4
local WEIGHTS = {
	{ name = "Under", ratio = UNDER, paint = color(0.92, 0.22, 0.16) },
	{ name = "Critical", ratio = 1, paint = color(1, 0.78, 0.12) },
	{ name = "Over", ratio = OVER, paint = color(0.15, 0.42, 0.92) },
}

local function goal(): number
	return if clock() // PAUSE % 2 == 0 then LOW else HIGH
end

local function buildGantry(at: Vector3)
	local toy: Model = world:add("Model", { name = "Gantry", position = at })
	local width = 3.4 * SPACING
	local beam = Props.block(toy, "Beam", vec3(width + 0.8, 0.4, 1), vec3(0, TOP, -0.3), Props.STEEL)
	Props.block(toy, "Board", vec3(width, TOP, 0.1), vec3(0, TOP / 2, -0.7), Props.WHITE)
	for _, side in { -1, 1 } do
		Props.block(toy, "Post", vec3(0.4, TOP, 0.6), vec3(side * width / 2, TOP / 2, -0.5), Props.STEEL)
	end
	local line = Props.block(toy, "Line", vec3(width, 0.1, 0.04), vec3(0, LOW, -0.63), Props.STEEL)
	line.collides = false
	game.stepped:connect(function()
		line.position = at + vec3(0, goal(), -0.63)
	end)

	for index, about in WEIGHTS do
		local x = (index - 2) * SPACING
		local weight = Props.block(toy, about.name, vec3(1.2, 1.2, 1.2), vec3(x, LOW, 0), about.paint)
		weight.shape, weight.collides = "ball", false
		Props.coil(beam, at + vec3(x, TOP, 0), weight, weight.position + vec3(0, 0.5, 0))

		local height = Spring.fromFrequency(FREQUENCY, about.ratio):follow(goal())
		game.stepped:connect(function(dt: number)
			height.target = goal()
			weight.position = at + vec3(x, height:step(dt), 0)
			game.debug:watch(about.name, height.position)
		end)
	end
end

return buildGantry
