local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

for _, density in { 0.005, 0.1, 0.5, 0.95 } do
	test(`every shape of density {density} floats at that share, and stops bobbing`, function()
		kit.sea()
		local parts = {}
		for index, shape in { "block", "ball", "cylinder", "wedge", "cornerWedge" } do
			parts[index] =
				kit.loose({ shape = shape, size = vec3(3, 1, 2), density = density, position = vec3(index * 20, 2, 0) })
		end
		task.wait(12)
		for _, part in parts do
			near(part.submerged, density, 0.01)
			assert(math.abs(part.velocity.y) < 0.02, `the {part.shape} is still bobbing`)
		end
	end)
end

test("a light ball let go deep down rises without being shot out", function()
	kit.sea()
	local ball = kit.loose({ shape = "ball", density = 0.002, position = vec3(0, -20, 0) })
	inside(
		select(
			2,
			kit.extremes(8, function()
				return ball.position.y
			end)
		),
		0.4,
		4
	)
end)

test("a stone sinks at a steady speed, unless the water is denser", function()
	local sea, stone = kit.sea(), kit.loose({ density = 2.5 })
	task.wait(3)
	inside(stone.velocity.y, -12, -5)
	equal(stone.submerged, 1)
	sea.density = 5
	task.wait(10)
	near(stone.submerged, 0.5, 0.01)
end)

test("a welded catamaran rights itself and carries its deck", function()
	kit.sea()
	local model = world:add("Model")
	local deck = kit.loose({ size = vec3(5, 0.2, 5), position = vec3(0, 1, 0) }, model)
	local floats = {}
	for index, x in { -2, 2 } do
		floats[index] = kit.loose(
			{ shape = "cylinder", size = vec3(6, 1.6, 1.6), density = 0.1, position = vec3(0, 0.1, x) },
			model
		)
		kit.weld(deck, floats[index])
	end
	model:pivotTo(cframe(0, 2, 0) * cframe.angles(0.7, 0, 0.2))
	task.wait(8)
	near(deck.worldCframe.upVector.y, 1, 1e-3)
	near(floats[1].submerged, deck.assemblyMass / (2 * floats[1]:getMass() / 0.1), 0.01)
	equal(deck.submerged, 0)
end)

test("water slows a spin, and its current carries a hull", function()
	local sea, raft = kit.sea(), kit.loose({ size = vec3(3, 0.5, 3), density = 0.4, angularVelocity = vec3(0, 5, 0) })
	task.wait(6)
	near(raft.angularVelocity, vec3(), 0.01)
	sea.current = vec3(2, 0, 0)
	task.wait(20)
	near(raft.velocity, sea.current, 0.03)
end)

test("a sleeping hull follows the water when it rises or goes", function()
	local sea, raft = kit.sea(), kit.loose({ size = vec3(3, 1, 3), density = 0.5 })
	task.wait(5)
	sea.position += vec3(0, 2, 0)
	task.wait(6)
	near(raft.position.y, 2, 0.01)
	sea:destroy()
	task.wait(1)
	near(raft.velocity.y, -32, 0.6)
end)

test("pools side by side add up, and overlapping ones count once", function()
	local part = world:add("Part", { size = vec3(2, 2, 2) })
	kit.sea({ size = vec3(10, 10, 10), position = vec3(-5, -5, 0) })
	near(part.submerged, 0.25)
	kit.sea({ size = vec3(10, 10, 10), position = vec3(5, -5, 0) })
	near(part.submerged, 0.5)
	kit.sea()
	near(part.submerged, 0.5)
	part.position = vec3(0, -60.5, 0)
	near(part.submerged, 0.25)
end)

test("a character swims, and leaps out onto a bank", function()
	kit.sea()
	world:add("Part", { size = vec3(20, 10, 20), position = vec3(0, -4.5, -25) })
	local bot, character = kit.walker(vec3(0, 8, 0))
	task.wait(4)
	near(character.position.y, -1.35, 0.05)
	bot:setInput({ forward = 1 })
	task.wait(2)
	near(character.velocity, vec3(0, 0, -4.2), 0.05)
	task.wait(2)
	bot:setInput({ forward = 1, jump = true })
	task.wait(0.5)
	bot:setInput({ forward = 1 })
	task.wait(1)
	near(character.position.y, 0.5, 0.01)
end)

test("a character wades in and out of the sea", function()
	kit.sea()
	world:add("Part", { shape = "wedge", size = vec3(20, 8, 40), position = vec3(0, -2, -10) })
	local bot, character = kit.walker(vec3(0, 2, 9), { forward = 1 })
	task.wait(6)
	near(character.position.y, -1.35, 0.05)
	bot:setInput({ forward = -1 })
	kit.await(8, function()
		return character.position.y > 1
	end)
end)

test("however slow the current, a raft drifts with it, and a stone on the bed sleeps", function()
	kit.sea({ current = vec3(0.02, 0, 0) })
	kit.ground({ cframe = cframe(0, -12, 0) })
	local raft = kit.loose({ size = vec3(3, 0.5, 3), density = 0.5 })
	local stone = kit.loose({ position = vec3(9, -9.5, 0), density = 3 })
	task.wait(60)
	near(raft.velocity.x, 0.02, 0.002)
	kit.equal(stone.velocity, vec3())
end)

test("with nothing to slow it, a part that creeps or barely turns keeps going", function()
	game.gravity = 0
	local creeping = kit.loose({ velocity = vec3(0.005, 0, 0) })
	local turning = kit.loose({ position = vec3(0, 5, 0), angularVelocity = vec3(0, 0.005, 0) })
	task.wait(20)
	near(creeping.position.x, 0.1, 0.002)
	near(turning.worldCframe.lookVector.x, -0.1, 0.002)
end)

for name, build in { Car = {}, Racer = { source = "@skidpad/Racer" } } do
	for _, motion in { "drifts", "is driven round in circles" } do
		test(`a parked {name} stays where it is on a barge that {motion}`, function()
			kit.sea({ current = vec3(1.5, 0, 0.5) })
			local barge = kit.loose({ size = vec3(8, 1.5, 16), density = 0.3 })
			if motion ~= "drifts" then
				kit.force("VectorForce", barge, { force = vec3(4, 0, -120) }, cframe(0, 0, 8))
			end
			local car = kit.car(kit.merged(build, { at = cframe(1, 0.8, 2) }))
			task.wait(20)
			local before = barge.worldCframe:pointToObjectSpace(car.body.position)
			task.wait(40)
			near(barge.worldCframe:pointToObjectSpace(car.body.position), before, 0.015)
		end)
	end
end
