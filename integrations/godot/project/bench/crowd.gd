extends Node3D
## 1,000 enemies cross a floor with pillars: by foeman's nodes, as a horde, and by NavigationAgent3D with
## avoidance. Each takes its turn, and the whole frame is timed.
##
## godot --headless --fixed-fps 60 --path integrations/godot/project res://bench/crowd.tscn

const COUNT := 1000
const SIDE := 120.0
const SPEED := 3.5
const WARM_UP := 60
const FRAMES := 600
const ROUNDS := 3

var _bodies: Array[Node3D] = []
var _each_frame := Callable()


func _ready() -> void:
	var kinds := {
		"NavigationAgent3D with avoidance": _navigation_agents,
		"FoemanAgent3D": _foeman_agents.bind(false),
		"The same, with get_behavior() on each": _foeman_agents.bind(true),
		"FoemanHorde": _horde,
	}
	var results := {}
	for turn in ROUNDS:
		for kind: String in kinds:
			results.get_or_add(kind, []).append(await _measure(kinds[kind]))
	print("| 1,000 of | ms a frame | Times as fast | Metres gained |\n|---|--:|--:|--:|")
	for kind: String in results:
		results[kind].sort()
	var peer: float = results.values()[0][ROUNDS >> 1][0]
	for kind: String in results:
		var middle: Array = results[kind][ROUNDS >> 1]
		print("| %s | %.2f | %.1f | %.1f |" % [kind, middle[0], peer / middle[0], middle[1]])
	get_tree().quit()


func _physics_process(_delta: float) -> void:
	if _each_frame.is_valid():
		_each_frame.call()


# Gives the milliseconds a frame, and how much nearer to its goal a body got on average.
func _measure(populate: Callable) -> Array:
	var level := _level()
	var feet_of: Callable = await populate.call(level)
	await _frames(WARM_UP)
	var start := Time.get_ticks_usec()
	await _frames(FRAMES)
	var millis := (Time.get_ticks_usec() - start) / 1000.0 / FRAMES
	var gained := 0.0
	for nth in COUNT:
		gained += _start(nth).distance_to(_goal(nth)) - feet_of.call(nth).distance_to(_goal(nth))
	_each_frame = Callable()
	_bodies.clear()
	level.queue_free()
	await _frames(2)
	return [millis, gained / COUNT]


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


func _level() -> NavigationRegion3D:
	var level := NavigationRegion3D.new()
	add_child(level)
	_block(level, Vector3(SIDE / 2.0, -0.5, SIDE / 2.0), Vector3(SIDE, 1.0, SIDE))
	for x in range(6, int(SIDE), 12):
		for z in range(6, int(SIDE), 12):
			_block(level, Vector3(x, 2.0, z), Vector3(1.0, 4.0, 1.0))
	return level


func _block(level: Node, at: Vector3, size: Vector3) -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	var body := StaticBody3D.new()
	body.position = at
	body.add_child(shape)
	level.add_child(body)


# On a grid that misses the pillars.
func _start(nth: int) -> Vector3:
	return Vector3(1.5 + 3.0 * (nth % 40), 0.0, 1.5 + 3.0 * floorf(nth / 40.0 * 1.6))


func _goal(nth: int) -> Vector3:
	return _start((nth * 617 + 503) % COUNT)


func _body(level: Node, nth: int, part: Node) -> Node3D:
	var body := Node3D.new()
	body.position = _start(nth)
	body.add_child(part)
	level.add_child(body)
	_bodies.append(body)
	return body


func _feet_of_body(nth: int) -> Vector3:
	return _bodies[nth].position


func _navigation_agents(level: NavigationRegion3D) -> Callable:
	level.navigation_mesh = NavigationMesh.new()
	level.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	level.bake_navigation_mesh(false)
	var map := level.get_navigation_map()
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point(map, _start(99)) == Vector3.ZERO
	):
		await _frames(1)
	var agents: Array[NavigationAgent3D] = []
	for nth in COUNT:
		var agent := NavigationAgent3D.new()
		agent.radius = 0.4
		agent.max_speed = SPEED
		agent.neighbor_distance = 5.0
		agent.avoidance_enabled = true
		agent.velocity_computed.connect(_move.bind(_body(level, nth, agent)))
		agent.target_position = _goal(nth)
		agents.append(agent)
	_each_frame = func() -> void:
		for nth in COUNT:
			var way := agents[nth].get_next_path_position() - _bodies[nth].position
			way.y = 0.0
			var is_there := agents[nth].is_navigation_finished()
			agents[nth].velocity = Vector3.ZERO if is_there else way.normalized() * SPEED
	return _feet_of_body


func _move(velocity: Vector3, body: Node3D) -> void:
	body.position += velocity / Engine.physics_ticks_per_second
	body.rotation.y = atan2(-velocity.x, -velocity.z)


func _world(level: Node) -> FoemanWorld3D:
	var world := FoemanWorld3D.new()
	world.cast_folder = "res://bench/cast"
	world.live_editing = false
	level.add_child(world)
	return world


func _foeman_agents(level: Node, asks: bool) -> Callable:
	_world(level)
	var agents: Array[FoemanAgent3D] = []
	for nth in COUNT:
		agents.append(FoemanAgent3D.new())
		agents[nth].personality = "walker"
		_body(level, nth, agents[nth])
		agents[nth].move_to(_goal(nth))
	if asks:
		_each_frame = func() -> void:
			for agent in agents:
				agent.get_behavior()
	return _feet_of_body


func _horde(level: Node) -> Callable:
	var world := _world(level)
	var drawn := MultiMeshInstance3D.new()
	drawn.multimesh = MultiMesh.new()
	var horde := FoemanHorde.new()
	horde.personality = "walker"
	drawn.add_child(horde)
	level.add_child(drawn)
	for nth in COUNT:
		world.core.order(horde.spawn(_start(nth)), _goal(nth), 0.0)
	var members := horde.get_members()
	return func(nth: int) -> Vector3: return world.core.position_of(members[nth])
