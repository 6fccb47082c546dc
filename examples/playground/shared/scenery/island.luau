--!strict
-- Builds the sea, a level island with sloping beaches, and the hills on and around it.

local Kit = require("@shared/Kit")

type Hill = { foot: Vector3, radius: number, height: number, isIslet: boolean? }

local SEA_LEVEL, SEA_BED = -0.9, -12
-- The whole coast has to be in sight from the hub, because the grass is a fan of triangles.
local HUB = vec3(-70, 0, -30)
-- stylua: ignore
local COAST = {
	vec3(17, 0, -15), vec3(19, 0, -55), vec3(42, 0, -95), vec3(80, 0, -128), vec3(70, 0, -170), vec3(10, 0, -185),
	vec3(-60, 0, -185), vec3(-140, 0, -205), vec3(-225, 0, -175), vec3(-255, 0, -90), vec3(-240, 0, 0),
	vec3(-215, 0, 85), vec3(-140, 0, 125), vec3(-60, 0, 120), vec3(10, 0, 115), vec3(60, 0, 95), vec3(62, 0, 60),
	vec3(28, 0, 25),
}
local HILLS: { Hill } = {
	{ foot = vec3(-178, -1, -125), radius = 62, height = 52 },
	{ foot = vec3(-118, -1, -174), radius = 28, height = 19 },
	{ foot = vec3(-168, -1, 84), radius = 30, height = 15 },
	{ foot = vec3(42, -1, -146), radius = 34, height = 21 },
	{ foot = vec3(190, 0.8, -60), radius = 30, height = 14, isIslet = true },
	{ foot = vec3(-175, 0.8, -400), radius = 115, height = 78, isIslet = true },
	{ foot = vec3(130, 0.8, -350), radius = 75, height = 42, isIslet = true },
}
local GRASS, SAND, STONE = color(0.4, 0.63, 0.24), color(0.93, 0.83, 0.6), color(0.56, 0.53, 0.5)

local function matte(tint: Color): Kit.Finish
	return { color = tint, roughness = 1 }
end

local function sandy(): Color
	return SAND
end

-- Joins two rings of as many points with triangles.
local function band(parent: Instance, inner: { Vector3 }, outer: { Vector3 }, paint: (height: number) -> Color)
	for index, a in inner do
		local after = index % #inner + 1
		local b, c, d = inner[after], outer[after], outer[index]
		Kit.triangle(parent, a, c, d, matte(paint((a + c + d).y / 3)))
		if a ~= b then
			Kit.triangle(parent, a, b, c, matte(paint((a + b + c).y / 3)))
		end
	end
end

local function buildHill(parent: Instance, plan: Hill, random: Random)
	local foot, radius, height = plan.foot, plan.radius, plan.height
	local hill, sides = Kit.model(parent, "Hill"), 8
	local function paint(altitude: number): Color
		local tint = if altitude > 26 then STONE else GRASS
		return tint:lerp(color(0.15, 0.3, 0.15), random:nextNumber(0, if tint == GRASS then 0.35 else 0.1))
	end
	local above = table.create(sides, foot + vec3(0, height, 0))
	for level = 1, 2 do
		local ring = {}
		for side = 1, sides do
			local angle = (side - level / 2) / sides * 2 * math.pi
			local reach = radius * level / 2 * random:nextNumber(0.75, 1.05)
			local rise = if level == 1 then height * random:nextNumber(0.5, 0.8) else 0
			ring[side] = foot + vec3(math.cos(angle) * reach, rise, math.sin(angle) * reach)
		end
		band(hill, above, ring, paint)
		above = ring
	end
	if plan.isIslet then
		local skirt = {}
		for side, point in above do
			skirt[side] = point + (point - foot).unit * 50 + vec3(0, SEA_BED - foot.y, 0)
		end
		band(hill, above, skirt, sandy)
	end
end

-- Returns the island, and the points where its grass meets the sand.
local function buildIsland(): (Model, { Vector3 })
	local island = Kit.model(world, "Island")
	island:add("Water", {
		name = "Sea",
		size = vec3(6000, 12, 6000),
		position = vec3(0, SEA_LEVEL - 6, 0),
		color = color(0.03, 0.42, 0.58),
	})
	Kit.block(island, "SeaBed", vec3(6000, 2, 6000), cframe(0, SEA_BED - 1, 0), matte(SAND))

	local coast = Kit.loop(COAST, 3)
	local shallows, deeps = {}, {}
	for index, point in coast do
		local along = coast[index % #coast + 1] - coast[(index - 2) % #coast + 1]
		local seaward = along.unit:cross(vec3(0, 1, 0))
		shallows[index] = point + seaward * 14 + vec3(0, -1.6, 0)
		deeps[index] = point + seaward * 45 + vec3(0, SEA_BED, 0)
	end
	band(Kit.model(island, "Grass"), table.create(#coast, HUB), coast, function()
		return GRASS
	end)
	local beach = Kit.model(island, "Beach")
	band(beach, coast, shallows, sandy)
	band(beach, shallows, deeps, sandy)

	local hills, random = Kit.model(island, "Hills"), Random.new(4)
	for _, hill in HILLS do
		buildHill(hills, hill, random)
	end
	return island, coast
end

return buildIsland
