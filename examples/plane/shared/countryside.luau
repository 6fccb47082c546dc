--!strict
-- Builds grass, fields, trees and hills, by which a pilot can judge height and speed.

local GRASS, WHEAT = color(0.33, 0.5, 0.25), color(0.72, 0.66, 0.32)
local LEAVES, ROCK = color(0.16, 0.36, 0.18), color(0.45, 0.47, 0.42)
-- Nothing but grass is this near the runway's centre line.
local CLEARWAY = 50

local function buildCountryside(): Model
	local country: Model = world:add("Model", { name = "Countryside" })
	local function piece(name: string, shape: string, size: Vector3, position: Vector3, paint: Color)
		country:add("Part", { name = name, shape = shape, size = size, position = position, color = paint })
	end
	local function field(centre: Vector3)
		piece("Field", "block", vec3(125, 0.04, 125), centre, GRASS:lerp(WHEAT, math.random()))
	end
	local function copse(centre: Vector3)
		for _ = 1, 3 do
			local spot = centre + vec3(math.random(-55, 55), 3, math.random(-55, 55))
			piece("Tree", "ball", vec3(1, 1, 1) * math.random(7, 11), spot, LEAVES)
		end
	end
	-- A ball that is sunk to a fifth of its width.
	local function hill(x: number, z: number, height: number)
		local paint = GRASS:lerp(ROCK, math.min(height / 250, 1))
		piece("Hill", "ball", vec3(5, 5, 5) * height, vec3(x, -1.5 * height, z), paint)
	end

	piece("Grass", "block", vec3(12000, 2, 12000), vec3(0, -1.02, 0), GRASS)

	for column = -6, 5 do
		for row = -8, 3 do
			local centre = vec3(column * 140 + 70 + math.sign(column + 0.5) * CLEARWAY, 0, row * 140)
			if math.random() < 0.5 then
				field(centre)
			else
				copse(centre)
			end
		end
	end

	hill(-280, -560, 70)
	hill(260, -620, 55)
	for index = 1, 22 do
		local spot = cframe.angles(0, index * 2 * math.pi / 22, 0) * vec3(0, 0, math.random(1700, 2200))
		hill(spot.x, spot.z - 400, math.random(90, 220))
	end
	return country
end

return buildCountryside
