--!strict
-- Gets a vehicle going again when it is stuck, overturned, or has no room to turn round in one go.

local Bearings = require("@skidpad/driving/Bearings")
local Controls = require("@skidpad/driving/Controls")
local Fleet = require("@skidpad/driving/Fleet")
local Pilot = require("@skidpad/driving/Pilot")
local RacingLine = require("@skidpad/driving/RacingLine")

-- Every so many tries in one spot, it asks the controller to put the vehicle back on its wheels.
local LIFT_EVERY = 3

export type Recovery = {
	-- Seconds for which it has got nowhere, and for which it will still back up.
	stuckFor: number,
	backingFor: number,
	-- How often it has been stuck near `spot`, and what it takes to have been in the way.
	tries: number,
	spot: Vector3,
	snag: Fleet.Vehicle?,
	isLifting: boolean,
}

local Recovery = {}

function Recovery.new(): Recovery
	return { stuckFor = 0, backingFor = 0, tries = 0, spot = vec3(), isLifting = false }
end

-- Returns whether to ask for a lift.
local function tryAgain(recovery: Recovery, now: Bearings.Bearings, isOverturned: boolean, isQueuing: boolean): boolean
	local size = now.vehicle.size
	recovery.tries, recovery.stuckFor, recovery.spot = recovery.tries + 1, 0, now.position
	if isOverturned then
		return true
	elseif recovery.backingFor > 0 then
		-- It is stuck going backwards, so it tries forwards.
		recovery.backingFor = 0
	else
		recovery.backingFor = (4 + 2 * math.min(recovery.tries, 3)) * now.own.moment
		-- What it is waiting behind may be its own guess, so that is dropped.
		recovery.snag = nil
		if not isQueuing then
			-- Whatever stopped it is taken to be wider each time, until it has found the way round.
			local width, ahead = size.x * math.min(recovery.tries, 4), now.position + now.look * (size.z + size.x) / 2
			recovery.snag = Fleet.obstacle(cframe(ahead, ahead + now.look), vec3(width, size.y, size.x))
		end
	end
	return recovery.tries % LIFT_EVERY == 0 and not isQueuing
end

-- Whether the nose, or with a `way` of -1 the tail, is about to leave a road that the middle is still on.
local function isAtTheEdge(now: Bearings.Bearings, heading: number, way: number): boolean
	local swing = way * math.sin(heading) * 0.6 * now.vehicle.size.z
	return math.abs(now.offset) < now.halfWidth
		and math.abs(now.offset + swing) > now.halfWidth
		and swing * (now.offset + swing) > 0
		and now.speed * way > 0.1 * now.own.slow
end

local function backUp(
	controls: Controls.Controls,
	now: Bearings.Bearings,
	intent: Pilot.Intent,
	heading: number,
	dt: number
)
	local own = now.own
	local miss = now.offset - RacingLine.at(now.course, intent.nextLane, now.place)
	-- Going backwards, the nose swings away from the way that the wheels point.
	local turn = heading + math.clamp(miss / (3 * now.vehicle.size.z), -0.25, 0.25)
	Controls.steer(controls, now, math.clamp(2 * turn, -1, 1) / own.layout.wheelbase, dt)
	Controls.reverse(controls, own, now.speed, 0.45 * own.slow * math.sqrt(math.min(own.surface, 1)))
end

-- Returns whether it has taken the controls for this tick.
function Recovery.step(
	recovery: Recovery,
	controls: Controls.Controls,
	now: Bearings.Bearings,
	intent: Pilot.Intent,
	dt: number
): boolean
	local own = now.own
	if recovery.tries > 0 and now.position:distance(recovery.spot) > 8 * now.vehicle.size.z then
		recovery.tries, recovery.snag = 0, nil
	end
	local isOverturned = now.up.y < 0.35
	local isQueuing = intent.advice.speed < 0.1 * own.slow and not isOverturned
	local stillness = if isOverturned then 0.6 else 0.1 * math.min(own.surface, 1) * math.min(intent.pace, 1)
	local isStill = now.velocity.magnitude < math.min(stillness * own.slow, 0.5 * intent.limit)
	-- It is more patient in a queue.
	recovery.stuckFor = if isStill then recovery.stuckFor + dt * (if isQueuing then 0.4 else 1) else 0

	local heading = Bearings.angleBetween(now.course.forwards[now.index], now.look)
	local isLifting = false
	if recovery.stuckFor > 3 * own.moment then
		isLifting = tryAgain(recovery, now, isOverturned, isQueuing)
	elseif recovery.backingFor > 0 then
		local isDone = isAtTheEdge(now, heading, -1) or (recovery.tries == 0 and math.abs(heading) < 0.6)
		recovery.backingFor = if isDone then 0 else recovery.backingFor - dt
	elseif math.abs(heading) > 0.9 and now.speed < own.slow and isAtTheEdge(now, heading, 1) then
		recovery.backingFor = 10 * own.moment
	end
	if isLifting ~= recovery.isLifting then
		controls.seat.recover, recovery.isLifting = isLifting, isLifting
	end

	if isOverturned then
		Controls.press(controls, 0)
	elseif recovery.backingFor > 0 then
		backUp(controls, now, intent, heading, dt)
	end
	return isOverturned or recovery.backingFor > 0
end

return Recovery
