--!strict
-- Builds the runway, the apron, a windsock, a hangar, and a block with a pad on its roof. Returns the pad.

local Circuit = require("./Circuit")

local LENGTH, WIDTH = 800, 36
local WHITE, ORANGE, RED = color(0.93, 0.93, 0.9), color(1, 0.4, 0.05), color(0.7, 0.13, 0.1)
local WALL, GLASS, SLATE = color(0.82, 0.78, 0.7), color(0.13, 0.25, 0.36), color(0.2, 0.23, 0.27)
local ALONG_Y = cframe.angles(0, 0, math.pi / 2)

local function block(field: Model, name: string, size: Vector3, at: CFrame, paint: Color, shape: string?): Part
	return field:add(
		"Part",
		{ name = name, size = size, cframe = at, color = paint, shape = shape or "block", grid = false }
	)
end

local function mark(field: Model, width: number, length: number, at: Vector3)
	block(field, "Marking", vec3(width, 0.04, length), cframe(at), WHITE).collides = false
end

local function addRunway(field: Model)
	field:add(
		"Part",
		{ name = "Runway", material = "tarmac", size = vec3(WIDTH, 2, LENGTH), position = vec3(0, -1, -LENGTH / 2) }
	)
	for z = -60, 60 - LENGTH, -40 do
		mark(field, 0.9, 20, vec3(0, 0, z))
	end
	for _, side in { -1, 1 } do
		mark(field, 0.6, LENGTH, vec3(side * (WIDTH / 2 - 1), 0, -LENGTH / 2))
		mark(field, 5, 36, Circuit.TARGET + vec3(side * 8, 0, 0))
		for bar = 1, 4 do
			mark(field, 1.7, 22, vec3(side * bar * 3.4, 0, -25))
			mark(field, 1.7, 22, vec3(side * bar * 3.4, 0, 25 - LENGTH))
		end
		for z = 0, -LENGTH, -50 do
			local at = cframe(side * (WIDTH / 2 + 1.5), 0.1, z)
			local lamp = block(field, "Lamp", Vector3.one * 0.5, at, color(1, 0.9, 0.6), "ball")
			lamp.collides, lamp.emission = false, 2
		end
	end
end

local function addWindsock(field: Model, foot: Vector3)
	block(field, "Mast", vec3(7, 0.2, 0.2), cframe(foot + vec3(0, 3.5, 0)) * ALONG_Y, WHITE, "cylinder")
	-- It hangs in a calm, and is nearly level at 8 m/s.
	local top = foot + vec3(0, 6.8, 0)
	local sock = cframe(top, quat.fromTo(vec3(1, 0, 0), game.wind * game.wind.magnitude / 8 + vec3(0, -1, 0)))
	for band = 1, 5 do
		local width, paint = 1.25 - 0.15 * band, if band % 2 == 1 then ORANGE else WHITE
		block(field, "Sock", vec3(0.8, width, width), sock * cframe(0.8 * band - 0.3, 0, 0), paint, "cylinder")
	end
end

local function addHangar(field: Model, foot: Vector3)
	block(field, "Hangar", vec3(24, 20, 20), cframe(foot), color(0.55, 0.6, 0.62), "cylinder")
	block(field, "Door", vec3(24.2, 6, 14), cframe(foot + vec3(0, 3, 0)), RED)
end

local function addTower(field: Model, foot: Vector3): Part
	local height = 24
	block(field, "Block", vec3(26, height, 26), cframe(foot + vec3(0, height / 2, 0)), WALL)
	for y = 3, height - 2, 3.6 do
		block(field, "Windows", vec3(26.1, 1.6, 22), cframe(foot + vec3(0, y, 0)), GLASS)
		block(field, "Windows", vec3(22, 1.6, 26.1), cframe(foot + vec3(0, y, 0)), GLASS)
	end
	local pad = block(field, "Pad", vec3(27, 0.6, 27), cframe(foot + vec3(0, height + 0.3, 0)), SLATE)
	local top = foot + vec3(0, height + 0.6, 0)
	block(field, "Ring", vec3(0.02, 20, 20), cframe(top) * ALONG_Y, WHITE, "cylinder").collides = false
	block(field, "Disc", vec3(0.06, 18.5, 18.5), cframe(top) * ALONG_Y, RED, "cylinder").collides = false
	for _, stroke in { vec3(-2.5, 1.2, 9), vec3(2.5, 1.2, 9), vec3(0, 4, 1.2) } do
		mark(field, stroke.y, stroke.z, top + vec3(stroke.x, 0.03, 0))
	end
	return pad
end

local function buildField(parent: Instance): Part
	local field: Model = parent:add("Model", { name = "Field" })
	addRunway(field)
	field:add(
		"Part",
		{ name = "Apron", material = "concrete", size = vec3(60, 2, 90), position = vec3(WIDTH / 2 + 30, -1, -45) }
	)
	addWindsock(field, vec3(-28, 0, -70))
	addHangar(field, vec3(88, 0, -24))
	addHangar(field, vec3(88, 0, -54))
	return addTower(field, vec3(85, 0, -170))
end

return buildField
