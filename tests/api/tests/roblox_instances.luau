-- Roblox's spelling of instances, and its services.
local kit = require("@shared/kit")
local equal, refuses = kit.equal, kit.refuses
local RunService = game:GetService("RunService")

test("a part's CFrame is in the world, and an attachment's is local", function()
	local part = Instance.new("Part", world:add("Model", { position = vec3(0, 10, 0) }))
	local attachment = Instance.new("Attachment", part)
	part.CFrame, part.Orientation = CFrame.new(1, 2, 3), Vector3.new(0, 90, 0)
	attachment.Position = Vector3.xAxis
	assert(not part.Anchored and part.position == vec3(1, 2, 3) and part.Orientation == vec3(0, 90, 0))
	equal(attachment.CFrame, cframe(1, 0, 0))
	near(attachment.WorldPosition, vec3(1, 2, 2))
	attachment.Axis = Vector3.yAxis
	near(attachment.WorldAxis, vec3(0, 1, 0))
	equal(attachment.Position, Vector3.xAxis)
	local given = part:add("Attachment", { Position = Vector3.one, Orientation = vec3(10, 20, 30) })
	assert(given.Position == Vector3.one and given.Orientation == vec3(10, 20, 30))
end)

test("Roblox's names reach the same properties", function()
	local seat = Instance.new("VehicleSeat", workspace)
	seat.CanCollide, seat.ThrottleFloat, seat.AssemblyLinearVelocity = false, 0.5, Vector3.one
	seat.BrickColor, seat.Shape, workspace.Gravity = BrickColor.Red(), Enum.PartType.Ball, 9
	assert(not seat.collides and seat.throttle == 0.5 and seat.Velocity == vec3(1, 1, 1) and game.gravity == 9)
	assert(seat.shape == "ball" and seat.Shape == Enum.PartType.Ball and seat.BrickColor.Name == "Bright red")
	seat.Shape = "CornerWedge"
	assert(seat.shape == "cornerWedge" and seat.Mass == seat:getMass())
	refuses(function()
		seat.Shape = Enum.Axis.X
	end, "Enum.Axis.X")
	refuses(function()
		seat.Mass = 1
	end, "VehicleSeat.Mass is read-only")
	refuses(function()
		seat.BrickColor = Color3.new()
	end, "expects BrickColor")
	refuses(function()
		world:add("Part", { collides = true, CanCollide = true })
	end, "twice")
end)

test("finding and IsA", function()
	local model = Instance.new("Model", workspace)
	local seat = Instance.new("Seat", Instance.new("Folder", model))
	local findFirstChild = game.FindFirstChild
	assert(findFirstChild(model, "Seat") == nil and findFirstChild(model, "Seat", true) == seat)
	assert(seat.Parent:FindFirstChildOfClass("Part") == nil and model:FindFirstChildWhichIsA("BasePart", true) == seat)
	assert(
		seat:FindFirstAncestorOfClass("Model") == model
			and #model:GetDescendants() == 2
			and model:GetChildren()[1] == seat.Parent
	)
	assert(seat:IsA("PVInstance") and model:IsA("PVInstance") and not model:IsA("BasePart") and not seat:IsA("Camera"))
	assert(game.Workspace == workspace and model:Clone().Parent == nil)
	local module = model:add("ModuleScript", { name = "Tween" })
	assert(model.Tween == module and type(model.tween) == "function")
end)

test("Changed gives Roblox's name, or a value object's value", function()
	local heard, part, number = {}, Instance.new("Part"), Instance.new("NumberValue")
	local function hear(what)
		table.insert(heard, what or "follows")
	end
	part.Changed:Connect(hear)
	number.Changed:Connect(hear)
	part:GetPropertyChangedSignal("BrickColor"):Once(hear)
	part.collides, number.Name = false, "Score"
	number.Value = 5
	part.Color = Color3.new(1)
	equal(table.concat(heard, " "), "CanCollide 5 follows Color")
end)

test("what is not supported is an error that names it", function()
	refuses(function()
		game:GetService("DataStoreService")
	end, "DataStoreService", "RunService", "Debris")
	refuses(function()
		Instance.new("Beam")
	end, '"Beam"')
	refuses(function()
		Instance.new("Player")
	end, "only the engine")
	refuses(function()
		Instance.new("Part").Material = "Cheese"
	end, 'there is no "Cheese"')
	refuses(function()
		return workspace.StreamingEnabled
	end, '"StreamingEnabled"')
	refuses(function()
		Instance.new("Part").CanColide = true
	end, 'mean "CanCollide"')
	refuses(function()
		RaycastParams.new().BruteForceAllSlow = true
	end, "BruteForceAllSlow is not supported")
end)

test("RunService's signals come in Roblox's order", function()
	local heard = {}
	RunService.RenderStepped:Wait()
	for _, name in { "RenderStepped", "PreRender", "Heartbeat", "PostSimulation", "PreSimulation", "Stepped" } do
		RunService[name]:Once(function(first, second)
			equal(second or first, 1 / 60)
			table.insert(heard, name)
		end)
	end
	for name, priority in { last = Enum.RenderPriority.Last.Value, gone = 5, first = 1 } do
		RunService:BindToRenderStep(name, priority, function()
			table.insert(heard, name)
		end)
	end
	RunService:UnbindFromRenderStep("gone")
	equal(RunService.Stepped:Wait(), game.time)
	game.renderStepped:wait()
	equal(table.concat(heard, " "), "Stepped PreSimulation PostSimulation Heartbeat first last PreRender RenderStepped")
	assert(RunService:IsServer() and RunService:IsRunning() and not RunService:IsClient() and not RunService:IsStudio())
end)

test("the storage services are the place's folders", function()
	equal(require(game:GetService("ReplicatedStorage").kit), kit)
	equal(game:GetService("ServerScriptService"), game.server)
	equal(game.ReplicatedStorage, game.shared)
end)

test("Players", function()
	local Players, heard = game:GetService("Players"), {}
	Players.PlayerAdded:Connect(function(player)
		player.CharacterAdded:Connect(function(character)
			table.insert(heard, character)
		end)
	end)
	local bot = game.players:addBot()
	bot:LoadCharacter()
	assert(
		#heard == 2
			and heard[2] == bot.Character
			and Players:GetPlayerFromCharacter(heard[2]) == Players:GetPlayers()[1]
	)
	bot.Character.Humanoid:TakeDamage(30)
	assert(bot.Character.Humanoid.Health == 70 and bot.UserId == 1 and Players.LocalPlayer == nil)
end)

test("CollectionService follows tags under game", function()
	local CollectionService, count = game:GetService("CollectionService"), 0
	local early = world:add("Part")
	CollectionService:AddTag(early, "Lava")
	CollectionService:GetInstanceAddedSignal("Lava"):Connect(function()
		count += 1
	end)
	CollectionService:GetInstanceRemovedSignal("Lava"):Connect(function()
		count -= 10
	end)
	local late = early:Clone()
	equal(#CollectionService:GetTagged("Lava"), 1)
	late.Parent = workspace
	late.Parent = early
	equal(count, 1)
	late:RemoveTag("Lava")
	early:Destroy()
	equal(count, -19)
end)

test("workspace:Raycast", function()
	local ghost = world:add("Part", { position = vec3(0, 0, -5), collides = false })
	local wall = world:add("Part", { position = vec3(0, 0, -10), collisionGroup = "walls" })
	local function hit(fields)
		local params = RaycastParams.new()
		for name, value in fields do
			params[name] = value
		end
		local result = workspace:Raycast(Vector3.zero, Vector3.new(0, 0, -20), params)
		return result and result.Instance
	end
	local result = workspace:Raycast(Vector3.zero, Vector3.new(0, 0, -5))
	assert(
		result.Instance == ghost
			and result.Distance == 4.5
			and result.Normal == Vector3.zAxis
			and result.Position.Z == -4.5
	)
	equal(workspace:Raycast(Vector3.zero, Vector3.new(0, 0, -4)), nil)
	equal(hit({ FilterDescendantsInstances = { ghost } }), wall)
	equal(hit({ FilterDescendantsInstances = { wall }, FilterType = Enum.RaycastFilterType.Include }), wall)
	equal(hit({ FilterType = "Include" }), nil)
	equal(hit({ RespectCanCollide = true }), wall)
	world:add("CollisionGroup", { name = "rays", ignores = "Default" })
	equal(hit({ CollisionGroup = "rays" }), wall)
end)

test("TweenService makes a tween that waits for Play", function()
	local TweenService, part = game:GetService("TweenService"), world:add("Part")
	local tween = TweenService:Create(part, TweenInfo.new(1, Enum.EasingStyle.Linear), { Orientation = vec3(0, 80, 0) })
	task.wait(1)
	equal(tween.PlaybackState, Enum.PlaybackState.Begin)
	tween:Play()
	task.wait(0.5)
	near(part.Orientation.Y, 40, 0.01)
	equal(tween.Completed:Wait(), Enum.PlaybackState.Completed)
	equal(TweenService:GetValue(0.5, Enum.EasingStyle.Quad, Enum.EasingDirection.In), 0.25)
end)

test("SmoothDamp settles for each kind of value, within its speed", function()
	local TweenService = game:GetService("TweenService")
	for _, case in
		{
			{ 0, 5, 0 },
			{ Vector2.zero, Vector2.one, Vector2.zero },
			{ Vector3.zero, Vector3.one, Vector3.zero },
			{ CFrame.new(), CFrame.new(1, 2, 3) * CFrame.Angles(0, 3, 0), CFrame.identity },
		}
	do
		local value, goal, velocity = unpack(case)
		for _ = 1, 120 do
			value, velocity = TweenService:SmoothDamp(value, goal, velocity, 0.2)
		end
		assert(if type(goal) == "number" then math.abs(goal - value) < 1e-4 else value:FuzzyEq(goal, 1e-4))
	end
	local value, velocity = 0, 0
	for _ = 1, 60 do
		value, velocity = TweenService:SmoothDamp(value, 100, velocity, 0.1, 2)
	end
	kit.inside(value, 1.5, 2)
end)

test("BindableEvent, Debris and the old globals", function()
	local event, sent, order = Instance.new("BindableEvent"), {}, {}
	task.defer(event.Fire, event, sent, nil, 3)
	local first, _, third = event.Event:Wait()
	assert(first == sent and third == 3)
	game:GetService("Debris"):AddItem(Instance.new("Folder", workspace), 0.5)
	delay(0.1, function(waited)
		table.insert(order, waited)
	end)
	spawn(function()
		table.insert(order, "spawn")
	end)
	local before = tick()
	local waited, now = wait(1)
	assert(waited == 1 and now == time() and workspace:FindFirstChild("Folder") == nil)
	near(tick() - before, 1)
	equal(table.concat(order, " "), "spawn 0.1")
	shared.count = 1
	shared.count += 1
	debug.profilebegin("work")
	debug.profileend()
	assert(shared.count == 2 and type(newproxy(true)) == "userdata" and debug.traceback():find("roblox_instances"))
end)

test("a module may be named like one of Skidpad's methods", function()
	local library = game:add("ModuleScript", { code = "return require(script.find)" })
	library:add("ModuleScript", { name = "find", code = "return 7" })
	assert(require(library) == 7 and library:find("find") == library.find)
end)

test("services can be found as children, and a missing constructor is an error", function()
	assert(game:WaitForChild("ReplicatedStorage") == game.shared and game:FindFirstChild("Workspace") == world)
	assert(game.shared:IsA("ReplicatedStorage") and workspace:FindFirstChild("Workspace") == nil)
	refuses(function()
		return CFrame.fromAxisAngel
	end, "CFrame.fromAxisAngel is not supported", 'mean "fromAxisAngle"')
end)

test("a Size that overshoots is raised, and a model can be scaled", function()
	local model = world:add("Model", { position = vec3(10, 0, 0) })
	local part = model:add("Part", { cframe = cframe(1, 0, 0) })
	local attachment = part:add("Attachment", { cframe = cframe(0, 0.5, 0) })
	model:ScaleTo(4)
	model:ScaleTo(2)
	assert(
		model:GetScale() == 2
			and part.Size == vec3(2, 2, 2)
			and part.Position == vec3(12, 0, 0)
			and attachment.Position.Y == 1
	)
	part.Size = Vector3.new(-1, 0, 1)
	equal(part.size, vec3(0.001, 0.001, 1))
end)
