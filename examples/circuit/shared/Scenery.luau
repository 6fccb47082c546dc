--!strict
-- The start line with its gantry and grid boxes, and the trees.

local WHITE, BLACK, RED = color(0.93, 0.93, 0.9), color(0.06, 0.06, 0.07), color(0.8, 0.1, 0.1)
local BARK, DARK_LEAVES, LIGHT_LEAVES = color(0.33, 0.23, 0.15), color(0.09, 0.28, 0.14), color(0.33, 0.47, 0.14)
-- Trees keep this many metres from the road's edge, which leaves the gravel traps clear.
local RUN_OFF = 27
local GROVES, TREES_IN_A_GROVE = 70, 7

local Scenery = {}

local function block(parent: Instance, name: string, size: Vector3, at: CFrame, paint: Color): Part
	return parent:add("Part", { name = name, size = size, cframe = at, color = paint, roughness = 0.9, grid = false })
end

-- Two rows of squares, in the X and Z of `at`.
local function chequer(parent: Instance, at: CFrame, width: number, thickness: number)
	local count = math.ceil(width / 0.75)
	local side = width / count
	for column = 1, count do
		for row = 0, 1 do
			local spot = at * cframe((column - 0.5) * side - width / 2, 0, (row - 0.5) * side)
			local paint = if (column + row) % 2 == 0 then WHITE else BLACK
			block(parent, "Square", vec3(side, thickness, side), spot, paint).collides = false
		end
	end
end

function Scenery.markStart(parent: Instance, road: Road, start: number, grid: { CFrame })
	local model: Model = parent:add("Model", { name = "Start" })
	local line, width = road:frameAt(start)
	chequer(model, line, width, 0.03)
	for _, slot in grid do
		block(model, "Box", vec3(2.6, 0.03, 0.18), slot * cframe(0, 0, -2.7), WHITE).collides = false
		for _, side in { -1, 1 } do
			block(model, "Box", vec3(0.14, 0.03, 1.4), slot * cframe(side * 1.23, 0, -2), WHITE).collides = false
		end
	end

	local upright, span = cframe(line.position, line.position + line.lookVector * vec3(1, 0, 1)), width + 9
	for _, side in { -1, 1 } do
		block(model, "Post", vec3(0.7, 12, 0.7), upright * cframe(side * span / 2, 2.4, 0), RED)
	end
	block(model, "Beam", vec3(span, 1.9, 0.4), upright * cframe(0, 7.3, 0), RED)
	chequer(model, upright * cframe(0, 7.3, 0) * cframe.angles(math.pi / 2, 0, 0), width, 0.46)
end

local function plantTree(wood: Model, foot: Vector3, height: number, leaves: Color)
	block(wood, "Trunk", vec3(0.06, 0.6, 0.06) * height, cframe(foot + vec3(0, 0.2 * height, 0)), BARK)
	for _, crown in { { size = 0.62, at = 0.55 }, { size = 0.42, at = 0.85 } } do
		local middle = cframe(foot + vec3(0, crown.at * height, 0))
		local part = block(wood, "Crown", Vector3.one * (crown.size * height), middle, leaves)
		part.shape, part.collides = "ball", false
	end
end

function Scenery.plantTrees(parent: Instance, road: Road, terrain: Terrain)
	local wood: Model = parent:add("Model", { name = "Wood" })
	local random = Random.new(1)
	for _ = 1, GROVES * math.clamp(road.length / 2000, 1, 3) do
		local beside = road:frameAt(random:nextNumber() * road.length)
		local grove = beside * vec3(random:nextNumber(30, 130) * (2 * random:nextInteger(0, 1) - 1), 0, 0)
		for _ = 1, TREES_IN_A_GROVE do
			local x, z = grove.x + random:nextNumber(-26, 26), grove.z + random:nextNumber(-26, 26)
			local height, leaves = random:nextNumber(7, 13), DARK_LEAVES:lerp(LIGHT_LEAVES, random:nextNumber())
			local foot = vec3(x, terrain:heightAt(x, z) or 0, z)
			local nearest, width = road:frameAt((road:nearest(foot)))
			if (foot - nearest.position):flat().magnitude > width / 2 + RUN_OFF then
				plantTree(wood, foot, height, leaves)
			end
		end
	end
end

return Scenery
