--!strict
-- Holds a vehicle to its lane and to its planned speed, and gives up speed when it runs wide or slides.

local Abilities = require("@skidpad/driving/Abilities")
local Bearings = require("@skidpad/driving/Bearings")
local Controls = require("@skidpad/driving/Controls")
local RacingLine = require("@skidpad/driving/RacingLine")
local SpeedPlan = require("@skidpad/driving/SpeedPlan")
local Traffic = require("@skidpad/driving/Traffic")

-- What the driver has decided, the last time that it looked ahead.
export type Intent = {
	-- The lane that it is in, and the one that it is moving to.
	lane: number,
	nextLane: number,
	plan: SpeedPlan.SpeedPlan,
	advice: Traffic.Advice,
	pace: number,
	-- A speed to stay under, besides the plan's and the traffic's.
	limit: number,
}

-- What the road gives where the vehicle is. `lean` is the part of the side force that banking takes or adds.
type Footing = { level: number, lean: number, pressure: number, grip: number }

local Pilot = {}

local function share(value: number): number
	return math.clamp(value, 0, 1)
end

local function findFooting(now: Bearings.Bearings, intent: Intent): Footing
	local own, course = now.own, now.course
	local tilt = course.tilts[now.index]
	local level = 1 / math.sqrt(1 + tilt * tilt)
	local _, bend = RacingLine.at(course, intent.lane, now.place)
	local gain = own.downforce + level * (course.dips[now.index] - bend * tilt)
	local pressure = math.max(own.gravity * level + gain * now.speed * now.speed, 0.2 * own.gravity)
	local grip = Abilities.cornering(own, own.surface, pressure) * pressure
	return { level = level, lean = own.gravity * tilt * level, pressure = pressure, grip = grip }
end

-- Eases from one lane to the next. Returns how fast that moves it to the right.
local function changeLane(now: Bearings.Bearings, intent: Intent, grip: number, dt: number): number
	if math.abs(intent.nextLane - intent.lane) < 0.01 then
		intent.lane = intent.nextLane
		return 0
	end
	local own, course = now.own, now.course
	local span = RacingLine.at(course, intent.nextLane, now.place) - RacingLine.at(course, intent.lane, now.place)
	local spare = math.max(grip - math.abs(now.turnRate * now.speed), 0.4 * grip)
	local fastest = math.min(0.55 * spare * own.moment, 0.4 * math.abs(now.speed) + 0.4 * own.slow)
	local rate = math.min(fastest / (math.abs(span) + 1e-6), 2 / own.moment)
	intent.lane = math.lerp(intent.lane, intent.nextLane, rate * dt)
	return span * rate
end

-- The bend that will bring it to its lane, and the radians and metres by which it is to the right of that.
local function aim(now: Bearings.Bearings, intent: Intent, grip: number, dt: number): (number, number, number)
	local own, course, advice, speed = now.own, now.course, intent.advice, math.max(now.speed, 0)
	local drift = changeLane(now, intent, grip, dt)
	-- Tyres take a while to build up their force, and longer the faster and more slippery it is.
	local lag = if own.tyre then speed * own.peakSlip / (3 * grip) else 0
	local soon = now.place + speed * (0.15 * own.moment + 0.6 * lag) / course.spacing
	local wanted, _, direction = RacingLine.at(course, intent.lane, now.place)
	local _, bend = RacingLine.at(course, intent.lane, soon)

	local held = Traffic.hold(advice, wanted)
	if held ~= wanted then
		-- Its lane leads into a vehicle alongside, so it goes by the edge of the road instead.
		local side, part = if held > wanted then 2 else -2, share(math.abs(held - wanted) / (0.3 * now.vehicle.size.x))
		local edge, edgeBend, edgeDirection = RacingLine.at(course, side, now.place)
		if Bearings.angleBetween(direction, edgeDirection) * side > 0 then
			direction = direction:lerp(edgeDirection, part)
		end
		bend = if (edgeBend - bend) * side > 0 then math.lerp(bend, edgeBend, part / 2) else bend
		wanted, drift = if (held - edge) * side > 0 then edge else held, 0
	end

	local miss = now.offset - wanted
	local heading =
		Bearings.angleBetween(direction, if speed > 0 then now.velocity + now.look * (0.2 * own.slow) else now.look)
	local reach = 0.6 * own.layout.wheelbase + speed * (0.7 * own.moment + lag)
	-- It comes back no more steeply than it can straighten up from.
	local steepest = math.min(math.sqrt(0.6 * grip * math.abs(miss)) / (speed + 1e-3), 1)
	local approach = math.clamp(-miss / (2 * reach), -steepest, steepest) + drift / (speed + own.slow)
	return bend + 1.8 * (approach - heading) / reach, heading, miss
end

-- A vehicle that runs out of steering before it runs out of grip is trusted with less from then on.
local function learn(now: Bearings.Bearings, footing: Footing, isPloughing: boolean, dt: number)
	local own = now.own
	local used = math.abs(now.turnRate * now.speed + footing.lean) / footing.grip
	if isPloughing and used < 1 and used > 0.3 and math.abs(now.offset) < now.halfWidth then
		own.trust = math.max(own.trust * (1 - 0.7 * (1 - used) * dt / own.moment), 0.5)
	elseif not isPloughing and used > 0.7 then
		own.trust = math.min(own.trust + 0.004 * dt / own.moment, 1)
	end
end

-- The speed to stay under while it is running wide, pointing the wrong way or off the road.
local function findLimit(
	now: Bearings.Bearings,
	intent: Intent,
	bend: number,
	heading: number,
	most: number,
	isPloughing: boolean
): number
	local own = now.own
	local crawl = own.slow * math.sqrt(math.min(own.surface, 1))
	local holding = if isPloughing then math.min(math.abs(now.turnRate * now.speed), most) else 1.1 * most
	local limit = math.max(math.sqrt(holding / (math.abs(bend) + 1e-9)), 0.6 * crawl)
	if math.abs(heading) > 0.8 then
		return math.min(limit, crawl * (if math.abs(heading) > 1.3 then 0.6 else 1.5))
	elseif math.abs(now.offset) > now.halfWidth then
		return math.min(limit, math.max(2.5 * crawl, now.speed - 0.4 * most * own.moment))
	end
	-- With plenty of road left on the outside, it is enough to lift.
	local room = now.halfWidth + now.offset * math.sign(bend) - 0.5 * now.vehicle.size.x
	local drift = math.max(-heading * math.sign(bend), 0) * now.speed
	local urgency = if intent.advice.isCrowded
		then 1
		else share(1.3 - (room - 2 * drift * own.moment) / now.vehicle.size.x)
	return math.max(limit, now.speed - (0.08 + 0.5 * urgency) * most * own.moment)
end

-- The most that it may brake and drive. Turning comes first, and a sliding tail leaves nothing over.
local function spareGrip(now: Bearings.Bearings, footing: Footing, pace: number): (number, number)
	local own, engine = now.own, now.own.engine
	local used = share(math.abs(now.turnRate * now.speed + footing.lean) / footing.grip)
	local sliding = share(2 * math.abs(now.slide) / own.peakSlip - 1.2) * share(now.speed / own.slow - 0.5)
	local traction = own.grip * own.forwardGrip * own.surface * footing.pressure
	local driven = if engine then 1 - 0.8 * math.abs(engine.frontShare - 0.5) else 0.9
	local forwards = driven * traction * math.sqrt(1 - 0.85 * used * used) * (1 - sliding)
	local climb = math.max(own.gravity * now.look.y, 0)
	if pace < 1 then
		forwards = math.min(forwards, climb + own.drag * now.speed ^ 2 / 2 + pace * (own.push or traction))
	end
	if now.speed < 0.5 * own.slow then
		forwards = math.max(forwards, climb + 0.3 * traction)
	end
	return traction * math.sqrt(1 - 0.7 * used * used) * (1 - 0.8 * sliding), forwards
end

function Pilot.drive(controls: Controls.Controls, now: Bearings.Bearings, intent: Intent, dt: number)
	local own, speed, spacing = now.own, now.speed, now.course.spacing
	local footing = findFooting(now, intent)
	local bend, heading, miss = aim(now, intent, footing.grip, dt)
	bend *= footing.level
	local most = math.max(footing.grip - math.sign(bend) * footing.lean, 0.2 * footing.grip) * math.max(intent.pace, 1)
	local tightest = math.min(1.15 * most / (speed * speed + 1e-6), 2 / own.layout.wheelbase)
	local isPloughing = Controls.steer(controls, now, math.clamp(bend, -tightest, tightest), dt)
	isPloughing = isPloughing and heading * bend < 0 and -miss * math.sign(bend) > 0.1 * now.vehicle.size.x
	if not intent.advice.isCrowded and intent.lane == intent.nextLane and controls.throttle > -0.25 then
		learn(now, footing, isPloughing, dt)
	end

	local planned, gain = SpeedPlan.at(intent.plan, now.place + speed * 0.1 * own.moment / spacing)
	local limit = math.min(intent.limit, intent.advice.speed, findLimit(now, intent, bend, heading, most, isPloughing))
	if math.min(planned, limit) < 0.05 * own.slow and speed < 0.3 * own.slow then
		Controls.halt(controls, own, speed)
		return
	end
	local slowing = math.min(gain, 0) / (2 * spacing) * share(speed / (planned + 1e-3))
	local push = math.min((planned - speed) / (0.5 * own.moment) + slowing, (limit - speed) / (0.5 * own.moment))
	local resistance = own.drag * speed * speed + own.gravity * (now.look.y + 0.02)
	local backwards, forwards = spareGrip(now, footing, intent.pace)
	Controls.push(controls, own, speed, math.clamp(push + resistance, -backwards, forwards))
end

return Pilot
