extends SceneTree
## Compares the data files in an export of what `add` made with those that its game uses.

const EXPECTED := """
cast/bosses/ogre.toml cast/imp.toml demo/cast/_declarations.toml demo/cast/archer.toml
demo/cast/orc.toml demo/cast/shaman.toml demo/cliffs_cast/bat.toml demo/cliffs_cast/crawler.toml
demo/cliffs_cast/hopper.toml demo/keep.toml demo/yard_cast/guard.toml maps/cave.tmx maps/hall.obj
maps/set.tsx night.toml turns/knight.toml
"""


func _initialize() -> void:
	var shipped := _files_in("")
	shipped.sort()
	var is_right := shipped == EXPECTED.replace("\n", " ").split(" ", false)
	print("ok      only what is used" if is_right else "FAILED  it has %s" % shipped)
	quit(0 if is_right else 1)


func _files_in(folder: String) -> PackedStringArray:
	var files := PackedStringArray()
	for file in DirAccess.get_files_at("res://" + folder):
		if file.get_extension() in ["toml", "tmx", "tsx", "obj"]:
			files.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at("res://" + folder):
		files += _files_in(folder.path_join(inner))
	return files
