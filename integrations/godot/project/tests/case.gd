extends Node
## The root of one test's scene, with its checks and the parts that scenes are made of.

const ORC := """
senses = { field_of_view = 360, sight = 2000 }
weapons.axe.damage = 10
behaviors.hack = { type = "use_weapon", score = 0.5 }
"""
## It only follows orders.
const WALKER := ""

var faults: Array[String] = []
var checks := 0
var complaints: Array[String]
var world: FoemanWorld
var events: Array[Dictionary] = []


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append("not so: " + what)


func same(found: Variant, expected: Variant) -> void:
	check(typeof(found) == typeof(expected) and found == expected, "%s is %s" % [found, expected])


func near(found: Variant, expected: Variant, within: float) -> void:
	check(found.distance_to(expected) <= within, "%s is near %s" % [found, expected])


## Checks that an error or a warning with these words was logged, and forgives it.
func logged(words: String) -> void:
	var matching := complaints.filter(func(complaint: String) -> bool: return words in complaint)
	check(not matching.is_empty(), "logged: " + words)
	for complaint: String in matching:
		complaints.erase(complaint)


func play(seconds: float) -> void:
	for frame in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func until(seconds: float, what: String, holds: Callable) -> void:
	for frame in roundi(seconds * Engine.physics_ticks_per_second):
		if holds.call():
			break
		await get_tree().physics_frame
	check(holds.call(), what)


## Orders a move, and gives how it ended.
func send(agent: FoemanAgent, goal: Variant) -> String:
	var outcomes := heard(agent.order_ended)
	agent.move_to(goal)
	await until(30.0, "the order ends", func() -> bool: return not outcomes.is_empty())
	return outcomes[0][0] if outcomes else ""


## A list to which the arguments of each emission are added.
func heard(source: Signal) -> Array:
	var emissions := []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func seen(kind: String) -> Array:
	return events.filter(func(event: Dictionary) -> bool: return event.event == kind)


func write(file: String, text: String) -> String:
	var path := "user://%d/%s" % [get_instance_id(), file]
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## Gives a node some properties and a parent.
func put(node: Node, properties := {}, parent: Node = self) -> Node:
	for property: String in properties:
		assert(property in node, property)
		node.set(property, properties[property])
	if parent != null:
		parent.add_child(node)
	return node


## A world of 640 by 480 pixels, at 32 to the metre.
func world_2d(cast := {}, properties := {}) -> void:
	_add_world(FoemanWorld2D.new(), cast, properties.merged({"bounds": Rect2(0, 0, 640, 480)}))


func world_3d(cast := {}, properties := {}) -> void:
	_add_world(FoemanWorld3D.new(), cast, properties)


func block_2d(box: Rect2, body: Node2D = StaticBody2D.new()) -> Node2D:
	put(CollisionShape2D.new(), {"shape": put_shape(RectangleShape2D.new(), box.size)}, body)
	return put(body, {"position": box.get_center()})


func block_3d(box: AABB, body: Node3D = StaticBody3D.new()) -> Node3D:
	put(CollisionShape3D.new(), {"shape": put_shape(BoxShape3D.new(), box.size)}, body)
	return put(body, {"position": box.get_center()})


## Twenty metres square about the origin, with its top at height 0.
func floor_3d() -> Node3D:
	return block_3d(AABB(Vector3(-10, -1, -10), Vector3(20, 1, 20)))


func put_shape(shape: Resource, size: Variant) -> Resource:
	shape.set("size" if "size" in shape else "radius", size)
	return shape


## A character body with its feet at a point, and a part in it.
func character(part: FoemanActor, feet: Variant) -> FoemanActor:
	var body: Node
	if feet is Vector2:
		body = put(CharacterBody2D.new(), {"position": feet}, null)
		put(CollisionShape2D.new(), {"shape": put_shape(CircleShape2D.new(), 12.0)}, body)
	else:
		var capsule := put_shape(CapsuleShape3D.new(), 0.38)
		capsule.height = 1.8
		body = put(CharacterBody3D.new(), {"position": feet + Vector3.UP * 0.9}, null)
		put(CollisionShape3D.new(), {"shape": capsule}, body)
	put(part, {}, body)
	put(body, {"name": "Body%d" % get_child_count()})
	return part


func agent(personality: String, feet: Variant, properties := {}) -> FoemanAgent:
	var part: FoemanAgent = FoemanAgent2D.new() if feet is Vector2 else FoemanAgent3D.new()
	return character(put(part, properties.merged({"personality": personality}), null), feet)


func player(feet: Variant, properties := {}) -> FoemanPlayer:
	return character(put(FoemanPlayer.new(), properties, null), feet)


## The scene of an agent in a character body.
func scene_of(personality: String, origin: Variant) -> PackedScene:
	var body := agent(personality, origin).get_body()
	remove_child(body)
	for child in body.get_children():
		child.owner = body
		if child is FoemanAgent:
			child.world = null
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


func deal_blows() -> void:
	world.attacked.connect(
		func(blow: Dictionary) -> void: blow.target.hurt(blow.damage, blow.agent)
	)


func _add_world(node: FoemanWorld, cast: Dictionary, properties: Dictionary) -> void:
	var files := cast.merged({"orc": ORC, "walker": WALKER})
	for personality: String in files:
		node.cast_folder = write("cast/%s.toml" % personality, files[personality]).get_base_dir()
	world = put(node, properties.merged({"live_editing": false}))
	world.event_happened.connect(events.append)
