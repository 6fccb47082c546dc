test("a current cannot carry off the buoys or the raft", function()
	local float, raft = world.Buoy.Float, world.Jetty.Raft
	local floatStart, raftStart = float.position, raft.position
	world.Sea.current, world.Sea.waveHeight = vec3(-2, 0, 0), 0
	task.wait(30)
	near(world.Buoy.Mooring.currentDistance, world.Buoy.Mooring.length, 0.05)
	near(float.position, floatStart, 5)
	near(raft.position, raftStart, 3)
	assert(float.worldCframe.upVector.y > 0.9, "the buoy fell over")
end)

test("the crate settles where the spring carries its weight", function()
	local hoist, crate = world.Jetty.Hoist, world.Jetty.Crate
	task.wait(30)
	near(hoist.currentLength, hoist.freeLength + crate:getMass() * game.gravity / hoist.stiffness, 0.05)
end)

test("a player who falls in can swim to the beach and walk out", function()
	local bot = game.players:addBot("Swimmer")
	bot:spawn(vec3(12, 1, -5))
	task.wait(2)
	assert(bot.character.position.y < -1)
	bot:setInput({ forward = -1 })
	task.wait(7)
	assert(bot.character.position.y > 0.6)
end)
