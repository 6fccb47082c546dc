--!strict
-- Scatters palms and rocks along the coast, and pines inland. Call it last: it keeps clear of what is built.

local Kit = require("@shared/Kit")

local GROVES =
	{ vec3(30, 0, -120), vec3(-75, 0, -95), vec3(-150, 0, -85), vec3(-25, 0, -168), vec3(-140, 0, 5), vec3(20, 0, 80) }
local ROCK: Kit.Finish = { color = color(0.55, 0.54, 0.54), roughness = 0.9 }

local function leaves(random: Random, dark: Color): Kit.Finish
	return { color = dark:lerp(color(0.42, 0.66, 0.2), random:nextNumber(0, 0.5)), roughness = 0.9 }
end

local function buildPine(parent: Instance, at: CFrame, random: Random)
	local pine, scale = Kit.model(parent, "Pine", at), random:nextNumber(0.9, 1.5)
	local green = leaves(random, color(0.06, 0.36, 0.22))
	Kit.post(pine, "Trunk", 0.6 * scale, 3 * scale, vec3(0, -0.5, 0), Kit.WOOD)
	for tier = 0, 1 do
		local half = (2.1 - tier * 0.6) * scale
		for quarter = 0, 3 do
			local turned = cframe.angles(0, (quarter + tier / 2) * math.pi / 2, 0)
			local offset = cframe(-half / 2, (1.6 + tier * 2.4) * scale + half * 1.25, half / 2)
			Kit.corner(pine, "Boughs", vec3(half, half * 2.5, half), turned * offset, green)
		end
	end
end

local function buildPalm(parent: Instance, at: CFrame, random: Random)
	local palm, height = Kit.model(parent, "Palm", at * cframe.angles(0.16, 0, 0)), random:nextNumber(5.5, 8)
	local green = leaves(random, color(0.12, 0.5, 0.18))
	Kit.post(palm, "Trunk", 0.4, height + 0.3, vec3(0, -0.3, 0), Kit.WOOD)
	for frond = 1, 7 do
		local droop = if frond % 2 == 0 then -0.55 else -0.15
		local stem = cframe(0, height, 0) * cframe.angles(0, frond * 0.9, 0) * cframe.angles(droop, 0, 0)
		local flat = stem * cframe(0.2, 0, -1.8) * cframe.angles(0, 0, -1.2)
		Kit.wedge(palm, "Frond", vec3(0.06, 1.3, 3.6), flat, green).collides = false
	end
end

local function buildRock(parent: Instance, at: CFrame, random: Random)
	local size = vec3(1.3, 1, 1.1) * random:nextNumber(0.8, 3)
	Kit.block(parent, "Rock", size, at * cframe.angles(random:nextNumber(0.4, 1), 0, random:nextNumber(0.3, 1)), ROCK)
end

local function buildNature(island: Model, coast: { Vector3 })
	local nature, random = Kit.model(world, "Nature"), Random.new(7)
	local function plant(build: (Instance, CFrame, Random) -> (), around: Vector3, spread: number, room: number)
		local spot = around + random:nextUnitVector():flat() * spread
		local ground, foot = island:raycast(spot + vec3(0, 90, 0), vec3(0, -1, 0))
		if ground and foot.y > -1.3 and #world:partsInRadius(foot, room, { exclude = { island } }) == 0 then
			build(nature, cframe(foot) * cframe.angles(0, random:nextNumber(0, 2 * math.pi), 0), random)
		end
	end

	for index, point in coast do
		-- The palms crowd round the lagoon, where the coast starts and ends.
		local palms = if index <= 8 or index >= #coast - 4 then 2 elseif index % 6 == 0 then 1 else 0
		for _ = 1, palms do
			plant(buildPalm, point, 7, 4)
		end
		plant(buildRock, point, 12, 5)
	end
	for _, grove in GROVES do
		for _ = 1, 8 do
			plant(buildPine, grove, 22, 4.5)
		end
	end
end

return buildNature
