@tool
extends "case.gd"
## A test that runs in the editor, on a copy of the project that it may write to.

const Plugin := preload("res://addons/foeman/editor/plugin.gd")

var plugin: Plugin


## Opens a scene, and gives its root once the plugin has seen it.
func open(path: String) -> Node:
	await soon("the plugin starts", _find_plugin)
	EditorInterface.open_scene_from_path(path)
	await soon("the scene opens", func() -> bool: return _is_open(path))
	await settle()
	return EditorInterface.get_edited_scene_root()


## As [method until], by the real clock.
func soon(what: String, holds: Callable) -> void:
	var end := Time.get_ticks_msec() + 20_000
	while not holds.call() and Time.get_ticks_msec() < end:
		await get_tree().process_frame
	check(holds.call(), what)


## Has the plugin look at the scene and the files without waiting for its timer.
func settle() -> void:
	await get_tree().process_frame
	await get_tree().process_frame
	plugin._note_change()
	plugin._watch()


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await settle()


func store(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func says(text: String, words: String) -> void:
	check(words in text, '"%s" has "%s"' % [text, words])


func warnings_of(node: Node) -> String:
	return "\n".join(node._get_configuration_warnings())


func _find_plugin() -> bool:
	for node in get_tree().root.find_children("*", "EditorPlugin", true, false):
		if node is Plugin:
			plugin = node
	return plugin != null and not EditorInterface.get_resource_filesystem().is_scanning()


static func _is_open(path: String) -> bool:
	var scene := EditorInterface.get_edited_scene_root()
	return scene != null and scene.scene_file_path == path
