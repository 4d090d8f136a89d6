@tool
extends EditorPlugin
## Adds foeman's panel, drop-down, gizmos and debugger tab. Games and exports work without it.

const Casts := preload("casts.gd")
const Debugger := preload("debugger/debugger.gd")
const FilesPanel := preload("files/panel.gd")
const Inspector := preload("inspector.gd")
const Overlay := preload("view/overlay.gd")
## Seconds between two looks at the files and the scene.
const WATCH_INTERVAL := 0.5

var panel: FilesPanel
var overlay: Overlay
var debugger := Debugger.new()

var _inspector := Inspector.new()
var _menus := {}
var _timer: Timer
var _is_scene_changed := true
var _scene_seen := 0
var _files_seen := 0


func _enter_tree() -> void:
	panel = FilesPanel.new()
	add_control_to_bottom_panel(panel, "Foeman")
	_inspector.edit_requested.connect(_edit_file)
	_inspector.new_requested.connect(_ask_for_personality)
	add_inspector_plugin(_inspector)
	add_debugger_plugin(debugger)
	overlay = Overlay.new()
	overlay.changed.connect(update_overlays)
	add_child(overlay)
	for place: int in [CONTAINER_CANVAS_EDITOR_MENU, CONTAINER_SPATIAL_EDITOR_MENU]:
		_menus[place] = overlay.make_menu()
		add_control_to_container(place, _menus[place])
	set_force_draw_over_forwarding_enabled()
	get_undo_redo().version_changed.connect(_note_change)
	get_undo_redo().history_changed.connect(_note_change)
	scene_saved.connect(_note_new_files.unbind(1))
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_note_new_files)
	_timer = Timer.new()
	_timer.timeout.connect(_watch)
	add_child(_timer)
	_timer.start.call_deferred(WATCH_INTERVAL)


func _exit_tree() -> void:
	remove_control_from_bottom_panel(panel)
	remove_inspector_plugin(_inspector)
	remove_debugger_plugin(debugger)
	for place: int in _menus:
		remove_control_from_container(place, _menus[place])
		_menus[place].free()
	panel.free()
	panel = null
	Casts.drafts.clear()


func _forward_canvas_force_draw_over_viewport(control: Control) -> void:
	overlay.draw_2d(control)


func _forward_3d_force_draw_over_viewport(control: Control) -> void:
	overlay.draw_3d(control)


func _get_unsaved_status(for_scene: String) -> String:
	if for_scene or Casts.drafts.is_empty():
		return ""
	return "Save the changes to these files?\n" + "\n".join(Casts.drafts.keys())


func _save_external_data() -> void:
	# Godot also calls this while it shuts down.
	if panel != null:
		panel.save_all()


func _note_change() -> void:
	_is_scene_changed = true


func _note_new_files() -> void:
	Casts.Worlds.forget_the_list()


func _edit_file(path: String) -> void:
	make_bottom_panel_item_visible(panel)
	panel.open(path)


func _ask_for_personality(node: Node) -> void:
	make_bottom_panel_item_visible(panel)
	panel.ask_for_personality(node)


# Godot asks a node for its warnings only when told that they may have changed.
func _watch() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	# Nothing is read again in the middle of a drag.
	if Input.get_mouse_button_mask() != 0:
		return
	# `scene_changed` is not sent for every switch.
	var scene_id := scene.get_instance_id() if scene != null else 0
	_is_scene_changed = _is_scene_changed or scene_id != _scene_seen
	_scene_seen = scene_id
	if _is_scene_changed:
		overlay.nodes = _foeman_nodes(scene)
		# A game's subclass that is not a tool has not run the `_init` that does this.
		for world: Node in overlay.nodes.filter(func(it: Node) -> bool: return it is FoemanWorld):
			world.add_to_group(FoemanWorld.GROUP)
	overlay.nodes = overlay.nodes.filter(_is_in_scene)
	var files := panel.refresh(overlay.nodes)
	if _is_scene_changed or files != _files_seen:
		for node: Node in overlay.nodes:
			node.update_configuration_warnings()
		overlay.invalidate(_is_scene_changed)
	_is_scene_changed = false
	_files_seen = files


static func _is_in_scene(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


static func _foeman_nodes(scene: Node) -> Array:
	if scene == null:
		return []
	return ([scene] + scene.find_children("*", "", true, false)).filter(
		func(node: Node) -> bool: return node is FoemanMember or node is FoemanWorld
	)
