@tool
extends RefCounted
## A world's level as it stands in the editor, read as a game would read it. A large one is baked in
## the background.

const Worlds := preload("../worlds.gd")

## The instance id of the world.
var world_id: int

var _copy: FoemanWorld
var _fixtures := []
var _is_made := false


func _init(world: FoemanWorld, cast: FoemanCast) -> void:
	world_id = world.get_instance_id()
	_copy = Worlds.copy_of(world)
	_copy.cast = cast
	for node in _copy.level_root.find_children("*", "", true, false):
		if node is FoemanRoom or node is FoemanObstacle or node is FoemanPlatform:
			_note(node)
	_copy._terrain.begin()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_copy.free()


func is_ready() -> bool:
	return _copy._terrain.is_ready()


## What [method FoemanCore.survey] gives; empty after an error.
func survey(cast: FoemanCast, personality: String) -> Dictionary:
	if not _is_made:
		_is_made = true
		_make_core()
	if _copy._core == null or not _copy._core.set_cast(cast):
		return {}
	return _copy._core.survey(personality)


func _note(fixture: FoemanFixture) -> void:
	if not fixture.get_script().is_tool() or fixture._get_configuration_warnings():
		return
	var faces: Variant = null
	if fixture is FoemanRoom:
		faces = _copy._space.faces(fixture.get_parent(), _copy.level_source)
	if faces != null:
		_copy._terrain.set_room(fixture, faces)
	else:
		_fixtures.append(fixture)


func _make_core() -> void:
	var ground := _copy._terrain.first_ground()
	if ground != null:
		_copy._core = FoemanCore.create(ground, _copy.cast, {"is_2d": _copy is FoemanWorld2D})
	if _copy._core == null or not is_instance_valid(_copy.level_root):
		return
	_copy._terrain.settle()
	for fixture: Variant in _fixtures:
		if is_instance_valid(fixture) and fixture.is_inside_tree():
			var own: FoemanWorld = fixture.world
			fixture.world = _copy
			fixture._join()
			fixture.world = own
