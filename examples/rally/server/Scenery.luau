--!strict
-- Dresses the stage with arches, a forest, marker posts and spectators.

local Stage = require("./Stage")

local TREES = 1000
-- Metres from the middle of the road within which nothing solid grows.
local CLEARING = 13
local RED, YELLOW, WHITE = color(0.82, 0.12, 0.08), color(1, 0.76, 0.1), color(0.95, 0.95, 0.92)

local Scenery = {}

local function prop(parent: Instance, shape: string, size: Vector3, at: CFrame, paint: Color): Part
	local looks = { shape = shape, size = size, cframe = at, color = paint, roughness = 1, grid = false }
	local part: Part = parent:add("Part", looks)
	part.collides = false
	return part
end

-- Upright on the ground, `across` metres to the right of the road, and facing along it.
local function beside(stage: Stage.Stage, distance: number, across: number): CFrame
	local frame = stage.road:frameAt(distance)
	local spot = frame * vec3(across, 0, 0)
	spot = vec3(spot.x, stage.terrain:heightAt(spot.x, spot.z) or spot.y, spot.z)
	return cframe(spot, spot + frame.lookVector:flat())
end

local function addArch(stage: Stage.Stage, distance: number, text: string, paint: Color)
	local arch: Model = stage.model:add("Model", { name = text })
	local at = beside(stage, distance, 0)
	local function tube(length: number, frame: CFrame, tint: Color): Part
		return prop(arch, "cylinder", vec3(length, 1.3, 1.3), at * frame, tint)
	end
	for side = -1, 1, 2 do
		tube(7, cframe(side * 7.5, 2.5, 0) * cframe.angles(0, 0, math.pi / 2), paint)
		prop(arch, "ball", Vector3.one * 1.7, at * cframe(side * 7.5, 6, 0), WHITE)
	end
	local sign = tube(15, cframe(0, 6, 0), paint):add(
		"BillboardGui",
		{ size = udim2(8, 0, 1.2, 0), maxDistance = 120, alwaysOnTop = true }
	)
	sign:add(
		"TextLabel",
		{ text = text:upper(), size = udim2(1, 0, 1, 0), backgroundTransparency = 1, textScaled = true, font = "bold" }
	)
	prop(arch, "block", vec3(10, 0.04, 0.5), stage.road:frameAt(distance), WHITE)
end

local function addSpruce(forest: Model, foot: CFrame, height: number)
	local needles = color(0.06, 0.2, 0.12):lerp(color(0.2, 0.36, 0.13), math.random())
	prop(forest, "block", vec3(0.5, height / 2, 0.5), foot * cframe(0, height / 8, 0), color(0.3, 0.2, 0.13)).collides =
		true
	-- Four corner wedges make a pyramid, and a tree is one pyramid on another.
	for tier, half in { 0.2 * height, 0.14 * height } do
		local tall = 2.9 * half
		for quarter = 1, 4 do
			local turned = foot * cframe.angles(0, (quarter + tier / 2) * math.pi / 2, 0)
			local middle = cframe(-half / 2, (0.3 * tier - 0.13) * height + tall / 2, half / 2)
			prop(forest, "cornerWedge", vec3(half, tall, half), turned * middle, needles)
		end
	end
end

local function addForest(stage: Stage.Stage)
	local forest: Model = stage.model:add("Model", { name = "Forest" })
	for _ = 1, TREES do
		-- Most stand near the road, where they are seen.
		local across = (CLEARING + 110 * math.random() ^ 2.5) * (2 * math.random(0, 1) - 1)
		local foot = beside(stage, math.random() * stage.road.length, across)
		local nearest = stage.road:frameAt((stage.road:nearest(foot.position)))
		if (foot.position - nearest.position):flat().magnitude >= CLEARING then
			addSpruce(forest, foot * cframe.angles(0, math.random() * 2, 0), math.random(9, 18))
		end
	end
end

local function addCrowd(stage: Stage.Stage, distance: number)
	local crowd: Model = stage.model:add("Model", { name = "Crowd" })
	for index = 1, 12 do
		local at = beside(stage, distance + 1.3 * index, (10 + 2 * math.random()) * (-1) ^ index)
		prop(crowd, "block", vec3(0.26, 0.9, 0.4), at * cframe(0, 0.4, 0), color(0.12, 0.14, 0.22))
		prop(crowd, "block", vec3(0.32, 0.65, 0.56), at * cframe(0, 1.15, 0), Color3.fromHSV(math.random(), 0.8, 0.9))
		prop(crowd, "ball", Vector3.one * 0.3, at * cframe(0, 1.63, 0), color(0.85, 0.64, 0.5))
	end
end

function Scenery.dress(stage: Stage.Stage)
	addArch(stage, stage.start, "Start", RED)
	for index, distance in stage.splits do
		local isFinish = index == #stage.splits
		addArch(stage, distance, if isFinish then "Finish" else `Split {index}`, if isFinish then RED else YELLOW)
	end
	for _, distance in { stage.start, stage.finish, table.unpack(stage.jumps) } do
		addCrowd(stage, distance)
	end
	-- Posts show where the road goes beyond a crest.
	local posts: Model = stage.model:add("Model", { name = "Posts" })
	for distance = 0, stage.road.length, 18 do
		for side, paint in { [-1] = RED, [1] = WHITE } do
			prop(posts, "block", vec3(0.14, 1.8, 0.14), beside(stage, distance, side * 6.5), paint)
		end
	end
	addForest(stage)
end

return Scenery
