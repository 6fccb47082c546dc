local Circuit = require("@shared/Circuit")

local function board(model)
	local bot = game.players:addBot("Pilot")
	assert(model.Seat:sit(bot.character.humanoid))
	return bot, model.Hull
end

test("the aeroplane has a Cessna's mass, and both stand still in the wind", function()
	near(world.Aeroplane.Hull.assemblyMass, 1.089, 0.001)
	task.wait(4)
	near(world.Aeroplane.Hull.position, vec3(0, 1.04, -48), 0.05)
	near(world.Helicopter.Hull.position, vec3(26, 1.3, -66.1), 0.05)
end)

test("a player who walks forward from the spawn ends up in the aeroplane", function()
	local bot = game.players:addBot("Walker")
	bot:setInput({ forward = 1 })
	assert(bot.character.humanoid.seated:wait(4) and world.Aeroplane.Seat.occupant)
end)

test("a bot flies the circuit through every ring, lands in the crosswind and stops", function()
	local plane = world.Aeroplane
	local bot, hull = board(plane)
	local distance = 48
	while not plane:getAttribute("score") do
		local position, velocity = hull.position, hull.velocity
		local here = Circuit.pointAt(distance)
		local onwards = Circuit.pointAt(distance + 1) - here
		distance += (position - here):dot(onwards:flat())
		assert(position:distance(here) < 20 and clock() < 160, `it strayed after {distance} m`)

		local turn = (Circuit.pointAt(distance + 130) - position):flat().unit:cross(velocity:flat().unit).y
		local bank = -hull.worldCframe.rightVector.y
		local climb = 39 * onwards.y + 0.25 * (here.y - position.y)
		local isLanding = distance > Circuit.LENGTH + 20
		bot:setInput({
			lever = if distance < 360 then 1 elseif isLanding then 0 else 0.33 + 0.085 * climb,
			forward = if distance < 360 and velocity.magnitude > 32 and position.y < 4 then -0.4 else 0,
			right = 2.5 * turn - 0.4 * bank,
		})
		task.wait(0.1)
	end
	assert(distance > Circuit.LENGTH and plane:getAttribute("score") > 70, `it scored {plane:getAttribute("score")}`)
	bot:setInput({ handbrake = 1 })
	task.wait(1)
	assert(bot.Instructor.Banner.text:find("out of 100"))
	task.wait(13)
	assert(hull.velocity.magnitude < 0.1 and math.abs(hull.position.x) < 17 and hull.worldCframe.upVector.y > 0.99)
end)

test("a bot lands the helicopter on the roof", function()
	local helicopter, pad = world.Helicopter, world.Field.Pad
	local bot, hull = board(helicopter)
	while not helicopter:getAttribute("score") do
		local way = hull.worldCframe:vectorToObjectSpace((pad.position - hull.position - hull.velocity * 3):flat()) / 10
		local isOver = (pad.position - hull.position):flat().magnitude < 3
		local lever = if isOver then 0 elseif hull.position.y < pad.position.y + 6 then 1 else 0.5
		bot:setInput(if isOver then { lever = lever } else { lever = lever, forward = -way.z, right = way.x })
		task.wait(0.1)
		assert(clock() < 60, "it never landed")
	end
	assert(helicopter:getAttribute("score") > 75, `it scored {helicopter:getAttribute("score")}`)
	task.wait(2)
	near(hull.velocity, vec3(), 0.01)
end)

test("a landing on the grass scores nothing", function()
	local bot = board(world.Aeroplane)
	world.Aeroplane:pivotTo(cframe(-50, 9, 0))
	task.wait(3)
	assert(world.Aeroplane:getAttribute("score") == 0 and not bot.Instructor.Banner.text:find("out of"))
end)

test("the instructor goes on to the next pilot when one leaves the place", function()
	local first = board(world.Helicopter)
	task.wait(0.5)
	first:kick()
	task.wait(0.5)
	local second = board(world.Helicopter)
	task.wait(0.5)
	assert(second.Instructor.Banner.text:find("Shift"))
end)
