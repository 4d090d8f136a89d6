@tool
extends EditorPlugin
## The nodes work without this plugin. It only sees to exports.

var _export := preload("export.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
