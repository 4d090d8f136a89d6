@tool
extends RefCounted
## The project's casts as the editor sees them: checked, and with unsaved edits in place.

const WatchedFiles := preload("../world/watched_files.gd")
const Worlds := preload("worlds.gd")

## The unsaved text of files, by path.
static var drafts := {}

## By folder and units in a metre.
static var _reports := {}


static func bytes_of(path: String) -> PackedByteArray:
	if drafts.has(path):
		return drafts[path].to_utf8_buffer()
	return FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()


## Gives the `folder`, the `files` by path, the `paths` by name, the `names` of personalities and the
## `problems`. `cast` and `sizes` are those of the last version that compiled.
static func report(folder: String, meter: float) -> Dictionary:
	var known: Dictionary = _reports.get_or_add([folder, meter], {"cast": null, "sizes": {}})
	# A scene's agents all ask in the same frame.
	var moment := [Engine.get_process_frames(), drafts.hash()]
	if known.get("moment") == moment:
		return known
	var files := {}
	var paths := {}
	for path in WatchedFiles.paths_in(folder):
		files[path] = bytes_of(path)
		paths[path.get_file().get_basename()] = path
	known.moment = moment
	if known.get("files") != files:
		var checked := FoemanFiles.check_cast(files, meter)
		var names: Array = checked.get("sizes", paths).keys().filter(_is_personality)
		names.sort()
		known.merge(checked, true)
		known.merge({"folder": folder, "files": files, "paths": paths, "names": names}, true)
	return known


## The reports of the casts that a node may use. An enemy in a scene of its own may use any world's.
static func reports_for(node: Node) -> Array:
	return Worlds.settings_for(node).map(
		func(world: Dictionary) -> Dictionary: return report(world.folder, world.meter)
	)


## The report of the cast that has an agent's personality, or else of the likeliest one.
static func report_for(node: Node) -> Dictionary:
	var reports := reports_for(node)
	for one: Dictionary in reports:
		if node.get(&"personality") in one.names:
			return one
	return reports[0]


static func director_problems(director: FoemanDirector) -> Array:
	var path := ResourceUID.ensure_path(director.file)
	var world := Worlds.of(director)
	var cast: FoemanCast = report_for(director).cast
	if cast == null or world == null or not FileAccess.file_exists(path):
		return []
	var places := director.find_children("*", "", true, false).map(
		func(node: Node) -> String: return node.name
	)
	var ground := Worlds.file_ground_of(world)
	return FoemanFiles.check_director(path, bytes_of(path), cast, places, ground)


## A problem on one line, as `res://cast/orc.toml:3: what is wrong (what to do)`.
static func describe(problem: Dictionary) -> String:
	var place: String = problem.file + (":%d" % problem.line if problem.line > 0 else "")
	var help: String = " (%s)" % problem.help if problem.help else ""
	return (place + ": " if place else "") + problem.message + help


static func _is_personality(name: String) -> bool:
	return name not in ["_declarations", "_routines"]
