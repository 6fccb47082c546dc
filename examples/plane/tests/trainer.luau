local fuselage, seat = world.Trainer.Fuselage, world.Trainer.Seat

local function board()
	local bot = game.players:addBot("Pilot")
	assert(seat:sit(bot.character.humanoid))
	return bot
end

local function ringsPassed()
	return #world.Course:byTag("passed")
end

test("a player who walks forward from the spawn ends up in the seat", function()
	local bot = game.players:addBot("Walker")
	bot:setInput({ forward = 1 })
	assert(bot.character.humanoid.seated:wait(3), "the walker never sat down")
	task.wait(2)
	assert(fuselage.velocity.z < -10 and world.Trainer.Shaft.angularVelocity > 0)
end)

test("left alone, it stands still on its wheels", function()
	task.wait(20)
	near(fuselage.position, vec3(0, 1.15, 0), 0.1)
	near(fuselage.velocity, vec3(), 0.01)
end)

test("with no keys it lifts off near half of top speed and flies through two rings", function()
	board()
	while fuselage.position.y < 1.5 and clock() < 10 do
		task.wait()
	end
	near(fuselage.velocity.magnitude / seat.maxSpeed, 0.55, 0.1)
	task.wait(12)
	assert(ringsPassed() == 2, `it passed {ringsPassed()} rings`)
	near(fuselage.velocity.magnitude, seat.maxSpeed, 2)
	near(fuselage.worldCframe.rightVector.y, 0, 0.02)
end)

test("a pilot who aims at each ring flies the whole course", function()
	local bot = board()
	for index, ring in world.Course:children() do
		local deadline = clock() + 15
		while not ring:hasTag("passed") do
			assert(clock() < deadline, `it missed ring {index}`)
			local way, heading = (ring.position - fuselage.position).unit, fuselage.velocity:flat().unit
			bot:setInput({
				forward = math.clamp(-way.y * 3, -1, 1),
				right = math.clamp(way:cross(heading).y * 4, -1, 1),
			})
			task.wait()
		end
	end
end)

test("when the pilot jumps out on the runway, it brakes to a stop", function()
	local bot = board()
	task.wait(2)
	bot:setInput({ jump = true })
	task.wait(10)
	assert(not seat.occupant and fuselage.velocity.magnitude < 0.05 and fuselage.worldCframe.upVector.y > 0.99)
end)
