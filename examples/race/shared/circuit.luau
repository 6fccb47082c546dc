--!strict
-- Builds the road, the grid and the gates.

local Track = require("./Track")

local HALF = Track.width / 2
local TARMAC, WHITE, BLACK = color(0.23, 0.24, 0.27), color(0.95, 0.95, 0.92), color(0.07, 0.07, 0.09)
local RED, BLUE = color(0.86, 0.13, 0.11), color(0.1, 0.3, 0.65)

-- Nothing here collides: cars roll on the one flat ground, which has no seams to catch a wheel.
local function block(parent: Instance, name: string, size: Vector3, at: CFrame, paint: Color)
	parent:add("Part", {
		name = name,
		size = size,
		cframe = at,
		color = paint,
		roughness = 0.9,
		collides = false,
		grid = false,
	})
end

local function mark(parent: Instance, name: string, width: number, length: number, at: CFrame, paint: Color)
	block(parent, name, vec3(width, 0.02, length), at * cframe(0, 0.035, 0), paint)
end

local function buildRoad(road: Model)
	for index, from in Track.frames do
		local to = Track.frames[index % #Track.frames + 1]
		local bend = from.lookVector:angleTo(to.lookVector)
		local middle = cframe(from.position:lerp(to.position, 0.5), to.position)
		-- Slabs overlap, or there would be gaps round the outside of a bend.
		local length = from.position:distance(to.position) + bend * HALF + 0.1
		block(road, "Slab", vec3(Track.width, 0.04, length), middle, TARMAC)
		for _, side in { -HALF, HALF } do
			local a, b = from * vec3(side, 0, 0), to * vec3(side, 0, 0)
			mark(road, "Kerb", 1, a:distance(b), cframe(a:lerp(b, 0.5), b), if index % 2 == 0 then RED else WHITE)
		end
	end
	for slot = 1, 8 do
		local box = Track.gridSlot(slot)
		mark(road, "GridLine", 3.4, 0.2, box * cframe(0, 0, -2.8), WHITE)
		for _, side in { -1.6, 1.6 } do
			mark(road, "GridLine", 0.2, 1.4, box * cframe(side, 0, -2), WHITE)
		end
	end
end

local function buildGate(gate: Model, isStart: boolean)
	local reach = HALF + 2
	for _, side in { -1, 1 } do
		local post = cframe(side * (reach + 0.3), 3.8, 0)
		block(gate, "Post", vec3(0.6, 7.6, 0.6), post, if isStart then RED else WHITE)
	end
	if not isStart then
		block(gate, "Banner", vec3(2 * reach, 1, 0.3), cframe(0, 7, 0), BLUE)
		return
	end
	for x = 0.5 - reach, reach do
		for row = 0, 1 do
			local paint = if (x + 0.5 + row) % 2 == 0 then WHITE else BLACK
			block(gate, "Banner", vec3(1, 0.8, 0.3), cframe(x, 6.3 + row * 0.8, 0), paint)
			if math.abs(x) < HALF - 1 then
				mark(gate, "Line", 1, 1, cframe(x, 0, row - 0.5), paint)
			end
		end
	end
end

local function buildCircuit()
	local circuit: Model = world:add("Model", { name = "Circuit" })
	buildRoad(circuit:add("Model", { name = "Road" }))
	for index, at in Track.gates do
		buildGate(circuit:add("Model", { name = "Gate", cframe = at }), index == 1)
	end
end

return buildCircuit
