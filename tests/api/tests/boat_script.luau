local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

for name, changes in
	{
		["the default seat"] = {},
		["a toy"] = { size = vec3(0.5, 0.15, 1.2), maxSpeed = 6, turnSpeed = 2 },
		["a foam raft"] = { size = vec3(4, 0.4, 4), density = 0.02, maxSpeed = 12 },
		["a laden ship"] = { size = vec3(14, 6, 70), density = 0.85, maxSpeed = 12, turnSpeed = 0.15 },
		["a narrow hull facing west"] = {
			size = vec3(1.4, 0.7, 7),
			at = cframe.angles(0, math.pi / 2, 0),
			maxSpeed = 18,
		},
	}
do
	test(`{name} reaches maxSpeed and turns at turnSpeed`, function()
		kit.sea()
		local boat = kit.boat(changes)
		local bot = kit.drive(boat, { forward = 1 })
		task.wait(10)
		near(kit.speed(boat) / boat.seat.maxSpeed, 1, 0.03)
		bot:setInput({ forward = 1, right = -1 })
		inside(
			kit.extremes(8, function()
				return boat.body.worldCframe.upVector.y
			end),
			0.93,
			1.001
		)
		near(boat.body.angularVelocity.y / boat.seat.turnSpeed, 1, 0.08)
		bot:setInput({})
		kit.await(18, function()
			return boat.body.velocity.magnitude < 0.5
		end)
	end)
end

for name, addTo in
	{
		["a long massless boom"] = function(boat)
			kit.weld(
				boat.body,
				kit.loose({ size = vec3(0.1, 0.1, 40), position = vec3(0, 3, 0), massless = true }, boat.model)
			)
		end,
		["a raft in tow"] = function(boat)
			local raft = kit.loose({ size = vec3(2, 0.5, 3), density = 0.3, position = vec3(0, 0, 24.5) })
			kit.join("RopeConstraint", boat.body, raft, vec3(0, 0, 3), vec3(0, 0, 23), { length = 20 })
		end,
	}
do
	test(`it turns calmly with {name}`, function()
		kit.sea()
		local boat = kit.boat({ maxSpeed = 15, turnSpeed = 0.5 })
		addTo(boat)
		kit.drive(boat, { forward = 1, right = -1 })
		inside(
			kit.extremes(12, function()
				return boat.body.worldCframe.upVector.y
			end),
			0.93,
			1.001
		)
		inside(boat.body.angularVelocity.y, 0.2, 0.55)
	end)
end

test("it turns slower when slow, not at all at rest, and the other way in reverse", function()
	kit.sea()
	local boat = kit.boat()
	local bot = kit.drive(boat, { right = 1 })
	task.wait(4)
	near(boat.body.angularVelocity.y, 0, 0.03)
	bot:setInput({ forward = 0.25, right = 1 })
	task.wait(6)
	inside(boat.body.angularVelocity.y, -0.6, -0.2)
	bot:setInput({ forward = -1, right = 1 })
	task.wait(6)
	inside(boat.body.angularVelocity.y, 0.2, 0.8)
end)

test("out of the water it has no push, turn or keel", function()
	game.gravity = 0
	local boat = kit.boat()
	boat.body.velocity = vec3(5, 0, -5)
	kit.drive(boat, { forward = 1, right = 1 })
	task.wait(2)
	near(boat.body.velocity, vec3(5, 0, -5), 1e-3)
	near(boat.body.angularVelocity, vec3(), 1e-3)
end)

test("its keel feels the current and not the wind", function()
	kit.sea({ current = vec3(2, 0, 0) })
	game.wind = vec3(-20, 0, 0)
	local boat = kit.boat()
	task.wait(15)
	near(boat.body.velocity.x, 2, 0.05)
end)

test("a swimmer climbs in, and jumping out lands in the water", function()
	kit.sea()
	local boat = kit.boat()
	local bot, character = kit.walker(vec3(-6, 0, 0), { right = 1 })
	kit.await(4, function()
		return boat.seat.occupant
	end)
	bot:setInput({ jump = true })
	task.wait()
	bot:setInput({})
	task.wait(3)
	near(character.position.y, -1.35, 0.1)
end)

test("stopping the script takes its forces away", function()
	local boat = kit.boat()
	for _ = 1, 2 do
		task.wait()
		equal(#boat.model:descendants("Force"), 3)
		boat.model.Script.enabled = false
		equal(#boat.model:descendants("Attachment"), 0)
		boat.model.Script.enabled = true
	end
end)
