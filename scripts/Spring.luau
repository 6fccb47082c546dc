--!strict
-- A mass on a spring with a damper, solved exactly, so it gives the same motion at any step.

local Check = require("@skidpad/Check")

-- Each `any` is a number or a Vector3.
export type Follower = {
	position: any,
	velocity: any,
	target: any,
	impulse: (self: Follower, change: any) -> (),
	-- Advances it, and returns its position.
	step: (self: Follower, dt: number) -> any,
}

export type Spring = {
	mass: number,
	stiffness: number,
	damping: number,
	naturalFrequency: (self: Spring) -> number,
	dampingRatio: (self: Spring) -> number,
	position: (self: Spring, from: any, to: any, v0: any, t: number) -> any,
	velocity: (self: Spring, from: any, to: any, v0: any, t: number) -> any,
	isSettled: (self: Spring, from: any, to: any, v0: any, t: number, tolerance: number) -> boolean,
	follow: (self: Spring, start: any) -> Follower,
}

-- Later than this is for ever, and angles stay finite.
local LONGEST = 1e100

local Spring = {}
Spring.__index = Spring

-- The rate of decay, and the natural frequency squared.
local function ratesOf(spring: Spring): (number, number)
	return spring.damping / (2 * spring.mass), spring.stiffness / spring.mass
end

-- The offset from the goal and the velocity, `t` seconds on.
local function advance(spring: Spring, offset: any, speed: any, t: number): (any, any)
	local decay, square = ratesOf(spring)
	local excess = decay * decay - square
	local rate, time = math.sqrt(math.abs(excess)), math.clamp(t, 0, LONGEST)
	-- The decaying cosine and sine over rate, or their hyperbolic twins in a form that cannot overflow.
	local even: number, odd: number
	if excess < 0 then
		local fade = math.exp(-decay * time)
		even, odd = fade * math.cos(rate * time), fade * math.sin(rate * time) / rate
	else
		local fade, spread = math.exp(-square / (decay + rate) * time), 2 * rate * time
		local share = if spread < 1e-5 then 1 - spread / 2 else (1 - math.exp(-spread)) / spread
		even, odd = fade * (1 + math.exp(-spread)) / 2, fade * time * share
	end
	return offset * (even + decay * odd) + speed * odd, speed * (even - decay * odd) - offset * (square * odd)
end

-- The furthest that it will ever be from the goal, on one axis. No later swing beats the next one.
local function reach(spring: Spring, offset: number, speed: number): number
	local decay, square = ratesOf(spring)
	local pull, excess = decay * speed + square * offset, decay * decay - square
	local rate = math.sqrt(math.abs(excess))
	local turn = speed / pull
	if excess < 0 then
		turn = math.atan2(speed * rate, pull) % math.pi / rate
	elseif excess > 0 then
		turn = math.log((1 + turn * rate) / (1 - turn * rate)) / (2 * rate)
	end
	local peak: number = if turn > 0 then advance(spring, offset, speed, turn) else 0
	return math.max(math.abs(offset), math.abs(peak))
end

-- Infinity is allowed, and stands for the end of the motion.
local function finite(t: any): any
	return if t == math.huge then LONGEST else t
end

-- A plain 0 may stand for a vector at rest.
local function speedLike(from: any, v0: any): any
	return if v0 == 0 then from * 0 else v0
end

function Spring.new(mass: number, stiffness: number, damping: number): Spring
	Check.positive("Spring.new: mass", mass)
	Check.positive("Spring.new: stiffness", stiffness)
	Check.notNegative("Spring.new: damping", damping)
	Check.spring(mass, stiffness, damping)
	return setmetatable({ mass = mass, stiffness = stiffness, damping = damping }, Spring) :: any
end

-- `omega0` is in radians a second. It swings when `zeta` is below 1, and creeps when it is above.
function Spring.fromFrequency(omega0: number, zeta: number): Spring
	Check.positive("Spring.fromFrequency: omega0", omega0)
	Check.notNegative("Spring.fromFrequency: zeta", zeta)
	Check.spring(1, omega0 * omega0, 2 * zeta * omega0)
	return Spring.new(1, omega0 * omega0, 2 * zeta * omega0)
end

-- Quick, with a slight overshoot.
function Spring.default(): Spring
	return Spring.fromFrequency(14, 0.8)
end

function Spring.naturalFrequency(self: Spring): number
	Check.spring(self.mass, self.stiffness, self.damping)
	return math.sqrt(self.stiffness / self.mass)
end

function Spring.dampingRatio(self: Spring): number
	Check.spring(self.mass, self.stiffness, self.damping)
	return self.damping / (2 * math.sqrt(self.stiffness * self.mass))
end

function Spring.position(self: Spring, from: any, to: any, v0: any, t: number): any
	Check.spring(self.mass, self.stiffness, self.damping)
	Check.quantity("Spring:position: from", from, nil)
	Check.quantity("Spring:position: to", to, from)
	Check.quantity("Spring:position: v0", speedLike(from, v0), from)
	Check.notNegative("Spring:position: t", finite(t))
	return to + advance(self, from - to, speedLike(from, v0), t)
end

function Spring.velocity(self: Spring, from: any, to: any, v0: any, t: number): any
	Check.spring(self.mass, self.stiffness, self.damping)
	Check.quantity("Spring:velocity: from", from, nil)
	Check.quantity("Spring:velocity: to", to, from)
	Check.quantity("Spring:velocity: v0", speedLike(from, v0), from)
	Check.notNegative("Spring:velocity: t", finite(t))
	local _, speed = advance(self, from - to, speedLike(from, v0), t)
	return speed
end

-- Whether it stays within `tolerance` of `to` from `t` on. For a vector the answer may come a little late.
function Spring.isSettled(self: Spring, from: any, to: any, v0: any, t: number, tolerance: number): boolean
	Check.spring(self.mass, self.stiffness, self.damping)
	Check.quantity("Spring:isSettled: from", from, nil)
	Check.quantity("Spring:isSettled: to", to, from)
	Check.quantity("Spring:isSettled: v0", speedLike(from, v0), from)
	Check.notNegative("Spring:isSettled: t", finite(t))
	Check.notNegative("Spring:isSettled: tolerance", tolerance)
	local offset, speed = advance(self, from - to, speedLike(from, v0), t)
	if type(from) == "number" then
		return reach(self, offset, speed) <= tolerance
	end
	local x, y, z = reach(self, offset.x, speed.x), reach(self, offset.y, speed.y), reach(self, offset.z, speed.z)
	return math.sqrt(x * x + y * y + z * z) <= tolerance
end

-- Something at rest at `start` that chases its `target` on this spring.
function Spring.follow(spring: Spring, start: any): Follower
	Check.quantity("Spring:follow: start", start, nil)
	return {
		position = start,
		velocity = start * 0,
		target = start,
		impulse = function(self: Follower, change: any)
			Check.quantity("impulse: the change of velocity", change, self.position)
			self.velocity += change
		end,
		step = function(self: Follower, dt: number): any
			Check.notNegative("step: dt", dt)
			Check.spring(spring.mass, spring.stiffness, spring.damping)
			Check.quantity("step: position", self.position, nil)
			Check.quantity("step: velocity", self.velocity, self.position)
			Check.quantity("step: target", self.target, self.position)
			local offset, speed = advance(spring, self.position - self.target, self.velocity, dt)
			self.position, self.velocity = self.target + offset, speed
			return self.position
		end,
	}
end

return Spring
