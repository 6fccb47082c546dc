--!strict
-- Lays the road through the hills, with its tarmac and its jumps.

local WIDTH, TARMAC_WIDTH = 10, 10.4
-- Metres between the road's points, before the start line, and after the finish.
local STEP, RUN_IN, RUN_OUT = 10, 50, 140
local RAMP = { length = 11, height = 0.85 }

-- Each leg is an arc of `metres` that turns `degrees` to the right. A jump is a third of the way along its leg.
type Leg = { metres: number, degrees: number?, isTarmac: boolean?, hasJump: boolean? }
local ROUTE: { Leg } = {
	{ metres = 170, isTarmac = true },
	{ metres = 80, degrees = 45, isTarmac = true },
	{ metres = 30, isTarmac = true },
	{ metres = 80, degrees = -85, isTarmac = true },
	{ metres = 60, isTarmac = true },
	{ metres = 70, degrees = 100, isTarmac = true },
	{ metres = 40 },
	{ metres = 80, degrees = 35 },
	{ metres = 150, hasJump = true },
	{ metres = 110, degrees = -65 },
	{ metres = 40 },
	{ metres = 120, degrees = 115 },
	{ metres = 60 },
	{ metres = 60, degrees = -50 },
	{ metres = 50 },
	{ metres = 60, degrees = 165 },
	{ metres = 50 },
	{ metres = 90, degrees = -80 },
	{ metres = 150, hasJump = true },
	{ metres = 80, degrees = 75 },
	{ metres = 30 },
	{ metres = 70, degrees = -40 },
	{ metres = 180 },
}

export type Stage = {
	model: Model,
	terrain: Terrain,
	-- It is gravel from end to end, and the tarmac is a second Road laid over its first part.
	road: Road,
	-- All in metres along the road. The last split is the finish.
	start: number,
	finish: number,
	gravel: number,
	splits: { number },
	jumps: { number },
}

local Stage = {}

local function addJump(model: Model, road: Road, distance: number)
	local top = road:frameAt(distance).position
	-- Each ramp stands on its own stretch of road, so its foot is flush on any slope.
	for _, reach in { -RAMP.length, RAMP.length } do
		local foot = road:frameAt(distance + reach).position
		model:add("Part", {
			name = "Jump",
			shape = "wedge",
			material = "dirt",
			grid = false,
			size = vec3(WIDTH + 2, RAMP.height, RAMP.length + 0.1),
			cframe = cframe(top:lerp(foot, 0.5), foot) * cframe(0, RAMP.height / 2 - 0.03, 0),
		})
	end
end

function Stage.build(hilliness: number): Stage
	local pen, jumps = cframe.identity, {}
	local points, paved = { pen.position }, 0
	local low, high = pen.position, pen.position
	for _, leg in ROUTE do
		if leg.hasJump then
			table.insert(jumps, (#points - 1) * STEP + leg.metres / 3)
		end
		local halfTurn = cframe.angles(0, -math.rad(leg.degrees or 0) * STEP / leg.metres / 2, 0)
		for _ = 1, leg.metres / STEP do
			pen *= halfTurn * cframe(0, 0, -STEP) * halfTurn
			table.insert(points, pen.position)
			low = low:min(pen.position)
			high = high:max(pen.position)
		end
		paved = if leg.isTarmac then #points else paved
	end

	local model: Model = world:add("Model", { name = "Stage" })
	local terrain: Terrain =
		model:add("Terrain", { position = low:lerp(high, 0.5), size = high - low + vec3(700, 160, 700), cellSize = 4 })
	terrain:generate({ seed = 7, hilliness = hilliness, featureSize = 280 })
	-- Where two roads overlap, the earlier one shows.
	model:add(
		"Road",
		{ name = "Tarmac", points = table.move(points, 1, paved, 1, {}), width = TARMAC_WIDTH, kerbs = false }
	)
	local road: Road = model:add("Road", { points = points, width = WIDTH, material = "gravel" })
	for _, distance in jumps do
		addJump(model, road, distance)
	end

	local finish = road.length - RUN_OUT
	return {
		model = model,
		terrain = terrain,
		road = road,
		start = RUN_IN,
		finish = finish,
		gravel = (paved - 1) * STEP,
		splits = { math.lerp(RUN_IN, finish, 1 / 3), math.lerp(RUN_IN, finish, 2 / 3), finish },
		jumps = jumps,
	}
end

-- 0 at the start line and 1 at the finish.
function Stage.progress(stage: Stage, distance: number): number
	return math.inverseLerp(stage.start, stage.finish, distance)
end

return Stage
