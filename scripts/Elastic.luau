--!strict
-- The simplest springy follower: one step for each frame, and no notion of time.

local Check = require("@skidpad/Check")

-- Each `any` is a number or a Vector3.
export type Elastic = {
	target: any,
	position: any,
	velocity: any,
	-- The share of the way to the target that a step adds to the velocity.
	k: number,
	-- The share of the velocity that a step keeps.
	damp: number,
	-- Damps the old velocity alone, and not the pull that is added to it.
	dampFirst: boolean,
	isHeld: boolean,
	step: (self: Elastic) -> any,
	hold: (self: Elastic, position: any) -> (),
	release: (self: Elastic) -> (),
}

local Elastic = {}
Elastic.__index = Elastic

function Elastic.new(position: any, k: number, damp: number): Elastic
	Check.quantity("Elastic.new: position", position, nil)
	Check.positive("Elastic.new: k", k)
	Check.share("Elastic.new: damp", damp)
	local self = {
		target = position,
		position = position,
		velocity = position * 0,
		k = k,
		damp = damp,
		dampFirst = false,
		isHeld = false,
	}
	return setmetatable(self, Elastic) :: any
end

-- Returns the new position.
function Elastic.step(self: Elastic): any
	Check.quantity("Elastic.position", self.position, nil)
	Check.quantity("Elastic.velocity", self.velocity, self.position)
	Check.quantity("Elastic.target", self.target, self.position)
	Check.positive("Elastic.k", self.k)
	Check.share("Elastic.damp", self.damp)
	if not self.isHeld then
		local pull = (self.target - self.position) * self.k
		self.velocity = if self.dampFirst then self.velocity * self.damp + pull else (self.velocity + pull) * self.damp
		self.position += self.velocity
	end
	return self.position
end

-- Pins it there, at rest, until `release`.
function Elastic.hold(self: Elastic, position: any)
	Check.quantity("Elastic:hold: position", position, self.position)
	self.position, self.velocity, self.isHeld = position, position * 0, true
end

function Elastic.release(self: Elastic)
	self.isHeld = false
end

return Elastic
