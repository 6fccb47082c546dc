--!strict
-- Builds the road, and then fits the hills, the gravel traps and the grid to whatever shape it has.

local Scenery = require("./Scenery")

-- Metres of land around the road.
local SURROUND = 450
-- A corner of less than this radius has a gravel trap, made of dabs of that radius.
local TRAP = { corner = 85, dab = 11 }
local GRID = { slots = 6, pitch = 8 }

-- The circuit, clockwise from the start line: x, z, and degrees of banking. Positive is for a turn to the right.
-- stylua: ignore
local CIRCUIT = {
	{ 0, 0, 0 }, { 0, -90, 0 }, { 2, -180, 2 }, { 32, -246, 9 }, { 100, -262, 9 }, { 158, -222, 4 },
	{ 190, -170, -3 }, { 244, -152, -4 }, { 304, -176, 0 }, { 362, -196, 3 }, { 398, -172, 6 }, { 388, -130, 4 },
	{ 338, -84, 0 }, { 300, -24, -3 }, { 312, 44, -2 }, { 340, 112, 6 }, { 318, 182, 12 }, { 250, 204, 12 },
	{ 194, 166, 4 }, { 168, 112, -2 }, { 132, 92, -5 }, { 102, 122, -3 }, { 92, 186, 2 }, { 56, 224, 7 },
	{ 12, 198, 6 }, { 0, 140, 1 }, { 0, 70, 0 },
}

export type Options = { track: string, width: number, banking: number, hilliness: number, seed: number }

export type Venue = {
	model: Model,
	track: string,
	road: Road,
	terrain: Terrain,
	isClosed: boolean,
	-- How far along the road the start line is.
	start: number,
	-- Where the cars stand, from the front.
	grid: { CFrame },
}

local Venue = {}

local function addRoad(parent: Instance, options: Options): Road
	if options.track ~= "" then
		return parent:add("Road", { track = options.track })
	end
	local points, banks = {}, {}
	for index, point in CIRCUIT do
		points[index], banks[index] = vec3(point[1], 0, point[2]), point[3] * options.banking
	end
	return parent:add("Road", { points = points, banks = banks, closed = true, width = options.width })
end

local function addTerrain(parent: Instance, road: Road, options: Options): Terrain
	local low, high = Vector3.one * math.huge, -Vector3.one * math.huge
	for distance = 0, road.length, 10 do
		local position = road:frameAt(distance).position
		low = low:min(position)
		high = high:max(position)
	end
	local size = (high - low + Vector3.one * (2 * SURROUND)):ceil()
	local terrain: Terrain = parent:add("Terrain", {
		position = ((low + high) / 2 * vec3(1, 0, 1)):floor(),
		size = vec3(size.x, 160, size.z),
		-- Wider cells keep a long track quick to rebuild.
		cellSize = math.max(math.ceil(math.sqrt(size.x * size.z) / 700), 2),
	})
	terrain:generate({ seed = math.round(options.seed), hilliness = options.hilliness, featureSize = 420 })
	return terrain
end

local function paintTraps(road: Road, terrain: Terrain)
	for distance = 0, road.length, 5 do
		local behind, ahead = road:frameAt(distance - 12).lookVector, road:frameAt(distance + 12).lookVector
		local leftwards = behind:cross(ahead).y / 24
		if math.abs(leftwards) > 1 / TRAP.corner then
			-- A car that runs wide leaves the road a little further on.
			local frame, width = road:frameAt(distance + 10)
			terrain:paint(frame * vec3(math.sign(leftwards) * (width / 2 + 2.5 + TRAP.dab), 0, 0), TRAP.dab, "gravel")
		end
	end
end

local function findGrid(road: Road, start: number): { CFrame }
	local grid = {}
	for slot = 1, GRID.slots do
		local frame, width = road:frameAt(start - GRID.pitch * slot)
		grid[slot] = frame * cframe((if slot % 2 == 0 then 1 else -1) * math.clamp(width / 2 - 2, 0, 2.5), 0, 0)
	end
	return grid
end

function Venue.build(parent: Instance, options: Options): Venue
	local model: Model = parent:add("Model", { name = "Venue" })
	local road = addRoad(model, options)
	assert(road.length > 200, `the track is {math.round(road.length)} m long, and a race needs over 200`)
	local terrain = addTerrain(model, road, options)
	-- Distances wrap round on a closed road. An open one needs room for the grid before its line.
	local isClosed = road:frameAt(-50).position ~= road:frameAt(0).position
	local start = if isClosed then 0 else GRID.pitch * (GRID.slots + 1)
	local grid = findGrid(road, start)
	paintTraps(road, terrain)
	Scenery.markStart(model, road, start, grid)
	Scenery.plantTrees(model, road, terrain)
	return {
		model = model,
		track = options.track,
		road = road,
		terrain = terrain,
		isClosed = isClosed,
		start = start,
		grid = grid,
	}
end

return Venue
