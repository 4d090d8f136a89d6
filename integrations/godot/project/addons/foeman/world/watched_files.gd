extends RefCounted
## Reads a folder of TOML files, or one file, through Godot, and tells when it has changed.

var _seen := {}


## The bytes of each personality, by name.
static func of_folder(folder: String) -> Dictionary:
	var files := {}
	if DirAccess.dir_exists_absolute(folder):
		for file in DirAccess.get_files_at(folder):
			# Editors leave hidden files such as `.#orc.toml`.
			if file.get_extension().to_lower() == "toml" and not file.begins_with("."):
				files[file.get_basename()] = FileAccess.get_file_as_bytes(folder.path_join(file))
	return files


## Whether these differ from the files of the last call. Contents are compared, since timestamps
## are too coarse.
func have_changed(files: Dictionary) -> bool:
	var changed := files != _seen
	_seen = files
	return changed
