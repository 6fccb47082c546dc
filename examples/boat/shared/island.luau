--!strict
-- Builds a square island with a beach all round it, some trees and a lighthouse.

local HEIGHT, FOOT, BEACH = 0.65, -8, 50
local UPRIGHT = cframe.angles(0, 0, math.pi / 2)
local SAND, GRASS = color(0.87, 0.78, 0.56), color(0.36, 0.55, 0.27)
local WHITE, RED = color(0.95, 0.95, 0.92), color(0.8, 0.14, 0.12)
local BARK, LEAVES, LAMP = color(0.4, 0.28, 0.18), color(0.2, 0.45, 0.2), color(1, 0.9, 0.4)

-- `reach` is from its middle to the top of the beach.
local function buildIsland(at: Vector3, reach: number): Model
	local island: Model = world:add("Model", { name = "Island", position = at })
	local function piece(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color)
		island:add("Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end

	local rise, middle, out = HEIGHT - FOOT, (HEIGHT + FOOT) / 2, reach + BEACH / 2
	piece("Land", "block", vec3(2 * reach, rise, 2 * reach), cframe(0, middle, 0), SAND)
	piece("Grass", "cylinder", vec3(0.3, 1.8 * reach, 1.8 * reach), cframe(0, HEIGHT, 0) * UPRIGHT, GRASS)
	for quarter = 0, 3 do
		local turn = cframe.angles(0, quarter * math.pi / 2, 0)
		piece("Beach", "wedge", vec3(2 * reach, rise, BEACH), turn * cframe(0, middle, -out), SAND)
		piece("Beach", "cornerWedge", vec3(BEACH, rise, BEACH), turn * cframe(-out, middle, out), SAND)
	end

	for band = 0, 4 do
		local width, paint = 4.4 - 0.3 * band, if band % 2 == 0 then WHITE else RED
		piece("Lighthouse", "cylinder", vec3(3, width, width), cframe(0, 2 + 3 * band, 0) * UPRIGHT, paint)
	end
	piece("Lamp", "ball", vec3(2.4, 2.4, 2.4), cframe(0, 16.2, 0), LAMP)

	for tree = 1, 9 do
		local spot = cframe.angles(0, tree * 0.7 + 0.3, 0) * cframe(0, 0, reach * (0.5 + 0.3 * math.random()))
		piece("Trunk", "cylinder", vec3(3, 0.5, 0.5), spot * cframe(0, 2, 0) * UPRIGHT, BARK)
		piece("Crown", "ball", vec3(1, 1, 1) * (3.5 + math.random()), spot * cframe(0, 4.8, 0), LEAVES)
	end
	return island
end

return buildIsland
