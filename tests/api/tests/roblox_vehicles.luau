local kit = require("@shared/kit")

local function attachment(part, frame)
	local made = Instance.new("Attachment", part)
	made.CFrame = frame or CFrame.identity
	return made
end

local function new(class, parent, properties)
	local made = Instance.new(class)
	for name, value in properties do
		made[name] = value
	end
	made.Parent = parent
	return made
end

test("a Weld holds its parts at C0 and C1, and follows a change of them", function()
	local base, top = kit.loose({ anchored = true, position = vec3(0, 5, 0) }), kit.loose()
	local weld = new("Weld", base, { Part0 = base, Part1 = top, C0 = CFrame.new(0, 2, 0), C1 = CFrame.new(1, 0, 0) })
	task.wait(0.2)
	near(top.Position, vec3(-1, 7, 0), 0.001)
	weld.C0 = CFrame.new(0, 4, 0)
	task.wait(0.2)
	near(top.Position, vec3(-1, 9, 0), 0.001)
end)

test("a Motor6D turns towards its DesiredAngle at MaxVelocity", function()
	local base, arm = kit.loose({ anchored = true, position = vec3(0, 5, 0) }), kit.loose()
	local motor = new("Motor6D", base, { Part0 = base, Part1 = arm, C1 = CFrame.new(-2, 0, 0), MaxVelocity = 0.05 })
	motor.DesiredAngle = math.pi / 2
	task.wait(0.25)
	kit.inside(motor.CurrentAngle, 0.65, 0.85)
	task.wait(0.5)
	near(arm.Position, vec3(0, 7, 0), 0.001)
end)

test("a CylindricalConstraint slides along one axis and is driven round another", function()
	local base = kit.loose({ anchored = true, position = vec3(0, 9, 0), collides = false })
	local wheel = kit.loose({ position = vec3(0, 9, 0) })
	new("CylindricalConstraint", base, {
		Attachment0 = attachment(base, CFrame.Angles(0, 0, -math.pi / 2)),
		Attachment1 = attachment(wheel),
		InclinationAngle = 90,
		LimitsEnabled = true,
		LowerLimit = 0,
		UpperLimit = 2,
		AngularActuatorType = Enum.ActuatorType.Motor,
		AngularVelocity = 6,
		MotorMaxTorque = 1000,
	})
	task.wait(2)
	near(wheel.Position, vec3(0, 7, 0), 0.05)
	near(wheel.AssemblyAngularVelocity, vec3(6, 0, 0), 0.2)
end)

test("BodyGyro and AlignOrientation turn a part to a rotation", function()
	game.gravity = 0
	local goal = CFrame.Angles(0, 1, 0)
	local first, second = kit.loose({ position = vec3(0, 9, 0) }), kit.loose({ position = vec3(9, 9, 0) })
	new("BodyGyro", first, { CFrame = goal, MaxTorque = Vector3.one * 1e5 })
	new("AlignOrientation", second, {
		Attachment0 = attachment(second),
		Mode = Enum.OrientationAlignmentMode.OneAttachment,
		CFrame = goal,
	})
	task.wait(3)
	near(first.CFrame.LookVector, goal.LookVector, 0.02)
	near(second.CFrame.LookVector, goal.LookVector, 0.02)
end)

test("BodyThrust turns with its part, and BodyVelocity holds a speed", function()
	game.gravity = 0
	local rocket, drone = kit.loose({ position = vec3(0, 9, 0) }), kit.loose({ position = vec3(9, 9, 0) })
	rocket.CFrame *= CFrame.Angles(0, math.pi / 2, 0)
	new("BodyThrust", rocket, { Force = vec3(0, 0, -3) * rocket:GetMass() })
	new("BodyVelocity", drone, { Velocity = vec3(0, 2, 0) })
	task.wait(1)
	near(rocket.AssemblyLinearVelocity, vec3(-3, 0, 0), 0.15)
	near(drone.AssemblyLinearVelocity, vec3(0, 2, 0), 0.05)
end)

test("CustomPhysicalProperties and Material are views of a part's own numbers", function()
	local part = kit.loose()
	part.CustomPhysicalProperties = PhysicalProperties.new(2, 0.25, 0.5)
	assert(part.density == 2 and part.friction == 0.25 and part.CustomPhysicalProperties.Elasticity == 0.5)
	part.Material = Enum.Material.Ice
	assert(part.material == "ice" and part.Material == Enum.Material.Ice)
end)

test("Seated gives the seat, Health stops at 0, and a character has a HumanoidRootPart", function()
	kit.ground()
	local car, heard = kit.car(), nil
	local bot = kit.walker(vec3(9, 0, 0))
	local humanoid = bot.character.Humanoid
	assert(bot.character.HumanoidRootPart:IsA("BasePart"))
	humanoid.Seated:Connect(function(_, seat)
		heard = seat
	end)
	car.seat:Sit(humanoid)
	task.wait(0.1)
	assert(heard == car.seat)
	humanoid.Health = -5
	assert(humanoid.Health == 0)
end)

test("Spherecast goes as far as its direction is long, and gives a RaycastResult", function()
	local wall = kit.loose({ anchored = true, position = vec3(0, 9, -10) })
	assert(workspace:Spherecast(vec3(0, 9, 0), 0.5, vec3(0, 0, -5)) == nil)
	local result = workspace:Spherecast(vec3(0, 9, 0), 0.5, vec3(0, 0, -20))
	assert(result.Instance == wall)
	near(result.Distance, 9, 0.01)
end)

test("a car on rays and forces settles on its springs and drives", function()
	kit.ground()
	local body = kit.loose({ size = vec3(4, 1, 8), position = vec3(0, 3, 0) })
	local params = RaycastParams.new()
	params.FilterDescendantsInstances = { body }
	for _, corner in { vec3(2, 0, 4), vec3(-2, 0, 4), vec3(2, 0, -4), vec3(-2, 0, -4) } do
		local mount = attachment(body, CFrame.new(corner))
		local force = new("VectorForce", body, { Attachment0 = mount, Force = Vector3.zero })
		game:GetService("RunService").Heartbeat:Connect(function()
			local hit = workspace:Raycast(mount.WorldPosition, -body.CFrame.UpVector * 3, params)
			local rising = body:GetVelocityAtPosition(mount.WorldPosition).Y
			local lift = if hit then (3 - hit.Distance) * workspace.Gravity - rising * 6 else 0
			force.Force = Vector3.new(0, lift, -2) * body.AssemblyMass / 4
		end)
	end
	task.wait(5)
	near(body.Position.Y, 2, 0.1)
	kit.inside(-body.AssemblyLinearVelocity.Z, 8, 11)
end)

test("destroying passes the instance, and firstChildOfClass searches deep when asked", function()
	local model, heard = world:add("Model"), nil
	local part = model:add("Folder"):add("Part")
	assert(model:firstChildOfClass("Part") == nil and model:firstChildOfClass("Part", true) == part)
	part.destroying:connect(function(instance)
		heard = instance
	end)
	part:destroy()
	task.wait()
	assert(heard == part)
end)
