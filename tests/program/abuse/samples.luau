-- Values of every type, sound and unsound. Each list's first is sound, and a function in a list is called.
local kit = require("@shared/kit")

local HUGE, NAN = math.huge, 0 / 0
local samples = {}
local car, bot, hasTyres

local function nothing() end

local function given(value)
	return function()
		return value
	end
end

local function destroyed(class)
	return function()
		local instance = world:add(class)
		instance:destroy()
		return instance
	end
end

local function inCar(class)
	return function()
		local all = car.model:descendants(class)
		return all[math.random(#all)]
	end
end

local function fitted(class, holder)
	return function()
		return inCar(holder)():add(class)
	end
end

local function anyPlayer()
	return bot or game.players:me()
end

local loop = {}
loop[1], loop.parent = loop, loop

samples.of = {
	number = { 1, 0, -1, 0.5, 3, 60, 1e-30, 1e-300, 1e9, -1e12, 2 ^ 31, 2 ^ 53, 1e38, 1e300, -1e300, HUGE, -HUGE, NAN },
	boolean = { true, false },
	string = {
		"Part",
		"",
		"name",
		"position",
		"Folder",
		"ball",
		"motor",
		"owner",
		"RunService",
		"@skidpad/Car",
		"@skidpad/Racer",
		"res://../x",
		"vec3, number?",
		"a\0b",
		string.char(255, 254),
		string.rep("é", 3000),
		'{"version":1,"instances":[{"class":"Part"}]}',
	},
	Vector3 = {
		vec3(1, 2, 3),
		vec3(0, 0, 0),
		vec3(0, -1, 0),
		vec3(1e-30, 1e-30, 1e-30),
		vec3(1e6, 1e-6, 1),
		vec3(1e12, 1e12, 1e12),
		vec3(-1e12, 0, 1e12),
		vec3(1e38, 1e38, 0),
		vec3(HUGE, 0, 0),
		vec3(0, NAN, 0),
	},
	CFrame = {
		cframe(1, 2, 3),
		cframe.angles(1, 2, 3),
		cframe(1e12, -1e12, 1e12),
		function()
			return cframe(1e38, 0, 0) * cframe(3e38, 0, 0)
		end,
		function()
			return CFrame.new(0, 0, 0, 0, 0, 0, 0)
		end,
	},
	Quat = { quat.identity, quat.euler(1, 2, 3) },
	Color = { color(1, 0, 0), color(-5, 1e30, 0, -1) },
	Vector2 = { Vector2.new(1, 2), Vector2.new(0, 0), Vector2.new(1e12, -1e12) },
	UDim = { UDim.new(1, 2) },
	UDim2 = { udim2(0.5, 1, 0.5, 1), udim2(1e12, 2e9, -1e12, -2e9) },
	Rect = { Rect.new(0, 0, 1, 1) },
	NumberRange = { NumberRange.new(0, 1) },
	ColorSequence = { ColorSequence.new(color(1, 0, 0)) },
	ColorSequenceKeypoint = { ColorSequenceKeypoint.new(0, color(1, 0, 0)) },
	BrickColor = { BrickColor.new(1) },
	Random = { Random.new(1) },
	Enums = { Enum },
	Enum = { Enum.Axis },
	EnumItem = { Enum.Axis.X, Enum.PartType.Ball, Enum.EasingStyle.Elastic, Enum.NormalId.Top, Enum.ActuatorType.Servo },
	TweenInfo = { TweenInfo.new(0.1), TweenInfo.new(0, Enum.EasingStyle.Back, Enum.EasingDirection.In, -1, true) },
	RaycastParams = { RaycastParams.new },
	RaycastResult = {
		function()
			world:add("Part", { position = vec3(900, 0, 0) })
			return workspace:Raycast(vec3(900, 9, 0), vec3(0, -20, 0))
		end,
	},
	Tween = {
		function()
			return game:GetService("TweenService"):Create(world:add("Part"), TweenInfo.new(0.1), { Transparency = 1 })
		end,
	},
	Signal = { signal, given(world.childAdded), given(game.stepped) },
	Connection = {
		function()
			return signal():connect(nothing)
		end,
	},
	thread = {
		function()
			return coroutine.create(nothing)
		end,
		function()
			return task.spawn(nothing)
		end,
		coroutine.running,
	},
	callback = { given(nothing), given(error), given(task.wait) },
	table = {
		{},
		{ 1, nil, "x" },
		loop,
		{ position = vec3(0, 5, 0), anchored = false },
		{ forward = 1e300, right = NAN },
		{ transparency = 1 },
		{ accelerator = 1e300, brake = NAN, shift = -HUGE, lever = NAN, recover = true },
		{ 3, 1e-3, 10 },
		{ HUGE, 0 },
		{ POWER = 1e300, GRIP = -1 },
		setmetatable({}, { __index = error, __len = error, __iter = error, __tostring = error }),
		function()
			return { samples.pick("Part"), samples.pick("Instance") }
		end,
	},
	library = { 0 },
	other = { nothing, buffer.create(4), newproxy() },

	Instance = { inCar("Instance"), destroyed("Folder"), given(world), anyPlayer },
	Spatial = { inCar("Spatial"), destroyed("Model") },
	Part = { inCar("Part"), destroyed("Part") },
	Attachment = { inCar("Attachment"), destroyed("Attachment") },
	VehicleSeat = { inCar("VehicleSeat") },
	WheelConstraint = { inCar("WheelConstraint") },
	Tyre = { fitted("Tyre", "WheelConstraint"), fitted("Tyre", "Instance"), destroyed("Tyre") },
	Drivetrain = { fitted("Drivetrain", "Part"), destroyed("Drivetrain") },
	Model = {
		function()
			return car.model
		end,
	},
	Player = { anyPlayer },
	Character = {
		function()
			return anyPlayer().character
		end,
	},
	Humanoid = {
		function()
			return anyPlayer().character.humanoid
		end,
	},
	Game = { given(game) },
	World = { given(world) },
	Players = { given(game.players) },
	DebugTools = { given(game.debug) },
}

for _, name in { "Debris", "RunService", "TweenService", "CollectionService" } do
	samples.of[name] = { given(game:GetService(name)) }
end
if game.players:me() then
	samples.of.Camera, samples.of.UserInput = { given(camera) }, { given(input) }
end

local STAND_INS = {
	Constraint = "SpringConstraint",
	Force = "VectorForce",
	Light = "PointLight",
	GuiObject = "Frame",
	GuiText = "TextLabel",
	SourceContainer = "ModuleScript",
	BaseScript = "Script",
	BaseRemote = "Remote",
}

-- A new one, and at work on the car if it can be.
local function make(class)
	local instance = Instance.new(STAND_INS[class] or class)
	instance.parent = if instance:isA("GuiObject") then car.model:add("ScreenGui") else car.seat
	if instance:isA("Constraint") or instance:isA("Force") then
		instance.attachment0 = car.body:add("Attachment")
		instance.attachment1 = kit.loose({ position = vec3(0, 3, 0) }):add("Attachment")
	end
	return instance
end

-- It gives nil when earlier abuse has taken away what the sample needs.
function samples.pick(kind, isSound)
	local list = samples.of[kind] or { make, make, make, destroyed(STAND_INS[kind] or kind) }
	local sample = list[if isSound then 1 else math.random(#list)]
	if type(sample) ~= "function" then
		return sample
	end
	local isMade, value = pcall(sample, if sample == make then kind else nil)
	return if isMade then value else nil
end

function samples.rebuild()
	for _, child in world:children() do
		pcall(child.destroy, child)
	end
	pcall(function()
		for _, player in game.players:list() do
			if player ~= game.players:me() then
				player:kick()
			end
		end
	end)
	game.gravity, game.wind = 9.81, vec3(0, 0, 0)
	kit.ground()
	car = kit.car({ source = false })
	hasTyres = not hasTyres
	if hasTyres then
		for _, axle in car.axles do
			axle:add("Tyre")
		end
		car.model:add("Drivetrain", { throttle = 1 })
	end
	if not game.players:me() then
		bot = game.players:addBot("Bot")
	end
	pcall(function()
		anyPlayer():spawn(vec3(5, 0, 0))
		if math.random() < 0.5 then
			car.seat:sit(anyPlayer().character.humanoid)
		end
	end)
end

return samples
