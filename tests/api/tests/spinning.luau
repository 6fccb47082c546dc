local kit = require("@shared/kit")

-- Of a block or a cylinder, about its own axes.
local function inertia(part)
	local size = part.size * part.size
	if part.shape == "cylinder" then
		return vec3(size.y / 8, size.y / 16 + size.x / 12, size.y / 16 + size.x / 12) * part.mass
	end
	return vec3(size.y + size.z, size.x + size.z, size.x + size.y) * part.mass / 12
end

local function momentumAndEnergy(part)
	local spin = part.worldCframe:vectorToObjectSpace(part.angularVelocity)
	return part.worldCframe:vectorToWorldSpace(spin * inertia(part)), spin:dot(spin * inertia(part)) / 2
end

test("free parts keep their energy and angular momentum, tumbling at up to 150 rad/s", function()
	game.gravity = 0
	local cases = {}
	for index = 1, 40 do
		local size = vec3(0.1 + math.random(), 0.1 + math.random(), 0.1 + 2 * math.random())
		local way = if index % 4 < 2 then vec3(1, 0.01, 0) else vec3(math.random(), math.random(), math.random()).unit
		local part = kit.loose({
			shape = if index % 2 == 0 then "cylinder" else "block",
			size = if index % 2 == 0 then vec3(size.x, size.z, size.z) else size,
			position = vec3(index * 5, 0, 0),
			angularVelocity = way * 150 * (index / 40) ^ 2,
		})
		cases[part] = { momentumAndEnergy(part) }
	end
	task.wait(20)
	for part, before in cases do
		local momentum, energy = momentumAndEnergy(part)
		near((momentum - before[1]).magnitude / before[1].magnitude, 0, 0.02)
		near(energy / before[2], 1, 0.03)
	end
end)

for _, spin in { 40, 80, 150 } do
	test(`a flywheel at {spin} rad/s precesses as its torque over its momentum says`, function()
		game.gravity = 0
		local wheel = kit.loose({ shape = "cylinder", size = vec3(0.1, 1, 1), angularVelocity = vec3(spin, 0, 0) })
		local torque = 0.1 * spin * inertia(wheel).x
		kit.force("Torque", wheel, { torque = vec3(0, torque, 0), relativeTo = "world" })
		task.wait(2)
		near(wheel.worldCframe.rightVector, vec3(1, 0.2, 0).unit, 0.015)
	end)

	for _, mount in { "a ball socket", "an axle" } do
		test(`at {spin} rad/s on {mount}, it goes round its post and does not fall`, function()
			game.gravity = 9.81
			local wheel = kit.loose({ shape = "cylinder", size = vec3(0.1, 1, 1), position = vec3(0.3, 0, 0) })
			local post, held = world:add("Part", { size = vec3(0.05, 0.05, 0.05), collides = false }), wheel
			if mount == "an axle" then
				held = kit.loose({ size = vec3(0.3, 0.1, 0.1), position = vec3(0.15, 0, 0) })
				kit.join("HingeConstraint", held, wheel, wheel.position, wheel.position)
			end
			kit.join("BallSocketConstraint", post, held, vec3(), vec3())
			wheel.angularVelocity = vec3(spin, 0, 0)
			local turned, last = 0, wheel.position
			local lowest, highest = kit.extremes(4, function()
				turned, last = turned + last:cross(wheel.position).y / 0.09, wheel.position
				return wheel.position.y
			end)
			near(turned / 4 / (9.81 * 0.3 / (spin / 8)), 1, 0.12)
			kit.inside(lowest, -0.06, 0)
			kit.inside(highest, -0.01, 0.02)
			near(wheel.angularVelocity.magnitude / spin, 1, 0.025)
		end)
	end
end

local function rotor(x, isHinged, speed)
	local mast = world:add("Part", { size = vec3(0.2, 0.2, 0.2), position = vec3(x, -1, 0) })
	local hub = kit.loose({ size = vec3(0.6, 0.2, 0.6), position = vec3(x, 0, 0) })
	local upright = { worldCframe = hub.cframe * cframe.angles(0, 0, math.pi / 2) }
	local shaft = world:add("HingeConstraint", {
		attachment0 = mast:add("Attachment", upright),
		attachment1 = hub:add("Attachment", upright),
		actuatorType = "motor",
		angularVelocity = speed,
		motorMaxTorque = 10,
	})
	for blade = 1, 4 do
		local root = hub.cframe * cframe.angles(0, blade * math.pi / 2, 0) * cframe(0, 0, 0.3)
		local part = kit.loose({ size = vec3(0.3, 0.05, 3), density = 0.5, cframe = root * cframe(0, 0, 1.5) })
		if isHinged then
			local ends = { worldCframe = root }
			world:add("HingeConstraint", {
				attachment0 = hub:add("Attachment", ends),
				attachment1 = part:add("Attachment", ends),
				limitsEnabled = true,
				lowerAngle = -12,
				upperAngle = 30,
			})
		else
			kit.weld(hub, part)
		end
	end
	return hub, shaft
end

for _, speed in { 12, 40, 90 } do
	test(`hinged blades reach {speed} rad/s and coast as welded ones do`, function()
		game.gravity = 9.81
		local hinged, shaft = rotor(0, true, speed)
		local welded, other = rotor(20, false, speed)
		task.wait(8)
		near(hinged.angularVelocity.y / speed, 1, 0.02)
		shaft.actuatorType, other.actuatorType = "none", "none"
		task.wait(5)
		kit.inside(hinged.angularVelocity.y / welded.angularVelocity.y, 0.9, 1.02)
	end)
end

test("a ball whirled on a rope, and two that whirl each other, keep their speed", function()
	game.gravity = 0
	local function ball(x, y, speed)
		return kit.loose({
			shape = "ball",
			size = vec3(0.3, 0.3, 0.3),
			position = vec3(x, y, 0),
			velocity = vec3(0, 0, speed),
		})
	end
	local post, lone, first, second = world:add("Part"), ball(2, 0, 40), ball(-1, 9, -25), ball(1, 9, 35)
	kit.join("RopeConstraint", post, lone, post.position, lone.position, { length = 2 })
	kit.join("RodConstraint", first, second, first.position, second.position, { length = 2 })
	task.wait(5)
	kit.inside(lone.velocity.magnitude, 35, 40.2)
	kit.inside((first.velocity - second.velocity).magnitude, 52, 60.3)
	near((first.velocity + second.velocity) / 2, vec3(0, 0, 5), 0.1)
end)
