--!strict
-- Builds the start gantry and the checkpoints.

local Kit = require("@shared/Kit")
local Track = require("@shared/Track")

local HALF = Track.width / 2
local GREEN_LIGHT: Kit.Finish = { color = color(0.2, 1, 0.4), emission = 2 }
local BEACON: Kit.Finish = { color = color(1, 0.6, 0.1), emission = 1.5 }

local function buildGantry(circuit: Model, at: CFrame)
	local gantry = Kit.model(circuit, "Gantry", at)
	for column = 1, Track.width do
		for row = 0, 1 do
			local x, isWhite = column - HALF - 0.5, (column + row) % 2 == 0
			local finish = if isWhite then Kit.WHITE else Kit.BLACK
			Kit.block(gantry, "Banner", vec3(1, 0.7, 0.4), cframe(x, 6 + row * 0.7, 0), finish)
			if isWhite and column > 1 and column < Track.width then
				Kit.marking(gantry, "Line", 1, 1, cframe(x, 0, row - 0.5), finish)
			end
		end
	end
	for _, side in { -1, 1 } do
		Kit.block(gantry, "Tower", vec3(0.7, 7.2, 0.9), cframe(side * (HALF + 1.3), 3.6, 0), Kit.RED)
		Kit.block(gantry, "Beam", vec3(1, 1.4, 0.5), cframe(side * (HALF + 0.5), 6.35, 0), Kit.RED)
	end
	Kit.block(gantry, "LightBox", vec3(3.4, 0.7, 0.3), cframe(0, 5.3, 0), Kit.BLACK)
	for light = -2, 2 do
		local face = cframe(light * 0.64, 5.3, 0) * cframe.angles(0, math.pi / 2, 0)
		Kit.cylinder(gantry, "Light", vec3(0.36, 0.44, 0.44), face, GREEN_LIGHT)
	end
end

local function buildCheckpoint(circuit: Model, at: CFrame)
	local arch = Kit.model(circuit, "Checkpoint", at)
	for _, side in { -1, 1 } do
		Kit.post(arch, "Post", 0.4, 5.5, vec3(side * (HALF + 2), 0, 0), Kit.WHITE).collides = false
	end
	Kit.block(arch, "Beacon", vec3(Track.width + 4.6, 0.5, 0.5), cframe(0, 5.6, 0), BEACON).collides = false
end

local function buildGates()
	local circuit = Kit.model(world, "Gates")
	for index, gate in Track.gates do
		local build = if index == 1 then buildGantry else buildCheckpoint
		build(circuit, gate)
	end
end

return buildGates
