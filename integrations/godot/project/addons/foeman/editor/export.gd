@tool
extends EditorExportPlugin
## Adds the personality, director and level files that an export's scenes and scripts use. Godot
## leaves out whatever is not a resource.
##
## The extension loads this script before a new project's classes are known, so it names none.

var _manifest: RefCounted


# Plugins run in the order of their names, and none after "GDScript" is shown the scripts.
func _get_name() -> String:
	return "Foeman"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	var excluded := get_export_preset().get_exclude_filter()
	_manifest = load("res://addons/foeman/editor/manifest.gd").new(excluded)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	for file: String in _manifest.files_for(path):
		add_file(file, FileAccess.get_file_as_bytes(file), false)
	for fault: String in _manifest.take_faults():
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "foeman", fault
		)


func _export_end() -> void:
	_manifest = null
