@tool
extends RefCounted
## Works out which of foeman's files an export needs.
##
## A file is taken only if something exported names it, and foeman can read it as what it is named
## for. So a developer's other TOML files never ship, whatever names them.

const Casts := preload("casts.gd")
const SceneReader := preload("scene_reader.gd")
const Worlds := preload("worlds.gd")
const ADDON := "res://addons/foeman/"
## Godot imports meshes, so a scene's or a script's mention of one says nothing about foeman.
const MAPS := ["tmx", "tmj", "ldtk", "ldtkl", "map", "3dmap", "json"]

var _excluded := PackedStringArray()
var _taken := {}
var _fresh := PackedStringArray()
var _faults := {}
var _told := 0
var _casts := {}
# A comment, or else a string in either kind of quotes.
var _strings := RegEx.create_from_string(r"""(?:#|//).*|"([^"\n]*)"|'([^'\n]*)'""")
var _new_world := RegEx.create_from_string(r"FoemanWorld[23]D\.new\(")


func _init(exclude_filter: String) -> void:
	for pattern in exclude_filter.split(",", false):
		_excluded.append(pattern.strip_edges())


## The files that an exported file uses, less those that were given before.
func files_for(path: String) -> PackedStringArray:
	_fresh = []
	if not path.begins_with(ADDON):
		match path.get_extension().to_lower():
			"tscn", "scn":
				_read_scene(path)
			"gd", "cs", "tres":
				_read_text(FileAccess.get_file_as_string(path))
	return _fresh


## What will keep the exported game's enemies from working, less what was given before.
func take_faults() -> Array:
	var faults := _faults.keys().slice(_told)
	_told = _faults.size()
	return faults


func _read_scene(path: String) -> void:
	var scene := load(path) as PackedScene
	for node: Dictionary in SceneReader.new().nodes_of(scene) if scene != null else []:
		var properties: Dictionary = node.properties
		if &"FoemanWorld" in node.classes:
			_read_world(properties, &"FoemanWorld2D" in node.classes, path)
		elif &"FoemanDirector" in node.classes and properties.get(&"file"):
			_need_director(ResourceUID.ensure_path(properties.file), path)
		for value: Variant in properties.values():
			_consider(value)


func _read_world(properties: Dictionary, is_2d: bool, scene: String) -> void:
	var folder := ResourceUID.ensure_path(properties.get(&"cast_folder", Worlds.DEFAULT_FOLDER))
	var meter: float = properties.get(&"units_per_meter", 1.0)
	if is_2d:
		meter = properties.get(&"pixels_per_meter", Worlds.DEFAULT_PIXELS)
	if _is_in_project(folder):
		var cast := _cast_in(folder, meter)
		# A script may choose the folder of a world that has the default.
		if cast.fault and (properties.has(&"cast_folder") or DirAccess.dir_exists_absolute(folder)):
			_faults["The cast of %s is left out. %s" % [scene, cast.fault]] = true
		_take(cast.files)
	var level := ResourceUID.ensure_path(properties.get(&"level_file", ""))
	if _is_in_project(level) and properties.get(&"level_source", 0) == FoemanWorld.LevelSource.AUTO:
		var opened: Dictionary = FoemanFiles.level_files(level, properties)
		if not opened.is_level:
			_faults["%s uses %s, which is not a level that can be read." % [scene, level]] = true
		for file: String in opened.files if opened.is_level else []:
			_need(file, scene)


func _need_director(file: String, scene: String) -> void:
	if not _is_in_project(file):
		return
	if _is_director(file):
		_need(file, scene)
	else:
		_faults["%s uses %s, which is missing or is not a director file." % [scene, file]] = true


func _need(file: String, scene: String) -> void:
	if _is_excluded(file):
		_faults["%s uses %s, which the preset's filter excludes." % [scene, file]] = true
	_take([file])


func _read_text(text: String) -> void:
	for found in _strings.search_all(text):
		var string := found.get_string(1) + found.get_string(2)
		_consider(string)
		var line := text.substr(0, found.get_start()).right(32) if "://" in string else ""
		if "level_file" in line:
			_take_level(ResourceUID.ensure_path(string))
	if _new_world.search(text) != null:
		_consider(Worlds.DEFAULT_FOLDER)


# Takes what a string names, if that is a cast, a personality, a director file or a map.
func _consider(value: Variant) -> void:
	if value is Array or value is PackedStringArray or value is Dictionary:
		for item: Variant in value.values() if value is Dictionary else value:
			_consider(item)
	elif value is GDScript and value.is_built_in():
		_read_text(value.source_code)
	elif value is String and (value.begins_with("res://") or _is_known_uid(value)):
		var path := ResourceUID.ensure_path(value)
		var extension := path.get_extension().to_lower()
		if DirAccess.dir_exists_absolute(path):
			_take(_any_cast_in(path))
		elif (
			extension == "toml"
			and (_is_director(path) or path in _any_cast_in(path.get_base_dir()))
		):
			_take([path])
		elif extension in MAPS:
			_take_level(path)


func _take_level(path: String) -> void:
	var opened: Dictionary = FoemanFiles.level_files(path, {})
	# Without its world's settings a map may be refused, but only JSON can be something else.
	if opened.is_level or path.get_extension().to_lower() != "json":
		_take(opened.files)


# Nothing says what units a script's cast is in.
func _any_cast_in(folder: String) -> Array:
	var files: Array = _cast_in(folder, 1.0).files
	return files if files else _cast_in(folder, Worlds.DEFAULT_PIXELS).files


# Gives the `files` that are not excluded; or none, and the `fault` that keeps them from compiling.
func _cast_in(folder: String, meter: float) -> Dictionary:
	if not _casts.has([folder, meter]):
		var files := {}
		for path in Casts.WatchedFiles.paths_in(folder):
			if not _is_excluded(path):
				files[path] = FileAccess.get_file_as_bytes(path)
		var checked := FoemanFiles.check_cast(files, meter)
		var fault := "" if checked.has("cast") else Casts.describe(checked.problems[0])
		if files.is_empty():
			fault = "%s has no personalities, or the preset's filter excludes them all." % folder
		_casts[[folder, meter]] = {"files": [] if fault else files.keys(), "fault": fault}
	return _casts[[folder, meter]]


func _take(files: Array) -> void:
	for named: String in files:
		var file := named.simplify_path()
		if _is_in_project(file) and not _taken.has(file) and not _is_excluded(file):
			_taken[file] = true
			_fresh.append(file)


# As Godot matches its filters: with the scheme or without, and in any case.
func _is_excluded(file: String) -> bool:
	for pattern in _excluded:
		if file.matchn(pattern) or file.trim_prefix("res://").matchn(pattern):
			return true
	return false


static func _is_in_project(path: String) -> bool:
	return path.begins_with("res://") and not path.simplify_path().begins_with("res://..")


static func _is_known_uid(text: String) -> bool:
	return text.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(text))


static func _is_director(file: String) -> bool:
	return (
		FileAccess.file_exists(file) and FoemanFiles.is_director(FileAccess.get_file_as_bytes(file))
	)
