-- Random plausible vehicles, driven at random: none goes non-finite or gains energy from nowhere.
local kit = require("@shared/kit")

local function between(low, high)
	return low + (high - low) * math.random()
end

local function scaled(low, high)
	return low * (high / low) ^ math.random()
end

local function heading()
	return cframe.angles(0, between(-math.pi, math.pi), 0)
end

local builders = {}

function builders.car()
	kit.ground({ friction = between(0.3, 1.5) })
	local rows = { between(-2, -1.2), between(1.2, 2) }
	rows[3] = if math.random() < 0.3 then 0 else nil
	local density = scaled(0.1, 20)
	local car = kit.car({
		at = heading(),
		scale = scaled(0.4, 3),
		density = density,
		wheelDensity = density * scaled(0.1, 2),
		wheelShape = if math.random() < 0.2 then "ball" else "cylinder",
		maxSpeed = between(8, 60),
		rows = rows,
		steered = { true, math.random() < 0.2 },
		mirrored = math.random() < 0.5,
	})
	local frequency, damping = between(2, 8), between(0.2, 1.2)
	for _, axle in car.axles do
		axle.suspensionFrequency, axle.suspensionDamping = frequency, damping
	end
	return car
end

function builders.boat()
	kit.sea()
	local width = scaled(0.6, 10)
	return kit.boat({
		at = heading(),
		size = vec3(1, between(0.15, 0.5), between(1.5, 5)) * width,
		density = scaled(0.02, 0.8),
		maxSpeed = between(5, 30),
		turnSpeed = between(0.2, 1.5),
	})
end

function builders.plane()
	local plane = kit.plane({
		at = cframe(0, 3000, 0) * heading(),
		size = vec3(between(0.5, 4), between(0.3, 0.8), between(2, 5)) * scaled(0.3, 6),
		density = scaled(0.05, 5),
		maxSpeed = between(20, 120),
	})
	plane.body.velocity = plane.body.worldCframe.lookVector * plane.seat.maxSpeed * math.random()
	return plane
end

-- For each unit of mass. Every part is taken for a box, which overstates a wheel's spin a little.
local function energy(vehicle)
	local total, mass = 0, 0
	for _, part in vehicle.body:getAssemblyParts() do
		if not part.massless then
			local size, spin = part.size * part.size, part.worldCframe:vectorToObjectSpace(part.angularVelocity)
			local turning = (spin * spin):dot(vec3(size.y + size.z, size.x + size.z, size.x + size.y)) / 12
			local isRound = part.shape ~= "block"
			local motion = part.velocity.magnitude ^ 2
				+ turning * (if part.shape == "ball" then 0.6 elseif isRound then 0.75 else 1)
			total += part:getMass() * (motion / 2 + game.gravity * part.position.y)
			mass += part:getMass()
		end
	end
	return total / mass
end

local function driveAtRandom(kind, seed)
	math.randomseed(seed)
	game.gravity = between(9, 50)
	local vehicle = builders[kind]()
	local bot, peak = kit.drive(vehicle), vehicle.body.position.y
	for _ = 1, 8 do
		bot:setInput({ forward = math.random(-1, 2), right = between(-1, 1) })
		local _, excess = kit.extremes(1, function()
			peak = math.max(peak, vehicle.body.position.y)
			local fromFalling = 2 * game.gravity * (peak - vehicle.body.position.y)
			return vehicle.body.velocity.magnitude - math.sqrt((1.1 * vehicle.seat.maxSpeed) ^ 2 + fromFalling)
		end)
		kit.inside(excess, -math.huge, 0.5)
	end

	-- With the engine off and the brakes free, only springs and buoyancy can give anything back.
	bot:kick()
	vehicle.model.Script.enabled = kind ~= "car"
	for _, axle in vehicle.axles or {} do
		axle.motorMaxTorque, axle.steeringEnabled, axle.steerSpeed = 0, false, 0
	end
	task.wait()
	local stored = if kind == "plane" then 0.1 else game.gravity * 0.15 * vehicle.body.size.x + 1
	local before = energy(vehicle)
	local _, most = kit.extremes(4, function()
		return energy(vehicle)
	end)
	kit.inside(most, -math.huge, before + stored)
	assert(not vehicle.body.anchored, "it went non-finite")
end

for _, kind in { "car", "boat", "plane" } do
	for seed = 1, 40 do
		test(`{kind} {seed}`, function()
			driveAtRandom(kind, seed)
		end)
	end
end
