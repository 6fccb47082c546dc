-- Light links under heavy loads, ropes with winches, and the ends of a hinge's range.
local kit = require("@shared/kit")

local TOP = vec3(0, 30, 0)

-- Ten links of half a metre, each of 5 kg, leading from the top in that direction to a load of that many links.
local function chain(class, ratio, way, top)
	top = top or TOP
	local last, isRope, links = world:add("Part", { size = vec3(0.1, 0.1, 0.1), position = top }), class:find("^Ro"), {}
	for index = 1, 11 do
		local from = top + way * (index - 1) / 2
		local link = kit.loose({
			size = if index == 11 then vec3(1, 1, 1) elseif isRope then vec3(0.15, 0.15, 0.15) else vec3(0.1, 0.1, 0.5),
			cframe = cframe(from + way * (if index == 11 then 0.5 elseif isRope then 0 else 0.25), quat.lookAt(way)),
			mass = 0.005 * (if index == 11 then ratio else 1),
		})
		if isRope then
			kit.join(class, last, link, last.position, from, { length = last.position:distance(from) })
		else
			kit.join(class, last, link, from, from)
		end
		last, links[index] = link, link
	end
	return last, links
end

for _, class in { "BallSocketConstraint", "RopeConstraint", "RodConstraint", "HingeConstraint" } do
	for _, ratio in { 10, 100, 1000, 1e5 } do
		test(`links on {class}s swing a load of {ratio} links, stretch under 3%, and gain no energy`, function()
			local load, links = chain(class, ratio, vec3(0, 0, -1))
			local swings = 0
			local _, farthest = kit.extremes(10, function()
				local energy = 0
				for _, link in links do
					energy += (link.velocity.magnitude ^ 2 / 2 + 32 * (link.position.y - TOP.y)) * link.mass / load.mass
				end
				-- A tenth of what the load's fall gives.
				kit.inside(energy, -300, 17.6)
				kit.inside(links[5].velocity.magnitude, 0, 150)
				swings = math.max(swings, load.position.z)
				return load.position:distance(TOP)
			end)
			kit.inside(farthest, 5.45, 5.5 * 1.03)
			kit.inside(swings, 4.5, 5.7)
		end)
	end
end

test("a hanging chain is as long as it was built, and sleeps", function()
	local load = chain("BallSocketConstraint", 500, vec3(0, -1, 0))
	task.wait(8)
	near(load.position, TOP - vec3(0, 5.5, 0), 0.04)
	kit.equal(load.velocity, vec3())
end)

test("a chain that breaks drops its load", function()
	local load, links = chain("BallSocketConstraint", 500, vec3(0, -1, 0))
	task.wait(1)
	links[4]:destroy()
	task.wait(0.5)
	near(load.velocity.y, -16, 0.6)
end)

test("a chain that is bent over a bar carries its load there", function()
	world:add("Part", { shape = "cylinder", size = vec3(6, 1, 1), position = TOP + vec3(0, -0.56, -2) })
	local load = chain("BallSocketConstraint", 300, vec3(0, 0, -1))
	local _, farthest = kit.extremes(8, function()
		return load.position:distance(TOP)
	end)
	kit.inside(farthest, 5, 5.6)
	kit.inside(load.position.y - TOP.y, -4.3, 0)
end)

test("a light hook holds a car on four slings", function()
	local car = kit.car({ at = cframe(0, 20, 0), source = false })
	local hook = kit.loose({ size = vec3(0.2, 0.2, 0.2), position = vec3(0, 24, 0) })
	kit.join("RopeConstraint", world:add("Part", { position = TOP }), hook, TOP, hook.position, { length = 6 })
	for _, corner in { vec3(1, 21, 2), vec3(-1, 21, 2), vec3(1, 21, -2), vec3(-1, 21, -2) } do
		kit.join("RopeConstraint", hook, car.body, hook.position, corner, { length = corner:distance(hook.position) })
	end
	local lowest = kit.extremes(5, function()
		return car.body.position.y
	end)
	kit.inside(lowest, 20.8 - 0.03 * 9, 20.81)
end)

test("a bridge of light planks carries a weight of 300 of them", function()
	local last = world:add("Part", { position = vec3(0, 0, -0.5) })
	for index = 0, 10 do
		local plank = world:add(
			"Part",
			{ anchored = index == 10, size = vec3(3, 0.1, 1), mass = 0.01, position = vec3(0, 0, index + 0.5) }
		)
		kit.join("HingeConstraint", last, plank, vec3(0, 0, index), vec3(0, 0, index))
		last = plank
	end
	local weight = kit.loose({ size = vec3(1.5, 0.5, 1.5), mass = 3, position = vec3(0, 0.31, 5) })
	local lowest = kit.extremes(6, function()
		return weight.position.y
	end)
	-- Stretched by 3%, its middle would be 1.2 m down.
	kit.inside(lowest, -0.9, 0.3)
end)

local function hoist(mass, rope)
	local load = kit.loose({ position = TOP - vec3(0, 8, 0), mass = mass })
	return load,
		kit.join(
			"RopeConstraint",
			world:add("Part", { position = TOP }),
			load,
			TOP,
			load.position,
			kit.merged({ length = 8 }, rope)
		)
end

test("a winch reels in and pays out at its speed, and stops at its target", function()
	local load, rope = hoist(2)
	task.wait(2)
	rope.winchEnabled = true
	task.wait(1)
	near(rope.length, 6, 0.05)
	near(load.velocity.y, 2, 0.05)
	task.wait(3)
	kit.equal(rope.length, 5)
	near(rope.currentDistance, 5, 0.01)
	rope.winchTarget, rope.winchSpeed = 12, 4
	task.wait(1)
	near(rope.length, 9, 0.1)
	rope.winchEnabled = false
	task.wait(1)
	near(rope.currentDistance, 9, 0.1)
end)

for _, case in { { force = 60, lifts = false }, { force = 70, lifts = true } } do
	test(`a winch of {case.force} {if case.lifts then "lifts" else "holds"} a weight of 64`, function()
		local _, rope = hoist(2, { winchEnabled = true, winchForce = case.force })
		task.wait(5)
		near(rope.currentDistance, if case.lifts then 5 else 8, 0.05)
		near(rope.length, rope.currentDistance, 0.05)
	end)
end

test("a winch drags a crate only with more force than its friction, and takes up slack first", function()
	kit.ground()
	local crate, post = kit.loose({ position = vec3(0, 0.5, 10) }), world:add("Part", { position = vec3(0, 0.5, 0) })
	local rope = kit.join(
		"RopeConstraint",
		post,
		crate,
		post.position,
		crate.position,
		{ length = 14, winchEnabled = true, winchForce = 12 }
	)
	task.wait(4)
	near(vec3(rope.length, crate.position.z, 0), vec3(10, 10, 0), 0.05)
	rope.winchForce = 24
	task.wait(4)
	near(crate.position.z, 4.9, 0.2)
end)

test("a winch lifts through a light hook, and stalls through one", function()
	for lane, force in { 50, 1000 } do
		local top = TOP + vec3(lane * 5, 0, 0)
		local hook = kit.loose({ size = vec3(0.15, 0.15, 0.15), position = top - vec3(0, 8, 0) })
		local load = kit.loose({ position = top - vec3(0, 10, 0), mass = 2 })
		local winch = { length = 8, winchEnabled = true, winchForce = force }
		kit.join("RopeConstraint", world:add("Part", { position = top }), hook, top, hook.position, winch)
		kit.join("RopeConstraint", hook, load, hook.position, load.position, { length = 2 })
		task.wait(4)
		near(load.position.y, if force > 64 then 23 else 20, 0.15)
	end
end)

for _, restitution in { 0, 0.5, 1 } do
	test(`a rope with a restitution of {restitution} gives back that share of the speed`, function()
		game.gravity = 0
		local load = hoist(2, { length = 9, restitution = restitution })
		load.velocity = vec3(0, -7, 0)
		task.wait(0.4)
		near(load.velocity.y, 7 * restitution, 0.2)
	end)
end

test("a load comes to rest on a bouncy rope", function()
	local load = hoist(2, { length = 9, restitution = 0.7 })
	task.wait(6)
	kit.equal(load.velocity, vec3())
	near(load.position.y, 21, 0.01)
end)

for _, range in { { -180, 180 }, { -175, 175 }, { 0, 180 }, { -180, 90 } } do
	test(`a hinge stops at both ends of {range[1]} to {range[2]}, however fast it turns`, function()
		game.gravity = 0
		local top = kit.loose({ size = vec3(0.5, 2, 2), position = vec3(1, 0, 0) })
		local limits = { limitsEnabled = true, lowerAngle = range[1], upperAngle = range[2], actuatorType = "motor" }
		local hinge = kit.join("HingeConstraint", world:add("Part"), top, top.position, top.position, limits)
		for _, speed in { 3, -3, 40, -40 } do
			hinge.angularVelocity = speed
			task.wait(4)
			near(hinge.currentAngle, range[if speed > 0 then 2 else 1], 1)
		end
		hinge.actuatorType, hinge.targetAngle = "servo", 180
		task.wait(4)
		near(hinge.currentAngle, range[2], 1)
	end)
end

test("a ball socket's twist stops at 180 degrees", function()
	game.gravity = 0
	local top = kit.loose({ position = vec3(1, 0, 0), angularVelocity = vec3(4, 0, 0) })
	local limits = { twistLimitsEnabled = true, twistLowerAngle = -180, twistUpperAngle = 180 }
	kit.join("BallSocketConstraint", world:add("Part"), top, top.position, top.position, limits)
	task.wait(2)
	near(top.worldCframe.upVector, vec3(0, -1, 0), 0.05)
end)
