--!strict
-- Works a seat's steering, pedals and gears to get a turn and a change of speed, whatever script is behind the seat.

local Abilities = require("@skidpad/driving/Abilities")
local Bearings = require("@skidpad/driving/Bearings")

export type Controls = {
	seat: VehicleSeat,
	-- As they were last written.
	steer: number,
	throttle: number,
	-- The radians that the wheels turn for a unit of `steer`, as two running sums, and the history that feeds them.
	response: number,
	stirring: number,
	lastAngle: number,
	lastTurn: number,
	steerChange: number,
	lastSteerChange: number,
	-- Steering that has been found necessary beyond what the wheelbase calls for.
	trim: number,
	-- The push that has been asked of motors and not yet given, in taps.
	owed: number,
	-- The share of the pedal that it gives, after easing off for a wheel that locked or spun.
	ease: number,
	shiftAt: number,
}

local Controls = {}

function Controls.new(seat: VehicleSeat): Controls
	return {
		seat = seat,
		steer = 0,
		throttle = 0,
		response = 0.6e-6,
		stirring = 1e-6,
		lastAngle = 0,
		lastTurn = 0,
		steerChange = 0,
		lastSteerChange = 0,
		trim = 0,
		owed = 0,
		ease = 1,
		shiftAt = 0,
	}
end

-- The radians that the wheels have been told to steer, as if by one wheel in the middle of the front axle.
local function wheelAngle(own: Abilities.Abilities): number
	local layout, sum = own.layout, 0
	for _, wheel in layout.steered do
		sum -= math.rad(wheel.axle.steerAngle) * wheel.up * math.sign(layout.pivot - wheel.position.z)
	end
	return sum / #layout.steered
end

local function write(controls: Controls, steer: number)
	steer = math.clamp(steer, -1, 1)
	controls.lastSteerChange, controls.steerChange = controls.steerChange, steer - controls.steer
	controls.steer, controls.seat.steer = steer, steer
end

-- Controllers give less lock at speed, and some add their own, so the effect of `steer` is learned as it goes. It
-- compares changes of changes, in which the controller's own smooth additions hardly show.
local function turnWheels(controls: Controls, own: Abilities.Abilities, wanted: number)
	local angle = wheelAngle(own)
	local turn, jolt = angle - controls.lastAngle, controls.steerChange - controls.lastSteerChange
	controls.response = math.lerp(controls.response, (turn - controls.lastTurn) * jolt + 0.6e-7, 0.1)
	controls.stirring = math.lerp(controls.stirring, jolt * jolt + 1e-7, 0.1)
	controls.lastAngle, controls.lastTurn = angle, turn
	local gain = math.clamp(controls.response / controls.stirring, 0.1, 1.4)
	write(controls, controls.steer + math.clamp(0.6 * (wanted - angle) / gain, -0.25, 0.25))
end

-- Steers for a path that bends by 1 / radius. Returns whether it turns less than that, with no steering left.
function Controls.steer(controls: Controls, now: Bearings.Bearings, bend: number, dt: number): boolean
	local own = now.own
	local layout, speed, peak = own.layout, now.speed, own.peakSlip
	local lack = bend * speed - now.turnRate
	if #layout.steered == 0 then
		-- It turns some other way, such as by driving one side faster.
		controls.trim = math.clamp(controls.trim + (4 * lack - 0.2 * controls.trim / own.moment) * dt, -1, 1)
		write(controls, controls.trim + 2 * lack * own.moment)
		return false
	end
	if layout.isInLine then
		-- Its steering asks for a share of the most lean that it can use at this speed.
		local squared = math.max(speed * speed, 1e-3) / own.gravity
		local most = math.atan(math.min(0.5 * squared / layout.wheelbase, 0.85 * own.grip * own.surface))
		write(controls, math.atan(bend * squared) / most)
		return false
	end
	local angle = math.atan(layout.wheelbase * bend)
	local pace, isSpent = math.clamp(2 * speed / own.slow - 0.7, 0, 1), false
	if pace > 0 then
		local shortfall = lack * math.min(layout.wheelbase / speed + 0.2 * own.moment, 0.5 * own.moment)
		local excess = now.slide - math.clamp(now.slide, -0.7 * peak, 0.7 * peak)
		angle += pace * (shortfall + controls.trim + (if own.steersInFront then 1.2 * excess else 0))
		-- Past their peak, the front tyres would only grip less.
		local held = if own.steersInFront
			then math.clamp(angle, now.frontSlide - peak, now.frontSlide + peak)
			else angle
		isSpent = (angle - held) * lack > 0 or (math.abs(controls.steer) == 1 and controls.steer * lack > 0)
		local growth = if (isSpent or excess ~= 0) and shortfall * controls.trim > 0 then 0 else 1.5 * shortfall
		controls.trim = math.clamp(controls.trim + (growth - 0.3 * controls.trim) * dt / own.moment, -peak, peak)
		angle = math.lerp(angle, held, pace)
	else
		controls.trim = 0
	end
	turnWheels(controls, own, angle)
	return isSpent and pace == 1 and lack * bend > 0
end

function Controls.press(controls: Controls, throttle: number)
	throttle = math.clamp(throttle, -1, 1)
	controls.throttle, controls.seat.throttle = throttle, throttle
end

local function easeOff(controls: Controls, own: Abilities.Abilities, speed: number, push: number): number
	local worst = 0
	if speed > 0.3 * own.slow and (if push < 0 then own.canLock else own.canSpin) then
		for _, tyre in own.tyres do
			worst = math.max(worst, math.abs(tyre.slipRatio) / tyre.peakSlipRatio)
		end
	end
	local isSlipping = worst * own.firmPeakSlip / own.peakSlip > 1.2
	controls.ease = math.clamp(controls.ease + (if isSlipping then -0.06 else 0.02), 0.3, 1)
	return controls.ease * push
end

-- Asks the tyres for a push forwards, or with a negative one for braking.
function Controls.push(controls: Controls, own: Abilities.Abilities, speed: number, push: number)
	local strength = own.push or 0.5 * own.gravity
	if not own.hasMotors then
		push = easeOff(controls, own, speed, push)
		Controls.press(controls, push / (if push > 0 then strength else own.brakes or own.gravity))
		return
	end
	-- Motors that hold every wheel to one speed would scrub them round a corner. So it gives them short taps, as
	-- someone at the keys would, and in between the wheels roll freely.
	local top, traction = math.clamp(controls.seat.maxSpeed, 0.001, 400), own.grip * own.surface * own.gravity
	local isBraking = push < -math.min(strength, traction) and speed > 0.3 * own.slow
	local tap = math.min(if isBraking then own.brakes or strength else strength, traction)
	controls.owed = math.clamp(controls.owed + push / tap, -1, 1)
	local way = if math.abs(controls.owed) >= 0.5 then math.sign(controls.owed) else 0
	controls.owed -= way
	local goal = math.max(speed + way * (0.1 * math.abs(speed) + 0.15 * own.slow), 1e-3)
	Controls.press(controls, if way == 0 then 0 elseif isBraking and way < 0 then -1 else goal / top)
end

-- Backs it up at about `crawl` metres a second.
function Controls.reverse(controls: Controls, own: Abilities.Abilities, speed: number, crawl: number)
	local share = if own.hasMotors then crawl / math.max(controls.seat.maxSpeed, 0.001) else 2 * (1 + speed / crawl)
	Controls.press(controls, -math.clamp(share, 0.02, 1))
end

-- Stops it, and keeps it there. The brake is let go at the last moment, because held at a standstill it reverses.
function Controls.halt(controls: Controls, own: Abilities.Abilities, speed: number)
	if math.abs(speed) > (if own.hasMotors then 0.3 else 0.05) * own.slow then
		Controls.press(controls, -math.sign(speed))
	else
		Controls.press(controls, if own.hasMotors then 1e-6 else 0)
	end
end

-- Changes gear, if the gearbox does not do that by itself.
function Controls.shift(controls: Controls, own: Abilities.Abilities)
	local engine, way = own.engine, 0
	if not engine or engine.automatic then
		return
	end
	local gear, gears, revs = engine.gear, engine.gears, engine.rpm / engine.maxRpm
	if clock() >= controls.shiftAt then
		if (gear < 1 and controls.throttle > 0) or (gear >= 1 and gear < #gears and revs > 0.95) then
			way = 1
		elseif gear > 1 and revs * gears[gear - 1] / gears[gear] < 0.8 then
			way = -1
		end
	end
	controls.seat.shift = way
	controls.shiftAt = if way ~= 0 then clock() + engine.shiftTime + 0.4 else controls.shiftAt
end

return Controls
