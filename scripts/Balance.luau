--!strict
-- Holds a vehicle on one line of wheels at a lean, as a rider's weight and feet do. In a steady turn the tyres carry
-- it, and this has next to nothing left to do. Leans and turns are in radians, and positive to the right.

local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- The share of each tick's tyre forces that it takes in. With all of them, it would chatter with the tread.
local FEEL = 0.25
-- Its rolling torque, as a multiple of what its own inertia needs. The rest overcomes the tyres' hold on the lean.
local TWIST = 2
-- For each second, how quickly it corrects its heading, and its pitch in the air.
local YAW_RATE, PITCH_RATE = 14, 3
-- Radians, and radians a second, that count as standing still.
local STILL = 0.003

export type Balance = {
	twist: Torque,
	push: VectorForce,
	layout: Wheels.Layout?,
	-- About the seat's axes.
	inertia: Vector3,
	-- Smoothed: the tyres' load, and their rolling moment apart from what that load and the lean account for.
	load: number?,
	moment: number,
	-- The speed that it has just lost to a knock, and its level velocity and position in the last tick.
	knock: number,
	velocity: Vector3,
	position: Vector3,
	keep: (Vector3) -> (),
}

export type Goal = {
	lean: number,
	leanRate: number,
	turnRate: number,
	-- The climb of the nose in the air.
	pitch: number,
}

local Balance = {}

function Balance.new(owner: Script): Balance
	local balance: Balance = {
		twist = Vehicle.addForce(owner, "Torque", { name = "Balance" }),
		push = Vehicle.addForce(owner, "VectorForce", { name = "Lean", applyAtCenterOfMass = true }),
		inertia = vec3(),
		moment = 0,
		knock = 0,
		velocity = vec3(),
		position = vec3(),
		keep = function() end,
	}
	balance.keep = Vehicle.remember(owner, "balance", function(kept: Vector3)
		balance.load, balance.moment, balance.knock, balance.velocity = kept.x, kept.y, kept.z, vec3()
	end)
	return balance
end

-- Takes in a new survey of the wheels. If only the springs have moved since the last, `layout` is given that one's
-- figures, or the ride would depend on when it was surveyed, and a rewind could not retrace it.
function Balance.fit(balance: Balance, seat: Part, layout: Wheels.Layout)
	local last = balance.layout
	if
		last
		and math.abs(last.mass / layout.mass - 1) < 1e-4
		and last.centre:distance(layout.centre) < 0.05 * last.height
	then
		layout.centre, layout.height, layout.pitchesAt = last.centre, last.height, last.pitchesAt
	else
		balance.inertia = Vehicle.inertia(seat, layout.centre)
	end
	balance.layout = layout
	-- They are in the seat's axes, but on the frame, so that it still stands if the seat is lost.
	local mount = layout.wheels[1].axle.attachment0 :: Attachment
	local part = if layout.wheels[1].isTowed then seat else mount:firstAncestorOfClass("Part") :: Part
	local axes = part.worldCframe:toObjectSpace(seat.worldCframe)
	Vehicle.mount(balance.twist, part, axes)
	Vehicle.mount(balance.push, part, axes)
end

-- From the vertical. It goes on past a right angle, for a vehicle that is upside down.
function Balance.leanOf(frame: CFrame): number
	return math.atan2(-frame.rightVector.y, frame.upVector.y)
end

-- Radians by which its nose will soon be above the way that it is going. `motion` and `spin` are in the axes of `frame`.
function Balance.comingRise(
	layout: Wheels.Layout,
	frame: CFrame,
	motion: Vector3,
	spin: Vector3,
	gravity: number
): number
	local tread = vec3(layout.centre.x, layout.centre.y - layout.height, layout.rear)
	local atTheBack = frame:vectorToWorldSpace(motion + spin:cross(tread))
	local rise = frame.lookVector.y - atTheBack.y / math.max(atTheBack.magnitude, 1e-6)
	local rate = frame:vectorToWorldSpace(spin):cross(frame.lookVector).y
	-- At a crawl, the way that it is going says nothing about the slope.
	local trust = math.clamp(-motion.z / math.sqrt(layout.wheelbase * gravity) - 0.2, 0, 1)
	return rise * trust + rate * math.sqrt(layout.height / gravity)
end

-- The metres a second that it has just lost, beyond what tyres that can slow it at `braking` account for.
function Balance.feelKnock(balance: Balance, seat: Part, layout: Wheels.Layout, braking: number, dt: number): number
	local centre = seat.worldCframe * layout.centre
	local velocity, before = seat:getVelocityAtPosition(centre):flat(), balance.velocity.magnitude
	-- A script that has put it somewhere else has not crashed it.
	local isMoved = centre:flat():distance(balance.position) >= 2 * before * dt
	local lost = if isMoved then 0 else before - velocity:dot(balance.velocity) / before
	balance.knock = math.max(0.8 * balance.knock + lost - 2 * braking * dt, 0)
	balance.velocity, balance.position = velocity, centre:flat()
	return balance.knock
end

-- Lets go of it. `nudge` is a torque that tips it to the right, since on wide tyres it could stand by itself.
function Balance.drop(balance: Balance, nudge: number)
	balance.twist.torque = vec3(0, 0, -nudge)
	balance.push.force, balance.load, balance.moment = vec3(), 0, 0
	balance.keep(vec3())
end

-- The moment with which the ground is rolling it to the right.
local function feel(balance: Balance, tyres: { Tyre }, frame: CFrame, centre: Vector3, overhang: number): number
	local load, moment = 0, 0
	for _, tyre in tyres do
		local force = tyre.force
		load += force.y
		moment += (tyre.contactPosition - centre):cross(force):dot(frame.lookVector)
	end
	local part = if balance.load then FEEL else 1
	local smoothLoad = math.lerp(balance.load or 0, load, part)
	balance.load, balance.moment = smoothLoad, math.lerp(balance.moment, moment - load * overhang, part)
	balance.keep(vec3(smoothLoad, balance.moment, balance.knock))
	return balance.moment + smoothLoad * overhang
end

function Balance.hold(
	balance: Balance,
	seat: Part,
	layout: Wheels.Layout,
	tyres: { Tyre },
	goal: Goal,
	isGrounded: boolean
)
	local frame, spin = seat.worldCframe, seat.angularVelocity
	local lean, inertia, height = Balance.leanOf(frame), balance.inertia, layout.height
	local tipping = feel(balance, tyres, frame, frame * layout.centre, -height * frame.rightVector.y)
	-- Any force would keep a parked vehicle awake, so one that is standing by itself is left to.
	local unrest = seat.velocity.magnitude / height + spin.magnitude + math.abs(lean) + math.abs(goal.lean)
	if isGrounded and unrest < STILL then
		balance.twist.torque, balance.push.force = vec3(), vec3()
		return
	end
	local level, right = frame.lookVector:flat(), frame.lookVector:cross(vec3(0, 1, 0))
	local leanRate = spin:dot(level) / math.max(level:dot(level), 0.1)
	-- A little quicker than it would fall.
	local rate = math.clamp(2.2 * math.sqrt(math.abs(game.gravity) / height), 5, 14)
	local roll = rate * rate * (goal.lean - lean) + 2 * rate * (goal.leanRate - leanRate)

	local turning = -(spin - frame.lookVector * leanRate).y
	local swing = vec3(0, YAW_RATE * (turning - goal.turnRate), 0)
	local climb = if isGrounded then 0 else PITCH_RATE * (goal.pitch - frame.lookVector.y)
	swing += right * PITCH_RATE * (climb - 2 * spin:dot(right))
	local torque = (frame:vectorToObjectSpace(swing) - vec3(0, 0, TWIST * roll)) * inertia + vec3(0, 0, tipping)
	-- A torque alone would roll it about its middle and scrub the tyres. With this push it pivots on them.
	local push = vec3(if isGrounded then layout.mass * height * roll else 0, 0, 0)
	balance.twist.torque, balance.push.force = torque, push
end

return Balance
