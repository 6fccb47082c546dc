--!strict
-- Builds what is around the circuit: the ground, a grandstand, trees and far hills.

local Track = require("./Track")

local GRASS, LEAVES, BARK = color(0.38, 0.6, 0.25), color(0.1, 0.4, 0.2), color(0.42, 0.29, 0.19)
local AUTUMN, WHITE, BLUE = color(0.75, 0.68, 0.18), color(0.92, 0.92, 0.9), color(0.1, 0.3, 0.65)
local MIDDLE = vec3(-65, 0, 0)

local function solid(parent: Instance, name: string, shape: string, size: Vector3, at: CFrame, paint: Color): Part
	return parent:add("Part", {
		name = name,
		shape = shape,
		size = size,
		cframe = at,
		color = paint,
		roughness = 1,
		grid = false,
	})
end

local function buildGrandstand(stand: Model, random: Random)
	for tier = 1, 5 do
		local height = tier * 0.9
		solid(stand, "Tier", "block", vec3(1.5, height, 36), cframe(tier * 1.5, height / 2, 0), WHITE)
		for z = -16, 16, 4 do
			local spot = cframe(tier * 1.5, height, z + random:nextNumber(-1.4, 1.4))
			local shirt = Color3.fromHSV(random:nextNumber(), 0.7, 0.9)
			solid(stand, "Fan", "block", vec3(0.4, 0.7, 0.6), spot * cframe(0, 0.35, 0), shirt)
			local skin = BARK:lerp(color(0.95, 0.78, 0.62), random:nextNumber())
			solid(stand, "Head", "ball", vec3(0.42, 0.42, 0.42), spot * cframe(0, 0.9, 0), skin)
		end
	end
	for z = -17, 17, 8.5 do
		solid(stand, "Pillar", "block", vec3(0.3, 8, 0.3), cframe(8.4, 4, z), WHITE)
	end
	solid(stand, "Roof", "block", vec3(9, 0.25, 38), cframe(4.6, 8.4, 0) * cframe.angles(0, 0, -0.12), BLUE)
end

local function isClear(spot: Vector3): boolean
	for _, frame in Track.frames do
		if frame.position:distance(spot) < Track.width + 4 then
			return false
		end
	end
	return true
end

local function buildPark()
	local park: Model, random = world:add("Model", { name = "Park" }), Random.new(3)
	solid(park, "Ground", "block", vec3(2400, 2, 2400), cframe(0, -1, 0), GRASS).friction = 0.9

	local standAt = Track.gates[1] * cframe(Track.width / 2 + 6, 0, 0)
	buildGrandstand(park:add("Model", { name = "Grandstand", cframe = standAt }), random)

	for _ = 1, 170 do
		local foot = MIDDLE + vec3(random:nextNumber(-130, 130), 0, random:nextNumber(-160, 160))
		local width = random:nextNumber(4.5, 8)
		if isClear(foot) and foot:distance(standAt.position) > 28 then
			local leaves = LEAVES:lerp(AUTUMN, random:nextNumber() ^ 2)
			solid(park, "Trunk", "block", vec3(0.6, 3.4, 0.6), cframe(foot + vec3(0, 1.7, 0)), BARK)
			solid(park, "Crown", "ball", Vector3.one * width, cframe(foot + vec3(0, 2.4 + width / 2, 0)), leaves)
		end
	end

	for hill = 1, 16 do
		local width = random:nextNumber(260, 420)
		local sunk = cframe(MIDDLE) * cframe.angles(0, hill * math.pi / 8, 0) * cframe(0, -0.35 * width, 480)
		solid(park, "Hill", "ball", Vector3.one * width, sunk, GRASS:lerp(LEAVES, random:nextNumber(0.2, 0.7)))
	end
end

return buildPark
