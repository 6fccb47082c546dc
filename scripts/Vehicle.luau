--!strict
-- What the vehicle scripts share: finding the seat, noticing when the model changes,
-- and saying what it lacks. It uses nothing that your own script cannot.

-- Seconds between looks at a model in which nothing has been added or removed.
local INSPECT_EVERY = 0.5
-- The tag of what `fit` adds.
local FITTED = "Fitted"
-- Seconds before `recover` works again.
local RECOVER_EVERY = 1

export type Vehicle = {
	model: Instance,
	-- The first occupied VehicleSeat, or else the first one.
	seat: VehicleSeat,
	-- The model's primaryPart, or else the seat.
	body: Part,
	-- The seat's `maxSpeed` and `torque`, made safe to multiply and divide by.
	maxSpeed: number,
	torque: number,
	-- True with a driver or an autopilot, and when a script holds a pedal of an empty seat.
	isDriven: boolean,
}

export type Controller = {
	-- Runs before the first step, when parts come or go, and twice a second. It may return what is
	-- wrong with the model, to follow its name in a warning.
	inspect: (vehicle: Vehicle) -> string?,
	-- Runs every tick once the model has had a seat. If that goes, `seat` stands for an empty one.
	step: (vehicle: Vehicle, dt: number) -> (),
	-- Runs when the script is removed, disabled or given another source, and not when it is only reloaded.
	release: ((vehicle: Vehicle) -> ())?,
	-- The properties of the EngineSound that the model gets, unless it has one of its own.
	sound: { [string]: number }?,
}

local Vehicle = {}

-- Where nothing can be rewound, as on a server, state is not worth an attribute that every player would be sent.
local canRewind = game.canRewind
game.stepped:connect(function()
	canRewind = game.canRewind
end)

local recoveredAt = setmetatable({} :: { [Vehicle]: number }, { __mode = "k" })

-- The Script that each attachment from `addForce` belongs to.
local homes = setmetatable({} :: { [Instance]: Instance }, { __mode = "k" })

-- Stands in for a seat that has gone, as if it were empty and still at `offset` from `body`.
local function emptySeat(body: Part, offset: CFrame, lost: VehicleSeat): VehicleSeat
	local own: { [string]: any } =
		{ recover = false, autopilot = false, steerIsAnalog = false, turnSpeed = lost.turnSpeed }
	for _, input in { "throttle", "steer", "accelerator", "brake", "handbrake", "clutch", "shift", "rudder", "lever" } do
		own[input] = 0
	end
	function own.getLocalMotion(_: any, over: Part?): (Vector3, Vector3)
		local velocity, spin = body:getLocalMotion(over)
		return offset:vectorToObjectSpace(velocity), offset:vectorToObjectSpace(spin)
	end
	local function read(_: any, key: string): any
		if key == "worldCframe" or key == "position" or key == "rotation" then
			local frame = body.worldCframe * offset
			return if key == "worldCframe" then frame else (frame :: any)[key]
		end
		local source: any = if key == "velocity" or key == "angularVelocity" then body else lost
		local value = if key == "occupant" then nil else source[key]
		return if type(value) ~= "function"
			then value
			else function(_: any, ...: any): ...any
				return (value :: any)(body, ...)
			end
	end
	return setmetatable(own, { __index = read }) :: any
end

local function findFault(vehicle: Vehicle): string?
	local joined: { [Part]: boolean } = {}
	local assembly = vehicle.seat:getAssemblyParts()
	local parts: { Part } = vehicle.model:descendants("Part")
	for _, list in { assembly, parts } do
		for _, part in list do
			if part.anchored then
				return `has an anchored part, {part.name}, which cannot move; set its anchored to false`
			end
		end
	end
	for _, part in assembly do
		joined[part] = true
	end
	if not joined[vehicle.body] or (#assembly == 1 and #parts > 1) then
		return "has a seat that is not joined to the rest; weld it on with a WeldConstraint"
	end
	return nil
end

-- Makes a force of that class, inside an attachment of its own. Both go when `owner` stops.
function Vehicle.addForce(owner: Script, class: string, properties: { [string]: any }): any
	local attachment: Attachment = owner:add("Attachment", { name = properties.name })
	local force: Force = attachment:add(class, properties)
	force.attachment0 = attachment
	homes[attachment] = owner
	owner.stopping:connect(function()
		attachment:destroy()
	end)
	return force
end

-- The first instance of that class inside `parent`, or else a new one, and whether this function made it. What it makes
-- outlasts a reload, so an engine keeps its revs, and goes when the controller is removed.
function Vehicle.fit(parent: Instance, class: string): (any, boolean)
	local fitted: Instance? = nil
	for _, found in parent:descendants(class) :: { Instance } do
		if not found:hasTag(FITTED) then
			if fitted then
				fitted:destroy()
			end
			return found, false
		end
		fitted = fitted or found
	end
	if not fitted then
		local made: Instance = parent:add(class)
		made:addTag(FITTED)
		return made, true
	end
	return fitted, true
end

-- Keeps a controller's state where a rewind reaches it, in the attribute `name` of its Script. Call the function that this
-- returns whenever the state may have changed. After a rewind, `restore` gets the value that it had then.
function Vehicle.remember<T>(owner: Script, name: string, restore: (T) -> ()): (T) -> ()
	local kept: T? = nil
	game.rewound:connect(function()
		local value = owner:getAttribute(name) :: any
		kept = value
		if value ~= nil then
			restore(value)
		end
	end)
	return function(value: T)
		if canRewind and value ~= kept then
			kept = value
			owner:setAttribute(name, value :: any)
		end
	end
end

-- Puts a force from `addForce` on a part, at a pose relative to that part.
function Vehicle.mount(force: Force, part: Part, frame: CFrame)
	local attachment = force.attachment0
	if not attachment then
		return
	end
	-- Moving it by a rounding error would keep a parked vehicle awake.
	local old = attachment.cframe
	local change = old.position:distance(frame.position) / 100
		+ old.upVector:distance(frame.upVector)
		+ old.lookVector:distance(frame.lookVector)
	if attachment.parent ~= part then
		-- The force outlasts the part.
		part.destroying:once(function()
			if attachment.parent == part then
				attachment.parent = homes[attachment]
			end
		end)
	end
	if attachment.parent ~= part or change > 1e-4 then
		attachment.parent = part
		attachment.cframe = frame
	end
end

-- The size of the box around a part's assembly, along the axes of `frame`.
function Vehicle.measure(part: Part, frame: CFrame): Vector3
	local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
	for _, member in part:getAssemblyParts() do
		local own, size = frame:toObjectSpace(member.worldCframe), member.size
		local half = (own.rightVector:abs() * size.x + own.upVector:abs() * size.y + own.lookVector:abs() * size.z) / 2
		local from, to = own.position - half, own.position + half
		low = { math.min(low[1], from.x), math.min(low[2], from.y), math.min(low[3], from.z) }
		high = { math.max(high[1], to.x), math.max(high[2], to.y), math.max(high[3], to.z) }
	end
	return vec3(high[1] - low[1], high[2] - low[2], high[3] - low[3])
end

-- How hard a part's assembly is to turn about each of that part's axes, through `centre`, which is in those axes too.
-- In tonne-metres². It takes each part for an even box.
function Vehicle.inertia(part: Part, centre: Vector3): Vector3
	local frame, spread = part.worldCframe, vec3()
	for _, member in part:getAssemblyParts() do
		if not member.massless then
			local own, size = frame:toObjectSpace(member.worldCframe), member.size
			local x, y, z = own.rightVector * size.x, own.upVector * size.y, own.lookVector * size.z
			local arm = own * member.centerOfMassOffset - centre
			spread += (arm * arm + (x * x + y * y + z * z) / 12) * member.mass
		end
	end
	return vec3(spread.y + spread.z, spread.x + spread.z, spread.x + spread.y)
end

-- Drops it on its wheels, facing the way that it did. One that is upright and faster than `slow` is left alone.
-- Returns whether it was moved.
function Vehicle.recover(vehicle: Vehicle, slow: number): boolean
	local seat, now = vehicle.seat, clock()
	local frame = seat.worldCframe
	local isUnderWay = frame.upVector.y > 0.5 and seat.velocity.magnitude > slow
	if isUnderWay or now < (recoveredAt[vehicle] or -math.huge) + RECOVER_EVERY then
		return false
	end
	recoveredAt[vehicle] = now
	local look, centre = frame.lookVector, seat.assemblyCenterOfMass
	local lift = vec3(0, 0.7 * Vehicle.measure(seat, frame).y, 0)
	local level = cframe(centre + lift) * cframe.angles(0, math.atan2(-look.x, -look.z), 0)
	seat:pivotTo(level * cframe(-frame:pointToObjectSpace(centre)))
	for _, part in seat:getAssemblyParts() do
		part.velocity, part.angularVelocity = vec3(), vec3()
	end
	return true
end

local function fitSound(model: Instance, properties: { [string]: number }?)
	if not properties then
		return
	end
	local sound, isOwn = Vehicle.fit(model, "EngineSound")
	if isOwn then
		for name, value in properties do
			sound[name] = value
		end
	end
end

-- Runs `controller` for the model that `owner`, a Script, is directly inside.
function Vehicle.control(owner: Script, controller: Controller)
	local model = owner.parent :: Instance
	local seats: { VehicleSeat } = {}
	local onlySeat: VehicleSeat? = nil
	local step = controller.step
	local vehicle: Vehicle? = nil
	local inspectAt = 0
	local warned: { [string]: boolean } = {}

	local function inspectSoon()
		inspectAt = 0
	end
	model.descendantAdded:connect(inspectSoon)
	model.descendantRemoving:connect(inspectSoon)
	model.changed:connect(inspectSoon)

	local function complain(fault: string?)
		if fault and not warned[fault] then
			warned[fault] = true
			warn(`{model:getFullName()} {fault}.`)
		end
	end

	local function read(seat: VehicleSeat): Vehicle
		local now: Vehicle = vehicle
			or { model = model, seat = seat, body = seat :: Part, maxSpeed = 0, torque = 0, isDriven = false }
		if now.seat ~= seat then
			now.seat = seat
			inspectSoon()
		end
		now.maxSpeed = math.clamp(seat.maxSpeed, 0.001, 400)
		now.torque = math.min(seat.torque, 1e9)
		now.isDriven = seat.accelerator ~= 0 or seat.occupant ~= nil or seat.autopilot or seat.brake ~= 0
		vehicle = now
		return now
	end

	local function chooseSeat(): VehicleSeat?
		for _, seat in seats do
			if seat.occupant then
				return seat
			end
		end
		return seats[1]
	end

	-- A part that is sure to outlast the seat, and where the seat is from there.
	local landmark: Part?, offset = nil, cframe.identity
	local function rememberSeat(now: Vehicle)
		local part: Part? = if now.body ~= now.seat then now.body else now.seat:getAssemblyParts()[2]
		if part then
			landmark, offset = part, part.worldCframe:toObjectSpace(now.seat.worldCframe)
		end
	end

	local function stepWithoutSeat(dt: number)
		local last, part = vehicle, landmark
		if last and part and part.parent then
			if type(last.seat) ~= "table" then
				last.seat, last.body, last.isDriven = emptySeat(part, offset, last.seat), part, false
			end
			step(last, dt)
		end
	end

	if not model:isA("Model") then
		complain(`is not a Model; put {owner.name} directly inside the vehicle's Model`)
		return
	end

	local source, isDestroyed = owner.source, false
	owner.destroying:connect(function()
		isDestroyed = true
	end)
	owner.stopping:connect(function()
		local stays = not isDestroyed and owner.enabled and owner.parent == model and owner.source == source
		local release, last = controller.release, vehicle
		if stays or not last then
			return
		end
		if release then
			release(last)
		end
		for _, fitted in model:byTag(FITTED) :: { Instance } do
			fitted:destroy()
		end
	end)

	game.stepped:connect(function(dt: number)
		local time = clock()
		if time >= inspectAt then
			seats = model:descendants("VehicleSeat")
			onlySeat = if #seats == 1 then seats[1] else nil
		end
		local seat: VehicleSeat? = if onlySeat then onlySeat else chooseSeat()
		if not seat then
			inspectAt = math.huge
			complain("has no VehicleSeat; add one and weld it on")
			stepWithoutSeat(dt)
			return
		end
		local now = read(seat)
		if time >= inspectAt then
			now.body = (model :: Model).primaryPart or seat
			rememberSeat(now)
			fitSound(model, controller.sound)
			local ownFault = controller.inspect(now)
			complain(findFault(now) or ownFault)
			inspectAt = time + INSPECT_EVERY
		end
		step(now, dt)
	end)
end

return Vehicle
