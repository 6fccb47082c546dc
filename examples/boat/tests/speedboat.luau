local hull, seat = world.Speedboat.Hull, world.Speedboat.Seat

local function sail(input)
	local bot = game.players:addBot("Skipper")
	assert(seat:sit(bot.character.humanoid))
	bot:setInput(input)
	return bot
end

test("a player who walks down the jetty ends up sailing", function()
	task.wait(5)
	local bot = game.players:addBot("Walker")
	bot:setInput({ forward = 1 })
	assert(bot.character.humanoid.seated:wait(4), "the walker never sat down")
	task.wait(3)
	near(hull.velocity.z, -seat.maxSpeed, 1)
end)

test("left alone in a calm, it floats level at the end of the jetty", function()
	world.Sea.waveHeight = 0
	task.wait(60)
	near(hull.position:flat(), vec3(), 0.3)
	near(hull.submerged, 0.3, 0.05)
	assert(hull.worldCframe.upVector.y > 0.995)
end)

test("it flies off the jump, lands upright and sails on", function()
	sail({ forward = 1 })
	local airborneTicks = 0
	while hull.position.z > -220 and clock() < 15 do
		task.wait()
		airborneTicks += if hull.position.z < -150 and hull.submerged == 0 then 1 else 0
	end
	assert(airborneTicks > 10, `it was in the air for {airborneTicks} ticks`)
	assert(hull.position.z <= -220 and hull.worldCframe.upVector.y > 0.98)
end)

test("it turns at turnSpeed, leans in, and coasts to a stop", function()
	world.Sea.waveHeight = 0
	world.Speedboat:pivotTo(cframe(-400, 0.15, 0))
	local bot = sail({ forward = 1, right = 1 })
	task.wait(10)
	near(hull.angularVelocity.y, -seat.turnSpeed, 0.08)
	near(hull.worldCframe.rightVector.y, -0.1, 0.07)
	bot:setInput({})
	task.wait(15)
	assert(hull.velocity.magnitude < 0.5)
end)

test("it keeps its speed and stays upright in a heavy sea", function()
	world.Sea.waveHeight = 1.5
	world.Speedboat:pivotTo(cframe(-400, 0.15, 0))
	sail({ forward = 1 })
	for _ = 1, 1200 do
		task.wait()
		assert(hull.worldCframe.upVector.y > 0.7)
	end
	assert(hull.position.z < -380)
end)
