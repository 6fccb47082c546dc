--!strict
-- Builds an arch with a pad under it. A vehicle that drives over the pad gets its next engine.

-- Each is a factor on the numbers before it, so that one list suits a kart and a truck. Torque rises too,
-- or the new top speed would only take longer to reach.
local UPGRADES = { { maxSpeed = 1.4, torque = 1.6 }, { maxSpeed = 1.25, torque = 1.4 } }
local WIDTH = 18
local GREEN, WHITE = color(0.15, 0.75, 0.35), color(0.95, 0.95, 0.92)

-- A controller reads the seat on every tick, so this works in mid-drive.
local function fitNextEngine(seat: VehicleSeat)
	local fitted: number = seat:getAttribute("upgrades") or 0
	local upgrade = UPGRADES[fitted + 1]
	if upgrade then
		seat.maxSpeed *= upgrade.maxSpeed
		seat.torque *= upgrade.torque
		seat:setAttribute("upgrades", fitted + 1)
		game.debug:watch(`{(seat.parent :: Instance).name} engine`, `{fitted + 2} of {#UPGRADES + 1}`)
	end
end

local function buildUpgradePad(at: CFrame): Model
	local pad: Model = world:add("Model", { name = "UpgradePad", cframe = at })
	local function block(name: string, size: Vector3, frame: CFrame, paint: Color): Part
		return pad:add("Part", { name = name, size = size, cframe = frame, color = paint })
	end
	block("Pad", vec3(WIDTH, 0.02, 6), cframe.identity, GREEN).collides = false
	block("Beam", vec3(WIDTH + 1.2, 1, 0.6), cframe(0, 6.5, 0), GREEN)
	for _, side in { -1, 1 } do
		block("Post", vec3(0.6, 6, 0.6), cframe(side * (WIDTH / 2 + 0.3), 3, 0), WHITE)
		for x = -6, 6, 4 do
			local stroke = cframe(x + side * 0.6, 0.01, 0) * cframe.angles(0, side * 0.5, 0)
			block("Arrow", vec3(0.4, 0.02, 2.6), stroke, WHITE).collides = false
		end
	end

	-- Only the seat counts, or each wheel would buy an engine of its own.
	local zone = block("Zone", vec3(WIDTH, 4, 6), cframe(0, 2, 0), GREEN)
	zone.collides, zone.transparency = false, 1
	zone.touched:connect(function(part: Part)
		if part:isA("VehicleSeat") then
			fitNextEngine(part :: VehicleSeat)
		end
	end)
	return pad
end

return buildUpgradePad
