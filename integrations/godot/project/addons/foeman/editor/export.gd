@tool
extends EditorExportPlugin
## Puts personalities, director files and level files in an exported game. Godot leaves out
## whatever is not a resource.

const EXTENSIONS := ["toml", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl", "map"]


func _get_name() -> String:
	return "foeman"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_add_folder("res://")


func _add_folder(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in EXTENSIONS:
			var path := folder.path_join(file)
			add_file(path, FileAccess.get_file_as_bytes(path), false)
	for inner in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_add_folder(folder.path_join(inner))
