@tool
extends RefCounted
## The configuration warnings of foeman's nodes.

const Casts := preload("casts.gd")
const SceneReader := preload("scene_reader.gd")
const Worlds := preload("worlds.gd")


static func of(node: Node) -> PackedStringArray:
	if not node.is_inside_tree():
		return []
	if node is FoemanWorld:
		return _of_world(node)
	var warnings := PackedStringArray()
	if Worlds.of(node) == null and Worlds.in_project().is_empty():
		warnings.append(
			"Add a FoemanWorld2D or a FoemanWorld3D to the scene that this is played in."
		)
	if node is FoemanDirector:
		warnings += _of_director(node)
	elif node is FoemanHorde and node.get_parent().get(&"multimesh") == null:
		warnings.append("Its parent must be a MultiMeshInstance2D or 3D that has a multi-mesh.")
	elif node is FoemanActor or node is FoemanFixture:
		var misplaced := _of_parent(node)
		warnings += misplaced
		if misplaced.is_empty() and node is FoemanFixture:
			warnings += _of_fixture(node)
	if "personality" in node:
		warnings += _of_personality(node)
	return warnings


static func _of_world(world: FoemanWorld) -> PackedStringArray:
	if world is not FoemanWorld2D and world is not FoemanWorld3D:
		return ["Use a FoemanWorld2D or a FoemanWorld3D in place of this node."]
	var report := Casts.report_for(world)
	var warnings := PackedStringArray(report.problems.map(Casts.describe))
	if report.files.is_empty():
		warnings.append("%s has no personalities. Make one in the Foeman panel." % report.folder)
	if world.level_file and not FileAccess.file_exists(ResourceUID.ensure_path(world.level_file)):
		warnings.append("There is no level file %s." % world.level_file)
	if world.collision_mask == 0 and world.level_file.is_empty():
		warnings.append("The collision mask is empty, so nothing is a wall or a floor.")
	for scene in world.scenes:
		if scene != null and not _has_agent(scene):
			warnings.append("%s, in Scenes, has no agent." % scene.resource_path)
	return warnings


static func _has_agent(scene: PackedScene) -> bool:
	var nodes := SceneReader.new().nodes_of(scene)
	return nodes.any(func(node: Dictionary) -> bool: return &"FoemanAgent" in node.classes)


static func _of_director(director: FoemanDirector) -> PackedStringArray:
	if director.file.is_empty():
		return ["Choose a director file."]
	if not FileAccess.file_exists(ResourceUID.ensure_path(director.file)):
		return ["There is no director file %s." % director.file]
	return Casts.director_problems(director).map(Casts.describe)


static func _of_parent(member: FoemanMember) -> PackedStringArray:
	var world := Worlds.of(member)
	var parent := member.get_parent()
	if member is FoemanAgent and member is not FoemanAgent2D and member is not FoemanAgent3D:
		return ["Use a FoemanAgent2D or a FoemanAgent3D in place of this node."]
	var is_2d := member is FoemanAgent2D or member is not FoemanAgent3D and parent is Node2D
	if not (parent is Node2D if is_2d else parent is Node3D):
		var wanted := (
			"Node2D" if is_2d else "Node3D" if member is FoemanAgent else "Node2D or a Node3D"
		)
		return ["Its parent is its body, and must be a %s." % wanted]
	if world != null and is_2d != (world is FoemanWorld2D):
		return ["It is in %s, and the world %s is not." % ["2D" if is_2d else "3D", world.name]]
	if member is FoemanActor and FoemanActor.of(parent) != member:
		return ["%s already has an agent or a player." % parent.name]
	return []


static func _of_fixture(fixture: FoemanFixture) -> PackedStringArray:
	var warnings := PackedStringArray()
	var parent := fixture.get_parent()
	if fixture is not FoemanObject and fixture is not FoemanRoom and not _has_shape(parent):
		warnings.append("Its parent needs a collision shape.")
	if fixture is FoemanPlatform:
		var curve: Variant = fixture.route.get(&"curve") if fixture.route != null else null
		if curve == null or curve.point_count < 2:
			warnings.append("Set Route to a path of two points or more.")
	if (fixture is FoemanArea or fixture is FoemanObject) and fixture is not FoemanLamp:
		var has_use: bool = fixture is FoemanObject and (fixture.danger > 0 or fixture.evidence > 0)
		if fixture.kind.is_empty() and not has_use:
			warnings.append("Set Kind to the name by which personalities know it.")
	return warnings


static func _has_shape(body: Node) -> bool:
	for node: Node in [body] + body.get_children():
		if node.get(&"shape") != null or node.get(&"polygon") or node.get(&"curve") != null:
			return true
	return false


static func _of_personality(node: Node) -> PackedStringArray:
	var personality: String = node.personality
	var report := Casts.report_for(node)
	if personality.is_empty():
		return ["Choose a personality."]
	if personality not in report.names:
		var fault := "is only a template" if report.paths.has(personality) else "is not"
		return ["`%s` %s in %s." % [personality, fault, report.folder]]
	var warnings := PackedStringArray()
	for problem: Dictionary in report.problems:
		if problem.file == report.paths[personality]:
			warnings.append(Casts.describe(problem))
	if (
		node is FoemanAgent
		and node.mover == FoemanAgent.Mover.AUTO
		and report.sizes.has(personality)
	):
		var width := _radius_of(node)
		var radius: float = report.sizes[personality].radius
		if width > radius * FoemanAgent.WIDTH_SLACK:
			var snag := "Its shape has a radius of %.2f, and `%s` a `body.radius` of %.2f: it will snag."
			warnings.append(snag % [width, personality, radius])
	return warnings


# Half the width of a body that physics moves; 0 for any other.
static func _radius_of(agent: FoemanAgent) -> float:
	var space := Worlds.space_for(agent)
	var body := agent.get_parent()
	return space.radius_of(body) if space.has_physics(body) else 0.0
