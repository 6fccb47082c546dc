--!strict
-- The cars to choose from. `tuning` overrides the Racer script's handling numbers.

export type Car = {
	name: string,
	about: string,
	style: "hatch" | "saloon",
	paint: Color,
	trim: Color,
	topSpeed: number,
	tuning: { [string]: number },
}

local Cars: { Car } = {
	{
		name = "Lynx",
		about = "Four-wheel drive. It grips and goes.",
		style = "hatch",
		paint = color(0.05, 0.25, 0.8),
		trim = color(1, 0.8, 0.1),
		topSpeed = 42,
		tuning = { POWER = 165, FRONT_DRIVE = 0.42, GRIP = 1.45, MAX_SLIDE = 18, CYLINDERS = 5 },
	},
	{
		name = "Vixen",
		about = "Rear drive. Steer it with the throttle.",
		style = "saloon",
		paint = color(0.93, 0.92, 0.88),
		trim = color(0.85, 0.1, 0.08),
		topSpeed = 46,
		tuning = {
			POWER = 190,
			GRIP = 1.45,
			REAR_GRIP = 1.04,
			DIFF_LOCK = 0.5,
			TRACTION_CONTROL = 0.5,
			MAX_SLIDE = 32,
			GEARS = 4,
		},
	},
}

return Cars
