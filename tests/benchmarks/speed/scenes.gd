# Runs job.json, which godot.rs writes, and answers in answer.json.
extends SceneTree

const REPEATS = 100000

var job
var bodies = []
var times = []
var last = 0


class Driver:
	extends Node
	var joints = []
	var car

	func _physics_process(_delta):
		for joint in joints:
			joint.set_param_x(Generic6DOFJoint.PARAM_ANGULAR_MOTOR_TARGET_VELOCITY, car.speed / car.radius)
			joint.set_param_x(Generic6DOFJoint.PARAM_ANGULAR_MOTOR_FORCE_LIMIT, car.torque)


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func cuboid(size):
	var shape = BoxShape.new()
	shape.extents = size / 2
	return shape


func add(body, pose, shape, friction):
	var collider = CollisionShape.new()
	collider.shape = shape
	if shape is CylinderShape:
		collider.rotation.z = PI / 2
	body.add_child(collider)
	body.transform = pose
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = friction
	root.add_child(body)
	return body


func add_loose(pose, shape, mass, friction):
	var body = RigidBody.new()
	body.mass = mass
	body.can_sleep = false
	return add(body, pose, shape, friction)


func add_car(ground, car):
	var middle = ground + Vector3.UP * car.height
	var chassis = add_loose(Transform(Basis(), middle), cuboid(vector(car.chassis)), car.mass, 0.5)
	var driver = Driver.new()
	driver.car = car
	for hub in car.hubs:
		var tyre = CylinderShape.new()
		tyre.radius = car.radius
		tyre.height = car.width
		var pose = Transform(Basis(), middle + vector(hub))
		var wheel = add_loose(pose, tyre, PI * car.radius * car.radius * car.width, car.grip)
		var joint = Generic6DOFJoint.new()
		joint.transform = pose
		joint.set_flag_x(Generic6DOFJoint.FLAG_ENABLE_ANGULAR_LIMIT, false)
		joint.set_flag_x(Generic6DOFJoint.FLAG_ENABLE_MOTOR, true)
		joint.set_param_y(Generic6DOFJoint.PARAM_LINEAR_LOWER_LIMIT, -0.25)
		joint.set_param_y(Generic6DOFJoint.PARAM_LINEAR_UPPER_LIMIT, 0.25)
		joint.set_flag_y(Generic6DOFJoint.FLAG_ENABLE_LINEAR_SPRING, true)
		joint.set_param_y(Generic6DOFJoint.PARAM_LINEAR_SPRING_STIFFNESS, car.mass / 4 * pow(TAU * 2.5, 2))
		joint.set_param_y(Generic6DOFJoint.PARAM_LINEAR_SPRING_DAMPING, car.mass / 4 * TAU * 2.5 * 1.4)
		joint.set_node_a(chassis.get_path())
		joint.set_node_b(wheel.get_path())
		root.add_child(joint)
		driver.joints.append(joint)
	root.add_child(driver)
	return chassis


func build():
	# On a box as large as the other engines' floor, its cars bounce and spin.
	add(StaticBody.new(), Transform(), PlaneShape.new(), 0.5)
	var box = cuboid(Vector3.ONE)
	for pose in job.poses:
		if job.car:
			bodies.append(add_car(vector(pose[0]), job.car))
		else:
			var turn = Quat(pose[1][0], pose[1][1], pose[1][2], pose[1][3])
			bodies.append(add_loose(Transform(Basis(turn), vector(pose[0])), box, 1, 0.5))


func time_accesses():
	var body = RigidBody.new()
	var rounds = [[], [], []]
	var _sink
	for _round in range(31):
		var marks = [OS.get_ticks_usec()]
		for _index in range(REPEATS):
			_sink = body.mass
		marks.append(OS.get_ticks_usec())
		for index in range(REPEATS):
			body.process_priority = index
		marks.append(OS.get_ticks_usec())
		for _index in range(REPEATS):
			_sink = body.get_mass()
		marks.append(OS.get_ticks_usec())
		for kind in range(3):
			rounds[kind].append((marks[kind + 1] - marks[kind]) * 1000.0 / REPEATS)
	body.free()
	return rounds


func answer(value):
	var file = File.new()
	file.open("res://answer.json", File.WRITE)
	file.store_string(to_json(value))
	file.close()
	quit()


func _iteration(_delta):
	if job == null:
		var file = File.new()
		file.open("res://job.json", File.READ)
		job = parse_json(file.get_as_text())
		if job.empty():
			answer(time_accesses())
		else:
			build()
	else:
		times.append((OS.get_ticks_usec() - last) / 1000.0)
		if times.size() == job.get("ticks"):
			var motions = []
			for body in bodies:
				var at = body.translation
				var velocity = body.linear_velocity
				motions.append([[at.x, at.y, at.z], [velocity.x, velocity.y, velocity.z]])
			answer([times, motions])
	last = OS.get_ticks_usec()
