local kit = require("@shared/kit")

local function sea(changes)
	game.gravity = 9.81
	return kit.sea(kit.merged({ waveHeight = 1.5, waveLength = 30 }, changes))
end

local function pitchOf(part)
	return math.deg(math.asin(part.worldCframe.rightVector.y))
end

test("crests are a wavelength apart, and travel at their deep-water speed", function()
	local water = sea({ waveDirection = vec3(0, 5, -2) })
	-- The strength and phase of the wave of that length, along a line.
	local function phase()
		local sine, cosine = 0, 0
		for metre = 0, 2999 do
			local height = water:heightAt(vec3(0, 0, 1500 - metre))
			sine += height * math.sin(metre * 2 * math.pi / 30)
			cosine += height * math.cos(metre * 2 * math.pi / 30)
		end
		kit.inside(math.sqrt(sine * sine + cosine * cosine) / 1500, 0.3, 0.75)
		return math.atan2(sine, cosine)
	end
	local before = phase()
	task.wait(1)
	near((phase() - before) % (2 * math.pi) * 30 / (2 * math.pi), math.sqrt(9.81 * 30 / (2 * math.pi)), 0.2)
end)

test("a small hull rides the waves, and a long one bridges them", function()
	local water = sea()
	local raft = kit.loose({ size = vec3(2, 0.5, 2), density = 0.5 })
	local ship = kit.loose({ size = vec3(90, 6, 14), density = 0.5, position = vec3(0, 0, 200) })
	task.wait(5)
	local low, high = kit.extremes(20, function()
		near(raft.position.y, water:heightAt(raft.position), 0.12)
		near(ship.position.y, 0, 0.1)
		near(pitchOf(ship), 0, 0.5)
		return pitchOf(raft)
	end)
	kit.inside(high - low, 10, 30)
end)

test("a fast boat jumps", function()
	sea({ waveDirection = vec3(0, 0, 1) })
	local boat = kit.boat({ maxSpeed = 28, density = 0.2 })
	kit.drive(boat, { forward = 1 })
	kit.await(30, function()
		return boat.body.submerged == 0
	end)
end)

test("a change is smooth, and calm water lets floats sleep", function()
	local water = sea({ waveHeight = 0 })
	local raft = kit.loose({ size = vec3(2, 0.5, 2), density = 0.5 })
	task.wait(8)
	kit.equal(raft.velocity, vec3())
	local far, last = vec3(2000, 0, 900), 0
	for _, change in { { "waveHeight", 2 }, { "waveLength", 45 }, { "waveDirection", vec3(0, 0, 1) } } do
		water[change[1]] = change[2]
		kit.extremes(1, function()
			near(water:heightAt(far), last, 0.07)
			last = water:heightAt(far)
			return last
		end)
	end
	assert(raft.velocity.magnitude > 0.05, "the waves did not wake it")
	water.waveHeight = 0
	kit.await(40, function()
		return raft.velocity == vec3()
	end)
	kit.equal(water:heightAt(far), 0)
end)

test("a rewind takes the waves back too", function()
	local water = sea()
	local raft = kit.loose({ size = vec3(2, 0.5, 2), density = 0.5 })
	task.wait(6)
	local height, position = water:heightAt(vec3()), raft.position
	game:rewind(3)
	task.wait(3)
	near(water:heightAt(vec3()), height, 1e-4)
	near(raft.position, position, 1e-3)
end)
