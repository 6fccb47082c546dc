--!strict
-- Scatters palms and rocks along the coast, and pines inland. Call it last: it keeps clear of roads and of what is built.

local Kit = require("@shared/Kit")

local ROCK: Kit.Finish = { color = color(0.55, 0.54, 0.54), roughness = 0.9 }

local function leaves(random: Random, dark: Color): Kit.Finish
	return { color = dark:lerp(color(0.42, 0.66, 0.2), random:nextNumber(0, 0.5)), roughness = 0.9 }
end

local function buildPine(parent: Instance, at: CFrame, random: Random)
	local pine, scale = Kit.model(parent, "Pine", at), random:nextNumber(1.3, 2.3)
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
	local palm, height = Kit.model(parent, "Palm", at * cframe.angles(0.16, 0, 0)), random:nextNumber(6, 9)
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

local function isClear(terrain: Terrain, foot: Vector3, roads: { Road }): boolean
	for _, road in roads do
		local nearest, width = road:frameAt((road:nearest(foot)))
		-- A runway needs its ends clear too.
		local margin = if road.closed then 9 elseif math.abs(foot.x - nearest.position.x) < 25 then 250 else 9
		if (foot - nearest.position):flat().magnitude < width / 2 + margin then
			return false
		end
	end
	return #world:partsInRadius(foot, 4.5, { exclude = { terrain } }) == 0
end

local function buildNature(terrain: Terrain)
	local nature: Folder, random = world:add("Folder", { name = "Nature" }), Random.new(7)
	local roads = world:descendants("Road") :: { Road }
	local function plant(build: (Instance, CFrame, Random) -> (), foot: Vector3)
		if isClear(terrain, foot, roads) then
			build(nature, cframe(foot) * cframe.angles(0, random:nextNumber(0, 2 * math.pi), 0), random)
		end
	end

	for _ = 1, 5000 do
		local x, z, roll = random:nextNumber(-420, 330), random:nextNumber(-380, 260), random:nextNumber()
		local height, normal, material = terrain:heightAt(x, z)
		if not height or not normal or height < -1.6 then
			continue
		end
		local foot, isByTheLagoon = vec3(x, height, z), x > 0 and x < 130
		if material == "sand" and height > -0.9 and roll < (if isByTheLagoon then 0.9 else 0.15) then
			plant(buildPalm, foot)
		elseif material ~= "grass" and roll > 0.8 then
			plant(buildRock, foot)
		elseif material == "grass" and normal.y > 0.85 and math.noise(x / 90, z / 90, 2.5) > 0.12 and roll < 0.3 then
			plant(buildPine, foot)
		end
	end
end

return buildNature
