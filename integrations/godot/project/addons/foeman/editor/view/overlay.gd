@tool
extends Node
## Decides what is drawn over the scene that is being edited: gizmos, and the ground.

signal changed

enum Item { ALL_GIZMOS, GROUND }

const Casts := preload("../casts.gd")
const Gizmos := preload("gizmos.gd")
const Pens := preload("pens.gd")
const Preview := preload("preview.gd")
const Solid := preload("solid.gd")
const Worlds := preload("../worlds.gd")
const ITEMS := ["Sight and Reach of All Agents", "Ground and Links, Always"]
## The most agents whose gizmos are drawn at once.
const MOST_GIZMOS := 64

## foeman's nodes in the scene.
var nodes := []
## What [method Gizmos.of] gives, for all the agents that are shown.
var gizmos := {"lines": {}, "labels": []}
## What [method FoemanCore.survey] gives; empty if the ground is not shown.
var survey := {}

var _options := {}
var _selected := []
var _shown := []
var _poses := []
var _views := []
var _preview: Preview
var _is_preview_stale := false
var _is_baking := false
var _surveyed := ""
var _surveyed_cast: FoemanCast
var _solids := [Solid.new(), Solid.new()]


func _ready() -> void:
	for solid: Node in _solids:
		add_child(solid)
	for item: int in Item.values():
		_options[item] = _settings().get_project_metadata("foeman", Item.find_key(item), false)
	EditorInterface.get_selection().selection_changed.connect(
		invalidate.bind(false), CONNECT_DEFERRED
	)


func _process(_delta: float) -> void:
	if _is_baking and _preview.is_ready():
		_is_baking = false
		invalidate(false)
	_shown = _shown.filter(_is_in_scene)
	var poses := _shown.map(
		func(it: Node) -> Variant: return it.get_parent().get(&"global_transform")
	)
	if poses != _poses:
		_poses = poses
		_draw_gizmos()
	var views := _cameras().map(func(it: Camera3D) -> Array: return [it.transform, it.size, it.fov])
	if gizmos.labels and views != _views:
		_views = views
		changed.emit()


func make_menu() -> MenuButton:
	var menu := MenuButton.new()
	menu.text = "Foeman"
	menu.flat = false
	menu.theme_type_variation = &"FlatMenuButton"
	var popup := menu.get_popup()
	for item: int in Item.values():
		popup.add_check_item(ITEMS[item], item)
	popup.id_pressed.connect(func(item: int) -> void: set_option(item, not _options[item]))
	popup.about_to_popup.connect(
		func() -> void:
			for item: int in Item.values():
				popup.set_item_checked(item, _options[item])
	)
	return menu


func set_option(item: Item, is_on: bool) -> void:
	_options[item] = is_on
	_settings().set_project_metadata("foeman", Item.find_key(item), is_on)
	invalidate(false)


## Works out again what is shown.
func invalidate(has_level_changed: bool) -> void:
	if has_level_changed:
		_is_preview_stale = true
	nodes = nodes.filter(_is_in_scene)
	_selected = EditorInterface.get_selection().get_selected_nodes()
	var agents := nodes.filter(func(it: Node) -> bool: return it is FoemanAgent)
	var chosen := agents.filter(
		func(it: Node) -> bool: return it in _selected or it.get_parent() in _selected
	)
	_shown = (agents if _options[Item.ALL_GIZMOS] else chosen).slice(0, MOST_GIZMOS)
	_survey(chosen + agents)
	_draw_gizmos()


func draw_2d(control: Control) -> void:
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	Pens.draw_2d(control, view, survey)
	Pens.draw_2d(control, view, gizmos.lines)
	for label: Array in gizmos.labels:
		if label[0] is Vector2:
			Pens.draw_label(control, view * label[0], label[1], label[2])
	_draw_key(control, TYPE_PACKED_VECTOR2_ARRAY)


## The words over one of the 3D views.
func draw_3d(control: Control) -> void:
	for camera: Camera3D in _cameras().filter(control.get_parent().is_ancestor_of):
		var zoom := control.size / camera.get_viewport().get_visible_rect().size
		for label: Array in gizmos.labels:
			if label[0] is Vector3 and not camera.is_position_behind(label[0]):
				var at := camera.unproject_position(label[0]) * zoom
				Pens.draw_label(control, at, label[1], label[2])
	_draw_key(control, TYPE_PACKED_VECTOR3_ARRAY)


func _draw_key(control: Control, points: Variant.Type) -> void:
	if _is_baking:
		Pens.draw_key(control, "Baking the ground...", [])
	elif survey and typeof(survey.values()[0]) == points:
		Pens.draw_key(control, "Where `%s` can go:" % _surveyed, survey.keys())


func _draw_gizmos() -> void:
	gizmos = {"lines": {}, "labels": []}
	for agent: FoemanAgent in _shown:
		var sketch := Gizmos.of(agent)
		for pen: String in sketch.lines:
			gizmos.lines.get_or_add(pen, []).append_array(sketch.lines[pen])
		if agent in _selected or agent.get_parent() in _selected:
			gizmos.labels.append_array(sketch.labels)
	_solids[0].show_sketch(gizmos.lines)
	changed.emit()


# The ground is that of the first of these agents to have a personality.
func _survey(agents: Array) -> void:
	var world := _world_to_survey()
	var report := Casts.report_for(world) if world != null else {"cast": null}
	if report.cast == null or report.sizes.is_empty():
		_show_survey("", {})
		return
	var names: Array = (
		agents.map(func(it: Node) -> String: return it.personality) + report.sizes.keys()
	)
	var personality: String = names.filter(func(it: String) -> bool: return it in report.sizes)[0]
	# One bake at a time, however fast the level is edited.
	var is_free := _preview == null or _preview.is_ready()
	if is_free:
		if _preview == null or _is_preview_stale or _preview.world_id != world.get_instance_id():
			_preview = Preview.new(world, report.cast)
			_is_preview_stale = false
			_surveyed_cast = null
	_is_baking = not (is_free and _preview.is_ready())
	if _is_baking:
		_show_survey("", {})
	elif personality != _surveyed or report.cast != _surveyed_cast:
		_surveyed_cast = report.cast
		_show_survey(personality, _preview.survey(report.cast, personality))


func _show_survey(personality: String, pens: Dictionary) -> void:
	_surveyed = personality
	survey = pens
	_solids[1].show_sketch(survey)


func _world_to_survey() -> FoemanWorld:
	var worlds := nodes.filter(
		func(it: Node) -> bool: return it is FoemanWorld2D or it is FoemanWorld3D
	)
	for world: FoemanWorld in worlds:
		if world in _selected:
			return world
	return worlds[0] if worlds and _options[Item.GROUND] else null


static func _is_in_scene(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


static func _cameras() -> Array:
	var cameras := []
	for view in 4:
		cameras.append(EditorInterface.get_editor_viewport_3d(view).get_camera_3d())
	return cameras.filter(is_instance_valid)


static func _settings() -> EditorSettings:
	return EditorInterface.get_editor_settings()
