local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

test("each shape has its own mass, and rests on the ground", function()
	kit.ground()
	local shapes = { block = 24, ball = math.pi * 8 / 6, cylinder = math.pi * 3, wedge = 12, cornerWedge = 8 }
	for shape, volume in shapes do
		local part = kit.loose({ shape = shape, size = vec3(3, 2, 4), density = 2, position = vec3(0, 2, 0) })
		near(part:getMass(), 2 * volume, 1e-4)
		near(part.assemblyMass, 2 * volume, 1e-3)
		task.wait(2)
		near(part.position.y, 1, 0.01)
		equal(part.velocity, vec3())
		part:destroy()
	end
end)

test("frictions combine by their geometric mean", function()
	kit.ground({ friction = 0.25 })
	local box =
		kit.loose({ size = vec3(2, 0.5, 2), position = vec3(0, 0.25, 0), friction = 1, velocity = vec3(16, 0, 0) })
	task.wait(2)
	near(box.position.x, 16 ^ 2 / (2 * 0.5 * 32), 0.3)
end)

test("an elastic ball bounces", function()
	kit.ground()
	local ball = kit.loose({ shape = "ball", position = vec3(0, 4.5, 0), elasticity = 0.8 })
	ball.touched:wait()
	inside(
		select(
			2,
			kit.extremes(1, function()
				return ball.position.y - 0.5
			end)
		),
		2.2,
		2.7
	)
end)

test("impulses change velocity at once", function()
	game.gravity = 0
	local box = kit.loose({ density = 2 })
	box:applyImpulse(vec3(4, 0, 0))
	near(box.velocity, vec3(2, 0, 0))
	box:applyAngularImpulse(vec3(0, 1, 0))
	near(box.angularVelocity, vec3(0, 3, 0))
	box:applyImpulseAtPosition(vec3(-4, 0, 0), vec3(0, 0, 0.25))
	near(box.velocity + box.angularVelocity, vec3())
	box:setAngularVelocity(vec3(0, 2, 0))
	near(box:getVelocityAtPosition(vec3(1, 0, 0)), vec3(0, 0, -2))
end)

test("a slow drift does not fall asleep", function()
	game.gravity = 0
	local box = kit.loose({ velocity = vec3(0.05, 0, 0) })
	task.wait(10)
	near(box.position.x, 0.5, 0.01)
end)

test("welded parts are one body, and trim has mass", function()
	game.gravity = 0
	local first = kit.loose()
	local trim = kit.loose({ position = vec3(2, 0, 0), collides = false, density = 3 })
	local flag = kit.loose({ position = vec3(0, 9, 0), massless = true })
	kit.weld(first, trim)
	kit.weld(trim, flag)
	near(first.assemblyMass, 4)
	near(flag.assemblyCenterOfMass, vec3(1.5, 0, 0))
	equal(#flag:getAssemblyParts(), 3)
	first:applyImpulseAtPosition(vec3(0, 30, 9), first.position)
	task.wait(2)
	near(first.worldCframe:pointToObjectSpace(trim.position), vec3(2, 0, 0), 1e-4)
end)

test("a teleport takes welded parts and keeps velocity, and a disabled weld lets go", function()
	game.gravity = 0
	local first, second = kit.loose({ velocity = vec3(0, 0, 3) }), kit.loose({ position = vec3(2, 0, 0) })
	local weld = kit.weld(first, second)
	task.wait()
	first.cframe = cframe(0, 50, 0) * cframe.angles(0, 0, math.pi / 2)
	near(second.position, vec3(0, 52, 0), 1e-4)
	task.wait(1)
	near(second.position, vec3(0, 52, 3), 1e-3)
	weld.enabled = false
	second.position += vec3(0, 1, 0)
	weld.enabled = true
	task.wait(1)
	near(second.position - first.position, vec3(0, 3, 0), 1e-3)
	weld:destroy()
	second:setVelocity(vec3())
	task.wait(1)
	near(first.position - second.position, vec3(0, -3, 3), 1e-3)
end)

test("a weld to an anchored part holds until that part is freed or gone", function()
	for _, release in
		{
			function(post)
				post.anchored = false
			end,
			function(post)
				post:destroy()
			end,
			function(post)
				post.parent = nil
			end,
		}
	do
		local post, arm, hand =
			world:add("Part"), kit.loose({ position = vec3(1, 0, 0) }), kit.loose({ position = vec3(2, 0, 0) })
		world:add("WeldConstraint", { part0 = post, part1 = arm })
		kit.weld(arm, hand)
		task.wait(0.5)
		equal(hand.position.y, 0)
		release(post)
		task.wait(0.5)
		near(hand.position.y, -4, 0.2)
		world:clearAllChildren()
	end
end)

test("anchoring stops a part", function()
	local box = kit.loose()
	task.wait(0.5)
	box.anchored = true
	local position = box.position
	task.wait(0.5)
	assert(box.position == position and box.velocity == vec3())
end)

test("a sleeping part wakes when what it rests on changes", function()
	local changes = {
		function(shelf)
			shelf:destroy()
		end,
		function(shelf)
			shelf.collides = false
		end,
		function(shelf)
			shelf.position = vec3(0, -1.5, 0)
		end,
		function(shelf)
			shelf.position = vec3(50, 0, 0)
		end,
		function(shelf)
			shelf.size = vec3(4, 0.1, 4)
		end,
	}
	for _, change in changes do
		local shelf, box = world:add("Part", { size = vec3(4, 1, 4) }), kit.loose({ position = vec3(0, 1, 0) })
		task.wait(2)
		change(shelf)
		task.wait(0.5)
		inside(box.position.y, -5, 0.6)
		world:clearAllChildren()
	end
end)

test("a change of gravity wakes everything", function()
	kit.ground()
	local box = kit.loose({ position = vec3(0, 0.5, 0) })
	task.wait(2)
	game.gravity = -2
	task.wait(1)
	near(box.position.y, 1.5, 0.1)
end)

test("an anchored part that slides carries its load, and one that teleports does not", function()
	local deck, box = world:add("Part", { size = vec3(8, 1, 8) }), kit.loose({ position = vec3(0, 1, 0) })
	task.wait(2)
	for _ = 1, 120 do
		deck.position += vec3(2, 1, 0) / 60
		task.wait()
	end
	near(box.position - deck.position, vec3(0, 1, 0), 0.2)
	near(deck.velocity, vec3(2, 1, 0), 0.01)
	task.wait(1)
	equal(deck.velocity, vec3())
	local before = box.position
	deck.position += vec3(3, 0, 0)
	task.wait(0.5)
	near(box.position, before, 0.01)
end)

test("no fast shape passes through a thin wall", function()
	game.gravity = 0
	for _, wall in { "block", "cylinder" } do
		world:add("Part", { shape = wall, size = vec3(0.1, 30, 30), position = vec3(20, 0, 0) })
		for _, shape in { "block", "ball", "cylinder", "wedge", "cornerWedge" } do
			local shot = kit.loose({ shape = shape, size = vec3(0.3, 0.3, 0.3), velocity = vec3(250, 0, 0) })
			task.wait(0.5)
			assert(shot.position.x < 20, `a {shape} passed through a {wall}`)
			shot:destroy()
		end
		world:clearAllChildren()
	end
end)

test("flush tiles are as smooth as one part", function()
	for index = 0, 60 do
		world:add("Part", { size = vec3(2, 1, 6), position = vec3(index * 2, -0.5, 0), friction = 0 })
	end
	for _, shape in { "block", "ball", "wedge" } do
		local slider = kit.loose({ shape = shape, position = vec3(0, 0.5, 0) })
		task.wait(0.3)
		slider:setVelocity(vec3(17, 0, 0))
		local low, high = kit.extremes(5, function()
			return slider.velocity.y
		end)
		inside(math.max(-low, high), 0, 0.15)
		near(slider.velocity.x, 17, 0.05)
		slider:destroy()
	end
end)

test("a fast ball rolls without sinking or slowing", function()
	kit.ground()
	local ball = kit.loose({
		shape = "ball",
		position = vec3(0, 0.5, 0),
		velocity = vec3(0, 0, 30),
		angularVelocity = vec3(60, 0, 0),
	})
	task.wait(1)
	inside(
		kit.extremes(5, function()
			return ball.position.y
		end),
		0.49,
		0.51
	)
	near(ball.velocity.z, 30, 0.5)
end)

test("a log tips off a narrow support, and lies still across two", function()
	world:addAll("Part", { { position = vec3(-3, 0, 0) }, { position = vec3(3, 0, 0) }, { position = vec3(0, 0, 20) } })
	local bridge = kit.loose({ shape = "cylinder", size = vec3(8, 1, 1), position = vec3(0, 1, 0) })
	local seesaw = kit.loose({ shape = "cylinder", size = vec3(8, 1, 1), position = vec3(0.8, 1, 20) })
	task.wait(2)
	near(bridge.position, vec3(0, 1, 0), 0.02)
	equal(bridge.velocity, vec3())
	inside(seesaw.position.y, -100, -2)
end)

test("touches begin and end once, for solid parts and for triggers", function()
	local heard, note = kit.diary()
	local ground = kit.ground({ name = "Ground" })
	world:add("Part", { name = "Trigger", collides = false, position = vec3(0, 3, 0) })
	world:add("Part", { name = "Deaf", collides = false, canTouch = false, position = vec3(0, 4, 0) })
	local box = kit.loose({ position = vec3(0, 6, 0) })
	box.touched:connect(note("touched"))
	box.touchEnded:connect(note("ended"))
	task.wait(2)
	box.friction = 1
	kit.weld(box, kit.loose({ position = box.position + vec3(0, 1, 0) }))
	task.wait(1)
	ground:destroy()
	task.wait(0.1)
	equal(table.concat(heard, ", "), "touched Trigger, ended Trigger, touched Ground, ended Ground")
end)

test("collision groups pass through the groups that they ignore", function()
	kit.ground({ collisionGroup = "floor" })
	local rule = world:add("CollisionGroup", { name = "ghost", ignores = "walls, floor" })
	local ghost = kit.loose({ collisionGroup = "ghost", position = vec3(0, 1, 0) })
	local solid = kit.loose({ collisionGroup = "solid", position = vec3(5, 1, 0) })
	task.wait(1.5)
	assert(ghost.position.y < -10 and solid.position.y > 0.4)
	rule.name = "solid"
	task.wait(1)
	inside(solid.position.y, -20, -10)
end)

test("a part that falls off the world is destroyed", function()
	local box, heard, note = kit.loose({ position = vec3(0, -495, 0) }), kit.diary()
	box.destroying:connect(note("destroying"))
	task.wait(1)
	assert(box.parent == nil and #heard == 1)
end)

test("a loose part inside another moves by itself, and attachments ride along", function()
	game.gravity = 0
	local outer = kit.loose({ velocity = vec3(1, 0, 0) })
	local inner = kit.loose({ cframe = cframe(0, 5, 0) }, outer)
	local mark = outer:add("Folder"):add("Attachment", { cframe = cframe(0, 0, 2) })
	task.wait(1)
	near(inner.cframe.position, vec3(-1, 5, 0), 1e-3)
	near(mark.position, vec3(1, 0, 2), 1e-3)
end)

test("the last velocity written to a welded pair is the one that counts", function()
	game.gravity = 0
	local first, second = kit.loose(), kit.loose({ position = vec3(2, 0, 0) })
	kit.weld(first, second)
	first.velocity = vec3(0, 10, 0)
	equal(second.velocity, vec3(0, 10, 0))
	second:setVelocity(vec3())
	task.wait()
	equal(first.velocity, vec3())
end)

test("getLocalMotion is in the part's own axes, and over what it is given", function()
	local part = kit.loose({ cframe = cframe(0, 0, -2) * cframe.angles(0, math.pi / 2, 0), velocity = vec3(-5, 0, 0) })
	local deck = kit.loose({ position = vec3(0, -3, 0), angularVelocity = vec3(0, 1, 0) })
	near(part:getLocalMotion(), vec3(0, 0, -5), 1e-5)
	local velocity, spin = part:getLocalMotion(deck)
	near(velocity, vec3(0, 0, -3), 1e-5)
	near(spin, vec3(0, -1, 0), 1e-5)
end)
