local Spring = require("@skidpad/Spring")
local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside

local RATIOS = { 0, 0.1, 0.7, 0.999, 1, 1.001, 2, 12 }
local NAN = math.huge - math.huge

-- Checks that the call fails with those words, at the line that made it.
local function refuses(words, callee, ...)
	local arguments = table.pack(...)
	local function action()
		callee(table.unpack(arguments, 1, arguments.n))
	end
	kit.refuses(action, `.luau:{debug.info(action, "l") + 1}: `, words)
end

-- Runge-Kutta on the equation of motion, which shares nothing with the closed form.
local function integrate(spring, offset, speed, seconds)
	local function pull(x, v)
		return -(spring.stiffness * x + spring.damping * v) / spring.mass
	end
	local h = seconds / 5000
	for _ = 1, 5000 do
		local a1 = pull(offset, speed)
		local v2 = speed + a1 * h / 2
		local a2 = pull(offset + speed * h / 2, v2)
		local v3 = speed + a2 * h / 2
		local a3 = pull(offset + v2 * h / 2, v3)
		local v4 = speed + a3 * h
		local a4 = pull(offset + v3 * h, v4)
		offset, speed = offset + (speed + 2 * v2 + 2 * v3 + v4) * h / 6, speed + (a1 + 2 * a2 + 2 * a3 + a4) * h / 6
	end
	return offset, speed
end

test("the constructors agree on frequency and damping ratio", function()
	local spring = Spring.new(2, 50, 4)
	assert(spring.mass == 2 and spring.stiffness == 50 and spring.damping == 4)
	near(spring:naturalFrequency(), 5)
	near(spring:dampingRatio(), 0.2)
	local twin = Spring.fromFrequency(5, 0.2)
	assert(twin.mass == 1 and twin.stiffness == 25 and twin.damping == 2)
	near(twin:position(1, 4, 2, 0.7), spring:position(1, 4, 2, 0.7), 1e-12)
end)

test("the default spring is quick and overshoots slightly", function()
	local spring, highest = Spring.default(), 0
	for step = 0, 1000 do
		highest = math.max(highest, spring:position(0, 1, 0, step / 1000))
	end
	inside(highest, 1.005, 1.03)
	assert(spring:isSettled(0, 1, 0, 0.5, 0.01))
end)

for _, zeta in RATIOS do
	test(`at a damping ratio of {zeta} it solves the equation of motion`, function()
		local spring = Spring.new(3, 108, 36 * zeta)
		for _, v0 in { 0, 25, -25 } do
			near(spring:position(5, 2, v0, 0), 5, 1e-12)
			near(spring:velocity(5, 2, v0, 0), v0, 1e-12)
			for _, t in { 1e-7, 0.03, 0.4, 2.5 } do
				local offset, speed = integrate(spring, 3, v0, t)
				near(spring:position(5, 2, v0, t), 2 + offset, 1e-8)
				near(spring:velocity(5, 2, v0, t), speed, 1e-7)
			end
		end
	end)

	test(`at a damping ratio of {zeta} a vector moves as its three numbers do`, function()
		local spring, from, to, v0 = Spring.fromFrequency(6, zeta), vec3(1, -2, 3), vec3(4, 0, 3), vec3(0, 7, -9)
		for _, axis in { "x", "y", "z" } do
			near(spring:position(from, to, v0, 0.3)[axis], spring:position(from[axis], to[axis], v0[axis], 0.3))
			near(spring:velocity(from, to, v0, 0.3)[axis], spring:velocity(from[axis], to[axis], v0[axis], 0.3))
		end
		equal(spring:position(from, to, 0, 0.3), spring:position(from, to, vec3(), 0.3))
	end)

	test(`at a damping ratio of {zeta} it is finite at any time`, function()
		local spring, slack = Spring.fromFrequency(6, zeta), if zeta == 0 then 3.17 else 1e-9
		for _, t in { 1e3, 1e9, 1e40, 1e308, math.huge } do
			near(spring:position(5, 2, 6, t), 2, slack)
			near(spring:velocity(5, 2, 6, t), 0, 6 * slack)
			near(spring:position(vec3(5, 0, 0), vec3(2, 0, 0), vec3(6, 0, 0), t), vec3(2, 0, 0), slack)
			equal(spring:isSettled(5, 2, 6, t, 0.01), zeta > 0)
		end
	end)

	test(`at a damping ratio of {zeta} isSettled agrees with a search of the future`, function()
		local spring = Spring.fromFrequency(6, zeta)
		for _, from in { 0, 1, -0.2 } do
			for _, v0 in { 3, -6, -40, 200 } do
				for _, t in { 0, 0.05, 0.27, 1.3 } do
					local furthest = 0
					for step = 0, 3000 do
						furthest = math.max(furthest, math.abs(spring:position(from, 0, v0, t + step / 2000)))
					end
					local case = `from {from} at {v0}, after {t} s`
					assert(spring:isSettled(from, 0, v0, t, furthest * 1.001), case)
					assert(not spring:isSettled(from, 0, v0, t, furthest * 0.999), case)
				end
			end
		end
	end)

	test(`at a damping ratio of {zeta} a follower moves the same at any frame rate`, function()
		local spring = Spring.fromFrequency(6, zeta)
		for _, rate in { 1, 7, 60, 144, 5000 } do
			local follower = spring:follow(5)
			follower.target = 2
			follower:impulse(4)
			for _ = 1, rate do
				equal(follower:step(1 / rate), follower.position)
			end
			near(follower.position, spring:position(5, 2, 4, 1), 1e-8)
			near(follower.velocity, spring:velocity(5, 2, 4, 1), 1e-8)
		end
	end)
end

test("it is continuous across critical damping", function()
	local critical = Spring.fromFrequency(6, 1)
	for power = 2, 16 do
		for _, gap in { 10 ^ -power, -(10 ^ -power) } do
			local spring, slack = Spring.fromFrequency(6, 1 + gap), 20 * math.abs(gap) + 1e-9
			for _, t in { 0.001, 0.2, 1, 50 } do
				near(spring:position(1, 0, -9, t), critical:position(1, 0, -9, t), slack)
				near(spring:velocity(1, 0, -9, t), critical:velocity(1, 0, -9, t), slack)
			end
			-- Kicked from rest, it peaks at v0 / (e · omega0).
			assert(spring:isSettled(0, 0, 6, 0, 0.372) and not spring:isSettled(0, 0, 6, 0, 0.364))
		end
	end
end)

test("a very heavily damped spring still creeps at the right rate", function()
	near(Spring.new(1, 1, 1e9):position(1, 0, 0, 1e9), math.exp(-1), 1e-9)
end)

test("passing through the goal is not being settled, and resting on it is", function()
	local spring = Spring.fromFrequency(1, 0)
	near(spring:position(1, 0, 0, math.pi / 2), 0)
	assert(not spring:isSettled(1, 0, 0, math.pi / 2, 0.5))
	for _, zeta in RATIOS do
		assert(Spring.fromFrequency(6, zeta):isSettled(3, 3, 0, 0, 0))
	end
end)

test("a vector is never called settled early, and is not long after", function()
	local spring, from, to, v0 = Spring.fromFrequency(9, 0.15), vec3(2, 0, -1), vec3(0, 0, 0), vec3(0, 20, 4)
	local lastOutside, firstSettled = 0, math.huge
	for step = 0, 6000 do
		local t = step / 1000
		if spring:position(from, to, v0, t).magnitude > 0.05 then
			lastOutside = t
		end
		if spring:isSettled(from, to, v0, t, 0.05) then
			firstSettled = math.min(firstSettled, t)
		end
	end
	inside(firstSettled - lastOutside, 0, 0.5)
end)

test("a follower starts at rest, and keeps its speed when its target moves", function()
	local spring = Spring.fromFrequency(6, 0.5)
	local follower = spring:follow(vec3(1, 2, 3))
	equal(follower:step(1), vec3(1, 2, 3))
	equal(follower.velocity, vec3())
	follower.target = vec3(9, 2, 3)
	follower:step(0.2)
	local position, velocity = follower.position, follower.velocity
	follower.target = vec3(0, -5, 0)
	near(follower:step(0), position)
	near(follower:step(0.3), spring:position(position, follower.target, velocity, 0.3))
end)

test("followers are separate, and feel a change to their spring", function()
	local spring = Spring.fromFrequency(6, 1)
	local first, second = spring:follow(0), spring:follow(0)
	first.target, spring.damping = 1, 0
	near(first:step(math.pi / 6), 2)
	equal(second:step(1), 0)
end)

test("bad parameters are refused", function()
	for _, bad in { -1, NAN, math.huge, "1", true, vec3(1, 1, 1) } do
		refuses("Spring.new: mass", Spring.new, bad, 1, 1)
		refuses("Spring.new: stiffness", Spring.new, 1, bad, 1)
		refuses("Spring.new: damping", Spring.new, 1, 1, bad)
		refuses("Spring.fromFrequency: omega0", Spring.fromFrequency, bad, 1)
		refuses("Spring.fromFrequency: zeta", Spring.fromFrequency, 1, bad)
	end
	refuses("mass must be a finite number above 0, got 0", Spring.new, 0, 1, 1)
	refuses("stiffness must be a finite number above 0, got 0", Spring.new, 1, 0, 1)
	refuses("damping must be a finite number, 0 or more, got nil", Spring.new, 1, 1)
	refuses('got the string "5"', Spring.fromFrequency, "5", 1)
	refuses("omega0", Spring.fromFrequency, 0, 1)
end)

test("parameters too far apart to work with are refused at once", function()
	refuses("too far apart", Spring.new, 1e-300, 1e300, 0)
	refuses("too far apart", Spring.new, 1, 1, 1e200)
	refuses("too far apart", Spring.fromFrequency, 1e200, 1)
	refuses("too far apart", Spring.fromFrequency, 1e-200, 1)
end)

test("bad arguments are refused", function()
	local spring = Spring.default()
	for _, name in { "position", "velocity", "isSettled" } do
		local method = spring[name]
		for _, bad in { NAN, math.huge, "1", cframe.identity, vec3(1, 0, 0) * NAN } do
			refuses(`Spring:{name}: from`, method, spring, bad, 0, 0, 1, 1)
			refuses(`Spring:{name}: to`, method, spring, 0, bad, 0, 1, 1)
			refuses(`Spring:{name}: v0`, method, spring, 0, 0, bad, 1, 1)
		end
		refuses("to must be a finite Vector3", method, spring, vec3(), 1, 0, 1, 1)
		refuses("v0 must be a finite Vector3", method, spring, vec3(), vec3(), 1, 1, 1)
		refuses("to must be a finite number", method, spring, 1, vec3(), 0, 1, 1)
		refuses(`Spring:{name}: t must`, method, spring, 0, 1, 0, -1, 1)
		refuses(`Spring:{name}: t must`, method, spring, 0, 1, 0, NAN, 1)
		refuses(`Spring:{name}: t must`, method, spring, 0, 1, 0)
	end
	refuses("tolerance", spring.isSettled, spring, 0, 1, 0, 1, -1)
	refuses("tolerance", spring.isSettled, spring, 0, 1, 0, 1)
	refuses("start", spring.follow, spring, NAN)
end)

test("a field that was spoilt later is refused where the spring is next used", function()
	for _, field in { "mass", "stiffness", "damping" } do
		for _, bad in { -1, NAN, "soft" } do
			local spring = Spring.default()
			local follower = spring:follow(0)
			spring[field] = bad
			for _, name in { "position", "velocity", "isSettled", "naturalFrequency", "dampingRatio" } do
				refuses("a Spring needs", spring[name], spring, 0, 1, 0, 1, 1)
			end
			refuses("a Spring needs", follower.step, follower, 1)
		end
	end
end)

test("a follower refuses bad input, and stays as it was", function()
	local follower = Spring.default():follow(1)
	for _, bad in { NAN, math.huge, "1", vec3() } do
		refuses("step: dt", follower.step, follower, bad)
		refuses("impulse", follower.impulse, follower, bad)
	end
	refuses("step: dt", follower.step, follower, -0.1)
	refuses("step: dt", follower.step, follower)
	assert(follower.position == 1 and follower.velocity == 0)
	for _, field in { "position", "velocity", "target" } do
		local spoilt = Spring.default():follow(1)
		spoilt[field] = NAN
		refuses(`step: {field}`, spoilt.step, spoilt, 0.1)
	end
end)
