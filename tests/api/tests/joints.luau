local kit = require("@shared/kit")
local equal, inside = kit.equal, kit.inside
local ORIGIN = vec3()

-- A loose unit cube at `position`, joined to an anchored one at the origin.
local function hang(class, position, to, properties)
	local weight = kit.loose({ position = position })
	return kit.join(class, world:add("Part"), weight, ORIGIN, to, properties), weight
end

local function reading(joint, name)
	return function()
		return joint[name]
	end
end

test("a hinge swings about X only, and stops at its limits", function()
	local hinge, weight = hang("HingeConstraint", vec3(0, 0, -3), ORIGIN)
	weight:setVelocity(vec3(5, 0, 0))
	local low, high = kit.extremes(2, reading(hinge, "currentAngle"))
	assert(low < -170 and high <= 0.1 and hinge.active)
	near(weight.position.x, 0, 0.01)
	hinge.limitsEnabled, hinge.lowerAngle, hinge.upperAngle = true, -30, 10
	task.wait(3)
	near(hinge.currentAngle, -30, 0.5)
end)

test("a hinge motor keeps its speed, within its torque, however slow or fast", function()
	local hinge, weight = hang("HingeConstraint", ORIGIN, ORIGIN, { actuatorType = "motor", angularVelocity = 0.01 })
	task.wait(10)
	near(hinge.currentAngle, math.deg(0.1), 0.1)
	hinge.angularVelocity, hinge.motorMaxTorque = 200, 10
	task.wait(1)
	near(weight.angularVelocity.x, 60, 1)
	task.wait(4)
	near(weight.angularVelocity, vec3(200, 0, 0), 0.1)
	hinge.actuatorType, hinge.angularVelocity = "none", 0
	task.wait(1)
	near(weight.angularVelocity.x, 200, 0.1)
end)

test("a hinge servo moves at its speed, holds a load, and takes the short way", function()
	local hinge =
		hang("HingeConstraint", vec3(0, 0, -2), ORIGIN, { actuatorType = "servo", targetAngle = 170, angularSpeed = 1 })
	task.wait(1)
	near(hinge.currentAngle, math.deg(1), 0.5)
	task.wait(4)
	near(hinge.currentAngle, 170, 0.2)
	hinge.targetAngle = -170
	task.wait(0.6)
	near(hinge.currentAngle, -170, 0.2)
	hinge.servoMaxTorque = 1
	task.wait(0.3)
	inside(math.abs(hinge.currentAngle + 170), 20, 360)
end)

test("a slider has a motor, a servo and limits", function()
	local slider, weight = hang("PrismaticConstraint", ORIGIN, ORIGIN, { actuatorType = "motor", velocity = 2 })
	task.wait(1)
	near(weight.position, vec3(2, 0, 0), 0.02)
	slider.limitsEnabled, slider.upperLimit = true, 3
	task.wait(2)
	near(slider.currentPosition, 3, 0.02)
	slider.actuatorType, slider.targetPosition, slider.speed = "servo", -1, 4
	task.wait(0.5)
	near(slider.currentPosition, 1, 0.05)
	task.wait(1)
	near(slider.currentPosition, -1, 0.005)
	slider.actuatorType, slider.motorMaxForce, slider.velocity = "motor", 1, 100
	task.wait(1)
	near(weight.velocity.x, 1, 0.05)
end)

test("a ball socket has a cone and a twist limit", function()
	local socket, weight =
		hang("BallSocketConstraint", vec3(3, 0, 0), ORIGIN, { limitsEnabled = true, upperAngle = 30 })
	task.wait(2)
	near(weight.position, vec3(math.cos(math.pi / 6), -0.5, 0) * 3, 0.05)
	game.gravity = 0
	socket.upperAngle, socket.twistLimitsEnabled, socket.twistUpperAngle = 1, true, 20
	task.wait(2)
	kit.force("Torque", weight, { torque = vec3(1, 0, 0) })
	task.wait(2)
	near(math.deg(math.asin(weight.worldCframe.upVector.z)), 20, 1.5)
end)

test("a rope is slack until its length, and can be wound in", function()
	local rope, weight = hang("RopeConstraint", vec3(0, -2, 0), vec3(0, -2, 0))
	task.wait(0.25)
	near(weight.velocity.y, -8, 0.1)
	task.wait(2)
	near(rope.currentDistance, 5, 0.01)
	rope.length = 2
	task.wait(2)
	near(weight.position.y, -2, 0.05)
end)

test("a rod pushes as well as pulls, and a pendulum gains no energy", function()
	local rod, weight = hang("RodConstraint", vec3(3, 4, 0), vec3(3, 4, 0))
	local low, high = kit.extremes(5, reading(rod, "currentDistance"))
	assert(low > 4.95 and high < 5.05)
	inside(
		select(
			2,
			kit.extremes(10, function()
				return weight.position.y
			end)
		),
		0,
		4
	)
end)

test("a spring has its stiffness, its damping and its limits", function()
	game.gravity = 0
	local spring, weight =
		hang("SpringConstraint", vec3(3, 0, 0), vec3(3, 0, 0), { stiffness = 4 * math.pi ^ 2, damping = 0 })
	task.wait(0.5)
	near(spring.currentLength, 1, 0.06)
	task.wait(0.5)
	near(spring.currentLength, 3, 0.1)
	spring.limitsEnabled, spring.minLength, spring.maxLength = true, 1.5, 3.5
	weight:setVelocity(vec3(9, 0, 0))
	local low, high = kit.extremes(2, reading(spring, "currentLength"))
	near(low, 1.5, 0.05)
	near(high, 3.5, 0.05)
	spring.damping = 12
	task.wait(3)
	near(spring.currentLength, 2, 0.01)
end)

test("jointed parts collide only when asked to", function()
	local rope, weight = hang("RopeConstraint", vec3(0, 1.5, 0), vec3(0, 1.5, 0), { collideConnected = true })
	task.wait(2)
	near(weight.position.y, 1, 0.01)
	rope.collideConnected = false
	task.wait(2)
	near(weight.position.y, -5, 0.05)
	rope.enabled = false
	task.wait(1)
	assert(not rope.active and rope.currentDistance > 15)
end)

test("a joint follows its anchored part, and ends with its attachment", function()
	local rod, weight = hang("RodConstraint", vec3(0, -5, 0), vec3(0, -5, 0))
	local post = rod.attachment0.parent
	task.wait(2)
	for _ = 1, 60 do
		post.position += vec3(0, 0.05, 0)
		task.wait()
	end
	near(weight.position.y, -2, 0.05)
	post.position += vec3(100, 0, 0)
	near(weight.position.x, 100, 0.01)
	rod.attachment1:destroy()
	task.wait(1)
	equal(rod.active, false)
	inside(weight.position.y, -30, -10)
end)
