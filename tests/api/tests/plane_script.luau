local flyers = require("@shared/flyers")
local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local function bank(plane)
	return -math.deg(math.asin(plane.body.worldCframe.rightVector.y))
end

local function cruising(changes)
	local plane = kit.plane(kit.merged({ at = cframe(0, 800, 0) }, changes))
	plane.body.velocity = plane.body.worldCframe.lookVector * plane.seat.maxSpeed
	local bot = kit.drive(plane)
	task.wait(8)
	return plane, bot
end

for name, changes in
	{
		["a trainer"] = {},
		["a toy"] = { size = vec3(0.4, 0.15, 1), density = 0.2, maxSpeed = 20 },
		["a fast toy"] = { size = vec3(0.4, 0.15, 1), maxSpeed = 110, torque = 20 },
		["an airliner facing south"] = { size = vec3(6, 5, 50), maxSpeed = 140, at = cframe.angles(0, math.pi, 0) },
		["a flying wing"] = { size = vec3(14, 0.3, 3) },
		["a plane under low gravity"] = { gravity = 6 },
		["a plane under high gravity"] = { gravity = 60 },
	}
do
	test(`{name} lifts off near half maxSpeed, cruises level, and turns`, function()
		game.gravity = changes.gravity or 32
		kit.ground()
		local plane = kit.plane(changes)
		local body, top, runway = plane.body, plane.seat.maxSpeed, plane.body.position.y
		local bot = kit.drive(plane)
		kit.await(20, function()
			return body.velocity.y > 0.3
		end)
		inside(body.velocity.magnitude / top, 0.45, 0.65)
		task.wait(25)
		near(body.velocity.magnitude / top, 1, 0.05)
		near(body.position.y - runway, 25, 8)
		near(body.velocity.y, 0, 0.5)
		near(bank(plane), 0, 1)
		bot:setInput({ right = -1 })
		task.wait(3)
		local low, high = kit.extremes(6, function()
			return bank(plane)
		end)
		assert(low > -58 and high < -40, `it banked {low} to {high}`)
		inside(body.angularVelocity.y * top / game.gravity, 0.8, 1.6)
		near(body.position.y - runway, 25, 15)
	end)
end

test("back climbs and forward dives, and neither loops", function()
	local plane, bot = cruising()
	for _, forward in { -1, 1 } do
		bot:setInput({ forward = forward })
		task.wait(2)
		inside(-forward * plane.body.velocity.unit.y, 0.35, 0.55)
		inside(
			kit.extremes(15, function()
				return plane.body.worldCframe.upVector.y
			end),
			0.8,
			1.001
		)
	end
end)

for name, upset in
	{
		["upside down"] = cframe.angles(0, 0, math.pi),
		["backwards"] = cframe.angles(0.1, math.pi, 0),
		["on its tail"] = cframe.angles(math.pi / 2, 0, 0),
	}
do
	test(`it recovers from flying {name}`, function()
		local plane = cruising()
		local velocity = plane.body.velocity
		plane.model:pivotTo(plane.model:getPivot() * upset)
		plane.body.velocity = velocity
		inside(
			select(
				2,
				kit.extremes(15, function()
					return plane.body.velocity.magnitude
				end)
			),
			0,
			110
		)
		inside(plane.body.worldCframe.upVector.y, 0.97, 1.001)
		inside(plane.body.position.y, 500, 900)
	end)
end

test("it flies through a crosswind at its airspeed", function()
	game.wind = vec3(12, 0, 5)
	local plane = cruising()
	near((plane.body.velocity - game.wind).magnitude, 50, 1.5)
	near(bank(plane), 0, 1)
end)

test("an empty plane sits still, and a clone grows one set of wings", function()
	kit.ground()
	local plane = kit.plane()
	task.wait(3)
	equal(plane.body.velocity, vec3())
	local copy = plane.model:clone(world)
	copy:pivotTo(cframe(50, 0.4, 0))
	task.wait(0.1)
	equal(#copy:descendants("AeroForce"), 4)
end)

test("holding the clutch stops it with the pilot aboard, and letting go starts it again", function()
	kit.ground()
	local plane = flyers.aircraft({ gravity = 32 })
	plane.script.source = "@skidpad/Plane"
	local bot = kit.drive(plane)
	task.wait(1.5)
	inside(kit.speed(plane), 15, 30)
	bot:setInput({ clutch = 1 })
	kit.await(8, function()
		return plane.body.velocity.magnitude < 0.05
	end)
	assert(plane.seat.occupant)
	bot:setInput({})
	task.wait(1)
	inside(kit.speed(plane), 10, 20)
end)
