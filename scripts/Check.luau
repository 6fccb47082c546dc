--!strict
-- The argument checks of the spring modules. An error names the line that called the module.

local Check = {}

-- The check, the module's function, and then its caller.
local CALLER = 3

local function describe(value: unknown): string
	return if type(value) == "string" then `the string "{value}"` else tostring(value)
end

function Check.positive(what: string, value: any)
	if type(value) ~= "number" or not (value > 0 and value < math.huge) then
		error(`{what} must be a finite number above 0, got {describe(value)}`, CALLER)
	end
end

function Check.notNegative(what: string, value: any)
	if type(value) ~= "number" or not (value >= 0 and value < math.huge) then
		error(`{what} must be a finite number, 0 or more, got {describe(value)}`, CALLER)
	end
end

function Check.share(what: string, value: any)
	if type(value) ~= "number" or not (value >= 0 and value <= 1) then
		error(`{what} must be a number from 0 to 1, got {describe(value)}`, CALLER)
	end
end

-- A Spring's three numbers together. Its fields may have been written since it was made.
function Check.spring(mass: any, stiffness: any, damping: any)
	if type(mass) == "number" and type(stiffness) == "number" and type(damping) == "number" then
		local decay, square = damping / (2 * mass), stiffness / mass
		if mass > 0 and square > 0 and decay >= 0 and decay * decay + square < math.huge then
			return
		end
	end
	error("a Spring needs a mass and a stiffness above 0 and a damping of 0 or more, not too far apart", CALLER)
end

-- A finite number or vector, and with `like`, one of the same kind.
function Check.quantity(what: string, value: any, like: any)
	local kind = typeof(value)
	local isQuantity = (kind == "number" or kind == "Vector3") and value * 0 == value * 0
	if not isQuantity or (like ~= nil and kind ~= typeof(like)) then
		local wanted = if like == nil then "number or Vector3" else typeof(like)
		error(`{what} must be a finite {wanted}, got {describe(value)}`, CALLER)
	end
end

return Check
