--!strict
-- A spring whose numbers count in frames of 1/60 s, as many Roblox spring modules' do.

local Check = require("@skidpad/Check")

-- Each `any` is a number or a Vector3.
export type StepSpring = {
	Target: any,
	Position: any,
	-- The distance moved in a frame.
	Velocity: any,
	-- The share of the offset, and of the velocity, that a frame takes from the velocity.
	Tension: number,
	Dampening: number,
	Update: (self: StepSpring, dt: number?) -> any,
	Impulse: (self: StepSpring, amount: any) -> (),
	-- The part of a frame that has not been taken yet.
	owed: number,
}

-- One update takes no more whole frames than this.
local MOST_FRAMES = 100_000
-- Longer than this many seconds is for ever, and frames still count exactly.
local LONGEST = 1e12

local StepSpring = {}
StepSpring.__index = StepSpring

-- A frame is a linear map M, so `frames` of them are a·M + b. Gives nothing where a frame flips the motion's
-- sign, since that has no in-between.
local function powerOfFrame(tension: number, dampening: number, frames: number): (number?, number)
	local middle, product = 1 - (tension + dampening) / 2, 1 - dampening
	local excess = middle * middle - product
	if math.abs(excess) < 1e-12 and middle > 0 then
		return frames * middle ^ (frames - 1), (1 - frames) * middle ^ frames
	elseif excess < 0 and middle > -0.999 * math.sqrt(product) then
		local size, angle = math.sqrt(product), math.atan2(math.sqrt(-excess), middle)
		local scale = size ^ frames / math.sin(angle)
		return scale * math.sin(frames * angle) / size, scale * math.sin((1 - frames) * angle)
	elseif excess > 0 and product > 0 and middle > 0 then
		local slow, fast = middle + math.sqrt(excess), middle - math.sqrt(excess)
		local a = (slow ^ frames - fast ^ frames) / (slow - fast)
		return a, slow ^ frames - a * slow
	end
	return nil, 0
end

local function takeFrame(self: StepSpring)
	self.Velocity += (self.Target - self.Position) * self.Tension - self.Velocity * self.Dampening
	self.Position += self.Velocity
end

function StepSpring.new(target: any): StepSpring
	Check.quantity("StepSpring.new: target", target, nil)
	local self =
		{ Target = target, Position = target, Velocity = target * 0, Tension = 0.025, Dampening = 0.3, owed = 0 }
	return setmetatable(self, StepSpring) :: any
end

-- Advances by `dt` seconds, or one frame, and returns the position.
function StepSpring.Update(self: StepSpring, dt: number?): any
	Check.notNegative("StepSpring:Update: dt", if dt == nil then 0 else dt)
	Check.notNegative("StepSpring.Tension", self.Tension)
	Check.notNegative("StepSpring.Dampening", self.Dampening)
	Check.quantity("StepSpring.Position", self.Position, nil)
	Check.quantity("StepSpring.Velocity", self.Velocity, self.Position)
	Check.quantity("StepSpring.Target", self.Target, self.Position)
	local frames = if dt then math.min(dt, LONGEST) * 60 else 1
	local a, b = powerOfFrame(self.Tension, self.Dampening, frames)
	if math.abs(frames - 1) < 1e-9 then
		takeFrame(self)
	elseif a then
		local offset, velocity = self.Position - self.Target, self.Velocity
		takeFrame(self)
		self.Position = self.Target + (self.Position - self.Target) * a + offset * b
		self.Velocity = self.Velocity * a + velocity * b
	else
		local whole = math.floor(self.owed + frames + 1e-9)
		self.owed += frames - whole
		for _ = 1, math.min(whole, MOST_FRAMES) do
			takeFrame(self)
		end
	end
	return self.Position
end

function StepSpring.Impulse(self: StepSpring, amount: any)
	Check.quantity("StepSpring:Impulse: amount", amount, self.Position)
	self.Velocity += amount
end

return StepSpring
