@tool
extends RefCounted
## Finds the world of a node that is being edited, and the settings of the project's worlds.

const DEFAULT_FOLDER := "res://cast"
const DEFAULT_PIXELS := 32.0
## Milliseconds for which the list of the project's worlds is trusted, unless the plugin says that
## files have changed.
const LIST_LIFE := 60_000

## The world settings in each scene file, with the time at which it was written.
static var _by_scene := {}
static var _listed := []
static var _listed_at := -LIST_LIFE
static var _file_ground := {}


## The world in a node's own scene; null if there is none.
static func of(node: Node) -> FoemanWorld:
	if node is FoemanWorld:
		return node
	if node.get(&"world") is FoemanWorld:
		return node.world
	return FoemanWorld.nearest_to(node) if node.is_inside_tree() else null


## The cast `folder` and the `meter` of a node's world, or else those of each world that it could join.
static func settings_for(node: Node) -> Array:
	var world := of(node)
	if world != null:
		return [{"folder": ResourceUID.ensure_path(world.cast_folder), "meter": meter_of(world)}]
	var is_2d := node is FoemanAgent2D or node is Node2D or node.get_parent() is Node2D
	var fitting := in_project().filter(func(it: Dictionary) -> bool: return it.is_2d == is_2d)
	var default := {"folder": DEFAULT_FOLDER, "meter": DEFAULT_PIXELS if is_2d else 1.0}
	return fitting if fitting else [default]


static func meter_of(world: FoemanWorld) -> float:
	var meter: Variant = world.get(
		&"pixels_per_meter" if world is FoemanWorld2D else &"units_per_meter"
	)
	return 1.0 if meter == null else meter


## The `folder`, `meter`, `is_2d` and `side_view` of each world in the project's saved scenes.
static func in_project() -> Array:
	if Time.get_ticks_msec() - _listed_at >= LIST_LIFE:
		_listed = []
		_list("res://")
		_listed_at = Time.get_ticks_msec()
	return _listed


static func forget_the_list() -> void:
	_listed_at = -LIST_LIFE


## What measures the body of an agent, as in a game: from above, from the side or in 3D.
static func space_for(node: Node) -> RefCounted:
	var is_2d := node is Node2D or node.get_parent() is Node2D
	var world: FoemanWorld = FoemanWorld2D.new() if is_2d else FoemanWorld3D.new()
	if is_2d:
		world.side_view = is_side_view(node)
	var space := world._make_space()
	world.free()
	return space


static func is_side_view(node: Node) -> bool:
	var world := of(node)
	if world != null:
		return world is FoemanWorld2D and world.side_view
	var file := "%s.toml" % node.get(&"personality")
	for settings: Dictionary in settings_for(node):
		if FileAccess.file_exists(settings.folder.path_join(file)):
			return settings.get("side_view", false)
	return settings_for(node)[0].get("side_view", false)


## The ground of a world's `level_file`; null if it uses none.
static func file_ground_of(world: FoemanWorld) -> FoemanGround:
	var path := ResourceUID.ensure_path(world.level_file)
	if world.level_source != FoemanWorld.LevelSource.AUTO or not FileAccess.file_exists(path):
		return null
	var version := [_properties_of(world), FileAccess.get_modified_time(path)]
	if _file_ground.get("version") != version:
		var copy := copy_of(world)
		_file_ground = {"version": version, "ground": copy._terrain._read_file()}
		copy.free()
	return _file_ground.ground


## A plain world with the same settings, outside the tree. A game's own subclass does not run in the
## editor.
static func copy_of(world: FoemanWorld) -> FoemanWorld:
	var copy: FoemanWorld = FoemanWorld2D.new() if world is FoemanWorld2D else FoemanWorld3D.new()
	var properties := _properties_of(world)
	for property: String in properties:
		copy.set(property, properties[property])
	if copy.level_root == null:
		copy.level_root = world.get_parent() if world.owner != null else world
	copy._has_started = true
	copy._space = copy._make_space()
	return copy


static func _properties_of(world: FoemanWorld) -> Dictionary:
	var properties := {}
	for property: Dictionary in world.get_script().get_script_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			properties[property.name] = world.get(property.name)
	return properties


static func _list(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "tscn":
			var path := folder.path_join(file)
			var written := FileAccess.get_modified_time(path)
			if _by_scene.get(path, [-1])[0] != written:
				_by_scene[path] = [written, _read_scene(FileAccess.get_file_as_string(path))]
			for world: Dictionary in _by_scene[path][1]:
				if world not in _listed:
					_listed.append(world)
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_list(folder.path_join(inner))


# The text is searched, since loading every level of a game would take seconds.
static func _read_scene(text: String) -> Array:
	var is_3d := "foeman/world/world_3d.gd" in text
	var is_2d := "foeman/world/world_2d.gd" in text
	if not is_2d and not is_3d:
		if "\ncast_folder = " not in text:
			return []
		is_2d = '3D"' not in text
	var meter := "pixels_per_meter" if is_2d else "units_per_meter"
	var world := {
		"folder": ResourceUID.ensure_path(_value(text, "cast_folder", DEFAULT_FOLDER)),
		"meter": float(_value(text, meter, DEFAULT_PIXELS if is_2d else 1.0)),
		"is_2d": is_2d,
		"side_view": _value(text, "side_view", false),
	}
	return [world]


static func _value(text: String, property: String, default: Variant) -> Variant:
	var lead := "\n%s = " % property
	return str_to_var(text.get_slice(lead, 1).get_slice("\n", 0)) if lead in text else default
