--!strict
-- Builds a plain among hills, with fields and woods by which a pilot can judge height and speed.

local SIZE, MIDDLE = 9000, vec3(-250, 0, 0)
-- The plain's radius, and how far under the runway it is.
local PLAIN, LEVEL = 1500, -0.06
local CROPS = { color(0.72, 0.64, 0.3), color(0.4, 0.5, 0.18), color(0.45, 0.34, 0.22), color(0.24, 0.42, 0.17) }
local DARK_LEAVES, LIGHT_LEAVES = color(0.09, 0.27, 0.13), color(0.28, 0.44, 0.14)
local PLOT = 170

local function heightAt(x: number, z: number): number
	local rise = math.clamp((vec3(x, 0, z):distance(MIDDLE) - PLAIN) / 1500, 0, 1)
	local hills = 150 + 220 * math.noise(x / 1100, z / 1100, 0.5) + 50 * math.noise(x / 330, z / 330, 7.5)
	return LEVEL + rise * rise * (3 - 2 * rise) * math.max(hills, 0)
end

local function plantWood(land: Model, middle: Vector3, random: Random)
	for _ = 1, 6 do
		local width = random:nextNumber(8, 14)
		land:add("Part", {
			name = "Tree",
			shape = "ball",
			size = Vector3.one * width,
			position = middle + vec3(random:nextNumber(-45, 45), 0.35 * width, random:nextNumber(-45, 45)),
			color = DARK_LEAVES:lerp(LIGHT_LEAVES, random:nextNumber()),
			roughness = 1,
		})
	end
end

local function buildLand(parent: Instance)
	local land: Model = parent:add("Model", { name = "Land" })
	local terrain: Terrain =
		land:add("Terrain", { size = vec3(SIZE, 400, SIZE), position = vec3(0, 190, 0), cellSize = 36 })
	terrain:fill(heightAt)
	local random = Random.new(3)
	for x = -9 * PLOT, 7 * PLOT, PLOT do
		for z = -8 * PLOT, 8 * PLOT, PLOT do
			local middle, roll = vec3(x, 0, z), random:nextNumber()
			local isAirfield = x == 0 or (x == PLOT and z <= 0 and z >= -PLOT)
			if isAirfield or middle:distance(MIDDLE) > PLAIN - PLOT then
				continue
			end
			if roll < 0.55 then
				land:add("Part", {
					name = "Crop",
					size = vec3(PLOT - 12, 0.3, PLOT - 12),
					position = middle,
					color = CROPS[random:nextInteger(1, #CROPS)],
					roughness = 1,
					collides = false,
					grid = false,
				})
			elseif roll < 0.9 then
				plantWood(land, middle, random)
			end
		end
	end
end

return buildLand
