--!strict
-- What the Aircraft and Helicopter scripts share: weighing the craft, finding the ground, and the engine's note.

local Vehicle = require("@skidpad/Vehicle")

-- The craft as one body, in the seat's axes, without whatever it tows or lifts that is outside its model.
export type Craft = {
	-- In tonnes.
	mass: number,
	centre: Vector3,
	-- Its moments of inertia for pitch, yaw and roll, in tonne-metres².
	inertia: Vector3,
	-- Metres from its centre of mass down to its lowest point.
	depth: number,
	-- The game's, but never so weak that nothing can be sized from it.
	gravity: number,
	-- The model's EngineSound, unless the builder added it.
	sound: EngineSound?,
}

local Flight = {}

-- Times an area in square metres and a speed squared, this is a force.
Flight.AIR_PRESSURE = 0.5 * 1.225 / 1000

-- Takes the seat's Space for the craft, and tags the model, which tells the window what instruments to show.
function Flight.claim(vehicle: Vehicle.Vehicle, tag: string)
	vehicle.seat.jumpExits = false
	vehicle.model:addTag(tag)
end

function Flight.release(vehicle: Vehicle.Vehicle, tag: string)
	vehicle.model:removeTag(tag)
	for _, seat in vehicle.model:descendants("VehicleSeat") :: { VehicleSeat } do
		seat.jumpExits = true
	end
end

function Flight.survey(vehicle: Vehicle.Vehicle): Craft
	local seat = vehicle.seat
	local frame, parts, hasWeight = seat.worldCframe, {} :: { Part }, false
	for _, part in seat:getAssemblyParts() do
		if part:isDescendantOf(vehicle.model) then
			table.insert(parts, part)
			hasWeight = hasWeight or not part.massless
		end
	end
	local mass, moment, squares, lowest = 0, vec3(), vec3(), math.huge
	for _, part in parts do
		local own, size = frame:toObjectSpace(part.worldCframe), part.size
		local x, y, z = own.rightVector * size.x, own.upVector * size.y, own.lookVector * size.z
		local isRound = part.shape == "cylinder" or part.shape == "ball"
		local height = math.abs(x.y) + (if isRound then math.sqrt(y.y ^ 2 + z.y ^ 2) else math.abs(y.y) + math.abs(z.y))
		if part.collides then
			lowest = math.min(lowest, own.position.y - height / 2)
		end
		if not (part.massless and hasWeight) then
			-- Every shape counts as its box, which is near enough for sizing the controls.
			local at, weight = own * part.centerOfMassOffset, part.mass
			mass += weight
			moment += at * weight
			squares += (at * at + (x * x + y * y + z * z) / 12) * weight
		end
	end
	mass = math.max(mass, 1e-12)
	local centre = moment / mass
	local spread = (squares / mass - centre * centre):max(Vector3.one * 1e-6)
	local sound, isOwn = Vehicle.fit(vehicle.model, "EngineSound")
	return {
		mass = mass,
		centre = centre,
		inertia = vec3(spread.y + spread.z, spread.x + spread.z, spread.x + spread.y) * mass,
		depth = math.max(centre.y - lowest, 0.01),
		gravity = math.clamp(game.gravity, 0.1, 1e4),
		sound = if isOwn then sound else nil,
	}
end

-- The centre of mass, facing the way that the seat does: in the world, and relative to the vehicle's body.
function Flight.locate(vehicle: Vehicle.Vehicle, craft: Craft): (CFrame, CFrame)
	local frame = vehicle.seat.worldCframe * cframe(craft.centre)
	return frame, vehicle.body.worldCframe:toObjectSpace(frame)
end

-- Metres of air under it. It is 0 afloat, and `math.huge` with nothing within `range`.
function Flight.clearance(vehicle: Vehicle.Vehicle, craft: Craft, position: Vector3, range: number): number
	if vehicle.body.submerged > 0 then
		return 0
	end
	local pilot, ignored = vehicle.seat.occupant, { vehicle.model }
	if pilot then
		table.insert(ignored, pilot.parent :: Instance)
	end
	local ground, _, distance =
		world:raycast(position, vec3(0, -1, 0), craft.depth + range, { exclude = ignored, solidOnly = true })
	return if ground then math.max(distance - craft.depth, 0) else math.huge
end

function Flight.rev(craft: Craft, rpm: number, load: number)
	local sound = craft.sound
	if sound then
		-- In steps, since every change is sent to every player.
		sound.rpm, sound.load = 20 * math.round(rpm / 20), math.round(20 * load) / 20
	end
end

return Flight
