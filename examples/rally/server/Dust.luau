--!strict
-- Hangs a plume behind the car that this Script is in. Tyres throw dust by themselves when they slip, but a rival
-- should be seen from afar, however tidily it drives.

local car = script.parent :: Model
local chassis = assert(car.primaryPart)
local plume: ParticleEmitter = chassis:add("Attachment", { cframe = cframe(0, -0.3, 1.9) }):add("ParticleEmitter", {
	enabled = false,
	rate = 32,
	spreadAngle = 80,
	velocityInheritance = 0.85,
	drag = 0.9,
	sizeStart = 1.2,
	sizeEnd = 5,
	colorStart = color(0.88, 0.78, 0.63),
	colorEnd = color(0.86, 0.79, 0.68),
	transparencyStart = 0.7,
})

task.every(0.1, function()
	local tyre: Tyre? = car:descendants("Tyre")[1]
	plume.enabled = tyre ~= nil and tyre.material == "gravel" and chassis.velocity.magnitude > 10
end)
