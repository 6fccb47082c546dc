--!strict
-- Spins the parts of a vehicle that are named Rotor, TailRotor or Propeller. They are for show, and give no lift.

local Vehicle = require("@skidpad/Vehicle")

-- What each spins about, in the seat's axes.
local AXES: { [string]: Vector3 } = { Rotor = vec3(0, 1, 0), TailRotor = vec3(1, 0, 0), Propeller = vec3(0, 0, 1) }
-- The tags of a weld that a hinge stands in for and of that hinge's ends, and the attributes that keep what a blade was.
local UNWELDED, SHAFT, DENSITY, COLLIDES = "Unwelded", "Shaft", "builtDensity", "builtCollides"
-- Radians a second that a rotor gains or loses in each second.
local SPIN_UP = 15

export type Shaft = { hinge: HingeConstraint, inertia: number }

local Rotors = {}

-- What is welded to `start`, without going through `barrier`.
local function weldedTo(start: Part, barrier: Part?, welds: { WeldConstraint }): { Part }
	local found = { start }
	for _, part in found do
		for _, weld in welds do
			local other = if weld.part0 == part then weld.part1 elseif weld.part1 == part then weld.part0 else nil
			if other and other ~= barrier and weld.enabled and not table.find(found, other) then
				table.insert(found, other)
			end
		end
	end
	return found
end

local function findHinge(model: Instance, rotor: Part): HingeConstraint?
	for _, hinge in model:descendants("HingeConstraint") :: { HingeConstraint } do
		local first, second = hinge.attachment0, hinge.attachment1
		if first and second and (first.parent == rotor or second.parent == rotor) then
			return hinge
		end
	end
	return nil
end

-- Swaps the rotor's welds for a hinge, and makes its blades too light to shake the craft or to knock it over.
local function addHinge(vehicle: Vehicle.Vehicle, rotor: Part): HingeConstraint
	local welds: { WeldConstraint } = vehicle.model:descendants("WeldConstraint")
	local hull, lightest = weldedTo(vehicle.seat, rotor, welds), 1e-4 * vehicle.body.assemblyMass
	for _, weld in welds do
		local other = if weld.part0 == rotor then weld.part1 elseif weld.part1 == rotor then weld.part0 else nil
		if other and weld.enabled and table.find(hull, other) then
			weld.enabled = false
			weld:addTag(UNWELDED)
		end
	end
	for _, blade in weldedTo(rotor, nil, welds) do
		if blade:getAttribute(DENSITY) == nil then
			blade:setAttribute(DENSITY, blade.density)
			blade:setAttribute(COLLIDES, blade.collides)
			blade.mass, blade.collides = math.min(blade.mass, lightest), false
		end
	end
	local axis = vehicle.seat.worldCframe:vectorToWorldSpace(AXES[rotor.name])
	local hub = cframe(rotor.position, quat.fromTo(vec3(1, 0, 0), axis))
	local function addEnd(part: Part): Attachment
		local attachment: Attachment = part:add("Attachment", { name = SHAFT, worldCframe = hub })
		attachment:addTag(SHAFT)
		return attachment
	end
	local hinge: HingeConstraint = Vehicle.fit(rotor, "HingeConstraint")
	hinge.attachment0, hinge.attachment1 = addEnd(vehicle.body), addEnd(rotor)
	return hinge
end

-- Finds the rotors, and puts on a hinge any that is not.
function Rotors.fit(vehicle: Vehicle.Vehicle): { Shaft }
	local shafts: { Shaft } = {}
	for _, part in vehicle.model:descendants("Part") :: { Part } do
		if AXES[part.name] and part ~= vehicle.body and part ~= vehicle.seat and not part.anchored then
			local hinge = findHinge(vehicle.model, part) or addHinge(vehicle, part)
			hinge.actuatorType = "motor"
			table.insert(shafts, { hinge = hinge, inertia = part.mass * part.size.magnitude ^ 2 / 12 })
		end
	end
	return shafts
end

-- `rate` is in radians a second.
function Rotors.spin(shafts: { Shaft }, rate: number)
	for _, shaft in shafts do
		shaft.hinge.angularVelocity, shaft.hinge.motorMaxTorque = math.round(rate), SPIN_UP * shaft.inertia
	end
end

-- Leaves the rotors as they were built.
function Rotors.release(model: Instance, shafts: { Shaft })
	Rotors.spin(shafts, 0)
	for _, attachment in model:byTag(SHAFT) :: { Instance } do
		attachment:destroy()
	end
	for _, weld in model:byTag(UNWELDED) :: { WeldConstraint } do
		weld.enabled = true
		weld:removeTag(UNWELDED)
	end
	for _, part in model:descendants("Part") :: { Part } do
		if part:getAttribute(DENSITY) ~= nil then
			part.density, part.collides = part:getAttribute(DENSITY), part:getAttribute(COLLIDES)
			part:setAttribute(DENSITY, nil)
			part:setAttribute(COLLIDES, nil)
		end
	end
end

return Rotors
