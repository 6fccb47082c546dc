--!strict
-- Three cars of real size. They share the Racer script, and differ in how they are built and in its tuning.

-- Lengths are in metres and masses in tonnes.
export type Design = {
	mass: number,
	-- Of that mass, from the ground under the middle of the car.
	centre: Vector3,
	-- How fast it bounces, and how far its wheels can rise from where they rest.
	springs: { hertz: number, travel: number },
	maxSpeed: number,
	tuning: { [string]: number },
	-- Bodywork.luau explains the rest.
	paint: Color,
	width: number,
	axles: { number },
	tyre: { radius: number, width: number },
	outline: { { number } },
	deck: { { number } }?,
	cabin: { z: { number }, roof: number, width: number? },
	wing: { z: number, height: number, span: number },
}

local Cars: { [string]: Design } = {}

-- Its engine is over the wheels that it drives, so it runs wide under power and tucks in when you lift.
Cars.Hatchback = {
	paint = color(0.95, 0.68, 0.06),
	mass = 1.1,
	centre = vec3(0, 0.52, -0.27),
	axles = { -1.22, 1.22 },
	width = 1.72,
	tyre = { radius = 0.3, width = 0.21 },
	springs = { hertz = 1.6, travel = 0.1 },
	maxSpeed = 52,
	outline = { { -1.92, 0.62 }, { -1.7, 0.77 }, { -0.85, 0.92 }, { 1.7, 0.98 }, { 1.82, 0.82 } },
	cabin = { z = { -0.85, -0.1, 1.3, 1.7 }, roof = 1.46 },
	wing = { z = 1.42, height = 1.47, span = 1.36 },
	tuning = {
		POWER = 130,
		FRONT_DRIVE = 1,
		DIFF_LOCK = 0.15,
		REAR_GRIP = 0.98,
		FRONT_BAR = 0.3,
		REAR_BAR = 1.8,
		ENGINE_BRAKING = 0.22,
		BRAKE_BIAS = 0.76,
		TRACTION_CONTROL = 0,
		MAX_SLIDE = 18,
	},
}

-- Power, a tight differential and tyres that keep their grip in a slide. The throttle sets its angle.
Cars.Drifter = {
	paint = color(0.8, 0.07, 0.09),
	mass = 1.25,
	centre = vec3(0, 0.47, -0.05),
	axles = { -1.33, 1.3 },
	width = 1.82,
	tyre = { radius = 0.32, width = 0.25 },
	springs = { hertz = 1.9, travel = 0.08 },
	maxSpeed = 58,
	outline = { { -2.25, 0.56 }, { -1.8, 0.76 }, { -0.6, 0.88 }, { 1.7, 0.92 }, { 2.2, 0.86 } },
	cabin = { z = { -0.6, 0.15, 0.9, 1.7 }, roof = 1.36 },
	wing = { z = 2.02, height = 1.18, span = 1.7 },
	tuning = {
		POWER = 260,
		DIFF_LOCK = 0.85,
		REAR_GRIP = 1,
		SLIP_ANGLE = 10,
		SLIDE_GRIP = 0.92,
		FRONT_BAR = 0.9,
		MAX_STEER = 58,
		ACKERMANN = 0.3,
		TRACTION_CONTROL = 0.5,
		MAX_SLIDE = 40,
	},
}

-- Light and stiff, with wings that press it down harder the faster it goes.
Cars.Prototype = {
	paint = color(0.06, 0.3, 0.8),
	mass = 0.9,
	centre = vec3(0, 0.34, 0.12),
	axles = { -1.48, 1.48 },
	width = 1.98,
	tyre = { radius = 0.34, width = 0.32 },
	springs = { hertz = 3.6, travel = 0.06 },
	maxSpeed = 80,
	outline = {
		{ -2.35, 0.3 },
		{ -1.86, 0.8 },
		{ -1.1, 0.82 },
		{ -0.5, 0.6 },
		{ 0.5, 0.62 },
		{ 1.08, 0.82 },
		{ 2.2, 0.78 },
	},
	deck = { { -2.35, 0.24 }, { -1.1, 0.62 }, { 1.2, 0.7 }, { 2.2, 0.6 } },
	cabin = { z = { -1.1, -0.3, 0.35, 1.7 }, roof = 1.28, width = 1 },
	wing = { z = 2.08, height = 1.2, span = 1.95 },
	tuning = {
		POWER = 430,
		GEARS = 6,
		GRIP = 1.5,
		SLIP_ANGLE = 5.5,
		DRAG = 1.1,
		DOWNFORCE = 4.6,
		FRONT_DOWNFORCE = 0.42,
		BRAKE_BIAS = 0.62,
		MAX_STEER = 28,
	},
}

return Cars
