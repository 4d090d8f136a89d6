extends RefCounted
## Reads a folder of TOML files, or one file, through Godot, and tells when it has changed.

var _seen := {}


## The bytes of each personality, by name.
static func of_folder(folder: String) -> Dictionary:
	var files := {}
	for path in paths_in(folder):
		# The second of one name gets another key for that name, so that the cast is refused.
		var name := path.get_file().get_basename()
		files[name + ".toml" if files.has(name) else name] = FileAccess.get_file_as_bytes(path)
	return files


## The TOML files in a folder and in those below it, but for any with a `.gdignore` or a leading `_`.
static func paths_in(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	if DirAccess.dir_exists_absolute(folder):
		for file in DirAccess.get_files_at(folder):
			# Editors leave hidden files such as `.#orc.toml`.
			if file.get_extension().to_lower() == "toml" and not file.begins_with("."):
				paths.append(folder.path_join(file))
		for name in DirAccess.get_directories_at(folder):
			var inner := folder.path_join(name)
			if name[0] not in "._" and not FileAccess.file_exists(inner.path_join(".gdignore")):
				paths.append_array(paths_in(inner))
	return paths


## Whether these differ from the files of the last call. Contents are compared, since timestamps
## are too coarse.
func have_changed(files: Dictionary) -> bool:
	var changed := files != _seen
	_seen = files
	return changed
